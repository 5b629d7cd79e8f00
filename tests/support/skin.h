// Smooth surfaces of many regions, gathered in one place and measured.
#ifndef TEST_SKIN_H
#define TEST_SKIN_H

#include "voxspan/mesh.h"

enum { SKIN_VOXELS = VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE, SKIN_BORDER_VOXELS = 66 * 66 * 3 };

/// Gives the voxels of every level.
typedef struct skin_source {
    vxs_voxel (*voxel)(const void *user, int32_t level, vxs_coord at);
    const void *user;
} skin_source;

/// All that `vxs_surface_make` reads.
typedef struct skin_input {
    uint8_t materials[SKIN_VOXELS];
    int8_t densities[SKIN_VOXELS];
    vxs_border borders[VXS_BORDERS];
} skin_input;

/// `steps` may be NULL. The arrays are no longer than they must be.
skin_input *skin_input_read(skin_source source, int32_t level, vxs_coord region, const int32_t steps[VXS_BORDERS]);
void skin_input_free(skin_input *input);

/// Material 1 under the surface.
vxs_voxel skin_voxel_at_depth(double depth);

/// All zero is empty.
typedef struct skin {
    uint64_t open_edges; ///< A sum of hashes, in which an edge cancels its reverse.
    uint64_t vertex_sum; ///< Likewise, with the normals and materials at the edges' ends.
    double volume, area; ///< In voxels of level 0.
    size_t triangle_count;
} skin;

/// Also asserts that each index is in range, each vertex used, and each normal of length 127.
void skin_add(skin *whole, const vxs_surface *surface, int32_t level, vxs_coord region);

#endif
