// Systems and descriptions as JSON, and saved planets as files.
#include "host/scratch.h"
#include "support/planets.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vxs_system system_of(uint64_t seed) {
    vxs_system system = {.size = sizeof system};
    assert_ok(vxs_system_generate(seed, (vxs_coord){(int32_t)(seed % 3), 0, 0}, &system, NULL));
    return system;
}

static vxs_planet_def read_def(const char *path) {
    vxs_planet_def def = {.size = sizeof def};
    vxs_error error;
    assert_that(vxs_planet_def_read(path, &def, &error) == VXS_OK, "%s\n", error.message);
    return def;
}

static vxs_system read_system(const char *path) {
    vxs_system system = {.size = sizeof system};
    vxs_error error;
    assert_that(vxs_system_read(path, &system, &error) == VXS_OK, "%s\n", error.message);
    return system;
}

/// It covers every field that the planet's own file holds, and no padding.
static uint64_t hash_of(vxs_planet_def def) {
    vxs_planet *planet;
    vxs_error error;
    assert_that(vxs_planet_create(&def, NULL, &planet, &error) == VXS_OK, "%s\n", error.message);
    const uint64_t hash = vxs_planet_get_info(planet).hash;
    vxs_planet_destroy(planet);
    return hash;
}

/// Asserts that each field which solar.h gives the struct `type` is a key of `object`, and so on down. Returns how
/// many.
static int check_fields(const char *header, const char *type, const json_t *object) {
    char opening[96], own_type[64], name[64];
    snprintf(opening, sizeof opening, "typedef struct %s {", type);
    const char *at = strstr(header, opening);
    if (!at)
        return 0;
    int count = 0, used;
    for (at += strlen(opening); sscanf(at, " %63[a-z0-9_]%n", own_type, &used) == 1; at++) {
        for (at += used; *at != ';'; at += strcspn(at, ",;")) {
            at += *at == ',';
            assert_int_equal(sscanf(at, " %63[a-z0-9_]", name), 1);
            if (!strcmp(name, "size") || strstr(name, "_count") || !strcmp(name, "reserved"))
                continue;
            const json_t *value = json_object_get(object, name);
            assert_that(value, "%s.%s is missing from host/solar_file/fields.c\n", type, name);
            count += 1 + check_fields(header, own_type, json_is_array(value) ? json_array_get(value, 0) : value);
        }
    }
    assert_int_equal(at[strspn(at, " \n")], '}');
    return count;
}

TEST(every_field_of_the_structs_is_in_the_json) {
    size_t size;
    char *header = load_bytes(SOLAR_HEADER, &size);
    for (char *comment = header; (comment = strstr(comment, "//"));)
        memset(comment, ' ', strcspn(comment, "\n"));
    const vxs_system system = system_of(0);
    const vxs_planet_def def = planet_def(1, VXS_STYLE_TEMPERATE, 0);
    assert_ok(vxs_system_write(&system, "system.json", NULL));
    assert_ok(vxs_planet_def_write(&def, "planet.json", NULL));
    json_t *files[] = {json_load_file("system.json", 0, NULL), json_load_file("planet.json", 0, NULL)};
    assert_true(check_fields(header, "vxs_system", files[0]) > 15);
    assert_true(check_fields(header, "vxs_planet_def", files[1]) > 90);
    json_decref(files[0]);
    json_decref(files[1]);
    free(header);
}

TEST(a_system_comes_back_bit_for_bit) {
    rng random = {1};
    for (uint64_t seed = 0; seed < 12; seed++) {
        vxs_system system = system_of(seed);
        system.orbits[0].seed = UINT64_MAX - seed;
        system.orbits[1].seed = random_bits(&random);
        system.orbits[1].phase = random_real(&random, 0, 360);
        system.orbits[1].inclination = seed % 2 ? -0.0 : 0x1p-1074;
        system.orbits[1].sky.clouds = 0.1 + 0.2;
        assert_ok(vxs_system_write(&system, "system.json", NULL));
        const vxs_system back = read_system("system.json");
        assert_true(back.orbit_count == system.orbit_count && back.star_radius == system.star_radius);
        assert_memory_equal(back.star_colour, system.star_colour, 3);
        for (uint32_t index = 0; index < system.orbit_count; index++) {
            assert_memory_equal(&back.orbits[index], &system.orbits[index], offsetof(vxs_orbit, sky.horizon) + 3);
            assert_int_equal(back.orbits[index].style, system.orbits[index].style);
        }
    }
}

TEST(a_description_comes_back_as_the_same_planet) {
    rng random = {2};
    for (uint32_t round = 0; round < 18; round++) {
        vxs_planet_def def = planet_def(round, round % 6, round < 6 ? 0 : random_real(&random, 1e3, 1e6));
        if (round >= 6) {
            // Now the generator's own values would make another planet.
            def.seed = random_bits(&random);
            def.style = (def.style + 1) % 6;
            def.sea_level = random_real(&random, -100, 100);
            def.has_sea = round % 2;
            def.roles.snow = 2;
            def.growths[0].grounds |= 3;
            def.species_count = round % 2 * def.species_count;
            strcpy(def.grounds[0].name, "\"gr\xC3\xBCn\" \\ 50%s");
            strcpy(def.grounds[1].name, "1");
        }
        assert_ok(vxs_planet_def_write(&def, "planet.json", NULL));
        assert_int_equal(hash_of(read_def("planet.json")), hash_of(def));
    }
}

TEST(missing_keys_are_as_the_generator_has_them) {
    const vxs_planet_def def = read_def(save_json(
        "few.json",
        "{'kind': 'planet', 'style': 'desert', 'seed': 5, 'radius': 2000, 'note': 1, 'sky': {'zenith': 'FF8000'}}"));
    vxs_system system = system_of(0);
    system.orbits[0] = (vxs_orbit){5, 1e6, 0, 0, 1e5, 2000, def.sky, VXS_STYLE_DESERT};
    vxs_planet_def wanted = {.size = sizeof wanted};
    assert_ok(vxs_planet_describe(&system, 0, &wanted, NULL));
    assert_int_equal(hash_of(def), hash_of(wanted));
    assert_memory_equal(def.sky.zenith, "\xFF\x80\x00", 3);
    assert_true(def.sky.height > 0 && def.sky.density > 0);

    system = read_system(
        save_json("few.json", "{'kind': 'system', 'orbits': [{}, {'style': 'frozen'}, {'style': 'frozen'}]}"));
    assert_true(system.orbit_count == 3 && system.orbits[0].style == VXS_STYLE_TEMPERATE &&
                system.orbits[2].style == VXS_STYLE_FROZEN);
    assert_true(system.orbits[1].seed != system.orbits[2].seed &&
                system.orbits[2].distance > system.orbits[1].distance);
}

TEST(what_names_a_ground_follows_it_when_the_grounds_change) {
    const vxs_planet_def usual = read_def(save_json("usual.json", "{'kind': 'planet'}"));
    const vxs_ground *cliff = &usual.grounds[usual.roles.cliff - 1];
    const vxs_planet_def def = read_def(save_printed(
        "own.json",
        "{\"roles\": {\"snow\": \"ash\"}, \"kind\": \"planet\", \"grounds\": [{\"name\": \"mud\"}, {\"name\": \"%s\"}, "
        "{\"name\": \"ash\"}],"
        "\"growths\": [{\"form\": \"column\"}, {\"form\": \"cactus\", \"grounds\": [\"ash\", 1]}], \"species\": [{}]}",
        cliff->name));
    assert_true(def.ground_count == 3 && def.roles.cliff == 2 && def.roles.snow == 3);
    assert_memory_equal(def.grounds[1].colour, cliff->colour, 3);
    assert_true(def.growth_count == 2 && def.growths[0].grounds == 7 && def.growths[1].grounds == 5 &&
                def.species_count == 1);
}

TEST(a_fault_is_named_with_its_file_line_and_key) {
    static const char *const rows[][2] = {
        {"'radius': 5", "line 3: radius must be"},
        {"'radius': '2000'", "line 3: radius must be a number"},
        {"'radios': 5", "line 3: radios is no key; the keys here are generator, seed"},
        {"'seed': -1", "line 3: seed must be a whole number"},
        {"'seed': '18446744073709551616'", "line 3: seed must be"},
        {"'seed': 1e19", "line 3: seed must be"},
        {"'seed': 18446744073709551615", "in quotes"},
        {"'style': 'arid'", "line 3: style is \"arid\", but must be one of temperate, desert"},
        {"'has_sea': 1", "line 3: has_sea must be true or false"},
        {"'sky': []", "line 3: sky must be an object"},
        {"'sky': {'note': ['}', {'zenith': 0}],\n'zenith': '#12345'}", "line 4: sky.zenith must be a colour"},
        {"'features': {\n\n'mesa_height': 1000}", "line 5: features.mesa_height must be"},
        {"'roles': {'cliff': 'cheese'}", "line 3: roles.cliff is \"cheese\", but must name one of the grounds: "},
        {"'grounds': []", "line 3: grounds"},
        {"'grounds': [{},\n{'name': 'a name that is longer than it may be'}]", "line 4: grounds[1].name must be text"},
        {"'growths': [{},\n{'slope': 91}]", "line 4: growths[1].slope must be"},
        {"'growths': [{'grounds': [1,\n99]}]", "line 4: growths[0].grounds[1] must name"},
        {"'species': [{}, {}, {}, {}, {}]", "line 3: species must be a list, in [ ], of at most 4"},
        {"'species': [7]", "line 3: species[0] must be an object"},
        {"'species': [{'herd': 1.5}]", "line 3: species[0].herd must be a whole number"},
        {"'version': 2", "line 3: version is newer"},
        {"'generator': 99", "line 3: generator is newer"},
        {"'radius': 2000,", "line 4, column 1"},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        char text[256];
        snprintf(text, sizeof text, "\xEF\xBB\xBF{\r\n'kind': 'planet', 'note': '\\'radius\\': {',\r\n%s\r\n}",
                 rows[row][0]);
        vxs_planet_def def = {.size = sizeof def};
        vxs_error error = {0};
        assert_int_not_equal(vxs_planet_def_read(save_json("bad.json", text), &def, &error), VXS_OK);
        assert_that(strstr(error.message, "bad.json: ") && strstr(error.message, rows[row][1]), "%s\n", error.message);
        assert_true(def.radius == 0);
    }
    vxs_system system = {.size = sizeof system};
    vxs_error error;
    assert_int_equal(
        vxs_system_read(save_json("bad.json", "{'kind': 'system', 'orbits': [{},\n{'radius': 1}]}"), &system, &error),
        VXS_INVALID);
    assert_that(strstr(error.message, "line 2: orbits[1].radius must be"), "%s\n", error.message);
    assert_int_equal(vxs_system_read(save_json("bad.json", "{'kind': 'planet'}"), &system, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "kind must be \"system\""));
}

TEST(a_damaged_description_is_refused_or_is_a_planet) {
    const vxs_planet_def def = planet_def(3, VXS_STYLE_FUNGAL, 0);
    assert_ok(vxs_planet_def_write(&def, "whole.json", NULL));
    size_t size;
    char *text = load_bytes("whole.json", &size);
    rng random = {4};
    for (int round = 0; round < 400; round++) {
        const size_t at = (size_t)random_int(&random, 1, round % 4 ? (int32_t)size - 2 : 30);
        const char before = text[at];
        text[at] = "\"\\{}[],:09-e "[random_int(&random, 0, 12)];
        vxs_planet *planet;
        vxs_error error;
        if (vxs_planet_open(save_bytes("torn.json", text, round % 5 ? size : at + 1), &planet, &error))
            assert_true(!planet && strstr(error.message, "torn.json: "));
        vxs_planet_destroy(planet);
        text[at] = before;
    }
    free(text);
}

TEST(a_wrong_value_is_not_written) {
    vxs_planet_def def = planet_def(1, VXS_STYLE_DESERT, 0);
    vxs_system system = system_of(1);
    def.growth_count = 99;
    system.orbits[1].phase = NAN;
    assert_int_equal(vxs_planet_def_write(&def, "none.json", NULL), VXS_INVALID);
    assert_int_equal(vxs_system_write(&system, "none.json", NULL), VXS_INVALID);
    assert_int_equal(vxs_system_read("none.json", &system, NULL), VXS_IO);
}

TEST(a_saved_planet_keeps_its_edits_and_is_known_under_any_name) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_FROZEN, 0), *back;
    planet_ball(planet, vxs_planet_from_cube(planet, (vxs_cube_place){10, 20, 128, 0}), 5, 0);
    assert_ok(vxs_planet_write(planet, "save.dat", NULL));
    assert_ok(vxs_planet_def_write(vxs_planet_get_def(planet), "look.txt", NULL));
    assert_int_equal(vxs_planet_file_get_kind("save.dat"), VXS_PLANET_FILE_SAVED);
    assert_int_equal(vxs_planet_file_get_kind("look.txt"), VXS_PLANET_FILE_DESCRIPTION);
    assert_int_equal(vxs_planet_file_get_kind(save_json("a.json", "{'orbits': [{'kind': 1}], 'kind': 'system'}")),
                     VXS_PLANET_FILE_SYSTEM);
    assert_int_equal(vxs_planet_file_get_kind(save_json("a.json", "{'meshes': [{'kind': 'planet'}]}")),
                     VXS_PLANET_FILE_NONE);
    assert_int_equal(vxs_planet_file_get_kind("absent.json"), VXS_PLANET_FILE_NONE);
    assert_ok(vxs_planet_open("save.dat", &back, NULL));
    assert_int_equal(vxs_planet_get_info(back).hash, vxs_planet_get_info(planet).hash);
    vxs_planet_destroy(back);
    assert_int_equal(vxs_planet_open(save_text("cut.vxp", "VXPL"), &back, NULL), VXS_CORRUPT);
    assert_int_equal(vxs_planet_write(planet, "nowhere/save.vxp", NULL), VXS_IO);
    vxs_planet_destroy(planet);
}

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, 6 * sizeof(double));
}

/// Each edge has its reverse.
static void assert_closed(const triangle *triangles, size_t count) {
    double(*edges)[2][3] = malloc(6 * count * sizeof *edges), (*reverses)[2][3] = edges + 3 * count;
    for (size_t edge = 0; edge < 3 * count; edge++) {
        for (size_t end = 0; end < 2; end++) {
            memcpy(edges[edge][end], triangles[edge / 3].corners[(edge + end) % 3], sizeof **edges);
            memcpy(reverses[edge][1 - end], edges[edge][end], sizeof **edges);
        }
    }
    qsort(edges, 3 * count, sizeof *edges, compare_edges);
    qsort(reverses, 3 * count, sizeof *edges, compare_edges);
    assert_int_equal(memcmp((const void *)edges, (const void *)reverses, 3 * count * sizeof *edges), 0);
    free(edges);
}

TEST(an_exported_planet_is_the_closed_ball_that_was_meshed) {
    vxs_planet *planet = planet_make(2, VXS_STYLE_VOLCANIC, 1000);
    const vxs_point viewer = vxs_planet_locate(planet, 35.26, 45, 150);
    const double wanted = crust_of(planet, viewer, 16).volume;
    for (int kind = 0; kind < 2; kind++) {
        const char *name = kind ? "ball.glb" : "ball.obj";
        vxs_export_info info;
        assert_ok(vxs_planet_export(planet, viewer, name,
                                    &(vxs_planet_export_options){sizeof(vxs_planet_export_options), .detail = 16}, NULL,
                                    &info, NULL));
        vxs_mesh_file *model = open_model(name);
        size_t count;
        triangle *triangles = list_triangles(model, &count);
        assert_int_equal(count, info.triangles);
        assert_closed(triangles, count);
        double volume = 0;
        for (size_t term = 0; term < 3 * count; term++) {
            const double *a = triangles[term / 3].corners[0], *b = triangles[term / 3].corners[1],
                         *c = triangles[term / 3].corners[2];
            volume += a[term % 3] * (b[(term + 1) % 3] * c[(term + 2) % 3] - b[(term + 2) % 3] * c[(term + 1) % 3]) / 6;
        }
        assert_near(volume, wanted, 1e-6 * wanted);
        free(triangles);
        vxs_mesh_file_destroy(model);
    }
    assert_int_equal(vxs_planet_export(planet, viewer, "ball.stl", NULL, NULL, NULL, NULL), VXS_INVALID);
    assert_int_equal(vxs_planet_export(planet, (vxs_point){NAN, 0, 0}, "ball.obj", NULL, NULL, NULL, NULL),
                     VXS_INVALID);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_the_structs_is_in_the_json),
        cmocka_unit_test(a_system_comes_back_bit_for_bit),
        cmocka_unit_test(a_description_comes_back_as_the_same_planet),
        cmocka_unit_test(missing_keys_are_as_the_generator_has_them),
        cmocka_unit_test(what_names_a_ground_follows_it_when_the_grounds_change),
        cmocka_unit_test(a_fault_is_named_with_its_file_line_and_key),
        cmocka_unit_test(a_damaged_description_is_refused_or_is_a_planet),
        cmocka_unit_test(a_wrong_value_is_not_written),
        cmocka_unit_test(a_saved_planet_keeps_its_edits_and_is_known_under_any_name),
        cmocka_unit_test(an_exported_planet_is_the_closed_ball_that_was_meshed),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
