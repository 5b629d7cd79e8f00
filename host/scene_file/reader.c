// What the parts of the scene reader share.
#include "scene_file/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool vxsi_scene_begin(vxsi_scene_reader *reader, vxs_desk *desk, vxs_draft draft) {
    *reader = (vxsi_scene_reader){.path = draft.path,
                                  .draft = draft,
                                  .desk = desk,
                                  .source = draft.path,
                                  .file = calloc(1, sizeof *reader->file),
                                  .scale = 1,
                                  .material_ids = json_object(),
                                  .model_ids = json_object()};
    vxsi_desk_begin(desk);
    return vxsi_scene_checked(reader, reader->material_ids && reader->model_ids ? reader->file : NULL);
}

void vxsi_scene_end(vxsi_scene_reader *reader) {
    vxsi_desk_end(reader->desk, reader->error.status == VXS_OK);
    json_decref(reader->schema);
    json_decref(reader->material_ids);
    json_decref(reader->model_ids);
    vxsi_scene_empty_kits(reader);
    free(reader->kits.items);
    free(reader->rules.items);
    vxsi_blocks_free(&reader->scratch);
}

bool vxsi_scene_fail(vxsi_scene_reader *reader, vxs_status status, const char *format, ...) {
    char cause[sizeof reader->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    vxsi_report(&reader->error, status, reader->source, "%s%s%s", reader->place, *reader->place ? ": " : "", cause);
    return false;
}

void *vxsi_scene_checked(vxsi_scene_reader *reader, void *memory) {
    if (!memory)
        vxsi_report(&reader->error, VXS_NO_MEMORY, reader->path, "out of memory");
    return memory;
}

void *vxsi_scene_append(vxsi_scene_reader *reader, vxsi_list *list, size_t item_size) {
    void *item = vxsi_scene_checked(reader, vxsi_list_extend(list, 1, item_size));
    return item ? memset(item, 0, item_size) : NULL;
}

const char *vxsi_scene_keep_text(vxsi_scene_reader *reader, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = vxsi_scene_checked(reader, vxsi_blocks_add(&reader->file->blocks, size, 1));
    if (text)
        (void)vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

/// A path typed as "art\town.glb" has a tab in it by now, which no file's name has.
char *vxsi_scene_resolve(vxsi_scene_reader *reader, const char *name) {
    static const char controls[] = "\b\f\n\r\t", letters[] = "bfnrt";
    const char *slash = strrchr(reader->path, '/');
    size_t used = slash && *name != '/' ? (size_t)(slash + 1 - reader->path) : 0;
    char *path = vxsi_scene_checked(reader, calloc(used + 2 * strlen(name) + 1, 1));
    if (!path)
        return NULL;
    memcpy(path, reader->path, used);
    for (; *name; name++) {
        const char *control = strchr(controls, *name);
        path[used++] = (char)(control || *name == '\\' ? '/' : *name);
        if (control)
            path[used++] = letters[control - controls];
    }
    return path;
}

bool vxsi_scene_material(vxsi_scene_reader *reader, const char *name, uint32_t *material) {
    enum { LONGEST_NAME = 255 };
    name = name && *name ? name : "default";
    const json_t *known = json_object_get(reader->material_ids, name);
    *material = known ? (uint32_t)json_integer_value(known) : (uint32_t)reader->file->materials.count;
    if (known)
        return true;
    if (strlen(name) > LONGEST_NAME)
        return vxsi_scene_fail(reader, VXS_INVALID, "the name of a material has over %d bytes; shorten it",
                               LONGEST_NAME);
    if (*material == VXSI_MODEL_MOST_MATERIALS)
        return vxsi_scene_fail(reader, VXS_TOO_LARGE, "there are more than %d materials; merge some by rules",
                               VXSI_MODEL_MOST_MATERIALS);
    vxs_material *added = vxsi_scene_append(reader, &reader->file->materials, sizeof *added);
    if (added)
        added->name = vxsi_scene_keep_text(reader, "%s", name);
    return added && added->name &&
           vxsi_scene_checked(reader,
                              json_object_set_new(reader->material_ids, name, json_integer(*material)) ? NULL : added);
}
