// Opening drafts at a desk, and what it keeps between them.
#include "host/scratch.h"

#include <stdio.h>
#include <string.h>

#define TRIANGLE(height) "v 0 0 0\nv 0 " #height " 4\nv 4 0 0\nf 1 2 3\n"
#define MESH "\"meshes\": [{\"file\": \"a.obj\"}]"

static vxs_error error;

static vxs_scene_file *open_draft(vxs_desk *desk, const char *text) {
    vxs_scene_file *file;
    vxs_desk_open_scene(desk, (vxs_draft){"unsaved.json", text, strlen(text)}, &file, &error);
    return file;
}

static const double *positions_of(const vxs_scene_file *file) {
    assert_that(file, "%s", error.message);
    return vxs_scene_file_get_scene(file)->geometry.meshes[0].positions64;
}

static void assert_files(const vxs_desk *desk, const char *wanted) {
    char listed[256] = "";
    vxs_stamped_file file;
    for (uint32_t index = 0; (file = vxs_desk_get_file(desk, index)).path; index++) {
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%s", index ? " " : "", file.path);
        assert_int_equal(file.stamp, vxs_file_get_stamp(file.path));
    }
    assert_string_equal(listed, wanted);
}

TEST(a_mesh_is_read_again_only_when_it_has_changed_or_was_let_go) {
    vxs_desk *desk;
    assert_ok(vxs_desk_create(&desk, NULL));
    save_text("a.obj", TRIANGLE(1));
    vxs_scene_file *first = open_draft(desk, "{" MESH "}");
    assert_null(open_draft(desk, "{" MESH));
    assert_non_null(strstr(error.message, "unsaved.json: line 1"));
    vxs_scene_file *second = open_draft(desk, "\xEF\xBB\xBF{" MESH ", \"cell\": 1}");
    assert_ptr_equal(positions_of(second), positions_of(first));
    save_text("a.obj", TRIANGLE(2));
    vxs_scene_file *third = open_draft(desk, "{" MESH "}"), *empty = open_draft(desk, "{}"),
                   *fourth = open_draft(desk, "{" MESH "}");
    assert_ptr_not_equal(positions_of(fourth), positions_of(third));
    vxs_desk_destroy(desk);
    assert_near(positions_of(first)[4], 1, 0);
    assert_near(positions_of(third)[4], 2, 0);
    vxs_scene_file *const all[] = {first, second, third, empty, fourth};
    for (size_t index = 0; index < 5; index++)
        vxs_scene_file_destroy(all[index]);
}

TEST(a_heightmap_is_kept_for_the_way_in_which_it_was_read) {
    vxs_desk *desk;
    assert_ok(vxs_desk_create(&desk, NULL));
    save_bytes("hill.r8", "\1\2\3\4", 4);
    vxs_scene_file *file =
        open_draft(desk, "{\"heightmaps\": [{\"file\": \"hill.r8\", \"heights\": [0, 1], \"hole\": 2},"
                         "{\"file\": \"hill.r8\", \"heights\": [0, 9], \"hole\": 2},"
                         "{\"file\": \"hill.r8\", \"heights\": [0, 1], \"flip\": true}]}");
    assert_that(file, "%s", error.message);
    const vxs_heightmap *maps = vxs_scene_file_get_scene(file)->heightmaps;
    assert_ptr_equal(maps[0].samples, maps[1].samples);
    assert_int_equal(maps[1].hole, 2 * 257);
    assert_near(maps[1].heights[1], 9, 0);
    assert_int_equal(maps[2].samples[0], 3 * 257);
    assert_files(desk, "hill.r8");
    vxs_scene_file_destroy(file);
    vxs_desk_destroy(desk);
}

TEST(the_files_are_listed_up_to_the_one_that_fails) {
    static const char draft[] = "{\"zones\": [\"z.jsonl\"], \"meshes\": [{\"file\": \"a.obj\"}, {\"file\": "
                                "\"b.gltf\"}, {\"file\": \"a.obj\"}]}";
    vxs_desk *desk;
    assert_ok(vxs_desk_create(&desk, NULL));
    save_text("a.obj", TRIANGLE(1));
    assert_null(open_draft(desk, draft));
    assert_files(desk, "z.jsonl");
    save_json("z.jsonl", "\n{'name': 'z', 'cells': [[0, 0]]}\n");
    assert_null(open_draft(desk, draft));
    assert_files(desk, "z.jsonl a.obj b.gltf");
    save_json("b.gltf",
              "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
              "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
              "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
              "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'b.bin', 'byteLength': 36}]}");
    assert_null(open_draft(desk, draft));
    assert_files(desk, "z.jsonl a.obj b.gltf b.bin");
    for (int round = 0; round < 4; round++) {
        const float corners[9] = {0, 0, 0, 0, round < 2 ? 1 : 2, 1, 1, 0, 0};
        if (round % 2 == 0)
            save_bytes("b.bin", corners, sizeof corners);
        vxs_scene_file *file = open_draft(desk, draft);
        assert_that(file, "%s", error.message);
        assert_files(desk, "z.jsonl a.obj b.gltf b.bin");
        assert_near(vxs_scene_file_get_scene(file)->geometry.meshes[1].positions64[4], corners[4], 0);
        const vxs_item_source source = vxs_scene_file_get_source(file, VXS_LIST_ZONES, 0);
        assert_string_equal(source.file, "z.jsonl");
        assert_int_equal(source.line, 2);
        assert_string_equal(source.text, "{\"name\": \"z\", \"cells\": [[0, 0]]}");
        assert_null(vxs_scene_file_get_source(file, VXS_LIST_ZONES, 1).file);
        vxs_scene_file_destroy(file);
    }
    vxs_desk_destroy(desk);
}

TEST(a_stamp_tells_writes_of_one_size_apart_however_quick) {
    uint64_t before = vxs_file_get_stamp("quick");
    assert_int_equal(before, 0);
    for (int round = 0; round < 20; round++) {
        if (round % 4)
            save_text("quick", "b");
        else
            assert_ok(vxs_file_write("quick", "a", 1, NULL));
        const uint64_t after = vxs_file_get_stamp("quick");
        assert_int_not_equal(after, before);
        assert_int_equal(vxs_file_get_stamp("quick"), after);
        before = after;
    }
    assert_int_equal(vxs_file_write("gone/quick", "a", 1, &error), VXS_IO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_is_read_again_only_when_it_has_changed_or_was_let_go),
        cmocka_unit_test(a_heightmap_is_kept_for_the_way_in_which_it_was_read),
        cmocka_unit_test(the_files_are_listed_up_to_the_one_that_fails),
        cmocka_unit_test(a_stamp_tells_writes_of_one_size_apart_however_quick),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
