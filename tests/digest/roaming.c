// A player and creatures on the patches round a corner of a planet's cube, where the player digs and aims.
#include "digest/workload.h"

enum { TICKS = 400, TASKS_A_TICK = 4 };

typedef struct outing {
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_land *land;
    vxs_scenery *scenery;
    vxs_fauna *fauna;
    vxs_profile *profile;
    vxs_traveller player;
} outing;

static vxs_status make_planet(outing *game, vxs_error *error) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_status status = vxs_system_generate(11, (vxs_coord){0}, &system, error);
    if (status == VXS_OK)
        status = vxs_planet_describe(&system, 0, &def, error);
    def.has_sea = false, def.species[0].density = 1000;
    return status == VXS_OK ? vxs_planet_create(&def, NULL, &game->planet, error) : status;
}

static vxs_status set_out(outing *game, vxs_error *error) {
    const vxs_land_options coarse = {sizeof coarse, .cell = 0.5};
    const vxs_scenery_options unseen = {sizeof unseen, .unseen = 1};
    const vxs_fauna_options near = {sizeof near, .appear = 24};
    vxs_status status = make_planet(game, error);
    if (status == VXS_OK)
        status = vxs_generator_create(NULL, &game->generator, error);
    if (status == VXS_OK)
        status = vxs_land_create(game->planet, &coarse, &game->land, error);
    if (status == VXS_OK)
        status = vxs_scenery_create(&unseen, &game->scenery, error);
    if (status == VXS_OK)
        status = vxs_scenery_set_planet(game->scenery, game->planet, game->land, error);
    if (status == VXS_OK)
        status = vxs_fauna_create(game->land, &near, &game->fauna, error);
    if (status == VXS_OK)
        status = vxs_profile_create(vxs_land_get_grid(game->land), NULL, NULL, &game->profile, error);
    if (status == VXS_OK)
        status = vxs_planet_find_ground(game->planet, game->generator, (vxs_point){1, 1, 1}, &game->player.at, error);
    return status;
}

static bool has_time(void *tasks) {
    return --*(int *)tasks > 0;
}

static vxs_status play(outing *game, rng *random, int tick, work_result *result, vxs_error *error) {
    const vxs_point wish = {tick < TICKS / 2 ? 4 : -3, -2, tick < TICKS / 2 ? -2 : 4};
    vxs_status status = vxs_traveller_step(game->land, game->profile, &game->player, wish, tick % 16 == 0, NULL, NULL);
    work_record(result, status == VXS_OK, game->player.anchor, game->player.drawn);
    vxs_hit hit;
    const vxs_point eye = work_random_point(random, game->player.at, 3, 3);
    status = vxs_land_cast_ray(game->land, eye, work_random_point(random, eye, 9, 9), 0, &hit, NULL);
    work_record(result, hit.hit, (uint64_t)status << 16 | hit.material, hit.point);
    const vxs_planet_edit dig = {sizeof dig, 0, eye, eye, .radius = 1};
    status = tick % 150 == 149 ? vxs_planet_edit_ground(game->planet, &dig, error) : VXS_OK;
    if (status == VXS_OK)
        status = vxs_fauna_tick(game->fauna, &game->player.at, 1, error);
    uint32_t count;
    const vxs_creature *creatures = vxs_fauna_get_creatures(game->fauna, &count);
    for (uint32_t index = 0; index < count; index++)
        work_record(result, creatures[index].speed > 0, creatures[index].id, creatures[index].at);
    if (status == VXS_OK)
        status = vxs_scenery_update(game->scenery, NULL, error);
    if (status == VXS_OK)
        status = vxs_scenery_work(game->scenery, game->generator, has_time, &(int){TASKS_A_TICK}, error);
    return status == VXS_IN_PROGRESS ? VXS_OK : status;
}

vxs_status work_roam(work_result *result, vxs_error *error) {
    outing game = {0};
    rng random = {11};
    vxs_status status = set_out(&game, error);
    for (int tick = 0; tick < TICKS && status == VXS_OK; tick++)
        status = play(&game, &random, tick, result, error);
    vxs_patch patch;
    if (status == VXS_OK && vxs_land_get(game.land, game.player.anchor, &patch) == VXS_OK)
        result->hash = work_mix(result->hash, vxs_world_get_info(patch.world).hash);
    vxs_profile_destroy(game.profile);
    vxs_fauna_destroy(game.fauna);
    vxs_scenery_destroy(game.scenery);
    vxs_land_destroy(game.land);
    vxs_generator_destroy(game.generator);
    vxs_planet_destroy(game.planet);
    return status;
}
