// Containers, buffers, accessors, primitives and compression.
#include "glb.h"
#include "voxspan/host.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SECOND_VIEW(keys) "'bufferViews': [" PLAIN_VIEW ", {'buffer': 0, 'byteOffset': 36, " keys "}],"
#define PRIMITIVE(keys) "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, " keys "}]}]"
#define BUFFER(uri) "'buffers': [{'byteLength': 36, 'uri': '" uri "'}]"
#define PLAIN_BASE64 "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAACAPwAAAAAAAAAA"

static const char *glb(const char *changes) {
    return save_glb(changes, NULL, 0);
}

TEST(buffers_are_found_inside_and_beside_the_file) {
    const float corners[] = {PLAIN_TRIANGLE};
    assert_triangles(save_gltf("level.gltf", BUFFER(PLAIN_BASE64)), PLAIN_TRIANGLE);
    assert_int_equal(mkdir("town", 0777) | mkdir("town/data", 0777), 0);
    save_bytes("town/data/石 100%.bin", corners, sizeof corners);
    assert_triangles(save_gltf("town/a.GLTF", BUFFER("data/%E7%9f%B3%20100%25.bin")), PLAIN_TRIANGLE);
    assert_triangles(save_gltf("town/a.gltf", BUFFER("../town/data\\\\石 100%.bin")), PLAIN_TRIANGLE);

    save_bytes("short.bin", corners, sizeof corners - 1);
    assert_refused(save_gltf("level.gltf", BUFFER("short.bin")), VXS_CORRUPT, "short.bin is cut short, at 35 of 36");
    assert_refused(save_gltf("level.gltf", BUFFER("gone.bin")), VXS_IO, "gone.bin: cannot read");
    assert_refused(save_gltf("level.gltf", BUFFER("town")), VXS_IO, "directory");
    assert_refused(save_gltf("level.gltf", BUFFER("file:short.bin")), VXS_UNSUPPORTED, "not a relative path");
    assert_refused(save_gltf("level.gltf", BUFFER("C:\\\\town\\\\a.bin")), VXS_UNSUPPORTED, "not a relative path");
    assert_refused(save_gltf("level.gltf", BUFFER("data:;base64,AA*A")), VXS_CORRUPT, "base64");
    assert_refused(save_gltf("level.gltf", ""), VXS_CORRUPT, "no \"uri\"");
}

TEST(text_is_read_past_a_byte_order_mark_and_faults_name_their_line) {
    size_t size;
    char *text = load_bytes(save_gltf("level.gltf", BUFFER(PLAIN_BASE64)), &size);
    assert_triangles(save_printed("marked.gltf", "\xEF\xBB\xBF%s\r\n", text), PLAIN_TRIANGLE);
    free(text);
    assert_refused(save_text("level.gltf", "{\n\"asset\": {},\n\"nodes\": [1,]\n}"), VXS_CORRUPT, "line 3");
    assert_refused(save_text("level.gltf", "[1]"), VXS_CORRUPT, "not glTF");
    assert_refused(glb("'asset': {'version': '1.0'}"), VXS_UNSUPPORTED, "glTF 1.0");
    assert_cuts_are_noticed(glb(""), 1);
}

TEST(required_extensions_are_refused_unless_they_leave_geometry_alone) {
    assert_triangles(glb("'extensionsRequired': ['KHR_materials_unlit', 'KHR_texture_basisu', 'KHR_lights_punctual'],"
                         "'extensionsUsed': ['ACME_notes'], 'images': [{'uri': 'gone.png'}]"),
                     PLAIN_TRIANGLE);
    assert_refused(glb("'extensionsRequired': ['CESIUM_RTC']"), VXS_UNSUPPORTED, "CESIUM_RTC");
    assert_refused(glb("'extensionsRequired': ['KHR_mesh_quantization2']"), VXS_UNSUPPORTED, "quantization2");
}

TEST(quantised_positions_are_read_through_their_stride) {
#define QUANTISED(type, normalised, stride)                                                                            \
    SECOND_VIEW("'byteLength': 24, 'byteStride': " #stride)                                                            \
    "'extensionsRequired': ['KHR_mesh_quantization'], 'accessors': [{'bufferView': 1, 'componentType': " #type         \
    ", 'normalized': " #normalised ", 'type': 'VEC3', 'count': 3}]"
    const int16_t shorts[12] = {0, 0, 0, 9, 32767, 0, -32768, 9, 0, -1, 0, 9};
    assert_triangles(save_glb(QUANTISED(5122, false, 8), shorts, 24), 0, 0, 0, 32767, 0, -32768, 0, -1, 0);
    assert_triangles(save_glb(QUANTISED(5122, true, 8), shorts, 24), 0, 0, 0, 1, 0, -1, 0, -1 / 32767.0, 0);
    assert_triangles(save_glb(QUANTISED(5123, false, 8), shorts, 24), 0, 0, 0, 32767, 0, 32768, 0, 65535, 0);
    assert_triangles(save_glb(QUANTISED(5123, true, 8), shorts, 24), 0, 0, 0, 0.499992, 0, 0.500008, 0, 1, 0);
    const int8_t bytes[24] = {0, 0, 0, 9, 127, 0, -128, 9, 0, -1, 0, 9};
    assert_triangles(save_glb(QUANTISED(5120, true, 4), bytes, 24), 0, 0, 0, 1, 0, -1, 0, -1 / 127.0, 0);
    assert_triangles(save_glb(QUANTISED(5121, false, 4), bytes, 24), 0, 0, 0, 127, 0, 128, 0, 255, 0);
}

TEST(sparse_elements_replace_the_stored_ones_or_zeros) {
#define SPARSE(keys)                                                                                                   \
    SECOND_VIEW("'byteLength': 28")                                                                                    \
    "'accessors': [{" keys "'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 2,"                 \
    "'indices': {'bufferView': 1, 'componentType': 5123}, 'values': {'bufferView': 1, 'byteOffset': 4}}}]"
    struct {
        uint16_t places[2];
        float values[6];
    } data = {{0, 2}, {1, 2, 3, 4, 5, 6}};
    assert_triangles(save_glb(SPARSE(""), &data, sizeof data), 1, 2, 3, 0, 0, 0, 4, 5, 6);
    assert_triangles(save_glb(SPARSE("'bufferView': 0,"), &data, sizeof data), 1, 2, 3, 0, 0, 2, 4, 5, 6);
    assert_damage_is_survived("level.glb", 1500);
    data.places[1] = 3;
    assert_refused(save_glb(SPARSE(""), &data, sizeof data), VXS_CORRUPT, "element 3 of only 3");
}

TEST(strips_and_fans_keep_their_winding) {
#define QUAD(keys)                                                                                                     \
    "'bufferViews': [{'buffer': 0, 'byteLength': 56}], 'accessors': [{'bufferView': 0, 'componentType': 5126,"         \
    "'type': 'VEC3', 'count': 4}, {'bufferView': 0, 'byteOffset': 48, 'componentType': 5121, 'type': 'SCALAR',"        \
    "'count': 4}, {'bufferView': 0, 'byteOffset': 52, 'componentType': 5121, 'type': 'SCALAR', 'count': "              \
    "4}]," PRIMITIVE(keys)
    struct {
        float corner[3];
        uint8_t fan[4], joined[4];
    } data = {{1, 0, 2}, {0, 1, 3, 2}, {1, 1, 2, 3}};
    assert_triangles(save_glb(QUAD("'mode': 5"), &data, sizeof data), PLAIN_TRIANGLE, 0, 0, 2, 1, 0, 2, 1, 0, 0);
    assert_triangles(save_glb(QUAD("'mode': 5, 'indices': 2"), &data, sizeof data), 0, 0, 2, 1, 0, 2, 1, 0, 0);
    assert_triangles(save_glb(QUAD("'mode': 6, 'indices': 1"), &data, sizeof data), 0, 0, 0, 0, 0, 2, 1, 0, 2, 0, 0, 0,
                     1, 0, 2, 1, 0, 0);
    assert_refused(save_glb(QUAD("'mode': 3"), &data, sizeof data), VXS_INVALID, "no triangles");
    assert_refused(save_glb(QUAD("'mode': 4"), &data, sizeof data), VXS_CORRUPT, "4 corners");
    data.fan[3] = 4;
    assert_refused(save_glb(QUAD("'mode': 6, 'indices': 1"), &data, sizeof data), VXS_CORRUPT, "vertex 4");
    data.corner[1] = NAN;
    assert_refused(save_glb(QUAD("'mode': 5"), &data, sizeof data), VXS_CORRUPT, "vertex 3 of mesh 0 is NaN");
}

TEST(ranges_and_types_are_checked) {
#define ACCESSOR(keys) "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3, " keys "}]"
    static const char *const cases[][2] = {
        {ACCESSOR("'byteOffset': 1"), "accessors[0]: it runs past the end"},
        {ACCESSOR("'byteOffset': -4"), "\"byteOffset\" must be a whole number"},
        {ACCESSOR("'count': 4294967295"), "runs past the end"},
        {ACCESSOR("'count': 4294967299"), "\"count\" must be"},
        {ACCESSOR("'type': 'VEC2'"), "must be VEC3"},
        {ACCESSOR("'componentType': 5124"), "no component type 5124"},
        {ACCESSOR("'normalized': 'true'"), "true or false"},
        {"'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3}]", "has no data"},
        {"'bufferViews': [{'buffer': 0, 'byteOffset': 4294967295, 'byteLength': 36}]", "bufferViews[0]: it runs past"},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 36, 'byteStride': 4}]", "only 4 apart"},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 36, 'byteStride': 2147483648}]", "runs past the end"},
        {"'buffers': [{'byteLength': 40}]", "cut short"},
        {PRIMITIVE("'mode': 7"), "unknown mode"},
        {PRIMITIVE("'material': 0"), "materials[0] does not exist"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_refused(glb(cases[index][0]), VXS_CORRUPT, cases[index][1]);
}

static const char *save_meshopt(const char *extension, bool filtered) {
    static const unsigned indices[6] = {0, 1, 2, 0, 2, 3};
    float corners[12] = {0, 0, 0, 0, 0, 3, 2.5F, 0, 3, 2.5F, 0, 0};
    uint32_t encoded[12];
    meshopt_encodeFilterExp(encoded, 4, 12, 16, corners
#if MESHOPTIMIZER_VERSION >= 200
                            ,
                            meshopt_EncodeExpSeparate
#endif
    );
    unsigned char data[1024];
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    size_t first = meshopt_encodeVertexBuffer(data, 512, filtered ? (void *)encoded : corners, 4, 12);
    size_t second = (filtered ? meshopt_encodeIndexSequence : meshopt_encodeIndexBuffer)(data + first, 512, indices, 6);
    char changes[1500];
    (void)snprintf(
        changes, sizeof changes,
        "'extensionsRequired': ['%s'], 'buffers': [{'byteLength': %zu}, {'byteLength': 60}], 'bufferViews': ["
        "{'buffer': 1, 'byteLength': 48, 'extensions': {'%s': {'buffer': 0, 'byteOffset': 36, 'byteLength': %zu,"
        "'byteStride': 12, 'count': 4, 'mode': 'ATTRIBUTES', 'filter': '%s'}}},"
        "{'buffer': 1, 'byteOffset': 48, 'byteLength': 12, 'extensions': {'%s': {'buffer': 0, 'byteOffset': %zu,"
        "'byteLength': %zu, 'byteStride': 2, 'count': 6, 'mode': '%s'}}}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
        "{'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 6}]," PRIMITIVE("'indices': 1"),
        extension, 36 + first + second, extension, first, filtered ? "EXPONENTIAL" : "NONE", extension, 36 + first,
        second, filtered ? "INDICES" : "TRIANGLES");
    return save_glb(changes, data, first + second);
}

TEST(meshopt_views_are_unpacked) {
    for (int filtered = 0; filtered < 2; filtered++) {
        const char *name = save_meshopt(filtered ? "KHR_meshopt_compression" : "EXT_meshopt_compression", filtered);
        assert_triangles(name, 0, 0, 0, 0, 0, 3, 2.5, 0, 3, 0, 0, 0, 2.5, 0, 3, 2.5, 0, 0);
        assert_damage_is_survived(name, 1500);
    }
}

TEST(draco_primitives_are_unpacked_and_instanced) {
#define DRACO(length, keys)                                                                                            \
    SECOND_VIEW("'byteLength': " #length)                                                                              \
    "'extensionsRequired': ['KHR_draco_mesh_compression', 'EXT_mesh_gpu_instancing'],"                                 \
    "'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 2}}}}],"           \
    "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 4},"                                               \
    "{'componentType': 5125, 'type': 'SCALAR', 'count': 6},"                                                           \
    "{'bufferView': 0, 'byteOffset': 24, 'componentType': 5126, 'type': 'VEC3', 'count': 1}]," PRIMITIVE(              \
        keys                                                                                                           \
        "'indices': 1, 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 1, 'attributes': {'POSITION': "     \
        "0}}}")
    // A floor of 2 by 3 metres, as Draco 1.5 encodes it without quantising.
    static const char quad[] = "DRACO\2\2\1\1\0\0\0\4\2\0\2\0\0\1\37\377\1\21\1\377\0\0\1\0\11\3\0\0\0"
                               "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\100\0\0\0\0\0\0\100\100"
                               "\0\0\0\100\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\100\100";
    vxs_mesh_file *model;
    vxs_error error = {0};
    (void)vxs_mesh_file_open(save_glb(DRACO(82, ""), quad, sizeof quad), &model, &error);
    vxs_mesh_file_destroy(model);
    if (strstr(error.message, "built without Draco"))
        skip();
    assert_triangles("level.glb", 1, 0, 0, 3, 0, 3, 3, 0, 0, 1, 0, 0, 1, 0, 3, 3, 0, 3);
    const char *textured =
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]," DRACO(82, "'material': 0,");
    vxs_volume *volume;
    vxs_lost_colours lost;
    assert_that(!vxs_volume_from_mesh_file(save_glb(textured, quad, sizeof quad), NULL, NULL, &volume, &lost, &error),
                "%s\n", error.message);
    assert_true(lost.count == 1 && strstr(lost.first.message, "Draco"));
    vxs_volume_destroy(volume);
    assert_refused(save_glb(DRACO(60, ""), quad, sizeof quad), VXS_CORRUPT, "Draco");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_are_found_inside_and_beside_the_file),
        cmocka_unit_test(text_is_read_past_a_byte_order_mark_and_faults_name_their_line),
        cmocka_unit_test(required_extensions_are_refused_unless_they_leave_geometry_alone),
        cmocka_unit_test(quantised_positions_are_read_through_their_stride),
        cmocka_unit_test(sparse_elements_replace_the_stored_ones_or_zeros),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(ranges_and_types_are_checked),
        cmocka_unit_test(meshopt_views_are_unpacked),
        cmocka_unit_test(draco_primitives_are_unpacked_and_instanced),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
