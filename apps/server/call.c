#include "server/call.h"

#include "server/ledger.h"
#include "server/searcher.h"
#include "server/session_ops.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool call_is_op(const call *self, const char *name) {
    return strcmp(json_string_value(json_object_get(self->asked.json, "op")), name) == 0;
}

bool call_require_role(call *self, role least, const char *deed) {
    const role own = self->client->user->account.role;
    if (own >= least)
        return true;
    self->code = "forbidden";
    return request_refuse(&self->asked, "a %s may not %s", role_name(own), deed);
}

bool call_require_room(call *self) {
    return self->room ||
           request_refuse(&self->asked, "instance %" PRIu64 " is not open: an owner's first edit opens it",
                          self->instance_number);
}

bool call_require_disk(call *self) {
    if (!self->site->ledger.is_stuck)
        return true;
    json_t *failure = ledger_describe_failure(self->site);
    self->code = "storage";
    request_refuse(&self->asked, "%s", json_string_value(json_object_get(failure, "error")));
    json_decref(failure);
    return false;
}

static void send_reply(call *self, json_t *reply) {
    if (!reply && self->code)
        reply = json_pack("{sO ss}", "error", self->asked.fault, "code", self->code);
    char *line = must(request_conclude(&self->asked, reply));
    blob *body = blob_make(line, strlen(line));
    client_post(self->site, self->client,
                (letter){LETTER_REPLY, body, self->serial, json_object_get(self->asked.json, "tag")});
    blob_release(body);
    free(line);
}

static bool find_room(call *self) {
    if (!request_get_whole(&self->asked, "instance", REQUEST_WHOLE_MAX, &self->instance_number))
        return false;
    self->room = rooms_find(self->site, self->instance_number);
    return true;
}

/// The ops do not know of it.
static bool take_key(request *asked, char key[KEY_BYTES_MAX + 1]) {
    const char *text = NULL;
    if (!request_get_text(asked, "key", &text))
        return false;
    if (text && (!*text || strlen(text) > KEY_BYTES_MAX))
        return request_refuse(asked, "'key' must be 1 to %d bytes long", KEY_BYTES_MAX);
    snprintf(key, KEY_BYTES_MAX + 1, "%s", text ? text : "");
    json_object_del(asked->json, "key");
    return true;
}

typedef enum progress { ANSWERED, HANDED_ON, PUT_OFF } progress;

static progress run_op(call *self, json_t **reply) {
    request *asked = &self->asked;
    char key[KEY_BYTES_MAX + 1] = "";
    op_effect effect;
    if (!take_key(asked, key) || !request_get_effect(asked, &effect) || !find_room(self))
        return ANSWERED;
    if (effect == OP_CONFIGURES) {
        request_refuse(asked, "the server chooses the owner and the rules");
        return ANSWERED;
    }
    if (!call_check_bounds(self, effect))
        return ANSWERED;
    if (effect == OP_SEARCHES || call_is_wide_move(self)) {
        searcher_ask(self->site, self->client, self->room, asked);
        return HANDED_ON;
    }
    if (effect >= OP_BUILDS && ledger_is_behind(self->site))
        return PUT_OFF;
    *reply = effect == OP_READS ? responder_run(self->site->answers, asked,
                                                &(request_scope){self->room ? self->room->instance : NULL, NULL})
                                : call_edit(self, effect, *key ? key : NULL);
    self->serial = self->room ? self->room->serial : 0;
    return ANSWERED;
}

static progress run_session_op(call *self, const session_op *own, json_t **reply) {
    if (!request_check_keys(&self->asked, own->name, own->keys) || !call_require_role(self, own->least, own->deed) ||
        !find_room(self) || !call_check_bounds(self, OP_READS))
        return ANSWERED;
    const ledger *book = &self->site->ledger;
    const bool reads_accounts = own->answer == op_users || request_has(&self->asked, "user");
    if ((self->room && room_is_tentative(self->room)) || (reads_accounts && book->account_serial > book->settled))
        return PUT_OFF;
    *reply = own->answer(self);
    return ANSWERED;
}

static void take_turn(site *served, client *asker) {
    const int64_t start = clock_now();
    const uint64_t sending_time = served->sending_time;
    const blob *text = client_peek_request(asker);
    call self = {served, .client = asker};
    json_t *reply = NULL;
    progress made = ANSWERED;
    if (request_parse(&self.asked, text->bytes, text->size)) {
        const session_op *own = session_find_op(json_string_value(json_object_get(self.asked.json, "op")));
        made = own ? run_session_op(&self, own, &reply) : run_op(&self, &reply);
    }
    if (made == ANSWERED)
        send_reply(&self, reply);
    request_release(&self.asked);
    asker->waits_for_disk = made == PUT_OFF;
    asker->time->spent += (double)(clock_now() - start);
    // Telling everybody of a request can cost far more than answering it.
    if (asker->user->account.role != ROLE_OWNER)
        asker->time->spent += (double)(served->sending_time - sending_time);
    if (made == PUT_OFF)
        return;
    served->metrics.requests++;
    asker->requests.spent++;
    client_pop_request(asker);
}

bool calls_serve(site *self, int64_t deadline) {
    int64_t now = clock_now();
    for (size_t idle = 0; idle < self->client_count; idle++) {
        client *next = self->clients[self->next_served++ % self->client_count];
        if (!client_has_turn(self, next, now))
            continue;
        take_turn(self, next);
        idle = SIZE_MAX; // Another whole round.
        if ((now = clock_now()) >= deadline)
            return true;
    }
    return false;
}
