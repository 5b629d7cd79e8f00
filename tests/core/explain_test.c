// Why a spot cannot be stood on, or a step is refused.
#include "support/check.h"
#include "support/stage.h"

static vxs_query *open_course(void) {
    stage level = stage_create();
    shapes *ground = &level.parts[PART_GROUND];
    shapes_box(ground, 0, -1, 0, 8, 0, 30);
    shapes_box(ground, 4, 0, 0, 8, 0.8, 3);
    shapes_box(ground, 4, 1.5, 5, 8, 2, 8);
    shapes_wedge(ground, 4, 0, 10, 8, 0, 8, 13);
    shapes_box(&level.parts[PART_AIR_WALL], 4, 0, 15, 8, 9, 18);
    ground->material = LAVA;
    shapes_box(ground, 4, 0, 20, 8, 0.1, 23);
    vxs_world *world = stage_bake(&level);
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    vxs_world_destroy(world);
    stage_release(&level);
    return query;
}

TEST(each_refusal_has_its_cause_and_figures) {
    static const struct {
        vxs_point from, to; // The same: a spot.
        vxs_cause cause;
        double measured, allowed;
    } cases[] = {
        {{1, 0, 1.5}, {1, 0, 1.5}, VXS_CAUSE_NONE, 0, 0},
        {{20, 0, 1}, {20, 0, 1}, VXS_CAUSE_NO_GROUND, 0, 0},
        {{6, 0, 6.5}, {6, 0, 6.5}, VXS_CAUSE_LOW_CEILING, 1.5, 1.8},
        {{6.2, 5, 11.5}, {6.2, 5, 11.5}, VXS_CAUSE_TOO_STEEP, 64, 45},
        {{6, 0, 16.5}, {6, 0, 16.5}, VXS_CAUSE_AIR_WALL, 0, 0},
        {{6, 0, 21.5}, {6, 0, 21.5}, VXS_CAUSE_AVOIDED, 0, 0},
        {{1, 0, 1.5}, {6, 0, 1.5}, VXS_CAUSE_TOO_HIGH, 0.8, 0.5},
        {{6, 0.8, 1.5}, {1, 0, 1.5}, VXS_CAUSE_TOO_DEEP, 0.8, 0.5},
        {{1, 0, 6.5}, {6, 0, 6.5}, VXS_CAUSE_LOW_CEILING, 1.5, 1.8},
        {{1, 0, 16.5}, {6, 0, 16.5}, VXS_CAUSE_AIR_WALL, 0, 0},
        {{1, 0, 21.5}, {6, 0, 21.5}, VXS_CAUSE_AVOIDED, 0, 0},
        {{1, 0, 27}, {12, 0, 27}, VXS_CAUSE_NO_GROUND, 0, 0},
    };
    vxs_query *query = open_course();
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.avoid = 1 << LAVA;
    vxs_explanation why;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const vxs_point from = cases[index].from, to = cases[index].to;
        assert_ok(from.x == to.x ? vxs_spot_explain(query, &agent, from, &why)
                                 : vxs_move_explain(query, &agent, from, to, &why));
        assert_that(why.cause == cases[index].cause, "case %zu: %s\n", index, why.reason);
        if (cases[index].allowed) {
            assert_near(why.measured, cases[index].measured, 1e-9);
            assert_near(why.allowed, cases[index].allowed, 1e-9);
        }
    }
    agent.radius = 0.7;
    assert_ok(vxs_spot_explain(query, &agent, (vxs_point){3.7, 0, 1.7}, &why));
    assert_true(why.cause == VXS_CAUSE_NEAR_WALL && why.measured == 0.25 && why.column.x == 4.25);
    assert_near(why.span.top, 0.8, 1e-9);
    assert_int_equal(vxs_spot_explain(query, NULL, (vxs_point){NAN, 0, 0}, &why), VXS_INVALID);
    vxs_query_destroy(query);
}

TEST(a_move_has_a_cause_just_if_it_does_not_arrive) {
    rng random = {1};
    uint32_t causes = 0;
    for (int round = 0; round < 8; round++) {
        stage level = stage_create();
        shapes_box(&level.parts[PART_GROUND], -12, -1, -12, 12, 0, 12);
        shapes_rubble(&level.parts[PART_GROUND], &random, 150, 12, 2);
        shapes_rubble(&level.parts[PART_AIR_WALL], &random, 20, 12, 2);
        vxs_world *world = stage_bake(&level);
        vxs_query *query;
        assert_ok(vxs_query_create(world, &query, NULL));
        for (int trial = 0; trial < 3000; trial++) {
            const vxs_agent agent = {sizeof agent, trial % 4 ? 0 : 1 << LAVA, trial % 3 * 0.4, 1.8, 0.5, 45, 0.3};
            const vxs_point from = {random_real(&random, -13, 13), random_real(&random, -1, 3),
                                    random_real(&random, -13, 13)};
            const vxs_point to = {from.x + random_real(&random, -4, 4), 0, from.z + random_real(&random, -4, 4)};
            vxs_move move;
            vxs_explanation why;
            const bool arrives = vxs_move_check(query, &agent, from, to, &move) == VXS_OK && move.arrived;
            assert_ok(vxs_move_explain(query, &agent, from, to, &why));
            assert_that(arrives == (why.cause == VXS_CAUSE_NONE), "round %d, trial %d: %s\n", round, trial, why.reason);
            causes |= 1U << why.cause;
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
        stage_release(&level);
    }
    assert_true(__builtin_popcount(causes) >= 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_has_its_cause_and_figures),
        cmocka_unit_test(a_move_has_a_cause_just_if_it_does_not_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
