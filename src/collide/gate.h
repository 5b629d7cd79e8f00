// The rule for gates. A body is out of a gate, near it, or in it, and a gate that is shut to it refuses any step that
// goes deeper. So it keeps its radius from a shut door, and can walk out of one that shuts on it.
#ifndef VXSI_GATE_H
#define VXSI_GATE_H

#include "collide/walker.h"

/// A body's cell, and the height of its feet in steps.
typedef struct vxsi_stance {
    int32_t x, z, feet;
} vxsi_stance;

typedef enum vxsi_gate_depth { VXSI_OUT_OF_GATE, VXSI_NEAR_GATE, VXSI_IN_GATE } vxsi_gate_depth;

VXSI_INLINE bool vxsi_view_has_gates(const vxsi_view *view) {
    return view->overlay && view->overlay->gate_count;
}

VXSI_INLINE bool vxsi_gate_is_shut(const vxsi_view *view, uint32_t slot) {
    VXSI_KNOWN(view->overlay);
    return !(view->overlay->open_to[slot] & view->factions);
}

VXSI_INLINE bool vxsi_gate_stops_ray(const vxsi_view *view, const vxsi_volume *gate, uint32_t layers) {
    return (vxsi_traits_layer(gate->traits) & layers) && vxsi_gate_is_shut(view, gate->slot);
}

/// False only if no gate that is shut has any of those cells. The view must have an overlay.
VXSI_INLINE bool vxsi_gates_may_bar(const vxsi_view *view, vxsi_extent cells) {
    const vxsi_extent tiles = vxsi_extent_squares(cells, VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_change *tile = vxsi_table_find(&view->overlay->tiles.table, x, z);
            if (!tile || !tile->gate_count || !vxsi_extents_overlap(tile->touched, cells))
                continue;
            for (uint32_t index = 0; index < tile->gate_count; index++)
                if (vxsi_gate_is_shut(view, tile->gates[index].slot))
                    return true;
        }
    }
    return false;
}

/// How deep a body is in the part of a gate that lies in one tile. Near means too near, as for a wall.
vxsi_gate_depth vxsi_gate_part_depth(const vxsi_walker *walker, const vxsi_change *tile, const vxsi_volume *gate,
                                     vxsi_stance at);

/// Whether no gate refuses a step to a neighbouring cell. The view must have an overlay.
bool vxsi_gates_allow(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance from, vxsi_stance to);

/// Whether a body is out of every gate that is shut to it. The view must have an overlay.
bool vxsi_gates_are_clear(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance at);

#endif
