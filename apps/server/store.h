// The SQLite file. The main thread reads it at the start, and from then on only the writer uses it.
#ifndef SERVER_STORE_H
#define SERVER_STORE_H

#include "service/basics.h"
#include "service/token.h"
#include "service/worker.h"

#include <sqlite3.h>

enum { STORE_VERSION = 1, NAME_BYTES_MAX = 64, KEY_BYTES_MAX = 64 };

typedef struct store {
    sqlite3 *db;
    char *path; ///< With every link followed. NULL if it is in memory.
    int lock;
    bool is_failing; ///< A group was lost. What follows it is built on it, and is dropped until a probe succeeds.
    char cause[200]; ///< Of the latest failure.
} store;

/// Creates the file if it is missing or empty. One that is refused stays as it was. Close it even if this fails.
/// With a NULL `path` it is in memory.
bool store_open(store *self, const char *path, vxs_error *error);
void store_close(store *self);

/// Runs one statement. Each letter of `types` takes its next parameter from the arguments: i, a uint64_t; t, a string;
/// b, a pointer and a size_t.
bool store_run(store *self, const char *sql, const char *types, ...);

/// Calls `take` for each row of a query. Either's failure leaves a message that names the file.
typedef bool row_reader(void *user, sqlite3_stmt *row, vxs_error *error);
bool store_read(store *self, const char *sql, row_reader *take, void *user, vxs_error *error);

/// Runs `write` in a transaction. If that fails, it frees the room that the write-ahead log takes and tries once more.
bool store_transact(store *self, bool (*write)(store *self, const void *what), const void *what);

typedef enum role { ROLE_VISITOR, ROLE_BUILDER, ROLE_OWNER } role;

typedef struct account {
    uint64_t id; ///< Its pieces and plots bear it.
    role role;
    char name[NAME_BYTES_MAX + 1];
    bool has_token;
    uint8_t token_digest[DIGEST_BYTES];
} account;

/// Lets a request that is sent again be answered as it was the first time.
typedef struct receipt {
    uint64_t user;
    char key[KEY_BYTES_MAX + 1];
    uint64_t request_digest;
    blob *reply;        ///< NULL: there is no receipt.
    uint64_t keep_from; ///< The user's receipts with lower serials may go.
} receipt;

typedef enum record_kind { RECORD_DELTA, RECORD_CHECKPOINT, RECORD_ACCOUNT, RECORD_PROBE } record_kind;

/// A job of the writer.
typedef struct record {
    job job;
    record_kind kind;
    uint64_t serial;
    uint64_t instance, revision;
    blob *bytes; ///< A delta or a save.
    receipt receipt;
    account account;
    bool is_stored;  ///< For a checkpoint, which the log makes needless: all before it is stored.
    char cause[200]; ///< If it is not.
} record;

/// Commits a list of records together. It is a worker's `work`.
void store_write(void *data, job *first);
void record_destroy(record *written);

#endif
