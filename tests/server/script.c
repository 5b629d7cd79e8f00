#include "server/script.h"

#include <stdlib.h>
#include <string.h>

json_t *script_ask(script *self, char *text) {
    char *line = responder_answer(self->oracle, text, strlen(text));
    json_t *reply = json_loads(line, 0, NULL);
    assert_non_null(reply);
    free(line);
    free(text);
    return reply;
}

script script_begin(uint64_t seed) {
    script self = {.random = {seed}, .ids = json_array()};
    assert_ok(responder_create(served.world, NULL, &self.oracle, &(vxs_error){0}));
    responder_set_catalog(self.oracle, served.catalog);
    json_decref(script_ask(&self, compose("{`op`: `builder`, `owner`: 1}")));
    return self;
}

void script_end(script *self) {
    responder_destroy(self->oracle);
    json_decref(self->ids);
}

/// `chosen` is one of the ids, or 0.
static char *draw_request(script *self, long long chosen) {
    rng *random = &self->random;
    const int x = random_int(random, -30, 30), z = random_int(random, -30, 30);
    const int yaw = random_chance(random, 0.2) ? random_int(random, 0, 359) : 90 * random_int(random, 0, 3);
    const int kind = random_int(random, json_array_size(self->ids) < 100 ? 0 : 4, 9);
    if (kind < 4)
        return compose("{`op`: `place`, `piece`: `%s`, `at`: [%d, 0, %d], `yaw`: %d}", kind % 2 ? "wall" : "crate", x,
                       z, yaw);
    if (kind == 4)
        return compose("{`op`: `add`, `min`: [%d, 0, %d], `max`: [%d, 2, %d]}", x, z, x + 1, z + 2);
    if (kind < 7)
        return compose("{`op`: `move_piece`, `id`: %lld, `at`: [%d, 0, %d], `yaw`: %d}", chosen, x, z, yaw);
    return compose("{`op`: `%s`, `id`: %lld}", kind == 7 ? "break" : "remove", chosen);
}

json_t *script_edit(script *self) {
    for (;;) {
        const size_t index = random_bits(&self->random) % (json_array_size(self->ids) + 1);
        char *text = draw_request(self, json_integer_value(json_array_get(self->ids, index)));
        json_t *asked = json_loads(text, 0, NULL), *reply = script_ask(self, text);
        if (json_object_get(reply, "error") || json_object_get(reply, "refused")) {
            json_decref(asked);
            json_decref(reply);
            continue;
        }
        if (json_object_get(asked, "id"))
            json_array_remove(self->ids, index);
        if (strcmp(text_of(asked, "op"), "remove") != 0)
            json_array_append(self->ids, json_object_get(reply, "id"));
        json_t *hashed = script_ask(self, compose("{`op`: `hash`}"));
        json_t *step =
            json_pack("{so so sO}", "request", asked, "reply", reply, "hash", json_object_get(hashed, "hash"));
        json_decref(hashed);
        return step;
    }
}

void script_post(guest *sender, const json_t *step, const char *key) {
    json_t *asked = json_copy(json_object_get(step, "request"));
    if (key)
        json_object_set_new(asked, "key", json_string(key));
    char *text = json_dumps(asked, 0);
    post(sender, "%s", text);
    free(text);
    json_decref(asked);
}

void assert_same_reply(const json_t *got, const json_t *want) {
    json_t *bare = json_deep_copy(got);
    json_object_del(bare, "revision");
    json_object_del(bare, "repeated");
    assert_that(json_equal(bare, want), "got %s, not %s", json_dumps(got, 0), json_dumps(want, 0));
    json_decref(bare);
}
