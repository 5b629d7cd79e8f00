#include "cli/converse.h"
#include "requests/graph_cache.h"
#include "requests/requests.h"
#include "support/random.h"
#include "support/shapes.h"
#include "voxspan/host.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *ask(const char *lines) {
    return tell("voxspan query yard.vxs", lines);
}

#define CONVERSE(rows) converse("voxspan query yard.vxs", rows, sizeof(rows) / sizeof *(rows))

TEST(columns_and_floors) {
    static const exchange rows[] = {
        {"{`op`: `column`, `at`: [-3, 99, -3]}",
         "{`spans`: [{`bottom`: -0.01, `top`: 0, `layer`: `ground`, `material`: `grass`, `slope`: 0},"
         "{`bottom`: 3.99, `top`: 4, `layer`: `ground`, `material`: `wood`, `slope`: 0}]}"},
        {"{`op`: `column`, `at`: [50, 0, 0]}", "{`spans`: []}"},
        {"{`op`: `floor`, `at`: [-3, 9, -3]}", "{`y`: 4, `material`: `wood`, `zones`: []}"},
        {"{`op`: `floor`, `at`: [-3, 3, -3], `instance`: 7}", "{`y`: 0, `material`: `grass`, `zones`: []}"},
        {"{`op`: `floor`, `at`: [-3, -1, -3], `agent`: null}", "{`y`: null, `material`: null, `zones`: []}"},
        {"{`op`: `nearest`, `at`: [-5.5, 1, 1]}", "{`point`: [-5.5, 0, 1], `material`: `lava`}"},
        {"{`op`: `nearest`, `at`: [-5.25, 0, 1], `agent`: {`avoid`: 4}}", "{`point`: [-5, 0, 1], `material`: `grass`}"},
        {"{`op`: `nearest`, `at`: [-13, 0, 1], `within`: 2}", "{`point`: null, `material`: null}"},
    };
    CONVERSE(rows);
}

TEST(rays_and_sight) {
    static const exchange rows[] = {
        {"{`op`: `ray`, `from`: [-1, 1, 0], `to`: [9, 1, 0]}",
         "{`hit`: true, `distance`: 3, `point`: [2, 1, 0], `normal`: [-1, 0, 0], `inside`: false, `layer`: `ground`, "
         "`material`: `stone`}"},
        {"{`op`: `ray`, `from`: [2.125, 1, 0], `to`: [9, 1, 0]}",
         "{`hit`: true, `distance`: 0, `point`: [2.125, 1, 0], `normal`: [0, 0, 0], `inside`: true, `layer`: `ground`, "
         "`material`: `stone`}"},
        {"{`op`: `ray`, `from`: [-1, 1, 6], `to`: [9, 1, 6]}", "{`hit`: false}"},
        {"{`op`: `ray`, `from`: [-1, 1, 0], `to`: [9, 1, 0], `blocked_by`: [`water`, `air_wall`]}", "{`hit`: false}"},
        {"{`op`: `sight`, `from`: [-1, 1, 0], `to`: [9, 1, 0]}", "{`clear`: false}"},
        {"{`op`: `sight`, `from`: [-1, 1, 6], `to`: [9, 1, 6]}", "{`clear`: true}"},
    };
    CONVERSE(rows);
}

TEST(moves_and_paths) {
    static const exchange rows[] = {
        {"{`op`: `move`, `from`: [0, 1, 0], `to`: [-5.5, 77, 2]}",
         "{`arrived`: true, `point`: [-5.5, 0, 2], `material`: `lava`, `crossed`: []}"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [-9, 0, 0], `agent`: {`avoid`: 4}}",
         "{`arrived`: false, `point`: [-5, 0, 0], `material`: `grass`, `crossed`: []}"},
        {"{`op`: `move`, `from`: [30, 0, 0], `to`: [0, 0, 0]}",
         "{`arrived`: false, `point`: [30, 0, 0], `crossed`: [], `reason`: `there is no floor within 2 m of the "
         "start`}"},
        {"{`op`: `move`, `from`: [-3, 4, -3], `to`: [0, 0, -3], `agent`: {`climb`: 4}}",
         "{`arrived`: true, `point`: [0, 0, -3], `material`: `grass`, `crossed`: []}"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [-8, 1, 6]}",
         "{`status`: `complete`, `points`: [[0, 0, 0], [-8, 0, 6]], `length`: 10, `legs`: [`walk`], `links`: []}"},
        {"{`op`: `path`, `from`: [0.125, 0, 0.125], `to`: [0.375, 0, 0.125], `exact`: true}",
         "{`status`: `complete`, `points`: [[0.125, 0, 0.125], [0.375, 0, 0.125]], `length`: 0.25, `legs`: [`walk`], "
         "`links`: []}"},
    };
    CONVERSE(rows);
}

#define FLY "{`op`: `fly`, `agent`: {`radius`: 0.125, `height`: 0.5}, `from`: [1.875, 1, 0.125], "

TEST(flights) {
    static const exchange rows[] = {
        {FLY "`to`: [1.875, 4, 4.125]}",
         "{`status`: `complete`, `points`: [[1.875, 1, 0.125], [1.875, 4, 4.125]], `length`: 5}"},
        {FLY "`to`: [3.125, 1, 0.125]}", "{`status`: `complete`, `points`: [[1.875, 1, 0.125], [1.875, 3, 0.125], "
                                         "[3.125, 3, 0.125], [3.125, 1, 0.125]], `length`: 5.25}"},
        {"{`op`: `gate`, `min`: [2, 0, 5], `max`: [3, 3, 10], `open_to`: 2, `instance`: 1}", "{`id`: 1048576}"},
        {FLY "`to`: [3.125, 1, 0.125], `band`: [0, 3], `instance`: 1}",
         "{`status`: `unreachable`, `points`: [], `length`: 0, `reason`: `no way between the ends is wide and high "
         "enough for the body`}"},
        {FLY "`to`: [3.125, 1, 0.125], `band`: [null, 1.5], `instance`: 1, `factions`: 2}",
         "{`status`: `complete`, `points`: [[1.875, 1, 0.125], [1.875, 1, 5.125], [3.125, 1, 5.125], [3.125, 1, "
         "0.125]], `length`: 11.25}"},
        {"{`op`: `add`, `min`: [0, 0, 0], `max`: [2, 2, 2], `layer`: `water`, `instance`: 2}", "{`id`: 1048576}"},
        {FLY "`to`: [1.875, 1.5, 0.125], `medium`: `water`, `instance`: 2}",
         "{`status`: `complete`, `points`: [[1.875, 1, 0.125], [1.875, 1.5, 0.125]], `length`: 0.5}"},
        {FLY "`to`: [1.875, 4, 0.125], `medium`: `water`, `instance`: 2}",
         "{`status`: `unreachable`, `points`: [], `length`: 0, `reason`: `at the goal, the body is not wholly in its "
         "medium`}"},
        {FLY "`to`: [1.875, 4, 0.125], `medium`: `both`, `instance`: 2}",
         "{`status`: `complete`, `points`: [[1.875, 1, 0.125], [1.875, 4, 0.125]], `length`: 3}"},
        {FLY "`to`: [0, 1, 0], `medium`: `lava`}", "air, water or both"},
        {FLY "`to`: [0, 1, 0], `band`: [3, 1]}", "'band' must be two heights"},
        {FLY "`to`: [0, 1, 0], `band`: 3}", "'band' must be two heights"},
        {FLY "`to`: [0, 1e30, 0]}", "outside the grid's range"},
    };
    CONVERSE(rows);
}

TEST(objects_are_added_changed_and_removed_in_one_instance) {
    static const exchange rows[] = {
        {"{`op`: `add`, `min`: [5, 0, 5], `max`: [7, 1, 7], `material`: `oak`, `instance`: 3}", "{`id`: 1048576}"},
        {"{`op`: `zone`, `min`: [5, 0, 5], `max`: [9, 2, 9], `name`: `den`, `instance`: 3}", "{`id`: 1048577}"},
        {"{`op`: `floor`, `at`: [6, 2, 6], `instance`: 3}", "{`y`: 1, `material`: `oak`, `zones`: [`den`]}"},
        {"{`op`: `floor`, `at`: [6, 2, 6]}", "{`y`: 0, `material`: `grass`, `zones`: []}"},
        {"{`op`: `change`, `id`: 1048576, `at`: [6, 0.5, 6], `instance`: 3}", "{`changed`: true}"},
        {"{`op`: `floor`, `at`: [6, 2, 6], `instance`: 3}", "{`y`: 1.5, `material`: `oak`, `zones`: [`den`]}"},
        {"{`op`: `change`, `id`: 1048576, `on`: false, `instance`: 3}", "{`changed`: true}"},
        {"{`op`: `raise`, `min`: [5, -1, 5], `max`: [7, 1, 7], `amount`: -0.5, `instance`: 3}", "{`id`: 1048578}"},
        {"{`op`: `floor`, `at`: [6, 2, 6], `instance`: 3}", "{`y`: -0.5, `material`: `grass`, `zones`: []}"},
        {"{`op`: `flatten`, `min`: [5, -1, 5], `max`: [7, 1, 7], `height`: 0.2, `shape`: `cylinder`, `instance`: 3}",
         "{`id`: 1048579}"},
        {"{`op`: `floor`, `at`: [6, 2, 6], `instance`: 3}", "{`y`: 0.2, `material`: `grass`, `zones`: [`den`]}"},
        {"{`op`: `remove`, `id`: 1048576}", "not live in instance 0"},
        {"{`op`: `reset`, `instance`: 3}", "{`reset`: true}"},
        {"{`op`: `remove`, `id`: 1048576, `instance`: 3}", "not live in instance 3"},
        {"{`op`: `gate`, `min`: [2, 0, 5], `max`: [3, 3, 10], `open_to`: 2}", "{`id`: 1048576}"},
        {"{`op`: `sight`, `from`: [0, 1, 7], `to`: [5, 1, 7]}", "{`clear`: false}"},
        {"{`op`: `path`, `from`: [0, 0, 7], `to`: [5, 0, 7], `factions`: 6}",
         "{`status`: `complete`, `points`: [[0, 0, 7], [5, 0, 7]], `length`: 5, `legs`: [`walk`], `links`: []}"},
        {"{`op`: `change`, `id`: 1048576, `open_to`: 1}", "{`changed`: true}"},
        {"{`op`: `sight`, `from`: [0, 1, 7], `to`: [5, 1, 7]}", "{`clear`: true}"},
        {"{`op`: `add`, `min`: [1, 1, 1], `max`: [0, 2, 2]}", "greater than min"},
        {"{`op`: `add`, `min`: [0, 1, 1], `max`: [1, 2, 2], `layer`: `lava`}", "air_wall"},
        {"{`op`: `raise`, `min`: [0, 1, 1], `max`: [1, 2, 2]}", "'amount' is missing"},
        {"{`op`: `remove`, `id`: -1}", "whole number"},
    };
    converse("voxspan query yard.vxs", rows, sizeof rows / sizeof *rows);
}

static void assert_path(const char *asked, const char *status, double length, double within) {
    json_t *reply = json_of(ask(asked));
    assert_string_equal(json_string_value(json_object_get(reply, "status")), status);
    assert_near(json_real_value(json_object_get(reply, "length")), length, within);
    assert_int_equal(json_array_size(json_object_get(reply, "points")) == 0, length == 0);
    assert_int_equal(json_is_string(json_object_get(reply, "reason")), strcmp(status, "complete") != 0);
    json_decref(reply);
}

TEST(a_path_heeds_its_agent_and_its_switches) {
    assert_path("{`op`: `path`, `from`: [0, 0, 0], `to`: [5, 0, 0], `agent`: {`radius`: 0}}", "complete",
                2 * hypot(2, 5) + 1, 0.1);
    assert_path("{`op`: `path`, `from`: [0.125, 0, 0.125], `to`: [-3.875, 0, 1.125], `exact`: true}", "complete",
                3 + sqrt(2), 1e-9);
    assert_path("{`op`: `path`, `from`: [0, 0, 0], `to`: [-8, 0, 0], `agent`: {`avoid`: 4}}", "unreachable", 0, 0);
    assert_path("{`op`: `path`, `from`: [0, 0, 0], `to`: [-8, 0, 0], `agent`: {`avoid`: 4}, `partial`: true}",
                "partial", 5, 0.15);
    assert_path("{`op`: `path`, `from`: [0, 0, 0], `to`: [80, 0, 0]}", "unreachable", 0, 0);
}

TEST(a_bad_request_is_told_its_fault_and_the_next_is_served) {
    static const exchange rows[] = {
        {"{", "not JSON"},
        {"{`op`: `\\\xC3\xA9`}", "not JSON"},
        {"\xFF\xFE{}", "UTF-8"},
        {"[1]", "must be an object"},
        {"{}", "needs 'op'"},
        {"{`op`: `dance`}", "unknown op 'dance': use one of column, floor"},
        {"{`op`: `floor`, `op`: `column`}", "duplicate"},
        {"{`op`: `floor`}", "'at' is missing"},
        {"{`op`: `floor`, `at`: [1, 2]}", "three numbers"},
        {"{`op`: `floor`, `at`: [1, 2, 3, 4]}", "three numbers"},
        {"{`op`: `floor`, `at`: [1, 2, `3`]}", "three numbers"},
        {"{`op`: `floor`, `at`: [1e300, 0, 0]}", "range"},
        {"{`op`: `floor`, `at`: [0, 0, 0], `a`: 1}", "does not take 'a'"},
        {"{`op`: `floor`, `at`: [0, 0, 0], `at, op`: 1}", "does not take 'at, op'"},
        {"{`op`: `floor`, `at`: [0, 0, 0], `instance`: 1.5}", "whole number"},
        {"{`op`: `nearest`, `at`: [0, 0, 0], `within`: `far`}", "'within' must be a number"},
        {"{`op`: `ray`, `from`: [0, 0, 0], `to`: [1, 1, 1], `blocked_by`: []}", "one or more"},
        {"{`op`: `ray`, `from`: [0, 0, 0], `to`: [1, 1, 1], `blocked_by`: [`ground`, `fog`]}", "one or more"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 1], `cost`: {`lava`: 9}}", "does not take 'cost'"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 1], `exact`: 1}", "true or false"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1e300, 0, 1]}", "range"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: {`slope`: 91}}", "slope"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: 3}", "'agent' must be an object"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: {`radios`: 1}}", "does not take 'radios'"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: {`radius`: -1}}", "radius"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: {`drop`: -1}}", "drop"},
        {"{`op`: `move`, `from`: [0, 0, 0], `to`: [1, 0, 1], `agent`: {`avoid`: 65536}}", "'avoid'"},
        {"{`op`: `column`, `at`: [50, 0, 0]}", "{`spans`: []}"},
    };
    CONVERSE(rows);
}

TEST(a_tag_comes_back_unchanged_even_with_an_error) {
    static const exchange rows[] = {
        {"{`op`: `column`, `at`: [50, 0, 0], `tag`: {`id`: [`主城`, 2]}}", "{`spans`: [], `tag`: {`id`: [`主城`, 2]}}"},
        {"{`op`: `floor`, `tag`: 7}", "{`error`: `'at' is missing: give it as [x, y, z]`, `tag`: 7}"},
    };
    CONVERSE(rows);
    assert_contains(ask("{`tag`: 1766690621.1234567}"), "\"tag\": 1766690621.1234567}");
    assert_contains(ask("{`tag`: 9007199254740993}"), "\"tag\": 9007199254740993}");
}

#define PING "{`op`: `column`, `at`: [50, 0, 0]}"
#define PONG "{\"spans\": []}\n"

TEST(lines_as_editors_save_them_are_served_alike) {
    assert_string_equal(ask("\xEF\xBB\xBF" PING "\r\n\r\n \t\n\n" PING), PONG PONG);
}

TEST(a_line_past_the_limit_gets_one_error) {
    static char lines[4 * REQUEST_BYTES_MAX];
    snprintf(lines, sizeof lines, "\xEF\xBB\xBF%*s\r\n", REQUEST_BYTES_MAX, PING);
    assert_string_equal(ask(lines), PONG);
    for (int size = REQUEST_BYTES_MAX + 1; size < (int)sizeof lines; size *= 3) {
        snprintf(lines, sizeof lines, "%*s\n" PING, size, PING);
        assert_string_equal(ask(lines), "{\"error\": \"a request may be at most 65536 bytes long\"}\n" PONG);
    }
    memset(lines, '[', 50000);
    lines[50000] = '\0';
    assert_contains(ask(lines), "depth");
}

TEST(a_reply_comes_before_the_input_ends) {
    int requests[2], replies[2];
    assert_that(pipe(requests) == 0 && pipe(replies) == 0, "no pipes");
    fcntl(requests[1], F_SETFD, FD_CLOEXEC);
    pid_t child = program_start("voxspan query yard.vxs", requests[0], replies[1], STDERR_FILENO);
    close(requests[0]);
    close(replies[1]);
    char *asked = quoted(PING "\n"), reply[64] = {0};
    assert_int_equal(write(requests[1], asked, strlen(asked)), strlen(asked));
    assert_int_equal(read(replies[0], reply, sizeof reply - 1), strlen(PONG));
    assert_string_equal(reply, PONG);
    close(requests[1]);
    assert_int_equal(program_wait(child), 0);
    close(replies[0]);
    free(asked);
}

TEST(a_printed_point_is_the_same_position_even_far_away) {
    const double far = -1234567;
    shapes scene = {0};
    shapes_sheet(&scene, far, far, far + 9, far + 9, 2000.37);
    vxs_world *world;
    assert_ok(shapes_bake_with(&scene, &(vxs_bake_options){.size = sizeof(vxs_bake_options), .cell = 0.07}, NULL,
                               &world, NULL));
    responder *answers;
    vxs_query *query;
    vxs_error error;
    assert_ok(responder_create(world, NULL, &answers, &error));
    assert_ok(vxs_query_create(world, &query, NULL));
    rng random = {0};
    for (int round = 0; round < 500; round++) {
        vxs_point from = {far + 4, 2000, far + 4}, to = {random_real(&random, far, far + 9), 0, far - 1}, printed;
        char asked[256];
        int size = snprintf(asked, sizeof asked, "{\"op\":\"move\",\"from\":[%f,%f,%f],\"to\":[%.17g,0,%f]}", from.x,
                            from.y, from.z, to.x, to.z);
        char *line = responder_answer(answers, asked, (size_t)size);
        assert_contains(line, ", 2000.37, ");
        json_t *reply = json_of(line);
        assert_int_equal(json_unpack(reply, "{s[FFF]}", "point", &printed.x, &printed.y, &printed.z), 0);
        vxs_move want, got;
        assert_ok(vxs_move_check(query, NULL, from, to, &want));
        assert_false(want.arrived);
        // It stands at the edge, so it gets no further, and is told its own position.
        assert_ok(vxs_move_check(query, NULL, printed, (vxs_point){printed.x, 0, far - 1}, &got));
        assert_true(got.point.x == want.point.x && got.point.y == want.point.y && got.point.z == want.point.z);
        json_decref(reply);
        free(line);
    }
    vxs_query_destroy(query);
    responder_destroy(answers);
    vxs_world_destroy(world);
    shapes_release(&scene);
}

static bool count_builds(void *user, double fraction) {
    *(int *)user += fraction == 1;
    return true;
}

static bool is_built_anew(graph_cache *cache, int size) {
    int *reports = cache->runtime->progress.user, before = *reports;
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius = 0.1 * size;
    vxs_search *search;
    assert_ok(graph_cache_get(cache, &agent, &(vxs_abilities)VXS_ABILITIES_DEFAULT, NULL, &search, NULL));
    return *reports > before;
}

TEST(the_graph_that_was_used_longest_ago_makes_room) {
    vxs_world *world;
    assert_ok(vxs_world_open("yard.vxs", NULL, &world, NULL));
    int reports = 0;
    vxs_runtime runtime = {.size = sizeof runtime, .progress = {count_builds, &reports}};
    graph_cache cache = {.world = world, .runtime = &runtime};
    for (int size = 0; size < GRAPH_CACHE_SIZE; size++)
        assert_true(is_built_anew(&cache, size));
    assert_false(is_built_anew(&cache, 0));
    assert_true(is_built_anew(&cache, GRAPH_CACHE_SIZE));
    assert_false(is_built_anew(&cache, 0));
    assert_false(is_built_anew(&cache, 2));
    assert_true(is_built_anew(&cache, 1));
    graph_cache_clear(&cache);
    vxs_world_destroy(world);
}

TEST(costs_links_goals_reach_and_random_points) {
    static const exchange rows[] = {
        {"{`op`: `reach`, `from`: [0, 0, 0], `to`: [-8, 0, 0]}", "{`reachable`: true}"},
        {"{`op`: `reach`, `from`: [0, 0, 0], `to`: [-8, 0, 0], `costs`: {`lava`: false}}",
         "{`reachable`: false, `reason`: `no route leads from the start to the goal`}"},
        {"{`op`: `reach`, `from`: [0, 0, 0], `to`: [-8, 0, 0], `agent`: {`avoid`: 4}, `abilities`: {`jump_height`: 1}}",
         "{`reachable`: true}"},
        {"{`op`: `path`, `from`: [0, 0, 0], `goals`: [[5, 0, 0], [-8, 0, 0]]}",
         "{`status`: `complete`, `points`: [[0, 0, 0], [-8, 0, 0]], `length`: 8, `legs`: [`walk`], `links`: [], "
         "`goal`: 1}"},
        {"{`op`: `path`, `from`: [1, 0, 1], `to`: [-8, 0, 1], `range`: 4, `sight`: true}",
         "{`status`: `complete`, `points`: [[1, 0, 1], [-4, 0, 1]], `length`: 5, `legs`: [`walk`], `links`: []}"},
        {"{`op`: `link`, `name`: `rope`, `from`: [-3.1, 0, -3.1], `to`: [-3.1, 4, -3.1]}", "{`id`: 1048576}"},
        {"{`op`: `path`, `from`: [-3.1, 0, -3.1], `to`: [-3.1, 4, -3.1]}",
         "{`status`: `complete`, `points`: [[-3.1, 0, -3.1], [-3.1, 4, -3.1]], `length`: 4, `legs`: [`link`], "
         "`links`: [{`segment`: 0, `name`: `rope`}]}"},
        {"{`op`: `link_gate`, `name`: `rope`, `open_to`: 2}", "{`changed`: true}"},
        {"{`op`: `reach`, `from`: [0, 0, 0], `to`: [-3, 4, -3], `factions`: 2}", "{`reachable`: true}"},
        {"{`op`: `reach`, `from`: [0, 0, 0], `to`: [-3, 4, -3]}",
         "{`reachable`: false, `reason`: `no route leads from the start to the goal`}"},
        {"{`op`: `random`, `at`: [7, 0, 7], `within`: 0, `count`: 2}", "{`points`: [[7, 0, 7], [7, 0, 7]]}"},
        {"{`op`: `random`, `at`: [70, 0, 7], `within`: 5}",
         "{`points`: [], `reason`: `no floor within 2 m of the start`}"},
        {"{`op`: `random`, `at`: [7, 0, 7]}", "'within' is missing"},
        {"{`op`: `random`, `at`: [7, 0, 7], `within`: 1, `count`: 1e9}", "100000"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 0], `costs`: {`grass`: 0}}", "0.001"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 0], `costs`: [2]}", "for each name"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 0], `jump_cost`: `high`}", "must be a number"},
        {"{`op`: `path`, `from`: [0, 0, 0], `goals`: []}", "1 to 1,024"},
        {"{`op`: `path`, `from`: [0, 0, 0], `to`: [1, 0, 0], `abilities`: {`jump`: 1}}", "jump_height"},
        {"{`op`: `link`, `from`: [0, 0, 0], `to`: [1, 0, 0]}", "needs a name"},
    };
    CONVERSE(rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_links_goals_reach_and_random_points),
        cmocka_unit_test(columns_and_floors),
        cmocka_unit_test(rays_and_sight),
        cmocka_unit_test(moves_and_paths),
        cmocka_unit_test(flights),
        cmocka_unit_test(objects_are_added_changed_and_removed_in_one_instance),
        cmocka_unit_test(a_path_heeds_its_agent_and_its_switches),
        cmocka_unit_test(a_bad_request_is_told_its_fault_and_the_next_is_served),
        cmocka_unit_test(a_tag_comes_back_unchanged_even_with_an_error),
        cmocka_unit_test(lines_as_editors_save_them_are_served_alike),
        cmocka_unit_test(a_line_past_the_limit_gets_one_error),
        cmocka_unit_test(a_reply_comes_before_the_input_ends),
        cmocka_unit_test(a_printed_point_is_the_same_position_even_far_away),
        cmocka_unit_test(the_graph_that_was_used_longest_ago_makes_room),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_yard, scratch_leave);
}
