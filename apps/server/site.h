// All that the main thread knows. No other thread reads it.
#ifndef SERVER_SITE_H
#define SERVER_SITE_H

#include "requests/requests.h"
#include "server/client.h"
#include "server/metrics.h"
#include "server/room.h"
#include "server/server.h"
#include "server/users.h"

enum { TICK_RATE = 20, TICK = SECOND / TICK_RATE };

/// Each record gets the next serial. A message that tells of one is held back until it is settled.
typedef struct ledger {
    worker *writer;
    uint64_t posted, settled; ///< Serials.
    uint64_t account_serial;  ///< Of the latest change to a user, which is made in memory only once it is stored.
    size_t waiting_bytes;
    bool is_stuck; ///< The disk has failed, and edits are refused.
    bool is_probing;
    int64_t next_probe;
    char cause[200];
} ledger;

typedef struct site {
    server_options options;
    vxs_world_info world;
    double metre;
    bool is_local; ///< It listens on loopback alone.
    bool is_stopping;
    vxs_point spawn;
    vxs_profile *profile; ///< Of players and creatures.
    vxs_graph *graph;
    vxs_search *search;
    vxs_query *query;
    responder *answers;
    store store;
    ledger ledger;
    struct searcher *searcher;
    user_table users;
    room **rooms;
    size_t room_count, room_capacity;
    client **clients;
    size_t client_count, client_capacity;
    size_t next_served;    ///< Clients take turns.
    uint64_t sending_time; ///< Microseconds that all letters so far are reckoned to take.
    uint32_t last_id;      ///< Clients and creatures share one series.
    uint32_t tick, creatures;
    json_t *report;
    metrics metrics;
} site;

#endif
