// The load run: a real server, a town of houses, and clients that walk and build in it. See docs/server.md.
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "load/websocket.h"
#include "voxspan/catalog.h"

#include <jansson.h>

enum { LOT_METRES = 14, BUSY_METRES = 200, TOKEN_BYTES = 64, OWNED_MAX = 8, RETURNERS = 4 };

typedef struct samples {
    double *items;
    size_t count;
} samples;

typedef enum deed { DEED_NONE, DEED_PLACE, DEED_MOVE, DEED_BREAK, DEED_REMOVE } deed;

/// One client.
typedef struct bot {
    websocket link;
    char token[TOKEN_BYTES];
    json_int_t player;
    vxs_point at;
    double heading, next_input, last_state;
    uint32_t sequence, acknowledged;

    bool is_synced;
    uint64_t revision;
    uint64_t digest; ///< Of every save and delta that it was sent, in order.
    bool records;    ///< It keeps them, for a replica of its own.
    bytes recording;
    double away_until; ///< Not 0: it has hung up, and comes back then.

    deed doing;
    double asked_at;
    json_int_t owned[OWNED_MAX]; ///< The newest last.
    uint32_t owned_count;
    bool newest_is_broken;
} bot;

typedef struct load {
    uint32_t clients, edits, creatures, pieces, seconds, replicas; ///< What was asked for.
    char folder[4096];
    pid_t server;
    int port;
    websocket owner;
    vxs_world *world;
    vxs_catalog *catalog;
    double busy_side; ///< Metres of the square in the middle of the town that everybody starts in.
    bot *bots;
    uint64_t random;
    uint64_t confirmed, refused, pending, bodies_seen;
    samples confirmations, gaps; ///< Seconds: from an edit to its reply, and between a client's states.
} load;

/// Says why, and exits.
__attribute__((format(printf, 1, 2))) _Noreturn void give_up(const char *format, ...);
double seconds_now(void);

/// From 0 up to 1.
double draw(load *self);

/// Sends a request, which it takes.
void post(websocket *link, json_t *request);

/// The same as the owner, and waits for a reply that is no error. The caller releases it.
json_t *ask(load *self, json_t *request);
void connect_with(const load *self, websocket *link, const char *token);

/// Bakes the ground, starts the server, and has it build the town.
void town_open(load *self);

/// Stops the server, if it runs, and deletes its files. False unless it stopped cleanly.
bool town_close(load *self);

/// Connects them all, syncs them, spreads them, and starts the creatures.
void bots_gather(load *run);

/// Walks and builds for the length of the run.
void bots_play(load *run);

/// Reads on until each has had its replies, and the server's last revision. Returns the server's hash.
json_t *bots_settle(load *run);

/// Counts the clients whose replicas have `hash`; in `twins`, those that were sent the very same bytes as one of them.
uint32_t bots_verify(load *run, const char *hash, uint32_t *twins);

#endif
