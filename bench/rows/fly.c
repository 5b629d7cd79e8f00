// Flights on the voxel maps, beside plain A*. `fly` is the mean and has a warm cache, as has the median. The last two
// rows start with an empty one: once for all the flights, and for each.
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "peers/voxel_astar.h"
#include "rows/groups.h"

enum { MEAN, MEDIAN, FILLING, COLD, ROWS };
static const bench_row rows[ROWS] = {
    {"fly", "us", 20, 500}, {"fly.median", "us", 0, 0}, {"fly.filling", "us", 0, 0}, {"fly.cold", "us", 0, 0}};

/// Of a map's 10,000 scenarios. On a large map the peer takes about a second for each.
enum { STRIDE = 10, LARGE_STRIDE = 100, LARGE_MAP = 1 << 24 };

static const vxs_agent bird = {.size = sizeof bird, .radius = 0.25, .height = 0.5};

typedef struct work {
    vxs_world *world;
    vxs_flier *flier;
    vxs_flight_options options;
    voxel_astar *peer;
    voxel_task *tasks;
    double *peer_times; // Microseconds.
    size_t count;
    vxs_flight flight;
} work;

static vxs_point feet_in(const int *voxel) {
    return (vxs_point){voxel[0] + 0.5, voxel[1] + 0.25, voxel[2] + 0.5};
}

static void fly_one(void *data, size_t item) {
    work *job = data;
    const voxel_task *task = &job->tasks[item];
    if (vxs_flight_find(job->flier, feet_in(task->from), feet_in(task->to), &job->options, &job->flight) != VXS_OK)
        die("a flight failed: %s", job->flight.reason);
}

static double cpu_microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

/// Returns the route's length. Some searches take seconds, so only the quick ones get more than one try.
static double time_peer(work *job, size_t item) {
    const double quick = 20000;
    double length = NAN, *best = &job->peer_times[item];
    *best = NAN;
    for (int tries = 0; options.with_peer && tries < 3 && !(*best > quick); tries++) {
        const double start = cpu_microseconds();
        length = voxel_astar_find(job->peer, job->tasks[item].from, job->tasks[item].to);
        *best = fmin(*best, cpu_microseconds() - start);
    }
    return length;
}

static void renew_flier(work *job) {
    vxs_error error;
    vxs_flier_destroy(job->flier);
    require_ok(vxs_flier_create(job->world, &job->flier, &error), &error);
}

static void fly_all(void *data) {
    for (size_t item = 0; item < ((work *)data)->count; item++)
        fly_one(data, item);
}

static void fly_all_from_empty(void *data) {
    renew_flier(data);
    fly_all(data);
}

static void fly_each_from_empty(void *data) {
    for (size_t item = 0; item < ((work *)data)->count; item++) {
        renew_flier(data);
        fly_one(data, item);
    }
}

static bool is_clear(vxs_query *query, const vxs_flight *flight) {
    const vxs_probe body = {sizeof body, VXS_PROBE_CYLINDER, .radius = bird.radius, .height = bird.height};
    for (uint32_t index = 1; index < flight->count; index++) {
        vxs_sweep sweep;
        if (vxs_sweep_cast(query, &body, flight->points[index - 1], flight->points[index], 0, &sweep) != VXS_OK ||
            sweep.hit)
            return false;
    }
    return true;
}

static void check_answers(work *job, const char *scene) {
    bench_dispute disputes[] = {{.what = "the body hits something"},
                                {.what = "our flight is over 25% and 1 m longer than the shortest grid route"},
                                {.what = "the peer's route has not the published length"}};
    vxs_query *query;
    vxs_error error;
    require_ok(vxs_query_create(job->world, &query, &error), &error);
    double flown = 0, shortest = 0, worst = 0, visited = 0, points = 0;
    for (size_t item = 0; item < job->count; item++) {
        const voxel_task *task = &job->tasks[item];
        fly_one(job, item);
        const bool faults[] = {!is_clear(query, &job->flight), job->flight.length > 1.25 * task->shortest + 1,
                               fabs(time_peer(job, item) - task->shortest) > 0.01};
        for (size_t kind = 0; kind < COUNT_OF(disputes); kind++)
            if (faults[kind])
                dispute_add(&disputes[kind], (vxs_segment){feet_in(task->from), feet_in(task->to)});
        flown += job->flight.length;
        shortest += task->shortest;
        worst = fmax(worst, job->flight.length / task->shortest);
        visited += job->flight.visited;
        points += job->flight.count;
    }
    for (size_t kind = 0; kind < COUNT_OF(disputes); kind++)
        dispute_judge(&disputes[kind], scene, job->count);
    note("%s: %zu flights are %.3f of the shortest grid routes, at worst %.3f, with %.1f points and %.0f boxes each; "
         "the cache holds %.2f MB",
         scene, job->count, flown / shortest, worst, points / (double)job->count, visited / (double)job->count,
         (double)vxs_flier_get_cache(job->flier) / 1e6);
    vxs_query_destroy(query);
}

static int compare_times(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void time_rows(work *job, const char *scene) {
    static void (*const runs[ROWS])(void *) = {
        [MEAN] = fly_all, [FILLING] = fly_all_from_empty, [COLD] = fly_each_from_empty};
    double peer_mean = 0;
    for (size_t item = 0; item < job->count; item++)
        peer_mean += job->peer_times[item] / (double)job->count;
    qsort(job->peer_times, job->count, sizeof *job->peer_times, compare_times);
    if (row_wanted(&rows[MEDIAN]))
        row_record(
            &rows[MEDIAN], scene,
            (figures){1e6 * time_items(fly_one, NULL, job, job->count).median.ours, job->peer_times[job->count / 2]});
    for (int row = 0; row < ROWS; row++) {
        if (!runs[row] || !row_wanted(&rows[row]))
            continue;
        const figures run = time_runs((contender){.run = runs[row]}, (contender){0}, job, CLOCK_THREAD_CPUTIME_ID);
        row_record(&rows[row], scene, (figures){1e6 * run.ours / (double)job->count, peer_mean});
    }
}

static void measure(bench_scene *scene) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("VOXSPAN_DATA"), scene->source->file);
    const voxel_map map = voxel_map_read(path);
    // The band keeps us within the map, as the peer is.
    work job = {.world = voxel_map_bake(&map),
                .options = {sizeof job.options, .agent = &bird, .top = map.size[1]},
                .peer = voxel_astar_create(&map)};
    job.tasks = voxel_tasks_read(path, voxel_count(&map) > LARGE_MAP ? LARGE_STRIDE : STRIDE, &job.count);
    job.peer_times = allocate(job.count, sizeof *job.peer_times);
    renew_flier(&job);
    check_answers(&job, scene->name);
    time_rows(&job, scene->name);
    free(job.tasks);
    free(job.peer_times);
    voxel_astar_destroy(job.peer);
    vxs_flier_destroy(job.flier);
    vxs_world_destroy(job.world);
    free(map.is_solid);
}

const bench_group fly_group = {rows, ROWS, SCENE_VOXEL_MAP, measure};
