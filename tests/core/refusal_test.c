// Things that do not belong together, worlds that are partly loaded, and borrowings that fail: each is named.
#include "support/check.h"
#include "support/heap.h"
#include "support/lump.h"
#include "support/partial.h"
#include "support/planets.h"
#include "support/yard.h"

#include <stdlib.h>
#include <string.h>

static vxs_error error;

#define assert_refused(call, want, words)                                                                              \
    do {                                                                                                               \
        error = (vxs_error){0};                                                                                        \
        assert_int_equal(call, want);                                                                                  \
        assert_that(error.status == (want) && strstr(error.message, words), "it says: %s", error.message);             \
    } while (0)

/// Level ground round the origin, which lies in four regions.
static vxs_world *bake_square(double cell, vxs_frame frame) {
    shapes ground = {0};
    shapes_box(&ground, -6, -1, -6, 6, 0, 6);
    const vxs_mesh mesh = shapes_mesh(&ground);
    const vxs_bake_options options = {sizeof options, 32, cell, .frame = frame};
    const vxs_scene scene = {sizeof scene, .options = &options, .geometry = {&mesh, .mesh_count = 1},
                             .landmarks = &(vxs_landmark){.name = "well"}, .landmark_count = 1};
    vxs_world *world;
    assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
    shapes_release(&ground);
    return world;
}

TEST(what_was_made_for_another_frame_is_refused) {
    vxs_world *world = bake_square(0.25, VXS_FRAME_GLTF), *unity = bake_square(0.25, VXS_FRAME_UNITY);
    vxs_catalog *catalog, *loaded;
    vxs_instance *instance, *copy;
    vxs_diff *diff;
    tape file = {0};
    assert_ok(yard_catalog(unity, NULL, NULL, &catalog));
    assert_ok(vxs_catalog_save(catalog, tape_append, &file, NULL));
    assert_ok(vxs_instance_create(world, &instance, NULL));
    assert_refused(vxs_instance_set_catalog(instance, catalog, &error), VXS_INVALID, "another frame");
    assert_refused(vxs_catalog_load(world, file.bytes, file.size, NULL, &loaded, &error), VXS_INVALID, "another frame");
    assert_refused(vxs_instance_copy(instance, unity, &copy, &error), VXS_INVALID, "another frame");
    assert_refused(vxs_world_diff(world, unity, NULL, &diff, &error), VXS_INVALID, "different frames");
    free(file.bytes);
    vxs_instance_destroy(instance);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(unity);
    vxs_world_destroy(world);
}

TEST(what_was_made_for_another_grid_is_refused) {
    vxs_world *world = bake_square(0.25, VXS_FRAME_GLTF), *coarse = bake_square(0.5, VXS_FRAME_GLTF);
    vxs_profile *profile;
    vxs_neighbours *set;
    vxs_instance *instance;
    vxs_query *query;
    assert_ok(vxs_profile_create(coarse, NULL, NULL, &profile, NULL));
    assert_ok(vxs_neighbours_create(coarse, &set, NULL));
    assert_ok(vxs_instance_create(world, &instance, NULL));
    assert_ok(vxs_query_create(world, &query, NULL));
    vxs_graph *graph;
    vxs_builder *builder;
    vxs_character body = {0};
    assert_refused(vxs_graph_build_for_profile(world, profile, NULL, &graph, &error), VXS_INVALID, "another cell size");
    const vxs_builder_options options = {.size = sizeof options, .bodies = set};
    assert_refused(vxs_builder_create(instance, &options, &builder, &error), VXS_INVALID, "another grid");
    assert_int_equal(vxs_character_place(query, profile, (vxs_point){0}, &body), VXS_INVALID);
    assert_int_equal(vxs_character_step(query, profile, &body, (vxs_input){0}, NULL, 0, NULL), VXS_INVALID);
    assert_non_null(strstr(vxs_query_get_cause(query), "profile"));
    vxs_query_destroy(query);
    vxs_instance_destroy(instance);
    vxs_neighbours_destroy(set);
    vxs_profile_destroy(profile);
    vxs_world_destroy(coarse);
    vxs_world_destroy(world);
}

TEST(a_crowd_keeps_its_grid_its_tick_rate_and_its_graphs) {
    vxs_world *world = bake_square(0.25, VXS_FRAME_GLTF), *coarse = bake_square(0.5, VXS_FRAME_GLTF);
    vxs_abilities hasty = VXS_ABILITIES_DEFAULT;
    hasty.tick_rate = 60;
    vxs_profile *profiles[3];
    vxs_graph *graph;
    assert_ok(vxs_profile_create(world, NULL, NULL, &profiles[0], NULL));
    assert_ok(vxs_profile_create(world, NULL, &hasty, &profiles[1], NULL));
    assert_ok(vxs_profile_create(coarse, NULL, NULL, &profiles[2], NULL));
    assert_ok(vxs_graph_build(world, NULL, NULL, &graph, NULL));
    vxs_actor_kind kind = {profiles[0], graph};
    vxs_crowd_def def = {sizeof def, 1, &kind, .world = world};
    vxs_crowd *crowd;
    assert_ok(vxs_crowd_create(&def, &crowd, NULL));
    kind.graph = NULL;
    assert_refused(vxs_crowd_set(crowd, &def, &error), VXS_INVALID, "has a graph");
    kind.profile = profiles[1];
    assert_refused(vxs_crowd_set(crowd, &def, &error), VXS_INVALID, "tick rate");
    kind.profile = profiles[2], def.world = coarse;
    assert_refused(vxs_crowd_set(crowd, &def, &error), VXS_INVALID, "another cell size");
    vxs_crowd_destroy(crowd);
    vxs_graph_destroy(graph);
    for (int index = 0; index < 3; index++)
        vxs_profile_destroy(profiles[index]);
    vxs_world_destroy(coarse);
    vxs_world_destroy(world);
}

static bool is_western(void *user, vxs_region region) {
    (void)user;
    return region.x < 0;
}

TEST(no_answer_is_made_up_for_a_region_that_is_not_loaded) {
    vxs_world *whole = bake_square(0.25, VXS_FRAME_GLTF), *part = partial_world(whole, is_western, NULL), *coarse;
    vxs_diff *diff;
    vxs_volume *volume;
    uint32_t count;
    assert_refused(vxs_world_check(part, NULL, NULL, NULL, 0, &count, &error), VXS_NOT_LOADED, "loaded whole");
    assert_refused(vxs_world_coarsen(part, 2, 2, NULL, &coarse, &error), VXS_NOT_LOADED, "loaded whole");
    assert_refused(vxs_world_diff(whole, part, NULL, &diff, &error), VXS_NOT_LOADED, "loaded whole");
    assert_refused(vxs_world_sample(part, NULL, &volume, NULL, &error), VXS_NOT_LOADED, "is not loaded");

    const vxs_point east = {3, 0, 3};
    vxs_query *query;
    vxs_profile *profile;
    vxs_character body;
    vxs_footing footing;
    assert_ok(vxs_query_create(whole, &query, NULL));
    assert_ok(vxs_profile_create(whole, NULL, NULL, &profile, NULL));
    assert_ok(vxs_character_place(query, profile, east, &body));
    vxs_query_use_world(query, part);
    assert_int_equal(vxs_zones_find(query, east, NULL, 0, &count), VXS_NOT_LOADED);
    assert_int_equal(vxs_character_get_footing(query, profile, &body, &footing, NULL, 0), VXS_NOT_LOADED);
    assert_int_equal(vxs_character_place(query, profile, east, &body), VXS_NOT_LOADED);
    assert_int_equal(vxs_query_get_missing_region(query).x, 0);

    vxs_graph *graph;
    vxs_search *search;
    vxs_flow *flow;
    vxs_path path;
    assert_ok(vxs_graph_build(part, NULL, NULL, &graph, NULL));
    assert_ok(vxs_search_create(graph, &search, NULL));
    assert_ok(vxs_flow_create(graph, &flow, NULL));
    assert_int_equal(vxs_path_find(search, east, (vxs_point){-3, 0, 3}, NULL, &path), VXS_NOT_LOADED);
    assert_refused(vxs_flow_spread(flow, search, east, 9, NULL, &error), VXS_NOT_LOADED, "not loaded");
    vxs_flow_destroy(flow);
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    vxs_profile_destroy(profile);
    vxs_query_destroy(query);
    vxs_world_destroy(part);
    vxs_world_destroy(whole);
}

static void assert_allocator_refused(const vxs_runtime runtime) {
    const vxs_allocator half = runtime.allocator;
    const vxs_planet_def def = planet_def(1, VXS_STYLE_DESERT, 0);
    vxs_world *world;
    vxs_baker *baker;
    vxs_mesher *mesher;
    vxs_volume *volume;
    vxs_remesher *remesher;
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_scenery *scenery;
    vxs_blueprint *blueprint;
    assert_refused(vxs_world_bake(&(vxs_geometry){0}, NULL, &runtime, &world, &error), VXS_INVALID, "release");
    assert_refused(vxs_baker_create(NULL, &half, &baker, &error), VXS_INVALID, "release");
    assert_refused(vxs_mesher_create(&half, &mesher, &error), VXS_INVALID, "release");
    const vxs_volume_options storage = {.size = sizeof storage, .allocator = half};
    assert_refused(vxs_volume_create(&storage, &volume, &error), VXS_INVALID, "release");
    const vxs_remesh_options meshing = {.size = sizeof meshing, .allocator = half};
    assert_refused(vxs_remesher_create(&meshing, &remesher, &error), VXS_INVALID, "release");
    assert_refused(vxs_planet_create(&def, &half, &planet, &error), VXS_INVALID, "release");
    assert_refused(vxs_generator_create(&half, &generator, &error), VXS_INVALID, "release");
    const vxs_scenery_options showing = {.size = sizeof showing, .allocator = half};
    assert_refused(vxs_scenery_create(&showing, &scenery, &error), VXS_INVALID, "release");
    assert_refused(vxs_blueprint_create(&(vxs_part){.type = "wall"}, 1, &half, &blueprint, &error), VXS_INVALID,
                   "release");
    assert_refused(vxs_blueprint_load("", 0, &half, &blueprint, &error), VXS_INVALID, "release");
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    tape file = {0};
    assert_refused(vxs_vox_save((const vxs_volume *[]){volume}, 1, &half, tape_append, &file, &error), VXS_INVALID,
                   "release");
    vxs_volume_destroy(volume);
}

TEST(half_an_allocator_is_never_called) {
    test_heap heap = {0};
    vxs_runtime only_allocates = heap_runtime(&heap), only_releases = only_allocates;
    only_allocates.allocator.release = NULL;
    only_releases.allocator.allocate = NULL;
    assert_allocator_refused(only_allocates);
    assert_allocator_refused(only_releases);
    assert_int_equal(heap.calls, 0);
}

/// Each write of a save fails in turn, and no other follows it.
#define assert_stops_writing(save)                                                                                     \
    for (long failing = 1, has_failed = true; has_failed; failing++) {                                                 \
        tape file = {.failing_call = failing};                                                                         \
        error = (vxs_error){0};                                                                                        \
        const vxs_status status = save;                                                                                \
        has_failed = file.calls >= failing;                                                                            \
        assert_true(has_failed ? status == VXS_IO &&file.calls == failing : status == VXS_OK && failing > 1);          \
        assert_int_equal(error.status, status);                                                                        \
        free(file.bytes);                                                                                              \
    }

TEST(a_writer_that_fails_ends_any_save) {
    yard site = yard_open(NULL, 0, NULL);
    vxs_planet *planet = planet_make(1, VXS_STYLE_DESERT, 0);
    vxs_volume *tree;
    assert_ok(vxs_volume_from_tree(&(vxs_tree_options){sizeof(vxs_tree_options), .height = 8}, NULL, &tree, NULL));
    assert_stops_writing(vxs_instance_save(site.instance, NULL, tape_append, &file, &error));
    assert_stops_writing(vxs_catalog_save(site.catalog, tape_append, &file, &error));
    assert_stops_writing(vxs_planet_save(planet, tape_append, &file, &error));
    assert_stops_writing(vxs_volume_save(tree, tape_append, &file, &error));
    assert_stops_writing(vxs_vox_save((const vxs_volume *[]){tree}, 1, NULL, tape_append, &file, &error));
    vxs_volume_destroy(tree);
    vxs_planet_destroy(planet);
    yard_close(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_made_for_another_frame_is_refused),
        cmocka_unit_test(what_was_made_for_another_grid_is_refused),
        cmocka_unit_test(a_crowd_keeps_its_grid_its_tick_rate_and_its_graphs),
        cmocka_unit_test(no_answer_is_made_up_for_a_region_that_is_not_loaded),
        cmocka_unit_test(half_an_allocator_is_never_called),
        cmocka_unit_test(a_writer_that_fails_ends_any_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
