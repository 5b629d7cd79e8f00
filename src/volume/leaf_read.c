// What is found out from the bytes of a region, whichever of its bricks are folded.
#include "volume/leaf.h"

void vxsi_brick_open(vxsi_brick *brick, const uint8_t *bytes, uint32_t slot) {
    if (!vxsi_slot_is_folded(bytes, slot)) {
        brick->bytes = bytes;
        for (uint32_t clump = 0; clump < 8; clump++)
            brick->clumps[clump] = (uint16_t)vxsi_slot_part(bytes, slot, clump);
        return;
    }
    vxsi_brick_rows rows;
    vxsi_fold_unpack(vxsi_slot_record(bytes, slot), &rows);
    uint32_t end = 0;
    for (uint32_t clump = 0; clump < 8; clump++) {
        uint8_t materials[VXSI_CLUMP_VOXELS], *record = brick->room + end;
        vxsi_brick_rows_get(&rows, clump, materials);
        const uint32_t size = vxsi_record_make(record, materials, NULL);
        record[size] = 0;
        brick->clumps[clump] = (uint16_t)(record[0] ? VXSI_MATERIALS + end / 2 : materials[0]);
        end += size + (size & 1);
    }
    memset(brick->room + end, 0, VXSI_LEAF_SLACK);
    brick->bytes = brick->room;
}

uint32_t vxsi_brick_fold(const uint8_t *bytes, uint32_t slot, uint8_t *record, uint32_t *plain_size) {
    *plain_size = 8 * sizeof(uint16_t);
    if (vxsi_slot_is_uniform(slot) || vxsi_slot_is_folded(bytes, slot))
        return 0;
    vxsi_brick_rows rows;
    for (uint32_t clump = 0; clump < 8; clump++) {
        const uint32_t part = vxsi_slot_part(bytes, slot, clump);
        uint8_t materials[VXSI_CLUMP_VOXELS];
        if (vxsi_slot_is_uniform(part)) {
            memset(materials, (int)part, sizeof materials);
        } else if (vxsi_record_can_fold(vxsi_slot_record(bytes, part))) {
            vxsi_record_materials(vxsi_slot_record(bytes, part), materials);
            *plain_size += (vxsi_record_size(vxsi_slot_record(bytes, part)) + 1) & ~1u;
        } else {
            return 0;
        }
        vxsi_brick_rows_set(&rows, clump, materials);
    }
    return vxsi_fold_pack(&rows, record);
}

static bool clumps_agree(const uint8_t *a, uint32_t a_slot, const uint8_t *b, uint32_t b_slot) {
    if (vxsi_slot_is_uniform(a_slot) || vxsi_slot_is_uniform(b_slot))
        return a_slot == b_slot;
    const uint8_t *a_record = vxsi_slot_record(a, a_slot), *b_record = vxsi_slot_record(b, b_slot);
    const uint32_t size = vxsi_record_size(a_record);
    return size == vxsi_record_size(b_record) && memcmp(a_record, b_record, size) == 0;
}

bool vxsi_leaf_bytes_agree(const uint8_t *a, const uint8_t *b) {
    for (uint32_t brick = 0; brick < VXSI_BRICKS; brick++) {
        const uint32_t a_slot = vxsi_slot_at(a, brick), b_slot = vxsi_slot_at(b, brick);
        if (a_slot == b_slot && vxsi_slot_is_uniform(a_slot))
            continue;
        vxsi_brick a_brick, b_brick;
        vxsi_brick_open(&a_brick, a, a_slot);
        vxsi_brick_open(&b_brick, b, b_slot);
        for (uint32_t clump = 0; clump < 8; clump++)
            if (!clumps_agree(a_brick.bytes, a_brick.clumps[clump], b_brick.bytes, b_brick.clumps[clump]))
                return false;
    }
    return true;
}

/// The first or last layer along an axis that a word, which is not 0, has anything in.
VXSI_INLINE uint32_t outer_layer(uint64_t word, uint32_t axis, uint32_t flip) {
    uint32_t layer = 0;
    while (!(word & vxsi_word_layer(axis, layer ^ flip)))
        layer++;
    return layer;
}

/// The layers of air between a side of a brick and its solid voxels, or `least` if that is less.
VXSI_INLINE uint32_t air_in_brick(const uint8_t *bytes, uint32_t slot, uint32_t axis, uint32_t flip, uint32_t least) {
    if (vxsi_slot_is_folded(bytes, slot)) {
        const uint32_t layers = vxsi_fold_solid_layers(vxsi_slot_record(bytes, slot), axis);
        return (uint32_t)vxsi_min((int32_t)least, flip ? __builtin_clz(layers << 24) : __builtin_ctz(layers));
    }
    for (uint32_t clump = 0; clump < 8 && least; clump++) {
        const uint32_t start = VXSI_CLUMP_SIDE * ((clump >> axis ^ flip) & 1);
        const uint64_t solid = start < least ? vxsi_slot_solid(bytes, vxsi_slot_part(bytes, slot, clump)) : 0;
        if (solid)
            least = (uint32_t)vxsi_min((int32_t)least, (int32_t)(start + outer_layer(solid, axis, flip)));
    }
    return least;
}

/// How many layers of air lie between a side of the region and its solid voxels. `flip` is 0, or 3 for the far side.
static int32_t air_before_solid(const vxsi_leaf *leaf, uint32_t axis, uint32_t flip) {
    const uint32_t layer = outer_layer(leaf->occupied, axis, flip);
    uint32_t least = VXSI_BRICK_SIDE;
    for (uint64_t bricks = leaf->occupied & vxsi_word_layer(axis, layer ^ flip); bricks && least; bricks &= bricks - 1)
        least =
            air_in_brick(leaf->bytes, vxsi_slot_at(leaf->bytes, (uint32_t)__builtin_ctzll(bricks)), axis, flip, least);
    return (int32_t)(VXSI_BRICK_SIDE * layer + least);
}

vxsi_range vxsi_leaf_find_bounds(const vxsi_leaf *leaf) {
    vxsi_range bounds = {{0}, {0}};
    for (uint32_t axis = 0; axis < 3 && leaf->occupied; axis++) {
        bounds.min[axis] = air_before_solid(leaf, axis, 0);
        bounds.max[axis] = VXS_VOLUME_REGION - air_before_solid(leaf, axis, 3);
    }
    return bounds;
}
