// A build server's night: many scenes, the cache, warnings, check, diff, explain and a farm.
#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define WALL_UP "\"edits\": [{\"op\": \"add\", \"min\": [2, 0, 5], \"max\": [3, 3, 10]}]"

static void save_scene(const char *name, const char *more) {
    save_printed(name,
                 "{\"region\": 32, \"meshes\": [{\"file\": \"%syard.obj\"}], \"spawns\": [[0, 0, 0]],"
                 " \"points\": {\"shed\": [6, 0, 0]}%s%s}",
                 strchr(name, '/') ? "../" : "", *more ? ", " : "", more);
}

TEST(a_second_bake_rasterises_what_changed_and_gives_the_bytes_of_a_full_one) {
    save_scene("night.json", "");
    run(0, "voxspan bake night.json -o night.vxs");
    assert_contains(run(0, "voxspan bake night.json -o night.vxs").out, "Rasterised 0 of 16");
    save_scene("night.json", WALL_UP);
    assert_contains(run(0, "voxspan bake night.json -o night.vxs --json").out, "\"rasterised\": 2,");
    run(0, "voxspan bake night.json -o full.vxs --no-cache");
    assert_true(files_match("night.vxs", "full.vxs") && !file_exists("full.vxs.cache"));
    save_text("night.vxs.cache", "damaged");
    assert_contains(run(0, "voxspan bake night.json -o night.vxs --json").out, "\"rasterised\": 16,");
    assert_true(files_match("night.vxs", "full.vxs"));
}

TEST(a_warning_names_its_line_and_fails_a_strict_bake) {
    save_text("fixes.jsonl",
              "\n{\"name\": \"old hatch\", \"op\": \"carve\", \"min\": [7, 8, 7], \"max\": [8, 9, 8]}\n");
    save_scene("stale.json", "\"edits\": [\"fixes.jsonl\"]");
    assert_contains(run(1, "voxspan bake stale.json -o stale.vxs --strict").err, "old hatch in fixes.jsonl, line 2");
    assert_false(file_exists("stale.vxs"));
    assert_contains(run(0, "voxspan bake stale.json -o stale.vxs --json").out, "\"kind\": \"stale_edit\"");
}

TEST(check_fails_when_points_are_parted_or_the_map_is_open) {
    save_scene("open.json", "");
    save_scene("shut.json", WALL_UP);
    run(0, "voxspan bake open.json shut.json -o checked/");
    run(0, "voxspan check checked/open.vxs --open-edges");
    assert_contains(run(1, "voxspan check checked/open.vxs").out, "A player can leave the map at");
    assert_contains(run(1, "voxspan check checked/shut.vxs --open-edges").out,
                    "no way from the spawn at 0,0,0 to the point \"shed\" at 6,0,0");
    assert_contains(run(1, "voxspan check checked/shut.vxs --open-edges --json").out, "\"sound\": false");
    run(0, "voxspan check checked/shut.vxs --open-edges --climb 3");
}

TEST(check_lets_only_a_swimmer_over_the_rim_of_a_full_pool) {
    save_json("pool.json", "{'spawns': [[2, 0, 2]], 'edits': [{'op': 'add', 'min': [-1, -1, -1], 'max': [5, 4, 5]},"
                           "{'op': 'carve', 'min': [0, 0, 0], 'max': [4, 5, 4]},"
                           "{'op': 'add', 'min': [0, 0, 0], 'max': [4, 4, 4], 'layer': 'water'}]}");
    run(0, "voxspan bake pool.json -o pool.vxs");
    assert_contains(run(1, "voxspan check pool.vxs").out, "A player can leave the map at");
    assert_contains(run(0, "voxspan check pool.vxs --no-swim").out, "no way off the map");
}

TEST(diff_lists_and_draws_what_changed) {
    save_scene("old.json", "");
    save_scene("new.json", WALL_UP);
    run(0, "voxspan bake old.json new.json -o diffed/");
    assert_contains(run(0, "voxspan diff diffed/old.vxs diffed/new.vxs --picture diff.png --size 64x64").out,
                    "80 columns from 2,0,5 to 3,3,10: 15 m3 added");
    assert_true(file_exists("diff.png"));
    json_decref(json_of(run(1, "voxspan diff diffed/old.vxs diffed/new.vxs --exit-code --json").out));
    run(0, "voxspan diff diffed/old.vxs diffed/old.vxs --exit-code");
    run(0, "voxspan coarsen diffed/new.vxs -o far.vxs --factor 2");
    assert_contains(run(0, "voxspan info far.vxs --json").out, "\"cell\": 0.5,");
    assert_contains(run(1, "voxspan diff diffed/new.vxs far.vxs").err, "cell");
}

TEST(explain_names_the_cause_and_what_made_the_span) {
    save_scene("why.json", WALL_UP);
    const char *text = run(0, "voxspan explain why.json 0,0,0 6,0,0 --radius 0").out;
    assert_contains(text, "It rises 3 m, and the agent climbs 0.5 m.");
    assert_contains(text, "the mesh yard.obj, meshes[0]");
    run(0, "voxspan bake why.json -o why.vxs");
    assert_contains(run(0, "voxspan explain why.vxs 2.5,1,7 --source why.json --json").out,
                    "\"kind\": \"edit\", \"name\": \"why.json, edits[0]\"");
    assert_contains(run(0, "voxspan explain why.vxs 0,0,0").out, "can stand");
}

TEST(an_unreal_world_takes_and_gives_centimetres_with_z_up) {
    run(0, "voxspan bake yard.obj -o unreal.vxs --frame unreal");
    const char *floor = "{\"op\": \"ray\", \"from\": [-300, -250, 900], \"to\": [-300, -250, 0]}";
    assert_contains(run_with_input(0, "voxspan query unreal.vxs", floor).out, "\"point\": [-300.0, -250.0, 400.0]");
    // The wall ends at a y of 500, and the agent's radius is 25.
    assert_contains(run(0, "voxspan path unreal.vxs 0,0,0 600,0,0").out, ",525.");
}

TEST(the_schema_is_json_that_describes_every_key_of_a_scene) {
    json_t *schema = json_of(run(0, "voxspan schema").out), *keys = json_object_get(schema, "properties");
    assert_true(json_object_size(keys) > 15);
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at))
        assert_that(json_object_get(json_object_iter_value(at), "description") ||
                        json_object_get(json_object_iter_value(at), "$ref"),
                    "%s\n", json_object_iter_key(at));
    json_decref(schema);
}

static void save_farm(const char *folder) {
    char name[64];
    assert_int_equal(mkdir(folder, 0700), 0);
    for (int index = 0; index < 4; index++) {
        snprintf(name, sizeof name, "%s/level %d.json", folder, index);
        save_scene(name, index == 2 ? "\"cel\": 1" : index % 2 ? WALL_UP : "");
    }
}

TEST(one_broken_scene_among_many_is_named_and_the_others_are_baked) {
    save_scene("first.json", "\"cel\": 1");
    save_scene("second.json", "");
    assert_contains(run(1, "voxspan bake first.json second.json -o many/").err, "baked again alone:\n  first.json\n");
    assert_true(file_exists("many/second.vxs") && !file_exists("many/first.vxs"));
    run(2, "voxspan bake first.json second.json -o one.vxs");
    run(2, "voxspan bake second.json ./second.json -o many/");
}

/// The line of docs/build-servers.md. The worker ":" is this machine, without a login.
static int run_farm(void) {
    const pid_t child = fork();
    if (child == 0) {
        setenv("PATH", PROGRAM_FOLDER ":/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin", 1);
        setenv("PARALLEL_HOME", ".", 1);
        execlp("sh", "sh", "-c",
               "parallel --sshloginfile workers --workdir . --jobs 1 --tag --joblog bake.log --resume-failed "
               "voxspan bake {} -o worlds/ ::: scenes/*.json >farm.out 2>farm.err",
               (char *)NULL);
        _exit(127);
    }
    return program_wait(child);
}

TEST(gnu_parallel_bakes_on_local_workers_and_redoes_only_the_scene_that_failed) {
    size_t size;
    save_farm("scenes");
    save_text("workers", "2/:\n");
    assert_int_equal(run_farm(), 1);
    char *text = load_bytes("farm.err", &size);
    assert_contains(text, "scenes/level 2.json: there is no key \"cel\"");
    free(text);
    assert_true(files_match("worlds/level 1.vxs", "worlds/level 3.vxs") && !file_exists("worlds/level 2.vxs"));
    save_scene("scenes/level 2.json", "");
    assert_int_equal(run_farm(), 0);
    text = load_bytes("farm.out", &size);
    assert_true(strstr(text, "level 2.vxs") && !strstr(text, "level 1") && !strstr(text, "level 3"));
    free(text);
    assert_true(files_match("worlds/level 0.vxs", "worlds/level 2.vxs"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_bake_rasterises_what_changed_and_gives_the_bytes_of_a_full_one),
        cmocka_unit_test(a_warning_names_its_line_and_fails_a_strict_bake),
        cmocka_unit_test(check_fails_when_points_are_parted_or_the_map_is_open),
        cmocka_unit_test(check_lets_only_a_swimmer_over_the_rim_of_a_full_pool),
        cmocka_unit_test(diff_lists_and_draws_what_changed),
        cmocka_unit_test(explain_names_the_cause_and_what_made_the_span),
        cmocka_unit_test(an_unreal_world_takes_and_gives_centimetres_with_z_up),
        cmocka_unit_test(the_schema_is_json_that_describes_every_key_of_a_scene),
        cmocka_unit_test(one_broken_scene_among_many_is_named_and_the_others_are_baked),
        cmocka_unit_test(gnu_parallel_bakes_on_local_workers_and_redoes_only_the_scene_that_failed),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_yard, scratch_leave);
}
