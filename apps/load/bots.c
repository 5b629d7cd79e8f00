// The clients. They share one thread with each other, so they look at no more of an event than they need.
#include "load/load.h"
#include "load/replica.h"
#include "server/wire.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define TICK_SECONDS 0.05

enum { BASE64 = 0, PATIENCE_SECONDS = 120 }; // A recording marks each message by that, or by its `wire_kind`.

static void sample(samples *list, double value) {
    if ((list->count & (list->count - 1)) == 0 &&
        !(list->items = realloc(list->items, 2 * (list->count + 1) * sizeof value)))
        give_up("out of memory");
    list->items[list->count++] = value;
}

static void record(bot *self, char kind, const char *message, size_t size) {
    self->digest = XXH3_64bits_withSeed(message, size, self->digest);
    if (!self->records)
        return;
    bytes_append(&self->recording, &kind, 1);
    bytes_append(&self->recording, &size, sizeof size);
    bytes_append(&self->recording, message, size);
}

static void take_edit(bot *self, const char *event) {
    static const char revision_key[] = "\"revision\":", delta_key[] = "\"delta\":\"";
    const char *revision = strstr(event, revision_key), *delta = strstr(event, delta_key);
    if (!revision || !delta || strtoull(revision + strlen(revision_key), NULL, 10) != ++self->revision)
        give_up("a client waits for revision %llu, and is sent %s", (unsigned long long)self->revision, event);
    delta += strlen(delta_key);
    record(self, BASE64, delta, strcspn(delta, "\""));
}

static void take_outcome(load *run, bot *self, const json_t *reply) {
    const deed done = self->doing;
    self->doing = DEED_NONE;
    run->pending--;
    if (json_object_get(reply, "refused")) {
        run->refused++;
        return;
    }
    run->confirmed++;
    sample(&run->confirmations, seconds_now() - self->asked_at);
    self->owned_count += done == DEED_PLACE ? 1 : done == DEED_REMOVE ? -1 : 0;
    self->newest_is_broken = done == DEED_BREAK;
    if (done != DEED_REMOVE)
        self->owned[self->owned_count - 1] = json_integer_value(json_object_get(reply, "id"));
}

static void take_text(load *run, bot *self, const char *text) {
    static const char edit[] = "{\"event\":\"edit\"", hello[] = "{\"event\":\"hello\"";
    if (self->is_synced && strncmp(text, edit, strlen(edit)) == 0)
        take_edit(self, text);
    if (strncmp(text, edit, 8) == 0 && strncmp(text, hello, strlen(hello)) != 0)
        return;
    json_t *message = json_loads(text, 0, NULL);
    if (!message || json_object_get(message, "error"))
        give_up("a client is told %s", text);
    if (json_object_get(message, "protocol")) {
        self->player = json_integer_value(json_object_get(message, "player"));
    } else if (json_object_get(message, "saved")) {
        self->is_synced = true;
        self->revision = (uint64_t)json_integer_value(json_object_get(message, "revision"));
    } else if (json_object_get(message, "tag")) {
        take_outcome(run, self, message);
    }
    json_decref(message);
}

static void take_state(load *run, bot *self, const bytes *message) {
    wire_state state;
    memcpy(&state, message->items, offsetof(wire_state, bodies));
    const double now = seconds_now();
    if (self->last_state && self->sequence) {
        sample(&run->gaps, now - self->last_state);
        run->bodies_seen += state.count;
    }
    self->last_state = self->sequence ? now : 0;
    self->at = state.at;
    self->acknowledged = state.sequence;
}

static void listen_to(load *run, bot *self) {
    if (!websocket_read(&self->link))
        give_up("the server hung up on a client");
    for (const bytes *message = &self->link.message; websocket_next(&self->link);) {
        if (self->link.opcode == FRAME_TEXT)
            take_text(run, self, message->items);
        else if (self->link.opcode == FRAME_CLOSE)
            give_up("the server closed a client");
        else if (message->items[0] == WIRE_STATE)
            take_state(run, self, message);
        else
            record(self, message->items[0], message->items, message->size);
    }
}

/// Also empties the owner's socket, so that it is not dropped as a slow client.
static void listen_to_all(load *run) {
    struct pollfd *sockets = calloc(run->clients + 1, sizeof *sockets);
    if (!sockets)
        give_up("out of memory");
    for (uint32_t index = 0; index <= run->clients; index++)
        sockets[index] =
            (struct pollfd){index < run->clients ? run->bots[index].link.socket : run->owner.socket, POLLIN, 0};
    poll(sockets, run->clients + 1, 2);
    for (uint32_t index = 0; index < run->clients; index++)
        if (sockets[index].revents)
            listen_to(run, &run->bots[index]);
    if (sockets[run->clients].revents && websocket_read(&run->owner))
        while (websocket_next(&run->owner)) {
        }
    free(sockets);
}

static void listen_until(load *run, bool (*is_done)(const bot *self, uint64_t revision), uint64_t revision) {
    const double end = seconds_now() + PATIENCE_SECONDS;
    for (uint32_t index = 0; index < run->clients; index++)
        for (; !is_done(&run->bots[index], revision); listen_to_all(run))
            if (seconds_now() > end)
                give_up("a client has waited in vain for %d seconds", PATIENCE_SECONDS);
}

static bool is_level(const bot *self, uint64_t revision) {
    return self->is_synced && !self->doing && self->revision >= revision;
}

static void enter(load *run, bot *self, bool resumes) {
    connect_with(run, &self->link, self->token);
    post(&self->link, json_pack("{ss}", "op", "join"));
    post(&self->link,
         json_pack("{ss so*}", "op", "sync", "revision", resumes ? json_integer((json_int_t)self->revision) : NULL));
}

/// A crossing of two streets.
static json_t *draw_spot(load *run) {
    const double x = round((draw(run) - 0.5) * run->busy_side / LOT_METRES),
                 z = round((draw(run) - 0.5) * run->busy_side / LOT_METRES);
    return json_pack("[fif]", x * LOT_METRES, 0, z * LOT_METRES);
}

void bots_gather(load *run) {
    for (uint32_t index = 0; index < run->clients; index++) {
        bot *self = &run->bots[index];
        json_t *granted =
            ask(run, json_pack("{ss ss so}", "op", "grant", "role", "builder", "name", json_sprintf("bot %u", index)));
        snprintf(self->token, sizeof self->token, "%s", json_string_value(json_object_get(granted, "token")));
        json_decref(granted);
        self->records = index < run->replicas + RETURNERS;
        enter(run, self, false);
    }
    listen_until(run, is_level, 0);
    for (uint32_t index = 0; index < run->clients; index++)
        json_decref(ask(
            run, json_pack("{ss sI so}", "op", "teleport", "player", run->bots[index].player, "at", draw_spot(run))));
    for (uint32_t left = run->creatures, count; left; left -= count) {
        count = left < 5 ? left : 5;
        json_decref(
            ask(run, json_pack("{ss so si si}", "op", "spawn", "at", draw_spot(run), "within", 10, "count", count)));
    }
}

static void walk(load *run, bot *self) {
    const double stray = run->busy_side / 2;
    if (draw(run) < 0.03)
        self->heading = fabs(self->at.x) > stray || fabs(self->at.z) > stray ? atan2(-self->at.z, -self->at.x)
                                                                             : draw(run) * 2 * M_PI;
    const wire_input input = {
        WIRE_INPUT,
        draw(run) < 0.01 ? VXS_BUTTON_JUMP : 0,
        (uint16_t)lround(self->heading * -32768 / M_PI),
        ++self->sequence,
        {(int32_t)(5 * VXS_SPEED_ONE * cos(self->heading)), 0, (int32_t)(5 * VXS_SPEED_ONE * sin(self->heading))}};
    if (!websocket_send(&self->link, FRAME_BINARY | FRAME_LAST, &input, sizeof input))
        give_up("an input could not be sent");
}

/// A few metres from the player; a quarter of the time at a free angle.
static json_t *draw_placing(load *run, const bot *self) {
    const double way = draw(run) * 2 * M_PI, reach = 2 + 6 * draw(run), turn = draw(run) * 4;
    return json_pack("{s[fif] sf}", "at", self->at.x + reach * cos(way), 0, self->at.z + reach * sin(way), "yaw",
                     90 * (draw(run) < 0.25 ? turn : floor(turn)));
}

static void build(load *run, bot *self) {
    static const char *const ops[] = {NULL, "place", "move_piece", "break", "remove"}, *const types[] = {
                                                                                           "wall", "fence", "table",
                                                                                           "barrel"};
    const double choice = draw(run);
    self->doing = self->newest_is_broken || self->owned_count == OWNED_MAX ? DEED_REMOVE
                  : !self->owned_count || choice < 0.6                     ? DEED_PLACE
                  : choice < 0.8                                           ? DEED_MOVE
                  : choice < 0.9                                           ? DEED_BREAK
                                                                           : DEED_REMOVE;
    json_t *request = self->doing <= DEED_MOVE ? draw_placing(run, self) : json_object();
    if (self->doing == DEED_PLACE) {
        json_object_set_new(request, "piece", json_string(types[(int)(draw(run) * 4)]));
        json_t *ghost = json_copy(request);
        json_object_set_new(ghost, "op", json_string("ghost"));
        post(&self->link, ghost);
    } else {
        json_object_set_new(request, "id", json_integer(self->owned[self->owned_count - 1]));
    }
    json_object_update_new(request, json_pack("{ss si so}", "op", ops[self->doing], "tag", 1, "key",
                                              json_sprintf("%llx", (unsigned long long)run->random)));
    self->asked_at = seconds_now();
    run->pending++;
    post(&self->link, request);
}

/// The first few hang up a third of the way through. Half come back with what they had, and half with nothing.
static void come_and_go(load *run, uint32_t index, double now, double leaving_time) {
    bot *self = &run->bots[index];
    if (!self->away_until && now > leaving_time && !self->doing) {
        websocket_close(&self->link);
        self->is_synced = false;
        self->last_state = 0;
        self->away_until = now + run->seconds / 10.0;
    } else if (self->link.socket < 0 && now > self->away_until) {
        self->recording.size = index % 2 ? self->recording.size : 0;
        enter(run, self, index % 2);
    }
}

void bots_play(load *run) {
    const double start = seconds_now();
    for (uint32_t index = 0; index < run->clients; index++) {
        run->bots[index].next_input = start + draw(run) * TICK_SECONDS;
        run->bots[index].heading = draw(run) * 2 * M_PI;
    }
    for (double now; (now = seconds_now()) < start + run->seconds; listen_to_all(run)) {
        for (uint32_t index = 0; index < run->clients; index++) {
            bot *self = &run->bots[index];
            if (index < RETURNERS)
                come_and_go(run, index, now, start + run->seconds / 3.0);
            while (self->next_input <= now) {
                self->next_input += TICK_SECONDS;
                if (self->link.socket >= 0)
                    walk(run, self);
            }
        }
        // A refusal is no edit, so another is tried in its place.
        for (uint32_t tries = 0;
             tries < run->clients && (double)(run->confirmed + run->pending) < (now - start) * run->edits; tries++) {
            bot *self = &run->bots[(uint32_t)(draw(run) * run->clients)];
            if (self->is_synced && !self->doing)
                build(run, self);
        }
    }
}

json_t *bots_settle(load *run) {
    for (uint32_t index = 0; index < run->clients; index++)
        if (run->bots[index].link.socket < 0)
            enter(run, &run->bots[index], true);
    listen_until(run, is_level, 0);
    json_t *last = ask(run, json_pack("{ss}", "op", "sync")), *asked = ask(run, json_pack("{ss}", "op", "hash"));
    listen_until(run, is_level, (uint64_t)json_integer_value(json_object_get(last, "revision")));
    json_t *hash = json_incref(json_object_get(asked, "hash"));
    json_decref(last);
    json_decref(asked);
    return hash;
}

static bool replays_to(const load *run, const bot *self, const char *hash) {
    vxs_instance *replica = NULL;
    vxs_error error;
    vxs_status status = vxs_instance_create(run->world, &replica, &error);
    if (status == VXS_OK) {
        vxs_instance_set_budget(replica, UINT64_MAX);
        status = vxs_instance_set_catalog(replica, run->catalog, &error);
    }
    for (size_t next = 0, size; status == VXS_OK && next < self->recording.size; next += 1 + sizeof size + size) {
        const char *head = self->recording.items + next;
        memcpy(&size, head + 1, sizeof size);
        status = (*head == BASE64 ? replica_take_base64 : replica_take_binary)(replica, head + 1 + sizeof size, size,
                                                                               &error);
    }
    if (status != VXS_OK)
        give_up("a client's replica: %s", error.message);
    char own[17];
    replica_format_hash(run->world, replica, own);
    vxs_instance_destroy(replica);
    return strcmp(own, hash) == 0;
}

uint32_t bots_verify(load *run, const char *hash, uint32_t *twins) {
    uint32_t level = 0;
    const bot *proved = NULL;
    *twins = 0;
    for (const bot *self = run->bots; self < run->bots + run->clients; self++) {
        if (self->records && replays_to(run, self, hash)) {
            level++;
            proved = self;
        }
        *twins += !self->records && proved && self->digest == proved->digest;
    }
    return level;
}
