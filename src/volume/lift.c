#include "volume/parts.h"

enum { SIDE = VXS_VOLUME_REGION };

typedef struct share {
    vxs_volume *volume;
    uint8_t materials[VXSI_REGION_VOXELS];
    int8_t densities[VXSI_REGION_VOXELS];
    uint64_t near[VXSI_PADDED_ROWS]; ///< The voxels within the fringe of its solid ones.
} share;

typedef struct lifter {
    vxsi_flood *flood;
    share part, rest;
    VXSI_ARRAY(vxs_coord) fringe; ///< The regions in and next to the part.
    uint8_t padded[VXSI_PADDED_ROWS * VXSI_PADDED];
    vxs_error *error;
} lifter;

static vxs_extent region_at(vxs_coord corner) {
    return (vxs_extent){corner, {corner.x + SIDE, corner.y + SIDE, corner.z + SIDE}};
}

static vxs_status read_share(const lifter *lift, share *own, vxs_extent region) {
    return vxs_voxels_read(own->volume, region, own->materials, own->densities, lift->error);
}

static vxs_status write_shares(const lifter *lift, vxs_extent region) {
    const share *part = &lift->part, *rest = &lift->rest;
    const vxs_status status = vxs_voxels_write(part->volume, region, part->materials, part->densities, lift->error);
    return status ? status : vxs_voxels_write(rest->volume, region, rest->materials, rest->densities, lift->error);
}

/// `scraps` are the region's.
static vxs_status split_region(lifter *lift, vxs_extent region, const vxsi_scrap *scraps) {
    share *part = &lift->part, *rest = &lift->rest;
    vxsi_labels *labels = &lift->flood->labels;
    const vxs_status status = read_share(lift, rest, region);
    if (status)
        return status;
    __builtin_memcpy(labels->materials, rest->materials, sizeof labels->materials);
    vxsi_labels_find(labels);
    for (uint32_t index = 0, runs = 0; index < VXSI_REGION_VOXELS; index++) {
        runs += labels->materials[index] && !(index % SIDE && labels->materials[index - 1]);
        const bool goes = labels->materials[index] && scraps[labels->of_run[runs - 1]].is_reached;
        part->materials[index] = goes ? rest->materials[index] : 0;
        part->densities[index] = goes ? rest->densities[index] : -VXS_DENSITY_MAX;
        rest->materials[index] = goes ? 0 : rest->materials[index];
        rest->densities[index] = goes ? -VXS_DENSITY_MAX : rest->densities[index];
    }
    return write_shares(lift, region);
}

static vxs_status move_block(lifter *lift, const vxsi_flooded *flooded) {
    const vxs_extent extent = flooded->block.extent;
    vxs_status status = VXS_OK;
    if (flooded->block.is_uniform && flooded->block.voxel.density == VXS_DENSITY_MAX) {
        status = vxsi_range_fill(lift->part.volume, vxsi_range_of(extent), flooded->block.voxel.material, lift->error);
        return status ? status : vxsi_range_fill(lift->rest.volume, vxsi_range_of(extent), 0, lift->error);
    }
    const vxsi_scrap *scraps = lift->flood->scraps.items + flooded->first_scrap;
    for (int32_t z = extent.min.z; z < extent.max.z; z += SIDE)
        for (int32_t y = extent.min.y; y < extent.max.y; y += SIDE)
            for (int32_t x = extent.min.x; x < extent.max.x && !status; x += SIDE)
                status = split_region(lift, region_at((vxs_coord){x, y, z}), scraps);
    return status;
}

static vxs_status list_fringe(lifter *lift, vxs_extent block) {
    vxsi_flood *flood = lift->flood;
    const vxs_status status = vxsi_flood_list(flood, vxsi_range_grow(vxsi_range_of(block), VXSI_FRINGE), lift->error);
    for (size_t index = 0; !status && index < flood->found.count; index++)
        if (!flood->found.items[index].is_uniform &&
            !vxsi_array_push(flood->allocator, &lift->fringe, flood->found.items[index].extent.min))
            return vxsi_fail_plainly(lift->error, VXS_NO_MEMORY);
    return status;
}

static vxs_status find_near(lifter *lift, share *own, vxs_extent region) {
    const vxs_extent padded = vxsi_range_extent(vxsi_range_grow(vxsi_range_of(region), VXSI_FRINGE));
    const vxs_status status = vxs_voxels_read(own->volume, padded, lift->padded, NULL, lift->error);
    if (status)
        return status;
    for (size_t row = 0; row < VXSI_PADDED_ROWS; row++) {
        own->near[row] = 0;
        for (size_t x = 0; x < VXSI_PADDED; x++)
            own->near[row] |= (uint64_t)(lift->padded[row * VXSI_PADDED + x] != 0) << x;
    }
    for (int step = 0; step < VXSI_FRINGE; step++)
        vxsi_rows_spread(own->near);
    return read_share(lift, own, region);
}

/// The densities of the air round the part go with it, and also stay where the rest is near.
static vxs_status share_fringe(lifter *lift, vxs_extent region) {
    share *part = &lift->part, *rest = &lift->rest;
    vxs_status status = find_near(lift, part, region);
    if (status || (status = find_near(lift, rest, region)))
        return status;
    for (size_t index = 0; index < VXSI_REGION_VOXELS; index++) {
        const size_t row = (index / SIDE / SIDE + VXSI_FRINGE) * VXSI_PADDED + index / SIDE % SIDE + VXSI_FRINGE;
        const uint64_t bit = (uint64_t)1 << (index % SIDE + VXSI_FRINGE);
        if (part->materials[index] || rest->materials[index] || !(part->near[row] & bit))
            continue;
        part->densities[index] = rest->densities[index];
        if (!(rest->near[row] & bit))
            rest->densities[index] = -VXS_DENSITY_MAX;
    }
    return write_shares(lift, region);
}

static int compare_coords(const void *first, const void *second) {
    const vxs_coord *a = first, *b = second;
    return vxsi_coord_precedes(*b, *a) - vxsi_coord_precedes(*a, *b);
}

static vxs_status move_part(lifter *lift) {
    const vxsi_flood *flood = lift->flood;
    const bool has_density = vxs_volume_get_info(flood->volume).has_density;
    vxs_volume_clear(lift->part.volume);
    vxs_status status = VXS_OK;
    for (size_t index = 0, moved = SIZE_MAX; !status && index < flood->scraps.count; index++) {
        const vxsi_scrap *scrap = &flood->scraps.items[index];
        if (!scrap->is_reached || scrap->block == moved)
            continue;
        moved = scrap->block;
        status = move_block(lift, &flood->blocks.items[moved]);
        if (!status && has_density)
            status = list_fringe(lift, flood->blocks.items[moved].block.extent);
    }
    vxsi_array_sort(&lift->fringe, compare_coords);
    for (size_t index = 0; !status && index < lift->fringe.count; index++)
        if (!index || vxsi_coord_precedes(lift->fringe.items[index - 1], lift->fringe.items[index]))
            status = share_fringe(lift, region_at(lift->fringe.items[index]));
    return status;
}

vxs_status vxs_volume_lift(vxs_volume *volume, vxs_coord seed, vxs_volume **part, vxs_error *error) {
    *part = NULL;
    vxs_voxel voxel = {0};
    vxs_status status = vxs_voxel_get(volume, seed, &voxel);
    if (status)
        return vxsi_fail_plainly(error, status);
    if (!voxel.material)
        return vxsi_fail(error, VXS_INVALID, "there is nothing to lift at (%d, %d, %d)", seed.x, seed.y, seed.z);
    const vxs_allocator *allocator = vxsi_reshape_allocator(volume);
    lifter *lift = vxsi_allocate_zeroed(allocator, 1, sizeof *lift);
    if (!lift)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    lift->error = error;
    const vxsi_range start = {{seed.x, seed.y, seed.z}, {seed.x + 1, seed.y + 1, seed.z + 1}};
    if (!(status = vxsi_flood_run(volume, start, VXS_ANCHOR_NONE, 0, &lift->flood, error)) &&
        !(status = vxs_volume_copy(volume, &lift->part.volume, error)) &&
        !(status = vxs_volume_copy(volume, &lift->rest.volume, error)))
        status = vxsi_reshape_end(volume, lift->rest.volume, move_part(lift), error);
    if (status)
        vxs_volume_destroy(lift->part.volume);
    else
        *part = lift->part.volume;
    vxsi_flood_destroy(lift->flood);
    vxsi_release(allocator, lift->fringe.items);
    vxsi_release(allocator, lift);
    return status;
}
