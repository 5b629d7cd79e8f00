// Tests of a ray against all the blocks of a tile, or all the cells of a block, at once. Each gives a mask of squares,
// row by row, that may hold too many but never too few.
#ifndef VXSI_RAY_LANES_H
#define VXSI_RAY_LANES_H

#include "world/bounds.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef int16_t vxsi_lanes __attribute__((vector_size(16)));
typedef uint16_t vxsi_wrapping_lanes __attribute__((vector_size(16)));
typedef int32_t vxsi_wide_lanes __attribute__((vector_size(16)));

// A square's offset is how far its centre lies to one side of the ray, in a measure that puts a square which the ray
// only touches at VXSI_OFFSET_TOUCH. Rounding adds less than one for each square of distance from the first.
enum { VXSI_OFFSET_TOUCH = 1024, VXSI_OFFSET_REACH = VXSI_OFFSET_TOUCH + 2 * VXSI_BLOCK_SIDE };

/// One bit for each lane of two comparisons.
VXSI_INLINE uint32_t vxsi_lanes_bits(vxsi_lanes first, vxsi_lanes second) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)first, (__m128i)second));
#else
    const vxsi_wrapping_lanes weights = {1, 2, 4, 8, 16, 32, 64, 128};
    vxsi_wrapping_lanes bits = ((vxsi_wrapping_lanes)first & weights) | ((vxsi_wrapping_lanes)second & weights << 8);
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return (uint32_t)((halves[0] | halves[1]) * 0x0001000100010001 >> 48);
#endif
}

/// Joins two comparisons of four lanes.
VXSI_INLINE vxsi_lanes vxsi_lanes_narrow(vxsi_wide_lanes first, vxsi_wide_lanes second) {
#ifdef __SSE2__
    return (vxsi_lanes)_mm_packs_epi32((__m128i)first, (__m128i)second);
#else
    return __builtin_shufflevector((vxsi_lanes)first, (vxsi_lanes)second, 0, 2, 4, 6, 8, 10, 12, 14);
#endif
}

/// How offsets grow from the first square of a tile or block. It is the same for both, as it has no unit of length.
typedef struct vxsi_line {
    vxsi_wrapping_lanes cell_row, next_cell_row;
    vxsi_wrapping_lanes block_rows, next_block_rows; // Two rows at a time.
} vxsi_line;

VXSI_INLINE vxsi_line vxsi_line_make(int32_t per_x, int32_t per_z) {
    const vxsi_wrapping_lanes places = {0, 1, 2, 3, 4, 5, 6, 7}, none = {0};
    const vxsi_wrapping_lanes x = none + (uint16_t)per_x, z = none + (uint16_t)per_z;
    // The lift wraps the offsets within reach round to the lowest values, so that one comparison finds them.
    const uint16_t lift = 0x8000 + VXSI_OFFSET_REACH;
    return (vxsi_line){places * x + lift, z, (places & 3) * x + (places >> 2) * z + lift, z + z};
}

VXSI_INLINE vxsi_lanes vxsi_line_misses(vxsi_wrapping_lanes lifted_offsets) {
    return (vxsi_lanes)lifted_offsets > INT16_MIN + 2 * VXSI_OFFSET_REACH;
}

/// The cells of a block that the endless line through the ray crosses.
VXSI_INLINE uint64_t vxsi_line_cells(const vxsi_line *line, int32_t first_offset) {
    vxsi_wrapping_lanes row = line->cell_row + (uint16_t)first_offset;
    uint64_t missed = 0;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z += 2) {
        vxsi_wrapping_lanes next = row + line->next_cell_row;
        missed |= (uint64_t)vxsi_lanes_bits(vxsi_line_misses(row), vxsi_line_misses(next)) << z * VXSI_BLOCK_SIDE;
        row = next + line->next_cell_row;
    }
    return ~missed;
}

/// Which of eight blocks are solid in none of `slabs`.
VXSI_INLINE vxsi_lanes vxsi_lanes_clear(const uint32_t *solid, uint32_t slabs) {
    vxsi_wide_lanes first, second;
    memcpy(&first, solid, sizeof first);
    memcpy(&second, solid + 4, sizeof second);
    return vxsi_lanes_narrow((first & (int32_t)slabs) == 0, (second & (int32_t)slabs) == 0);
}

/// The blocks of a tile that the line crosses, and that are solid in one of `slabs`.
VXSI_INLINE uint32_t vxsi_line_blocks(const vxsi_line *line, int32_t first_offset, const vxsi_tile_bounds *tile,
                                      uint32_t slabs) {
    vxsi_wrapping_lanes rows = line->block_rows + (uint16_t)first_offset;
    return 0xFFFF ^
           vxsi_lanes_bits(vxsi_line_misses(rows) | vxsi_lanes_clear(tile->solid, slabs),
                           vxsi_line_misses(rows + line->next_block_rows) | vxsi_lanes_clear(tile->solid + 8, slabs));
}

#endif
