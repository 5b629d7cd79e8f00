#include "volume/clump.h"

#include "volume/slice.h"

enum { FEW_MATERIALS = 4 };

VXSI_INLINE vxsi_slice plain_densities(vxsi_slice solid) {
    return vxsi_slice_choose(solid, vxsi_slice_of(VXS_DENSITY_MAX), -vxsi_slice_of(VXS_DENSITY_MAX));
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

/// For many materials, one pass over the voxels is quicker than a comparison for each.
static void gather_many(vxsi_clump *clump, const uint8_t *materials) {
    uint64_t masks[UINT8_MAX + 1];
    uint8_t used[UINT8_MAX + 1] = {0};
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++) {
        masks[materials[voxel]] = 0;
        used[materials[voxel]] = UINT8_MAX;
    }
    for (uint64_t voxel = 0, bit = 1; bit; voxel++, bit *= 2)
        masks[materials[voxel]] |= bit;
    uint32_t count = 0;
    for (uint32_t first = 0; first <= UINT8_MAX; first += 64) {
        uint64_t present = 0;
        for (uint32_t z = 0; z < 4; z++)
            present |= vxsi_slice_bits(vxsi_slice_at(used + first, z), z);
        for (; present; present &= present - 1, count++) {
            const uint32_t material = first + (uint32_t)__builtin_ctzll(present);
            clump->materials[count] = (uint8_t)material;
            clump->masks[count] = masks[material];
        }
    }
    clump->count = count;
}

void vxsi_clump_gather(vxsi_clump *clump, const uint8_t *materials, const int8_t *densities) {
    clump->count = 0;
    clump->soft = 0;
    uint64_t left = UINT64_MAX;
    do {
        const uint8_t material = materials[__builtin_ctzll(left)];
        uint64_t mask = 0;
        for (uint32_t z = 0; z < 4; z++)
            mask |= vxsi_slice_bits(vxsi_slice_at(materials, z) == vxsi_slice_of(material), z);
        insert_material(clump, mask, material);
        left &= ~mask;
    } while (left && clump->count < FEW_MATERIALS);
    if (left)
        gather_many(clump, materials);
    if (densities)
        vxsi_clump_set_densities(clump, densities);
}

void vxsi_clump_set_densities(vxsi_clump *clump, const int8_t *densities) {
    const uint64_t solid_mask = vxsi_clump_solid(clump);
    clump->soft = 0;
    for (uint32_t z = 0; z < 4; z++) {
        const vxsi_slice solid = vxsi_slice_truths(solid_mask, z), given = vxsi_slice_at(densities, z);
        const vxsi_slice mended = vxsi_slice_choose((given > 0) == solid, given - (given == INT8_MIN), solid & 1);
        vxsi_slice_put(clump->densities, z, mended);
        clump->soft |= vxsi_slice_bits(mended != plain_densities(solid), z);
    }
}

void vxsi_clump_get_densities(const vxsi_clump *clump, int8_t *densities) {
    const uint64_t solid = vxsi_clump_solid(clump);
    for (uint32_t z = 0; z < 4; z++) {
        const vxsi_slice plain = plain_densities(vxsi_slice_truths(solid, z));
        vxsi_slice_put(densities, z,
                       vxsi_slice_choose(vxsi_slice_truths(clump->soft, z), vxsi_slice_at(clump->densities, z), plain));
    }
}

void vxsi_record_materials(const uint8_t *record, uint8_t *materials) {
    const uint32_t count = vxsi_record_count(record);
    const uint8_t *list = record + 1, *planes = list + count;
    if (count <= FEW_MATERIALS) { // The planes choose among the materials outright.
        const uint64_t low = count > 1 ? vxsi_word_at(planes) : 0, high = count > 2 ? vxsi_word_at(planes + 8) : 0;
        const vxsi_slice a = vxsi_slice_of(list[0]), b = vxsi_slice_of(list[1]), c = vxsi_slice_of(list[2]),
                         d = vxsi_slice_of(list[3]);
        for (uint32_t z = 0; z < 4; z++) {
            const vxsi_slice odd = vxsi_slice_truths(low, z);
            vxsi_slice_put(materials, z,
                           vxsi_slice_choose(vxsi_slice_truths(high, z), vxsi_slice_choose(odd, d, c),
                                             vxsi_slice_choose(odd, b, a)));
        }
        return;
    }
    for (uint32_t z = 0; z < 4; z++) {
        vxsi_slice places = {0};
        for (uint32_t plane = 0; plane < vxsi_plane_count(count); plane++)
            places |= vxsi_slice_truths(vxsi_word_at(planes + 8 * plane), z) & vxsi_slice_of(1u << plane);
        vxsi_slice_put(materials, z, places);
    }
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
        materials[voxel] = list[materials[voxel]];
}

void vxsi_record_densities(const uint8_t *record, int8_t *densities) {
    const uint64_t solid = vxsi_record_solid(record);
    for (uint32_t z = 0; z < 4; z++)
        vxsi_slice_put(densities, z, plain_densities(vxsi_slice_truths(solid, z)));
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
