#include "volume/reshape.h"
#include "voxspan/shaping.h"

static bool add_to_hull(void *user, const vxs_block *block) {
    vxsi_range *hull = user;
    const vxsi_range own = vxsi_range_of(block->extent);
    *hull = vxsi_range_is_empty(*hull) ? own : vxsi_range_join(*hull, own);
    return true;
}

/// Carves six slabs off `rest`. They end on the borders of blocks, so that only the cuts cost time.
static vxs_status carve_round(vxs_volume *draft, vxsi_range rest, vxsi_range kept, vxs_error *error) {
    kept = vxsi_range_overlap(kept, rest);
    if (vxsi_range_is_empty(kept)) {
        vxs_volume_clear(draft);
        return VXS_OK;
    }
    vxs_status status = VXS_OK;
    for (int axis = 2; axis >= 0 && !status; axis--) {
        vxsi_range below = rest, above = rest;
        below.max[axis] = rest.min[axis] = kept.min[axis];
        above.min[axis] = rest.max[axis] = kept.max[axis];
        status = vxsi_range_fill(draft, below, 0, error);
        if (!status)
            status = vxsi_range_fill(draft, above, 0, error);
    }
    return status;
}

vxs_status vxs_volume_crop(vxs_volume *volume, vxs_extent kept, vxs_error *error) {
    vxsi_range hull = {0};
    vxs_volume *draft = NULL;
    vxs_status status = vxsi_range_check(vxsi_range_of(kept), "to keep", error);
    if (status || (status = vxs_volume_visit(volume, NULL, add_to_hull, &hull, error)) ||
        (status = vxs_volume_copy(volume, &draft, error)))
        return status;
    return vxsi_reshape_end(volume, draft, carve_round(draft, hull, vxsi_range_of(kept), error), error);
}
