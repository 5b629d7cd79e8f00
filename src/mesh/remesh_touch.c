// Finds the chunks whose voxels or padding an edit has changed.
#include "base/status.h"
#include "mesh/remesher.h"

#include <string.h>

enum { REGION = VXS_VOLUME_REGION, REGION_VOXELS = REGION * REGION * REGION };

/// Visits the slots that depend on the voxels of `changed`, and touches them if `for_real`.
/// Returns whether any was not touched before.
static bool touch(vxsi_chunk_slot *slot, vxsi_cube cube, vxs_extent changed, int32_t margin, bool for_real) {
    if (!vxsi_extents_meet(vxsi_cube_extent(cube, margin), changed))
        return false;
    bool is_news = !slot->is_touched;
    slot->is_touched |= for_real;
    for (uint32_t octant = 0; slot->parts && octant < 8; octant++)
        is_news |= touch(&slot->parts[octant], vxsi_cube_part(cube, octant), changed, margin, for_real);
    return is_news;
}

static bool touch_all_in(vxs_remesher *remesher, vxs_extent changed, bool for_real) {
    return touch(&remesher->top, VXSI_TOP_CUBE, changed, vxsi_recipe_margin(&remesher->recipe), for_real);
}

/// A region before an edit and after it.
typedef struct versions {
    uint8_t materials[2][REGION_VOXELS];
    int8_t densities[2][REGION_VOXELS];
} versions;

/// Grows `bounds` round the voxels of the region at `corner` that differ.
static void bound_changes(const void *before, const void *after, vxs_coord corner, vxs_extent *bounds) {
    const uint8_t *old = before, *new = after;
    for (int32_t row = 0; row < REGION * REGION; row++, old += REGION, new += REGION) {
        if (memcmp(old, new, REGION) == 0)
            continue;
        int32_t first = 0, last = REGION - 1;
        while (old[first] == new[first])
            first++;
        while (old[last] == new[last])
            last--;
        const int32_t y = corner.y + row % REGION, z = corner.z + row / REGION;
        const vxs_coord min = bounds->min, max = bounds->max;
        bounds->min = (vxs_coord){vxsi_min(min.x, corner.x + first), vxsi_min(min.y, y), vxsi_min(min.z, z)};
        bounds->max = (vxs_coord){vxsi_max(max.x, corner.x + last + 1), vxsi_max(max.y, y + 1), vxsi_max(max.z, z + 1)};
    }
}

typedef struct comparison {
    vxs_remesher *remesher;
    versions *region; ///< Made on first use.
    vxs_status status;
    vxs_error *error;
} comparison;

/// Shrinks a region to the part of it that has changed, so that most edits leave its neighbours alone.
static vxs_status narrow(comparison *work, vxs_extent *changed) {
    const vxs_remesher *remesher = work->remesher;
    if (!work->region)
        work->region = vxsi_allocate(vxsi_remesher_allocator(remesher), 1, sizeof *work->region);
    versions *region = work->region;
    if (!region)
        return vxsi_fail_plainly(work->error, VXS_NO_MEMORY);
    // Densities also decide which voxels of a coarser level are solid.
    const bool has_density = vxsi_recipe_is_smooth(&remesher->recipe) || remesher->recipe.options.detail;
    for (int version = 0; version < 2; version++) {
        const vxs_status status =
            vxs_voxels_read(version ? remesher->wanted : remesher->planned, *changed, region->materials[version],
                            has_density ? region->densities[version] : NULL, work->error);
        if (status != VXS_OK)
            return status;
    }
    const vxs_coord corner = changed->min;
    *changed = (vxs_extent){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    bound_changes(region->materials[0], region->materials[1], corner, changed);
    if (has_density)
        bound_changes(region->densities[0], region->densities[1], corner, changed);
    return VXS_OK;
}

static bool touch_block(void *user, const vxs_block *block) {
    comparison *work = user;
    vxs_extent changed = block->extent;
    if (!touch_all_in(work->remesher, changed, false))
        return true;
    if (changed.max.x - changed.min.x == REGION)
        work->status = narrow(work, &changed);
    if (work->status == VXS_OK)
        touch_all_in(work->remesher, changed, true);
    return work->status == VXS_OK;
}

vxs_status vxsi_remesher_touch(vxs_remesher *remesher, vxs_error *error) {
    vxsi_glass glass;
    vxsi_glass_read(vxsi_recipe_is_smooth(&remesher->recipe) ? NULL : vxs_volume_get_palette(remesher->wanted), &glass);
    if (!remesher->planned || memcmp(&glass, &remesher->recipe.glass, sizeof glass) != 0) {
        touch_all_in(remesher, vxsi_cube_extent(VXSI_TOP_CUBE, 0), true);
    } else {
        comparison work = {.remesher = remesher, .error = error};
        const vxs_status status = vxs_volume_compare(remesher->wanted, remesher->planned, touch_block, &work, NULL);
        vxsi_release(vxsi_remesher_allocator(remesher), work.region);
        if (status != VXS_OK)
            return work.status != VXS_OK ? work.status : vxsi_fail_plainly(error, status);
    }
    remesher->recipe.glass = glass;
    vxs_volume_destroy(remesher->planned);
    remesher->planned = remesher->wanted;
    remesher->wanted = NULL;
    return VXS_OK;
}
