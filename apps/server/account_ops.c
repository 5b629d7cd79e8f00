// The ops that give and take tokens.
#include "requests/reply.h"
#include "server/ledger.h"
#include "server/session_ops.h"

#include <string.h>

static json_t *describe(const account *holder) {
    return must(json_pack("{sI ss ss sb}", "user", (json_int_t)holder->id, "name", holder->name, "role",
                          role_name(holder->role), "revoked", !holder->has_token));
}

static bool get_account(call *self, account *found) {
    uint64_t id = 0;
    if (!request_require(&self->asked, "user") || !request_get_whole(&self->asked, "user", REQUEST_WHOLE_MAX, &id))
        return false;
    const user *known = users_find(&self->site->users, id);
    if (!known)
        return request_refuse(&self->asked, "there is no such user: see 'users'");
    *found = known->account;
    return id != FIRST_OWNER ||
           request_refuse(&self->asked,
                          "the first owner's token is in a file beside the database: delete that and restart");
}

static bool get_role(request *asked, role *named) {
    const char *name = "";
    if (!request_get_text(asked, "role", &name))
        return false;
    for (*named = ROLE_VISITOR; *named <= ROLE_OWNER; ++*named)
        if (strcmp(name, role_name(*named)) == 0)
            return true;
    return request_refuse(asked, "'role' must be \"owner\", \"builder\" or \"visitor\"");
}

static bool get_name(request *asked, account *holder) {
    const char *name = NULL;
    if (!request_get_text(asked, "name", &name))
        return false;
    return !name || (size_t)snprintf(holder->name, sizeof holder->name, "%s", name) < sizeof holder->name ||
           request_refuse(asked, "'name' may be at most %d bytes long", NAME_BYTES_MAX);
}

json_t *op_grant(call *self) {
    request *asked = &self->asked;
    user_table *users = &self->site->users;
    account holder = {.id = users->count + 1};
    char token[TOKEN_LENGTH + 1];
    const bool is_known = request_has(asked, "user");
    if ((is_known && !get_account(self, &holder)) || !get_role(asked, &holder.role) || !get_name(asked, &holder) ||
        !call_require_disk(self))
        return NULL;
    if (holder.id > USERS_MAX) {
        self->code = "limit";
        request_refuse(asked, "the limit of %d users is reached; grant a revoked one's 'user' again", USERS_MAX);
        return NULL;
    }
    if (!account_draw_token(&holder, token)) {
        request_refuse(asked, "the system gave no random numbers");
        return NULL;
    }
    users_reserve(users, holder.id);
    self->serial = ledger_post_account(self->site, &holder);
    return json_pack("{sI ss}", "user", (json_int_t)holder.id, "token", token);
}

json_t *op_revoke(call *self) {
    account holder;
    if (!get_account(self, &holder) || !call_require_disk(self))
        return NULL;
    holder.has_token = false;
    self->serial = ledger_post_account(self->site, &holder);
    return json_pack("{sb}", "revoked", true);
}

json_t *op_users(call *self) {
    const user_table *users = &self->site->users;
    uint64_t after, count;
    if (!request_get_page(&self->asked, &after, &count))
        return NULL;
    json_t *list = json_array();
    for (uint64_t id = after + 1; id <= users->count; id++) {
        const user *known = users_find(users, id);
        if (known && json_array_size(list) == count)
            return json_pack("{so sI}", "users", list, "next", (json_int_t)id - 1);
        if (known)
            list = reply_append(list, describe(&known->account));
    }
    return json_pack("{so}", "users", list);
}
