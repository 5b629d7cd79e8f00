// A folded brick: 8³ plain cubes that repeat themselves, as walls and floors do, in a few bytes that are read in place.
//
// A layer that equals the one before it is left out, along each axis. What remains is a plan, seen from above, of
// upright stacks, and each kind of stack is kept once. The record has its head; the materials; and then a run of bits
// with a kind for each cell of the plan, and for each kind a place in the list of materials for each layer.
#ifndef VXSI_FOLD_H
#define VXSI_FOLD_H

#include "volume/clump.h"

enum {
    VXSI_FOLD_MARK = 255,
    VXSI_FOLD_MOST_KINDS = 16, // Of stacks, and of materials.
    VXSI_FOLD_MOST_BYTES = 6 + 16 + 32 + 64,
};

typedef struct vxsi_fold_head {
    uint8_t counts;   // The materials less one, and 16 times the kinds less one.
    uint8_t mark;     // No slot has this high byte.
    uint8_t steps[3]; // For each axis, the layers that differ from the one before.
    uint8_t filled;   // The clumps that have a solid voxel.
} vxsi_fold_head;

/// The materials of a brick: a word for each row along x, by z and then y.
typedef struct vxsi_brick_rows {
    uint64_t rows[8][8];
} vxsi_brick_rows;

/// A record, ready to be read.
typedef struct vxsi_fold {
    const uint8_t *materials, *bits;
    uint64_t ranks[3]; // A byte for each layer: which of the kept ones it is.
    uint32_t kept[3];
    uint32_t kind_bits, place_bits, stacks_start;
} vxsi_fold;

VXSI_INLINE bool vxsi_record_is_folded(const uint8_t *brick_record) {
    return brick_record[offsetof(vxsi_fold_head, mark)] == VXSI_FOLD_MARK;
}

VXSI_INLINE vxsi_fold vxsi_fold_open(const uint8_t *record) {
    const uint32_t materials = (record[0] & 15u) + 1, kinds = (record[0] >> 4) + 1u;
    vxsi_fold fold = {.materials = record + sizeof(vxsi_fold_head),
                      .bits = record + sizeof(vxsi_fold_head) + materials,
                      .kind_bits = vxsi_plane_count(kinds),
                      .place_bits = vxsi_plane_count(materials)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        // The product has a copy of the steps every seven bits, which brings each to the foot of its own byte.
        const uint64_t steps = record[offsetof(vxsi_fold_head, steps) + axis] >> 1;
        fold.ranks[axis] = (steps * 0x0000040810204081 & 0x0001010101010101) * 0x0101010101010100;
        fold.kept[axis] = (uint32_t)(fold.ranks[axis] >> 56) + 1;
    }
    fold.stacks_start = fold.kept[0] * fold.kept[2] * fold.kind_bits;
    return fold;
}

VXSI_INLINE uint32_t vxsi_fold_field(const vxsi_fold *fold, uint32_t start, uint32_t width) {
    return (uint32_t)(vxsi_word_at(fold->bits + start / 8) >> start % 8) & ((1u << width) - 1);
}

/// Only the low bits of `layer` count.
VXSI_INLINE uint32_t vxsi_fold_rank(const vxsi_fold *fold, uint32_t axis, uint32_t layer) {
    return fold->ranks[axis] >> 8 * (layer & 7) & 7;
}

VXSI_INLINE uint8_t vxsi_fold_material(const vxsi_fold *fold, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t cell = vxsi_fold_rank(fold, 2, z) * fold->kept[0] + vxsi_fold_rank(fold, 0, x);
    const uint32_t kind = vxsi_fold_field(fold, cell * fold->kind_bits, fold->kind_bits);
    const uint32_t layer = kind * fold->kept[1] + vxsi_fold_rank(fold, 1, y);
    return fold->materials[vxsi_fold_field(fold, fold->stacks_start + layer * fold->place_bits, fold->place_bits)];
}

/// Whether a clump has no densities, and few enough materials.
VXSI_INLINE bool vxsi_record_can_fold(const uint8_t *clump_record) {
    return clump_record[0] < VXSI_FOLD_MOST_KINDS;
}

/// From -3 to 3: how many more than half of a clump's upright layers differ from the one before. Rough ground would
/// shrink by folding too, but rays and brushes would pay for it where they are used most.
VXSI_INLINE int32_t vxsi_record_roughness(const uint8_t *clump_record) {
    if (!vxsi_record_can_fold(clump_record))
        return 3;
    const uint32_t count = vxsi_record_count(clump_record);
    uint64_t along_x = 0, along_z = 0;
    for (uint32_t plane = 0; plane < vxsi_plane_count(count); plane++) {
        const uint64_t word = vxsi_word_at(clump_record + 1 + count + 8 * plane);
        along_x |= word ^ word << 1;
        along_z |= word ^ word << 16;
    }
    int32_t steps = 0;
    for (uint32_t layer = 1; layer < 4; layer++)
        steps += ((along_x & vxsi_word_layer(0, layer)) != 0) + ((along_z & vxsi_word_layer(2, layer)) != 0);
    return steps - 3;
}

/// It is even.
uint32_t vxsi_fold_size(const uint8_t *record);

/// Returns the record's size, or 0 if the brick is too varied. There must be room for 8 bytes more than the most.
uint32_t vxsi_fold_pack(const vxsi_brick_rows *brick, uint8_t *record);

void vxsi_fold_unpack(const uint8_t *record, vxsi_brick_rows *brick);

/// A bit for each layer along an axis that has a solid voxel.
uint32_t vxsi_fold_solid_layers(const uint8_t *record, uint32_t axis);

// Between a brick and the 64 materials of one of its clumps.

VXSI_INLINE void vxsi_brick_rows_get(const vxsi_brick_rows *brick, uint32_t clump, uint8_t *materials) {
    for (uint32_t z = 0; z < 4; z++)
        for (uint32_t y = 0; y < 4; y++)
            memcpy(materials + 16 * z + 4 * y,
                   (const uint8_t *)&brick->rows[(clump & 4) + z][2 * (clump & 2) + y] + 4 * (clump & 1), 4);
}

VXSI_INLINE void vxsi_brick_rows_set(vxsi_brick_rows *brick, uint32_t clump, const uint8_t *materials) {
    for (uint32_t z = 0; z < 4; z++)
        for (uint32_t y = 0; y < 4; y++)
            memcpy((uint8_t *)&brick->rows[(clump & 4) + z][2 * (clump & 2) + y] + 4 * (clump & 1),
                   materials + 16 * z + 4 * y, 4);
}

#endif
