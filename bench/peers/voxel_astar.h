// Plain A* over the 26 neighbours of a voxel, with the rule of the Moving AI benchmarks: no move cuts a corner.
#ifndef BENCH_VOXEL_ASTAR_H
#define BENCH_VOXEL_ASTAR_H

#include "scenes/voxel_map.h"

typedef struct voxel_astar voxel_astar;

/// The map must outlive it.
voxel_astar *voxel_astar_create(const voxel_map *map);
void voxel_astar_destroy(voxel_astar *search);

/// Traces the shortest route, and returns its length. Infinite if there is none.
double voxel_astar_find(voxel_astar *search, const int from[3], const int to[3]);

#endif
