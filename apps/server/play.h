// Players, who move by their inputs, and the creatures that chase them.
#ifndef SERVER_PLAY_H
#define SERVER_PLAY_H

#include "server/room.h"
#include "server/wire.h"

enum { INPUTS_WAITING_MAX = 10, NEAR_METRES = 64 };
enum { GROUP_PLAYERS = 1, GROUP_CREATURES = 2 };

typedef struct sighting {
    uint32_t slot, id; ///< Of a figure.
} sighting;

typedef struct player {
    room *room;    ///< NULL until it joins.
    uint32_t slot; ///< Of its body and its figure.
    vxs_character character;
    wire_input inputs[INPUTS_WAITING_MAX];
    uint32_t input_count;
    uint32_t sequence;   ///< Of the latest input that was stepped.
    uint32_t steps_owed; ///< Each tick allows one step, however many inputs come.
    sighting near[2 * WIRE_NEAR_MAX];
    uint32_t near_count;
    bool must_look;     ///< Those are of another place.
    blob *ghost;        ///< The event that tells of it.
    bool has_ghost;     ///< If not, that event takes it away.
    uint32_t ghost_due; ///< The tick in which it is next passed on.
} player;

/// The world's first spawn, or else a floor near its middle.
vxs_point play_find_spawn(const struct site *self);

/// Adds a body and its actor. NULL if it fails. It lasts until the next is added.
figure *figure_add(struct site *self, room *place, uint32_t group, vxs_point at, vxs_error *error);
void figure_remove(room *place, figure *gone);

/// It leaves where it was, and the players there and here are told.
bool player_join(struct site *self, struct client *joiner, room *place, vxs_point at, vxs_error *error);

/// Nothing happens if it has not joined.
void player_leave(struct site *self, struct client *leaver);
bool player_teleport(struct site *self, player *moved, vxs_point at, vxs_error *error);
json_t *player_describe(const struct client *described);

/// If too many wait, the oldest is dropped.
void player_take_input(player *mover, const wire_input *input);

/// Gives a client its state, and passes its ghost on.
void player_view(struct site *self, struct client *viewer);

/// Moves everybody, and gives each player its state.
void play_tick(struct site *self);

/// Puts them on the floor that can be reached from `at`, `within` so far of it.
bool creatures_spawn(struct site *self, room *place, vxs_point at, double within, uint32_t count, vxs_error *error);
void creatures_remove(struct site *self, room *place);
void creatures_tick(struct site *self, room *place);

#endif
