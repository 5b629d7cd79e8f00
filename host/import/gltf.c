// glTF 2.0: the GLB container, the JSON, and the extensions that a file may require.
#include "import/gltf.h"
#include "import/readers.h"

#include <stdlib.h>
#include <string.h>

static bool split_glb(vxsi_gltf *file, vxsi_gltf_bytes *text) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    vxsi_gltf_bytes whole = *text;
    uint32_t header[3];
    if (whole.size < HEADER + CHUNK_HEADER)
        return vxsi_gltf_fail(file, file->root, "the file is cut short");
    memcpy(header, whole.start, sizeof header);
    if (header[1] != 2)
        return vxsi_gltf_refuse(file, file->root, "this is GLB version %u; export it as glTF 2.0", header[1]);
    size_t end = header[2];
    if (end > whole.size)
        return vxsi_gltf_fail(file, file->root, "the file is cut short, at %zu of %zu bytes", whole.size, end);
    *text = (vxsi_gltf_bytes){0};
    for (size_t at = HEADER; at + CHUNK_HEADER <= end;) {
        uint32_t size;
        memcpy(&size, whole.start + at, sizeof size);
        const uint8_t *type = whole.start + at + sizeof size;
        at += CHUNK_HEADER;
        if (size > end - at)
            return vxsi_gltf_fail(file, file->root, "a chunk runs past the end of the file");
        if (!text->start && !memcmp(type, "JSON", 4))
            *text = (vxsi_gltf_bytes){whole.start + at, size};
        if (!file->binary_chunk.start && !memcmp(type, "BIN", 4))
            file->binary_chunk = (vxsi_gltf_bytes){whole.start + at, size};
        at += size;
    }
    while (text->size && !text->start[text->size - 1]) // Some exporters pad with zeros, not spaces.
        text->size--;
    return text->start || vxsi_gltf_fail(file, file->root, "there is no JSON chunk");
}

/// Those that are read, then those that change no triangle. A last underscore stands for a whole family.
static bool is_supported(const char *extension) {
    static const char *const names[] = {"KHR_mesh_quantization",
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "EXT_mesh_gpu_instancing",
                                        "KHR_draco_mesh_compression",
                                        "KHR_materials_",
                                        "EXT_materials_",
                                        "ADOBE_materials_",
                                        "KHR_texture_",
                                        "EXT_texture_",
                                        "MSFT_texture_",
                                        "MSFT_packing_",
                                        "KHR_lights_",
                                        "EXT_lights_",
                                        "KHR_techniques_webgl",
                                        "KHR_animation_pointer",
                                        "KHR_node_visibility",
                                        "KHR_xmp_json_ld"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        size_t length = strlen(names[index]);
        if (!strncmp(extension, names[index], length) && (names[index][length - 1] == '_' || !extension[length]))
            return true;
    }
    return false;
}

static bool check_requirements(vxsi_gltf *file) {
    const char *version = vxsi_gltf_text(vxsi_gltf_member(file->root, "asset"), "version");
    if (!*version)
        return vxsi_gltf_fail(file, file->root, "this JSON is not glTF, as it has no text under asset.version");
    if (version[0] != '2' || (version[1] && version[1] != '.'))
        return vxsi_gltf_refuse(file, file->root, "this is glTF %.20s; export it as glTF 2.0", version);
    const json_t *required;
    if (!vxsi_gltf_array(file, file->root, "extensionsRequired", &required))
        return false;
    for (size_t index = 0; index < json_array_size(required); index++) {
        const char *name = json_string_value(json_array_get(required, index));
        if (!name)
            return vxsi_gltf_fail(file, file->root, "\"extensionsRequired\" must hold names");
        if (!is_supported(name))
            return vxsi_gltf_refuse(file, file->root, "the extension %.100s is not supported; export without it", name);
    }
    return true;
}

static void *borrow_for_each(vxsi_gltf *file, const char *array, size_t item_size) {
    return vxsi_import_borrow(file->import, json_array_size(json_object_get(file->root.json, array)), item_size);
}

static bool make_tables(vxsi_gltf *file) {
    file->placements = borrow_for_each(file, "nodes", sizeof *file->placements);
    file->buffers = borrow_for_each(file, "buffers", sizeof *file->buffers);
    file->views = borrow_for_each(file, "bufferViews", sizeof *file->views);
    file->accessors = borrow_for_each(file, "accessors", sizeof *file->accessors);
    file->meshes = borrow_for_each(file, "meshes", sizeof *file->meshes);
    return file->placements && file->buffers && file->views && file->accessors && file->meshes;
}

bool vxsi_read_gltf(vxsi_import *import, char *bytes, size_t size) {
    vxsi_gltf file = {.import = import, .bytes_read = size};
    vxsi_gltf_bytes text = {(const uint8_t *)bytes, size};
    if (!strncmp(bytes, "glTF", 4) && !split_glb(&file, &text))
        return false;
    json_error_t flaw;
    json_t *root = json_loadb((const char *)text.start, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &flaw);
    if (!root)
        return vxsi_import_fail(import, VXS_CORRUPT, "line %d, column %d: broken JSON: %s", flaw.line, flaw.column,
                                flaw.text);
    file.root.json = root;
    bool done = check_requirements(&file) && make_tables(&file) && vxsi_gltf_place_scene(&file);
    for (size_t index = 0; index < file.buffer_files.count; index++)
        free(((char **)file.buffer_files.items)[index]);
    free(file.buffer_files.items);
    json_decref(root);
    return done;
}
