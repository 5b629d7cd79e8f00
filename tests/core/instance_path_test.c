// Paths in instances, and in worlds that lack some regions.
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/routes.h"

#include <stdlib.h>

static const vxs_agent person = {sizeof person, 0, 0.5, 1.8, 0.5, 45, 0.5};

TEST(after_any_edits_a_path_is_found_exactly_when_dijkstra_finds_one) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    path_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(20); seed++) {
        rng random = {seed};
        model ground = model_random(&random, seed % 4 ? 44 : 100);
        pathing made;
        pathing_open(&made, model_copy(&ground), rule_random_agent(&random), NULL);
        vxs_instance *instance = pathing_open_instance(&made);
        editor edits = {&ground, prefab, random, true};
        for (uint32_t round = 0; round < 2; round++) {
            for (int32_t left = random_int(&random, 1, 20); left > 0; left--)
                assert_ok(edits_make(&edits, instance));
            model_destroy(&made.plain);
            made.plain = edits_read_model(instance, made.world, &ground);
            vxs_query_set_factions(made.query, made.plain.factions = 1 + round);
            pathing_compare(&made, &random, 3, &sums);
        }
        vxs_instance_destroy(instance);
        pathing_close(&made);
        model_destroy(&ground);
    }
    vxs_prefab_destroy(prefab);
    assert_true(sums.reached > 500 && sums.unreached > 500 && sums.bent > 300 && sums.length < sums.shortest);
}

static bool can_be_walked(const pathing *made, const vxs_path *path) {
    for (uint32_t index = 1; index < path->count; index++) {
        vxs_move move;
        if (vxs_move_check(made->query, &made->walk.agent, path->points[index - 1], path->points[index], &move) ||
            !move.arrived || move.point.y != path->points[index].y)
            return false;
    }
    return true;
}

TEST(a_path_is_stale_exactly_when_a_segment_is_no_longer_a_move) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    int verdicts[2] = {0};
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        pathing made;
        pathing_open(&made, model_random(&random, 50), person, NULL);
        vxs_instance *instance = pathing_open_instance(&made);
        editor edits = {&made.plain, prefab, random, true};
        stand start, goal;
        for (int round = 0; round < 100 && rule_random_floor(&made.walk, &random, &start) &&
                            rule_random_floor(&made.walk, &random, &goal);
             round++) {
            vxs_path path;
            vxs_point kept[64];
            if (pathing_find(&made, rule_point(&made.walk, start, 0.5, 0.5), rule_point(&made.walk, goal, 0.3, 0.6), 0,
                             &path) != VXS_OK)
                continue;
            assert_in_range(path.count, 2, 64);
            path.points = memcpy(kept, path.points, path.count * sizeof *kept);
            for (int edit = 0; edit < 3; edit++) {
                assert_ok(edits_make(&edits, instance));
                const bool is_sound = can_be_walked(&made, &path);
                assert_int_equal(vxs_path_check(made.search, NULL, &path), is_sound ? VXS_OK : VXS_UNREACHABLE);
                verdicts[is_sound]++;
            }
        }
        vxs_instance_destroy(instance);
        pathing_close(&made);
    }
    vxs_prefab_destroy(prefab);
    assert_true(verdicts[0] > 50 && verdicts[1] > 300);
}

TEST(a_gate_opens_to_one_faction_and_rebuilds_nothing) {
    pathing made;
    pathing_open(&made, flat_model(200, 8), person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    const vxs_object gate = add_box(instance, VXS_ROLE_GATE, (vxs_point){48, 0, 0}, (vxs_point){48.2, 3, 4});
    const vxs_point west = {1, 0, 2}, east = {99, 0, 2};
    const vxs_snapshot *shut;
    assert_ok(vxs_instance_snapshot(instance, &shut, NULL));
    const uint64_t bytes = vxs_instance_get_info(instance).memory_bytes;
    assert_ok(vxs_gate_set(instance, gate, 4, NULL));
    assert_int_equal(vxs_instance_get_info(instance).memory_bytes, bytes);
    vxs_path path;
    for (made.plain.factions = 1; made.plain.factions < 8; made.plain.factions++) {
        bool is_clear;
        vxs_query_set_factions(made.query, made.plain.factions);
        assert_ok(vxs_sight_check(made.query, (vxs_point){1, 1, 2}, (vxs_point){99, 1, 2}, 0, &is_clear));
        assert_int_equal(is_clear, made.plain.factions >= 4);
        assert_int_equal(pathing_find(&made, west, east, 0, &path), is_clear ? VXS_OK : VXS_UNREACHABLE);
    }
    assert_ok(vxs_path_check(made.search, &(vxs_path_options){sizeof(vxs_path_options), .factions = 7}, &path));
    assert_int_equal(vxs_path_check(made.search, NULL, &path), VXS_UNREACHABLE);
    vxs_instance_destroy(instance);
    vxs_search_use_snapshot(made.search, shut);
    made.plain.factions = 4;
    assert_int_equal(pathing_find(&made, west, east, VXS_PATH_PARTIAL, &path), VXS_PARTIAL);
    assert_near(path.points[1].x, 47.5, 0.01);
    vxs_snapshot_release(shut);
    pathing_close(&made);
}

TEST(a_closed_room_is_found_out_quickly_from_either_side) {
    pathing made;
    pathing_open(&made, flat_model(640, 640), person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    for (int side = 0; side < 4; side++)
        add_box(instance, VXS_ROLE_SOLID, (vxs_point){150 + 9 * (side == 1), 0, 150 + 9 * (side == 3)},
                (vxs_point){160 - 9 * (side == 0), 3, 160 - 9 * (side == 2)});
    const vxs_point ends[] = {{155, 0, 155}, {140, 0, 130}};
    for (int from = 0; from < 2; from++) {
        vxs_path path;
        assert_int_equal(pathing_find(&made, ends[from], ends[!from], 0, &path), VXS_UNREACHABLE);
        assert_in_range(path.visited, 0, 80);
    }
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

TEST(a_new_shortcut_is_taken_though_the_landmarks_know_nothing_of_it) {
    rng random = {3};
    model plain = flat_model(300, 300);
    for (int pillar = 0; pillar < 700; pillar++) {
        const int32_t x = random_int(&random, 0, 298), z = random_int(&random, 0, 298);
        model_add_box(&plain, x, 0, z, x + 2, 300, z + 2);
    }
    for (int32_t wall = 1; wall < 5; wall++)
        model_add_box(&plain, 60 * wall, 0, wall % 2 * 20, 60 * wall + 2, 300, 280 + wall % 2 * 20);
    pathing made;
    pathing_open(&made, plain, person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    int compared = 0;
    for (int wall = 1; wall < 5; wall++) {
        const double z = random_real(&random, 20, 120);
        add_box(instance, VXS_ROLE_CARVE, (vxs_point){30 * wall - 2, 0, z}, (vxs_point){30 * wall + 3, 3, z + 3});
        for (int round = 0; round < 8; round++) {
            const vxs_point from = {random_int(&random, 0, 100) * 0.5 + 0.25, 0,
                                    random_int(&random, 0, 290) * 0.5 + 0.25};
            const vxs_point to = {from.x + random_int(&random, 30, 95), 0, random_int(&random, 0, 290) * 0.5 + 0.25};
            vxs_path path;
            if (pathing_find(&made, from, to, 0, &path) != VXS_OK)
                continue;
            const double usual = pathing_walk(&made, from, &path);
            assert_ok(pathing_find(&made, from, to, VXS_PATH_EXACT, &path));
            assert_that(usual <= 1.1 * path.length + 1, "%.1f where the grid's is %.1f", usual, path.length);
            compared++;
        }
    }
    assert_true(compared > 20);
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

static uint64_t hash_paths(const pathing *made, const vxs_instance *instance) {
    rng random = {1}, hash = {0};
    stand start, goal;
    vxs_search_use_instance(made->search, instance);
    for (int round = 0; round < 30 && rule_random_floor(&made->walk, &random, &start) &&
                        rule_random_floor(&made->walk, &random, &goal);
         round++) {
        vxs_path path;
        hash.state += pathing_find(made, rule_point(&made->walk, start, 0.5, 0.5),
                                   rule_point(&made->walk, goal, 0.5, 0.5), VXS_PATH_PARTIAL, &path);
        hash.state = random_bits(&hash) + (uint64_t)(path.length * 1e9) + path.count;
    }
    return hash.state;
}

TEST(paths_do_not_depend_on_the_history_of_edits) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        pathing made;
        pathing_open(&made, model_random(&random, 100), person, NULL);
        vxs_instance *instance = pathing_open_instance(&made), *fresh = pathing_open_instance(&made), *copy;
        const uint64_t at_first = hash_paths(&made, instance);
        editor edits = {&made.plain, prefab, random, true};
        for (int round = 0; round < 60; round++)
            assert_ok(edits_make(&edits, instance));
        const vxs_allocator allocator = {0};
        vxsi_sink save = {.allocator = &allocator};
        assert_ok(vxs_instance_save(instance, NULL, file_append, &save, NULL));
        assert_ok(vxs_instance_load(fresh, save.bytes.items, save.bytes.count, NULL, NULL));
        assert_ok(vxs_instance_copy(instance, NULL, &copy, NULL));
        const uint64_t edited = hash_paths(&made, instance);
        for (vxs_object id = {0}; vxs_object_next(instance, &id);)
            assert_ok(vxs_object_remove(instance, id, NULL));
        assert_int_equal(hash_paths(&made, instance), at_first);
        assert_int_equal(hash_paths(&made, fresh), edited);
        assert_int_equal(hash_paths(&made, copy), edited);
        free(save.bytes.items);
        vxs_instance_destroy(instance);
        vxs_instance_destroy(fresh);
        vxs_instance_destroy(copy);
        pathing_close(&made);
    }
    vxs_prefab_destroy(prefab);
}

TEST(an_edit_whose_graph_runs_out_of_memory_changes_no_path) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    pathing made;
    pathing_open(&made, model_random(&(rng){2}, 50), person, &runtime);
    vxs_instance *instance = pathing_open_instance(&made);
    editor edits = {&made.plain, prefab, {2}, true};
    int failures = 0;
    for (int round = 0; round < 12; round++) {
        const uint64_t paths = hash_paths(&made, instance), hash = vxs_instance_get_info(instance).hash;
        for (long failing = 1;; failing++, failures++) {
            editor again = edits;
            heap.failing_call = heap.calls + failing;
            const vxs_status status = edits_make(&again, instance);
            heap.failing_call = 0;
            if (status == VXS_OK) {
                edits = again;
                break;
            }
            assert_true(status == VXS_NO_MEMORY && vxs_instance_get_info(instance).hash == hash);
            assert_int_equal(hash_paths(&made, instance), paths);
        }
    }
    assert_true(failures > 100);
    vxs_instance_destroy(instance);
    pathing_close(&made);
    vxs_prefab_destroy(prefab);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_search_refuses_an_instance_without_its_graph) {
    pathing made, other;
    pathing_open(&made, flat_model(8, 8), person, NULL);
    pathing_open(&other, flat_model(9, 8), person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    assert_int_equal(vxs_instance_add_graph(instance, other.graph, NULL), VXS_INVALID);
    vxs_instance_remove_graph(instance, made.graph);
    vxs_path path;
    assert_int_equal(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){2, 0, 2}, 0, &path), VXS_INVALID);
    assert_non_null(strstr(path.reason, "vxs_instance_add_graph"));
    vxs_search_use_world(made.search);
    assert_ok(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){2, 0, 2}, 0, &path));
    vxs_instance_destroy(instance);
    pathing_close(&made);
    pathing_close(&other);
}

TEST(in_a_partial_world_a_path_is_sound_or_truly_impossible_or_names_a_region) {
    int counts[VXS_NOT_LOADED + 1] = {0};
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng random = {seed};
        pathing made;
        pathing_open(&made, model_random(&random, 110), person, NULL);
        vxs_world *part = partial_world(made.world, keep_most_regions, &random);
        vxs_graph *graph;
        vxs_search *search;
        assert_ok(vxs_graph_build(part, &person, NULL, &graph, NULL));
        assert_ok(vxs_search_create(graph, &search, NULL));
        stand start, goal;
        for (int round = 0; round < 150 && rule_random_floor(&made.walk, &random, &start) &&
                            rule_random_floor(&made.walk, &random, &goal);
             round++) {
            const vxs_point from = rule_point(&made.walk, start, 0.5, 0.5), to = rule_point(&made.walk, goal, 0.5, 0.5);
            vxs_path path, whole;
            const vxs_status status = vxs_path_find(
                search, from, to, &(vxs_path_options){sizeof(vxs_path_options), .flags = VXS_PATH_PARTIAL}, &path);
            if (path.count)
                pathing_walk(&made, from, &path);
            if (status == VXS_NOT_LOADED)
                assert_false(vxs_world_is_loaded(part, path.missing));
            else
                assert_int_equal(pathing_find(&made, from, to, VXS_PATH_PARTIAL, &whole), status);
            counts[status]++;
        }
        vxs_search_destroy(search);
        vxs_graph_destroy(graph);
        vxs_world_destroy(part);
        pathing_close(&made);
    }
    assert_true(counts[VXS_OK] > 100 && counts[VXS_PARTIAL] > 100 && counts[VXS_NOT_LOADED] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_edits_a_path_is_found_exactly_when_dijkstra_finds_one),
        cmocka_unit_test(a_path_is_stale_exactly_when_a_segment_is_no_longer_a_move),
        cmocka_unit_test(a_gate_opens_to_one_faction_and_rebuilds_nothing),
        cmocka_unit_test(a_closed_room_is_found_out_quickly_from_either_side),
        cmocka_unit_test(a_new_shortcut_is_taken_though_the_landmarks_know_nothing_of_it),
        cmocka_unit_test(paths_do_not_depend_on_the_history_of_edits),
        cmocka_unit_test(an_edit_whose_graph_runs_out_of_memory_changes_no_path),
        cmocka_unit_test(a_search_refuses_an_instance_without_its_graph),
        cmocka_unit_test(in_a_partial_world_a_path_is_sound_or_truly_impossible_or_names_a_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
