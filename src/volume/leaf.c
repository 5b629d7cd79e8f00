#include "volume/leaf.h"

#include "base/hash.h"
#include "base/mix.h"

enum {
    SLOTS_BYTES = 2 * VXSI_BRICKS,
    BRICK_BYTES = 2 * 8,
    BRICK_MOST_BYTES = BRICK_BYTES + 16 * (VXSI_CLUMP_MOST_BYTES + 1), // Unfolded, and then set.
    MOST_BYTES = 2 * (256 * VXSI_FOLD_MARK - 1 - VXSI_MATERIALS), // That slots can reach. Packed, a region takes less.
    FIRST_ROOM = 8192,
};

// A region's hash is the sum of those of its clumps, each times a weight for its place. So it does not depend on how
// the bytes are laid out, and an edit pays only for the clumps that it changes.

VXSI_INLINE uint64_t weight(uint32_t digit, uint32_t value) {
    return vxsi_hash_mix(0, 8 * digit + value + 1) | 1;
}

#define EIGHT_WEIGHTS(digit)                                                                                           \
    (weight(digit, 0) + weight(digit, 1) + weight(digit, 2) + weight(digit, 3) + weight(digit, 4) + weight(digit, 5) + \
     weight(digit, 6) + weight(digit, 7))

VXSI_INLINE uint64_t brick_weight(uint32_t brick) {
    return weight(1, brick & 7) * weight(2, brick >> 3);
}

/// What a clump adds to its region.
typedef struct share {
    uint64_t hash;
    uint32_t voxels, soft, bytes;
} share;

VXSI_INLINE share uniform_share(uint32_t material) {
    return (share){vxsi_hash_mix(1, material), material ? VXSI_CLUMP_VOXELS : 0, 0, 0};
}

VXSI_INLINE share record_share(const uint8_t *record, uint32_t size) {
    return (share){XXH3_64bits(record, size), vxsi_word_count(vxsi_record_solid(record)),
                   (record[0] & VXSI_CLUMP_SOFT) != 0, size + (size & 1)};
}

VXSI_INLINE share slot_share(const uint8_t *bytes, uint32_t slot) {
    if (vxsi_slot_is_uniform(slot))
        return uniform_share(slot);
    const uint8_t *record = vxsi_slot_record(bytes, slot);
    return record_share(record, vxsi_record_size(record));
}

static bool reserve(vxsi_leaf_draft *draft, size_t kept, size_t more) {
    draft->room.count = kept;
    const size_t total = kept + more + VXSI_LEAF_SLACK;
    if (!vxsi_array_reserve(&draft->family->allocator, &draft->room, total > FIRST_ROOM ? total : FIRST_ROOM))
        return false;
    draft->leaf.bytes = draft->room.items;
    return true;
}

VXSI_INLINE void put_slot(uint8_t *slots, uint32_t index, uint32_t value) {
    const uint16_t slot = (uint16_t)value;
    memcpy(slots + 2 * index, &slot, sizeof slot);
}

vxs_status vxsi_leaf_draft_open(vxsi_leaf_draft *draft, vxsi_child old) {
    draft->old = old;
    draft->changed_bricks = 0;
    draft->roughness = 0;
    memset(draft->recent, 0, sizeof draft->recent);
    if (vxsi_child_is_uniform(old)) {
        const share each = uniform_share((uint32_t)old);
        draft->leaf = (vxsi_leaf){.occupied = old ? UINT64_MAX : 0, .size = SLOTS_BYTES};
        draft->leaf.node.tally.hash = each.hash * EIGHT_WEIGHTS(0) * EIGHT_WEIGHTS(1) * EIGHT_WEIGHTS(2);
        draft->leaf.node.tally.voxels = each.voxels * 8 * VXSI_BRICKS;
        if (!reserve(draft, 0, SLOTS_BYTES))
            return VXS_NO_MEMORY;
        uint8_t *slots = draft->leaf.bytes;
        for (uint32_t brick = 0; brick < VXSI_BRICKS; brick++)
            put_slot(slots, brick, (uint32_t)old);
        return VXS_OK;
    }
    vxsi_leaf *leaf = vxsi_child_leaf(old);
    const vxs_status status = vxsi_leaf_fetch(draft->family, leaf);
    if (status != VXS_OK)
        return status;
    draft->leaf = *leaf;
    if (!reserve(draft, 0, leaf->size))
        return VXS_NO_MEMORY;
    memcpy(draft->leaf.bytes, leaf->bytes, leaf->size);
    return VXS_OK;
}

void vxsi_leaf_draft_release(vxsi_leaf_draft *draft) {
    vxsi_release(&draft->family->allocator, draft->room.items);
}

/// Keeps the record that has been written at the end of the bytes, unless an equal one was added lately.
VXSI_INLINE uint32_t keep_record(vxsi_leaf_draft *draft, uint32_t size, uint64_t hash) {
    vxsi_leaf *leaf = &draft->leaf;
    uint16_t *recent = &draft->recent[hash % VXSI_DRAFT_RECENT];
    if (*recent) {
        const uint8_t *earlier = vxsi_slot_record(leaf->bytes, *recent), *end = leaf->bytes + leaf->size;
        if (earlier + size <= end && memcmp(earlier, end, size) == 0)
            return *recent;
    }
    *recent = (uint16_t)(VXSI_MATERIALS + leaf->size / 2);
    leaf->size += size;
    return *recent;
}

static uint32_t keep_copy(vxsi_leaf_draft *draft, const uint8_t *record, uint32_t even_size) {
    memcpy(draft->leaf.bytes + draft->leaf.size, record, even_size);
    return keep_record(draft, even_size, XXH3_64bits(record, even_size));
}

VXSI_INLINE void put_brick(vxsi_leaf_draft *draft, uint32_t brick, uint32_t slot, bool is_occupied) {
    draft->leaf.occupied = (draft->leaf.occupied & ~(1ull << brick)) | (uint64_t)is_occupied << brick;
    put_slot(draft->leaf.bytes, brick, slot);
    draft->changed_bricks |= 1ull << brick;
}

/// Only the bytes come out right: a folded brick adds nothing to the tally.
static bool copy_brick(vxsi_leaf_draft *draft, const uint8_t *bytes, uint32_t brick) {
    const uint32_t brick_slot = vxsi_slot_at(bytes, brick);
    if (vxsi_slot_is_uniform(brick_slot)) {
        vxsi_leaf_draft_fill_brick(draft, brick, brick_slot);
        return true;
    }
    if (!vxsi_leaf_draft_open_brick(draft, brick))
        return false;
    if (vxsi_slot_is_folded(bytes, brick_slot)) {
        const uint8_t *record = vxsi_slot_record(bytes, brick_slot);
        put_slot(draft->leaf.bytes, brick, keep_copy(draft, record, vxsi_fold_size(record)));
        return true;
    }
    for (uint32_t clump = 0; clump < 8; clump++) {
        const uint32_t slot = vxsi_slot_part(bytes, brick_slot, clump);
        if (vxsi_slot_is_uniform(slot))
            vxsi_leaf_draft_fill_clump(draft, clump, slot);
        else
            vxsi_leaf_draft_set_record(draft, clump, vxsi_slot_record(bytes, slot));
    }
    vxsi_leaf_draft_close_brick(draft);
    return true;
}

/// Drops the records that edits have left behind.
static VXSI_NOINLINE bool repack(vxsi_leaf_draft *draft) {
    vxsi_leaf_draft fresh = {.family = draft->family};
    bool is_whole = vxsi_leaf_draft_open(&fresh, 0) == VXS_OK;
    for (uint32_t brick = 0; brick < VXSI_BRICKS && is_whole; brick++)
        is_whole = copy_brick(&fresh, draft->leaf.bytes, brick);
    vxsi_leaf_draft_release(is_whole ? draft : &fresh);
    if (is_whole) {
        fresh.old = draft->old;
        fresh.may_fold = draft->may_fold;
        fresh.changed_bricks = draft->changed_bricks;
        fresh.roughness = draft->roughness;
        fresh.leaf.node = draft->leaf.node;
        fresh.leaf.occupied = draft->leaf.occupied;
        *draft = fresh;
    }
    return is_whole;
}

/// False if there is no memory.
static bool fold_changed_bricks(vxsi_leaf_draft *draft) {
    vxsi_leaf *leaf = &draft->leaf;
    const uint32_t size_before = leaf->size;
    if (!reserve(draft, leaf->size, VXSI_BRICKS * VXSI_FOLD_MOST_BYTES))
        return false;
    for (uint64_t bricks = draft->changed_bricks; bricks && leaf->size + VXSI_FOLD_MOST_BYTES <= MOST_BYTES;
         bricks &= bricks - 1) {
        const uint32_t brick = (uint32_t)__builtin_ctzll(bricks);
        uint8_t record[VXSI_FOLD_MOST_BYTES + VXSI_LEAF_SLACK];
        uint32_t plain_size;
        const uint32_t size = vxsi_brick_fold(leaf->bytes, vxsi_slot_at(leaf->bytes, brick), record, &plain_size);
        if (size && size < plain_size) {
            put_slot(leaf->bytes, brick, keep_copy(draft, record, size));
            leaf->waste += plain_size;
        }
    }
    return leaf->size == size_before || leaf->waste <= leaf->size / 8 || repack(draft);
}

vxs_status vxsi_leaf_draft_close(vxsi_leaf_draft *draft, vxsi_child *made) {
    vxsi_leaf *leaf = &draft->leaf;
    const uint32_t first = vxsi_slot_at(leaf->bytes, 0);
    if (!draft->changed_bricks) {
        *made = vxsi_child_hold(draft->old);
        return VXS_OK;
    }
    if (vxsi_slot_is_uniform(first) && memcmp(leaf->bytes, leaf->bytes + 2, SLOTS_BYTES - 2) == 0) {
        *made = first;
        return VXS_OK;
    }
    if (draft->may_fold && draft->roughness <= 0 && !fold_changed_bricks(draft))
        return VXS_NO_MEMORY;
    if (leaf->waste > leaf->size / 2 && !repack(draft))
        return VXS_NO_MEMORY;
    leaf->node.tally.bounds = vxsi_leaf_find_bounds(leaf);
    leaf->node.has_density = leaf->node.soft_clumps != 0;
    return vxsi_leaf_make(draft->family, leaf, made);
}

/// Adds records for the clumps of a folded brick.
static VXSI_NOINLINE void unfold_brick(vxsi_leaf_draft *draft, uint32_t slot) {
    vxsi_brick brick;
    vxsi_brick_open(&brick, draft->leaf.bytes, slot);
    for (uint32_t clump = 0; clump < 8; clump++) {
        draft->clumps[clump] = brick.clumps[clump];
        if (vxsi_slot_is_uniform(brick.clumps[clump]))
            continue;
        const uint8_t *record = vxsi_slot_record(brick.bytes, brick.clumps[clump]);
        draft->clumps[clump] = (uint16_t)keep_copy(draft, record, (vxsi_record_size(record) + 1) & ~1u);
    }
}

VXSI_INLINE void take_brick(vxsi_leaf_draft *draft, uint32_t brick) {
    const uint32_t slot = vxsi_slot_at(draft->leaf.bytes, brick);
    draft->brick = brick;
    draft->brick_hash = 0;
    draft->brick_has_changed = false;
    draft->size_before = draft->leaf.size;
    if (vxsi_slot_is_uniform(slot))
        for (uint32_t clump = 0; clump < 8; clump++)
            draft->clumps[clump] = (uint16_t)slot;
    else if (vxsi_slot_is_folded(draft->leaf.bytes, slot))
        unfold_brick(draft, slot);
    else
        memcpy(draft->clumps, vxsi_slot_record(draft->leaf.bytes, slot), BRICK_BYTES);
}

bool vxsi_leaf_draft_open_brick(vxsi_leaf_draft *draft, uint32_t brick) {
    if (draft->leaf.size + BRICK_MOST_BYTES > MOST_BYTES && !repack(draft))
        return false;
    if (!reserve(draft, draft->leaf.size, BRICK_MOST_BYTES))
        return false;
    take_brick(draft, brick);
    return true;
}

/// Those of its own record, without its clumps'.
VXSI_INLINE uint32_t brick_bytes(const uint8_t *bytes, uint32_t slot) {
    if (vxsi_slot_is_uniform(slot))
        return 0;
    return vxsi_slot_is_folded(bytes, slot) ? vxsi_fold_size(vxsi_slot_record(bytes, slot)) : BRICK_BYTES;
}

VXSI_INLINE uint32_t keep_brick(vxsi_leaf_draft *draft) {
    const uint8_t *clumps = (const uint8_t *)draft->clumps;
    const uint64_t low = vxsi_word_at(clumps), high = vxsi_word_at(clumps + 8);
    const uint32_t first = draft->clumps[0];
    if (vxsi_slot_is_uniform(first) && low == high && low == first * 0x0001000100010001ull)
        return first;
    memcpy(draft->leaf.bytes + draft->leaf.size, clumps, BRICK_BYTES);
    return keep_record(draft, BRICK_BYTES, vxsi_hash_mix(vxsi_hash_mix(0, low), high));
}

void vxsi_leaf_draft_close_brick(vxsi_leaf_draft *draft) {
    vxsi_leaf *leaf = &draft->leaf;
    if (!draft->brick_has_changed) {
        leaf->size = draft->size_before; // It stays folded, if it was.
        return;
    }
    uint64_t solid = 0;
    for (uint32_t clump = 0; clump < 8 && !solid; clump++)
        solid = vxsi_slot_solid(leaf->bytes, draft->clumps[clump]);
    const uint32_t slot = keep_brick(draft);
    leaf->waste += brick_bytes(leaf->bytes, vxsi_slot_at(leaf->bytes, draft->brick));
    leaf->node.tally.hash += draft->brick_hash * brick_weight(draft->brick);
    put_brick(draft, draft->brick, slot, solid != 0);
}

/// It adds no bytes, so it cannot fail.
static VXSI_NOINLINE void fill_folded_brick(vxsi_leaf_draft *draft, uint32_t brick, uint32_t material) {
    vxsi_leaf *leaf = &draft->leaf;
    const uint32_t slot = vxsi_slot_at(leaf->bytes, brick);
    vxsi_brick unfolded;
    vxsi_brick_open(&unfolded, leaf->bytes, slot);
    for (uint32_t clump = 0; clump < 8; clump++) {
        const share old = slot_share(unfolded.bytes, unfolded.clumps[clump]), now = uniform_share(material);
        leaf->node.tally.hash += (now.hash - old.hash) * weight(0, clump) * brick_weight(brick);
        leaf->node.tally.voxels += (uint64_t)now.voxels - old.voxels;
    }
    leaf->waste += brick_bytes(leaf->bytes, slot);
    put_brick(draft, brick, material, material != 0);
}

void vxsi_leaf_draft_fill_brick(vxsi_leaf_draft *draft, uint32_t brick, uint32_t material) {
    vxsi_leaf *leaf = &draft->leaf;
    const uint32_t slot = vxsi_slot_at(leaf->bytes, brick);
    if (slot == material)
        return;
    if (vxsi_slot_is_uniform(slot)) {
        const share old = uniform_share(slot), now = uniform_share(material);
        leaf->node.tally.hash += (now.hash - old.hash) * EIGHT_WEIGHTS(0) * brick_weight(brick);
        leaf->node.tally.voxels += 8 * ((uint64_t)now.voxels - old.voxels);
        put_brick(draft, brick, material, material != 0);
        return;
    }
    if (vxsi_slot_is_folded(leaf->bytes, slot)) {
        fill_folded_brick(draft, brick, material);
        return;
    }
    take_brick(draft, brick);
    for (uint32_t clump = 0; clump < 8; clump++)
        vxsi_leaf_draft_fill_clump(draft, clump, material);
    vxsi_leaf_draft_close_brick(draft);
}

VXSI_INLINE void exchange(vxsi_leaf_draft *draft, uint32_t index, share old, share now, uint32_t slot) {
    vxsi_leaf *leaf = &draft->leaf;
    draft->brick_hash += (now.hash - old.hash) * weight(0, index);
    leaf->node.tally.voxels = leaf->node.tally.voxels + now.voxels - old.voxels;
    leaf->node.soft_clumps = (uint16_t)(leaf->node.soft_clumps + now.soft - old.soft);
    leaf->waste += old.bytes;
    draft->clumps[index] = (uint16_t)slot;
    draft->brick_has_changed = true;
}

void vxsi_leaf_draft_fill_clump(vxsi_leaf_draft *draft, uint32_t index, uint32_t material) {
    if (draft->clumps[index] != material)
        exchange(draft, index, slot_share(draft->leaf.bytes, draft->clumps[index]), uniform_share(material), material);
}

/// Gives a clump the record that has been written at the end of the bytes.
static void take_record(vxsi_leaf_draft *draft, uint32_t index, uint32_t size) {
    uint8_t *bytes = draft->leaf.bytes, *record = bytes + draft->leaf.size;
    if (record[0] == 0) {
        vxsi_leaf_draft_fill_clump(draft, index, record[1]);
        return;
    }
    record[size] = 0;
    if (draft->may_fold)
        draft->roughness += vxsi_record_roughness(record);
    const share old = slot_share(bytes, draft->clumps[index]), now = record_share(record, size);
    if (old.hash != now.hash || old.bytes != now.bytes ||
        memcmp(vxsi_slot_record(bytes, draft->clumps[index]), record, size) != 0)
        exchange(draft, index, old, now, keep_record(draft, now.bytes, now.hash));
}

void vxsi_leaf_draft_set_clump(vxsi_leaf_draft *draft, uint32_t index, const vxsi_clump *clump) {
    take_record(draft, index, vxsi_clump_pack(clump, draft->leaf.bytes + draft->leaf.size));
}

void vxsi_leaf_draft_set_voxels(vxsi_leaf_draft *draft, uint32_t index, const uint8_t *materials,
                                const int8_t *densities) {
    take_record(draft, index, vxsi_record_make(draft->leaf.bytes + draft->leaf.size, materials, densities));
}

void vxsi_leaf_draft_set_record(vxsi_leaf_draft *draft, uint32_t index, const uint8_t *record) {
    const uint32_t size = vxsi_record_size(record);
    memcpy(draft->leaf.bytes + draft->leaf.size, record, size);
    take_record(draft, index, size);
}
