#include "server/guest.h"

#include "load/replica.h"

#include <stdlib.h>
#include <string.h>

enum { GUESTS_MAX = 64 };

static guest guests[GUESTS_MAX];
static size_t guest_count;

guest *enter_by(websocket link) {
    assert_true(guest_count < GUESTS_MAX);
    guest *self = &guests[guest_count++];
    *self = (guest){link, .events = json_array()};
    assert_true(hear(self));
    assert_non_null(self->hello);
    return self;
}

guest *enter(const char *token) {
    websocket link;
    char *target = compose("/ws?token=%s", token);
    assert_true(websocket_dial(&link, served.port));
    assert_int_equal(websocket_upgrade(&link, target, ""), 101);
    free(target);
    guest *self = enter_by(link);
    snprintf(self->token, sizeof self->token, "%s", token);
    return self;
}

guest *enter_as(guest *owner, const char *role) {
    return enter(text_of(ask(owner, "{`op`: `grant`, `role`: `%s`, `name`: `a %s`}", role, role), "token"));
}

void guests_leave(void) {
    while (guest_count) {
        guest *self = &guests[--guest_count];
        websocket_close(&self->link);
        json_decref(self->hello);
        json_decref(self->events);
        json_decref(self->reply);
        vxs_instance_destroy(self->replica);
    }
}

static void apply_edit(guest *self, const json_t *event) {
    vxs_error error;
    const char *delta = text_of(event, "delta");
    assert_int_equal(whole_of(event, "revision"), vxs_instance_get_info(self->replica).revision + 1);
    assert_that(replica_take_base64(self->replica, delta, strlen(delta), &error) == VXS_OK, "%s", error.message);
    char hash[17];
    replica_format_hash(served.world, self->replica, hash);
    assert_string_equal(hash, text_of(event, "hash"));
}

static void take_text(guest *self, const bytes *message) {
    json_t *value = json_loadb(message->items, message->size, 0, NULL);
    assert_that(value, "not JSON: %s", message->items);
    if (!json_object_get(value, "event")) {
        self->reply = value;
    } else if (!self->hello) {
        self->hello = value;
    } else {
        json_array_append_new(self->events, value);
        if (self->is_synced && strcmp(text_of(value, "event"), "edit") == 0)
            apply_edit(self, value);
    }
}

bool hear(guest *self) {
    if (self->farewell || !websocket_receive(&self->link))
        return false;
    const bytes *message = &self->link.message;
    vxs_error error;
    if (self->link.opcode == FRAME_CLOSE) {
        self->farewell = (uint8_t)message->items[0] << 8 | (uint8_t)message->items[1];
        websocket_send(&self->link, FRAME_CLOSE | FRAME_LAST, message->items, 2);
    } else if (self->link.opcode == FRAME_TEXT) {
        take_text(self, message);
    } else if (message->items[0] == WIRE_STATE) {
        assert_true(message->size <= sizeof self->state);
        memcpy(&self->state, message->items, message->size);
        assert_int_equal(message->size, offsetof(wire_state, bodies) + self->state.count * sizeof(wire_body));
        self->states++;
    } else {
        self->saves += message->items[0] == WIRE_SAVE;
        assert_that(!self->replica ||
                        replica_take_binary(self->replica, message->items, message->size, &error) == VXS_OK,
                    "%s", error.message);
    }
    return !self->farewell;
}

const json_t *try_reply(guest *self) {
    json_decref(self->reply);
    for (self->reply = NULL; !self->reply && hear(self);) {
    }
    return self->reply;
}

const json_t *next_reply(guest *self) {
    assert_that(try_reply(self), "the connection ended, with the code %d", self->farewell);
    return self->reply;
}

int hear_farewell(guest *self) {
    while (try_reply(self)) {
    }
    return self->farewell;
}

__attribute__((format(printf, 1, 0))) static char *compose_list(const char *format, va_list arguments) {
    char *text;
    assert_that(vasprintf(&text, format, arguments) >= 0, "out of memory");
    for (char *at = text; (at = strchr(at, '`'));)
        *at = '"';
    return text;
}

#define COMPOSE(text, format)                                                                                          \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    char *(text) = compose_list(format, arguments);                                                                    \
    va_end(arguments)

char *compose(const char *format, ...) {
    COMPOSE(text, format);
    return text;
}

static void send_text(guest *self, const char *text) {
    assert_true(websocket_send(&self->link, FRAME_TEXT | FRAME_LAST, text, strlen(text)));
}

void post(guest *self, const char *format, ...) {
    COMPOSE(text, format);
    send_text(self, text);
    free(text);
}

const json_t *ask(guest *self, const char *format, ...) {
    COMPOSE(text, format);
    send_text(self, text);
    const json_t *reply = next_reply(self);
    assert_that(!json_object_get(reply, "error") && !json_object_get(reply, "refused"), "%.200s gave %s", text,
                self->link.message.items);
    free(text);
    return reply;
}

void assert_denied(guest *self, const char *words, const char *format, ...) {
    COMPOSE(text, format);
    send_text(self, text);
    const json_t *reply = next_reply(self);
    assert_that((json_object_get(reply, "error") || json_object_get(reply, "refused")) &&
                    strstr(self->link.message.items, words),
                "%.200s gave %s, not '%s'", text, self->link.message.items, words);
    free(text);
}

int64_t whole_of(const json_t *object, const char *key) {
    assert_that(json_is_integer(json_object_get(object, key)), "no number '%s' in %s", key, json_dumps(object, 0));
    return json_integer_value(json_object_get(object, key));
}

const char *text_of(const json_t *object, const char *key) {
    assert_that(json_is_string(json_object_get(object, key)), "no text '%s' in %s", key, json_dumps(object, 0));
    return json_string_value(json_object_get(object, key));
}

const json_t *hear_event(guest *self, const char *event, const char *key, int64_t value) {
    const uint32_t last_state = self->states + 1200;
    for (size_t index = 0;; index++) {
        while (index == json_array_size(self->events))
            assert_that(hear(self) && self->states < last_state, "no event '%s' came", event);
        const json_t *heard = json_array_get(self->events, index);
        if (strcmp(text_of(heard, "event"), event) == 0 && json_integer_value(json_object_get(heard, key)) == value)
            return heard;
    }
}

size_t count_events(const guest *self, const char *event) {
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(self->events); index++)
        count += strcmp(text_of(json_array_get(self->events, index), "event"), event) == 0;
    return count;
}

void hear_states(guest *self, uint32_t count) {
    for (const uint32_t end = self->states + count; self->states < end;)
        assert_true(hear(self));
}

const json_t *sync_replica(guest *self) {
    self->is_synced = false;
    if (self->replica) {
        ask(self, "{`op`: `sync`, `revision`: %d}", (int)vxs_instance_get_info(self->replica).revision);
    } else {
        assert_ok(vxs_instance_create(served.world, &self->replica, NULL));
        assert_ok(vxs_instance_set_catalog(self->replica, served.catalog, NULL));
        ask(self, "{`op`: `sync`}");
    }
    self->is_synced = true;
    assert_int_equal(whole_of(self->reply, "revision"), vxs_instance_get_info(self->replica).revision);
    return self->reply;
}

const char *hash_of(guest *self) {
    static char hash[17];
    snprintf(hash, sizeof hash, "%s", text_of(ask(self, "{`op`: `hash`}"), "hash"));
    return hash;
}

void assert_in_step(guest *self) {
    const char *servers = hash_of(self);
    char own[17];
    replica_format_hash(served.world, self->replica, own);
    assert_string_equal(own, servers);
}
