// Characters on rough worlds. Every tick here is also checked against the solids, and ruled on.
#include "support/actor.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/routes.h"

#include <stdlib.h>

static vxs_abilities random_abilities(rng *random) {
    static const uint32_t rates[] = {20, 20, 20, 10, 60, 128, 2};
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.tick_rate = rates[random_int(random, 0, 6)];
    can.speed = random_real(random, 1, 12);
    can.acceleration = random_chance(random, 0.5) ? 0 : random_real(random, 5, 60);
    can.air_acceleration = random_chance(random, 0.5) ? 0 : random_real(random, 1, 20);
    can.jump_height = random_chance(random, 0.1) ? 0 : random_real(random, 0.3, 3);
    can.gravity = random_real(random, 5, 40);
    can.swim_speed = random_chance(random, 0.2) ? 0 : random_real(random, 1, 6);
    can.fly_speed = random_chance(random, 0.8) ? 0 : random_real(random, 2, 15);
    return can;
}

static vxs_point random_vector(rng *random, double most) {
    return (vxs_point){random_real(random, -most, most), random_real(random, -most, most) * random_int(random, 0, 1),
                       random_real(random, -most, most)};
}

static void place_at_random(actor *made, rng *random) {
    const model *plain = &made->plain;
    actor_place(made, (vxs_point){(plain->x + random_real(random, 0, plain->width)) / 2, random_real(random, -1, 8),
                                  (plain->z + random_real(random, 0, plain->depth)) / 2});
}

TEST(a_million_random_steps_enter_no_solid_and_are_all_accepted) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    long modes[VXS_MODE_FLYING + 1] = {0}, walls = 0;
    uint32_t events = 0;
    for (uint64_t seed = 0; seed < count_worlds(100); seed++) {
        rng random = {seed};
        model plain = model_random(&random, 56);
        model_add_layers(&plain, &random);
        const vxs_agent agent = rule_random_agent(&random);
        const vxs_abilities can = random_abilities(&random);
        actor made = actor_open(plain, &agent, &can);
        editor edits = {&made.plain, prefab, random, true};
        vxs_input input = {0};
        for (int tick = 0; tick < 10000; tick++) {
            if (tick % 500 == 0 || made.tick.point.y < -8)
                place_at_random(&made, &random);
            if (seed % 2 && tick % 100 == 50)
                assert_ok(edits_make(&edits, made.instance));
            if (random_chance(&random, 0.1))
                input = vxs_input_make(made.profile, random_vector(&random, 12),
                                       random_chance(&random, 0.5) ? 0 : (uint32_t)random_int(&random, 0, 7));
            if (random_chance(&random, 0.003))
                actor_push(&made, random_vector(&random, 25), (uint32_t)vxsi_max(random_int(&random, -5, 5), 0));
            actor_step(&made, input);
            modes[made.body.mode]++;
            walls += made.body.contacts & VXS_CONTACT_WALL;
            events |= made.tick.events;
        }
        actor_close(&made);
    }
    vxs_prefab_destroy(prefab);
    for (int mode = 0; mode <= VXS_MODE_FLYING; mode++)
        assert_that(modes[mode] > 2000, "mode %d: %ld ticks", mode, modes[mode]);
    assert_true(events == 2 * VXS_EVENT_FREED - 1 && walls > 100000);
}

/// Adds the ticks that it takes, and returns those that the path's length asks for.
static double follow_path(actor *made, const vxs_path *path, long *ticks) {
    const vxs_point *goal = &path->points[path->count - 1];
    actor_place(made, path->points[0]);
    double in_plan = 0;
    for (const vxs_point *point = path->points; point < goal; point++)
        in_plan += hypot(point[1].x - point->x, point[1].z - point->z);
    for (uint32_t next = 0, tick = 0; next < path->count; tick++, ++*ticks) {
        vxs_input input;
        assert_ok(
            vxs_character_steer(made->profile, &made->body, path->points, path->legs, path->count, &next, &input));
        actor_step(made, input);
        assert_that(tick < 100000 && !(made->body.contacts & VXS_CONTACT_WALL),
                    "stuck on the way to point %u of %u at %.4f %.2f %.4f", next, path->count, made->tick.point.x,
                    made->tick.point.y, made->tick.point.z);
    }
    const vxs_point at = made->tick.point;
    assert_that(at.x == goal->x && at.y == goal->y && at.z == goal->z, "it ends at %.4f %.2f %.4f, not %.4f %.2f %.4f",
                at.x, at.y, at.z, goal->x, goal->y, goal->z);
    return in_plan / made->can.speed * made->can.tick_rate;
}

TEST(steered_along_any_path_it_arrives_without_touching_a_wall) {
    vxs_prefab *prefab = edits_make_prefab(false, NULL);
    long paths = 0, ticks = 0;
    double least_ticks = 0;
    for (uint64_t seed = 0; seed < count_worlds(40); seed++) {
        rng random = {seed};
        model plain = model_random(&random, 60);
        if (seed % 4 == 0)
            model_add_layers(&plain, &random);
        const vxs_agent agent = rule_random_agent(&random);
        vxs_abilities can = random_abilities(&random);
        can.wade_speed = can.speed;
        actor made = actor_open(plain, &agent, &can);
        vxs_graph *graph;
        vxs_search *search;
        assert_ok(vxs_graph_build(made.world, &agent, NULL, &graph, NULL));
        assert_ok(vxs_instance_add_graph(made.instance, graph, NULL));
        assert_ok(vxs_search_create(graph, &search, NULL));
        vxs_search_use_instance(search, made.instance);
        editor edits = {&made.plain, prefab, random, true};
        const rule walk = {&made.plain, agent};
        stand start, goal;
        for (uint32_t round = 0;
             round < 60 && rule_random_floor(&walk, &random, &start) && rule_random_floor(&walk, &random, &goal);
             round++) {
            assert_ok(seed % 2 && round % 4 == 0 ? edits_make(&edits, made.instance) : VXS_OK);
            const vxs_path_options options = {sizeof options,
                                              .flags = VXS_PATH_PARTIAL | (round % 8 ? 0 : VXS_PATH_EXACT)};
            vxs_path path;
            vxs_path_find(search, rule_random_point(&walk, &random, start), rule_random_point(&walk, &random, goal),
                          &options, &path);
            least_ticks += path.count ? follow_path(&made, &path, &ticks) : 0;
            paths += path.count > 2;
        }
        vxs_search_destroy(search);
        vxs_graph_destroy(graph);
        actor_close(&made);
    }
    vxs_prefab_destroy(prefab);
    assert_that(paths > 700 && (double)ticks < 1.2 * least_ticks, "%ld paths, %ld ticks for %.0f", paths, ticks,
                least_ticks);
}

TEST(a_copy_of_its_state_replays_to_the_same_bytes) {
    rng random = {5};
    actor made = actor_open(model_random(&random, 56), NULL, NULL);
    place_at_random(&made, &random);
    vxs_input inputs[200];
    vxs_character states[201] = {made.body};
    for (int tick = 0; tick < 200; tick++) {
        inputs[tick] = vxs_input_make(made.profile, random_vector(&random, 6), (uint32_t)random_int(&random, 0, 1));
        actor_step(&made, inputs[tick]);
        states[tick + 1] = made.body;
    }
    for (int from = 0; from < 200; from += 7) {
        vxs_character body = states[from];
        for (int tick = from; tick < 200; tick++)
            assert_ok(vxs_character_step(made.query, made.profile, &body, inputs[tick], NULL, 0, NULL));
        assert_memory_equal(&body, &states[200], sizeof body);
    }
    actor_close(&made);
}

TEST(any_bytes_are_safe_as_an_input_or_a_state) {
    rng random = {6};
    actor made = actor_open(model_random(&random, 56), NULL, NULL);
    int refused = 0;
    for (int round = 0; round < 20000; round++) {
        uint64_t noise[8];
        for (int word = 0; word < 8; word++)
            noise[word] = random_bits(&random);
        vxs_character body;
        vxs_input input;
        memcpy(&body, noise, sizeof body);
        memcpy(&input, noise + 6, sizeof input);
        const int shift = round % 4 ? 48 : random_int(&random, 20, 30);
        body.x >>= shift;
        body.y >>= shift;
        body.z >>= shift;
        const vxs_body other = {
            {random_real(&random, -9, 9), 0, round % 3 ? 0 : NAN}, random_real(&random, -1, 1100), 2};
        const vxs_status status = vxs_character_step(made.query, made.profile, &body, input, &other, 1, NULL);
        assert_true(status == VXS_INVALID || (status == VXS_OK && body.mode <= VXS_MODE_FLYING));
        refused += status == VXS_INVALID;
    }
    assert_in_range(refused, 100, 5000);
    actor_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_random_steps_enter_no_solid_and_are_all_accepted),
        cmocka_unit_test(steered_along_any_path_it_arrives_without_touching_a_wall),
        cmocka_unit_test(a_copy_of_its_state_replays_to_the_same_bytes),
        cmocka_unit_test(any_bytes_are_safe_as_an_input_or_a_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
