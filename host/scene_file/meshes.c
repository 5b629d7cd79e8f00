// Placing mesh files. Each is read once, into a kit of parts that have one material each and know their rules.
#include "scene_file/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct box {
    double low[3], high[3];
} box;

typedef struct part {
    vxs_mesh mesh;
    const char *material;
    const box *bounds;    // Of its whole node, before the transform. NULL if no rule asks.
    vxs_mesh_rule *rules; // Those whose pattern it fits, without that.
    uint32_t rule_count;
} part;

typedef struct kit {
    const vxs_mesh_file *model;
    const vxsi_volume_kit *voxels; // Instead, for a volume.
    vxsi_list parts;
} kit;

static void *borrow(vxsi_scene_reader *reader, size_t count, size_t item_size) {
    return vxsi_scene_checked(reader, vxsi_blocks_add(&reader->scratch, count, item_size));
}

static int8_t choice_of(const json_t *item, const char *key) {
    const json_t *value = json_object_get(item, key);
    return (int8_t)(json_is_true(value) - json_is_false(value));
}

static vxs_mesh_rule rule_of(const json_t *item) {
    return (vxs_mesh_rule){vxsi_json_text(item, "match"),    vxsi_json_number(item, "smaller_than", 0),
                           vxsi_json_text(item, "material"), vxsi_json_layer(item),
                           choice_of(item, "skip"),          choice_of(item, "solid_below")};
}

bool vxsi_scene_read_rule(vxsi_scene_reader *reader, json_t *item) {
    vxs_mesh_rule *rule = vxsi_scene_append(reader, &reader->rules, sizeof *rule);
    if (!rule)
        return false;
    *rule = rule_of(item);
    return rule->material || rule->layer || rule->skip || rule->solid_below ||
           vxsi_scene_fail(reader, VXS_INVALID, "the rule does nothing; add a key such as \"skip\" or \"material\"");
}

/// One for each node, and a last one for the meshes that have none.
static box *measure_nodes(vxsi_scene_reader *reader, const vxs_mesh_file *model) {
    box *boxes = borrow(reader, model->nodes.count + 1, sizeof *boxes);
    for (size_t node = 0; boxes && node <= model->nodes.count; node++)
        boxes[node] = (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t index = 0; boxes && index < model->geometry.mesh_count; index++) {
        const vxs_mesh *mesh = &model->geometry.meshes[index];
        const uint32_t node = ((const uint32_t *)model->mesh_nodes.items)[index];
        box *bounds = &boxes[node == VXSI_NO_NODE ? model->nodes.count : node];
        for (size_t at = 0; at < 3 * (size_t)mesh->vertex_count; at++) {
            bounds->low[at % 3] = fmin(bounds->low[at % 3], mesh->positions64[at]);
            bounds->high[at % 3] = fmax(bounds->high[at % 3], mesh->positions64[at]);
        }
    }
    return boxes;
}

static bool add_part(vxsi_scene_reader *reader, const vxs_mesh_file *model, uint32_t node, part piece,
                     vxsi_list *parts) {
    const vxsi_model_node *nodes = model->nodes.items;
    const char *names[VXSI_MODEL_DEEPEST + 1];
    uint32_t name_count = 0;
    names[name_count++] = piece.material = model->geometry.materials[piece.mesh.material].name;
    for (; node != VXSI_NO_NODE; node = nodes[node].parent)
        names[name_count++] = nodes[node].name;
    vxsi_list fitting = {0};
    bool has_room = true;
    for (size_t index = 0; index < reader->rules.count && has_room; index++) {
        const vxs_mesh_rule *rule = (const vxs_mesh_rule *)reader->rules.items + index;
        if (!vxs_mesh_rules_apply(rule, 1, names, name_count, 0, &(vxs_mesh_rule){0}))
            continue;
        vxs_mesh_rule *kept = vxsi_scene_append(reader, &fitting, sizeof *kept);
        has_room = kept;
        if (kept)
            *kept =
                (vxs_mesh_rule){NULL, rule->smaller_than, rule->material, rule->layer, rule->skip, rule->solid_below};
    }
    piece.rules = fitting.items;
    piece.rule_count = (uint32_t)fitting.count;
    part *added = has_room ? vxsi_scene_append(reader, parts, sizeof *added) : NULL;
    if (added)
        *added = piece;
    else
        free(fitting.items);
    return added;
}

/// A mesh of several materials gives a part for each run of triangles that have the same.
static bool list_parts(vxsi_scene_reader *reader, const vxs_mesh_file *model, vxsi_list *parts) {
    bool needs_sizes = false;
    for (size_t index = 0; index < reader->rules.count; index++)
        needs_sizes |= ((const vxs_mesh_rule *)reader->rules.items)[index].smaller_than > 0;
    const box *boxes = needs_sizes ? measure_nodes(reader, model) : NULL;
    bool has_room = boxes || !needs_sizes;
    for (uint32_t index = 0; has_room && index < model->geometry.mesh_count; index++) {
        const vxs_mesh *mesh = &model->geometry.meshes[index];
        const uint32_t node = ((const uint32_t *)model->mesh_nodes.items)[index];
        for (uint32_t first = 0, end; has_room && first < mesh->triangle_count; first = end) {
            part piece = {*mesh, .bounds = boxes ? &boxes[node == VXSI_NO_NODE ? model->nodes.count : node] : NULL};
            end = mesh->materials ? first : mesh->triangle_count;
            while (end < mesh->triangle_count && mesh->materials[end] == mesh->materials[first])
                end++;
            piece.mesh.indices += 3 * (size_t)first;
            piece.mesh.triangle_count = end - first;
            piece.mesh.material = mesh->materials ? mesh->materials[first] : mesh->material;
            piece.mesh.materials = NULL;
            has_room = add_part(reader, model, node, piece, parts);
        }
    }
    return has_room;
}

static const kit *open_kit(vxsi_scene_reader *reader, const char *path) {
    kit *made = vxsi_scene_append(reader, &reader->kits, sizeof *made);
    if (made && vxs_file_is_volume(path))
        made->voxels = vxsi_scene_open_volume(reader, path);
    else if (made)
        made->model = vxsi_scene_fetch_model(reader, path);
    return made && (made->voxels || (made->model && list_parts(reader, made->model, &made->parts))) ? made : NULL;
}

void vxsi_scene_empty_kits(vxsi_scene_reader *reader) {
    for (size_t place = 0; place < reader->kits.count; place++) {
        vxsi_list *parts = &((kit *)reader->kits.items)[place].parts;
        for (size_t index = 0; index < parts->count; index++)
            free(((const part *)parts->items)[index].rules);
        free(parts->items);
        *parts = (vxsi_list){0};
    }
}

vxsi_affine vxsi_scene_convert(uint32_t from, uint32_t to, double scale) {
    vxsi_affine result = {{{0}}};
    for (int axis = 0; axis < 3; axis++) {
        const vxs_point unit = vxs_point_convert((vxs_point){axis == 0, axis == 1, axis == 2}, from, to);
        result.rows[0][axis] = unit.x * scale;
        result.rows[1][axis] = unit.y * scale;
        result.rows[2][axis] = unit.z * scale;
    }
    return result;
}

static double longest_side(const box *bounds, const vxsi_affine *transform) {
    double sides[3] = {0};
    for (int axis = 0; bounds && axis < 3; axis++)
        sides[axis] = bounds->high[axis] - bounds->low[axis];
    return vxsi_affine_longest_side(transform, sides);
}

static bool place_part(vxsi_scene_reader *reader, const part *piece, const vxsi_affine *placing, vxs_mesh_rule outcome,
                       const char *label) {
    vxs_scene_file *file = reader->file;
    const vxsi_affine transform =
        piece->mesh.transform ? vxsi_affine_multiply(placing, (const vxsi_affine *)piece->mesh.transform) : *placing;
    vxs_mesh_rules_apply(piece->rules, piece->rule_count, NULL, 0, longest_side(piece->bounds, &transform), &outcome);
    if (outcome.skip > 0)
        return true;
    if (file->meshes.count == VXSI_MODEL_MOST_MESHES)
        return vxsi_scene_fail(reader, VXS_TOO_LARGE,
                               "the scene has over %d parts of meshes; skip small decoration by a rule",
                               VXSI_MODEL_MOST_MESHES);
    vxs_mesh *mesh = vxsi_scene_append(reader, &file->meshes, sizeof *mesh);
    vxs_usage *usage = vxsi_scene_append(reader, &file->usages, sizeof *usage);
    vxsi_affine *kept = vxsi_scene_checked(reader, vxsi_blocks_add(&file->blocks, 1, sizeof *kept));
    if (!mesh || !usage || !kept)
        return false;
    *kept = transform;
    *usage = (vxs_usage){outcome.layer, outcome.solid_below > 0};
    *mesh = piece->mesh;
    mesh->transform = &kept->rows[0][0];
    if (label)
        mesh->name = mesh->name ? vxsi_scene_keep_text(reader, "%s in %s", mesh->name, label) : label;
    return (!label || mesh->name) &&
           vxsi_scene_material(reader, outcome.material ? outcome.material : piece->material, &mesh->material);
}

static bool place_kit(vxsi_scene_reader *reader, const kit *opened, const vxsi_affine *placing, vxs_mesh_rule usual,
                      const char *label) {
    const vxsi_affine import = vxsi_scene_convert(VXS_FRAME_GLTF, reader->file->options.frame, reader->scale);
    const vxsi_affine whole = vxsi_affine_multiply(placing, &import);
    if (opened->voxels)
        return vxsi_scene_place_volume(reader, opened->voxels, &whole, usual, label);
    for (size_t index = 0; index < opened->parts.count; index++)
        if (!place_part(reader, (const part *)opened->parts.items + index, &whole, usual, label))
            return false;
    return true;
}

bool vxsi_scene_add_model(vxsi_scene_reader *reader, const char *path) {
    const kit *opened = open_kit(reader, path);
    const char *slash = strrchr(path, '/');
    const char *label = opened && opened->voxels ? vxsi_scene_keep_text(reader, "%s", slash ? slash + 1 : path) : NULL;
    return opened && (label || !opened->voxels) &&
           place_kit(reader, opened, &VXSI_AFFINE_IDENTITY, (vxs_mesh_rule){0}, label);
}

static const kit *find_kit(vxsi_scene_reader *reader, const char *name) {
    const json_t *known = json_object_get(reader->model_ids, name);
    if (known) {
        kit *found = (kit *)reader->kits.items + json_integer_value(known);
        return found->voxels || found->parts.count || list_parts(reader, found->model, &found->parts) ? found : NULL;
    }
    char *path = vxsi_scene_resolve(reader, name);
    if (path && json_object_set_new(reader->model_ids, name, json_integer((json_int_t)reader->kits.count))) {
        free(path);
        return vxsi_scene_checked(reader, NULL);
    }
    const kit *opened = path ? open_kit(reader, path) : NULL;
    free(path);
    return opened;
}

bool vxsi_scene_place_model(vxsi_scene_reader *reader, const char *name, const json_t *item) {
    const double half_degree = 3.14159265358979323846 / 360,
                 yaw = fmod(vxsi_json_number(item, "yaw", 0), 360) * half_degree;
    double scale[] = {1, 1, 1}, rotation[] = {0, 0, 0, 1}, translation[3] = {0}, turn[] = {0, 0, 0, cos(yaw)};
    turn[reader->file->options.frame == VXS_FRAME_UNREAL ? 2 : 1] = sin(yaw);
    vxsi_json_numbers(json_object_get(item, "scale"), scale, 3);
    vxsi_json_numbers(json_object_get(item, "rotation"), rotation, 4);
    vxsi_json_numbers(json_object_get(item, "translate"), translation, 3);
    if (rotation[0] == 0 && rotation[1] == 0 && rotation[2] == 0 && rotation[3] == 0)
        return vxsi_scene_fail(reader, VXS_INVALID, "the rotation is all zeros; no turn is [0, 0, 0, 1]");
    const vxsi_affine inner = vxsi_affine_compose((double[3]){0}, rotation, scale);
    const vxsi_affine outer = vxsi_affine_compose(translation, turn, (double[]){1, 1, 1}),
                      placing = vxsi_affine_multiply(&outer, &inner);
    const char *label = vxsi_scene_keep_text(reader, "%s, %s", name, reader->place);
    const kit *opened = label ? find_kit(reader, name) : NULL;
    // Scaling to nothing is how exporters hide a thing.
    return opened && ((scale[0] == 0 && scale[1] == 0 && scale[2] == 0) ||
                      place_kit(reader, opened, &placing, rule_of(item), label));
}

bool vxsi_scene_read_mesh(vxsi_scene_reader *reader, json_t *item) {
    return vxsi_scene_place_model(reader, vxsi_json_text(item, "file"), item);
}
