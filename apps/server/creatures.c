#include "server/site.h"

#include <math.h>
#include <stdlib.h>

enum { LOOK_TICKS = 10 }; // Creatures take turns to look for their prey.

bool creatures_spawn(site *self, room *place, vxs_point at, double within, uint32_t count, vxs_error *error) {
    if (count > SERVER_CREATURES_MAX - self->creatures)
        return fail_with(error, "the server runs at most %d creatures, and has %u", SERVER_CREATURES_MAX,
                         self->creatures);
    vxs_point *spots = must(calloc((size_t)count + 1, sizeof *spots));
    vxs_search_use_instance(self->search, place->instance);
    bool is_done = vxs_points_draw(self->search, at, within, self->last_id, NULL, spots, count, error) == VXS_OK;
    for (uint32_t index = 0; is_done && index < count; index++) {
        figure *made = figure_add(self, place, GROUP_CREATURES, spots[index], error);
        is_done = made;
        if (made) {
            made->id = ++self->last_id;
            place->creatures++;
            self->creatures++;
        }
    }
    free(spots);
    return is_done;
}

static bool is_creature(const figure *shown) {
    return shown->id && !shown->client;
}

void creatures_remove(site *self, room *place) {
    for (size_t slot = 0; slot < place->figure_capacity; slot++)
        if (is_creature(&place->figures[slot]))
            figure_remove(place, &place->figures[slot]);
    self->creatures -= place->creatures;
    place->creatures = 0;
}

static void look_for_prey(const site *self, room *place, figure *chaser) {
    vxs_actor_info info = {.size = sizeof info};
    vxs_actor_get(place->crowd, chaser->actor, &info, NULL);
    const vxs_range range = {sizeof range, GROUP_PLAYERS, NEAR_METRES * self->metre, .rise = INFINITY};
    vxs_neighbour prey;
    uint32_t count = 0;
    vxs_neighbours_find(place->bodies, info.at, &range, &prey, 1, &count, NULL);
    if (!count) {
        if (chaser->is_chasing)
            vxs_actor_stop(place->crowd, chaser->actor, NULL);
        chaser->is_chasing = false;
        return;
    }
    // Its path serves until the prey has moved by a fair part of the way.
    const vxs_point to = prey.at, was = info.target;
    const double moved = hypot(hypot(to.x - was.x, to.y - was.y), to.z - was.z);
    if (!chaser->is_chasing || moved > 0.25 * self->metre + prey.distance / 8)
        chaser->is_chasing = vxs_actor_send(place->crowd, chaser->actor, to, NULL) == VXS_OK;
}

void creatures_tick(site *self, room *place) {
    if (!place->creatures)
        return;
    for (size_t slot = self->tick % LOOK_TICKS; slot < place->figure_capacity; slot += LOOK_TICKS)
        if (is_creature(&place->figures[slot]))
            look_for_prey(self, place, &place->figures[slot]);
    vxs_crowd_tick(place->crowd, NULL, NULL, NULL);
    for (figure *shown = place->figures; shown < place->figures + place->figure_capacity; shown++) {
        vxs_actor_info info = {.size = sizeof info};
        if (is_creature(shown) && vxs_actor_get(place->crowd, shown->actor, &info, NULL) == VXS_OK) {
            shown->at = info.at;
            shown->mode = info.character.mode;
        }
    }
}
