#include "export/glb.h"

#include "message.h"
#include "system/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT = 5122, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };
enum { JSON_STYLE = JSON_COMPACT | JSON_REAL_PRECISION(9) }; // Nine digits name any float.

static const struct layout {
    const char *type;
    size_t width;
    int component, target;
    bool has_bounds;
} layouts[VXSI_GLB_USES] = {
    [VXSI_GLB_POSITIONS] = {"VEC3", 3, FLOAT, ARRAY_BUFFER, true},
    [VXSI_GLB_INDICES] = {"SCALAR", 1, UNSIGNED_SHORT, ELEMENT_ARRAY_BUFFER, false},
    [VXSI_GLB_TIMES] = {"SCALAR", 1, FLOAT, 0, true},
    [VXSI_GLB_TRANSLATIONS] = {"VEC3", 3, FLOAT, 0, false},
    [VXSI_GLB_ROTATIONS] = {"VEC4", 4, SHORT, 0, false},
    [VXSI_GLB_NORMALS] = {"VEC3", 3, FLOAT, ARRAY_BUFFER, false},
    [VXSI_GLB_COLOURS] = {"VEC4", 4, UNSIGNED_SHORT, ARRAY_BUFFER, false},
};

void vxsi_glb_begin(vxsi_glb *file) {
    *file = (vxsi_glb){.root = json_pack("{s{ssss}si}", "asset", "version", "2.0", "generator", "voxspan", "scene", 0)};
}

void vxsi_glb_free(vxsi_glb *file) {
    json_decref(file->root);
    for (int use = 0; use < VXSI_GLB_USES; use++)
        free(file->views[use].bytes.items);
}

static void set(vxsi_glb *file, json_t *object, const char *key, json_t *value) {
    file->lacks_memory |= json_object_set_new(object, key, value) != 0;
}

int vxsi_glb_append(vxsi_glb *file, json_t *list, json_t *item) {
    file->lacks_memory |= json_array_append_new(list, item) != 0;
    return (int)json_array_size(list) - 1;
}

int vxsi_glb_add(vxsi_glb *file, const char *list, json_t *item) {
    if (!json_object_get(file->root, list))
        set(file, file->root, list, json_array());
    return vxsi_glb_append(file, json_object_get(file->root, list), item);
}

double vxsi_glb_stored(vxsi_glb_use use, double number) {
    const int component = layouts[use].component;
    return component == FLOAT ? (float)number : component == SHORT ? round(number * INT16_MAX) / INT16_MAX : number;
}

static void put(uint8_t *bytes, uint32_t value, size_t size) {
    for (size_t at = 0; at < size; at++)
        bytes[at] = (uint8_t)(value >> 8 * at);
}

static size_t size_of(int component) {
    return component == SHORT || component == UNSIGNED_SHORT ? 2 : 4;
}

static uint32_t bits_of(int component, double number) {
    if (component != FLOAT)
        return component == SHORT ? (uint32_t)(int32_t)round(number * INT16_MAX) : (uint32_t)number;
    const float narrow = (float)number;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

static json_t *bound_of(vxsi_glb *file, const double *numbers, size_t elements, size_t width, double sign) {
    json_t *bound = json_array();
    for (size_t part = 0; part < width; part++) {
        double most = numbers[part];
        for (size_t index = 1; index < elements; index++)
            most = sign * numbers[index * width + part] > sign * most ? numbers[index * width + part] : most;
        (void)vxsi_glb_append(file, bound, json_real((float)most));
    }
    return bound;
}

int vxsi_glb_accessor(vxsi_glb *file, vxsi_glb_use use, const double *numbers, size_t elements) {
    struct layout layout = layouts[use];
    struct vxsi_glb_view *view = &file->views[use];
    const size_t count = elements * layout.width, offset = view->bytes.count;
    for (size_t index = 0; use == VXSI_GLB_INDICES && index < count; index++)
        if (numbers[index] >= UINT16_MAX) // The last value restarts a strip.
            layout.component = UNSIGNED_INT;
    const size_t size = size_of(layout.component);
    const size_t padded = (count * size + 3) / 4 * 4;
    uint8_t *bytes = file->lacks_memory ? NULL : vxsi_list_extend(&view->bytes, padded, 1);
    file->lacks_memory = !bytes;
    if (!bytes)
        return 0;
    memset(bytes, 0, padded);
    for (size_t index = 0; index < count; index++)
        put(bytes + index * size, bits_of(layout.component, numbers[index]), size);
    if (!offset)
        view->index = (uint32_t)vxsi_glb_add(file, "bufferViews", json_pack("{si}", "buffer", 0));
    json_t *accessor = json_pack("{sisIsisIss}", "bufferView", (int)view->index, "byteOffset", (json_int_t)offset,
                                 "componentType", layout.component, "count", (json_int_t)elements, "type", layout.type);
    if (use == VXSI_GLB_ROTATIONS || use == VXSI_GLB_COLOURS)
        set(file, accessor, "normalized", json_true());
    if (layout.has_bounds) {
        set(file, accessor, "min", bound_of(file, numbers, elements, layout.width, -1));
        set(file, accessor, "max", bound_of(file, numbers, elements, layout.width, 1));
    }
    return vxsi_glb_add(file, "accessors", accessor);
}

uint64_t vxsi_glb_size(const vxsi_glb *file) {
    uint64_t size = json_dumpb(file->root, NULL, 0, JSON_STYLE);
    for (int use = 0; use < VXSI_GLB_USES; use++)
        size += file->views[use].bytes.count;
    return size;
}

/// Lays the views end to end, and returns their length.
static uint64_t describe_buffer(vxsi_glb *file) {
    json_int_t length = 0;
    for (int use = 0; use < VXSI_GLB_USES; use++) {
        const json_int_t size = (json_int_t)file->views[use].bytes.count;
        if (!size)
            continue;
        json_t *view = json_array_get(json_object_get(file->root, "bufferViews"), file->views[use].index);
        set(file, view, "byteOffset", json_integer(length));
        set(file, view, "byteLength", json_integer(size));
        if (layouts[use].target)
            set(file, view, "target", json_integer(layouts[use].target));
        if (layouts[use].target == ARRAY_BUFFER)
            set(file, view, "byteStride",
                json_integer((json_int_t)size_of(layouts[use].component) * (json_int_t)layouts[use].width));
        length += size;
    }
    if (length)
        (void)vxsi_glb_add(file, "buffers", json_pack("{sI}", "byteLength", length));
    return (uint64_t)length;
}

static void write_header(vxsi_output *output, uint64_t number, const char tag[4]) {
    uint8_t bytes[8];
    put(bytes, (uint32_t)number, 4);
    memcpy(bytes + 4, tag, 4);
    (void)vxsi_output_write(output, bytes, sizeof bytes);
}

static vxs_status write_chunks(const vxsi_glb *file, const char *text, uint64_t data_size, const char *path,
                               vxs_error *error) {
    const size_t length = strlen(text), padded = (length + 3) / 4 * 4;
    const uint64_t total = 20 + padded + (data_size ? 8 + data_size : 0);
    if (total > UINT32_MAX)
        return vxsi_fail_file(error, VXS_TOO_LARGE, path, "a GLB file holds less than 4 GB");
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    uint8_t header[12] = {'g', 'l', 'T', 'F', 2};
    put(header + 8, (uint32_t)total, 4);
    (void)vxsi_output_write(&output, header, sizeof header);
    write_header(&output, padded, "JSON");
    (void)vxsi_output_write(&output, text, length);
    (void)vxsi_output_write(&output, "   ", padded - length);
    if (data_size)
        write_header(&output, data_size, "BIN");
    for (int use = 0; use < VXSI_GLB_USES; use++)
        if (file->views[use].bytes.count)
            (void)vxsi_output_write(&output, file->views[use].bytes.items, file->views[use].bytes.count);
    return vxsi_output_commit(&output, error);
}

vxs_status vxsi_glb_write(vxsi_glb *file, const char *path, vxs_error *error) {
    const uint64_t data_size = describe_buffer(file);
    char *text = file->lacks_memory ? NULL : json_dumps(file->root, JSON_STYLE);
    const vxs_status status = text ? write_chunks(file, text, data_size, path, error)
                                   : vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    free(text);
    return status;
}
