#include "support/heap.h"

#include <stdlib.h>

typedef union block_header {
    long bytes;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t bytes) {
    test_heap *heap = user;
    const bool is_full = heap->most_bytes && bytes > (size_t)(heap->most_bytes - heap->live_bytes);
    block_header *header = ++heap->calls == heap->failing_call || is_full ? NULL : malloc(sizeof *header + bytes);
    if (!header)
        return NULL;
    header->bytes = (long)bytes;
    heap->live_blocks++;
    long live = atomic_fetch_add(&heap->live_bytes, header->bytes) + header->bytes, peak = heap->peak_bytes;
    while (live > peak && !atomic_compare_exchange_weak(&heap->peak_bytes, &peak, live)) {
    }
    return header + 1;
}

static void release(void *user, void *block) {
    test_heap *heap = user;
    block_header *header = (block_header *)block - 1;
    heap->live_blocks--;
    heap->live_bytes -= header->bytes;
    free(header);
}

vxs_runtime heap_runtime(test_heap *heap) {
    return (vxs_runtime){.size = sizeof(vxs_runtime), .allocator = {allocate, release, heap}};
}
