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
    return !(view->overlay->open_to[slot] & view->factions);
}

/// How deep a body is in the part of a gate that lies in one tile. Near means too near, as for a wall.
vxsi_gate_depth vxsi_gate_part_depth(const vxsi_walker *walker, const vxsi_change *tile, const vxsi_volume *gate,
                                     vxsi_stance at);

/// Hears of a gate that a step goes deeper into, perhaps more than once. Returns false to hear of no more.
typedef bool vxsi_gate_visitor(void *data, uint32_t slot);

/// Visits those gates, open or shut. False if a visit returned false. The view must have an overlay.
bool vxsi_gates_visit(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance from, vxsi_stance to,
                      vxsi_gate_visitor *visit, void *data);

/// Whether no gate refuses a step to a neighbouring cell. The view must have an overlay.
bool vxsi_gates_allow(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance from, vxsi_stance to);

#endif
