// From an edited volume to the first path across the hole, in a small world, a large one, and one much dug already.
#include "rows/groups.h"

static const bench_row rows[] = {{"dig.crater", "us", 0, 0}};

enum { DIGS = 128, PLOT = 256, CRATER_RADIUS = 8, HILL_RADIUS = 40 };

static const vxs_placement placement = {sizeof placement, .voxel = 0.25};

typedef struct work {
    vxs_instance *instance;
    vxs_search *search;
    vxs_volume *stages[DIGS + 1]; ///< Before each dig, and after the last.
    vxs_point spots[DIGS];        ///< In voxels.
} work;

static vxs_volume *with_ball(const vxs_volume *volume, vxs_brush_op op, vxs_point at, double radius) {
    const vxs_brush ball = {sizeof ball, VXS_BRUSH_BALL, op, 2, at, .radius = radius, .smooth = true};
    vxs_volume *copy;
    vxs_error error;
    require_ok(vxs_volume_copy(volume, &copy, &error), &error);
    require_ok(vxs_volume_brush(copy, &ball, &error), &error);
    return copy;
}

/// A plain with a low hill in each square of 64 voxels.
static vxs_volume *make_land(int side) {
    const vxs_brush plain = {sizeof plain, .material = 1, .from = {0, -64, 0}, .to = {side, 0, side}};
    vxs_volume *land;
    vxs_error error;
    require_ok(vxs_volume_create(NULL, &land, &error), &error);
    require_ok(vxs_volume_brush(land, &plain, &error), &error);
    for (int z = 32; z < side; z += 64) {
        for (int x = 32; x < side; x += 64) {
            const vxs_brush hill = {sizeof hill,           VXS_BRUSH_BALL,
                                    .material = 2,         .from = {x, 6 - HILL_RADIUS, z},
                                    .radius = HILL_RADIUS, .smooth = true};
            require_ok(vxs_volume_brush(land, &hill, &error), &error);
        }
    }
    return land;
}

static void follow(const work *job, const vxs_volume *volume, const vxs_volume *before) {
    vxs_error error;
    require_ok(vxs_instance_dig(job->instance, volume, before, &placement, &error), &error);
}

static void dig_all(void *data) {
    const work *job = data;
    for (size_t index = 0; index < DIGS; index++) {
        const double x = job->spots[index].x * placement.voxel, z = job->spots[index].z * placement.voxel;
        vxs_path path;
        follow(job, job->stages[index + 1], job->stages[index]);
        vxs_path_find(job->search, (vxs_point){x - 5, 0, z}, (vxs_point){x + 5, 0, z}, NULL, &path);
    }
}

static void fill_in(void *data) {
    const work *job = data;
    follow(job, job->stages[0], job->stages[DIGS]);
}

/// The earlier digs lie outside the plot in which the timed ones do, so those are the same in every world.
static void measure_world(const char *name, int side, int earlier_digs) {
    work job = {.stages[0] = make_land(side)};
    vxs_world *world;
    vxs_graph *graph;
    vxs_error error;
    require_ok(vxs_volume_bake(job.stages[0], &placement, NULL, NULL, &world, &error), &error);
    require_ok(vxs_graph_build(world, NULL, NULL, &graph, &error), &error);
    require_ok(vxs_instance_create(world, &job.instance, &error), &error);
    require_ok(vxs_instance_add_graph(job.instance, graph, &error), &error);
    require_ok(vxs_search_create(graph, &job.search, &error), &error);
    vxs_search_use_instance(job.search, job.instance);
    for (rng random = {1}; earlier_digs > 0; earlier_digs--) {
        const vxs_point at = {random_real(&random, PLOT + 64, side), 2, random_real(&random, 0, side)};
        vxs_volume *dug = with_ball(job.stages[0], VXS_BRUSH_CARVE, at, CRATER_RADIUS);
        follow(&job, dug, job.stages[0]);
        vxs_volume_destroy(job.stages[0]);
        job.stages[0] = dug;
    }
    rng random = {2};
    for (size_t index = 0; index < DIGS; index++) {
        job.spots[index] = (vxs_point){random_real(&random, 24, PLOT - 24), 2, random_real(&random, 24, PLOT - 24)};
        job.stages[index + 1] = with_ball(job.stages[index], VXS_BRUSH_CARVE, job.spots[index], CRATER_RADIUS);
    }
    const figures seconds = time_runs((contender){dig_all, fill_in}, (contender){0}, &job, CLOCK_THREAD_CPUTIME_ID);
    row_record(rows, name, scaled(seconds, 1e6 / DIGS));
    for (size_t index = 0; index <= DIGS; index++)
        vxs_volume_destroy(job.stages[index]);
    vxs_search_destroy(job.search);
    vxs_instance_destroy(job.instance);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
}

static void measure(bench_scene *scene) {
    (void)scene;
    measure_world("64 m", PLOT, 0);
    measure_world("512 m", 8 * PLOT, 0);
    measure_world("512 m, 2,000 digs on", 8 * PLOT, 2000);
}

const bench_group dig_group = {rows, COUNT_OF(rows), SCENE_VOXEL_TERRAIN, measure};
