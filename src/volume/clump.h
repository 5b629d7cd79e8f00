// A clump is 4³ voxels, so that any set of them is one word: voxel (x, y, z) is bit x + 4y + 16z.
//
// Its record has the number of its materials less one, with VXSI_CLUMP_SOFT; the materials, ascending; as many words
// as a place in that list needs bits; and, if it is soft, a word of the voxels that are no plain cubes, and their
// densities. Equal clumps have equal records.
#ifndef VXSI_CLUMP_H
#define VXSI_CLUMP_H

#include "base/compiler.h"
#include "voxspan/volume.h"

#include <string.h>

enum {
    VXSI_CLUMP_VOXELS = 64,
    VXSI_CLUMP_SOFT = 128,
    VXSI_CLUMP_MOST_BYTES = 1 + 64 + 6 * 8 + 8 + 64,
};

/// A clump that is being edited.
typedef struct vxsi_clump {
    uint32_t count;
    uint64_t soft;                            // The voxels that are no plain cubes.
    uint8_t materials[VXSI_CLUMP_VOXELS + 1]; // Ascending.
    uint64_t masks[VXSI_CLUMP_VOXELS + 1];    // Of each material. None is empty.
    int8_t densities[VXSI_CLUMP_VOXELS];      // Of the soft voxels alone.
} vxsi_clump;

VXSI_INLINE uint64_t vxsi_word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

VXSI_INLINE uint32_t vxsi_word_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (uint32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/// Mirrors squares of 8 by 8 cells, whose rows lie in eight words. A cell has 1 bit, or 8.
VXSI_INLINE void vxsi_words_transpose(uint64_t *words, uint32_t cell_bits) {
#pragma GCC unroll 3
    for (uint32_t half = 4; half; half /= 2) {
        const uint32_t shift = half * cell_bits;
        const uint64_t lower = UINT64_MAX / ((1ull << shift) + 1);
#pragma GCC unroll 4
        for (uint32_t pair = 0; pair < 4; pair++) {
            const uint32_t row = pair + (pair & -half);
            const uint64_t differences = (words[row] >> shift ^ words[row + half]) & lower;
            words[row] ^= differences << shift;
            words[row + half] ^= differences;
        }
    }
}

/// The voxels of a clump, or the bricks of a region, that are at `layer` along `axis`.
VXSI_INLINE uint64_t vxsi_word_layer(uint32_t axis, uint32_t layer) {
    const uint64_t first = axis == 0 ? 0x1111111111111111 : axis == 1 ? 0x000F000F000F000F : 0xFFFF;
    return first << (layer << 2 * axis);
}

VXSI_INLINE int8_t vxsi_plain_density(uint32_t material) {
    return (int8_t)vxsi_select(material != 0, VXS_DENSITY_MAX, -VXS_DENSITY_MAX);
}

VXSI_INLINE uint32_t vxsi_record_count(const uint8_t *record) {
    return (record[0] & 63u) + 1;
}

VXSI_INLINE uint32_t vxsi_plane_count(uint32_t materials) {
    return 31 - (uint32_t)__builtin_clz(2 * materials - 1);
}

/// Where its planes end.
VXSI_INLINE uint32_t vxsi_record_plain_size(const uint8_t *record) {
    const uint32_t count = vxsi_record_count(record);
    return 1 + count + 8 * vxsi_plane_count(count);
}

VXSI_INLINE uint32_t vxsi_record_size(const uint8_t *record) {
    const uint32_t size = vxsi_record_plain_size(record);
    return record[0] & VXSI_CLUMP_SOFT ? size + 8 + vxsi_word_count(vxsi_word_at(record + size)) : size;
}

// These read two planes whether or not there are as many, which saves a branch. 16 bytes must follow the record.

VXSI_INLINE uint64_t vxsi_record_solid(const uint8_t *record) {
    const uint32_t count = vxsi_record_count(record);
    const uint8_t *planes = record + 1 + count;
    uint64_t solid = -(uint64_t)(record[1] != 0) | (vxsi_word_at(planes) & -(uint64_t)(count > 1)) |
                     (vxsi_word_at(planes + 8) & -(uint64_t)(count > 2));
    for (uint32_t plane = 2; 1u << plane < count; plane++)
        solid |= vxsi_word_at(planes + 8 * plane);
    return solid;
}

VXSI_INLINE uint8_t vxsi_record_material(const uint8_t *record, uint32_t bit) {
    const uint32_t count = vxsi_record_count(record), plane_count = vxsi_plane_count(count);
    const uint8_t *planes = record + 1 + count;
    uint64_t place = (vxsi_word_at(planes) >> bit & 1) | (vxsi_word_at(planes + 8) >> bit & 1) << 1;
    for (uint32_t plane = 2; plane < plane_count; plane++)
        place |= (vxsi_word_at(planes + 8 * plane) >> bit & 1) << plane;
    return record[1 + (place & ((1u << plane_count) - 1))];
}

VXSI_INLINE vxs_voxel vxsi_record_voxel(const uint8_t *record, uint32_t bit) {
    const uint8_t material = vxsi_record_material(record, bit);
    vxs_voxel voxel = {material, vxsi_plain_density(material)};
    if (record[0] & VXSI_CLUMP_SOFT) {
        const uint8_t *tail = record + vxsi_record_plain_size(record);
        const uint64_t soft = vxsi_word_at(tail);
        if (soft >> bit & 1)
            voxel.density = (int8_t)tail[8 + vxsi_word_count(soft & ((1ull << bit) - 1))];
    }
    return voxel;
}

VXSI_INLINE void vxsi_clump_set_uniform(vxsi_clump *clump, uint32_t material) {
    clump->count = 1;
    clump->soft = 0;
    clump->materials[0] = (uint8_t)material;
    clump->masks[0] = UINT64_MAX;
}

VXSI_INLINE uint64_t vxsi_clump_solid(const vxsi_clump *clump) {
    return clump->materials[0] ? UINT64_MAX : ~clump->masks[0];
}

void vxsi_clump_unpack(vxsi_clump *clump, const uint8_t *record);

/// Returns the record's size.
uint32_t vxsi_clump_pack(const vxsi_clump *clump, uint8_t *record);

/// Gives some voxels, at least one, a material. Their densities are the caller's to mend.
void vxsi_clump_fill(vxsi_clump *clump, uint64_t mask, uint32_t material);

/// Takes a density for each voxel, and mends those of the wrong sign.
void vxsi_clump_set_densities(vxsi_clump *clump, const int8_t *densities);

void vxsi_clump_get_densities(const vxsi_clump *clump, int8_t *densities);

/// From a byte for each voxel; returns the size. NULL `densities` are plain cubes, and those of the wrong sign are
/// mended.
uint32_t vxsi_record_make(uint8_t *record, const uint8_t *materials, const int8_t *densities);

/// To a byte for each voxel.
void vxsi_record_materials(const uint8_t *record, uint8_t *materials);
void vxsi_record_densities(const uint8_t *record, int8_t *densities);

// For any clump, but quickest for one of many materials. They leave densities out.
uint32_t vxsi_record_make_varied(uint8_t *record, const uint8_t *materials);
void vxsi_record_read_varied(const uint8_t *record, uint8_t *materials);

/// The size of the record that `bytes` begin with, or 0 if that is not one which vxsi_clump_pack would write.
uint32_t vxsi_record_check(const uint8_t *bytes, size_t size);

#endif
