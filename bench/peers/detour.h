// Detour, which answers moves and paths on a navmesh.
#ifndef BENCH_DETOUR_H
#define BENCH_DETOUR_H

#include "peers/floats.h"
#include "peers/recast.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DETOUR_MOST_NODES = 65535 };

typedef struct detour_settings {
    int nodes;       ///< In the search's pool.
    float extent;    ///< Metres that a point may be moved in plan to find its polygon.
    float area_cost; ///< Below 1, the search is greedier: faster, with longer paths.
} detour_settings;

typedef struct detour detour;

detour *detour_create(const navmesh *mesh, detour_settings settings);
void detour_destroy(detour *query);

/// The polygon that lies under or over `at`, within the agent's climb; else 0.
uint32_t detour_locate(const detour *query, vxs_point at);

/// Whether any route joins two polygons. It floods each island once.
bool detour_joined(detour *query, uint32_t a, uint32_t b);

/// Whether the navmesh has an edge within `distance` of a point on `polygon`.
bool detour_near_edge(const detour *query, uint32_t polygon, const float at[3], float distance);

/// `moveAlongSurface` and `getPolyHeight`. Returns false if it finds no height.
bool detour_step(const detour *query, uint32_t polygon, const float_segment *step, float end[3]);

/// `findNearestPoly` twice, `findPath` and `findStraightPath`. Returns false unless the path is complete.
bool detour_find_path(detour *query, const float_segment *ends);

// Of the latest path.
double detour_plan_length(const detour *query);
int detour_nodes_used(const detour *query);

#ifdef __cplusplus
}
#endif
#endif
