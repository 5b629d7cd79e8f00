#include "harness/tally.h"

#include <stdlib.h>

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *allocate_counted(void *user, size_t bytes) {
    tally *memory = user;
    block_header *header = malloc(sizeof *header + bytes);
    if (!header)
        return NULL;
    header->bytes = bytes;
    const size_t held = atomic_fetch_add(&memory->held, bytes) + bytes;
    for (size_t peak = memory->peak; held > peak && !atomic_compare_exchange_weak(&memory->peak, &peak, held);) {
    }
    return header + 1;
}

static void release_counted(void *user, void *block) {
    block_header *header = (block_header *)block - 1;
    atomic_fetch_sub(&((tally *)user)->held, header->bytes);
    free(header);
}

vxs_allocator tally_allocator(tally *memory) {
    return (vxs_allocator){allocate_counted, release_counted, memory};
}
