// A planet's generated voxels.
#include "support/check.h"
#include "support/quarry.h"
#include "terrain/sites.h"
#include "terrain/survey.h"

#include <stdlib.h>
#include <string.h>

enum { STYLES = VXS_STYLE_CRYSTAL + 1, SIDE = 36 };

/// Every feature at once, and all close together.
static vxs_planet_def crowded_def(uint64_t seed, double radius) {
    vxs_planet_def def = planet_def(seed, VXS_STYLE_DESERT, radius);
    vxs_features *features = &def.features;
    features->spires = features->arches = features->caves = features->blocks = features->floating = 1;
    features->overhangs = features->roughness = features->volcanoes = 1, features->spire_caps = seed % 2 ? 1 : 0.1;
    features->mesa_size = 150, def.sites.spacing = 600;
    return def;
}

static void assert_same_column(const vxsi_stack *a, int32_t in_a, const vxsi_stack *b, int32_t in_b) {
    for (int32_t layer = vxsi_min(a->low, b->low); layer < vxsi_max(a->high, b->high); layer++)
        assert_that(vxsi_stack_density(a, layer, in_a) == vxsi_stack_density(b, layer, in_b) &&
                        stack_block(a, layer, in_a) == stack_block(b, layer, in_b),
                    "layer %d: %d and %d\n", layer, vxsi_stack_density(a, layer, in_a),
                    vxsi_stack_density(b, layer, in_b));
}

/// The paint of a point in the area that was cut last, which counts from the face's corner.
static uint64_t paint_at(const quarry *pit, int32_t u, int32_t v, float layer) {
    const vxsi_area *area = &pit->scratch.area;
    static vxsi_paint_batch batch;
    batch.spots.count = 1;
    vxsi_globe_spot(&pit->terrain->globe, vxsi_area_direction(&pit->terrain->globe, area, u - area->u, v - area->v),
                    batch.spots.x, batch.spots.y, batch.spots.z);
    vxsi_terrain_elevate(pit->terrain, &batch.spots);
    batch.u[0] = (float)(u - area->u) + 0.5F, batch.v[0] = (float)(v - area->v) + 0.5F;
    batch.layers[0] = layer, batch.uprights[0] = 0.8F;
    vxsi_terrain_paint(pit->terrain, &pit->scratch, &batch);
    assert_in_range(batch.first_materials[0], 1, pit->terrain->def.ground_count);
    assert_in_range(batch.second_materials[0], 1, pit->terrain->def.ground_count);
    return (uint64_t)batch.lights[0] << 32 | (uint32_t)batch.tints[0] << 24 | (uint32_t)batch.blends[0] << 16 |
           (uint32_t)batch.second_materials[0] << 8 | batch.first_materials[0];
}

TEST(an_area_has_the_same_voxels_and_paint_however_it_is_cut) {
    rng random = {1};
    for (uint32_t seed = 0; seed < 4; seed++) {
        const vxs_planet_def def = crowded_def(seed, seed == 3 ? 1e6 : 4000);
        quarry *whole = quarry_open(&def), *part = quarry_open(&def);
        for (uint32_t trial = 0; trial < 42; trial++) {
            const vxsi_area area = quarry_area(whole, &random, trial % 7, trial % 3 ? SIDE : 66, trial % 3 ? SIDE : 19);
            quarry_cut(whole, area);
            for (int piece = 0; piece < 4; piece++) {
                const int32_t u = random_int(&random, 0, area.width - 3), v = random_int(&random, 0, area.depth - 3);
                const int32_t width = random_int(&random, 1, vxsi_min(area.width - u, 12)), depth = 3;
                quarry_cut(part, (vxsi_area){area.face, area.level, area.u + u, area.v + v, width, depth});
                for (int32_t column = 0; column < width * depth; column++)
                    assert_same_column(&part->stack, column, &whole->stack,
                                       (v + column / width) * area.width + u + column % width);
                const float top = (float)vxsi_stack_top(&part->stack, area.level, width + 1 % width);
                if (width >= 3)
                    assert_int_equal(paint_at(part, area.u + u + 1, area.v + v + 1, top),
                                     paint_at(whole, area.u + u + 1, area.v + v + 1, top));
            }
        }
        quarry_close(whole), quarry_close(part);
    }
}

static void assert_same_as_plain(quarry *pit, quarry *plain, vxsi_area area) {
    quarry_cut(pit, area);
    plain->stack = vxsi_stack_make(plain->room, area.width * area.depth);
    vxsi_terrain_fill_plainly(plain->terrain, &plain->scratch, &area, &plain->stack);
    for (int32_t column = 0; column < area.width * area.depth; column++)
        assert_same_column(&pit->stack, column, &plain->stack, column);
}

TEST(skipping_what_is_far_from_the_surface_changes_no_voxel) {
    rng random = {2};
    for (uint32_t seed = 0; seed < 4; seed++) {
        const vxs_planet_def def = crowded_def(seed, 8000);
        quarry *pit = quarry_open(&def), *plain = quarry_open(&def);
        for (uint32_t trial = 0; trial < 70; trial++)
            assert_same_as_plain(pit, plain, quarry_area(pit, &random, trial % 10 < 4 ? 0 : trial % 10 - 3, 40, 1));
        quarry_close(pit), quarry_close(plain);
    }
}

static void assert_in_shell(const vxsi_stack *stack, uint32_t level) {
    assert_true(stack->low >= -4);
    for (int32_t layer = stack->low; layer < stack->high; layer++) {
        const double metres = (layer + 0.5) * (1 << level);
        for (int32_t column = 0; column < stack->columns && (metres < VXSI_SHELL_BOTTOM || metres > VXSI_SHELL_TOP);
             column++)
            assert_that((vxsi_stack_density(stack, layer, column) > 0) == (metres < VXSI_SHELL_BOTTOM), "at %g m\n",
                        metres);
    }
}

static double either(rng *random, double least, double most) {
    return random_chance(random, 0.5) ? least : most;
}

static vxs_planet_def extreme_def(rng *random) {
    const vxs_features least = {.range_size = 1000,
                                .hill_size = 100,
                                .dune_size = 40,
                                .river_width = 8,
                                .mesa_size = 100,
                                .spire_height = 8,
                                .cave_width = 4,
                                .block_height = 2};
    const vxs_features most = {1,    1, 20000, 1, 1,  1, 30, 1000, 20, 400, 200, 48,
                               1000, 1, 1,     1, 56, 1, 1,  1,    16, 1,   1,   32};
    vxs_planet_def def = planet_def(random_bits(random), VXS_STYLE_VOLCANIC, either(random, 1e3, 1e6));
    for (size_t at = 0; at < sizeof most; at += sizeof(double))
        memcpy((char *)&def.features + at, (const char *)(random_chance(random, 0.4) ? &least : &most) + at,
               sizeof(double));
    def.relief = either(random, 0, fmin(1000, def.radius / 10));
    def.sea_level = either(random, -1, 1) * fmin(2000, def.radius / 2), def.has_sea = random_chance(random, 0.5);
    double *landforms[] = {&def.landforms.mountain, &def.landforms.plain, &def.landforms.river, &def.landforms.rock};
    double *climate[] = {&def.climate.moisture, &def.climate.ice_caps};
    for (int index = 0; index < 4; index++)
        *landforms[index] = either(random, 0, 1000), *climate[index % 2] = either(random, 0, 1);
    *landforms[random_int(random, 0, 3)] = either(random, 5e-324, 1000);
    def.climate.snow_line = either(random, -1e4, 1e4);
    def.climate.shore_height = either(random, 0, 100);
    def.climate.strata = either(random, 2, 200);
    def.sites.spacing = either(random, 600, 0);
    return def;
}

TEST(at_every_extreme_the_ground_keeps_to_its_shell_and_its_relief) {
    rng random = {3};
    for (int planet = 0; planet < 120; planet++) {
        const vxs_planet_def def = extreme_def(&random);
        quarry *pit = quarry_open(&def), *plain = quarry_open(&def);
        for (uint32_t trial = 0; trial < 8; trial++) {
            const uint32_t level = trial < 7 ? trial % 5 : pit->terrain->globe.levels - 1;
            const vxsi_area area = quarry_area(pit, &random, level, 40, 2);
            assert_in_shell(quarry_cut(pit, area), level);
            paint_at(pit, area.u, area.v, (float)random_real(&random, VXSI_STACK_FIRST, VXSI_STACK_END));
            const vxs_point up = trial ? random_direction(&random) : (vxs_point){0, 1, 0};
            assert_true(fabsf(vxsi_terrain_elevation(pit->terrain, up)) <= def.relief * (1 + 1e-6));
        }
        assert_same_as_plain(pit, plain, quarry_area(pit, &random, (uint32_t)planet % 4, 16, 1));
        quarry_close(pit), quarry_close(plain);
    }
}

TEST(nothing_floats_unless_the_description_asks) {
    rng random = {4};
    for (uint32_t kind = 0; kind < STYLES + 2; kind++) {
        vxs_planet_def def = kind < STYLES ? planet_def(kind, kind, 0) : crowded_def(kind, 8000);
        def.features.floating = 0;
        quarry *pit = quarry_open(&def);
        // The noise parts a crumb from a shape in only a few areas of a hundred.
        for (uint32_t trial = 0; trial < (kind < STYLES ? 60 : 200); trial++) {
            quarry_cut(pit, quarry_area(pit, &random, trial % 2, SIDE, SIDE));
            assert_int_equal(quarry_count_floating(pit), 0);
        }
        quarry_close(pit);
    }
    vxs_planet_def def = blank_def(4, false);
    def.features.floating = 1;
    quarry *pit = quarry_open(&def);
    int32_t floating = 0;
    for (int trial = 0; trial < 40; trial++) {
        quarry_cut(pit, quarry_area(pit, &random, 2, SIDE, SIDE));
        floating += quarry_count_floating(pit);
    }
    assert_true(floating > 200);
    quarry_close(pit);
}

static double height_of(const quarry *pit, int32_t column) {
    const vxsi_area *area = &pit->scratch.area;
    const vxs_point up = vxsi_area_direction(&pit->terrain->globe, area, column % area->width, column / area->width);
    return vxsi_terrain_elevation(pit->terrain, up) + vxsi_stack_top(&pit->stack, area->level, column) -
           VXSI_SHELL_MIDDLE;
}

static double height_at(quarry *pit, vxsi_face_point column, uint32_t level) {
    vxsi_globe_fold_square(&column, pit->terrain->globe.side >> level);
    quarry_cut(pit, (vxsi_area){column.face, level, (int32_t)column.u, (int32_t)column.v, 1, 1});
    return height_of(pit, 0);
}

TEST(the_ground_steps_no_more_over_an_edge_of_the_cube_than_beside_it) {
    rng random = {5};
    const vxs_planet_def def = crowded_def(5, 6000);
    quarry *pit = quarry_open(&def);
    for (uint32_t level = 0; level < 5; level += 2) {
        int over = 0, beside = 0, smooth = 0;
        for (uint32_t trial = 0; trial < 480; trial++) {
            const int32_t along = random_int(&random, 0, (pit->terrain->globe.side >> level) - 1);
            double heights[3];
            for (int32_t step = -1; step <= 1; step++)
                heights[step + 1] = height_at(
                    pit, (vxsi_face_point){trial % 6, trial & 8 ? step : along, trial & 8 ? along : step}, level);
            over += fabs(heights[1] - heights[0]) > 0.3 * (1 << level);
            beside += fabs(heights[2] - heights[1]) > 0.3 * (1 << level);
            smooth += fabs(heights[0] - 2 * heights[1] + heights[2]) < 0.3 * (1 << level);
        }
        assert_that(over < beside * 1.2 + 10 && smooth > 340, "level %u: %d %d %d\n", level, over, beside, smooth);
    }
    quarry_close(pit);
}

TEST(a_level_lies_close_to_the_one_below_it) {
    rng random = {6};
    for (uint32_t style = 0; style < STYLES; style++) {
        const vxs_planet_def def = planet_def(6, style, 0);
        quarry *pit = quarry_open(&def);
        for (uint32_t level = 1; level < 7; level++) {
            int close = 0;
            for (int trial = 0; trial < 60; trial++) {
                const vxsi_area area = quarry_area(pit, &random, level, 1, 1);
                double gap = vxsi_stack_top(quarry_cut(pit, area), level, 0);
                quarry_cut(pit, (vxsi_area){area.face, level - 1, 2 * area.u, 2 * area.v, 2, 2});
                for (int32_t column = 0; column < 4; column++)
                    gap -= vxsi_stack_top(&pit->stack, level - 1, column) / 4;
                close += fabs(gap) < 0.35 * (1 << level);
            }
            assert_that(close >= 48, "%s, level %u: %d\n", vxs_planet_style_name(style), level, close);
        }
        quarry_close(pit);
    }
}

TEST(the_broad_elevation_is_steady_and_seldom_steep) {
    rng random = {7};
    for (uint32_t style = 0; style < STYLES; style++) {
        const vxs_planet_def def = planet_def(7, style, style == 0 ? 1e6 : style == 1 ? 1e3 : 0);
        quarry *pit = quarry_open(&def);
        int steep = 0, gentle = 0;
        for (int trial = 0; trial < 1000; trial++) {
            const vxs_point up = random_direction(&random), way = vxs_planet_find_tangents(up, NULL).right;
            const double metres[] = {0, 0.01, 2};
            float heights[3];
            for (int step = 0; step < 3; step++)
                heights[step] = vxsi_terrain_elevation(
                    pit->terrain,
                    vxsi_point_unit(vxsi_point_add(up, vxsi_point_times(way, metres[step] / def.radius))));
            assert_near(heights[1], heights[0] + (heights[2] - heights[0]) * metres[1] / metres[2], 0.02);
            assert_near(heights[2], heights[0], 2 * 4);
            steep += fabsf(heights[2] - heights[0]) > 2, gentle += fabsf(heights[2] - heights[0]) < 0.6;
        }
        assert_that(steep < 50 && gentle > 600, "%s: %d %d\n", vxs_planet_style_name(style), steep, gentle);
        quarry_close(pit);
    }
}

TEST(a_survey_finds_the_ground_of_level_0) {
    rng random = {8};
    static vxsi_ground_survey survey;
    for (uint32_t style = 0; style < STYLES; style++) {
        vxs_planet_def def = planet_def(8, style, 0);
        def.features.floating = 0, def.sites.spacing = 600;
        quarry *pit = quarry_open(&def);
        double heights[VXSI_SPOTS];
        survey.spots.count = VXSI_SPOTS;
        for (int spot = 0; spot < VXSI_SPOTS; spot++) {
            const vxsi_area area = quarry_area(pit, &random, 0, 1, 1);
            quarry_cut(pit, area);
            heights[spot] = height_of(pit, 0);
            vxsi_globe_spot(&pit->terrain->globe, vxsi_area_direction(&pit->terrain->globe, &area, 0, 0),
                            &survey.spots.x[spot], &survey.spots.y[spot], &survey.spots.z[spot]);
        }
        vxsi_terrain_survey(pit->terrain, &survey);
        int close = 0;
        for (int spot = 0; spot < VXSI_SPOTS; spot++) {
            if (survey.materials[spot])
                assert_near(survey.heights[spot], heights[spot], 2.5);
            close += survey.materials[spot] && fabs(survey.heights[spot] - heights[spot]) < 0.3;
        }
        assert_true(close > VXSI_SPOTS * 0.6);
        quarry_close(pit);
    }
}

static void assert_level_and_solid(quarry *pit, uint32_t face, const vxsi_site *site) {
    const vxsi_globe *globe = &pit->terrain->globe;
    const int32_t u = (int32_t)((site->u + 1) / 2 * globe->side), v = (int32_t)((site->v + 1) / 2 * globe->side);
    const double floor = height_at(pit, (vxsi_face_point){face, u, v}, 0);
    for (int32_t row = -30; row <= 30; row += 6) {
        const vxsi_area area = {face, 0, u - 32, v + row, 64, 1};
        const vxsi_stack *stack = quarry_cut(pit, area);
        for (int32_t column = 0; column < area.width; column += 3) {
            if (vxsi_point_distance(vxsi_area_direction(globe, &area, column, 0), site->up) * globe->radius >
                VXSI_PAD_RADIUS)
                continue;
            assert_near(height_of(pit, column), floor, 0.1);
            for (int32_t layer = stack->low; layer < vxsi_stack_top(stack, 0, column) - 1; layer++)
                assert_true(vxsi_stack_density(stack, layer, column) > 0);
        }
    }
}

TEST(a_site_has_level_solid_ground_whatever_stood_there) {
    rng random = {9};
    for (uint32_t seed = 0; seed < 2; seed++) {
        const vxs_planet_def def = crowded_def(seed, 15646);
        quarry *pit = quarry_open(&def);
        const vxsi_site_grid grid = vxsi_site_grid_make(&def);
        for (uint32_t trial = 0; trial < 120; trial++) {
            const double u = random_real(&random, -1, 1);
            const vxsi_site site = vxsi_site_near(&grid, trial % 6, u, random_real(&random, -1, 1));
            assert_level_and_solid(pit, trial % 6, &site);
        }
        quarry_close(pit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_has_the_same_voxels_and_paint_however_it_is_cut),
        cmocka_unit_test(skipping_what_is_far_from_the_surface_changes_no_voxel),
        cmocka_unit_test(at_every_extreme_the_ground_keeps_to_its_shell_and_its_relief),
        cmocka_unit_test(nothing_floats_unless_the_description_asks),
        cmocka_unit_test(the_ground_steps_no_more_over_an_edge_of_the_cube_than_beside_it),
        cmocka_unit_test(a_level_lies_close_to_the_one_below_it),
        cmocka_unit_test(the_broad_elevation_is_steady_and_seldom_steep),
        cmocka_unit_test(a_survey_finds_the_ground_of_level_0),
        cmocka_unit_test(a_site_has_level_solid_ground_whatever_stood_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
