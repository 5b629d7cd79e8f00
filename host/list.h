// Arrays that grow, and blocks that are freed together.
#ifndef VXSI_HOST_LIST_H
#define VXSI_HOST_LIST_H

#include <stdbool.h>
#include <stddef.h>

/// All zero is empty. Free `items` when done.
typedef struct vxsi_list {
    void *items;
    size_t count, capacity;
} vxsi_list;

/// Appends `count` items of `item_size` bytes, not yet set, and returns the first. NULL if there is no memory.
void *vxsi_list_extend(vxsi_list *list, size_t count, size_t item_size);

/// All zero is empty.
typedef struct vxsi_blocks {
    union vxsi_block *newest;
} vxsi_blocks;

/// Zeroed memory for `count` items, which may be none. NULL if there is no memory.
void *vxsi_blocks_add(vxsi_blocks *blocks, size_t count, size_t item_size);
void vxsi_blocks_free(vxsi_blocks *blocks);

#endif
