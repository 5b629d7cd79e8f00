// Typed reading of glTF's JSON.
#include "import/gltf.h"

#include <stdarg.h>
#include <stdio.h>

void vxsi_gltf_report(vxsi_gltf *file, vxs_status status, vxsi_gltf_item item, const char *format, ...) {
    char place[64] = "", cause[sizeof file->import->error.message];
    if (item.array)
        (void)snprintf(place, sizeof place, "%s[%u]: ", item.array, item.index);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    vxsi_report(&file->import->error, status, file->import->path, "%s%s%s", place, cause,
                status == VXS_CORRUPT ? "; copy or export the file again" : "");
}

vxsi_gltf_item vxsi_gltf_member(vxsi_gltf_item item, const char *key) {
    item.json = json_object_get(item.json, key);
    return item;
}

vxsi_gltf_item vxsi_gltf_extension(vxsi_gltf_item item, const char *name) {
    return vxsi_gltf_member(vxsi_gltf_member(item, "extensions"), name);
}

bool vxsi_gltf_has(vxsi_gltf_item item, const char *key) {
    return json_object_get(item.json, key) != NULL;
}

const char *vxsi_gltf_text(vxsi_gltf_item item, const char *key) {
    const char *text = json_string_value(json_object_get(item.json, key));
    return text ? text : "";
}

bool vxsi_gltf_array(vxsi_gltf *file, vxsi_gltf_item item, const char *key, const json_t **array) {
    *array = json_object_get(item.json, key);
    return !*array || json_is_array(*array) || vxsi_gltf_fail(file, item, "\"%s\" must be an array", key);
}

static bool to_whole(const json_t *json, uint32_t *value) {
    double number = json_number_value(json);
    if (!json_is_number(json) || number < 0 || number > UINT32_MAX)
        return false;
    *value = (uint32_t)number;
    return *value == number;
}

bool vxsi_gltf_whole(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t *value) {
    return to_whole(json_object_get(item.json, key), value) ||
           vxsi_gltf_fail(file, item, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX);
}

bool vxsi_gltf_optional_whole(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t *value) {
    return !vxsi_gltf_has(item, key) || vxsi_gltf_whole(file, item, key, value);
}

bool vxsi_gltf_reals(vxsi_gltf *file, vxsi_gltf_item item, const char *key, size_t count, double *values) {
    const json_t *array = json_object_get(item.json, key);
    if (!array)
        return true;
    bool sound = json_is_array(array) && json_array_size(array) == count;
    for (size_t index = 0; sound && index < count; index++) {
        sound = json_is_number(json_array_get(array, index));
        values[index] = json_number_value(json_array_get(array, index));
    }
    return sound || vxsi_gltf_fail(file, item, "\"%s\" must be an array of %zu numbers", key, count);
}

bool vxsi_gltf_resolve(vxsi_gltf *file, vxsi_gltf_item item, const json_t *reference, const char *array,
                       vxsi_gltf_item *entry) {
    *entry = (vxsi_gltf_item){.array = array};
    if (!to_whole(reference, &entry->index))
        return vxsi_gltf_fail(file, item, "an index into \"%s\" is missing, or is not a whole number", array);
    entry->json = json_array_get(json_object_get(file->root.json, array), entry->index);
    return json_is_object(entry->json) || vxsi_gltf_fail(file, item, "%s[%u] does not exist", array, entry->index);
}

bool vxsi_gltf_follow(vxsi_gltf *file, vxsi_gltf_item item, const char *key, const char *array, vxsi_gltf_item *entry) {
    return vxsi_gltf_resolve(file, item, json_object_get(item.json, key), array, entry);
}
