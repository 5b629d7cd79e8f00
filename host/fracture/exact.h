// Planes with whole coefficients, and the points where three of them meet. Which side a point is on is never in doubt.
#ifndef VXSI_FRACTURE_EXACT_H
#define VXSI_FRACTURE_EXACT_H

#include "fracture/vector.h"

#include <stddef.h>
#include <stdint.h>

/// A mesh's coordinates are whole and within this, and all other points within twice this. So a normal takes 52 bits,
/// an offset 78, a point's numerators 185 and a test of sides 240.
#define VXSI_LATTICE_REACH 0x1p23

typedef struct vxsi_plane {
    __int128 offset; ///< normal . point + offset is positive in front.
    vec normal;      ///< Whole numbers.
    double rough_offset;
    double doubt; ///< More than that sum can be wrong by in doubles.
} vxsi_plane;

/// In two's complement, the lowest limb first.
typedef struct vxsi_wide {
    uint64_t limbs[4];
} vxsi_wide;

typedef struct vxsi_exact_point {
    vec at;             ///< Rounded.
    vxsi_wide ratio[4]; ///< x, y and z, and their positive denominator.
} vxsi_exact_point;

/// All of these take whole numbers.
vxsi_plane vxsi_plane_through(vec point, vec normal);
vxsi_exact_point vxsi_point_at(vec point);

/// The plane halfway between two points, with `behind` behind it.
vxsi_plane vxsi_plane_between(vec behind, vec ahead);

/// The planes must meet in one point.
vxsi_exact_point vxsi_point_where(const vxsi_plane *a, const vxsi_plane *b, const vxsi_plane *c);

int vxsi_side_exactly(const vxsi_plane *plane, const vxsi_exact_point *point);

/// 1 in front, -1 behind, 0 on the plane.
static inline int vxsi_side(const vxsi_plane *plane, const vxsi_exact_point *point) {
    const double rough = vec_dot(plane->normal, point->at) + plane->rough_offset;
    return rough > plane->doubt ? 1 : rough < -plane->doubt ? -1 : vxsi_side_exactly(plane, point);
}

#endif
