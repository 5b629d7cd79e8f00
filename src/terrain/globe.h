// The cube that a planet is stored on, and the sphere that it stands for.
// On a face, u, v and up are right-handed. Each edge of the cube is a low side of one face and a high side of the
// other, so the rule that a region owns the polygons on its low sides holds across faces too.
#ifndef VXSI_GLOBE_H
#define VXSI_GLOBE_H

#include "base/point.h"
#include "noise/octave.h"
#include "voxspan/planet.h"

enum {
    VXSI_FACES = 6,
    VXSI_TRACT_SIDE = VXS_VOLUME_REGION,
    // Layers count metres, or voxels of level 0.
    VXSI_SHELL_BOTTOM = 64,  ///< The generated ground keeps above this,
    VXSI_SHELL_MIDDLE = 128, ///< (this is at the broad elevation)
    VXSI_SHELL_TOP = 192,    ///< and below this.
    VXSI_EDIT_BOTTOM = 4,
    VXSI_EDIT_TOP = 248,
};

typedef struct vxsi_globe {
    double radius;
    double voxel; ///< Its mean width in metres.
    int32_t side; ///< In voxels of level 0.
    uint32_t levels;
} vxsi_globe;

vxsi_globe vxsi_globe_make(double radius);

/// The tracts along an edge of the cube.
VXSI_INLINE int32_t vxsi_globe_tracts(const vxsi_globe *globe, uint32_t level) {
    return globe->side / VXSI_TRACT_SIDE >> level;
}

/// A point on the cube, in whole units of the caller's choice.
typedef struct vxsi_face_point {
    uint32_t face;
    int64_t u, v;
} vxsi_face_point;

/// Carries a point that lies beyond one side of its face, by less than a face, over that edge. An edge has `side`
/// units. One that is beyond two sides has no place on the cube, and is first moved back onto the nearer of them.
vxsi_face_point vxsi_globe_fold(vxsi_face_point point, int64_t side);

/// Likewise for the square from a point to (u + 1, v + 1), such as a column or a tract. False if it is beyond two
/// sides.
bool vxsi_globe_fold_square(vxsi_face_point *square, int64_t side);

/// The direction of a point on a face, which runs from -1 to 1. Faces agree exactly on their edges.
/// A little beyond those it goes on smoothly, though not as the next face does.
vxs_point vxsi_globe_direction(uint32_t face, double u, double v);

/// Likewise for a point in units of which an edge has `side`.
VXSI_INLINE vxs_point vxsi_face_point_direction(vxsi_face_point point, int64_t side) {
    return vxsi_globe_direction(point.face, (double)(2 * point.u - side) / (double)side,
                                (double)(2 * point.v - side) / (double)side);
}

/// How far a point lies along one of a face's axes.
VXSI_INLINE double vxsi_axis_project(const int8_t axis[3], vxs_point point) {
    return axis[0] * point.x + axis[1] * point.y + axis[2] * point.z;
}

/// The face of a direction of any length, with u and v from -1 to 1. The layer is left at 0.
vxs_cube_place vxsi_globe_locate(vxs_point direction);

/// A point of the planet's radius, as noise takes it.
VXSI_INLINE void vxsi_globe_spot(const vxsi_globe *globe, vxs_point direction, int32_t *x, int32_t *y, int32_t *z) {
    const vxs_point spot = vxsi_point_times(direction, globe->radius * VXSI_METRE);
    *x = (int32_t)spot.x, *y = (int32_t)spot.y, *z = (int32_t)spot.z;
}

/// How far a coordinate on a face, from -1 to 1, lies along the cube's axis. It keeps areas within 1.45 times.
VXSI_INLINE double vxsi_globe_warp(double along) {
    return along * (0.75 + 0.25 * along * along);
}

/// Unit steps along a face's u, v and up.
typedef struct vxsi_face_axes {
    int8_t u[3], v[3], up[3];
} vxsi_face_axes;

extern const vxsi_face_axes vxsi_faces[VXSI_FACES];

#endif
