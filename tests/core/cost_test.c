// Paths with costs, exclusions, links, ranges and several goals, and what else reads the same reach.
#include "support/check.h"
#include "support/tolls.h"

#include <stdlib.h>

typedef struct cost_tally {
    int reached, unreached, links;
    double cost, least;
} cost_tally;

static void note_cost(const tolls *game, double cost, double least, cost_tally *sums) {
    assert_that(cost <= 1.1 * least + game->most, "a path costs %.2f where the grid's costs %.2f", cost, least);
    sums->reached++;
    sums->cost += cost;
    sums->least += least;
}

static void check_goal(tolls *game, vxs_point from, vxs_point to, double least, cost_tally *sums) {
    vxs_search *search = game->made.search;
    vxs_path_options options = game->options;
    vxs_path path;
    const vxs_status wanted = isinf(least) ? VXS_UNREACHABLE : VXS_OK;
    assert_int_equal(vxs_reach_check(search, from, to, &options, NULL), wanted);
    assert_int_equal(vxs_path_find(search, from, to, &options, &path), wanted);
    if (isinf(least)) {
        options.flags = VXS_PATH_PARTIAL | (sums->unreached++ % 8 ? 0 : VXS_PATH_EXACT);
        assert_int_equal(vxs_path_find(search, from, to, &options, &path), VXS_PARTIAL);
        tolls_charge(game, from, &path);
        return;
    }
    note_cost(game, tolls_charge(game, from, &path), least, sums);
    assert_memory_equal(&path.points[path.count - 1], &to, sizeof to);
    for (uint32_t leg = 0; leg + 1 < path.count; leg++)
        sums->links += path.legs[leg].kind == VXS_LEG_LINK;
    path.stamp = 0;
    assert_ok(vxs_path_check(search, &options, &path));
    if (sums->reached % 4 == 0) {
        options.flags = VXS_PATH_EXACT;
        assert_ok(vxs_path_find(search, from, to, &options, &path));
        assert_near(tolls_charge(game, from, &path), least, 0.02 * least + 0.05 * game->most);
    }
}

TEST(a_path_is_found_exactly_when_dijkstra_finds_one_and_costs_no_more_on_average) {
    cost_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(24); seed++) {
        tolls game;
        tolls_open(&game, seed);
        stand start, goal;
        vxs_point from, to;
        for (int starts = 0; starts < 3 && tolls_draw(&game, &start, &from); starts++) {
            rule_field_spread(&game.field, start);
            for (int goals = 0; goals < 15 && tolls_draw(&game, &goal, &to); goals++)
                check_goal(&game, from, to, rule_field_distance(&game.field, goal), &sums);
        }
        tolls_close(&game);
    }
    assert_true(sums.reached > 300 && sums.unreached > 200 && sums.links > 50);
    assert_true(sums.cost < sums.least);
}

TEST(of_many_goals_the_cheapest_is_taken) {
    enum { GOALS = 6 };
    cost_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(24); seed++) {
        tolls game;
        tolls_open(&game, seed);
        stand start, floors[GOALS];
        vxs_point from, goals[GOALS];
        if (tolls_draw(&game, &start, &from))
            rule_field_spread(&game.field, start);
        for (int round = 0; round < 10 && tolls_draw(&game, &floors[0], &goals[0]); round++) {
            double least = rule_field_distance(&game.field, floors[0]);
            uint32_t count = 1;
            for (; count < GOALS - 1 && tolls_draw(&game, &floors[count], &goals[count]); count++)
                least = fmin(least, rule_field_distance(&game.field, floors[count]));
            goals[count] = (vxs_point){from.x, 500, from.z}; // No floor is there.
            vxs_path path;
            assert_int_equal(vxs_path_find_nearest(game.made.search, from, goals, count + 1, &game.options, &path),
                             isinf(least) ? VXS_UNREACHABLE : VXS_OK);
            if (isinf(least))
                continue;
            assert_memory_equal(&path.points[path.count - 1], &goals[path.goal], sizeof from);
            note_cost(&game, tolls_charge(&game, from, &path), least, &sums);
        }
        tolls_close(&game);
    }
    assert_true(sums.reached > 100 && sums.cost < sums.least);
}

static bool serves(const tolls *game, const vxs_path_options *options, vxs_point at, vxs_point goal) {
    bool is_clear = true;
    if (hypot(hypot(at.x - goal.x, at.z - goal.z), at.y - goal.y) > options->range + 1e-3)
        return false;
    if (options->flags & VXS_PATH_SIGHT)
        assert_ok(
            vxs_sight_check(game->made.query, (vxs_point){at.x, at.y + options->eye_height, at.z}, goal, 0, &is_clear));
    return is_clear;
}

/// The cost of the cheapest floor whose centre serves with a little to spare.
static double least_to_serve(const tolls *game, vxs_path_options options, vxs_point goal) {
    const model *plain = &game->made.plain;
    double least = INFINITY;
    options.range -= 2e-3;
    for (int32_t cell = 0; cell < plain->width * plain->depth; cell++)
        for (stand at = {plain->x + cell % plain->width, plain->z + cell / plain->width, 0};
             at.span < plain->columns[cell].count; at.span++)
            if (rule_field_distance(&game->field, at) < least &&
                serves(game, &options, rule_point(&game->made.walk, at, 0.5, 0.5), goal))
                least = rule_field_distance(&game->field, at);
    return least;
}

TEST(a_path_stops_at_about_the_cheapest_spot_in_range_or_in_sight) {
    cost_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(24); seed++) {
        tolls game;
        tolls_open(&game, seed);
        stand start, floor;
        vxs_point from, goal;
        if (tolls_draw(&game, &start, &from))
            rule_field_spread(&game.field, start);
        for (uint32_t round = 0; round < 16 && tolls_draw(&game, &floor, &goal); round++) {
            vxs_path_options options = game.options;
            options.flags = round % 2 ? VXS_PATH_SIGHT : 0;
            options.range = random_real(&game.random, 1, 8);
            options.eye_height = 0.3;
            goal.y += random_real(&game.random, 0.1, 3);
            const double least = least_to_serve(&game, options, goal);
            vxs_path path;
            const vxs_status reach = vxs_reach_check(game.made.search, from, goal, &options, NULL);
            const vxs_status status = vxs_path_find(game.made.search, from, goal, &options, &path);
            assert_true(isinf(least) || (status == VXS_OK && reach == VXS_OK));
            sums.unreached += status == VXS_UNREACHABLE;
            if (status != VXS_OK)
                continue;
            assert_true(serves(&game, &options, path.points[path.count - 1], goal));
            const double cost = tolls_charge(&game, from, &path);
            note_cost(&game, cost, isinf(least) ? cost : least, &sums);
        }
        tolls_close(&game);
    }
    assert_true(sums.reached > 150 && sums.unreached > 30 && sums.cost < sums.least);
}

static stand floor_at(const model *plain, vxs_point point) {
    stand at = {(int32_t)floor(point.x / plain->cell), (int32_t)floor(point.z / plain->cell), 0};
    const model_column *column = model_at(plain, at.x, at.z);
    while (at.span < column->count && fabs(column->spans[at.span].top * plain->height_step - point.y) > 1e-6)
        at.span++;
    assert_true(at.span < column->count);
    return at;
}

/// Each floor that is wholly in the circle must get about its share, and no other any that it cannot have.
static double test_spread(const tolls *game, vxs_point centre, double within, const vxs_point *points, int count) {
    const model *plain = &game->made.plain;
    int *hits = calloc((size_t)plain->width * plain->depth * MODEL_SPANS, sizeof *hits);
    assert_that(hits, "no memory");
    for (const vxs_point *point = points; point < points + count; point++) {
        const stand at = floor_at(plain, *point);
        assert_true(hypot(point->x - centre.x, point->z - centre.z) <= within &&
                    isfinite(rule_field_distance(&game->field, at)));
        hits[((at.z - plain->z) * plain->width + at.x - plain->x) * MODEL_SPANS + at.span]++;
    }
    double floors = 0, sum = 0, squares = 0;
    for (int32_t index = 0; index < plain->width * plain->depth * MODEL_SPANS; index++) {
        const stand at = {plain->x + index / MODEL_SPANS % plain->width, plain->z + index / MODEL_SPANS / plain->width,
                          index % MODEL_SPANS};
        if (isinf(rule_field_distance(&game->field, at)) ||
            hypot((at.x + 0.5) * plain->cell - centre.x, (at.z + 0.5) * plain->cell - centre.z) > within - plain->cell)
            continue;
        floors++;
        sum += hits[index];
        squares += (double)hits[index] * hits[index];
    }
    free(hits);
    const double chi_squared = squares * floors / sum - sum;
    return floors < 2 ? 0 : (chi_squared - (floors - 1)) / sqrt(2 * (floors - 1));
}

TEST(random_points_fall_evenly_on_just_the_floors_that_can_be_reached) {
    enum { COUNT = 20000 };
    static vxs_point points[COUNT], again[COUNT];
    int circles = 0;
    for (uint64_t seed = 0; seed < count_worlds(24); seed++) {
        tolls game;
        tolls_open(&game, seed);
        stand start;
        vxs_point at;
        if (tolls_draw(&game, &start, &at)) {
            const double within = random_real(&game.random, 2, 9);
            rule_field_spread(&game.field, start);
            assert_ok(vxs_points_draw(game.made.search, at, within, seed, &game.options, points, COUNT, NULL));
            const double deviations = test_spread(&game, at, within, points, COUNT);
            assert_that(deviations < 6, "seed %d is %.1f deviations from even", (int)seed, deviations);
            assert_ok(vxs_points_draw(game.made.search, at, within, seed, &game.options, again, 100, NULL));
            assert_memory_equal(points, again, 100 * sizeof at);
            assert_ok(vxs_points_draw(game.made.search, at, 0, seed, &game.options, again, 1, NULL));
            assert_true(again->x == at.x && again->z == at.z);
            circles++;
        }
        tolls_close(&game);
    }
    assert_true(circles > 15);
}

TEST(a_flow_leads_every_chaser_that_can_get_there_by_about_the_cheapest_way) {
    cost_tally sums = {0};
    for (uint64_t seed = 0; seed < count_worlds(24); seed++) {
        tolls game;
        tolls_open(&game, seed);
        vxs_search *search = game.made.search;
        vxs_flow *flow;
        assert_ok(vxs_flow_create(game.made.graph, &flow, NULL));
        stand start, goal;
        vxs_point from, to;
        for (int starts = 0; starts < 2 && tolls_draw(&game, &start, &from); starts++) {
            rule_field_spread(&game.field, start);
            for (int goals = 0; goals < 12 && tolls_draw(&game, &goal, &to); goals++) {
                const double least = rule_field_distance(&game.field, goal);
                vxs_path path;
                assert_ok(vxs_flow_spread(flow, search, to, 80, &game.options, NULL));
                assert_int_equal(vxs_flow_follow(flow, search, from, 0, &path),
                                 isinf(least) ? VXS_UNREACHABLE : VXS_OK);
                if (isinf(least))
                    continue;
                note_cost(&game, tolls_charge(&game, from, &path), least, &sums);
                // A chaser that asks again after each first leg gets there too.
                int legs = 0;
                for (vxs_point at = from; vxs_flow_follow(flow, search, at, 3, &path) != VXS_OK; at = path.points[1]) {
                    tolls_charge(&game, at, &path);
                    assert_that(++legs < 200, "seed %d: it goes round in circles at %.3f %.3f", (int)seed, at.x, at.z);
                }
                assert_memory_equal(&path.points[path.count - 1], &to, sizeof to);
            }
        }
        vxs_flow_destroy(flow);
        tolls_close(&game);
    }
    assert_true(sums.reached > 150 && sums.cost < sums.least);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_found_exactly_when_dijkstra_finds_one_and_costs_no_more_on_average),
        cmocka_unit_test(of_many_goals_the_cheapest_is_taken),
        cmocka_unit_test(a_path_stops_at_about_the_cheapest_spot_in_range_or_in_sight),
        cmocka_unit_test(random_points_fall_evenly_on_just_the_floors_that_can_be_reached),
        cmocka_unit_test(a_flow_leads_every_chaser_that_can_get_there_by_about_the_cheapest_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
