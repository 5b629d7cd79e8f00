// Records of many materials. Passes without a branch are quicker for them than a comparison for each material.
#include "volume/clump.h"
#include "volume/slice.h"

enum { MOST_PLANES = 6 };

/// Gives each material that a clump has its place in the list, plus one. Returns their number.
VXSI_INLINE uint32_t rank_materials(const uint8_t *restrict materials, uint8_t *restrict ranks) {
#pragma GCC unroll 16
    for (uint32_t part = 0; part < 16; part++)
        vxsi_slice_put(ranks, part, (vxsi_slice){0});
#pragma GCC unroll 64
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        ranks[materials[voxel]] = 1;
    uint64_t before = 0;
#pragma GCC unroll 32
    for (uint32_t first = 0; first <= UINT8_MAX; first += 8) {
        const uint64_t word = vxsi_word_at(ranks + first), sums = (word + before) * VXSI_EACH_BYTE;
        memcpy(ranks + first, &sums, sizeof sums);
        before += word * VXSI_EACH_BYTE >> 56;
    }
    return (uint32_t)before;
}

static VXSI_NOINLINE uint32_t make_narrow(uint8_t *restrict record, const uint8_t *restrict materials) {
    uint8_t ranks[UINT8_MAX + 1], own[VXSI_CLUMP_VOXELS];
    const uint32_t count = rank_materials(materials, ranks), plane_count = vxsi_plane_count(count);
    record[0] = (uint8_t)(count - 1);
#pragma GCC unroll 8
    for (size_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++) {
        const uint8_t material = materials[voxel], rank = ranks[material];
        own[voxel] = rank;
        record[rank] = material;
    }
    uint64_t planes[MOST_PLANES] = {0};
    for (uint32_t z = 0; z < 4; z++) {
        const vxsi_slice_words places = (vxsi_slice_words)(vxsi_slice_at(own, z) - 1);
        for (uint32_t plane = 0; plane < MOST_PLANES; plane++)
            planes[plane] |= vxsi_slice_bits((vxsi_slice)(places << (7 - plane)) < 0, z);
    }
    for (uint32_t plane = 0; plane < MOST_PLANES; plane++)
        memcpy(record + 1 + count + 8 * plane, &planes[plane], sizeof *planes);
    return 1 + count + 8 * plane_count;
}

static VXSI_NOINLINE void read_narrow(const uint8_t *restrict list, uint32_t count, uint8_t *restrict materials) {
    uint64_t words[8] = {0};
    for (uint32_t plane = 0; plane < MOST_PLANES; plane++)
        words[plane] = 1u << plane < count ? vxsi_word_at(list + count + 8 * plane) : 0;
    vxsi_words_transpose(words, 1);
#pragma GCC unroll 64
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        materials[voxel] = list[words[voxel % 8] >> 8 * (voxel / 8) & 255];
}

#ifdef VXSI_SSE2
/// The same 16 bytes in both halves, which is how a shuffle takes its table.
VXSI_INLINE VXSI_AVX2 __m256i table_at(const void *bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes));
}

/// Keys are under 32.
VXSI_INLINE VXSI_AVX2 __m256i look_up(__m256i table, __m256i keys) {
    const __m256i low = _mm256_permute2x128_si256(table, table, 0), high = _mm256_permute2x128_si256(table, table, 17);
    return _mm256_blendv_epi8(_mm256_shuffle_epi8(low, keys), _mm256_shuffle_epi8(high, keys),
                              _mm256_slli_epi16(keys, 3));
}

VXSI_INLINE VXSI_AVX2 __m256i count_bits(__m256i bytes) {
    const __m256i counts = table_at((const uint8_t[]){0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}),
                  nibble = _mm256_set1_epi8(15);
    return _mm256_add_epi8(_mm256_shuffle_epi8(counts, bytes & nibble),
                           _mm256_shuffle_epi8(counts, _mm256_srli_epi16(bytes, 4) & nibble));
}

/// A bit for each material that the clump has.
VXSI_INLINE VXSI_AVX2 __m256i find_used(const uint8_t *materials) {
    __m256i marks[8];
#pragma GCC unroll 8
    for (uint32_t part = 0; part < 8; part++)
        marks[part] = _mm256_setzero_si256();
#pragma GCC unroll 64
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        ((uint8_t *)marks)[materials[voxel]] = UINT8_MAX;
    return _mm256_setr_epi32(_mm256_movemask_epi8(marks[0]), _mm256_movemask_epi8(marks[1]),
                             _mm256_movemask_epi8(marks[2]), _mm256_movemask_epi8(marks[3]),
                             _mm256_movemask_epi8(marks[4]), _mm256_movemask_epi8(marks[5]),
                             _mm256_movemask_epi8(marks[6]), _mm256_movemask_epi8(marks[7]));
}

/// Each byte becomes the sum of all up to it.
VXSI_INLINE VXSI_AVX2 __m256i add_up(__m256i bytes) {
    bytes = _mm256_add_epi8(bytes, _mm256_slli_si256(bytes, 1));
    bytes = _mm256_add_epi8(bytes, _mm256_slli_si256(bytes, 2));
    bytes = _mm256_add_epi8(bytes, _mm256_slli_si256(bytes, 4));
    bytes = _mm256_add_epi8(bytes, _mm256_slli_si256(bytes, 8));
    return _mm256_add_epi8(bytes,
                           _mm256_shuffle_epi8(_mm256_permute2x128_si256(bytes, bytes, 8), _mm256_set1_epi8(15)));
}

/// A material's place is the number of used ones below it: in earlier bytes of the set, and in its own.
static VXSI_AVX2 uint32_t make_wide(uint8_t *restrict record, const uint8_t *restrict materials) {
    const __m256i used = find_used(materials), counts = count_bits(used), sums = add_up(counts);
    const __m256i before = _mm256_sub_epi8(sums, counts), lower = _mm256_set1_epi64x(0x7F3F1F0F07030100);
    const uint32_t count = (uint32_t)_mm256_extract_epi8(sums, 31);
    __m256i places[2];
    for (uint32_t half = 0; half < 2; half++) {
        const __m256i own = _mm256_loadu_si256((const void *)(materials + 32 * half));
        const __m256i byte = _mm256_srli_epi16(own, 3) & _mm256_set1_epi8(31);
        const __m256i below = look_up(used, byte) & _mm256_shuffle_epi8(lower, own & _mm256_set1_epi8(7));
        places[half] = _mm256_add_epi8(look_up(before, byte), count_bits(below));
    }
    record[0] = (uint8_t)(count - 1);
    for (int plane = 0; plane < MOST_PLANES; plane++)
        for (uint32_t half = 0; half < 2; half++) {
            const int bits = _mm256_movemask_epi8(_mm256_slli_epi16(places[half], 7 - plane));
            memcpy(record + 1 + count + 8 * plane + 4 * half, &bits, sizeof bits);
        }
#pragma GCC unroll 8
    for (size_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        record[1 + ((const uint8_t *)places)[voxel]] = materials[voxel];
    return 1 + count + 8 * vxsi_plane_count(count);
}

/// A byte of ones for each of 32 bits that is set.
VXSI_INLINE VXSI_AVX2 __m256i truths_at(const uint8_t *bytes) {
    int32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    const __m256i which = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i diagonal = _mm256_set1_epi64x((int64_t)VXSI_DIAGONAL);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32(bits), which) & diagonal, diagonal);
}

static VXSI_AVX2 void read_wide(const uint8_t *restrict list, uint32_t count, uint8_t *restrict materials) {
    const uint32_t plane_count = vxsi_plane_count(count);
    for (uint32_t half = 0; half < 2; half++) {
        __m256i places = _mm256_setzero_si256(), found = places;
        for (uint32_t plane = plane_count; plane--;)
            places = _mm256_sub_epi8(_mm256_add_epi8(places, places), truths_at(list + count + 8 * plane + 4 * half));
        for (uint32_t first = 0; first < 1u << plane_count; first += 16) {
            // A shuffle gives 0 for a key with its top bit set, as all get here that are not among these 16.
            found |= _mm256_shuffle_epi8(table_at(list + first), _mm256_adds_epu8(places, _mm256_set1_epi8(112)));
            places = _mm256_sub_epi8(places, _mm256_set1_epi8(16));
        }
        _mm256_storeu_si256((void *)(materials + 32 * half), found);
    }
}
#endif

uint32_t vxsi_record_make_varied(uint8_t *record, const uint8_t *materials) {
#ifdef VXSI_SSE2
    if (vxsi_has_avx2())
        return make_wide(record, materials);
#endif
    return make_narrow(record, materials);
}

void vxsi_record_read_varied(const uint8_t *record, uint8_t *materials) {
#ifdef VXSI_SSE2
    if (vxsi_has_avx2()) {
        read_wide(record + 1, vxsi_record_count(record), materials);
        return;
    }
#endif
    read_narrow(record + 1, vxsi_record_count(record), materials);
}
