// Cheats that a ruling must catch, and honest clients whose claims are rounded or sparse.
#include "support/actor.h"
#include "support/check.h"

static vxs_ruling claim(actor *made, vxs_point at, uint32_t ticks, double tolerance) {
    vxs_ruling ruling;
    assert_ok(vxs_claim_check(made->query, made->profile, &made->tracker, at, ticks, tolerance, &ruling));
    return ruling;
}

TEST(a_speed_hack_is_cut_short_and_gains_nothing_from_the_tolerance) {
    actor made = actor_open(actor_yard(100), NULL, NULL);
    actor_place(&made, (vxs_point){0});
    vxs_ruling ruling = claim(&made, (vxs_point){30, 0, 40}, 20, 0);
    assert_true(ruling.verdict == VXS_VERDICT_TOO_FAST && strstr(ruling.reason, "faster"));
    assert_true(fabs(ruling.point.x - 3) < 0.03 && fabs(ruling.point.z - 4) < 0.03);
    actor_place(&made, (vxs_point){0});
    int accepted = 0;
    for (ruling.point = (vxs_point){0}; accepted < 100; accepted++) {
        ruling = claim(&made, (vxs_point){ruling.point.x + 0.3, 0, 0}, 1, 0.25);
        if (ruling.verdict != VXS_VERDICT_ACCEPTED)
            break;
    }
    assert_in_range(accepted, 9, 10);
    actor_close(&made);
}

TEST(walls_shut_gates_narrow_gaps_and_floors_cannot_be_passed) {
    model plain = actor_yard(30);
    model_add_box(&plain, 4, 0, -30, 5, 400, 10);
    model_add_box(&plain, 4, 0, 11, 5, 400, 30);
    model_add_box(&plain, -30, -400, -30, 30, -390, 30);
    actor made = actor_open(plain, &(vxs_agent){sizeof(vxs_agent), 0, 0.5, 1.8, 0.5, 45, 0.5}, NULL);
    vxs_object gate;
    const vxs_object_def def = {sizeof def, VXS_ROLE_GATE, .min = {-3, 0, -15}, .max = {-2.9, 4, 15}};
    assert_ok(vxs_object_add(made.instance, &def, &gate, NULL));
    const vxs_segment cheats[] = {{{1, 0, 0}, {3.5, 0, 0}},
                                  {{1, 0, 5.25}, {3.5, 0, 5.25}},
                                  {{-1.5, 0, 0}, {-4, 0, 0}},
                                  {{0, 0, 0}, {0, -3.9, 0}}};
    for (size_t index = 0; index < sizeof cheats / sizeof *cheats; index++) {
        actor_place(&made, cheats[index].from);
        const vxs_ruling ruling = claim(&made, cheats[index].to, 12, 0.1);
        assert_int_equal(ruling.verdict, VXS_VERDICT_BLOCKED);
        assert_true(ruling.point.y == 0 && ruling.point.x < 1.5 && ruling.point.x >= -2);
    }
    assert_ok(vxs_gate_set(made.instance, gate, VXS_GATE_OPEN, NULL));
    assert_int_equal(claim(&made, (vxs_point){-4, 0, 0}, 20, 0).verdict, VXS_VERDICT_ACCEPTED);
    actor_close(&made);
}

TEST(it_can_neither_jump_too_high_nor_hover_nor_climb_the_air) {
    actor made = actor_open(actor_yard(20), NULL, NULL);
    for (uint32_t ticks = 1; ticks <= 4; ticks += 3) {
        actor_place(&made, (vxs_point){0});
        double highest = 0;
        for (int round = 0; round < 100; round++) {
            const vxs_ruling ruling = claim(&made, (vxs_point){0, 3, 0}, ticks, 0.05);
            assert_int_equal(ruling.verdict, VXS_VERDICT_TOO_HIGH);
            highest = fmax(highest, ruling.point.y);
        }
        assert_near(highest, 1, 0.06);
        actor_place(&made, (vxs_point){0, 20, 0});
        uint32_t hovered = 0;
        while (hovered < 100 && claim(&made, (vxs_point){0, 20, 0}, ticks, 0.05).verdict == VXS_VERDICT_ACCEPTED)
            hovered += ticks;
        assert_in_range(hovered, 0, 2);
    }
    actor_place(&made, (vxs_point){0, 20, 0});
    assert_int_equal(claim(&made, (vxs_point){0}, 1, 0.05).verdict, VXS_VERDICT_TOO_FAST);
    actor_close(&made);
}

TEST(a_body_falls_from_rest_if_the_floor_goes_just_as_it_lands) {
    actor made = actor_open(actor_yard(20), NULL, NULL);
    vxs_object deck;
    assert_ok(vxs_object_add(
        made.instance, &(vxs_object_def){sizeof(vxs_object_def), .min = {-2, 5, -2}, .max = {2, 6, 2}}, &deck, NULL));
    actor_place(&made, (vxs_point){0, 20, 0});
    while (actor_run(&made, (vxs_point){0}, 0, 1).y > 6) {
    }
    assert_ok(vxs_object_remove(made.instance, deck, NULL));
    assert_near(actor_run(&made, (vxs_point){0}, 0, 60).y, 0, 0);
    actor_close(&made);
}

TEST(an_impulse_is_allowed_once_and_for_a_while) {
    actor made = actor_open(actor_yard(100), NULL, NULL);
    for (uint32_t wait = 10; wait <= 40; wait += 30) {
        actor_place(&made, (vxs_point){0});
        vxs_tracker_push(made.profile, &made.tracker, vxs_impulse_make(made.profile, (vxs_point){40, 0, 0}, 5));
        claim(&made, (vxs_point){0}, wait, 0);
        assert_int_equal(claim(&made, (vxs_point){10, 0, 0}, 5, 0).verdict, wait < 20 ? 0 : VXS_VERDICT_TOO_FAST);
        assert_int_equal(claim(&made, (vxs_point){20, 0, 0}, 5, 0).verdict, VXS_VERDICT_TOO_FAST);
    }
    vxs_ruling ruling;
    const vxs_tracker before = made.tracker;
    assert_int_equal(vxs_claim_check(made.query, made.profile, &made.tracker, (vxs_point){0}, 0, 0, &ruling),
                     VXS_INVALID);
    assert_int_equal(vxs_claim_check(made.query, made.profile, &made.tracker, (vxs_point){NAN, 0, 0}, 1, 0, &ruling),
                     VXS_INVALID);
    assert_memory_equal(&before, &made.tracker, sizeof before);
    actor_close(&made);
}

TEST(claims_that_went_through_floats_or_skip_ticks_are_nearly_all_accepted) {
    for (uint32_t ticks = 1; ticks <= 4; ticks *= 2) {
        int refused = 0, claims = 0;
        for (uint64_t seed = 0; seed < 10; seed++) {
            rng random = {seed};
            model plain = model_random(&random, 60);
            model_add_layers(&plain, &random);
            actor made = actor_open(plain, NULL, NULL);
            const vxs_point middle = {plain.x * 0.5 + 15, 8, plain.z * 0.5 + 15};
            actor_place(&made, middle);
            vxs_input input = {0};
            for (uint32_t tick = 1; tick <= 4000; tick++) {
                if (random_chance(&random, 0.1))
                    input = vxs_input_make(made.profile,
                                           (vxs_point){random_real(&random, -9, 9), 0, random_real(&random, -9, 9)},
                                           random_chance(&random, 0.3));
                assert_ok(vxs_character_step(made.query, made.profile, &made.body, input, NULL, 0, &made.tick));
                if (tick % ticks)
                    continue;
                const vxs_point at = made.tick.point, sent = {(float)at.x, (float)at.y, (float)at.z};
                const bool is_refused = claim(&made, sent, ticks, 0.1).verdict != VXS_VERDICT_ACCEPTED;
                refused += is_refused;
                claims++;
                if (is_refused || at.y < -8)
                    actor_place(&made, middle);
            }
            actor_close(&made);
        }
        assert_that(refused <= (ticks == 1 ? 0 : claims / 2000), "%d of %d claims of %u ticks", refused, claims, ticks);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speed_hack_is_cut_short_and_gains_nothing_from_the_tolerance),
        cmocka_unit_test(walls_shut_gates_narrow_gaps_and_floors_cannot_be_passed),
        cmocka_unit_test(it_can_neither_jump_too_high_nor_hover_nor_climb_the_air),
        cmocka_unit_test(a_body_falls_from_rest_if_the_floor_goes_just_as_it_lands),
        cmocka_unit_test(an_impulse_is_allowed_once_and_for_a_while),
        cmocka_unit_test(claims_that_went_through_floats_or_skip_ticks_are_nearly_all_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
