#include "collide/creep.h"
#include "collide/query.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/layover.h"
#include "support/partial.h"
#include "support/rule.h"

typedef struct fixture {
    model plain;
    vxs_world *world;
    vxs_query *query;
} fixture;

static fixture open_in_regions(model plain, uint32_t region) {
    fixture made = {plain, model_world(&plain, region, NULL), NULL};
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    return made;
}

static fixture open_fixture(model plain) {
    return open_in_regions(plain, 32);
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
static double next_crossing(double from, double to, int32_t cell, double size) {
    return floor(to / size) == cell ? INFINITY : ((cell + (to > from)) * size - from) / (to - from);
}

static bool walk_by_rule(const rule *walk, vxs_point from, vxs_point to, stand *at) {
    for (;;) {
        double x_time = next_crossing(from.x, to.x, at->x, walk->world->cell);
        double z_time = next_crossing(from.z, to.z, at->z, walk->world->cell);
        if (isinf(x_time) && isinf(z_time))
            return true;
        int dx = to.x > from.x ? 1 : -1, dz = to.z > from.z ? 1 : -1;
        stand next;
        if (!rule_step(walk, *at, x_time <= z_time ? dx : 0, z_time <= x_time ? dz : 0, &next))
            return false;
        *at = next;
    }
}

/// Returns whether the move arrives. `at` is the floor of `from`.
static bool compare_move(const fixture *made, const rule *walk, stand at, vxs_point from, vxs_point to) {
    const double cell = made->plain.cell;
    bool arrived = walk_by_rule(walk, from, to, &at);
    vxs_move move;
    assert_ok(vxs_move_check(made->query, &walk->agent, from, to, &move));
    assert_that(move.arrived == arrived && floor(move.point.x / cell) == at.x && floor(move.point.z / cell) == at.z,
                "from (%g, %g, %g) to (%g, %g)", from.x, from.y, from.z, to.x, to.z);
    assert_near(move.point.y, rule_point(walk, at, 0, 0).y, 1e-9);
    assert_int_equal(move.material, vxsi_traits_material(model_at(walk->world, at.x, at.z)->spans[at.span].traits));
    double off_line = (move.point.x - from.x) * (to.z - from.z) - (move.point.z - from.z) * (to.x - from.x);
    assert_near(off_line, 0, 0.007 * hypot(to.x - from.x, to.z - from.z));
    return arrived;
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
            bool arrived = compare_move(&made, &walk, at, from, to);
            arrivals += arrived;
            stops += !arrived;
        }
        close_fixture(&made);
    }
    assert_true(arrivals > 5000 && stops > 5000);
}

enum { GLIDED, TURNED, CREPT, CREPT_TO_A_STOP, WALKED, MANNERS };

/// Which part of vxs_move_check answers a move, for the query's latest agent.
static int manner_of(const vxs_query *query, vxs_point from, vxs_point to) {
    const vxsi_view *view = &query->view;
    vxsi_top last = {0};
    vxsi_floor end;
    const vxsi_ground ground = view->overlay ? VXSI_INSTANCE : view->guide.marks ? VXSI_LARGE_WORLD : VXSI_SMALL_WORLD;
    if (vxsi_glide(view, &query->walker, &query->glider, &from, &to, ground, &last))
        return GLIDED;
    const vxsi_verdict verdict = vxsi_creep(view, &query->walker, &query->glider, &from, &to, last, &end);
    if (verdict == VXSI_ARRIVES)
        return end.gap.ceiling == 0 ? TURNED : CREPT; // A turn between calm tops reads no ceiling.
    return verdict == VXSI_STOPS ? CREPT_TO_A_STOP : WALKED;
}

/// Half are agents that calm ground never refuses, of each reach and at the limits of what that allows.
static vxs_agent short_move_agent(rng *random, double cell) {
    static const double radii[] = {0, 0.5, 0.6, 1, 1.4, 2, 3}, heights[] = {0.8, 1.8, 2.11},
                        climbs[] = {0.35, 0.5, 0.9};
    vxs_agent agent = rule_random_agent(random);
    if (random_chance(random, 0.5))
        agent = (vxs_agent){.size = sizeof agent,
                            .height = heights[random_int(random, 0, 2)],
                            .climb = climbs[random_int(random, 0, 2)],
                            .slope = 40,
                            .drop = 0.35};
    agent.radius = radii[random_int(random, 0, 6)] * cell;
    return agent;
}

/// Counts the manners by the agent's reach.
static void compare_short_moves(const fixture *made, rng *random, int rounds, int counts[][MANNERS]) {
    const double cell = made->plain.cell;
    for (int round = 0; round < rounds; round++) {
        const rule walk = {&made->plain, short_move_agent(random, cell)};
        stand at;
        if (!rule_random_floor(&walk, random, &at))
            continue;
        const stand other = {at.x, at.z, random_int(random, 0, model_at(walk.world, at.x, at.z)->count - 1)};
        at = rule_is_floor(&walk, other) ? other : at; // So that the highest storeys are tried too.
        vxs_point from = rule_random_point(&walk, random, at), to = rule_random_point(&walk, random, at);
        const int32_t most = random_chance(random, 0.8) ? 1 : 4;
        to.x += random_int(random, -most, most) * cell;
        to.z += random_int(random, -most, most) * cell;
        if (random_chance(random, 0.3))
            from.y += random_real(random, -0.49, 0.49) * walk.agent.height;
        compare_move(made, &walk, at, from, to);
        counts[made->query->walker.reach][manner_of(made->query, from, to)]++;
    }
}

/// Lays floors under a model, so that its lists are longer than what is compared at once.
static void add_cellars(model *plain, int32_t cellars) {
    for (int32_t cellar = 1; cellar <= cellars; cellar++)
        model_add_box(plain, plain->x, -300 * cellar - 320, plain->z, plain->x + plain->width, -300 * cellar - 300,
                      plain->z + plain->depth);
}

TEST(short_moves_end_where_the_rule_says_however_they_are_answered) {
    int counts[VXSI_CALM_MASK + 1][MANNERS] = {{0}};
    for (uint64_t seed = 0; seed < 48; seed++) {
        rng random = {seed};
        model plain = model_random(&random, 64);
        plain.cell = seed % 3 ? 0.5 : 0.25;
        add_cellars(&plain, seed % 4 ? 0 : random_int(&random, 3, 7));
        fixture made = open_in_regions(plain, 32U << seed % 4);
        compare_short_moves(&made, &random, 4000, counts);
        close_fixture(&made);
    }
    for (int reach = 0; reach <= VXSI_CALM_MASK; reach++) {
        for (int manner = 0; manner < MANNERS; manner++) {
            // With no reach there is no wall to mind, and a wider body on a calm top has none next to its first step.
            const bool occurs = manner == CREPT_TO_A_STOP ? reach == 1 : manner != TURNED || reach > 0;
            assert_that(!occurs || counts[reach][manner] >= 20, "reach %d, manner %d: %d", reach, manner,
                        counts[reach][manner]);
        }
    }
}

TEST(short_moves_in_a_world_with_a_guide_end_where_the_rule_says) {
    rng random = {7};
    model plain = model_random(&random, 640);
    fixture made = open_in_regions(plain, 64);
    assert_non_null(made.world->view.guide.marks);
    int counts[VXSI_CALM_MASK + 1][MANNERS] = {{0}};
    compare_short_moves(&made, &random, 20000, counts);
    for (int manner = 0; manner < MANNERS; manner++)
        assert_that(counts[1][manner] >= 20, "manner %d: %d", manner, counts[1][manner]);
    close_fixture(&made);
}

TEST(moves_over_changed_tiles_air_walls_and_gates_end_where_the_rule_says) {
    int counts[VXSI_CALM_MASK + 1][MANNERS] = {{0}};
    for (uint64_t seed = 0; seed < 30; seed++) {
        rng random = {seed};
        model base = model_random(&random, 72);
        model_add_layers(&base, &random);
        fixture made = open_in_regions(base, 32U << seed % 3);
        made.plain = model_random_change(&base, &random, 1 + (int)seed % 6, 10);
        model_add_gates(&made.plain, &random, MODEL_GATES / 3 * (int)(seed % 4));
        made.plain.factions = 1 + seed / 4 % 2;
        layover laid = {0};
        layover_change(&laid, made.query, &base, &made.plain);
        compare_short_moves(&made, &random, 4000, counts);
        layover_release(&laid);
        model_destroy(&base);
        close_fixture(&made);
    }
    for (int manner = 0; manner < MANNERS; manner++)
        assert_that(counts[1][manner] >= 20, "manner %d: %d", manner, counts[1][manner]);
}

/// Metres in plan from a point to a region of 32 cells of 0.5 m.
static double distance_to_region(vxs_point at, vxs_region region) {
    return hypot(fmax(fabs(at.x - (region.x + 0.5) * 16) - 8, 0), fmax(fabs(at.z - (region.z + 0.5) * 16) - 8, 0));
}

/// True if there is an answer; else the query must name a missing region that is near.
static bool is_answered(const vxs_query *query, vxs_status status, vxs_point at, double within) {
    const vxs_region missing = vxs_query_get_missing_region(query);
    if (status == VXS_NOT_LOADED)
        assert_true(!vxs_world_is_loaded(query->world, missing) && distance_to_region(at, missing) <= within);
    return status != VXS_NOT_LOADED;
}

TEST(a_partial_world_answers_as_the_whole_or_names_a_missing_region_nearby) {
    int answers = 0, rounds = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng random = {seed};
        fixture made = open_fixture(model_random(&random, 80));
        vxs_world *part = partial_world(made.world, keep_most_regions, &random);
        vxs_query *query;
        assert_ok(vxs_query_create(part, &query, NULL));
        for (int round = 0; round < 1500; round++, rounds++) {
            const vxs_agent agent = short_move_agent(&random, 0.5);
            const vxs_point at = {made.plain.x * 0.5 + random_real(&random, -2, 42), random_real(&random, 0, 3),
                                  made.plain.z * 0.5 + random_real(&random, -2, 42)};
            const double most = round % 2 ? 0.5 : 4, near = 1.5 * (most + agent.radius + 1.5);
            const vxs_point to = {at.x + random_real(&random, -most, most), 0,
                                  at.z + random_real(&random, -most, most)};
            vxs_move moves[2];
            vxs_move_check(made.query, &agent, at, to, &moves[0]);
            if (is_answered(query, vxs_move_check(query, &agent, at, to, &moves[1]), at, near)) {
                assert_true(moves[0].status == moves[1].status && moves[0].arrived == moves[1].arrived);
                assert_memory_equal(&moves[0].point, &moves[1].point, sizeof at);
                answers++;
            }
            vxs_floor floors[2];
            vxs_floor_find_below(made.query, at, &floors[0]);
            if (is_answered(query, vxs_floor_find_below(query, at, &floors[1]), at, 0))
                assert_memory_equal(&floors[0], &floors[1], sizeof *floors);
            vxs_floor_find_nearest(made.query, &agent, at, most / 2, &floors[0]);
            if (is_answered(query, vxs_floor_find_nearest(query, &agent, at, most / 2, &floors[1]), at, near))
                assert_memory_equal(&floors[0], &floors[1], sizeof *floors);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(part);
        close_fixture(&made);
    }
    assert_in_range(answers, rounds / 3, rounds * 3 / 4);
}

TEST(a_short_move_out_of_range_is_refused_even_from_calm_ground) {
    model plain = model_create(VXSI_CELL_LIMIT - 16, -8, 16, 16);
    model_add_box(&plain, VXSI_CELL_LIMIT - 16, -10, -8, VXSI_CELL_LIMIT, 0, 8);
    fixture made = open_fixture(plain);
    const double edge = VXSI_CELL_LIMIT * 0.5, bad[] = {edge, -edge - 1, 4 * edge, 32 * edge, 1e300, INFINITY, NAN};
    const vxs_point inside = {edge - 0.25, 0, 1};
    vxs_move move;
    assert_ok(vxs_move_check(made.query, NULL, inside, inside, &move));
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        const vxs_point outside = {bad[index], 0, 1}, aloft = {edge - 4, bad[index], 1};
        assert_int_equal(vxs_move_check(made.query, NULL, inside, outside, &move), VXS_INVALID);
        assert_int_equal(vxs_move_check(made.query, NULL, outside, inside, &move), VXS_INVALID);
        assert_int_equal(vxs_move_check(made.query, NULL, outside, outside, &move), VXS_INVALID);
        assert_int_equal(vxs_move_check(made.query, NULL, aloft, aloft, &move), VXS_INVALID);
    }
    close_fixture(&made);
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
        layover laid = {0};
        model_add_gates(&made.plain, &random, seed % 2 ? MODEL_GATES : 0);
        layover_change(&laid, made.query, &made.plain, &made.plain);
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
        layover_release(&laid);
        close_fixture(&made);
    }
    assert_true(found > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_ends_where_the_rule_says),
        cmocka_unit_test(short_moves_end_where_the_rule_says_however_they_are_answered),
        cmocka_unit_test(short_moves_in_a_world_with_a_guide_end_where_the_rule_says),
        cmocka_unit_test(moves_over_changed_tiles_air_walls_and_gates_end_where_the_rule_says),
        cmocka_unit_test(a_partial_world_answers_as_the_whole_or_names_a_missing_region_nearby),
        cmocka_unit_test(a_short_move_out_of_range_is_refused_even_from_calm_ground),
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
