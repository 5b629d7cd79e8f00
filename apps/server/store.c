// Opening the database, and running statements in it.
#include "server/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x56585342 }; // "VXSB"

// How long a write waits for another program's lock.
#ifndef BUSY_SECONDS
#define BUSY_SECONDS 10
#endif

static const char schema[] =
    "CREATE TABLE checkpoints (instance INTEGER PRIMARY KEY, revision INTEGER NOT NULL, save BLOB NOT NULL);"
    "CREATE TABLE deltas (instance INTEGER, revision INTEGER, delta BLOB NOT NULL,"
    "  PRIMARY KEY (instance, revision)) WITHOUT ROWID;"
    "CREATE TABLE users (id INTEGER PRIMARY KEY, role INTEGER NOT NULL, name TEXT NOT NULL, token_digest BLOB);"
    "CREATE TABLE receipts (user INTEGER, serial INTEGER, key TEXT NOT NULL, request_digest INTEGER NOT NULL,"
    "  reply TEXT NOT NULL, PRIMARY KEY (user, serial)) WITHOUT ROWID;"
    // The world is the row with an empty name, which no type of piece has.
    "CREATE TABLE hashes (name TEXT PRIMARY KEY, hash INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE report (instance INTEGER NOT NULL, id INTEGER NOT NULL, piece TEXT NOT NULL,"
    "  faults INTEGER NOT NULL);"
    "CREATE TABLE probe (padding BLOB);";

static bool note_failure(store *self) {
    snprintf(self->cause, sizeof self->cause, "%s", sqlite3_errmsg(self->db));
    return false;
}

static bool run_all(store *self, const char *sql) {
    return sqlite3_exec(self->db, sql, NULL, NULL, NULL) == SQLITE_OK || note_failure(self);
}

static int bind_next(sqlite3_stmt *statement, int place, char type, va_list *arguments) {
    if (type == 'i')
        return sqlite3_bind_int64(statement, place, (sqlite3_int64)va_arg(*arguments, uint64_t));
    if (type == 't')
        return sqlite3_bind_text(statement, place, va_arg(*arguments, const char *), -1, SQLITE_STATIC);
    const void *bytes = va_arg(*arguments, const void *);
    return sqlite3_bind_blob64(statement, place, bytes, va_arg(*arguments, size_t), SQLITE_STATIC);
}

bool store_run(store *self, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement;
    int result = sqlite3_prepare_v2(self->db, sql, -1, &statement, NULL);
    va_list arguments;
    va_start(arguments, types);
    for (int index = 0; types[index] && result == SQLITE_OK; index++)
        result = bind_next(statement, index + 1, types[index], &arguments);
    va_end(arguments);
    const bool is_done = (result == SQLITE_OK && sqlite3_step(statement) == SQLITE_DONE) || note_failure(self);
    sqlite3_finalize(statement);
    return is_done;
}

bool store_read(store *self, const char *sql, row_reader *take, void *user, vxs_error *error) {
    sqlite3_stmt *statement;
    int result = sqlite3_prepare_v2(self->db, sql, -1, &statement, NULL);
    if (result == SQLITE_OK)
        while ((result = sqlite3_step(statement)) == SQLITE_ROW && take(user, statement, error)) {
        }
    if (result != SQLITE_DONE)
        fail_with(error, "%s: %s", self->path ? self->path : "the database",
                  result == SQLITE_ROW ? error->message : sqlite3_errmsg(self->db));
    sqlite3_finalize(statement);
    return result == SQLITE_DONE;
}

bool store_transact(store *self, bool (*write)(store *self, const void *what), const void *what) {
    for (int tries = 0; tries < 2; tries++) {
        if (tries)
            sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
        if (run_all(self, "BEGIN IMMEDIATE") && write(self, what) && run_all(self, "COMMIT"))
            return true;
        const bool is_busy = sqlite3_errcode(self->db) == SQLITE_BUSY;
        if (!sqlite3_get_autocommit(self->db))
            sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
        if (is_busy)
            break;
    }
    return false;
}

static bool identify(void *user, sqlite3_stmt *row, vxs_error *error) {
    const int application = sqlite3_column_int(row, 0), version = sqlite3_column_int(row, 1);
    bool *is_new = user;
    *is_new = application == 0 && version == 0 && sqlite3_column_int(row, 2) == 0;
    if (!*is_new && (application != APPLICATION_ID || version < 1))
        return fail_with(error, "this is another program's database; give --db a new file");
    return version <= STORE_VERSION ||
           fail_with(error, "the database is of version %d, and this release reads up to %d; use a newer voxspan",
                     version, STORE_VERSION);
}

static bool create_tables(store *self, const void *what) {
    (void)what;
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
             STORE_VERSION);
    return run_all(self, schema) && run_all(self, marks);
}

/// SQLite would take some names for a URI, or for a database in memory. It takes none that is absolute so.
static bool find_file(store *self, const char *path, vxs_error *error) {
    struct stat found;
    const bool exists = stat(path, &found) == 0;
    if (exists && !S_ISREG(found.st_mode))
        return fail_with(error, "%s: the database must be a plain file", path);
    if (exists && found.st_size == 1) // SQLite would take it for an empty one.
        return fail_with(error, "%s: file is not a database", path);
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    self->path = file >= 0 && close(file) == 0 ? realpath(path, NULL) : NULL;
    return self->path || fail_with(error, "%s: %s", path, strerror(errno));
}

/// The lock has a file of its own, so that other programs may still read the database, as for a backup.
static bool take_lock(store *self, vxs_error *error) {
    char *name = must(sqlite3_mprintf("%s-lock", self->path));
    self->lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const bool is_taken = self->lock >= 0 && flock(self->lock, LOCK_EX | LOCK_NB) == 0;
    if (!is_taken && errno == EWOULDBLOCK)
        fail_with(error, "%s: another server is using this database", self->path);
    else if (!is_taken)
        fail_with(error, "%s: %s", name, strerror(errno));
    sqlite3_free(name);
    return is_taken;
}

static bool open_in_memory(store *self, vxs_error *error) {
    return (sqlite3_open_v2(":memory:", &self->db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
            run_all(self, "PRAGMA temp_store = MEMORY") && store_transact(self, create_tables, NULL)) ||
           fail_with(error, "a database in memory: %s", sqlite3_errmsg(self->db));
}

bool store_open(store *self, const char *path, vxs_error *error) {
    *self = (store){.lock = -1};
    if (!path)
        return open_in_memory(self, error);
    if (!find_file(self, path, error))
        return false;
    if (sqlite3_open_v2(self->path, &self->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return fail_with(error, "%s: %s", path, sqlite3_errmsg(self->db));
    sqlite3_busy_timeout(self->db, 1000 * BUSY_SECONDS);
    bool is_new = false;
    if (!store_read(self,
                    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                    " FROM pragma_application_id, pragma_user_version",
                    identify, &is_new, error) ||
        !take_lock(self, error))
        return false;
    return (run_all(self, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                          "PRAGMA journal_size_limit = 16777216") &&
            (!is_new || store_transact(self, create_tables, NULL))) ||
           fail_with(error, "%s: %s", path, self->cause);
}

void store_close(store *self) {
    sqlite3_close(self->db);
    if (self->path && self->lock >= 0)
        close(self->lock);
    free(self->path);
}
