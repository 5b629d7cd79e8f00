#include "studio/document.h"

#include "studio/studio.h"
#include "voxspan/host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

stamp stamp_of_number(uint64_t number) {
    stamp made;
    snprintf(made.text, sizeof made.text, "%016" PRIx64, number);
    return made;
}

stamp stamp_of_bytes(const blob *bytes) {
    return stamp_of_number(XXH3_64bits(bytes->bytes, bytes->size));
}

const char *document_get_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t measure_mark(const char *text) {
    return strncmp(text, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK - 1) == 0 ? sizeof BYTE_ORDER_MARK - 1 : 0;
}

static bool starts_as_world(const char *path) {
    char start[VXS_FILE_START_BYTES];
    size_t size;
    uint64_t head_size;
    const int file = open_regular(path, &size);
    if (file < 0)
        return false;
    const bool is_read = read(file, start, sizeof start) == sizeof start;
    close(file);
    return is_read && vxs_file_get_head_size(start, sizeof start, &head_size, NULL) == VXS_OK;
}

document_kind document_guess_kind(const char *path) {
    const char *dot = strrchr(document_get_name(path), '.');
    if (vxs_file_is_volume(path))
        return KIND_VOLUME;
    if (vxs_planet_file_get_kind(path) != VXS_PLANET_FILE_NONE)
        return KIND_PLANET;
    if (starts_as_world(path) || (dot && strcasecmp(dot, ".vxs") == 0))
        return KIND_WORLD;
    return dot && strcasecmp(dot, ".json") == 0 ? KIND_SCENE : KIND_MESH;
}

static void note_failure(document *self, const char *path) {
    const int cause = errno;
    self->stamp = cause == ENOENT ? (stamp){"missing"} : (stamp){"unreadable"};
    if (cause == EFBIG)
        fail_with(&self->error, "%s: the studio opens text of up to %d MiB; move long lists into .jsonl files", path,
                  STUDIO_TEXT_BYTES_MAX >> 20);
    else
        fail_with(&self->error, "%s: cannot read: %s", path, strerror(cause));
}

static void read_text(document *self, const char *path) {
    blob *bytes = blob_of_file(path, STUDIO_TEXT_BYTES_MAX);
    self->is_writable = bytes ? access(path, W_OK) == 0 : errno == ENOENT;
    if (!bytes) {
        note_failure(self, path);
        return;
    }
    self->stamp = stamp_of_bytes(bytes);
    const size_t mark = measure_mark(bytes->bytes);
    self->has_mark = mark;
    if (strlen(bytes->bytes) == bytes->size && is_utf8(bytes->bytes))
        self->text = blob_make(bytes->bytes + mark, bytes->size - mark);
    else
        fail_with(&self->error, "%s: the text is not UTF-8; save it as that", path);
    blob_release(bytes);
}

/// Text that is broken off before its "pieces" stays what it was.
static void judge_text(document *self) {
    json_t *json = json_loadb(self->text->bytes, self->text->size, 0, NULL);
    self->seems_whole = json;
    if (json)
        self->kind = json_object_get(json, "pieces") ? KIND_CATALOG : KIND_SCENE;
    else if (strstr(self->text->bytes, "\"pieces\""))
        self->kind = KIND_CATALOG;
    json_decref(json);
}

/// These may be far too large to hash at each change.
static void glance_at_binary(document *self, const char *path) {
    size_t size;
    const int file = open_regular(path, &size);
    if (file < 0) {
        note_failure(self, path);
        return;
    }
    close(file);
    self->stamp = stamp_of_number(self->file_stamp);
    self->seems_whole = size;
    if (self->kind != KIND_MESH)
        return;
    static const char before[] = "{\n  \"meshes\": [{\"file\": ", after[] = "}]\n}\n";
    json_t *string = must(json_string(document_get_name(path)));
    char *quoted = must(json_dumps(string, JSON_ENCODE_ANY));
    self->text = blob_make(before, strlen(before));
    blob_append(&self->text, quoted, strlen(quoted));
    blob_append(&self->text, after, strlen(after));
    free(quoted);
    json_decref(string);
}

/// One that is missing is yet to be made. It is saved over, so it is known by its bytes, which a coarse clock cannot
/// hide and a touch does not change.
static void read_binary(document *self, const char *path) {
    if (!self->file_stamp) {
        self->stamp = (stamp){"missing"};
        self->is_writable = true;
        return;
    }
    glance_at_binary(self, path);
    self->is_writable = access(path, W_OK) == 0;
    blob *bytes = self->error.status ? NULL : blob_of_file(path, DOCUMENT_HASHED_BYTES_MAX);
    if (bytes)
        self->stamp = stamp_of_bytes(bytes);
    blob_release(bytes);
}

document document_read(const char *path, document_kind kind) {
    document self = {kind, .file_stamp = vxs_file_get_stamp(path)};
    if (kind == KIND_VOLUME || kind == KIND_PLANET) {
        read_binary(&self, path);
        return self;
    }
    if (kind == KIND_MESH || kind == KIND_WORLD) {
        glance_at_binary(&self, path);
        return self;
    }
    read_text(&self, path);
    if (self.text)
        judge_text(&self);
    return self;
}
