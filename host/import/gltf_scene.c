// glTF's nodes: their tree, their transforms and their instances.
#include "import/gltf.h"

#include <string.h>

typedef struct tree_node {
    uint32_t parent; ///< VXSI_NO_NODE for a root.
    uint32_t added;  ///< Its number in the model.
    bool shown;      ///< It belongs to the scene.
} tree_node;

typedef struct tree {
    const json_t *json;
    tree_node *nodes;
    uint32_t *order; ///< Parents before their children.
    uint32_t count;
} tree;

static vxsi_gltf_item node_at(const tree *nodes, uint32_t index) {
    return (vxsi_gltf_item){json_array_get(nodes->json, index), "nodes", index};
}

static bool find_parents(vxsi_gltf *file, tree *nodes) {
    for (uint32_t index = 0; index < nodes->count; index++)
        nodes->nodes[index].parent = VXSI_NO_NODE;
    for (uint32_t index = 0; index < nodes->count; index++) {
        vxsi_gltf_item node = node_at(nodes, index), child;
        const json_t *children;
        if (!vxsi_gltf_array(file, node, "children", &children))
            return false;
        for (size_t at = 0; at < json_array_size(children); at++) {
            if (!vxsi_gltf_resolve(file, node, json_array_get(children, at), "nodes", &child))
                return false;
            if (nodes->nodes[child.index].parent != VXSI_NO_NODE)
                return vxsi_gltf_fail(file, child, "it has two parents, or is in a cycle");
            nodes->nodes[child.index].parent = index;
        }
    }
    return true;
}

static bool sort_nodes(vxsi_gltf *file, tree *nodes) {
    uint32_t sorted = 0;
    for (uint32_t index = 0; index < nodes->count; index++)
        if (nodes->nodes[index].parent == VXSI_NO_NODE)
            nodes->order[sorted++] = index;
    for (uint32_t next = 0; next < sorted; next++) {
        const json_t *children = json_object_get(node_at(nodes, nodes->order[next]).json, "children");
        for (size_t at = 0; at < json_array_size(children); at++)
            nodes->order[sorted++] = (uint32_t)json_number_value(json_array_get(children, at));
    }
    return sorted == nodes->count || vxsi_gltf_fail(file, file->root, "the nodes form a cycle");
}

static bool read_transform(vxsi_gltf *file, vxsi_gltf_item node, vxsi_affine *local) {
    double translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1}, matrix[16] = {0};
    if (!vxsi_gltf_reals(file, node, "translation", 3, translation) ||
        !vxsi_gltf_reals(file, node, "rotation", 4, rotation) || !vxsi_gltf_reals(file, node, "scale", 3, scale) ||
        !vxsi_gltf_reals(file, node, "matrix", 16, matrix))
        return false;
    if (!vxsi_gltf_has(node, "matrix")) {
        *local = vxsi_affine_compose(translation, rotation, scale);
        return true;
    }
    *local = vxsi_affine_from_columns(matrix);
    double stray = matrix[3] * matrix[3] + matrix[7] * matrix[7] + matrix[11] * matrix[11];
    return stray + (matrix[15] - 1) * (matrix[15] - 1) < 1e-8 ||
           vxsi_gltf_fail(file, node, "its matrix is not affine, or is written row by row");
}

/// For every node, as a joint need not be in the scene.
static bool find_placements(vxsi_gltf *file, const tree *nodes) {
    for (uint32_t next = 0; next < nodes->count; next++) {
        uint32_t index = nodes->order[next], parent = nodes->nodes[index].parent;
        vxsi_affine local;
        if (!read_transform(file, node_at(nodes, index), &local))
            return false;
        file->placements[index] =
            parent == VXSI_NO_NODE ? local : vxsi_affine_multiply(&file->placements[parent], &local);
    }
    return true;
}

static bool show_roots(vxsi_gltf *file, tree *nodes) {
    const json_t *scenes, *roots;
    if (!vxsi_gltf_array(file, file->root, "scenes", &scenes))
        return false;
    vxsi_gltf_item scene = {json_array_get(scenes, 0), "scenes", 0}, root;
    if (vxsi_gltf_has(file->root, "scene")) {
        if (!vxsi_gltf_follow(file, file->root, "scene", "scenes", &scene))
            return false;
    } else if (json_array_size(scenes) > 1) {
        return vxsi_gltf_refuse(file, file->root, "there are %zu scenes and no default; add \"scene\": 0 for the first",
                                json_array_size(scenes));
    }
    for (uint32_t index = 0; !scene.json && index < nodes->count; index++)
        nodes->nodes[index].shown = true;
    if (!vxsi_gltf_array(file, scene, "nodes", &roots))
        return false;
    for (size_t at = 0; at < json_array_size(roots); at++) {
        if (!vxsi_gltf_resolve(file, scene, json_array_get(roots, at), "nodes", &root))
            return false;
        nodes->nodes[root.index].shown = true;
    }
    return true;
}

static bool place_shapes(vxsi_gltf *file, const vxsi_gltf_shapes *shapes, const vxsi_affine *transform, uint32_t node) {
    for (uint32_t index = 0; index < shapes->count; index++)
        if (!vxsi_import_place(file->import, &shapes->items[index], transform, node))
            return false;
    return vxsi_gltf_spend(file, shapes->count);
}

static bool place_instances(vxsi_gltf *file, vxsi_gltf_item attributes, const vxsi_gltf_shapes *shapes,
                            const vxsi_affine *placement, uint32_t node) {
    static const char *const keys[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const double defaults[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    vxsi_gltf_values parts[3] = {{0}};
    const vxsi_gltf_values *first = NULL;
    for (int part = 0; part < 3; part++) {
        if (!vxsi_gltf_has(attributes, keys[part]))
            continue;
        if (!vxsi_gltf_accessor(file, attributes, keys[part], part == 1 ? 4 : 3, &parts[part]))
            return false;
        first = first ? first : &parts[part];
        if (parts[part].count != first->count)
            return vxsi_gltf_fail(file, attributes, "the attributes of its instances differ in length");
    }
    if (!first) // Instances that differ in none of these coincide.
        return place_shapes(file, shapes, placement, node);
    if (!vxsi_import_expect(file->import, (uint64_t)first->count * shapes->count, first->count * shapes->triangles))
        return false;
    for (size_t instance = 0; shapes->count && instance < first->count; instance++) {
        const double *own[3];
        for (int part = 0; part < 3; part++)
            own[part] = parts[part].numbers ? parts[part].numbers + instance * parts[part].width : defaults[part];
        vxsi_affine local = vxsi_affine_compose(own[0], own[1], own[2]);
        vxsi_affine transform = vxsi_affine_multiply(placement, &local);
        if (!place_shapes(file, shapes, &transform, node))
            return false;
    }
    return true;
}

static bool place_node(vxsi_gltf *file, vxsi_gltf_item node, uint32_t parent, uint32_t *added) {
    const char *name = vxsi_gltf_text(node, "name");
    if (!vxsi_gltf_has(node, "mesh"))
        return vxsi_import_node(file->import, name, strlen(name), parent, added);
    vxsi_gltf_item mesh;
    vxsi_gltf_shapes shapes;
    if (!vxsi_gltf_follow(file, node, "mesh", "meshes", &mesh) || !vxsi_gltf_node_shapes(file, node, &shapes))
        return false;
    name = *name ? name : vxsi_gltf_text(mesh, "name");
    if (!vxsi_gltf_spend(file, strlen(name)) || !vxsi_import_node(file->import, name, strlen(name), parent, added))
        return false;
    // A skinned mesh is placed by its joints alone.
    vxsi_affine placement = vxsi_gltf_has(node, "skin") ? VXSI_AFFINE_IDENTITY : file->placements[node.index];
    vxsi_gltf_item instancing = vxsi_gltf_extension(node, "EXT_mesh_gpu_instancing");
    vxsi_gltf_item attributes = vxsi_gltf_member(instancing, "attributes");
    if (instancing.json && !json_is_object(attributes.json))
        return vxsi_gltf_fail(file, node, "its instances have no attributes");
    return place_instances(file, attributes, &shapes, &placement, *added);
}

bool vxsi_gltf_place_scene(vxsi_gltf *file) {
    tree nodes;
    if (!vxsi_gltf_array(file, file->root, "nodes", &nodes.json))
        return false;
    nodes.count = (uint32_t)json_array_size(nodes.json);
    nodes.nodes = vxsi_import_borrow(file->import, nodes.count, sizeof *nodes.nodes);
    nodes.order = vxsi_import_borrow(file->import, nodes.count, sizeof *nodes.order);
    if (!nodes.nodes || !nodes.order || !find_parents(file, &nodes) || !sort_nodes(file, &nodes) ||
        !find_placements(file, &nodes) || !show_roots(file, &nodes))
        return false;
    for (uint32_t next = 0; next < nodes.count; next++) {
        tree_node *node = &nodes.nodes[nodes.order[next]];
        bool inherits = node->parent != VXSI_NO_NODE && nodes.nodes[node->parent].shown;
        node->shown |= inherits;
        if (node->shown && !place_node(file, node_at(&nodes, nodes.order[next]),
                                       inherits ? nodes.nodes[node->parent].added : VXSI_NO_NODE, &node->added))
            return false;
    }
    return true;
}
