// The scenes, each with the settings at which Recast and Detour measured best on it; see docs/performance.md.
#include "harness/support.h"
#include "scenes/scene.h"

#define W WATERSHED
#define M MONOTONE
#define L LAYERS

// clang-format off
const scene_source scene_sources[] = {
    // `best` is in the order of `navmesh_use`: steps, short, mid and long paths, build time, weighted, size.
    {"valley", SCENE_VALLEY, NULL, .detail = 12,
     .best = {{128, L}, {32, L}, {128, L}, {512, W}, {128, M}, {128, L}, {1024, W}}},
    {"dungeon", SCENE_LEVEL, "levels/recast/dungeon.obj", .scale = 1, .detail = 6,
     .best = {{32, M}, {32, L}, {64, L}, {64, L}, {0, M}}},
    {"nav_test", SCENE_LEVEL, "levels/recast/nav_test.obj", .scale = 1, .detail = 6,
     .best = {{32, L}, {32, L}, {0, W}, {0, W}, {0, M}}},
    {"zdm2", SCENE_LEVEL, "levels/cube2/zdm2.glb", .scale = 1, .detail = 12,
     .best = {{32, L}, {32, L}, {128, L}, {128, L}, {0, M}}},
    {"auster", SCENE_LEVEL, "levels/cube2/auster.obj", .scale = 0.1, .detail = 12,
     .best = {{32, M}, {32, L}, {256, L}, {0, W}, {128, M}}},
    {"brc202d", SCENE_GRID_MAP, "grids/dao/brc202d.map",
     .best = {[FOR_SHORT_PATHS] = {32, W}, {256, L}, {256, L}}},
    {"Paris", SCENE_GRID_MAP, "grids/cities/Paris_1_512.map",
     .best = {[FOR_SHORT_PATHS] = {32, W}, {64, L}, {512, W}}},
};
// clang-format on

const size_t scene_source_count = COUNT_OF(scene_sources);
