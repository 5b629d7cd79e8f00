// The shape of an edit.
#ifndef VXSI_CAPSULE_H
#define VXSI_CAPSULE_H

#include "planet/planet.h"

/// In metres.
typedef struct vxsi_capsule {
    vxs_point from, along;
    double radius;
    double per_square; ///< One over the square of its length. 0 for a ball.
} vxsi_capsule;

VXSI_INLINE vxsi_capsule vxsi_capsule_of(const vxsi_dig *dig) {
    const vxs_point from = vxsi_point_from_whole(dig->from);
    const vxs_point along = vxsi_point_less(vxsi_point_from_whole(dig->to), from);
    const double square = vxsi_point_dot(along, along);
    return (vxsi_capsule){from, along, (double)dig->radius / VXSI_METRE, square > 0 ? 1 / square : 0};
}

/// The square of the distance from its line to a point.
VXSI_INLINE double vxsi_capsule_square_to(const vxsi_capsule *shape, vxs_point point) {
    vxs_point offset = vxsi_point_less(point, shape->from);
    const double share = vxsi_point_dot(offset, shape->along) * shape->per_square;
    if (share > 0)
        offset = vxsi_point_less(offset, vxsi_point_times(shape->along, share < 1 ? share : 1));
    return vxsi_point_dot(offset, offset);
}

#endif
