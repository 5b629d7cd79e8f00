#include "glb.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_t *parse_keys(const char *keys) {
    char *text;
    assert_that(asprintf(&text, "{%s}", keys) > 0, "no memory");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_error_t flaw;
    json_t *json = json_loads(text, 0, &flaw);
    assert_that(json, "%s in %s", flaw.text, text);
    free(text);
    return json;
}

static char *compose(const char *changes, size_t buffer_size) {
    json_t *root = parse_keys("'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
                              "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
                              "'accessors': [" PLAIN_ACCESSOR "], 'bufferViews': [" PLAIN_VIEW "]");
    json_object_set_new(root, "buffers", json_pack("[{si}]", "byteLength", (int)buffer_size));
    json_t *changed = parse_keys(changes), *value;
    const char *key;
    json_object_foreach(changed, key, value) {
        assert_int_equal(json_is_null(value) ? json_object_del(root, key) : json_object_set(root, key, value), 0);
    }
    char *text = json_dumps(root, JSON_COMPACT);
    assert_that(text, "no memory");
    json_decref(changed);
    json_decref(root);
    return text;
}

const char *save_glb(const char *changes, const void *data, size_t size) {
    static const float corners[] = {PLAIN_TRIANGLE};
    char *text = compose(changes, sizeof corners + size);
    uint32_t text_size = (strlen(text) + 3) & ~3U, data_size = (sizeof corners + size + 3) & ~3U;
    uint32_t header[] = {0x46546C67, 2, 28 + text_size + data_size, text_size, 0x4E4F534A};
    uint32_t data_header[] = {data_size, 0x004E4942};
    char *file = calloc(header[2], 1);
    assert_that(file, "no memory");
    memcpy(file, header, sizeof header);
    (void)snprintf(file + 20, text_size + 1, "%-*s", (int)text_size, text);
    memcpy(file + 20 + text_size, data_header, sizeof data_header);
    memcpy(file + 28 + text_size, corners, sizeof corners);
    if (size)
        memcpy(file + 28 + text_size + sizeof corners, data, size);
    save_bytes("level.glb", file, header[2]);
    free(file);
    free(text);
    return "level.glb";
}

const char *save_gltf(const char *name, const char *changes) {
    char *text = compose(changes, 0);
    save_text(name, text);
    free(text);
    return name;
}
