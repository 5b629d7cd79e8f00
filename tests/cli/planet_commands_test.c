// planet system, describe, render, mesh and bake, and info on their files.
#include "cli/program.h"
#include "support/planets.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(each_stage_fed_back_gives_what_the_seed_gives) {
    run(0, "voxspan planet system --seed 18446744073709551615 --star 2,-1,0 -o system.json");
    save_text("printed.json", run(0, "voxspan planet system system.json").out);
    assert_true(files_match("system.json", "printed.json"));
    run(0, "voxspan planet describe --seed 18446744073709551615 --star 2,-1,0 --planet 1 -o direct.json");
    run(0, "voxspan planet describe system.json --planet 1 -o staged.json");
    run(0, "voxspan planet describe staged.json -o saved.vxp");
    run(0, "voxspan planet describe saved.vxp -o reopened.json");
    assert_true(files_match("direct.json", "staged.json") && files_match("direct.json", "reopened.json"));
    run(0,
        "voxspan planet bake --seed 18446744073709551615 --star 2,-1,0 --planet 1 --at -12,34 --size 8 -o direct.vxs");
    run(0, "voxspan planet bake saved.vxp --at -12,34 --size 8 --threads 3 -o saved.vxs");
    run(0, "voxspan planet bake saved.vxp --at -12,35 --size 8 -o other.vxs");
    assert_true(files_match("direct.vxs", "saved.vxs") && !files_match("direct.vxs", "other.vxs"));
}

TEST(a_changed_system_reaches_the_description) {
    save_json("pair.json", "{'kind': 'system', 'orbits': [{}, {'style': 'crystal', 'radius': 4321.5}]}");
    assert_contains(run(0, "voxspan planet describe pair.json --style crystal").out, "\"radius\": 4321.5,");
    assert_contains(run(0, "voxspan info pair.json").out, "Planet 1   crystal, with a radius of 4.3 km");
    assert_contains(run(0, "voxspan info pair.json --json").out, "4321.5");
    assert_contains(run(1, "voxspan planet describe pair.json --style desert").err, "pair.json has no desert planet");
    assert_contains(run(1, "voxspan planet describe pair.json --planet 2").err,
                    "pair.json has no planet 2: the last is 1");
    assert_contains(run(0, "voxspan planet describe --seed 3 --style frozen").out, "\"style\": \"frozen\"");
}

TEST(the_edits_of_a_saved_planet_are_counted_and_baked) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_DESERT, 2000);
    vxs_generator *generator = generator_make();
    assert_ok(vxs_planet_write(planet, "whole.vxp", NULL));
    planet_ball(planet, planet_over(planet, generator, (vxs_point){0, 0, 1}, 0), 3, 0);
    assert_ok(vxs_planet_write(planet, "dug.vxp", NULL));
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
    assert_contains(run(0, "voxspan info dug.vxp").out, "Edits      1\n");
    json_t *info = json_of(run(0, "voxspan info dug.vxp --json").out);
    assert_near(json_number_value(json_object_get(info, "radius")), 2000, 0);
    json_decref(info);
    assert_contains(run(0, "voxspan planet describe dug.vxp").err, "leaves out what was dug");
    const double before =
        strtod(strstr(run(0, "voxspan planet bake whole.vxp --size 8 -o whole.vxs").out, "y = ") + 4, NULL);
    const double after =
        strtod(strstr(run(0, "voxspan planet bake dug.vxp --size 8 -o dug.vxs").out, "y = ") + 4, NULL);
    assert_true(after < before - 2 && !files_match("whole.vxs", "dug.vxs"));
}

TEST(the_view_that_is_printed_draws_the_same_picture) {
    save_json("moon.json", "{'kind': 'planet', 'radius': 1000}");
    char command[256] = "voxspan planet render moon.json --size 48x32 --detail 16 -o again.png ";
    const char *view =
        strchr(run(0, "voxspan planet render moon.json --size 48x32 --detail 16 --from orbit -o chosen.png").out,
               '\n') +
        1;
    strncat(command, view, strcspn(view, "\n"));
    run(0, command);
    assert_true(files_match("chosen.png", "again.png"));
    assert_contains(run(0, "voxspan planet mesh moon.json --detail 16 -o moon.obj").out, "triangles");
    assert_true(file_exists("moon.mtl"));
}

TEST(wrong_usage_and_wrong_files_are_told_apart) {
    static const struct {
        int status;
        const char *command, *words;
    } rows[] = {
        {2, "voxspan planet", "describe"},
        {2, "voxspan planet draw", "no command 'draw'"},
        {2, "voxspan planet system --seed -1", "--seed wants a whole number"},
        {2, "voxspan planet system --seed 18446744073709551616", "--seed wants"},
        {2, "voxspan planet system --star 1,2.5,3", "--star wants"},
        {2, "voxspan planet describe --style moist", "temperate, desert"},
        {2, "voxspan planet describe --style desert --planet 1", "give one"},
        {2, "voxspan planet describe one.json --seed 1", "--seed is for when there is no file"},
        {2, "voxspan planet describe one.json --planet 1", "one.json is one planet"},
        {2, "voxspan planet describe one.json -o one.json", "would be overwritten"},
        {2, "voxspan planet describe -o new.png", ".json or .vxp"},
        {2, "voxspan planet system -o -", "ends in .json"},
        {2, "voxspan planet render -o new.png --at 1,2 --choice 3", "give one"},
        {2, "voxspan planet mesh -o new.stl", ".obj or .glb"},
        {2, "voxspan planet bake --at 91,0 -o new.vxs", "--at wants LAT,LON"},
        {2, "voxspan planet bake --size 5000 -o new.vxs", "--size wants"},
        {2, "voxspan planet render", "needs -o"},
        {2, "voxspan planet render -o new.png --sun 10", "--sun wants"},
        {2, "voxspan planet render -o new.png --size 4096x4096 --samples 4", "fewer --samples"},
        {1, "voxspan planet system one.json", "one.json: line 1: kind must be \"system\""},
        {1, "voxspan planet render absent.json -o new.png", "absent.json"},
        {1, "voxspan planet bake bad.json -o new.vxs", "bad.json: line 2: gravity must be"},
        {1, "voxspan info bad.json", "bad.json: line 2: gravity must be"},
        {1, "voxspan planet mesh scene.json -o new.obj", "scene.json: kind must be \"planet\""},
        {1, "voxspan planet describe scene.json", "or \"system\""},
        {1, "voxspan bake one.json -o new.vxs", "one.json: this is a planet"},
        {1, "voxspan render one.json -o new.png", "one.json: this is a planet"},
        {1, "voxspan mesh one.json -o new.obj", "one.json: this is a planet"},
        {1, "voxspan render absent.vxp -o new.png", "No such file"},
        {1, "voxspan planet bake --size 1000 --cell 0.01 -o new.vxs", "cells"},
    };
    save_json("one.json", "{'kind': 'planet'}");
    save_json("bad.json", "{'kind': 'planet',\n'gravity': -1}");
    save_json("scene.json", "{'meshes': []}");
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++)
        assert_contains(run(rows[row].status, rows[row].command).err, rows[row].words);
    assert_false(file_exists("new.png") || file_exists("new.vxs") || file_exists("new.obj"));
    assert_contains(run(0, "voxspan help planet").out, "Examples:");
    assert_contains(run(0, "voxspan planet render --help").out, "--sun");
}

TEST(output_that_cannot_be_written_gets_one_message_with_the_cause) {
    save_text("closed.txt", "");
    const int closed = open("closed.txt", O_RDONLY), err = open("said.txt", O_RDWR | O_CREAT, 0600);
    assert_int_equal(program_wait(program_start("voxspan planet describe", closed, closed, err)), 1);
    char said[256] = "";
    assert_true(pread(err, said, sizeof said - 1, 0) > 0);
    assert_string_equal(said, "voxspan: standard output: Bad file descriptor\n");
    close(closed), close(err);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_fed_back_gives_what_the_seed_gives),
        cmocka_unit_test(a_changed_system_reaches_the_description),
        cmocka_unit_test(the_edits_of_a_saved_planet_are_counted_and_baked),
        cmocka_unit_test(the_view_that_is_printed_draws_the_same_picture),
        cmocka_unit_test(wrong_usage_and_wrong_files_are_told_apart),
        cmocka_unit_test(output_that_cannot_be_written_gets_one_message_with_the_cause),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
