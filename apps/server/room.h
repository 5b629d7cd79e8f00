// An instance, with its recent history and the bodies in it.
#ifndef SERVER_ROOM_H
#define SERVER_ROOM_H

#include "service/basics.h"
#include "voxspan/crowd.h"

/// The limit on pieces stands in for a budget, which could keep a site from loading with a new catalog.
#define ROOM_BUDGET UINT64_MAX

struct site;

/// What a body stands for.
typedef struct figure {
    uint32_t id;           ///< 0: there is no body in this slot.
    struct client *client; ///< NULL for a creature.
    vxs_body_id body;
    vxs_actor actor;
    bool is_chasing;
    vxs_point at; ///< As the latest tick left it.
    uint16_t yaw;
    uint8_t mode;
} figure;

typedef struct room {
    uint64_t number;
    vxs_instance *instance;
    /// A save that is known to be stored, and every delta since. They serve latecomers, and undo what is not stored.
    blob *save;
    uint64_t save_revision;
    blob **deltas;
    size_t delta_count, delta_capacity, delta_bytes;
    uint64_t stored_revision;
    uint64_t serial;  ///< Of its latest delta's record.
    bool is_saving;   ///< The writer has a checkpoint of it.
    bool is_mirrored; ///< The searcher has a copy, which needs each delta.
    vxs_neighbours *bodies;
    vxs_crowd *crowd;
    figure *figures; ///< By the slots of their bodies.
    size_t figure_capacity;
    uint32_t creatures;
} room;

/// Makes the instances of the database, and instance 0.
bool rooms_load(struct site *self, vxs_error *error);

/// NULL if it is still the static world.
room *rooms_find(const struct site *self, uint64_t number);

/// NULL if it fails.
room *rooms_open(struct site *self, uint64_t number, vxs_error *error);

/// Nobody may be in it.
void rooms_close(struct site *self, room *closed);

uint64_t room_get_revision(const room *place);

/// Whether its first edit is still on its way to the disk. It is closed if that fails, so nobody may enter it yet.
bool room_is_tentative(const room *place);

/// As the op "hash" gives it.
json_t *room_describe_hash(const struct site *self, const room *place);

/// NULL if memory has run out.
blob *room_save(const room *place);

/// Takes a newer save, and forgets the deltas that it holds.
void room_rebase(room *place, blob *save, uint64_t revision);

/// Goes back to the stored revision.
bool room_rewind(room *place, vxs_error *error);

/// The deltas after `revision`, which the history must reach, each after its size as four bytes.
blob *room_pack_deltas(const room *place, uint64_t revision);

#endif
