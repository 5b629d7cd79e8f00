// Keeping a graph's shores and jumps in step with an instance.
#include "nav/jumps.h"
#include "nav/mending.h"
#include "nav/shore.h"

void vxsi_extras_release(const vxs_graph *graph, const vxsi_extras *extras) {
    if (!extras || !vxsi_count_drop(&extras->count))
        return;
    vxsi_extras *own = (vxsi_extras *)extras;
    vxsi_shores_release(graph, &own->shores);
    vxsi_jumps_release(&graph->allocator, &own->jumps);
    vxsi_release(&graph->allocator, own);
}

bool vxsi_extras_begin(vxsi_mends *mends, const vxsi_overlay *overlay) {
    const vxs_graph *graph = mends->graph;
    if (!graph->float_depth && !graph->leap.reach)
        return true;
    vxsi_extras *next = mends->next_extras = vxsi_allocate(&graph->allocator, 1, sizeof *next);
    if (!next)
        return false;
    const vxsi_map none = vxsi_map_empty();
    *next = (vxsi_extras){.count = {1}, .shores = none, .jumps = none};
    return !graph->float_depth ||
           vxsi_shores_follow(graph, overlay, mends->extras ? &mends->extras->shores : &none, &next->shores);
}

static void sum_up(vxsi_extras *extras) {
    const vxsi_table *shores = &extras->shores.table, *jumps = &extras->jumps.table;
    extras->bytes = sizeof *extras + vxsi_map_bytes(&extras->shores) + vxsi_map_bytes(&extras->jumps);
    for (const vxsi_slot *slot = shores->slots; slot <= shores->slots + shores->mask; slot++) {
        const vxsi_shore *shore = slot->value;
        extras->bytes += shore ? shore->change.bytes : 0;
        extras->has_deep_water |= shore && shore->change.image != shore->source->image;
    }
    for (const vxsi_slot *slot = jumps->slots; slot <= jumps->slots + jumps->mask; slot++)
        extras->bytes += slot->value ? vxsi_jump_list_bytes(slot->value) : 0;
}

bool vxsi_extras_end(vxsi_mending *work, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count) {
    const vxsi_extras *old = work->mends->extras;
    vxsi_extras *next = work->mends->next_extras;
    const vxsi_map none = vxsi_map_empty();
    if (!next)
        return true;
    if (work->lens.leap.reach &&
        !vxsi_jumps_follow(&work->lens, overlay, boxes, count, old ? &old->jumps : &none, &next->jumps))
        return false;
    sum_up(next);
    return true;
}
