// What a character does, case by case.
#include "support/actor.h"
#include "support/check.h"
#include "support/partial.h"

static const vxs_point still = {0}, east = {9, 0, 0};

static void add_water(model *plain, int32_t x, int32_t bottom, int32_t top) {
    for (int32_t z = plain->z; z < plain->z + plain->depth; z++)
        model_add(plain, x, z, (vxsi_span){bottom, top, vxsi_traits_of_layer(0, VXS_LAYER_WATER)});
}

/// From x = 0 on, each cell is `rise` higher than the one before.
static model ramp(int32_t rise, uint32_t slope) {
    model plain = actor_yard(20);
    for (int32_t cell = 0; cell < 20 * 40; cell++)
        model_add(&plain, cell % 20, cell / 20 - 20,
                  (vxsi_span){0, rise * (cell % 20 + 1), vxsi_traits_make(2, slope, slope)});
    return plain;
}

TEST(it_walks_at_its_speed_and_slides_along_a_wall) {
    model plain = actor_yard(40);
    model_add_box(&plain, 20, 0, -40, 21, 300, 40);
    actor made = actor_open(plain, NULL, NULL);
    actor_place(&made, still);
    assert_near(actor_run(&made, east, 0, 20).x, 5, 0.01);
    const vxs_point end = actor_run(&made, (vxs_point){4, 0, 3}, 0, 60);
    assert_true(end.x > 9.99 && end.x < 10 && (made.body.contacts & VXS_CONTACT_WALL) && !made.events);
    assert_near(end.z, 9, 0.02);
    actor_close(&made);
}

TEST(it_slides_along_a_slanting_wall_as_along_a_smooth_one) {
    for (int degrees = 20; degrees <= 70; degrees += 10) {
        for (int heading = 20; heading <= 60; heading += 20) {
            const double wall = degrees * asin(1) / 90, into = wall + heading * asin(1) / 90;
            model plain = actor_yard(70);
            for (int32_t z = -70; z < 70; z++)
                for (int32_t x = -70; x < 70; x++)
                    if (z * cos(wall) - x * sin(wall) > 2)
                        model_add_box(&plain, x, 0, z, x + 1, 300, z + 1);
            actor made = actor_open(plain, &(vxs_agent){sizeof(vxs_agent), 0, 0.5, 1.8, 0.5, 45, 0.5}, NULL);
            actor_place(&made, (vxs_point){0.1, 0, -0.6});
            const vxs_point end = actor_run(&made, (vxs_point){5 * cos(into), 0, 5 * sin(into)}, 0, 80);
            const double share = (end.x * cos(wall) + end.z * sin(wall)) / (20 * cos(into - wall));
            assert_that(share > 0.65 && share < 1.35, "a wall at %d, met at %d degrees: %.2f", degrees, heading, share);
            actor_close(&made);
        }
    }
}

TEST(it_stays_in_a_corner_and_before_a_wall_met_head_on) {
    model plain = actor_yard(20);
    model_add_box(&plain, 10, 0, -20, 11, 300, 10);
    model_add_box(&plain, -20, 0, 10, 11, 300, 11);
    actor made = actor_open(plain, NULL, NULL);
    actor_place(&made, still);
    assert_near(actor_run(&made, east, 0, 40).z, 0, 0);
    const vxs_point cornered = actor_run(&made, (vxs_point){4, 0, 1}, 0, 120);
    assert_true(cornered.x > 4.99 && cornered.z > 4.99);
    actor_run(&made, (vxs_point){4, 0, 1}, 0, 1);
    assert_memory_equal(&made.tick.point, &cornered, sizeof cornered);
    actor_close(&made);
}

TEST(it_jumps_its_height_lands_and_bumps_its_head) {
    model plain = actor_yard(20);
    model_add_box(&plain, 4, 220, -20, 20, 230, 20);
    actor made = actor_open(plain, NULL, NULL);
    for (int roofed = 0; roofed < 2; roofed++) {
        actor_place(&made, (vxs_point){5 * roofed, 0, 0});
        double highest = actor_run(&made, still, VXS_BUTTON_JUMP, 1).y;
        while (made.body.mode == VXS_MODE_FALLING)
            highest = fmax(highest, actor_run(&made, still, 0, 1).y);
        assert_near(highest, roofed ? 0.4 : 1, 0.01);
        assert_int_equal(made.events, VXS_EVENT_JUMPED | VXS_EVENT_LANDED | (roofed ? VXS_EVENT_BUMPED_HEAD : 0));
        assert_near(made.tick.impact, sqrt(40 * highest), 1);
        assert_true(made.tick.point.y == 0 && made.body.mode == VXS_MODE_WALKING);
    }
    actor_close(&made);
}

TEST(it_steps_up_jumps_onto_a_ledge_and_falls_off_unless_it_is_careful) {
    model plain = actor_yard(30);
    model_add_box(&plain, 2, 0, -30, 6, 50, 30);
    model_add_box(&plain, 6, 0, -30, 16, 170, 30);
    actor made = actor_open(plain, NULL, NULL);
    actor_place(&made, still);
    assert_true(actor_run(&made, east, 0, 20).y == 0.5 && made.tick.point.x < 3);
    actor_run(&made, east, VXS_BUTTON_JUMP, 1);
    assert_true(actor_run(&made, east, 0, 13).y == 1.7);
    assert_true(actor_run(&made, east, VXS_BUTTON_CAREFUL, 30).y == 1.7 && made.tick.point.x > 7.99);
    made.events = 0;
    assert_true(actor_run(&made, east, 0, 15).y == 0 && made.events == (VXS_EVENT_FELL | VXS_EVENT_LANDED));
    actor_close(&made);
}

TEST(it_is_drawn_smoothly_up_a_ramp_and_knows_what_is_underfoot) {
    actor made = actor_open(ramp(30, 31), NULL, NULL);
    const vxs_object_def zone = {sizeof zone, VXS_ROLE_ZONE, .min = {2, -5, -5}, .max = {20, 9, 5},
                                 .zone = {"hill", 7}};
    assert_ok(vxs_object_add(made.instance, &zone, NULL, NULL));
    actor_place(&made, (vxs_point){1.25, 0.9, 0});
    for (int tick = 0; tick < 100; tick++) {
        const vxs_point at = actor_run(&made, (vxs_point){1, 0, 0.3}, 0, 1);
        vxs_footing footing;
        vxs_zone found;
        assert_ok(vxs_character_get_footing(made.query, made.profile, &made.body, &footing, &found, 1));
        assert_near(footing.drawn.y, 0.15 + 0.6 * at.x, 0.001);
        assert_true(footing.floor.y == at.y && footing.material == 2 && footing.layer == VXS_LAYER_GROUND);
        assert_int_equal(footing.zone_count, at.x >= 2);
        assert_true(!footing.zone_count || (!strcmp(found.name, "hill") && found.data == 7));
    }
    actor_close(&made);
}

TEST(it_slips_off_a_steep_slope_and_cannot_jump_up_it) {
    actor made = actor_open(ramp(87, 60), NULL, NULL);
    actor_place(&made, (vxs_point){8.25, 14.79, 0});
    assert_int_equal(made.body.mode, VXS_MODE_SLIPPING);
    assert_true(actor_run(&made, east, VXS_BUTTON_JUMP, 200).y < 2 && made.tick.point.x < 1);
    assert_true(actor_run(&made, still, 0, 40).y == 0 && made.body.mode == VXS_MODE_WALKING);
    actor_close(&made);
}

TEST(it_wades_swims_dives_floats_up_and_leaps_out) {
    model plain = model_create(0, -10, 90, 20);
    for (int32_t x = 0; x < 90; x++) {
        const int32_t bed = x >= 70 ? 10 : x < 20 ? -5 * x : vxsi_max(-100 - 40 * (x - 20), -600);
        model_add_box(&plain, x, -700, -10, x + 1, bed, 10);
        add_water(&plain, x, -700, 0);
    }
    actor made = actor_open(plain, NULL, NULL);
    actor_place(&made, (vxs_point){0.49, 0, 0});
    assert_near(actor_run(&made, east, 0, 21).x, 0.74 + 3, 0.01);
    assert_true(made.events == VXS_EVENT_ENTERED_WATER && made.body.mode == VXS_MODE_WALKING);
    const vxs_point afloat = actor_run(&made, east, 0, 120);
    assert_true(made.body.mode == VXS_MODE_SWIMMING && fabs(afloat.y + 1.3) < 0.01);
    assert_near(actor_run(&made, east, 0, 20).x, afloat.x + 2.5, 0.01);
    assert_near(actor_run(&made, (vxs_point){0, -9, 0}, 0, 60).y, -6, 0);
    assert_near(actor_run(&made, still, 0, 100).y, afloat.y, 0);
    assert_true(actor_run(&made, east, 0, 200).x < 35);
    actor_run(&made, east, VXS_BUTTON_JUMP, 1);
    assert_true(actor_run(&made, east, 0, 20).y == 0.1 && (made.events & VXS_EVENT_LEFT_WATER));
    actor_close(&made);
}

TEST(it_flies_dashes_and_is_knocked_back) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.fly_speed = 10;
    actor made = actor_open(actor_yard(60), NULL, &can);
    actor_place(&made, (vxs_point){-20, 0, 0});
    assert_near(actor_run(&made, (vxs_point){0, 99, 0}, VXS_BUTTON_FLY, 20).y, 10, 0.01);
    assert_near(actor_run(&made, still, VXS_BUTTON_FLY, 20).y, 10, 0.01);
    actor_push(&made, (vxs_point){40, 0, 0}, 10);
    const vxs_point dashed = actor_run(&made, (vxs_point){0, 0, 5}, 0, 10);
    assert_true(fabs(dashed.x) < 0.01 && fabs(dashed.y - 10) < 0.01 && dashed.z == 0);
    assert_true(actor_run(&made, still, 0, 40).y == 0 && made.tick.point.x == dashed.x);
    actor_push(&made, (vxs_point){0, 8, -10}, 0);
    assert_near(actor_run(&made, still, 0, 8).y, 1.6, 0.01);
    assert_near(actor_run(&made, still, 0, 40).z, -2.75, 0.01);
    actor_close(&made);
}

TEST(with_inertia_it_takes_time_to_start_and_stop) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.acceleration = 10;
    actor made = actor_open(actor_yard(20), NULL, &can);
    actor_place(&made, still);
    assert_near(actor_run(&made, east, 0, 10).x, 1.375, 0.01);
    assert_near(actor_run(&made, still, 0, 30).x, 2.5, 0.01);
    actor_close(&made);
}

TEST(no_speed_takes_it_through_the_thinnest_wall_floor_or_gate) {
    model plain = model_create(-12, -12, 24, 24);
    for (int32_t z = -12; z < 12; z++) {
        for (int32_t x = -12; x < 12; x++) {
            model_add_box(&plain, x, -1, z, x + 1, __builtin_abs(x) + __builtin_abs(z) == 10 ? 500 : 0, z + 1);
            model_add_box(&plain, x, 500, z, x + 1, 501, z + 1);
        }
    }
    actor made = actor_open(plain, &(vxs_agent){sizeof(vxs_agent), 0, 0, 1.8, 0.5, 45, 0.5}, NULL);
    const vxs_object_def gates[] = {{sizeof *gates, VXS_ROLE_GATE, .min = {2, 0, -6}, .max = {2.01, 5, 6}},
                                    {sizeof *gates, VXS_ROLE_GATE, .min = {-6, 4, -6}, .max = {6, 4.01, 6}}};
    for (int gate = 0; gate < 2; gate++)
        assert_ok(vxs_object_add(made.instance, &gates[gate], NULL, NULL));
    actor_place(&made, still);
    rng random = {1};
    for (int round = 0; round < 3000; round++) {
        const vxs_point throw = {random_real(&random, -999, 999), random_real(&random, -300, 300),
                                 random_real(&random, -999, 999)};
        actor_push(&made, throw, (uint32_t)round % 2);
        const vxs_point at = actor_run(&made, still, 0, 2);
        assert_true(fabs(floor(2 * at.x)) + fabs(floor(2 * at.z)) < 10 && at.x < 2 && at.y >= 0 && at.y <= 2.2);
    }
    actor_close(&made);
}

TEST(caught_by_a_new_object_it_goes_to_the_nearest_free_spot_on_its_own_side) {
    model plain = actor_yard(20);
    model_add_box(&plain, -20, 0, -2, 20, 900, -1);
    actor made = actor_open(plain, NULL, NULL);
    const struct {
        vxs_point min, max, end;
    } cases[] = {{{-3, 0, -0.5}, {3, 0.7, 3}, {0.25, 0.7, 0.25}},
                 {{-3, 0, -0.5}, {2, 8, 3}, {2, 0, 0.25}},
                 {{-9, 1, -0.5}, {9, 8, 4}, {0.25, 0, 4}}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        vxs_object box;
        actor_place(&made, (vxs_point){0.25, 0, 0.25});
        const vxs_object_def def = {sizeof def, .min = cases[index].min, .max = cases[index].max};
        assert_ok(vxs_object_add(made.instance, &def, &box, NULL));
        const vxs_point at = actor_run(&made, still, 0, 1), want = cases[index].end;
        assert_true(made.events == VXS_EVENT_FREED &&
                    fabs(at.x - want.x) + fabs(at.y - want.y) + fabs(at.z - want.z) < 0.01);
        assert_ok(vxs_object_remove(made.instance, box, NULL));
    }
    actor_close(&made);
}

TEST(a_bad_profile_place_or_missing_region_changes_nothing) {
    actor made = actor_open(actor_yard(60), NULL, NULL);
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    vxs_profile *profile;
    vxs_error error;
    can.gravity = NAN;
    assert_int_equal(vxs_profile_create(made.world, NULL, &can, &profile, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "gravity"));
    assert_int_equal(vxs_character_place(made.query, made.profile, (vxs_point){NAN, 0, 0}, &made.body), VXS_INVALID);
    vxs_world *part = partial_world(made.world, keep_most_regions, &(rng){1});
    vxs_query_use_world(made.query, part);
    int refusals = 0;
    for (int row = -3; row <= 3; row += 2) {
        if (vxs_character_place(made.query, made.profile, (vxs_point){-29, 0, 7 * row}, &made.body) != VXS_OK)
            continue;
        vxs_status status = VXS_OK;
        vxs_character before = made.body;
        for (int tick = 0; tick < 230 && status == VXS_OK; tick++) {
            before = made.body;
            status = vxs_character_step(made.query, made.profile, &made.body, vxs_input_make(made.profile, east, 0),
                                        NULL, 0, NULL);
            assert_int_equal(made.body.contacts, 0);
        }
        refusals += status == VXS_NOT_LOADED && !memcmp(&before, &made.body, sizeof before) &&
                    !vxs_world_is_loaded(part, vxs_query_get_missing_region(made.query));
    }
    assert_true(refusals > 0);
    vxs_world_destroy(part);
    actor_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_at_its_speed_and_slides_along_a_wall),
        cmocka_unit_test(it_slides_along_a_slanting_wall_as_along_a_smooth_one),
        cmocka_unit_test(it_stays_in_a_corner_and_before_a_wall_met_head_on),
        cmocka_unit_test(it_jumps_its_height_lands_and_bumps_its_head),
        cmocka_unit_test(it_steps_up_jumps_onto_a_ledge_and_falls_off_unless_it_is_careful),
        cmocka_unit_test(it_is_drawn_smoothly_up_a_ramp_and_knows_what_is_underfoot),
        cmocka_unit_test(it_slips_off_a_steep_slope_and_cannot_jump_up_it),
        cmocka_unit_test(it_wades_swims_dives_floats_up_and_leaps_out),
        cmocka_unit_test(it_flies_dashes_and_is_knocked_back),
        cmocka_unit_test(with_inertia_it_takes_time_to_start_and_stop),
        cmocka_unit_test(no_speed_takes_it_through_the_thinnest_wall_floor_or_gate),
        cmocka_unit_test(caught_by_a_new_object_it_goes_to_the_nearest_free_spot_on_its_own_side),
        cmocka_unit_test(a_bad_profile_place_or_missing_region_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
