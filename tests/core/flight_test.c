// The calls for flights, in scenes that are made by hand.
#include "support/aloft.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/partial.h"
#include "support/shapes.h"

#include <string.h>

static const vxs_agent bird = {sizeof bird, .radius = 0.25, .height = 0.5};
static const vxs_flight_options for_bird = {sizeof for_bird, .agent = &bird};
static const vxs_point west = {2, 1, 2}, east = {37, 1, 9};

/// A hall of 40 x 10 m, which a wall at x = 20 cuts in two. That has a window 1.5 m square, from z = 1 and y = 3.
static void add_hall(shapes *scene) {
    shapes_box(scene, 0, -1, 0, 40, 0, 10);
    shapes_box(scene, 0, 6, 0, 40, 7, 10);
    shapes_box(scene, 20, 0, 0, 21, 6, 1);
    shapes_box(scene, 20, 0, 2.5, 21, 6, 10);
    shapes_box(scene, 20, 0, 1, 21, 3, 2.5);
    shapes_box(scene, 20, 4.5, 1, 21, 6, 2.5);
}

static const vxs_object_def shutter = {sizeof shutter, .min = {20, 3, 1}, .max = {20.5, 4.5, 2.5}};

typedef struct rig {
    vxs_world *world;
    vxs_instance *instance;
    vxs_flier *flier;
    vxs_flight flight;
} rig;

static rig rig_on(vxs_world *world) {
    rig self = {.world = world};
    assert_ok(vxs_instance_create(world, &self.instance, NULL));
    assert_ok(vxs_flier_create(world, &self.flier, NULL));
    vxs_flier_use_instance(self.flier, self.instance);
    return self;
}

static rig rig_in_hall(void) {
    shapes scene = {0};
    add_hall(&scene);
    return rig_on(shapes_bake(&scene));
}

static void rig_release(rig *self) {
    vxs_flier_destroy(self->flier);
    vxs_instance_destroy(self->instance);
    vxs_world_destroy(self->world);
}

static vxs_status cross(rig *self, const vxs_flight_options *options) {
    return vxs_flight_find(self->flier, west, east, options, &self->flight);
}

static vxs_object add(rig *self, vxs_object_def def) {
    vxs_object object;
    assert_ok(vxs_object_add(self->instance, &def, &object, NULL));
    return object;
}

/// Stands for all of an answer.
static uint64_t sum_up(vxs_status status, const vxs_flight *flight) {
    uint64_t sum = (uint64_t)status << 32 | flight->visited;
    for (const vxs_point *at = flight->points; flight->count && at < flight->points + flight->count; at++)
        sum = 31 * sum + (uint64_t)(int64_t)(1e6 * (at->x + 3 * at->y + 7 * at->z));
    return sum;
}

TEST(a_window_passes_what_fits_it_and_the_band) {
    rig self = rig_in_hall();
    vxs_agent body = {sizeof body, .radius = 0.75, .height = 1.5};
    vxs_flight_options options = {sizeof options, .agent = &body, .bottom = 1, .top = 4.5};
    assert_ok(cross(&self, &options));
    assert_int_equal(self.flight.count, 4);
    options.top = 4.49;
    assert_int_equal(cross(&self, &options), VXS_UNREACHABLE);
    options.top = INFINITY;
    body.height = 1.51;
    assert_int_equal(cross(&self, &options), VXS_UNREACHABLE);
    body = (vxs_agent){sizeof body, .radius = 0.76, .height = 1.5};
    assert_int_equal(cross(&self, &options), VXS_UNREACHABLE);
    assert_non_null(strstr(self.flight.reason, "no way"));
    assert_int_equal(self.flight.count, 0);
    body.radius = 0;
    assert_ok(cross(&self, &options));
    rig_release(&self);
}

TEST(an_end_that_does_not_fit_is_named) {
    static const struct {
        vxs_point at;
        const char *cause;
    } ends[] = {{{20.5, 1, 5}, "medium"}, {{19.8, 1, 5}, "medium"}, {{0.2, 1, 5}, "bounds"}, {{5, -5, 5}, "band"}};
    rig self = rig_in_hall();
    const vxs_flight_options options = {sizeof options, .agent = &bird, .bottom = -4, .top = 9};
    for (size_t index = 0; index < 2 * sizeof ends / sizeof *ends; index++) {
        const vxs_point at = ends[index / 2].at;
        assert_int_equal(
            vxs_flight_find(self.flier, index % 2 ? west : at, index % 2 ? at : west, &options, &self.flight),
            VXS_UNREACHABLE);
        assert_non_null(strstr(self.flight.reason, ends[index / 2].cause));
        assert_non_null(strstr(self.flight.reason, index % 2 ? "goal" : "start"));
    }
    assert_ok(vxs_flight_find(self.flier, (vxs_point){19.75, 0, 9.75}, (vxs_point){21.25, 5.5, 9.75}, &options,
                              &self.flight));
    assert_ok(vxs_flight_find(self.flier, west, west, NULL, &self.flight));
    assert_true(self.flight.count == 2 && self.flight.length == 0);
    rig_release(&self);
}

TEST(bad_input_is_refused_and_leaves_the_task) {
    rig self = rig_in_hall();
    const vxs_agent wide = {sizeof wide, .radius = 33, .height = 1}, tall = {sizeof tall, .height = 1e6};
    const struct {
        vxs_flight_options options;
        const char *cause;
    } cases[] = {{{0}, "size"},
                 {{sizeof for_bird, .medium = 3}, "medium"},
                 {{sizeof for_bird, .bottom = 2, .top = 1}, "band"},
                 {{sizeof for_bird, .top = NAN}, "band"},
                 {{sizeof for_bird, .agent = &wide}, "radius"},
                 {{sizeof for_bird, .agent = &tall}, "height"}};
    vxs_error error;
    assert_ok(vxs_flight_begin(self.flier, west, east, &for_bird, NULL));
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_int_equal(vxs_flight_begin(self.flier, west, east, &cases[index].options, &error), VXS_INVALID);
        assert_non_null(strstr(error.message, cases[index].cause));
        assert_int_equal(cross(&self, &cases[index].options), VXS_INVALID);
        assert_int_equal(vxs_flight_check(self.flier, &cases[index].options, &(vxs_flight){&west, .count = 1}),
                         VXS_INVALID);
    }
    assert_int_equal(vxs_flight_find(self.flier, west, (vxs_point){NAN, 0, 0}, NULL, &self.flight), VXS_INVALID);
    assert_int_equal(vxs_flight_check(self.flier, NULL, &self.flight), VXS_INVALID);
    assert_int_equal(vxs_flight_check(self.flier, NULL, &(vxs_flight){&(vxs_point){0, 1e30, 0}, .count = 1}),
                     VXS_INVALID);
    assert_ok(vxs_flight_resume(self.flier, UINT32_MAX, &self.flight));
    assert_int_equal(vxs_flight_resume(self.flier, 1, &self.flight), VXS_CANCELLED);
    assert_ok(vxs_flight_begin(self.flier, west, east, &for_bird, NULL));
    assert_int_equal(vxs_flight_resume(self.flier, 0, &self.flight), VXS_IN_PROGRESS);
    vxs_flight_cancel(self.flier);
    assert_int_equal(vxs_flight_resume(self.flier, 1, &self.flight), VXS_CANCELLED);
    rig_release(&self);
}

TEST(a_gate_stops_other_factions_and_a_snapshot_keeps_it_shut) {
    rig self = rig_in_hall();
    vxs_object_def def = shutter;
    def.role = VXS_ROLE_GATE;
    def.open_to = 2;
    const vxs_object gate = add(&self, def);
    vxs_flight_options ours = for_bird;
    ours.factions = 2;
    assert_int_equal(cross(&self, &for_bird), VXS_UNREACHABLE);
    assert_ok(cross(&self, &ours));
    assert_int_equal(vxs_flight_check(self.flier, &for_bird, &self.flight), VXS_UNREACHABLE);
    const vxs_snapshot *snapshot;
    assert_ok(vxs_instance_snapshot(self.instance, &snapshot, NULL));
    assert_ok(vxs_gate_set(self.instance, gate, VXS_GATE_OPEN, NULL));
    assert_ok(cross(&self, &for_bird));
    vxs_flier_use_snapshot(self.flier, snapshot);
    assert_int_equal(cross(&self, &for_bird), VXS_UNREACHABLE);
    vxs_flier_use_world(self.flier, self.world);
    assert_ok(cross(&self, &for_bird));
    vxs_snapshot_release(snapshot);
    rig_release(&self);
}

TEST(a_flight_goes_stale_only_when_an_edit_cuts_it) {
    rig self = rig_in_hall();
    assert_ok(cross(&self, &for_bird));
    const uint64_t stamp = self.flight.stamp;
    // While the stamp holds, the points are not read.
    assert_ok(vxs_flight_check(self.flier, &for_bird, &(vxs_flight){&(vxs_point){0}, .stamp = stamp, .count = 1}));
    add(&self, (vxs_object_def){sizeof shutter, .min = {2, 0, 8}, .max = {3, 1, 9}});
    assert_ok(vxs_flight_check(self.flier, &for_bird, &self.flight));
    assert_true(self.flight.stamp && self.flight.stamp != stamp);
    const vxs_object object = add(&self, shutter);
    assert_int_equal(vxs_flight_check(self.flier, &for_bird, &self.flight), VXS_UNREACHABLE);
    assert_ok(
        vxs_flight_check(self.flier, &for_bird, &(vxs_flight){self.flight.points + self.flight.count - 2, .count = 2}));
    assert_ok(vxs_object_remove(self.instance, object, NULL));
    assert_ok(vxs_flight_check(self.flier, &for_bird, &self.flight));
    rig_release(&self);
}

static vxs_point random_point(rng *random, const model *ground) {
    return (vxs_point){random_real(random, ground->x, ground->x + ground->width) / 2, random_real(random, 1, 2.5),
                       random_real(random, ground->z, ground->z + ground->depth) / 2};
}

TEST(no_answer_depends_on_the_budget_the_cache_or_the_regions) {
    rng random = {1};
    model ground = model_random(&random, 200);
    rig warm = rig_on(model_world(&ground, 32, NULL)), cold = rig_on(model_world(&ground, 256, NULL));
    const vxs_flight_options options = {sizeof options, .agent = &bird, .top = 3};
    vxs_flier_set_cache(cold.flier, 1);
    int pauses = 0;
    for (int round = 0; round < 30; round++) {
        const vxs_point from = random_point(&random, &ground), to = random_point(&random, &ground);
        const vxs_status verdict = vxs_flight_find(warm.flier, from, to, &options, &warm.flight);
        const uint32_t budget = (uint32_t)random_int(&random, 1, 20);
        vxs_status status = VXS_IN_PROGRESS;
        assert_ok(vxs_flight_begin(cold.flier, from, to, &options, NULL));
        for (uint32_t visited = 0; status == VXS_IN_PROGRESS; visited = cold.flight.visited, pauses++) {
            status = vxs_flight_resume(cold.flier, budget, &cold.flight);
            assert_true(cold.flight.visited <= visited + budget);
        }
        assert_int_equal(sum_up(status, &cold.flight), sum_up(verdict, &warm.flight));
    }
    assert_true(pauses > 100 && vxs_flier_get_cache(cold.flier) < vxs_flier_get_cache(warm.flier));
    rig_release(&warm);
    rig_release(&cold);
    model_destroy(&ground);
}

TEST(only_an_edit_in_its_way_sends_a_search_back) {
    shapes scene = {0};
    add_hall(&scene);
    shapes_box(&scene, 200, 0, 0, 201, 1, 10);
    rig self = rig_on(shapes_bake(&scene));
    assert_ok(cross(&self, &for_bird));
    const uint64_t undisturbed = sum_up(VXS_OK, &self.flight);
    assert_ok(vxs_flight_begin(self.flier, west, east, &for_bird, NULL));
    assert_int_equal(vxs_flight_resume(self.flier, 2, &self.flight), VXS_IN_PROGRESS);
    add(&self, (vxs_object_def){sizeof shutter, .min = {150, 0, 0}, .max = {151, 9, 10}});
    assert_int_equal(sum_up(vxs_flight_resume(self.flier, 999, &self.flight), &self.flight), undisturbed);

    assert_ok(vxs_flight_begin(self.flier, west, east, &for_bird, NULL));
    assert_int_equal(vxs_flight_resume(self.flier, 2, &self.flight), VXS_IN_PROGRESS);
    add(&self, (vxs_object_def){sizeof shutter, VXS_ROLE_CARVE, .min = {19, 0, 0}, .max = {22, 6, 10}});
    assert_ok(vxs_flight_resume(self.flier, 999, &self.flight));
    assert_int_equal(self.flight.count, 2);
    rig_release(&self);
}

/// Two specks set the bounds of an empty world 4 km square.
static rig rig_in_the_open(shapes *scene) {
    shapes_box(scene, 0, -1, 0, 1, 0, 1);
    shapes_box(scene, 3999, -1, 3999, 4000, 0, 4000);
    return rig_on(shapes_bake(scene));
}

TEST(kilometres_take_few_boxes_and_little_memory) {
    shapes scene = {0};
    shapes_box(&scene, 2000, -5000, 0, 2001, 300, 4000);
    rig self = rig_in_the_open(&scene);
    assert_ok(
        vxs_flight_find(self.flier, (vxs_point){50, 0, 100}, (vxs_point){3950, 0, 3900}, &for_bird, &self.flight));
    assert_near(self.flight.length, hypot(2 * hypot(1950, 300), 3800), 30);
    assert_true(self.flight.visited < 1000 && vxs_flier_get_cache(self.flier) < 200000);

    // The ends are close, but the way round is not.
    const vxs_flight_options low = {sizeof low, .agent = &bird, .bottom = -20, .top = 50};
    add(&self, (vxs_object_def){sizeof shutter, VXS_ROLE_CARVE, .min = {1999, 10, 3000}, .max = {2002, 12, 3002}});
    assert_ok(vxs_flight_find(self.flier, (vxs_point){1995, 0, 1000}, (vxs_point){2005, 0, 1000}, &low, &self.flight));
    assert_near(self.flight.length, 4001, 10);
    assert_true(self.flight.visited < 20000 && vxs_flier_get_cache(self.flier) < 2000000);
    rig_release(&self);
}

TEST(a_sealed_end_is_refused_after_a_few_boxes) {
    shapes scene = {0};
    shapes_box(&scene, 3000, 0, 3000, 3020, 10, 3020);
    rig self = rig_in_the_open(&scene);
    const vxs_point inside = {3010, 5, 3010}, outside[] = {{50, 0, 100}, {2990, 5, 3010}};
    for (int index = 0; index < 4; index++) {
        const vxs_point from = index % 2 ? inside : outside[index / 2], to = index % 2 ? outside[index / 2] : inside;
        assert_int_equal(vxs_flight_find(self.flier, from, to, &for_bird, &self.flight), VXS_UNREACHABLE);
        assert_in_range(self.flight.visited, 1, 50);
    }
    rig_release(&self);
}

TEST(the_widest_body_goes_round_a_pillar) {
    model ground = model_create(-200, -200, 400, 400);
    model_add_box(&ground, -200, -1, -200, 200, 0, 200);
    model_add_box(&ground, -2, 0, -2, 2, 9000, 2);
    rig self = rig_on(model_world(&ground, 128, NULL));
    const vxs_agent whale = {sizeof whale, .radius = 32, .height = 20};
    const vxs_flight_options options = {sizeof options, .agent = &whale};
    const vxs_point from = {-25, 0, -25}, to = {25, 0, 25};
    assert_ok(vxs_flight_find(self.flier, from, to, &options, &self.flight));
    aloft_check(&ground, self.world->cells, &options, from, to, &self.flight);
    assert_near(self.flight.length, 108, 4);
    rig_release(&self);
    model_destroy(&ground);
}

static bool is_not_middle(void *user, vxs_region region) {
    return region.x != *(int32_t *)user;
}

TEST(a_missing_region_is_named_only_if_it_matters) {
    model ground = model_create(0, 0, 160, 20);
    model_add_box(&ground, 0, -1, 0, 160, 0, 20);
    vxs_world *whole = model_world(&ground, 32, NULL);
    rig self = rig_on(partial_world(whole, is_not_middle, &(int32_t){2}));
    const vxs_point ends[] = {west, {70, 1, 5}};
    assert_int_equal(vxs_flight_find(self.flier, ends[0], ends[1], &for_bird, &self.flight), VXS_NOT_LOADED);
    assert_true(self.flight.missing.x == 2 && self.flight.missing.z == 0);
    self.flight = (vxs_flight){ends, .count = 2};
    assert_int_equal(vxs_flight_check(self.flier, &for_bird, &self.flight), VXS_NOT_LOADED);
    assert_int_equal(self.flight.missing.x, 2);
    add(&self, (vxs_object_def){sizeof shutter, .min = {60, -9, 0}, .max = {61, 9, 10}});
    const vxs_flight_options low = {sizeof low, .agent = &bird, .top = 5};
    assert_int_equal(vxs_flight_find(self.flier, ends[0], ends[1], &low, &self.flight), VXS_UNREACHABLE);
    rig_release(&self);
    vxs_world_destroy(whole);
    model_destroy(&ground);
}

static vxs_world *bake_hall_in(uint32_t frame) {
    shapes scene = {0};
    add_hall(&scene);
    for (vxs_point *corners = scene.corners; corners < scene.corners + 3 * (size_t)scene.count; corners += 3) {
        const vxs_point mirrored[] = {corners[0], corners[frame ? 2 : 1], corners[frame ? 1 : 2]};
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = vxs_point_convert(mirrored[corner], VXS_FRAME_GLTF, frame);
    }
    const vxs_bake_options options = {sizeof options, .cell = 0.5 * vxs_frame_get_metre(frame), .frame = frame};
    vxs_world *world;
    assert_ok(shapes_bake_with(&scene, &options, NULL, &world, NULL));
    shapes_release(&scene);
    return world;
}

TEST(every_frame_has_the_same_flight) {
    rig usual = rig_in_hall();
    assert_ok(cross(&usual, &for_bird));
    for (uint32_t frame = VXS_FRAME_UNITY; frame <= VXS_FRAME_UNREAL; frame++) {
        rig self = rig_on(bake_hall_in(frame));
        const double metre = vxs_frame_get_metre(frame);
        const vxs_agent body = {sizeof body, .radius = bird.radius * metre, .height = bird.height * metre};
        vxs_flight_options options = {sizeof options, .agent = &body, .top = 5 * metre};
        const vxs_point from = vxs_point_convert(west, 0, frame), to = vxs_point_convert(east, 0, frame);
        assert_ok(vxs_flight_find(self.flier, from, to, &options, &self.flight));
        assert_near(self.flight.length / metre, usual.flight.length, 0.2);
        vxs_point points[8];
        assert_in_range(self.flight.count, 3, 8);
        for (uint32_t index = 0; index < self.flight.count; index++)
            points[index] = vxs_point_convert(self.flight.points[index], frame, VXS_FRAME_GLTF);
        assert_ok(vxs_flight_check(usual.flier, &for_bird, &(vxs_flight){points, .count = self.flight.count}));
        options.top = 3.4 * metre;
        assert_int_equal(vxs_flight_find(self.flier, from, to, &options, &self.flight), VXS_UNREACHABLE);

        assert_ok(vxs_flight_begin(self.flier, from, to, &options, NULL));
        vxs_flier_use_world(self.flier, usual.world);
        assert_int_equal(vxs_flight_resume(self.flier, 1, &self.flight), VXS_INVALID);
        rig_release(&self);
    }
    rig_release(&usual);
}

TEST(any_allocation_may_fail_and_a_warm_flier_makes_none) {
    model ground = model_create(0, 0, 150, 12);
    for (int32_t x = 0; x < 150; x++)
        model_add_box(&ground, x, -100, 0, x + 1, x == 70 ? 5000 : x % 7, 12);
    model_carve(&ground, 70, 9, 200, 300);
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    vxs_world *world = model_world(&ground, 32, &runtime);
    const vxs_point to = {72, 1, 1};
    const long blocks = heap.live_blocks;
    uint64_t answer = 0;
    long failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        heap.failing_call = heap.calls + failures + 1;
        vxs_flier *flier;
        vxs_flight flight;
        vxs_status status = vxs_flier_create(world, &flier, NULL);
        status = flier ? vxs_flight_find(flier, west, to, &for_bird, &flight) : status;
        has_failed = heap.calls >= heap.failing_call;
        assert_int_equal(status, has_failed ? VXS_NO_MEMORY : VXS_OK);
        heap.failing_call = 0;
        for (int again = 0; flier && again < 3; again++) {
            const long calls = heap.calls;
            assert_ok(vxs_flight_find(flier, west, to, &for_bird, &flight));
            answer = answer ? answer : sum_up(VXS_OK, &flight);
            assert_int_equal(sum_up(VXS_OK, &flight), answer);
            assert_true(again < 2 || heap.calls == calls);
        }
        vxs_flier_destroy(flier);
        assert_int_equal(heap.live_blocks, blocks);
    }
    assert_true(failures > 20);
    vxs_world_destroy(world);
    model_destroy(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_passes_what_fits_it_and_the_band),
        cmocka_unit_test(an_end_that_does_not_fit_is_named),
        cmocka_unit_test(bad_input_is_refused_and_leaves_the_task),
        cmocka_unit_test(a_gate_stops_other_factions_and_a_snapshot_keeps_it_shut),
        cmocka_unit_test(a_flight_goes_stale_only_when_an_edit_cuts_it),
        cmocka_unit_test(no_answer_depends_on_the_budget_the_cache_or_the_regions),
        cmocka_unit_test(only_an_edit_in_its_way_sends_a_search_back),
        cmocka_unit_test(kilometres_take_few_boxes_and_little_memory),
        cmocka_unit_test(a_sealed_end_is_refused_after_a_few_boxes),
        cmocka_unit_test(the_widest_body_goes_round_a_pillar),
        cmocka_unit_test(a_missing_region_is_named_only_if_it_matters),
        cmocka_unit_test(every_frame_has_the_same_flight),
        cmocka_unit_test(any_allocation_may_fail_and_a_warm_flier_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
