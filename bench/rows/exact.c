// Shortest grid routes, beside plain A*. The row with the bar has a search that has kept its jumps; the others show
// what scanning for them costs.
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "peers/grid_astar.h"
#include "rows/groups.h"

enum { WARM, FILLING, COLD, ROWS };
static const bench_row rows[ROWS] = {
    {"exact", "us", 30, 200}, {"exact.filling", "us", 0, 0}, {"exact.cold", "us", 0, 0}};

enum { MOST_TASKS = 400 };

typedef struct work {
    vxs_graph *graph;
    vxs_search *search;
    grid_astar *peer;
    grid_task *tasks;
    size_t count;
} work;

static vxs_segment ends_of(const grid_task *task) {
    return (vxs_segment){{task->from[0] + 0.5, 0, task->from[1] + 0.5}, {task->to[0] + 0.5, 0, task->to[1] + 0.5}};
}

static vxs_path find_one(const work *job, const grid_task *task) {
    static const vxs_path_options exact = {sizeof exact, .flags = VXS_PATH_EXACT};
    const vxs_segment ends = ends_of(task);
    vxs_path path;
    if (vxs_path_find(job->search, ends.from, ends.to, &exact, &path) != VXS_OK)
        die("an exact path failed: %s", path.reason);
    return path;
}

static void renew_search(work *job) {
    vxs_error error;
    vxs_search_destroy(job->search);
    require_ok(vxs_search_create(job->graph, &job->search, &error), &error);
}

static void find_all(void *data) {
    const work *job = data;
    for (size_t item = 0; item < job->count; item++)
        find_one(job, &job->tasks[item]);
}

static void find_all_afresh(void *data) {
    renew_search(data);
    find_all(data);
}

static void find_each_afresh(void *data) {
    work *job = data;
    for (size_t item = 0; item < job->count; item++) {
        renew_search(job);
        find_one(job, &job->tasks[item]);
    }
}

static void find_all_by_peer(void *data) {
    const work *job = data;
    for (size_t item = 0; item < job->count; item++)
        grid_astar_find(job->peer, job->tasks[item].from, job->tasks[item].to);
}

static void check_answers(const work *job, const char *scene) {
    bench_dispute wrong = {.what = "routes of either side that have not the published length"};
    double visited = 0;
    for (const grid_task *task = job->tasks; task < job->tasks + job->count; task++) {
        const vxs_path path = find_one(job, task);
        const double theirs = options.with_peer ? grid_astar_find(job->peer, task->from, task->to) : task->shortest;
        if (fmax(fabs(path.length - task->shortest), fabs(theirs - task->shortest)) > 0.011)
            dispute_add(&wrong, ends_of(task));
        visited += path.visited;
    }
    dispute_judge(&wrong, scene, job->count);
    note("%s: %zu exact routes, of %.0f jump points each", scene, job->count, visited / (double)job->count);
}

static void measure(bench_scene *scene) {
    static void (*const runs[ROWS])(void *) = {find_all, find_all_afresh, find_each_afresh};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("VOXSPAN_DATA"), scene->source->file);
    const grid_map map = grid_map_read(path);
    vxs_world *world = grid_map_bake(&map);
    vxs_agent point = VXS_AGENT_DEFAULT;
    point.radius = 0;
    work job = {.peer = grid_astar_create(&map)};
    job.tasks = grid_tasks_read(path, MOST_TASKS, &job.count);
    vxs_error error;
    require_ok(vxs_graph_build(world, &point, NULL, &job.graph, &error), &error);
    renew_search(&job);
    check_answers(&job, scene->name);
    double peer = NAN;
    for (int row = 0; row < ROWS; row++) {
        if (!row_wanted(&rows[row]))
            continue;
        const contender other = {.run = options.with_peer && isnan(peer) ? find_all_by_peer : NULL};
        const figures run = time_runs((contender){.run = runs[row]}, other, &job, CLOCK_THREAD_CPUTIME_ID);
        peer = fmin(peer, run.peer);
        row_record(&rows[row], scene->name, scaled((figures){run.ours, peer}, 1e6 / (double)job.count));
    }
    free(job.tasks);
    grid_astar_destroy(job.peer);
    vxs_search_destroy(job.search);
    vxs_graph_destroy(job.graph);
    vxs_world_destroy(world);
    free(map.tiles);
}

const bench_group exact_group = {rows, ROWS, SCENE_SCENARIOS, measure};
