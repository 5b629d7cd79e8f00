// An edit is made in memory at once, so that the next is checked against it. No client hears of it, or gets an answer
// that may depend on it, until it is stored. So if the disk fails, it can be undone and nobody has to unlearn it.
#include "server/ledger.h"

#include "server/network.h"
#include "server/searcher.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WAITING_MAX = 256, WAITING_BYTES_MAX = 128 << 10, LOG_MIN = 256, LOG_BYTES_MIN = 64 << 10 };

static void post(site *self, const record *draft) {
    record *posted = must(malloc(sizeof *posted));
    *posted = *draft;
    worker_post(self->ledger.writer, &posted->job);
}

void ledger_post_checkpoint(site *self, room *place) {
    blob *save = place->delta_count && !place->is_saving && !self->ledger.is_stuck ? room_save(place) : NULL;
    if (!save)
        return;
    place->is_saving = true;
    post(self, &(record){.kind = RECORD_CHECKPOINT,
                         .instance = place->number,
                         .revision = room_get_revision(place),
                         .bytes = save});
}

void ledger_post_edit(site *self, room *place, receipt kept) {
    blob *delta = place->deltas[place->delta_count - 1];
    place->serial = ++self->ledger.posted;
    if (kept.reply)
        receipts_add(users_find(&self->users, kept.user), &kept, place->serial);
    self->ledger.waiting_bytes += delta->size;
    post(self, &(record){.kind = RECORD_DELTA,
                         .serial = place->serial,
                         .instance = place->number,
                         .revision = room_get_revision(place),
                         .bytes = blob_hold(delta),
                         .receipt = kept});
    searcher_forward(self, place, delta);
    // The log grows with the save, so that checkpoints add a constant to the cost of an edit.
    if (place->delta_count >= LOG_MIN + vxs_instance_get_info(place->instance).objects / 16 ||
        place->delta_bytes >= LOG_BYTES_MIN + place->save->size / 2)
        ledger_post_checkpoint(self, place);
}

uint64_t ledger_post_account(site *self, const account *changed) {
    post(self, &(record){.kind = RECORD_ACCOUNT, .serial = ++self->ledger.posted, .account = *changed});
    return self->ledger.account_serial = self->ledger.posted;
}

bool ledger_is_behind(const site *self) {
    return self->ledger.posted - self->ledger.settled >= WAITING_MAX || self->ledger.waiting_bytes >= WAITING_BYTES_MAX;
}

json_t *ledger_describe_failure(const site *self) {
    return must(
        json_pack("{so ss}", "error",
                  json_sprintf("the server cannot write its database (%s); nothing was changed, so ask again later",
                               self->ledger.cause),
                  "code", "storage"));
}

static void undo_unstored(site *self, const record *lost) {
    self->ledger.is_stuck = true;
    self->ledger.next_probe = clock_now() + SECOND;
    self->metrics.storage_failures++;
    memcpy(self->ledger.cause, lost->cause, sizeof lost->cause);
    say("%s: %s; edits are refused until it can be written", self->options.database, lost->cause);
    json_t *failure = ledger_describe_failure(self);
    for (size_t index = 0; index < self->client_count; index++) {
        client *each = self->clients[index];
        client_retract(self, each, failure);
        // Ids that nobody has heard of will be given again, and a history must not hold them.
        if (each->built_in && each->built_in->serial > self->ledger.settled)
            client_drop_builder(each);
    }
    json_decref(failure);
    searcher_retract(self);
    for (size_t index = 0; index < self->users.count; index++)
        receipts_retract(self->users.items[index], self->ledger.settled);
    for (size_t index = self->room_count; index-- > 0;) {
        room *place = self->rooms[index];
        vxs_error error;
        if (place->serial <= self->ledger.settled)
            continue;
        if (room_is_tentative(place)) {
            rooms_close(self, place);
            continue;
        }
        place->is_mirrored = false;
        if (!room_rewind(place, &error)) {
            say("instance %" PRIu64 " cannot go back to what is stored: %s", place->number, error.message);
            _Exit(EXIT_FAILURE);
        }
    }
    self->ledger.settled = self->ledger.posted;
}

static void settle_account(site *self, const account *stored) {
    user *changed = users_reserve(&self->users, stored->id);
    changed->account = *stored;
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index]->user == changed)
            network_dismiss(self->clients[index], FAREWELL_REVOKED);
}

static void settle_delta(site *self, const record *done) {
    self->ledger.waiting_bytes -= done->bytes->size;
    if (!done->is_stored)
        return;
    rooms_find(self, done->instance)->stored_revision = done->revision;
    self->metrics.edits++;
    if (done->receipt.reply)
        receipts_trim(users_find(&self->users, done->receipt.user), done->serial);
}

static void settle(site *self, const record *done) {
    if (!done->is_stored && !self->ledger.is_stuck)
        undo_unstored(self, done);
    if (done->is_stored && done->serial)
        self->ledger.settled = done->serial;
    if (done->kind == RECORD_DELTA) {
        settle_delta(self, done);
    } else if (done->kind == RECORD_CHECKPOINT) {
        room *place = rooms_find(self, done->instance);
        if (place) // Else its first edit was lost too.
            place->is_saving = false;
        if (done->is_stored)
            room_rebase(place, done->bytes, done->revision);
    } else if (done->kind == RECORD_PROBE) {
        self->ledger.is_probing = false;
        self->ledger.is_stuck = !done->is_stored;
        if (done->is_stored)
            say("%s can be written again", self->options.database);
    } else if (done->is_stored) {
        settle_account(self, &done->account);
    }
}

static void settle_all(site *self, job *first) {
    for (job *done = first, *next; done; done = next) {
        next = done->next;
        settle(self, (record *)done);
        record_destroy((record *)done);
    }
}

void ledger_collect(site *self, int64_t now) {
    job *first = worker_collect(self->ledger.writer);
    settle_all(self, first);
    for (size_t index = 0; first && index < self->client_count; index++) {
        client *each = self->clients[index];
        each->waits_for_disk = false;
        if (each->replies_waiting)
            network_flush(self, each);
    }
    self->metrics.commits += first != NULL;
    if (self->ledger.is_stuck && !self->ledger.is_probing && now >= self->ledger.next_probe) {
        self->ledger.is_probing = true;
        self->ledger.next_probe = now + SECOND;
        post(self, &(record){.kind = RECORD_PROBE});
    }
}

void ledger_stop(site *self) {
    settle_all(self, worker_stop(self->ledger.writer));
    self->ledger.writer = NULL;
}
