// A crowd of two kinds that is sent to and fro in an instance of the digest's world, while walls come and go.
#include "digest/workload.h"

enum { ACTORS = 60, TICKS = 500 };

typedef struct muster {
    vxs_instance *instance;
    vxs_query *query;
    vxs_profile *profiles[2];
    vxs_crowd *crowd;
    vxs_actor actors[ACTORS];
    vxs_object wall;
    rng random;
} muster;

static vxs_point random_floor(muster *play) {
    vxs_floor floor = {0};
    vxs_floor_find_nearest(play->query, NULL, work_random_point(&play->random, (vxs_point){0, 2, 0}, 8, 2), 4, &floor);
    return floor.point;
}

static vxs_status begin(muster *play, const vxs_world *world, const vxs_graph *graph, vxs_error *error) {
    vxs_abilities heavy = VXS_ABILITIES_DEFAULT;
    heavy.acceleration = 9;
    if (vxs_instance_create(world, &play->instance, error) || vxs_instance_add_graph(play->instance, graph, error) ||
        vxs_query_create(world, &play->query, error) ||
        vxs_profile_create(world, NULL, NULL, &play->profiles[0], error) ||
        vxs_profile_create(world, NULL, &heavy, &play->profiles[1], error))
        return error->status;
    const vxs_actor_kind kinds[] = {{play->profiles[0], graph}, {play->profiles[1], graph}};
    const vxs_crowd_def setup = {sizeof setup, 2, kinds, play->instance, .budget = 200};
    if (vxs_crowd_create(&setup, &play->crowd, error))
        return error->status;
    for (uint32_t index = 0; index < ACTORS; index++) {
        const vxs_path_options options = {.size = sizeof options, .flags = VXS_PATH_PARTIAL};
        const vxs_actor_def def = {sizeof def, index % 2, .priority = index % 13 == 0, .speed = index % 5,
                                   .options = &options};
        if (vxs_actor_add(play->crowd, &def, random_floor(play), &play->actors[index], error))
            return error->status;
    }
    return VXS_OK;
}

static vxs_status play_tick(muster *play, int tick, work_result *result, vxs_error *error) {
    if (tick % 25 == 0) {
        const vxs_point at = random_floor(play);
        const vxs_object_def def = {
            .size = sizeof def, .min = at, .max = {at.x + 4, at.y + 2, at.z + 0.5}, .yaw = tick};
        vxs_object_remove(play->instance, play->wall, NULL);
        vxs_object_add(play->instance, &def, &play->wall, NULL);
    }
    if (vxs_actor_send(play->crowd, play->actors[tick % ACTORS], random_floor(play), error) ||
        vxs_crowd_tick(play->crowd, NULL, NULL, error))
        return error->status;
    for (int index = 0; index < ACTORS; index++) {
        vxs_actor_info info = {.size = sizeof info};
        vxs_actor_get(play->crowd, play->actors[index], &info, NULL);
        work_record(result, info.state == VXS_ACTOR_FOLLOWING, info.state, info.at);
    }
    return VXS_OK;
}

vxs_status work_muster(const vxs_world *world, const vxs_graph *graph, uint64_t seed, work_result *result,
                       vxs_error *error) {
    muster play = {.random = {seed}};
    vxs_status status = begin(&play, world, graph, error);
    for (int tick = 0; status == VXS_OK && tick < TICKS; tick++)
        status = play_tick(&play, tick, result, error);
    vxs_crowd_destroy(play.crowd);
    vxs_profile_destroy(play.profiles[0]);
    vxs_profile_destroy(play.profiles[1]);
    vxs_query_destroy(play.query);
    vxs_instance_destroy(play.instance);
    return status;
}
