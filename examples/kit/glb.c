// A model as binary glTF: a mesh for each node, with a primitive for each of its materials, shaded flat.
#include "model.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct finish {
    const char *name;
    uint32_t colour; // sRGB
    double roughness, metal, clearness;
} finish;

static const finish finishes[MATERIAL_COUNT] = {
    [STONE] = {"stone", 0xA5A29B, 0.95, 0, 0},
    [STONE_LIGHT] = {"stone_light", 0xB6B1A6, 0.95, 0, 0},
    [STONE_DARK] = {"stone_dark", 0x94938F, 0.95, 0, 0},
    [WOOD] = {"wood", 0xBE8F5C, 0.8, 0, 0},
    [WOOD_LIGHT] = {"wood_light", 0xC89B67, 0.8, 0, 0},
    [WOOD_DARK] = {"wood_dark", 0xB08151, 0.8, 0, 0},
    [TILE] = {"tile", 0xBB5B3F, 0.75, 0, 0},
    [TILE_LIGHT] = {"tile_light", 0xC66847, 0.75, 0, 0},
    [TILE_DARK] = {"tile_dark", 0xAD513A, 0.75, 0, 0},
    [MORTAR] = {"mortar", 0x6F6B65, 1, 0, 0},
    [TIMBER] = {"timber", 0x654530, 0.85, 0, 0},
    [PLASTER] = {"plaster", 0xF1E6CF, 1, 0, 0},
    [PAINT] = {"paint", 0x3F7F7A, 0.6, 0, 0},
    [IRON] = {"iron", 0x45484E, 0.5, 0.6, 0},
    [GLASS] = {"glass", 0x9CCBE0, 0.1, 0, 0.55},
    [LINEN] = {"linen", 0xF4F0E6, 1, 0, 0},
    [WOOL] = {"wool", 0x4C6FA5, 1, 0, 0},
    [LEAVES] = {"leaves", 0x5C9148, 0.9, 0, 0},
    [PETALS] = {"petals", 0xE2585E, 0.9, 0, 0},
};

typedef struct buffer {
    size_t size;
    char bytes[TRIANGLES_MAX * sizeof(float[9])];
} buffer;

typedef struct parts {
    buffer json, accessors, positions;
    size_t accessor_count;
} parts;

__attribute__((format(printf, 2, 3))) static void print(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->size += (size_t)vsnprintf(out->bytes + out->size, sizeof out->bytes - out->size, format, arguments);
    va_end(arguments);
    assert(out->size < sizeof out->bytes);
}

/// The comma before an item, unless it is the first of its list.
static void part_items(buffer *out) {
    if (out->size && out->bytes[out->size - 1] != '[')
        print(out, ",");
}

static void put_word(buffer *out, uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        out->bytes[out->size++] = (char)(word >> shift & 255);
}

static void add_primitive(parts *out, const model *self, size_t index, material stuff) {
    const size_t start = out->positions.size;
    const point pivot = self->nodes[index].pivot;
    double min[] = {INFINITY, INFINITY, INFINITY}, max[] = {-INFINITY, -INFINITY, -INFINITY};
    for (const triangle *face = self->triangles; face < self->triangles + self->triangle_count; face++) {
        for (int number = 0; number < 9 && face->node == index && face->stuff == stuff; number++) {
            const point at = face->corners[number / 3];
            const int axis = number % 3;
            const float value = (float)(double[]){at.x - pivot.x, at.y - pivot.y, at.z - pivot.z}[axis];
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            put_word(&out->positions, bits);
            min[axis] = fmin(min[axis], value);
            max[axis] = fmax(max[axis], value);
        }
    }
    if (out->positions.size == start)
        return;
    part_items(&out->json);
    print(&out->json, "{\"attributes\":{\"POSITION\":%zu},\"material\":%d}", out->accessor_count++, (int)stuff);
    part_items(&out->accessors);
    print(&out->accessors,
          "{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\","
          "\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]}",
          start, (out->positions.size - start) / sizeof(float[3]), min[0], min[1], min[2], max[0], max[1], max[2]);
}

static double linear(uint32_t byte) {
    return pow(((byte & 255) / 255.0 + 0.055) / 1.055, 2.4);
}

static void print_materials(buffer *json) {
    for (const finish *coat = finishes; coat < finishes + MATERIAL_COUNT; coat++) {
        part_items(json);
        print(json,
              "{\"name\":\"%s\",\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.3f,%.3f,%.3f,%g],"
              "\"metallicFactor\":%g,\"roughnessFactor\":%g}}",
              coat->name, coat->clearness > 0 ? "BLEND" : "OPAQUE", linear(coat->colour >> 16),
              linear(coat->colour >> 8), linear(coat->colour), 1 - coat->clearness, coat->metal, coat->roughness);
    }
}

static void describe(parts *out, const model *self) {
    buffer *json = &out->json;
    print(json, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (size_t index = 0; index < self->node_count; index++)
        print(json, index ? ",%zu" : "%zu", index);
    print(json, "]}],\"nodes\":[");
    for (size_t index = 0; index < self->node_count; index++) {
        const node *own = &self->nodes[index];
        part_items(json);
        print(json, "{\"name\":\"%s\",\"mesh\":%zu,\"translation\":[%g,%g,%g]}", own->name, index, own->pivot.x,
              own->pivot.y, own->pivot.z);
    }
    print(json, "],\"meshes\":[");
    for (size_t index = 0; index < self->node_count; index++) {
        part_items(json);
        print(json, "{\"primitives\":[");
        for (int stuff = 0; stuff < MATERIAL_COUNT; stuff++)
            add_primitive(out, self, index, (material)stuff);
        print(json, "]}");
    }
    print(json, "],\"materials\":[");
    print_materials(json);
    print(json,
          "],\"accessors\":[%s],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":12,\"target\":34962}],"
          "\"buffers\":[{\"byteLength\":%zu}]}",
          out->accessors.bytes, out->positions.size, out->positions.size);
    while (json->size % 4)
        print(json, " ");
}

static bool write_words(FILE *file, const uint32_t *words, size_t count) {
    bool is_written = true;
    for (size_t byte = 0; byte < 4 * count && is_written; byte++)
        is_written = fputc((int)(words[byte / 4] >> byte % 4 * 8 & 255), file) != EOF;
    return is_written;
}

static bool write_chunk(FILE *file, uint32_t kind, const buffer *chunk) {
    return write_words(file, (uint32_t[]){(uint32_t)chunk->size, kind}, 2) &&
           fwrite(chunk->bytes, chunk->size, 1, file);
}

bool model_write(const model *self, const char *path) {
    enum { GLTF = 0x46546C67, JSON = 0x4E4F534A, BIN = 0x004E4942, HEADER_BYTES = 28 };
    static parts out;
    memset(&out, 0, sizeof out);
    describe(&out, self);
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool is_written =
        write_words(file, (uint32_t[]){GLTF, 2, (uint32_t)(HEADER_BYTES + out.json.size + out.positions.size)}, 3) &&
        write_chunk(file, JSON, &out.json) && write_chunk(file, BIN, &out.positions);
    return fclose(file) == 0 && is_written;
}
