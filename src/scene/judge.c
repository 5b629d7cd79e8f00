// Joins the regions' hollows across their borders. Member 0 of the sets is the outside.
#include "base/sets.h"
#include "scene/baker.h"

static vxs_status join_plot(vxsi_shift *shift, uint32_t *parents, uint32_t index) {
    const vxsi_plot *plots = shift->baker->plots.items, *plot = &plots[index];
    vxs_status status = VXS_OK;
    for (uint32_t way = 0; way < VXSI_WAYS && status == VXS_OK; way++) {
        if (!(plot->hollows.sides >> way & 1))
            continue;
        const vxsi_lot *lot =
            vxsi_plan_find(&shift->plan, plot->place.x + vxsi_way_x(way), plot->place.z + vxsi_way_z(way));
        const size_t other = lot ? (size_t)(lot - shift->plan.lots) : 0;
        if (lot && other < index && plots[other].hollows.sides >> (way ^ 2) & 1)
            continue;
        status = vxsi_seams_join(shift->allocator, &shift->benches->labeller, parents,
                                 (vxsi_seam){&plot->hollows, shift->firsts[index]},
                                 (vxsi_seam){lot ? &plots[other].hollows : NULL, shift->firsts[other]}, way,
                                 shift->plan.scene.fill == VXS_FILL_SEALED);
    }
    return status;
}

/// A set's root comes before its other members, and its entry in `parents` then becomes its place in the list.
static bool list_filled(vxsi_shift *shift, uint32_t *parents, uint32_t count) {
    for (uint32_t member = 0; member < count; member++)
        shift->is_sealed[member] = (parents[member] = parents[parents[member]]) != 0;
    for (uint32_t index = 0; index < shift->plan.lot_count; index++) {
        const vxsi_hollows *hollows = &shift->baker->plots.items[index].hollows;
        for (uint32_t number = 0; number < hollows->list.count; number++) {
            const uint32_t member = shift->firsts[index] + number;
            const bool crosses = number < hollows->crossing;
            if (crosses && !shift->is_sealed[member])
                continue;
            if (crosses && parents[member] != member) {
                vxsi_finding_absorb(&shift->filled.items[parents[parents[member]]], &hollows->list.items[number]);
                continue;
            }
            if (crosses)
                parents[member] = (uint32_t)shift->filled.count;
            if (!vxsi_array_push(shift->allocator, &shift->filled, hollows->list.items[number]))
                return false;
        }
    }
    return true;
}

vxs_status vxsi_hollows_judge(vxsi_shift *shift) {
    shift->firsts = vxsi_allocate(shift->allocator, shift->plan.lot_count, sizeof *shift->firsts);
    if (!shift->firsts)
        return VXS_NO_MEMORY;
    uint64_t count = 1;
    for (uint32_t index = 0; index < shift->plan.lot_count; index++) {
        shift->firsts[index] = (uint32_t)count;
        count += shift->baker->plots.items[index].hollows.crossing;
    }
    uint32_t *parents = count <= INT32_MAX ? vxsi_allocate(shift->allocator, (size_t)count, sizeof *parents) : NULL;
    shift->is_sealed = parents ? vxsi_allocate(shift->allocator, (size_t)count, 1) : NULL;
    vxs_status status = shift->is_sealed ? VXS_OK : VXS_NO_MEMORY;
    if (status == VXS_OK)
        vxsi_sets_reset(parents, (size_t)count);
    for (uint32_t index = 0; index < shift->plan.lot_count && status == VXS_OK; index++)
        status = join_plot(shift, parents, index);
    if (status == VXS_OK && !list_filled(shift, parents, (uint32_t)count))
        status = VXS_NO_MEMORY;
    vxsi_release(shift->allocator, parents);
    return status;
}
