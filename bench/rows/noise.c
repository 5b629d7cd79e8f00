// One octave of 3D noise. Each side is given the same points, in the form that it takes.
#include <math.h>
#include <stdlib.h>

#include "peers/stb_noise.h"
#include "rows/groups.h"

enum { KINDS = VXS_NOISE_CELLULAR + 1, SIDE = 32, POINTS = SIDE * SIDE * SIDE, CELL_METRES = 8 };
static const bench_row rows[KINDS] = {
    {"noise", "ns", 5, 14}, {"noise.simplex", "ns", 0, 0}, {"noise.cellular", "ns", 0, 0}};

typedef struct work {
    int32_t whole[3][POINTS];
    float cells[3][POINTS], values[POINTS];
    vxs_noise noise;
} work;

static void sample_ours(void *data) {
    work *job = data;
    vxs_error error;
    require_ok(vxs_noise_sample(&job->noise, job->whole[0], job->whole[1], job->whole[2], POINTS, job->values, &error),
               &error);
}

static void sample_peer(void *data) {
    work *job = data;
    stb_noise_sample(job->cells[0], job->cells[1], job->cells[2], POINTS, job->values);
}

/// The two noises differ, so all that can be checked is that each is spread as gradient noise is.
static void check_spread(work *job, void (*sample)(void *data)) {
    sample(job);
    double squares = 0;
    for (size_t index = 0; index < POINTS; index++)
        squares += job->values[index] * job->values[index];
    if (fabs(sqrt(squares / POINTS) - 0.28) > 0.1)
        die("WRONG: noise with a deviation of %g", sqrt(squares / POINTS));
}

static void measure_points(const char *name, bool is_scattered) {
    work *job = allocate(1, sizeof *job);
    rng random = {1};
    for (size_t index = 0; index < POINTS; index++)
        for (size_t axis = 0, rest = index; axis < 3; axis++, rest /= SIDE) {
            const double metres = is_scattered ? random_real(&random, -1000, 1000) : 100.5 + (double)(rest % SIDE);
            job->whole[axis][index] = (int32_t)lround(metres * VXS_PLANET_METRE);
            job->cells[axis][index] = (float)(metres / CELL_METRES);
        }
    job->noise = (vxs_noise){sizeof job->noise, .cell = CELL_METRES};
    check_spread(job, sample_ours);
    check_spread(job, sample_peer);
    for (; job->noise.kind < KINDS; job->noise.kind++) {
        const bench_row *row = &rows[job->noise.kind];
        const contender peer = {options.with_peer && job->noise.kind == VXS_NOISE_GRADIENT ? sample_peer : NULL, NULL};
        if (row_wanted(row))
            row_record(
                row, name,
                scaled(time_runs((contender){sample_ours, NULL}, peer, job, CLOCK_THREAD_CPUTIME_ID), 1e9 / POINTS));
    }
    free(job);
}

static void measure(bench_scene *scene) {
    (void)scene;
    measure_points("a region", false);
    measure_points("scattered", true);
}

const bench_group noise_group = {rows, KINDS, SCENE_PLANET, measure};
