// Searches that are left and resumed, alone and in a planner, with edits and failed allocations in between.
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/shuffle.h"
#include "support/tolls.h"

static const vxs_agent person = {sizeof person, 0, 0.25, 1.8, 0.5, 45, 0.5};

static void assert_same_path(const vxs_path *got, const vxs_path *wanted) {
    assert_int_equal(got->count, wanted->count);
    if (wanted->count)
        assert_memory_equal(got->points, wanted->points, wanted->count * sizeof *wanted->points);
}

static vxs_path_options vary(vxs_path_options options, uint32_t round) {
    options.flags = (round % 2 ? VXS_PATH_PARTIAL : 0) | (round % 5 ? 0 : VXS_PATH_EXACT);
    options.range = round % 5 == 1 ? 3 : 0;
    return options;
}

TEST(a_search_in_slices_keeps_its_budget_and_finds_the_same_path) {
    enum { RIVAL_NODES = 256 }; // The second opinion on a short route is never cut.
    int slices = 0;
    for (uint64_t seed = 0; seed < count_worlds(16); seed++) {
        tolls game;
        tolls_open(&game, seed);
        vxs_search *sliced;
        assert_ok(vxs_search_create(game.made.graph, &sliced, NULL));
        vxs_search_use_instance(sliced, game.instance);
        stand start, goal;
        vxs_point from, to;
        for (uint32_t round = 0; round < 40 && tolls_draw(&game, &start, &from) && tolls_draw(&game, &goal, &to);
             round++) {
            const vxs_path_options options = vary(game.options, round);
            const uint32_t budget = 1 + round % 7;
            vxs_path whole, path = {0};
            vxs_status status = VXS_IN_PROGRESS;
            assert_ok(vxs_path_begin(sliced, from, &to, 1, &options, NULL));
            for (uint32_t visited = 0; status == VXS_IN_PROGRESS; visited = path.visited, slices++) {
                status = vxs_path_resume(sliced, budget, &path);
                assert_in_range(path.visited - visited, 0, budget + RIVAL_NODES);
            }
            assert_int_equal(status, vxs_path_find(game.made.search, from, to, &options, &whole));
            assert_same_path(&path, &whole);
            assert_int_equal(path.visited, whole.visited);
            assert_int_equal(vxs_path_resume(sliced, budget, &path), VXS_CANCELLED);
        }
        vxs_search_destroy(sliced);
        tolls_close(&game);
    }
    assert_true(slices > 10000);
}

TEST(whatever_is_edited_between_slices_the_answer_holds_at_the_end) {
    int found = 0, edited = 0;
    for (uint64_t seed = 0; seed < count_worlds(16); seed++) {
        rng random = {seed};
        pathing made;
        pathing_open(&made, model_random(&random, 110), person, NULL);
        vxs_instance *instance = pathing_open_instance(&made);
        editor edits = {&made.plain, NULL, random, true};
        const vxs_cost cost = {"stone", 2, VXS_COST_MATERIAL};
        stand start, goal;
        for (uint32_t round = 0; round < 20 && rule_random_floor(&made.walk, &random, &start) &&
                                 rule_random_floor(&made.walk, &random, &goal);
             round++) {
            const vxs_point from = rule_point(&made.walk, start, 0.5, 0.5), to = rule_point(&made.walk, goal, 0.5, 0.5);
            const vxs_path_options options =
                vary((vxs_path_options){sizeof options, .cost_count = seed % 2, &cost}, round);
            vxs_path path;
            vxs_status status;
            assert_ok(vxs_path_begin(made.search, from, &to, 1, &options, NULL));
            for (int slice = 0; (status = vxs_path_resume(made.search, 6, &path)) == VXS_IN_PROGRESS; slice++) {
                assert_ok(slice < 2 ? edits_make(&edits, instance) : VXS_OK);
                edited += slice < 2;
            }
            if (path.count)
                pathing_walk(&made, from, &path);
            else
                assert_int_equal(vxs_reach_check(made.search, from, to, &options, NULL), status);
            found += status == VXS_OK;
        }
        vxs_instance_destroy(instance);
        pathing_close(&made);
    }
    assert_true(found > 50 && edited > 100);
}

/// A hall 200 m long with staggered walls, and a yard beside it that no route passes.
static model hall(void) {
    model plain = flat_model(400, 200);
    model_add_box(&plain, 0, 0, 30, 400, 300, 31);
    for (int32_t x = 20; x < 400; x += 20)
        model_add_box(&plain, x, 0, x % 40 ? 0 : 8, x + 1, 300, x % 40 ? 22 : 30);
    return plain;
}

static const vxs_point hall_start = {1, 0, 1}, hall_end = {198, 0, 14};

TEST(edits_elsewhere_cost_a_search_nothing_and_any_other_call_cancels_it) {
    pathing made;
    pathing_open(&made, hall(), person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    const vxs_object crate = add_box(instance, VXS_ROLE_SOLID, (vxs_point){50, 0, 80}, (vxs_point){51, 1, 81});
    vxs_path path;
    assert_ok(vxs_path_find(made.search, hall_start, hall_end, NULL, &path));
    const uint32_t visited = path.visited;
    assert_ok(vxs_path_begin(made.search, hall_start, &hall_end, 1, NULL, NULL));
    for (int slice = 1; vxs_path_resume(made.search, 4, &path) == VXS_IN_PROGRESS; slice++) {
        assert_ok(vxs_object_move(instance, crate, (vxs_point){50 + slice, 0, 80}, 0, NULL));
        assert_true(slice < 100);
    }
    assert_true(path.count > 2 && path.visited == visited && visited > 20);

    assert_ok(vxs_path_begin(made.search, hall_start, &hall_end, 1, NULL, NULL));
    assert_int_equal(vxs_path_resume(made.search, visited / 2, &path), VXS_IN_PROGRESS);
    add_box(instance, VXS_ROLE_SOLID, (vxs_point){5, 0, 0}, (vxs_point){6, 3, 15});
    assert_int_equal(vxs_path_resume(made.search, UINT32_MAX, &path), VXS_UNREACHABLE);
    for (int way = 0; way < 2; way++) {
        assert_ok(vxs_path_begin(made.search, hall_start, &hall_end, 1, NULL, NULL));
        if (way)
            vxs_path_cancel(made.search);
        else
            assert_ok(vxs_reach_check(made.search, hall_start, hall_start, NULL, NULL));
        assert_int_equal(vxs_path_resume(made.search, 1, &path), VXS_CANCELLED);
    }
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

TEST(a_planner_gives_the_paths_of_a_search_in_the_same_updates_on_any_workers) {
    enum { PLANS = 40 };
    tolls game;
    tolls_open(&game, 7);
    const vxs_jobs jobs = shuffled_jobs(&game.random);
    const vxs_snapshot *snapshot;
    vxs_planner *planners[2];
    vxs_plan plans[2][PLANS];
    vxs_segment ends[PLANS];
    stand floor;
    assert_ok(vxs_instance_snapshot(game.instance, &snapshot, NULL));
    for (int side = 0; side < 2; side++)
        assert_ok(vxs_planner_create(game.made.graph, 3, &planners[side], NULL));
    for (uint32_t index = 0; index < PLANS; index++) {
        assert_true(tolls_draw(&game, &floor, &ends[index].from) && tolls_draw(&game, &floor, &ends[index].to));
        const vxs_path_options options = vary(game.options, index);
        for (int side = 0; side < 2; side++) {
            const vxs_plan_def def = {sizeof def,
                                      1,
                                      ends[index].from,
                                      &ends[index].to,
                                      &options,
                                      side ? game.instance : NULL,
                                      side ? NULL : snapshot};
            assert_ok(vxs_plan_add(planners[side], &def, &plans[side][index], NULL));
        }
    }
    vxs_snapshot_release(snapshot);
    int updates = 0;
    for (uint32_t left = PLANS; left > 0; updates++) {
        left = vxs_planner_update(planners[0], 60, NULL);
        assert_int_equal(vxs_planner_update(planners[1], 60, &jobs), left);
        for (int side = 0; side < 2 && updates < 3; side++)
            vxs_plan_remove(planners[side], plans[side][7 * updates]);
    }
    assert_true(updates > 10);
    for (uint32_t index = 0; index < 2 * PLANS; index++) {
        const uint32_t number = index / 2;
        const vxs_path_options options = vary(game.options, number);
        vxs_path path, wanted;
        const vxs_status status =
            vxs_path_find(game.made.search, ends[number].from, ends[number].to, &options, &wanted);
        const bool is_removed = number % 7 == 0 && number < 21;
        assert_int_equal(vxs_plan_get(planners[index % 2], plans[index % 2][number], &path),
                         is_removed ? VXS_CANCELLED : status);
        assert_same_path(&path, is_removed ? &(vxs_path){0} : &wanted);
        if (path.count)
            tolls_charge(&game, ends[number].from, &path);
    }
    assert_int_equal(vxs_plan_add(planners[0], &(vxs_plan_def){.size = sizeof(vxs_plan_def)}, plans[0], NULL),
                     VXS_INVALID);
    for (int side = 0; side < 2; side++)
        vxs_planner_destroy(planners[side]);
    tolls_close(&game);
}

/// One of every kind of call. Returns the first status that is not as it should be.
static vxs_status ask_everything(const vxs_graph *graph, const vxs_instance *instance) {
    const vxs_cost cost = {"earth", 2, VXS_COST_MATERIAL};
    const vxs_point end = {38, 0, 14};
    vxs_search *search = NULL;
    vxs_flow *flow = NULL;
    vxs_planner *planner = NULL;
    vxs_plan plan;
    vxs_path path;
    vxs_point point;
    vxs_status status = vxs_search_create(graph, &search, NULL);
    if (search)
        vxs_search_use_instance(search, instance);
    for (uint32_t round = 0; round < 6 && !status; round++) {
        const vxs_path_options options =
            vary((vxs_path_options){sizeof options, .cost_count = round > 0, &cost}, round);
        status = vxs_path_find(search, hall_start, end, &options, &path);
    }
    status = status ? status : vxs_points_draw(search, hall_start, 30, 1, NULL, &point, 1, NULL);
    status = status ? status : vxs_flow_create(graph, &flow, NULL);
    status = status ? status : vxs_flow_spread(flow, search, end, 50, NULL, NULL);
    status = status ? status : vxs_flow_follow(flow, search, hall_start, 0, &path);
    status = status ? status : vxs_planner_create(graph, 2, &planner, NULL);
    status =
        status ? status
               : vxs_plan_add(planner, &(vxs_plan_def){sizeof(vxs_plan_def), 1, hall_start, &end, .instance = instance},
                              &plan, NULL);
    status = status || vxs_planner_update(planner, 100000, NULL) ? status : vxs_plan_get(planner, plan, &path);
    vxs_planner_destroy(planner);
    vxs_flow_destroy(flow);
    vxs_search_destroy(search);
    return status;
}

TEST(each_failed_allocation_gives_a_status_and_leaks_nothing) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    pathing made;
    pathing_open(&made, hall(), person, &runtime);
    vxs_instance *instance = pathing_open_instance(&made);
    const vxs_object_def link = {sizeof link, VXS_ROLE_LINK, .link = {"hatch", {9, 0, 2}, {11, 0, 2}}};
    assert_ok(vxs_object_add(instance, &link, NULL, NULL));
    const long blocks = heap.live_blocks;
    long failing = 0;
    for (vxs_status status = VXS_NO_MEMORY; status != VXS_OK;) {
        heap.failing_call = heap.calls + ++failing;
        status = ask_everything(made.graph, instance);
        assert_true(heap.live_blocks == blocks && status == (heap.calls >= heap.failing_call ? VXS_NO_MEMORY : VXS_OK));
    }
    assert_true(failing > 50);
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

TEST(a_flow_keeps_within_its_bounds_and_goes_out_of_step_with_an_edit) {
    pathing made;
    pathing_open(&made, hall(), person, NULL);
    vxs_instance *instance = pathing_open_instance(&made);
    vxs_flow *flow;
    vxs_path path;
    const vxs_point near = {35, 0, 3};
    assert_ok(vxs_flow_create(made.graph, &flow, NULL));
    assert_int_equal(vxs_flow_follow(flow, made.search, near, 0, &path), VXS_UNREACHABLE);
    assert_ok(vxs_flow_spread(flow, made.search, hall_start, 50, NULL, NULL));
    assert_int_equal(vxs_flow_follow(flow, made.search, hall_end, 0, &path), VXS_UNREACHABLE);
    assert_int_equal(vxs_flow_follow(flow, made.search, near, 5, &path), VXS_PARTIAL);
    assert_true(pathing_walk(&made, near, &path) >= 4.9 && path.length < 25 && path.visited == 0);
    add_box(instance, VXS_ROLE_SOLID, (vxs_point){5, 0, 0}, (vxs_point){6, 3, 14});
    assert_int_equal(vxs_flow_follow(flow, made.search, near, 0, &path), VXS_OUT_OF_STEP);
    assert_ok(vxs_flow_spread(flow, made.search, hall_start, 50, NULL, NULL));
    assert_ok(vxs_flow_follow(flow, made.search, near, 0, &path));
    pathing_walk(&made, near, &path);
    assert_int_equal(vxs_flow_spread(flow, made.search, (vxs_point){-9, 0, 0}, 50, NULL, NULL), VXS_NO_FLOOR);
    vxs_flow_destroy(flow);
    vxs_instance_destroy(instance);
    pathing_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_in_slices_keeps_its_budget_and_finds_the_same_path),
        cmocka_unit_test(whatever_is_edited_between_slices_the_answer_holds_at_the_end),
        cmocka_unit_test(edits_elsewhere_cost_a_search_nothing_and_any_other_call_cancels_it),
        cmocka_unit_test(a_planner_gives_the_paths_of_a_search_in_the_same_updates_on_any_workers),
        cmocka_unit_test(each_failed_allocation_gives_a_status_and_leaks_nothing),
        cmocka_unit_test(a_flow_keeps_within_its_bounds_and_goes_out_of_step_with_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
