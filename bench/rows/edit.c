// From adding a wall to the first path round it.
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"

static const bench_row row = {"edit.box", "us", 8, 50};

enum { EDITS = 256, PEER_TILE = 64 };

typedef struct work {
    bench_scene *scene;
    vxs_instance *instance;
    vxs_object_def walls[EDITS];
    vxs_segment ends[EDITS];
    tile_source *tiles[EDITS];
} work;

static void renew_instance(void *data) {
    work *job = data;
    vxs_error error;
    vxs_instance_destroy(job->instance);
    require_ok(vxs_instance_create(scene_world(job->scene), &job->instance, &error), &error);
    require_ok(vxs_instance_add_graph(job->instance, scene_graph(job->scene), &error), &error);
    vxs_search_use_instance(scene_search(job->scene), job->instance);
}

/// Returns the number of the path's points.
static uint32_t add_and_pass(work *job, size_t index) {
    vxs_error error;
    vxs_path path;
    require_ok(vxs_object_add(job->instance, &job->walls[index], NULL, &error), &error);
    vxs_path_find(scene_search(job->scene), job->ends[index].from, job->ends[index].to, NULL, &path);
    return path.count;
}

static void edit_ours(void *data) {
    for (size_t index = 0; index < EDITS; index++)
        add_and_pass(data, index);
}

static void edit_peer(void *data) {
    work *job = data;
    for (size_t index = 0; index < EDITS; index++)
        if (!tile_source_build(job->tiles[index]))
            die("Recast made no polygons round wall %zu", index);
}

/// A wall across a straight path of 10 m. False if there was no such path, or is none round the wall.
static bool place_wall(work *job, size_t index, vxs_point at) {
    const double x = index % 2 ? 2 : 0.25, z = index % 2 ? 0.25 : 2;
    const vxs_point reach = {index % 2 ? 0 : 5, 0, index % 2 ? 5 : 0};
    const vxs_segment ends = {{at.x - reach.x, at.y, at.z - reach.z}, {at.x + reach.x, at.y, at.z + reach.z}};
    job->ends[index] = ends;
    job->walls[index] = (vxs_object_def){.size = sizeof(vxs_object_def),
                                         .min = {at.x - x, at.y - 0.5, at.z - z},
                                         .max = {at.x + x, at.y + 2.5, at.z + z}};
    vxs_path path;
    renew_instance(job);
    if (vxs_path_find(scene_search(job->scene), ends.from, ends.to, NULL, &path) != VXS_OK || path.count > 2)
        return false;
    const uint32_t points = add_and_pass(job, index);
    if (points == 2)
        die("a path goes through wall %zu", index);
    return points > 2;
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    job->scene = scene;
    detour *peer = detour_create(scene_navmesh(scene, FOR_BUILD_TIME), default_detour_settings());
    spot *spots = draw_spots(scene, peer, 4 * EDITS);
    recast_settings settings = scene_recast_settings(scene, FOR_BUILD_TIME);
    settings.tile = PEER_TILE;
    for (size_t index = 0, next = 0; index < EDITS; next++) {
        if (next == 4 * EDITS)
            die("%s has too few open places for walls", scene->name);
        if (!place_wall(job, index, spots[next].at))
            continue;
        job->tiles[index] = tile_source_make(&scene->mesh, settings, job->walls[index].min, job->walls[index].max);
        index++;
    }
    renew_instance(job);
    const contender ours = {edit_ours, renew_instance}, recast = {options.with_peer ? edit_peer : NULL, NULL};
    row_record(&row, scene->name, scaled(time_runs(ours, recast, job, CLOCK_THREAD_CPUTIME_ID), 1e6 / EDITS));
    vxs_search_use_world(scene_search(scene));
    vxs_instance_destroy(job->instance);
    for (size_t index = 0; index < EDITS; index++)
        tile_source_destroy(job->tiles[index]);
    detour_destroy(peer);
    free(spots);
    free(job);
}

const bench_group edit_group = {&row, 1, SCENE_VALLEY, measure};
