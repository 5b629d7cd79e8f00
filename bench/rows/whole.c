// From triangles to the first path, on one thread and on two.
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"
#include "voxspan/host.h"

enum { WHOLE, THREADS, ROWS };
static const bench_row rows[ROWS] = {{"bake.whole", "ms", 2.5, 10}, {"bake.threads", "ms", 1.7, 1.95}};

typedef struct work {
    bench_scene *scene;
    vxs_segment ends;
    vxs_runtime two_threads;
    vxs_world *world;
    vxs_graph *graph;
    vxs_search *search;
    navmesh *navmesh;
    detour *query;
} work;

static void build_ours(work *job, const vxs_runtime *runtime) {
    vxs_error error;
    vxs_path path;
    job->world = bake_triangles(&job->scene->mesh, runtime);
    job->graph = build_graph(job->world, runtime);
    require_ok(vxs_search_create(job->graph, &job->search, &error), &error);
    if (vxs_path_find(job->search, job->ends.from, job->ends.to, NULL, &path) != VXS_OK)
        die("%s: our first path failed: %s", job->scene->name, path.reason);
}

static void build_on_one_thread(void *data) {
    build_ours(data, NULL);
}

static void build_on_two_threads(void *data) {
    build_ours(data, &((work *)data)->two_threads);
}

static void tidy_ours(void *data) {
    work *job = data;
    if (vxs_world_get_info(job->world).hash != vxs_world_get_info(scene_world(job->scene)).hash)
        die("%s: two bakes gave different worlds", job->scene->name);
    vxs_search_destroy(job->search);
    vxs_graph_destroy(job->graph);
    vxs_world_destroy(job->world);
}

static void build_peer(void *data) {
    work *job = data;
    job->navmesh = navmesh_build(&job->scene->mesh, scene_recast_settings(job->scene, FOR_BUILD_TIME));
    job->query = detour_create(job->navmesh, default_detour_settings());
    float_segment ends = to_floats(job->ends);
    if (!detour_find_path(job->query, &ends))
        die("%s: Detour's first path failed", job->scene->name);
}

static void tidy_peer(void *data) {
    work *job = data;
    detour_destroy(job->query);
    navmesh_destroy(job->navmesh);
}

/// The first random pair of spots that both sides join.
static vxs_segment draw_ends(bench_scene *scene) {
    enum { SPOTS = 1000 };
    detour *peer = detour_create(scene_navmesh(scene, FOR_BUILD_TIME), default_detour_settings());
    spot *spots = draw_spots(scene, peer, SPOTS);
    for (size_t i = 1; i < SPOTS; i++) {
        vxs_segment ends = {spots[i - 1].at, spots[i].at};
        vxs_path path;
        if (vxs_path_find(scene_search(scene), ends.from, ends.to, NULL, &path) == VXS_OK &&
            detour_joined(peer, spots[i - 1].polygon, spots[i].polygon)) {
            free(spots);
            detour_destroy(peer);
            return ends;
        }
    }
    die("%s has no path that both sides find", scene->name);
}

static void measure_whole(bench_scene *scene) {
    work job = {.scene = scene, .ends = draw_ends(scene)};
    contender ours = {build_on_one_thread, tidy_ours}, peer = {options.with_peer ? build_peer : NULL, tidy_peer};
    row_record(&rows[WHOLE], scene->name, scaled(time_runs(ours, peer, &job, CLOCK_THREAD_CPUTIME_ID), 1e3));
}

static void measure_threads(bench_scene *scene) {
    vxs_pool *pool;
    vxs_error error;
    require_ok(vxs_pool_create(2, &pool, &error), &error);
    work job = {.scene = scene,
                .ends = draw_ends(scene),
                .two_threads = {.size = sizeof(vxs_runtime), .jobs = vxs_pool_get_jobs(pool)}};
    contender two = {build_on_two_threads, tidy_ours}, one = {build_on_one_thread, tidy_ours};
    row_record(&rows[THREADS], scene->name, scaled(time_runs(two, one, &job, CLOCK_MONOTONIC), 1e3));
    vxs_pool_destroy(pool);
}

static void measure(bench_scene *scene) {
    if (row_wanted(&rows[WHOLE]))
        measure_whole(scene);
    if (row_wanted(&rows[THREADS]) && scene->source->kind == SCENE_VALLEY)
        measure_threads(scene);
}

const bench_group whole_group = {rows, ROWS, SCENE_VALLEY | SCENE_LEVEL, measure};
