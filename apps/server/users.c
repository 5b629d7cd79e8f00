#include "server/users.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TOKEN_LENGTH_MIN = 32 };

bool account_draw_token(account *holder, char token[TOKEN_LENGTH + 1]) {
    if (!token_draw(token))
        return false;
    token_digest(token, holder->token_digest);
    return holder->has_token = true;
}

const char *role_name(role named) {
    static const char *const names[] = {"visitor", "builder", "owner"};
    return names[named];
}

user *users_find_by_token(const user_table *table, const char *token) {
    uint8_t digest[DIGEST_BYTES];
    token_digest(token, digest);
    for (size_t index = 0; index < table->count; index++) {
        const account *known = &table->items[index]->account;
        if (known->has_token && digests_match(known->token_digest, digest))
            return table->items[index];
    }
    return NULL;
}

user *users_find(const user_table *table, uint64_t id) {
    return id - 1 < table->count && table->items[id - 1]->account.id ? table->items[id - 1] : NULL;
}

user *users_reserve(user_table *table, uint64_t id) {
    table->items = grow(table->items, &table->capacity, id, sizeof *table->items);
    while (table->count < id) {
        user *made = table->items[table->count++] = must(calloc(1, sizeof *made));
        made->receipts = must(json_object());
    }
    return table->items[id - 1];
}

void users_clear(user_table *table) {
    for (size_t index = 0; index < table->count; index++) {
        json_decref(table->items[index]->receipts);
        free(table->items[index]);
    }
    free(table->items);
}

/// By way of another name, so that a kill leaves no half token.
static bool write_token(const char *path, const char *token) {
    char *draft = must(sqlite3_mprintf("%s-new", path));
    unlink(draft);
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool is_written = file >= 0 && dprintf(file, "%s\n", token) > 0 && fsync(file) == 0;
    is_written = file >= 0 && close(file) == 0 && is_written && rename(draft, path) == 0;
    sqlite3_free(draft);
    return is_written;
}

static bool read_token(FILE *file, char token[TOKEN_LENGTH_MAX + 1]) {
    static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_",
                      blanks[] = " \t\r\n";
    char text[2 * TOKEN_LENGTH_MAX] = {0};
    const size_t size = fread(text, 1, sizeof text - 1, file);
    const char *start = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    start += strspn(start, blanks);
    const size_t length = strspn(start, letters);
    snprintf(token, TOKEN_LENGTH_MAX + 1, "%.*s", (int)length, start);
    return length >= TOKEN_LENGTH_MIN && length <= TOKEN_LENGTH_MAX &&
           start + length + strspn(start + length, blanks) == text + size;
}

/// The database holds only digests, and this token has to be printed at every start.
static bool load_owner(user_table *table, const store *from, vxs_error *error) {
    account *owner = &users_reserve(table, FIRST_OWNER)->account;
    *owner = (account){.id = FIRST_OWNER, .role = ROLE_OWNER, .name = "owner", .has_token = true};
    if (!from->path)
        return account_draw_token(owner, table->owner_token) || fail_with(error, "the system has no random numbers");
    char *path = must(sqlite3_mprintf("%s-token", from->path));
    FILE *file = fopen(path, "rb");
    bool is_loaded;
    if (file) {
        is_loaded =
            read_token(file, table->owner_token) ||
            fail_with(error, "%s: a token is %d to %d letters, digits, - and _; delete the file to get a new one", path,
                      TOKEN_LENGTH_MIN, TOKEN_LENGTH_MAX);
        fclose(file);
    } else {
        is_loaded = (errno == ENOENT && account_draw_token(owner, table->owner_token) &&
                     write_token(path, table->owner_token)) ||
                    fail_with(error, "%s: %s", path, strerror(errno));
    }
    token_digest(table->owner_token, owner->token_digest);
    sqlite3_free(path);
    return is_loaded;
}

/// False unless the column is UTF-8 that fits.
static bool copy_text(sqlite3_stmt *row, int column, char *text, size_t capacity) {
    const char *found = (const char *)sqlite3_column_text(row, column);
    return found && is_utf8(found) && (size_t)snprintf(text, capacity, "%s", found) < capacity;
}

static bool take_account(void *table, sqlite3_stmt *row, vxs_error *error) {
    const uint64_t named = (uint64_t)sqlite3_column_int64(row, 1);
    const void *digest = sqlite3_column_blob(row, 3);
    account read = {.id = (uint64_t)sqlite3_column_int64(row, 0), .role = (role)named, .has_token = digest};
    if (read.id <= FIRST_OWNER || read.id > USERS_MAX || named > ROLE_OWNER ||
        !copy_text(row, 2, read.name, sizeof read.name) || (digest && sqlite3_column_bytes(row, 3) != DIGEST_BYTES))
        return fail_with(error, "the table of users is damaged");
    if (digest)
        memcpy(read.token_digest, digest, DIGEST_BYTES);
    users_reserve(table, read.id)->account = read;
    return true;
}

static bool take_receipt(void *data, sqlite3_stmt *row, vxs_error *error) {
    user_table *table = data;
    user *holder = users_find(table, (uint64_t)sqlite3_column_int64(row, 0));
    const uint64_t serial = (uint64_t)sqlite3_column_int64(row, 1);
    const char *reply = (const char *)sqlite3_column_text(row, 4);
    json_t *checked = json_loads(reply, 0, NULL);
    receipt read = {.request_digest = (uint64_t)sqlite3_column_int64(row, 3)};
    const bool is_sound = holder && reply && json_is_object(checked) && copy_text(row, 2, read.key, sizeof read.key);
    json_decref(checked);
    if (!is_sound)
        return fail_with(error, "the table of receipts is damaged");
    read.reply = blob_make(reply, strlen(reply));
    receipts_add(holder, &read, serial);
    receipts_trim(holder, serial);
    blob_release(read.reply);
    table->last_serial = serial > table->last_serial ? serial : table->last_serial;
    return true;
}

bool users_load(user_table *table, store *from, vxs_error *error) {
    return load_owner(table, from, error) &&
           store_read(from, "SELECT id, role, name, token_digest FROM users", take_account, table, error) &&
           store_read(from, "SELECT user, serial, key, request_digest, reply FROM receipts ORDER BY user, serial",
                      take_receipt, table, error);
}
