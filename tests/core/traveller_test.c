// Bodies that go from patch to patch.
#include "base/point.h"
#include "support/check.h"
#include "support/lands.h"
#include "support/props.h"

#include <string.h>

static const vxs_land_options coarse = {.size = sizeof coarse, .cell = 0.5};

static double height_of(vxs_point point) {
    return vxsi_point_length(point);
}

static vxs_traveller stand(country *here, const vxs_profile *profile, vxs_point direction, double metres) {
    vxs_traveller body;
    vxs_traveller_place(here->land, profile, planet_over(here->planet, here->generator, direction, metres), &body,
                        NULL);
    for (int tick = 0; !body.anchor || body.character.mode != VXS_MODE_WALKING; tick++) {
        assert_true(tick < 200);
        country_frame(here);
        assert_ok(vxs_traveller_step(here->land, profile, &body, (vxs_point){0}, 0, NULL, NULL));
    }
    return body;
}

TEST(a_body_walks_over_a_corner_of_the_cube_without_a_bump) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, NULL);
    const vxs_point corner = planet_over(here.planet, here.generator, (vxs_point){1, 1, 1}, 0);
    const vxs_point start = point_beside(corner, -60, 0, 20), goal = point_beside(corner, 60, 0, -20);
    country_pave(&here, start, goal);
    vxs_traveller body = stand(&here, here.profile, start, 1);
    int crossings = 0;
    double nearest = INFINITY;
    for (int tick = 0; vxsi_point_distance(body.at, goal) > 3; tick++) {
        assert_true(tick < 600);
        country_frame(&here);
        // A step with no wish shows what the change of patch alone does.
        const vxs_traveller before = body;
        vxs_tick result;
        assert_ok(vxs_traveller_step(here.land, here.profile, &body, (vxs_point){0}, 0, &result, NULL));
        if (body.anchor != before.anchor) {
            crossings++;
            assert_near(vxsi_point_distance(body.at, before.at), 0, 0.03);
            assert_near(vxsi_point_distance(body.drawn, before.drawn), 0, 0.011);
        }
        assert_int_equal(result.events, 0);
        const vxs_traveller still = body;
        assert_ok(vxs_traveller_step(here.land, here.profile, &body,
                                     vxsi_point_times(vxsi_point_less(goal, body.at), 9), 0, &result, NULL));
        assert_int_equal(result.events, 0);
        assert_near(vxsi_point_distance(body.drawn, still.drawn), 0.25, 0.03);
        assert_near(vxsi_point_length(body.velocity), 5, 0.2);
        nearest = fmin(nearest, vxsi_point_distance(body.at, corner));
    }
    assert_in_range(crossings, 1, 4);
    assert_true(nearest < 1);
    assert_int_not_equal(vxs_planet_to_cube(here.planet, start).face, vxs_planet_to_cube(here.planet, body.at).face);
    country_release(&here);
}

static vxs_profile *flier_make(const country *here, double speed) {
    vxs_abilities abilities = VXS_ABILITIES_DEFAULT;
    abilities.fly_speed = speed, abilities.fall_speed = 200;
    vxs_profile *profile;
    assert_ok(vxs_profile_create(vxs_land_get_grid(here->land), NULL, &abilities, &profile, NULL));
    return profile;
}

TEST(a_body_that_hovers_about_a_border_keeps_its_patch) {
    const vxs_planet_def def = plain_def(2, 0);
    country here = country_make(&def, &coarse);
    vxs_profile *flier = flier_make(&here, 10);
    // The middle of a cube's edge is as far from the anchors on both faces.
    const vxs_point border = planet_over(here.planet, here.generator, (vxs_point){1, 0.001, 1}, 60);
    vxs_traveller body;
    vxs_traveller_place(here.land, flier, point_beside(border, -1.5, 0, 0), &body, NULL);
    country_settle(&here);
    uint32_t first = 0, faces = 0;
    for (int tick = 0; tick < 48; tick++) {
        const vxs_point wish = vxsi_point_times(vxs_planet_find_tangents(body.at, NULL).right, tick / 6 % 2 ? -10 : 10);
        assert_ok(vxs_traveller_step(here.land, flier, &body, wish, VXS_BUTTON_FLY, NULL, NULL));
        first = first ? first : body.anchor;
        assert_int_equal(body.anchor, first);
        faces |= 1U << vxs_planet_to_cube(here.planet, body.at).face;
    }
    assert_int_equal(__builtin_popcount(faces), 2);
    vxs_profile_destroy(flier);
    country_release(&here);
}

TEST(a_body_waits_for_ground_that_is_missing) {
    const vxs_planet_def def = plain_def(3, 0);
    country here = country_make(&def, &coarse);
    vxs_profile *flier = flier_make(&here, 1000);
    const vxs_point start = planet_over(here.planet, here.generator, (vxs_point){0.3, 0.2, 1}, 100);
    vxs_traveller body;
    assert_int_equal(vxs_traveller_place(here.land, flier, start, &body, NULL), VXS_NOT_LOADED);
    assert_int_equal(vxs_traveller_step(here.land, flier, &body, (vxs_point){0}, 0, NULL, NULL), VXS_NOT_LOADED);
    assert_memory_equal(&body.at, &start, sizeof start);
    // Patches are made only while it waits, so it comes to the edge of each.
    int waits = 0;
    for (int tick = 0; vxsi_point_distance(body.at, start) < 200; tick++) {
        assert_true(tick < 100);
        const vxs_point before = body.at, wish = vxsi_point_times(vxs_planet_find_tangents(before, NULL).right, 1000);
        if (vxs_traveller_step(here.land, flier, &body, wish, VXS_BUTTON_FLY, NULL, NULL) == VXS_OK) {
            vxs_patch patch;
            assert_ok(vxs_land_get(here.land, body.anchor, &patch));
            patch_top(&patch, body.at);
            continue;
        }
        assert_near(vxsi_point_distance(body.at, before), 0, 0.001);
        waits++;
        for (const uint64_t made = vxs_land_get_info(here.land).made; vxs_land_get_info(here.land).made == made;) {
            vxs_scenery_task *task;
            assert_ok(vxs_scenery_take(here.scenery, &task, NULL));
            assert_ok(vxs_scenery_task_run(task, here.generator, NULL));
            vxs_scenery_finish(here.scenery, task);
        }
    }
    assert_true(waits >= 3);
    vxs_profile_destroy(flier);
    country_release(&here);
}

static bool has_no_time(void *user) {
    (void)user;
    return false;
}

TEST(a_body_that_falls_from_the_sky_finds_its_ground_ready) {
    const vxs_planet_def def = plain_def(4, 0);
    country here = country_make(&def, &coarse);
    vxs_profile *flier = flier_make(&here, 100);
    vxs_traveller body;
    assert_ok(vxs_traveller_place(here.land, flier,
                                  planet_over(here.planet, here.generator, (vxs_point){0, 1, 0}, 4000), &body, NULL));
    for (int tick = 0; tick < 100; tick++) {
        assert_ok(vxs_traveller_step(here.land, flier, &body, (vxs_point){100, 0, 0}, VXS_BUTTON_FLY, NULL, NULL));
        assert_true(country_frame(&here));
    }
    assert_true(body.at.x > 480);
    assert_int_equal(vxs_land_get_info(here.land).made, 0);
    // One small task a tick is enough.
    for (int tick = 0; body.character.mode == VXS_MODE_FLYING || body.character.mode == VXS_MODE_FALLING; tick++) {
        assert_true(tick < 1000);
        assert_ok(vxs_traveller_step(here.land, flier, &body, (vxs_point){0}, 0, NULL, NULL));
        assert_ok(vxs_scenery_update(here.scenery, NULL, NULL));
        vxs_scenery_work(here.scenery, here.generator, has_no_time, NULL, NULL);
    }
    assert_near(height_of(body.at), height_of(planet_over(here.planet, here.generator, body.at, 0)), 1);
    vxs_profile_destroy(flier);
    country_release(&here);
}

TEST(a_body_that_falls_on_a_building_lands_on_its_roof) {
    vxs_planet_def def = plain_def(5, 0);
    def.sites.spacing = 2000;
    country here = country_make(&def, &coarse);
    vxs_prop building;
    assert_true(vxs_planet_find_building(here.planet, (vxs_point){1, 1, 1}, &building));
    const vxs_point foot = prop_foot(&building);
    vxs_traveller body;
    assert_ok(vxs_traveller_place(here.land, here.profile, point_beside(foot, 7, 500, 0), &body, NULL));
    vxs_tick result = {0};
    for (int tick = 0; !(result.events & VXS_EVENT_LANDED); tick++) {
        assert_true(tick < 400);
        assert_ok(vxs_traveller_step(here.land, here.profile, &body, (vxs_point){0}, 0, &result, NULL));
        country_frame(&here);
    }
    vxs_patch patch;
    assert_ok(vxs_land_get(here.land, body.anchor, &patch));
    assert_string_equal(vxs_query_get_material(patch.query, body.material).name, "building");
    assert_true(height_of(body.at) > height_of(foot) + 8);
    country_release(&here);
}

TEST(bad_travellers_are_refused) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, NULL), other = country_make(&def, &coarse);
    const vxs_point sky = {0, 2 * def.radius, 0};
    vxs_traveller body;
    vxs_error error;
    assert_int_equal(vxs_traveller_place(here.land, here.profile, (vxs_point){NAN, 0, 0}, &body, NULL), VXS_INVALID);
    assert_int_equal(vxs_traveller_place(here.land, here.profile, (vxs_point){1e12, 0, 0}, &body, NULL), VXS_INVALID);
    assert_int_equal(vxs_traveller_place(here.land, other.profile, sky, &body, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "vxs_land_get_grid"));
    assert_ok(vxs_traveller_place(here.land, here.profile, sky, &body, NULL));
    assert_ok(vxs_traveller_step(here.land, here.profile, &body, (vxs_point){NAN, 0, 0}, 0, NULL, NULL));
    body.anchor = UINT32_MAX;
    assert_int_equal(vxs_traveller_step(here.land, here.profile, &body, sky, 0, NULL, NULL), VXS_INVALID);
    country_release(&here);
    country_release(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_walks_over_a_corner_of_the_cube_without_a_bump),
        cmocka_unit_test(a_body_that_hovers_about_a_border_keeps_its_patch),
        cmocka_unit_test(a_body_waits_for_ground_that_is_missing),
        cmocka_unit_test(a_body_that_falls_from_the_sky_finds_its_ground_ready),
        cmocka_unit_test(a_body_that_falls_on_a_building_lands_on_its_roof),
        cmocka_unit_test(bad_travellers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
