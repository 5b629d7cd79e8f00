// The scenes, each with the settings at which Recast and Detour measured best on it; see docs/performance.md.
#include "harness/support.h"
#include "scenes/scene.h"

#define W WATERSHED
#define M MONOTONE
#define L LAYERS

// clang-format off
const scene_source scene_sources[] = {
    // First, as a child process's peak of memory starts from that of its parent.
    {"alps", "heightmaps/alps-montblanc.png", .kind = SCENE_HEIGHTMAP},
    // `best` is in the order of `navmesh_use`: steps, short, mid and long paths, build time, weighted, size.
    {"valley", NULL, .kind = SCENE_VALLEY, .detail = 12,
     .best = {{128, L}, {32, L}, {128, L}, {512, W}, {128, M}, {128, L}, {1024, W}}},
    {"dungeon", "levels/recast/dungeon.obj", .kind = SCENE_LEVEL, .scale = 1, .detail = 6,
     .best = {{32, M}, {32, L}, {64, L}, {64, L}, {0, M}}},
    {"nav_test", "levels/recast/nav_test.obj", .kind = SCENE_LEVEL, .scale = 1, .detail = 6,
     .best = {{32, L}, {32, L}, {0, W}, {0, W}, {0, M}}},
    {"zdm2", "levels/cube2/zdm2.glb", .kind = SCENE_LEVEL, .scale = 1, .detail = 12,
     .best = {{32, L}, {32, L}, {128, L}, {128, L}, {0, M}}},
    {"auster", "levels/cube2/auster.obj", .kind = SCENE_LEVEL, .scale = 0.1, .detail = 12,
     .best = {{32, M}, {32, L}, {256, L}, {0, W}, {128, M}}},
    {"brc202d", "grids/dao/brc202d.map", .kind = SCENE_GRID_MAP,
     .best = {[FOR_SHORT_PATHS] = {32, W}, {256, L}, {256, L}}},
    {"Paris", "grids/cities/Paris_1_512.map", .kind = SCENE_GRID_MAP,
     .best = {[FOR_SHORT_PATHS] = {32, W}, {64, L}, {512, W}}},
    {"AR0011SR.map", "grids/bg512/AR0011SR.map", .kind = SCENE_SCENARIOS},
    {"Berlin_0_256.map", "grids/cities/Berlin_0_256.map", .kind = SCENE_SCENARIOS},
    {"Paris_1_512.map", "grids/cities/Paris_1_512.map", .kind = SCENE_SCENARIOS},
    {"ht_chantry.map", "grids/da2/ht_chantry.map", .kind = SCENE_SCENARIOS},
    {"arena.map", "grids/dao/arena.map", .kind = SCENE_SCENARIOS},
    {"brc202d.map", "grids/dao/brc202d.map", .kind = SCENE_SCENARIOS},
    {"den520d.map", "grids/dao/den520d.map", .kind = SCENE_SCENARIOS},
    {"maze512-32-0.map", "grids/mazes/maze512-32-0.map", .kind = SCENE_SCENARIOS},
    {"random512-10-0.map", "grids/random/random512-10-0.map", .kind = SCENE_SCENARIOS},
    {"64room_000.map", "grids/rooms/64room_000.map", .kind = SCENE_SCENARIOS},
    {"8room_000.map", "grids/rooms/8room_000.map", .kind = SCENE_SCENARIOS},
    {"Simple", "voxel3d/Simple.3dmap", .kind = SCENE_VOXEL_MAP},
    {"Complex", "voxel3d/Complex.3dmap", .kind = SCENE_VOXEL_MAP},
    {"A1", "voxel3d/A1.3dmap", .kind = SCENE_VOXEL_MAP},
    {"terrain", NULL, .kind = SCENE_VOXEL_TERRAIN},
    {"sphere", NULL, .kind = SCENE_VOXEL_PATTERN},
    {"random", NULL, .kind = SCENE_VOXEL_PATTERN},
    {"colours", NULL, .kind = SCENE_VOXEL_PATTERN},
    {"checkerboard", NULL, .kind = SCENE_VOXEL_PATTERN},
    {"store11", "vox/mmmm/scene_store11.vox", .kind = SCENE_VOXEL_MODEL},
    {"church1", "vox/mmmm/scene_church1.vox", .kind = SCENE_VOXEL_MODEL},
    {"house5", "vox/mmmm/scene_house5.vox", .kind = SCENE_VOXEL_MODEL},
    {"park", "vox/mmmm/scene_park.vox", .kind = SCENE_VOXEL_MODEL},
    {"planet", NULL, .kind = SCENE_PLANET},
};
// clang-format on

const size_t scene_source_count = COUNT_OF(scene_sources);
