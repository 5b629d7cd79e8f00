// Scene files: what their keys do, how people save them, and what their errors say.
#include "host/scratch.h"
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static vxs_world *bake_file(const char *name) {
    vxs_scene_file *file;
    vxs_world *world = NULL;
    vxs_error error;
    assert_that(!vxs_scene_file_open(name, NULL, &file, &error) &&
                    !vxs_scene_bake(vxs_scene_file_get_scene(file), NULL, &world, &error),
                "%s\n", error.message);
    vxs_scene_file_destroy(file);
    return world;
}

static vxs_world *bake_text(const char *text) {
    return bake_file(save_json("scene.json", text));
}

static vxs_world_info info_of(vxs_world *world) {
    const vxs_world_info info = vxs_world_get_info(world);
    vxs_world_destroy(world);
    return info;
}

#define SQUARE(x0, x1, y)                                                                                              \
    "v " #x0 " " #y " 0\nv " #x0 " " #y " 2\nv " #x1 " " #y " 2\nv " #x1 " " #y " 0\nf -4 -3 -2 -1\n"

static const char park[] = "o Lawn\nusemtl grass\n" SQUARE(0, 12, 0) "o Oak\ng crown\nusemtl Leaves.001\n" SQUARE(
    0, 3, 5) "o Lake_1\nusemtl blue\n" SQUARE(4, 7, 1) "o bench\nusemtl wood\n" SQUARE(9, 11, 0.5);

TEST(rules_match_nodes_parents_materials_and_sizes_and_the_later_wins) {
    save_text("park.obj", park);
    vxs_world *world = bake_text("{'meshes': [{'file': 'park.obj'}], 'rules': [{'match': '*leaves*', 'skip': true},"
                                 "{'match': 'lake*', 'layer': 'water', 'material': 'fresh'},"
                                 "{'match': 'lawn', 'solid_below': true}, {'smaller_than': 2.5, 'skip': true}],"
                                 "'base': -4, 'flags': {'fresh': 3}}");
    assert_column(world, 1, 1, "-4..0 grass");
    assert_column(world, 5, 1, "-4..0 grass, 0..1 water fresh");
    assert_column(world, 10, 1, "-4..0 grass");
    assert_int_equal(vxs_world_get_material(world, 0).flags, 3);
    vxs_world_destroy(world);
    world = bake_text("{'meshes': [{'file': 'park.obj', 'material': 'rock', 'scale': 2}], 'rules': ["
                      "{'match': '*', 'skip': true}, {'match': 'OAK', 'skip': false, 'layer': 'air_wall'},"
                      "{'match': 'bench', 'skip': false}, {'smaller_than': 2.5, 'skip': true}]}");
    assert_column(world, 1, 1, "9.99..10 air_wall rock");
    assert_column(world, 20, 1, "0.99..1 rock");
    vxs_world_destroy(world);
}

static void assert_bounds(const char *text, vxs_point min, vxs_point max) {
    const vxs_world_info info = info_of(bake_text(text));
    const double got[] = {info.min.x, info.min.y, info.min.z, info.max.x, info.max.y, info.max.z};
    const double want[] = {min.x, min.y, min.z, max.x, max.y, max.z};
    for (int index = 0; index < 6; index++)
        assert_that(fabs(got[index] - want[index]) < 1e-9, "%s: bound %d is %g\n", text, index, got[index]);
}

TEST(a_mesh_is_imported_as_the_frames_engine_does_and_then_placed_in_that_frame) {
    save_text("shelf.obj", SQUARE(1, 4, 5));
    assert_bounds("{'meshes': [{'file': 'shelf.obj', 'scale': [-1, 2, 1], 'yaw': 90, 'translate': [10, 0, 0]}]}",
                  (vxs_point){10, 9.99, 1}, (vxs_point){12, 10, 4});
    assert_bounds("{'frame': 'godot', 'meshes': [{'file': 'shelf.obj', 'rotation': [0, 1, 0, 0]}]}",
                  (vxs_point){-4, 4.99, -2}, (vxs_point){-1, 5, 0});
    assert_bounds("{'frame': 'unity', 'meshes': [{'file': 'shelf.obj', 'translate': [10, 0, 0]}]}",
                  (vxs_point){6, 4.99, 0}, (vxs_point){9, 5, 2});
    assert_bounds("{'frame': 'unity', 'meshes': [{'file': 'shelf.obj', 'yaw': 90}]}", (vxs_point){0, 4.99, 1},
                  (vxs_point){2, 5, 4});
    assert_bounds("{'frame': 'unreal', 'meshes': [{'file': 'shelf.obj', 'yaw': 90, 'translate': [0, 0, 100]}]}",
                  (vxs_point){-200, 100, 599}, (vxs_point){0, 400, 600});
}

/// 3 by 2 samples of 16 bits, stored without compression: 0, 257, 514 and then 771, 1028, 65535.
static const unsigned char png[] = {137, 80, 78, 71, 13, 10, 26, 10,  0,  0,   0,   13, 73,  72,  68,  82,  0,
                                    0,   0,  3,  0,  0,  0,  2,  16,  0,  0,   0,   0,  232, 143, 229, 133, 0,
                                    0,   0,  25, 73, 68, 65, 84, 120, 1,  1,   14,  0,  241, 255, 0,   0,   0,
                                    1,   1,  2,  2,  0,  3,  3,  4,   4,  255, 255, 3,  127, 2,   19,  66,  86,
                                    96,  29, 0,  0,  0,  0,  73, 69,  78, 68,  174, 66, 96,  130};

TEST(every_form_of_a_heightmap_gives_the_same_terrain) {
    save_bytes("a.PNG", png, sizeof png);
    save_bytes("a.r16", "\0\0\1\1\2\2\3\3\4\4\xFF\xFF", 12);
    save_bytes("flipped.r8", "\3\4\xFF\0\1\2", 6);
    static const char *const forms[] = {"'a.PNG', 'hole': 65535", "'a.r16', 'size': [3, 2], 'hole': 65535",
                                        "'flipped.r8', 'size': [3, 2], 'flip': true, 'hole': 255"};
    uint64_t hash = 0;
    for (size_t index = 0; index < 3; index++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'cell': 1, 'base': -2, 'heightmaps': [{'file': %s, 'origin': [5, 7], 'heights': [0, 255]}]}",
                 forms[index]);
        vxs_world *world = bake_text(text);
        assert_column(world, 5.5, 7.5, "-2..4 default");
        assert_column(world, 6.5, 7.5, "");
        const uint64_t got = info_of(world).hash;
        assert_true(!index || got == hash);
        hash = got;
    }
    vxs_heightmap map = {0};
    vxs_heightmap_options options = {.size = sizeof options};
    for (; options.big_endian < 2; options.big_endian++) {
        assert_ok(vxs_heightmap_read(save_bytes("square.raw", "\1\2\3\4\5\6\7\7", 8), &options, &map, NULL));
        assert_true(map.rows == 2 && map.samples[0] == (options.big_endian ? 0x102 : 0x201));
        vxs_heightmap_release(&map);
    }
    for (size_t size = 1; size < sizeof png - 20; size++)
        assert_int_equal(vxs_heightmap_read(save_bytes("cut.png", png, size), NULL, &map, NULL), VXS_CORRUPT);
}

TEST(a_scene_as_people_save_it_gives_the_same_world) {
    assert_int_equal(mkdir("地図", 0700) | mkdir("地図/моя папка", 0700), 0);
    save_text("park.obj", park);
    save_text("地図/моя папка/PARK é.OBJ", park);
    const uint64_t want =
        info_of(bake_text("{'meshes': [{'file': 'park.obj'}], 'zones': [{'name': '湖', 'cells': [[5, 1]], 'data': 7}],"
                          "'edits': [{'op': 'add', 'min': [0, 0, 0], 'max': [1, 1, 1]},"
                          "{'op': 'raise', 'min': [0, 0, 0], 'max': [2, 2, 2], 'amount': 1}]}"))
            .hash;
    save_json("地図/edits.jsonl", "\xEF\xBB\xBF{'op': 'add', 'min': [0, 0, 0], 'max': [1, 1, 1]}\r\n \r\n"
                                  "{'op': 'raise', 'min': [0, 0, 0], 'max': [2, 2, 2], 'amount': 1.0, 'note': 'a'}");
    save_text("地図/links.jsonl", "");
    vxs_world *world =
        bake_file(save_json("地図/Scene.JSON", "\xEF\xBB\xBF{\r\n\t'$schema': 'x', 'version': 1, 'region': 128.0,\r\n"
                                               "'meshes': [{'file': '.\\\\моя папка\\\\PARK \\u00e9.OBJ'}],\r\n"
                                               "'zones': [{'name': '\\u6e56', 'cells': [[5, 1]], 'data': 7}],\r\n"
                                               "'edits': ['edits.jsonl'], 'links': ['links.jsonl']}\r\n"));
    assert_string_equal(vxs_world_get_zone(world, 0).zone.name, "湖");
    assert_int_equal(vxs_world_get_zone(world, 0).zone.data, 7);
    assert_int_equal(info_of(world).hash, want);
}

TEST(the_order_of_keys_does_not_change_the_world) {
    save_text("park.obj", park);
    const uint64_t want =
        info_of(bake_text("{'meshes': [{'file': 'park.obj'}], 'points': {'a': [1, 0, 1], 'b': [2, 0, 1]},"
                          "'zones': [{'name': 'z', 'cells': [[5, 1]], 'data': {'p': 1, 'q': 2}}]}"))
            .hash;
    vxs_world *world = bake_text("{'zones': [{'data': {'q': 2, 'p': 1}, 'cells': [[5, 1]], 'name': 'z'}],"
                                 "'points': {'b': [2, 0, 1], 'a': [1, 0, 1]}, 'meshes': [{'file': 'park.obj'}]}");
    assert_int_equal(info_of(world).hash, want);
}

TEST(an_error_names_the_file_the_key_or_line_and_the_cure) {
    static const char *const cases[][3] = {
        {"{\n'cell': 1,\n}", "bad.json: line 3", "a comma too many"},
        {"{'cell': 1 // fine\n}", "bad.json: line 1", "\"note\""},
        {"{'cell': 1, 'cell': 2}", "bad.json: line 1", "keep one"},
        {"{'meshes': [{'file': 'art\\park.obj'}]}", "bad.json: line 1", "write paths with /"},
        {"{\n<<<<<<< HEAD\n}", "bad.json: line 2", "merge conflict"},
        {"[]", "bad.json", "must be an object"},
        {"{'version': 2}", "bad.json: version", "1"},
        {"{'asset': {}}", "bad.json", ".gltf"},
        {"{'cell': '0.5'}", "bad.json: cell", "must be a number"},
        {"{'meshes': [{'file': 'park.obj'}, {'file': 'park.obj', 'position': 1}]}", "bad.json: meshes[1]", "translate"},
        {"{'meshes': [{'file': 'park.obj', 'layer': 'lava'}]}", "bad.json: meshes[0].layer", "\"air_wall\""},
        {"{'meshes': [{'file': 'gone.obj'}]}", "bad.json: meshes[0]", "gone.obj"},
        {"{'meshes': [{'file': 'park.obj'}], 'flags': {'lava': 1}}", "bad.json: flags", "\"lava\""},
        {"{'rules': [{'match': '*'}]}", "bad.json: rules[0]", "does nothing"},
        {"{'spawns': [[1, 2]]}", "bad.json: spawns[0]", "3 items"},
        {"{'zones': [{'name': 'a'}]}", "bad.json: zones[0]", "\"polygon\""},
        {"{'heightmaps': [{'file': 'odd.raw'}]}", "bad.json: heightmaps[0]", "\"heights\""},
        {"{'heightmaps': [{'file': 'odd.raw', 'heights': [0, 1]}]}", "odd.raw", "\"size\""},
        {"{'heightmaps': [{'file': 'none.raw', 'heights': [0, 1]}]}", "none.raw", "is empty"},
        {"{'edits': ['bad.jsonl']}", "bad.jsonl: line 2", "\"amount\""},
    };
    save_text("park.obj", park);
    save_text("odd.raw", "123456");
    save_text("none.raw", "");
    save_json("bad.jsonl", "\n{'op': 'raise', 'min': [0, 0, 0], 'max': [1, 1, 1]}\n");
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        vxs_scene_file *file;
        vxs_error error;
        assert_that(vxs_scene_file_open(save_json("bad.json", cases[index][0]), NULL, &file, &error) != VXS_OK,
                    "%s was read\n", cases[index][0]);
        assert_that(strstr(error.message, cases[index][1]) && strstr(error.message, cases[index][2]), "%s: %s\n",
                    cases[index][0], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_match_nodes_parents_materials_and_sizes_and_the_later_wins),
        cmocka_unit_test(a_mesh_is_imported_as_the_frames_engine_does_and_then_placed_in_that_frame),
        cmocka_unit_test(every_form_of_a_heightmap_gives_the_same_terrain),
        cmocka_unit_test(a_scene_as_people_save_it_gives_the_same_world),
        cmocka_unit_test(the_order_of_keys_does_not_change_the_world),
        cmocka_unit_test(an_error_names_the_file_the_key_or_line_and_the_cure),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
