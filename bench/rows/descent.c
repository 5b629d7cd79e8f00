// A descent from orbit and a low flight, in real time, with meshes, props and collision made on two threads.
#include <math.h>
#include <stdlib.h>

#include "harness/crew.h"
#include "harness/tally.h"
#include "rows/groups.h"

enum { WORST, MEMORY, MEDIAN, FIRST, BUSY, ROWS };
static const bench_row rows[ROWS] = {{"descent.frame", "us", 1, 4},
                                     {"descent.memory", "MB", 1, 2},
                                     {"descent.median", "us", 0, 0},
                                     {"descent.first", "ms", 0, 0},
                                     {"descent.workers", "%", 0, 0}};
static const double budget_microseconds = 1000, budget_megabytes = 512;

enum { RATE = 60, FALL_FRAMES = 20 * RATE, FLIGHT_FRAMES = 50 * RATE, FRAMES = FALL_FRAMES + FLIGHT_FRAMES };
enum { SEED = 7, SPEED = 100, CLEARANCE = 25, DETAIL = 128 };

static const double degrees_per_radian = 57.29577951308232;

static vxs_point times(vxs_point point, double factor) {
    return (vxs_point){point.x * factor, point.y * factor, point.z * factor};
}

static double length_of(vxs_point point) {
    return sqrt(point.x * point.x + point.y * point.y + point.z * point.z);
}

static double ground_height(const vxs_planet *planet, vxs_generator *generator, double latitude, double longitude) {
    vxs_point ground;
    vxs_error error;
    require_ok(
        vxs_planet_find_ground(planet, generator, vxs_planet_locate(planet, latitude, longitude, 0), &ground, &error),
        &error);
    return length_of(ground) - vxs_planet_get_def(planet)->radius;
}

/// The place of the flight at a frame. It runs north, and is half way at the latitude of the cube's corners.
static double latitude_at(const vxs_planet *planet, int frame) {
    return 35 + (frame - FLIGHT_FRAMES / 2.0) * SPEED / RATE / vxs_planet_get_def(planet)->radius * degrees_per_radian;
}

/// The meridian on which the flight has the most land, which is more work than the sea.
static double choose_longitude(const vxs_planet *planet, vxs_generator *generator) {
    int chosen = 0, most = -1;
    for (int longitude = 0; longitude < 360; longitude += 5) {
        int dry = 0;
        for (int frame = 0; frame < FLIGHT_FRAMES; frame += RATE)
            dry += ground_height(planet, generator, latitude_at(planet, frame), longitude) >
                   vxs_planet_get_def(planet)->sea_level;
        if (dry > most)
            most = dry, chosen = longitude;
    }
    return chosen;
}

/// The flight clears the highest ground within half a second. The fall to its start loses the same share of its height
/// in each frame.
static vxs_point *plan_route(const vxs_planet *planet) {
    vxs_generator *generator;
    vxs_error error;
    require_ok(vxs_generator_create(NULL, &generator, &error), &error);
    const double longitude = choose_longitude(planet, generator), radius = vxs_planet_get_def(planet)->radius;
    double *grounds = allocate(FLIGHT_FRAMES + 1, sizeof *grounds);
    for (int frame = 0; frame <= FLIGHT_FRAMES; frame++)
        grounds[frame] = ground_height(planet, generator, latitude_at(planet, frame), longitude);
    vxs_point *route = allocate(FRAMES + 1, sizeof *route);
    for (int frame = 0; frame <= FLIGHT_FRAMES; frame++) {
        double highest = -INFINITY;
        for (int other = frame - RATE / 2; other <= frame + RATE / 2; other++)
            highest = fmax(highest, other >= 0 && other <= FLIGHT_FRAMES ? grounds[other] : highest);
        route[FALL_FRAMES + frame] =
            vxs_planet_locate(planet, latitude_at(planet, frame), longitude, highest + CLEARANCE);
    }
    const double base = length_of(route[FALL_FRAMES]) - radius - CLEARANCE;
    for (int frame = 0; frame < FALL_FRAMES; frame++) {
        const double height = CLEARANCE * pow(2 * radius / CLEARANCE, 1 - (double)frame / FALL_FRAMES);
        route[frame] = vxs_planet_locate(planet, latitude_at(planet, 0), longitude, base + height);
    }
    free(grounds);
    vxs_generator_destroy(generator);
    return route;
}

typedef struct voyage {
    tally memory;
    vxs_planet *planet;
    vxs_land *land;
    vxs_scenery *scenery;
    crew *workers;
    double frame_seconds[FRAMES], first_seconds;
    bench_dispute coarse, hollow; ///< Frames of the flight.
    uint32_t most_tracts;
} voyage;

static void begin(voyage *trip) {
    const vxs_allocator allocator = tally_allocator(&trip->memory);
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    const vxs_land_options land = {.size = sizeof land, .allocator = allocator};
    const vxs_scenery_options scenery = {sizeof scenery, VXS_TRACT_WATER | VXS_TRACT_PROPS, DETAIL,
                                         .allocator = allocator};
    vxs_error error;
    require_ok(vxs_system_generate(SEED, (vxs_coord){0}, &system, &error), &error);
    require_ok(vxs_planet_describe(&system, 0, &def, &error), &error);
    require_ok(vxs_planet_create(&def, &allocator, &trip->planet, &error), &error);
    require_ok(vxs_land_create(trip->planet, &land, &trip->land, &error), &error);
    require_ok(vxs_scenery_create(&scenery, &trip->scenery, &error), &error);
    require_ok(vxs_scenery_set_planet(trip->scenery, trip->planet, trip->land, &error), &error);
    trip->workers = crew_create(&allocator);
    trip->hollow.what = "no collision under the flight";
    trip->coarse.what = "no mesh of level 0 under the flight";
}

static void run_frame(voyage *trip, const vxs_point *route, int frame) {
    const vxs_point at = route[frame], next = route[frame + 1];
    const vxs_point velocity = times((vxs_point){next.x - at.x, next.y - at.y, next.z - at.z}, RATE);
    vxs_error error;
    const double began = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    require_ok(vxs_scenery_update(trip->scenery, &(vxs_viewer){at, velocity, velocity, (double)frame / RATE}, &error),
               &error);
    crew_finish(trip->workers, trip->scenery);
    vxs_scenery_collect(trip->scenery);
    crew_supply(trip->workers, trip->scenery);
    trip->frame_seconds[frame] = seconds_on(CLOCK_THREAD_CPUTIME_ID) - began;
}

static void look_down(voyage *trip, vxs_point at, int frame) {
    const vxs_scenery_info info = vxs_scenery_get_info(trip->scenery);
    trip->most_tracts = info.tracts > trip->most_tracts ? info.tracts : trip->most_tracts;
    if (!info.tracts)
        trip->first_seconds = (frame + 1.0) / RATE;
    if (frame < FALL_FRAMES)
        return;
    vxs_hit hit;
    const vxs_segment down = {at, times(at, 1 - 400 / length_of(at))};
    if (vxs_land_cast_ray(trip->land, down.from, down.to, 0, &hit, NULL) != VXS_OK || !hit.hit)
        dispute_add(&trip->hollow, down);
    if (info.level > 0)
        dispute_add(&trip->coarse, down);
}

static void sleep_until(double seconds) {
    const struct timespec until = {(time_t)seconds, (long)(1e9 * (seconds - floor(seconds)))};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static int compare_seconds(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void measure(bench_scene *scene) {
    voyage *trip = allocate(1, sizeof *trip);
    begin(trip);
    vxs_point *route = plan_route(trip->planet);
    const double start = seconds_on(CLOCK_MONOTONIC);
    for (int frame = 0; frame < FRAMES; frame++) {
        sleep_until(start + (double)frame / RATE);
        run_frame(trip, route, frame);
        look_down(trip, route[frame], frame);
    }
    const double busy_seconds = crew_destroy(trip->workers, trip->scenery);
    note("descent: %llu tracts and %llu patches made, and up to %u tracts shown",
         (unsigned long long)vxs_scenery_get_info(trip->scenery).made,
         (unsigned long long)vxs_land_get_info(trip->land).made, trip->most_tracts);
    dispute_judge(&trip->hollow, scene->name, FLIGHT_FRAMES);
    dispute_judge(&trip->coarse, scene->name, FLIGHT_FRAMES);
    qsort(trip->frame_seconds, FRAMES, sizeof *trip->frame_seconds, compare_seconds);
    note("descent: the 99th percentile of frames is %.0f us", 1e6 * trip->frame_seconds[FRAMES * 99 / 100]);
    row_record(&rows[WORST], scene->name, (figures){1e6 * trip->frame_seconds[FRAMES - 1], budget_microseconds});
    row_record(&rows[MEMORY], scene->name, (figures){1e-6 * (double)trip->memory.peak, budget_megabytes});
    row_record(&rows[MEDIAN], scene->name, (figures){1e6 * trip->frame_seconds[FRAMES / 2], NAN});
    row_record(&rows[FIRST], scene->name, (figures){1e3 * trip->first_seconds, NAN});
    row_record(&rows[BUSY], scene->name, (figures){100 * busy_seconds / (2.0 * FRAMES / RATE), NAN});
    vxs_scenery_destroy(trip->scenery);
    vxs_land_destroy(trip->land);
    vxs_planet_destroy(trip->planet);
    free(route);
    free(trip);
}

const bench_group descent_group = {rows, ROWS, SCENE_PLANET, measure};
