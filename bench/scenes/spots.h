// Places to stand, from which steps, rays and paths are drawn.
#ifndef BENCH_SPOTS_H
#define BENCH_SPOTS_H

#include "scenes/scene.h"

typedef struct spot {
    vxs_point at;
    uint32_t polygon; ///< Detour's.
} spot;

/// Draws spots uniformly over the floor, on every storey, that both sides call walkable. The caller frees them.
spot *draw_spots(bench_scene *scene, const detour *peer, size_t count);

#endif
