// A node and a mesh for each shard, and one animation of them all.
#include "export/glb.h"
#include "fracture/body.h"

#include <string.h>

/// How far a thinned track may stray from the film, as a share of the shard's radius.
#define STRAY 0.01

typedef struct exporter {
    vxsi_fracture *task;
    const vxsi_shards *shards;
    const vxsi_film *film;
    vxsi_glb file;
    int *materials;  ///< For each of the model's and then the inner one: 1 more than its index in the file, or 0.
    double *numbers; ///< Room for any one accessor.
    vxsi_ranked *order;
    uint32_t *renumbering, *used, *keys;
} exporter;

static int find_material(exporter *self, uint32_t material) {
    const vxs_mesh_file *model = self->task->model;
    const uint32_t count = model->geometry.material_count;
    for (uint32_t index = 0; material == VXSI_INNER && !self->materials[count] && index < count; index++)
        if (!strcmp(model->geometry.materials[index].name, self->task->options.inner_material))
            return self->materials[count] = find_material(self, index);
    int *known = &self->materials[material == VXSI_INNER ? count : material];
    if (!*known) {
        const bool is_inner = material == VXSI_INNER;
        const double *colour = is_inner ? (const double[]){0.45, 0.42, 0.38} : vxsi_model_colour(model, material);
        json_t *entry = json_pack(
            "{sss{s[fffi]si}}", "name",
            is_inner ? self->task->options.inner_material : model->geometry.materials[material].name,
            "pbrMetallicRoughness", "baseColorFactor", colour[0], colour[1], colour[2], 1, "metallicFactor", 0);
        *known = 1 + vxsi_glb_add(&self->file, "materials", entry);
    }
    return *known;
}

/// For triangles of one material. Without normals, glTF shades them flat.
static json_t *make_primitive(exporter *self, const vxsi_shard *shard, const vxsi_ranked *triangles, size_t count) {
    uint32_t vertex_count = 0;
    for (size_t corner = 0; corner < 3 * count; corner++) {
        const uint32_t vertex = shard->triangles.items[triangles[corner / 3].item].corners[corner % 3];
        if (!self->renumbering[vertex]) {
            self->used[vertex_count] = vertex;
            self->renumbering[vertex] = ++vertex_count;
        }
        self->numbers[corner] = self->renumbering[vertex] - 1;
    }
    const int indices = vxsi_glb_accessor(&self->file, VXSI_GLB_INDICES, self->numbers, 3 * count);
    for (size_t index = 0; index < vertex_count; index++) {
        memcpy(self->numbers + 3 * index, shard->vertices.items[self->used[index]].on, sizeof(vec));
        self->renumbering[self->used[index]] = 0;
    }
    const int positions = vxsi_glb_accessor(&self->file, VXSI_GLB_POSITIONS, self->numbers, vertex_count);
    return json_pack("{s{si}sisi}", "attributes", "POSITION", positions, "indices", indices, "material",
                     (int)triangles->key - 1);
}

static int add_mesh(exporter *self, const vxsi_shard *shard) {
    const size_t count = shard->triangles.count;
    for (uint32_t index = 0; index < count; index++)
        self->order[index] = (vxsi_ranked){find_material(self, shard->triangles.items[index].material), index};
    vxsi_ranked_sort(self->order, count);
    json_t *primitives = json_array();
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && self->order[end].key == self->order[first].key)
            end++;
        (void)vxsi_glb_append(&self->file, primitives, make_primitive(self, shard, self->order + first, end - first));
    }
    return vxsi_glb_add(&self->file, "meshes", json_pack("{so}", "primitives", primitives));
}

static vxsi_pose pose_of(const exporter *self, size_t shard, uint32_t frame) {
    return self->film->poses.items[frame * self->shards->count + shard];
}

static int add_node(exporter *self, size_t shard) {
    const vxsi_pose last = pose_of(self, shard, self->film->frames - 1);
    vec at, axis;
    for (int part = 0; part < 3; part++) {
        at.on[part] = vxsi_glb_stored(VXSI_GLB_TRANSLATIONS, last.position.on[part]);
        axis.on[part] = vxsi_glb_stored(VXSI_GLB_ROTATIONS, last.rotation.axis.on[part]);
    }
    const quat by = quat_unit(axis, vxsi_glb_stored(VXSI_GLB_ROTATIONS, last.rotation.w));
    const int mesh = add_mesh(self, &self->shards->items[shard]);
    return vxsi_glb_add(&self->file, "nodes",
                        json_pack("{sosis[fff]s[ffff]}", "name", json_sprintf("shard_%zu", shard), "mesh", mesh,
                                  "translation", at.x, at.y, at.z, "rotation", by.axis.x, by.axis.y, by.axis.z, by.w));
}

/// Whether the frames between two can be left to interpolation.
static bool can_span(const exporter *self, size_t shard, double radius, uint32_t first, uint32_t last) {
    const vxsi_pose from = pose_of(self, shard, first), to = pose_of(self, shard, last);
    if (quat_dot(from.rotation, to.rotation) < 0.95) // Up to 36 degrees, every way to interpolate agrees.
        return false;
    for (uint32_t frame = first + 1; frame < last; frame++) {
        const double share = (double)(frame - first) / (last - first);
        const vxsi_pose pose = pose_of(self, shard, frame);
        const double cosine = quat_dot(pose.rotation, quat_mix(from.rotation, to.rotation, share));
        if (vec_distance(pose.position, vec_mix(from.position, to.position, share)) / radius +
                2 * sqrt(greater(0, 1 - cosine * cosine)) >
            STRAY)
            return false;
    }
    return true;
}

static uint32_t choose_keys(exporter *self, size_t shard) {
    const vxsi_shard *own = &self->shards->items[shard];
    double radius = 0;
    for (size_t index = 0; index < own->vertices.count; index++)
        radius = greater(radius, vec_length(own->vertices.items[index]));
    uint32_t count = 1; // The first is frame 0.
    for (uint32_t frame = 1; frame < self->film->frames; frame++)
        if (frame + 1 == self->film->frames || !can_span(self, shard, radius, self->keys[count - 1], frame + 1))
            self->keys[count++] = frame;
    return count;
}

static void add_track(exporter *self, size_t shard, json_t *samplers, json_t *channels) {
    const uint32_t count = choose_keys(self, shard);
    self->task->info.keyframes += count;
    for (uint32_t key = 0; key < count; key++)
        self->numbers[key] = self->task->options.seconds * self->keys[key] / (self->film->frames - 1);
    const int times = vxsi_glb_accessor(&self->file, VXSI_GLB_TIMES, self->numbers, count);
    for (int turns = 0; turns < 2; turns++) {
        double *next = self->numbers;
        for (uint32_t key = 0; key < count; key++) {
            const vxsi_pose pose = pose_of(self, shard, self->keys[key]);
            for (int part = 0; part < 3; part++)
                *next++ = (turns ? pose.rotation.axis : pose.position).on[part];
            if (turns)
                *next++ = pose.rotation.w;
        }
        const int values =
            vxsi_glb_accessor(&self->file, turns ? VXSI_GLB_ROTATIONS : VXSI_GLB_TRANSLATIONS, self->numbers, count);
        const int sampler =
            vxsi_glb_append(&self->file, samplers, json_pack("{sisi}", "input", times, "output", values));
        (void)vxsi_glb_append(&self->file, channels,
                              json_pack("{sis{siss}}", "sampler", sampler, "target", "node", (int)shard, "path",
                                        turns ? "rotation" : "translation"));
    }
}

static bool make_room(exporter *self) {
    size_t most = 0;
    for (size_t shard = 0; shard < self->shards->count; shard++)
        most = most > self->shards->items[shard].triangles.count ? most : self->shards->items[shard].triangles.count;
    vxsi_fracture *task = self->task;
    self->materials = vxsi_fracture_borrow(task, task->model->geometry.material_count + 1, sizeof *self->materials);
    self->numbers = vxsi_fracture_borrow(task, 9 * most + 4 * (size_t)self->film->frames, sizeof *self->numbers);
    self->order = vxsi_fracture_borrow(task, most, sizeof *self->order);
    self->renumbering = vxsi_fracture_borrow(task, 3 * most, sizeof *self->renumbering);
    self->used = vxsi_fracture_borrow(task, 3 * most, sizeof *self->used);
    self->keys = vxsi_fracture_borrow(task, self->film->frames, sizeof *self->keys);
    return self->materials && self->numbers && self->order && self->renumbering && self->used && self->keys;
}

bool vxsi_fracture_export(vxsi_fracture *task, const vxsi_shards *shards, const vxsi_film *film, const char *path) {
    exporter self = {.task = task, .shards = shards, .film = film};
    if (!make_room(&self))
        return false;
    vxsi_glb_begin(&self.file);
    json_t *nodes = json_array(), *samplers = json_array(), *channels = json_array();
    for (size_t shard = 0; shard < shards->count; shard++)
        (void)vxsi_glb_append(&self.file, nodes, json_integer(add_node(&self, shard)));
    (void)vxsi_glb_add(&self.file, "scenes", json_pack("{so}", "nodes", nodes));
    const uint64_t still_size = vxsi_glb_size(&self.file);
    for (size_t shard = 0; shard < shards->count; shard++)
        add_track(&self, shard, samplers, channels);
    (void)vxsi_glb_add(&self.file, "animations",
                       json_pack("{sssoso}", "name", "break", "samplers", samplers, "channels", channels));
    task->info.animation_bytes = vxsi_glb_size(&self.file) - still_size;
    const bool done = vxsi_glb_write(&self.file, path, &task->error) == VXS_OK;
    vxsi_glb_free(&self.file);
    return done;
}
