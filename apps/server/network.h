// The server's WebSockets. routes.c has the rest of HTTP.
#ifndef SERVER_NETWORK_H
#define SERVER_NETWORK_H

#include "server/site.h"

typedef struct network network;

/// Listens. NULL if it fails.
network *network_start(site *served, vxs_error *error);

/// Closes the connections that are left. NULL is ignored.
void network_destroy(network *self);
uint32_t network_get_port(const network *self);

/// Reads and writes whatever is ready, but does not read from clients that are flooding.
/// If nothing is, it waits until `deadline`, or until it is woken.
void network_serve(network *self, int64_t deadline);

/// Any thread may call it. It is a worker's `wake`.
void network_wake(void *self);

/// Has what the client may be sent written as soon as its socket takes it.
void network_flush(const site *served, client *reader);

/// Closes a connection, after the replies that it is owed unless it is too slow for them. It is removed later.
void network_dismiss(client *gone, farewell why);

#endif
