#include "list.h"

#include <stdint.h>
#include <stdlib.h>

void *vxsi_list_extend(vxsi_list *list, size_t count, size_t item_size) {
    if (count > list->capacity - list->count || !list->items) {
        if (count > SIZE_MAX / 4 / item_size - list->count)
            return NULL;
        size_t capacity = 2 * (list->count + count) + 1;
        void *items = realloc(list->items, capacity * item_size);
        if (!items)
            return NULL;
        list->items = items;
        list->capacity = capacity;
    }
    list->count += count;
    return (char *)list->items + (list->count - count) * item_size;
}

union vxsi_block {
    union vxsi_block *older;
    max_align_t alignment;
};

void *vxsi_blocks_add(vxsi_blocks *blocks, size_t count, size_t item_size) {
    union vxsi_block *block = count < SIZE_MAX / 2 / item_size ? calloc(1, sizeof *block + count * item_size) : NULL;
    if (!block)
        return NULL;
    block->older = blocks->newest;
    blocks->newest = block;
    return block + 1;
}

void vxsi_blocks_free(vxsi_blocks *blocks) {
    while (blocks->newest) {
        union vxsi_block *older = blocks->newest->older;
        free(blocks->newest);
        blocks->newest = older;
    }
}
