// An actor's orders, its paths through edits, and the calls that make a crowd.
#include "support/check.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/rule.h"
#include "support/troupe.h"

#include <string.h>

static troupe cast;

static void open_yard(const vxs_abilities *can) {
    shapes scene = troupe_yard(12);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, can);
}

static vxs_object add_box(uint32_t role, vxs_point min, vxs_point max, uint32_t open_to) {
    const vxs_object_def def = {.size = sizeof def, .role = role, .min = min, .max = max, .open_to = open_to};
    vxs_object object;
    assert_ok(vxs_object_add(cast.instance, &def, &object, NULL));
    return object;
}

static double speed_of(uint32_t index) {
    return plan_gap(troupe_get(&cast, index).velocity, (vxs_point){0});
}

TEST(an_actor_keeps_its_speed_and_acceleration_and_stops_on_its_target) {
    for (int seed = 0; seed < 8; seed++) {
        vxs_abilities can = VXS_ABILITIES_DEFAULT;
        can.acceleration = seed % 2 ? 6 : 0;
        can.tick_rate = 10 + 10 * (uint32_t)seed;
        open_yard(&can);
        const double speed = seed < 4 ? 5 : 2;
        const vxs_point target = {7.125, 0, seed - 3.5};
        troupe_add(&cast, &(vxs_actor_def){.speed = seed < 2 ? 0 : seed < 4 ? 50 : speed}, (vxs_point){-8, 0, 0});
        troupe_send(&cast, 0, target);
        assert_int_equal(troupe_get(&cast, 0).state, VXS_ACTOR_PLANNING);
        double fastest = 0, before = 0;
        while (!(cast.news[0] & VXS_NEWS_ARRIVED)) {
            troupe_tick(&cast);
            const vxs_actor_info info = troupe_get(&cast, 0);
            fastest = fmax(fastest, speed_of(0));
            assert_true(cast.ticks < (1.5 + 16 / speed) * can.tick_rate);
            assert_true(!can.acceleration || speed_of(0) - before < 6.0 / can.tick_rate + 0.03);
            assert_near(info.path.length, plan_gap(info.at, target), 0.001);
            before = speed_of(0);
        }
        assert_near(fastest, speed, 0.03);
        assert_near(plan_gap(troupe_get(&cast, 0).at, target), 0, 1e-9);
        assert_int_equal(cast.news[0], VXS_NEWS_PLANNED | VXS_NEWS_ARRIVED);
        troupe_close(&cast);
    }
}

TEST(a_driven_actor_makes_the_controllers_own_steps) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        vxs_agent agent = rule_random_agent(&random);
        agent.drop = VXS_DROP_AS_CLIMB;
        model plain = model_random(&random, 40);
        if (seed % 4 == 0)
            model_add_layers(&plain, &random);
        troupe_open(&cast, model_world(&plain, 32, NULL), seed % 3 ? NULL : &agent, NULL);
        model_destroy(&plain);
        add_box(VXS_ROLE_GATE, (vxs_point){2, 0, -3}, (vxs_point){3, 3, 3}, VXS_GATE_SHUT);
        vxs_query *query;
        assert_ok(vxs_query_create(cast.world, &query, NULL));
        vxs_query_use_instance(query, cast.instance);
        troupe_add(&cast, NULL, (vxs_point){0, 3, 0});
        vxs_character twin = troupe_get(&cast, 0).character;
        vxs_point wish = {0};
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 15 == 0) { // Whole units in a tick, which rounding leaves alone.
                wish = (vxs_point){random_int(&random, -13, 13) * 0.15625, 0, 0};
                wish.z = random_int(&random, -13, 13) * 0.15625;
                assert_ok(vxs_actor_drive(cast.crowd, cast.actors[0], wish, NULL));
            }
            if (tick % 100 == 50) {
                const vxs_impulse impulse = vxs_impulse_make(cast.kinds[0].profile, (vxs_point){3, tick % 3, -2}, 0);
                assert_ok(vxs_actor_push(cast.crowd, cast.actors[0], impulse, NULL));
                vxs_character_push(&twin, impulse);
            }
            assert_ok(vxs_crowd_tick(cast.crowd, NULL, NULL, NULL));
            const vxs_input input = vxs_input_make(cast.kinds[0].profile, wish, VXS_BUTTON_CAREFUL);
            assert_ok(vxs_character_step(query, cast.kinds[0].profile, &twin, input, NULL, 0, NULL));
            const vxs_actor_info info = troupe_get(&cast, 0);
            assert_memory_equal(&info.character, &twin, sizeof twin);
            assert_int_equal(info.state, VXS_ACTOR_DRIVEN);
        }
        vxs_query_destroy(query);
        troupe_close(&cast);
    }
}

TEST(it_stops_and_is_teleported_and_pushed_and_still_gets_there) {
    open_yard(NULL);
    add_box(VXS_ROLE_SOLID, (vxs_point){-6, 0, 2}, (vxs_point){4, 3, 3}, 0);
    add_box(VXS_ROLE_SOLID, (vxs_point){3, 0, 2}, (vxs_point){4, 3, 9}, 0);
    const vxs_point target = {8, 0, 0};
    troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){-11, 0, 0}), target);
    troupe_run(&cast, 0.5);
    assert_ok(vxs_actor_stop(cast.crowd, cast.actors[0], NULL));
    troupe_run(&cast, 1);
    assert_int_equal(troupe_get(&cast, 0).state, VXS_ACTOR_IDLE);
    assert_near(troupe_get(&cast, 0).at.x, -8.5, 0.01);
    for (int is_pushed = 0; is_pushed < 2; is_pushed++) {
        assert_ok(vxs_actor_place(cast.crowd, cast.actors[0], (vxs_point){-9, 0, 0}, NULL));
        troupe_send(&cast, 0, target);
        troupe_tick(&cast);
        cast.news[0] = 0;
        if (is_pushed) // Into the pocket behind the walls.
            assert_ok(vxs_actor_push(cast.crowd, cast.actors[0],
                                     vxs_impulse_make(cast.kinds[0].profile, (vxs_point){4, 0, 12}, 10), NULL));
        else
            assert_ok(vxs_actor_place(cast.crowd, cast.actors[0], (vxs_point){2, 0, 4}, NULL));
        assert_true(troupe_settle(&cast, 10) <= 10);
        assert_int_equal(cast.news[0], VXS_NEWS_PLANNED | VXS_NEWS_ARRIVED);
        assert_near(plan_gap(troupe_get(&cast, 0).at, target), 0, 1e-9);
    }
    troupe_close(&cast);
}

TEST(only_those_whose_way_is_cut_plan_again_and_at_once) {
    for (int seed = 0; seed < 8; seed++) {
        open_yard(NULL);
        for (int index = 0; index < 8; index++)
            troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){-10, 0, 2.5 * index - 9}),
                        (vxs_point){10, 0, 2.5 * index - 9});
        troupe_run(&cast, 0.2 * (seed + 1));
        memset(cast.news, 0, sizeof cast.news);
        add_box(seed % 2 ? VXS_ROLE_GATE : VXS_ROLE_SOLID, (vxs_point){seed, 0, -12},
                (vxs_point){seed + 0.5, 3, 2.5 * seed - 8}, 0);
        troupe_tick(&cast);
        for (int index = 0; index < 8; index++)
            assert_int_equal(cast.news[index], index <= seed ? VXS_NEWS_PLANNED : 0);
        assert_true(troupe_settle(&cast, 15) <= 15);
        assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), 8);
        troupe_close(&cast);
    }
}

TEST(a_gate_stops_those_of_other_factions_until_it_opens) {
    shapes scene = troupe_yard(12);
    troupe_wall(&scene, 12, 0.5, 0, 2);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, NULL);
    const vxs_object gate = add_box(VXS_ROLE_GATE, (vxs_point){0, 0, 0}, (vxs_point){0.5, 3, 2}, VXS_GATE_OPEN);
    const vxs_path_options options[] = {{.size = sizeof *options, .factions = 2},
                                        {.size = sizeof *options},
                                        {.size = sizeof *options, .flags = VXS_PATH_PARTIAL}};
    for (int index = 0; index < 3; index++)
        troupe_send(&cast,
                    troupe_add(&cast, &(vxs_actor_def){.options = &options[index]}, (vxs_point){-9, 0, 3 * index}),
                    (vxs_point){6, 0, 3 * index});
    troupe_run(&cast, 0.5);
    assert_ok(vxs_gate_set(cast.instance, gate, 2, NULL));
    assert_true(troupe_settle(&cast, 6) <= 6);
    assert_int_equal(troupe_get(&cast, 0).state, VXS_ACTOR_ARRIVED);
    for (uint32_t index = 1; index < 3; index++) {
        const vxs_actor_info info = troupe_get(&cast, index);
        assert_true(info.state == VXS_ACTOR_NO_ROUTE && info.status == (index == 1 ? VXS_UNREACHABLE : VXS_PARTIAL));
        assert_true(cast.news[index] & VXS_NEWS_NO_ROUTE && info.path.reason);
        assert_near(info.at.x, index == 1 ? -6.5 : -0.4, 0.25);
        cast.news[index] = 0;
    }
    add_box(VXS_ROLE_SOLID, (vxs_point){9, 0, -9}, (vxs_point){10, 1, -8}, 0);
    troupe_run(&cast, 2);
    assert_int_equal(cast.news[1] | cast.news[2], 0);
    assert_ok(vxs_gate_set(cast.instance, gate, VXS_GATE_OPEN, NULL));
    troupe_run(&cast, 6);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_ARRIVED), 3);
    troupe_close(&cast);
}

TEST(one_that_stands_still_is_freed_from_a_new_box_and_falls_into_a_new_pit) {
    open_yard(NULL);
    troupe_add(&cast, NULL, (vxs_point){0.1, 0, 0.1});
    troupe_add(&cast, NULL, (vxs_point){5.1, 0, 0.1});
    troupe_run(&cast, 0.5);
    add_box(VXS_ROLE_SOLID, (vxs_point){-1, 0, -1}, (vxs_point){1, 4, 1}, 0);
    add_box(VXS_ROLE_CARVE, (vxs_point){4, -0.75, -1}, (vxs_point){6, 1, 1}, 0);
    troupe_tick(&cast);
    assert_true(cast.events[0] & VXS_EVENT_FREED && cast.events[1] & VXS_EVENT_FELL);
    troupe_run(&cast, 1);
    assert_true(cast.events[1] & VXS_EVENT_LANDED && troupe_get(&cast, 1).at.y <= -0.75);
    troupe_close(&cast);
}

TEST(chasers_that_are_sent_on_every_tick_catch_a_puppet_and_never_enter_it) {
    open_yard(NULL);
    add_box(VXS_ROLE_SOLID, (vxs_point){-2, 0, -3}, (vxs_point){2, 3, 3}, 0);
    troupe_add(&cast, &(vxs_actor_def){.flags = VXS_ACTOR_PUPPET}, (vxs_point){6, 0, 0});
    for (int index = 0; index < 12; index++)
        troupe_add(&cast, NULL, (vxs_point){-9, 0, index - 6});
    vxs_point prey = {0};
    for (int tick = 0; tick < 400; tick++) {
        const double angle = fmin(tick, 200) / 60.0, pace = tick < 200 ? 2 : 0;
        prey = (vxs_point){6 * cos(angle), 0, 6 * sin(angle)};
        assert_ok(vxs_actor_place(cast.crowd, cast.actors[0], prey, NULL));
        assert_ok(
            vxs_actor_drive(cast.crowd, cast.actors[0], (vxs_point){-pace * sin(angle), 0, pace * cos(angle)}, NULL));
        for (uint32_t index = 1; index < cast.count; index++)
            troupe_send(&cast, index, prey);
        troupe_tick(&cast);
    }
    for (uint32_t index = 1; index < cast.count; index++) {
        assert_true(cast.news[index] & VXS_NEWS_ARRIVED && !(cast.news[index] & VXS_NEWS_STUCK));
        assert_near(plan_gap(troupe_get(&cast, index).at, prey), 1.5, 1.01);
    }
    assert_true(cast.deepest < 0.3);
    troupe_close(&cast);
}

TEST(a_small_budget_serves_all_in_the_order_of_asking) {
    enum { BUDGET = 20, ACTORS = 30 };
    shapes scene = troupe_yard(24);
    for (int wall = 0; wall < 14; wall++)
        shapes_box(&scene, 3 * wall - 20, 0, wall % 2 ? -24 : -20, 3 * wall - 19.5, 3, wall % 2 ? 20 : 24);
    troupe_open(&cast, troupe_bake(&scene, 0.5), NULL, NULL);
    cast.setup.budget = BUDGET;
    assert_ok(vxs_crowd_set(cast.crowd, &cast.setup, NULL));
    for (int index = 0; index < ACTORS; index++)
        troupe_add(&cast, NULL, (vxs_point){-22, 0, index - 15});
    for (uint32_t index = ACTORS; index-- > 0;)
        troupe_send(&cast, index, (vxs_point){22, 0, index - 15.0});
    for (uint32_t waiting = ACTORS; waiting;) {
        troupe_tick(&cast);
        const vxs_crowd_info info = vxs_crowd_get_info(cast.crowd);
        assert_true(info.planning <= waiting && waiting - info.planning <= 2 && cast.ticks < 2000);
        waiting = info.planning;
        for (uint32_t index = 0; index < ACTORS; index++)
            assert_int_equal(troupe_get(&cast, index).state,
                             index < waiting ? VXS_ACTOR_PLANNING : VXS_ACTOR_FOLLOWING);
    }
    troupe_close(&cast);
}

TEST(ids_are_never_given_twice_and_bodies_follow_their_actors) {
    open_yard(NULL);
    vxs_body_id body;
    assert_ok(vxs_neighbours_create(cast.world, &cast.setup.neighbours, NULL));
    assert_ok(vxs_body_add(cast.setup.neighbours, NULL, &body, NULL));
    assert_ok(vxs_crowd_set(cast.crowd, &cast.setup, NULL));
    vxs_actor gone, walked = {0};
    assert_ok(vxs_actor_add(cast.crowd, NULL, (vxs_point){0}, &gone, NULL));
    assert_ok(vxs_actor_send(cast.crowd, gone, (vxs_point){-5, 0, 0}, NULL));
    assert_ok(vxs_actor_remove(cast.crowd, gone, NULL));
    assert_false(vxs_actor_next(cast.crowd, &walked));
    for (int index = 0; index < 40; index++)
        troupe_add(&cast, &(vxs_actor_def){.body = index ? (vxs_body_id){0} : body},
                   (vxs_point){0.6 * index - 11.5, 0, 3});
    assert_int_equal(cast.actors[0].slot, gone.slot);
    assert_int_equal(vxs_actor_remove(cast.crowd, gone, NULL), VXS_INVALID);
    assert_int_equal(vxs_actor_stop(cast.crowd, (vxs_actor){0}, NULL), VXS_INVALID);
    for (uint32_t index = 0; index < 40; index++)
        assert_true(vxs_actor_next(cast.crowd, &walked) && !memcmp(&walked, &cast.actors[index], sizeof walked));
    assert_false(vxs_actor_next(cast.crowd, &walked));
    troupe_tick(&cast);
    assert_int_equal(troupe_count(&cast, VXS_ACTOR_IDLE), 40);
    troupe_send(&cast, 0, (vxs_point){4, 0, -4});
    troupe_run(&cast, 1);
    vxs_body_def def = {.size = sizeof def};
    assert_ok(vxs_body_get(cast.setup.neighbours, body, &def, NULL));
    assert_true(plan_gap(def.at, troupe_get(&cast, 0).at) == 0 && def.at.x > -8);
    assert_int_equal(vxs_crowd_get_info(cast.crowd).actors, 40);
    vxs_neighbours_destroy(cast.setup.neighbours);
    troupe_close(&cast);
}

TEST(an_actor_changes_its_kind_on_the_way) {
    shapes scene = troupe_yard(12);
    shapes_box(&scene, 0, 0, -8, 0.5, 3, -0.5);
    shapes_box(&scene, 0, 0, 0.5, 0.5, 3, 12);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, NULL);
    vxs_agent wide = VXS_AGENT_DEFAULT;
    wide.radius = 0.8;
    troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){-9, 0, 0}), (vxs_point){6, 0, 0});
    troupe_run(&cast, 0.5);
    vxs_actor_def def = {.size = sizeof def, .speed = 3};
    cast.news[0] = 0;
    assert_ok(vxs_actor_set(cast.crowd, cast.actors[0], &def, NULL));
    troupe_tick(&cast);
    assert_true(cast.news[0] == 0 && troupe_get(&cast, 0).path.count == 2);
    assert_near(speed_of(0), 3, 0.01);
    cast.kind_of[0] = def.kind = troupe_add_kind(&cast, &wide, NULL);
    assert_ok(vxs_actor_set(cast.crowd, cast.actors[0], &def, NULL));
    assert_near(troupe_settle(&cast, 10), 7.5, 1);
    assert_int_equal(troupe_get(&cast, 0).state, VXS_ACTOR_ARRIVED);
    troupe_close(&cast);
}

static bool keeps_west(void *user, vxs_region region) {
    (void)user;
    return region.x < 1;
}

TEST(a_crowd_goes_on_once_its_world_has_the_missing_region) {
    shapes scene = troupe_yard(40);
    troupe_open(&cast, troupe_bake(&scene, 0.25), NULL, NULL);
    vxs_world *part = partial_world(cast.world, keeps_west, NULL);
    vxs_graph *graph;
    assert_ok(vxs_graph_build(part, NULL, NULL, &graph, NULL));
    const vxs_actor_kind kind = {cast.kinds[0].profile, graph};
    assert_ok(vxs_crowd_set(cast.crowd, &(vxs_crowd_def){sizeof(vxs_crowd_def), 1, &kind, .world = part}, NULL));
    vxs_graph_destroy(graph);
    vxs_world_destroy(part);
    assert_int_equal(vxs_actor_add(cast.crowd, NULL, (vxs_point){36, 0, 1}, &(vxs_actor){0}, NULL), VXS_NOT_LOADED);
    troupe_send(&cast, troupe_add(&cast, NULL, (vxs_point){20, 0, 1}), (vxs_point){36, 0, 1});
    assert_ok(vxs_actor_drive(cast.crowd, cast.actors[troupe_add(&cast, NULL, (vxs_point){25, 0, 5})],
                              (vxs_point){3, 0, 0}, NULL));
    troupe_run(&cast, 3);
    const vxs_actor_info info = troupe_get(&cast, 0);
    assert_true(info.state == VXS_ACTOR_NO_ROUTE && info.status == VXS_NOT_LOADED && info.path.missing.x == 1);
    assert_true(troupe_get(&cast, 1).at.x < 32);
    assert_ok(vxs_crowd_set(cast.crowd, &cast.setup, NULL));
    troupe_run(&cast, 4);
    assert_true(troupe_get(&cast, 0).state == VXS_ACTOR_ARRIVED && troupe_get(&cast, 1).at.x > 36);
    troupe_close(&cast);
}

enum { GAME_ACTORS = 18, GAME_TICKS = 200 };

static vxs_world *bake_game(uint32_t frame, double shift, const vxs_runtime *runtime) {
    shapes scene = troupe_yard(10);
    troupe_wall(&scene, 10, 0.5, 2, 1.5);
    for (vxs_point *corners = scene.corners; corners < scene.corners + 3 * (size_t)scene.count; corners += 3) {
        // Both other frames are mirror images, so their triangles run the other way.
        const vxs_point given[] = {corners[0], corners[frame ? 2 : 1], corners[frame ? 1 : 2]};
        for (int index = 0; index < 3; index++)
            corners[index] = vxs_point_convert((vxs_point){given[index].x + shift, given[index].y, given[index].z},
                                               VXS_FRAME_GLTF, frame);
    }
    vxs_world *world;
    assert_ok(shapes_bake_with(&scene, &(vxs_bake_options){.size = sizeof(vxs_bake_options), .frame = frame}, runtime,
                               &world, NULL));
    shapes_release(&scene);
    return world;
}

static vxs_point game_spot(int index, bool is_target, uint32_t frame, double shift) {
    const int file = index / 2 - 4;
    return vxs_point_convert((vxs_point){shift + (index % 2 == is_target ? 7 : -6), 0, 1.5 * file}, VXS_FRAME_GLTF,
                             frame);
}

/// Returns a hash of every tick.
static uint64_t play_game(uint32_t frame, double shift) {
    const double metre = vxs_frame_get_metre(frame);
    uint64_t hash = 0;
    troupe_open(&cast, bake_game(frame, shift, NULL), NULL, NULL);
    for (int index = 0; index < GAME_ACTORS; index++) {
        troupe_add(&cast, &(vxs_actor_def){.speed = 4 * metre}, game_spot(index, false, frame, shift));
        troupe_send(&cast, (uint32_t)index, game_spot(index, true, frame, shift));
    }
    for (int tick = 0; tick < 2 * GAME_TICKS; tick++) {
        troupe_tick(&cast);
        for (uint32_t index = 0; index < GAME_ACTORS; index++) {
            const vxs_actor_info info = troupe_get(&cast, index);
            const vxs_point velocity = vxs_point_convert(info.velocity, frame, VXS_FRAME_GLTF);
            hash = hash * 1099511628211 + (uint64_t)(info.character.x * 65599 + info.character.z);
            assert_true(velocity.y == 0 && plan_gap(velocity, (vxs_point){0}) < 4.05);
            assert_true(tick || (fabs(velocity.x) > 1 && (velocity.x > 0) == index % 2));
        }
    }
    assert_true(troupe_count(&cast, VXS_ACTOR_ARRIVED) == GAME_ACTORS && cast.deepest < 0.3);
    for (int index = 0; index < GAME_ACTORS; index++) {
        const vxs_point at = vxs_point_convert(troupe_get(&cast, (uint32_t)index).at, frame, VXS_FRAME_GLTF);
        assert_near(plan_gap(at, game_spot(index, true, VXS_FRAME_GLTF, shift)), 0, 0.6);
    }
    troupe_close(&cast);
    return hash;
}

TEST(a_game_gives_the_same_bits_again_and_plays_in_every_frame_and_far_from_the_origin) {
    for (uint32_t frame = VXS_FRAME_GLTF; frame <= VXS_FRAME_UNREAL; frame++) {
        const uint64_t first = play_game(frame, 0);
        assert_true(play_game(frame, 0) == first);
    }
    play_game(VXS_FRAME_GLTF, -1048576); // Where the low 32 bits of a place wrap.
}

/// Retries a call that fails for lack of memory, which it may do only once.
#define AGAIN(call) ((call) == VXS_NO_MEMORY ? assert_ok(call), failures++ : 0)

TEST(any_allocation_may_fail_and_the_game_goes_the_same) {
    static test_heap heap;
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_world *world = bake_game(VXS_FRAME_GLTF, 0, &runtime);
    vxs_graph *graph;
    vxs_profile *profile;
    assert_ok(vxs_graph_build(world, NULL, &runtime, &graph, NULL));
    assert_ok(vxs_profile_create(world, NULL, NULL, &profile, NULL));
    const vxs_actor_kind kinds[] = {{profile, graph}, {profile, graph}};
    const vxs_crowd_def setup = {sizeof setup, 2, kinds, .world = world, .budget = UINT32_MAX};
    const vxs_cost cost = {"lava", 2, VXS_COST_MATERIAL};
    const vxs_path_options options = {.size = sizeof options, .cost_count = 1, .costs = &cost};
    const long blocks = heap.live_blocks;
    vxs_character want[GAME_ACTORS];
    for (long failing = 0, failures = 1; failures || failing == 1; failing++) {
        heap.failing_call = failing ? heap.calls + failing : 0;
        failures = 0;
        vxs_crowd *crowd;
        vxs_actor actors[GAME_ACTORS];
        AGAIN(vxs_crowd_create(&setup, &crowd, NULL));
        for (int index = 0; index < GAME_ACTORS; index++) {
            const vxs_actor_def def = {sizeof def, (uint32_t)index % 2, .options = index % 4 ? NULL : &options};
            AGAIN(vxs_actor_add(crowd, &def, game_spot(index, false, 0, 0), &actors[index], NULL));
            AGAIN(vxs_actor_set(crowd, actors[index], &def, NULL));
            assert_ok(vxs_actor_send(crowd, actors[index], game_spot(index, true, 0, 0), NULL));
        }
        AGAIN(vxs_crowd_set(crowd, &setup, NULL));
        for (int tick = 0; tick < 15; tick++)
            AGAIN(vxs_crowd_tick(crowd, NULL, NULL, NULL));
        for (int index = 0; index < GAME_ACTORS; index++) {
            vxs_actor_info info = {.size = sizeof info};
            assert_ok(vxs_actor_get(crowd, actors[index], &info, NULL));
            want[index] = failing ? want[index] : info.character;
            assert_int_equal(info.state, VXS_ACTOR_FOLLOWING);
            assert_memory_equal(&info.character, &want[index], sizeof *want);
        }
        vxs_crowd_destroy(crowd);
        assert_int_equal(heap.live_blocks, blocks);
        assert_true(failures || !failing || failing > 30);
    }
    vxs_profile_destroy(profile);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

#define assert_refused(call, words) (assert_int_equal(call, VXS_INVALID), assert_non_null(strstr(error.message, words)))

TEST(a_bad_setup_is_refused_by_its_cause) {
    open_yard(NULL);
    vxs_error error;
    vxs_crowd *crowd;
    vxs_agent wide = VXS_AGENT_DEFAULT;
    vxs_abilities quick = VXS_ABILITIES_DEFAULT;
    vxs_profile *profiles[2];
    vxs_graph *graph;
    wide.radius = 1;
    quick.tick_rate = 30;
    assert_ok(vxs_profile_create(cast.world, &wide, NULL, &profiles[0], NULL));
    assert_ok(vxs_profile_create(cast.world, NULL, &quick, &profiles[1], NULL));
    assert_ok(vxs_graph_build(cast.world, &wide, NULL, &graph, NULL));
    const vxs_actor_kind bad[] = {
        {NULL, NULL}, {profiles[0], cast.kinds[0].graph}, {profiles[1], NULL}, {profiles[0], graph}};
    const char *const causes[] = {"needs a profile", "different agents", "tick rate", "vxs_instance_add_graph"};
    vxs_crowd_def setup = cast.setup;
    setup.kind_count = 2;
    for (int index = 0; index < 4; index++) {
        cast.kinds[1] = bad[index];
        assert_refused(vxs_crowd_create(&setup, &crowd, &error), causes[index]);
        assert_refused(vxs_crowd_set(cast.crowd, &setup, &error), causes[index]);
    }
    assert_refused(vxs_crowd_create(NULL, &crowd, &error), "size");
    assert_refused(vxs_crowd_create(&(vxs_crowd_def){sizeof setup, 1, .kinds = cast.kinds}, &crowd, &error), "a world");
    assert_refused(vxs_crowd_create(&(vxs_crowd_def){sizeof setup, .world = cast.world}, &crowd, &error), "kinds");
    cast.kinds[1] = (vxs_actor_kind){profiles[0], NULL};
    assert_ok(vxs_crowd_set(cast.crowd, &setup, &error));
    assert_refused(vxs_crowd_set(cast.crowd, &cast.setup, &error), "cannot lose");
    const vxs_actor plain = cast.actors[troupe_add(&cast, &(vxs_actor_def){.kind = 1}, (vxs_point){0})];
    assert_refused(vxs_actor_send(cast.crowd, plain, (vxs_point){0}, &error), "no graph");
    vxs_graph_destroy(graph);
    vxs_profile_destroy(profiles[0]);
    vxs_profile_destroy(profiles[1]);
    troupe_close(&cast);
}

TEST(bad_actors_and_orders_are_refused_by_their_cause) {
    open_yard(NULL);
    vxs_error error;
    vxs_actor actor = cast.actors[troupe_add(&cast, NULL, (vxs_point){0})], none;
    const uint32_t size = sizeof(vxs_actor_def);
    const struct {
        vxs_actor_def def;
        const char *cause;
    } cases[] = {
        {{0}, "size"},
        {{size, .kind = 1}, "kind"},
        {{size, .flags = 8}, "flags"},
        {{size, .priority = 8}, "priority"},
        {{size, .speed = NAN}, "speed"},
        {{size, .link_speed = -1}, "link speed"},
        {{size, .spacing = 11}, "spacing"},
        {{size, .body = {0, 1}}, "neighbours"},
        {{size, .options = &(vxs_path_options){0}}, "options.size"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_refused(vxs_actor_add(cast.crowd, &cases[index].def, (vxs_point){0}, &none, &error), cases[index].cause);
        assert_refused(vxs_actor_set(cast.crowd, actor, &cases[index].def, &error), cases[index].cause);
    }
    const vxs_point nowhere = {0, 0, NAN};
    assert_refused(vxs_actor_add(cast.crowd, NULL, nowhere, &none, &error), "not a number");
    assert_refused(vxs_actor_send(cast.crowd, actor, nowhere, &error), "not a number");
    assert_refused(vxs_actor_place(cast.crowd, actor, nowhere, &error), "not a number");
    assert_refused(vxs_actor_drive(cast.crowd, actor, nowhere, &error), "finite");
    assert_refused(vxs_actor_cross(cast.crowd, actor, &error), "link");
    assert_refused(vxs_actor_get(cast.crowd, actor, &(vxs_actor_info){0}, &error), "info.size");
    assert_true(troupe_get(&cast, 0).state == VXS_ACTOR_IDLE && vxs_crowd_get_info(cast.crowd).actors == 1);
    troupe_close(&cast);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_keeps_its_speed_and_acceleration_and_stops_on_its_target),
        cmocka_unit_test(a_driven_actor_makes_the_controllers_own_steps),
        cmocka_unit_test(it_stops_and_is_teleported_and_pushed_and_still_gets_there),
        cmocka_unit_test(only_those_whose_way_is_cut_plan_again_and_at_once),
        cmocka_unit_test(a_gate_stops_those_of_other_factions_until_it_opens),
        cmocka_unit_test(one_that_stands_still_is_freed_from_a_new_box_and_falls_into_a_new_pit),
        cmocka_unit_test(chasers_that_are_sent_on_every_tick_catch_a_puppet_and_never_enter_it),
        cmocka_unit_test(a_small_budget_serves_all_in_the_order_of_asking),
        cmocka_unit_test(ids_are_never_given_twice_and_bodies_follow_their_actors),
        cmocka_unit_test(an_actor_changes_its_kind_on_the_way),
        cmocka_unit_test(a_crowd_goes_on_once_its_world_has_the_missing_region),
        cmocka_unit_test(a_game_gives_the_same_bits_again_and_plays_in_every_frame_and_far_from_the_origin),
        cmocka_unit_test(any_allocation_may_fail_and_the_game_goes_the_same),
        cmocka_unit_test(a_bad_setup_is_refused_by_its_cause),
        cmocka_unit_test(bad_actors_and_orders_are_refused_by_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
