// glTF; and the other readers: OBJ with its MTL, STL, PLY, and the JSON of systems and planets.
#include "fuzz/fuzz.h"

#include <math.h>

enum { GLB_TEXT_AT = 20, CHUNK_HEAD = 8, MOST_USED_TRIANGLES = 256 };

/// Returns the number of triangles. A bake would check their indices too, but the importers promise them.
static uint64_t check_geometry(const vxs_geometry *geometry) {
    uint64_t triangles = 0;
    for (const vxs_mesh *mesh = geometry->meshes; mesh < geometry->meshes + geometry->mesh_count; mesh++) {
        triangles += mesh->triangle_count;
        for (size_t corner = 0; triangles < 1 << 16 && corner < 3 * (size_t)mesh->triangle_count; corner++) {
            CHECK(mesh->indices[corner] < mesh->vertex_count);
            CHECK(isfinite(mesh->positions64[3 * (size_t)mesh->indices[corner] + corner % 3]));
            const uint32_t material = mesh->materials ? mesh->materials[corner / 3] : mesh->material;
            CHECK(material < geometry->material_count && geometry->materials[material].name);
        }
    }
    return triangles;
}

static bool run_mesh(const char *name) {
    vxs_mesh_file *file;
    if (!succeeds(vxs_mesh_file_open(name, &file, &failure)))
        return false;
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(file);
    if (check_geometry(geometry) <= MOST_USED_TRIANGLES) {
        const vxs_bake_options coarse = {sizeof coarse, .region = 32, .cell = 4};
        vxs_world *world;
        if (succeeds(vxs_world_bake(geometry, &coarse, &rationed, &world, &failure)))
            vxs_world_destroy(world);
        // This reads the file again, with its colours.
        const vxs_voxelize_options few = {sizeof few, .resolution = 2};
        vxs_volume *volume;
        if (succeeds(vxs_volume_from_mesh_file(name, &few, NULL, &volume, NULL, &failure)))
            vxs_volume_destroy(volume);
    }
    vxs_mesh_file_destroy(file);
    return true;
}

static void put_chunk(vxsi_sink *file, const char *type, vxsi_source content) {
    vxsi_put_field(file, content.left, 4);
    vxsi_put_bytes(file, type, 4);
    vxsi_put_bytes(file, content.next, content.left);
}

/// An input is a whole file; or its JSON and then its buffer, which is both in the GLB and in "side.bin".
static bool run_gltf(vxsi_source input) {
    vxsi_source buffer = input;
    const vxsi_source text = next_part(&buffer);
    vxsi_sink file = new_sink();
    if (buffer.left) {
        vxsi_put_bytes(&file, "glTF\2\0\0", 8);
        vxsi_put_field(&file, GLB_TEXT_AT + text.left + CHUNK_HEAD + buffer.left, 4);
        put_chunk(&file, "JSON", text);
        put_chunk(&file, "BIN", buffer);
    }
    write_file("side.bin", buffer);
    write_file("input.glb", buffer.left ? source_of(&file) : text);
    drop(&file);
    return run_mesh("input.glb");
}

#define ASSET "{'asset': {'version': '2.0'}, "
#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
#define CORNERS "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4}"
#define VIEWS "'bufferViews': [{'buffer': 0, 'byteLength': 48, 'byteStride': 12}, {'buffer': 0, 'byteOffset': 48, "

/// What our writer never makes.
static const char *const gltf_texts[] = {
    ASSET "'nodes': [{'mesh': 0, 'skin': 0, 'weights': [0.5]}, {'translation': [1, 2, 3]}], 'skins': [{'joints': [1], "
          "'inverseBindMatrices': 3}], 'meshes': [{'weights': [1], 'primitives': [{'attributes': {'POSITION': 0, "
          "'JOINTS_0': 1, 'WEIGHTS_0': 2}, 'targets': [{'POSITION': 0}], 'mode': 6}]}], 'accessors': [" CORNERS
          ", {'componentType': 5121, 'type': 'VEC4', 'count': 4}, {'bufferView': 0, 'byteOffset': 8, 'componentType': "
          "5121, 'normalized': true, 'type': 'VEC4', 'count': 4}, {'componentType': 5126, 'type': 'MAT4', 'count': "
          "1}], " VIEWS "'byteLength': 4}], 'buffers': [{'byteLength': 52}]}",
    ASSET "'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'a', 'children': [1, 2], 'scale': [1, -2, 3], "
          "'rotation': [0, 0.6, 0, 0.8], 'translation': [1, 2, 3]}, {'mesh': 0, 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, "
          "0, 1, 0, 5, 0, 0, 1]}, {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': "
          "0, 'SCALE': 0}}}}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}, {'attributes': "
          "{'POSITION': 0}, 'indices': 1, 'mode': 6}]}], 'accessors': [" CORNERS ", {'bufferView': 1, "
          "'componentType': 5121, 'type': 'SCALAR', 'count': 4}], " VIEWS "'byteLength': 4}], "
          "'buffers': [{'byteLength': 52, 'uri': 'side%2Ebin'}]}",
    ASSET ONE_NODE "'extensionsRequired': ['KHR_mesh_quantization'], 'meshes': [{'primitives': [{'attributes': "
                   "{'POSITION': 0}}]}], 'accessors': [{'bufferView': 0, 'componentType': 5122, 'normalized': true, "
                   "'type': 'VEC3', 'count': 3, 'sparse': {'count': 2, 'indices': {'bufferView': 1, 'componentType': "
                   "5121}, 'values': {'bufferView': 0, 'byteOffset': 20}}}], " VIEWS "'byteLength': 4}], "
                   "'buffers': [{'byteLength': 52}]}",
    ASSET ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'COLOR_0': 0, 'TEXCOORD_0': 1}, "
                   "'mode': 6, 'material': 0}]}], 'materials': [{'name': 'moss', 'pbrMetallicRoughness': "
                   "{'baseColorFactor': [1, 0.5, 1, 1], 'baseColorTexture': {'index': 0, 'texCoord': 0, 'extensions': "
                   "{'KHR_texture_transform': {'offset': [1, 2], 'scale': [2, 3], 'rotation': 1}}}}}], 'textures': "
                   "[{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': 33071, 'wrapT': 33648}], 'images': [{'uri': "
                   "'hill.png'}], 'accessors': [" CORNERS ", {'bufferView': 0, 'componentType': 5126, 'type': 'VEC2', "
                   "'count': 4}], " VIEWS "'byteLength': 4}], 'buffers': [{'byteLength': 52}]}",
    ASSET ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], 'accessors': [" CORNERS
                   ", {'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 3}], " VIEWS
                   "'byteLength': 6, 'extensions': {'EXT_meshopt_compression': {'buffer': 1, 'byteLength': 8, "
                   "'byteStride': 2, 'count': 3, 'mode': 'INDICES', 'filter': 'NONE'}}}], 'buffers': [{'byteLength': "
                   "52}, {'byteLength': 8, 'uri': 'data:application/octet-stream;base64,0QAEBAAAAAA='}]}"};

static void sow_gltf(void) {
    vxsi_sink file = new_sink(), seed = new_sink();
    put_file(&file, "bar.glb");
    vxsi_source rest = source_of(&file);
    vxsi_take_part(&rest, GLB_TEXT_AT - CHUNK_HEAD);
    const vxsi_source text = vxsi_take_part(&rest, (uint32_t)vxsi_take_field(&rest, CHUNK_HEAD));
    vxsi_put_bytes(&seed, text.next, text.left);
    put_text(&seed, BREAK);
    vxsi_put_bytes(&seed, rest.next + CHUNK_HEAD, rest.left - CHUNK_HEAD);
    sow(&seed), sow(&file);
    for (size_t index = 0; index < COUNT(gltf_texts); index++) {
        put_text(&seed, gltf_texts[index]);
        put_text(&seed, BREAK);
        vxsi_put_bytes(&seed, (float[]){0, 0, 0, 0, 0, 2, 1, 0, 2, 1, 1, 0}, 48);
        vxsi_put_bytes(&seed, "\0\1\3\2", 4);
        sow(&seed);
    }
}

/// The first byte is the initial of a format. An OBJ's second part is "bar.mtl".
static bool run_others(vxsi_source input) {
    const uint64_t kind = vxsi_take_field(&input, 1);
    if (kind == 'j')
        return run_planet_text(input);
    const char *name = kind == 's' ? "input.stl" : kind == 'p' ? "input.ply" : "input.obj";
    write_file(name, next_part(&input));
    write_file("bar.mtl", input);
    return run_mesh(name);
}

#define PLY_ELEMENTS                                                                                                   \
    " 1.0\ncomment a\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\n"    \
    "property uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar int vertex_indices\n"              \
    "element edge 0\nproperty list short double weights\nend_header\n"

static void sow_binary_meshes(void) {
    static const float corners[4][3] = {{0, 0, 0}, {0, 0, 2}, {1, 0, 2}, {1, 1, 0}};
    vxsi_sink seed = new_sink();
    put_text(&seed, "pply\nformat binary_little_endian" PLY_ELEMENTS);
    for (int corner = 0; corner < 4; corner++)
        vxsi_put_bytes(&seed, corners[corner], sizeof *corners), vxsi_put_field(&seed, 0x2080F0, 3);
    vxsi_put_field(&seed, 4, 1);
    vxsi_put_bytes(&seed, (uint32_t[]){0, 1, 2, 3}, 16);
    sow(&seed);
    vxsi_put_bytes(&seed, (char[81]){'s'}, 81);
    vxsi_put_field(&seed, 1, 4);
    vxsi_put_bytes(&seed, corners, sizeof corners);
    vxsi_put_field(&seed, 0, 2);
    sow(&seed);
}

static void sow_others(void) {
    vxsi_sink seed = new_sink();
    put_text(&seed, "o"), put_file(&seed, "bar.obj"), put_text(&seed, BREAK), put_file(&seed, "bar.mtl");
    sow(&seed);
    sow_text("o# a\r\nmtllib bar.mtl\no a\ng b c\nv 0 0 0 1 0.5 0\nv 0 0 4\nv 1 0 1.5e0\nv 4 0 \\\n4\nv 4 1 0\nvt 0 1\n"
             "vt 0.5 2\nvn 0 1 0\ns 1\nusemtl moss\nf 1/1/1 2/2/1 3/1/1 -2/2/1 -1/-1/1\nf 1//1 2//1 5//1\nl 1 2\n" BREAK
             "newmtl moss\nKd 0.2 1 0.5\nd 0.5\nmap_Kd -s 1 2 1 -o 0 1 0 -clamp on hill.png\n");
    sow_text("ssolid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 1\nvertex 1 0 0\nendloop\nendfacet\n"
             "endsolid a\n");
    sow_text("pply\nformat ascii" PLY_ELEMENTS "0 0 0 1 2 3\n0 0 2 1 2 3\n1 0 2 255 2 3\n1 1 0 1 2 3\n4 0 1 2 3\n");
    sow_binary_meshes();
    sow_planet_texts();
}

const target gltf_target = {"gltf", sow_gltf, run_gltf}, others_target = {"others", sow_others, run_others};
