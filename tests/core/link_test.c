// A world's own links and zones in paths, and links as objects of an instance.
#include "support/check.h"
#include "support/partial.h"
#include "support/routes.h"
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

static const vxs_point yard = {2, 0, 2}, roof = {14, 5, 8}, island = {405, 30, 5};

/// A yard with a house and a marsh, a ladder that leans on the house, and a portal to an island far off.
static pathing open_yard(void) {
    static const double marsh[] = {20, 0, 24, 0, 26, 16, 22, 16};
    stage set = stage_create();
    shapes_sheet(&set.parts[PART_GROUND], 0, 0, 40, 20, 0);
    shapes_box(&set.parts[PART_GROUND], 10, 0, 5, 16, 5, 11);
    shapes_sheet(&set.parts[PART_GROUND], 400, 0, 410, 10, 30);
    set.links[set.scene.link_count++] = (vxs_link){"ladder", {9.9, 0, 8}, {10.3, 5, 8}, true};
    set.links[set.scene.link_count++] = (vxs_link){"portal", {35, 0, 5}, {402, 30, 5}, false};
    set.zones[set.scene.zone_count++] = (vxs_zone_def){.zone.name = "marsh", .polygon = marsh, .corner_count = 4};
    pathing made = {.walk.agent = {sizeof(vxs_agent), 0, 0.6, 1.8, 0.5, 45, 0.5}, .world = stage_bake(&set)};
    stage_release(&set);
    assert_ok(vxs_graph_build(made.world, &made.walk.agent, NULL, &made.graph, NULL));
    assert_ok(vxs_search_create(made.graph, &made.search, NULL));
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    return made;
}

/// The names of a path's links, each followed by a space; or the status, if there is no path.
static const char *links_taken(const pathing *made, vxs_point from, vxs_point to, const vxs_path_options *options) {
    static char names[100];
    vxs_path path;
    const vxs_status status = vxs_path_find(made->search, from, to, options, &path);
    if (status != VXS_OK)
        return vxs_status_name(status);
    pathing_walk(made, from, &path);
    size_t used = 0;
    for (const vxs_leg *leg = path.legs; leg < path.legs + path.count - 1; leg++)
        used += leg->link ? (size_t)snprintf(names + used, sizeof names - used, "%s ", leg->link) : 0;
    names[used] = '\0';
    return names;
}

TEST(a_worlds_links_are_taken_in_their_directions_even_from_against_a_wall) {
    pathing made = open_yard();
    for (uint32_t flags = 0; flags <= VXS_PATH_EXACT; flags += VXS_PATH_EXACT) {
        const vxs_path_options options = {sizeof options, .flags = flags};
        assert_string_equal(links_taken(&made, yard, roof, &options), "ladder ");
        assert_string_equal(links_taken(&made, roof, island, &options), "ladder portal ");
        assert_string_equal(links_taken(&made, island, yard, &options), "unreachable");
        assert_string_equal(links_taken(&made, yard, (vxs_point){18, 0, 9}, &options), "");
    }
    const vxs_cost none = {NULL, INFINITY, VXS_COST_LINK};
    assert_string_equal(
        links_taken(&made, yard, roof, &(vxs_path_options){sizeof(vxs_path_options), .cost_count = 1, &none}),
        "unreachable");
    pathing_close(&made);
}

TEST(a_worlds_zone_is_gone_round_if_it_is_dear_and_left_if_the_start_is_in_it) {
    pathing made = open_yard();
    const vxs_point from = {18, 0, 2}, to = {30, 0, 2}, mired = {21, 0, 2};
    vxs_cost marsh = {"marsh", 1.5, VXS_COST_ZONE};
    const vxs_path_options options = {sizeof options, .cost_count = 1, &marsh};
    vxs_crossing_log log = {0};
    vxs_query_log_crossings(made.query, &log);
    vxs_path path;
    assert_ok(vxs_path_find(made.search, from, to, &options, &path));
    assert_true(pathing_walk(&made, from, &path) < 12.1 && log.count == 2);
    for (int round = 0; round < 2; round++) {
        marsh.factor = round ? INFINITY : 20;
        log.count = 0;
        assert_ok(vxs_path_find(made.search, from, to, &options, &path));
        assert_near(pathing_walk(&made, from, &path), 33.1, 0.4);
        assert_int_equal(log.count, 0);
    }
    assert_int_equal(vxs_path_find(made.search, from, mired, &options, &path), VXS_UNREACHABLE);
    assert_ok(vxs_path_find(made.search, mired, to, &options, &path));
    pathing_walk(&made, mired, &path);
    assert_int_equal(log.count, 1);
    pathing_close(&made);
}

static void relay(void *client, const void *delta, size_t size) {
    assert_ok(vxs_instance_apply(client, delta, size, NULL, NULL));
}

TEST(links_are_switched_per_instance_and_faction_and_reach_clients_saves_and_snapshots) {
    pathing made = open_yard();
    vxs_instance *late = pathing_open_instance(&made), *client = pathing_open_instance(&made),
                 *server = pathing_open_instance(&made);
    const vxs_snapshot *before;
    vxs_object rope;
    vxs_path path;
    vxs_instance_listen(server, relay, client);
    assert_ok(vxs_instance_snapshot(server, &before, NULL));
    assert_ok(vxs_path_find(made.search, yard, roof, NULL, &path));
    assert_ok(vxs_link_set(server, "ladder", 4, NULL));
    assert_ok(vxs_link_set(server, "ladder", 2, NULL));
    assert_int_equal(vxs_path_check(made.search, NULL, &path), VXS_UNREACHABLE);
    const vxs_object_def def = {sizeof def, VXS_ROLE_LINK, .link = {"rope", {409, 30, 9}, {14, 5, 7}}};
    assert_ok(vxs_object_add(server, &def, &rope, NULL));
    vxsi_sink save = {.allocator = &(vxs_allocator){0}};
    assert_ok(vxs_instance_save(server, NULL, file_append, &save, NULL));
    assert_ok(vxs_instance_load(late, save.bytes.items, save.bytes.count, NULL, NULL));
    free(save.bytes.items);
    vxs_instance *const all[] = {late, client, server};
    for (int index = 0; index < 3; index++) {
        vxs_search_use_instance(made.search, all[index]);
        assert_string_equal(links_taken(&made, yard, roof, NULL), "portal rope ");
        assert_string_equal(
            links_taken(&made, yard, roof, &(vxs_path_options){sizeof(vxs_path_options), .factions = 2}), "ladder ");
        assert_int_equal(vxs_instance_get_info(all[index]).hash, vxs_instance_get_info(server).hash);
    }
    vxs_object_def read = {.size = sizeof read};
    assert_true(vxs_object_get(client, rope, &read) && read.link.to.z == 7 && strcmp(read.link.name, "rope") == 0);
    assert_ok(vxs_object_switch(server, rope, false, NULL));
    assert_string_equal(links_taken(&made, yard, roof, NULL), "unreachable");
    vxs_search_use_snapshot(made.search, before);
    assert_string_equal(links_taken(&made, yard, roof, NULL), "ladder ");
    assert_ok(vxs_link_set(server, "ladder", VXS_GATE_OPEN, NULL));
    assert_true(vxs_instance_get_info(client).hash == 0 && vxs_instance_get_info(client).tiles == 0);
    assert_int_equal(vxs_link_set(server, NULL, 0, NULL), VXS_INVALID);
    assert_int_equal(vxs_object_move(server, rope, (vxs_point){1e12, 0, 0}, 0, NULL), VXS_TOO_LARGE);
    vxs_snapshot_release(before);
    for (int index = 0; index < 3; index++)
        vxs_instance_destroy(all[index]);
    pathing_close(&made);
}

TEST(a_character_waits_at_a_link_until_it_is_carried_over) {
    pathing made = open_yard();
    vxs_profile *profile;
    vxs_character body;
    vxs_path path;
    vxs_input input;
    assert_ok(vxs_profile_create(made.world, &made.walk.agent, NULL, &profile, NULL));
    assert_ok(vxs_character_place(made.query, profile, yard, &body));
    assert_ok(vxs_path_find(made.search, yard, roof, NULL, &path));
    uint32_t next = 0, waits = 0;
    for (int tick = 0; tick < 200 && next < path.count; tick++) {
        if (vxs_character_steer(profile, &body, path.points, path.legs, path.count, &next, &input) == VXS_AT_LINK &&
            ++waits == 10)
            assert_ok(vxs_character_place(made.query, profile, path.points[next], &body));
        assert_ok(vxs_character_step(made.query, profile, &body, input, NULL, 0, NULL));
    }
    const vxs_point at = vxs_character_get_point(profile, &body);
    assert_true(waits == 10 && at.x == roof.x && at.y == roof.y && at.z == roof.z);
    vxs_profile_destroy(profile);
    pathing_close(&made);
}

static bool keep_all_but(void *user, vxs_region region) {
    return region.x != *(const int32_t *)user;
}

TEST(a_link_into_a_region_that_is_not_loaded_names_it) {
    pathing made = open_yard();
    vxs_world *part = partial_world(made.world, keep_all_but, &(int32_t){25});
    vxs_graph *graph;
    vxs_search *search;
    vxs_instance *instance;
    vxs_path path;
    assert_ok(vxs_graph_build(part, NULL, NULL, &graph, NULL));
    assert_ok(vxs_search_create(graph, &search, NULL));
    assert_ok(vxs_instance_create(part, &instance, NULL));
    assert_ok(vxs_instance_add_graph(instance, graph, NULL));
    vxs_search_use_instance(search, instance);
    assert_ok(vxs_link_set(instance, "ladder", VXS_GATE_SHUT, NULL));
    assert_int_equal(vxs_path_find(search, yard, roof, NULL, &path), VXS_UNREACHABLE);
    assert_ok(vxs_object_add(instance,
                             &(vxs_object_def){sizeof(vxs_object_def), VXS_ROLE_LINK, .link = {"rope", island, roof}},
                             NULL, NULL));
    assert_int_equal(vxs_path_find(search, yard, roof, NULL, &path), VXS_NOT_LOADED);
    assert_true(path.missing.x == 25 && path.missing.z == 0);
    vxs_instance_destroy(instance);
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    vxs_world_destroy(part);
    pathing_close(&made);
}

TEST(the_nearest_edge_is_a_wall_less_the_radius_a_drop_or_an_exclusion) {
    pathing made = open_yard();
    const vxs_cost marsh = {"marsh", INFINITY, VXS_COST_ZONE};
    const vxs_path_options options = {sizeof options, .cost_count = 1, &marsh};
    const struct {
        vxs_point at, point, normal;
    } cases[] = {{{7, 0, 8}, {9.5, 0, 8}, {-1, 0, 0}},
                 {{4, 0, 1.5}, {4, 0, 0}, {0, 0, 1}},
                 {{15, 5, 8}, {16, 5, 8}, {-1, 0, 0}},
                 {{28, 0, 15.2}, {26, 0, 15.2}, {1, 0, 0}},
                 {{9.75, 0, 8}, {9.75, 0, 8}, {0, 0, 0}}};
    vxs_edge edge;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const vxs_point at = cases[index].at, point = cases[index].point;
        assert_ok(vxs_edge_find(made.search, at, 4, &options, &edge, NULL));
        assert_true(edge.is_found && edge.normal.x == cases[index].normal.x && edge.normal.z == cases[index].normal.z);
        assert_near(hypot(hypot(edge.point.x - point.x, edge.point.z - point.z), edge.point.y - point.y), 0, 1e-3);
        assert_near(edge.distance, hypot(at.x - point.x, at.z - point.z), 1e-3);
    }
    assert_ok(vxs_edge_find(made.search, cases[3].at, 4, NULL, &edge, NULL));
    assert_true(!edge.is_found && edge.distance == 4);

    vxs_rectangle rectangles[8];
    uint32_t count;
    double area = 0;
    assert_ok(vxs_rectangles_find(made.search, roof, 20, NULL, rectangles, 8, &count, NULL));
    for (uint32_t index = 0; index < count && index < 8; index++)
        area +=
            (rectangles[index].max.x - rectangles[index].min.x) * (rectangles[index].max.z - rectangles[index].min.z);
    assert_true(area == 36 && rectangles->min.y == 5);
    pathing_close(&made);
}

TEST(bad_options_are_refused_with_their_cause) {
    pathing made = open_yard();
    const vxs_cost costs[] = {
        {"a", 0, VXS_COST_ZONE}, {"a", NAN, VXS_COST_LINK}, {NULL, 2, VXS_COST_MATERIAL}, {"a", 2, 9}};
    const struct {
        vxs_path_options options;
        const char *cause;
    } cases[] = {{{.cost_count = 1, costs}, "factor"},
                 {{.cost_count = 1, costs + 1}, "factor"},
                 {{.cost_count = 1, costs + 2}, "name"},
                 {{.cost_count = 1, costs + 3}, "kind"},
                 {{.cost_count = 257, costs}, "256"},
                 {{.cost_count = 1}, "NULL"},
                 {{.range = -1}, "range"},
                 {{.flags = VXS_PATH_SIGHT}, "range"},
                 {{.eye_height = NAN}, "eye"},
                 {{.flags = VXS_PATH_EXACT, .range = 1}, "exact"}};
    vxs_path path;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        vxs_path_options options = cases[index].options;
        options.size = sizeof options;
        assert_int_equal(vxs_path_find(made.search, yard, roof, &options, &path), VXS_INVALID);
        assert_non_null(strstr(path.reason, cases[index].cause));
    }
    assert_int_equal(vxs_path_find_nearest(made.search, yard, &roof, 0, NULL, &path), VXS_INVALID);
    assert_int_equal(vxs_points_draw(made.search, yard, 1e9, 0, NULL, NULL, 0, NULL), VXS_INVALID);
    pathing_close(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worlds_links_are_taken_in_their_directions_even_from_against_a_wall),
        cmocka_unit_test(a_worlds_zone_is_gone_round_if_it_is_dear_and_left_if_the_start_is_in_it),
        cmocka_unit_test(links_are_switched_per_instance_and_faction_and_reach_clients_saves_and_snapshots),
        cmocka_unit_test(a_character_waits_at_a_link_until_it_is_carried_over),
        cmocka_unit_test(a_link_into_a_region_that_is_not_loaded_names_it),
        cmocka_unit_test(the_nearest_edge_is_a_wall_less_the_radius_a_drop_or_an_exclusion),
        cmocka_unit_test(bad_options_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
