// Catalogs' files: what their keys do, in every frame, and what their errors say.
#include "host/scratch.h"
#include "support/stage.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void print_box(FILE *file, const char *name, const char *material, vxs_point min, vxs_point max) {
    fprintf(file, "o %s\nusemtl %s\n", name, material);
    for (int corner = 0; corner < 8; corner++)
        fprintf(file, "v %g %g %g\n", corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y,
                corner & 4 ? max.z : min.z);
    fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n", file);
}

/// A pillar from x = 0 to 1 and a leaf from 1 to 3, both from z = 0 to 1.
static int enter_with_gate(void **state) {
    FILE *file = scratch_enter(state) == 0 && mkdir("art", 0700) == 0 ? fopen("art/gate.obj", "w") : NULL;
    if (!file)
        return -1;
    print_box(file, "Pillar", "stone", (vxs_point){0}, (vxs_point){1, 3, 1});
    print_box(file, "Leaf", "oak", (vxs_point){1, 0, 0}, (vxs_point){3, 2, 1});
    return fclose(file);
}

static vxs_status try_open(const char *text, uint32_t frame, vxs_catalog **catalog, vxs_error *error) {
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){0}, &(vxs_bake_options){sizeof(vxs_bake_options), .frame = frame}, NULL,
                             &world, NULL));
    const vxs_status status = vxs_catalog_open(save_json("art/kit.json", text), world, NULL, catalog, error);
    vxs_world_destroy(world);
    return status;
}

static vxs_catalog *open_text(const char *text, uint32_t frame) {
    vxs_catalog *catalog;
    vxs_error error;
    assert_that(try_open(text, frame, &catalog, &error) == VXS_OK, "%s\n", error.message);
    return catalog;
}

static vxs_world *preview(const vxs_catalog *catalog, const char *name) {
    vxs_world *world;
    assert_ok(vxs_catalog_preview(catalog, name, 0, &world, NULL));
    return world;
}

/// The columns of the pillar and of the leaf.
static void assert_gate(const vxs_catalog *catalog, const char *name, const char *pillar, const char *leaf) {
    vxs_world *world = preview(catalog, name);
    assert_column(world, 0.6, 0.6, pillar);
    assert_column(world, 2.1, 0.6, leaf);
    vxs_world_destroy(world);
}

static void assert_point(vxs_point got, vxs_point want) {
    assert_near(hypot(hypot(got.x - want.x, got.y - want.y), got.z - want.z), 0, 1e-9);
}

TEST(each_piece_has_the_common_rules_and_then_its_own) {
    vxs_catalog *catalog = open_text("{'rules': [{'match': 'leaf', 'skip': true}], 'flags': {'oak': 6}, 'pieces': ["
                                     "{'name': 'shut', 'mesh': 'gate.obj', 'rules': [{'match': 'OAK', 'skip': false}]},"
                                     "{'name': 'open', 'mesh': 'gate.obj', 'material': 'brick'},"
                                     "{'name': 'hollow', 'mesh': 'gate.obj', 'hollow': true},"
                                     "{'name': 'leaf', 'mesh': 'gate.obj', 'rules': [{'skip': true}, {'smaller_than': "
                                     "2.5, 'skip': false, 'material': 'iron'}]}]}",
                                     0);
    assert_gate(catalog, "shut", "0..3 stone", "0..2 oak");
    assert_gate(catalog, "open", "0..3 brick", "");
    assert_gate(catalog, "hollow", "0..0.01 stone, 2.99..3 stone", "");
    assert_gate(catalog, "leaf", "", "0..2 iron");
    vxs_world *world = preview(catalog, "shut");
    assert_string_equal(vxs_world_get_material(world, 0).name, "oak");
    assert_int_equal(vxs_world_get_material(world, 0).flags, 6);
    vxs_world_destroy(world);
    vxs_catalog_destroy(catalog);
}

TEST(edits_stand_in_the_catalog_or_in_a_file_and_belong_to_one_piece) {
    save_json("art/touch.jsonl", "{'op': 'carve', 'min': [1, 0, 0], 'max': [3, 1, 1]}\n\n"
                                 "{'op': 'raise', 'min': [0, 2, 0], 'max': [1, 4, 1], 'amount': -0.5}\n");
    vxs_catalog *catalog =
        open_text("{'pieces': [{'name': 'worn', 'mesh': 'gate.obj', 'edits': ['touch.jsonl',"
                  "{'op': 'add', 'min': [1, 2, 0], 'max': [3, 5, 1], 'layer': 'air_wall', 'material': 'ward'}]},"
                  "{'name': 'new', 'mesh': 'gate.obj'}]}",
                  0);
    assert_gate(catalog, "worn", "0..2.5 stone", "1..2 oak, 2..5 air_wall ward");
    assert_gate(catalog, "new", "0..3 stone", "0..2 oak");
    vxs_catalog_destroy(catalog);
}

TEST(every_key_reaches_its_field) {
    vxs_catalog *catalog =
        open_text("{'$schema': 's', 'version': 1, 'note': 'n', 'pieces': [{'name': '门', 'mesh': 'gate.obj',"
                  "'scale': [2, 1, 1], 'yaw': 90, 'translate': [0, 1, 0], 'sink': 0.3, 'broken': 'dust', 'animation': "
                  "'fall.glb', 'model': 'fine.glb',"
                  "'sockets': [{'type': 'a', 'at': [1, 2, 3], 'facing': -90, 'turn_step': 45, 'slack': 0.5, 'side': "
                  "'seat'}, {'type': 'b', 'at': [0, 0, 0]}]},"
                  "{'name': 'dust', 'mesh': 'gate.obj', 'passable': true}]}",
                  0);
    const vxs_piece_type gate = vxs_catalog_find(catalog, "门"), dust = vxs_catalog_get(catalog, 1);
    assert_point(gate.min, (vxs_point){0, 1, -6});
    assert_point(gate.max, (vxs_point){1, 4, 0});
    assert_string_equal(gate.def->broken, "dust");
    assert_string_equal(gate.def->animation, "fall.glb");
    assert_string_equal(gate.def->model, "fine.glb");
    assert_true(gate.def->sink == 0.3 && gate.def->flags == 0 && gate.def->socket_count == 2);
    const vxs_socket *a = &gate.def->sockets[0], *b = a + 1;
    assert_string_equal(b->type, "b");
    assert_point(a->at, (vxs_point){1, 2, 3});
    assert_true(a->facing == 270 && a->turn_step == 45 && a->slack == 0.5 && a->side == VXS_SOCKET_SEAT);
    assert_true(b->facing == 0 && b->turn_step == 0 && b->slack == 0 && b->side == VXS_SOCKET_EITHER);
    assert_true(dust.def->flags == VXS_PIECE_PASSABLE && !dust.def->socket_count && !dust.def->broken);
    vxs_catalog_destroy(catalog);
}

#define FRAMED(frame, translate, min, max, amount, at, facing, length)                                                 \
    "{'frame': '" frame "', 'pieces': [{'name': 'gate', 'mesh': 'gate.obj', 'translate': " translate                   \
    ", 'sink': " length ", 'edits': [{'op': 'raise', 'min': " min ", 'max': " max ", 'amount': " amount "}],"          \
    "'sockets': [{'type': 't', 'at': " at ", 'facing': " facing ", 'slack': " length "}]}]}"

TEST(a_catalog_of_any_frame_serves_a_world_of_any_other) {
    static const char *const texts[] = {
        FRAMED("gltf", "[1, 0, 2]", "[1, 2, 2]", "[2, 4, 3]", "0.5", "[4, 1, 2]", "30", "0.25"),
        FRAMED("unity", "[-1, 0, 2]", "[-2, 2, 2]", "[-1, 4, 3]", "0.5", "[-4, 1, 2]", "150", "0.25"),
        FRAMED("unreal", "[100, 200, 0]", "[100, 200, 200]", "[200, 300, 400]", "50", "[400, 200, 100]", "330", "25"),
    };
    static const struct {
        vxs_point min, max, socket;
        double facing, length;
    } wanted[] = {{{1, 0, 2}, {4, 3.5, 3}, {4, 1, 2}, 30, 0.25},
                  {{-4, 0, 2}, {-1, 3.5, 3}, {-4, 1, 2}, 150, 0.25},
                  {{100, 200, 0}, {400, 300, 350}, {400, 200, 100}, 330, 25}};
    for (uint32_t pair = 0; pair < 9; pair++) {
        const uint32_t frame = pair % 3;
        vxs_catalog *catalog = open_text(texts[pair / 3], frame);
        const vxs_piece_type type = vxs_catalog_get(catalog, 0);
        assert_point(type.min, wanted[frame].min);
        assert_point(type.max, wanted[frame].max);
        assert_point(type.def->sockets->at, wanted[frame].socket);
        assert_near(type.def->sockets->facing, wanted[frame].facing, 0);
        assert_near(type.def->sockets->slack, wanted[frame].length, 0);
        assert_near(type.def->sink, wanted[frame].length, 0);
        vxs_catalog_destroy(catalog);
    }
}

#define GATE(keys) "{'pieces': [{'name': 'first', 'mesh': 'gate.obj'}, {'name': 'gate', 'mesh': 'gate.obj', " keys "}]}"

TEST(a_fault_is_told_with_its_file_and_place) {
    static const char *const rows[][2] = {
        {"{'pieces': [\n{'name': 'a',\n'mesh': 'gate.obj',}]}", "art/kit.json: line 3"},
        {"{'meshes': []}", "kit.json: there is no key \"meshes\""},
        {"{'asset': {}}", "glTF, not a catalog"},
        {"{}", "add the key \"pieces\""},
        {"{'pieces': []}", "at least 1"},
        {"{'pieces': [{'name': 'a'}]}", "pieces[0]: add the key \"mesh\""},
        {"{'pieces': [{'name': 'a', 'mesh': 'gone.obj'}]}", "pieces[0]: art/gone.obj"},
        {"{'pieces': [{'name': 'twin', 'mesh': 'gate.obj'}, {'name': 'twin', 'mesh': 'gate.obj'}]}", "\"twin\""},
        {"{'flags': {'lava': 1}, 'pieces': [{'name': 'a', 'mesh': 'gate.obj'}]}", "no piece has the material \"lava\""},
        {"{'pieces': [{'name': 'a\\tb', 'mesh': 'gate.obj'}]}", "pieces[0]: its name has"},
        {GATE("'socket': []"), "pieces[1]: there is no key \"socket\""},
        {GATE("'sockets': [{'type': 't', 'at': [0, 0]}]"), "pieces[1].sockets[0].at"},
        {GATE("'sockets': [{'type': 't', 'at': [0, 0, 0], 'side': 'male'}]"), "\"plug\" or \"seat\""},
        {GATE("'sockets': [{'type': '', 'at': [0, 0, 0]}]"), "\"gate\""},
        {GATE("'rules': [{'layer': 'water'}]"), "pieces[1].rules[0]: there is no key \"layer\""},
        {GATE("'rules': [{'match': 'leaf'}]"), "pieces[1].rules[0]: the rule does nothing"},
        {GATE("'rules': [{'skip': true}]"), "pieces[1]: nothing is left"},
        {GATE("'edits': [{'op': 'raise', 'min': [0, 0, 0], 'max': [1, 1, 1]}]"),
         "pieces[1].edits[0]: add the key \"amount\""},
        {GATE("'edits': ['bad.jsonl']"), "art/bad.jsonl: line 2: there is no key \"mix\""},
        {GATE("'broken': 'rubble'"), "\"rubble\""},
        {GATE("'scale': 1000"), "\"gate\""},
    };
    save_json("art/bad.jsonl", "\n{'mix': 1}");
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        vxs_catalog *catalog;
        vxs_error error = {0};
        const vxs_status status = try_open(rows[index][0], 0, &catalog, &error);
        assert_that(status && status == error.status && !catalog && !strncmp(error.message, "art/", 4) &&
                        strstr(error.message, rows[index][1]),
                    "%s gave '%s'\n", rows[index][0], error.message);
    }
}

/// The reader passes over a reference that leads nowhere, and so would check nothing there.
TEST(the_schema_stands_alone) {
    const char *text = vxs_catalog_get_schema(), *mark = "#/definitions/";
    json_t *schema = json_loads(text, JSON_REJECT_DUPLICATES, NULL),
           *definitions = json_object_get(schema, "definitions");
    assert_non_null(json_object_get(json_object_get(json_object_get(definitions, "edit"), "properties"), "op"));
    for (const char *at = text; (at = strstr(at, mark)); at++) {
        char name[32];
        assert_true(at[-1] == '"' && sscanf(at + strlen(mark), "%31[^\"]", name) == 1);
        assert_that(json_object_get(definitions, name), "%s is not defined", name);
    }
    assert_null(strstr(text, "scene.schema.json"));
    json_decref(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_has_the_common_rules_and_then_its_own),
        cmocka_unit_test(edits_stand_in_the_catalog_or_in_a_file_and_belong_to_one_piece),
        cmocka_unit_test(every_key_reaches_its_field),
        cmocka_unit_test(a_catalog_of_any_frame_serves_a_world_of_any_other),
        cmocka_unit_test(a_fault_is_told_with_its_file_and_place),
        cmocka_unit_test(the_schema_stands_alone),
    };
    return cmocka_run_group_tests(tests, enter_with_gate, scratch_leave);
}
