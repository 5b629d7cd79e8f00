// Each value of a description does what it says, as far as voxels, elevations and materials can tell.
#include "support/check.h"
#include "support/quarry.h"

#include <string.h>

enum { STYLES = VXS_STYLE_CRYSTAL + 1, SIDE = 36, AREAS = 24, TRACKS = 64, STEPS = 48 };

/// What is counted over a planet.
typedef enum measure {
    // From voxels.
    RISEN,   ///< Metres of ground over the broad elevation.
    HIGHEST, ///< Likewise, at the highest.
    SUNK,    ///< Columns 2 m under it.
    STEPPED, ///< Metres up and down between neighbouring columns.
    WALLS,   ///< Steps of over 5 m.
    CAVE,    ///< Voxels of air under a roof, and under the broad elevation.
    SHELTER, ///< Likewise over that.
    SPANNED, ///< Columns with 8 m of air under their roof.
    CUBES,
    // From elevations along tracks.
    LAND,
    COASTS,
    HEIGHT,
    PEAK,
    TURNS,   ///< From uphill to downhill, on high ground.
    BENDS,   ///< Metres by which the slope changes.
    VALLEYS, ///< Places within 3 m of the radius.
    // From the paint, by material.
    MATERIAL,
    BANDS = MATERIAL + VXS_GROUNDS_MAX + 1, ///< Changes of material up a wall.
    DARK,
    LIT,
    MEASURES,
} measure;

static void count_column(const quarry *pit, int32_t column, double counts[MEASURES]) {
    const vxsi_stack *stack = &pit->stack;
    const uint32_t level = pit->scratch.area.level;
    const double top = vxsi_stack_top(stack, level, column), rise = top - VXSI_SHELL_MIDDLE;
    const double step = column % SIDE ? fabs(top - vxsi_stack_top(stack, level, column - 1)) : 0;
    counts[RISEN] += fmax(rise, 0), counts[HIGHEST] = fmax(counts[HIGHEST], rise), counts[SUNK] += rise < -2;
    counts[STEPPED] += step, counts[WALLS] += step > 5;
    int32_t air = 0;
    for (int32_t layer = stack->low; (layer + 0.5) * (1 << level) < top; layer++) {
        const bool is_air = vxsi_stack_density(stack, layer, column) <= 0;
        counts[layer * (1 << level) < VXSI_SHELL_MIDDLE ? CAVE : SHELTER] += is_air;
        counts[CUBES] += stack_block(stack, layer, column) == pit->terrain->def.roles.blocks;
        air += is_air << level;
    }
    counts[SPANNED] += air >= 8;
}

static void count_voxels(quarry *pit, uint32_t level, double counts[MEASURES]) {
    rng random = {1};
    for (int trial = 0; trial < (level ? AREAS : 2 * AREAS); trial++) {
        const int32_t last = (pit->terrain->globe.side >> level) - SIDE, u = random_int(&random, 0, last);
        quarry_cut(pit, (vxsi_area){(uint32_t)trial % 6, level, u, random_int(&random, 0, last), SIDE, SIDE});
        for (int32_t column = 0; column < SIDE * SIDE; column += 5)
            count_column(pit, column, counts);
    }
}

static void count_elevations(const quarry *pit, double counts[MEASURES]) {
    static vxsi_spot_batch spots = {.count = STEPS};
    rng random = {2};
    for (int track = 0; track < 4 * TRACKS; track++) {
        const vxs_point start = random_direction(&random), way = vxs_planet_find_tangents(start, NULL).right;
        for (int step = 0; step < STEPS; step++)
            vxsi_globe_spot(&pit->terrain->globe,
                            vxsi_point_unit(vxsi_point_add(start, vxsi_point_times(way, step * 0.006))), &spots.x[step],
                            &spots.y[step], &spots.z[step]);
        vxsi_terrain_elevate(pit->terrain, &spots);
        for (const float *at = spots.elevations + 2; at < spots.elevations + STEPS; at++) {
            counts[LAND] += *at > 0, counts[COASTS] += (*at > 0) != (at[-1] > 0), counts[HEIGHT] += fmaxf(*at, 0);
            counts[PEAK] = fmax(counts[PEAK], *at);
            counts[TURNS] += *at > 200 && (*at > at[-1]) != (at[-1] > at[-2]);
            counts[BENDS] += fabsf(*at - 2 * at[-1] + at[-2]), counts[VALLEYS] += fabsf(*at) < 3;
        }
    }
}

/// Paints some columns at a depth under their tops, and a wall over each.
static void count_paint(quarry *pit, float depth, double counts[MEASURES]) {
    static vxsi_paint_batch batch = {.spots.count = 32};
    rng random = {3};
    for (int trial = 0; trial < 10 * TRACKS; trial++) {
        const vxsi_area area = quarry_area(pit, &random, 0, 1, 1);
        const float top = (float)vxsi_stack_top(quarry_cut(pit, area), 0, 0);
        const vxs_point up = vxsi_area_direction(&pit->terrain->globe, &area, 0, 0);
        for (uint32_t spot = 0; spot < batch.spots.count; spot++) {
            vxsi_globe_spot(&pit->terrain->globe, up, &batch.spots.x[spot], &batch.spots.y[spot], &batch.spots.z[spot]);
            batch.layers[spot] = top - depth + (float)spot, batch.uprights[spot] = spot == 0;
        }

        vxsi_terrain_elevate(pit->terrain, &batch.spots);
        vxsi_terrain_paint(pit->terrain, &pit->scratch, &batch);
        counts[MATERIAL + batch.first_materials[0]]++;
        counts[DARK] += batch.lights[0] < 64, counts[LIT] += batch.lights[0] == UINT8_MAX;
        for (uint32_t spot = 2; spot < batch.spots.count; spot++)
            counts[BANDS] += batch.first_materials[spot] != batch.first_materials[spot - 1];
    }
}

static double count(const vxs_planet_def *def, measure what, uint32_t level) {
    double counts[MEASURES] = {0};
    quarry *pit = quarry_open(def);
    if (what < LAND)
        count_voxels(pit, level, counts);
    else if (what < MATERIAL)
        count_elevations(pit, counts);
    else
        count_paint(pit, 0, counts);
    quarry_close(pit);
    return counts[what];
}

typedef struct setting {
    const char *name;
    size_t offset;
    double value;
} setting;

#define SET(field, value)                                                                                              \
    { #field, offsetof(vxs_planet_def, field), value }

/// On a blank planet with the `given` settings, going from `less` to `more` makes a measure grow.
typedef struct trial {
    setting less;
    double more;
    measure what;
    uint32_t level;
    setting given[3];
} trial;

static void apply(vxs_planet_def *def, setting change) {
    if (change.name)
        memcpy((char *)def + change.offset, &change.value, sizeof change.value);
}

/// If `is_from_none`, there is none at first.
static void run_trials(const trial *trials, size_t trial_count, bool is_rock, bool is_from_none) {
    for (const trial *next = trials; next < trials + trial_count; next++) {
        vxs_planet_def def = blank_def(1, is_rock);
        def.has_sea = next->what >= MATERIAL;
        for (int index = 0; index < 3; index++)
            apply(&def, next->given[index]);
        apply(&def, next->less);
        const double before = count(&def, next->what, next->level);
        apply(&def, (setting){next->less.name, next->less.offset, next->more});
        const double after = count(&def, next->what, next->level);
        assert_that(after > 1.3 * before + 5 && (!is_from_none || before == 0), "%s: %g, then %g\n", next->less.name,
                    before, after);
    }
}

#define RUN(trials, is_rock, is_from_none) run_trials(trials, sizeof(trials) / sizeof *(trials), is_rock, is_from_none)

TEST(caves_overhangs_arches_and_blocks_are_found_just_where_they_are_asked_for) {
    static const trial trials[] = {
        {SET(features.caves, 0), 0.5, CAVE, 0, {{0}}},
        {SET(features.overhangs, 0), 1, SHELTER, 0, {SET(features.mesa_height, 40)}},
        {SET(features.arches, 0), 1, SPANNED, 1, {{0}}},
        {SET(features.spires, 0), 1, WALLS, 1, {{0}}},
        {SET(features.spire_caps, 0), 1, SPANNED, 1, {SET(features.spires, 1)}},
        {SET(features.blocks, 0), 1, CUBES, 0, {{0}}},
        {SET(features.mesa_height, 0), 30, WALLS, 1, {{0}}},
        {SET(features.floating, 0), 1, SPANNED, 2, {SET(landforms.plain, 1), SET(landforms.rock, 0)}},
    };
    RUN(trials, true, true);
}

TEST(shapes_have_the_sizes_that_are_asked_for) {
    static const trial in_rock[] = {
        {SET(features.caves, 0.2), 1, CAVE, 1, {{0}}},
        {SET(features.cave_width, 6), 12, CAVE, 1, {SET(features.caves, 1)}},
        {SET(features.mesa_height, 15), 45, HIGHEST, 2, {{0}}},
        {SET(features.mesa_size, 800), 150, WALLS, 2, {SET(features.mesa_height, 30)}},
        {SET(features.spire_height, 15), 50, HIGHEST, 2, {SET(features.spires, 1)}},
        {SET(features.block_height, 6), 24, HIGHEST, 1, {SET(features.blocks, 1)}},
        {SET(features.roughness, 0), 1, SHELTER, 0, {SET(features.mesa_height, 40)}},
    };
    static const trial on_plains[] = {
        {SET(features.hill_height, 5), 25, HIGHEST, 2, {{0}}},
        {SET(features.hill_size, 800), 150, STEPPED, 2, {SET(features.hill_height, 25)}},
        {SET(features.dune_height, 4), 16, RISEN, 2, {SET(climate.moisture, 0)}},
        {SET(features.dune_size, 300), 60, STEPPED, 1, {SET(climate.moisture, 0), SET(features.dune_height, 12)}},
        {SET(features.river_width, 30), 150, SUNK, 4, {SET(landforms.river, 3), SET(features.land, 0.6)}},
        {SET(features.roughness, 0), 1, RISEN, 2, {SET(landforms.mountain, 9)}},
        {SET(landforms.rock, 0.2), 3, WALLS, 2, {SET(features.mesa_height, 30)}},
        {SET(landforms.plain, 5), 0.2, WALLS, 2, {SET(features.mesa_height, 30), SET(landforms.rock, 1)}},
    };
    RUN(in_rock, true, false);
    RUN(on_plains, false, false);
}

TEST(the_broad_elevation_has_the_landforms_that_are_asked_for) {
    static const trial trials[] = {
        {SET(features.continents, 0), 1, COASTS, 0, {SET(features.land, 0.5)}},
        {SET(features.range_size, 5000), 2000, TURNS, 0, {SET(landforms.mountain, 9)}},
        {SET(features.erosion, 0), 1, BENDS, 0, {SET(landforms.mountain, 9)}},
        {SET(features.volcanoes, 0), 1, PEAK, 0, {{0}}},
        {SET(features.craters, 0), 1, BENDS, 0, {{0}}},
        {SET(landforms.mountain, 0.1), 2, HEIGHT, 0, {{0}}},
        {SET(landforms.river, 0), 2, VALLEYS, 0, {SET(features.land, 0.7)}},
        {SET(relief, 300), 900, HEIGHT, 0, {{0}}},
    };
    RUN(trials, false, false);
    for (int tenths = 2; tenths <= 8; tenths += 3) {
        vxs_planet_def def = blank_def(2, false);
        def.features.land = tenths / 10.0, def.features.continents = 0.7;
        assert_near(count(&def, LAND, 0) / (4 * TRACKS * (STEPS - 2)), def.features.land, 0.08);
    }
}

TEST(grounds_lie_where_the_climate_says) {
    const vxs_roles roles = blank_def(1, false).roles;
    const trial trials[] = {
        {SET(climate.moisture, 0.3), 0.8, MATERIAL + roles.lush, 0, {{0}}},
        {SET(climate.moisture, 0.7), 0.2, MATERIAL + roles.dry, 0, {{0}}},
        {SET(climate.snow_line, 800), 300, MATERIAL + roles.snow, 0, {SET(landforms.mountain, 2)}},
        {SET(climate.ice_caps, 0.1), 0.5, MATERIAL + roles.snow, 0, {{0}}},
        {SET(climate.snow_line, 5000), 200, MATERIAL + roles.highland, 0, {{0}}},
        {SET(climate.shore_height, 2), 40, MATERIAL + roles.shore, 0, {SET(features.land, 0.5)}},
        {SET(sea_level, 0), 150, MATERIAL + roles.seabed, 0, {{0}}},
        {SET(climate.strata, 40), 8, BANDS, 0, {{0}}},
    };
    RUN(trials, false, false);
    vxs_planet_def def = blank_def(1, false);
    const double plain = count(&def, MATERIAL + roles.plain, 0);
    def.roles.plain = roles.blocks;
    assert_true(plain > 50);
    assert_near(count(&def, MATERIAL + roles.blocks, 0), plain, 2);
}

TEST(what_lies_deep_is_dark_and_of_its_own_material) {
    const vxs_planet_def def = planet_def(1, VXS_STYLE_TEMPERATE, 0);
    double open[MEASURES] = {0}, deep[MEASURES] = {0};
    quarry *pit = quarry_open(&def);
    count_paint(pit, 0, open), count_paint(pit, 20, deep);
    assert_true(open[LIT] > 9.8 * TRACKS && open[MATERIAL + def.roles.cave] < 0.2 * TRACKS);
    assert_true(deep[DARK] > 9 * TRACKS && deep[MATERIAL + def.roles.cave] > 9 * TRACKS);
    quarry_close(pit);
}

TEST(the_styles_differ_in_colour_and_in_shape) {
    double colours[STYLES][3] = {{0}}, shapes[STYLES][MEASURES] = {{0}};
    for (uint32_t style = 0; style < STYLES; style++) {
        const vxs_planet_def def = planet_def(1, style, 0);
        quarry *pit = quarry_open(&def);
        count_paint(pit, 0, shapes[style]), count_voxels(pit, 2, shapes[style]), count_elevations(pit, shapes[style]);
        for (uint32_t ground = 0; ground < def.ground_count; ground++)
            for (int channel = 0; channel < 3; channel++)
                colours[style][channel] +=
                    shapes[style][MATERIAL + 1 + ground] * def.grounds[ground].colour[channel] / (10 * TRACKS);
        quarry_close(pit);
        for (uint32_t other = 0; other < style; other++) {
            double apart = 0;
            int unlike = 0;
            for (int channel = 0; channel < 3; channel++)
                apart += fabs(colours[style][channel] - colours[other][channel]);
            for (measure what = RISEN; what < MATERIAL; what++)
                unlike += fabs(shapes[style][what] - shapes[other][what]) >
                          0.12 * (shapes[style][what] + shapes[other][what]);
            assert_that(apart > 50 && unlike >= 3, "styles %u and %u: %g, %d\n", other, style, apart, unlike);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caves_overhangs_arches_and_blocks_are_found_just_where_they_are_asked_for),
        cmocka_unit_test(shapes_have_the_sizes_that_are_asked_for),
        cmocka_unit_test(the_broad_elevation_has_the_landforms_that_are_asked_for),
        cmocka_unit_test(grounds_lie_where_the_climate_says),
        cmocka_unit_test(what_lies_deep_is_dark_and_of_its_own_material),
        cmocka_unit_test(the_styles_differ_in_colour_and_in_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
