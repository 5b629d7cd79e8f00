// An agent in the grid's integers.
#ifndef VXSI_WALKER_H
#define VXSI_WALKER_H

#include "voxspan/query.h"
#include "world/view.h"

enum { VXSI_RADIUS_LIMIT = 64 }; // Cells.

/// Heights are in steps. Distances to walls are in half cells, squared, and so whole.
typedef struct vxsi_walker {
    int32_t height, climb, drop;
    int32_t level_fall; // The less of climb and drop: what any step may fall, and climb back.
    uint32_t slope;
    uint32_t avoid;
    uint32_t clearance; // A wall is too near if its distance is less.
    int32_t reach;      // The most cells, along an axis, to a wall that is too near.
    uint32_t calm;      // On a top of this calm, no wall is too near.
    int32_t calm_rise;
    int32_t near;  // A floor that is nearer a body than this is its floor.
    int32_t glide; // The same, or 0 if calm ground may refuse this agent or it is wider than any calm square.
    int32_t rise;  // The most that any step rises.
    int64_t snap;  // How far a start or goal may be from its floor, in position units.
} vxsi_walker;

vxs_agent vxsi_agent_default(uint32_t frame);

/// Returns NULL, or what is wrong with the agent. A NULL `given` means the default.
const char *vxsi_walker_make(const vxsi_view *view, const vxs_agent *given, vxsi_walker *walker);

#endif
