// glTF's accessors. Every kind of number becomes a double, which holds them all exactly.
#include "import/gltf.h"

#include <string.h>

typedef struct layout {
    uint32_t component; ///< VXSI_GLTF_BYTE and the like.
    uint32_t width, count;
    bool normalised;
} layout;

/// Where the elements of a layout lie.
typedef struct source {
    const uint8_t *start;
    size_t stride;
} source;

/// 0 for a type that glTF does not have.
static size_t component_size(uint32_t component) {
    if (component == VXSI_GLTF_BYTE || component == VXSI_GLTF_UNSIGNED_BYTE)
        return 1;
    if (component == VXSI_GLTF_SHORT || component == VXSI_GLTF_UNSIGNED_SHORT)
        return 2;
    return component == VXSI_GLTF_UNSIGNED_INT || component == VXSI_GLTF_FLOAT ? 4 : 0;
}

static bool is_unsigned(uint32_t component) {
    return component == VXSI_GLTF_UNSIGNED_BYTE || component == VXSI_GLTF_UNSIGNED_SHORT ||
           component == VXSI_GLTF_UNSIGNED_INT;
}

static double normalise(const layout *form, double value, double largest) {
    return !form->normalised ? value : value < -largest ? -1 : value / largest;
}

static double read_component(const layout *form, const uint8_t *at) {
    union {
        int16_t signed16;
        uint16_t unsigned16;
        uint32_t unsigned32;
        float real;
    } number;
    switch (form->component) {
    case VXSI_GLTF_BYTE:
        return normalise(form, (int8_t)*at, INT8_MAX);
    case VXSI_GLTF_UNSIGNED_BYTE:
        return normalise(form, *at, UINT8_MAX);
    case VXSI_GLTF_SHORT:
        memcpy(&number, at, 2);
        return normalise(form, number.signed16, INT16_MAX);
    case VXSI_GLTF_UNSIGNED_SHORT:
        memcpy(&number, at, 2);
        return normalise(form, number.unsigned16, UINT16_MAX);
    case VXSI_GLTF_UNSIGNED_INT:
        memcpy(&number, at, 4);
        return normalise(form, number.unsigned32, UINT32_MAX);
    default:
        memcpy(&number, at, 4);
        return number.real;
    }
}

static void read_element(const layout *form, source from, size_t element, double *out) {
    size_t size = component_size(form->component);
    for (size_t part = 0; part < form->width; part++)
        out[part] = read_component(form, from.start + element * from.stride + part * size);
}

/// Finds the elements that the `bufferView` and `byteOffset` of `item` pick, and checks that they are all there.
static bool locate(vxsi_gltf *file, vxsi_gltf_item item, const layout *form, source *found) {
    vxsi_gltf_item view;
    vxsi_gltf_bytes bytes;
    uint32_t offset = 0, stride = 0, element_size = form->width * (uint32_t)component_size(form->component);
    if (!vxsi_gltf_follow(file, item, "bufferView", "bufferViews", &view) ||
        !vxsi_gltf_optional_whole(file, item, "byteOffset", &offset) ||
        !vxsi_gltf_optional_whole(file, view, "byteStride", &stride) || !vxsi_gltf_view(file, view, &bytes))
        return false;
    if (!stride)
        stride = element_size;
    if (stride < element_size)
        return vxsi_gltf_fail(file, item, "its elements of %u bytes lie only %u apart", element_size, stride);
    if (offset + (form->count ? (uint64_t)(form->count - 1) * stride + element_size : 0) > bytes.size)
        return vxsi_gltf_fail(file, item, "it runs past the end of bufferViews[%u]", view.index);
    *found = (source){bytes.start + offset, stride};
    return true;
}

static bool apply_sparse(vxsi_gltf *file, vxsi_gltf_item sparse, layout form, const vxsi_gltf_values *values) {
    vxsi_gltf_item indices = vxsi_gltf_member(sparse, "indices");
    layout index_form = {.width = 1};
    if (!vxsi_gltf_whole(file, sparse, "count", &form.count) ||
        !vxsi_gltf_whole(file, indices, "componentType", &index_form.component))
        return false;
    if (!is_unsigned(index_form.component) || form.count > values->count)
        return vxsi_gltf_fail(file, sparse, "its sparse indices are too many, or are not unsigned integers");
    index_form.count = form.count;
    source places, replacements;
    if (!locate(file, indices, &index_form, &places) ||
        !locate(file, vxsi_gltf_member(sparse, "values"), &form, &replacements))
        return false;
    for (size_t element = 0; element < form.count; element++) {
        size_t place = (size_t)read_component(&index_form, places.start + element * places.stride);
        if (place >= values->count)
            return vxsi_gltf_fail(file, sparse, "it replaces element %zu of only %u", place, values->count);
        read_element(&form, replacements, element, values->numbers + place * form.width);
    }
    return true;
}

static bool decode(vxsi_gltf *file, vxsi_gltf_item accessor, uint32_t width, vxsi_gltf_values *values) {
    const json_t *normalised = json_object_get(accessor.json, "normalized");
    layout form = {.width = width, .normalised = json_is_true(normalised)};
    if (!vxsi_gltf_whole(file, accessor, "componentType", &form.component) ||
        !vxsi_gltf_whole(file, accessor, "count", &form.count))
        return false;
    if (normalised && !json_is_boolean(normalised))
        return vxsi_gltf_fail(file, accessor, "\"normalized\" must be true or false");
    if (!component_size(form.component))
        return vxsi_gltf_fail(file, accessor, "there is no component type %u", form.component);
    source from = {0}; // Without a view, the elements are zeros.
    if ((vxsi_gltf_has(accessor, "bufferView") && !locate(file, accessor, &form, &from)) ||
        !vxsi_gltf_spend(file, (uint64_t)form.count * width))
        return false;
    *values = (vxsi_gltf_values){vxsi_import_borrow(file->import, form.count, width * sizeof(double)), form.count,
                                 width, is_unsigned(form.component) && !form.normalised};
    if (!values->numbers)
        return false;
    for (size_t element = 0; from.start && element < form.count; element++)
        read_element(&form, from, element, values->numbers + element * width);
    vxsi_gltf_item sparse = vxsi_gltf_member(accessor, "sparse");
    return !sparse.json || apply_sparse(file, sparse, form, values);
}

bool vxsi_gltf_accessor(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t width,
                        vxsi_gltf_values *values) {
    const char *type = width == 1 ? "SCALAR" : width == 2 ? "VEC2" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    vxsi_gltf_item accessor;
    if (!vxsi_gltf_follow(file, item, key, "accessors", &accessor))
        return false;
    if (strcmp(vxsi_gltf_text(accessor, "type"), type) != 0)
        return vxsi_gltf_fail(file, accessor, "its type must be %s to serve as %s", type, key);
    vxsi_gltf_values *known = &file->accessors[accessor.index];
    if (!known->numbers && !decode(file, accessor, width, known))
        return false;
    *values = *known;
    return true;
}
