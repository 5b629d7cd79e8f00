#include "terrain/globe.h"

#include <math.h>

enum { LEAST_LEVELS = 7 };

const vxsi_face_axes vxsi_faces[VXSI_FACES] = {
    {{0, -1, 0}, {0, 0, 1}, {-1, 0, 0}}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},  {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
};

/// How far from 1 a ratio is, either way.
static double misfit(double ratio) {
    return ratio > 1 ? ratio : 1 / ratio;
}

// The last level has two or three tracts along an edge, or one on the smallest planets.
vxsi_globe vxsi_globe_make(double radius) {
    const double arc = radius * 1.5707963267948966;
    vxsi_globe globe = {radius, 0, VXSI_TRACT_SIDE << (LEAST_LEVELS - 1), LEAST_LEVELS};
    for (uint32_t levels = LEAST_LEVELS; levels <= 16; levels++)
        for (int32_t roots = 2; roots <= 3; roots++) {
            const int32_t side = roots * VXSI_TRACT_SIDE << (levels - 1);
            if (misfit(arc / side) < misfit(arc / globe.side))
                globe.side = side, globe.levels = levels;
        }
    globe.voxel = arc / globe.side;
    return globe;
}

static int64_t along(const int8_t axis[3], const int64_t point[3]) {
    return axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];
}

vxsi_face_point vxsi_globe_fold(vxsi_face_point point, int64_t side) {
    // In half units from the cube's middle.
    const int64_t u = 2 * point.u - side, v = 2 * point.v - side;
    const int64_t beyond = vxsi_max64(vxsi_abs64(u), vxsi_abs64(v)) - side;
    if (beyond <= 0)
        return point;
    const vxsi_face_axes *from = &vxsi_faces[point.face];
    const bool leaves_by_u = vxsi_abs64(u) >= vxsi_abs64(v);
    int64_t place[3];
    uint32_t face = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        place[axis] = from->u[axis] * vxsi_clamp64(u, -side, side) + from->v[axis] * vxsi_clamp64(v, -side, side) +
                      from->up[axis] * (side - beyond);
        if (leaves_by_u ? from->u[axis] : from->v[axis])
            face = 2 * axis + (place[axis] > 0);
    }
    return (vxsi_face_point){face, (along(vxsi_faces[face].u, place) + side) / 2,
                             (along(vxsi_faces[face].v, place) + side) / 2};
}

bool vxsi_globe_fold_square(vxsi_face_point *square, int64_t side) {
    if ((square->u < 0 || square->u >= side) && (square->v < 0 || square->v >= side))
        return false;
    const vxsi_face_point middle =
        vxsi_globe_fold((vxsi_face_point){square->face, 2 * square->u + 1, 2 * square->v + 1}, 2 * side);
    *square = (vxsi_face_point){middle.face, middle.u / 2, middle.v / 2};
    return true;
}

vxs_point vxsi_globe_direction(uint32_t face, double u, double v) {
    const vxsi_face_axes *axes = &vxsi_faces[face];
    const double by_u = vxsi_globe_warp(u), by_v = vxsi_globe_warp(v);
    const vxs_point point = {axes->u[0] * by_u + axes->v[0] * by_v + axes->up[0],
                             axes->u[1] * by_u + axes->v[1] * by_v + axes->up[1],
                             axes->u[2] * by_u + axes->v[2] * by_v + axes->up[2]};
    return vxsi_point_times(point, 1 / vxsi_point_length(point));
}

/// Newton's method, from a guess that is within 0.02.
static double unwarp(double warped) {
    double along_face = warped * (1.3 - 0.3 * warped * warped);
    for (int step = 0; step < 4; step++)
        along_face -= (vxsi_globe_warp(along_face) - warped) / (0.75 + 0.75 * along_face * along_face);
    return fmin(fmax(along_face, -1), 1);
}

vxs_cube_place vxsi_globe_locate(vxs_point direction) {
    const vxs_point unit = vxsi_point_unit(direction);
    uint32_t face = 0;
    for (uint32_t other = 1; other < VXSI_FACES; other++)
        if (vxsi_axis_project(vxsi_faces[other].up, unit) > vxsi_axis_project(vxsi_faces[face].up, unit))
            face = other;
    const vxsi_face_axes *axes = &vxsi_faces[face];
    const double up = vxsi_axis_project(axes->up, unit);
    return (vxs_cube_place){unwarp(vxsi_axis_project(axes->u, unit) / up),
                            unwarp(vxsi_axis_project(axes->v, unit) / up), 0, face};
}
