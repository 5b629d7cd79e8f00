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

/// Returns where they end.
VXSI_INLINE uint8_t *put_densities(uint8_t *next, uint64_t soft, const int8_t *densities) {
    if (!soft)
        return next;
    memcpy(next, &soft, sizeof soft);
    for (next += sizeof soft; soft; soft &= soft - 1)
        *next++ = (uint8_t)densities[__builtin_ctzll(soft)];
    return next;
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
    return (uint32_t)(put_densities(next, clump->soft, clump->densities) - record);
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

/// Returns the soft voxels.
VXSI_INLINE uint64_t mend_densities(uint64_t solid_mask, const int8_t *densities, int8_t *mended) {
    uint64_t soft = 0;
    for (uint32_t z = 0; z < 4; z++) {
        const vxsi_slice solid = vxsi_slice_truths(solid_mask, z), given = vxsi_slice_at(densities, z);
        const vxsi_slice right = vxsi_slice_choose((given > 0) == solid, given - (given == INT8_MIN), solid & 1);
        vxsi_slice_put(mended, z, right);
        soft |= vxsi_slice_bits(right != plain_densities(solid), z);
    }
    return soft;
}

void vxsi_clump_set_densities(vxsi_clump *clump, const int8_t *densities) {
    clump->soft = mend_densities(vxsi_clump_solid(clump), densities, clump->densities);
}

VXSI_INLINE uint64_t mask_of(const uint8_t *materials, uint32_t material) {
    uint64_t mask = 0;
    for (uint32_t z = 0; z < 4; z++)
        mask |= vxsi_slice_bits(vxsi_slice_at(materials, z) == vxsi_slice_of(material), z);
    return mask;
}

/// A guess, which saves looking for a few materials in vain: hardly a voxel equals the one behind it.
VXSI_INLINE bool looks_varied(const uint8_t *materials) {
    const vxsi_slice same = vxsi_slice_at(materials, 0) == vxsi_slice_at(materials, 1);
    const uint64_t bits = vxsi_slice_bits(same, 0);
    return !(bits & (bits - 1)) && materials[0] != materials[1];
}

VXSI_INLINE uint32_t make_plain(uint8_t *record, const uint8_t *materials) {
    if (looks_varied(materials))
        return vxsi_record_make_varied(record, materials);
    vxsi_clump clump;
    clump.count = 0;
    clump.soft = 0;
    uint64_t left = UINT64_MAX, masks[FEW_MATERIALS];
    uint32_t count = 0;
    for (; left && count < FEW_MATERIALS; count++) {
        masks[count] = mask_of(materials, materials[__builtin_ctzll(left)]);
        left &= ~masks[count];
    }
    if (left)
        return vxsi_record_make_varied(record, materials);
    for (uint32_t place = 0; place < count; place++)
        insert_material(&clump, masks[place], materials[__builtin_ctzll(masks[place])]);
    return vxsi_clump_pack(&clump, record);
}

uint32_t vxsi_record_make(uint8_t *record, const uint8_t *materials, const int8_t *densities) {
    const uint32_t size = make_plain(record, materials);
    if (!densities)
        return size;
    int8_t mended[VXSI_CLUMP_VOXELS];
    const uint64_t soft = mend_densities(~mask_of(materials, 0), densities, mended);
    record[0] |= soft ? VXSI_CLUMP_SOFT : 0;
    return (uint32_t)(put_densities(record + size, soft, mended) - record);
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
    vxsi_record_read_varied(record, materials);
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
    const bool is_same =
        vxsi_record_make(again, materials, densities) == record_size && memcmp(given, again, record_size) == 0;
    return is_same && record_size <= size ? record_size : 0;
}
