// The demo keeps its promises, and the example programs print what they should.
#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POINTS_MAX = 200 };

typedef struct route {
    vxs_point points[POINTS_MAX];
    size_t count;
} route;

/// As the demo does, for the default agent that keeps out of the water.
static route walk(const char *ends) {
    char command[128];
    snprintf(command, sizeof command, "voxspan path build/town.vxs %s --avoid 1 --json", ends);
    json_t *reply = json_of(run(0, command).out), *points = json_object_get(reply, "points");
    route found = {.count = json_array_size(points)};
    assert_that(found.count >= 2 && found.count <= POINTS_MAX, "%zu points", found.count);
    for (size_t index = 0; index < found.count; index++) {
        vxs_point *point = &found.points[index];
        assert_int_equal(json_unpack(json_array_get(points, index), "[FFF]", &point->x, &point->y, &point->z), 0);
    }
    json_decref(reply);
    return found;
}

/// The z at which a route first crosses `x`.
static double crossing(const route *found, double x) {
    for (const vxs_point *a = found->points, *b = a + 1; b < found->points + found->count; a++, b++)
        if ((a->x < x) != (b->x < x))
            return a->z + (b->z - a->z) * (x - a->x) / (b->x - a->x);
    return NAN;
}

TEST(the_demo_crosses_the_bridge_and_winds_up_the_tower) {
    route found = walk("42,0,4 -26,19,-22");
    assert_near(crossing(&found, 12), 4, 2);
    assert_near(found.points[found.count - 1].y, 19, 1e-9);
    double turned = 0;
    for (const vxs_point *a = found.points, *b = a + 1; b < found.points + found.count - 1; a++, b++)
        turned += remainder(atan2(b->z + 22, b->x + 26) - atan2(a->z + 22, a->x + 26), 2 * M_PI);
    assert_near(fabs(turned) / (2 * M_PI), 2, 0.4);
}

TEST(the_cave_is_walked_into_under_its_hill) {
    route found = walk("-14,0,30 35,0,-24");
    assert_near(crossing(&found, 12), 4, 2);
    assert_near(found.points[found.count - 1].y, 0, 1e-9);
    const char *upward = "{\"op\": \"ray\", \"from\": [35, 0, -24], \"to\": [35, 50, -24]}";
    assert_contains(run_with_input(0, "voxspan query build/town.vxs", upward).out, "\"distance\": 3.25,");
}

TEST(a_house_is_entered_by_its_door) {
    route found = walk("-14,0,30 -4,0,-11.5");
    assert_near(found.points[found.count - 1].y, 0.1, 1e-9);
    run(1, "voxspan path build/town.vxs -14,0,30 -4,0,-11.5 --radius 0.9");
}

TEST(only_an_agent_that_avoids_water_goes_round_by_the_bridge) {
    route dry = walk("0,0,18 36,0,14");
    assert_near(crossing(&dry, 12), 4, 2);
    assert_contains(run(0, "voxspan path build/town.vxs 6,0,22 34,0,22").out, "through 2 points");
    assert_contains(run(1, "voxspan path build/town.vxs 6,0,22 20,-1,22 --avoid 1").err, "no floor");
}

static const char *ask(const char *request) {
    return run_with_input(0, "voxspan query build/town.vxs", request).out;
}

TEST(the_town_has_water_zones_and_solid_hills_and_passes_its_check) {
    assert_contains(ask("{\"op\": \"column\", \"at\": [20, 0, 22]}"), "\"top\": -0.9, \"layer\": \"water\"");
    assert_contains(ask("{\"op\": \"floor\", \"at\": [35, 1, -24]}"), "\"zones\": [\"cave\"]");
    assert_contains(ask("{\"op\": \"floor\", \"at\": [35, 30, -24]}"), "\"zones\": []");
    assert_contains(ask("{\"op\": \"sight\", \"from\": [-30, 3, -22], \"to\": [-31, 3, -22]}"), "false");
    run(0, "voxspan check build/town.vxs");
}

TEST(the_demo_builds_a_house_and_finds_the_way_upstairs) {
    char *requests = load_bytes(SOURCE_FOLDER "/examples/kit/house.jsonl", &(size_t){0});
    assert_int_equal(symlink(PROGRAM_FOLDER "/kit", "build/kit"), 0);
    const char *replies =
        run_with_input(0, "voxspan query build/town.vxs --catalog build/kit/catalog.json", requests).out;
    assert_that(!strstr(replies, "refused") && !strstr(replies, "error"), "%s", replies);
    assert_contains(replies, "\"status\": \"complete\"");
    free(requests);
}

TEST(the_path_example_reaches_the_top_of_the_tower) {
    const char *points = run(0, "example-path").out;
    assert_memory_equal(points, "-14.00 0.00 30.00\n", 18);
    assert_string_equal(points + strlen(points) - 20, "-26.00 19.00 -22.00\n");
}

TEST(the_triangles_example_hits_its_wall) {
    assert_string_equal(run(0, "example-triangles").out, "The shot hits brick after 5.0 m.\n"
                                                         "The ogre is stopped at x = 5.0.\n");
}

static long number_after(const char *report, const char *words) {
    assert_contains(report, words);
    return strtol(strstr(report, words) + strlen(words), NULL, 10);
}

TEST(the_planet_example_lands_digs_and_walks_round_its_pit) {
    const char *report = run(0, "example-planet").out;
    assert_in_range(number_after(report, "m up after "), 10, 60);
    assert_in_range(number_after(report, "The way east is "), 15, 16);
    assert_in_range(number_after(report, "The way round the pit is "), 19, 40);
    assert_in_range(number_after(report, "Walked it in "), 3, 9);
}

TEST(the_server_example_switches_doors_and_its_monsters_find_their_players) {
    const char *report = run(0, "example-server 10 20").out;
    assert_contains(report, "10 instances with 100 chasers");
    assert_contains(report, "1 doors switched, 2200 steps");
    assert_in_range(number_after(report, "paths ("), 60, 100);
    assert_true(number_after(report, "blocked ") > 0);
}

static int bake_town(void **state) {
    if (scratch_enter(state) != 0 || mkdir("build", 0700) != 0)
        return -1;
    save_text("build/town.obj", run(0, "example-town").out);
    char *scene = load_bytes(SOURCE_FOLDER "/examples/town/town.json", &(size_t){0});
    save_text("build/town.json", scene);
    free(scene);
    assert_string_equal(run(0, "voxspan bake build/town.json -o build/town.vxs").err, "");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_crosses_the_bridge_and_winds_up_the_tower),
        cmocka_unit_test(the_cave_is_walked_into_under_its_hill),
        cmocka_unit_test(a_house_is_entered_by_its_door),
        cmocka_unit_test(only_an_agent_that_avoids_water_goes_round_by_the_bridge),
        cmocka_unit_test(the_town_has_water_zones_and_solid_hills_and_passes_its_check),
        cmocka_unit_test(the_demo_builds_a_house_and_finds_the_way_upstairs),
        cmocka_unit_test(the_path_example_reaches_the_top_of_the_tower),
        cmocka_unit_test(the_triangles_example_hits_its_wall),
        cmocka_unit_test(the_planet_example_lands_digs_and_walks_round_its_pit),
        cmocka_unit_test(the_server_example_switches_doors_and_its_monsters_find_their_players),
    };
    return cmocka_run_group_tests(tests, bake_town, scratch_leave);
}
