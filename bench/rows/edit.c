// From adding a wall to the first path round it.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"

static const bench_row rows[] = {{"edit.box", "us", 8, 50}, {"edit.piece", "us", 4, 30}};

#define REAL_WALL "blocks/kaykit_dungeon/wall.glb"

enum { EDITS = 256, PEER_TILE = 64 };

typedef struct work {
    bench_scene *scene;
    vxs_instance *instance;
    vxs_catalog *catalog; ///< NULL: the walls are boxes.
    vxs_builder *builder;
    triangles piece;
    vxs_object_def walls[EDITS];
    vxs_placing placings[EDITS];
    vxs_segment ends[EDITS];
    tile_source *tiles[EDITS];
} work;

static void renew_instance(void *data) {
    work *job = data;
    vxs_error error;
    vxs_builder_destroy(job->builder);
    vxs_instance_destroy(job->instance);
    require_ok(vxs_instance_create(scene_world(job->scene), &job->instance, &error), &error);
    require_ok(vxs_instance_add_graph(job->instance, scene_graph(job->scene), &error), &error);
    require_ok(vxs_instance_set_catalog(job->instance, job->catalog, &error), &error);
    require_ok(vxs_builder_create(job->instance, NULL, &job->builder, &error), &error);
    vxs_search_use_instance(scene_search(job->scene), job->instance);
}

/// Returns the number of the path's points.
static uint32_t add_and_pass(work *job, size_t index) {
    vxs_error error;
    vxs_path path;
    require_ok(job->catalog ? vxs_piece_place(job->builder, "wall", &job->placings[index], NULL, &error)
                            : vxs_object_add(job->instance, &job->walls[index], NULL, &error),
               &error);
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

/// Each returns the way from the wall to an end of the path, and the triangles that the peer is to add.
static vxs_point plan_box(work *job, size_t index, vxs_point at, triangles *added) {
    const double x = index % 2 ? 2 : 0.25, z = index % 2 ? 0.25 : 2;
    const vxs_point min = {at.x - x, at.y - 0.5, at.z - z}, max = {at.x + x, at.y + 2.5, at.z + z};
    job->walls[index] = (vxs_object_def){.size = sizeof(vxs_object_def), .min = min, .max = max};
    const vxs_point top[] = {{min.x, max.y, min.z}, {min.x, max.y, max.z}, max, {max.x, max.y, min.z}};
    triangles_add_prism(added, top, max.y - min.y, true);
    return (vxs_point){index % 2 ? 0 : 5, 0, index % 2 ? 5 : 0};
}

/// No angle comes twice, so each is baked on the spot.
static vxs_point plan_piece(work *job, size_t index, vxs_point at, triangles *added) {
    const double angle = random_angle(&(rng){index}), sine = sin(angle), cosine = cos(angle);
    at.y -= 0.5;
    job->placings[index] = (vxs_placing){sizeof(vxs_placing), .at = at, .yaw = angle * 180 / acos(-1)};
    for (const float *from = job->piece.positions; from < job->piece.positions + 3 * job->piece.vertex_count; from += 3)
        triangles_add_vertex(added, (vxs_point){at.x + from[0] * cosine + from[2] * sine, at.y + from[1],
                                                at.z + from[2] * cosine - from[0] * sine});
    for (const uint32_t *from = job->piece.indices; from < job->piece.indices + 3 * job->piece.count; from += 3)
        triangles_add(added, from[0], from[1], from[2]);
    return (vxs_point){5 * sine, 0, 5 * cosine};
}

/// False if the path was not straight, the rules refuse the wall, or there is no path round it.
static bool try_wall(work *job, size_t index) {
    vxs_path path;
    renew_instance(job);
    if (vxs_path_find(scene_search(job->scene), job->ends[index].from, job->ends[index].to, NULL, &path) != VXS_OK ||
        path.count > 2)
        return false;
    vxs_placing trial = job->placings[index];
    trial.flags = VXS_BUILD_DRY_RUN;
    if (job->catalog && vxs_piece_place(job->builder, "wall", &trial, NULL, NULL) != VXS_OK)
        return false;
    const uint32_t points = add_and_pass(job, index);
    if (points == 2)
        die("a path goes through wall %zu", index);
    return points > 2;
}

static bool is_near_another(const work *job, size_t index) {
    for (size_t other = 0; job->catalog && other < index; other++)
        if (plan_distance(job->placings[other].at, job->placings[index].at) < 6)
            return true;
    return false;
}

/// Each wall lies across a straight path of 10 m.
static void plan_walls(work *job, const spot *spots) {
    recast_settings settings = scene_recast_settings(job->scene, FOR_BUILD_TIME);
    settings.tile = PEER_TILE;
    for (size_t index = 0, next = 0; index < EDITS; next++) {
        if (next == 4 * EDITS)
            die("%s has too few open places for walls", job->scene->name);
        const vxs_point at = spots[next].at;
        triangles added = {0};
        const vxs_point reach = (job->catalog ? plan_piece : plan_box)(job, index, at, &added);
        job->ends[index] =
            (vxs_segment){{at.x - reach.x, at.y, at.z - reach.z}, {at.x + reach.x, at.y, at.z + reach.z}};
        if (!is_near_another(job, index) && try_wall(job, index))
            job->tiles[index++] = tile_source_make(&job->scene->mesh, settings, at, &added);
        triangles_free(&added);
    }
}

static void measure_row(work *job, const bench_row *row, const spot *spots) {
    plan_walls(job, spots);
    renew_instance(job);
    const contender ours = {edit_ours, renew_instance}, recast = {options.with_peer ? edit_peer : NULL, NULL};
    row_record(row, job->scene->name, scaled(time_runs(ours, recast, job, CLOCK_THREAD_CPUTIME_ID), 1e6 / EDITS));
    for (size_t index = 0; index < EDITS; index++)
        tile_source_destroy(job->tiles[index]);
}

/// Its foot may lie in the valley's slopes.
static bool open_catalog(work *job) {
    const char *data = getenv("VOXSPAN_DATA");
    if (!data || !*data) {
        note("%s: left out, as VOXSPAN_DATA is not set", rows[1].name);
        return false;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/" REAL_WALL, data);
    job->piece = read_level(path, 1);
    const vxs_mesh mesh = {.positions = job->piece.positions,
                           .indices = job->piece.indices,
                           .vertex_count = (uint32_t)job->piece.vertex_count,
                           .triangle_count = (uint32_t)job->piece.count};
    const vxs_piece_def def = {sizeof def, 0, "wall", {&mesh, NULL, 1, 0}, .sink = 2};
    vxs_error error;
    require_ok(vxs_catalog_create(scene_world(job->scene), &def, 1, NULL, &job->catalog, &error), &error);
    return true;
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    job->scene = scene;
    detour *peer = detour_create(scene_navmesh(scene, FOR_BUILD_TIME), default_detour_settings());
    spot *spots = draw_spots(scene, peer, 4 * EDITS);
    if (row_wanted(&rows[0]))
        measure_row(job, &rows[0], spots);
    if (row_wanted(&rows[1]) && open_catalog(job))
        measure_row(job, &rows[1], spots);
    vxs_search_use_world(scene_search(scene));
    vxs_builder_destroy(job->builder);
    vxs_instance_destroy(job->instance);
    vxs_catalog_destroy(job->catalog);
    triangles_free(&job->piece);
    detour_destroy(peer);
    free(spots);
    free(job);
}

const bench_group edit_group = {rows, COUNT_OF(rows), SCENE_VALLEY, measure};
