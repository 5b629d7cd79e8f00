#include "requests/reply.h"
#include "server/network.h"
#include "server/searcher.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIME_SAVED_MAX = 100 * MILLISECOND,
    TIME_A_SECOND = 250 * MILLISECOND,
    REPLIES_WAITING_MAX = 256,
    LETTER_TIME = 4, // About what a write to a socket takes, and the next what its bytes do.
    BYTES_A_MICROSECOND = 1000,
};

client *clients_add(site *self, struct lws *socket, user *holder) {
    client *made = must(calloc(1, sizeof *made));
    made->id = ++self->last_id;
    made->socket = socket;
    made->user = holder;
    made->time = holder->account.role == ROLE_OWNER ? &made->own_time : &holder->time;
    holder->connections++;
    self->clients = grow(self->clients, &self->client_capacity, self->client_count + 1, sizeof *self->clients);
    return self->clients[self->client_count++] = made;
}

void clients_remove(site *self, client *gone) {
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index] == gone)
            self->clients[index] = self->clients[--self->client_count];
    searcher_forget(self, gone);
    player_leave(self, gone);
    client_drop_builder(gone);
    while (gone->inbox_count)
        client_pop_request(gone);
    while (gone->outbox_count)
        client_pop_letter(gone);
    gone->user->connections--;
    blob_release(gone->arriving);
    free(gone->inbox);
    free(gone->outbox);
    free(gone);
}

client *clients_find(const site *self, uint32_t id) {
    for (size_t index = 0; index < self->client_count; index++)
        if (self->clients[index]->id == id)
            return self->clients[index];
    return NULL;
}

void client_push_request(client *asker, blob *text) {
    asker->inbox = grow(asker->inbox, &asker->inbox_capacity, asker->inbox_count + 1, sizeof text);
    asker->inbox[asker->inbox_count++] = text;
    asker->inbox_bytes += text->size;
}

blob *client_peek_request(const client *asker) {
    return asker->inbox[0];
}

void client_pop_request(client *asker) {
    asker->inbox_bytes -= client_peek_request(asker)->size;
    blob_release(client_peek_request(asker));
    memmove(asker->inbox, asker->inbox + 1, --asker->inbox_count * sizeof *asker->inbox);
}

bool client_is_flooding(const client *asker) {
    return asker->inbox_count >= INBOX_MAX || asker->inbox_bytes >= INBOX_BYTES_MAX ||
           asker->inputs_this_tick >= INPUTS_A_TICK_MAX;
}

static size_t queue_limit(const site *self) {
    return (size_t)self->options.limits.queue_kib << 10;
}

bool client_has_turn(const site *self, client *asker, int64_t now) {
    // One that does not read its replies gets no more.
    if (!asker->inbox_count || asker->farewell || asker->search || asker->waits_for_disk || asker->bulk_waiting ||
        asker->replies_waiting >= REPLIES_WAITING_MAX || asker->outbox_bytes > queue_limit(self) / 8)
        return false;
    const double rate = self->options.limits.rate;
    return share_refill(&asker->requests, rate, now) + 1 <= rate &&
           share_refill(asker->time, TIME_A_SECOND, now) < TIME_SAVED_MAX;
}

static letter *letter_at(const client *reader, size_t index) {
    return &reader->outbox[(reader->outbox_first + index) % reader->outbox_capacity];
}

/// `sign` is 1 as it comes, and -1 as it goes.
static void count_letter(client *reader, const letter *counted, int sign) {
    const bool is_bulk = counted->kind >= LETTER_SAVE;
    reader->outbox_count += sign;
    reader->outbox_bytes += is_bulk ? 0 : sign * counted->body->size;
    reader->bulk_waiting += is_bulk ? sign : 0;
    reader->replies_waiting += counted->kind == LETTER_REPLY ? sign : 0;
}

/// Takes its body and tag.
static void push_letter(client *reader, letter posted) {
    if (reader->outbox_count == reader->outbox_capacity) {
        const size_t before = reader->outbox_capacity;
        reader->outbox = grow(reader->outbox, &reader->outbox_capacity, before + 1, sizeof posted);
        memcpy(reader->outbox + before, reader->outbox, reader->outbox_first * sizeof posted);
    }
    *letter_at(reader, reader->outbox_count) = posted;
    count_letter(reader, &posted, 1);
}

static letter take_letter(client *reader) {
    const letter first = *letter_at(reader, 0);
    reader->outbox_first = (reader->outbox_first + 1) % reader->outbox_capacity;
    count_letter(reader, &first, -1);
    return first;
}

void client_post(site *self, client *reader, letter posted) {
    if (reader->farewell)
        return;
    if (reader->outbox_bytes > queue_limit(self)) {
        self->metrics.slow_clients++;
        network_dismiss(reader, FAREWELL_TOO_SLOW);
        return;
    }
    self->sending_time += LETTER_TIME + (posted.kind < LETTER_SAVE ? posted.body->size / BYTES_A_MICROSECOND : 0);
    blob_hold(posted.body);
    json_incref(posted.tag);
    push_letter(reader, posted);
    // Events go out with the next tick, or with a reply.
    if (posted.kind == LETTER_REPLY)
        network_flush(self, reader);
}

const letter *client_peek_letter(const site *self, const client *reader) {
    return reader->outbox_count && letter_at(reader, 0)->serial <= self->ledger.settled ? letter_at(reader, 0) : NULL;
}

void client_pop_letter(client *reader) {
    const letter first = take_letter(reader);
    blob_release(first.body);
    json_decref(first.tag);
    reader->sent_bytes = 0;
}

void client_retract(site *self, client *reader, const json_t *error) {
    for (size_t left = reader->outbox_count; left > 0; left--) {
        letter next = take_letter(reader);
        if (next.serial > self->ledger.settled) {
            blob_release(next.body);
            if (next.kind != LETTER_REPLY)
                continue;
            char *line = must(reply_format(error, next.tag));
            next.body = blob_make(line, strlen(line));
            free(line);
        }
        push_letter(reader, next);
    }
}

uint32_t client_get_rules(const site *self, const client *asker) {
    return self->options.rules & (asker->user->account.role == ROLE_OWNER ? VXS_RULE_SUPPORT : UINT32_MAX);
}

vxs_builder *client_get_builder(site *self, client *asker, room *place, vxs_error *error) {
    if (asker->built_in == place)
        return asker->builder;
    const vxs_builder_options options = {sizeof options,
                                         .rules = client_get_rules(self, asker),
                                         .owner = asker->user->account.id,
                                         .bodies = place->bodies,
                                         .keep_open = self->options.keep_open,
                                         .keep_open_count = self->options.keep_open_count,
                                         .search = self->search};
    client_drop_builder(asker);
    if (vxs_builder_create(place->instance, &options, &asker->builder, error) != VXS_OK)
        return asker->builder = NULL;
    asker->built_in = place;
    return asker->builder;
}

void client_drop_builder(client *asker) {
    vxs_builder_destroy(asker->builder);
    asker->builder = NULL;
    asker->built_in = NULL;
}
