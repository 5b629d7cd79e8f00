// Actors on paths with jumps, links, lakes, costs and ranges.
#include "support/check.h"
#include "support/troupe.h"

#include <string.h>

static troupe cast;

/// Two banks 3 m high, west of x = 0 and east of `gap`. Nothing leads up from the yard.
static void open_banks(double gap, double reach, const vxs_abilities *can) {
    shapes scene = troupe_yard(12);
    shapes_box(&scene, -12, 0, -reach, 0, 3, reach);
    shapes_box(&scene, gap, 0, -reach, 12, 3, reach);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, can);
}

static void open_yard(const vxs_abilities *can) {
    shapes scene = troupe_yard(12);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, can);
}

static vxs_object add_object(vxs_object_def def) {
    vxs_object object;
    def.size = sizeof def;
    assert_ok(vxs_object_add(cast.instance, &def, &object, NULL));
    return object;
}

/// Every other one sets out from the east.
static void add_two_sides(const vxs_actor_def *def, int count, double y) {
    for (int index = 0; index < count; index++) {
        const int file = index / 2 - count / 4;
        const double side = index % 2 ? 1 : -1;
        troupe_send(&cast, troupe_add(&cast, def, (vxs_point){7 * side, y, 0.6 * file}),
                    (vxs_point){-10 * side, y, 0.6 * file});
    }
}

static void assert_all_arrive(double within) {
    assert_true(troupe_settle(&cast, within) <= within);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), cast.count);
}

TEST(two_sides_jump_a_gap_at_any_pace_and_nobody_falls) {
    for (int seed = 0; seed < 6; seed++) {
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        can.acceleration = seed % 2 ? 10 : 0;
        can.air_acceleration = seed % 2 ? 20 : 0;
        can.tick_rate = seed % 3 ? 20 : 30;
        open_banks(1 + 0.25 * (seed % 3), 2.5, &can);
        add_two_sides(&(vxs_actor_def){.speed = seed < 3 ? 0 : 1.5}, 12, 3);
        assert_all_arrive(40);
        for (uint32_t index = 0; index < cast.count; index++)
            assert_int_equal(cast.events[index], VXS_EVENT_JUMPED | VXS_EVENT_LANDED);
        troupe_close(&cast);
    }
}

TEST(an_order_waits_for_the_landing_and_a_spoilt_jump_is_not_made) {
    const vxs_abilities can = VXS_ABILITIES_DEFAULT;
    open_banks(1.5, 2.5, &can);
    add_two_sides(NULL, 1, 3);
    while (!cast.events[0] && cast.ticks < 100)
        troupe_tick(&cast);
    assert_ok(vxs_actor_stop(cast.crowd, cast.actors[0], NULL));
    troupe_run(&cast, 2);
    const vxs_actor_info landed = troupe_get(&cast, 0);
    assert_true(landed.state == VXS_ACTOR_IDLE && landed.at.y == 3 && landed.at.x >= 1.5 && landed.at.x < 4);
    add_two_sides(NULL, 1, 3);
    troupe_run(&cast, 1);
    add_object((vxs_object_def){.layer = VXS_LAYER_AIR_WALL, .min = {0.5, 0, -5}, .max = {1, 9, 5}});
    troupe_run(&cast, 2);
    assert_true(troupe_get(&cast, 1).state == VXS_ACTOR_NO_ROUTE && cast.events[1] == 0);
    troupe_close(&cast);
}

static const vxs_link rope = {"rope", {-1, 3, 1}, {5, 3, -1}, true};

TEST(an_actor_waits_at_a_link_until_the_game_has_carried_it) {
    open_banks(4, 4, NULL);
    add_object((vxs_object_def){.role = VXS_ROLE_LINK, .link = rope});
    add_two_sides(NULL, 8, 3);
    int crossings = 0, waited[8] = {0};
    while (troupe_count(&cast, VXS_ACTOR_ARRIVED) < cast.count) {
        troupe_tick(&cast);
        assert_true(cast.ticks < 800);
        for (uint32_t index = 0; index < cast.count; index++) {
            const vxs_actor_info info = troupe_get(&cast, index);
            if (info.state != VXS_ACTOR_AT_LINK)
                continue;
            assert_true(cast.news[index] & VXS_NEWS_AT_LINK && info.path.legs->kind == VXS_LEG_LINK);
            assert_string_equal(info.path.legs->link, "rope");
            assert_near(plan_gap(info.at, index % 2 ? rope.to : rope.from), 0, 0.2);
            if (++waited[index] < 10)
                continue;
            assert_ok(vxs_actor_cross(cast.crowd, cast.actors[index], NULL));
            assert_near(plan_gap(troupe_get(&cast, index).at, index % 2 ? rope.from : rope.to), 0, 0.2);
            crossings++;
        }
    }
    assert_int_equal(crossings, 8);
    troupe_close(&cast);
}

TEST(the_crowd_carries_an_actor_over_a_link_at_its_link_speed) {
    const double speeds[] = {2, 8, INFINITY};
    for (int index = 0; index < 3; index++) {
        open_banks(4, 4, NULL);
        add_object((vxs_object_def){.role = VXS_ROLE_LINK, .link = rope});
        add_two_sides(&(vxs_actor_def){.link_speed = speeds[index]}, 1, 3);
        const double walked = plan_gap((vxs_point){-7, 3, 0}, rope.from) + plan_gap(rope.to, (vxs_point){10, 3, 0});
        assert_near(troupe_settle(&cast, 10), walked / 5 + plan_gap(rope.from, rope.to) / speeds[index], 0.25);
        assert_int_equal(cast.news[0], VXS_NEWS_PLANNED | VXS_NEWS_AT_LINK | VXS_NEWS_ARRIVED);
        add_two_sides(&(vxs_actor_def){.link_speed = speeds[index]}, 10, 3);
        assert_all_arrive(30);
        troupe_close(&cast);
    }
}

TEST(one_that_waits_at_a_link_gives_it_up_when_it_is_shut_or_told_to) {
    open_banks(4, 4, NULL);
    add_object((vxs_object_def){.role = VXS_ROLE_LINK, .link = rope});
    add_two_sides(NULL, 2, 3);
    troupe_run(&cast, 3);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_AT_LINK), 2);
    assert_ok(vxs_actor_stop(cast.crowd, cast.actors[1], NULL));
    assert_ok(vxs_link_set(cast.instance, "rope", VXS_GATE_SHUT, NULL));
    troupe_tick(&cast);
    assert_true(troupe_get(&cast, 0).state == VXS_ACTOR_NO_ROUTE && troupe_get(&cast, 1).state == VXS_ACTOR_IDLE);
    assert_int_equal(vxs_actor_cross(cast.crowd, cast.actors[0], NULL), VXS_INVALID);
    assert_ok(vxs_link_set(cast.instance, "rope", VXS_GATE_OPEN, NULL));
    troupe_run(&cast, 1.5);
    assert_int_equal(troupe_get(&cast, 0).state, VXS_ACTOR_AT_LINK);
    troupe_close(&cast);
}

TEST(swimmers_cross_a_lake_and_keep_clear_of_each_other) {
    for (int seed = 0; seed < 4; seed++) {
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        can.acceleration = seed % 2 ? 10 : 0;
        shapes scene = troupe_yard(12);
        shapes_wedge(&scene, -12, -1, -4, -2, 5, 0, 4);
        shapes_wedge(&scene, 2, -1, -4, 12, 0, 5, 4);
        troupe_open(&cast, troupe_bake(&scene, seed < 2 ? 0.25 : 0.5), NULL, &can);
        add_object((vxs_object_def){.layer = VXS_LAYER_WATER, .min = {-8, 0, -4}, .max = {8, 2.4, 4}});
        for (int index = 0; index < 8; index++) {
            const int file = index / 2 - 2;
            const double side = index % 2 ? 1 : -1;
            troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){9 * side, 3.7, file}),
                        (vxs_point){-10 * side, 4, file});
        }
        uint32_t swimmers = 0;
        for (; troupe_count(&cast, VXS_ACTOR_ARRIVED) < cast.count; troupe_tick(&cast)) {
            assert_true(cast.ticks < 400);
            for (uint32_t index = 0; index < cast.count; index++) {
                const vxs_actor_info info = troupe_get(&cast, index);
                swimmers |= (uint32_t)(info.character.mode == VXS_MODE_SWIMMING) << index;
                assert_true(info.at.y > 0.9);
            }
        }
        assert_true(swimmers == 255 && cast.deepest < 0.1);
        troupe_close(&cast);
    }
}

TEST(nobody_is_jostled_onto_a_floor_that_its_costs_exclude) {
    for (int seed = 0; seed < 4; seed++) {
        open_yard(NULL);
        const double half = 0.5 + 0.125 * (seed & 2);
        for (int side = 0; side < 2; side++)
            add_object((vxs_object_def){.role = seed % 2 ? VXS_ROLE_ZONE : VXS_ROLE_SOLID,
                                        .min = {-3, -0.5, side ? half : -12},
                                        .max = {3, 0.05, side ? 12 : -half},
                                        .material.name = "lava",
                                        .zone.name = "lava"});
        char name[] = "lava";
        const vxs_cost cost = {name, INFINITY, seed % 2 ? VXS_COST_ZONE : VXS_COST_MATERIAL};
        const vxs_path_options options = {.size = sizeof options, .cost_count = 1, .costs = &cost};
        add_two_sides(&(vxs_actor_def){.options = &options}, 14, 0);
        memset(name, 0, sizeof name);
        for (; troupe_count(&cast, VXS_ACTOR_ARRIVED) < cast.count; troupe_tick(&cast)) {
            assert_true(cast.ticks < 600);
            for (uint32_t index = 0; index < cast.count; index++) {
                const vxs_point at = troupe_get(&cast, index).at;
                assert_true(fabs(at.x) >= 3 || fabs(at.z) <= half);
            }
        }
        troupe_close(&cast);
    }
}

TEST(each_actor_has_its_own_costs_and_range) {
    open_yard(NULL);
    add_object((vxs_object_def){.role = VXS_ROLE_ZONE, .min = {-3, -1, -4}, .max = {3, 1, 4}, .zone.name = "mud"});
    const vxs_cost mud = {"mud", 5, VXS_COST_ZONE};
    const vxs_path_options fussy = {.size = sizeof fussy, .cost_count = 1, .costs = &mud};
    const vxs_path_options archer = {.size = sizeof archer, .range = 4};
    const vxs_point target = {9, 0, 0};
    troupe_send(&cast, troupe_add(&cast, &(vxs_actor_def){.options = &fussy}, (vxs_point){-9, 0, 2}),
                (vxs_point){9, 0, 3});
    for (int index = 0; index < 8; index++)
        troupe_send(&cast, troupe_add(&cast, &(vxs_actor_def){.options = &archer}, (vxs_point){-2 - index, 0, -1}),
                    target);
    for (; troupe_count(&cast, VXS_ACTOR_ARRIVED) < cast.count; troupe_tick(&cast)) {
        const vxs_point at = troupe_get(&cast, 0).at;
        assert_true(cast.ticks < 300 && (fabs(at.x) > 2.7 || at.z > 3.7));
    }
    troupe_run(&cast, 5);
    for (uint32_t index = 1; index < cast.count; index++)
        assert_near(plan_gap(troupe_get(&cast, index).at, target), 3, 1.001);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), cast.count);
    vxs_error error;
    const vxs_path_options bad = {.size = sizeof bad, .range = -1};
    const vxs_actor_def def = {.size = sizeof def, .options = &bad};
    assert_int_equal(vxs_actor_set(cast.crowd, cast.actors[0], &def, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "range"));
    troupe_close(&cast);
}

TEST(a_long_search_is_spread_over_ticks_and_outlives_edits_and_other_calls) {
    enum { BUDGET = 8, OVERHEAD = 16 };
    for (int is_disturbed = 0; is_disturbed < 2; is_disturbed++) {
        shapes scene = troupe_yard(24);
        for (int wall = 0; wall < 10; wall++)
            shapes_box(&scene, 4 * wall - 20, 0, wall % 2 ? -24 : -20, 4 * wall - 19.5, 3, wall % 2 ? 20 : 24);
        troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, NULL);
        cast.setup.budget = BUDGET;
        assert_ok(vxs_crowd_set(cast.crowd, &cast.setup, NULL));
        troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){-22, 0, 0}), (vxs_point){22, 0, 0});
        const vxs_path_options options = {.size = sizeof options, .flags = VXS_PATH_PARTIAL};
        while (troupe_get(&cast, 0).state == VXS_ACTOR_PLANNING) {
            troupe_tick(&cast);
            assert_true(vxs_crowd_get_info(cast.crowd).searched <= BUDGET + OVERHEAD && cast.ticks < 200);
            if (is_disturbed)
                troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_GHOST, .options = &options},
                           (vxs_point){22, 0, 9});
            if (is_disturbed && cast.ticks == 3)
                add_object((vxs_object_def){.min = {-22, 0, -12}, .max = {-20, 3, -11}});
        }
        assert_true(cast.ticks > 5 && troupe_get(&cast, 0).path.length > 350);
        vxs_search *search;
        vxs_path path = troupe_get(&cast, 0).path;
        path.stamp = 0;
        assert_ok(vxs_search_create(cast.kinds[0].graph, &search, NULL));
        vxs_search_use_instance(search, cast.instance);
        assert_ok(vxs_path_check(search, NULL, &path));
        vxs_search_destroy(search);
        troupe_close(&cast);
    }
}

static vxs_point random_point(rng *random) {
    const double x = random_real(random, -11, 11);
    return (vxs_point){x, 3, random_real(random, -3.5, 3.5)};
}

static void give_random_order(rng *random, uint32_t index) {
    static const vxs_cost cost = {NULL, 3, VXS_COST_JUMP};
    const vxs_path_options options = {sizeof options, VXS_PATH_PARTIAL, .cost_count = 1, .costs = &cost};
    vxs_actor_def def = {sizeof def, .flags = (uint32_t)random_int(random, 0, 15) & 7, .data = index};
    def.flags = random_chance(random, 0.7) ? 0 : def.flags;
    def.priority = random_chance(random, 0.1);
    def.spacing = random_chance(random, 0.1) ? 3 : 0;
    def.link_speed = random_int(random, 0, 1) * 6;
    def.options = random_chance(random, 0.3) ? &options : NULL;
    const vxs_point point = random_point(random);
    vxs_actor *actor = &cast.actors[index];
    const int order = random_int(random, 0, 11);
    if (order == 0)
        assert_false(vxs_actor_remove(cast.crowd, *actor, NULL) || vxs_actor_add(cast.crowd, &def, point, actor, NULL));
    else if (order == 1)
        assert_ok(vxs_actor_set(cast.crowd, *actor, &def, NULL));
    else if (order == 2)
        assert_ok(vxs_actor_drive(cast.crowd, *actor, point, NULL));
    else if (order == 3)
        assert_ok(vxs_actor_stop(cast.crowd, *actor, NULL));
    else if (order == 4)
        assert_ok(vxs_actor_place(cast.crowd, *actor, point, NULL));
    else if (order == 5)
        assert_ok(vxs_actor_push(cast.crowd, *actor, vxs_impulse_make(cast.kinds[0].profile, point, 0), NULL));
    else
        vxs_actor_send(cast.crowd, *actor, point, NULL); // A puppet refuses.
}

static void cross_links(void) {
    for (uint32_t index = 0; index < cast.count; index++)
        if (troupe_get(&cast, index).state == VXS_ACTOR_AT_LINK)
            assert_ok(vxs_actor_cross(cast.crowd, cast.actors[index], NULL));
}

TEST(after_any_orders_and_edits_each_actor_comes_to_an_end) {
    const vxs_abilities can = VXS_ABILITIES_DEFAULT;
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng random = {seed};
        open_banks(seed % 2 ? 1.25 : 4, 4, &can);
        cast.setup.budget = seed % 3 ? 5 : 0;
        add_object((vxs_object_def){.role = VXS_ROLE_LINK, .link = rope});
        add_two_sides(NULL, 20, 3);
        for (vxs_object wall = {0}; cast.ticks < 400; troupe_tick(&cast)) {
            give_random_order(&random, (uint32_t)random_int(&random, 0, 19));
            if (cast.ticks % 37 == 0)
                assert_ok(vxs_crowd_set(cast.crowd, &cast.setup, NULL));
            if (cast.ticks % 11 == 0)
                cross_links();
            if (cast.ticks % 50 == 0) {
                const vxs_point at = random_point(&random);
                vxs_object_remove(cast.instance, wall, NULL);
                wall = add_object((vxs_object_def){.role = VXS_ROLE_GATE, .min = at, .max = {at.x + 0.5, 6, at.z + 3}});
            }
        }
        for (uint32_t index = 0; index < cast.count; index++) {
            assert_ok(vxs_actor_set(cast.crowd, cast.actors[index],
                                    &(vxs_actor_def){sizeof(vxs_actor_def), .data = index}, NULL));
            if (troupe_get(&cast, index).state == VXS_ACTOR_DRIVEN)
                assert_ok(vxs_actor_stop(cast.crowd, cast.actors[index], NULL));
        }
        for (; troupe_settle(&cast, 0.5) > 0.05 || troupe_count(&cast, VXS_ACTOR_AT_LINK); cross_links())
            assert_that(cast.ticks < 1600, "seed %d does not settle\n", (int)seed);
        assert_true(troupe_count(&cast, VXS_ACTOR_ARRIVED) > 0);
        troupe_close(&cast);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sides_jump_a_gap_at_any_pace_and_nobody_falls),
        cmocka_unit_test(an_order_waits_for_the_landing_and_a_spoilt_jump_is_not_made),
        cmocka_unit_test(an_actor_waits_at_a_link_until_the_game_has_carried_it),
        cmocka_unit_test(the_crowd_carries_an_actor_over_a_link_at_its_link_speed),
        cmocka_unit_test(one_that_waits_at_a_link_gives_it_up_when_it_is_shut_or_told_to),
        cmocka_unit_test(swimmers_cross_a_lake_and_keep_clear_of_each_other),
        cmocka_unit_test(nobody_is_jostled_onto_a_floor_that_its_costs_exclude),
        cmocka_unit_test(each_actor_has_its_own_costs_and_range),
        cmocka_unit_test(a_long_search_is_spread_over_ticks_and_outlives_edits_and_other_calls),
        cmocka_unit_test(after_any_orders_and_edits_each_actor_comes_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
