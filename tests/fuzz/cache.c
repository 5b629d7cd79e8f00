// The cache of the stage's bake, without its checksum. That scene is baked from it, and then one whose spawn has moved
// indoors, so that hollows are judged and filled anew from what was kept.
#include "fuzz/fuzz.h"

static vxs_scene_file *file;
static vxsi_sink world, cache;

static void bake_once(void) {
    if (file)
        return;
    vxs_baker *baker;
    world = cache = new_sink();
    REQUIRE(vxs_scene_file_open(path_of("stage.json"), NULL, &file, &failure));
    REQUIRE(vxs_baker_create(NULL, NULL, &baker, &failure));
    REQUIRE(vxs_baker_run(baker, vxs_scene_file_get_scene(file), NULL, &failure));
    REQUIRE(vxs_baker_save_world(baker, NULL, append, &world, &failure));
    REQUIRE(vxs_baker_save_cache(baker, append, &cache, &failure));
    vxs_baker_destroy(baker);
}

static bool bake_from(const vxsi_sink *kept, const vxs_scene *scene) {
    vxs_baker *baker;
    vxs_world *made;
    REQUIRE(vxs_baker_create(NULL, NULL, &baker, &failure));
    const bool bakes = succeeds(vxs_baker_load_cache(baker, kept->bytes.items, kept->bytes.count, world.bytes.items,
                                                     world.bytes.count, &failure)) &&
                       succeeds(vxs_baker_run(baker, scene, NULL, &failure));
    if (bakes && succeeds(vxs_baker_make_world(baker, NULL, &made, &failure))) {
        probe_world(made);
        vxs_world_destroy(made);
    }
    vxs_baker_destroy(baker);
    return bakes;
}

bool run_cache(vxsi_source input) {
    bake_once();
    vxs_scene scene = *vxs_scene_file_get_scene(file);
    vxsi_sink kept = seal(input);
    bool bakes = bake_from(&kept, &scene);
    scene.landmarks = &(vxs_landmark){"start", {1, 1, 8.5}, true}, scene.landmark_count = 1;
    bakes = bakes && bake_from(&kept, &scene);
    drop(&kept);
    return bakes;
}

void sow_cache(void) {
    bake_once();
    cache.bytes.count -= sizeof(uint64_t);
    sow(&cache);
}
