// glTF's primitives, in the pose that a viewer shows before any animation plays.
#include "import/gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct pose {
    double *weights; ///< One for each morph target. NULL if all are zero.
    size_t weight_count;
    vxsi_affine *joints; ///< NULL without a skin.
    size_t joint_count;
} pose;

static bool read_weights(vxsi_gltf *file, vxsi_gltf_item owner, pose *posed) {
    size_t count = json_array_size(json_object_get(owner.json, "weights"));
    double *weights = vxsi_gltf_spend(file, count) ? vxsi_import_borrow(file->import, count, sizeof *weights) : NULL;
    if (!weights || !vxsi_gltf_reals(file, owner, "weights", count, weights))
        return false;
    posed->weight_count = count;
    for (size_t target = 0; target < count; target++)
        if (weights[target] != 0)
            posed->weights = weights;
    return true;
}

static bool read_skin(vxsi_gltf *file, vxsi_gltf_item node, pose *posed) {
    vxsi_gltf_item skin, joint;
    const json_t *joints;
    vxsi_gltf_values unbind = {0};
    if (!vxsi_gltf_follow(file, node, "skin", "skins", &skin) || !vxsi_gltf_array(file, skin, "joints", &joints) ||
        (vxsi_gltf_has(skin, "inverseBindMatrices") &&
         !vxsi_gltf_accessor(file, skin, "inverseBindMatrices", 16, &unbind)))
        return false;
    size_t count = posed->joint_count = json_array_size(joints);
    if (unbind.numbers && unbind.count < count)
        return vxsi_gltf_fail(file, skin, "it has %zu joints, but only %u matrices", count, unbind.count);
    if (!vxsi_gltf_spend(file, 12 * (uint64_t)count))
        return false;
    posed->joints = vxsi_import_borrow(file->import, count, sizeof *posed->joints);
    for (size_t index = 0; posed->joints && index < count; index++) {
        if (!vxsi_gltf_resolve(file, skin, json_array_get(joints, index), "nodes", &joint))
            return false;
        vxsi_affine inner =
            unbind.numbers ? vxsi_affine_from_columns(unbind.numbers + 16 * index) : VXSI_AFFINE_IDENTITY;
        posed->joints[index] = vxsi_affine_multiply(&file->placements[joint.index], &inner);
    }
    return posed->joints != NULL;
}

/// An accessor that must have an element for each of `count` vertices.
static bool read_attribute(vxsi_gltf *file, vxsi_gltf_item owner, const char *key, uint32_t width, uint32_t count,
                           vxsi_gltf_values *values) {
    if (!vxsi_gltf_accessor(file, owner, key, width, values) || !vxsi_gltf_spend(file, count))
        return false;
    return values->count == count ||
           vxsi_gltf_fail(file, owner, "%s has %u elements for %u vertices", key, values->count, count);
}

static double *borrow_positions(vxsi_gltf *file, uint32_t count) {
    if (!vxsi_gltf_spend(file, 3 * (uint64_t)count))
        return NULL;
    return vxsi_import_borrow(file->import, count, 3 * sizeof(double));
}

static bool morph(vxsi_gltf *file, vxsi_gltf_item primitive, const pose *posed, vxsi_gltf_values *positions) {
    const json_t *targets;
    double *moved = borrow_positions(file, positions->count);
    if (!moved || !vxsi_gltf_array(file, primitive, "targets", &targets))
        return false;
    if (targets && json_array_size(targets) != posed->weight_count)
        return vxsi_gltf_fail(file, primitive, "it has %zu morph targets, but %zu weights", json_array_size(targets),
                              posed->weight_count);
    size_t numbers = 3 * (size_t)positions->count;
    positions->numbers = memcpy(moved, positions->numbers, numbers * sizeof *moved);
    for (size_t index = 0; index < json_array_size(targets); index++) {
        vxsi_gltf_item target = {json_array_get(targets, index), primitive.array, primitive.index};
        vxsi_gltf_values shifts;
        if (posed->weights[index] == 0 || !vxsi_gltf_has(target, "POSITION"))
            continue;
        if (!read_attribute(file, target, "POSITION", 3, positions->count, &shifts))
            return false;
        for (size_t number = 0; number < numbers; number++)
            moved[number] += posed->weights[index] * shifts.numbers[number];
    }
    return vxsi_gltf_spend(file, json_array_size(targets));
}

static void add_weighted(double *sum, double weight, const vxsi_affine *joint, const double *point) {
    for (int axis = 0; axis < 3; axis++) {
        const double *row = joint->rows[axis];
        sum[axis] += weight * (row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3]);
    }
}

static bool skin(vxsi_gltf *file, vxsi_gltf_item attributes, const pose *posed, vxsi_gltf_values *positions) {
    double *moved = borrow_positions(file, positions->count);
    if (!moved)
        return false;
    for (unsigned set = 0;; set++) {
        char joints_key[24], weights_key[24];
        (void)snprintf(joints_key, sizeof joints_key, "JOINTS_%u", set);
        (void)snprintf(weights_key, sizeof weights_key, "WEIGHTS_%u", set);
        if (!vxsi_gltf_has(attributes, joints_key)) {
            positions->numbers = moved;
            return set || vxsi_gltf_fail(file, attributes, "a node gives it a skin, but it has no JOINTS_0");
        }
        vxsi_gltf_values joints, weights;
        if (!read_attribute(file, attributes, joints_key, 4, positions->count, &joints) ||
            !read_attribute(file, attributes, weights_key, 4, positions->count, &weights))
            return false;
        for (size_t slot = 0; slot < 4 * (size_t)positions->count; slot++) {
            if (weights.numbers[slot] == 0)
                continue;
            if (!joints.whole || joints.numbers[slot] >= (double)posed->joint_count)
                return vxsi_gltf_fail(file, attributes, "vertex %zu follows a joint that its skin lacks", slot / 4);
            add_weighted(moved + slot / 4 * 3, weights.numbers[slot], &posed->joints[(size_t)joints.numbers[slot]],
                         positions->numbers + slot / 4 * 3);
        }
    }
}

/// Returns the number of triangles written. Those that repeat a vertex only join strips, and are left out.
static uint32_t list_triangles(uint32_t mode, const vxsi_gltf_values *order, uint32_t count, uint32_t *out) {
    uint32_t written = 0;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        uint32_t first = mode == MODE_TRIANGLES ? 3 * triangle : triangle, odd = mode == MODE_STRIP && triangle % 2;
        uint32_t corners[3] = {mode == MODE_FAN ? 0 : first, first + 1 + odd, first + 2 - odd};
        for (int corner = 0; order->numbers && corner < 3; corner++)
            corners[corner] = (uint32_t)order->numbers[corners[corner]];
        if (mode == MODE_TRIANGLES ||
            (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]))
            memcpy(out + 3 * (size_t)written++, corners, sizeof corners);
    }
    return written;
}

static bool keep_triangles(vxsi_gltf *file, vxsi_gltf_item primitive, uint32_t mode, vxs_mesh *shape) {
    vxsi_gltf_values order = {.count = shape->vertex_count, .whole = true};
    if (vxsi_gltf_has(primitive, "indices") && !vxsi_gltf_accessor(file, primitive, "indices", 1, &order))
        return false;
    if (!order.whole)
        return vxsi_gltf_fail(file, primitive, "its indices are not unsigned integers");
    if (mode == MODE_TRIANGLES && order.count % 3)
        return vxsi_gltf_fail(file, primitive, "its %u corners do not make whole triangles", order.count);
    if (order.count < 3)
        return true;
    uint32_t count = mode == MODE_TRIANGLES ? order.count / 3 : order.count - 2;
    if (!vxsi_gltf_spend(file, 3 * (uint64_t)count))
        return false;
    uint32_t *indices = calloc(count, 3 * sizeof *indices);
    if (!indices)
        return vxsi_import_no_memory(file->import);
    shape->indices = indices;
    shape->triangle_count = list_triangles(mode, &order, count, indices);
    bool done = vxsi_import_keep(file->import, shape);
    free(indices);
    return done && (!shape->triangle_count || vxsi_gltf_spend(file, 3 * (uint64_t)shape->vertex_count));
}

static bool find_material(vxsi_gltf *file, vxsi_gltf_item primitive, uint32_t *material) {
    if (!vxsi_gltf_has(primitive, "material"))
        return vxsi_import_material(file->import, "", 0, material);
    vxsi_gltf_item entry;
    if (!vxsi_gltf_follow(file, primitive, "material", "materials", &entry))
        return false;
    char numbered[24];
    (void)snprintf(numbered, sizeof numbered, "material_%u", entry.index);
    const char *name = *vxsi_gltf_text(entry, "name") ? vxsi_gltf_text(entry, "name") : numbered;
    if (!vxsi_gltf_spend(file, strlen(name)) || !vxsi_import_material(file->import, name, strlen(name), material))
        return false;
    const json_t *factor = json_object_get(json_object_get(entry.json, "pbrMetallicRoughness"), "baseColorFactor");
    double colour[3];
    for (size_t part = 0; part < 3; part++)
        colour[part] = json_array_size(factor) > part ? json_number_value(json_array_get(factor, part)) : 1;
    vxsi_import_tint(file->import, *material, colour);
    return true;
}

static bool read_primitive(vxsi_gltf *file, vxsi_gltf_item primitive, const pose *posed, vxs_mesh *shape) {
    vxsi_gltf_item attributes = vxsi_gltf_member(primitive, "attributes"), accessor;
    uint32_t mode = MODE_TRIANGLES;
    if (!vxsi_gltf_optional_whole(file, primitive, "mode", &mode))
        return false;
    if (!json_is_object(attributes.json) || mode > MODE_FAN)
        return vxsi_gltf_fail(file, primitive, "a primitive has no attributes, or an unknown mode");
    if (mode < MODE_TRIANGLES || !vxsi_gltf_has(attributes, "POSITION"))
        return true;
    if (!find_material(file, primitive, &shape->material) ||
        !vxsi_gltf_follow(file, attributes, "POSITION", "accessors", &accessor))
        return false;
    if (!vxsi_gltf_has(accessor, "bufferView")) {
        bool compressed = vxsi_gltf_extension(primitive, "KHR_draco_mesh_compression").json != NULL;
        if (compressed && (posed->weights || posed->joints))
            return vxsi_gltf_refuse(file, primitive, "Draco with a skin or morphs is not supported; export without it");
        if (compressed && file->import->wants_dyes)
            vxsi_gltf_forgo_dye(file, primitive);
        if (compressed)
            return vxsi_gltf_draco(file, primitive, shape);
        if (!vxsi_gltf_has(accessor, "sparse"))
            return vxsi_gltf_fail(file, accessor, "it is used for positions, but has no data");
    }
    vxsi_gltf_values positions;
    if (!vxsi_gltf_accessor(file, attributes, "POSITION", 3, &positions) ||
        (posed->weights && !morph(file, primitive, posed, &positions)) ||
        (posed->joints && !skin(file, attributes, posed, &positions)))
        return false;
    shape->positions64 = positions.numbers;
    shape->vertex_count = positions.count;
    const bool done = (!file->import->wants_dyes || vxsi_gltf_dye(file, primitive, positions.count)) &&
                      keep_triangles(file, primitive, mode, shape);
    file->import->dyes.count = 0;
    return done;
}

static bool read_mesh(vxsi_gltf *file, vxsi_gltf_item mesh, const pose *posed, vxsi_gltf_shapes *shapes) {
    const json_t *primitives;
    if (!vxsi_gltf_array(file, mesh, "primitives", &primitives))
        return false;
    size_t count = json_array_size(primitives);
    if (!vxsi_gltf_spend(file, count * (uint64_t)sizeof(vxs_mesh)))
        return false;
    char numbered[16];
    (void)snprintf(numbered, sizeof numbered, "%u", mesh.index);
    *shapes = (vxsi_gltf_shapes){.items = vxsi_import_borrow(file->import, count, sizeof(vxs_mesh))};
    for (size_t index = 0; shapes->items && index < count; index++) {
        vxsi_gltf_item primitive = {json_array_get(primitives, index), mesh.array, mesh.index};
        vxs_mesh shape = {.name = *vxsi_gltf_text(mesh, "name") ? vxsi_gltf_text(mesh, "name") : numbered};
        if (!read_primitive(file, primitive, posed, &shape))
            return false;
        shape.name = NULL;
        shapes->triangles += shape.triangle_count;
        if (shape.triangle_count)
            shapes->items[shapes->count++] = shape;
    }
    return shapes->items != NULL;
}

bool vxsi_gltf_node_shapes(vxsi_gltf *file, vxsi_gltf_item node, vxsi_gltf_shapes *shapes) {
    vxsi_gltf_item mesh;
    if (!vxsi_gltf_follow(file, node, "mesh", "meshes", &mesh))
        return false;
    bool own_weights = vxsi_gltf_has(node, "weights"), skinned = vxsi_gltf_has(node, "skin");
    vxsi_gltf_shapes *kept = own_weights || skinned ? shapes : &file->meshes[mesh.index];
    pose posed = {0};
    if (kept == shapes || !kept->items) {
        if (!read_weights(file, own_weights ? node : mesh, &posed) || (skinned && !read_skin(file, node, &posed)) ||
            !read_mesh(file, mesh, &posed, kept))
            return false;
    }
    *shapes = *kept;
    return true;
}
