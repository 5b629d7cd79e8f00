// Streaming a planet: always closed, in the right order, and within its budget.
#include "base/point.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/showing.h"

#include <stdlib.h>

typedef struct fixture {
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_scenery *scenery;
    test_heap heap;
    showing shown;
} fixture;

static fixture *begin(double detail, uint64_t budget_bytes) {
    fixture *test = calloc(1, sizeof *test);
    assert_non_null(test);
    test->planet = planet_make(1, VXS_STYLE_TEMPERATE, 1000);
    test->generator = generator_make();
    const vxs_scenery_options options = {sizeof options, VXS_TRACT_WATER, detail, budget_bytes,
                                         .allocator = heap_runtime(&test->heap).allocator};
    assert_ok(vxs_scenery_create(&options, &test->scenery, NULL));
    assert_ok(vxs_scenery_set_planet(test->scenery, test->planet, NULL, NULL));
    return test;
}

static void end(fixture *test) {
    vxs_scenery_destroy(test->scenery);
    assert_int_equal(test->heap.live_blocks, 0);
    vxs_generator_destroy(test->generator);
    vxs_planet_destroy(test->planet);
    free(test);
}

static vxs_point over(fixture *test, vxs_point direction, double metres) {
    return planet_over(test->planet, test->generator, direction, metres);
}

static void settle(fixture *test, vxs_point viewer) {
    showing_settle(&test->shown, test->scenery, test->generator, viewer);
}

static vxs_scenery_task *take(fixture *test) {
    vxs_scenery_task *task;
    assert_ok(vxs_scenery_take(test->scenery, &task, NULL));
    return task;
}

TEST(after_edits_it_shows_what_meshing_afresh_gives) {
    fixture *test = begin(16, 0);
    const vxs_point viewer = over(test, (vxs_point){1, 1, 1.02}, 2);
    settle(test, viewer);
    assert_int_equal(vxs_scenery_get_info(test->scenery).level, 0);
    const uint64_t made = vxs_scenery_get_info(test->scenery).made;
    planet_ball(test->planet, viewer, 0.9, 0);
    settle(test, viewer);
    assert_in_range(vxs_scenery_get_info(test->scenery).made - made, 1, 12);
    rng random = {1};
    for (int count = 0; count < 12; count++) {
        const vxs_point aside = vxsi_point_add(viewer, vxsi_point_times(random_direction(&random), 25.0 * count));
        planet_ball(test->planet, over(test, aside, 0), 1 + 2 * count, count % 2);
    }
    settle(test, viewer);
    assert_int_equal(test->shown.whole.hash, crust_of(test->planet, viewer, 16).hash);
    end(test);
}

TEST(it_stays_closed_whatever_order_tasks_end_in_while_the_viewer_flies_and_digs) {
    enum { HELD = 5 };
    fixture *test = begin(16, 0);
    rng random = {2};
    vxs_scenery_task *held[HELD] = {0};
    uint32_t finest = UINT32_MAX;
    for (int frame = 0; frame < 900; frame++) {
        const vxs_viewer viewer = {over(test, (vxs_point){1, 0.8 + frame / 2500.0, 1}, 3), {0, 1, 0}, {0, 9, 0}, frame};
        if (frame % 60 == 0)
            planet_ball(test->planet, viewer.at, 6, frame % 120 == 0);
        assert_ok(vxs_scenery_update(test->scenery, &viewer, NULL));
        for (int slot = 0; slot < HELD; slot++) {
            held[slot] = held[slot] ? held[slot] : take(test);
            if (!held[slot] || random_chance(&random, 0.7))
                continue;
            if (random_chance(&random, 0.9))
                vxs_scenery_task_run(held[slot], test->generator, NULL);
            vxs_scenery_finish(test->scenery, held[slot]);
            held[slot] = NULL;
        }
        showing_collect(&test->shown, test->scenery);
        finest =
            vxs_scenery_get_info(test->scenery).level < finest ? vxs_scenery_get_info(test->scenery).level : finest;
    }
    assert_int_equal(finest, 0);
    for (int slot = 0; slot < HELD; slot++)
        if (held[slot])
            vxs_scenery_finish(test->scenery, held[slot]);
    settle(test, (vxs_point){0, 1e5, 0});
    assert_int_equal(test->shown.count, 6);
    end(test);
}

/// The number of tracts of a level that lie that way from a point.
static int count_toward(const showing *shown, uint32_t level, vxs_point from, vxs_point way) {
    int count = 0;
    for (uint32_t index = 0; index < shown->count; index++)
        count += shown->tracts[index].key.level == level &&
                 vxsi_point_dot(vxsi_point_less(shown->tracts[index].centre, from), way) > 0;
    return count;
}

TEST(coarse_comes_first_then_what_is_under_the_viewer_and_then_what_is_ahead) {
    for (int sign = -1; sign <= 1; sign += 2) {
        fixture *test = begin(128, 0);
        const vxs_viewer viewer = {over(test, (vxs_point){0, 0, 1}, 2), .facing = {sign, 0, 0}};
        assert_ok(vxs_scenery_update(test->scenery, &viewer, NULL));
        assert_int_equal(vxs_scenery_get_info(test->scenery).level, 7);
        for (uint32_t round = 0; round < 10; round++) {
            assert_ok(vxs_scenery_work(test->scenery, test->generator, NULL, NULL, NULL));
            assert_false(showing_collect(&test->shown, test->scenery));
            assert_int_equal(vxs_scenery_get_info(test->scenery).level, round < 6 ? 6 - round : 0);
        }
        int ahead = 0, behind = 0;
        for (uint32_t level = 0; level < 4; level++) {
            ahead += count_toward(&test->shown, level, viewer.at, viewer.facing);
            behind += count_toward(&test->shown, level, viewer.at, (vxs_point){-sign, 0, 0});
        }
        assert_that(ahead > 1.3 * behind, "%d ahead, %d behind\n", ahead, behind);
        end(test);
    }
}

TEST(work_that_the_viewer_has_left_is_cancelled) {
    fixture *test = begin(16, 0);
    const vxs_point high = {0, 0, 1500};
    settle(test, high);
    const uint64_t hash = test->shown.whole.hash;
    assert_ok(vxs_scenery_update(test->scenery, &(vxs_viewer){.at = over(test, high, 0)}, NULL));
    vxs_scenery_task *task = take(test);
    assert_non_null(task);
    assert_ok(vxs_scenery_update(test->scenery, &(vxs_viewer){.at = high}, NULL));
    assert_int_equal(vxs_scenery_task_run(task, test->generator, NULL), VXS_CANCELLED);
    vxs_scenery_finish(test->scenery, task);
    assert_true(vxs_scenery_get_info(test->scenery).cancelled >= 4);
    assert_true(showing_collect(&test->shown, test->scenery));
    assert_int_equal(test->shown.whole.hash, hash);
    assert_int_equal(vxs_scenery_update(test->scenery, &(vxs_viewer){.velocity = {NAN, 0, 0}}, NULL), VXS_INVALID);
    end(test);
}

TEST(it_keeps_to_its_budget_and_reuses_the_memory_on_the_next_planet) {
    const long budget = 32 << 20;
    fixture *test = begin(512, (uint64_t)budget);
    settle(test, over(test, (vxs_point){1, 0.2, 0.1}, 2));
    const vxs_scenery_info info = vxs_scenery_get_info(test->scenery);
    assert_true(info.detail < 256 && info.level == 0);
    assert_in_range(test->heap.peak_bytes, budget / 3, budget + (1 << 20));

    // A task outlives its planet.
    planet_ball(test->planet, over(test, (vxs_point){1, 0.2, 0.1}, 0), 3, 0);
    assert_ok(vxs_scenery_update(test->scenery, &(vxs_viewer){.at = {1000, 200, 100}}, NULL));
    vxs_scenery_task *task = take(test);
    vxs_planet *next = planet_make(2, VXS_STYLE_TEMPERATE, 1000);
    assert_ok(vxs_scenery_set_planet(test->scenery, next, NULL, NULL));
    vxs_planet_destroy(test->planet);
    test->planet = next;
    vxs_scenery_finish(test->scenery, task);
    showing_collect(&test->shown, test->scenery);
    assert_int_equal(test->shown.count, 0);
    const long calls = test->heap.calls;
    settle(test, over(test, (vxs_point){0, 1, 0}, 2));
    const long tasks = (long)(vxs_scenery_get_info(test->scenery).made - info.made);
    assert_that(test->heap.calls - calls - tasks < tasks / 2, "%ld calls for %ld tasks\n", test->heap.calls - calls,
                tasks);
    assert_true(test->heap.peak_bytes <= budget + (1 << 20));
    end(test);
}

TEST(it_goes_on_after_any_failed_allocation) {
    const vxs_point viewer = {0, 0, 1900};
    fixture *sound = begin(16, 0);
    const long first = sound->heap.calls + 1;
    settle(sound, viewer);
    assert_true(sound->shown.count > 6);
    for (long call = first; call <= sound->heap.calls; call++) {
        fixture *test = begin(16, 0);
        test->heap.failing_call = call;
        do {
            vxs_scenery_update(test->scenery, &(vxs_viewer){.at = viewer}, NULL);
            vxs_scenery_work(test->scenery, test->generator, NULL, NULL, NULL);
        } while (!showing_collect(&test->shown, test->scenery));
        assert_int_equal(test->shown.whole.hash, sound->shown.whole.hash);
        end(test);
    }
    end(sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_edits_it_shows_what_meshing_afresh_gives),
        cmocka_unit_test(it_stays_closed_whatever_order_tasks_end_in_while_the_viewer_flies_and_digs),
        cmocka_unit_test(coarse_comes_first_then_what_is_under_the_viewer_and_then_what_is_ahead),
        cmocka_unit_test(work_that_the_viewer_has_left_is_cancelled),
        cmocka_unit_test(it_keeps_to_its_budget_and_reuses_the_memory_on_the_next_planet),
        cmocka_unit_test(it_goes_on_after_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
