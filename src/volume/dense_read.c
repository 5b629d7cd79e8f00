#include "volume/dense.h"

vxs_status vxsi_dense_describe(vxs_extent extent, vxsi_dense *dense, vxs_error *error) {
    *dense = (vxsi_dense){.range = vxsi_range_of(extent)};
    size_t sides[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t min = dense->range.min[axis], max = dense->range.max[axis];
        if (max < min)
            return vxsi_fail(error, VXS_INVALID, "the extent ends at %c = %d, before it begins at %d", "xyz"[axis], max,
                             min);
        sides[axis] = (size_t)((int64_t)max - min);
    }
    dense->row = sides[0];
    if (__builtin_mul_overflow(sides[0], sides[1], &dense->sheet) ||
        __builtin_mul_overflow(dense->sheet, sides[2], &dense->count) || dense->count > PTRDIFF_MAX)
        return vxsi_fail(error, VXS_TOO_LARGE, "no array can hold %zu by %zu by %zu voxels", sides[0], sides[1],
                         sides[2]);
    return VXS_OK;
}

void vxsi_dense_clear(const vxsi_dense *dense) {
    if (dense->materials)
        memset(dense->materials, 0, dense->count);
    if (dense->densities)
        memset(dense->densities, vxsi_plain_density(0), dense->count);
}

VXSI_INLINE void fill_rows(const vxsi_dense *dense, const vxsi_range *part, uint8_t *first, int value, size_t width) {
    const size_t row = dense->row, sheet = dense->sheet;
    const size_t rows = (size_t)(part->max[1] - part->min[1]), sheets = (size_t)(part->max[2] - part->min[2]);
    for (size_t z = 0; z < sheets; z++)
        for (size_t y = 0; y < rows; y++)
            memset(first + z * sheet + y * row, value, width);
}

/// The widths that meshers ask for most are filled without a call.
static void fill_array(const vxsi_dense *dense, const vxsi_range *part, uint8_t *array, int value) {
    uint8_t *first = array + vxsi_dense_index(dense, part->min);
    const size_t width = (size_t)(part->max[0] - part->min[0]);
    if (width == VXSI_BRICK_SIDE)
        fill_rows(dense, part, first, value, VXSI_BRICK_SIDE);
    else if (width == VXSI_CLUMP_SIDE)
        fill_rows(dense, part, first, value, VXSI_CLUMP_SIDE);
    else if (width == VXS_VOLUME_REGION)
        fill_rows(dense, part, first, value, VXS_VOLUME_REGION);
    else if (width == 1)
        fill_rows(dense, part, first, value, 1);
    else if (width == 2)
        fill_rows(dense, part, first, value, 2);
    else
        fill_rows(dense, part, first, value, width);
}

VXSI_INLINE void fill(const vxsi_dense *dense, const vxsi_range *part, uint32_t material) {
    if (dense->materials)
        fill_array(dense, part, dense->materials, (int)material);
    if (dense->densities)
        fill_array(dense, part, (uint8_t *)dense->densities, VXS_DENSITY_MAX);
}

VXSI_INLINE void copy_clump(const vxsi_dense *dense, const vxsi_range *part, const uint8_t *voxels, uint8_t *array) {
    uint8_t *first = array + vxsi_dense_index(dense, part->min);
    const size_t row = dense->row, sheet = dense->sheet;
    if (vxsi_range_is_cube(part, VXSI_CLUMP_SIDE)) {
        for (size_t z = 0; z < 4; z++)
            for (size_t y = 0; y < 4; y++)
                memcpy(first + z * sheet + y * row, voxels + 16 * z + 4 * y, 4);
        return;
    }
    const size_t width = (size_t)(part->max[0] - part->min[0]), rows = (size_t)(part->max[1] - part->min[1]);
    voxels += vxsi_voxel_bit((uint32_t)part->min[0], (uint32_t)part->min[1], (uint32_t)part->min[2]);
    for (size_t z = 0; z < (size_t)(part->max[2] - part->min[2]); z++)
        for (size_t y = 0; y < rows; y++) {
            uint8_t *to = first + z * sheet + y * row;
            const uint8_t *from = voxels + 16 * z + 4 * y;
            if (width == 1) {
                *to = *from;
            } else { // Two pairs, which may overlap.
                memcpy(to, from, 2);
                memcpy(to + width - 2, from + width - 2, 2);
            }
        }
}

static void read_brick(const vxsi_dense *dense, const uint8_t *bytes, const uint8_t *slots, const int32_t *brick) {
    for (uint32_t clump = 0; clump < 8; clump++) {
        const uint32_t slot = vxsi_slot_at(slots, clump);
        int32_t corner[3];
        vxsi_clump_corner(brick, clump, corner);
        const vxsi_range part = vxsi_range_overlap(vxsi_range_cube(corner, VXSI_CLUMP_SIDE), dense->range);
        if (!slot || vxsi_range_is_empty(part))
            continue;
        if (vxsi_slot_is_uniform(slot)) {
            fill(dense, &part, slot);
            continue;
        }
        uint8_t voxels[VXSI_CLUMP_VOXELS];
        if (dense->materials) {
            vxsi_record_materials(vxsi_slot_record(bytes, slot), voxels);
            copy_clump(dense, &part, voxels, dense->materials);
        }
        if (dense->densities) {
            vxsi_record_densities(vxsi_slot_record(bytes, slot), (int8_t *)voxels);
            copy_clump(dense, &part, voxels, (uint8_t *)dense->densities);
        }
    }
}

VXSI_INLINE void copy_rows(const vxsi_dense *dense, const vxsi_range *part, const vxsi_brick_rows *brick,
                           uint8_t *array, size_t width) {
    uint8_t *first = array + vxsi_dense_index(dense, part->min);
    const size_t row = dense->row, sheet = dense->sheet, x = (uint32_t)part->min[0] & 7;
    const size_t rows = (size_t)(part->max[1] - part->min[1]), sheets = (size_t)(part->max[2] - part->min[2]);
    const size_t first_y = (uint32_t)part->min[1] & 7, first_z = (uint32_t)part->min[2] & 7;
    for (size_t z = 0; z < sheets; z++)
        for (size_t y = 0; y < rows; y++)
            memcpy(first + z * sheet + y * row, (const uint8_t *)&brick->rows[first_z + z][first_y + y] + x, width);
}

static void copy_brick(const vxsi_dense *dense, const vxsi_range *part, const vxsi_brick_rows *brick, uint8_t *array) {
    const size_t width = (size_t)(part->max[0] - part->min[0]);
    if (width == VXSI_BRICK_SIDE)
        copy_rows(dense, part, brick, array, VXSI_BRICK_SIDE);
    else if (width == 1)
        copy_rows(dense, part, brick, array, 1);
    else if (width == 2)
        copy_rows(dense, part, brick, array, 2);
    else
        copy_rows(dense, part, brick, array, width);
}

static void read_folded(const vxsi_dense *dense, const uint8_t *record, const vxsi_range *part) {
    vxsi_brick_rows brick;
    vxsi_fold_unpack(record, &brick);
    if (dense->materials)
        copy_brick(dense, part, &brick, dense->materials);
    if (!dense->densities)
        return;
    uint8_t *voxels = (uint8_t *)&brick;
    for (size_t voxel = 0; voxel < sizeof brick; voxel++)
        voxels[voxel] = (uint8_t)(voxels[voxel] ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX);
    copy_brick(dense, part, &brick, (uint8_t *)dense->densities);
}

vxs_status vxsi_dense_read_block(const vxsi_dense *dense, vxsi_family *family, vxsi_child child, const int32_t *corner,
                                 int32_t side) {
    vxsi_range part = vxsi_range_overlap(vxsi_range_cube(corner, side), dense->range);
    if (!child || vxsi_range_is_empty(part))
        return VXS_OK;
    if (vxsi_child_is_uniform(child)) {
        fill(dense, &part, (uint32_t)child);
        return VXS_OK;
    }
    vxsi_leaf *leaf = vxsi_child_leaf(child);
    const vxs_status status = vxsi_leaf_fetch(family, leaf);
    if (status != VXS_OK)
        return status;
    uint64_t bricks = vxsi_bricks_in(corner, &part) & (leaf->node.has_density ? UINT64_MAX : leaf->occupied);
    for (; bricks; bricks &= bricks - 1) {
        const uint32_t brick = (uint32_t)__builtin_ctzll(bricks), slot = vxsi_slot_at(leaf->bytes, brick);
        int32_t at[3];
        vxsi_brick_corner(corner, brick, at);
        part = vxsi_range_overlap(vxsi_range_cube(at, VXSI_BRICK_SIDE), dense->range);
        if (vxsi_slot_is_folded(leaf->bytes, slot))
            read_folded(dense, vxsi_slot_record(leaf->bytes, slot), &part);
        else if (!vxsi_slot_is_uniform(slot))
            read_brick(dense, leaf->bytes, vxsi_slot_record(leaf->bytes, slot), at);
        else if (slot)
            fill(dense, &part, slot);
    }
    return VXS_OK;
}
