// What the writer thread does with a group of records.
#include "server/store.h"

#include <stdlib.h>
#include <string.h>

enum { PROBE_BYTES = 256 << 10 }; // Room for a good many edits, so that a disk that is all but full stays refused.

static bool write_receipt(store *self, const receipt *kept, uint64_t serial) {
    return store_run(self, "DELETE FROM receipts WHERE user = ? AND serial < ?", "ii", kept->user, kept->keep_from) &&
           store_run(self, "INSERT INTO receipts VALUES (?, ?, ?, ?, ?)", "iitit", kept->user, serial, kept->key,
                     kept->request_digest, kept->reply->bytes);
}

static bool write_record(store *self, const record *next) {
    const account *user = &next->account;
    if (next->kind == RECORD_ACCOUNT)
        return store_run(self, "REPLACE INTO users VALUES (?, ?, ?, ?)", "iitb", user->id, (uint64_t)user->role,
                         user->name, user->has_token ? user->token_digest : NULL, sizeof user->token_digest);
    if (next->kind == RECORD_DELTA)
        return store_run(self, "INSERT INTO deltas VALUES (?, ?, ?)", "iib", next->instance, next->revision,
                         next->bytes->bytes, next->bytes->size) &&
               (!next->receipt.reply || write_receipt(self, &next->receipt, next->serial));
    return true;
}

static bool write_group(store *self, const void *first) {
    for (const job *next = first; next; next = next->next)
        if (!write_record(self, (const record *)next))
            return false;
    return true;
}

static bool write_checkpoint(store *self, const void *what) {
    const record *saved = what;
    return store_run(self, "DELETE FROM deltas WHERE instance = ? AND revision <= ?", "ii", saved->instance,
                     saved->revision) &&
           store_run(self, "REPLACE INTO checkpoints VALUES (?, ?, ?)", "iib", saved->instance, saved->revision,
                     saved->bytes->bytes, saved->bytes->size);
}

static bool fill_probe(store *self, const void *what) {
    (void)what;
    return store_run(self, "DELETE FROM probe", "") &&
           store_run(self, "INSERT INTO probe VALUES (randomblob(?))", "i", (uint64_t)PROBE_BYTES);
}

static bool empty_probe(store *self, const void *what) {
    (void)what;
    return store_run(self, "DELETE FROM probe", "");
}

void store_write(void *data, job *first) {
    store *self = data;
    const bool is_stored = !self->is_failing && store_transact(self, write_group, first);
    self->is_failing = !is_stored;
    for (job *next = first; next; next = next->next) {
        record *written = (record *)next;
        written->is_stored = is_stored;
        // If this fails, the log still holds it all.
        if (written->kind == RECORD_CHECKPOINT && is_stored)
            store_transact(self, write_checkpoint, written);
        // Nothing is posted after a probe until it is back.
        if (written->kind == RECORD_PROBE) {
            written->is_stored = store_transact(self, fill_probe, NULL) && store_transact(self, empty_probe, NULL);
            self->is_failing = !written->is_stored;
        }
        memcpy(written->cause, self->cause, sizeof written->cause);
    }
}

void record_destroy(record *written) {
    blob_release(written->bytes);
    blob_release(written->receipt.reply);
    free(written);
}
