// Plain 8-connected A* on a grid map, with no cutting of corners.
#ifndef BENCH_GRID_ASTAR_H
#define BENCH_GRID_ASTAR_H

#include "scenes/grid_map.h"

typedef struct grid_astar grid_astar;

grid_astar *grid_astar_create(const grid_map *map);
void grid_astar_destroy(grid_astar *search);

/// The length of the shortest route, which it follows back from the goal; infinite if there is none.
double grid_astar_find(grid_astar *search, const int from[2], const int to[2]);

#endif
