// A swimmer's graph is built on a copy of the spans in which deep water is ground up to where the feet float. So every
// stage takes a lake's surface for one more floor, and its banks for steps.
#ifndef VXSI_SHORE_H
#define VXSI_SHORE_H

#include "base/jobs.h"
#include "nav/graph.h"

/// Whether these are the traits of such a floor: it is level, and has a top slope that no ground has.
VXSI_INLINE bool vxsi_traits_float(uint32_t traits) {
    return vxsi_traits_top_slope(traits) == VXSI_SLOPE_MASK && vxsi_traits_flattest_slope(traits) == 0;
}

/// Turns the graph's view to such copies of the regions that have deep water. Fails with VXS_NO_MEMORY or
/// VXS_CANCELLED.
vxs_status vxsi_shores_make(vxs_graph *graph, const vxs_runtime *runtime, vxsi_stage stage);

/// An instance's tile as a swimmer's graph reads it. `change` is counted, and has its own image only if it is deep.
typedef struct vxsi_shore {
    vxsi_change change;
    const vxsi_change *source; // Held.
} vxsi_shore;

/// Fills `shores`, which is empty, with one for each of the overlay's tiles. Those of `old` serve where they can.
/// False if there is no memory; release it even then.
bool vxsi_shores_follow(const vxs_graph *graph, const vxsi_overlay *overlay, const vxsi_map *old, vxsi_map *shores);

void vxsi_shores_release(const vxs_graph *graph, vxsi_map *shores);

#endif
