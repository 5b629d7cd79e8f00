// Short jobs are run once for each allocation that they make, with that one failing. The call that it hits must say
// so, and is made again; the job must then come to the same result, and leak nothing. Other calls have such tests
// beside their own.
#include "base/hash.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/lands.h"
#include "support/lump.h"
#include "support/planets.h"
#include "support/stage.h"
#include "support/yard.h"

#include <stdlib.h>

static test_heap heap;
static vxs_runtime runtime;
static vxs_volume_options storage;
static vxs_error error;
static uint64_t result;
static long calls_before;

/// Says whether the call has to be made again.
static bool has_failed(vxs_status status, const char *call) {
    const bool was_hit = calls_before < heap.failing_call && heap.calls >= heap.failing_call;
    assert_that(was_hit ? status == VXS_NO_MEMORY && error.status == status : status == VXS_OK,
                "with allocation %ld failing, %s gives %s: %s", heap.failing_call, call, vxs_status_name(status),
                error.message);
    return was_hit;
}

#define PERSIST(call)                                                                                                  \
    do {                                                                                                               \
        calls_before = heap.calls;                                                                                     \
        error = (vxs_error){0};                                                                                        \
    } while (has_failed(call, #call))

static void note(uint64_t value) {
    result = XXH3_64bits_withSeed(&value, sizeof value, result);
}

/// A writer that mixes the bytes into a hash.
static bool note_bytes(void *user, const void *bytes, size_t size) {
    uint64_t *hash = user;
    *hash = XXH3_64bits_withSeed(bytes, size, *hash);
    return true;
}

static void note_world(vxs_world *world) {
    note(vxs_world_get_info(world).hash);
    vxs_world_destroy(world);
}

static void note_volume(vxs_volume *volume) {
    note(vxs_volume_get_info(volume).hash);
    vxs_volume_destroy(volume);
}

typedef void job(void *input);

static void fail_each(job *run, void *input) {
    uint64_t want = 0;
    for (long failing = 0, calls = 0; failing <= calls; failing++) {
        heap = (test_heap){.failing_call = failing};
        result = 0;
        run(input);
        assert_int_equal(heap.live_blocks, 0);
        if (!failing)
            want = result, calls = heap.calls;
        assert_that(calls > 1 && result == want, "allocation %ld changes the result", failing);
    }
}

/// Two yards that a gap parts, with some of all that a scene can have.
static stage make_yards(double gap) {
    static const uint16_t samples[] = {0, 9, 20, 65535};
    static const double square[] = {0, 0, 3, 0, 3, 3};
    stage level = stage_create();
    shapes_box(&level.parts[PART_GROUND], 0, -1, 0, 4, 0, 4);
    shapes_box(&level.parts[PART_GROUND], 4 + gap, -1, 0, 12, 0, 4);
    shapes_sheet(&level.parts[PART_WATER], 0, 3, 1, 4, 0.5);
    level.heightmaps[level.scene.heightmap_count++] =
        (vxs_heightmap){samples, .columns = 2, .rows = 2, .origin = {0, 4}, .spacing = {2, 2}, .heights = {0, 1}};
    level.zones[level.scene.zone_count++] =
        (vxs_zone_def){{.name = gap > 2 ? "lawn" : "bed"}, square, .corner_count = 3};
    level.links[level.scene.link_count++] = (vxs_link){"rope", {3, 0, 1}, {10, 0, gap}, false};
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){2, 0, 2}, (vxs_point){3, 1, 3});
    stage_spawn(&level, 1, 0, 1);
    stage_point(&level, "well", 11, 0, 2);
    stage_point(&level, "gate", 1, 0, 2);
    return level;
}

static vxs_volume *make_ball(const vxs_volume_options *options) {
    vxs_volume *volume;
    const vxs_brush ball = {sizeof ball, VXS_BRUSH_BALL, .material = 1, .from = {4, 4, 4}, .radius = 3, .smooth = 1};
    PERSIST(vxs_volume_create(options, &volume, &error));
    PERSIST(vxs_volume_brush(volume, &ball, &error));
    return volume;
}

static void bake_and_trace(void *scene) {
    vxs_world *world;
    PERSIST(vxs_scene_bake(scene, &runtime, &world, &error));
    note_world(world);
    const vxs_span span = {-1, 1, .layer = VXS_LAYER_GROUND};
    vxs_origin origins[4];
    uint32_t count;
    PERSIST(vxs_scene_find_origins(scene, &runtime, (vxs_point){2.2, 0, 2.2}, &span, origins, 4, &count, &error));
    assert_int_equal(count, 3);
    note(origins[0].kind + 4 * origins[1].kind + 16 * origins[2].kind);
}

TEST(baking_a_whole_scene_and_finding_origins) {
    stage level = make_yards(2);
    heap = (test_heap){0};
    const vxs_swatch_use uses[256] = {0};
    const double shrunk[12] = {0.25, 0, 0, 1.2, 0, 0.25, 0, -1, 0, 0, 0.25, 1.2};
    vxs_volume *ball = make_ball(NULL);
    level.scene.volumes = &(vxs_placed_volume){ball, uses, .transform = shrunk};
    level.scene.volume_count = 1;
    stage_scene(&level);
    fail_each(bake_and_trace, &level.scene);
    vxs_volume_destroy(ball);
    stage_release(&level);
}

static void save_bake(void *scene) {
    vxs_baker *baker;
    uint64_t hash;
    const vxs_save_options saving = {sizeof saving, .mappable = 1};
    PERSIST(vxs_baker_create(&saving, &runtime.allocator, &baker, &error));
    PERSIST(vxs_baker_run(baker, scene, NULL, &error));
    PERSIST((hash = 0, vxs_baker_save_world(baker, &runtime, note_bytes, &hash, &error)));
    note(hash);
    PERSIST((hash = 0, vxs_baker_save_cache(baker, note_bytes, &hash, &error)));
    note(hash);
    vxs_baker_destroy(baker);
}

TEST(saving_a_bake_and_its_cache) {
    stage level = make_yards(2);
    stage_scene(&level);
    fail_each(save_bake, &level.scene);
    stage_release(&level);
}

static void inspect(void *input) {
    vxs_world **worlds = input, *coarse;
    vxs_fault faults[8];
    uint32_t count;
    PERSIST(vxs_world_check(worlds[0], NULL, &runtime, faults, 8, &count, &error));
    assert_true(count > 1);
    note(count);
    vxs_diff *diff;
    PERSIST(vxs_world_diff(worlds[0], worlds[1], &runtime, &diff, &error));
    note(vxs_diff_get(diff, &count)->columns);
    note(count);
    vxs_diff_destroy(diff);
    PERSIST(vxs_world_coarsen(worlds[0], 2, 3, &runtime, &coarse, &error));
    note_world(coarse);
}

static void sample(void *world) {
    const vxs_sampling_options options = {
        .size = sizeof options, &(vxs_point){0, -1, 0}, &(vxs_point){4, 1, 4}, &storage};
    vxs_volume *volume;
    PERSIST(vxs_world_sample(world, &options, &volume, NULL, &error));
    note_volume(volume);
}

TEST(checking_comparing_coarsening_and_sampling_a_world) {
    stage levels[] = {make_yards(2), make_yards(3)};
    vxs_world *worlds[] = {stage_bake(&levels[0]), stage_bake(&levels[1])};
    fail_each(inspect, worlds);
    fail_each(sample, worlds[0]);
    for (int index = 0; index < 2; index++) {
        vxs_world_destroy(worlds[index]);
        stage_release(&levels[index]);
    }
}

static void copy_a_hut(void *input) {
    const yard *site = input;
    tape file = {0};
    vxs_world *world;
    vxs_instance *instance;
    vxs_builder *builder;
    vxs_blueprint *drawn, *captured;
    const vxs_builder_options options = {sizeof options, .rules = VXS_RULE_SUPPORT};
    assert_ok(vxs_world_save(site->world, NULL, NULL, tape_append, &file, NULL));
    PERSIST(vxs_world_load(file.bytes, file.size, &runtime, &world, &error));
    PERSIST(vxs_instance_create(world, &instance, &error));
    PERSIST(vxs_instance_set_catalog(instance, site->catalog, &error));
    PERSIST(vxs_builder_create(instance, &options, &builder, &error));
    const vxs_part parts[] = {{"crate", {0, 0, 0}, 0}, {"wall", {3, 0, 3}, 0}};
    PERSIST(vxs_blueprint_create(parts, 2, &runtime.allocator, &drawn, &error));
    vxs_outcome outcome;
    const vxs_placing placing = {sizeof placing, .at = {2, 0, 2}, .yaw = 10, .snap = 1};
    PERSIST(vxs_blueprint_place(builder, drawn, &placing, &outcome, &error));
    const vxs_object wall = outcome.changes[1].piece.id;
    PERSIST(vxs_blueprint_capture(instance, &wall, 1, placing.at, &captured, &error));
    uint64_t hash;
    PERSIST((hash = 0, vxs_blueprint_save(captured, note_bytes, &hash, &error)));
    const vxs_aim aim = {sizeof aim, .type = "crate", .from = {1, 3, 6}, .to = {1, -1, 6}, .snap = 1};
    PERSIST(vxs_piece_aim(builder, &aim, NULL, &outcome, &error));
    uint32_t faults;
    PERSIST(vxs_piece_inspect(builder, wall, &faults, &error));
    PERSIST(vxs_link_set(instance, "rope", 2, &error));
    note(hash + faults + vxs_instance_get_info(instance).hash);
    vxs_blueprint_destroy(drawn);
    vxs_blueprint_destroy(captured);
    vxs_builder_destroy(builder);
    vxs_instance_destroy(instance);
    vxs_world_destroy(world);
    free(file.bytes);
}

TEST(blueprints_aiming_and_gates_on_links) {
    shapes ground = {0};
    shapes_box(&ground, 0, -1, 0, 8, 0, 8);
    yard site = yard_open(&ground, 0, NULL);
    fail_each(copy_a_hut, &site);
    yard_close(&site);
}

static void grow_and_save(void *unused) {
    (void)unused;
    vxs_volume *tree;
    uint64_t hash;
    PERSIST(vxs_volume_from_tree(&(vxs_tree_options){sizeof(vxs_tree_options), .height = 8}, &storage, &tree, &error));
    PERSIST((hash = 0, vxs_volume_save(tree, note_bytes, &hash, &error)));
    uint8_t coarse[8];
    PERSIST(vxs_voxels_read_level(tree, 2, (vxs_extent){{-1, 0, -1}, {1, 2, 1}}, coarse, NULL, &error));
    note(XXH3_64bits_withSeed(coarse, sizeof coarse, hash));
    note_volume(tree);
}

TEST(growing_a_tree_saving_it_and_reading_a_coarser_level) {
    fail_each(grow_and_save, NULL);
}

static void note_chunks(vxs_remesher *remesher, const vxs_volume *volume) {
    PERSIST(vxs_remesher_update(remesher, volume, (vxs_point){0}, &error));
    PERSIST(vxs_remesher_work(remesher, 0, NULL, NULL, &error));
    const vxs_chunk_changes shown = vxs_remesher_collect(remesher);
    assert_true(shown.is_current && shown.count);
    for (uint32_t index = 0; index < shown.count; index++)
        note(shown.changes[index].action + 4 * (uint64_t)shown.changes[index].chunk.surface.index_count);
}

static void remesh(void *unused) {
    (void)unused;
    vxs_volume *volume = make_ball(&storage);
    vxs_remesher *remesher;
    const vxs_remesh_options options = {.size = sizeof options, .allocator = runtime.allocator};
    PERSIST(vxs_remesher_create(&options, &remesher, &error));
    note_chunks(remesher, volume);
    const vxs_brush notch = {sizeof notch, .op = VXS_BRUSH_CARVE, .to = {4, 4, 4}};
    PERSIST(vxs_volume_brush(volume, &notch, &error));
    note_chunks(remesher, volume);
    vxs_remesher_destroy(remesher);
    note_volume(volume);
}

TEST(keeping_up_a_mesh) {
    fail_each(remesh, NULL);
}

static void dig_a_planet(void *def) {
    vxs_planet *planet;
    vxs_generator *generator;
    PERSIST(vxs_planet_create(def, &runtime.allocator, &planet, &error));
    PERSIST(vxs_generator_create(&runtime.allocator, &generator, &error));
    vxs_point ground;
    PERSIST(vxs_planet_find_ground(planet, generator, (vxs_point){0, 1, 0}, &ground, &error));
    const vxs_planet_edit pit = {sizeof pit, 0, ground, ground, .radius = 3};
    PERSIST(vxs_planet_edit_ground(planet, &pit, &error));
    vxs_planet_voxel voxel;
    PERSIST(vxs_planet_get_voxel(planet, generator, ground, &voxel, &error));
    assert_true(voxel.density < 0);
    PERSIST(vxs_planet_find_ground(planet, generator, ground, &ground, &error));
    uint64_t hash;
    PERSIST((hash = 0, vxs_planet_save(planet, note_bytes, &hash, &error)));
    note(XXH3_64bits_withSeed(&ground, sizeof ground, hash));
    PERSIST((hash = 0, vxs_planet_save_edits(planet, 0, note_bytes, &hash, &error)));
    note(hash);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(digging_probing_and_saving_a_planet) {
    vxs_planet_def def = plain_def(2, 0);
    fail_each(dig_a_planet, &def);
}

static void watch_bodies(void *unused) {
    (void)unused;
    vxs_world *world;
    PERSIST(vxs_world_bake(&(vxs_geometry){0}, NULL, &runtime, &world, &error));
    const long bytes = heap.live_bytes;
    vxs_neighbours *set;
    PERSIST(vxs_neighbours_create(world, &set, &error));
    const vxs_range range = {.size = sizeof range, .radius = 3};
    for (int index = 0; index < 80; index++) {
        vxs_body_id body;
        PERSIST(vxs_body_add(set, &(vxs_body_def){sizeof(vxs_body_def), .at.x = index}, &body, &error));
        PERSIST(vxs_body_watch(set, body, index % 2 ? &range : NULL, &error));
    }
    const vxs_watch_event *events;
    uint32_t count;
    PERSIST(vxs_neighbours_update(set, &events, &count, &error));
    note(count);
    const vxs_neighbours_info info = vxs_neighbours_get_info(set);
    assert_true(info.bodies == 80 && info.watchers == 40);
    assert_int_equal(info.memory_bytes, heap.live_bytes - bytes);
    vxs_neighbours_destroy(set);
    vxs_world_destroy(world);
}

TEST(adding_and_watching_bodies) {
    fail_each(watch_bodies, NULL);
}

/// For calls that take no error.
static vxs_status with_reason(vxs_status status) {
    error.status = status;
    return status;
}

static void search_by_every_means(vxs_search *search, const vxs_graph *graph) {
    const vxs_point from = {1, 0, 1}, goals[] = {{11, 0, 2}, {11, 0, 1}};
    const vxs_cost costs[] = {{"bed", 3, VXS_COST_ZONE}, {"rope", 0.1, VXS_COST_LINK}};
    const uint32_t size = sizeof(vxs_path_options);
    const vxs_path_options ways[] = {{.size = size},
                                     {size, .flags = VXS_PATH_EXACT},
                                     {size, .cost_count = 2, .costs = costs},
                                     {size, VXS_PATH_SIGHT, .range = 2}};
    vxs_path path;
    for (const vxs_path_options *options = ways; options < ways + 4; options++) {
        const uint32_t count = options->flags ? 1 : 2;
        PERSIST(with_reason(vxs_path_find_nearest(search, from, goals, count, options, &path)));
        note(XXH3_64bits(path.points, path.count * sizeof *path.points));
    }
    PERSIST(with_reason(vxs_reach_check(search, from, goals[0], NULL, NULL)));
    vxs_flow *flow;
    PERSIST(vxs_flow_create(graph, &flow, &error));
    PERSIST(vxs_flow_spread(flow, search, goals[0], 20, &ways[2], &error));
    PERSIST(with_reason(vxs_flow_follow(flow, search, from, 0, &path)));
    note(XXH3_64bits(path.points, path.count * sizeof *path.points));
    vxs_flow_destroy(flow);
    vxs_edge edge;
    PERSIST(vxs_edge_find(search, from, 9, NULL, &edge, &error));
    note(XXH3_64bits(&edge.point, sizeof edge.point));
}

static void search_past_a_gate(void *input) {
    const tape *file = input;
    vxs_world *world;
    vxs_graph *graph;
    vxs_search *search;
    vxs_instance *instance;
    PERSIST(vxs_world_load(file->bytes, file->size, &runtime, &world, &error));
    PERSIST(vxs_graph_build(world, NULL, &runtime, &graph, &error));
    PERSIST(vxs_search_create(graph, &search, &error));
    PERSIST(vxs_instance_create(world, &instance, &error));
    PERSIST(vxs_instance_add_graph(instance, graph, &error));
    const vxs_object_def gate = {sizeof gate, VXS_ROLE_GATE, .min = {2, 0, 0}, .max = {2.5, 2, 4}, .open_to = 1};
    PERSIST(vxs_object_add(instance, &gate, NULL, &error));
    vxs_search_use_instance(search, instance);
    search_by_every_means(search, graph);
    vxs_search_destroy(search);
    vxs_instance_destroy(instance);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

TEST(searching_with_costs_links_gates_and_ranges) {
    stage level = make_yards(2);
    vxs_world *world = stage_bake(&level);
    tape file = {0};
    assert_ok(vxs_world_save(world, NULL, NULL, tape_append, &file, NULL));
    fail_each(search_past_a_gate, &file);
    free(file.bytes);
    vxs_world_destroy(world);
    stage_release(&level);
}

static void set_a_scenery(void *planet) {
    vxs_scenery *scenery;
    vxs_land *land;
    const vxs_scenery_options options = {.size = sizeof options, .detail = 16, .allocator = runtime.allocator};
    const vxs_land_options patches = {.size = sizeof patches, .allocator = runtime.allocator};
    PERSIST(vxs_scenery_create(&options, &scenery, &error));
    PERSIST(vxs_land_create(planet, &patches, &land, &error));
    PERSIST(vxs_scenery_set_planet(scenery, planet, land, &error));
    PERSIST(vxs_scenery_update(scenery, &(vxs_viewer){.at.y = 1000}, &error));
    vxs_scenery_task *task;
    PERSIST(vxs_scenery_take(scenery, &task, &error));
    assert_non_null(task);
    vxs_scenery_finish(scenery, task);
    vxs_scenery_destroy(scenery);
    vxs_land_destroy(land);
}

TEST(setting_up_a_scenery) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_DESERT, 1000);
    fail_each(set_a_scenery, planet);
    vxs_planet_destroy(planet);
}

int main(void) {
    runtime = heap_runtime(&heap);
    storage = (vxs_volume_options){.size = sizeof storage, .allocator = runtime.allocator};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baking_a_whole_scene_and_finding_origins),
        cmocka_unit_test(saving_a_bake_and_its_cache),
        cmocka_unit_test(checking_comparing_coarsening_and_sampling_a_world),
        cmocka_unit_test(blueprints_aiming_and_gates_on_links),
        cmocka_unit_test(growing_a_tree_saving_it_and_reading_a_coarser_level),
        cmocka_unit_test(keeping_up_a_mesh),
        cmocka_unit_test(digging_probing_and_saving_a_planet),
        cmocka_unit_test(adding_and_watching_bodies),
        cmocka_unit_test(searching_with_costs_links_gates_and_ranges),
        cmocka_unit_test(setting_up_a_scenery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
