// The fixed lattice of anchors: the middles of a grid of squares on each face of the cube, about 60 m apart.
#ifndef VXSI_ANCHORS_H
#define VXSI_ANCHORS_H

#include "terrain/globe.h"
#include "world/map.h"

/// No point is further than so many metres from its nearest anchor.
#define VXSI_ANCHOR_REACH 45.0

typedef struct vxsi_lattice {
    double radius; ///< Distances are measured on the sphere of this one, which is as high as any chart's plane.
    int32_t side;  ///< Anchors along an edge of the cube.
} vxsi_lattice;

vxsi_lattice vxsi_lattice_make(const vxs_planet_def *def);

/// Of length 1.
vxs_point vxsi_anchor_direction(const vxsi_lattice *lattice, uint32_t anchor);

/// Likewise for a point of its square, across which `u` and `v` run from 0 to 1.
vxs_point vxsi_anchor_square_point(const vxsi_lattice *lattice, uint32_t anchor, double u, double v);

VXSI_INLINE bool vxsi_anchor_is_sound(const vxsi_lattice *lattice, uint32_t anchor) {
    return anchor - 1 < (uint64_t)VXSI_FACES * (uint32_t)lattice->side * (uint32_t)lattice->side;
}

/// Gives each anchor within some distance of a point once, in a fixed order. It sees no further than the
/// next faces.
typedef struct vxsi_anchor_walk {
    const vxsi_lattice *lattice;
    vxs_point up;
    vxsi_face_point middle;
    double within;
    int32_t rings, next;
    uint32_t anchor; ///< The one that it has come to,
    double distance; ///< and how far that is.
} vxsi_anchor_walk;

vxsi_anchor_walk vxsi_anchors_round(const vxsi_lattice *lattice, vxs_point point, double within);

/// False after the last.
bool vxsi_anchor_walk_next(vxsi_anchor_walk *walk);

/// `distance` may be NULL.
uint32_t vxsi_anchor_nearest(const vxsi_lattice *lattice, vxs_point point, double *distance);

VXSI_INLINE void *vxsi_anchor_map_find(const vxsi_map *map, uint32_t anchor) {
    return (void *)vxsi_table_find(&map->table, (int32_t)anchor, 0);
}

VXSI_INLINE void vxsi_anchor_map_set(vxsi_map *map, uint32_t anchor, const void *value) {
    vxsi_map_set(map, (int32_t)anchor, 0, value);
}

#endif
