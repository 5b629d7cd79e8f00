// A model as a closed surface on a lattice, which knows what is inside it.
#ifndef VXSI_FRACTURE_SOLID_H
#define VXSI_FRACTURE_SOLID_H

#include "fracture/exact.h"
#include "fracture/task.h"

/// Lattice steps within which two coordinates are taken to be meant as one.
#define VXSI_WELD_STEPS 24.0

/// What one stage may spend, in tests of sides, before the mesh is refused with these words.
#define VXSI_MOST_EFFORT 500000000
#define VXSI_TOO_INTRICATE "too many of its faces cross or crowd each other; use a simpler mesh"

typedef struct vxsi_facet {
    uint32_t corners[3];
    uint32_t material;
    uint32_t mesh;  ///< Of the model, for messages.
    uint32_t shell; ///< The connected surface that it is part of. Larger ones come first.
    int32_t weight; ///< -1 if its shell was modelled inside out, else 1.
    bounds box;
    vxsi_plane plane;
} vxsi_facet;

typedef struct vxsi_solid {
    vec origin;  ///< In metres, the lattice's zero,
    double step; ///< and its unit.
    bounds box;  ///< All else is in steps.
    vec *vertices;
    uint32_t vertex_count;
    VXSI_LIST_OF(vxsi_facet) facets; ///< The caller frees it.
    uint32_t side;                   ///< Of a grid over x and z,
    uint32_t *starts, *listed;       ///< each of whose squares lists the facets over it.
} vxsi_solid;

/// The three stages of making one. The first takes the model's triangles, and welds their corners.
bool vxsi_solid_gather(vxsi_fracture *task, vxsi_solid *solid);

/// Winds each surface one way, and seals cracks. Holes are refused or patched.
bool vxsi_solid_close(vxsi_fracture *task, vxsi_solid *solid);

/// Tells cavities from bodies, and prepares for `vxsi_solid_holds`.
bool vxsi_solid_index(vxsi_fracture *task, vxsi_solid *solid);

/// A place in no plane at all: a hair from the first point toward the second, a far finer hair toward the third, and so
/// on. So the corners of a convex body, in any order, name a place strictly inside it.
typedef struct vxsi_place {
    const vxsi_exact_point *points;
    const uint32_t *order;
    size_t count;
} vxsi_place;

/// These add what they spend to `effort`.
bool vxsi_solid_holds(const vxsi_solid *solid, vxsi_place place, uint64_t *effort);
bool vxsi_solid_holds_point(const vxsi_solid *solid, vec whole, uint64_t *effort);

/// The plane along `axis` through a facet's edge, with the facet behind it. The facet must not lie along that axis.
vxsi_plane vxsi_facet_rim(const vxsi_solid *solid, const vxsi_facet *facet, int edge, int axis);

static inline vec vxsi_facet_corner(const vxsi_solid *solid, const vxsi_facet *facet, int corner) {
    return solid->vertices[facet->corners[corner % 3]];
}

/// Exact, and twice its area long.
static inline vec vxsi_facet_normal(const vxsi_solid *solid, const vxsi_facet *facet) {
    return vec_normal(vxsi_facet_corner(solid, facet, 0), vxsi_facet_corner(solid, facet, 1),
                      vxsi_facet_corner(solid, facet, 2));
}

static inline vec vxsi_solid_metres(const vxsi_solid *solid, vec steps) {
    return vec_step(solid->origin, steps, solid->step);
}

#endif
