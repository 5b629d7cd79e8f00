#include "server/site.h"

#include <string.h>

enum {
    STEPS_OWED_MAX = 5, // Inputs that are late may catch up so far. Past that, the player stands still meanwhile.
    FALL_METRES_MAX = 64,
};

static vxs_point to_upright(const site *self, vxs_point point) {
    return vxs_point_convert(point, self->world.frame, VXS_FRAME_GLTF);
}

vxs_point play_find_spawn(const site *self) {
    for (uint32_t index = 0; index < self->world.landmarks; index++)
        if (vxs_world_get_landmark(self->options.world, index).is_spawn)
            return vxs_world_get_landmark(self->options.world, index).at;
    const vxs_point min = to_upright(self, self->world.min), max = to_upright(self, self->world.max);
    const vxs_point over = vxs_point_convert((vxs_point){(min.x + max.x) / 2, max.y, (min.z + max.z) / 2},
                                             VXS_FRAME_GLTF, self->world.frame);
    vxs_floor below, nearest;
    const vxs_point guess = vxs_floor_find_below(self->query, over, &below) == VXS_OK ? below.point : over;
    return vxs_floor_find_nearest(self->query, NULL, guess, 1000 * self->world.cell, &nearest) == VXS_OK ? nearest.point
                                                                                                         : guess;
}

figure *figure_add(site *self, room *place, uint32_t group, vxs_point at, vxs_error *error) {
    figure made = {0};
    if (vxs_body_add(place->bodies, &(vxs_body_def){sizeof(vxs_body_def), .groups = group, .at = at}, &made.body,
                     error) != VXS_OK)
        return NULL;
    // Creatures are slower than players, who can thus get away.
    const vxs_actor_def puppet = {sizeof puppet, .flags = VXS_ACTOR_PUPPET},
                        creature = {sizeof creature, .speed = 3.5 * self->metre, .link_speed = 3.5 * self->metre,
                                    .body = made.body};
    if (vxs_actor_add(place->crowd, group == GROUP_PLAYERS ? &puppet : &creature, at, &made.actor, error) != VXS_OK) {
        vxs_body_remove(place->bodies, made.body, NULL);
        return NULL;
    }
    place->figures = grow(place->figures, &place->figure_capacity, made.body.slot + 1, sizeof made);
    place->figures[made.body.slot] = made;
    return &place->figures[made.body.slot];
}

void figure_remove(room *place, figure *gone) {
    vxs_actor_remove(place->crowd, gone->actor, NULL);
    vxs_body_remove(place->bodies, gone->body, NULL);
    *gone = (figure){0};
}

json_t *player_describe(const client *described) {
    const account *holder = &described->user->account;
    return must(json_pack("{sI sI ss}", "player", (json_int_t)described->id, "user", (json_int_t)holder->id, "name",
                          holder->name));
}

static void tell_other_players(site *self, const client *subject, const char *event) {
    json_t *news = player_describe(subject);
    json_object_set_new(news, "event", json_string(event));
    blob *body = blob_of_json(news);
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index] != subject && self->clients[index]->player.room == subject->player.room)
            client_post(self, self->clients[index], (letter){LETTER_EVENT, .body = body});
    blob_release(body);
}

static bool place_character(site *self, const room *place, vxs_point at, vxs_character *character, vxs_error *error) {
    vxs_query_use_instance(self->query, place->instance);
    return vxs_character_place(self->query, self->profile, at, character) == VXS_OK ||
           fail_with(error, "%s", vxs_query_get_cause(self->query));
}

bool player_teleport(site *self, player *moved, vxs_point at, vxs_error *error) {
    moved->must_look = true;
    return place_character(self, moved->room, at, &moved->character, error) &&
           vxs_body_move(moved->room->bodies, moved->room->figures[moved->slot].body,
                         vxs_character_get_point(self->profile, &moved->character), error) == VXS_OK;
}

bool player_join(site *self, client *joiner, room *place, vxs_point at, vxs_error *error) {
    player made = {.room = place, .must_look = true};
    figure *shown =
        place_character(self, place, at, &made.character, error)
            ? figure_add(self, place, GROUP_PLAYERS, vxs_character_get_point(self->profile, &made.character), error)
            : NULL;
    if (!shown)
        return false;
    shown->id = joiner->id;
    shown->client = joiner;
    made.slot = shown->body.slot;
    player_leave(self, joiner);
    joiner->player = made;
    tell_other_players(self, joiner, "joined");
    return true;
}

void player_leave(site *self, client *leaver) {
    player *gone = &leaver->player;
    if (!gone->room)
        return;
    leaver->user->has_left = true;
    leaver->user->last_instance = gone->room->number;
    leaver->user->last_at = vxs_character_get_point(self->profile, &gone->character);
    tell_other_players(self, leaver, "left");
    figure_remove(gone->room, &gone->room->figures[gone->slot]);
    blob_release(gone->ghost);
    *gone = (player){0};
    leaver->has_state = false;
}

static void drop_inputs(player *mover, uint32_t count) {
    mover->input_count -= count;
    memmove(mover->inputs, mover->inputs + count, mover->input_count * sizeof *mover->inputs);
}

void player_take_input(player *mover, const wire_input *input) {
    if (!mover->room)
        return;
    if (mover->input_count == INPUTS_WAITING_MAX)
        drop_inputs(mover, 1);
    mover->inputs[mover->input_count++] = *input;
}

static void step(site *self, player *mover, vxs_input input) {
    mover->steps_owed--;
    vxs_character_step(self->query, self->profile, &mover->character, input, NULL, 0, NULL);
}

static void move_player(site *self, player *mover) {
    room *place = mover->room;
    figure *shown = &place->figures[mover->slot];
    const vxs_point from = vxs_character_get_point(self->profile, &mover->character);
    vxs_query_use_instance(self->query, place->instance);
    mover->steps_owed++;
    uint32_t used = 0;
    for (; used < mover->input_count && mover->steps_owed; used++) {
        const wire_input *next = &mover->inputs[used];
        step(self, mover, (vxs_input){{next->wish[0], next->wish[1], next->wish[2]}, next->buttons});
        mover->sequence = next->sequence;
        shown->yaw = next->yaw;
    }
    drop_inputs(mover, used);
    if (mover->steps_owed >= STEPS_OWED_MAX)
        step(self, mover, (vxs_input){0});
    const vxs_point to = vxs_character_get_point(self->profile, &mover->character);
    vxs_body_move(place->bodies, shown->body, to, NULL);
    if (place->creatures) {
        vxs_actor_place(place->crowd, shown->actor, to, NULL);
        const vxs_point velocity = {(to.x - from.x) * TICK_RATE, (to.y - from.y) * TICK_RATE,
                                    (to.z - from.z) * TICK_RATE};
        vxs_actor_drive(place->crowd, shown->actor, velocity, NULL);
    }
    if (to_upright(self, to).y < to_upright(self, self->world.min).y - FALL_METRES_MAX)
        player_teleport(self, mover, self->spawn, &(vxs_error){0});
    shown->at = vxs_character_get_point(self->profile, &mover->character);
    shown->mode = mover->character.mode;
}

void play_tick(site *self) {
    self->tick++;
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index]->player.room)
            move_player(self, &self->clients[index]->player);
    for (size_t index = 0; index < self->room_count; index++)
        creatures_tick(self, self->rooms[index]);
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index]->player.room)
            player_view(self, self->clients[index]);
}
