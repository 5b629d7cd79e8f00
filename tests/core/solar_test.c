// Solar systems and planets' descriptions.
#include "base/point.h"
#include "support/check.h"
#include "support/lump.h"
#include "support/planets.h"

#include <stdlib.h>
#include <string.h>

static vxs_system system_at(uint64_t seed, vxs_coord position) {
    vxs_system system = {.size = sizeof system};
    assert_ok(vxs_system_generate(seed, position, &system, NULL));
    return system;
}

static vxs_planet_info info_of(const vxs_planet_def *def) {
    vxs_planet *planet;
    vxs_error error;
    assert_that(vxs_planet_create(def, NULL, &planet, &error) == VXS_OK, "%s\n", error.message);
    const vxs_planet_info info = vxs_planet_get_info(planet);
    vxs_planet_destroy(planet);
    return info;
}

TEST(every_system_has_sound_planets_on_orbits_that_keep_apart) {
    rng random = {1};
    uint32_t first_styles = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const bool is_home = seed % 2;
        const vxs_coord position = {is_home ? 0 : INT32_MIN, is_home ? 0 : random_int(&random, -9, 9), 0};
        const vxs_system system = system_at(seed, position);
        assert_int_equal(system.generator, VXS_GENERATOR);
        assert_in_range(system.orbit_count, 2, VXS_ORBITS_MAX);
        double reach = system.star_radius;
        uint32_t styles = 0;
        for (uint32_t index = 0; index < system.orbit_count; index++) {
            const vxs_orbit *orbit = &system.orbits[index];
            assert_true(orbit->distance - orbit->radius - orbit->sky.height > reach);
            reach = orbit->distance + orbit->radius + orbit->sky.height, styles |= 1U << orbit->style;
            vxs_planet_def def = {.size = sizeof def};
            assert_ok(vxs_planet_describe(&system, index, &def, NULL));
            assert_true(def.style == orbit->style && def.radius == orbit->radius &&
                        def.sky.clouds == orbit->sky.clouds);
            assert_near(info_of(&def).voxel, 1, 0.001);
        }
        first_styles |= 1U << system.orbits[0].style;
        if (is_home) {
            assert_int_equal(styles, 0x3F);
            assert_int_equal(system.orbits[0].style, VXS_STYLE_TEMPERATE);
            assert_in_range(system.orbits[0].radius, 10000, 25000);
        }
    }
    assert_int_equal(first_styles, 0x3F);
}

TEST(a_system_depends_on_its_seed_and_position_and_on_nothing_else) {
    const vxs_coord positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};
    uint64_t seeds[10];
    for (uint32_t index = 0; index < 10; index++) {
        vxs_system again;
        memset(&again, 0xA5, sizeof again);
        again.size = sizeof again, again.generator = 1;
        assert_ok(vxs_system_generate(index / 5, positions[index % 5], &again, NULL));
        const vxs_system system = system_at(index / 5, positions[index % 5]);
        assert_memory_equal(system.orbits, again.orbits, sizeof system.orbits);
        seeds[index] = system.orbits[0].seed;
        for (uint32_t other = 0; other < index; other++)
            assert_int_not_equal(seeds[other], seeds[index]);
    }
}

TEST(a_planet_goes_round_its_orbit) {
    const vxs_orbit orbit = {.distance = 1e6, .inclination = 30, .phase = 90, .period = 400};
    assert_near(vxsi_point_distance(vxs_orbit_locate(&orbit, 0), (vxs_point){0, 5e5, -866025.404}), 0, 0.01);
    assert_near(vxsi_point_distance(vxs_orbit_locate(&orbit, 4100), (vxs_point){-1e6, 0, 0}), 0, 0.01);
    assert_near(vxsi_point_length(vxs_orbit_locate(&orbit, INFINITY)), 1e6, 0.01);
}

static void assert_names(vxs_status status, const vxs_error *error, const char *field) {
    assert_that(status == VXS_INVALID && strstr(error->message, field), "%s: %s\n", field, error->message);
}

static void assert_def_refused(const vxs_planet_def *def, const char *field) {
    vxs_planet *planet;
    vxs_error error = {0};
    assert_names(vxs_planet_create(def, NULL, &planet, &error), &error, field);
    assert_null(planet);
}

static void assert_system_refused(const vxs_system *system, uint32_t index, const char *field) {
    vxs_planet_def def = {.size = sizeof def};
    vxs_error error = {0};
    assert_names(vxs_planet_describe(system, index, &def, &error), &error, field);
    assert_int_equal(def.generator, 0);
}

typedef struct number {
    const char *name;
    size_t offset;
} number;

#define IN_DEF(field)                                                                                                  \
    { #field, offsetof(vxs_planet_def, field) }
#define IN_SYSTEM(field)                                                                                               \
    { #field, offsetof(vxs_system, field) }

static const double wrong_values[] = {NAN, INFINITY, -1e5, 1e16};

TEST(a_number_that_is_out_of_range_is_refused_by_name) {
    static const number in_def[] = {
        IN_DEF(radius),
        IN_DEF(gravity),
        IN_DEF(relief),
        IN_DEF(sea_level),
        IN_DEF(sea_glow),
        IN_DEF(sky.height),
        IN_DEF(sky.density),
        IN_DEF(sky.clouds),
        IN_DEF(landforms.river),
        IN_DEF(features.mesa_height),
        IN_DEF(climate.snow_line),
        IN_DEF(grounds[3].emission),
    };
    static const number in_system[] = {
        IN_SYSTEM(star_radius),          IN_SYSTEM(orbits[1].distance), IN_SYSTEM(orbits[2].inclination),
        IN_SYSTEM(orbits[0].phase),      IN_SYSTEM(orbits[3].period),   IN_SYSTEM(orbits[5].radius),
        IN_SYSTEM(orbits[4].sky.clouds),
    };
    for (const double *wrong = wrong_values; wrong < wrong_values + 4; wrong++) {
        for (size_t index = 0; index < sizeof in_def / sizeof *in_def; index++) {
            vxs_planet_def def = planet_def(1, VXS_STYLE_DESERT, 0);
            memcpy((char *)&def + in_def[index].offset, wrong, sizeof *wrong);
            assert_def_refused(&def, in_def[index].name);
        }
        for (size_t at = offsetof(vxs_planet_def, landforms); at < offsetof(vxs_planet_def, roles);
             at += sizeof *wrong) {
            vxs_planet_def def = planet_def(1, VXS_STYLE_DESERT, 0);
            memcpy((char *)&def + at, wrong, sizeof *wrong);
            assert_def_refused(&def, at < offsetof(vxs_planet_def, features)  ? "landforms."
                                     : at < offsetof(vxs_planet_def, climate) ? "features."
                                                                              : "climate.");
        }
        for (size_t index = 0; index < sizeof in_system / sizeof *in_system; index++) {
            vxs_system system = system_at(1, (vxs_coord){0});
            memcpy((char *)&system + in_system[index].offset, wrong, sizeof *wrong);
            assert_system_refused(&system, 0, in_system[index].name);
        }
    }
}

#define ASSERT_DEF_REFUSED(change, field)                                                                              \
    do {                                                                                                               \
        vxs_planet_def def = planet_def(2, VXS_STYLE_FROZEN, 2000);                                                    \
        change;                                                                                                        \
        assert_def_refused(&def, field);                                                                               \
    } while (0)

TEST(counts_names_and_roles_that_are_wrong_are_refused_by_name) {
    ASSERT_DEF_REFUSED(def.size = 0, "size");
    ASSERT_DEF_REFUSED(def.generator = 0, "generator");
    ASSERT_DEF_REFUSED(def.style = 6, "style");
    ASSERT_DEF_REFUSED(def.has_sea = 2, "has_sea");
    ASSERT_DEF_REFUSED(def.relief = 201, "relief must be from 0 to 200");
    ASSERT_DEF_REFUSED(def.landforms = (vxs_landforms){0}, "landforms");
    ASSERT_DEF_REFUSED(def.ground_count = 0, "ground_count");
    ASSERT_DEF_REFUSED(def.ground_count = 17, "ground_count");
    ASSERT_DEF_REFUSED(def.ground_count++, "grounds[12].name");
    ASSERT_DEF_REFUSED(memset(def.grounds[1].name, 'a', sizeof def.grounds[1].name), "grounds[1].name");
    ASSERT_DEF_REFUSED(def.grounds[2].name[1] = '\xFF', "grounds[2].name");
    ASSERT_DEF_REFUSED(def.grounds[5] = def.grounds[4], "grounds[5].name");
    ASSERT_DEF_REFUSED(def.grounds[0].grain = 6, "grounds[0].grain");
    ASSERT_DEF_REFUSED(def.roles.seabed = 0, "roles.seabed");
    ASSERT_DEF_REFUSED(def.roles.snow = 13, "roles.snow");
    ASSERT_DEF_REFUSED(def.roles.blocks = 256 + 1, "roles.blocks");

    vxs_system system = system_at(2, (vxs_coord){0});
    assert_system_refused(&system, system.orbit_count, "no planet");
    system.orbits[1].style = 6;
    assert_system_refused(&system, 0, "orbits[1].style");
    system.orbit_count = VXS_ORBITS_MAX + 1;
    assert_system_refused(&system, 0, "orbit_count");
}

TEST(a_newer_generator_is_refused_at_each_stage) {
    vxs_system system = system_at(3, (vxs_coord){0});
    vxs_planet_def def = planet_def(3, VXS_STYLE_TEMPERATE, 0);
    vxs_planet *planet;
    system.generator = def.generator = VXS_GENERATOR + 1;
    assert_int_equal(vxs_system_generate(3, (vxs_coord){0}, &system, NULL), VXS_UNSUPPORTED);
    assert_int_equal(vxs_planet_describe(&system, 0, &def, NULL), VXS_UNSUPPORTED);
    assert_int_equal(vxs_planet_create(&def, NULL, &planet, NULL), VXS_UNSUPPORTED);
}

TEST(a_struct_is_read_and_written_as_far_as_its_size) {
    struct {
        vxs_planet_def def;
        uint64_t newer, beyond;
    } larger = {{.size = sizeof larger.def + sizeof larger.newer}, 7, 7};
    vxs_system system = system_at(4, (vxs_coord){0});
    assert_ok(vxs_planet_describe(&system, 0, &larger.def, NULL));
    assert_true(larger.def.size == sizeof larger.def + sizeof larger.newer && larger.newer == 0 && larger.beyond == 7);
    const vxs_planet_def own = planet_def(4, VXS_STYLE_TEMPERATE, 0);
    assert_int_equal(info_of(&larger.def).hash, info_of(&own).hash);
    larger.newer = 1;
    assert_def_refused(&larger.def, "size");

    vxs_error error;
    larger.def.size = system.size = 4;
    assert_names(vxs_planet_describe(&system, 0, &larger.def, &error), &error, "def.size");
    assert_names(vxs_system_generate(4, (vxs_coord){0}, &system, &error), &error, "system.size");
}

TEST(each_value_is_in_the_hash_and_comes_back_from_the_file) {
    const vxs_planet_def own = planet_def(5, VXS_STYLE_VOLCANIC, 0);
    const size_t spans[][2] = {
        {offsetof(vxs_planet_def, radius), offsetof(vxs_planet_def, sea_colour) + 1},
        {offsetof(vxs_planet_def, sky), offsetof(vxs_planet_def, ground_count)},
        {offsetof(vxs_planet_def, grounds[11].colour), offsetof(vxs_planet_def, grounds[12])},
    };
    for (int span = 0; span < 3; span++)
        for (size_t at = spans[span][0]; at < spans[span][1]; at += 8) {
            vxs_planet_def def = own;
            uint8_t *lowest = (uint8_t *)&def + at;
            *lowest = *lowest ? *lowest - 1 + 2 * (*lowest == 1) : 1;
            vxs_planet *planet, *loaded;
            if (vxs_planet_create(&def, NULL, &planet, NULL) != VXS_OK)
                continue; // It was at the end of its range.
            tape file = {0};
            assert_ok(vxs_planet_save(planet, tape_append, &file, NULL));
            assert_ok(vxs_planet_load(file.bytes, file.size, NULL, &loaded, NULL));
            assert_int_not_equal(vxs_planet_get_info(loaded).hash, info_of(&own).hash);
            assert_int_equal(((const uint8_t *)vxs_planet_get_def(loaded))[at], *lowest);
            free(file.bytes);
            vxs_planet_destroy(loaded), vxs_planet_destroy(planet);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_system_has_sound_planets_on_orbits_that_keep_apart),
        cmocka_unit_test(a_system_depends_on_its_seed_and_position_and_on_nothing_else),
        cmocka_unit_test(a_planet_goes_round_its_orbit),
        cmocka_unit_test(a_number_that_is_out_of_range_is_refused_by_name),
        cmocka_unit_test(counts_names_and_roles_that_are_wrong_are_refused_by_name),
        cmocka_unit_test(a_newer_generator_is_refused_at_each_stage),
        cmocka_unit_test(a_struct_is_read_and_written_as_far_as_its_size),
        cmocka_unit_test(each_value_is_in_the_hash_and_comes_back_from_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
