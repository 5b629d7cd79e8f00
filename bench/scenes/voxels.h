// Scenes of voxels as dense arrays: generated terrain, and real models.
#ifndef BENCH_VOXELS_H
#define BENCH_VOXELS_H

#include "scenes/scene.h"

/// In the order of `vxs_voxels_read`.
typedef struct dense_voxels {
    vxs_extent extent;
    size_t side[3], count;
    uint8_t *materials;
    int8_t *densities; ///< NULL for a model.
} dense_voxels;

enum { TERRAIN_SIDE = 512, TERRAIN_HEIGHT = 128 };

/// Of the terrain's surface, in voxels.
double terrain_height(double x, double z);

/// For a scene of kind SCENE_VOXEL_TERRAIN, SCENE_VOXEL_PATTERN or SCENE_VOXEL_MODEL. The terrain starts at the origin.
dense_voxels voxels_open(const bench_scene *scene);
void voxels_free(dense_voxels *voxels);

vxs_volume *voxels_to_volume(const dense_voxels *voxels, bool with_densities);

#endif
