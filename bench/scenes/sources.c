// The scenes, each with the settings at which Recast and Detour measured best on it.
#include "harness/support.h"
#include "scenes/scene.h"

#define USUAL                                                                                                          \
    { 64, WATERSHED, 0, 6, true }
#define ALL                                                                                                            \
    { USUAL, USUAL, USUAL, USUAL, USUAL, USUAL, USUAL }

const scene_source scene_sources[] = {
    {"valley", SCENE_VALLEY, NULL, 1, ALL},
    {"dungeon", SCENE_LEVEL, "levels/recast/dungeon.obj", 1, ALL},
    {"nav_test", SCENE_LEVEL, "levels/recast/nav_test.obj", 1, ALL},
    {"zdm2", SCENE_LEVEL, "levels/cube2/zdm2.glb", 1, ALL},
    {"auster", SCENE_LEVEL, "levels/cube2/auster.obj", 0.1, ALL},
    {"brc202d", SCENE_GRID_MAP, "grids/dao/brc202d.map", 1, ALL},
    {"Paris", SCENE_GRID_MAP, "grids/cities/Paris_1_512.map", 1, ALL},
};

const size_t scene_source_count = COUNT_OF(scene_sources);
