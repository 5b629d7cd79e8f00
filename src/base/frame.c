// How each engine's importers place a glTF, FBX or OBJ level. Unity mirrors x, and Unreal swaps y and z.
#include "voxspan/base.h"

double vxs_frame_get_metre(uint32_t frame) {
    return frame == VXS_FRAME_UNREAL ? 100 : 1;
}

/// To or from the axes of glTF: each is its own reverse.
static vxs_point mirror(vxs_point point, uint32_t frame) {
    if (frame == VXS_FRAME_UNREAL)
        return (vxs_point){point.x, point.z, point.y};
    return frame == VXS_FRAME_UNITY ? (vxs_point){0 - point.x, point.y, point.z} : point;
}

vxs_point vxs_point_convert(vxs_point point, uint32_t from, uint32_t to) {
    if (from == to)
        return point;
    const double over = vxs_frame_get_metre(to), under = vxs_frame_get_metre(from);
    const vxs_point turned = mirror(mirror(point, from), to);
    return (vxs_point){turned.x * over / under, turned.y * over / under, turned.z * over / under};
}
