// A flow field is a tree of the ways to its target, grown backward. Each branch is one way out of a rectangle, with a
// beam that tells what it costs from anywhere in there.
#ifndef VXSI_FLOW_H
#define VXSI_FLOW_H

#include "nav/search.h"
#include "voxspan/flow.h"

typedef struct vxsi_branch {
    vxsi_beam beam; // From the corner of its rectangle.
    float factor;
    uint32_t rect;
    uint32_t next;    // The branch that it leads to; VXSI_NONE at the target.
    uint32_t portal;  // Among its rectangle's; or VXSI_NONE,
    uint32_t hop;     // and then this is among the flow's.
    uint32_t earlier; // The branch before it in the same rectangle, if that is a lower number.
} vxsi_branch;

/// A portal that cannot be taken back, so that the rectangle it leads to does not know of it.
typedef struct vxsi_ledge {
    uint32_t to, from, portal;
    uint32_t order; // Breaks ties, as the numbers of rectangles depend on an instance's history.
} vxsi_ledge;

struct vxs_flow {
    const vxs_graph *graph; // Held.
    VXSI_ARRAY(vxsi_branch) branches;
    VXSI_ARRAY(uint32_t) table; // A hash table of each rectangle's last branch.
    vxsi_hops hops;
    VXSI_ARRAY(vxsi_ledge) ledges; // In the order of `to`.
    vxs_path_options options;
    VXSI_ARRAY(char) costs; // Those of the options, and their names.
    vxsi_waypoint target;
    vxs_point goal;
    uint64_t content;
};

/// The slot of a rectangle's last branch, or the free one where it belongs.
VXSI_INLINE uint32_t *vxsi_flow_slot(const vxs_flow *flow, uint32_t rect) {
    for (size_t index = rect * 0x9E3779B97F4A7C15 >> 34;; index++) {
        uint32_t *slot = &flow->table.items[index & (flow->table.count - 1)];
        if (*slot == VXSI_NONE || flow->branches.items[*slot].rect == rect)
            return slot;
    }
}

/// From a spot of its rectangle to the target.
VXSI_INLINE float vxsi_branch_cost(const vxsi_branch *branch, vxsi_flat spot) {
    return vxsi_beam_cost_round(branch->beam, spot, branch->factor);
}

#endif
