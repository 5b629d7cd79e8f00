// Points as vectors.
#ifndef VXSI_POINT_H
#define VXSI_POINT_H

#include "base/compiler.h"
#include "voxspan/base.h"

VXSI_INLINE vxs_point vxsi_point_add(vxs_point a, vxs_point b) {
    return (vxs_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

VXSI_INLINE vxs_point vxsi_point_less(vxs_point a, vxs_point b) {
    return (vxs_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

VXSI_INLINE vxs_point vxsi_point_times(vxs_point a, double factor) {
    return (vxs_point){a.x * factor, a.y * factor, a.z * factor};
}

VXSI_INLINE double vxsi_point_dot(vxs_point a, vxs_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

VXSI_INLINE vxs_point vxsi_point_cross(vxs_point a, vxs_point b) {
    return (vxs_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

VXSI_INLINE double vxsi_point_length(vxs_point a) {
    return __builtin_sqrt(vxsi_point_dot(a, a));
}

VXSI_INLINE double vxsi_point_distance(vxs_point a, vxs_point b) {
    return vxsi_point_length(vxsi_point_less(a, b));
}

/// Of length 1. What has no length, or no finite one, becomes +y.
VXSI_INLINE vxs_point vxsi_point_unit(vxs_point a) {
    const double length = vxsi_point_length(a);
    return length > 1e-150 && length < 1e150 ? vxsi_point_times(a, 1 / length) : (vxs_point){0, 1, 0};
}

#endif
