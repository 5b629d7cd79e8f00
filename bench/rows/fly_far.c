// Long, low flights across the valley, with a warm cache and with an empty one. They have no peer.
#include <math.h>

#include "rows/groups.h"

enum { WARM, COLD, ROWS };
static const bench_row rows[ROWS] = {{"fly.far", "us", 0, 0}, {"fly.far.cold", "us", 0, 0}};

enum { FLIGHTS = 100 };
static const double shortest = 700, altitude = 2; // Metres.

typedef struct work {
    const vxs_world *world;
    vxs_flier *flier;
    vxs_flight_options options;
    vxs_segment ends[FLIGHTS];
} work;

static vxs_point draw_point(bench_scene *scene, rng *random) {
    const vxs_world_info info = vxs_world_get_info(scene_world(scene));
    const vxs_point sky = {random_real(random, info.min.x, info.max.x), info.max.y,
                           random_real(random, info.min.z, info.max.z)};
    vxs_floor floor;
    vxs_floor_find_below(scene_query(scene), sky, &floor);
    return (vxs_point){sky.x, floor.point.y + altitude, sky.z};
}

static void fly_warm(void *data, size_t item) {
    work *job = data;
    vxs_flight flight;
    if (vxs_flight_find(job->flier, job->ends[item].from, job->ends[item].to, &job->options, &flight) != VXS_OK)
        die("a flight failed: %s", flight.reason);
}

static void fly_cold(void *data, size_t item) {
    work *job = data;
    vxs_error error;
    vxs_flier_destroy(job->flier);
    require_ok(vxs_flier_create(job->world, &job->flier, &error), &error);
    fly_warm(job, item);
}

/// Leaves out the ends at which the body does not fit, and those that a straight line joins.
static void draw_ends(bench_scene *scene, work *job) {
    rng random = {9};
    double flown = 0, straight = 0;
    for (size_t count = 0; count < FLIGHTS;) {
        const vxs_point from = draw_point(scene, &random), to = draw_point(scene, &random);
        vxs_flight flight;
        if (plan_distance(from, to) < shortest ||
            vxs_flight_find(job->flier, from, to, &job->options, &flight) != VXS_OK || flight.count == 2)
            continue;
        job->ends[count++] = (vxs_segment){from, to};
        flown += flight.length;
        straight += hypot(plan_distance(from, to), from.y - to.y);
    }
    note("%s: %d flights average %.0f m, which is %.3f of the straight line; the cache holds %.2f MB", scene->name,
         FLIGHTS, flown / FLIGHTS, flown / straight, (double)vxs_flier_get_cache(job->flier) / 1e6);
}

static void measure(bench_scene *scene) {
    work job = {scene_world(scene), .options = {sizeof job.options, .agent = &bench_agent}};
    vxs_error error;
    require_ok(vxs_flier_create(job.world, &job.flier, &error), &error);
    draw_ends(scene, &job);
    for (int row = 0; row < ROWS; row++)
        if (row_wanted(&rows[row]))
            row_record(&rows[row], scene->name,
                       scaled(time_items(row == WARM ? fly_warm : fly_cold, NULL, &job, FLIGHTS).median, 1e6));
    vxs_flier_destroy(job.flier);
}

const bench_group fly_far_group = {rows, ROWS, SCENE_VALLEY, measure};
