// What a player is shown of itself and of those near it.
#include "server/site.h"

#include <math.h>

enum {
    LOOK_TICKS = 4, // Who is near changes slowly, and costs more to find than all else in a tick.
    GHOST_REPEAT_TICKS = TICK_RATE,
    GHOST_QUEUE_BYTES = 64 << 10,
};

static void look_for(const site *self, player *viewer, uint32_t group) {
    const room *place = viewer->room;
    const vxs_range range = {sizeof range, group, NEAR_METRES * self->metre, .rise = INFINITY};
    const uint32_t end = viewer->near_count + WIRE_NEAR_MAX;
    vxs_neighbour found[WIRE_NEAR_MAX + 1]; // Its own body is one.
    uint32_t count = 0;
    vxs_neighbours_find(place->bodies, place->figures[viewer->slot].at, &range, found, WIRE_NEAR_MAX + 1, &count, NULL);
    for (uint32_t index = 0; index < count && viewer->near_count < end; index++) {
        const uint32_t slot = found[index].body.slot;
        if (slot != viewer->slot)
            viewer->near[viewer->near_count++] = (sighting){slot, place->figures[slot].id};
    }
}

/// NULL if it has gone since.
static const figure *get_near(const player *viewer, uint32_t index) {
    const figure *shown = &viewer->room->figures[viewer->near[index].slot];
    return shown->id == viewer->near[index].id ? shown : NULL;
}

/// It is repeated, for those who have come near since or were too far behind to be sent it.
static void pass_on_ghost(site *self, player *holder) {
    if (!holder->ghost || (int32_t)(self->tick - holder->ghost_due) < 0)
        return;
    for (uint32_t index = 0; index < holder->near_count; index++) {
        const figure *other = get_near(holder, index);
        if (other && other->client && other->client->outbox_bytes < GHOST_QUEUE_BYTES)
            client_post(self, other->client, (letter){LETTER_EVENT, .body = holder->ghost});
    }
    holder->ghost_due = self->tick + GHOST_REPEAT_TICKS;
    if (!holder->has_ghost) {
        blob_release(holder->ghost);
        holder->ghost = NULL;
    }
}

void player_view(site *self, client *viewer) {
    player *own = &viewer->player;
    if (own->must_look || (self->tick + own->slot) % LOOK_TICKS == 0) {
        own->must_look = false;
        own->near_count = 0;
        look_for(self, own, GROUP_PLAYERS);
        look_for(self, own, GROUP_CREATURES);
    }
    pass_on_ghost(self, own);
    const vxs_point at = own->room->figures[own->slot].at;
    wire_state *state = &viewer->state;
    *state = (wire_state){WIRE_STATE,
                          .inputs_waiting = (uint8_t)own->input_count,
                          .tick = self->tick,
                          .sequence = own->sequence,
                          .revision = (uint32_t)room_get_revision(own->room),
                          .at = at,
                          .character = own->character};
    for (uint32_t index = 0; index < own->near_count; index++) {
        const figure *other = get_near(own, index);
        if (other)
            state->bodies[state->count++] =
                (wire_body){other->id,
                            {(float)(other->at.x - at.x), (float)(other->at.y - at.y), (float)(other->at.z - at.z)},
                            other->yaw,
                            !other->client,
                            other->mode};
    }
    viewer->has_state = true;
}
