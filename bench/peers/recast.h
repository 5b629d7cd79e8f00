// Recast, which builds navmeshes.
#ifndef BENCH_RECAST_H
#define BENCH_RECAST_H

#include "scenes/triangles.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RECAST_HEIGHT_STEP 0.1

typedef enum recast_partition { WATERSHED, MONOTONE, LAYERS } recast_partition;

typedef struct recast_settings {
    int tile; ///< Cells along a tile's side. 0: one tile for the whole scene.
    recast_partition partition;
    int edge;   ///< The longest edge along a wall, in cells. 0: any.
    int detail; ///< Cells between height samples. 0: none.
    bool tree;  ///< Whether each tile gets a tree of its polygons' bounds.
} recast_settings;

/// The whole scene's spans.
typedef struct heightfield heightfield;

/// Finds the bounds and marks the walkable triangles: all that comes before `heightfield_rasterize`.
heightfield *heightfield_prepare(const triangles *mesh);
void heightfield_rasterize(heightfield *field);
void heightfield_clear(heightfield *field);
void heightfield_destroy(heightfield *field);

/// The top of the highest span in the column at `at`; NaN if it is empty.
double heightfield_top(const heightfield *field, vxs_point at);

/// Filters the spans, and measures their compact form without its distance field.
size_t heightfield_compact_bytes(heightfield *field);

#ifdef __cplusplus
using navmesh = class dtNavMesh;
#else
typedef struct dtNavMesh navmesh;
#endif

navmesh *navmesh_build(const triangles *mesh, recast_settings settings);
void navmesh_destroy(navmesh *mesh);

/// The triangles of the tile that holds `spot`, with those `added` there, ready for building it again.
typedef struct tile_source tile_source;

tile_source *tile_source_make(const triangles *mesh, recast_settings settings, vxs_point spot, const triangles *added);
void tile_source_destroy(tile_source *source);

/// Builds the tile's data, and frees it. False if it has no polygons.
bool tile_source_build(tile_source *source);

/// Of the tiles' data, which is also what a game saves.
size_t navmesh_bytes(const navmesh *mesh);

#ifdef __cplusplus
}
#endif
#endif
