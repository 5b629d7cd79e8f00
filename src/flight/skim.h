// A quick sweep of an upright cylinder, for the many short lines that smoothing tries. It only says whether anything
// is hit, and leaves gates, missing regions and long trips to the general scan.
#ifndef VXSI_SKIM_H
#define VXSI_SKIM_H

#include "collide/sweep.h"

typedef enum vxsi_skim_verdict { VXSI_SKIM_CLEAR, VXSI_SKIM_HIT, VXSI_SKIM_UNSURE } vxsi_skim_verdict;

/// Against ground and air walls, and water too if it `stays_dry`.
vxsi_skim_verdict vxsi_skim(const vxsi_view *view, const vxsi_trip *trip, bool stays_dry);

/// Whether the probe enters those heights of cell (x, z).
VXSI_INLINE bool vxsi_trip_enters(const vxsi_trip *trip, int32_t x, int32_t z, int32_t bottom, int32_t top) {
    const vxsi_box box = vxsi_span_box(x, z, (vxsi_span){bottom, top, 0});
    vxsi_obstacle obstacle = {.radius = 0};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        obstacle.low[axis] = (double)(box.low[axis] - trip->from[axis]);
        obstacle.high[axis] = (double)(box.high[axis] - trip->from[axis]);
    }
    return vxsi_trip_meet(trip, &obstacle, 1) != VXSI_NEVER;
}

#endif
