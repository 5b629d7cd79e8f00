#include "support/check.h"
#include "support/heap.h"
#include "support/rule.h"

typedef struct fixture {
    model plain;
    vxs_world *world;
    vxs_query *query;
} fixture;

static fixture open_fixture(model plain) {
    fixture made = {plain, model_world(&plain, 32, NULL), NULL};
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    return made;
}

static void close_fixture(fixture *made) {
    vxs_query_destroy(made->query);
    vxs_world_destroy(made->world);
    model_destroy(&made->plain);
}

static vxs_move move_body(const fixture *made, double radius, double drop, vxs_point from, double x, double z) {
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius = radius;
    agent.drop = drop;
    vxs_move move;
    assert_ok(vxs_move_check(made->query, &agent, from, (vxs_point){x, 0, z}, &move));
    return move;
}

/// When the line next meets a grid line of one axis; infinite once it is in its last cell.
static double next_crossing(double from, double to, int32_t cell) {
    return floor(to / 0.5) == cell ? INFINITY : ((cell + (to > from)) * 0.5 - from) / (to - from);
}

static bool walk_by_rule(const rule *walk, vxs_point from, vxs_point to, stand *at) {
    for (;;) {
        double x_time = next_crossing(from.x, to.x, at->x), z_time = next_crossing(from.z, to.z, at->z);
        if (isinf(x_time) && isinf(z_time))
            return true;
        int dx = to.x > from.x ? 1 : -1, dz = to.z > from.z ? 1 : -1;
        stand next;
        if (!rule_step(walk, *at, x_time <= z_time ? dx : 0, z_time <= x_time ? dz : 0, &next))
            return false;
        *at = next;
    }
}

TEST(a_move_ends_where_the_rule_says) {
    int arrivals = 0, stops = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        fixture made = open_fixture(model_random(&random, 48));
        for (int round = 0; round < 400; round++) {
            rule walk = {&made.plain, rule_random_agent(&random)};
            stand at;
            if (!rule_random_floor(&walk, &random, &at))
                continue;
            vxs_point from = rule_random_point(&walk, &random, at), to = rule_random_point(&walk, &random, at);
            to.x += random_int(&random, -5, 5) * 0.5;
            to.z += random_int(&random, -5, 5) * 0.5;
            bool arrived = walk_by_rule(&walk, from, to, &at);
            vxs_move move;
            assert_ok(vxs_move_check(made.query, &walk.agent, from, to, &move));
            assert_that(move.arrived == arrived && floor(move.point.x / 0.5) == at.x &&
                            floor(move.point.z / 0.5) == at.z,
                        "seed %d, round %d", (int)seed, round);
            assert_near(move.point.y, rule_point(&walk, at, 0, 0).y, 1e-9);
            double off_line = (move.point.x - from.x) * (to.z - from.z) - (move.point.z - from.z) * (to.x - from.x);
            assert_near(off_line, 0, 0.007 * hypot(to.x - from.x, to.z - from.z));
            arrivals += arrived;
            stops += !arrived;
        }
        close_fixture(&made);
    }
    assert_true(arrivals > 5000 && stops > 5000);
}

TEST(a_gap_passes_from_two_radii_and_a_cell_and_never_under_two_radii) {
    for (int32_t gap = 1; gap <= 12; gap++) {
        for (int32_t thickness = 1; thickness <= 3; thickness += 2) {
            model plain = model_create(-20, -20, 40, 40);
            model_add_box(&plain, -20, -10, -20, 20, 0, 20);
            model_add_box(&plain, 0, 0, -20, thickness, 300, 0);
            model_add_box(&plain, 0, 0, gap, thickness, 300, 20);
            fixture made = open_fixture(plain);
            double width = gap * 0.5, middle = (gap >> 1) * 0.5 + 0.25;
            assert_true(move_body(&made, (width - 0.5) / 2, 0.5, (vxs_point){-8, 0, middle}, 8, middle).arrived);
            // Not even from a start against the wall.
            for (int32_t row = 0; row < gap; row++)
                for (int32_t x = -10; x < 0; x++)
                    assert_false(
                        move_body(&made, width / 2 + 0.01, 0.5, (vxs_point){x * 0.5, 0, row * 0.5}, 8, row * 0.5)
                            .arrived);
            close_fixture(&made);
        }
    }
}

TEST(a_body_too_near_a_wall_or_in_a_corner_can_only_leave) {
    model plain = model_create(-2, -2, 40, 40);
    model_add_box(&plain, -2, -10, -2, 38, 0, 38);
    model_add_box(&plain, -2, 0, -2, 0, 300, 38);
    model_add_box(&plain, -2, 0, -2, 38, 300, 0);
    fixture made = open_fixture(plain);
    assert_true(move_body(&made, 1.5, 0.5, (vxs_point){0.25, 0, 9.25}, 5, 9.25).arrived);
    assert_false(move_body(&made, 1.5, 0.5, (vxs_point){0.25, 0, 9.25}, 0.25, 10).arrived);
    assert_false(move_body(&made, 1.5, 0.5, (vxs_point){0.75, 0, 9.25}, 0.25, 9.25).arrived);
    assert_true(move_body(&made, 1.5, 0.5, (vxs_point){0.25, 0, 0.25}, 5.25, 5.25).arrived);
    close_fixture(&made);
}

TEST(a_wide_body_drops_off_a_slanting_ledge_and_walks_clear) {
    model plain = model_create(-20, -20, 40, 40);
    for (int32_t z = -20; z < 20; z++) {
        model_add_box(&plain, -20, -10, z, 20, 0, z + 1);
        model_add_box(&plain, -20, 0, z, -z, 200, z + 1);
    }
    fixture made = open_fixture(plain);
    for (int cells = 0; cells < 6; cells++) {
        assert_true(move_body(&made, cells * 0.5, 3, (vxs_point){-5, 2, 0.25}, 8, 0.25).arrived);
        assert_false(move_body(&made, cells * 0.5, 1.99, (vxs_point){-5, 2, 0.25}, 8, 0.25).arrived);
    }
    close_fixture(&made);
}

TEST(a_move_starts_on_the_nearest_floor_within_two_metres) {
    model plain = model_create(0, 0, 4, 4);
    model_add_box(&plain, 0, -10, 0, 4, 0, 4);
    model_add_box(&plain, 0, 100, 0, 4, 110, 4); // It leaves no headroom over the lowest top.
    model_add_box(&plain, 0, 400, 0, 4, 410, 4);
    fixture made = open_fixture(plain);
    const double starts[][2] = {{-0.9, 1.1}, {0, 1.1}, {1.1, 1.1}, {2.6, 1.1}, {2.61, 4.1}, {4.05, 4.1}, {6.1, 4.1}};
    for (size_t index = 0; index < sizeof starts / sizeof *starts; index++)
        assert_near(move_body(&made, 0, 0, (vxs_point){1, starts[index][0], 1}, 1, 1).point.y, starts[index][1], 1e-9);
    vxs_move move;
    assert_int_equal(vxs_move_check(made.query, NULL, (vxs_point){1, 6.11, 1}, (vxs_point){0}, &move), VXS_NO_FLOOR);
    assert_int_equal(vxs_move_check(made.query, NULL, (vxs_point){1, -0.91, 1}, (vxs_point){0}, &move), VXS_NO_FLOOR);
    assert_int_equal(vxs_move_check(made.query, NULL, (vxs_point){9, 0, 1}, (vxs_point){0}, &move), VXS_NO_FLOOR);
    close_fixture(&made);
}

TEST(a_bad_agent_or_point_is_refused_with_its_cause) {
    fixture made = open_fixture(model_create(0, 0, 1, 1));
    const struct {
        vxs_agent agent;
        const char *cause;
    } cases[] = {
        {{0}, "size"},
        {{sizeof(vxs_agent), 0, -1, 1, 1, 45, 1}, "radius"},
        {{sizeof(vxs_agent), 0, 32.1, 1, 1, 45, 1}, "64 cells"},
        {{sizeof(vxs_agent), 0, 0, 0, 1, 45, 1}, "height"},
        {{sizeof(vxs_agent), 0, 0, 1, NAN, 45, 1}, "climb"},
        {{sizeof(vxs_agent), 0, 0, 1, 1, 91, 1}, "slope"},
        {{sizeof(vxs_agent), 0, 0, 1, 1, 45, -2}, "drop"},
        {{sizeof(vxs_agent), 1 << 16, 0, 1, 1, 45, 1}, "avoid"},
    };
    vxs_move move;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_int_equal(vxs_move_check(made.query, &cases[index].agent, (vxs_point){0}, (vxs_point){0}, &move),
                         VXS_INVALID);
        assert_non_null(strstr(vxs_query_get_cause(made.query), cases[index].cause));
    }
    assert_int_equal(vxs_move_check(made.query, NULL, (vxs_point){0, NAN, 0}, (vxs_point){0}, &move), VXS_INVALID);
    assert_int_equal(vxs_move_check(made.query, NULL, (vxs_point){0}, (vxs_point){1e300, 0, 0}, &move), VXS_INVALID);
    assert_int_equal(move.status, VXS_INVALID);
    close_fixture(&made);
}

TEST(the_largest_agent_and_the_longest_move_do_not_overflow) {
    model plain = model_create(-4, -4, 8, 8);
    model_add_box(&plain, -4, VXSI_HEIGHT_LIMIT - 1, -4, 4, VXSI_HEIGHT_LIMIT, 4);
    fixture made = open_fixture(plain);
    vxs_agent giant = {sizeof giant, 0, 32, 1e300, 1e300, 90, 1e300};
    vxs_move move;
    vxs_point from = {0.1, VXSI_HEIGHT_LIMIT * 0.01, 0.2};
    assert_ok(vxs_move_check(made.query, &giant, from, (vxs_point){-6e7, 0, 6.7e7}, &move));
    assert_false(move.arrived);
    assert_near(move.point.z, 2, 0.01);
    close_fixture(&made);
}

TEST(batches_give_the_single_answers_and_nothing_allocates) {
    enum { COUNT = 500 };
    rng random = {5};
    model plain = model_random(&random, 480);
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    fixture made = {plain, model_world(&plain, 64, &runtime), NULL};
    assert_true(vxs_world_get_info(made.world).memory_bytes > 1 << 20); // So that the batches fetch ahead.
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    long calls = heap.calls;
    static vxs_segment steps[COUNT];
    static vxs_point points[COUNT];
    for (int index = 0; index < COUNT; index++) {
        double x = random_real(&random, -150, 150), z = random_real(&random, -150, 150);
        points[index] = (vxs_point){index == 77 ? NAN : x, random_real(&random, 0, 3), z};
        steps[index] = (vxs_segment){points[index], {x + 2, 0, z - 1}};
    }
    static vxs_move moves[COUNT];
    static vxs_floor floors[COUNT];
    assert_int_equal(vxs_move_check_batch(made.query, NULL, steps, COUNT, moves), VXS_INVALID);
    assert_int_equal(vxs_floor_find_below_batch(made.query, points, COUNT, floors), VXS_INVALID);
    for (int index = 0; index < COUNT; index++) {
        vxs_move move;
        vxs_floor floor;
        assert_int_equal(vxs_move_check(made.query, NULL, steps[index].from, steps[index].to, &move),
                         moves[index].status);
        assert_memory_equal(&move.point, &moves[index].point, sizeof move.point);
        assert_int_equal(move.arrived, moves[index].arrived);
        assert_int_equal(vxs_floor_find_below(made.query, points[index], &floor), floors[index].status);
        assert_memory_equal(&floor, &floors[index], sizeof floor);
        (void)vxs_floor_find_nearest(made.query, NULL, points[index], 2, &floor);
    }
    assert_ok(vxs_move_check_batch(made.query, NULL, steps, 77, moves));
    assert_int_equal(heap.calls, calls);
    close_fixture(&made);
}

TEST(columns_and_floors_below_are_the_models) {
    rng random = {3};
    fixture made = open_fixture(model_random(&random, 64));
    for (int round = 0; round < 20000; round++) {
        int32_t x = random_int(&random, -64, 64), z = random_int(&random, -64, 64),
                y = random_int(&random, -10, 60) * 10;
        const model_column *column = model_at(&made.plain, x, z);
        vxs_point at = {x * 0.5, (float)(y * 0.01), z * 0.5 + 0.499};
        vxs_span spans[2];
        uint32_t count;
        assert_ok(vxs_column_get(made.query, at, spans, 2, &count));
        assert_int_equal(count, column->count);
        for (uint32_t span = 0; span < count && span < 2; span++) {
            assert_true(spans[span].bottom == column->spans[span].bottom / 100.0);
            assert_int_equal(spans[span].top_slope, vxsi_traits_top_slope(column->spans[span].traits));
        }
        int below = column->count - 1;
        while (below >= 0 && column->spans[below].top > y)
            below--;
        vxs_floor floor;
        assert_int_equal(vxs_floor_find_below(made.query, at, &floor), below < 0 ? VXS_NO_FLOOR : VXS_OK);
        if (below >= 0) {
            assert_true(floor.point.y == column->spans[below].top / 100.0);
            assert_int_equal(floor.material, vxsi_traits_material(column->spans[below].traits));
        }
    }
    close_fixture(&made);
}

static double distance_to_nearest_clear_floor(const rule *walk, vxs_point at) {
    double nearest = INFINITY;
    for (int32_t z = (int32_t)(at.z * 2) - 8; z <= (int32_t)(at.z * 2) + 8; z++) {
        for (int32_t x = (int32_t)(at.x * 2) - 8; x <= (int32_t)(at.x * 2) + 8; x++) {
            for (stand top = {x, z, 0}; top.span < model_at(walk->world, x, z)->count; top.span++) {
                vxs_point centre = rule_point(walk, top, 0.5, 0.5);
                double in_plan = hypot(fmax(fabs(centre.x - at.x) - 0.25, 0), fmax(fabs(centre.z - at.z) - 0.25, 0));
                double distance = hypot(in_plan, centre.y - at.y);
                if (distance < nearest && rule_is_floor(walk, top) && rule_is_clear(walk, top))
                    nearest = distance;
            }
        }
    }
    return nearest;
}

TEST(the_nearest_standable_point_is_the_nearest_of_all) {
    int found = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        rng random = {seed};
        fixture made = open_fixture(model_random(&random, 40));
        for (int round = 0; round < 60; round++) {
            rule walk = {&made.plain, rule_random_agent(&random)};
            vxs_point at = {made.plain.x * 0.5 + random_real(&random, -2, 22), random_real(&random, -1, 6),
                            made.plain.z * 0.5 + random_real(&random, -2, 22)};
            double want = distance_to_nearest_clear_floor(&walk, at);
            vxs_floor floor;
            if (vxs_floor_find_nearest(made.query, &walk.agent, at, 3, &floor) == VXS_OK) {
                assert_near(hypot(hypot(floor.point.x - at.x, floor.point.z - at.z), floor.point.y - at.y), want,
                            0.006);
                assert_true(want <= 3);
                found++;
            } else {
                assert_true(want > 2.99 && floor.status == VXS_NO_FLOOR);
            }
        }
        vxs_floor floor;
        assert_int_equal(vxs_floor_find_nearest(made.query, NULL, (vxs_point){0}, 513, &floor), VXS_INVALID);
        close_fixture(&made);
    }
    assert_true(found > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_ends_where_the_rule_says),
        cmocka_unit_test(a_gap_passes_from_two_radii_and_a_cell_and_never_under_two_radii),
        cmocka_unit_test(a_body_too_near_a_wall_or_in_a_corner_can_only_leave),
        cmocka_unit_test(a_wide_body_drops_off_a_slanting_ledge_and_walks_clear),
        cmocka_unit_test(a_move_starts_on_the_nearest_floor_within_two_metres),
        cmocka_unit_test(a_bad_agent_or_point_is_refused_with_its_cause),
        cmocka_unit_test(the_largest_agent_and_the_longest_move_do_not_overflow),
        cmocka_unit_test(batches_give_the_single_answers_and_nothing_allocates),
        cmocka_unit_test(columns_and_floors_below_are_the_models),
        cmocka_unit_test(the_nearest_standable_point_is_the_nearest_of_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
