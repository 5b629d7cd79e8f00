// A client of the server under test. In its requests, ` stands for a double quote.
#ifndef TEST_GUEST_H
#define TEST_GUEST_H

#include "server/served.h"
#include "server/wire.h"

#define PRINTS(place) __attribute__((format(printf, place, (place) + 1)))

typedef struct guest {
    websocket link;
    json_t *hello;
    json_t *events; ///< All the others so far.
    json_t *reply;  ///< The latest.
    wire_state state;
    uint32_t states, saves;
    vxs_instance *replica; ///< Once it has synced, it applies all that it is sent.
    bool is_synced;
    int farewell; ///< The close code.
    char token[160];
} guest;

/// It lasts until the server is stopped or the test ends.
guest *enter(const char *token);

/// The same on a connection that has been upgraded.
guest *enter_by(websocket link);

/// With a new token that `owner` grants.
guest *enter_as(guest *owner, const char *role);
void guests_leave(void);

/// Takes in one message. False if the connection has ended.
bool hear(guest *self);

/// Reads to the end, and returns the close code, or 0.
int hear_farewell(guest *self);

/// From malloc, with its quotes put right.
PRINTS(1) char *compose(const char *format, ...);
PRINTS(2) void post(guest *self, const char *format, ...);

/// NULL if the connection ends first.
const json_t *try_reply(guest *self);
const json_t *next_reply(guest *self);

/// Asserts that the reply is neither an error nor a refusal.
PRINTS(2) const json_t *ask(guest *self, const char *format, ...);

/// Asserts that the reply is an error or a refusal, in which `words` stand.
PRINTS(3) void assert_denied(guest *self, const char *words, const char *format, ...);

/// They assert that the key is there.
int64_t whole_of(const json_t *object, const char *key);
const char *text_of(const json_t *object, const char *key);

/// Waits for an event whose `key` is `value`.
const json_t *hear_event(guest *self, const char *event, const char *key, int64_t value);
size_t count_events(const guest *self, const char *event);
void hear_states(guest *self, uint32_t count);

/// Syncs instance 0, from the revision of its replica if it has one.
const json_t *sync_replica(guest *self);

/// Asserts that its replica has the hash that the server gives it now.
void assert_in_step(guest *self);

/// The server's, in a buffer that the next call reuses.
const char *hash_of(guest *self);

#endif
