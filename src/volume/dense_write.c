#include "volume/dense.h"

/// Copies the part of a clump that an array has over the clump's own voxels.
VXSI_INLINE void take_clump(const vxsi_dense *dense, const vxsi_range *part, const void *array, void *clump) {
    const uint8_t *first = (const uint8_t *)array + vxsi_dense_index(dense, part->min);
    uint8_t *voxels = clump;
    const size_t row = dense->row, sheet = dense->sheet;
    if (vxsi_range_is_cube(part, VXSI_CLUMP_SIDE)) {
        for (size_t z = 0; z < 4; z++)
            for (size_t y = 0; y < 4; y++)
                memcpy(voxels + 16 * z + 4 * y, first + z * sheet + y * row, 4);
        return;
    }
    voxels += vxsi_voxel_bit((uint32_t)part->min[0], (uint32_t)part->min[1], (uint32_t)part->min[2]);
    for (size_t z = 0; z < (size_t)(part->max[2] - part->min[2]); z++)
        for (size_t y = 0; y < (size_t)(part->max[1] - part->min[1]); y++)
            memcpy(voxels + 16 * z + 4 * y, first + z * sheet + y * row, (size_t)(part->max[0] - part->min[0]));
}

/// Makes the densities of a part of a clump those of plain cubes.
static void harden(const vxsi_range *part, const uint8_t *materials, int8_t *densities) {
    for (int32_t z = part->min[2]; z < part->max[2]; z++)
        for (int32_t y = part->min[1]; y < part->max[1]; y++)
            for (int32_t x = part->min[0]; x < part->max[0]; x++) {
                const uint32_t bit = vxsi_voxel_bit((uint32_t)x, (uint32_t)y, (uint32_t)z);
                densities[bit] = vxsi_plain_density(materials[bit]);
            }
}

static void write_clump(const vxsi_dense *dense, vxsi_leaf_draft *draft, uint32_t index, const vxsi_range *part) {
    uint8_t materials[VXSI_CLUMP_VOXELS];
    int8_t densities[VXSI_CLUMP_VOXELS];
    const uint32_t slot = draft->clumps[index];
    const bool is_whole = vxsi_range_is_cube(part, VXSI_CLUMP_SIDE);
    if (!is_whole && vxsi_slot_is_uniform(slot)) {
        memset(materials, (int)slot, sizeof materials);
        memset(densities, vxsi_plain_density(slot), sizeof densities);
    } else if (!is_whole) {
        vxsi_record_materials(vxsi_slot_record(draft->leaf.bytes, slot), materials);
        vxsi_record_densities(vxsi_slot_record(draft->leaf.bytes, slot), densities);
    }
    take_clump(dense, part, dense->materials, materials);
    const bool keeps_soft =
        !is_whole && !vxsi_slot_is_uniform(slot) && *vxsi_slot_record(draft->leaf.bytes, slot) & VXSI_CLUMP_SOFT;
    if (dense->densities)
        take_clump(dense, part, dense->densities, densities);
    else if (keeps_soft)
        harden(part, materials, densities);
    vxsi_leaf_draft_set_voxels(draft, index, materials, dense->densities || keeps_soft ? densities : NULL);
}

static bool brick_is_all(const vxsi_dense *dense, const uint8_t *first, uint8_t value) {
    uint64_t differences = 0;
    for (size_t z = 0; z < VXSI_BRICK_SIDE && !differences; z++)
        for (size_t y = 0; y < VXSI_BRICK_SIDE; y++)
            differences |= vxsi_word_at(first + z * dense->sheet + y * dense->row) ^ value * 0x0101010101010101u;
    return !differences;
}

static bool write_brick(const vxsi_dense *dense, vxsi_leaf_draft *draft, uint32_t brick, const int32_t *corner) {
    vxsi_range part = vxsi_range_overlap(vxsi_range_cube(corner, VXSI_BRICK_SIDE), dense->range);
    const size_t first = vxsi_dense_index(dense, part.min);
    const uint8_t material = dense->materials[first], plain = (uint8_t)vxsi_plain_density(material);
    if (vxsi_range_is_cube(&part, VXSI_BRICK_SIDE) && brick_is_all(dense, dense->materials + first, material) &&
        (!dense->densities || brick_is_all(dense, (const uint8_t *)dense->densities + first, plain))) {
        vxsi_leaf_draft_fill_brick(draft, brick, material);
        return true;
    }
    if (!vxsi_leaf_draft_open_brick(draft, brick))
        return false;
    for (uint32_t clump = 0; clump < 8; clump++) {
        int32_t at[3];
        vxsi_clump_corner(corner, clump, at);
        part = vxsi_range_overlap(vxsi_range_cube(at, VXSI_CLUMP_SIDE), dense->range);
        if (!vxsi_range_is_empty(part))
            write_clump(dense, draft, clump, &part);
    }
    vxsi_leaf_draft_close_brick(draft);
    return true;
}

vxs_status vxsi_dense_write_region(const vxsi_dense *dense, vxsi_leaf_draft *draft, const int32_t *corner,
                                   vxsi_child old, vxsi_child *made) {
    const vxsi_range part = vxsi_range_overlap(vxsi_range_cube(corner, VXS_VOLUME_REGION), dense->range);
    const vxs_status status = vxsi_leaf_draft_open(draft, vxsi_range_is_cube(&part, VXS_VOLUME_REGION) ? 0 : old);
    if (status != VXS_OK)
        return status;
    draft->may_fold = true;
    for (uint64_t bricks = vxsi_bricks_in(corner, &part); bricks; bricks &= bricks - 1) {
        const uint32_t brick = (uint32_t)__builtin_ctzll(bricks);
        int32_t at[3];
        vxsi_brick_corner(corner, brick, at);
        if (!write_brick(dense, draft, brick, at))
            return VXS_NO_MEMORY;
    }
    return vxsi_leaf_draft_close(draft, made);
}

typedef struct writing {
    vxsi_tree_edit edit;
    vxsi_dense dense;
    vxsi_leaf_draft draft;
} writing;

static vxs_status write_block(vxsi_tree_edit *edit, vxsi_berth berth, vxsi_child old, vxsi_child *made) {
    writing *work = (writing *)edit;
    return berth.height ? vxsi_tree_edit_parts(edit, berth, old, made)
                        : vxsi_dense_write_region(&work->dense, &work->draft, berth.at, old, made);
}

vxs_status vxs_voxels_write(vxs_volume *volume, vxs_extent extent, const uint8_t *materials, const int8_t *densities,
                            vxs_error *error) {
    writing work = {.edit = {volume->family, vxsi_range_of(extent), write_block}, .draft.family = volume->family};
    vxs_status status = vxsi_dense_describe(extent, &work.dense, error);
    if (status != VXS_OK || work.dense.count == 0)
        return status;
    if (!materials)
        return vxsi_fail(error, VXS_INVALID, "there are no materials to write");
    for (uint32_t axis = 0; axis < 3; axis++)
        if (work.edit.range.min[axis] < -VXS_VOLUME_REACH || work.edit.range.max[axis] > VXS_VOLUME_REACH)
            return vxsi_fail(error, VXS_TOO_LARGE, "the extent goes beyond a volume's reach of %d voxels along %c",
                             VXS_VOLUME_REACH, "xyz"[axis]);
    work.dense.materials = (uint8_t *)materials; // They are only read.
    work.dense.densities = (int8_t *)densities;
    status = vxsi_tree_edit_run(&work.edit, volume);
    vxsi_leaf_draft_release(&work.draft);
    return vxsi_tree_report(error, status);
}
