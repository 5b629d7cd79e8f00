// What an instance full of objects adds to the cost of queries, and what characters cost. The peer is our own static
// world.
#include <math.h>
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"

enum { STEP, RAY, PATH, CHARACTER, CLAIM, SWEEP, ROWS };
static const bench_row rows[ROWS] = {{"instance.step", "ns", 0, 0},  {"instance.ray", "ns", 0, 0},
                                     {"instance.path", "ns", 0, 0},  {"instance.character", "ns", 0, 0},
                                     {"instance.claim", "ns", 0, 0}, {"instance.sweep", "ns", 0, 0}};

enum { SPOTS = 1 << 14, OBJECTS = 1000 };

typedef struct work {
    bench_scene *scene;
    vxs_instance *instance;
    vxs_profile *profile;
    size_t row;
    vxs_point places[SPOTS], headings[SPOTS];
    vxs_character characters[SPOTS];
    vxs_tracker trackers[SPOTS];
    vxs_point ends[SPOTS];
} work;

static vxs_point ahead(const work *job, size_t index, double metres, double height) {
    const vxs_point at = job->places[index], heading = job->headings[index];
    return (vxs_point){at.x + metres * heading.x, at.y + height, at.z + metres * heading.z};
}

static vxs_point step_character(work *job, size_t index) {
    vxs_character character = job->characters[index];
    vxs_tick tick;
    const vxs_point wish = {5 * job->headings[index].x, 0, 5 * job->headings[index].z};
    vxs_character_step(scene_query(job->scene), job->profile, &character, vxs_input_make(job->profile, wish, 0), NULL,
                       0, &tick);
    return tick.point;
}

static void ask_all(work *job) {
    const vxs_probe ball = {.size = sizeof ball, .radius = 0.3};
    vxs_query *query = scene_query(job->scene);
    vxs_search *search = scene_search(job->scene);
    for (size_t index = 0; index < SPOTS; index++) {
        vxs_move move;
        vxs_hit hit;
        vxs_path path;
        vxs_ruling ruling;
        vxs_sweep sweep;
        if (job->row == STEP) {
            vxs_move_check(query, &bench_agent, job->places[index], ahead(job, index, 0.5, 0), &move);
        } else if (job->row == RAY) {
            vxs_ray_cast(query, ahead(job, index, 0, 1.6), ahead(job, index, 5, 1.6), 0, &hit);
        } else if (job->row == PATH) {
            vxs_path_find(search, job->places[index], job->ends[index], NULL, &path);
        } else if (job->row == CHARACTER) {
            step_character(job, index);
        } else if (job->row == CLAIM) {
            vxs_tracker tracker = job->trackers[index];
            vxs_claim_check(query, job->profile, &tracker, job->ends[index], 1, 0.1, &ruling);
        } else {
            vxs_sweep_cast(query, &ball, ahead(job, index, 0, 1.6), ahead(job, index, 5, 1.6), 0, &sweep);
        }
    }
}

static void ask_in_instance(void *data) {
    work *job = data;
    vxs_query_use_instance(scene_query(job->scene), job->instance);
    vxs_search_use_instance(scene_search(job->scene), job->instance);
    ask_all(job);
}

static void ask_in_world(void *data) {
    work *job = data;
    vxs_query_use_world(scene_query(job->scene), scene_world(job->scene));
    vxs_search_use_world(scene_search(job->scene));
    ask_all(job);
}

/// Turned walls, of which every tenth is a shut gate.
static void add_objects(work *job, const spot *spots) {
    rng random = {5};
    vxs_error error;
    require_ok(vxs_instance_create(scene_world(job->scene), &job->instance, &error), &error);
    for (size_t index = 0; index < OBJECTS; index++) {
        const vxs_point at = spots[index].at;
        const vxs_object_def wall = {.size = sizeof wall,
                                     .role = index % 10 ? VXS_ROLE_SOLID : VXS_ROLE_GATE,
                                     .min = {at.x - 2, at.y - 0.5, at.z - 0.25},
                                     .max = {at.x + 2, at.y + 2.5, at.z + 0.25},
                                     .yaw = random_real(&random, 0, 360)};
        require_ok(vxs_object_add(job->instance, &wall, NULL, &error), &error);
    }
    require_ok(vxs_instance_add_graph(job->instance, scene_graph(job->scene), &error), &error);
    const vxs_instance_info info = vxs_instance_get_info(job->instance);
    note("%s: %u objects reach %u tiles, and take %.1f MB with one graph", job->scene->name, info.objects, info.tiles,
         (double)info.memory_bytes / 1e6);
}

/// A path's goal is the floor about 60 m ahead; a claim is the character's next step.
static void choose_ends(work *job) {
    vxs_query *query = scene_query(job->scene);
    vxs_query_use_instance(query, job->instance);
    for (size_t index = 0; index < SPOTS; index++) {
        vxs_floor floor;
        vxs_character_place(query, job->profile, job->places[index], &job->characters[index]);
        vxs_tracker_place(query, job->profile, job->places[index], &job->trackers[index]);
        job->ends[index] = step_character(job, index);
        if (job->row == PATH && vxs_floor_find_below(query, ahead(job, index, 60, 30), &floor) == VXS_OK)
            job->ends[index] = floor.point;
    }
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    job->scene = scene;
    detour *peer = detour_create(scene_navmesh(scene, FOR_BUILD_TIME), default_detour_settings());
    spot *spots = draw_spots(scene, peer, SPOTS + OBJECTS);
    rng random = {6};
    for (size_t index = 0; index < SPOTS; index++) {
        const double angle = random_angle(&random);
        job->places[index] = spots[index].at;
        job->headings[index] = (vxs_point){cos(angle), 0, sin(angle)};
    }
    add_objects(job, spots + SPOTS);
    vxs_error error;
    require_ok(vxs_profile_create(scene_world(scene), &bench_agent, NULL, &job->profile, &error), &error);
    for (job->row = 0; job->row < ROWS; job->row++) {
        if (!row_wanted(&rows[job->row]))
            continue;
        choose_ends(job);
        const contender ours = {.run = ask_in_instance}, bare = {.run = options.with_peer ? ask_in_world : NULL};
        row_record(&rows[job->row], scene->name,
                   scaled(time_runs(ours, bare, job, CLOCK_THREAD_CPUTIME_ID), 1e9 / SPOTS));
    }
    vxs_query_use_world(scene_query(scene), scene_world(scene));
    vxs_search_use_world(scene_search(scene));
    vxs_profile_destroy(job->profile);
    vxs_instance_destroy(job->instance);
    detour_destroy(peer);
    free(spots);
    free(job);
}

const bench_group living_group = {rows, ROWS, SCENE_VALLEY, measure};
