// A scene, checked and in the grid's integers, with what reaches each region.
#ifndef VXSI_PLAN_H
#define VXSI_PLAN_H

#include "bake/bins.h"
#include "bake/touchup.h"
#include "dig/quarry.h"
#include "scene/terrain.h"
#include "world/image.h"

/// A spawn or an end of a link.
typedef struct vxsi_anchor {
    int32_t x, feet, z;
    uint32_t is_spawn;
} vxsi_anchor;

/// A region that the scene reaches.
typedef struct vxsi_lot {
    vxs_region place;
    const vxsi_run *runs;
    size_t run_count;
    const uint32_t *items; // Its edits in order, and then its anchors, each by its number among those.
    uint32_t edit_count, anchor_count;
} vxsi_lot;

typedef struct vxsi_plan {
    vxs_scene scene; // With `fill` as it applies.
    vxsi_soup soup;
    vxsi_bins bins;
    vxsi_quarry quarry;
    vxsi_terrain *terrains;
    vxsi_touchup *edits;
    vxsi_anchor *anchors; // Two for each link, and then one for each landmark; only spawns are in lots.
    vxsi_lot *lots;       // By z, then x.
    uint32_t *items;
    uint32_t lot_count;
    int32_t base; // Height steps.
} vxsi_plan;

/// Release the plan even if this fails. It points into the scene's arrays.
vxs_status vxsi_plan_make(const vxs_runtime *runtime, const vxs_scene *scene, vxsi_stage stage, vxsi_plan *plan,
                          vxs_error *error);
void vxsi_plan_release(const vxs_allocator *allocator, vxsi_plan *plan);

/// The part of vxsi_plan_make that lists the lots, from all else.
vxs_status vxsi_plan_allot(const vxs_allocator *allocator, vxsi_plan *plan, vxs_error *error);

/// NULL if the scene does not reach that region.
const vxsi_lot *vxsi_plan_find(const vxsi_plan *plan, int32_t x, int32_t z);

/// Of all that the lot's columns depend on, but for how materials are numbered. `names` are their hashes.
uint64_t vxsi_lot_hash(const vxsi_plan *plan, const vxsi_lot *lot, const uint64_t *names);

VXSI_INLINE vxs_usage vxsi_plan_usage(const vxsi_plan *plan, uint32_t mesh) {
    return vxsi_usage_settle(plan->scene.usages ? plan->scene.usages[mesh] : (vxs_usage){0});
}

VXSI_INLINE vxsi_pick vxsi_plan_pick(const vxsi_plan *plan, vxs_usage usage) {
    return (vxsi_pick){usage, plan->soup.material_ranks, &plan->soup.slopes};
}

VXSI_INLINE vxsi_extent vxsi_lot_cells(const vxsi_plan *plan, const vxsi_lot *lot) {
    return vxsi_square_cells(lot->place.x, lot->place.z, plan->soup.grid.region_shift);
}

/// Its cell's number in its lot.
VXSI_INLINE size_t vxsi_anchor_cell(const vxsi_plan *plan, const vxsi_anchor *anchor) {
    const uint32_t shift = plan->soup.grid.region_shift;
    return (size_t)(vxsi_low_bits((uint32_t)anchor->z, shift) << shift | vxsi_low_bits((uint32_t)anchor->x, shift));
}

#endif
