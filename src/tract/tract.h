// Making the meshes of one tract.
#ifndef VXSI_TRACT_H
#define VXSI_TRACT_H

#include "planet/generator.h"

enum { VXSI_TRACT_PAD = 2, VXSI_AROUND = 9, VXSI_AROUND_MIDDLE = 4, VXSI_WATER_CELLS = 16 };

/// The levels of the tracts round one, less its own: -1, 0 or 1. That toward (u, v) is at 4 + u + 3v.
/// Beyond a corner of the cube it is 0.
typedef struct vxsi_tract_steps {
    int8_t toward[VXSI_AROUND];
} vxsi_tract_steps;

/// The voxels of its own level that a tract reads.
VXSI_INLINE vxsi_area vxsi_tract_area(vxs_tract_key key) {
    return (vxsi_area){key.face,
                       key.level,
                       (int32_t)key.u * VXSI_TRACT_SIDE - VXSI_TRACT_PAD,
                       (int32_t)key.v * VXSI_TRACT_SIDE - VXSI_TRACT_PAD,
                       VXS_SMOOTH_SIDE,
                       VXS_SMOOTH_SIDE};
}

/// It holds all that the tract reads, at any level.
VXSI_INLINE vxsi_footprint vxsi_tract_footprint(const vxsi_globe *globe, vxs_tract_key key) {
    const vxsi_area own = vxsi_tract_area(key);
    return vxsi_area_footprint(globe,
                               &(vxsi_area){key.face, key.level, own.u - 2, own.v - 2, own.width + 4, own.depth + 4});
}

/// As `vxs_tract_make`, for a key that is sound. Fails only for want of memory.
bool vxsi_tract_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key,
                     const vxsi_tract_steps *steps, uint32_t parts, vxs_tract *tract);

enum { VXSI_SLOPE_NODES = VXSI_TRACT_SIDE + 1 };

/// One call's work.
typedef struct vxsi_tract_work {
    const vxs_planet *planet;
    vxs_generator *generator;
    vxs_tract_key key;
    const vxsi_tract_steps *steps;
    vxsi_stack stack;
    /// Over the tract, how fast the broad elevation rises along u and v, in metres a voxel.
    float slopes[VXSI_SLOPE_NODES][VXSI_SLOPE_NODES][2];
    int32_t slope_step;             ///< Voxels between those.
    uint32_t wet[VXSI_WATER_CELLS]; ///< A row of bits for the cells of the water's mesh that have ground near the sea.
} vxsi_tract_work;

/// The direction of a corner of a voxel, which counts from the tract's least and may be a little beyond its face.
vxs_point vxsi_tract_direction(const vxsi_tract_work *work, int32_t u, int32_t v);

void vxsi_tract_measure_slopes(vxsi_tract_work *work);

/// Adds the surface of the region that starts at `layer` to the generator's mesh, on the sphere and painted.
bool vxsi_tract_bend(vxsi_tract_work *work, const vxs_surface *surface, int32_t layer);

/// Gives each face of a cube its own vertices, with its normal and material.
bool vxsi_tract_facet_blocks(vxs_generator *generator);

bool vxsi_tract_flood(const vxsi_tract_work *work);

/// Rounds to whole units, the same way on both sides of zero.
VXSI_INLINE void vxsi_point_to_whole(vxs_point point, int32_t whole[3]) {
    const double metres[3] = {point.x, point.y, point.z};
    for (int axis = 0; axis < 3; axis++)
        whole[axis] = (int32_t)(metres[axis] * VXSI_METRE + __builtin_copysign(0.5, metres[axis]));
}

#endif
