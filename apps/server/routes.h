// HTTP: who is let in to the WebSocket, and the plain routes.
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "server/site.h"
#include "service/http.h"

enum { CONNECTIONS_A_TOKEN_MAX = 16 }; ///< But for an owner's.

typedef struct routes routes;

/// NULL if it fails.
routes *routes_create(site *served, vxs_error *error);

/// NULL is ignored.
void routes_destroy(routes *self);

/// These are a listener's calls. A WebSocket that is let in has its `user` as the socket's opaque data.
response routes_admit(const routes *self, struct lws *socket);
response routes_respond(const routes *self, struct lws *socket, const char *path);

#endif
