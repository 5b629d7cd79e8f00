// Ticks of 2,000 agents that walk to targets of their own, through each other's way.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "peers/detour_crowd.h"
#include "rows/groups.h"
#include "scenes/spots.h"

static const bench_row rows[] = {{"crowd", "us", 2, 10}};

enum { AGENTS = 2000, SPOTS = 1 << 19, TICK_RATE = 20, WARM_TICKS = 20, TICKS = 160, SAMPLED_EVERY = 8 };
static const double speed = 3.5, acceleration = 8, shortest_trip = 35, longest_trip = 150;

/// The agents start, and end, in a square of that side in the middle of the scene.
typedef struct gathering {
    const char *scene, *name;
    double side;
} gathering;

static const gathering gatherings[] = {
    {"valley", "valley", 1024},     {"valley", "valley-250m", 250}, {"valley", "valley-125m", 125},
    {"auster", "auster", INFINITY}, {"Paris", "Paris", 250},
};

typedef struct work {
    bench_scene *scene;
    const navmesh *mesh;
    vxs_profile *profile;
    vxs_crowd *ours;
    herd *peer;
    vxs_actor actors[AGENTS];
    spot starts[AGENTS], targets[AGENTS];
} work;

/// Of the path from a point to an agent's target; NaN if there is none.
static double way_left(const work *job, vxs_point from, size_t agent) {
    vxs_path path;
    vxs_floor floor;
    const bool is_found =
        vxs_floor_find_nearest(scene_query(job->scene), &bench_agent, from, 2, &floor) == VXS_OK &&
        vxs_path_find(scene_search(job->scene), floor.point, job->targets[agent].at, NULL, &path) == VXS_OK;
    return is_found ? path.length : NAN;
}

static bool are_level(vxs_point a, vxs_point b) {
    return fabs(a.y - b.y) < AGENT_HEIGHT;
}

static bool is_taken(const work *job, size_t count, vxs_point at) {
    for (size_t i = 0; i < count; i++)
        if (are_level(at, job->starts[i].at) && plan_distance(at, job->starts[i].at) < 2 * AGENT_RADIUS)
            return true;
    return false;
}

/// No trip is so short that it ends within the ticks.
static void draw_trips(work *job, detour *finder, const spot *spots, double side) {
    const vxs_world_info world = vxs_world_get_info(scene_world(job->scene));
    const vxs_point middle = {(world.min.x + world.max.x) / 2, 0, (world.min.z + world.max.z) / 2};
    spot *inside = allocate(SPOTS, sizeof *inside);
    size_t count = 0;
    for (size_t i = 0; i < SPOTS; i++)
        if (fmax(fabs(spots[i].at.x - middle.x), fabs(spots[i].at.z - middle.z)) < side / 2)
            inside[count++] = spots[i];
    rng random = {5};
    for (size_t found = 0, tries = 0; found < AGENTS; tries++) {
        if (!count || tries > 1000 * AGENTS)
            die("%s has no room for a crowd", job->scene->name);
        const spot from = job->starts[found] = inside[random_index(&random, count)];
        const spot to = job->targets[found] = inside[random_index(&random, count)];
        if (plan_distance(from.at, to.at) > longest_trip || !detour_joined(finder, from.polygon, to.polygon))
            continue;
        const double length = way_left(job, from.at, found);
        const float_segment ends = to_floats((vxs_segment){from.at, to.at});
        found += length > shortest_trip && length < longest_trip && !is_taken(job, found, from.at) &&
                 detour_find_path(finder, &ends) && detour_plan_length(finder) < 1.2 * length;
    }
    free(inside);
}

static void tick_ours(work *job, int ticks) {
    vxs_error error;
    for (int tick = 0; tick < ticks; tick++)
        require_ok(vxs_crowd_tick(job->ours, NULL, NULL, &error), &error);
}

static void tick_peer(work *job, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        herd_tick(job->peer, 1.0 / TICK_RATE);
}

static void begin_ours(void *data) {
    work *job = data;
    const vxs_actor_kind kind = {job->profile, scene_graph(job->scene)};
    vxs_crowd_def setup = {sizeof setup, 1, &kind, .world = scene_world(job->scene), .budget = UINT32_MAX};
    vxs_error error;
    vxs_crowd_destroy(job->ours);
    require_ok(vxs_crowd_create(&setup, &job->ours, &error), &error);
    for (size_t i = 0; i < AGENTS; i++) {
        require_ok(vxs_actor_add(job->ours, NULL, job->starts[i].at, &job->actors[i], &error), &error);
        require_ok(vxs_actor_send(job->ours, job->actors[i], job->targets[i].at, &error), &error);
    }
    tick_ours(job, 1); // As the peer's, all have their paths from the start.
    setup.budget = 0;
    require_ok(vxs_crowd_set(job->ours, &setup, &error), &error);
    tick_ours(job, WARM_TICKS - 1);
}

static void begin_peer(void *data) {
    enum { AVOIDANCE_ALONE = 2 };
    work *job = data;
    herd_destroy(job->peer);
    job->peer =
        herd_create(job->mesh, AGENTS,
                    (herd_settings){(float)speed, (float)acceleration, (float)peer_setting("range", 2),
                                    (int)peer_setting("samples", 0), (int)peer_setting("flags", AVOIDANCE_ALONE)});
    for (size_t i = 0; i < AGENTS; i++)
        herd_add(job->peer, job->starts[i].at, job->starts[i].polygon, job->targets[i].at, job->targets[i].polygon);
    tick_peer(job, WARM_TICKS);
}

static void run_ours(void *data) {
    tick_ours(data, TICKS);
}

static void run_peer(void *data) {
    tick_peer(data, TICKS);
}

static void find_places(work *job, bool is_ours, vxs_point *places) {
    for (size_t i = 0; i < AGENTS; i++) {
        vxs_actor_info info = {.size = sizeof info};
        if (is_ours)
            vxs_actor_get(job->ours, job->actors[i], &info, NULL);
        places[i] = is_ours ? info.at : herd_position(job->peer, (int)i);
    }
}

/// Whether another is over a tenth of their two radii deep in it.
static bool is_overlapped(const vxs_point *places, size_t agent) {
    const double least = 0.9 * 2 * AGENT_RADIUS;
    const vxs_point at = places[agent];
    for (size_t i = 0; i < AGENTS; i++)
        if (fabs(places[i].x - at.x) < least && i != agent && are_level(places[i], at) &&
            plan_distance(places[i], at) < least)
            return true;
    return false;
}

/// Plays one side's run, and judges how far its agents come along their way and how often they overlap.
static void check_side(work *job, const char *name, bool is_ours) {
    bench_dispute slow = {.what = "agents that make under a quarter of their speed", .percent_allowed = 25};
    bench_dispute overlaps = {.what = "agents that overlap others", .percent_allowed = is_ours ? 1 : 15};
    vxs_point *first = allocate(2 * AGENTS, sizeof *first), *places = first + AGENTS;
    find_places(job, is_ours, first);
    for (int tick = 0; tick < TICKS; tick += SAMPLED_EVERY) {
        (is_ours ? tick_ours : tick_peer)(job, SAMPLED_EVERY);
        find_places(job, is_ours, places);
        for (size_t i = 0; i < AGENTS; i++)
            if (is_overlapped(places, i))
                dispute_add(&overlaps, (vxs_segment){places[i], job->targets[i].at});
    }
    double headway = 0;
    for (size_t i = 0; i < AGENTS; i++) {
        const double gained = (way_left(job, first[i], i) - way_left(job, places[i], i)) / (speed * TICKS / TICK_RATE);
        const double share = isnan(gained) ? 0 : fmin(fmax(gained, 0), 1);
        headway += share;
        if (share < 0.25)
            dispute_add(&slow, (vxs_segment){first[i], places[i]});
    }
    const size_t samples = (size_t)AGENTS * (TICKS / SAMPLED_EVERY);
    note("%s, %s: %.0f%% of top speed toward the targets, %.1f%% of agents under a quarter of it, %.2f%% overlapping",
         name, is_ours ? "ours" : "Detour", 100 * headway / AGENTS, percent(slow.count, AGENTS),
         percent(overlaps.count, samples));
    dispute_judge(&slow, name, AGENTS);
    dispute_judge(&overlaps, name, samples);
    free(first);
}

static void measure_gathering(work *job, const char *name) {
    begin_ours(job);
    check_side(job, name, true);
    begin_ours(job);
    if (options.with_peer) {
        begin_peer(job);
        check_side(job, name, false);
        begin_peer(job);
    }
    const contender ours = {run_ours, begin_ours}, peer = {options.with_peer ? run_peer : NULL, begin_peer};
    row_record(rows, name, scaled(time_runs(ours, peer, job, CLOCK_THREAD_CPUTIME_ID), 1e6 / TICKS));
}

static void measure(bench_scene *scene) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    vxs_error error;
    can.tick_rate = TICK_RATE;
    can.speed = speed;
    can.acceleration = acceleration;
    spot *spots = NULL;
    for (const gathering *each = gatherings; each < gatherings + COUNT_OF(gatherings); each++) {
        if (strcmp(each->scene, scene->name) != 0)
            continue;
        work *job = allocate(1, sizeof *job);
        job->scene = scene;
        job->mesh = scene_navmesh(scene, FOR_MID_PATHS);
        require_ok(vxs_profile_create(scene_world(scene), &bench_agent, &can, &job->profile, &error), &error);
        detour *finder = detour_create(job->mesh, default_detour_settings());
        spots = spots ? spots : draw_spots(scene, finder, SPOTS);
        draw_trips(job, finder, spots, each->side);
        detour_destroy(finder);
        measure_gathering(job, each->name);
        herd_destroy(job->peer);
        vxs_crowd_destroy(job->ours);
        vxs_profile_destroy(job->profile);
        free(job);
    }
    free(spots);
}

const bench_group crowd_group = {rows, COUNT_OF(rows), SCENE_VALLEY | SCENE_LEVEL | SCENE_GRID_MAP, measure};
