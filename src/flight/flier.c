// A flier's life, and what it reads.
#include "flight/flier.h"

#include "base/status.h"
#include "instance/state.h"

enum { USUAL_CACHE = 64 << 20 };

vxs_status vxs_flier_create(const vxs_world *world, vxs_flier **flier, vxs_error *error) {
    vxs_flier *made = *flier = vxsi_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    made->allocator = world->allocator;
    made->world = vxsi_world_hold(world);
    made->cache_limit = USUAL_CACHE;
    vxsi_atlas_make(&made->allocator, &made->atlas);
    return VXS_OK;
}

void vxs_flier_destroy(vxs_flier *flier) {
    if (!flier)
        return;
    const vxs_allocator allocator = flier->allocator;
    vxsi_world_release(flier->world);
    vxsi_atlas_release(&flier->atlas);
    void *parts[] = {flier->labels.items,
                     flier->fronts[VXSI_FROM].heap.items,
                     flier->fronts[VXSI_TO].heap.items,
                     flier->near.items,
                     flier->judged.items,
                     flier->faces.items,
                     flier->turns.items,
                     flier->pending.items,
                     flier->best.items,
                     flier->points.items,
                     flier};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&allocator, parts[part]);
}

static void use(vxs_flier *flier, const vxs_world *world, const vxsi_overlay *overlay) {
    if (world != flier->world) {
        vxsi_world_release(flier->world);
        flier->world = vxsi_world_hold(world);
        flier->is_new_world = true;
    }
    flier->overlay = overlay;
}

void vxs_flier_use_instance(vxs_flier *flier, const vxs_instance *instance) {
    use(flier, vxsi_instance_state(instance)->world, &vxsi_instance_state(instance)->overlay);
}

void vxs_flier_use_snapshot(vxs_flier *flier, const vxs_snapshot *snapshot) {
    use(flier, vxsi_snapshot_state(snapshot)->world, &vxsi_snapshot_state(snapshot)->overlay);
}

void vxs_flier_use_world(vxs_flier *flier, const vxs_world *world) {
    use(flier, world, NULL);
}

void vxs_flier_set_cache(vxs_flier *flier, uint64_t bytes) {
    flier->cache_limit = bytes ? bytes : USUAL_CACHE;
}

uint64_t vxs_flier_get_cache(const vxs_flier *flier) {
    return vxsi_atlas_bytes(&flier->atlas);
}
