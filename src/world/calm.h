// Calm: how far open ground reaches round a top. It lets a move skip the search for walls.
//
// A top has calm n (0 to 3) if the square of cells within n of it is one surface, no steeper than the calm slope, on
// which neighbours differ by at most the calm rise and have the calm headroom in common. No agent that climbs so much
// and is no taller can find a wall there. It is only a hint: 0 is always right, and is what the cells along a region's
// border get.
#ifndef VXSI_CALM_H
#define VXSI_CALM_H

#include "world/grid.h"
#include "world/span.h"

enum { VXSI_CALM_SLOPE = 40 }; // Degrees.

/// In height steps: 0.35 m and 2.1 m.
VXSI_INLINE int32_t vxsi_calm_rise(const vxsi_grid *grid) {
    return vxsi_steps_in(grid, 0.35);
}

VXSI_INLINE int32_t vxsi_calm_headroom(const vxsi_grid *grid) {
    return vxsi_steps_in(grid, 2.1) + 1;
}

typedef struct vxsi_calm_link {
    int32_t top;          // VXSI_SKY if the span lacks headroom.
    uint32_t west, north; // The spans that carry this one's surface on.
    uint16_t square;      // The side of the largest calm square that has this span in its south-east corner.
    uint16_t claims;      // From the squares to the south-east.
} vxsi_calm_link;

/// Sets the calm of every span. `links` has room for one more than there are spans.
void vxsi_calm_mark(const vxsi_grid *grid, vxsi_columns *columns, vxsi_calm_link *links);

#endif
