#include "server/session_ops.h"

#include "requests/build_ops.h"
#include "requests/reply.h"
#include "server/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static json_t *refuse(call *self, const char *cause) {
    request_refuse(&self->asked, "%s", cause);
    return NULL;
}

static void post_bulk(call *self, letter_kind kind, blob *body) {
    client_post(self->site, self->client, (letter){kind, body, self->serial, NULL});
}

static json_t *op_sync(call *self) {
    uint64_t known = REQUEST_WHOLE_MAX;
    if (!call_require_room(self) || !request_get_whole(&self->asked, "revision", REQUEST_WHOLE_MAX, &known))
        return NULL;
    const room *place = self->client->followed = self->room;
    const bool needs_save = known < place->save_revision || known > place->stored_revision;
    self->serial = place->serial;
    if (needs_save) {
        post_bulk(self, LETTER_SAVE, place->save);
        known = place->save_revision;
    }
    if (known < room_get_revision(place)) {
        blob *deltas = room_pack_deltas(place, known);
        post_bulk(self, LETTER_DELTAS, deltas);
        blob_release(deltas);
    }
    return json_pack("{sI so sb}", "revision", (json_int_t)room_get_revision(place), "hash",
                     room_describe_hash(self->site, place), "saved", needs_save);
}

static json_t *reply_place(const site *served, const player *placed) {
    return json_pack("{so}", "at", reply_point(vxs_character_get_point(served->profile, &placed->character)));
}

static json_t *op_join(call *self) {
    site *served = self->site;
    client *joiner = self->client;
    uint64_t replaced = 0;
    if (!call_require_room(self) || !request_get_whole(&self->asked, "replaces", UINT32_MAX, &replaced))
        return NULL;
    const user *holder = joiner->user;
    client *former = clients_find(served, (uint32_t)replaced);
    if (former && former != joiner && former->user == holder)
        player_leave(served, former);
    const vxs_point at =
        holder->has_left && holder->last_instance == self->room->number ? holder->last_at : served->spawn;
    vxs_error error;
    if (joiner->player.room != self->room && !player_join(served, joiner, self->room, at, &error))
        return refuse(self, error.message);
    json_t *others = json_array();
    for (size_t index = 0; index < served->client_count; index++)
        if (served->clients[index] != joiner && served->clients[index]->player.room == self->room)
            others = reply_append(others, player_describe(served->clients[index]));
    return reply_set(reply_place(served, &joiner->player), "players", others);
}

static json_t *op_leave(call *self) {
    player_leave(self->site, self->client);
    return json_pack("{sb}", "left", true);
}

static json_t *op_teleport(call *self) {
    uint64_t id = self->client->id;
    vxs_point at;
    vxs_error error;
    if (!request_get_whole(&self->asked, "player", UINT32_MAX, &id) || !request_get_point(&self->asked, "at", &at))
        return NULL;
    client *moved = clients_find(self->site, (uint32_t)id);
    if (!moved || !moved->player.room)
        return refuse(self, "no such player has joined");
    return player_teleport(self->site, &moved->player, at, &error) ? reply_place(self->site, &moved->player)
                                                                   : refuse(self, error.message);
}

static json_t *op_ghost(call *self) {
    request *asked = &self->asked;
    player *holder = &self->client->player;
    const vxs_catalog *catalog = self->site->options.catalog;
    const char *piece = NULL;
    vxs_point at;
    double yaw = 0;
    bool fits = true;
    if (!holder->room)
        return refuse(self, "only a player has a ghost: 'join' first");
    if (!request_get_text(asked, "piece", &piece) || !request_get_number(asked, "yaw", &yaw) ||
        !request_get_switch(asked, "fits", &fits) || (piece && !request_get_point(asked, "at", &at)))
        return NULL;
    if (piece && !(catalog && vxs_catalog_find(catalog, piece).def))
        return refuse(self, "the catalog has no such piece");
    // The largest numbers are rounded up in print, to what other players could not parse.
    if (piece && fmax(fmax(fabs(at.x), fabs(at.y)), fmax(fabs(at.z), fabs(yaw))) > 1e15)
        return refuse(self, "the numbers of 'at' and 'yaw' must be from -1e15 to 1e15");
    const json_int_t id = self->client->id;
    blob_release(holder->ghost);
    holder->ghost = blob_of_json(piece ? json_pack("{ss sI ss so sf sb}", "event", "ghost", "player", id, "piece",
                                                   piece, "at", reply_point(at), "yaw", yaw, "fits", fits)
                                       : json_pack("{ss sI}", "event", "ghost", "player", id));
    holder->has_ghost = piece;
    holder->ghost_due = self->site->tick;
    return json_pack("{sb}", "shown", holder->has_ghost);
}

static json_t *op_spawn(call *self) {
    vxs_point at = self->site->spawn;
    double within = 32 * self->site->world.cell;
    uint64_t count = 1;
    vxs_error error;
    if (!call_require_room(self) || (request_has(&self->asked, "at") && !request_get_point(&self->asked, "at", &at)) ||
        !request_get_number(&self->asked, "within", &within) ||
        !request_get_whole(&self->asked, "count", SERVER_CREATURES_MAX, &count))
        return NULL;
    return creatures_spawn(self->site, self->room, at, within, (uint32_t)count, &error)
               ? json_pack("{sI}", "creatures", (json_int_t)self->room->creatures)
               : refuse(self, error.message);
}

static json_t *op_despawn(call *self) {
    if (!call_require_room(self))
        return NULL;
    creatures_remove(self->site, self->room);
    return json_pack("{si}", "creatures", 0);
}

static json_t *op_report(call *self) {
    uint64_t after, count;
    return request_get_page(&self->asked, &after, &count) ? report_get_page(self->site, after, count) : NULL;
}

static const session_op operations[] = {
    {"sync", op_sync, ROLE_VISITOR, "", "revision, instance, op, tag"},
    {"join", op_join, ROLE_VISITOR, "", "replaces, instance, op, tag"},
    {"leave", op_leave, ROLE_VISITOR, "", "op, tag"},
    {"ghost", op_ghost, ROLE_BUILDER, "build", "piece, at, yaw, fits, op, tag"},
    {"teleport", op_teleport, ROLE_OWNER, "teleport", "player, at, op, tag"},
    {"spawn", op_spawn, ROLE_OWNER, "spawn creatures", "at, within, count, instance, op, tag"},
    {"despawn", op_despawn, ROLE_OWNER, "remove creatures", "instance, op, tag"},
    {"grant", op_grant, ROLE_OWNER, "grant tokens", "role, name, user, op, tag"},
    {"revoke", op_revoke, ROLE_OWNER, "revoke tokens", "user, op, tag"},
    {"users", op_users, ROLE_OWNER, "list the users", "after, count, op, tag"},
    {"report", op_report, ROLE_OWNER, "read the report", "after, count, op, tag"},
};

const session_op *session_find_op(const char *name) {
    for (size_t index = 0; name && index < sizeof operations / sizeof *operations; index++)
        if (strcmp(name, operations[index].name) == 0)
            return &operations[index];
    return NULL;
}

void session_greet(site *self, client *newcomer) {
    const server_options *options = &self->options;
    json_t *rules = json_array(), *ways = json_array();
    for (uint32_t rule = 1; reply_rule_name(rule); rule <<= 1)
        if (client_get_rules(self, newcomer) & rule)
            rules = reply_append(rules, json_string(reply_rule_name(rule)));
    for (const vxs_segment *way = options->keep_open; way < options->keep_open + options->keep_open_count; way++)
        ways = reply_append(ways, json_pack("[oo]", reply_point(way->from), reply_point(way->to)));
    json_t *hello = json_pack(
        "{ss si ss so so? so so si sI}", "event", "hello", "protocol", WIRE_VERSION, "role",
        role_name(newcomer->user->account.role), "world", json_sprintf("%016" PRIx64, self->world.hash), "catalog",
        options->catalog ? json_sprintf("%016" PRIx64, vxs_catalog_get_info(options->catalog).hash) : NULL, "rules",
        rules, "keep_open", ways, "tick_rate", TICK_RATE, "rate", (json_int_t)options->limits.rate);
    json_object_update_new(must(hello), player_describe(newcomer));
    blob *body = blob_of_json(hello);
    client_post(self, newcomer, (letter){LETTER_EVENT, .body = body});
    blob_release(body);
}
