#include "server/users.h"

#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum { SERIAL, DIGEST, REPLY };

uint64_t receipt_digest(json_t *asked) {
    json_t *bare = must(json_copy(asked));
    json_object_del(bare, "tag");
    char *text = must(json_dumps(bare, JSON_COMPACT | JSON_SORT_KEYS));
    uint8_t digest[DIGEST_BYTES];
    uint64_t start;
    memcpy(&start, must(SHA256((const uint8_t *)text, strlen(text), digest)), sizeof start);
    free(text);
    json_decref(bare);
    return start;
}

const char *receipts_find(const user *holder, const char *key, uint64_t *digest) {
    const json_t *found = json_object_get(holder->receipts, key);
    *digest = (uint64_t)json_integer_value(json_array_get(found, DIGEST));
    return json_string_value(json_array_get(found, REPLY));
}

static uint64_t serial_at(void *at) {
    return (uint64_t)json_integer_value(json_array_get(json_object_iter_value(at), SERIAL));
}

static uint64_t oldest_serial(const user *holder) {
    return serial_at(json_object_iter(holder->receipts));
}

static void forget(user *holder, const char *key) {
    holder->receipt_bytes -= json_string_length(json_array_get(json_object_get(holder->receipts, key), REPLY));
    json_object_del(holder->receipts, key);
}

void receipts_add(user *holder, receipt *kept, uint64_t serial) {
    forget(holder, kept->key);
    json_t *entry = json_pack("[IIs]", (json_int_t)serial, (json_int_t)kept->request_digest, kept->reply->bytes);
    must(json_object_set_new(holder->receipts, kept->key, entry) == 0 ? holder : NULL);
    holder->receipt_bytes += kept->reply->size;
    kept->keep_from = oldest_serial(holder);
}

void receipts_retract(user *holder, uint64_t stored_serial) {
    for (void *at = json_object_iter(holder->receipts), *next; at; at = next) {
        next = json_object_iter_next(holder->receipts, at);
        if (serial_at(at) > stored_serial)
            forget(holder, json_object_iter_key(at));
    }
}

void receipts_trim(user *holder, uint64_t stored_serial) {
    while ((json_object_size(holder->receipts) > RECEIPTS_MAX || holder->receipt_bytes > RECEIPT_BYTES_MAX) &&
           oldest_serial(holder) < stored_serial)
        forget(holder, json_object_iter_key(json_object_iter(holder->receipts)));
}
