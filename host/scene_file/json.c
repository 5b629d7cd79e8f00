// From a scene's files to JSON values, and from those to numbers.
#include "scene_file/reader.h"
#include "system/file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 28 };

/// Reads a file's text, without a byte order mark. The caller passes `*block` to free().
static const char *read_text(vxsi_scene_reader *reader, const char *path, char **block, size_t *size) {
    vxsi_contents contents;
    const vxs_status status = vxsi_contents_read(path, MOST_BYTES, &contents, &reader->error);
    *block = contents.bytes;
    if (status || vxsi_text_begin(path, &contents, &reader->error))
        return NULL;
    *size = contents.size;
    return contents.bytes;
}

static const char *take_draft(vxsi_scene_reader *reader, char **block, size_t *size) {
    const vxs_draft draft = reader->draft;
    *block = NULL;
    if (draft.size > MOST_BYTES) {
        vxsi_scene_fail(reader, VXS_TOO_LARGE, "the text is past the limit of %d MiB; split it", MOST_BYTES >> 20);
        return NULL;
    }
    vxsi_contents contents = { *block = vxsi_scene_checked(reader, calloc(draft.size + 1, 1)), draft.size};
    if (!*block)
        return NULL;
    memcpy(*block, draft.text, draft.size);
    if (vxsi_text_begin(draft.path, &contents, &reader->error))
        return NULL;
    *size = contents.size;
    return contents.bytes;
}

static const char *cure_for(const json_error_t *fault, const char *text, size_t size) {
    const char *last = fault->position > 0 && (size_t)fault->position <= size ? text + fault->position - 1 : "";
    if (strstr(fault->text, "invalid escape"))
        return "write paths with /";
    if (json_error_code(fault) == json_error_invalid_utf8)
        return "save the file as UTF-8";
    if (json_error_code(fault) == json_error_duplicate_key)
        return "keep one, or join the two";
    if (json_error_code(fault) == json_error_numeric_overflow)
        return "use a smaller number, or put it in quotes if it is a seed";
    if (strstr(fault->text, "'/'") || strstr(fault->text, "'#'"))
        return "JSON has no comments, but any object here may have a \"note\"";
    if (strstr(fault->text, "'<'"))
        return "resolve the merge conflict";
    return *last == '}' || *last == ']' ? "look for a comma too many, or a bracket too few"
                                        : "look for a missing comma, colon, quote or bracket";
}

json_t *vxsi_scene_parse(vxsi_scene_reader *reader, const char *text, size_t size, size_t line) {
    json_error_t fault;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (!value)
        vxsi_report(&reader->error, VXS_CORRUPT, reader->source, "line %zu, column %d: %s; %s",
                    line + (size_t)(fault.line > 0 ? fault.line - 1 : 0), fault.column, fault.text,
                    cure_for(&fault, text, size));
    return value;
}

/// Says so if the file is of another kind, which its first unknown key would not.
static bool check_kind(vxsi_scene_reader *reader, const json_t *json) {
    const bool wants_catalog = json_object_get(json_object_get(reader->schema, "properties"), "pieces");
    if (json_object_get(json, "asset"))
        return vxsi_scene_fail(reader, VXS_UNSUPPORTED, "this is glTF, not a %s",
                               wants_catalog ? "catalog; name it as the \"mesh\" of a piece"
                                             : "scene; end its name in .gltf");
    return wants_catalog || !json_object_get(json, "pieces") ||
           vxsi_scene_fail(reader, VXS_INVALID, "a scene has no key \"pieces\"; 'voxspan catalog' reads catalogs");
}

json_t *vxsi_scene_load(vxsi_scene_reader *reader, const char *schema) {
    char *block;
    size_t size;
    const char *text =
        reader->draft.text ? take_draft(reader, &block, &size) : read_text(reader, reader->path, &block, &size);
    json_t *json = text ? vxsi_scene_parse(reader, text, size, 1) : NULL;
    free(block);
    reader->owner = reader->schema = json ? vxsi_scene_checked(reader, json_loads(schema, 0, NULL)) : NULL;
    if (reader->schema && check_kind(reader, json) && vxsi_scene_validate(reader, json, reader->schema))
        return json;
    json_decref(json);
    return NULL;
}

static bool read_lines(vxsi_scene_reader *reader, const char *text, size_t size, json_t *schema,
                       vxsi_item_reader *read) {
    bool is_sound = true;
    size_t line = 1;
    for (const char *end = text + size; text < end && is_sound; line++) {
        const char *stop = memchr(text, '\n', (size_t)(end - text));
        const size_t length = (size_t)((stop ? stop : end) - text);
        if (strspn(text, " \t\r") < length) {
            (void)snprintf(reader->place, sizeof reader->place, "line %zu", line);
            reader->item.line = (uint32_t)line;
            reader->item.text = text;
            json_t *item = vxsi_scene_parse(reader, text, length, line);
            is_sound = item && vxsi_scene_validate(reader, item, schema) && read(reader, item);
            json_decref(item);
        }
        text += length + 1;
    }
    return is_sound;
}

static bool include(vxsi_scene_reader *reader, const char *key, const char *name, vxsi_item_reader *read) {
    json_t *schema = json_object_get(json_object_get(json_object_get(reader->owner, "properties"), key), "items");
    reader->item.file = vxsi_scene_keep_text(reader, "%s", name);
    char *path = reader->item.file ? vxsi_scene_resolve(reader, name) : NULL, *block = NULL;
    size_t size = 0;
    if (!path || !vxsi_scene_note_file(reader, path)) {
        free(path);
        return false;
    }
    const char *text = read_text(reader, path, &block, &size);
    // A list whose last line was deleted is an empty file.
    bool is_sound = text || vxsi_file_is_empty(path);
    if (is_sound)
        reader->error.status = VXS_OK;
    else
        vxsi_scene_fail(reader, reader->error.status, "%s", reader->error.message);
    reader->source = path;
    is_sound = is_sound && (!text || read_lines(reader, text, size, schema, read));
    reader->source = reader->path;
    free(block);
    free(path);
    return is_sound;
}

bool vxsi_scene_each(vxsi_scene_reader *reader, json_t *object, const char *key, vxsi_item_reader *read) {
    const json_t *items = json_object_get(object, key);
    char outer[sizeof reader->place];
    memcpy(outer, reader->place, sizeof outer);
    for (size_t index = 0; index < json_array_size(items); index++) {
        json_t *item = json_array_get(items, index);
        (void)snprintf(reader->place, sizeof reader->place, "%.100s%s%s[%zu]", outer, *outer ? "." : "", key, index);
        reader->item = (vxs_item_source){.entry = (uint32_t)index};
        if (!(json_is_string(item) ? include(reader, key, json_string_value(item), read) : read(reader, item)))
            return false;
    }
    memcpy(reader->place, outer, sizeof outer);
    return true;
}

const char *vxsi_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double vxsi_json_number(const json_t *object, const char *key, double usual) {
    const json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : usual;
}

void vxsi_json_numbers(const json_t *value, double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const json_t *number = json_is_array(value) ? json_array_get(value, index) : value;
        numbers[index] = number ? json_number_value(number) : numbers[index];
    }
}

vxs_point vxsi_json_point(const json_t *value) {
    double numbers[3] = {0};
    vxsi_json_numbers(value, numbers, 3);
    return (vxs_point){numbers[0], numbers[1], numbers[2]};
}

uint32_t vxsi_json_choice(const json_t *object, const char *key, const char *const *names) {
    const char *text = vxsi_json_text(object, key);
    for (uint32_t index = 0; text && names[index]; index++)
        if (strcmp(text, names[index]) == 0)
            return index;
    return 0;
}

uint32_t vxsi_json_layer(const json_t *object) {
    static const char *const names[] = {"ground", "air_wall", "water", NULL};
    return json_object_get(object, "layer") ? 1U << vxsi_json_choice(object, "layer", names) : 0;
}

uint32_t vxsi_json_frame(const json_t *object) {
    static const char *const names[] = {"gltf", "unity", "unreal", NULL};
    return vxsi_json_choice(object, "frame", names);
}
