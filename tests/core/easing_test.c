// Props do not pop when a scenery's tracts split, merge or are remade.
#include "support/check.h"
#include "support/heap.h"
#include "support/props.h"
#include "support/showing.h"

#include <stdlib.h>

TEST(a_look_follows_the_documented_formula) {
    vxs_prop prop = {.range = 200, .lift = 8, .fade = 0.5F};
    static const double cases[][4] = {
        {-1, 0, 8, 0.5}, {0, 150, 8, 0.5}, {0.25, 0, 6.75, 0.578125}, {0.5, 175, 4, 0.375}, {1, 0, 0, 1},
        {9, 200, 0, 0},  {NAN, 0, 0, 1},   {INFINITY, INFINITY, 0, 0}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const vxs_prop_look look = vxs_prop_get_look(&prop, cases[index][0], cases[index][1]);
        assert_near(look.lift, cases[index][2], 1e-6);
        assert_near(look.fade, cases[index][3], 1e-6);
    }
    prop.is_leaving = true;
    assert_near(vxs_prop_get_look(&prop, 0.5, 0).fade, 0.25, 1e-6);
    assert_near(vxs_prop_get_look(&prop, 1, 0).fade, 0, 0);
}

/// A prop as it is drawn.
typedef struct sight {
    uint64_t id;
    double height, fade, lift;
    bool is_leaving;
} sight;

enum { SIGHTS_MOST = 1 << 15 };

typedef struct picture {
    sight sights[SIGHTS_MOST];
    uint32_t count;
} picture;

typedef struct flight {
    test_heap heap;
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_scenery *scenery;
    vxs_viewer viewer;
    showing shown;
    picture before, after;
    uint32_t lifted, in_mid_ease, arrived, left;
} flight;

static flight *begin(uint64_t seed) {
    flight *test = calloc(1, sizeof *test);
    vxs_planet_def def = overgrown_def(seed, 1000);
    def.growths[3].density = 0.3;
    test->planet = planet_of(&def);
    const vxs_scenery_options options = {sizeof options, VXS_TRACT_PROPS, 16,
                                         .allocator = heap_runtime(&test->heap).allocator};
    assert_ok(vxs_generator_create(&options.allocator, &test->generator, NULL));
    assert_ok(vxs_scenery_create(&options, &test->scenery, NULL));
    assert_ok(vxs_scenery_set_planet(test->scenery, test->planet, NULL, NULL));
    test->viewer = (vxs_viewer){planet_over(test->planet, test->generator, (vxs_point){1, 1, 1}, 3), .seconds = 1.7e9};
    return test;
}

static void end(flight *test) {
    vxs_scenery_destroy(test->scenery);
    vxs_generator_destroy(test->generator);
    vxs_planet_destroy(test->planet);
    assert_int_equal(test->heap.live_blocks, 0);
    free(test);
}

static int compare_sights(const void *first, const void *second) {
    const uint64_t a = ((const sight *)first)->id, b = ((const sight *)second)->id;
    return (a > b) - (a < b);
}

static void draw(const flight *test, picture *drawn) {
    drawn->count = 0;
    for (const vxs_tract *tract = test->shown.tracts; tract < test->shown.tracts + test->shown.count; tract++)
        for (uint32_t index = 0; index < tract->prop_count; index++) {
            const vxs_prop *prop = &tract->props[index];
            assert_true(index == 0 || prop[-1].id < prop->id);
            if (way_between(test->planet, prop_foot(prop), test->viewer.at) > 300)
                continue;
            // The distance is taken to where it is drawn, so that it does not jump either.
            const double age = test->viewer.seconds - tract->seconds;
            const double height = vxsi_point_length(prop_foot(prop)) + vxs_prop_get_look(prop, age, 0).lift;
            const vxs_point at = vxsi_point_times(vxsi_point_unit(prop_foot(prop)), height);
            const vxs_prop_look look = vxs_prop_get_look(prop, age, vxsi_point_distance(at, test->viewer.at));
            assert_true(drawn->count < SIGHTS_MOST);
            drawn->sights[drawn->count++] = (sight){prop->id, height, look.fade, look.lift, prop->is_leaving};
        }
    qsort(drawn->sights, drawn->count, sizeof *drawn->sights, compare_sights);
}

static const sight *sight_find(const picture *drawn, uint64_t id) {
    return bsearch(&(sight){.id = id}, drawn->sights, drawn->count, sizeof *drawn->sights, compare_sights);
}

/// Collects, and asserts that at this instant the picture is what it was.
static bool collect(flight *test) {
    draw(test, &test->before);
    const bool is_current = showing_collect(&test->shown, test->scenery);
    draw(test, &test->after);
    for (const sight *now = test->after.sights; now < test->after.sights + test->after.count; now++) {
        assert_true(now == test->after.sights || now[-1].id < now->id);
        const sight *old = sight_find(&test->before, now->id);
        assert_near(now->fade, old ? old->fade : 0, 0.002);
        test->arrived += !old;
        if (!old || old->fade == 0)
            continue;
        assert_near(now->height, old->height, 0.005);
        test->left += now->is_leaving && !old->is_leaving;
        test->lifted += fabs(now->lift - old->lift) > 0.02;
        test->in_mid_ease += fabs(now->lift - old->lift) > 0.02 && fabs(old->lift) > 0.02;
    }
    for (const sight *old = test->before.sights; old < test->before.sights + test->before.count; old++)
        assert_true(old->fade < 0.002 || sight_find(&test->after, old->id));
    return is_current;
}

/// The clock goes on while tasks are out.
static bool play_round(flight *test, double seconds) {
    vxs_scenery_update(test->scenery, &test->viewer, NULL);
    vxs_scenery_task *tasks[256];
    uint32_t count = 0;
    while (count < 256 && vxs_scenery_take(test->scenery, &tasks[count], NULL) == VXS_OK && tasks[count])
        count++;
    test->viewer.seconds += seconds;
    vxs_scenery_update(test->scenery, &test->viewer, NULL);
    while (count-- > 0) {
        vxs_scenery_task_run(tasks[count], test->generator, NULL);
        vxs_scenery_finish(test->scenery, tasks[count]);
    }
    return collect(test);
}

static void settle(flight *test) {
    for (int round = 0; !play_round(test, 0.3); round++)
        assert_true(round < 500);
}

TEST(nothing_pops_while_the_viewer_flies_and_digs) {
    flight *test = begin(1);
    rng random = {1};
    settle(test);
    for (int round = 0; round < 24; round++) {
        const vxs_point step = vxsi_point_times(random_direction(&random), round % 3 ? 5 : 70);
        test->viewer.at = planet_over(test->planet, test->generator, vxsi_point_add(test->viewer.at, step), 2);
        if (round % 3 == 2)
            planet_ball(test->planet, test->viewer.at, random_real(&random, 3, 9), round % 2);
        play_round(test, round % 8 ? random_real(&random, 0, 0.5) : 2);
    }
    assert_that(test->lifted > 100 && test->in_mid_ease > 20 && test->arrived > 500 && test->left > 100,
                "%u %u %u %u\n", test->lifted, test->in_mid_ease, test->arrived, test->left);
    settle(test);
    test->viewer.seconds += 1;
    for (const vxs_tract *tract = test->shown.tracts; tract < test->shown.tracts + test->shown.count; tract++) {
        if (tract->key.level > 1)
            continue;
        const vxs_tract fresh = tract_of(test->planet, test->generator, tract->key);
        uint32_t whole = 0;
        for (uint32_t index = 0; index < tract->prop_count; index++) {
            const vxs_prop_look look =
                vxs_prop_get_look(&tract->props[index], test->viewer.seconds - tract->seconds, 0);
            assert_true(look.lift == 0 && look.fade == (prop_find(&fresh, tract->props[index].id) != NULL));
            whole += look.fade == 1;
        }
        assert_int_equal(whole, fresh.prop_count);
    }
    end(test);
}

// A fresh generator has to grow its arrays, also for the props that are leaving.
TEST(nothing_pops_when_any_allocation_of_a_task_fails) {
    flight *test = begin(2);
    settle(test);
    const vxs_allocator allocator = heap_runtime(&test->heap).allocator;
    planet_ball(test->planet, test->viewer.at, 40, 0);
    assert_ok(vxs_scenery_update(test->scenery, &test->viewer, NULL));
    uint32_t failures = 0;
    for (long call = 1, done = 0; done < 6;) {
        vxs_scenery_task *task;
        vxs_generator *generator;
        assert_ok(vxs_scenery_take(test->scenery, &task, NULL));
        assert_non_null(task);
        assert_ok(vxs_generator_create(&allocator, &generator, NULL));
        test->heap.failing_call = test->heap.calls + call;
        const vxs_status status = vxs_scenery_task_run(task, generator, NULL);
        assert_int_equal(status, test->heap.calls >= test->heap.failing_call ? VXS_NO_MEMORY : VXS_OK);
        test->heap.failing_call = 0;
        vxs_generator_destroy(generator);
        vxs_scenery_finish(test->scenery, task);
        failures += status != VXS_OK, done += status == VXS_OK, call = status == VXS_OK ? 1 : call + 1;
    }
    settle(test);
    assert_true(failures > 30 && test->left > 100);
    end(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_look_follows_the_documented_formula),
        cmocka_unit_test(nothing_pops_while_the_viewer_flies_and_digs),
        cmocka_unit_test(nothing_pops_when_any_allocation_of_a_task_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
