// The limits of queries, paths and flights.
#include "limits/limit.h"

static const vxs_point here = {1, 0, 1}, there = {-2, 0, -1};

static vxs_status note_cause(trial *test, vxs_status status) {
    return trial_note(test, status, vxs_query_get_cause(test->query));
}

static vxs_status ray_length(trial *test, double cells) {
    vxs_hit hit;
    const vxs_point from = {-cells / 4, 1, 0}, to = {cells / 4, -1, 0};
    const vxs_status status = vxs_ray_cast(test->query, from, to, 0, &hit);
    assert_true(status != VXS_OK || hit.hit);
    return note_cause(test, status);
}

static vxs_status agent_radius(trial *test, double cells) {
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius = cells / 4;
    vxs_graph *graph;
    const vxs_status status = vxs_graph_build(test->ground, &agent, test->runtime, &graph, test->error);
    vxs_graph_destroy(graph);
    return status;
}

static vxs_status nearest_floor(trial *test, double cells) {
    vxs_floor floor;
    return note_cause(test, vxs_floor_find_nearest(test->query, NULL, (vxs_point){200, 0, 0}, cells / 4, &floor));
}

static vxs_status probe_radius(trial *test, double cells) {
    vxs_sweep sweep;
    const vxs_probe probe = {sizeof probe, VXS_PROBE_SPHERE, .radius = cells / 4};
    return note_cause(test, vxs_sweep_cast(test->query, &probe, (vxs_point){0, 300, 0}, here, 0, &sweep));
}

static vxs_status goals(trial *test, double count) {
    vxs_path path;
    const vxs_point *points = trial_array(test, count, sizeof *points);
    const vxs_status status = vxs_path_find_nearest(test->search, here, points, (uint32_t)count, NULL, &path);
    return trial_note(test, status, path.reason);
}

static vxs_status find_path(trial *test, vxs_path_options options) {
    vxs_path path;
    options.size = sizeof options;
    const vxs_status status = vxs_path_find(test->search, here, there, &options, &path);
    return trial_note(test, status, path.reason);
}

static vxs_status costs(trial *test, double count) {
    vxs_cost *list = trial_array(test, count, sizeof *list);
    for (int index = 0; index < count; index++)
        list[index] = (vxs_cost){"earth", 2, VXS_COST_MATERIAL};
    return find_path(test, (vxs_path_options){.cost_count = (uint32_t)count, .costs = list});
}

static vxs_status floor_factor(trial *test, double factor) {
    return find_path(test, (vxs_path_options){.cost_count = 1, .costs = &(vxs_cost){"earth", factor, 0}});
}

static vxs_status link_factor(trial *test, double factor) {
    return find_path(test, (vxs_path_options){.cost_count = 1, .costs = &(vxs_cost){NULL, factor, VXS_COST_LINK}});
}

static vxs_status path_range(trial *test, double cells) {
    return find_path(test, (vxs_path_options){.range = cells / 4});
}

static vxs_status random_points(trial *test, double cells) {
    vxs_point point;
    return vxs_points_draw(test->search, here, cells / 4, 1, NULL, &point, 1, test->error);
}

static vxs_status edges(trial *test, double cells) {
    vxs_edge edge;
    return vxs_edge_find(test->search, here, cells / 4, NULL, &edge, test->error);
}

static vxs_status rectangles(trial *test, double cells) {
    uint32_t count;
    return vxs_rectangles_find(test->search, here, cells / 4, NULL, NULL, 0, &count, test->error);
}

static vxs_status flows(trial *test, double cells) {
    vxs_flow *flow;
    assert_ok(vxs_flow_create(test->graph, &flow, NULL));
    const vxs_status status = vxs_flow_spread(flow, test->search, here, cells / 4, NULL, test->error);
    vxs_flow_destroy(flow);
    return status;
}

static vxs_status lanes(trial *test, double count) {
    vxs_planner *planner;
    const vxs_status status = vxs_planner_create(test->graph, (uint32_t)count, &planner, test->error);
    vxs_planner_destroy(planner);
    return status;
}

static vxs_status plans(trial *test, double count) {
    vxs_planner *planner;
    assert_ok(vxs_planner_create(test->graph, 1, &planner, NULL));
    const vxs_plan_def def = {sizeof def, 1, here, .goals = &there};
    vxs_plan plan;
    for (int added = 1; added < count; added++)
        assert_ok(vxs_plan_add(planner, &def, &plan, NULL));
    const vxs_status status = vxs_plan_add(planner, &def, &plan, test->error);
    vxs_planner_destroy(planner);
    return status;
}

static vxs_status begin_flight(trial *test, double radius, double height) {
    vxs_agent body = VXS_AGENT_DEFAULT;
    body.radius = radius, body.height = height;
    const vxs_flight_options options = {.size = sizeof options, .agent = &body};
    vxs_flier *flier;
    assert_ok(vxs_flier_create(test->ground, &flier, NULL));
    const vxs_status status = vxs_flight_begin(flier, here, there, &options, test->error);
    vxs_flier_destroy(flier);
    return status;
}

static vxs_status flier_radius(trial *test, double cells) {
    return begin_flight(test, cells / 4, 1);
}

static vxs_status flier_height(trial *test, double steps) {
    return begin_flight(test, 0.25, steps / 100);
}

const limit path_limits[] = {
    {"a ray's length", ray_length, 0x1p27 - 2, 0x1p27 + 1, .words = "range"},
    {"an agent's radius", agent_radius, 64, 64.01, .words = "over 64 cells"},
    {"the search for a floor", nearest_floor, 1024, 1024.01, .words = "1,024 cells"},
    {"a probe's radius", probe_radius, 1024, 1024.01, .words = "1,024 cells"},
    {"goals", goals, 1024, 1025, .words = "1,024"},
    {"costs", costs, 256, 257, .words = "256"},
    {"the least factor", floor_factor, 0.001, 0.00099, .words = "0.001 to 1,000,000"},
    {"the greatest factor", floor_factor, 1e6, 1e6 + 1, .words = "0.001 to 1,000,000"},
    {"a link's factor", link_factor, 0, -0.001, .words = "factor"},
    {"a path's range", path_range, 1024, 1024.01, .words = "1,024 cells"},
    {"the circle of random points", random_points, 4096, 4096.01, .words = "4,096 cells"},
    {"the circle of edges", edges, 4096, 4096.01, .words = "4,096 cells"},
    {"the circle of rectangles", rectangles, 4096, 4096.01, .words = "4,096 cells"},
    {"the circle of a flow", flows, 4096, 4096.01, .words = "4,096 cells"},
    {"lanes", lanes, 256, 257, .words = "1 to 256 lanes"},
    {"plans", plans, UNTRIED, 0x1p20 + 1, "at most 1048576 plans", 512},
    {"a flier's radius", flier_radius, 64, 64.01, .words = "over 64 cells"},
    {"a flier's height", flier_height, 0x1p22, 0x1p22 + 1, .words = "2^22 height steps"},
    {0},
};
