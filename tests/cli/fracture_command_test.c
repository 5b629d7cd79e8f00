#include "cli/program.h"
#include "host/rubble.h"

#include <string.h>

// One tetrahedron, of sides 1 along the axes, placed as it is and mirrored.
#define TETRAHEDRA                                                                                                     \
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0},{\"mesh\":0,\"scale\":[-1,1,1]}],"                       \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,\"material\":0}]}],"                  \
    "\"materials\":[{\"name\":\"\\\"clay\\\"\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.5,0.25,7,1]}}],"       \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"                          \
    "{\"bufferView\":0,\"byteOffset\":48,\"componentType\":5123,\"count\":12,\"type\":\"SCALAR\"}],"                   \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":72}],\"buffers\":[{\"uri\":\"piece.bin\",\"byteLength\":72}]}"

TEST(it_keeps_names_and_colours_and_its_file_bakes) {
    const struct {
        float positions[12];
        uint16_t indices[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    save_bytes("piece.bin", &data, sizeof data);
    save_text("piece.gltf", TETRAHEDRA);
    json_t *made =
        json_of(run(0, "voxspan fracture piece.gltf -o broken.glb --shards 6 --scale 3 --seconds 2 --json").out);
    assert_near(json_number_value(json_object_get(made, "shards")), 6, 0);
    assert_near(json_number_value(json_object_get(made, "volume")), 9, 1e-5);
    json_decref(made);
    rubble heap = rubble_read();
    const json_t *materials = json_object_get(heap.root, "materials"), *clay = json_array_get(materials, 0);
    if (!strcmp(json_string_value(json_object_get(clay, "name")), "inner"))
        clay = json_array_get(materials, 1);
    assert_string_equal(json_string_value(json_object_get(clay, "name")), "\"clay\"");
    const json_t *colour = json_object_get(json_object_get(clay, "pbrMetallicRoughness"), "baseColorFactor");
    for (size_t part = 0; part < 3; part++)
        assert_near(json_number_value(json_array_get(colour, part)), ((const double[]){0.5, 0.25, 1})[part], 0);
    rubble_free(&heap);
    run(0, "voxspan bake broken.glb -o broken.vxs");
}

TEST(it_says_what_is_wrong) {
    save_text("open.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    assert_contains(run(1, "voxspan fracture open.obj -o out.glb").err, "open.obj: the mesh is not closed");
    assert_contains(run(1, "voxspan fracture none.obj -o out.glb").err, "none.obj");
    assert_contains(run(1, "voxspan fracture open.obj -o no/out.glb --close-holes --shards 2").err, "no/out.glb");
    assert_contains(run(2, "voxspan fracture open.obj -o out.obj").err, ".glb");
    assert_contains(run(2, "voxspan fracture open.obj -o out.glb --impact 1,2").err, "three numbers");
    assert_contains(run(2, "voxspan fracture open.obj -o out.glb --shards 2001").err, "2000");
    assert_false(file_exists("out.glb"));
    assert_contains(run(0, "voxspan fracture open.obj -o out.glb --close-holes --shards 3 --impact -1,0,0").out,
                    "1 hole");
    assert_contains(run(2, "voxspan fracture out.glb -o out.glb").err, "overwritten");
    assert_contains(run(0, "voxspan fracture out.glb -o again.glb --shards 1").err, "shards, not 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_names_and_colours_and_its_file_bakes),
        cmocka_unit_test(it_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
