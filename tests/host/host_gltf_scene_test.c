// Nodes, instances, skins, morphs and names.
#include "glb.h"

#include "import/model.h"

#include <stdio.h>
#include <stdlib.h>

#define INSTANCING "'extensionsRequired': ['EXT_mesh_gpu_instancing'],"

static const char *glb(const char *changes) {
    return save_glb(changes, NULL, 0);
}

TEST(nodes_scale_then_turn_then_translate) {
    assert_triangles(glb(""), PLAIN_TRIANGLE);
    assert_triangles(
        glb("'nodes': [{'translation': [0, 5, 0], 'children': [1]},"
            "{'mesh': 0, 'translation': [10, 0, 0], 'rotation': [0, 0.707, 0, 0.707], 'scale': [3, 1, 2]}]"),
        10, 5, 0, 14, 5, 0, 10, 5, -3);
    assert_triangles(glb("'nodes': [{'matrix': [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 7, 8, 9, 1], 'children': [1]},"
                         "{'mesh': 0, 'translation': [0, 1, 0]}]"),
                     7, 8, 8, 7, 10, 8, 8, 8, 8);
    assert_triangles(glb("'nodes': [{'mesh': 0, 'rotation': [0.5, 0.5, 0.5, 0.5]}]"), 0, 0, 0, 2, 0, 0, 0, 1, 0);
}

TEST(a_quarter_turn_is_exact) {
    vxs_mesh_file *model = open_model(glb("'nodes': [{'mesh': 0, 'rotation': [-0.7071068, 0, 0, 0.7071068]}]"));
    const double want[12] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0};
    for (int entry = 0; entry < 12; entry++)
        assert_near(vxs_mesh_file_get_geometry(model)->meshes[0].transform[entry], want[entry], 0);
    vxs_mesh_file_destroy(model);
}

TEST(a_mirrored_floor_still_faces_up) {
    const char *name = glb("'nodes': [{'scale': [-1, 1, 1], 'children': [1]}, {'mesh': 0, 'translation': [1, 0, 0]}]");
    assert_triangles(name, -1, 0, 0, -2, 0, 0, -1, 0, 2);
    vxs_mesh_file *model = open_model(name);
    vxs_world *world;
    assert_ok(vxs_world_bake(vxs_mesh_file_get_geometry(model), NULL, NULL, &world, NULL));
    assert_near(vxs_world_get_info(world).max.y, 0, 0);
    vxs_world_destroy(world);
    vxs_mesh_file_destroy(model);
}

TEST(only_the_default_scene_is_read) {
#define TWO_NODES "'nodes': [{'mesh': 0, 'translation': [0, 1, 0]}, {'mesh': 0}]"
    assert_triangles(glb(TWO_NODES ", 'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}]"), PLAIN_TRIANGLE);
    assert_triangles(glb(TWO_NODES ", 'scene': null, 'scenes': [{'nodes': [1]}]"), PLAIN_TRIANGLE);
    assert_triangles(glb(TWO_NODES ", 'scene': null, 'scenes': null"), 0, 1, 0, 0, 1, 2, 1, 1, 0, PLAIN_TRIANGLE);
    assert_refused(glb("'scene': null, 'scenes': [{'nodes': [0]}, {}]"), VXS_UNSUPPORTED, "2 scenes and no default");
    assert_refused(glb("'nodes': [{'mesh': 0, 'scale': [0, 0, 0]}]"), VXS_INVALID, "no triangles");
}

TEST(names_are_kept_and_instances_share_arrays) {
    vxs_mesh_file *model =
        open_model(glb("'nodes': [{'name': 'town', 'children': [1, 2]}, {'name': 'gate', 'mesh': 0}, {'mesh': 0}],"
                       "'materials': [{'name': 'wet stone'}, {}], 'meshes': [{'name': 'arch', 'primitives': ["
                       "{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': 0}, 'material': 1},"
                       "{'attributes': {'POSITION': 0}}]}]"));
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    assert_int_equal(geometry->mesh_count, 6);
    assert_string_equal(geometry->meshes[0].name, "gate");
    assert_string_equal(node_path(model, 3), "town/arch");
    assert_string_equal(material_name(model, 0, 0), "wet stone");
    assert_string_equal(material_name(model, 1, 0), "material_1");
    assert_string_equal(material_name(model, 2, 0), "default");
    assert_ptr_equal(geometry->meshes[0].positions64, geometry->meshes[3].positions64);
    assert_ptr_equal(geometry->meshes[0].indices, geometry->meshes[3].indices);
    vxs_mesh_file_destroy(model);
}

TEST(gpu_instances_lie_in_their_node) {
    const struct {
        float translations[6], scales[6];
        int8_t rotations[8];
    } data = {{2, 0, 0, 5, 0, 0}, {1, 1, 1, 2, 2, 2}, {0, 0, 0, 127, 0, 127, 0, 0}};
    const char *name = save_glb(
        INSTANCING
        "'nodes': [{'mesh': 0, 'scale': [10, 1, 1], 'extensions': {'EXT_mesh_gpu_instancing':"
        "{'attributes': {'TRANSLATION': 1, 'SCALE': 2, 'ROTATION': 3}}}}],"
        "'bufferViews': [" PLAIN_VIEW ", {'buffer': 0, 'byteOffset': 36, 'byteLength': 56}],"
        "'accessors': [" PLAIN_ACCESSOR ", {'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"
        "{'bufferView': 1, 'byteOffset': 24, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"
        "{'bufferView': 1, 'byteOffset': 48, 'componentType': 5120, 'normalized': true, 'type': 'VEC4', 'count': 2}]",
        &data, sizeof data);
    assert_triangles(name, 20, 0, 0, 20, 0, 2, 30, 0, 0, 50, 0, 0, 50, 0, -4, 30, 0, 0);
    assert_damage_is_survived(name, 1500);
}

TEST(default_morph_weights_apply) {
    const float lift[9] = {0, 4, 0, 0, 4, 0, 0, 8, 0};
    const char *name = save_glb(
        "'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0, 1]}, {'mesh': 0}],"
        "'meshes': [{'weights': [0.5, 0], 'primitives': [{'attributes': {'POSITION': 0},"
        "'targets': [{'POSITION': 1}, {'POSITION': 0}]}]}],"
        "'bufferViews': [" PLAIN_VIEW ", {'buffer': 0, 'byteOffset': 36, 'byteLength': 36}],"
        "'accessors': [" PLAIN_ACCESSOR ", {'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 3}]",
        lift, sizeof lift);
    assert_triangles(name, 0, 2, 0, 0, 2, 2, 1, 4, 0, 0, 0, 0, 0, 0, 4, 2, 0, 0, 0, 2, 0, 0, 2, 2, 1, 4, 0);
    assert_damage_is_survived(name, 1000);
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node) {
    const struct {
        uint8_t joints[12], weights[12];
        float unbind[32];
    } data = {{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},
              {255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0},
              {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}};
    const char *name = save_glb(
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [99, 99, 99]}, {'translation': [3, 0, 0], 'children': [2]},"
        "{'translation': [0, 7, 0], 'scale': [1, 2, 1]}], 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 3}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}],"
        "'bufferViews': [" PLAIN_VIEW ", {'buffer': 0, 'byteOffset': 36, 'byteLength': 152}],"
        "'accessors': [" PLAIN_ACCESSOR ", {'bufferView': 1, 'componentType': 5121, 'type': 'VEC4', 'count': 3},"
        "{'bufferView': 1, 'byteOffset': 12, 'componentType': 5121, 'normalized': true, 'type': 'VEC4', 'count': 3},"
        "{'bufferView': 1, 'byteOffset': 24, 'componentType': 5126, 'type': 'MAT4', 'count': 2}]",
        &data, sizeof data);
    assert_triangles(name, 3, 0, 0, 3, 5, 2, 4, 4, 0);
    assert_damage_is_survived(name, 1500);
}

TEST(broken_nodes_are_named) {
    static const char *const cases[][2] = {
        {"'nodes': [{'mesh': 0, 'children': [1]}, {'children': [0]}]", "cycle"},
        {"'nodes': [{'children': [1, 1]}, {'mesh': 0}]", "nodes[1]: it has two parents"},
        {"'nodes': [{'mesh': 0, 'children': [5]}]", "nodes[0]: nodes[5] does not exist"},
        {"'nodes': [{'mesh': 0, 'children': 1}]", "\"children\" must be an array"},
        {"'nodes': [{'mesh': 0.5}]", "not a whole number"},
        {"'nodes': [{'mesh': 0, 'scale': 2}]", "\"scale\" must be an array of 3 numbers"},
        {"'nodes': [{'mesh': 0, 'translation': [1, '2', 3]}]", "\"translation\" must be"},
        {"'nodes': [{'name': 'gate', 'mesh': 0, 'rotation': [0, 0, 0, 0]}]", "transform of node gate"},
        {"'nodes': [{'mesh': 0, 'matrix': [1, 0, 0, 7, 0, 1, 0, 8, 0, 0, 1, 9, 0, 0, 0, 1]}]", "row by row"},
        {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}]", "no JOINTS_0"},
        {"'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': 3}}}]", "no attributes"},
        {"'scene': 3", "scenes[3] does not exist"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_refused(glb(cases[index][0]), VXS_CORRUPT, cases[index][1]);
}

static const char *save_chain(int depth) {
    static char changes[32 * VXSI_MODEL_DEEPEST];
    int used = sprintf(changes, "'nodes': [");
    for (int node = 1; node < depth; node++)
        used += sprintf(changes + used, "{'children': [%d]},", node);
    sprintf(changes + used, "{'mesh': 0}]");
    return glb(changes);
}

TEST(depth_and_instances_are_limited) {
    assert_triangles(save_chain(VXSI_MODEL_DEEPEST), PLAIN_TRIANGLE);
    assert_refused(save_chain(VXSI_MODEL_DEEPEST + 1), VXS_TOO_LARGE, "1024 deep");
#define INSTANCES(count)                                                                                               \
    glb(INSTANCING "'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 1}}}}],"  \
                   "'accessors': [" PLAIN_ACCESSOR ", {'componentType': 5126, 'type': 'VEC3', 'count': " #count "}]")
    assert_refused(INSTANCES(4194305), VXS_TOO_LARGE, "more than 4194304 meshes");
    assert_refused(INSTANCES(4000000000), VXS_TOO_LARGE, "unpack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_scale_then_turn_then_translate),
        cmocka_unit_test(a_quarter_turn_is_exact),
        cmocka_unit_test(a_mirrored_floor_still_faces_up),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(names_are_kept_and_instances_share_arrays),
        cmocka_unit_test(gpu_instances_lie_in_their_node),
        cmocka_unit_test(default_morph_weights_apply),
        cmocka_unit_test(a_skinned_mesh_follows_its_joints_and_not_its_node),
        cmocka_unit_test(broken_nodes_are_named),
        cmocka_unit_test(depth_and_instances_are_limited),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
