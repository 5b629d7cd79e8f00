// Catalogs: a piece's spans against a bake of its triangles, and what is stored.
#include "base/hash.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/yard.h"

#include <stdlib.h>

static const vxs_allocator allocator;

enum { MOST_SPANS = 32 };

typedef struct column {
    vxs_span spans[MOST_SPANS];
    uint32_t count;
} column;

static column read_column(vxs_query *query, vxs_point at) {
    column got = {0};
    assert_ok(vxs_column_get(query, at, got.spans, MOST_SPANS, &got.count));
    return got;
}

static bool are_alike(column a, column b, double lift) {
    bool alike = a.count == b.count;
    for (uint32_t index = 0; alike && index < a.count; index++) {
        const vxs_span one = a.spans[index], other = b.spans[index];
        alike = fabs(one.bottom + lift - other.bottom) + fabs(one.top + lift - other.top) < 1e-6 &&
                one.material == other.material && one.layer == other.layer && one.top_slope == other.top_slope &&
                one.flattest_slope == other.flattest_slope;
    }
    return alike;
}

/// The cells of `a` round the origin are those of `b`, once they are turned and shifted. Returns how many have spans.
static int compare_worlds(vxs_query *a, vxs_query *b, double yaw, vxs_point shift) {
    int filled = 0;
    for (int z = -24; z < 24; z++) {
        for (int x = -24; x < 24; x++) {
            const vxs_point at = {(x + 0.5) / 4, 0, (z + 0.5) / 4}, there = turned_by(at, yaw);
            const column want = read_column(a, at);
            assert_that(are_alike(want, read_column(b, (vxs_point){there.x + shift.x, 0, there.z + shift.z}), shift.y),
                        "cell (%d, %d) differs\n", x, z);
            filled += want.count > 0;
        }
    }
    return filled;
}

/// It takes over the world.
static vxs_query *query_of(vxs_world *world) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    vxs_world_destroy(world);
    return query;
}

static vxs_query *preview(const vxs_catalog *catalog, const char *name, double yaw) {
    vxs_world *world;
    assert_ok(vxs_catalog_preview(catalog, name, yaw, &world, NULL));
    return query_of(world);
}

/// Its only ground is far from the origin.
static vxs_world *bake_void(void) {
    shapes ground = {0};
    shapes_sheet(&ground, 900, 900, 901, 901, 0);
    return yard_bake(&ground, 0.25, NULL);
}

static vxs_piece_def def_of(const vxs_mesh *mesh) {
    return (vxs_piece_def){sizeof(vxs_piece_def), 0, "thing", .geometry = {mesh, yard_materials, 1, SHAPES_MATERIALS}};
}

TEST(a_piece_has_the_spans_of_a_bake_and_each_quarter_turn_moves_them_exactly) {
    vxs_world *world = bake_void();
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        shapes scene = {0};
        shapes_rubble(&scene, &random, 25, 2, 1);
        const vxs_mesh mesh = shapes_mesh(&scene);
        vxs_piece_def def = def_of(&mesh);
        def.flags = VXS_PIECE_HOLLOW;
        vxs_catalog *catalog;
        assert_ok(vxs_catalog_create(world, &def, 1, NULL, &catalog, NULL));
        const double yaw = seed % 3 ? random_int(&random, 1, 255) * 90.0 / 256 : 0;
        const vxs_prefab_options hollow = {sizeof hollow, 1};
        vxs_prefab *prefab;
        vxs_instance *baked = NULL, *built = NULL;
        assert_ok(vxs_prefab_create(&def.geometry, &hollow, NULL, &prefab, NULL));
        assert_ok(vxs_instance_create(world, &baked, NULL) || vxs_instance_create(world, &built, NULL));
        assert_ok(vxs_instance_set_catalog(built, catalog, NULL));
        assert_ok(vxs_object_add(
            baked, &(vxs_object_def){sizeof(vxs_object_def), .shape = VXS_SHAPE_PREFAB, .prefab = prefab, .yaw = yaw},
            NULL, NULL));
        vxs_query *want = NULL, *got = NULL;
        assert_ok(vxs_query_create(world, &want, NULL) || vxs_query_create(world, &got, NULL));
        vxs_query_use_instance(want, baked);
        vxs_query_use_instance(got, built);
        for (int quarter = 0; quarter < 4; quarter++) {
            const vxs_point at = {random_int(&random, -99, 99) / 4.0, random_int(&random, -999, 999) / 100.0,
                                  random_int(&random, -99, 99) / 4.0};
            const vxs_object_def piece = {sizeof piece, .shape = VXS_SHAPE_PIECE, .piece = "thing",
                                          .at = {at.x + 0.12, at.y - 0.004, at.z - 0.12}, .yaw = yaw + 90 * quarter};
            vxs_object id;
            assert_ok(vxs_object_add(built, &piece, &id, NULL));
            assert_true(compare_worlds(want, got, 90 * quarter, at) > 50);
            assert_ok(vxs_object_remove(built, id, NULL));
            vxs_query *shown = preview(catalog, "thing", piece.yaw);
            compare_worlds(want, shown, 90 * quarter, (vxs_point){0});
            vxs_query_destroy(shown);
        }
        vxs_query_destroy(want);
        vxs_query_destroy(got);
        vxs_instance_destroy(baked);
        vxs_instance_destroy(built);
        vxs_prefab_destroy(prefab);
        vxs_catalog_destroy(catalog);
        shapes_release(&scene);
    }
    vxs_world_destroy(world);
}

TEST(edits_do_to_a_piece_what_they_do_to_a_scene) {
    vxs_world *world = bake_void();
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng random = {seed};
        shapes scene = {0};
        shapes_rubble(&scene, &random, 25, 2, 1);
        vxs_hand_edit edits[10];
        for (vxs_hand_edit *edit = edits; edit < edits + 10; edit++) {
            const vxs_point min = {random_real(&random, -4, 3), random_real(&random, -2, 1),
                                   random_real(&random, -4, 3)};
            const double side = random_real(&random, 0, 2);
            *edit = (vxs_hand_edit){(uint32_t)random_int(&random, 0, 3),
                                    1U << random_int(&random, 0, 3) >> 1,
                                    min,
                                    {min.x + side, min.y + 1.3, min.z + 2 - side},
                                    random_real(&random, -1, 1),
                                    (uint32_t)random_int(&random, 0, 2),
                                    NULL};
        }
        const vxs_mesh mesh = shapes_mesh(&scene);
        static const vxs_material unsorted[] = {{"stone", 4}, {"earth", 1}, {"lava", 2}};
        const vxs_piece_def def = {sizeof def, VXS_PIECE_HOLLOW, "thing", {&mesh, unsorted, 1, 3},
                                   edits,      .edit_count = 10};
        const vxs_scene whole = {sizeof whole, .geometry = def.geometry, .edits = edits, .edit_count = 10};
        vxs_catalog *catalog;
        vxs_world *baked;
        assert_ok(vxs_catalog_create(world, &def, 1, NULL, &catalog, NULL));
        assert_ok(vxs_scene_bake(&whole, NULL, &baked, NULL));
        vxs_query *want = query_of(baked), *got = preview(catalog, "thing", 0);
        assert_true(compare_worlds(want, got, 0, (vxs_point){0}) > 50);
        vxs_query_destroy(want);
        vxs_query_destroy(got);
        vxs_catalog_destroy(catalog);
        shapes_release(&scene);
    }
    vxs_world_destroy(world);
}

TEST(a_cavity_is_filled_and_a_carved_door_stays_open_at_any_angle) {
    vxs_world *world = bake_void();
    shapes scene = {0};
    shapes_box(&scene, -3, 0, -0.5, 3, 3, 0.5);
    const vxs_mesh mesh = shapes_mesh(&scene);
    const vxs_hand_edit door = {VXS_HAND_CARVE, .min = {0.5, 0, -0.5}, .max = {1.5, 2, 0.5}};
    vxs_piece_def def = def_of(&mesh);
    def.edits = &door;
    def.edit_count = 1;
    vxs_catalog *catalog;
    assert_ok(vxs_catalog_create(world, &def, 1, NULL, &catalog, NULL));
    for (int yaw = 0; yaw < 360; yaw += 7) {
        vxs_query *query = preview(catalog, "thing", yaw);
        const column inside = read_column(query, turned_by((vxs_point){-1.5, 0, 0}, yaw));
        assert_true(inside.count == 1 && inside.spans[0].bottom == 0 && inside.spans[0].top == 3);
        for (int tenths = -28; tenths <= 28; tenths++) {
            bool is_clear;
            assert_ok(vxs_sight_check(query, turned_by((vxs_point){tenths / 10.0, 1, -2}, yaw),
                                      turned_by((vxs_point){tenths / 10.0, 1, 2}, yaw), 0, &is_clear));
            if (tenths <= 0 || tenths >= 20 || (tenths > 5 && tenths < 15))
                assert_that(is_clear == (tenths > 5 && tenths < 15), "yaw %d, at %d\n", yaw, tenths);
        }
        vxs_query_destroy(query);
    }
    vxs_catalog_destroy(catalog);
    shapes_release(&scene);
    vxs_world_destroy(world);
}

static void expect_fault(const vxs_world *world, const vxs_piece_def *defs, uint32_t count, vxs_status status,
                         const char *words) {
    vxs_catalog *catalog;
    vxs_error error;
    assert_int_equal(vxs_catalog_create(world, defs, count, NULL, &catalog, &error), status);
    assert_that(!catalog && strstr(error.message, words), "%s\n", error.message);
}

TEST(a_bad_def_is_named) {
    vxs_world *world = bake_void();
    shapes scene = {0};
    shapes_box(&scene, 0, 0, 0, 1, 1, 1);
    vxs_mesh mesh = shapes_mesh(&scene);
    const vxs_piece_def good = def_of(&mesh);
    vxs_piece_def defs[] = {good, good};
    expect_fault(world, defs, 0, VXS_INVALID, "1 to 16384");
    expect_fault(world, defs, 2, VXS_INVALID, "two pieces are named \"thing\"");
    defs[0].broken = "shards";
    expect_fault(world, defs, 1, VXS_INVALID, "piece \"thing\": its broken form \"shards\"");
    defs[1].name = "";
    expect_fault(world, defs, 2, VXS_INVALID, "piece 1: its name");
    const struct {
        vxs_socket socket;
        const char *words;
    } sockets[] = {{{.type = NULL}, "socket 0 needs a type"}, {{.type = "a", .at.x = NAN}, "not a number"},
                   {{.type = "a", .at.x = 200}, "same unit"}, {{.type = "a", .turn_step = 0.5}, "turn step"},
                   {{.type = "a", .slack = -1}, "slack"},     {{.type = "a", .side = 3}, "side"}};
    vxs_piece_def def = good;
    def.socket_count = 1;
    for (size_t index = 0; index < sizeof sockets / sizeof *sockets; index++) {
        def.sockets = &sockets[index].socket;
        expect_fault(world, &def, 1, VXS_INVALID, sockets[index].words);
    }
    def = good;
    vxs_hand_edit edit = {VXS_HAND_CARVE, .min = {-1, -1, -1}, .max = {2, 2, 2}};
    def.edits = &edit;
    def.edit_count = 1;
    expect_fault(world, &def, 1, VXS_INVALID, "nothing solid");
    edit = (vxs_hand_edit){VXS_HAND_ADD, .min = {9000, 0, 0}, .max = {9001, 1, 1}};
    expect_fault(world, &def, 1, VXS_TOO_LARGE, "1024 cells");
    edit.material = 3;
    expect_fault(world, &def, 1, VXS_INVALID, "edit 0 names a material");
    mesh.transform = (const double[]){300, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    expect_fault(world, &good, 1, VXS_TOO_LARGE, "piece \"thing\": the mesh is 300 by 1 m");
    shapes_release(&scene);
    vxs_world_destroy(world);
}

TEST(a_saved_catalog_is_the_same_on_any_grid_and_survives_forgery) {
    yard site = yard_open(NULL, 0, NULL);
    shapes ground = yard_ground(0);
    vxs_world *coarse = yard_bake(&ground, 0.5, NULL);
    vxsi_sink saved = {.allocator = &allocator};
    vxs_catalog *loaded;
    assert_ok(vxs_catalog_save(site.catalog, file_append, &saved, NULL));
    const size_t size = saved.bytes.count;
    assert_ok(vxs_catalog_load(coarse, saved.bytes.items, size, NULL, &loaded, NULL));
    assert_int_equal(vxs_catalog_get_info(loaded).hash, vxs_catalog_get_info(site.catalog).hash);
    assert_true(vxs_catalog_find(loaded, "crate").max.x == 1.5 && vxs_catalog_get(site.catalog, 2).max.x == 1.25);
    assert_string_equal(vxs_catalog_find(loaded, "wall").def->sockets[2].type, "end");
    assert_true(!vxs_catalog_find(loaded, "door").def && !vxs_catalog_get(loaded, YARD_TYPES).def);
    vxs_catalog_destroy(loaded);
    rng random = {4};
    int accepted = 0;
    for (int round = 0; round < 400; round++) {
        uint8_t *bytes = memcpy(test_malloc(size), saved.bytes.items, size);
        assert_int_equal(
            vxs_catalog_load(coarse, bytes, (size_t)random_int(&random, 0, (int32_t)size - 1), NULL, &loaded, NULL),
            VXS_CORRUPT);
        bytes[random_int(&random, 0, (int32_t)size - 9)] ^= (uint8_t)random_int(&random, 1, 255);
        assert_int_equal(vxs_catalog_load(coarse, bytes, size, NULL, &loaded, NULL), VXS_CORRUPT);
        const uint64_t checksum = XXH3_64bits(bytes, size - 8);
        memcpy(bytes + size - 8, &checksum, 8);
        if (vxs_catalog_load(coarse, bytes, size, NULL, &loaded, NULL) == VXS_OK) {
            accepted++;
            assert_int_not_equal(vxs_catalog_get_info(loaded).hash, vxs_catalog_get_info(site.catalog).hash);
        }
        vxs_catalog_destroy(loaded);
        test_free(bytes);
    }
    assert_true(accepted > 100 && accepted < 390);
    free(saved.bytes.items);
    vxs_world_destroy(coarse);
    yard_close(&site);
}

TEST(making_loading_and_previewing_survive_the_failure_of_each_allocation) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_world *world = bake_void();
    shapes scene = {0};
    shapes_box(&scene, -1, 0, -1, 1, 1, 1);
    const vxs_mesh mesh = shapes_mesh(&scene);
    const vxs_hand_edit edits[] = {{VXS_HAND_ADD, .max = {2, 2, 2}}, {VXS_HAND_CARVE, .max = {1, 0.5, 1}}};
    vxs_piece_def def = def_of(&mesh);
    def.edits = edits;
    def.edit_count = 2;
    vxs_status status = VXS_NO_MEMORY;
    long failing = 0;
    while (status == VXS_NO_MEMORY) {
        heap.calls = 0;
        heap.failing_call = ++failing;
        vxsi_sink saved = {.allocator = &allocator};
        vxs_catalog *made = NULL, *loaded = NULL;
        vxs_world *shown = NULL;
        status = vxs_catalog_create(world, &def, 1, &runtime, &made, NULL);
        status = status ? status : vxs_catalog_save(made, file_append, &saved, NULL);
        status =
            status ? status : vxs_catalog_load(world, saved.bytes.items, saved.bytes.count, &runtime, &loaded, NULL);
        status = status ? status : vxs_catalog_preview(loaded, "thing", 123, &shown, NULL);
        assert_true(status || vxs_catalog_find(loaded, "thing").hash == vxs_catalog_find(made, "thing").hash);
        vxs_catalog_destroy(made);
        vxs_catalog_destroy(loaded);
        vxs_world_destroy(shown);
        free(saved.bytes.items);
        assert_int_equal(heap.live_blocks, 0);
    }
    assert_true(status == VXS_OK && failing > heap.calls);
    shapes_release(&scene);
    vxs_world_destroy(world);
}

static uint32_t faults_of(vxs_instance *instance, vxs_object id) {
    vxs_builder *builder;
    uint32_t faults;
    assert_ok(vxs_builder_create(instance, NULL, &builder, NULL));
    assert_ok(vxs_piece_inspect(builder, id, &faults, NULL));
    vxs_builder_destroy(builder);
    return faults;
}

TEST(buildings_outlive_a_changed_catalog_and_a_rebaked_world_and_their_faults_are_told) {
    yard site = yard_open(NULL, 0, NULL);
    const vxs_object wall = yard_put(&site, "wall", (vxs_placing){.at = {-9, 0, 0}, .yaw = 33});
    const vxs_object crate = yard_put(&site, "crate", (vxs_placing){.at = {20, 0, 0}});
    const vxs_object beside = yard_put(&site, "beam", (vxs_placing){.at = {0, 5, 0}});
    yard_put(&site, "beam", (vxs_placing){.at = {0, 5, 0.25}});
    const vxs_object forced = yard_put(&site, "crate", (vxs_placing){.flags = VXS_BUILD_FORCE, .at = {-20, -0.5, 0}});
    const uint64_t whole = yard_hash(&site);
    vxs_catalog *lean;
    vxs_piece piece;
    assert_ok(yard_catalog(site.world, "wall", NULL, &lean));
    assert_ok(vxs_instance_set_catalog(site.instance, lean, NULL));
    vxs_catalog_destroy(lean);
    assert_true(vxs_piece_get(site.instance, wall, &piece) && fabs(piece.yaw - 33) < 1e-6 && yard_hash(&site) != whole);
    assert_int_equal(faults_of(site.instance, wall), VXS_PIECE_FAULT_MISSING);
    assert_int_equal(vxs_piece_move(site.builder, wall, &(vxs_placing){.size = sizeof(vxs_placing)}, NULL, NULL),
                     VXS_INVALID);
    vxsi_sink saved = {.allocator = &allocator};
    assert_ok(vxs_instance_save(site.instance, NULL, file_append, &saved, NULL));
    assert_ok(vxs_instance_set_catalog(site.instance, site.catalog, NULL));
    assert_true(yard_hash(&site) == whole && !faults_of(site.instance, wall) && !faults_of(site.instance, beside));

    shapes ground = yard_ground(-1);
    shapes_box(&ground, -30, -2, -9, -3, 0.2, 9);
    vxs_world *rebaked = yard_bake(&ground, 0.5, NULL);
    vxs_instance *later;
    assert_ok(vxs_instance_create(rebaked, &later, NULL) || vxs_instance_set_catalog(later, site.catalog, NULL));
    assert_ok(vxs_instance_load(later, saved.bytes.items, saved.bytes.count, NULL, NULL));
    assert_int_equal(faults_of(later, wall), VXS_PIECE_FAULT_BURIED);
    assert_int_equal(faults_of(later, crate), VXS_PIECE_FAULT_FLOATS);
    assert_int_equal(faults_of(later, forced), 0);
    assert_int_equal(faults_of(later, beside), 0);
    vxs_instance_destroy(later);
    vxs_world_destroy(rebaked);

    shapes wide = {0};
    shapes_box(&wide, 0, 0, 0, 5, 0.5, 1);
    const vxs_mesh mesh = shapes_mesh(&wide);
    vxs_piece_def def = def_of(&mesh);
    def.name = "beam";
    assert_ok(vxs_catalog_create(site.world, &def, 1, NULL, &lean, NULL) ||
              vxs_instance_set_catalog(site.instance, lean, NULL));
    assert_int_equal(faults_of(site.instance, beside), VXS_PIECE_FAULT_OVERLAPS);
    assert_int_not_equal(vxs_catalog_find(lean, "beam").hash, vxs_catalog_find(site.catalog, "beam").hash);
    vxs_catalog_destroy(lean);
    shapes_release(&wide);
    free(saved.bytes.items);
    yard_close(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_has_the_spans_of_a_bake_and_each_quarter_turn_moves_them_exactly),
        cmocka_unit_test(edits_do_to_a_piece_what_they_do_to_a_scene),
        cmocka_unit_test(a_cavity_is_filled_and_a_carved_door_stays_open_at_any_angle),
        cmocka_unit_test(a_bad_def_is_named),
        cmocka_unit_test(a_saved_catalog_is_the_same_on_any_grid_and_survives_forgery),
        cmocka_unit_test(making_loading_and_previewing_survive_the_failure_of_each_allocation),
        cmocka_unit_test(buildings_outlive_a_changed_catalog_and_a_rebaked_world_and_their_faults_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
