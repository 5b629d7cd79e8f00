// Draco has no C interface, but assimp reads it. Each compressed primitive goes there as a GLB file of its own, so
// that nodes, instances and materials are still read here.
#include "import/gltf.h"
#include "import/readers.h"

#include <assimp/version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct packed_primitive {
    vxsi_gltf_bytes bytes;
    uint32_t attribute, vertex_count, index_count;
} packed_primitive;

static bool decode(vxsi_gltf *file, const packed_primitive *packed, vxs_mesh *shape) {
    enum { TEXT_START = 20, TEXT_SIZE = 1024, DATA_START = TEXT_START + TEXT_SIZE + 8 };
    uint32_t data_size = ((uint32_t)packed->bytes.size + 3) & ~3U, size = DATA_START + data_size;
    char *glb = calloc(size, 1);
    if (!glb)
        return vxsi_import_no_memory(file->import);

    int index_type = packed->vertex_count <= UINT16_MAX ? VXSI_GLTF_UNSIGNED_SHORT : VXSI_GLTF_UNSIGNED_INT;
    uint32_t header[] = {0x46546C67, 2, size, TEXT_SIZE, 0x4E4F534A}, data_header[] = {data_size, 0x004E4942};
    memcpy(glb, header, sizeof header);
    int length = snprintf(
        glb + TEXT_START, TEXT_SIZE,
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
        "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,"
        "\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":0,\"attributes\":{\"POSITION\":%u}}}}]}],"
        "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":%u},"
        "{\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%u}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"byteLength\":%u}]}",
        packed->attribute, packed->vertex_count, index_type, packed->index_count, packed->bytes.size, data_size);
    memset(glb + TEXT_START + length, ' ', (size_t)(TEXT_SIZE - length));
    memcpy(glb + TEXT_START + TEXT_SIZE, data_header, sizeof data_header);
    memcpy(glb + DATA_START, packed->bytes.start, packed->bytes.size);
    bool done = vxsi_read_draco(file->import, glb, size, shape);
    free(glb);
    return done;
}

bool vxsi_gltf_draco(vxsi_gltf *file, vxsi_gltf_item primitive, vxs_mesh *shape) {
    vxsi_gltf_item draco = vxsi_gltf_extension(primitive, "KHR_draco_mesh_compression"), view, positions, indices;
    packed_primitive packed;
    uint32_t component;
    if (!vxsi_gltf_follow(file, draco, "bufferView", "bufferViews", &view) ||
        !vxsi_gltf_view(file, view, &packed.bytes) ||
        !vxsi_gltf_whole(file, vxsi_gltf_member(draco, "attributes"), "POSITION", &packed.attribute) ||
        !vxsi_gltf_follow(file, vxsi_gltf_member(primitive, "attributes"), "POSITION", "accessors", &positions) ||
        !vxsi_gltf_follow(file, primitive, "indices", "accessors", &indices) ||
        !vxsi_gltf_whole(file, positions, "componentType", &component) ||
        !vxsi_gltf_whole(file, positions, "count", &packed.vertex_count) ||
        !vxsi_gltf_whole(file, indices, "count", &packed.index_count))
        return false;
    if (component != VXSI_GLTF_FLOAT)
        return vxsi_gltf_refuse(file, primitive,
                                "Draco with quantised positions is not supported; export with one only");
    if (packed.vertex_count > UINT16_MAX && aiGetVersionMajor() == 5 && aiGetVersionMinor() <= 2)
        return vxsi_gltf_refuse(
            file, primitive,
            "assimp 5.2 cannot read Draco with over 65535 vertices in a primitive; export without Draco");
    if (!vxsi_gltf_spend(file, (uint64_t)packed.vertex_count + packed.index_count + packed.bytes.size) ||
        !decode(file, &packed, shape))
        return false;
    // assimp drops faces that do not agree with the accessors.
    return shape->triangle_count == packed.index_count / 3 ||
           vxsi_gltf_fail(file, primitive, "its Draco data does not hold the %u triangles that it claims",
                          packed.index_count / 3);
}
