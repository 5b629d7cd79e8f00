// Which of a block's 64 cells a line crosses, all at once. The mask may hold a few too many, but never too few.
//
// A cell's offset is how far it lies to one side of the line. It is linear in the cell's place, so it is the offset of
// the block plus a pattern that is the same for every block. Scaled so that the line crosses the cells whose offsets
// lie between 0 and a width of 16 to 32, it fits a byte.
#ifndef VXSI_RAY_LANES_H
#define VXSI_RAY_LANES_H

#include "base/compiler.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { VXSI_WIDTH_BITS = 5 };

typedef uint8_t vxsi_lanes __attribute__((vector_size(32)));
typedef uint16_t vxsi_fine_lanes __attribute__((vector_size(32)));

/// Gathers the highest bit of each lane.
typedef uint32_t vxsi_sign_gatherer(const vxsi_lanes *lanes);

static inline uint32_t vxsi_gather_signs(const vxsi_lanes *lanes) {
    uint64_t words[4];
    memcpy(words, lanes, sizeof words);
    uint32_t signs = 0;
    for (int word = 0; word < 4; word++)
        signs |= (uint32_t)((words[word] & 0x8080808080808080) * 0x0002040810204081 >> 56) << 8 * word;
    return signs;
}

VXSI_AVX2 static inline uint32_t vxsi_gather_signs_avx2(const vxsi_lanes *lanes) {
#if defined(__x86_64__) && !defined(VXSI_NO_AVX2)
    return (uint32_t)_mm256_movemask_epi8((__m256i)*lanes);
#else
    return vxsi_gather_signs(lanes);
#endif
}

typedef struct vxsi_line {
    vxsi_lanes pattern[2];
    vxsi_lanes width;
} vxsi_line;

/// `per_x` and `per_z` are what the offset gains from cell to cell, in 256ths. All three are rounded down.
VXSI_INLINE void vxsi_line_make(vxsi_line *line, int64_t per_x, int64_t per_z, int64_t width) {
    // With the block's offset, rounding loses less than 3. Starting from 2 makes up for it, as offsets are whole.
    enum { SPARE = 2 };
    const vxsi_fine_lanes x = {0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6};
    const vxsi_fine_lanes z = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    vxsi_fine_lanes even = x * (uint16_t)per_x + z * (uint16_t)per_z + (SPARE << 8);
    for (int half = 0; half < 2; half++, even += (uint16_t)(4 * per_z))
        line->pattern[half] = (vxsi_lanes)(even >> 8 | ((even + (uint16_t)per_x) & 0xFF00));
    // In pairs, as gcc would fill single bytes one at a time.
    line->width = (vxsi_lanes)((vxsi_fine_lanes){0} + (uint16_t)((width + SPARE) * 0x0101));
}

/// `offset` is that of the block's first cell, rounded down.
VXSI_INLINE uint64_t vxsi_line_cells(const vxsi_line *line, int64_t offset, vxsi_sign_gatherer *gather_signs) {
    uint64_t missed = 0;
    for (int half = 0; half < 2; half++) {
        vxsi_lanes offsets = line->pattern[half] + (uint8_t)offset, outside = offsets | (line->width - offsets);
        missed |= (uint64_t)gather_signs(&outside) << 32 * half;
    }
    return ~missed;
}

#endif
