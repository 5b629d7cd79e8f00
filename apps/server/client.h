// One connection: what it has sent and is yet to be answered, what it is yet to be sent, and its share of the server.
#ifndef SERVER_CLIENT_H
#define SERVER_CLIENT_H

#include "server/play.h"
#include "voxspan/building.h"

enum { INBOX_MAX = 64, INBOX_BYTES_MAX = 256 << 10, INPUTS_A_TICK_MAX = 64 };

typedef enum letter_kind { LETTER_REPLY, LETTER_EVENT, LETTER_SAVE, LETTER_DELTAS } letter_kind;

typedef struct letter {
    letter_kind kind;
    blob *body;
    uint64_t serial; ///< It waits until that record is settled, and so do all behind it.
    json_t *tag;     ///< A reply's, for the error that replaces it if the record is lost.
} letter;

/// WebSocket close codes.
typedef enum farewell {
    FAREWELL_NONE = 0,
    FAREWELL_STOPPING = 1001,
    FAREWELL_BAD_DATA = 1003,
    FAREWELL_REVOKED = 1008,
    FAREWELL_TOO_LONG = 1009,
    FAREWELL_TOO_SLOW = 1013,
} farewell;

typedef struct client {
    uint32_t id;
    struct lws *socket;
    struct user *user;
    farewell farewell; ///< Once it is set, nothing more is taken from it or added for it.

    blob *arriving; ///< The fragments so far.
    blob **inbox;   ///< Past its limits by one read of the socket at most.
    size_t inbox_count, inbox_capacity, inbox_bytes;
    uint32_t inputs_this_tick;
    bool is_paused; ///< Its socket is not being read.

    letter *outbox; ///< A ring.
    size_t outbox_first, outbox_count, outbox_capacity;
    size_t outbox_bytes; ///< Of replies and events. A save and its deltas are shared, and come one at a time.
    size_t sent_bytes;   ///< Of the first letter.
    uint32_t replies_waiting, bulk_waiting;
    wire_state state; ///< Only the latest matters, so it needs no queue.
    bool has_state;

    share requests;
    share *time; ///< Microseconds: its token's, so that more connections give no more; but an owner's own.
    share own_time;
    struct errand *search; ///< Its request that the searcher has, or NULL.
    bool waits_for_disk;   ///< Its next request is put off until the writer has done more.

    struct room *followed; ///< It hears only of this one's edits. NULL: of all.
    struct room *built_in;
    vxs_builder *builder;
    player player;
} client;

client *clients_add(struct site *self, struct lws *socket, struct user *holder);
void clients_remove(struct site *self, client *gone);

/// NULL if it has gone.
client *clients_find(const struct site *self, uint32_t id);

/// Takes `text`.
void client_push_request(client *asker, blob *text);
blob *client_peek_request(const client *asker);
void client_pop_request(client *asker);

/// Whether its socket should be left unread for now.
bool client_is_flooding(const client *asker);

/// Whether it has a request, and the share of the server to have it answered now.
bool client_has_turn(const struct site *self, client *asker, int64_t now);

/// Holds the body and the tag. A client whose queue is past the limit is dismissed instead.
void client_post(struct site *self, client *reader, letter posted);

/// NULL unless the first letter may be sent.
const letter *client_peek_letter(const struct site *self, const client *reader);
void client_pop_letter(client *reader);

/// Drops the letters that tell of records which are not settled, and answers their requests with `error` instead.
void client_retract(struct site *self, client *reader, const json_t *error);

/// The rules that it builds by.
uint32_t client_get_rules(const struct site *self, const client *asker);

/// NULL if it fails. The history that can be undone is that of the latest instance.
vxs_builder *client_get_builder(struct site *self, client *asker, struct room *place, vxs_error *error);
void client_drop_builder(client *asker);

#endif
