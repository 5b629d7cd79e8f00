// The building server: one thread that decides, one that writes the database, and one that searches.
// See docs/server.md and docs/protocol.md.
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "service/basics.h"
#include "voxspan/building.h"

enum { SERVER_ORIGINS_MAX = 16, SERVER_WAYS_MAX = 64, SERVER_CREATURES_MAX = 4096 };

typedef struct server_limits {
    uint32_t clients;
    uint32_t rate;      ///< Requests a second, for each client.
    uint32_t queue_kib; ///< What may wait to be sent to one client.
    uint32_t instances;
    uint32_t pieces;   ///< And other objects, in one instance.
    uint32_t profiles; ///< The agents that searches have graphs for.
    uint32_t effort;   ///< The nodes that one search may expand.
} server_limits;

#define SERVER_LIMITS_DEFAULT                                                                                          \
    {                                                                                                                  \
        .clients = 1024, .rate = 500, .queue_kib = 4096, .instances = 64, .pieces = 200000, .profiles = 4,             \
        .effort = 200000                                                                                               \
    }

/// What it points at must outlive the server.
typedef struct server_options {
    const vxs_world *world;
    const char *world_path;
    blob *world_file;                        ///< Its bytes, in place of the path. May be NULL.
    const char *catalog_path;                ///< Models and animations are served from its folder.
    const vxs_catalog *catalog;              ///< May be NULL.
    const vxs_runtime *runtime;              ///< For the start alone.
    const char *database;                    ///< NULL: in memory, so that nothing is stored.
    const char *host;                        ///< An IPv4 or IPv6 address.
    uint32_t port;                           ///< 0: any that is free.
    const char *certificate, *private_key;   ///< PEM files. Both NULL: no TLS.
    const char *origins[SERVER_ORIGINS_MAX]; ///< Whose pages may connect, besides the server's own.
    uint32_t origin_count;
    bool checks_host; ///< It answers only to the names of loopback.
    uint32_t rules;   ///< A sum of `vxs_building_rule`.
    vxs_segment keep_open[SERVER_WAYS_MAX];
    uint32_t keep_open_count;
    uint32_t creatures;
    bool needs_no_creatures; ///< It starts even if there is no ground for them.
    server_limits limits;
} server_options;

typedef struct server server;

/// Loads the database and listens. NULL if it fails, with the cause in `error`. Warnings go to standard error.
server *server_start(const server_options *options, vxs_error *error);

/// The owner's, with its token.
const char *server_get_address(const server *self);

/// Serves until `is_stopping` says so. It then stores and sends what is in hand, and says goodbye.
void server_run(server *self, bool (*is_stopping)(void *asker), void *asker);
void server_destroy(server *self);

#endif
