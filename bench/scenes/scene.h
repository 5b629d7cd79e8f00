// A scene, and all that either side makes of it. Each part is built on first use.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "peers/detour.h"
#include "voxspan/voxspan.h"

typedef enum scene_kind {
    SCENE_VALLEY = 1,
    SCENE_LEVEL = 2,
    SCENE_GRID_MAP = 4,
    SCENE_HEIGHTMAP = 8, ///< From here on, the rows read the file themselves.
    SCENE_VOXEL_MAP = 16,
    SCENE_SCENARIOS = 32,
    SCENE_VOXEL_TERRAIN = 64,
    SCENE_VOXEL_MODEL = 128,
    SCENE_VOXEL_PATTERN = 256,
    SCENE_PLANET = 512,
} scene_kind;

/// What a navmesh is tuned for.
typedef enum navmesh_use {
    FOR_STEPS,
    FOR_SHORT_PATHS,
    FOR_MID_PATHS,
    FOR_LONG_PATHS,
    FOR_BUILD_TIME,
    FOR_WEIGHTED_PATHS,
    FOR_SIZE,
    NAVMESH_USES
} navmesh_use;

typedef struct tiling {
    int tile;
    recast_partition partition;
} tiling;

typedef struct scene_source {
    const char *name;
    const char *file; ///< Inside VOXSPAN_DATA. NULL: it is generated.
    double scale;     ///< Of a level.
    scene_kind kind;
    int detail; ///< See `recast_settings`.
    tiling best[NAVMESH_USES];
} scene_source;

extern const scene_source scene_sources[];
extern const size_t scene_source_count;

extern const vxs_agent bench_agent;

typedef struct bench_scene {
    const scene_source *source;
    const char *name;
    triangles mesh;
    vxs_world *world;
    vxs_query *query;
    vxs_graph *graph;
    vxs_search *search;
    navmesh *navmesh;
    recast_settings navmesh_settings;
} bench_scene;

/// `data` is the folder of public data.
bench_scene scene_open(const scene_source *source, const char *data);
void scene_close(bench_scene *scene);

const vxs_world *scene_world(bench_scene *scene);
vxs_query *scene_query(bench_scene *scene);
const vxs_graph *scene_graph(bench_scene *scene);
vxs_search *scene_search(bench_scene *scene);

/// It lasts until the scene is asked for one with other settings.
const navmesh *scene_navmesh(bench_scene *scene, navmesh_use use);

/// The best settings, as changed by the command line.
recast_settings scene_recast_settings(const bench_scene *scene, navmesh_use use);
detour_settings default_detour_settings(void);

vxs_world *bake_triangles_at(const triangles *mesh, double cell, const vxs_runtime *runtime);

// With the grid and the agent of every row. `runtime` may be NULL.
vxs_world *bake_triangles(const triangles *mesh, const vxs_runtime *runtime);
vxs_graph *build_graph(const vxs_world *world, const vxs_runtime *runtime);

#endif
