// What the rules promise of rays, case by case. Cells are 0.5 m and steps 0.01 m.
#include "support/check.h"
#include "support/heap.h"
#include "support/model.h"

typedef struct stage {
    vxs_world *world;
    vxs_query *query;
} stage;

/// Each box is x0, bottom, z0, x1, top, z1, in cells and steps.
static stage stage_boxes(const int32_t boxes[][6], size_t count) {
    model plain = model_create(-40, -40, 80, 80);
    for (const int32_t(*box)[6] = boxes; box < boxes + count; box++)
        model_add_box(&plain, (*box)[0], (*box)[1], (*box)[2], (*box)[3], (*box)[4], (*box)[5]);
    stage made = {model_world(&plain, 32, NULL), NULL};
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    model_destroy(&plain);
    return made;
}

#define STAGE(...)                                                                                                     \
    stage_boxes((const int32_t[][6]){__VA_ARGS__}, sizeof((int32_t[][6]){__VA_ARGS__}) / sizeof(int32_t[6]))
#define FLOOR                                                                                                          \
    { -40, -10, -40, 40, 0, 40 }
#define AT(...) ((vxs_point){__VA_ARGS__})

static void strike(stage made) {
    vxs_query_destroy(made.query);
    vxs_world_destroy(made.world);
}

/// Also checks that the way back and both sight checks agree.
static vxs_hit cast(stage made, vxs_point from, vxs_point to) {
    vxs_hit hit, back;
    bool clear, clear_back;
    assert_ok(vxs_ray_cast(made.query, from, to, 0, &hit));
    assert_ok(vxs_ray_cast(made.query, to, from, 0, &back));
    assert_ok(vxs_sight_check(made.query, from, to, 0, &clear));
    assert_ok(vxs_sight_check(made.query, to, from, 0, &clear_back));
    assert_true(back.hit == hit.hit && clear == !hit.hit && clear_back == clear);
    return hit;
}

static void assert_hit(vxs_hit hit, double distance, vxs_point normal) {
    assert_true(hit.hit && !hit.inside && hit.layer == VXS_LAYER_GROUND);
    assert_near(hit.distance, distance, 1e-9);
    assert_true(hit.normal.x == normal.x && hit.normal.y == normal.y && hit.normal.z == normal.z);
}

TEST(each_face_is_hit_with_its_own_normal) {
    stage cube = STAGE({0, 0, 0, 2, 100, 2});
    assert_hit(cast(cube, AT(-3, 0.5, 0.5), AT(3, 0.5, 0.5)), 3, AT(-1, 0, 0));
    assert_hit(cast(cube, AT(3, 0.5, 0.5), AT(-3, 0.5, 0.5)), 2, AT(1, 0, 0));
    assert_hit(cast(cube, AT(0.5, -3, 0.5), AT(0.5, 3, 0.5)), 3, AT(0, -1, 0));
    assert_hit(cast(cube, AT(0.5, 3, 0.5), AT(0.5, -3, 0.5)), 2, AT(0, 1, 0));
    assert_hit(cast(cube, AT(0.5, 0.5, -3), AT(0.5, 0.5, 3)), 3, AT(0, 0, -1));
    assert_hit(cast(cube, AT(0.5, 0.5, 3), AT(0.5, 0.5, -3)), 2, AT(0, 0, 1));
    // Where cells meet on a flat face, the face between them is not the one that is hit.
    assert_hit(cast(cube, AT(-0.5, 2, -0.5), AT(1.5, 0, 1.5)), sqrt(3), AT(0, 1, 0));
    assert_hit(cast(cube, AT(-1, 0.5, -0.5), AT(1, 0.5, 1.5)), sqrt(2), AT(-1, 0, 0));
    assert_hit(cast(cube, AT(-0.5, 0.5, -1), AT(1.5, 0.5, 1)), sqrt(2), AT(0, 0, -1));
    strike(cube);
}

TEST(starting_or_ending_on_a_surface_misses_and_starting_inside_hits) {
    stage room = STAGE(FLOOR, {2, 0, 2, 4, 300, 4});
    assert_false(cast(room, AT(0, 0, 0), AT(-5, 1, 3)).hit);
    assert_false(cast(room, AT(1, 1, 1.5), AT(-5, 1, 3)).hit);
    assert_false(cast(room, AT(1, 3, 1), AT(-5, 1, 3)).hit);
    assert_false(cast(room, AT(1, 1, 1.5), AT(1, 1, 1.5)).hit);
    assert_hit(cast(room, AT(0, 0, 0), AT(1, -1, 0)), 0, AT(0, 1, 0));
    const vxs_point ends[] = {{7, 1, 7}, {1.5, 1, 1.5}};
    for (int index = 0; index < 2; index++) {
        vxs_hit hit = cast(room, AT(1.5, 1, 1.5), ends[index]);
        assert_true(hit.hit && hit.inside && hit.distance == 0 && hit.point.x == 1.5);
        assert_true(hit.normal.x == 0 && hit.normal.y == 0 && hit.normal.z == 0);
    }
    strike(room);
}

TEST(a_ray_along_a_surface_lies_in_the_cell_that_starts_there) {
    stage room = STAGE(FLOOR, {2, 0, 2, 4, 300, 4}, {-20, 250, -20, -10, 260, -10});
    assert_false(cast(room, AT(-9, 0, 7.3), AT(18, 0, 3)).hit);
    assert_false(cast(room, AT(-9, 0, 0), AT(18, 0, 0)).hit);
    assert_hit(cast(room, AT(-9, 0, 1.5), AT(18, 0, 1.5)), 10, AT(-1, 0, 0));
    assert_false(cast(room, AT(2, 1, -5), AT(2, 1, 5)).hit);
    assert_false(cast(room, AT(2, 0, -5), AT(2, 0, 5)).hit);
    assert_true(cast(room, AT(1, 1, -5), AT(1, 1, 5)).hit);
    assert_true(cast(room, AT(-12, 2.5, -7), AT(0, 2.5, -8)).hit);
    assert_hit(cast(room, AT(2, 5, 1.5), AT(2, -5, 1.5)), 5, AT(0, 1, 0));
    strike(room);
}

TEST(an_upright_ray_on_a_slope_sees_its_own_column) {
    stage slope = STAGE(FLOOR, {-1, 0, 0, 0, 5, 1}, {0, 0, -1, 1, 7, 0}, {-1, 0, -1, 0, 12, 0});
    assert_false(cast(slope, AT(0, 0, 0), AT(0, 9, 0)).hit);
    assert_hit(cast(slope, AT(0, 9, 0), AT(0, -1, 0)), 9, AT(0, 1, 0));
    strike(slope);
}

TEST(no_ray_slips_between_solids_that_touch) {
    // Each pair meets at the origin: along an upright edge, along a level one, and in one point.
    stage pairs[] = {
        STAGE({-1, -50, 0, 0, 50, 1}, {0, -50, -1, 1, 50, 0}), STAGE({0, -50, 0, 1, 50, 1}, {-1, -50, -1, 0, 50, 0}),
        STAGE({-1, 0, -1, 0, 50, 1}, {0, -50, -1, 1, 0, 1}),   STAGE({-1, 0, -1, 1, 50, 0}, {-1, -50, 0, 1, 0, 1}),
        STAGE({0, 0, 0, 1, 50, 1}, {-1, -50, -1, 0, 0, 0}),    STAGE({-1, 0, 0, 0, 50, 1}, {0, -50, -1, 1, 0, 0}),
        STAGE({0, -50, 0, 1, 0, 1}, {-1, 0, -1, 0, 50, 0}),    STAGE({0, 0, -1, 1, 50, 0}, {-1, -50, 0, 0, 0, 1})};
    for (size_t pair = 0; pair < sizeof pairs / sizeof *pairs; pair++) {
        for (int x = -2; x <= 2; x++)
            for (int y = -2; y <= 2; y++)
                for (int z = -2; z <= 2; z++)
                    assert_that((!x && !y && !z) || cast(pairs[pair], AT(x, y, z), AT(-x, -y, -z)).hit,
                                "pair %zu lets through the ray from %d %d %d\n", pair, x, y, z);
        strike(pairs[pair]);
    }
}

TEST(a_ray_may_cross_the_whole_grid) {
    stage wall = STAGE({2, 0, -4, 4, 300, 4});
    vxs_hit hit = cast(wall, AT(-6e7, 1, 0.25), AT(6e7, 1, 0.25));
    assert_true(hit.hit && hit.point.x == 1 && hit.normal.x == -1);
    assert_near(hit.distance, 6e7 + 1, 1e-6);
    assert_false(cast(wall, AT(-6e7, 1, -5.9e7), AT(6e7, 1, 6e7)).hit);
    assert_near(cast(wall, AT(1.25, 1e6, 0.25), AT(1.25, -1e6, 0.25)).point.y, 3, 0);
    strike(wall);
}

TEST(an_empty_world_stops_no_ray) {
    stage nothing = STAGE({0, 0, 0, 0, 0, 0});
    assert_false(cast(nothing, AT(0, 1, 0), AT(0, -1, 0)).hit);
    assert_false(cast(nothing, AT(-900, 1, 30), AT(700, -1, -20)).hit);
    strike(nothing);
}

TEST(only_the_layers_asked_for_stop_a_ray) {
    model plain = model_create(0, 0, 3, 1);
    for (uint32_t layer = 0; layer < 3; layer++)
        model_add(&plain, 2 - (int32_t)layer, 0,
                  (vxsi_span){0, 100, vxsi_traits_make(layer, 0, 0) | layer << VXSI_LAYER_SHIFT});
    stage row = {model_world(&plain, 32, NULL), NULL};
    assert_ok(vxs_query_create(row.world, &row.query, NULL));
    const uint32_t first_met[] = {0, 0, 1, 1, 2, 2, 2, 2};
    for (uint32_t layers = 0; layers < 8; layers++) {
        vxs_hit hit;
        assert_ok(vxs_ray_cast(row.query, AT(-1, 0.5, 0.2), AT(3, 0.5, 0.3), layers, &hit));
        assert_int_equal(hit.material, first_met[layers]);
        assert_int_equal(hit.layer, 1U << first_met[layers]);
    }
    strike(row);
    model_destroy(&plain);
}

TEST(a_bad_ray_is_refused_with_a_cause) {
    stage room = STAGE(FLOOR);
    const vxs_point bad[] = {{NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, 7e7}, {0, -2e6, 0}};
    vxs_hit hit;
    for (int index = 0; index < 4; index++) {
        bool clear = true;
        assert_int_equal(vxs_ray_cast(room.query, bad[index], AT(0, -1, 0), 0, &hit), VXS_INVALID);
        assert_true(hit.status == VXS_INVALID && !hit.hit);
        assert_int_equal(vxs_sight_check(room.query, AT(0, 1, 0), bad[index], 0, &clear), VXS_INVALID);
        assert_false(clear);
        assert_non_null(strstr(vxs_query_get_cause(room.query), "point"));
    }
    assert_int_equal(vxs_ray_cast(room.query, AT(0, 1, 0), AT(0, -1, 0), 8, &hit), VXS_INVALID);
    assert_non_null(strstr(vxs_query_get_cause(room.query), "blocked_by"));
    strike(room);
}

TEST(batches_give_the_single_answers_and_nothing_is_allocated) {
    enum { RAYS = 2000, BAD = 700 };
    static vxs_segment rays[RAYS];
    static vxs_hit hits[RAYS];
    static bool clear[RAYS];
    rng random = {1};
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    model plain = model_random(&random, 500);
    stage land = {model_world(&plain, 64, &runtime), NULL};
    assert_ok(vxs_query_create(land.world, &land.query, NULL));
    assert_true(vxs_world_get_info(land.world).memory_bytes > 1 << 20); // Large enough to be fetched ahead.
    for (vxs_segment *ray = rays; ray < rays + RAYS; ray++) {
        ray->from = AT(plain.x / 2.0 + random_real(&random, -40, 290), random_real(&random, 0, 9),
                       plain.z / 2.0 + random_real(&random, -40, 290));
        ray->to = AT(ray->from.x + random_real(&random, -20, 20), random_real(&random, 0, 9), ray->from.z + 5);
    }
    rays[BAD].from.z = NAN;
    long calls = heap.calls, hit_count = 0;
    assert_ok(vxs_ray_cast_batch(land.query, rays, BAD, 0, hits));
    assert_ok(vxs_sight_check_batch(land.query, NULL, 0, 0, NULL));
    assert_int_equal(vxs_ray_cast_batch(land.query, rays, RAYS, 0, hits), VXS_INVALID);
    assert_int_equal(vxs_sight_check_batch(land.query, rays, RAYS, 0, clear), VXS_INVALID);
    for (int index = 0; index < RAYS; index++) {
        vxs_hit hit;
        assert_int_equal(vxs_ray_cast(land.query, rays[index].from, rays[index].to, 0, &hit), hits[index].status);
        assert_memory_equal(&hit, &hits[index], offsetof(vxs_hit, inside) + sizeof hit.inside);
        assert_int_equal(clear[index], !hit.hit && index != BAD);
        hit_count += hit.hit;
    }
    assert_true(hit_count > RAYS / 10 && hit_count < RAYS * 9 / 10);
    assert_int_equal(heap.calls, calls);
    strike(land);
    model_destroy(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_face_is_hit_with_its_own_normal),
        cmocka_unit_test(starting_or_ending_on_a_surface_misses_and_starting_inside_hits),
        cmocka_unit_test(a_ray_along_a_surface_lies_in_the_cell_that_starts_there),
        cmocka_unit_test(an_upright_ray_on_a_slope_sees_its_own_column),
        cmocka_unit_test(no_ray_slips_between_solids_that_touch),
        cmocka_unit_test(a_ray_may_cross_the_whole_grid),
        cmocka_unit_test(an_empty_world_stops_no_ray),
        cmocka_unit_test(only_the_layers_asked_for_stop_a_ray),
        cmocka_unit_test(a_bad_ray_is_refused_with_a_cause),
        cmocka_unit_test(batches_give_the_single_answers_and_nothing_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
