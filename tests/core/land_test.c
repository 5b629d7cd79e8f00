// Patches: which are made, what they hold, and their renewal.
#include "base/point.h"
#include "land/anchors.h"
#include "support/check.h"
#include "support/lands.h"
#include "support/lump.h"

#include <stdlib.h>
#include <string.h>

static const vxs_land_options coarse = {.size = sizeof coarse, .cell = 0.5};
static const vxs_land_options coarsest = {.size = sizeof coarsest, .cell = 1};

/// Often near a corner or an edge of the cube.
static vxs_point awkward_direction(rng *random, double radius) {
    vxs_point direction = random_direction(random);
    const vxs_point off = vxsi_point_times(random_direction(random), random_real(random, 0, 300) / radius);
    const int kind = random_int(random, 0, 2);
    if (kind > 0)
        direction = (vxs_point){copysign(1, direction.x), kind > 1 ? copysign(1, direction.y) : direction.y,
                                copysign(1, direction.z)};
    return vxsi_point_unit(vxsi_point_add(direction, off));
}

TEST(the_anchors_round_a_point_are_those_of_a_full_search) {
    rng random = {1};
    for (int trial = 0; trial < 300; trial++) {
        const vxs_planet_def def = {.radius = random_real(&random, 1000, 1200)};
        const vxsi_lattice lattice = vxsi_lattice_make(&def);
        const vxs_point at = awkward_direction(&random, def.radius);
        const double within = random_real(&random, 0, trial % 10 ? 150 : 800);
        uint64_t sum = 0;
        for (uint32_t anchor = 1; vxsi_anchor_is_sound(&lattice, anchor); anchor++)
            if (def.radius * vxsi_point_distance(vxsi_anchor_direction(&lattice, anchor), at) <= within)
                sum += (uint64_t)anchor * anchor;
        for (vxsi_anchor_walk walk = vxsi_anchors_round(&lattice, at, within); vxsi_anchor_walk_next(&walk);)
            sum -= (uint64_t)walk.anchor * walk.anchor;
        assert_that(sum == 0, "trial %d, within %g\n", trial, within);
    }
    for (int trial = 0; trial < 100000; trial++) {
        const vxs_planet_def def = {.radius = trial % 2 ? 1e6 : random_real(&random, 1000, 30000), .relief = 100};
        const vxsi_lattice lattice = vxsi_lattice_make(&def);
        assert_true(vxsi_anchor_is_sound(&lattice,
                                         vxsi_anchor_nearest(&lattice, awkward_direction(&random, def.radius), NULL)));
    }
}

static int compare_reals(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

TEST(floors_agree_with_the_planet_and_with_the_next_patch) {
    enum { SAMPLES = 300 };
    vxs_planet_def def = planet_def(2, VXS_STYLE_TEMPERATE, 0);
    def.growth_count = 0, def.sites.spacing = 0;
    country here = country_make(&def, NULL);
    const vxs_point corner = planet_over(here.planet, here.generator, (vxs_point){1, 1, 1}, 0);
    const vxs_patch one = country_visit(&here, point_beside(corner, -25, 0, 0), false);
    const vxs_patch other = country_visit(&here, point_beside(corner, 25, 0, 0), false);
    assert_int_not_equal(one.anchor, other.anchor);
    double from_planet[SAMPLES], from_other[SAMPLES];
    rng random = {2};
    for (int sample = 0; sample < SAMPLES; sample++) {
        const vxs_point at = point_beside(corner, random_real(&random, -15, 15), 0, random_real(&random, -15, 15));
        const double top = vxsi_point_length(patch_top(&one, at));
        from_planet[sample] = fabs(top - vxsi_point_length(planet_over(here.planet, here.generator, at, 0)));
        from_other[sample] = fabs(top - vxsi_point_length(patch_top(&other, at)));
    }
    // A top is the highest ground in its cell, so on a cliff they differ by as much as that is high.
    qsort(from_planet, SAMPLES, sizeof *from_planet, compare_reals);
    qsort(from_other, SAMPLES, sizeof *from_other, compare_reals);
    assert_near(from_planet[SAMPLES / 2], 0, 0.25);
    assert_near(from_planet[SAMPLES * 9 / 10], 0, 0.6);
    assert_near(from_other[SAMPLES / 2], 0, 0.1);
    assert_near(from_other[SAMPLES * 9 / 10], 0, 0.35);
    country_release(&here);
}

static void check_is_fresh_bake(const country *here, const vxs_patch *patch, double cell) {
    const vxs_bake_options options = {.size = sizeof options, .cell = cell};
    vxs_world *world;
    assert_ok(vxs_planet_bake(here->planet, patch->chart.tangents.up, VXS_PATCH_SIDE, &options, NULL, &world, NULL));
    assert_int_equal(vxs_world_get_info(patch->world).hash, vxs_world_get_info(world).hash);
    vxs_world_destroy(world);
}

static uint64_t count_tasks(country *here) {
    assert_ok(vxs_scenery_update(here->scenery, NULL, NULL));
    uint64_t count = 0;
    for (vxs_scenery_task *task; vxs_scenery_take(here->scenery, &task, NULL) == VXS_OK && task; count++) {
        assert_ok(vxs_scenery_task_run(task, here->generator, NULL));
        vxs_scenery_finish(here->scenery, task);
    }
    return count;
}

TEST(a_renewed_patch_is_a_fresh_bake_for_less_work) {
    const vxs_planet_def def = planet_def(3, VXS_STYLE_TEMPERATE, 0);
    country here = country_make(&def, NULL);
    rng random = {3};
    vxs_point at;
    do
        at = planet_over(here.planet, here.generator, random_direction(&random), 0);
    while (vxsi_point_length(at) < def.radius + def.sea_level + 10);
    assert_ok(vxs_land_want(here.land, &(vxs_need){.at = at}, NULL));
    const uint64_t whole = count_tasks(&here);
    vxs_patch patch, before;
    assert_ok(vxs_land_find(here.land, at, &patch));
    for (int round = 0; round < 4; round++) {
        const vxs_point on_chart = {random_real(&random, -70, 70), 0, random_real(&random, -70, 70)};
        planet_ball(here.planet,
                    planet_over(here.planet, here.generator, vxs_chart_to_planet(&patch.chart, on_chart), 0),
                    random_real(&random, 4, 8), round % 2);
        assert_ok(vxs_scenery_update(here.scenery, NULL, NULL));
        assert_ok(vxs_land_get(here.land, patch.anchor, &before));
        assert_true(before.is_stale && before.edition == patch.edition);
        assert_in_range(count_tasks(&here), 4, whole * 3 / 4);
        assert_ok(vxs_land_get(here.land, patch.anchor, &patch));
        assert_true(!patch.is_stale && before.edition != patch.edition);
    }
    check_is_fresh_bake(&here, &patch, 0.25);
    planet_ball(here.planet, planet_over(here.planet, here.generator, point_beside(at, 400, 0, 0), 0), 5, 0);
    assert_int_equal(count_tasks(&here), 0);
    country_release(&here);
}

/// Paths from the mouth of a tunnel to its end, and walks that path.
static void walk_in(country *here, vxs_point mouth, vxs_point end) {
    country_visit(here, mouth, true);
    vxs_traveller body;
    vxs_patch patch;
    assert_ok(vxs_traveller_place(here->land, here->profile, mouth, &body, NULL));
    for (int tick = 0; tick < 20; tick++)
        assert_ok(vxs_traveller_step(here->land, here->profile, &body, (vxs_point){0}, 0, NULL, NULL));
    assert_ok(vxs_land_get(here->land, body.anchor, &patch));
    vxs_path path;
    assert_ok(vxs_path_find(patch.search, vxs_character_get_point(here->profile, &body.character),
                            vxs_chart_from_planet(&patch.chart, end), NULL, &path));
    vxs_status status = VXS_IN_PROGRESS;
    for (uint32_t next = 0, tick = 0; status == VXS_IN_PROGRESS && tick < 200; tick++)
        status = vxs_traveller_follow(here->land, here->profile, &body, &path, &next, NULL);
    assert_ok(status);
    assert_near(vxsi_point_distance(body.at, end), 0, 1);
    vxs_hit roof;
    assert_ok(
        vxs_land_cast_ray(here->land, point_beside(body.at, 0, 1, 0), point_beside(body.at, 0, 30, 0), 0, &roof, NULL));
    assert_near(roof.distance, 5, 1);
    assert_true(vxsi_point_dot(roof.normal, vxsi_point_unit(body.at)) < -0.99);
}

TEST(a_dug_tunnel_is_walked_into_and_again_after_a_reload) {
    const vxs_planet_def def = plain_def(4, 0);
    country here = country_make(&def, &coarse);
    const vxs_point mouth = planet_over(here.planet, here.generator, (vxs_point){1, 0.3, 0.2}, 0);
    const vxs_point end = point_beside(mouth, 15, -5, 0);
    planet_ball(here.planet, point_beside(mouth, 0, -6, 0), 6, 1);
    planet_ball(here.planet, end, 12, 1);
    const vxs_patch patch = country_visit(&here, mouth, true);
    vxs_floor floor;
    assert_int_equal(vxs_floor_find_nearest(patch.query, NULL, vxs_chart_from_planet(&patch.chart, end), 2, &floor),
                     VXS_NO_FLOOR);
    const vxs_planet_edit tunnel = {sizeof tunnel, 0, point_beside(mouth, 0, 2.5, 0), point_beside(end, 0, 3, 0),
                                    .radius = 3};
    assert_ok(vxs_planet_edit_ground(here.planet, &tunnel, NULL));
    vxs_traveller body;
    assert_int_equal(vxs_traveller_place(here.land, here.profile, mouth, &body, NULL), VXS_NOT_LOADED);
    walk_in(&here, mouth, end);
    tape saved = {0};
    assert_ok(vxs_planet_save(here.planet, tape_append, &saved, NULL));
    country_release(&here);
    vxs_planet *loaded;
    assert_ok(vxs_planet_load(saved.bytes, saved.size, NULL, &loaded, NULL));
    free(saved.bytes);
    here = country_of(loaded, &coarse);
    walk_in(&here, mouth, end);
    country_release(&here);
}

TEST(a_ray_goes_through_patches_until_it_hits_or_ground_is_missing) {
    const vxs_planet_def def = plain_def(5, 1000);
    country here = country_make(&def, &coarse);
    const vxs_point from = planet_over(here.planet, here.generator, (vxs_point){0.1, 0.2, 1}, 70);
    const vxs_point ball = point_beside(from, 90, 0, 0);
    planet_ball(here.planet, ball, 5, 1);
    vxs_hit hit;
    assert_int_equal(vxs_land_cast_ray(here.land, from, ball, 0, &hit, NULL), VXS_NOT_LOADED);
    assert_ok(
        vxs_land_cast_ray(here.land, point_beside(from, 0, 900, 0), point_beside(from, 0, 400, 0), 0, &hit, NULL));
    assert_false(hit.hit);
    assert_ok(vxs_land_want(
        here.land, &(vxs_need){from, .velocity = vxsi_point_times(vxsi_point_less(ball, from), 1 / 3.0)}, NULL));
    country_settle(&here);
    assert_ok(vxs_land_cast_ray(here.land, from, ball, 0, &hit, NULL));
    assert_near(hit.distance, vxsi_point_distance(from, ball) - 5, 0.8);
    assert_near(vxsi_point_distance(hit.point, ball), 5, 0.8);
    assert_int_equal(vxs_land_cast_ray(here.land, from, (vxs_point){NAN, 0, 0}, 0, &hit, NULL), VXS_INVALID);
    assert_int_equal(vxs_land_cast_ray(here.land, from, point_beside(from, 0, 1025, 0), 0, &hit, NULL), VXS_INVALID);
    country_release(&here);
}

static void let_lapse(country *here) {
    for (int frame = 0; frame < 33; frame++)
        assert_ok(vxs_scenery_update(here->scenery, NULL, NULL));
}

TEST(past_the_budget_the_patches_that_were_wanted_longest_ago_go) {
    const vxs_planet_def def = plain_def(6, 0);
    country probe = country_make(&def, &coarsest);
    vxs_point spots[3];
    uint64_t bytes = 0;
    for (int index = 0; index < 3; index++) {
        spots[index] = planet_over(probe.planet, probe.generator, (vxs_point){1, 0.3 * index, 0.1}, 0);
        country_visit(&probe, spots[index], false);
    }
    let_lapse(&probe);
    assert_int_equal(vxs_land_get_info(probe.land).patches, 3);
    bytes = vxs_land_get_info(probe.land).memory_bytes - 1;
    country_release(&probe);
    country here = country_make(&def, &(vxs_land_options){.size = sizeof coarse, .cell = 1, .budget_bytes = bytes});
    const int order[] = {0, 1, 0, 2};
    for (int visit = 0; visit < 4; visit++) {
        country_visit(&here, spots[order[visit]], false);
        let_lapse(&here);
        assert_true(vxs_land_get_info(here.land).memory_bytes <= bytes);
    }
    vxs_patch patch;
    for (int index = 0; index < 3; index++)
        assert_int_equal(vxs_land_find(here.land, spots[index], &patch), index == 1 ? VXS_NOT_LOADED : VXS_OK);
    country_release(&here);
}

TEST(tasks_are_cancelled_when_unwanted_and_may_outlive_their_land) {
    const vxs_planet_def def = plain_def(7, 0);
    country here = country_make(&def, &coarsest);
    const vxs_need need = {.at = planet_over(here.planet, here.generator, (vxs_point){1, 0.3, 0.1}, 0)};
    vxs_scenery_task *tasks[2];
    for (int round = 0; round < 2; round++) {
        assert_ok(vxs_land_want(here.land, &need, NULL));
        // The first is given back undone, and comes again.
        for (int index = 0; index < 4; index++) {
            assert_ok(vxs_scenery_take(here.scenery, &tasks[index % 2], NULL));
            if (index == 1)
                assert_ok(vxs_scenery_task_run(tasks[1], here.generator, NULL));
            if (index < 2)
                vxs_scenery_finish(here.scenery, tasks[index]);
        }
        assert_false(vxs_scenery_collect(here.scenery).is_current);
        assert_ok(vxs_scenery_task_run(tasks[0], here.generator, NULL));
        if (round == 0) {
            let_lapse(&here);
            assert_int_equal(vxs_land_get_info(here.land).cancelled, 1);
        } else {
            assert_ok(vxs_scenery_set_planet(here.scenery, NULL, NULL, NULL));
            vxs_land_destroy(here.land), vxs_planet_destroy(here.planet);
            here.land = NULL, here.planet = NULL;
        }
        assert_int_equal(vxs_scenery_task_run(tasks[1], here.generator, NULL), VXS_CANCELLED);
        vxs_scenery_finish(here.scenery, tasks[1]);
        vxs_scenery_finish(here.scenery, tasks[0]);
        assert_true(vxs_scenery_collect(here.scenery).is_current);
    }
    country_release(&here);
}

static bool has_no_time(void *user) {
    (void)user;
    return false;
}

TEST(a_viewer_has_ground_long_before_all_its_tracts) {
    const vxs_planet_def def = plain_def(8, 1000);
    country here = country_make(&def, &coarsest);
    vxs_scenery *seen;
    assert_ok(
        vxs_scenery_create(&(vxs_scenery_options){.size = sizeof(vxs_scenery_options), .detail = 16}, &seen, NULL));
    assert_int_equal(vxs_scenery_set_planet(seen, NULL, here.land, NULL), VXS_INVALID);
    assert_ok(vxs_scenery_set_planet(here.scenery, NULL, NULL, NULL));
    assert_ok(vxs_scenery_set_planet(seen, here.planet, here.land, NULL));
    assert_int_equal(vxs_scenery_update(seen, NULL, NULL), VXS_INVALID);
    const vxs_viewer viewer = {.at = planet_over(here.planet, here.generator, (vxs_point){1, 0.3, 0.1}, 2)};
    vxs_patch patch;
    while (vxs_land_find(here.land, viewer.at, &patch) != VXS_OK) {
        assert_ok(vxs_scenery_update(seen, &viewer, NULL));
        assert_false(vxs_scenery_collect(seen).is_current);
        assert_int_equal(vxs_scenery_work(seen, here.generator, has_no_time, NULL, NULL), VXS_IN_PROGRESS);
    }
    assert_true(vxs_scenery_get_info(seen).tracts > 0 && vxs_scenery_get_info(seen).level > 2);
    assert_null(patch.graph);
    vxs_scenery_destroy(seen);
    country_release(&here);
}

TEST(bad_options_and_needs_are_refused) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, NULL);
    const vxs_land_options bad[] = {{0},
                                    {sizeof coarse, .cell = 0.05},
                                    {sizeof coarse, .cell = NAN},
                                    {sizeof coarse, .height_step = -1},
                                    {sizeof coarse, .agent = &(vxs_agent){.size = sizeof(vxs_agent)}}};
    vxs_land *land;
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++)
        assert_int_equal(vxs_land_create(here.planet, &bad[index], &land, NULL), VXS_INVALID);
    assert_int_equal(vxs_land_want(here.land, &(vxs_need){.radius = 257}, NULL), VXS_INVALID);
    assert_int_equal(vxs_land_want(here.land, &(vxs_need){.velocity.x = INFINITY}, NULL), VXS_INVALID);
    assert_ok(vxs_land_want(here.land, &(vxs_need){{1e150, 0, 0}, .velocity = {-1e150, 1e149, 0}}, NULL));
    vxs_patch patch;
    assert_int_equal(vxs_land_find(here.land, (vxs_point){NAN, 0, 0}, &patch), VXS_INVALID);
    assert_int_equal(vxs_land_get(here.land, 0, &patch), VXS_NOT_LOADED);
    country_release(&here);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_anchors_round_a_point_are_those_of_a_full_search),
        cmocka_unit_test(floors_agree_with_the_planet_and_with_the_next_patch),
        cmocka_unit_test(a_renewed_patch_is_a_fresh_bake_for_less_work),
        cmocka_unit_test(a_dug_tunnel_is_walked_into_and_again_after_a_reload),
        cmocka_unit_test(a_ray_goes_through_patches_until_it_hits_or_ground_is_missing),
        cmocka_unit_test(past_the_budget_the_patches_that_were_wanted_longest_ago_go),
        cmocka_unit_test(tasks_are_cancelled_when_unwanted_and_may_outlive_their_land),
        cmocka_unit_test(a_viewer_has_ground_long_before_all_its_tracts),
        cmocka_unit_test(bad_options_and_needs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
