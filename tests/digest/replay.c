// A recorded stream of inputs and edits, played by characters in an instance of the digest's world.
#include "digest/workload.h"
#include "support/random.h"

enum { PLAYERS = 8, TICKS = 1500, OBJECTS = 24 };

/// One player's keys: so many ticks of a wish, in tenths of a metre a second, and buttons.
typedef struct stroke {
    uint8_t ticks;
    int8_t x, y, z;
    uint8_t buttons;
} stroke;

static const stroke recording[] = {
    {14, 50, 0, 0, 0},   {3, 35, 0, 35, 1},    {22, 0, 0, 50, 0},   {9, -20, 0, 45, 4}, {1, 0, 0, 0, 1},
    {30, -50, 0, -7, 0}, {12, 10, 40, -30, 2}, {25, 12, 0, -48, 0}, {6, 0, 0, 0, 0},    {17, 44, -20, 21, 1},
    {28, -33, 0, 36, 0}, {8, 3, 0, 1, 0},      {19, 47, 0, -16, 4}, {5, -50, 25, 0, 3}, {23, -25, -30, -41, 0},
};

typedef struct game {
    vxs_instance *instance;
    vxs_query *query;
    vxs_search *search;
    vxs_profile *profile;
    vxs_neighbours *crowd;
    vxs_prefab *prefab;
    vxs_object objects[OBJECTS];
    vxs_character players[PLAYERS];
    vxs_tracker trackers[PLAYERS];
    vxs_body_id bodies[PLAYERS];
    rng random;
} game;

static void hash_delta(void *user, const void *delta, size_t size) {
    work_result *result = user;
    for (size_t index = 0; index < size; index++)
        result->hash = work_mix(result->hash, ((const uint8_t *)delta)[index]);
}

/// Replaces an object by one of any kind, near a player.
static void edit(game *play, vxs_point near, work_result *result) {
    const uint32_t slot = (uint32_t)random_int(&play->random, 0, OBJECTS - 1), role = slot % 8 < 6 ? slot % 8 : 0;
    const vxs_point at = work_random_point(&play->random, near, 4, 1);
    const vxs_point size = work_random_point(&play->random, (vxs_point){3, 2, 3}, 2.5, 1.5);
    vxs_object_def def = {sizeof def,
                          role,
                          slot / 8 % (role <= VXS_ROLE_CARVE ? 3 : 2),
                          .layer = slot % 8 == 7 ? VXS_LAYER_WATER : 0,
                          .min = {at.x - size.x, at.y - 1, at.z - size.z},
                          .max = {at.x + size.x, at.y + size.y, at.z + size.z},
                          .amount = role == VXS_ROLE_RAISE ? size.y - 2 : at.y,
                          .zone.name = "camp",
                          .prefab = play->prefab,
                          .at = at,
                          .edge = 1.5};
    def.yaw = random_real(&play->random, 0, 360);
    const bool replaces = vxs_object_remove(play->instance, play->objects[slot], NULL) == VXS_OK;
    const vxs_status status = vxs_object_add(play->instance, &def, &play->objects[slot], NULL);
    work_record(result, replaces, vxs_instance_get_info(play->instance).hash + status, at);
}

static void spawn(game *play, int player) {
    const vxs_point at = work_random_point(&play->random, (vxs_point){0, 6, 0}, 12, 6);
    vxs_character_place(play->query, play->profile, at, &play->players[player]);
    vxs_tracker_place(play->query, play->profile, at, &play->trackers[player]);
}

static vxs_input recorded_input(const vxs_profile *profile, int player, int tick) {
    const size_t count = sizeof recording / sizeof *recording;
    size_t index = (size_t)player;
    for (; tick >= recording[index % count].ticks; index += (size_t)player % 2 + 1)
        tick -= recording[index % count].ticks;
    const stroke *key = &recording[index % count];
    return vxs_input_make(profile, (vxs_point){key->x / 10.0, key->y / 10.0, key->z / 10.0}, key->buttons);
}

/// Player 0 chases player 1, and the others play the recording.
static void play_tick(game *play, int player, int tick, work_result *results) {
    vxs_character *body = &play->players[player];
    const vxs_point from = vxs_character_get_point(play->profile, body);
    vxs_input input = recorded_input(play->profile, player, tick);
    if (player == 0) {
        vxs_path path;
        const vxs_status status =
            vxs_path_find(play->search, from, vxs_character_get_point(play->profile, body + 1), NULL, &path);
        work_record(&results[WORK_CHASE], status == VXS_OK, path.count, (vxs_point){path.length, 0, 0});
        if (status == VXS_OK)
            vxs_character_steer(play->profile, body, path.points, path.legs, path.count, &(uint32_t){0}, &input);
    }
    if ((tick + 17 * player) % 130 == 0) {
        const vxs_impulse impulse = vxs_impulse_make(
            play->profile, work_random_point(&play->random, (vxs_point){0}, 14, 6), (uint32_t)tick % 4);
        vxs_character_push(body, impulse);
        vxs_tracker_push(play->profile, &play->trackers[player], impulse);
    }
    vxs_tick done = {0};
    vxs_footing footing = {0};
    vxs_body_step(play->crowd, play->bodies[player], 0, play->query, play->profile, body, input, &done);
    vxs_character_get_footing(play->query, play->profile, body, &footing, NULL, 0);
    work_record(&results[WORK_CHARACTER], body->mode == VXS_MODE_WALKING,
                done.events << 16 | (uint32_t)body->contacts << 8 | footing.zone_count, footing.drawn);
    vxs_ruling ruling = {0};
    vxs_tracker cheat = play->trackers[player];
    vxs_claim_check(play->query, play->profile, &cheat, work_random_point(&play->random, done.point, 0.2, 0.2), 1, 0.1,
                    &ruling);
    work_record(&results[WORK_CLAIM], ruling.verdict == VXS_VERDICT_ACCEPTED, ruling.verdict, ruling.point);
    vxs_claim_check(play->query, play->profile, &play->trackers[player], done.point, 1, 0, &ruling);
    if (tick % 10 == 0) {
        const vxs_probe probe = {sizeof probe, (uint32_t)tick % 3, 0.3, 1, 0.5, 0.8, tick};
        const vxs_point eye = {from.x, from.y + 1.2, from.z};
        vxs_sweep sweep;
        vxs_sweep_cast(play->query, &probe, eye, work_random_point(&play->random, eye, 6, 2), 0, &sweep);
        work_record(&results[WORK_SWEEP], sweep.hit, sweep.material, sweep.point);
    }
    if (done.point.y < -10)
        spawn(play, player);
}

static vxs_status begin(game *play, const vxs_world *world, const vxs_graph *graph, vxs_error *error) {
    static const float tent[] = {-2, 0, -2,  -2, 0, 2, 0, 1.5, 0, -2, 0, 2,   2, 0,
                                 0,  0, 1.5, 0,  2, 0, 0, -2,  0, -2, 0, 1.5, 0};
    const vxs_mesh mesh = {tent, .vertex_count = 9, .triangle_count = 3};
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.acceleration = 40;
    can.air_acceleration = 12;
    can.fly_speed = 6;
    if (vxs_instance_create(world, &play->instance, error) || vxs_instance_add_graph(play->instance, graph, error) ||
        vxs_query_create(world, &play->query, error) || vxs_search_create(graph, &play->search, error) ||
        vxs_profile_create(world, NULL, &can, &play->profile, error) ||
        vxs_neighbours_create(world, &play->crowd, error) ||
        vxs_prefab_create(&(vxs_geometry){.meshes = &mesh, .mesh_count = 1}, NULL, NULL, &play->prefab, error))
        return error->status;
    vxs_query_use_instance(play->query, play->instance);
    vxs_search_use_instance(play->search, play->instance);
    for (int player = 0; player < PLAYERS; player++) {
        spawn(play, player);
        if (vxs_body_add(play->crowd, NULL, &play->bodies[player], error))
            return error->status;
    }
    return VXS_OK;
}

vxs_status work_replay(const vxs_world *world, const vxs_graph *graph, work_result results[WORK_KINDS],
                       vxs_error *error) {
    game play = {.random = {7}};
    const vxs_status status = begin(&play, world, graph, error);
    if (status == VXS_OK)
        vxs_instance_listen(play.instance, hash_delta, &results[WORK_EDIT]);
    for (int tick = 0; status == VXS_OK && tick < TICKS; tick++) {
        if (tick % 15 == 0)
            edit(&play, vxs_character_get_point(play.profile, &play.players[tick % PLAYERS]), &results[WORK_EDIT]);
        for (int player = 0; player < PLAYERS; player++)
            play_tick(&play, player, tick, results);
    }
    vxs_prefab_destroy(play.prefab);
    vxs_neighbours_destroy(play.crowd);
    vxs_profile_destroy(play.profile);
    vxs_search_destroy(play.search);
    vxs_query_destroy(play.query);
    vxs_instance_destroy(play.instance);
    return status;
}
