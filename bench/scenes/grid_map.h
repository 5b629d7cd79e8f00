// Moving AI's grid maps and their scenarios.
#ifndef BENCH_GRID_MAP_H
#define BENCH_GRID_MAP_H

#include "voxspan/world.h"

typedef struct grid_map {
    char *tiles; ///< Row by row. The caller frees them.
    int width, height;
} grid_map;

grid_map grid_map_read(const char *path);

/// False outside the map.
bool grid_map_is_open(const grid_map *map, int x, int z);

/// A floor for each open tile, in cells of one tile.
vxs_world *grid_map_bake(const grid_map *map);

typedef struct grid_task {
    int from[2], to[2];
    double shortest;
} grid_task;

/// About `most` of the scenarios beside a map, evenly from the shortest to the longest. The caller frees them.
grid_task *grid_tasks_read(const char *map_path, size_t most, size_t *count);

#endif
