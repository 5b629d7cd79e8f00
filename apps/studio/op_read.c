// Reading a file that is not baked, and the base 64 in which such files cross the socket.
#include "studio/state.h"

#include <stdlib.h>
#include <string.h>

enum { READ_TRIES = 8 };

json_t *base64_of(const void *bytes, size_t size) {
    const size_t capacity = size / 3 * 4 + 8;
    char *text = must(malloc(capacity));
    lws_b64_encode_string(bytes, (int)size, text, (int)capacity);
    json_t *string = must(json_string(text));
    free(text);
    return string;
}

blob *base64_take(task *doing, const char *key) {
    const char *text = NULL;
    if (!request_require(&doing->asked, key) || !request_get_text(&doing->asked, key, &text))
        return NULL;
    const size_t length = strlen(text), capacity = length / 4 * 3 + 8;
    char *bytes = must(malloc(capacity));
    const int size = lws_b64_decode_string_len(text, (int)length, bytes, (int)capacity);
    blob *taken = size < 0 || size > STUDIO_VOLUME_BYTES_MAX ? NULL : blob_make(bytes, (size_t)size);
    if (!taken)
        request_refuse(&doing->asked, "'%s' must be base 64, of up to %d MiB", key, STUDIO_VOLUME_BYTES_MAX >> 20);
    free(bytes);
    return taken;
}

json_t *op_read(studio *self, task *doing) {
    const char *path = self->options.path;
    for (int tries = 0; tries < READ_TRIES; tries++) {
        const document file = document_read(path, doing->kind);
        vxs_error error;
        json_t *reply = (doing->kind == KIND_PLANET ? read_planet : read_volume)(self, &file, &error);
        if (vxs_file_get_stamp(path) != file.file_stamp) {
            json_decref(reply);
            continue;
        }
        if (!reply)
            return task_fail(doing, &error);
        json_object_set_new(reply, "stamp", json_string(file.stamp.text));
        return reply;
    }
    return task_fail_with_code(doing, "changed", "the file keeps changing on disk");
}
