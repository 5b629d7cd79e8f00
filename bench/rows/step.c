// Checked moves of half a metre.
#include <math.h>
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"

enum { SINGLE, BATCHED, ROWS };
static const bench_row rows[ROWS] = {{"step", "ns", 4, 15}, {"batch.step", "ns", 0, 0}};

enum { STEPS = 1 << 17, BATCH = 256 };
static const double step_length = 0.5;

typedef struct work {
    vxs_query *query;
    detour *peer;
    vxs_segment steps[STEPS];
    float_segment peer_steps[STEPS];
    uint32_t polygons[STEPS];
} work;

static void step_ours(void *data) {
    work *job = data;
    vxs_move move;
    for (size_t i = 0; i < STEPS; i++)
        vxs_move_check(job->query, &bench_agent, job->steps[i].from, job->steps[i].to, &move);
}

static void step_ours_batched(void *data) {
    work *job = data;
    vxs_move moves[BATCH];
    for (size_t i = 0; i < STEPS; i += BATCH)
        vxs_move_check_batch(job->query, &bench_agent, job->steps + i, BATCH, moves);
}

static void step_peer(void *data) {
    work *job = data;
    float end[3];
    for (size_t i = 0; i < STEPS; i++)
        detour_step(job->peer, job->polygons[i], &job->peer_steps[i], end);
}

static void draw_steps(bench_scene *scene, work *job) {
    spot *spots = draw_spots(scene, job->peer, STEPS);
    rng random = {3};
    for (size_t i = 0; i < STEPS; i++) {
        vxs_point from = spots[i].at;
        double angle = random_angle(&random);
        job->steps[i] =
            (vxs_segment){from, {from.x + step_length * cos(angle), from.y, from.z + step_length * sin(angle)}};
        job->peer_steps[i] = to_floats(job->steps[i]);
        job->polygons[i] = spots[i].polygon;
    }
    free(spots);
}

// The navmesh's edges are simplified, and keep clear of ledges as well as walls, so the sides may differ near them.
static void compare_steps(const bench_scene *scene, const work *job) {
    bench_dispute failed = {.what = "steps that we could not start"};
    bench_dispute refused = {.what = "steps that we refuse in the open", .percent_allowed = 0.5};
    bench_dispute heights = {.what = "steps that end over 1 m apart in height", .percent_allowed = 0.1};
    size_t only_we_arrive = 0, only_peer_arrives = 0, neither_arrives = 0;
    for (size_t i = 0; i < STEPS; i++) {
        vxs_segment step = job->steps[i];
        vxs_move move;
        if (vxs_move_check(job->query, &bench_agent, step.from, step.to, &move) != VXS_OK)
            dispute_add(&failed, step);
        float end[3];
        bool has_height = detour_step(job->peer, job->polygons[i], &job->peer_steps[i], end);
        bool peer_arrived = plan_distance((vxs_point){end[0], 0, end[2]}, step.to) < 0.001;
        only_we_arrive += move.arrived && !peer_arrived;
        only_peer_arrives += !move.arrived && peer_arrived;
        neither_arrives += !move.arrived && !peer_arrived;
        if (!move.arrived && !detour_near_edge(job->peer, job->polygons[i], job->peer_steps[i].from, 1.5F))
            dispute_add(&refused, step);
        if (move.arrived && peer_arrived && has_height && fabs(move.point.y - end[1]) > 1)
            dispute_add(&heights, step);
    }
    note("%s: %d steps, none dropped; %.2f%% stopped by both sides, %.2f%% by Detour alone, %.2f%% by us alone "
         "(%zu in the open); %zu heights differ",
         scene->name, STEPS, percent(neither_arrives, STEPS), percent(only_we_arrive, STEPS),
         percent(only_peer_arrives, STEPS), refused.count, heights.count);
    dispute_judge(&failed, scene->name, STEPS);
    dispute_judge(&refused, scene->name, STEPS);
    dispute_judge(&heights, scene->name, STEPS);
}

static void check_batches(const bench_scene *scene, const work *job) {
    bench_dispute differing = {.what = "steps that end elsewhere in a batch"};
    for (size_t first = 0; first < STEPS; first += BATCH) {
        const vxs_segment *steps = job->steps + first;
        vxs_move moves[BATCH], move;
        vxs_move_check_batch(job->query, &bench_agent, steps, BATCH, moves);
        for (size_t i = 0; i < BATCH; i++) {
            vxs_move_check(job->query, &bench_agent, steps[i].from, steps[i].to, &move);
            if (plan_distance(move.point, moves[i].point) != 0 || move.point.y != moves[i].point.y)
                dispute_add(&differing, steps[i]);
        }
    }
    dispute_judge(&differing, scene->name, STEPS);
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    job->query = scene_query(scene);
    job->peer = detour_create(scene_navmesh(scene, FOR_STEPS), default_detour_settings());
    draw_steps(scene, job);
    compare_steps(scene, job);
    if (row_wanted(&rows[BATCHED]))
        check_batches(scene, job);
    contender ours[ROWS] = {{.run = step_ours}, {.run = step_ours_batched}},
              peer = {.run = options.with_peer ? step_peer : NULL};
    for (size_t i = 0; i < ROWS; i++)
        if (row_wanted(&rows[i]))
            row_record(&rows[i], scene->name,
                       scaled(time_runs(ours[i], peer, job, CLOCK_THREAD_CPUTIME_ID), 1e9 / STEPS));
    detour_destroy(job->peer);
    free(job);
}

const bench_group step_group = {rows, ROWS, SCENE_VALLEY | SCENE_LEVEL, measure};
