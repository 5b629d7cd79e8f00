// The ops that only a server has.
#ifndef SERVER_SESSION_OPS_H
#define SERVER_SESSION_OPS_H

#include "server/call.h"

typedef struct session_op {
    const char *name;
    json_t *(*answer)(call *self); ///< NULL when it has refused the request.
    role least;
    const char *deed; ///< What the others may not do.
    const char *keys;
} session_op;

/// NULL if there is none. `name` may be NULL.
const session_op *session_find_op(const char *name);

/// Posts a connection's first event.
void session_greet(site *self, client *newcomer);

json_t *op_grant(call *self);
json_t *op_revoke(call *self);
json_t *op_users(call *self);

#endif
