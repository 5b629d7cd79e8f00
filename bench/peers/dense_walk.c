#include "peers/dense_walk.h"

#include <math.h>

typedef struct axis_walk {
    double next, pace; // When the next plane is crossed, and the time between planes.
    ptrdiff_t stride;
} axis_walk;

/// Also brings `end` forward to just before the ray leaves the array, so that the loop needs no other test.
static axis_walk begin_axis(double from, double to, size_t side, size_t stride, double *end) {
    if (to == from)
        return (axis_walk){INFINITY, 0, 0};
    const bool rises = to > from;
    const double slowness = 1 / (to - from), leave = ((rises ? (double)side : 0) - from) * slowness - 1e-9;
    *end = leave < *end ? leave : *end;
    return (axis_walk){((double)((size_t)from + rises) - from) * slowness, fabs(slowness),
                       rises ? (ptrdiff_t)stride : -(ptrdiff_t)stride};
}

uint8_t dense_walk(const uint8_t *materials, const size_t *side, vxs_segment ray, vxs_coord *at) {
    double end = 1;
    const size_t row = side[0], sheet = side[0] * side[1];
    axis_walk x = begin_axis(ray.from.x, ray.to.x, side[0], 1, &end);
    axis_walk y = begin_axis(ray.from.y, ray.to.y, side[1], row, &end);
    axis_walk z = begin_axis(ray.from.z, ray.to.z, side[2], sheet, &end);
    const uint8_t *voxel = materials + (size_t)ray.from.x + (size_t)ray.from.y * row + (size_t)ray.from.z * sheet;
    while (!*voxel) {
        double time;
        if (x.next <= y.next && x.next <= z.next)
            time = x.next, x.next += x.pace, voxel += x.stride;
        else if (y.next <= z.next)
            time = y.next, y.next += y.pace, voxel += y.stride;
        else
            time = z.next, z.next += z.pace, voxel += z.stride;
        if (time >= end)
            return 0;
    }
    const size_t index = (size_t)(voxel - materials);
    *at = (vxs_coord){(int32_t)(index % row), (int32_t)(index % sheet / row), (int32_t)(index / sheet)};
    return *voxel;
}
