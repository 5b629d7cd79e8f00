// Dug instances, against a fresh bake and a fresh graph.
#include "support/heap.h"
#include "support/hills.h"
#include "support/partial.h"

#include <stdlib.h>
#include <string.h>

/// An instance with a graph, and what reads it.
typedef struct site {
    vxs_world *world;
    vxs_instance *instance;
    vxs_graph *graph;
    vxs_search *search;
    vxs_query *query;
} site;

static site open_site(vxs_world *world) {
    site made = {world, .query = hills_query(world)};
    assert_ok(vxs_instance_create(world, &made.instance, NULL));
    assert_ok(vxs_graph_build(world, NULL, NULL, &made.graph, NULL));
    assert_ok(vxs_instance_add_graph(made.instance, made.graph, NULL));
    assert_ok(vxs_search_create(made.graph, &made.search, NULL));
    vxs_search_use_instance(made.search, made.instance);
    vxs_query_use_instance(made.query, made.instance);
    return made;
}

static void close_site(site *made) {
    vxs_search_destroy(made->search);
    vxs_query_destroy(made->query);
    vxs_instance_destroy(made->instance);
    vxs_graph_destroy(made->graph);
    vxs_world_destroy(made->world);
}

static void assert_same_columns(vxs_query *one, vxs_query *other, double cell, int half) {
    for (int z = -half; z < half; z++) {
        for (int x = -half; x < half; x++) {
            const vxs_point at = {(x + 0.5) * cell, 0, (z + 0.5) * cell};
            vxs_span a[HILLS_MOST_SPANS], b[HILLS_MOST_SPANS];
            const uint32_t count = hills_column(one, at, a);
            assert_int_equal(count, hills_column(other, at, b));
            for (uint32_t index = 0; index < count; index++)
                assert_that(a[index].bottom == b[index].bottom && a[index].top == b[index].top &&
                                a[index].top_slope == b[index].top_slope && a[index].layer == b[index].layer &&
                                a[index].flattest_slope == b[index].flattest_slope &&
                                !strcmp(hills_material(one, a[index]), hills_material(other, b[index])),
                            "span %u of cell %d, %d", index, x, z);
        }
    }
}

/// Returns how many goals were reached.
static int assert_same_ways(const site *dug, const site *fresh, rng *random, double half) {
    int reached = 0;
    for (int count = 0; count < 25; count++) {
        vxs_point from = hills_random_point(random, half), to = hills_random_point(random, half);
        vxs_hit a, b;
        assert_ok(vxs_ray_cast(dug->query, from, to, 0, &a));
        assert_ok(vxs_ray_cast(fresh->query, from, to, 0, &b));
        assert_memory_equal(&a.point, &b.point, sizeof a.point);
        from.y = to.y = 0;
        vxs_move walked, wanted;
        assert_int_equal(vxs_move_check(dug->query, NULL, from, to, &walked),
                         vxs_move_check(fresh->query, NULL, from, to, &wanted));
        assert_memory_equal(&walked.point, &wanted.point, sizeof walked.point);
        vxs_path mended, built;
        const vxs_path_options exact = {sizeof exact, .flags = VXS_PATH_EXACT};
        const vxs_status status = vxs_path_find(fresh->search, from, to, NULL, &built);
        assert_int_equal(vxs_path_find(dug->search, from, to, NULL, &mended), status);
        if (status != VXS_OK)
            continue;
        mended.stamp = 0;
        assert_ok(vxs_path_check(fresh->search, NULL, &mended));
        assert_ok(vxs_path_find(dug->search, from, to, &exact, &mended));
        assert_ok(vxs_path_find(fresh->search, from, to, &exact, &built));
        assert_near(mended.length, built.length, 0.02 * built.length);
        reached++;
    }
    return reached;
}

TEST(a_dug_instance_equals_a_fresh_bake_and_a_fresh_graph) {
    static const double voxels[] = {0.25, 0.5, 0.11, 0.37};
    int reached = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        rng random = {seed};
        const vxs_placement placement = {
            sizeof placement, voxels[seed], {0.13 * (double)seed, 0.021 * (double)seed, 0}};
        const vxs_bake_options options = {.region = 64};
        const vxs_object_def wall = {sizeof wall, .min = {-3, -1, 1}, .max = {2, 2, 1.5}, .yaw = 20};
        vxs_volume *volume = hills_random(&random, seed % 2), *first = hills_copy(volume);
        site dug = open_site(hills_bake(volume, placement, options));
        vxs_object object;
        assert_ok(vxs_object_add(dug.instance, &wall, &object, NULL));
        for (int round = 0; round < 5; round++) {
            for (int edit = 0; edit < 4; edit++) {
                vxs_volume *before = hills_copy(volume);
                hills_brush_randomly(volume, &random, true);
                assert_ok(vxs_instance_dig(dug.instance, volume, before, &placement, NULL));
                vxs_volume_destroy(before);
            }
            site fresh = open_site(hills_bake(volume, placement, options));
            assert_ok(vxs_object_add(fresh.instance, &wall, NULL, NULL));
            assert_same_columns(dug.query, fresh.query, 0.25, (int)((HILLS_HALF + 16) * placement.voxel * 4));
            reached += assert_same_ways(&dug, &fresh, &random, HILLS_HALF * placement.voxel);
            close_site(&fresh);
        }
        assert_ok(vxs_object_remove(dug.instance, object, NULL));
        assert_ok(vxs_instance_dig(dug.instance, first, volume, &placement, NULL));
        assert_int_equal(vxs_instance_get_info(dug.instance).hash, 0);
        assert_int_equal(vxs_instance_get_info(dug.instance).tiles, 0);
        close_site(&dug);
        vxs_volume_destroy(first);
        vxs_volume_destroy(volume);
    }
    assert_true(reached > 100);
}

static const vxs_placement half_metre = {sizeof half_metre, .voxel = 0.5};
static const vxs_point west = {-7, 0, 0}, east = {7, 0, 0};

TEST(a_tunnel_is_walked_at_once_and_by_copies_but_not_by_earlier_snapshots) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    site made = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    const vxs_snapshot *snapshot;
    vxs_path path;
    assert_ok(vxs_instance_snapshot(made.instance, &snapshot, NULL));
    assert_ok(vxs_instance_dig(made.instance, tunnel, ridge, &half_metre, NULL));
    assert_ok(vxs_path_find(made.search, west, east, NULL, &path));
    assert_near(path.length, 14, 0.3);
    vxs_search_use_snapshot(made.search, snapshot);
    assert_int_equal(vxs_path_find(made.search, west, east, NULL, &path), VXS_UNREACHABLE);
    vxs_world *twin = hills_bake(ridge, half_metre, (vxs_bake_options){0});
    for (int onto_twin = 0; onto_twin < 2; onto_twin++) {
        vxs_instance *copy;
        assert_ok(vxs_instance_copy(made.instance, onto_twin ? twin : NULL, &copy, NULL));
        assert_int_equal(vxs_instance_get_info(copy).hash, vxs_instance_get_info(made.instance).hash);
        assert_ok(vxs_instance_dig(copy, ridge, tunnel, &half_metre, NULL));
        assert_int_equal(vxs_instance_get_info(copy).tiles, 0);
        vxs_instance_destroy(copy);
    }
    vxs_world_destroy(twin);
    vxs_snapshot_release(snapshot);
    close_site(&made);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

TEST(a_renamed_swatch_reaches_every_span) {
    vxs_volume *ridge = hills_ridge(), *renamed = hills_copy(ridge);
    vxs_palette palette = *vxs_volume_get_palette(ridge);
    palette.swatches[1] = (vxs_swatch){.name = "grass"};
    palette.swatches[2] = (vxs_swatch){.rgba = {255, 136, 10, 255}};
    assert_ok(vxs_volume_set_palette(renamed, &palette, NULL));
    site dug = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    site fresh = open_site(hills_bake(renamed, half_metre, (vxs_bake_options){0}));
    assert_ok(vxs_instance_dig(dug.instance, renamed, ridge, &half_metre, NULL));
    assert_same_columns(dug.query, fresh.query, 0.25, 44);
    assert_int_equal(vxs_world_get_info(fresh.world).materials, 2);
    assert_string_equal(vxs_world_get_material(fresh.world, 0).name, "#ff880a");
    assert_int_equal(vxs_material_get_colour("#ff880a"), 0xFF880A);
    close_site(&dug);
    close_site(&fresh);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(renamed);
}

TEST(dug_ground_keeps_its_material_while_others_come_and_go) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    site dug = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    site fresh = open_site(hills_bake(tunnel, half_metre, (vxs_bake_options){0}));
    assert_ok(vxs_instance_dig(dug.instance, tunnel, ridge, &half_metre, NULL));
    for (int count = 0; count < 1100; count++) {
        const char name[] = {(char)('A' + count / 50), (char)('A' + count % 50), 0};
        const vxs_object_def box = {sizeof box, .max = {1, 1, 1}, .material = {name, 0}, .off = true};
        vxs_object object;
        assert_ok(vxs_object_add(dug.instance, &box, &object, NULL));
        assert_ok(vxs_object_remove(dug.instance, object, NULL));
    }
    assert_same_columns(dug.query, fresh.query, 0.25, 20);
    close_site(&dug);
    close_site(&fresh);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_world *world = NULL;
    for (long call = 1; !world; call++) {
        heap.failing_call = heap.calls + call;
        const vxs_status status = vxs_volume_bake(ridge, &half_metre, NULL, &runtime, &world, NULL);
        assert_true(status == VXS_OK || (status == VXS_NO_MEMORY && heap.live_blocks == 0));
    }
    heap.failing_call = 0;
    site made = open_site(world);
    vxs_status status = VXS_NO_MEMORY;
    for (long call = 1; status == VXS_NO_MEMORY; call++) {
        assert_int_equal(vxs_instance_get_info(made.instance).hash, 0);
        assert_int_equal(vxs_instance_get_info(made.instance).tiles, 0);
        heap.failing_call = heap.calls + call;
        status = vxs_instance_dig(made.instance, tunnel, ridge, &half_metre, NULL);
    }
    assert_ok(status);
    heap.failing_call = 0;
    vxs_path path;
    assert_ok(vxs_path_find(made.search, west, east, NULL, &path));
    close_site(&made);
    assert_int_equal(heap.live_blocks, 0);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

static void keep_delta(void *user, const void *delta, size_t size) {
    assert_true(file_append(user, delta, size));
}

static uint64_t objects_hash_of(const vxs_instance *instance) {
    return vxs_instance_get_info(instance).objects_hash;
}

TEST(a_missed_dig_shows_in_the_next_delta_and_in_a_save) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge), *half = hills_copy(ridge);
    hills_brush(half, (vxs_brush){.op = VXS_BRUSH_CARVE, .from = {-6, 0, -2}, .to = {0, 6, 2}});
    site server = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    site client = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){.cell = 0.5}));
    vxsi_sink delta = {.allocator = &(vxs_allocator){0}}, save = delta;
    vxs_instance_listen(server.instance, keep_delta, &delta);
    assert_ok(vxs_instance_dig(server.instance, half, ridge, &half_metre, NULL));
    assert_ok(vxs_instance_dig(server.instance, tunnel, half, &half_metre, NULL));
    assert_int_not_equal(objects_hash_of(server.instance), objects_hash_of(client.instance));
    assert_ok(vxs_object_add(server.instance, &(vxs_object_def){sizeof(vxs_object_def), .max = {1, 1, 1}}, NULL, NULL));
    assert_ok(vxs_instance_save(server.instance, NULL, file_append, &save, NULL));
    vxs_error error;
    assert_int_equal(vxs_instance_apply(client.instance, delta.bytes.items, delta.bytes.count, NULL, &error),
                     VXS_OUT_OF_STEP);
    assert_non_null(strstr(error.message, "not dug"));
    assert_int_equal(vxs_instance_get_info(client.instance).objects, 0);
    assert_ok(vxs_instance_dig(client.instance, tunnel, ridge, &half_metre, NULL));
    assert_ok(vxs_instance_apply(client.instance, delta.bytes.items, delta.bytes.count, NULL, NULL));
    assert_int_equal(objects_hash_of(server.instance), objects_hash_of(client.instance));
    assert_ok(vxs_instance_load(client.instance, save.bytes.items, save.bytes.count, NULL, NULL));
    site late = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    assert_int_equal(vxs_instance_load(late.instance, save.bytes.items, save.bytes.count, NULL, NULL), VXS_PARTIAL);
    assert_ok(vxs_instance_dig(late.instance, tunnel, ridge, &half_metre, NULL));
    assert_int_equal(objects_hash_of(late.instance), objects_hash_of(server.instance));
    assert_int_equal(vxs_instance_get_info(late.instance).hash, vxs_instance_get_info(server.instance).hash);
    close_site(&late);
    close_site(&client);
    close_site(&server);
    free(delta.bytes.items);
    free(save.bytes.items);
    vxs_volume_destroy(half);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

/// Moves the instance to the world that has the regions round `focus`.
static void follow_stream(vxs_stream *stream, vxs_focus focus, vxs_instance **instance) {
    assert_ok(stream_settle(stream, &focus, 1, NULL));
    vxs_instance *old = *instance;
    assert_ok(vxs_instance_copy(old, vxs_stream_get_world(stream), instance, NULL));
    vxs_instance_destroy(old);
}

TEST(a_dig_needs_its_regions_and_outlasts_their_unloading) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    site whole = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){.region = 32}));
    assert_ok(vxs_instance_dig(whole.instance, tunnel, ridge, &half_metre, NULL));
    const vxsi_bytes file = file_of(whole.world, NULL, NULL);
    const vxs_stream_source source = source_of(&file);
    vxs_stream *stream;
    vxs_instance *instance;
    assert_ok(vxs_stream_create(&source, &(vxs_stream_options){sizeof(vxs_stream_options), .margin = 0.1}, NULL,
                                &stream, NULL));
    assert_ok(vxs_instance_create(vxs_stream_get_world(stream), &instance, NULL));
    const vxs_focus corner = {{-4, 0, -4}, 1}, all = {{0, 0, 0}, 50}, away = {{500, 0, 0}, 1};
    follow_stream(stream, corner, &instance);
    assert_int_equal(vxs_instance_dig(instance, tunnel, ridge, &half_metre, NULL), VXS_NOT_LOADED);
    assert_true(vxs_instance_get_info(instance).hash == 0 && objects_hash_of(instance) == 0);
    follow_stream(stream, all, &instance);
    assert_ok(vxs_instance_dig(instance, tunnel, ridge, &half_metre, NULL));
    const vxs_focus tour[] = {corner, away, corner, all};
    for (size_t stop = 0; stop < sizeof tour / sizeof *tour; stop++) {
        follow_stream(stream, tour[stop], &instance);
        assert_int_equal(vxs_world_is_loaded(vxs_stream_get_world(stream), (vxs_region){0, 0}), stop == 3);
        assert_int_equal(objects_hash_of(instance), objects_hash_of(whole.instance));
    }
    vxs_query *query = hills_query(vxs_stream_get_world(stream));
    vxs_query_use_instance(query, instance);
    assert_same_columns(query, whole.query, 0.25, 44);
    assert_int_equal(vxs_instance_get_info(instance).hash, vxs_instance_get_info(whole.instance).hash);
    vxs_query_destroy(query);
    vxs_instance_destroy(instance);
    vxs_stream_destroy(stream);
    free(file.items);
    close_site(&whole);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

static vxs_actor_info tick_until(vxs_crowd *crowd, vxs_actor actor, uint32_t state) {
    vxs_actor_info info = {.size = sizeof info};
    for (int tick = 0; tick < 2000; tick++) {
        assert_ok(vxs_crowd_tick(crowd, NULL, NULL, NULL));
        assert_ok(vxs_actor_get(crowd, actor, &info, NULL));
        if (info.state == state)
            break;
    }
    assert_int_equal(info.state, state);
    return info;
}

TEST(a_crowd_takes_a_new_tunnel_and_gives_up_one_that_is_filled) {
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    site made = open_site(hills_bake(ridge, half_metre, (vxs_bake_options){0}));
    vxs_profile *profile;
    assert_ok(vxs_profile_create(made.world, NULL, NULL, &profile, NULL));
    const vxs_crowd_def setup = {sizeof setup, 1, &(vxs_actor_kind){profile, made.graph}, .instance = made.instance};
    vxs_crowd *crowd;
    vxs_actor actor;
    assert_ok(vxs_crowd_create(&setup, &crowd, NULL));
    assert_ok(vxs_actor_add(crowd, NULL, west, &actor, NULL));
    assert_ok(vxs_actor_send(crowd, actor, east, NULL));
    tick_until(crowd, actor, VXS_ACTOR_NO_ROUTE);
    assert_ok(vxs_instance_dig(made.instance, tunnel, ridge, &half_metre, NULL));
    assert_near(tick_until(crowd, actor, VXS_ACTOR_ARRIVED).at.x, east.x, 0.5);
    assert_ok(vxs_actor_send(crowd, actor, west, NULL));
    tick_until(crowd, actor, VXS_ACTOR_FOLLOWING);
    assert_ok(vxs_instance_dig(made.instance, ridge, tunnel, &half_metre, NULL));
    assert_true(tick_until(crowd, actor, VXS_ACTOR_NO_ROUTE).at.x > 3);
    vxs_crowd_destroy(crowd);
    vxs_profile_destroy(profile);
    close_site(&made);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dug_instance_equals_a_fresh_bake_and_a_fresh_graph),
        cmocka_unit_test(a_tunnel_is_walked_at_once_and_by_copies_but_not_by_earlier_snapshots),
        cmocka_unit_test(a_renamed_swatch_reaches_every_span),
        cmocka_unit_test(dug_ground_keeps_its_material_while_others_come_and_go),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_missed_dig_shows_in_the_next_delta_and_in_a_save),
        cmocka_unit_test(a_dig_needs_its_regions_and_outlasts_their_unloading),
        cmocka_unit_test(a_crowd_takes_a_new_tunnel_and_gives_up_one_that_is_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
