// Requests that need a builder or change an instance: who may, whether they are repeats, and who is told.
#include "server/call.h"
#include "server/ledger.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANGES_TOLD_MAX = 1024,
    HEADROOM = 4096, // Nearer than this to the limit on pieces, a step is tried out first.
};

static bool refuse_for_limit(call *self, const char *what, uint32_t most) {
    self->code = "limit";
    return request_refuse(&self->asked, "the limit of %u %s is reached", most, what);
}

static bool open_room(call *self) {
    site *served = self->site;
    vxs_error error;
    if (self->client->user->account.role != ROLE_OWNER)
        return call_require_room(self);
    if (served->room_count >= served->options.limits.instances)
        return refuse_for_limit(self, "instances", served->options.limits.instances);
    self->room = rooms_open(served, self->instance_number, &error);
    return self->room || request_refuse(&self->asked, "%s", error.message);
}

/// The op "remove" takes other objects too, which no rule guards.
static bool check_target(call *self) {
    uint64_t id = 0;
    vxs_object object;
    if (!request_get_whole(&self->asked, "id", REQUEST_WHOLE_MAX, &id))
        return false;
    vxs_object_def def = {.size = sizeof def};
    return !request_split_id(id, &object) || !vxs_object_get(self->room->instance, object, &def) ||
           def.shape == VXS_SHAPE_PIECE || call_require_role(self, ROLE_OWNER, "change anything but pieces");
}

static int64_t count_gain(const json_t *changes) {
    int64_t gain = 0;
    for (size_t index = 0; index < json_array_size(changes); index++) {
        const char *kind = json_string_value(json_object_get(json_array_get(changes, index), "change"));
        gain += strcmp(kind, "placed") == 0 ? 1 : strcmp(kind, "moved") == 0 ? 0 : -1;
    }
    return gain;
}

static bool check_room_for_more(call *self, op_effect effect, const request_scope *scope) {
    const int64_t most = self->site->options.limits.pieces, objects = vxs_instance_get_info(scope->instance).objects;
    int64_t gain = effect == OP_SHAPES && !call_is_op(self, "change") && !call_is_op(self, "reset");
    if (effect == OP_BUILDS && objects + HEADROOM > most) {
        request trial = {.json = must(json_copy(self->asked.json))};
        json_object_set_new(trial.json, "dry_run", json_true());
        json_t *reply = responder_run(self->site->answers, &trial, scope);
        gain = count_gain(json_object_get(reply, "changes"));
        json_decref(reply);
        request_release(&trial);
    }
    return gain <= 0 || objects + gain <= most || refuse_for_limit(self, "pieces in an instance", (uint32_t)most);
}

/// Unlike that of `voxspan query`, it keeps the instance: clients follow its revisions, and its ids must not come
/// again.
static json_t *reset(call *self) {
    vxs_instance *instance = self->room->instance;
    const uint32_t count = vxs_instance_get_info(instance).objects;
    vxs_edit *edits = must(calloc((size_t)count + 1, sizeof *edits));
    vxs_object object = {0};
    for (size_t index = 0; vxs_object_next(instance, &object); index++)
        edits[index] = (vxs_edit){VXS_EDIT_REMOVE, .object = object};
    vxs_error error;
    const bool is_done = !count || vxs_instance_edit(instance, edits, count, &error) == VXS_OK ||
                         request_refuse(&self->asked, "%s", error.message);
    free(edits);
    return is_done ? must(json_pack("{sb}", "reset", true)) : NULL;
}

static json_t *encode_delta(const blob *delta) {
    unsigned char *text = must(malloc(delta->size / 3 * 4 + 5));
    const int length = EVP_EncodeBlock(text, (const unsigned char *)delta->bytes, (int)delta->size);
    json_t *encoded = json_stringn_nocheck((const char *)text, (size_t)length);
    free(text);
    return encoded;
}

static void tell_all(const call *self, const json_t *reply) {
    site *served = self->site;
    const room *place = self->room;
    json_t *changes = json_object_get(reply, "changes"), *id = json_object_get(reply, "id");
    id = id ? id : json_object_get(self->asked.json, "id");
    id = id ? id : json_object_get(json_array_get(changes, 0), "id");
    blob *event = blob_of_json(
        json_pack("{ss sI sI sO sO* sI sI sO* so so}", "event", "edit", "instance", (json_int_t)place->number,
                  "revision", (json_int_t)room_get_revision(place), "op", json_object_get(self->asked.json, "op"), "id",
                  id, "player", (json_int_t)self->client->id, "user", (json_int_t)self->client->user->account.id,
                  "changes", json_array_size(changes) <= CHANGES_TOLD_MAX ? changes : NULL, "hash",
                  room_describe_hash(served, place), "delta", encode_delta(place->deltas[place->delta_count - 1])));
    for (size_t index = 0; index < served->client_count; index++) {
        client *each = served->clients[index];
        if (!each->followed || each->followed == place)
            client_post(served, each, (letter){LETTER_EVENT, event, place->serial, NULL});
    }
    blob_release(event);
}

static json_t *run_in_room(call *self, op_effect effect, bool may_change, receipt kept) {
    vxs_error error;
    request_scope scope = {self->room->instance, NULL};
    if (effect != OP_SHAPES && !(scope.builder = client_get_builder(self->site, self->client, self->room, &error))) {
        request_refuse(&self->asked, "%s", error.message);
        return NULL;
    }
    if (may_change && !(check_target(self) && check_room_for_more(self, effect, &scope)))
        return NULL;
    const uint64_t before = room_get_revision(self->room);
    json_t *reply = call_is_op(self, "reset") ? reset(self) : responder_run(self->site->answers, &self->asked, &scope);
    if (room_get_revision(self->room) == before)
        return reply;
    json_object_set_new(must(reply), "revision", json_integer((json_int_t)room_get_revision(self->room)));
    kept.reply = *kept.key ? blob_of_json(json_incref(reply)) : NULL;
    ledger_post_edit(self->site, self->room, kept);
    tell_all(self, reply);
    return reply;
}

static json_t *repeat(call *self, const char *reply, bool is_same) {
    if (!is_same) {
        request_refuse(&self->asked, "that 'key' was used for another request");
        return NULL;
    }
    json_t *repeated = must(json_loads(reply, 0, NULL));
    json_object_set_new(repeated, "repeated", json_true());
    return repeated;
}

json_t *call_edit(call *self, op_effect effect, const char *key) {
    const bool may_change = effect != OP_PREVIEWS && !json_is_true(json_object_get(self->asked.json, "dry_run"));
    if (may_change && !(effect == OP_SHAPES ? call_require_role(self, ROLE_OWNER, "change anything but pieces")
                                            : call_require_role(self, ROLE_BUILDER, "build")))
        return NULL;
    receipt kept = {.user = self->client->user->account.id};
    if (may_change && key) {
        uint64_t digest;
        const char *before = receipts_find(self->client->user, key, &digest);
        kept.request_digest = receipt_digest(self->asked.json);
        if (before)
            return repeat(self, before, digest == kept.request_digest);
        snprintf(kept.key, sizeof kept.key, "%s", key);
    }
    const bool is_new = !self->room;
    if ((may_change && !call_require_disk(self)) || (is_new && !open_room(self)))
        return NULL;
    json_t *reply = run_in_room(self, effect, may_change, kept);
    if (is_new && !room_get_revision(self->room)) {
        if (self->client->built_in == self->room)
            client_drop_builder(self->client);
        rooms_close(self->site, self->room);
        self->room = NULL;
    }
    return reply;
}
