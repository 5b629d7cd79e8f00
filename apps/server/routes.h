// HTTP: who is let in to the WebSocket, and the plain routes. The calls return what libwebsockets wants of a callback.
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "server/site.h"

#include <libwebsockets.h>

enum { CONNECTIONS_A_TOKEN_MAX = 16 }; ///< But for an owner's.

typedef struct routes routes;

/// NULL if it fails.
routes *routes_create(site *served, vxs_error *error);

/// NULL is ignored.
void routes_destroy(routes *self);

/// Answers an upgrade that is refused. One that is not has its `user` as the socket's opaque data.
int routes_admit(routes *self, struct lws *socket, const char *protocol);

typedef struct response {
    unsigned status;
    const char *type;
    const char *bytes; ///< Those that are left.
    size_t size;
    blob *held; ///< If they were made for it.
} response;

int routes_respond(routes *self, struct lws *socket, const char *path, response *made);
int routes_send_body(struct lws *socket, response *sent);
void response_release(response *sent);

#endif
