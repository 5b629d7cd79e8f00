// The model, and the calls with which every reader builds one. They return false or NULL once they have reported why.
#ifndef VXSI_IMPORT_MODEL_H
#define VXSI_IMPORT_MODEL_H

#include "import/trail.h"
#include "import/transform.h"
#include "message.h"
#include "voxspan/host.h"

#define VXSI_NO_NODE UINT32_MAX
#define VXSI_MODEL_MOST_BYTES ((uint64_t)1 << 31)

enum {
    VXSI_MODEL_DEEPEST = 1024,
    VXSI_MODEL_MOST_MATERIALS = 1 << 14, // As many as a world holds.
    VXSI_MODEL_MOST_MESHES = 1 << 22,
    VXSI_MODEL_MOST_TRIANGLES = 1 << 30,
};

typedef struct vxsi_model_node {
    const char *name; ///< NULL if it has none.
    uint32_t parent;  ///< An earlier node, or VXSI_NO_NODE.
    uint32_t depth;
} vxsi_model_node;

struct vxs_mesh_file {
    vxs_geometry geometry;
    vxsi_list meshes;                ///< vxs_mesh
    vxsi_list mesh_nodes;            ///< uint32_t: the node that placed each mesh, or VXSI_NO_NODE.
    vxsi_list nodes;                 ///< vxsi_model_node
    vxsi_list materials;             ///< vxs_material, each name once.
    vxsi_list colours;               ///< Three doubles for each material.
    vxsi_list dyed_shapes, textures; ///< See dye.h.
    vxs_lost_colours lost_colours;
    vxsi_blocks blocks; ///< All that those point at.
};

/// One call of `vxs_mesh_file_open`.
typedef struct vxsi_import {
    const char *path;
    vxs_error error;
    vxs_mesh_file *model;
    vxsi_trail *trail;           ///< May be NULL.
    uint64_t triangles;          ///< Placed so far, instances included.
    struct json_t *material_ids; ///< From name to index.
    vxsi_list renumbering;       ///< uint32_t for each vertex; all zero between calls.
    vxsi_blocks scratch;         ///< Freed when the call ends.
    bool wants_dyes;
    vxsi_list dyes; ///< vxsi_dye for each vertex of the shape that is kept next, or none.
    struct json_t *texture_ids;
    uint64_t texels;
} vxsi_import;

/// Reads a model. `import` has only its `path`, `trail` and `wants_dyes`.
vxs_status vxsi_import_run(vxsi_import import, vxs_mesh_file **model, vxs_error *error);

/// `vxs_mesh_file_open`, which adds the files that it tries to `trail`.
vxs_status vxsi_model_read(const char *path, vxsi_trail *trail, vxs_mesh_file **model, vxs_error *error);

/// Reports, and yields false.
#define vxsi_import_fail(import, status, ...)                                                                          \
    (vxsi_report(&(import)->error, status, (import)->path, __VA_ARGS__), false)
#define vxsi_import_no_memory(import) vxsi_import_fail(import, VXS_NO_MEMORY, "out of memory")

/// As `vxsi_list_extend`.
void *vxsi_import_extend(vxsi_import *import, vxsi_list *list, size_t count, size_t item_size);

/// Zeroed memory that lasts until the import ends.
void *vxsi_import_borrow(vxsi_import *import, size_t count, size_t item_size);

/// Finds or adds a material. An empty name is "default".
bool vxsi_import_material(vxsi_import *import, const char *name, size_t length, uint32_t *material);
bool vxsi_import_find_material(const vxsi_import *import, const char *name, size_t length, uint32_t *material);

/// Sets a material's linear red, green and blue, each kept within 0 and 1. They start as 1.
void vxsi_import_tint(vxsi_import *import, uint32_t material, const double colour[3]);
const double *vxsi_model_colour(const vxs_mesh_file *model, uint32_t material);

bool vxsi_import_node(vxsi_import *import, const char *name, size_t length, uint32_t parent, uint32_t *node);

/// Moves a mesh with `positions64` and `indices` into the model's own memory, keeping only the vertices that it uses.
/// Checks that they exist and are finite. Its `name` is for messages.
bool vxsi_import_keep(vxsi_import *import, vxs_mesh *shape);

/// Fails if the model has no room for so many more.
bool vxsi_import_expect(vxsi_import *import, uint64_t meshes, uint64_t triangles);

/// Adds an instance of a kept shape, named after `node`. `transform` may be NULL.
bool vxsi_import_place(vxsi_import *import, const vxs_mesh *shape, const vxsi_affine *transform, uint32_t node);

/// The name of a node, or else of its nearest ancestor that has one. NULL if none has.
const char *vxsi_model_node_name(const vxs_mesh_file *model, uint32_t node);

#endif
