// A listening socket that serves HTTP and WebSockets, on the one thread that calls it.
#ifndef SERVICE_LISTENER_H
#define SERVICE_LISTENER_H

#include "service/http.h"

enum { FRAGMENT_BYTES = 32 << 10 };

/// Each gets the setup's `user`. A peer is what `greet` returned for a WebSocket.
typedef struct listener_calls {
    /// For what `http_route` leaves. No response means that there is no such page.
    response (*route)(void *user, struct lws *socket, const char *path);
    /// For a WebSocket that `http_judge_upgrade` lets in: a refusal in short text, or no response.
    response (*admit)(void *user, struct lws *socket);
    void *(*greet)(void *user, struct lws *socket); ///< NULL closes it.
    void (*receive)(void *user, void *peer, const void *bytes, size_t size);
    bool (*send)(void *user, void *peer); ///< It may be written to. False closes it.
    void (*part)(void *user, void *peer);
} listener_calls;

/// What it points at must outlive the listener.
typedef struct listener_setup {
    const char *host;                      ///< An IPv4 or IPv6 address.
    uint32_t port;                         ///< 0: any that is free.
    const char *certificate, *private_key; ///< PEM files. Both NULL: no TLS.
    http_site site;
    listener_calls calls;
    void *user;
    uint64_t *refusals; ///< Counts the WebSockets that are refused. May be NULL.
} listener_setup;

typedef struct listener listener;

/// NULL if it fails.
listener *listener_start(const listener_setup *setup, vxs_error *error);

/// Closes the connections that are left. NULL is ignored.
void listener_destroy(listener *self);
uint32_t listener_get_port(const listener *self);

/// Reads and writes whatever is ready. If nothing is, it waits until `deadline`, or until it is woken.
void listener_serve(listener *self, int64_t deadline);

/// Any thread may call it. It is a worker's `wake`.
void listener_wake(void *self);

#endif
