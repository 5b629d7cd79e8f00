// What lies round a piece: the land, which is the static world as the instance has shaped and carved it, and objects.
#ifndef VXSI_LAND_H
#define VXSI_LAND_H

#include "building/builder.h"

/// Spans, lowest first, that stand `lift` higher than they say.
typedef struct vxsi_stack {
    const vxsi_span *spans;
    uint32_t count;
    int32_t lift;
} vxsi_stack;

VXSI_INLINE vxsi_span vxsi_stack_span(vxsi_stack stack, uint32_t index) {
    const vxsi_span span = stack.spans[index];
    return (vxsi_span){span.bottom + stack.lift, span.top + stack.lift, span.traits};
}

/// Water is in no piece's way.
VXSI_INLINE bool vxsi_span_hinders(vxsi_span span) {
    return vxsi_traits_layer(span.traits) != VXS_LAYER_WATER;
}

/// Of any cell.
VXSI_INLINE vxsi_stack vxsi_figure_stack(const vxsi_figure *figure, int32_t x, int32_t z) {
    vxsi_stack stack = {.lift = figure->lift};
    if (!vxsi_extent_holds(figure->cells, x, z))
        return stack;
    const vxsi_row row = figure->starts ? (vxsi_row){x, x} : vxsi_figure_row(figure, z);
    if (row.first <= x && x <= row.last)
        stack.spans = vxsi_figure_spans(figure, x, z, &stack.count);
    return stack;
}

/// Else the call fails: where a region is not loaded, the instance's objects and zones are in no tile either.
bool vxsi_land_is_loaded(vxs_builder *builder, vxsi_extent cells);

/// It lasts until the next is read. In a region that is not loaded it is empty, and the call fails.
vxsi_stack vxsi_land_stack(vxs_builder *builder, int32_t x, int32_t z);

/// False only if the land has nothing in those heights, ends included, in the block of cell (x, z).
bool vxsi_land_may_reach(vxs_builder *builder, int32_t x, int32_t z, int32_t low, int32_t high);

/// Lists the solid objects that are on and whose box meets `cells`, lowest slot first. Those that the draft takes away
/// are among them. The call fails unless those cells are loaded.
void vxsi_near_list(vxs_builder *builder, vxsi_extent cells, vxsi_slots *slots);

/// Sorts them, and drops repeats.
void vxsi_slots_settle(vxsi_slots *slots);

#endif
