// How actors get along. Every tick of these tests also checks that nobody has entered a wall.
#include "support/check.h"
#include "support/troupe.h"

#include <stdlib.h>

typedef struct build {
    double radius, cell, speed, acceleration;
    uint32_t tick_rate;
} build;

static const build builds[] = {{0.25, 0.25, 5, 0, 20},  {0.25, 0.25, 1.5, 8, 10}, {0.4, 0.25, 3.5, 12, 20},
                               {0.5, 0.5, 3.5, 20, 20}, {0.6, 0.25, 5, 0, 10},    {0.3, 0.5, 4, 0, 50}};
enum { BUILDS = sizeof builds / sizeof *builds };

static troupe cast;

static void open_for(shapes *scene, const build *body) {
    vxs_agent agent = VXS_AGENT_DEFAULT;
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    agent.radius = body->radius;
    can.speed = body->speed;
    can.acceleration = body->acceleration;
    can.tick_rate = body->tick_rate;
    can.jump_height = 0;
    troupe_open(&cast, troupe_bake(scene, body->cell), &agent, &can);
}

static uint32_t add_bound_for(const vxs_actor_def *def, vxs_point from, vxs_point to) {
    const uint32_t index = troupe_add(&cast, def, from);
    troupe_send(&cast, index, to);
    return index;
}

static void assert_all_arrive(double within, int seed) {
    troupe_settle(&cast, within);
    for (uint32_t index = 0; index < cast.count; index++) {
        const vxs_actor_info info = troupe_get(&cast, index);
        assert_that(info.state == VXS_ACTOR_ARRIVED, "case %d: actor %u is in state %u at (%g, %g, %g), %g m short\n",
                    seed, index, info.state, info.at.x, info.at.y, info.at.z, info.path.length);
    }
}

TEST(twenty_on_one_spot_part_and_come_to_rest) {
    for (int seed = 0; seed < 3 * BUILDS; seed++) {
        const build *body = &builds[seed % BUILDS];
        shapes scene = troupe_yard(10);
        if (seed >= BUILDS) // Against a wall,
            shapes_box(&scene, -10, 0, -10, -1, 3, 10);
        if (seed >= 2 * BUILDS) // and in a corner.
            shapes_box(&scene, -10, 0, 1, 10, 3, 10);
        open_for(&scene, body);
        const vxs_point spot = {0.01 * seed, 0, -0.003 * seed};
        for (int index = 0; index < 20; index++)
            troupe_add(&cast, NULL, spot);
        troupe_run(&cast, 6);
        assert_that(troupe_overlap(&cast) < 0.02, "case %d: %g\n", seed, troupe_overlap(&cast));
        for (uint32_t index = 0; index < cast.count; index++) {
            const vxs_actor_info info = troupe_get(&cast, index);
            assert_true(plan_gap(info.at, spot) < 16 * body->radius);
            assert_that(plan_gap(info.velocity, (vxs_point){0}) < 0.1, "case %d: actor %u is restless\n", seed, index);
        }
        troupe_close(&cast);
    }
}

TEST(ten_against_ten_pass_a_door) {
    for (int seed = 0; seed < 3 * BUILDS; seed++) {
        const build *body = &builds[seed % BUILDS];
        const double pitch = 2 * body->radius + 0.3;
        rng random = {(uint64_t)seed};
        shapes scene = troupe_yard(12);
        troupe_wall(&scene, 12, seed < 2 * BUILDS ? 0.5 : 1, 0.5 * random_int(&random, -8, 5), 1.5);
        open_for(&scene, body);
        for (int index = 0; index < 20; index++) {
            const int row = index / 10, file = index / 2 % 5 - 2;
            const double side = index % 2 ? 1 : -1, z = file * pitch + random_real(&random, 0, 0.2);
            add_bound_for(NULL, (vxs_point){side * (4 + row * pitch), 0, z},
                          (vxs_point){-side * (9 - 2 * row), 0, 1.5 * z});
        }
        const bool has_two_lanes = body->radius <= 0.25;
        assert_all_arrive(has_two_lanes ? 12 + 30 / body->speed : 75, seed);
        for (uint32_t index = 0; index < cast.count; index++)
            assert_true(troupe_get(&cast, index).at.x * (index % 2 ? -1 : 1) > 4);
        assert_that(!has_two_lanes || cast.deepest < 0.3, "case %d: %g\n", seed, cast.deepest);
        troupe_run(&cast, 1);
        assert_true(troupe_overlap(&cast) < 0.02);
        troupe_close(&cast);
    }
}

TEST(a_ring_changes_sides_without_touching) {
    for (int seed = 0; seed < 2 * BUILDS; seed++) {
        const build *body = &builds[seed % BUILDS];
        const int count = seed < BUILDS ? 2 : 9 + seed;
        shapes scene = troupe_yard(12);
        open_for(&scene, body);
        for (int index = 0; index < count; index++) {
            const double angle = 6.283185307179586 * index / count, x = 8 * cos(angle), z = 8 * sin(angle);
            add_bound_for(NULL, (vxs_point){x, 0, z}, (vxs_point){-x, 0, -z});
        }
        assert_all_arrive(count == 2 ? 1 + 16.5 / body->speed : 4 + 26 / body->speed, seed);
        assert_that(cast.deepest < 0.02, "case %d: %g\n", seed, cast.deepest);
        troupe_close(&cast);
    }
}

static vxs_point random_spot(rng *random, const vxs_agent *agent) {
    for (vxs_floor floor;;) {
        const vxs_point at = {random_real(random, -11, 11), random_chance(random, 0.3) ? 2.5 : 0,
                              random_real(random, -11, 11)};
        if (vxs_floor_find_nearest(cast.query, agent, at, 0.1, &floor) == VXS_OK)
            return floor.point;
    }
}

TEST(mixed_kinds_reach_all_that_a_path_does_among_walls_and_decks) {
    for (int seed = 0; seed < 2 * BUILDS; seed++) {
        rng random = {100 + (uint64_t)seed};
        shapes scene = troupe_yard(12);
        shapes_box(&scene, -2, 2.25, -9, 9, 2.5, 1);
        shapes_wedge(&scene, -8, -1, -6, -2, 0, 2.5, -3);
        for (int wall = 0; wall < 12; wall++) {
            const double x = random_real(&random, -11, 11), z = random_real(&random, -11, 11);
            const double width = random_real(&random, -4, 4), depth = random_real(&random, -4, 4);
            shapes_fence(&scene, x, z, x + width, z + depth, 0, 2);
        }
        open_for(&scene, &builds[seed % BUILDS]);
        vxs_agent bold = VXS_AGENT_DEFAULT;
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        bold.radius = 0.15;
        bold.drop = 3;
        can.tick_rate = cast.tick_rate;
        troupe_add_kind(&cast, &bold, &can);
        vxs_search *searches[2];
        for (int kind = 0; kind < 2; kind++)
            assert_ok(vxs_search_create(cast.kinds[kind].graph, &searches[kind], NULL));
        while (cast.count < 24) {
            const vxs_actor_def def = {.kind = cast.count % 2, .speed = cast.count % 3 ? 0 : 1.5};
            const vxs_point from = random_spot(&random, &cast.agents[0]), to = random_spot(&random, &cast.agents[0]);
            if (vxs_path_find(searches[def.kind], from, to, NULL, &(vxs_path){0}) == VXS_OK)
                add_bound_for(&def, from, to);
        }
        assert_all_arrive(70, seed);
        for (int kind = 0; kind < 2; kind++)
            vxs_search_destroy(searches[kind]);
        troupe_close(&cast);
    }
}

TEST(storeys_do_not_interact) {
    enum { TICKS = 150 };
    for (int seed = 0; seed < BUILDS; seed++) {
        vxs_character alone[TICKS];
        for (int has_company = 0; has_company < 2; has_company++) {
            shapes scene = troupe_yard(8);
            shapes_sheet(&scene, -8, -8, 8, 8, 1.85);
            open_for(&scene, &builds[seed]);
            add_bound_for(NULL, (vxs_point){-5, seed % 2 * 1.85, 0}, (vxs_point){5, seed % 2 * 1.85, 0});
            for (int index = 0; index < 12 * has_company; index++) {
                const double y = seed % 2 ? 0 : 1.85;
                if (index % 2)
                    add_bound_for(NULL, (vxs_point){index - 5, y, 0}, (vxs_point){-6, y, 0});
                else
                    troupe_add(&cast, &(vxs_actor_def){.flags = index % 4 ? VXS_ACTOR_PUPPET : 0},
                               (vxs_point){index - 5, y, 0});
            }
            for (int tick = 0; tick < TICKS; tick++) {
                troupe_tick(&cast);
                const vxs_character now = troupe_get(&cast, 0).character;
                if (!has_company)
                    alone[tick] = now;
                assert_memory_equal(&now, &alone[tick], sizeof now);
            }
            assert_true(troupe_get(&cast, 0).at.x > 4);
            troupe_close(&cast);
        }
    }
}

TEST(many_with_one_target_huddle_round_it) {
    for (int seed = 0; seed < 2 * BUILDS; seed++) {
        const build *body = &builds[seed % BUILDS];
        const vxs_point target = {5, 0, 0.1 * seed};
        const bool chases = seed >= BUILDS;
        shapes scene = troupe_yard(14);
        open_for(&scene, body);
        for (int index = 0; index < 24; index++) {
            const int row = index / 6;
            add_bound_for(NULL, (vxs_point){-4 - 1.5 * row, 0, 1.5 * (index % 6) - 4}, target);
        }
        if (chases)
            troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_PUPPET}, target);
        assert_true(troupe_settle(&cast, 30) <= 30);
        troupe_run(&cast, 3);
        assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), 24);
        for (uint32_t index = 0; index < 24; index++) {
            const vxs_actor_info info = troupe_get(&cast, index);
            assert_that(plan_gap(info.at, target) < 14 * body->radius, "case %d: actor %u is far off\n", seed, index);
            assert_that(plan_gap(info.velocity, (vxs_point){0}) < 0.1, "case %d: actor %u is restless\n", seed, index);
        }
        assert_true(troupe_overlap(&cast) < 0.02);
        troupe_close(&cast);
    }
}

TEST(a_row_of_puppets_is_gone_round_and_never_moved) {
    for (int seed = 0; seed < 2 * BUILDS; seed++) {
        const build *body = &builds[seed % BUILDS];
        shapes scene = troupe_yard(12);
        open_for(&scene, body);
        vxs_point places[7];
        for (int index = 0; index < 7; index++) {
            const double bend = seed < BUILDS ? 0 : -0.7 * abs(index - 3);
            troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_PUPPET},
                       (vxs_point){bend * body->radius, 0, 2.3 * (index - 3) * body->radius});
            places[index] = troupe_get(&cast, (uint32_t)index).at;
        }
        const uint32_t walker = add_bound_for(NULL, (vxs_point){-6, 0, 0.05 * seed}, (vxs_point){6, 0, 0});
        assert_true(troupe_settle(&cast, 20) <= 3 + 20 / body->speed);
        assert_near(troupe_get(&cast, walker).at.x, 6, 0.01);
        assert_true(cast.deepest < 0.02);
        for (uint32_t index = 0; index < 7; index++)
            assert_true(plan_gap(troupe_get(&cast, index).at, places[index]) == 0);
        troupe_close(&cast);
    }
}

/// A passage along x that is one body wide, from -3 to 3.
static void open_passage(void) {
    shapes scene = troupe_yard(9);
    shapes_box(&scene, -3, 0, -9, 3, 3, -0.5);
    shapes_box(&scene, -3, 0, 0.5, 3, 3, 9);
    open_for(&scene, &(build){0.35, 0.25, 4, 0, 20});
}

TEST(a_puppet_holds_a_passage_and_those_behind_it_say_that_they_are_stuck) {
    open_passage();
    const uint32_t guard = troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_PUPPET}, (vxs_point){0});
    for (int index = 0; index < 6; index++)
        add_bound_for(NULL, (vxs_point){-6, 0, index - 3}, (vxs_point){6, 0, index - 3});
    troupe_run(&cast, 60);
    for (uint32_t index = 1; index < cast.count; index++)
        assert_true(troupe_get(&cast, index).at.x < 0 && cast.news[index] & VXS_NEWS_STUCK);
    assert_true(troupe_overlap(&cast) < 0.25);
    assert_ok(vxs_actor_place(cast.crowd, cast.actors[guard], (vxs_point){7, 0, 7}, NULL));
    assert_true(troupe_settle(&cast, 15) <= 15);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), 6);
    troupe_close(&cast);
}

TEST(the_lower_priority_backs_out_of_a_passage) {
    for (uint32_t higher = 0; higher < 2; higher++) {
        open_passage();
        add_bound_for(&(vxs_actor_def){.priority = higher == 0}, (vxs_point){-2.5, 0, 0}, (vxs_point){7, 0, 0});
        add_bound_for(&(vxs_actor_def){.priority = higher == 1}, (vxs_point){2.5, 0, 0}, (vxs_point){-7, 0, 0});
        while (!cast.news[higher] || troupe_get(&cast, higher).state == VXS_ACTOR_FOLLOWING) {
            troupe_tick(&cast);
            assert_true(troupe_get(&cast, higher).velocity.x * (higher ? -1 : 1) >= -0.01 && cast.ticks < 200);
        }
        assert_false(cast.news[!higher] & VXS_NEWS_ARRIVED);
        assert_all_arrive(10, (int)higher);
        assert_true(cast.deepest < 0.15);
        troupe_close(&cast);
    }
}

TEST(one_that_has_arrived_makes_way_and_comes_back) {
    open_passage();
    add_bound_for(NULL, (vxs_point){5, 0, 0}, (vxs_point){2, 0, 0});
    assert_all_arrive(2, 0);
    add_bound_for(NULL, (vxs_point){-6, 0, 0}, (vxs_point){7, 0, 0});
    assert_all_arrive(10, 0);
    troupe_run(&cast, 4);
    assert_true(cast.deepest < 0.15);
    assert_near(plan_gap(troupe_get(&cast, 0).at, (vxs_point){2, 0, 0}), 0, 0.01);
    troupe_close(&cast);
}

TEST(equals_in_a_dead_end_squeeze_past_each_other) {
    shapes scene = troupe_yard(9);
    shapes_box(&scene, -9, 0, -9, 9, 3, -0.5);
    shapes_box(&scene, -9, 0, 0.5, 9, 3, 9);
    open_for(&scene, &(build){0.35, 0.25, 4, 0, 20});
    add_bound_for(NULL, (vxs_point){-2, 0, 0}, (vxs_point){8.9, 0, 0});
    add_bound_for(NULL, (vxs_point){2, 0, 0}, (vxs_point){-8.9, 0, 0});
    assert_all_arrive(25, 0);
    troupe_close(&cast);
}

TEST(ghosts_pass_through_and_spacing_keeps_apart) {
    shapes scene = troupe_yard(9);
    open_for(&scene, &builds[0]);
    add_bound_for(&(vxs_actor_def){.flags = VXS_ACTOR_GHOST}, (vxs_point){-4, 0, 0}, (vxs_point){4, 0, 0});
    add_bound_for(NULL, (vxs_point){4, 0, 0}, (vxs_point){-4, 0, 0});
    assert_all_arrive(1.75, 0);
    assert_true(cast.deepest > 0.9);
    const uint32_t first = troupe_add(&cast, &(vxs_actor_def){.spacing = 1}, (vxs_point){0, 0, 5});
    troupe_add(&cast, &(vxs_actor_def){.spacing = 1}, (vxs_point){0.6, 0, 5});
    troupe_run(&cast, 3);
    assert_near(plan_gap(troupe_get(&cast, first).at, troupe_get(&cast, first + 1).at), 1.5, 0.05);
    troupe_close(&cast);
}

TEST(a_blunt_actor_turns_only_on_contact) {
    double first_turn[2] = {0};
    for (uint32_t is_blunt = 0; is_blunt < 2; is_blunt++) {
        shapes scene = troupe_yard(9);
        open_for(&scene, &builds[0]);
        add_bound_for(&(vxs_actor_def){.flags = is_blunt ? VXS_ACTOR_BLUNT : 0}, (vxs_point){-8, 0, 0},
                      (vxs_point){4, 0, 0});
        troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_PUPPET}, (vxs_point){0, 0, 0.1});
        for (; troupe_get(&cast, 0).at.z == 0 && cast.ticks < 100; troupe_tick(&cast))
            first_turn[is_blunt] = troupe_get(&cast, 0).at.x;
        assert_true(troupe_settle(&cast, 4) <= 4 && cast.deepest < 0.02);
        troupe_close(&cast);
    }
    assert_true(first_turn[0] < -2.5 && first_turn[1] > -1);
}

TEST(nobody_is_jostled_off_a_bridge_or_a_ledge) {
    for (int seed = 0; seed < 4; seed++) {
        shapes scene = troupe_yard(12);
        shapes_box(&scene, -12, 0, -4, -4, 2, 4);
        shapes_box(&scene, 4, 0, -4, 12, 2, 4);
        shapes_box(&scene, -4, 0, 0, 4, 2, 0.5 + 0.25 * seed);
        vxs_agent agent = VXS_AGENT_DEFAULT;
        agent.drop = 3;
        troupe_open(&cast, troupe_bake(&scene, 0.25), &agent, NULL);
        for (int index = 0; index < 12; index++) {
            const int file = index / 2 - 3;
            const double side = index % 2 ? 1 : -1;
            add_bound_for(NULL, (vxs_point){6 * side, 2, file}, (vxs_point){-9 * side, 2, file});
        }
        assert_all_arrive(40, seed);
        for (uint32_t index = 0; index < cast.count; index++)
            assert_int_equal(cast.events[index], 0);
        troupe_close(&cast);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_on_one_spot_part_and_come_to_rest),
        cmocka_unit_test(ten_against_ten_pass_a_door),
        cmocka_unit_test(a_ring_changes_sides_without_touching),
        cmocka_unit_test(mixed_kinds_reach_all_that_a_path_does_among_walls_and_decks),
        cmocka_unit_test(storeys_do_not_interact),
        cmocka_unit_test(many_with_one_target_huddle_round_it),
        cmocka_unit_test(a_row_of_puppets_is_gone_round_and_never_moved),
        cmocka_unit_test(a_puppet_holds_a_passage_and_those_behind_it_say_that_they_are_stuck),
        cmocka_unit_test(the_lower_priority_backs_out_of_a_passage),
        cmocka_unit_test(one_that_has_arrived_makes_way_and_comes_back),
        cmocka_unit_test(equals_in_a_dead_end_squeeze_past_each_other),
        cmocka_unit_test(ghosts_pass_through_and_spacing_keeps_apart),
        cmocka_unit_test(a_blunt_actor_turns_only_on_contact),
        cmocka_unit_test(nobody_is_jostled_off_a_bridge_or_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
