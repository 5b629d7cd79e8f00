// What the parts of the glTF reader share. Calls return false once they have reported why.
#ifndef VXSI_IMPORT_GLTF_H
#define VXSI_IMPORT_GLTF_H

#include "import/model.h"

#include <jansson.h>

/// An object in the JSON, and the entry of a top-level array that holds it, for messages.
typedef struct vxsi_gltf_item {
    const json_t *json;
    const char *array; ///< Such as "nodes". NULL for the root.
    uint32_t index;
} vxsi_gltf_item;

typedef struct vxsi_gltf_bytes {
    const uint8_t *start;
    size_t size;
} vxsi_gltf_bytes;

enum {
    VXSI_GLTF_BYTE = 5120,
    VXSI_GLTF_UNSIGNED_BYTE = 5121,
    VXSI_GLTF_SHORT = 5122,
    VXSI_GLTF_UNSIGNED_SHORT = 5123,
    VXSI_GLTF_UNSIGNED_INT = 5125,
    VXSI_GLTF_FLOAT = 5126,
};

/// A decoded accessor: `count` elements of `width` numbers.
typedef struct vxsi_gltf_values {
    double *numbers;
    uint32_t count, width;
    bool whole; ///< Unsigned integers that are not normalised, as indices must be.
} vxsi_gltf_values;

/// The kept triangles of a mesh's primitives.
typedef struct vxsi_gltf_shapes {
    vxs_mesh *items;
    uint32_t count;
    uint64_t triangles;
} vxsi_gltf_shapes;

typedef struct vxsi_gltf {
    vxsi_import *import;
    vxsi_gltf_item root;
    vxsi_gltf_bytes binary_chunk;
    uint64_t bytes_read;     ///< The file and its buffers.
    uint64_t numbers_made;   ///< See `vxsi_gltf_spend`.
    vxsi_list buffer_files;  ///< char *, to be freed.
    vxsi_affine *placements; ///< Of each node, in the scene's frame.
    // One for each entry of the JSON array, filled at its first use, so that broken textures stop nothing.
    vxsi_gltf_bytes *buffers, *views;
    vxsi_gltf_values *accessors;
    vxsi_gltf_shapes *meshes;
} vxsi_gltf;

// gltf_json.c

__attribute__((format(printf, 4, 5))) void vxsi_gltf_report(vxsi_gltf *file, vxs_status status, vxsi_gltf_item item,
                                                            const char *format, ...);

/// Report, and yield false.
#define vxsi_gltf_fail(file, ...) (vxsi_gltf_report(file, VXS_CORRUPT, __VA_ARGS__), false)
#define vxsi_gltf_refuse(file, ...) (vxsi_gltf_report(file, VXS_UNSUPPORTED, __VA_ARGS__), false)

/// The object under `key`; its `json` is NULL if there is none.
vxsi_gltf_item vxsi_gltf_member(vxsi_gltf_item item, const char *key);
vxsi_gltf_item vxsi_gltf_extension(vxsi_gltf_item item, const char *name);
bool vxsi_gltf_has(vxsi_gltf_item item, const char *key);

/// "" if it is absent or no string.
const char *vxsi_gltf_text(vxsi_gltf_item item, const char *key);

/// NULL if it is absent, which jansson takes for an empty array.
bool vxsi_gltf_array(vxsi_gltf *file, vxsi_gltf_item item, const char *key, const json_t **array);

/// Reads a whole number from 0 up. The optional form leaves `value` as it is if the key is absent.
bool vxsi_gltf_whole(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t *value);
bool vxsi_gltf_optional_whole(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t *value);

/// Reads an array of exactly `count` numbers, or leaves `values` as they are if the key is absent.
bool vxsi_gltf_reals(vxsi_gltf *file, vxsi_gltf_item item, const char *key, size_t count, double *values);

/// Finds the entry of the top-level `array` whose index is `reference`, or is under `key`.
bool vxsi_gltf_resolve(vxsi_gltf *file, vxsi_gltf_item item, const json_t *reference, const char *array,
                       vxsi_gltf_item *entry);
bool vxsi_gltf_follow(vxsi_gltf *file, vxsi_gltf_item item, const char *key, const char *array, vxsi_gltf_item *entry);

// gltf_buffer.c

/// Call before making so many numbers. A few bytes of JSON can ask for billions, so there is an allowance.
bool vxsi_gltf_spend(vxsi_gltf *file, uint64_t numbers);

/// The bytes of a buffer view, decompressed.
bool vxsi_gltf_view(vxsi_gltf *file, vxsi_gltf_item view, vxsi_gltf_bytes *bytes);

/// The number of an image's texture; see dye.h.
bool vxsi_gltf_image(vxsi_gltf *file, vxsi_gltf_item image, uint16_t *texture);

// gltf_dye.c

/// Begins the dyes of a primitive's `count` vertices.
bool vxsi_gltf_dye(vxsi_gltf *file, vxsi_gltf_item primitive, uint32_t count);

/// For a Draco primitive, which has only its factor: notes any other colours as lost.
void vxsi_gltf_forgo_dye(vxsi_gltf *file, vxsi_gltf_item primitive);

// gltf_accessor.c

/// Decodes the accessor whose index is under `key`. Its elements must have `width` numbers.
bool vxsi_gltf_accessor(vxsi_gltf *file, vxsi_gltf_item item, const char *key, uint32_t width,
                        vxsi_gltf_values *values);

// gltf_mesh.c

/// The shapes of a node's mesh, morphed and skinned.
bool vxsi_gltf_node_shapes(vxsi_gltf *file, vxsi_gltf_item node, vxsi_gltf_shapes *shapes);

// gltf_draco.c

/// Keeps a primitive that has KHR_draco_mesh_compression in `shape`, whose name and material stay.
bool vxsi_gltf_draco(vxsi_gltf *file, vxsi_gltf_item primitive, vxs_mesh *shape);

// gltf_scene.c

bool vxsi_gltf_place_scene(vxsi_gltf *file);

#endif
