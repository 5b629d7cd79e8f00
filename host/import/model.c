#include "import/model.h"

#include "import/dye.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NAME_BYTES = 256 };

static void *checked(vxsi_import *import, void *memory) {
    if (!memory)
        vxsi_report(&import->error, VXS_NO_MEMORY, import->path, "out of memory");
    return memory;
}

void *vxsi_import_extend(vxsi_import *import, vxsi_list *list, size_t count, size_t item_size) {
    return checked(import, vxsi_list_extend(list, count, item_size));
}

void *vxsi_import_borrow(vxsi_import *import, size_t count, size_t item_size) {
    return checked(import, vxsi_blocks_add(&import->scratch, count, item_size));
}

static void *allocate(vxsi_import *import, size_t count, size_t item_size) {
    return checked(import, vxsi_blocks_add(&import->model->blocks, count, item_size));
}

static void *keep_copy(vxsi_import *import, const void *items, size_t count, size_t item_size) {
    void *copy = allocate(import, count, item_size);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

/// Makes a name that a world can hold. One that is too long ends in a hash, so that it stays apart from its like.
__attribute__((nonnull)) static void clean_name(char clean[NAME_BYTES], const char *name, size_t length) {
    enum { TAIL = 17 };
    if (vxsi_text_escape(clean, NAME_BYTES, name, length))
        return;
    (void)vxsi_text_escape(clean, NAME_BYTES - TAIL, name, length);
    (void)snprintf(clean + strlen(clean), TAIL + 1, "~%016llx", (unsigned long long)XXH64(name, length, 0));
}

bool vxsi_import_find_material(const vxsi_import *import, const char *name, size_t length, uint32_t *material) {
    char clean[NAME_BYTES];
    clean_name(clean, name, length);
    const json_t *known = json_object_get(import->material_ids, clean);
    *material = (uint32_t)json_integer_value(known);
    return known != NULL;
}

bool vxsi_import_material(vxsi_import *import, const char *name, size_t length, uint32_t *material) {
    char clean[NAME_BYTES] = "default";
    if (length)
        clean_name(clean, name, length);
    const json_t *known = json_object_get(import->material_ids, clean);
    vxsi_list *materials = &import->model->materials;
    *material = known ? (uint32_t)json_integer_value(known) : (uint32_t)materials->count;
    if (known)
        return true;
    if (materials->count == VXSI_MODEL_MOST_MATERIALS)
        return vxsi_import_fail(import, VXS_TOO_LARGE, "there are more than %d materials; merge some",
                                VXSI_MODEL_MOST_MATERIALS);
    vxs_material *added = vxsi_import_extend(import, materials, 1, sizeof *added);
    if (!added || !vxsi_import_extend(import, &import->model->colours, 1, 3 * sizeof(double)))
        return false;
    vxsi_import_tint(import, *material, (const double[]){1, 1, 1});
    *added = (vxs_material){.name = keep_copy(import, clean, strlen(clean) + 1, 1)};
    if (!added->name || json_object_set_new(import->material_ids, clean, json_integer(*material)))
        return vxsi_import_no_memory(import);
    return true;
}

void vxsi_import_tint(vxsi_import *import, uint32_t material, const double colour[3]) {
    for (size_t part = 0; part < 3; part++)
        ((double *)import->model->colours.items)[3 * (size_t)material + part] = fmin(fmax(colour[part], 0), 1);
}

const double *vxsi_model_colour(const vxs_mesh_file *model, uint32_t material) {
    return (const double *)model->colours.items + 3 * (size_t)material;
}

bool vxsi_import_node(vxsi_import *import, const char *name, size_t length, uint32_t parent, uint32_t *node) {
    vxsi_list *nodes = &import->model->nodes;
    uint32_t depth = parent == VXSI_NO_NODE ? 1 : ((const vxsi_model_node *)nodes->items)[parent].depth + 1;
    if (depth > VXSI_MODEL_DEEPEST)
        return vxsi_import_fail(import, VXS_TOO_LARGE, "nodes are nested more than %d deep; flatten the hierarchy",
                                VXSI_MODEL_DEEPEST);
    *node = (uint32_t)nodes->count;
    vxsi_model_node *added = vxsi_import_extend(import, nodes, 1, sizeof *added);
    if (!added)
        return false;
    *added = (vxsi_model_node){.parent = parent, .depth = depth};
    if (!length)
        return true;
    char clean[NAME_BYTES];
    clean_name(clean, name, length);
    added->name = keep_copy(import, clean, strlen(clean) + 1, 1);
    return added->name != NULL;
}

const char *vxsi_model_node_name(const vxs_mesh_file *model, uint32_t node) {
    const vxsi_model_node *nodes = model->nodes.items;
    while (node != VXSI_NO_NODE && !nodes[node].name)
        node = nodes[node].parent;
    return node == VXSI_NO_NODE ? NULL : nodes[node].name;
}

static const char *shown(const char *name) {
    return name ? name : "(unnamed)";
}

/// A zero for each of `count` vertices.
static uint32_t *get_renumbering(vxsi_import *import, size_t count) {
    vxsi_list *list = &import->renumbering;
    if (count >= list->count) {
        size_t more = count + 1 - list->count;
        uint32_t *added = vxsi_import_extend(import, list, more, sizeof *added);
        if (!added)
            return NULL;
        memset(added, 0, more * sizeof *added);
    }
    return list->items;
}

// Thousands of parts often index one array of vertices. Giving each its own keeps a bake's work in step with the
// triangles, and keeps stray vertices out of the bounds.
bool vxsi_import_keep(vxsi_import *import, vxs_mesh *shape) {
    if (!shape->triangle_count)
        return true;
    size_t corners = 3 * (size_t)shape->triangle_count;
    uint32_t *numbers = get_renumbering(import, shape->vertex_count), used = 0;
    uint32_t *indices = allocate(import, corners, sizeof *indices);
    if (!numbers || !indices)
        return false;
    for (size_t corner = 0; corner < corners; corner++) {
        uint32_t vertex = shape->indices[corner];
        if (vertex >= shape->vertex_count)
            return vxsi_import_fail(import, VXS_CORRUPT, "mesh %s uses vertex %u, but has only %u; export it again",
                                    shown(shape->name), vertex, shape->vertex_count);
        if (!numbers[vertex])
            numbers[vertex] = ++used;
        indices[corner] = numbers[vertex] - 1;
    }
    double *positions = allocate(import, used, 3 * sizeof *positions);
    if (!positions || (import->dyes.count == shape->vertex_count && !vxsi_dyes_keep(import, shape, indices)))
        return false;
    for (size_t corner = 0; corner < corners; corner++) {
        size_t vertex = shape->indices[corner];
        if (!numbers[vertex])
            continue;
        numbers[vertex] = 0;
        const double *from = shape->positions64 + 3 * vertex;
        if (!isfinite(from[0]) || !isfinite(from[1]) || !isfinite(from[2]))
            return vxsi_import_fail(import, VXS_CORRUPT, "vertex %zu of mesh %s is NaN or infinite; move or delete it",
                                    vertex, shown(shape->name));
        memcpy(positions + 3 * (size_t)indices[corner], from, 3 * sizeof *from);
    }
    shape->positions64 = positions;
    shape->indices = indices;
    shape->vertex_count = used;
    if (!shape->materials)
        return true;
    shape->materials = keep_copy(import, shape->materials, shape->triangle_count, sizeof *shape->materials);
    return shape->materials != NULL;
}

bool vxsi_import_expect(vxsi_import *import, uint64_t meshes, uint64_t triangles) {
    if (meshes > VXSI_MODEL_MOST_MESHES - import->model->meshes.count)
        return vxsi_import_fail(import, VXS_TOO_LARGE,
                                "there are more than %d meshes, instances included; leave out small decoration",
                                VXSI_MODEL_MOST_MESHES);
    if (triangles > VXSI_MODEL_MOST_TRIANGLES - import->triangles)
        return vxsi_import_fail(import, VXS_TOO_LARGE,
                                "there are more than %d triangles, instances included; leave out small decoration",
                                VXSI_MODEL_MOST_TRIANGLES);
    return true;
}

bool vxsi_import_place(vxsi_import *import, const vxs_mesh *shape, const vxsi_affine *transform, uint32_t node) {
    vxs_mesh_file *model = import->model;
    if (!shape->triangle_count)
        return true;
    const char *name = vxsi_model_node_name(model, node);
    bool moves = false, has_size = !transform;
    for (int row = 0; transform && row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            double entry = transform->rows[row][column];
            if (!isfinite(entry))
                return vxsi_import_fail(import, VXS_CORRUPT, "the transform of node %s is NaN or infinite; reset it",
                                        shown(name));
            moves |= entry != (row == column);
            has_size |= column < 3 && entry != 0;
        }
    }
    if (!has_size) // Scaling to nothing is how exporters hide a thing.
        return true;
    if (!vxsi_import_expect(import, 1, shape->triangle_count))
        return false;
    vxs_mesh *mesh = vxsi_import_extend(import, &model->meshes, 1, sizeof *mesh);
    uint32_t *mesh_node = vxsi_import_extend(import, &model->mesh_nodes, 1, sizeof *mesh_node);
    if (!mesh || !mesh_node)
        return false;
    import->triangles += shape->triangle_count;
    *mesh_node = node;
    *mesh = *shape;
    mesh->name = name;
    mesh->transform = moves ? keep_copy(import, transform, 1, sizeof *transform) : NULL;
    return !moves || mesh->transform;
}

const vxs_geometry *vxs_mesh_file_get_geometry(const vxs_mesh_file *model) {
    return &model->geometry;
}

void vxs_mesh_file_destroy(vxs_mesh_file *model) {
    if (!model)
        return;
    free(model->meshes.items);
    free(model->mesh_nodes.items);
    free(model->nodes.items);
    free(model->materials.items);
    free(model->colours.items);
    free(model->dyed_shapes.items);
    free(model->textures.items);
    vxsi_blocks_free(&model->blocks);
    free(model);
}
