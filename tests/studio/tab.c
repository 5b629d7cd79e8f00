#include "studio/tab.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void save_level(void) {
    save_box("floor.obj", 40, 1, 40);
    unlink("level.json");
    save_json("level.json", "{'meshes': [{'file': 'floor.obj'}]}");
}

guest *open_studio(const char *arguments) {
    char *command = compose("voxspan studio %s --no-open", arguments);
    served_start(command);
    free(command);
    return enter(served.token);
}

void post_draft(guest *self, const char *op, const char *stamp, int tag, const char *text) {
    char *draft = compose("%s", text);
    json_t *request = json_pack("{ss ss* si ss}", "op", op, "stamp", stamp, "tag", tag, "text", draft);
    char *line = json_dumps(request, 0);
    assert_true(websocket_send(&self->link, FRAME_TEXT | FRAME_LAST, line, strlen(line)));
    free(line);
    json_decref(request);
    free(draft);
}

const json_t *try_bake(guest *self, const char *text) {
    post_draft(self, "bake", NULL, 0, text);
    return next_reply(self);
}

const json_t *try_save(guest *self, const char *stamp, const char *text) {
    post_draft(self, "save", stamp, 0, text);
    return next_reply(self);
}

const json_t *bake(guest *self, const char *text) {
    const json_t *reply = text ? try_bake(self, text) : ask(self, "{`op`: `bake`}");
    text_of(reply, "world");
    return reply;
}

const json_t *next_file(guest *self) {
    while (!json_array_size(self->events))
        assert_true(hear(self));
    json_decref(self->hello);
    self->hello = json_incref(json_array_get(self->events, 0));
    json_array_remove(self->events, 0);
    return self->hello;
}

page fetch(const char *route, const char *hash) {
    char *target = compose("%s?hash=%s&token=%s", route, hash, served.token);
    const page got = served_get(target, "");
    free(target);
    return got;
}

void assert_bakes_like(const json_t *reply, const char *path) {
    char *command = compose("voxspan bake %s -o oracle.vxs --no-cache", path);
    run(0, command);
    free(command);
    size_t size;
    char *file = load_bytes("oracle.vxs", &size);
    const page got = fetch("/world", text_of(reply, "world"));
    assert_int_equal(whole_of(reply, "size"), size);
    assert_int_equal(got.size, size);
    assert_memory_equal(got.body, file, size);
    free(file);
}

void assert_file_is(const char *path, const char *text) {
    size_t size;
    char *found = load_bytes(path, &size), *wanted = compose("%s", text);
    assert_string_equal(found, wanted);
    free(found);
    free(wanted);
}

const char *base64_of_file(const char *name) {
    static char text[1 << 17];
    size_t size;
    char *file = load_bytes(name, &size);
    assert_true(size < sizeof text / 2);
    EVP_EncodeBlock((uint8_t *)text, (const uint8_t *)file, (int)size);
    free(file);
    return text;
}
