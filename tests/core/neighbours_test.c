// The neighbour grid, against a look at every body.
#include "support/actor.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/probe.h"

enum { BODIES = 300 };

/// Places and sizes are whole position units, so that the oracle's doubles are exact.
typedef struct crowd {
    vxs_world *world;
    vxs_neighbours *set;
    rng random;
    double spread;
    vxs_body_id ids[BODIES]; // A generation of 0: not there.
    vxs_body_def defs[BODIES];
} crowd;

static void open_crowd(crowd *made, uint64_t seed, double spread, const vxs_runtime *runtime) {
    model plain = actor_yard(4);
    *made = (crowd){model_world(&plain, 32, runtime), .random = {seed}, .spread = spread};
    model_destroy(&plain);
    assert_ok(vxs_neighbours_create(made->world, &made->set, NULL));
}

static void close_crowd(crowd *made) {
    vxs_neighbours_destroy(made->set);
    vxs_world_destroy(made->world);
}

static vxs_point random_spot(crowd *made) {
    const int32_t most = (int32_t)(4 * made->spread);
    return (vxs_point){random_int(&made->random, -most, most) / 4.0, random_int(&made->random, 0, 6),
                       random_int(&made->random, -most, most) / 4.0};
}

/// Adds, moves, changes or removes so many bodies.
static void stir(crowd *made, int count) {
    for (; count > 0; count--) {
        const int32_t index = random_int(&made->random, 0, BODIES - 1), change = random_int(&made->random, 0, 9);
        vxs_body_def *def = &made->defs[index];
        vxs_body_id *id = &made->ids[index];
        if (id->generation && change < 7) {
            def->at = change ? (vxs_point){def->at.x + 0.25 * change, def->at.y, def->at.z - 0.75} : random_spot(made);
            assert_ok(vxs_body_move(made->set, *id, def->at, NULL));
        } else if (id->generation && change == 7) {
            assert_ok(vxs_body_remove(made->set, *id, NULL));
            assert_int_equal(vxs_body_move(made->set, *id, def->at, NULL), VXS_INVALID);
            *id = (vxs_body_id){0};
        } else {
            *def = (vxs_body_def){sizeof *def,
                                  (uint32_t)random_int(&made->random, 1, 3),
                                  random_spot(made),
                                  random_chance(&made->random, 0.05) ? 6 : 0.5,
                                  2,
                                  (uint64_t)index};
            assert_ok(id->generation ? vxs_body_set(made->set, *id, def, NULL)
                                     : vxs_body_add(made->set, def, id, NULL));
        }
    }
}

static bool is_in_range(const crowd *made, int index, vxs_point at, const vxs_range *range, double margin) {
    const vxs_point feet = made->defs[index].at;
    const double x = feet.x - at.x, z = feet.z - at.z, radius = range->radius + margin;
    return made->ids[index].generation && (made->defs[index].groups & range->groups) &&
           x * x + z * z <= radius * radius && fabs(feet.y - at.y) <= range->rise + margin;
}

TEST(the_bodies_in_range_are_those_on_its_storey_nearest_first) {
    long total = 0;
    for (uint64_t seed = 0; seed < 9; seed++) {
        crowd made;
        open_crowd(&made, seed, (double[]){8, 60, 4000}[seed % 3], NULL);
        for (int round = 0; round < 150; round++) {
            stir(&made, 10);
            const vxs_point at = random_spot(&made);
            const vxs_range range = {sizeof range, (uint32_t)random_int(&made.random, 1, 3),
                                     0.25 * (1 << random_int(&made.random, 0, 12)), round % 4 ? 2 : INFINITY, 0};
            vxs_neighbour all[BODIES], few[3];
            uint32_t count, again, want = 0;
            assert_ok(vxs_neighbours_find(made.set, at, &range, all, BODIES, &count, NULL));
            assert_ok(vxs_neighbours_find(made.set, at, &range, few, 3, &again, NULL));
            for (int index = 0; index < BODIES; index++)
                want += is_in_range(&made, index, at, &range, 0);
            assert_true(count == want && again == want);
            for (uint32_t index = 0; index < count; index++) {
                assert_true(is_in_range(&made, (int)all[index].data, at, &range, 0));
                assert_near(all[index].distance, hypot(all[index].at.x - at.x, all[index].at.z - at.z), 1e-9);
                assert_true(!index || all[index].distance > all[index - 1].distance ||
                            (all[index].distance == all[index - 1].distance &&
                             all[index].body.slot > all[index - 1].body.slot));
                assert_true(index >= 3 || few[index].data == all[index].data);
            }
            total += count;
        }
        close_crowd(&made);
    }
    assert_true(total > 10000);
}

TEST(a_sweep_finds_the_bodies_that_it_enters) {
    long total = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        crowd made;
        open_crowd(&made, seed, seed % 2 ? 15 : 70, NULL);
        for (int round = 0; round < 60; round++) {
            stir(&made, 30);
            const vxs_probe probe = probe_random(&made.random, 1.0 / 32, 4);
            const vxs_point from = random_spot(&made), to = round % 4 ? random_spot(&made) : from;
            vxs_neighbour found[BODIES];
            uint32_t count;
            bool is_found[BODIES] = {0};
            assert_ok(vxs_neighbours_sweep(made.set, &probe, from, to, 0, found, BODIES, &count, NULL));
            for (uint32_t index = 0; index < count; index++)
                is_found[found[index].data] = true;
            for (int index = 0; index < BODIES; index++) {
                const vxs_point feet = made.defs[index].at;
                const plain_solid body = {feet, {feet.x, feet.y + 2, feet.z}, made.defs[index].radius};
                const double reach = probe_reach(&probe, from, to, &body, is_found[index] ? 0.002 : -0.002);
                assert_int_equal(made.ids[index].generation && reach <= 1, is_found[index]);
            }
            total += count;
        }
        close_crowd(&made);
    }
    assert_true(total > 500);
}

TEST(events_keep_each_watcher_up_to_date_also_when_memory_runs_out) {
    enum { WATCHERS = 6 };
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    crowd made;
    open_crowd(&made, 1, 30, &runtime);
    const vxs_range range = {sizeof range, 1, 9, 2, 1.5};
    vxs_point posts[WATCHERS];
    static uint32_t known[WATCHERS][BODIES]; // The generation that each has heard of.
    for (int watcher = 0; watcher < WATCHERS; watcher++) {
        vxs_body_id id;
        const vxs_body_def def = {sizeof def, 4, posts[watcher] = random_spot(&made), .data = (uint64_t)watcher};
        assert_ok(vxs_body_add(made.set, &def, &id, NULL) || vxs_body_watch(made.set, id, &range, NULL));
    }
    long heard = 0, failures = 0;
    for (int round = 0; round < 200; round++) {
        vxs_body_id before[BODIES];
        memcpy(before, made.ids, sizeof before);
        stir(&made, 40);
        const vxs_watch_event *events;
        uint32_t count;
        for (heap.failing_call = heap.calls + 1; vxs_neighbours_update(made.set, &events, &count, NULL) != VXS_OK;
             failures++)
            heap.failing_call = heap.calls + 2;
        heap.failing_call = 0;
        bool was_in[WATCHERS][BODIES];
        for (int pair = 0; pair < WATCHERS * BODIES; pair++)
            was_in[pair / BODIES][pair % BODIES] =
                known[pair / BODIES][pair % BODIES] &&
                !memcmp(&before[pair % BODIES], &made.ids[pair % BODIES], sizeof *before);
        for (int entering = 0; entering < 2; entering++) {
            for (const vxs_watch_event *event = events; event < events + count; event++) {
                uint32_t *generation = &known[event->watcher_data][event->data];
                if (event->entered != entering)
                    continue;
                assert_int_equal(*generation, entering ? 0 : event->body.generation);
                *generation = entering ? event->body.generation : 0;
            }
        }
        for (int pair = 0; pair < WATCHERS * BODIES; pair++) {
            const int watcher = pair / BODIES, index = pair % BODIES;
            assert_int_equal(known[watcher][index] != 0, is_in_range(&made, index, posts[watcher], &range,
                                                                     was_in[watcher][index] ? range.margin : 0));
        }
        heard += (long)count;
    }
    assert_true(heard > 200 && failures > 3);
    close_crowd(&made);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(bodies_that_rush_together_never_overlap_but_storeys_do_not_meet) {
    enum { RUNNERS = 60 };
    model plain = actor_yard(40);
    model_add_box(&plain, -40, 290, -40, 40, 300, 40);
    model_add_box(&plain, 3, 0, -6, 4, 290, 6);
    actor made = actor_open(plain, NULL, NULL);
    vxs_neighbours *set;
    vxs_character runners[RUNNERS + 1];
    vxs_body_id ids[RUNNERS + 1];
    vxs_point at[RUNNERS + 1];
    assert_ok(vxs_neighbours_create(made.world, &set, NULL));
    for (int index = 0; index <= RUNNERS; index++) {
        at[index] = (vxs_point){15 * cos(index * 0.1), index == RUNNERS ? 3 : 0, 15 * sin(index * 0.1)};
        assert_ok(vxs_character_place(made.query, made.profile, at[index], &runners[index]));
        assert_ok(vxs_body_add(set, &(vxs_body_def){sizeof(vxs_body_def), .at = at[index]}, &ids[index], NULL));
    }
    long contacts = 0;
    for (int tick = 0; tick < 200; tick++) {
        for (int index = 0; index <= RUNNERS; index++) {
            vxs_tick done;
            const vxs_input input = vxs_input_make(made.profile, (vxs_point){-9 * at[index].x, 0, -9 * at[index].z}, 0);
            assert_ok(vxs_body_step(set, ids[index], 0, made.query, made.profile, &runners[index], input, &done));
            at[index] = done.point;
            contacts += runners[index].contacts & VXS_CONTACT_BODY;
            for (int other = 0; other < RUNNERS && index < RUNNERS; other++)
                assert_true(other == index || point_distance(at[index], at[other]) > 0.499);
        }
    }
    for (int index = 0; index <= RUNNERS; index++)
        assert_true(hypot(at[index].x, at[index].z) < (index == RUNNERS ? 0.01 : 5));
    assert_true(contacts > 1000);
    vxs_neighbours_destroy(set);
    actor_close(&made);
}

TEST(a_character_goes_round_one_body_leaves_one_that_it_is_in_and_cannot_dash_through) {
    actor made = actor_open(actor_yard(40), NULL, NULL);
    const vxs_body post = {{0, 0, 0}, 0.5, 2};
    const struct {
        vxs_point from;
        double dash, least, most;
    } cases[] = {{{-3, 0, 0.2}, 0, 5, 7}, {{0.1, 0, 0}, 0, 10, 10.2}, {{-3, 0, 0}, 200, -0.76, -0.75}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        actor_place(&made, cases[index].from);
        actor_push(&made, (vxs_point){cases[index].dash, 0, 0}, cases[index].dash > 0);
        for (int tick = 0; tick < 40; tick++) {
            assert_ok(vxs_character_step(made.query, made.profile, &made.body,
                                         vxs_input_make(made.profile, (vxs_point){5, 0, 0}, 0), &post, 1, &made.tick));
            vxs_ruling ruling;
            assert_ok(vxs_claim_check(made.query, made.profile, &made.tracker, made.tick.point, 1, 0, &ruling));
            assert_int_equal(ruling.verdict, VXS_VERDICT_ACCEPTED);
        }
        assert_that(made.tick.point.x >= cases[index].least && made.tick.point.x <= cases[index].most, "%g",
                    made.tick.point.x);
    }
    actor_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bodies_in_range_are_those_on_its_storey_nearest_first),
        cmocka_unit_test(a_sweep_finds_the_bodies_that_it_enters),
        cmocka_unit_test(events_keep_each_watcher_up_to_date_also_when_memory_runs_out),
        cmocka_unit_test(bodies_that_rush_together_never_overlap_but_storeys_do_not_meet),
        cmocka_unit_test(a_character_goes_round_one_body_leaves_one_that_it_is_in_and_cannot_dash_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
