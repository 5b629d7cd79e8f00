// How the bake grows with the valley. The peer's figure is ours at the usual size times the area: linear growth.
#include "harness/tally.h"
#include "rows/groups.h"

enum { TIME, MEMORY, ROWS };
static const bench_row rows[ROWS] = {{"bake.scaling.time", "ms", 0, 0}, {"bake.scaling.memory", "MB", 0, 0}};

typedef struct work {
    triangles mesh;
    vxs_runtime runtime;
    vxs_world *world;
} work;

static void bake(void *data) {
    work *job = data;
    job->world = bake_triangles(&job->mesh, &job->runtime);
}

static void tidy(void *data) {
    vxs_world_destroy(((work *)data)->world);
}

static void measure(bench_scene *scene) {
    (void)scene;
    static const struct {
        const char *name;
        double area;
    } sizes[] = {{"valley x 1", 1}, {"valley x 2", 2}, {"valley x 4", 4}, {"valley x 10", 10}};
    double first[ROWS] = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        tally memory = {0};
        work job = {.mesh = make_valley(sizes[i].area),
                    .runtime = {.size = sizeof(vxs_runtime), .allocator = tally_allocator(&memory)}};
        double measured[ROWS];
        measured[TIME] = time_runs((contender){bake, tidy}, (contender){0}, &job, CLOCK_THREAD_CPUTIME_ID).ours * 1e3;
        measured[MEMORY] = (double)memory.peak * 1e-6;
        for (size_t k = 0; k < ROWS; k++) {
            if (i == 0)
                first[k] = measured[k];
            row_record(&rows[k], sizes[i].name, (figures){measured[k], first[k] * sizes[i].area});
        }
        triangles_free(&job.mesh);
    }
}

const bench_group scaling_group = {rows, ROWS, SCENE_VALLEY, measure};
