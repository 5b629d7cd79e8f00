// What navigation costs beyond a plain path. These rows have no peer.
#include <math.h>
#include <stdlib.h>

#include "rows/groups.h"

enum {
    FAR,
    FAR_TAIL,
    FAR_COSTED,
    FAR_EDITED,
    ZONES,
    JUMPING,
    JUMP_GRAPH,
    JUMP_EDIT,
    REACH,
    RANDOM,
    SPREAD,
    FOLLOW,
    ROWS
};
static const bench_row rows[ROWS] = {
    {"nav.far", "us", 1, 2},        {"nav.far_tail", "us", 0, 0},    {"nav.far_costed", "us", 0, 0},
    {"nav.far_edited", "us", 0, 0}, {"nav.costed", "us", 0, 0},      {"nav.jumping", "us", 0, 0},
    {"nav.jump_graph", "ms", 0, 0}, {"nav.jump_edit", "us", 0, 0},   {"nav.reach", "us", 0, 0},
    {"nav.random", "us", 0, 0},     {"nav.flow_spread", "us", 0, 0}, {"nav.flow_follow", "us", 0, 0}};

static const double far_budget = 1000; // Microseconds.

static const vxs_cost marsh = {"marsh", 3, VXS_COST_ZONE};
static const vxs_path_options with_marsh = {sizeof with_marsh, .cost_count = 1, &marsh};

enum { PAIRS = 500, AREA = 16 };

typedef struct work {
    const vxs_world *world;
    vxs_query *query;
    vxs_search *search;
    vxs_instance *instance;
    vxs_profile *profile;
    vxs_flow *flow;
    vxs_path_options options;
    vxs_segment ends[PAIRS];
} work;

static bool find_ground(vxs_query *query, vxs_point *at) {
    vxs_floor floor;
    at->y = 100;
    if (vxs_floor_find_below(query, *at, &floor) != VXS_OK)
        return false;
    *at = floor.point;
    return true;
}

/// Pairs that the search joins, from `least` to `most` metres apart.
static void draw_pairs(work *job, double least, double most) {
    const double side = vxs_world_get_info(job->world).max.x;
    rng random = {11};
    for (vxs_segment *ends = job->ends; ends < job->ends + PAIRS;) {
        const double angle = random_angle(&random), distance = random_real(&random, least, most);
        ends->from = (vxs_point){random_real(&random, 0, side), 0, random_real(&random, 0, side)};
        ends->to = (vxs_point){ends->from.x + distance * cos(angle), 0, ends->from.z + distance * sin(angle)};
        ends += find_ground(job->query, &ends->from) && find_ground(job->query, &ends->to) &&
                vxs_reach_check(job->search, ends->from, ends->to, NULL, NULL) == VXS_OK;
    }
}

static void find_path(void *data, size_t item) {
    work *job = data;
    vxs_path path;
    if (vxs_path_find(job->search, job->ends[item].from, job->ends[item].to, &job->options, &path) != VXS_OK)
        die("a path failed: %s", path.reason);
}

static void check_reach(void *data, size_t item) {
    work *job = data;
    vxs_reach_check(job->search, job->ends[item].from, job->ends[PAIRS - 1 - item].to, NULL, NULL);
}

static void draw_point(void *data, size_t item) {
    work *job = data;
    vxs_point point;
    vxs_points_draw(job->search, job->ends[item].from, 20, item, NULL, &point, 1, NULL);
}

static void spread_flow(void *data, size_t item) {
    work *job = data;
    vxs_error error;
    require_ok(vxs_flow_spread(job->flow, job->search, job->ends[item].to, 50, NULL, &error), &error);
}

static void follow_flow(void *data, size_t item) {
    work *job = data;
    vxs_path path;
    const vxs_status status = vxs_flow_follow(job->flow, job->search, job->ends[item].from, 5, &path);
    if (status != VXS_OK && status != VXS_PARTIAL)
        die("a chaser failed: %s", path.reason);
}

static void add_and_remove_box(void *data, size_t item) {
    work *job = data;
    const vxs_point at = job->ends[item].from;
    const vxs_object_def box = {sizeof box, .min = at, .max = {at.x + 4, at.y + 3, at.z + 0.5}};
    vxs_object object;
    vxs_error error;
    require_ok(vxs_object_add(job->instance, &box, &object, &error), &error);
    require_ok(vxs_object_remove(job->instance, object, &error), &error);
}

static void record_median(work *job, int row, const char *scene, item_call *call, double share) {
    if (row_wanted(&rows[row]))
        row_record(&rows[row], scene, scaled(time_items(call, NULL, job, PAIRS).median, 1e6 * share));
}

static void open_work(work *job, const vxs_world *world, const vxs_graph *graph) {
    vxs_error error;
    *job = (work){world, .options.size = sizeof job->options};
    require_ok(vxs_query_create(world, &job->query, &error), &error);
    require_ok(vxs_search_create(graph, &job->search, &error), &error);
    require_ok(vxs_flow_create(graph, &job->flow, &error), &error);
    require_ok(vxs_profile_create(world, &bench_agent, NULL, &job->profile, &error), &error);
    require_ok(vxs_instance_create(world, &job->instance, &error), &error);
    require_ok(vxs_instance_add_graph(job->instance, graph, &error), &error);
    vxs_search_use_instance(job->search, job->instance);
}

static void close_work(const work *job) {
    vxs_instance_destroy(job->instance);
    vxs_profile_destroy(job->profile);
    vxs_flow_destroy(job->flow);
    vxs_search_destroy(job->search);
    vxs_query_destroy(job->query);
}

/// Low slabs or zones, at random all over the world.
static void scatter(const work *job, vxs_object_def def, int count) {
    const double side = vxs_world_get_info(job->world).max.x;
    const vxs_point size = def.max;
    rng random = {12};
    vxs_error error;
    for (; count > 0; count--) {
        vxs_point at = {random_real(&random, 0, side), 0, random_real(&random, 0, side)};
        find_ground(job->query, &at);
        def.min = (vxs_point){at.x, at.y - size.y, at.z};
        def.max = (vxs_point){at.x + size.x, at.y + size.y, at.z + size.z};
        def.yaw = random_real(&random, 0, 180);
        require_ok(vxs_object_add(job->instance, &def, NULL, &error), &error);
    }
}

static void measure_far(work *job) {
    triangles mesh = make_valley(AREA);
    vxs_world *world = bake_triangles(&mesh, NULL);
    triangles_free(&mesh);
    vxs_graph *graph = build_graph(world, NULL);
    open_work(job, world, graph);
    draw_pairs(job, 3500, 4500);
    const spread times = time_items(find_path, NULL, job, PAIRS);
    row_record(&rows[FAR], "4 km valley", (figures){1e6 * times.median.ours, far_budget});
    row_record(&rows[FAR_TAIL], "4 km valley", scaled(times.tail, 1e6));
    job->options = with_marsh; // This world has none, but the search cannot know that.
    record_median(job, FAR_COSTED, "4 km valley", find_path, 1);
    job->options.cost_count = 0;
    scatter(job, (vxs_object_def){sizeof(vxs_object_def), .max = {4, 3, 0.5}}, 1000);
    vxs_query_use_instance(job->query, job->instance);
    draw_pairs(job, 3500, 4500);
    record_median(job, FAR_EDITED, "4 km valley", find_path, 1);
    close_work(job);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

static void build_jumping_graph(void *data) {
    const work *job = data;
    vxs_graph *graph;
    vxs_error error;
    require_ok(vxs_graph_build_for_profile(job->world, job->profile, NULL, &graph, &error), &error);
    vxs_graph_destroy(graph);
}

static void measure_jumps(work *job, bench_scene *scene) {
    vxs_profile *profile;
    vxs_graph *graph;
    vxs_error error;
    require_ok(vxs_profile_create(scene_world(scene), &bench_agent, NULL, &profile, &error), &error);
    require_ok(vxs_graph_build_for_profile(scene_world(scene), profile, NULL, &graph, &error), &error);
    note("%s: %u jumps", scene->name, vxs_graph_get_info(graph).jumps);
    open_work(job, scene_world(scene), graph);
    draw_pairs(job, 20, 100);
    record_median(job, JUMPING, scene->name, find_path, 1);
    record_median(job, JUMP_EDIT, scene->name, add_and_remove_box, 0.5);
    if (row_wanted(&rows[JUMP_GRAPH]))
        row_record(
            &rows[JUMP_GRAPH], scene->name,
            scaled(time_runs((contender){.run = build_jumping_graph}, (contender){0}, job, CLOCK_THREAD_CPUTIME_ID),
                   1e3));
    close_work(job);
    vxs_graph_destroy(graph);
    vxs_profile_destroy(profile);
}

static void measure_plain(work *job, bench_scene *scene) {
    open_work(job, scene_world(scene), scene_graph(scene));
    draw_pairs(job, 20, 100);
    record_median(job, REACH, scene->name, check_reach, 1);
    record_median(job, RANDOM, scene->name, draw_point, 1);
    record_median(job, SPREAD, scene->name, spread_flow, 1);
    spread_flow(job, 0);
    vxs_point chasers[PAIRS];
    vxs_error error;
    require_ok(vxs_points_draw(job->search, job->ends[0].to, 35, 1, NULL, chasers, PAIRS, &error), &error);
    for (size_t item = 0; item < PAIRS; item++)
        job->ends[item].from = chasers[item];
    record_median(job, FOLLOW, scene->name, follow_flow, 1);
    scatter(job, (vxs_object_def){sizeof(vxs_object_def), VXS_ROLE_ZONE, .max = {30, 50, 10}, .zone.name = "marsh"},
            500);
    draw_pairs(job, 20, 100);
    job->options = with_marsh;
    record_median(job, ZONES, scene->name, find_path, 1);
    close_work(job);
}

static bool wants_any(int first, int last) {
    while (first <= last && !row_wanted(&rows[first]))
        first++;
    return first <= last;
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    if (wants_any(FAR, FAR_EDITED))
        measure_far(job);
    if (wants_any(JUMPING, JUMP_EDIT))
        measure_jumps(job, scene);
    if (wants_any(ZONES, ZONES) || wants_any(REACH, FOLLOW))
        measure_plain(job, scene);
    free(job);
}

const bench_group navigation_group = {rows, ROWS, SCENE_VALLEY, measure};
