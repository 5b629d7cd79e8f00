// Sixteen voxels in one vector.
#ifndef VXSI_SLICE_H
#define VXSI_SLICE_H

#include "base/compiler.h"

#include <string.h>

#ifdef VXSI_SSE2
#include <immintrin.h>
#endif

typedef int8_t vxsi_slice __attribute__((vector_size(16))); // The voxels of a clump that have one z.
typedef uint64_t vxsi_slice_words __attribute__((vector_size(16)));

static const uint64_t VXSI_EACH_BYTE = 0x0101010101010101, VXSI_DIAGONAL = 0x8040201008040201;

VXSI_INLINE vxsi_slice vxsi_slice_at(const void *bytes, uint32_t z) {
    vxsi_slice voxels;
    memcpy(&voxels, (const char *)bytes + 16 * z, sizeof voxels);
    return voxels;
}

VXSI_INLINE void vxsi_slice_put(void *bytes, uint32_t z, vxsi_slice voxels) {
    memcpy((char *)bytes + 16 * z, &voxels, sizeof voxels);
}

/// A bit for each byte of a comparison.
VXSI_INLINE uint64_t vxsi_slice_bits(vxsi_slice truths, uint32_t z) {
#ifdef VXSI_SSE2
    return (uint64_t)_mm_movemask_epi8((__m128i)truths) << 16 * z;
#else
    const vxsi_slice_words words = (vxsi_slice_words)truths & VXSI_DIAGONAL;
    return (words[0] * VXSI_EACH_BYTE >> 56 | words[1] * VXSI_EACH_BYTE >> 56 << 8) << 16 * z;
#endif
}

/// The reverse.
VXSI_INLINE vxsi_slice vxsi_slice_truths(uint64_t mask, uint32_t z) {
    const vxsi_slice_words words = {(mask >> 16 * z & 255) * VXSI_EACH_BYTE,
                                    (mask >> (16 * z + 8) & 255) * VXSI_EACH_BYTE};
    return (vxsi_slice)(words & VXSI_DIAGONAL) != 0;
}

VXSI_INLINE vxsi_slice vxsi_slice_choose(vxsi_slice truths, vxsi_slice a, vxsi_slice b) {
    return (a & truths) | (b & ~truths);
}

VXSI_INLINE vxsi_slice vxsi_slice_of(uint32_t value) {
    return (vxsi_slice){0} + (int8_t)value;
}

#endif
