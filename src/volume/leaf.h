// The bytes of a region, and editing them.
//
// They begin with a slot for each of the 4³ bricks of 8³ voxels. A slot is 16 bits: a material, for plain cubes of it
// throughout, or the place of a record. A brick's record is a slot for each of its 2³ clumps, or is folded. Equal
// records are mostly shared. An edit copies the bytes and appends what has changed; once too much is left behind, they
// are packed anew.
#ifndef VXSI_LEAF_H
#define VXSI_LEAF_H

#include "volume/fold.h"
#include "volume/tree.h"

enum {
    VXSI_BRICKS = 64,
    VXSI_BRICK_SIDE = 8,
    VXSI_CLUMP_SIDE = 4,
    VXSI_LEAF_SLACK = 16, // Bytes after the last record, which a reader may load and ignore.
};

VXSI_INLINE uint32_t vxsi_slot_at(const uint8_t *slots, uint32_t index) {
    uint16_t slot;
    memcpy(&slot, slots + 2 * index, sizeof slot);
    return slot;
}

VXSI_INLINE bool vxsi_slot_is_uniform(uint32_t slot) {
    return slot < VXSI_MATERIALS;
}

VXSI_INLINE const uint8_t *vxsi_slot_record(const uint8_t *bytes, uint32_t slot) {
    return bytes + 2 * (size_t)(slot - VXSI_MATERIALS);
}

VXSI_INLINE bool vxsi_slot_is_folded(const uint8_t *bytes, uint32_t brick_slot) {
    return !vxsi_slot_is_uniform(brick_slot) && vxsi_record_is_folded(vxsi_slot_record(bytes, brick_slot));
}

/// The slot of a clump, given that of its brick, which is not folded.
VXSI_INLINE uint32_t vxsi_slot_part(const uint8_t *bytes, uint32_t brick_slot, uint32_t clump) {
    return vxsi_slot_is_uniform(brick_slot) ? brick_slot : vxsi_slot_at(vxsi_slot_record(bytes, brick_slot), clump);
}

VXSI_INLINE uint64_t vxsi_slot_solid(const uint8_t *bytes, uint32_t slot) {
    return vxsi_slot_is_uniform(slot) ? -(uint64_t)(slot != 0) : vxsi_record_solid(vxsi_slot_record(bytes, slot));
}

// The brick, the clump and the bit that a voxel is in. Only the low bits of its coordinates count.

VXSI_INLINE uint32_t vxsi_brick_index(uint32_t x, uint32_t y, uint32_t z) {
    return (x >> 3 & 3) | (y >> 1 & 12) | (z << 1 & 48);
}

VXSI_INLINE uint32_t vxsi_clump_index(uint32_t x, uint32_t y, uint32_t z) {
    return (x >> 2 & 1) | (y >> 1 & 2) | (z & 4);
}

VXSI_INLINE uint32_t vxsi_voxel_bit(uint32_t x, uint32_t y, uint32_t z) {
    return (x & 3) | (y << 2 & 12) | (z << 4 & 48);
}

/// The corner of a brick, from that of its region.
VXSI_INLINE void vxsi_brick_corner(const int32_t *region, uint32_t brick, int32_t *corner) {
    for (uint32_t axis = 0; axis < 3; axis++)
        corner[axis] = region[axis] + VXSI_BRICK_SIDE * (int32_t)(brick >> 2 * axis & 3);
}

VXSI_INLINE void vxsi_clump_corner(const int32_t *brick, uint32_t clump, int32_t *corner) {
    for (uint32_t axis = 0; axis < 3; axis++)
        corner[axis] = brick[axis] + VXSI_CLUMP_SIDE * (int32_t)(clump >> axis & 1);
}

/// The bricks of a region that reach into a range, given that the region does.
VXSI_INLINE uint64_t vxsi_bricks_in(const int32_t *region, const vxsi_range *range) {
    const vxsi_range part = vxsi_range_overlap(vxsi_range_cube(region, VXS_VOLUME_REGION), *range);
    uint64_t bricks = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t layers = 0;
        for (int32_t at = (part.min[axis] - region[axis]) >> 3; 8 * at < part.max[axis] - region[axis]; at++)
            layers |= vxsi_word_layer(axis, (uint32_t)at);
        bricks &= layers;
    }
    return bricks;
}

/// A brick as its clumps, whether or not it is folded.
typedef struct vxsi_brick {
    const uint8_t *bytes; // That the slots refer to: the region's, or `room`.
    uint16_t clumps[8];
    uint8_t room[8 * (VXSI_CLUMP_MOST_BYTES + 1) + VXSI_LEAF_SLACK];
} vxsi_brick;

void vxsi_brick_open(vxsi_brick *brick, const uint8_t *bytes, uint32_t slot);

/// As vxsi_fold_pack, for a brick that is kept as clumps, and 0 for any other. Also tells the bytes that it takes now.
uint32_t vxsi_brick_fold(const uint8_t *bytes, uint32_t slot, uint8_t *record, uint32_t *plain_size);

/// Of the solid voxels, from the region's corner.
vxsi_range vxsi_leaf_find_bounds(const vxsi_leaf *leaf);

/// Whether two regions' bytes hold the same voxels.
bool vxsi_leaf_bytes_agree(const uint8_t *a, const uint8_t *b);

enum { VXSI_DRAFT_RECENT = 1024 };

/// A region that is being edited, a brick at a time. Set `family`, and all else to zero; it then serves region after
/// region, and is released once.
typedef struct vxsi_leaf_draft {
    vxsi_family *family;
    vxsi_bytes room; // Its count is not kept up.
    vxsi_child old;
    vxsi_leaf leaf;
    bool brick_has_changed;
    bool may_fold; // The bricks that change, if they are regular on the whole. It takes time.
    uint64_t changed_bricks;
    int32_t roughness;    // The sum for the clumps that were set, if it may fold.
    uint32_t size_before; // The leaf's, before the open brick.
    uint32_t brick;       // The open one,
    uint16_t clumps[8];
    uint64_t brick_hash;                // and by how much its hash has changed.
    uint16_t recent[VXSI_DRAFT_RECENT]; // Slots of the records that this draft has added, by their hashes.
} vxsi_leaf_draft;

vxs_status vxsi_leaf_draft_open(vxsi_leaf_draft *draft, vxsi_child old);
vxs_status vxsi_leaf_draft_close(vxsi_leaf_draft *draft, vxsi_child *made);
void vxsi_leaf_draft_release(vxsi_leaf_draft *draft);

/// No brick may be open.
void vxsi_leaf_draft_fill_brick(vxsi_leaf_draft *draft, uint32_t brick, uint32_t material);

/// False if there is no memory.
bool vxsi_leaf_draft_open_brick(vxsi_leaf_draft *draft, uint32_t brick);
void vxsi_leaf_draft_close_brick(vxsi_leaf_draft *draft);

// Each clump of the open brick may be set once, by one of these.
void vxsi_leaf_draft_fill_clump(vxsi_leaf_draft *draft, uint32_t index, uint32_t material);
void vxsi_leaf_draft_set_clump(vxsi_leaf_draft *draft, uint32_t index, const vxsi_clump *clump);
/// Takes what vxsi_record_make does.
void vxsi_leaf_draft_set_voxels(vxsi_leaf_draft *draft, uint32_t index, const uint8_t *materials,
                                const int8_t *densities);
void vxsi_leaf_draft_set_record(vxsi_leaf_draft *draft, uint32_t index, const uint8_t *record);

VXSI_INLINE void vxsi_leaf_draft_get_clump(const vxsi_leaf_draft *draft, uint32_t index, vxsi_clump *clump) {
    const uint32_t slot = draft->clumps[index];
    if (vxsi_slot_is_uniform(slot))
        vxsi_clump_set_uniform(clump, slot);
    else
        vxsi_clump_unpack(clump, vxsi_slot_record(draft->leaf.bytes, slot));
}

#endif
