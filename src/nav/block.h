// A block of 8 x 8 cells at once: a set of its cells is one word, and a value for each cell of a row is one vector.
#ifndef VXSI_BLOCK_H
#define VXSI_BLOCK_H

#include "collide/rule.h"

/// Bit 8 z + x.
typedef uint64_t vxsi_cells;

#define VXSI_WEST_CELLS ((vxsi_cells)0x0101010101010101)
#define VXSI_EAST_CELLS (VXSI_WEST_CELLS << 7)

// A mask has 0 or -1 in each lane.
typedef int32_t vxsi_row __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t vxsi_row_bits __attribute__((vector_size(32), aligned(4), may_alias));

#define VXSI_LANE_BITS ((vxsi_row_bits){1, 2, 4, 8, 16, 32, 64, 128})

/// For each cell of a block, the bit of the cell one step along `way`: in `near`, or in the next block's `far`.
VXSI_INLINE vxsi_cells vxsi_cells_ahead(uint32_t way, vxsi_cells near, vxsi_cells far) {
    switch (way) {
    case VXSI_EAST:
        return (near >> 1 & ~VXSI_EAST_CELLS) | (far << 7 & VXSI_EAST_CELLS);
    case VXSI_SOUTH:
        return near >> 8 | far << 56;
    case VXSI_WEST:
        return (near << 1 & ~VXSI_WEST_CELLS) | (far >> 7 & VXSI_WEST_CELLS);
    default:
        return near << 8 | far >> 56;
    }
}

/// Where steps from `cells` end in the same block.
VXSI_INLINE vxsi_cells vxsi_cells_near(uint32_t way, vxsi_cells cells) {
    return vxsi_cells_ahead(way ^ 2, cells, 0);
}

/// Where steps from `cells` end in the next block.
VXSI_INLINE vxsi_cells vxsi_cells_far(uint32_t way, vxsi_cells cells) {
    return vxsi_cells_ahead(way ^ 2, 0, cells);
}

/// The cells of the block at (x, z) that lie in `box`, which must have some.
VXSI_INLINE vxsi_cells vxsi_cells_in(vxsi_extent box, int32_t x, int32_t z) {
    const int32_t last = VXSI_BLOCK_SIDE - 1;
    uint32_t row = 0xFFU << vxsi_max(box.min_x - x, 0) & 0xFFU >> vxsi_max(x + last - box.max_x, 0);
    return (VXSI_WEST_CELLS << 8 * vxsi_max(box.min_z - z, 0) &
            VXSI_WEST_CELLS >> 8 * vxsi_max(z + last - box.max_z, 0)) *
           row;
}

VXSI_INLINE uint32_t vxsi_cell_in_block(int32_t x, int32_t z) {
    return (uint32_t)(z & (VXSI_BLOCK_SIDE - 1)) << VXSI_BLOCK_SHIFT | (uint32_t)(x & (VXSI_BLOCK_SIDE - 1));
}

VXSI_INLINE vxsi_row vxsi_row_all(int32_t value) {
    const vxsi_row first = {value}; // Of eight equal values, gcc makes eight insertions.
    return __builtin_shufflevector(first, first, 0, 0, 0, 0, 0, 0, 0, 0);
}

VXSI_INLINE vxsi_row vxsi_row_choose(vxsi_row mask, vxsi_row yes, vxsi_row no) {
    return (yes & mask) | (no & ~mask);
}

VXSI_INLINE vxsi_row vxsi_row_min(vxsi_row a, vxsi_row b) {
    return vxsi_row_choose(a < b, a, b);
}

VXSI_INLINE int32_t vxsi_row_least(vxsi_row row) {
    row = vxsi_row_min(row, __builtin_shufflevector(row, row, 4, 5, 6, 7, 0, 1, 2, 3));
    row = vxsi_row_min(row, __builtin_shufflevector(row, row, 2, 3, 0, 1, 6, 7, 4, 5));
    return vxsi_min(row[0], row[1]);
}

/// The bits that are set in any lane.
VXSI_INLINE uint32_t vxsi_row_union(vxsi_row_bits row) {
    row |= __builtin_shufflevector(row, row, 4, 5, 6, 7, 0, 1, 2, 3);
    row |= __builtin_shufflevector(row, row, 2, 3, 0, 1, 6, 7, 4, 5);
    row |= __builtin_shufflevector(row, row, 1, 0, 3, 2, 5, 4, 7, 6);
    return row[0];
}

/// The mask of those `cells` that are in the row that starts at cell `first`.
VXSI_INLINE vxsi_row vxsi_row_mask(vxsi_cells cells, int32_t first) {
    const vxsi_row_bits bits = VXSI_LANE_BITS << (first & 31);
    return ((vxsi_row_bits)vxsi_row_all((int32_t)(uint32_t)(cells >> (first & 32))) & bits) == bits;
}

/// A bit for each of 32 answers, which are 0 or -1.
VXSI_INLINE uint32_t vxsi_answers_pack(const int32_t *answers) {
    const vxsi_row_bits *rows = (const vxsi_row_bits *)answers, bits = VXSI_LANE_BITS;
    return vxsi_row_union((rows[0] & bits) | (rows[1] & bits << 8) | (rows[2] & bits << 16) | (rows[3] & bits << 24));
}

VXSI_INLINE vxsi_cells vxsi_cells_pack(const int32_t *answers) {
    return vxsi_answers_pack(answers) | (vxsi_cells)vxsi_answers_pack(answers + 32) << 32;
}

#endif
