// Checking a world, comparing two, and making a coarser one.
#include "support/check.h"
#include "support/stage.h"

enum { FAULTS = 32 };

/// A yard inside air walls, with a tower that nobody can climb.
static stage make_arena(void) {
    stage level = stage_create();
    shapes_box(&level.parts[PART_GROUND], -20, -1, -20, 20, 0, 20);
    shapes_box(&level.parts[PART_GROUND], 5, 0, 5, 9, 6, 9);
    for (int side = 0; side < 2; side++) {
        shapes_box(&level.parts[PART_AIR_WALL], -20 + 39 * side, 0, -20, -19 + 39 * side, 12, 20);
        shapes_box(&level.parts[PART_AIR_WALL], -20, 0, -20 + 39 * side, 20, 12, -19 + 39 * side);
    }
    stage_spawn(&level, 0, 0, 0);
    stage_point(&level, "shop", -10, 0, 3);
    return level;
}

static uint32_t check(stage *level, const vxs_check_options *options, vxs_fault *faults) {
    vxs_world *world = stage_bake(level);
    uint32_t count;
    assert_ok(vxs_world_check(world, options, NULL, faults, FAULTS, &count, NULL));
    vxs_world_destroy(world);
    return count;
}

TEST(points_must_have_floors_and_reach_each_other_both_ways) {
    vxs_fault faults[FAULTS];
    stage level = make_arena();
    assert_int_equal(check(&level, NULL, faults), 0);
    stage_point(&level, "flag", 7, 6, 7);
    assert_int_not_equal(check(&level, NULL, faults), 0);
    assert_true(faults->kind == VXS_FAULT_UNREACHABLE && (faults->landmark == 2 || faults->other == 2));
    level.links[level.scene.link_count++] = (vxs_link){"lift", {4, 0, 7}, {6, 6, 7}, false};
    assert_int_equal(check(&level, NULL, faults), 1);
    assert_true(faults->kind == VXS_FAULT_UNREACHABLE && faults->landmark == 2 && faults->other == 1);
    level.links[0].both_ways = true;
    assert_int_equal(check(&level, NULL, faults), 0);
    stage_point(&level, "cloud", -5, 9, 0);
    assert_int_equal(check(&level, NULL, faults), 1);
    assert_true(faults->kind == VXS_FAULT_NO_FLOOR && faults->landmark == 3);

    level.scene.landmark_count = 0;
    vxs_world *bare = stage_bake(&level);
    assert_int_equal(vxs_world_check(bare, NULL, NULL, faults, FAULTS, &(uint32_t){0}, NULL), VXS_INVALID);
    vxs_world_destroy(bare);
    stage_release(&level);
}

TEST(a_gap_in_the_fence_leaks_if_a_player_can_get_to_it) {
    vxs_fault faults[FAULTS];
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    vxs_check_options options = {.size = sizeof options, .abilities = &can};
    stage level = make_arena();
    stage_edit(&level, VXS_HAND_CARVE, (vxs_point){19, 0, 2}, (vxs_point){20, 12, 5})->layer = VXS_LAYER_AIR_WALL;
    assert_int_equal(check(&level, &options, faults), 1);
    assert_true(faults->kind == VXS_FAULT_LEAK && faults->at.x > 19 && faults->at.z > 2 && faults->at.z < 5);
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){18, 0, 1}, (vxs_point){20, 0.9, 6});
    assert_int_equal(check(&level, &options, faults), 1);
    can.jump_height = 0;
    assert_int_equal(check(&level, &options, faults), 0);
    stage_edit(&level, VXS_HAND_CARVE, (vxs_point){-9, -2, -9}, (vxs_point){-7, 1, -7});
    assert_int_equal(check(&level, &options, faults), 1);
    assert_near(faults->at.x, -8, 1.5);
    options.open_edges = 1;
    assert_int_equal(check(&level, &options, faults), 0);
    stage_release(&level);
}

TEST(a_body_of_any_radius_jumps_a_rim_that_is_low_enough) {
    vxs_fault faults[FAULTS];
    vxs_agent agent = VXS_AGENT_DEFAULT;
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    const vxs_check_options options = {.size = sizeof options, .agent = &agent, .abilities = &can};
    stage level = stage_create();
    stage_edit(&level, VXS_HAND_ADD, (vxs_point){-1, -1, -1}, (vxs_point){5, 2, 5});
    stage_edit(&level, VXS_HAND_CARVE, (vxs_point){0, 0, 0}, (vxs_point){4, 3, 4});
    stage_spawn(&level, 2, 0, 2);
    for (int tenths = 1; tenths <= 10; tenths += 3) {
        agent.radius = tenths / 10.0;
        can.jump_height = 2;
        assert_int_not_equal(check(&level, &options, faults), 0);
        assert_int_equal(faults->kind, VXS_FAULT_LEAK);
        can.jump_height = 1;
        assert_int_equal(check(&level, &options, faults), 0);
    }
    stage_release(&level);
}

static stage make_rubble(uint64_t seed) {
    rng random = {seed};
    stage level = stage_create();
    level.options.height_step = 0.25;
    shapes_box(&level.parts[PART_GROUND], -20, -1, -20, 20, 0, 20);
    shapes_rubble(&level.parts[PART_GROUND], &random, 100, 16, 3);
    shapes_rubble(&level.parts[PART_AIR_WALL], &random, 10, 16, 3);
    shapes_sheet(&level.parts[PART_WATER], -9, -9, 9, 9, 0.5);
    return level;
}

static vxs_query *open_query(const vxs_world *world) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    return query;
}

enum { SIDE = 88, STEPS = 200 }; // Cells and height steps, round the origin.

static vxs_point middle_of(int cell) {
    const int row = cell / SIDE;
    return (vxs_point){(cell % SIDE + 0.5 - SIDE / 2.0) / 2, 0, (row + 0.5 - SIDE / 2.0) / 2};
}

static double height_of(int step) {
    return (step + 0.5 - STEPS / 2.0) / 4;
}

static bool columns_match(const column *a, const column *b) {
    bool same = a->count == b->count;
    for (const vxs_span *p = a->spans, *q = b->spans; same && p < a->spans + a->count; p++, q++)
        same = p->bottom == q->bottom && p->top == q->top && p->layer == q->layer && p->material == q->material &&
               p->top_slope == q->top_slope && p->flattest_slope == q->flattest_slope;
    return same;
}

TEST(a_diff_counts_the_columns_and_voxels_that_differ_whatever_the_regions) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        stage level = make_rubble(seed);
        vxs_world *before = stage_bake(&level);
        shapes_rubble(&level.parts[PART_GROUND], &(rng){seed + 9}, 6, 16, 3);
        stage_edit(&level, VXS_HAND_CARVE, (vxs_point){-2, -0.5, -2}, (vxs_point){2, 3, 2});
        level.options.region = seed % 2 ? 32 : 64;
        vxs_world *after = stage_bake(&level);
        vxs_diff *diff;
        uint32_t count;
        assert_ok(vxs_world_diff(before, after, NULL, &diff, NULL));
        const vxs_difference *patches = vxs_diff_get(diff, &count);
        vxs_difference sum = {0};
        for (const vxs_difference *patch = patches; patch < patches + count; patch++) {
            sum.columns += patch->columns;
            sum.added += patch->added;
            sum.removed += patch->removed;
        }
        vxs_query *old = open_query(before), *new = open_query(after);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            const vxs_point at = middle_of(cell);
            const column was = column_at(old, at.x, at.z), is = column_at(new, at.x, at.z);
            if (columns_match(&was, &is))
                continue;
            sum.columns--;
            for (int step = 0; step < STEPS; step++) {
                const uint32_t had = layer_in(&was, height_of(step)), has = layer_in(&is, height_of(step));
                sum.added -= (has && has != had) / 16.0;
                sum.removed -= (had && has != had) / 16.0;
            }
        }
        assert_true(count > 0);
        assert_int_equal(sum.columns, 0);
        assert_near(sum.added, 0, 0);
        assert_near(sum.removed, 0, 0);
        vxs_query_destroy(old);
        vxs_query_destroy(new);
        vxs_diff_destroy(diff);
        vxs_world_destroy(before);
        vxs_world_destroy(after);
        stage_release(&level);
    }
}

TEST(a_diff_names_the_flags_zones_links_and_points_that_changed) {
    stage level = make_arena();
    level.links[level.scene.link_count++] = (vxs_link){"lift", {4, 0, 7}, {6, 6, 7}, false};
    vxs_world *before = stage_bake(&level);
    level.scene.link_count = 0;
    level.materials[EARTH].flags = 9;
    level.landmarks[1].at.x++;
    level.zones[level.scene.zone_count++] =
        (vxs_zone_def){{.name = "pit"}, .patches = (double[]){0, 0, 2, 2}, .patch_count = 1};
    vxs_world *after = stage_bake(&level);
    vxs_diff *diff;
    uint32_t count;
    assert_ok(vxs_world_diff(before, after, NULL, &diff, NULL));
    const vxs_difference *found = vxs_diff_get(diff, &count);
    assert_int_equal(count, 4);
    for (uint32_t index = 0; index < count; index++) {
        assert_string_equal(found[index].name, ((const char *[]){"earth", "pit", "lift", "shop"}[index]));
        assert_true(found[index].was == (index != 1) && found[index].is == (index != 2));
    }
    vxs_diff_destroy(diff);
    assert_ok(vxs_world_diff(after, after, NULL, &diff, NULL));
    vxs_diff_get(diff, &count);
    assert_int_equal(count, 0);
    vxs_diff_destroy(diff);
    vxs_world_destroy(after);
    level.options.cell = 0.25;
    after = stage_bake(&level);
    assert_int_equal(vxs_world_diff(before, after, NULL, &diff, NULL), VXS_INVALID);
    vxs_world_destroy(before);
    vxs_world_destroy(after);
    stage_release(&level);
}

static void assert_covers(vxs_query *coarse, vxs_query *fine) {
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        const vxs_point at = middle_of(cell);
        const column small = column_at(fine, at.x, at.z), large = column_at(coarse, at.x, at.z);
        for (int step = 0; step < STEPS; step++) {
            // Ground wins over air walls, and they over water.
            const uint32_t had = layer_in(&small, height_of(step)), has = layer_in(&large, height_of(step));
            assert_that(!had || (has && has <= had), "%g, %g, %g\n", at.x, height_of(step), at.z);
        }
        uint32_t had, has;
        assert_ok(vxs_zones_find(fine, at, NULL, 0, &had));
        assert_ok(vxs_zones_find(coarse, at, NULL, 0, &has));
        assert_true(has >= had);
    }
}

TEST(a_coarser_world_covers_the_fine_one_and_takes_less_memory) {
    static const uint32_t factors[][2] = {{1, 1}, {2, 1}, {3, 5}, {4, 4}, {64, 2}};
    stage level = make_rubble(7);
    level.zones[level.scene.zone_count++] =
        (vxs_zone_def){{.name = "field"}, (double[]){-19, -3, 11, -17, 2, 18}, .corner_count = 3};
    stage_point(&level, "well", 1, 0, 2);
    vxs_world *fine = stage_bake(&level), *coarse;
    for (size_t index = 0; index < sizeof factors / sizeof *factors; index++) {
        assert_ok(vxs_world_coarsen(fine, factors[index][0], factors[index][1], NULL, &coarse, NULL));
        const vxs_world_info was = vxs_world_get_info(fine), is = vxs_world_get_info(coarse);
        assert_true(is.cell == 0.5 * factors[index][0] && is.height_step == 0.25 * factors[index][1]);
        assert_true(index ? is.memory_bytes < was.memory_bytes : is.hash == was.hash);
        assert_true(is.landmarks == 1 && is.max.y < was.max.y + is.height_step && is.max.x < was.max.x + is.cell);
        vxs_query *large = open_query(coarse), *small = open_query(fine);
        assert_covers(large, small);
        vxs_query_destroy(large);
        vxs_query_destroy(small);
        vxs_world_destroy(coarse);
    }
    assert_int_equal(vxs_world_coarsen(fine, 65, 1, NULL, &coarse, NULL), VXS_INVALID);
    vxs_world_destroy(fine);
    stage_release(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_must_have_floors_and_reach_each_other_both_ways),
        cmocka_unit_test(a_gap_in_the_fence_leaks_if_a_player_can_get_to_it),
        cmocka_unit_test(a_body_of_any_radius_jumps_a_rim_that_is_low_enough),
        cmocka_unit_test(a_diff_counts_the_columns_and_voxels_that_differ_whatever_the_regions),
        cmocka_unit_test(a_diff_names_the_flags_zones_links_and_points_that_changed),
        cmocka_unit_test(a_coarser_world_covers_the_fine_one_and_takes_less_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
