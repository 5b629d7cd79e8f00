#include "support/check.h"
#include "support/heap.h"
#include "support/routes.h"

#include <stdlib.h>

static vxs_agent person(double radius) {
    return (vxs_agent){sizeof(vxs_agent), 0, radius, 1.8, 0.5, 45, 0.5};
}

TEST(a_path_is_found_exactly_when_dijkstra_finds_one_and_every_segment_is_a_move) {
    path_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(60); seed++) {
        rng random = {seed};
        pathing made;
        model plain = model_random(&random, seed % 8 ? 44 : 80);
        pathing_open(&made, plain, rule_random_agent(&random), NULL);
        pathing_compare(&made, &random, 8, &sums);
        pathing_close(&made);
    }
    assert_true(sums.reached > 2000 && sums.unreached > 2000 && sums.bent > 1000);
    assert_true(sums.length < sums.shortest);
}

TEST(long_winding_paths_are_near_the_shortest_and_searched_with_little_waste) {
    double length = 0, shortest = 0, visited = 0, exact_visited = 0, cells = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        rng random = {seed};
        model plain = model_random(&random, 240);
        for (int32_t wall = 1; wall < 5; wall++) {
            const int32_t x = plain.x + 48 * wall, z = plain.z + wall % 2 * 50;
            model_add_box(&plain, x, -300, z, x + 1, 2000, z + 190);
        }
        pathing made;
        pathing_open(&made, plain, person(0.25), NULL);
        stand start, goal;
        for (int found = 0; found < 15;) {
            assert_that(rule_random_floor(&made.walk, &random, &start) && rule_random_floor(&made.walk, &random, &goal),
                        "no floors");
            const vxs_point from = rule_point(&made.walk, start, 0.5, 0.5), to = rule_point(&made.walk, goal, 0.5, 0.5);
            vxs_path path;
            if (pathing_find(&made, from, to, 0, &path) != VXS_OK || path.length < 100)
                continue;
            const double usual = pathing_walk(&made, from, &path);
            visited += path.visited;
            assert_ok(pathing_find(&made, from, to, VXS_PATH_EXACT, &path));
            const double exact = pathing_walk(&made, from, &path);
            assert_true(usual <= 1.1 * exact + 1);
            exact_visited += path.visited;
            cells += exact / plain.cell;
            length += usual;
            shortest += exact;
            found++;
        }
        pathing_close(&made);
    }
    assert_true(length < shortest && visited < cells / 2 && exact_visited < 5 * cells);
}

/// A yard of 256 cells with a closed pen in its far corner, and a wall to go round.
static model yard(void) {
    model plain = model_create(0, 0, 256, 256);
    model_add_box(&plain, 0, -10, 0, 256, 0, 256);
    model_add_box(&plain, 100, 0, 0, 102, 300, 140);
    model_add_box(&plain, 200, 0, 200, 220, 300, 201);
    model_add_box(&plain, 200, 0, 219, 220, 300, 220);
    model_add_box(&plain, 200, 0, 200, 201, 300, 220);
    model_add_box(&plain, 219, 0, 200, 220, 300, 220);
    return plain;
}

TEST(an_unreachable_goal_is_rejected_without_a_search) {
    pathing made;
    pathing_open(&made, yard(), person(0.5), NULL);
    vxs_path path;
    for (uint32_t flags = 0; flags <= VXS_PATH_EXACT; flags += VXS_PATH_EXACT) {
        assert_int_equal(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){105, 0, 105}, flags, &path),
                         VXS_UNREACHABLE);
        assert_int_equal(path.visited, 0);
    }
    assert_int_equal(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){49.9, 0, 9}, 0, &path), VXS_UNREACHABLE);
    assert_non_null(strstr(path.reason, "radius"));
    assert_int_equal(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){-1, 0, 1}, VXS_PATH_PARTIAL, &path),
                     VXS_NO_FLOOR);
    assert_non_null(strstr(path.reason, "goal"));
    assert_int_equal(pathing_find(&made, (vxs_point){1, NAN, 1}, (vxs_point){1, 0, 1}, 0, &path), VXS_INVALID);
    assert_int_equal(pathing_find(&made, (vxs_point){1, 0, 1}, (vxs_point){1, 0, 1}, 64, &path), VXS_INVALID);
    pathing_close(&made);
}

TEST(a_path_is_taut_and_a_warm_search_allocates_nothing) {
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    pathing made;
    pathing_open(&made, yard(), person(0), &runtime);
    const vxs_point from = {10, 0, 10}, to = {91, 0, 10};
    vxs_path path;
    long calls = 0;
    for (int round = 0; round < 2; round++) {
        calls = heap.calls;
        assert_ok(pathing_find(&made, from, to, VXS_PATH_EXACT, &path));
        assert_ok(pathing_find(&made, from, to, 0, &path));
    }
    assert_int_equal(heap.calls, calls);
    assert_int_equal(path.count, 4);
    assert_near(path.length, 2 * hypot(40, 60) + 1, 0.02);
    vxs_search_destroy(made.search);
    made.search = NULL;
    assert_int_equal(vxs_graph_get_info(made.graph).memory_bytes, heap.live_bytes);
    pathing_close(&made);
}

TEST(a_path_round_one_wall_is_within_a_hundredth_of_the_shortest_wherever_the_wall_is) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        rng random = {seed};
        // Every fourth wall stands on a tile's border.
        const int32_t x = seed % 4 ? random_int(&random, 30, 90) : 64, end = x + random_int(&random, 1, 4);
        const int32_t z = random_int(&random, 40, 110);
        model plain = model_create(0, 0, 128, 128);
        model_add_box(&plain, 0, -10, 0, 128, 0, 128);
        model_add_box(&plain, x, 0, 0, end, 300, z);
        pathing made;
        pathing_open(&made, plain, person(0), NULL);
        for (int round = 0; round < 20; round++) {
            const double west_x = random_real(&random, 0, x), west_z = random_real(&random, 0, z);
            const double east_x = random_real(&random, end, 128), east_z = random_real(&random, 0, z);
            const vxs_point ends[] = {{west_x / 2, 0, west_z / 2}, {east_x / 2, 0, east_z / 2}};
            vxs_path path;
            assert_ok(pathing_find(&made, ends[round % 2], ends[1 - round % 2], 0, &path));
            const double shortest = (hypot(x - west_x, z - west_z) + end - x + hypot(east_x - end, z - east_z)) / 2;
            assert_near(pathing_walk(&made, ends[round % 2], &path), shortest, 0.01 * shortest);
        }
        pathing_close(&made);
    }
}

TEST(an_avoided_material_is_no_floor_for_paths_or_moves) {
    model plain = model_create(0, 0, 40, 40);
    for (int32_t cell = 0; cell < 40 * 40; cell++)
        model_add(&plain, cell % 40, cell / 40,
                  (vxsi_span){-10, 0, vxsi_traits_make(cell % 40 == 20 && cell / 40 < 30, 0, 0)});
    vxs_agent agent = person(0.25);
    agent.avoid = 2;
    pathing made;
    pathing_open(&made, plain, agent, NULL);
    const vxs_point from = {5, 0, 5}, to = {15.5, 0, 5};
    vxs_path path;
    vxs_move move;
    assert_ok(pathing_find(&made, from, to, 0, &path));
    assert_near(pathing_walk(&made, from, &path), 2 * hypot(5, 10) + 0.5, 0.02);
    assert_ok(vxs_move_check(made.query, &agent, from, to, &move));
    assert_false(move.arrived);
    assert_ok(vxs_move_check(made.query, NULL, from, to, &move));
    assert_true(move.arrived);
    pathing_close(&made);
}

TEST(a_far_and_high_world_has_the_same_paths) {
    const int32_t shifts[] = {0, (VXSI_CELL_LIMIT - 128), -(VXSI_CELL_LIMIT - 128)};
    double lengths[3] = {0};
    for (int place = 0; place < 3; place++) {
        rng random = {11};
        model plain = model_random(&random, 64);
        plain.x += shifts[place];
        plain.z -= shifts[place];
        pathing made;
        pathing_open(&made, plain, person(0.5), NULL);
        stand start, goal;
        for (int round = 0; round < 200; round++) {
            assert_that(rule_random_floor(&made.walk, &random, &start) && rule_random_floor(&made.walk, &random, &goal),
                        "no floors");
            vxs_point from = rule_random_point(&made.walk, &random, start);
            vxs_path path;
            assert_true(pathing_find(&made, from, rule_random_point(&made.walk, &random, goal), VXS_PATH_PARTIAL,
                                     &path) <= VXS_PARTIAL);
            lengths[place] += pathing_walk(&made, from, &path);
        }
        pathing_close(&made);
        assert_near(lengths[place], lengths[0], 1e-3);
    }
}

static vxs_status build_and_search(const pathing *made, const vxs_runtime *runtime, double *length) {
    vxs_graph *graph;
    vxs_search *search = NULL;
    vxs_status status = vxs_graph_build(made->world, &made->walk.agent, runtime, &graph, NULL);
    if (status == VXS_OK)
        status = vxs_search_create(graph, &search, NULL);
    rng random = {2};
    stand start, goal;
    *length = 0;
    for (uint32_t round = 0; round < 24 && status <= VXS_PARTIAL; round++) {
        assert_that(rule_random_floor(&made->walk, &random, &start) && rule_random_floor(&made->walk, &random, &goal),
                    "no floors");
        vxs_path path;
        vxs_path_options options = {sizeof options, .flags = VXS_PATH_PARTIAL | (round % 8 ? 0 : VXS_PATH_EXACT)};
        status = vxs_path_find(search, rule_point(&made->walk, start, 0.5, 0.5),
                               rule_point(&made->walk, goal, 0.5, 0.5), &options, &path);
        *length += path.length;
    }
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    return status == VXS_PARTIAL ? VXS_OK : status;
}

static void run_backwards(void *user, vxs_job *job, void *data, uint32_t count) {
    (void)user;
    while (count-- > 0)
        job(data, count, count % 3);
}

static bool stop_half_way(void *user, double fraction) {
    (void)user;
    return fraction < 0.5;
}

TEST(job_order_changes_nothing_and_failures_leak_nothing) {
    rng random = {4};
    pathing made;
    pathing_open(&made, model_random(&random, 48), person(0.75), NULL);
    double want, got;
    assert_ok(build_and_search(&made, NULL, &want));
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    runtime.jobs = (vxs_jobs){run_backwards, NULL, 3};
    assert_ok(build_and_search(&made, &runtime, &got));
    assert_true(got == want);
    for (long call = heap.calls; call > 0; call--) {
        heap = (test_heap){.failing_call = call};
        assert_int_equal(build_and_search(&made, &runtime, &got), VXS_NO_MEMORY);
        assert_int_equal(heap.live_blocks, 0);
    }
    heap = (test_heap){0};
    runtime.progress.report = stop_half_way;
    assert_int_equal(build_and_search(&made, &runtime, &got), VXS_CANCELLED);
    assert_int_equal(heap.live_blocks, 0);
    pathing_close(&made);
}

TEST(a_world_without_floors_has_an_empty_graph) {
    pathing made;
    pathing_open(&made, model_create(0, 0, 1, 1), person(1), NULL);
    vxs_path path;
    assert_int_equal(vxs_graph_get_info(made.graph).rectangles, 0);
    assert_int_equal(pathing_find(&made, (vxs_point){0}, (vxs_point){0}, 0, &path), VXS_NO_FLOOR);
    vxs_graph *graph;
    vxs_error error;
    vxs_agent wide = person(40);
    assert_int_equal(vxs_graph_build(made.world, &wide, NULL, &graph, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "radius"));
    pathing_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_found_exactly_when_dijkstra_finds_one_and_every_segment_is_a_move),
        cmocka_unit_test(long_winding_paths_are_near_the_shortest_and_searched_with_little_waste),
        cmocka_unit_test(an_unreachable_goal_is_rejected_without_a_search),
        cmocka_unit_test(a_path_is_taut_and_a_warm_search_allocates_nothing),
        cmocka_unit_test(a_path_round_one_wall_is_within_a_hundredth_of_the_shortest_wherever_the_wall_is),
        cmocka_unit_test(an_avoided_material_is_no_floor_for_paths_or_moves),
        cmocka_unit_test(a_far_and_high_world_has_the_same_paths),
        cmocka_unit_test(job_order_changes_nothing_and_failures_leak_nothing),
        cmocka_unit_test(a_world_without_floors_has_an_empty_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
