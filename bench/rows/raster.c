// From triangles to spans.
#include <math.h>

#include "rows/groups.h"

static const bench_row raster_row = {"bake.raster", "ms", 2, 5};

typedef struct work {
    const triangles *mesh;
    vxs_world *world;
    heightfield *field;
} work;

static void bake_ours(void *data) {
    work *job = data;
    job->world = bake_triangles(job->mesh, NULL);
}

static void tidy_ours(void *data) {
    vxs_world_destroy(((work *)data)->world);
}

static void bake_peer(void *data) {
    heightfield_rasterize(((work *)data)->field);
}

static void tidy_peer(void *data) {
    heightfield_clear(((work *)data)->field);
}

static double our_top(vxs_query *query, vxs_point at) {
    vxs_floor floor;
    return vxs_floor_find_below(query, at, &floor) == VXS_OK ? floor.point.y : NAN;
}

static void compare_columns(bench_scene *scene, heightfield *field) {
    // A face that lies on a grid plane can fall in a different cell on each side.
    bench_dispute tops = {.what = "columns whose tops differ", .percent_allowed = 5};
    vxs_world_info world = vxs_world_get_info(scene_world(scene));
    size_t columns = 0;
    heightfield_rasterize(field);
    for (long z = lround(world.min.z / CELL); z < lround(world.max.z / CELL); z++)
        for (long x = lround(world.min.x / CELL); x < lround(world.max.x / CELL); x++) {
            vxs_point at = {((double)x + 0.5) * CELL, world.max.y + 1, ((double)z + 0.5) * CELL};
            double ours = our_top(scene_query(scene), at), theirs = heightfield_top(field, at);
            if (isnan(ours) && isnan(theirs))
                continue;
            columns++;
            if (!(fabs(ours - theirs) < 1.5 * RECAST_HEIGHT_STEP))
                dispute_add(&tops, (vxs_segment){{at.x, ours, at.z}, {at.x, theirs, at.z}});
        }
    heightfield_clear(field);
    note("%s: %zu triangles; the tops of %.2f%% of %zu columns agree", scene->name, scene->mesh.count,
         percent(columns - tops.count, columns), columns);
    dispute_judge(&tops, scene->name, columns);
}

static void measure(bench_scene *scene) {
    work job = {.mesh = &scene->mesh};
    if (options.with_peer) {
        job.field = heightfield_prepare(job.mesh);
        compare_columns(scene, job.field);
    }
    contender ours = {bake_ours, tidy_ours}, peer = {job.field ? bake_peer : NULL, tidy_peer};
    row_record(&raster_row, scene->name, scaled(time_runs(ours, peer, &job, CLOCK_THREAD_CPUTIME_ID), 1e3));
    heightfield_destroy(job.field);
}

const bench_group raster_group = {&raster_row, 1, SCENE_VALLEY | SCENE_LEVEL, measure};
