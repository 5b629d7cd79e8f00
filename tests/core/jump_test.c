// Paths that jump, drop and swim, and the characters that follow them.
#include "support/actor.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/routes.h"
#include "support/shuffle.h"

typedef struct athlete {
    actor self;
    vxs_graph *graph;
    vxs_search *search;
    int kinds[VXS_LEG_SWIM + 1]; // Of all the legs that it has followed.
} athlete;

static athlete athlete_open(model plain, const vxs_agent *agent, const vxs_abilities *can) {
    athlete made = {.self = actor_open(plain, agent, can)};
    assert_ok(vxs_graph_build_for_profile(made.self.world, made.self.profile, NULL, &made.graph, NULL));
    assert_ok(vxs_instance_add_graph(made.self.instance, made.graph, NULL));
    assert_ok(vxs_search_create(made.graph, &made.search, NULL));
    vxs_search_use_instance(made.search, made.self.instance);
    return made;
}

static void athlete_close(athlete *made) {
    vxs_search_destroy(made->search);
    vxs_graph_destroy(made->graph);
    actor_close(&made->self);
}

/// Whether steering takes the character to the path's end. Every walk and drop must also be a move.
static bool follow(athlete *made, const vxs_path *path) {
    actor *self = &made->self;
    for (uint32_t leg = 0; leg + 1 < path->count; leg++) {
        vxs_move move;
        made->kinds[path->legs[leg].kind]++;
        vxs_move_check(self->query, &self->agent, path->points[leg], path->points[leg + 1], &move);
        assert_true(path->legs[leg].kind > VXS_LEG_DROP || (move.arrived && move.point.y == path->points[leg + 1].y));
    }
    actor_place(self, path->points[0]);
    uint32_t next = 0;
    for (uint32_t tick = 0; next < path->count && tick < (uint32_t)(3 * path->length + 20) * self->can.tick_rate;
         tick++) {
        vxs_input input;
        assert_ok(
            vxs_character_steer(self->profile, &self->body, path->points, path->legs, path->count, &next, &input));
        actor_step(self, input);
    }
    const vxs_point at = self->tick.point, goal = path->points[path->count - 1];
    return next == path->count && hypot(at.x - goal.x, at.z - goal.z) < 0.5 &&
           fabs(at.y - goal.y) < self->can.swim_depth;
}

/// How many legs of one kind the path has; -1 if there is none. It must be possible to follow.
static int count_legs(athlete *made, vxs_point from, vxs_point to, const vxs_cost *cost, uint32_t kind) {
    const vxs_path_options options = {sizeof options, .cost_count = cost != NULL, cost};
    const int before = made->kinds[kind];
    vxs_path path;
    const vxs_status status = vxs_path_find(made->search, from, to, &options, &path);
    if (status == VXS_OK)
        assert_true(follow(made, &path));
    assert_int_equal(vxs_reach_check(made->search, from, to, &options, NULL), status);
    return status == VXS_OK ? made->kinds[kind] - before : -1;
}

/// Two platforms, with a gap of so many cells from x = 10 m.
static model platforms(int32_t gap, int32_t rise) {
    model plain = model_create(0, 0, 60, 12);
    model_add_box(&plain, 0, -100, 0, 20, 0, 12);
    model_add_box(&plain, 20 + gap, -100, 0, 60, rise, 12);
    return plain;
}

static const vxs_point west = {2, 0, 3};

TEST(a_gap_is_jumped_if_the_profile_carries_that_far) {
    // At 5 m/s, a jump of 1 m under 20 m/s^2 is aloft for 3.2 m, and may land a climb lower.
    for (int32_t gap = 1; gap <= 10; gap++) {
        athlete made = athlete_open(platforms(gap, 0), NULL, NULL);
        const int jumps = count_legs(&made, west, (vxs_point){28, 0, 3}, NULL, VXS_LEG_JUMP);
        assert_true(gap <= 5 ? jumps == 1 : gap < 8 || jumps == -1);
        assert_int_equal(vxs_graph_get_info(made.graph).jumps > 0, jumps > 0);
        assert_int_equal(count_legs(&made, west, (vxs_point){28, 0, 3}, &(vxs_cost){NULL, INFINITY, VXS_COST_JUMP}, 0),
                         -1);
        athlete_close(&made);
    }
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.speed = 10;
    athlete made = athlete_open(platforms(10, 0), NULL, &can);
    assert_int_equal(count_legs(&made, west, (vxs_point){28, 0, 3}, NULL, VXS_LEG_JUMP), 1);
    athlete_close(&made);
}

TEST(a_ledge_is_jumped_up_and_down_if_it_is_low_enough) {
    for (int32_t rise = 40; rise <= 200; rise += 40) {
        athlete made = athlete_open(platforms(0, rise), NULL, NULL);
        const vxs_point east = {28, rise / 100.0, 3};
        const int wanted = rise <= 50 ? 0 : rise <= 150 ? 1 : -1;
        assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_JUMP), wanted);
        assert_int_equal(count_legs(&made, east, west, NULL, VXS_LEG_JUMP), wanted);
        athlete_close(&made);
    }
}

TEST(only_the_leg_over_a_ledge_is_a_drop) {
    model plain = platforms(0, -90);
    model_add_box(&plain, 10, 0, 0, 11, 300, 8);
    model_add_box(&plain, 40, -90, 4, 41, 300, 12);
    vxs_agent agent = VXS_AGENT_DEFAULT;
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    agent.drop = 2;
    can.jump_height = 0;
    athlete made = athlete_open(plain, &agent, &can);
    assert_int_equal(count_legs(&made, (vxs_point){2, 0, 1}, (vxs_point){23, -0.9, 5}, NULL, VXS_LEG_DROP), 1);
    assert_true(made.kinds[VXS_LEG_WALK] >= 2);
    athlete_close(&made);
}

TEST(jumps_follow_edits_and_gates) {
    athlete made = athlete_open(platforms(4, 0), NULL, NULL);
    vxs_instance *instance = made.self.instance;
    const vxs_point east = {28, 0, 3};
    vxs_path path;
    vxs_point points[8];
    vxs_leg legs[8];
    assert_ok(vxs_path_find(made.search, west, east, NULL, &path));
    path.points = memcpy(points, path.points, path.count * sizeof *points);
    path.legs = memcpy(legs, path.legs, (path.count - 1) * sizeof *legs);
    const vxs_object lintel = add_box(instance, VXS_ROLE_SOLID, (vxs_point){10.5, 1, -1}, (vxs_point){11, 9, 7});
    assert_int_equal(vxs_path_check(made.search, NULL, &path), VXS_UNREACHABLE);
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_JUMP), -1);
    assert_ok(vxs_object_remove(instance, lintel, NULL));
    const vxs_object gate = add_box(instance, VXS_ROLE_GATE, (vxs_point){10.5, -5, -1}, (vxs_point){11, 9, 7});
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_JUMP), -1);
    assert_ok(vxs_gate_set(instance, gate, VXS_GATE_OPEN, NULL));
    assert_ok(vxs_path_check(made.search, NULL, &path));
    add_box(instance, VXS_ROLE_CARVE, (vxs_point){20, -5, -1}, (vxs_point){22, 9, 7});
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_JUMP), 2);
    athlete_close(&made);
}

/// From x = 10 m to 40 m, with a bed that falls away to a trench with sheer sides.
static model lake(void) {
    model plain = model_create(0, 0, 100, 40);
    for (int32_t x = 0; x < 100; x++) {
        const int32_t shore = vxsi_min(x - 19, 80 - x), bed = shore > 12 ? -900 : -20 * vxsi_max(shore, 0);
        model_add_box(&plain, x, -1000, 0, x + 1, bed, 40);
        for (int32_t z = 0; z < 40 && bed < -10; z++)
            model_add(&plain, x, z, (vxsi_span){bed, -10, vxsi_traits_of_layer(0, VXS_LAYER_WATER)});
    }
    return plain;
}

TEST(a_swimmer_crosses_a_lake_unless_a_bridge_is_cheaper) {
    const vxs_point east = {48, 0, 5};
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.jump_height = 0;
    can.acceleration = 10;
    athlete made = athlete_open(lake(), NULL, &can);
    vxs_path path;
    assert_ok(vxs_path_find(made.search, west, east, NULL, &path));
    assert_true(path.count == 4 && path.legs[1].kind == VXS_LEG_SWIM && path.length < 47);
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_SWIM), 1);
    assert_int_equal(count_legs(&made, (vxs_point){25, -1, 9}, east, NULL, VXS_LEG_SWIM), 1);
    assert_int_equal(count_legs(&made, west, east, &(vxs_cost){NULL, INFINITY, VXS_COST_SWIM}, 0), -1);
    add_box(made.self.instance, VXS_ROLE_SOLID, (vxs_point){9, -0.2, 16}, (vxs_point){41, 0, 19});
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_SWIM), 1);
    assert_int_equal(count_legs(&made, west, east, &(vxs_cost){NULL, 3, VXS_COST_SWIM}, VXS_LEG_SWIM), 0);
    athlete_close(&made);

    can.swim_speed = 0;
    made = athlete_open(lake(), NULL, &can);
    assert_int_equal(count_legs(&made, west, east, NULL, 0), -1);
    athlete_close(&made);
}

TEST(water_that_an_edit_pours_in_is_swum) {
    model plain = platforms(16, 0);
    model_add_box(&plain, 20, -1000, 0, 36, -900, 12);
    athlete made = athlete_open(plain, NULL, NULL);
    const vxs_point east = {28, 0, 3};
    assert_int_equal(count_legs(&made, west, east, NULL, 0), -1);
    const vxs_object_def def = {sizeof def, .layer = VXS_LAYER_WATER, .min = {10, -9, 0}, .max = {18, 0.1, 6}};
    assert_ok(vxs_object_add(made.self.instance, &def, NULL, NULL));
    assert_int_equal(count_legs(&made, west, east, NULL, VXS_LEG_SWIM), 1);
    athlete_close(&made);
}

static vxs_abilities random_athletics(rng *random) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.tick_rate = (uint32_t)random_int(random, 1, 6) * 10;
    can.wade_speed = (can.speed = random_real(random, 3, 8)) * 0.7;
    can.acceleration = random_chance(random, 0.5) ? 0 : random_real(random, 10, 60);
    can.air_acceleration = random_chance(random, 0.5) ? 0 : random_real(random, 5, 30);
    can.jump_height = random_real(random, 0.5, 2);
    can.swim_depth = random_real(random, 0.4, 1.3);
    return can;
}

/// Fills every column with water from its lowest top up to one level.
static void flood(model *plain, int32_t level) {
    for (int32_t cell = 0; cell < plain->width * plain->depth; cell++) {
        const int32_t x = plain->x + cell % plain->width, z = plain->z + cell / plain->width;
        if (!plain->columns[cell].count)
            model_add_box(plain, x, -500, z, x + 1, -400, z + 1);
        const int32_t bed = plain->columns[cell].spans[0].top;
        if (bed < level)
            model_add(plain, x, z, (vxsi_span){bed, level, vxsi_traits_of_layer(0, VXS_LAYER_WATER)});
    }
}

static uint64_t hash_path(uint64_t hash, const vxs_path *path) {
    for (uint32_t index = 0; index < path->count; index++)
        hash =
            hash * 31 +
            (uint64_t)(int64_t)(4096 * (path->points[index].x + 3 * path->points[index].y + 7 * path->points[index].z));
    return hash;
}

TEST(on_random_worlds_every_jump_is_made_and_an_edited_graph_reaches_what_a_fresh_one_does) {
    int kinds[VXS_LEG_SWIM + 1] = {0}, swims = 0, lost = 0;
    for (uint64_t seed = 0; seed < count_worlds(8); seed++) {
        rng random = {seed};
        model plain = model_random(&random, 44);
        if (seed % 2)
            flood(&plain, random_int(&random, 60, 250));
        vxs_agent agent = rule_random_agent(&random);
        agent.radius = fmin(agent.radius, 0.6);
        const vxs_abilities can = random_athletics(&random);
        athlete made = athlete_open(plain, &agent, &can);
        editor edits = {&made.self.plain, NULL, random, true};
        for (int edit = 0; seed % 4 == 2 && edit < 5; edit++)
            assert_ok(edits_make(&edits, made.self.instance));
        vxs_instance *copy;
        vxs_graph *graph;
        vxs_search *fresh;
        const vxs_runtime shuffled = {sizeof shuffled, .jobs = shuffled_jobs(&random)};
        assert_ok(vxs_graph_build_for_profile(made.self.world, made.self.profile, &shuffled, &graph, NULL));
        assert_ok(vxs_instance_copy(made.self.instance, NULL, &copy, NULL));
        assert_ok(vxs_instance_add_graph(copy, graph, NULL));
        assert_ok(vxs_search_create(graph, &fresh, NULL));
        vxs_search_use_instance(fresh, copy);
        const rule walk = {&made.self.plain, agent};
        stand start, goal;
        for (uint32_t round = 0;
             round < 30 && rule_random_floor(&walk, &random, &start) && rule_random_floor(&walk, &random, &goal);
             round++) {
            const vxs_point from = rule_point(&walk, start, 0.5, 0.5), to = rule_point(&walk, goal, 0.4, 0.7);
            const vxs_path_options options = {sizeof options,
                                              .flags = VXS_PATH_PARTIAL | (round % 10 ? 0 : VXS_PATH_EXACT)};
            vxs_path path, other;
            assert_int_equal(vxs_path_find(made.search, from, to, &options, &path),
                             vxs_path_find(fresh, from, to, &options, &other));
            assert_int_equal(hash_path(0, &path), hash_path(0, &other));
            const int before = made.kinds[VXS_LEG_SWIM];
            const bool arrives = !path.count || follow(&made, &path);
            const bool has_swum = made.kinds[VXS_LEG_SWIM] > before;
            assert_that(arrives || has_swum, "seed %d, round %u: it does not get there", (int)seed, round);
            swims += has_swum;
            lost += !arrives;
            path.stamp = 0;
            assert_ok(vxs_path_check(fresh, &options, &path));
        }
        for (int kind = 0; kind <= VXS_LEG_SWIM; kind++)
            kinds[kind] += made.kinds[kind];
        vxs_search_destroy(fresh);
        vxs_instance_destroy(copy);
        vxs_graph_destroy(graph);
        athlete_close(&made);
    }
    assert_true(kinds[VXS_LEG_JUMP] > 50 && kinds[VXS_LEG_SWIM] > 50 && kinds[VXS_LEG_DROP] > 0);
    // Swims keep to the rule, but are not proved by the controller, in which a swimmer has inertia.
    assert_true(lost <= swims / 50);
}

TEST(a_build_or_an_edit_that_runs_out_of_memory_leaks_nothing) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    actor self = actor_open(lake(), NULL, NULL);
    vxs_graph *graph = NULL;
    for (long failing = 1; !graph; failing++) {
        heap.failing_call = heap.calls + failing;
        const vxs_status status = vxs_graph_build_for_profile(self.world, self.profile, &runtime, &graph, NULL);
        assert_true(status == VXS_OK ? failing > 20 : status == VXS_NO_MEMORY && heap.live_blocks == 0);
    }
    heap.failing_call = 0;
    assert_int_equal(vxs_graph_get_info(graph).memory_bytes, heap.live_bytes);
    assert_ok(vxs_instance_add_graph(self.instance, graph, NULL));
    const vxs_object_def def = {sizeof def, .min = {20, -9, 4}, .max = {22, 0, 6}};
    long failing = 0;
    do
        heap.failing_call = heap.calls + ++failing;
    while (vxs_object_add(self.instance, &def, NULL, NULL) == VXS_NO_MEMORY);
    assert_true(failing > 20 && vxs_instance_get_info(self.instance).objects == 1);
    vxs_graph_destroy(graph);
    actor_close(&self);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_jumped_if_the_profile_carries_that_far),
        cmocka_unit_test(a_ledge_is_jumped_up_and_down_if_it_is_low_enough),
        cmocka_unit_test(only_the_leg_over_a_ledge_is_a_drop),
        cmocka_unit_test(jumps_follow_edits_and_gates),
        cmocka_unit_test(a_swimmer_crosses_a_lake_unless_a_bridge_is_cheaper),
        cmocka_unit_test(water_that_an_edit_pours_in_is_swum),
        cmocka_unit_test(on_random_worlds_every_jump_is_made_and_an_edited_graph_reaches_what_a_fresh_one_does),
        cmocka_unit_test(a_build_or_an_edit_that_runs_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
