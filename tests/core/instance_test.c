// What edits make of the columns, and that they are whole or nothing.
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/shapes.h"

#include <stdio.h>

typedef struct fixture {
    model ground;
    vxs_world *world;
    vxs_instance *instance;
    vxs_query *query;
} fixture;

static fixture open_fixture(model ground, const vxs_runtime *runtime) {
    fixture made = {ground, .world = model_world(&ground, 64, runtime)};
    assert_ok(vxs_instance_create(made.world, &made.instance, NULL));
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    vxs_query_use_instance(made.query, made.instance);
    return made;
}

static void close_fixture(fixture *made) {
    vxs_query_destroy(made->query);
    vxs_instance_destroy(made->instance);
    vxs_world_destroy(made->world);
    model_destroy(&made->ground);
}

static model sheet(int32_t cells) {
    model ground = model_create(-cells, -cells, 2 * cells, 2 * cells);
    model_add_box(&ground, -cells, -1, -cells, cells, 0, cells);
    return ground;
}

static vxs_object add(const fixture *made, vxs_object_def def) {
    vxs_object object;
    vxs_error error;
    def.size = sizeof def;
    assert_that(vxs_object_add(made->instance, &def, &object, &error) == VXS_OK, "%s", error.message);
    return object;
}

static uint32_t column_at(vxs_query *query, double x, double z, vxs_span spans[MODEL_SPANS]) {
    uint32_t count;
    assert_ok(vxs_column_get(query, (vxs_point){x, 0, z}, spans, MODEL_SPANS, &count));
    assert_in_range(count, 0, MODEL_SPANS);
    return count;
}

static vxs_span lowest_span(const fixture *made, double x, double z) {
    vxs_span spans[MODEL_SPANS];
    assert_true(column_at(made->query, x, z, spans) > 0);
    return spans[0];
}

/// A point of an object's own frame, in the world's.
static vxs_point turned(const vxs_object_def *def, vxs_point own) {
    const double angle = def->yaw * asin(1) / 90;
    return (vxs_point){def->at.x + own.x * cos(angle) + own.z * sin(angle), def->at.y + own.y,
                       def->at.z + own.z * cos(angle) - own.x * sin(angle)};
}

/// The triangles of a box or a cylinder, as `vxs_object_get` describes it.
static void add_prism(shapes *scene, const vxs_object_def *def) {
    const int sides = def->shape == VXS_SHAPE_BOX ? 4 : 64;
    const double x = (def->max.x - def->min.x) / 2, z = (def->max.z - def->min.z) / 2, top = def->max.y - def->min.y;
    vxs_point low[65], high[65];
    for (int side = 0; side <= sides; side++) {
        const double angle = -side % sides * 4 * asin(1) / sides;
        const vxs_point own = sides == 4 ? (vxs_point){side % 4 < 2 ? x : -x, 0, (side + 1) % 4 < 2 ? z : -z}
                                         : (vxs_point){x * cos(angle), 0, z * sin(angle)};
        low[side] = turned(def, own);
        high[side] = turned(def, (vxs_point){own.x, top, own.z});
    }
    for (int side = 0; side < sides; side++) {
        shapes_quad(scene, low[side], low[side + 1], high[side + 1], high[side]);
        shapes_triangle(scene, turned(def, (vxs_point){0, top, 0}), high[side], high[side + 1]);
        shapes_triangle(scene, def->at, low[side + 1], low[side]);
    }
}

/// Bakes an object alone, and adds its solid inside to the model, or cuts that out.
static void bake_into(model *want, const vxs_object_def *def) {
    shapes scene = {0};
    add_prism(&scene, def);
    vxs_world *alone = shapes_bake(&scene);
    const vxsi_extent cells = alone->cells;
    const uint32_t material = def->material.name ? (uint32_t)__builtin_ctz(def->material.flags) : 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_column column = vxsi_view_column(&alone->view, x, z);
            if (vxsi_column_bottom(&column) == VXSI_SKY)
                continue;
            if (def->role == VXS_ROLE_CARVE)
                model_carve(want, x, z, alone->bottom, alone->top);
            else
                model_add(want, x, z,
                          (vxsi_span){alone->bottom, alone->top,
                                      vxsi_traits_make(material, 0, 0) | (uint32_t)__builtin_ctz(def->layer)
                                                                             << VXSI_LAYER_SHIFT});
        }
    }
    vxs_world_destroy(alone);
}

static model bake_objects(const fixture *made, const model *like) {
    model want = model_create(like->x, like->z, like->width, like->depth);
    for (int32_t cell = 0; cell < want.width * want.depth; cell++)
        want.columns[cell] = *model_at(&made->ground, want.x + cell % want.width, want.z + cell / want.width);
    vxs_object_def def = {.size = sizeof def};
    for (uint32_t role = VXS_ROLE_CARVE + 1; role-- > 0;)
        for (vxs_object id = {0}; vxs_object_next(made->instance, &id) && vxs_object_get(made->instance, id, &def);)
            if (def.role == role && !def.off)
                bake_into(&want, &def);
    return want;
}

TEST(after_any_edits_the_columns_are_those_of_a_fresh_bake_of_the_objects) {
    long changed = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        rng random = {seed};
        model ground = model_random(&random, 60);
        model_add_layers(&ground, &random);
        fixture made = open_fixture(ground, NULL);
        editor edits = {&made.ground, NULL, random, false};
        for (int round = 0; round < 40; round++)
            assert_ok(edits_make(&edits, made.instance));
        model got = edits_read_model(made.instance, made.world, &ground), want = bake_objects(&made, &got);
        for (int32_t cell = 0; cell < got.width * got.depth; cell++) {
            const model_column *a = &got.columns[cell], *b = &want.columns[cell];
            assert_that(a->count == b->count, "seed %d, cell %d", (int)seed, cell);
            for (int span = 0; span < a->count; span++)
                assert_true(a->spans[span].bottom == b->spans[span].bottom &&
                            a->spans[span].top == b->spans[span].top &&
                            vxsi_traits_layer(a->spans[span].traits) == vxsi_traits_layer(b->spans[span].traits));
            changed += memcmp(a, model_at(&ground, got.x + cell % got.width, got.z + cell / got.width), sizeof *a) != 0;
        }
        model_destroy(&got);
        model_destroy(&want);
        close_fixture(&made);
    }
    assert_true(changed > 5000);
}

TEST(hollow_prefabs_on_a_baked_level_are_one_bake_of_all_their_triangles) {
    static const vxs_material materials[] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng random = {seed};
        shapes level = {0}, part = {0}, all = {0};
        shapes_rubble(&level, &(rng){seed}, 150, 20, 6);
        shapes_rubble(&all, &(rng){seed}, 150, 20, 6);
        shapes_rubble(&part, &random, 12, 3, 2);
        const vxs_mesh mesh = shapes_mesh(&part);
        vxs_prefab *prefab;
        assert_ok(vxs_prefab_create(&(vxs_geometry){&mesh, materials, 1, 3},
                                    &(vxs_prefab_options){sizeof(vxs_prefab_options), 1}, NULL, &prefab, NULL));
        fixture made = {.world = shapes_bake(&level)};
        assert_ok(vxs_instance_create(made.world, &made.instance, NULL));
        for (int copy = 0; copy < 12; copy++) {
            const vxs_object_def def = {
                .shape = VXS_SHAPE_PREFAB,
                .prefab = prefab,
                .yaw = 90 * copy,
                .at = {random_real(&random, -17, 17), random_real(&random, -3, 3), random_real(&random, -17, 17)}};
            add(&made, def);
            for (const vxs_point *corner = part.corners; corner < part.corners + 3 * part.count; corner += 3) {
                all.material = part.materials[(corner - part.corners) / 3];
                shapes_triangle(&all, turned(&def, corner[0]), turned(&def, corner[1]), turned(&def, corner[2]));
            }
        }
        vxs_world *fresh = shapes_bake(&all);
        vxs_query *query;
        assert_ok(vxs_query_create(fresh, &query, NULL));
        assert_ok(vxs_query_create(fresh, &made.query, NULL));
        vxs_query_use_instance(made.query, made.instance);
        for (int cell = 0; cell < 110 * 110; cell++) {
            vxs_span got[MODEL_SPANS], want[MODEL_SPANS];
            const int x = cell % 110 - 55, z = cell / 110 - 55;
            const uint32_t count = column_at(query, x * 0.5, z * 0.5, want);
            assert_int_equal(column_at(made.query, x * 0.5, z * 0.5, got), count);
            for (uint32_t span = 0; span < count; span++)
                assert_true(got[span].bottom == want[span].bottom && got[span].top == want[span].top &&
                            got[span].material == want[span].material && got[span].top_slope == want[span].top_slope &&
                            got[span].flattest_slope <= want[span].flattest_slope);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(fresh);
        vxs_prefab_destroy(prefab);
        shapes_release(&part);
        close_fixture(&made);
    }
}

TEST(a_closed_prefab_is_solid_inside_and_can_carve) {
    shapes crate = {0};
    shapes_box(&crate, -2, 0, -2, 2, 3, 2);
    const vxs_mesh mesh = shapes_mesh(&crate);
    vxs_prefab *prefab;
    assert_ok(vxs_prefab_create(&(vxs_geometry){.meshes = &mesh, .mesh_count = 1}, NULL, NULL, &prefab, NULL));
    model ground = sheet(20);
    model_add_box(&ground, -20, -900, -20, 20, 0, 20);
    fixture made = open_fixture(ground, NULL);
    add(&made, (vxs_object_def){.shape = VXS_SHAPE_PREFAB, .prefab = prefab, .at = {-5, 0, 0}, .yaw = 30});
    add(&made, (vxs_object_def){.role = VXS_ROLE_CARVE, .shape = VXS_SHAPE_PREFAB, .prefab = prefab, .at = {5, -2, 0}});
    vxs_prefab_destroy(prefab);
    assert_true(lowest_span(&made, -5, 0).top == 3 && lowest_span(&made, 5, 0).top == -2);
    shapes_release(&crate);
    close_fixture(&made);
}

TEST(terrain_is_raised_lowered_and_flattened_with_edges_to_walk_and_pits_with_walls) {
    fixture made = open_fixture(sheet(60), NULL);
    const vxs_object hill = add(&made, (vxs_object_def){.role = VXS_ROLE_RAISE,
                                                        .shape = VXS_SHAPE_CYLINDER,
                                                        .min = {-10, -1, -10},
                                                        .max = {10, 1, 10},
                                                        .amount = 3,
                                                        .edge = 6});
    assert_true(lowest_span(&made, 0, 0).top == 3 && lowest_span(&made, 10.1, 0).top == 0);
    assert_near(lowest_span(&made, 7.25, 0).top, 1.375, 0.011);
    assert_in_range(lowest_span(&made, 7.25, 0).top_slope, 26, 27);
    vxs_move move;
    const vxs_agent creeper = {sizeof creeper, 0, 0.25, 1.8, 0, 30, 0};
    assert_ok(vxs_move_check(made.query, &creeper, (vxs_point){-12, 0, 0}, (vxs_point){0}, &move));
    assert_true(move.arrived && move.point.y == 3);
    add(&made,
        (vxs_object_def){
            .role = VXS_ROLE_FLATTEN, .min = {5, -1, -2}, .max = {15, 1, 2}, .amount = 0.5, .material = {"gravel", 8}});
    assert_true(lowest_span(&made, 7.25, 0).top == 0.5 && lowest_span(&made, 7.25, 0).top_slope == 0);
    assert_string_equal(vxs_query_get_material(made.query, lowest_span(&made, 14, 0).material).name, "gravel");
    assert_ok(vxs_object_remove(made.instance, hill, NULL));
    add(&made, (vxs_object_def){.role = VXS_ROLE_RAISE, .min = {-22, -1, -22}, .max = {-16, 1, -16}, .amount = -4});
    assert_true(lowest_span(&made, 0, 0).top == 0 && lowest_span(&made, -19, -19).top == -4);
    for (int way = 0; way < 16; way++) {
        vxs_hit hit;
        const vxs_point from = {-19, -3.9 + 0.25 * way, -19}, to = {-19 + 9 * cos(way), from.y, -19 + 9 * sin(way)};
        assert_ok(vxs_ray_cast(made.query, from, to, 0, &hit));
        assert_true(hit.hit && hit.distance >= 3 && hit.distance < 4.25);
    }
    close_fixture(&made);
}

TEST(the_hash_is_of_the_content_and_not_of_ids_or_history) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    for (uint64_t seed = 0; seed < 12; seed++) {
        fixture made = open_fixture(model_random(&(rng){seed}, 50), NULL);
        editor edits = {&made.ground, prefab, {seed}, true};
        for (int round = 0; round < 40; round++)
            assert_ok(edits_make(&edits, made.instance));
        const uint64_t hash = vxs_instance_get_info(made.instance).hash;
        vxs_object_def defs[MODEL_GATES];
        int count = 0;
        for (vxs_object id = {0}; vxs_object_next(made.instance, &id); count++) {
            defs[count].size = sizeof *defs;
            assert_true(vxs_object_get(made.instance, id, &defs[count]));
        }
        vxs_instance *other;
        assert_ok(vxs_instance_create(made.world, &other, NULL));
        while (count--)
            assert_ok(defs[count].off ? VXS_OK : vxs_object_add(other, &defs[count], NULL, NULL));
        assert_true(hash != 0 && vxs_instance_get_info(other).hash == hash);
        for (vxs_object id = {0}; vxs_object_next(other, &id);)
            assert_ok(vxs_object_switch(other, id, false, NULL));
        assert_true(vxs_instance_get_info(other).hash == 0 && vxs_instance_get_info(other).tiles == 0);
        vxs_instance_destroy(other);
        close_fixture(&made);
    }
    vxs_prefab_destroy(prefab);
}

TEST(two_halves_hash_as_the_whole_and_every_difference_shows) {
    fixture made = open_fixture(sheet(20), NULL);
    const vxs_object_def defs[] = {{.min = {0, 0, 0}, .max = {4, 2, 2}},
                                   {.min = {0, 0, 0}, .max = {4, 2.01, 2}},
                                   {.min = {0, 0, 0}, .max = {4, 2, 2}, .material = {"oak", 0}},
                                   {.min = {0, 0, 0}, .max = {4, 2, 2}, .layer = VXS_LAYER_AIR_WALL},
                                   {.min = {0, 0, 0}, .max = {4, 2, 2}, .role = VXS_ROLE_GATE},
                                   {.min = {0, 0, 0}, .max = {4, 2, 2}, .role = VXS_ROLE_GATE, .open_to = 2},
                                   {.min = {0, 0, 0}, .max = {4, 2, 2}, .role = VXS_ROLE_ZONE, .zone.name = "a"}};
    uint64_t hashes[sizeof defs / sizeof *defs];
    for (size_t index = 0; index < sizeof defs / sizeof *defs; index++) {
        const vxs_object object = add(&made, defs[index]);
        hashes[index] = vxs_instance_get_info(made.instance).hash;
        for (size_t other = 0; other < index; other++)
            assert_true(hashes[index] != hashes[other]);
        assert_ok(vxs_object_remove(made.instance, object, NULL));
    }
    add(&made, (vxs_object_def){.min = {0, 0, 0}, .max = {4, 1, 2}});
    add(&made, (vxs_object_def){.min = {0, 1, 0}, .max = {4, 2, 2}});
    assert_int_equal(vxs_instance_get_info(made.instance).hash, hashes[0]);
    close_fixture(&made);
}

TEST(an_empty_instance_is_one_small_block_and_an_edit_costs_the_same_on_any_map) {
    long edit_bytes[2];
    for (int size = 0; size < 2; size++) {
        test_heap heap = {0};
        const vxs_runtime runtime = heap_runtime(&heap);
        fixture made = open_fixture(sheet(size ? 400 : 40), &runtime);
        const long bytes = heap.live_bytes, calls = heap.calls;
        vxs_instance *other;
        assert_ok(vxs_instance_create(made.world, &other, NULL));
        assert_true(heap.calls == calls + 1 && heap.live_bytes - bytes < 1024);
        assert_int_equal(vxs_instance_get_info(other).memory_bytes, heap.live_bytes - bytes);
        heap.peak_bytes = 0;
        assert_ok(vxs_object_add(other, &(vxs_object_def){sizeof(vxs_object_def), .min = {4, 0, 4}, .max = {8, 3, 5}},
                                 NULL, NULL));
        assert_int_equal(vxs_instance_get_info(other).tiles, 1);
        assert_int_equal(vxs_instance_get_info(other).memory_bytes, heap.live_bytes - bytes);
        edit_bytes[size] = heap.peak_bytes - bytes;
        vxs_instance_destroy(other);
        close_fixture(&made);
    }
    assert_int_equal(edit_bytes[0], edit_bytes[1]);
}

static void assert_same_info(vxs_instance_info got, vxs_instance_info want) {
    assert_true(got.hash == want.hash && got.objects_hash == want.objects_hash && got.revision == want.revision &&
                got.objects == want.objects && got.tiles == want.tiles);
}

static void count_delta(void *user, const void *delta, size_t size) {
    *(uint64_t *)user += delta && size;
}

TEST(an_edit_that_runs_out_of_memory_at_any_point_changes_nothing) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    fixture made = open_fixture(model_random(&(rng){1}, 40), &runtime),
            twin = open_fixture(model_copy(&made.ground), NULL);
    uint64_t deltas = 0;
    vxs_instance_listen(made.instance, count_delta, &deltas);
    editor edits = {&made.ground, prefab, {1}, true};
    long failures = 0;
    for (int round = 0; round < 40; round++) {
        for (long failing = 1;; failing++, failures++) {
            editor again = edits;
            heap.failing_call = heap.calls + failing;
            const vxs_status status = edits_make(&again, made.instance);
            heap.failing_call = 0;
            if (status == VXS_OK)
                break;
            assert_int_equal(status, VXS_NO_MEMORY);
            assert_same_info(vxs_instance_get_info(made.instance), vxs_instance_get_info(twin.instance));
        }
        assert_ok(edits_make(&edits, twin.instance));
        assert_same_info(vxs_instance_get_info(made.instance), vxs_instance_get_info(twin.instance));
    }
    assert_true(failures > 400 && deltas == 40);
    close_fixture(&made);
    close_fixture(&twin);
    vxs_prefab_destroy(prefab);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_bad_edit_names_its_cause_and_undoes_its_batch) {
    fixture made = open_fixture(sheet(20), NULL);
    const vxs_object_def sound = {sizeof sound, .min = {0, 0, 0}, .max = {1, 1, 1}, .material = {"oak", 0}};
    const vxs_object old = add(&made, sound);
    assert_ok(vxs_object_remove(made.instance, old, NULL));
    const vxs_object box = add(&made, sound);
    assert_true(box.slot == old.slot && box.generation != old.generation);
    const vxs_instance_info before = vxs_instance_get_info(made.instance);
    const struct {
        vxs_edit edit;
        vxs_status status;
        const char *words;
    } cases[] = {
        {{VXS_EDIT_REMOVE, .object = old}, VXS_INVALID, "not live"},
        {{VXS_EDIT_GATE, .object = box}, VXS_INVALID, "no gate"},
        {{VXS_EDIT_MOVE, .object = box, .at.x = NAN}, VXS_INVALID, "NaN"},
        {{VXS_EDIT_MOVE, .object = box, .at.x = 1e12}, VXS_TOO_LARGE, "reach"},
        {{.kind = 9}, VXS_INVALID, "kind"},
        {{.def = &(vxs_object_def){0}}, VXS_INVALID, "size"},
        {{.def = &(vxs_object_def){sizeof sound, .max = {1, -1, 1}}}, VXS_INVALID, "greater"},
        {{.def = &(vxs_object_def){sizeof sound, .max = {2000, 1, 1}}}, VXS_TOO_LARGE, "2048 cells"},
        {{.def = &(vxs_object_def){sizeof sound, .layer = 3, .max = {1, 1, 1}}}, VXS_INVALID, "layer"},
        {{.def = &(vxs_object_def){sizeof sound, .shape = VXS_SHAPE_PREFAB}}, VXS_INVALID, "prefab"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        vxs_edit batch[] = {{.def = &sound}, {VXS_EDIT_MOVE, .object = box, .at.x = 5}, cases[index].edit};
        vxs_error error;
        assert_int_equal(vxs_instance_edit(made.instance, batch, 3, &error), cases[index].status);
        assert_that(strstr(error.message, "edit 2") && strstr(error.message, cases[index].words), "%s", error.message);
        assert_int_equal(batch[0].object.generation, 0);
        assert_same_info(vxs_instance_get_info(made.instance), before);
    }
    close_fixture(&made);
}

TEST(the_budget_and_the_limits_refuse_growth_but_never_a_removal) {
    fixture made = open_fixture(sheet(20), NULL);
    vxs_error error;
    vxs_object_def def = {sizeof def, .min = {-500, 1, -500}, .max = {500, 2, 500}};
    vxs_instance_set_budget(made.instance, 200000);
    assert_int_equal(vxs_object_add(made.instance, &def, NULL, &error), VXS_TOO_LARGE);
    assert_non_null(strstr(error.message, "budget"));
    vxs_instance_set_budget(made.instance, 0);
    def = (vxs_object_def){sizeof def, VXS_ROLE_ZONE, .min = {5, 0, 5}, .max = {6, 1, 6}, .zone.name = "crowd"};
    static vxs_edit edits[1024];
    for (size_t index = 0; index < 1024; index++)
        edits[index] = (vxs_edit){.def = &def};
    assert_ok(vxs_instance_edit(made.instance, edits, 1024, NULL));
    assert_int_equal(vxs_object_add(made.instance, &def, NULL, &error), VXS_TOO_LARGE);
    assert_non_null(strstr(error.message, "at most 1024 objects"));
    vxs_instance_set_budget(made.instance, 1);
    assert_ok(vxs_object_remove(made.instance, edits[7].object, NULL));
    vxs_instance_set_budget(made.instance, 0);
    for (int index = 0; index < 2500; index++) { // The names of materials that have gone are used again.
        char name[32];
        snprintf(name, sizeof name, "paint %d", index);
        const vxs_object box =
            add(&made, (vxs_object_def){.min = {-9, 0, -9}, .max = {-8, 1, -8}, .material.name = name});
        assert_string_equal(vxs_query_get_material(made.query, lowest_span(&made, -8.5, -8.5).material).name, name);
        assert_ok(vxs_object_remove(made.instance, box, NULL));
    }
    close_fixture(&made);
}

TEST(a_snapshot_stays_as_it_was_and_outlives_its_instance) {
    fixture made = open_fixture(sheet(20), NULL);
    const vxs_snapshot *snapshots[4];
    const vxs_object gate = add(&made, (vxs_object_def){.role = VXS_ROLE_GATE, .min = {2, 0, -9}, .max = {3, 3, 9}});
    assert_ok(vxs_instance_snapshot(made.instance, &snapshots[0], NULL));
    assert_ok(vxs_gate_set(made.instance, gate, VXS_GATE_OPEN, NULL));
    assert_ok(vxs_instance_snapshot(made.instance, &snapshots[1], NULL));
    const vxs_object box = add(&made, (vxs_object_def){.min = {5, 0, -9}, .max = {6, 3, 9}, .material.name = "ice"});
    assert_ok(vxs_instance_snapshot(made.instance, &snapshots[2], NULL));
    assert_ok(vxs_object_move(made.instance, box, (vxs_point){7.5, 0, 0}, 0, NULL));
    assert_ok(vxs_instance_snapshot(made.instance, &snapshots[3], NULL));
    vxs_instance_destroy(made.instance);
    made.instance = NULL;
    const double distances[] = {2, 0, 5, 7};
    for (int index = 0; index < 4; index++) {
        vxs_hit hit;
        vxs_query_use_snapshot(made.query, snapshots[index]);
        assert_ok(vxs_ray_cast(made.query, (vxs_point){0, 1, 0}, (vxs_point){9, 1, 0}, 0, &hit));
        assert_near(hit.distance, distances[index], 1e-9);
        assert_true(index < 2 || !strcmp(vxs_query_get_material(made.query, hit.material).name, "ice"));
        vxs_snapshot_release(snapshots[index]);
    }
    close_fixture(&made);
}

TEST(a_copy_follows_a_stream_and_moves_onto_a_rebaked_world) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        fixture made = open_fixture(model_random(&random, 130), NULL),
                rebaked = open_fixture(model_random(&random, 130), NULL);
        vxs_world *parts[] = {partial_world(made.world, keep_most_regions, &random),
                              partial_world(made.world, keep_most_regions, &random)};
        vxs_instance *client, *next;
        assert_ok(vxs_instance_create(parts[0], &client, NULL));
        editor edits = {&made.ground, prefab, random, true};
        for (int round = 0; round < 30; round++) {
            editor same = edits, also = edits;
            assert_ok(edits_make(&edits, made.instance) || edits_make(&same, client) ||
                      edits_make(&also, rebaked.instance));
        }
        const vxs_world *worlds[] = {parts[1], made.world, rebaked.world};
        for (int hop = 0; hop < 3; hop++) {
            assert_ok(vxs_instance_copy(client, worlds[hop], &next, NULL));
            vxs_instance_destroy(client);
            client = next;
            if (hop)
                assert_same_info(vxs_instance_get_info(client),
                                 vxs_instance_get_info(hop == 1 ? made.instance : rebaked.instance));
        }
        assert_ok(edits_make(&(editor){&made.ground, prefab, random, true}, client));
        vxs_instance_destroy(client);
        vxs_world_destroy(parts[0]);
        vxs_world_destroy(parts[1]);
        close_fixture(&made);
        close_fixture(&rebaked);
    }
    vxs_prefab_destroy(prefab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_edits_the_columns_are_those_of_a_fresh_bake_of_the_objects),
        cmocka_unit_test(hollow_prefabs_on_a_baked_level_are_one_bake_of_all_their_triangles),
        cmocka_unit_test(a_closed_prefab_is_solid_inside_and_can_carve),
        cmocka_unit_test(terrain_is_raised_lowered_and_flattened_with_edges_to_walk_and_pits_with_walls),
        cmocka_unit_test(the_hash_is_of_the_content_and_not_of_ids_or_history),
        cmocka_unit_test(two_halves_hash_as_the_whole_and_every_difference_shows),
        cmocka_unit_test(an_empty_instance_is_one_small_block_and_an_edit_costs_the_same_on_any_map),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_at_any_point_changes_nothing),
        cmocka_unit_test(a_bad_edit_names_its_cause_and_undoes_its_batch),
        cmocka_unit_test(the_budget_and_the_limits_refuse_growth_but_never_a_removal),
        cmocka_unit_test(a_snapshot_stays_as_it_was_and_outlives_its_instance),
        cmocka_unit_test(a_copy_follows_a_stream_and_moves_onto_a_rebaked_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
