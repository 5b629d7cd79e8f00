#include "mesh/lattice.h"

#include "base/neon.h"

#ifdef VXSI_SSE2
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

static void put_bits(uint64_t *word, uint64_t bits, bool is_in) {
    *word = is_in ? *word | bits : *word & ~bits;
}

void vxsi_places_put_box(vxsi_places *set, const int32_t first[3], const int32_t last[3], bool is_in) {
    const uint64_t run = (UINT64_C(2) << (last[0] - first[0])) - 1;
    for (int32_t z = first[2]; z <= last[2]; z++)
        for (int32_t y = first[1]; y <= last[1]; y++) {
            const int32_t place = vxsi_place_of(first[0], y, z);
            uint64_t *word = &set->words[VXSI_SPARE_WORDS + (place >> 6)];
            put_bits(word, run << (place & 63), is_in);
            put_bits(word + 1, run >> 1 >> (63 - (place & 63)), is_in);
        }
}

/// A bit for each of 16 densities that is above 0.
VXSI_INLINE uint16_t signs_of(const int8_t *densities) {
#ifdef VXSI_SSE2
    return (uint16_t)_mm_movemask_epi8(_mm_cmpgt_epi8(_mm_loadu_si128((const void *)densities), _mm_setzero_si128()));
#elif defined(__wasm_simd128__)
    return (uint16_t)wasm_i8x16_bitmask(wasm_i8x16_gt(wasm_v128_load(densities), wasm_i8x16_splat(0)));
#elif defined(VXSI_NEON)
    const uint8x16_t is_solid = vcgtzq_s8(vld1q_s8(densities));
    return (uint16_t)vxsi_neon_bits(is_solid, is_solid);
#else
    typedef int8_t bytes __attribute__((vector_size(16), aligned(1), may_alias));
    typedef uint64_t halves __attribute__((vector_size(16)));
    // Each byte keeps a bit of its own, and the product sums them in the highest.
    const halves sums = ((halves)(*(const bytes *)densities > 0) & 0x8040201008040201) * 0x0101010101010101 >> 56;
    return (uint16_t)(sums[0] | sums[1] << 8);
#endif
}

VXSI_AVX2 static void read_signs_avx2(uint8_t *bytes, const int8_t *densities) {
#ifdef VXSI_SSE2
    enum { LINE = 64, AHEAD = 32 * LINE }; // The processor's own prefetching starts afresh at each page.
    for (size_t place = 0; place < AHEAD; place += LINE)
        __builtin_prefetch(densities + place);
#pragma GCC unroll 3
    for (size_t place = 0; place < VXSI_PLACES; place += LINE) {
        __builtin_prefetch(densities + (place + AHEAD < VXSI_PLACES ? place + AHEAD : place));
        for (size_t half = 0; half < 2; half++) {
            const __m256i row = _mm256_loadu_si256((const void *)(densities + place + 32 * half));
            const int32_t signs = _mm256_movemask_epi8(_mm256_cmpgt_epi8(row, _mm256_setzero_si256()));
            memcpy(bytes + place / 8 + 4 * half, &signs, sizeof signs);
        }
    }
#else
    (void)bytes, (void)densities;
#endif
}

void vxsi_places_from_signs(vxsi_places *solid, const int8_t *densities, bool may_use_avx2) {
    uint8_t *bytes = (uint8_t *)&solid->words[VXSI_SPARE_WORDS];
    if (may_use_avx2) {
        read_signs_avx2(bytes, densities);
        return;
    }
    for (int32_t place = 0; place < VXSI_PLACES; place += 16) {
        const uint16_t signs = signs_of(densities + place);
        memcpy(bytes + place / 8, &signs, sizeof signs);
    }
}
