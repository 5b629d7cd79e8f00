// Volumes as spans, against the voxels themselves; and dug instances, against a fresh bake and a fresh graph.
#include "support/check.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SPANS = 64, HALF = 20 };

static void brush(vxs_volume *volume, vxs_brush shape) {
    shape.size = sizeof shape;
    assert_ok(vxs_volume_brush(volume, &shape, NULL));
}

static vxs_volume *make_volume(void) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    return volume;
}

static vxs_volume *copy_of(const vxs_volume *volume) {
    vxs_volume *copy;
    assert_ok(vxs_volume_copy(volume, &copy, NULL));
    return copy;
}

static vxs_point random_point(rng *random, double half) {
    return (vxs_point){random_real(random, -half, half), random_real(random, -5, 7), random_real(random, -half, half)};
}

static void brush_randomly(vxs_volume *volume, rng *random, bool may_be_smooth) {
    const vxs_point from = random_point(random, HALF + 4), way = random_point(random, 8);
    brush(volume, (vxs_brush){.shape = (uint32_t)random_int(random, 0, 3),
                              .op = (uint32_t)random_int(random, 0, 2),
                              .material = (uint32_t)random_int(random, 1, 40),
                              .from = from,
                              .to = {from.x + way.x, from.y + way.y, from.z + way.z},
                              .radius = random_real(random, 1, 5),
                              .smooth = may_be_smooth && random_chance(random, 0.7)});
}

static vxs_volume *make_land(rng *random, bool may_be_smooth) {
    vxs_volume *volume = make_volume();
    brush(volume, (vxs_brush){.material = 1, .from = {-HALF, -40, -HALF}, .to = {HALF, 0, HALF}});
    for (int count = 0; count < 12; count++)
        brush_randomly(volume, random, may_be_smooth);
    return volume;
}

static vxs_world *bake(const vxs_volume *volume, vxs_placement placement, vxs_bake_options options) {
    vxs_world *world;
    placement.size = sizeof placement;
    options.size = sizeof options;
    assert_ok(vxs_volume_bake(volume, &placement, &options, NULL, &world, NULL));
    return world;
}

static vxs_query *query_of(const vxs_world *world) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    return query;
}

static uint32_t read_column(vxs_query *query, vxs_point at, vxs_span *spans) {
    uint32_t count;
    assert_ok(vxs_column_get(query, at, spans, MOST_SPANS, &count));
    assert_true(count <= MOST_SPANS);
    return count;
}

static const char *material_of(const vxs_query *query, vxs_span span) {
    return vxs_query_get_material(query, span.material).name;
}

static uint8_t voxel_at(const vxs_volume *volume, vxs_point at) {
    vxs_voxel voxel;
    assert_ok(
        vxs_voxel_get(volume, (vxs_coord){(int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z)}, &voxel));
    return voxel.material;
}

static bool is_solid(vxs_query *query, vxs_point at, double height) {
    vxs_span spans[MOST_SPANS];
    for (uint32_t index = read_column(query, at, spans); index-- > 0;)
        if (spans[index].bottom - 1e-3 <= height && height <= spans[index].top + 1e-3)
            return true;
    return false;
}

TEST(cubes_become_their_own_runs_in_every_frame) {
    for (uint32_t frame = 0; frame <= VXS_FRAME_UNREAL; frame++) {
        rng random = {frame};
        const bool is_z_up = frame == VXS_FRAME_UNREAL;
        const double side = 0.3 * vxs_frame_get_metre(frame);
        const vxs_point origin = {7 * side, 7 * side, 7 * side};
        vxs_volume *volume = make_land(&random, false);
        vxs_world *world = bake(volume, (vxs_placement){.voxel = side, .origin = origin},
                                (vxs_bake_options){.cell = side / 3, .frame = frame});
        vxs_query *query = query_of(world);
        for (int count = 0; count < 1500; count++) {
            vxs_point at = random_point(&random, HALF + 8);
            const double x = (at.x + 7) * side, z = (at.z + 7) * side;
            vxs_span spans[MOST_SPANS], *span = spans;
            const uint32_t found = read_column(query, is_z_up ? (vxs_point){x, z, 0} : (vxs_point){x, 0, z}, spans);
            uint8_t below = 0;
            for (int y = -41; y < 30; y++) {
                const uint8_t here = voxel_at(volume, (vxs_point){at.x, y, at.z});
                if (!here != !below) {
                    assert_true(span < spans + found);
                    assert_near(here ? span->bottom : span->top, (y + 7) * side, 1e-6);
                }
                if (below && !here) {
                    char name[64];
                    vxs_swatch_get_name(&vxs_volume_get_palette(volume)->swatches[below], name);
                    assert_string_equal(material_of(query, *span), name);
                    assert_int_equal(span++->top_slope, 0);
                }
                below = here;
            }
            assert_ptr_equal(span, spans + found);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
        vxs_volume_destroy(volume);
    }
}

static vxs_point transformed(const double *rows, vxs_point at) {
    return (vxs_point){rows[0] * at.x + rows[1] * at.y + rows[2] * at.z + rows[3],
                       rows[4] * at.x + rows[5] * at.y + rows[6] * at.z + rows[7],
                       rows[8] * at.x + rows[9] * at.y + rows[10] * at.z + rows[11]};
}

static bool is_clear_all_round(const vxs_volume *volume, vxs_point at) {
    uint8_t materials[5 * 5 * 5], any = 0;
    const vxs_coord min = {(int32_t)floor(at.x) - 2, (int32_t)floor(at.y) - 2, (int32_t)floor(at.z) - 2};
    assert_ok(vxs_voxels_read(volume, (vxs_extent){min, {min.x + 5, min.y + 5, min.z + 5}}, materials, NULL, NULL));
    for (size_t index = 0; index < sizeof materials; index++)
        any |= materials[index];
    return !any;
}

TEST(a_placed_volume_is_solid_wherever_a_voxel_is_and_not_far_beyond) {
    static const double transforms[][12] = {{0.37, 0, 0, 0.11, 0, 0.333, 0, 0.004, 0, 0, 0.41, -3},
                                            {0, 0, 0.4, 1, 0, 0.3, 0, 0, -0.35, 0, 0, 2.03},
                                            {0.3, 0, 0.2, 0, 0, 0.4, 0, 0, -0.2, 0, 0.3, 0},
                                            {0.4, 0, 0, 0, 0, 0, 0.4, 0, 0, -0.4, 0, 0},
                                            {-0.4, 0, 0, 0, 0, -0.4, 0, 0, 0, 0, 0.4, 0},
                                            {0.3, 0.1, 0.2, 5, -0.15, 0.35, 0.05, 0, -0.15, -0.1, 0.3, 0}};
    const vxs_swatch_use uses[256] = {0};
    rng random = {5};
    vxs_volume *volume = make_land(&random, false);
    for (size_t index = 0; index < sizeof transforms / sizeof *transforms; index++) {
        const vxs_scene scene = {sizeof scene, .options = &(vxs_bake_options){sizeof(vxs_bake_options), .region = 32},
                                 .volumes = &(vxs_placed_volume){volume, uses, transforms[index], NULL},
                                 .volume_count = 1};
        vxs_world *world;
        assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
        vxs_query *query = query_of(world);
        for (int count = 0; count < 1500; count++) {
            const vxs_point at = random_point(&random, HALF + 4), placed = transformed(transforms[index], at);
            const bool is_filled = is_solid(query, placed, placed.y);
            assert_that(voxel_at(volume, at) ? is_filled : !is_filled || !is_clear_all_round(volume, at),
                        "transform %zu at %g, %g, %g", index, at.x, at.y, at.z);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
    }
    vxs_volume_destroy(volume);
}

TEST(tops_and_slopes_follow_a_smooth_ball) {
    const double radius = 24, cell = 0.25;
    vxs_volume *volume = make_volume();
    brush(volume, (vxs_brush){.shape = VXS_BRUSH_BALL, .material = 1, .radius = radius, .smooth = true});
    vxs_world *world = bake(volume, (vxs_placement){0}, (vxs_bake_options){.cell = cell});
    vxs_query *query = query_of(world);
    for (int z = 0; z < 48; z++) {
        for (int x = 0; x < 48; x++) {
            const double away = hypot(x * cell, z * cell), top = sqrt(radius * radius - away * away);
            vxs_span spans[MOST_SPANS];
            assert_int_equal(read_column(query, (vxs_point){-(x + 0.5) * cell, 0, (z + 0.5) * cell}, spans), 1);
            assert_near(spans->top, top, 0.07);
            assert_near(spans->bottom, -top, 0.07);
            assert_near(spans->top_slope, asin(away / radius) * 180 / 3.14159265, 3.5);
        }
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    vxs_volume_destroy(volume);
}

/// An instance with a graph, and what reads it.
typedef struct site {
    vxs_world *world;
    vxs_instance *instance;
    vxs_graph *graph;
    vxs_search *search;
    vxs_query *query;
} site;

static site open_site(vxs_world *world) {
    site made = {world, .query = query_of(world)};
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
            vxs_span a[MOST_SPANS], b[MOST_SPANS];
            const uint32_t count = read_column(one, at, a);
            assert_int_equal(count, read_column(other, at, b));
            for (uint32_t index = 0; index < count; index++)
                assert_that(a[index].bottom == b[index].bottom && a[index].top == b[index].top &&
                                a[index].top_slope == b[index].top_slope && a[index].layer == b[index].layer &&
                                a[index].flattest_slope == b[index].flattest_slope &&
                                !strcmp(material_of(one, a[index]), material_of(other, b[index])),
                            "span %u of cell %d, %d", index, x, z);
        }
    }
}

/// Returns how many goals were reached.
static int assert_same_ways(const site *dug, const site *fresh, rng *random, double half) {
    int reached = 0;
    for (int count = 0; count < 25; count++) {
        vxs_point from = random_point(random, half), to = random_point(random, half);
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
        vxs_volume *volume = make_land(&random, seed % 2), *first = copy_of(volume);
        site dug = open_site(bake(volume, placement, options));
        vxs_object object;
        assert_ok(vxs_object_add(dug.instance, &wall, &object, NULL));
        for (int round = 0; round < 5; round++) {
            for (int edit = 0; edit < 4; edit++) {
                vxs_volume *before = copy_of(volume);
                brush_randomly(volume, &random, true);
                assert_ok(vxs_instance_dig(dug.instance, volume, before, &placement, NULL));
                vxs_volume_destroy(before);
            }
            site fresh = open_site(bake(volume, placement, options));
            assert_ok(vxs_object_add(fresh.instance, &wall, NULL, NULL));
            assert_same_columns(dug.query, fresh.query, 0.25, (int)((HALF + 16) * placement.voxel * 4));
            reached += assert_same_ways(&dug, &fresh, &random, HALF * placement.voxel);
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

static vxs_volume *make_ridge(void) {
    vxs_volume *volume = make_volume();
    brush(volume, (vxs_brush){.material = 1, .from = {-HALF, -8, -HALF}, .to = {HALF, 0, HALF}});
    brush(volume, (vxs_brush){.material = 2, .from = {-6, 0, -HALF}, .to = {6, 16, HALF}});
    return volume;
}

static vxs_volume *with_tunnel(const vxs_volume *ridge) {
    vxs_volume *volume = copy_of(ridge);
    brush(volume, (vxs_brush){.shape = VXS_BRUSH_LINE,
                              .op = VXS_BRUSH_CARVE,
                              .from = {-8, 3.7, 0},
                              .to = {8, 3.7, 0},
                              .radius = 4,
                              .smooth = true});
    brush(volume, (vxs_brush){.op = VXS_BRUSH_PAINT, .material = 9, .from = {-3, -4, -3}, .to = {3, 1, 3}});
    return volume;
}

TEST(a_tunnel_is_walked_at_once_and_by_copies_but_not_by_earlier_snapshots) {
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
    site made = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
    const vxs_snapshot *snapshot;
    vxs_path path;
    assert_ok(vxs_instance_snapshot(made.instance, &snapshot, NULL));
    assert_ok(vxs_instance_dig(made.instance, tunnel, ridge, &half_metre, NULL));
    assert_ok(vxs_path_find(made.search, west, east, NULL, &path));
    assert_near(path.length, 14, 0.3);
    vxs_search_use_snapshot(made.search, snapshot);
    assert_int_equal(vxs_path_find(made.search, west, east, NULL, &path), VXS_UNREACHABLE);
    vxs_world *twin = bake(ridge, half_metre, (vxs_bake_options){0});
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
    vxs_volume *ridge = make_ridge(), *renamed = copy_of(ridge);
    vxs_palette palette = *vxs_volume_get_palette(ridge);
    palette.swatches[1] = (vxs_swatch){.name = "grass"};
    palette.swatches[2] = (vxs_swatch){.rgba = {255, 136, 10, 255}};
    assert_ok(vxs_volume_set_palette(renamed, &palette, NULL));
    site dug = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
    site fresh = open_site(bake(renamed, half_metre, (vxs_bake_options){0}));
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
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
    site dug = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
    site fresh = open_site(bake(tunnel, half_metre, (vxs_bake_options){0}));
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
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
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

TEST(what_is_too_large_or_no_number_is_refused) {
    vxs_volume *volume = make_volume();
    vxs_world *world = bake(volume, (vxs_placement){0}, (vxs_bake_options){0});
    assert_int_equal(vxs_world_get_info(world).spans, 0);
    vxs_world_destroy(world);
    brush(volume, (vxs_brush){.material = 1, .to = {1024, 1024, 1024}});
    vxs_error error;
    const double voxels[] = {100, 1e300, NAN, -1};
    for (size_t index = 0; index < 4; index++) {
        const vxs_placement placement = {sizeof placement, .voxel = voxels[index]};
        assert_int_equal(vxs_volume_bake(volume, &placement, NULL, NULL, &world, &error),
                         index < 2 ? VXS_TOO_LARGE : VXS_INVALID);
        assert_non_null(strstr(error.message, index < 2 ? "smaller scale" : "above 0"));
    }
    vxs_volume_destroy(volume);
}

TEST(a_scene_gives_swatches_their_layers_and_bakes_again_only_what_changed) {
    const vxs_material materials[] = {{"rock", 0}, {"fence", 0}};
    const vxs_swatch_use uses[256] = {
        [1] = {.usage.solid_below = true}, [2] = {{.layer = VXS_LAYER_AIR_WALL}, .material = 1}, [9] = {.skip = true}};
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
    vxs_placed_volume placed = {ridge, uses, NULL, NULL};
    const vxs_scene scene = {sizeof scene, .options = &(vxs_bake_options){sizeof(vxs_bake_options), .region = 32},
                             .geometry = {.materials = materials, .material_count = 2}, .volumes = &placed,
                             .volume_count = 1};
    vxs_baker *baker;
    vxs_world *world;
    assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    brush(ridge, (vxs_brush){.op = VXS_BRUSH_CARVE, .from = {10, -1, 10}, .to = {12, 0, 12}});
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    assert_in_range(vxs_baker_get_report(baker).rasterised, 1, vxs_baker_get_report(baker).regions / 2);
    placed.volume = tunnel;
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
    assert_int_equal(vxs_world_get_info(world).hash, vxs_baker_get_report(baker).world.hash);
    vxs_query *query = query_of(world);
    vxs_span spans[MOST_SPANS];
    assert_int_equal(read_column(query, (vxs_point){0, 0, 0}, spans), 2);
    assert_near(spans[0].bottom, -40, 1e-9);
    assert_near(spans[0].top, -4, 1e-9);
    assert_int_equal(spans[1].layer, VXS_LAYER_AIR_WALL);
    assert_string_equal(material_of(query, spans[1]), "fence");
    vxs_origin origin;
    uint32_t count;
    assert_ok(vxs_scene_find_origins(&scene, NULL, (vxs_point){0, 0, 0}, &spans[1], &origin, 1, &count, NULL));
    assert_true(count == 1 && origin.kind == VXS_ORIGIN_VOLUME && origin.top == 16);
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    vxs_baker_destroy(baker);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

TEST(a_sampled_world_has_its_surface_at_the_exact_tops) {
    const float ramp[] = {-9, 0.03F, -9, -9, 0.03F, 9, 9, 4.2F, 9, -9, 0.03F, -9, 9, 4.2F, 9, 9, 4.2F, -9};
    const vxs_geometry geometry = {&(vxs_mesh){ramp, .vertex_count = 6, .triangle_count = 2},
                                   &(vxs_material){"gr\tn 草", 0}, 1, 1};
    vxs_world *world;
    assert_ok(vxs_world_bake(&geometry, NULL, NULL, &world, NULL));
    vxs_query *query = query_of(world);
    vxs_volume *volume, *part;
    vxs_placement placement = {.size = sizeof placement};
    assert_ok(vxs_world_sample(world, NULL, &volume, &placement, NULL));
    assert_string_equal(vxs_volume_get_palette(volume)->swatches[1].name, "gr?n 草");
    assert_int_equal(vxs_volume_get_info(volume).voxels, vxs_world_get_info(world).columns);
    for (int32_t x = -36; x < 36; x++) {
        vxs_span spans[MOST_SPANS];
        read_column(query, (vxs_point){(x + 0.5) * placement.voxel, 0, 0}, spans);
        const int32_t y = (int32_t)ceil(spans->top / placement.voxel - 1.5);
        int8_t densities[2];
        assert_ok(vxs_voxels_read(volume, (vxs_extent){{x, y, 0}, {x + 1, y + 2, 1}}, NULL, densities, NULL));
        assert_near((y + 0.5 + densities[0] / (double)(densities[0] - densities[1])) * placement.voxel, spans->top,
                    0.005);
    }
    const vxs_sampling_options box = {sizeof box, &(vxs_point){-1, -9, 0}, &(vxs_point){0.9, 9, 2}, NULL};
    assert_ok(vxs_world_sample(world, &box, &part, NULL, NULL));
    assert_int_equal(vxs_volume_get_info(part).voxels, 8 * 8);
    vxs_volume_destroy(part);
    vxs_volume_destroy(volume);
    vxs_query_destroy(query);
    vxs_world_destroy(world);
}

static void keep_delta(void *user, const void *delta, size_t size) {
    assert_true(file_append(user, delta, size));
}

static uint64_t objects_hash_of(const vxs_instance *instance) {
    return vxs_instance_get_info(instance).objects_hash;
}

TEST(a_missed_dig_shows_in_the_next_delta_and_in_a_save) {
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge), *half = copy_of(ridge);
    brush(half, (vxs_brush){.op = VXS_BRUSH_CARVE, .from = {-6, 0, -2}, .to = {0, 6, 2}});
    site server = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
    site client = open_site(bake(ridge, half_metre, (vxs_bake_options){.cell = 0.5}));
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
    site late = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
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
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
    site whole = open_site(bake(ridge, half_metre, (vxs_bake_options){.region = 32}));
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
    vxs_query *query = query_of(vxs_stream_get_world(stream));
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
    vxs_volume *ridge = make_ridge(), *tunnel = with_tunnel(ridge);
    site made = open_site(bake(ridge, half_metre, (vxs_bake_options){0}));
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

TEST(materials_past_a_full_palette_are_sampled_as_the_nearest_colour) {
    enum { COUNT = 256 };
    static char names[COUNT][8];
    static vxs_material materials[COUNT];
    static vxs_hand_edit blocks[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        // The last is one step of red from the seventh.
        snprintf(names[index], sizeof *names, "#%06x", index < COUNT - 1 ? index << 8 : 0x010600);
        materials[index].name = names[index];
        blocks[index] = (vxs_hand_edit){.min.x = index, .max = {index + 1, 1, 1}, .material = index};
    }
    const vxs_scene scene = {
        .size = sizeof scene, .geometry = {NULL, materials, 0, COUNT}, .edits = blocks, .edit_count = COUNT};
    vxs_world *world;
    vxs_volume *volume;
    vxs_placement placement = {.size = sizeof placement};
    assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
    assert_ok(vxs_world_sample(world, NULL, &volume, &placement, NULL));
    for (int index = 0; index < COUNT; index++) {
        const vxs_point from = placement.origin;
        const vxs_coord middle = {(int32_t)((index + 0.5 - from.x) * 4), (int32_t)((0.5 - from.y) * 4),
                                  (int32_t)((0.5 - from.z) * 4)};
        vxs_voxel voxel;
        assert_ok(vxs_voxel_get(volume, middle, &voxel));
        assert_string_equal(vxs_volume_get_palette(volume)->swatches[voxel.material].name,
                            names[index < COUNT - 1 ? index : 6]);
    }
    vxs_volume_destroy(volume);
    vxs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubes_become_their_own_runs_in_every_frame),
        cmocka_unit_test(a_placed_volume_is_solid_wherever_a_voxel_is_and_not_far_beyond),
        cmocka_unit_test(tops_and_slopes_follow_a_smooth_ball),
        cmocka_unit_test(a_dug_instance_equals_a_fresh_bake_and_a_fresh_graph),
        cmocka_unit_test(a_tunnel_is_walked_at_once_and_by_copies_but_not_by_earlier_snapshots),
        cmocka_unit_test(a_renamed_swatch_reaches_every_span),
        cmocka_unit_test(dug_ground_keeps_its_material_while_others_come_and_go),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(what_is_too_large_or_no_number_is_refused),
        cmocka_unit_test(a_scene_gives_swatches_their_layers_and_bakes_again_only_what_changed),
        cmocka_unit_test(a_sampled_world_has_its_surface_at_the_exact_tops),
        cmocka_unit_test(a_missed_dig_shows_in_the_next_delta_and_in_a_save),
        cmocka_unit_test(a_dig_needs_its_regions_and_outlasts_their_unloading),
        cmocka_unit_test(a_crowd_takes_a_new_tunnel_and_gives_up_one_that_is_filled),
        cmocka_unit_test(materials_past_a_full_palette_are_sampled_as_the_nearest_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
