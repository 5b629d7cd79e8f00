// A set of (x, z, rank), such as floors by their rank in their column. It takes a bit each where they lie together.
#ifndef VXSI_MARKS_H
#define VXSI_MARKS_H

#include "world/image.h"

typedef struct vxsi_board {
    int32_t x, z; // In tiles.
    uint32_t rank;
    uint32_t rows[VXSI_TILE_SIDE];
} vxsi_board;

/// All zero is empty.
typedef struct vxsi_marks {
    VXSI_ARRAY(vxsi_board) boards;
    uint32_t *slots; // A hash table of boards' numbers plus one.
    size_t slot_count;
} vxsi_marks;

void vxsi_marks_release(const vxs_allocator *allocator, vxsi_marks *marks);

bool vxsi_marks_have(const vxsi_marks *marks, int32_t x, int32_t z, uint32_t rank);

/// `is_new` says whether it was lacking. False if there is no memory.
bool vxsi_marks_add(const vxs_allocator *allocator, vxsi_marks *marks, int32_t x, int32_t z, uint32_t rank,
                    bool *is_new);

#endif
