// What the ground is made of.
#ifndef VXSI_PAINT_H
#define VXSI_PAINT_H

#include "terrain/terrain.h"

/// Eight points in the ground or on it.
typedef struct vxsi_points {
    vxsi_spots at;
    vxsi_reals covers[VXSI_COVERS];
    vxsi_reals height;  ///< Over the radius.
    vxsi_reals depth;   ///< Under the ground of its column. Below 0 on a cliff or another shape.
    vxsi_reals upright; ///< The normal along up.
    vxsi_reals outcrop; ///< 1 on one.
} vxsi_points;

/// As in a `vxs_ground_vertex`.
typedef struct vxsi_coats {
    vxsi_ints first, second, blend, tint, light;
} vxsi_coats;

void vxsi_points_paint(const vxsi_terrain *terrain, uint32_t level, const vxsi_points *points, vxsi_coats *coats);

#endif
