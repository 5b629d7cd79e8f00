#include "volume/clump.h"

typedef int8_t sheet __attribute__((vector_size(16))); // The voxels of a clump that have one z.
typedef uint64_t sheet_words __attribute__((vector_size(16)));

static const uint64_t EACH_BYTE = 0x0101010101010101, DIAGONAL = 0x8040201008040201;

VXSI_INLINE sheet sheet_at(const void *bytes, uint32_t z) {
    sheet voxels;
    memcpy(&voxels, (const char *)bytes + 16 * z, sizeof voxels);
    return voxels;
}

VXSI_INLINE void sheet_put(void *bytes, uint32_t z, sheet voxels) {
    memcpy((char *)bytes + 16 * z, &voxels, sizeof voxels);
}

/// A bit for each byte of a comparison.
VXSI_INLINE uint64_t sheet_bits(sheet truths, uint32_t z) {
#ifdef VXSI_SSE2
    return (uint64_t)_mm_movemask_epi8((__m128i)truths) << 16 * z;
#else
    const sheet_words words = (sheet_words)truths & DIAGONAL;
    return (words[0] * EACH_BYTE >> 56 | words[1] * EACH_BYTE >> 56 << 8) << 16 * z;
#endif
}

/// The reverse.
VXSI_INLINE sheet sheet_truths(uint64_t mask, uint32_t z) {
    const sheet_words words = {(mask >> 16 * z & 255) * EACH_BYTE, (mask >> (16 * z + 8) & 255) * EACH_BYTE};
    return (sheet)(words & DIAGONAL) != 0;
}

VXSI_INLINE sheet sheet_choose(sheet truths, sheet a, sheet b) {
    return (a & truths) | (b & ~truths);
}

VXSI_INLINE sheet sheet_of(uint32_t value) {
    return (sheet){0} + (int8_t)value;
}

VXSI_INLINE sheet plain_densities(sheet solid) {
    return sheet_choose(solid, sheet_of(VXS_DENSITY_MAX), -sheet_of(VXS_DENSITY_MAX));
}

VXSI_INLINE void scatter_densities(uint64_t soft, const uint8_t *packed, int8_t *densities) {
    for (; soft; soft &= soft - 1)
        densities[__builtin_ctzll(soft)] = (int8_t)*packed++;
}

void vxsi_clump_unpack(vxsi_clump *clump, const uint8_t *record) {
    const uint32_t count = vxsi_record_count(record);
    const uint8_t *next = record + 1 + count;
    clump->count = count;
    clump->masks[0] = UINT64_MAX;
    for (uint32_t known = 1; known < count; known *= 2, next += 8) { // Each plane splits every set in two.
        const uint64_t plane = vxsi_word_at(next);
        for (uint32_t place = 0; place < known; place++) {
            clump->masks[known + place] = clump->masks[place] & plane;
            clump->masks[place] &= ~plane;
        }
    }
    for (uint32_t place = 0; place < count; place += 8)
        memcpy(clump->materials + place, record + 1 + place, 8);
    clump->soft = record[0] & VXSI_CLUMP_SOFT ? vxsi_word_at(next) : 0;
    scatter_densities(clump->soft, next + 8, clump->densities);
}

uint32_t vxsi_clump_pack(const vxsi_clump *clump, uint8_t *record) {
    const uint32_t count = clump->count;
    record[0] = (uint8_t)((count - 1) | (clump->soft ? VXSI_CLUMP_SOFT : 0));
    for (uint32_t place = 0; place < count; place += 8)
        memcpy(record + 1 + place, clump->materials + place, 8);
    uint8_t *next = record + 1 + count;
    for (uint32_t bit = 1; bit < count; bit *= 2, next += 8) {
        uint64_t plane = 0;
        for (uint32_t place = bit; place < count; place = (place + 1) | bit)
            plane |= clump->masks[place];
        memcpy(next, &plane, sizeof plane);
    }
    if (clump->soft) {
        memcpy(next, &clump->soft, sizeof clump->soft);
        next += sizeof clump->soft;
        for (uint64_t soft = clump->soft; soft; soft &= soft - 1)
            *next++ = (uint8_t)clump->densities[__builtin_ctzll(soft)];
    }
    return (uint32_t)(next - record);
}

VXSI_INLINE void insert_material(vxsi_clump *clump, uint64_t mask, uint32_t material) {
    uint32_t place = clump->count++;
    for (; place > 0 && clump->materials[place - 1] > material; place--) {
        clump->materials[place] = clump->materials[place - 1];
        clump->masks[place] = clump->masks[place - 1];
    }
    clump->materials[place] = (uint8_t)material;
    clump->masks[place] = mask;
}

void vxsi_clump_fill(vxsi_clump *clump, uint64_t mask, uint32_t material) {
    uint32_t kept = 0;
    uint64_t whole = mask;
    for (uint32_t place = 0, count = clump->count; place < count; place++) {
        const uint8_t other = clump->materials[place];
        const uint64_t left = clump->masks[place] & ~mask, same = -(uint64_t)(other == material);
        whole |= left & same;
        clump->materials[kept] = other;
        clump->masks[kept] = left;
        kept += (left & ~same) != 0;
    }
    clump->count = kept;
    insert_material(clump, whole, material);
}

void vxsi_clump_gather(vxsi_clump *clump, const uint8_t *materials, const int8_t *densities) {
    clump->count = 0;
    clump->soft = 0;
    uint64_t left = UINT64_MAX;
    do {
        const uint8_t material = materials[__builtin_ctzll(left)];
        uint64_t mask = 0;
        for (uint32_t z = 0; z < 4; z++)
            mask |= sheet_bits(sheet_at(materials, z) == sheet_of(material), z);
        insert_material(clump, mask, material);
        left &= ~mask;
    } while (left);
    if (densities)
        vxsi_clump_set_densities(clump, densities);
}

void vxsi_clump_set_densities(vxsi_clump *clump, const int8_t *densities) {
    const uint64_t solid_mask = vxsi_clump_solid(clump);
    clump->soft = 0;
    for (uint32_t z = 0; z < 4; z++) {
        const sheet solid = sheet_truths(solid_mask, z), given = sheet_at(densities, z);
        const sheet mended = sheet_choose((given > 0) == solid, given - (given == INT8_MIN), solid & 1);
        sheet_put(clump->densities, z, mended);
        clump->soft |= sheet_bits(mended != plain_densities(solid), z);
    }
}

void vxsi_clump_get_densities(const vxsi_clump *clump, int8_t *densities) {
    const uint64_t solid = vxsi_clump_solid(clump);
    for (uint32_t z = 0; z < 4; z++) {
        const sheet plain = plain_densities(sheet_truths(solid, z));
        sheet_put(densities, z, sheet_choose(sheet_truths(clump->soft, z), sheet_at(clump->densities, z), plain));
    }
}

void vxsi_record_materials(const uint8_t *record, uint8_t *materials) {
    const uint32_t count = vxsi_record_count(record);
    const uint8_t *list = record + 1, *planes = list + count;
    if (count <= 4) { // The planes choose among the materials outright.
        const uint64_t low = count > 1 ? vxsi_word_at(planes) : 0, high = count > 2 ? vxsi_word_at(planes + 8) : 0;
        const sheet a = sheet_of(list[0]), b = sheet_of(list[1]), c = sheet_of(list[2]), d = sheet_of(list[3]);
        for (uint32_t z = 0; z < 4; z++) {
            const sheet odd = sheet_truths(low, z);
            sheet_put(materials, z,
                      sheet_choose(sheet_truths(high, z), sheet_choose(odd, d, c), sheet_choose(odd, b, a)));
        }
        return;
    }
    for (uint32_t z = 0; z < 4; z++) {
        sheet places = {0};
        for (uint32_t plane = 0; plane < vxsi_plane_count(count); plane++)
            places |= sheet_truths(vxsi_word_at(planes + 8 * plane), z) & sheet_of(1u << plane);
        sheet_put(materials, z, places);
    }
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        materials[voxel] = list[materials[voxel]];
}

void vxsi_record_densities(const uint8_t *record, int8_t *densities) {
    const uint64_t solid = vxsi_record_solid(record);
    for (uint32_t z = 0; z < 4; z++)
        sheet_put(densities, z, plain_densities(sheet_truths(solid, z)));
    if (record[0] & VXSI_CLUMP_SOFT) {
        const uint8_t *tail = record + vxsi_record_plain_size(record);
        scatter_densities(vxsi_word_at(tail), tail + 8, densities);
    }
}

uint32_t vxsi_record_check(const uint8_t *bytes, size_t size) {
    uint8_t given[VXSI_CLUMP_MOST_BYTES] = {0}, again[VXSI_CLUMP_MOST_BYTES];
    memcpy(given, bytes, size < sizeof given ? size : sizeof given);
    const uint32_t record_size = vxsi_record_size(given);
    uint8_t materials[VXSI_CLUMP_VOXELS];
    int8_t densities[VXSI_CLUMP_VOXELS];
    vxsi_record_materials(given, materials);
    vxsi_record_densities(given, densities);
    vxsi_clump clump;
    vxsi_clump_gather(&clump, materials, densities);
    const bool is_same = vxsi_clump_pack(&clump, again) == record_size && memcmp(given, again, record_size) == 0;
    return is_same && record_size <= size ? record_size : 0;
}
