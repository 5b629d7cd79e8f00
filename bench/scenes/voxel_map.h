// The voxel maps of the Moving AI benchmarks, at 1 m a voxel, and their scenarios.
#ifndef BENCH_VOXEL_MAP_H
#define BENCH_VOXEL_MAP_H

#include "voxspan/world.h"

/// It has a shell of solid voxels all round, so a voxel's neighbours need no check.
typedef struct voxel_map {
    uint8_t *is_solid;
    int size[3]; ///< Without the shell.
} voxel_map;

typedef struct voxel_task {
    int from[3], to[3];
    double shortest; ///< As published.
} voxel_task;

static inline size_t voxel_index(const voxel_map *map, const int at[3]) {
    return ((size_t)(at[2] + 1) * (size_t)(map->size[1] + 2) + (size_t)(at[1] + 1)) * (size_t)(map->size[0] + 2) +
           (size_t)(at[0] + 1);
}

static inline size_t voxel_count(const voxel_map *map) {
    return voxel_index(map, map->size) + 1;
}

/// Free its `is_solid`.
voxel_map voxel_map_read(const char *path);

/// With cells of 1 m, and the map's bounds in plan.
vxs_world *voxel_map_bake(const voxel_map *map);

/// Reads every `stride`th scenario of the map at `path`. Free the result.
voxel_task *voxel_tasks_read(const char *path, size_t stride, size_t *count);

#endif
