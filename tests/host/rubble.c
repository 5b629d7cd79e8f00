#include "host/rubble.h"

#include <stdlib.h>
#include <string.h>

void print_box(FILE *file, const char *material, vec low, vec high, quat rotation, bool inside_out) {
    static const int quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    fprintf(file, "o %s_box\nusemtl %s\n", material, material);
    for (int side = 0; side < 6; side++) {
        for (int corner = 0; corner < 4; corner++) {
            const int bits = quads[side][corner];
            const vec at = quat_apply(
                rotation, vec_of((bits & 1 ? high : low).x, (bits & 2 ? high : low).y, (bits & 4 ? high : low).z));
            fprintf(file, "v %.9g %.9g %.9g\n", at.x + 1e-7 * side, at.y, at.z - 1e-7 * corner);
        }
        fputs(inside_out ? "f -1 -2 -3 -4\n" : "f -4 -3 -2 -1\n", file);
    }
}

void save_box(vec low, vec high) {
    FILE *file = fopen("piece.obj", "w");
    print_box(file, "stone", low, high, NO_ROTATION, false);
    fclose(file);
}

vxs_fracture_info break_file(const char *input, vxs_fracture_options options) {
    vxs_mesh_file *model = open_model(input);
    vxs_fracture_info info;
    vxs_error error;
    options.size = sizeof options;
    const vxs_status status = vxs_mesh_file_fracture(model, "broken.glb", &options, NULL, &info, &error);
    vxs_mesh_file_destroy(model);
    assert_that(status == VXS_OK, "%s\n", error.message);
    return info;
}

typedef struct reader {
    const json_t *root;
    const char *data;
    size_t data_size, bytes_read;
} reader;

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static json_t *follow(const reader *self, const json_t *object, const char *key, const char *list) {
    json_t *found = json_array_get(json_object_get(self->root, list), whole(object, key));
    assert_true(json_is_integer(json_object_get(object, key)) && found);
    return found;
}

static void check_bound(const json_t *bound, const double *numbers, size_t count, size_t width, double sign) {
    for (size_t part = 0; bound && part < width; part++) {
        double most = -INFINITY;
        for (size_t index = 0; index < count; index++)
            most = fmax(most, sign * numbers[index * width + part]);
        assert_true((float)json_number_value(json_array_get(bound, part)) == sign * most);
    }
}

/// From malloc.
static double *read_accessor(reader *self, const json_t *owner, const char *key, size_t width, size_t *count) {
    const json_t *accessor = follow(self, owner, key, "accessors"),
                 *view = follow(self, accessor, "bufferView", "bufferViews");
    const size_t type = whole(accessor, "componentType"), size = type > 5124 ? 4 : 2;
    const size_t start = whole(view, "byteOffset") + whole(accessor, "byteOffset");
    *count = whole(accessor, "count");
    assert_true(*count && start % size == 0);
    assert_true(whole(accessor, "byteOffset") + *count * width * size <= whole(view, "byteLength"));
    assert_true(whole(view, "byteOffset") + whole(view, "byteLength") <= self->data_size);
    double *numbers = calloc(*count * width + 1, sizeof *numbers);
    for (size_t index = 0; index < *count * width; index++) {
        union {
            float real;
            int16_t fraction;
            uint32_t bits;
        } value = {.bits = 0};
        memcpy(&value, self->data + start + index * size, size);
        numbers[index] = type == 5126 ? value.real : type == 5122 ? value.fraction / 32767.0 : value.bits;
    }
    check_bound(json_object_get(accessor, "min"), numbers, *count, width, -1);
    check_bound(json_object_get(accessor, "max"), numbers, *count, width, 1);
    self->bytes_read += *count * width * size + json_dumpb(accessor, NULL, 0, JSON_COMPACT | JSON_REAL_PRECISION(9));
    return numbers;
}

static vec vec_at(const double *numbers) {
    return vec_of(numbers[0], numbers[1], numbers[2]);
}

static void read_primitive(reader *self, const json_t *primitive, shard *own) {
    size_t vertex_count, corner_count;
    double *positions = read_accessor(self, json_object_get(primitive, "attributes"), "POSITION", 3, &vertex_count);
    double *indices = read_accessor(self, primitive, "indices", 1, &corner_count);
    face *faces = realloc(own->faces, (own->face_count + corner_count / 3 + 1) * sizeof *faces);
    own->faces = faces;
    for (size_t corner = 0; corner < corner_count; corner++) {
        face *added = &own->faces[own->face_count];
        assert_true(indices[corner] < (double)vertex_count);
        added->corners[corner % 3] = vec_at(positions + 3 * (size_t)indices[corner]);
        added->material = json_string_value(json_object_get(follow(self, primitive, "material", "materials"), "name"));
        own->radius = fmax(own->radius, vec_length(added->corners[corner % 3]));
        own->face_count += corner % 3 == 2;
    }
    free(positions);
    free(indices);
}

static void read_channel(reader *self, const json_t *animation, const json_t *channel, rubble *heap) {
    const json_t *target = json_object_get(channel, "target");
    const json_t *sampler = json_array_get(json_object_get(animation, "samplers"), whole(channel, "sampler"));
    assert_true(whole(target, "node") < heap->count);
    shard *own = &heap->shards[whole(target, "node")];
    if (!own->times)
        own->times = read_accessor(self, sampler, "input", 1, &own->key_count);
    const bool turns = !strcmp(json_string_value(json_object_get(target, "path")), "rotation");
    size_t count;
    *(turns ? &own->rotations : &own->translations) = read_accessor(self, sampler, "output", turns ? 4 : 3, &count);
    assert_true(count == own->key_count && count >= 2 && own->times[0] == 0);
    for (size_t key = 1; key < count; key++)
        assert_true(own->times[key] > own->times[key - 1]);
}

rubble rubble_read(void) {
    size_t size;
    char *bytes = load_bytes("broken.glb", &size);
    uint32_t header[5];
    memcpy(header, bytes, sizeof header);
    assert_true(!memcmp(bytes, "glTF", 4) && header[1] == 2 && header[2] == size && header[3] % 4 == 0);
    rubble heap = {.root = json_loadb(bytes + 20, header[3], 0, NULL)};
    reader self = {heap.root, bytes + 28 + header[3], size - 28 - header[3], 0};
    const json_t *nodes = json_object_get(heap.root, "nodes");
    heap.count = json_array_size(nodes);
    heap.shards = calloc(heap.count, sizeof *heap.shards);
    for (size_t index = 0; index < heap.count; index++) {
        const json_t *primitives =
            json_object_get(follow(&self, json_array_get(nodes, index), "mesh", "meshes"), "primitives");
        for (size_t at = 0; at < json_array_size(primitives); at++)
            read_primitive(&self, json_array_get(primitives, at), &heap.shards[index]);
        heap.shards[index].posed = calloc(heap.shards[index].face_count + 1, sizeof(face));
    }
    const json_t *animation = json_array_get(json_object_get(heap.root, "animations"), 0);
    self.bytes_read = json_dumpb(animation, NULL, 0, JSON_COMPACT);
    for (size_t index = 0; index < 2 * heap.count; index++)
        read_channel(&self, animation, json_array_get(json_object_get(animation, "channels"), index), &heap);
    heap.animation_bytes = self.bytes_read;
    free(bytes);
    return heap;
}

void rubble_free(rubble *self) {
    for (shard *own = self->shards; own < self->shards + self->count; own++) {
        free(own->faces);
        free(own->posed);
        free(own->times);
        free(own->translations);
        free(own->rotations);
    }
    free(self->shards);
    json_decref(self->root);
}

bounds rubble_pose(rubble *self, double time) {
    bounds box = NO_BOUNDS;
    for (shard *own = self->shards; own < self->shards + self->count; own++) {
        size_t key = 0;
        while (key + 2 < own->key_count && own->times[key + 1] < time)
            key++;
        const double share = fmin((time - own->times[key]) / (own->times[key + 1] - own->times[key]), 1);
        const double *moves = own->translations + 3 * key, *turns = own->rotations + 4 * key;
        const quat from = {vec_at(turns), turns[3]}, to = {vec_at(turns + 4), turns[7]};
        assert_true(fabs(quat_dot(to, to) - 1) < 2e-4 && quat_dot(from, to) > 0);
        const quat rotation = quat_mix(from, to, share);
        const vec position = vec_mix(vec_at(moves), vec_at(moves + 3), share);
        for (size_t corner = 0; corner < 3 * own->face_count; corner++) {
            const vec at = vec_add(position, quat_apply(rotation, own->faces[corner / 3].corners[corner % 3]));
            own->posed[corner / 3].corners[corner % 3] = at;
            bounds_add(&box, at);
        }
    }
    return box;
}

double shard_volume(const shard *self) {
    double volume = 0;
    for (const face *side = self->faces; side < self->faces + self->face_count; side++)
        volume += vec_dot(side->corners[0], vec_cross(side->corners[1], side->corners[2])) / 6;
    return volume;
}

// By the solid angles of its faces.
int shard_winding(const shard *self, vec point) {
    if (vec_distance(point, self->posed->corners[0]) > 2 * self->radius)
        return 0;
    double angle = 0;
    for (const face *side = self->posed; side < self->posed + self->face_count; side++) {
        const vec a = vec_unit(vec_sub(side->corners[0], point)), b = vec_unit(vec_sub(side->corners[1], point));
        const vec c = vec_unit(vec_sub(side->corners[2], point));
        angle += atan2(vec_dot(a, vec_cross(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
    }
    return (int)lround(angle / (2 * M_PI));
}
