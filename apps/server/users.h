// Who may connect, and the receipts of their edits.
#ifndef SERVER_USERS_H
#define SERVER_USERS_H

#include "server/store.h"

enum {
    TOKEN_LENGTH_MAX = 128,
    USERS_MAX = 16384,
    FIRST_OWNER = 1, ///< Its token is in a file beside the database.
    RECEIPTS_MAX = 4096,
    RECEIPT_BYTES_MAX = 1 << 20,
};

typedef struct user {
    account account; ///< As it is stored. Its id is 0 until it is.
    uint32_t connections;
    share time;
    json_t *receipts; ///< From each key to [serial, the request's digest, reply], oldest first.
    size_t receipt_bytes;
    bool has_left; ///< A player of its own has left a game, and the next starts there.
    uint64_t last_instance;
    vxs_point last_at;
} user;

typedef struct user_table {
    user **items; ///< By id, less one.
    size_t count, capacity;
    uint64_t last_serial; ///< Of the receipts that were loaded.
    char owner_token[TOKEN_LENGTH_MAX + 1];
} user_table;

bool users_load(user_table *table, store *from, vxs_error *error);
void users_clear(user_table *table);

/// NULL if nobody has that token or that id.
user *users_find_by_token(const user_table *table, const char *token);
user *users_find(const user_table *table, uint64_t id);

/// The place for the user of that id, which is made if need be.
user *users_reserve(user_table *table, uint64_t id);

/// Makes a token, and gives the account its digest. False if the system has no random numbers.
bool account_draw_token(account *holder, char token[TOKEN_LENGTH + 1]);
const char *role_name(role named);

/// Of what a request asks, whatever its tag and the order of its keys.
uint64_t receipt_digest(json_t *asked);

/// The reply that `key` got, or NULL. `digest` gets that of its request.
const char *receipts_find(const user *holder, const char *key, uint64_t *digest);

/// Also sets `kept->keep_from`.
void receipts_add(user *holder, receipt *kept, uint64_t serial);

/// Forgets those with higher serials.
void receipts_retract(user *holder, uint64_t stored_serial);

/// Forgets the oldest of those that are stored, until the rest are within the limits.
void receipts_trim(user *holder, uint64_t stored_serial);

#endif
