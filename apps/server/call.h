// One request of a client, on its way to a reply.
#ifndef SERVER_CALL_H
#define SERVER_CALL_H

#include "server/site.h"

typedef struct call {
    site *site;
    client *client;
    request asked;
    uint64_t instance_number;
    room *room;       ///< NULL for an instance that is still the static world.
    uint64_t serial;  ///< The latest record that the reply may depend on.
    const char *code; ///< For programs, beside an error's words. May be NULL.
} call;

// These refuse the request with a code. They return false if they do.

bool call_require_role(call *self, role least, const char *deed);
bool call_require_room(call *self);
bool call_require_disk(call *self);

/// Checks the arguments that decide how long an op takes.
bool call_check_bounds(call *self, op_effect effect);

/// Such a move looks at so many cells that it is left to the searcher.
bool call_is_wide_move(const call *self);
bool call_is_op(const call *self, const char *name);

/// Runs an op that previews, builds or shapes. If it changes the instance, the edit is stored and all are told.
/// `key` may be NULL.
json_t *call_edit(call *self, op_effect effect, const char *key);

/// Answers the clients' requests in turns, until `deadline`. Returns whether some that could be answered are left.
bool calls_serve(site *self, int64_t deadline);

#endif
