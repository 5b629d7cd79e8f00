// A region's faces as planes of bits, and the few operations on them that differ by processor.
#ifndef VXSI_CUBE_PLANES_H
#define VXSI_CUBE_PLANES_H

#include "base/neon.h"
#include "mesh/mesher.h"

#include <string.h>

#ifdef VXSI_SSE2
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// As VXSI_AVX2, with all that it calls inlined, and with the count of leading zeros that each such processor has.
#ifdef VXSI_SSE2
#define VXSI_CUBES_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt"), flatten))
#else
#define VXSI_CUBES_AVX2
#endif

enum {
    VXSI_ROWS = VXS_VOLUME_REGION,
    VXSI_STEP_Y = VXS_CUBES_SIDE, ///< In a dense array.
    VXSI_STEP_Z = VXS_CUBES_SIDE * VXS_CUBES_SIDE,
    VXSI_CUBES_BYTES = VXSI_STEP_Z * VXS_CUBES_SIDE,
    VXSI_FIRST_VOXEL = 1 + VXSI_STEP_Y + VXSI_STEP_Z,
};

/// A bit for each voxel: by slice, then by row, which is a quad's height, and then by bit, which is its width.
/// One slice more lets a vector read past the last row.
typedef uint32_t vxsi_plane[VXSI_ROWS + 1][VXSI_ROWS];

/// What the faces across one axis are merged from.
typedef struct vxsi_axis_planes {
    vxsi_plane faces[2]; ///< Those that look down the axis, and up it.
    /// Where there is a face: its material is that of the next bit, and that of the next row.
    vxsi_plane as_next_bit, as_next_row;
} vxsi_axis_planes;

struct vxsi_cube_scratch {
    vxsi_axis_planes axes[3];
    vxsi_plane x_faces[2], as_next_y; ///< By y, z and x, until they are turned for the x axis.
    /// By y and z of the padded array: air among the 32 voxels from x = -1, and among those from x = 1.
    uint32_t air_before[VXS_CUBES_SIDE][VXS_CUBES_SIDE], air_after[VXS_CUBES_SIDE][VXS_CUBES_SIDE];
    uint8_t opaque[VXSI_CUBES_BYTES]; ///< The materials, with air for the transparent ones.
};

/// Eight rows.
typedef uint32_t vxsi_rows __attribute__((vector_size(32), aligned(4), may_alias));
#define VXSI_ROWS_AT(first) (*(vxsi_rows *)(first))

static const uint8_t vxsi_air[VXSI_ROWS];

#ifdef VXSI_SSE2
VXSI_AVX2 static inline uint32_t vxsi_equal_bits_avx2(const uint8_t *a, const uint8_t *b) {
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)a), _mm256_loadu_si256((const void *)b)));
}

VXSI_AVX2 static inline uint32_t vxsi_top_bits_avx2(const vxsi_rows *rows) {
    return (uint32_t)_mm256_movemask_ps((__m256)*rows);
}
#endif

/// Bit i: `a[i] == b[i]`, of 32. `wide` is a constant, true in code for AVX2.
VXSI_INLINE uint32_t vxsi_equal_bits(bool wide, const uint8_t *a, const uint8_t *b) {
    uint32_t bits = 0;
    (void)wide;
#ifdef VXSI_SSE2
    if (wide)
        return vxsi_equal_bits_avx2(a, b);
#endif
#ifdef __wasm_simd128__
    for (int at = 0; at < 32; at += 16)
        bits |= (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(a + at), wasm_v128_load(b + at))) << at;
#elif defined(VXSI_NEON)
    bits = vxsi_neon_bits(vceqq_u8(vld1q_u8(a), vld1q_u8(b)), vceqq_u8(vld1q_u8(a + 16), vld1q_u8(b + 16)));
#else
    for (int at = 0; at < 32; at += 8) {
        const uint64_t low = 0x7f7f7f7f7f7f7f7f;
        uint64_t left, right;
        memcpy(&left, a + at, sizeof left);
        memcpy(&right, b + at, sizeof right);
        const uint64_t other = left ^ right, tops = ~(((other & low) + low) | other | low);
        bits |= (uint32_t)(tops * 0x0002040810204081 >> 56) << at; // The product gathers each byte's top bit.
    }
#endif
    return bits;
}

/// Bit i: the top bit of row i.
VXSI_INLINE uint32_t vxsi_top_bits(bool wide, vxsi_rows rows) {
    (void)wide;
#ifdef VXSI_SSE2
    if (wide)
        return vxsi_top_bits_avx2(&rows);
#endif
#ifdef __wasm_simd128__
    return wasm_i32x4_bitmask(wasm_v128_load(&rows)) | wasm_i32x4_bitmask(wasm_v128_load((char *)&rows + 16)) << 4;
#elif defined(VXSI_NEON)
    const int32_t *words = (const int32_t *)&rows;
    const uint32x4_t own = {1, 2, 4, 8};
    return vaddvq_u32((vcltzq_s32(vld1q_s32(words)) & own) | (vcltzq_s32(vld1q_s32(words + 4)) & own << 4));
#else
    uint32_t bits = 0;
    for (int row = 0; row < 8; row++)
        bits |= rows[row] >> 31 << row;
    return bits;
#endif
}

/// Bit i: row i has a bit.
VXSI_INLINE uint32_t vxsi_used_rows(bool wide, vxsi_rows rows) {
    return vxsi_top_bits(wide, rows | -rows);
}

/// Which faces a pass over a region finds.
typedef struct vxsi_cube_pass {
    const uint8_t *materials;
    const uint8_t *opaque; ///< Likewise, with air for what is transparent.
    bool is_transparent;   ///< It takes the faces of transparent voxels, and not those of opaque ones.
    bool is_shaded;
    bool is_wide; ///< It may use AVX2.
} vxsi_cube_pass;

/// Fills `scratch->axes`, and for each face a bit for each slice that may have any. Other slices are not filled.
void vxsi_cube_faces_find(struct vxsi_cube_scratch *scratch, const vxsi_cube_pass *pass, uint32_t slices[6]);

/// Appends the quads of those faces to the mesher's. False if there is no memory.
bool vxsi_cube_faces_merge(vxs_mesher *mesher, const vxsi_cube_pass *pass, const uint32_t slices[6]);

#endif
