// Snapshots between which only gates were switched share all but the gates' settings.
#include "base/status.h"
#include "collide/query.h"
#include "instance/instance.h"

struct vxs_snapshot {
    vxsi_state state;
    vxsi_count count;
    const vxs_snapshot *lender;  // Held. If set, the world, tiles, followers and palette are its.
    const vxsi_palette *palette; // Held.
    uint32_t open_to[];
};

vxs_status vxs_instance_snapshot(vxs_instance *instance, const vxs_snapshot **snapshot, vxs_error *error) {
    const size_t slots = instance->state.overlay.gate_count ? instance->objects.count : 0;
    vxs_snapshot *made = vxsi_allocate(vxsi_instance_allocator(instance), sizeof *made + slots * sizeof(uint32_t), 1);
    *snapshot = NULL;
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_snapshot){.count = {1}, .lender = instance->frozen};
    if (made->lender) {
        vxs_snapshot_hold(made->lender);
        made->state = made->lender->state;
    } else {
        made->state.world = vxsi_world_hold(instance->state.world);
        made->palette = vxsi_palette_hold(instance->palette);
        if (!vxsi_state_share(&instance->state, &made->state)) {
            vxs_snapshot_release(made);
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        }
        vxs_snapshot_hold(made);
        instance->frozen = made;
    }
    for (size_t slot = 0; slot < slots; slot++)
        made->open_to[slot] = instance->open_to.items[slot];
    made->state.overlay.open_to = made->open_to;
    made->state.overlay.hash = instance->state.overlay.hash;
    *snapshot = made;
    return VXS_OK;
}

void vxs_snapshot_hold(const vxs_snapshot *snapshot) {
    vxsi_count_hold(&snapshot->count);
}

void vxs_snapshot_release(const vxs_snapshot *snapshot) {
    if (!snapshot || !vxsi_count_drop(&snapshot->count))
        return;
    vxs_snapshot *self = (vxs_snapshot *)snapshot;
    const vxs_world *world = self->state.world;
    const vxs_snapshot *lender = self->lender;
    if (!lender)
        vxsi_state_release(&self->state);
    vxsi_palette_release(&world->allocator, self->palette);
    vxsi_release(&world->allocator, self);
    if (lender)
        vxs_snapshot_release(lender);
    else
        vxsi_world_release(world);
}

void vxsi_instance_thaw(vxs_instance *instance) {
    vxs_snapshot_release(instance->frozen);
    instance->frozen = NULL;
}

void vxs_query_use_snapshot(vxs_query *query, const vxs_snapshot *snapshot) {
    vxsi_query_use(query, snapshot->state.world, &snapshot->state.overlay);
}
