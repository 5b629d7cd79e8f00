#include "scratch.h"

#include "import/decimal.h"
#include "import/model.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERTICES "v 0 0 0\nv 0 0 2\nv 1.5 0 0\n"
#define TRIANGLE 0, 0, 0, 0, 0, 2, 1.5, 0, 0

static const char *obj(const char *text) {
    return save_text("level.obj", text);
}

TEST(every_way_to_save_a_file_gives_its_triangle) {
    static const char *const forms[] = {
        VERTICES "f 1 2 3\n",
        VERTICES "f 1 2 3",
        "\xEF\xBB\xBF" VERTICES "f 1 2 3\n",
        "v 0 0 0\r\nv 0 0 2\r\nv 1.5 0 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 0 0 2\rv 1.5 0 0\rf 1 2 3\r",
        "\tv\t0  0\t0 \n\n  \nv 0 0 2\t\n v 1.5 0 0\nf\t1 2 3 \n",
        "v 0 0 0\nv 0 \\\n0 2\nv 1.5 0 0\nf 1 \\ \r\n 2\\\n3\n",
        "# from C:\\levels\\\n#\nv 0 0 0 # origin \\\no C:\\town\\\nv 0 0 2#far\nv 1.5 0 0\nf 1 2 3 # floor\n",
        "v -0 +0. .0e5\nv 0 0 2.E+000\nv 15e-1 0.000000 0\nf 1 2 3\n",
        "v 0 0 0 1\nv 0 0 2 0.5 0.5 1\nv 1.5 0 0 1 1 1 1\nf 1 2 3\n",
        VERTICES "f -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\nv 0 0 0\nv 0 0 2\nv 1.5 0 0",
        VERTICES "vt 0 0\nvn nan nan nan\ns off\nf 1/1 2//1 3/-1/1\n",
        "mtllib gone.mtl\n" VERTICES "l 1 2\np 1\nf 1 2\ng\nusemtl\nf 1 2 3\n",
    };
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++)
        assert_triangles(obj(forms[form]), TRIANGLE);
    assert_triangles(save_text("主城 1.OBJ", forms[0]), TRIANGLE);
}

TEST(a_distant_level_keeps_its_shape) {
    assert_triangles(obj("v 1000000.01 0 -999999.99\nv 1000000.01 0 -999999.97\nv 1000000.02 0 -999999.99\nf 1 2 3\n"),
                     1000000.01, 0, -999999.99, 1000000.01, 0, -999999.97, 1000000.02, 0, -999999.99);
}

TEST(numbers_agree_with_the_c_library) {
    rng random = {1};
    for (int round = 0; round < 20000; round++) {
        char text[400];
        double written = ldexp(random_real(&random, -1, 1), random_int(&random, -90, 90)), got;
        if (round % 2)
            (void)snprintf(text, sizeof text, "%.*g", random_int(&random, 1, 19), written);
        else
            (void)snprintf(text, sizeof text, "%.*f", random_int(&random, 0, 60), written);
        assert_ptr_equal(vxsi_decimal_read(text, &got), text + strlen(text));
        double want = strtod(text, NULL);
        assert_that(round % 2 ? got == want : fabs(got - want) <= fabs(want) * 0x1p-52, "%s is read as %.17g", text,
                    got);
    }
}

TEST(faults_are_named_with_their_line) {
    static const char *const cases[][2] = {
        {"v 0 0 0\r\nv 1,5 0 0\r\n", "line 2: \"1,5\" has a comma"},
        {"v 0 \\\n0 0\nv nan 0 0\n", "line 3: \"nan\" is not a finite number"},
        {"v 1e999 0 0\n", "line 1: \"1e999\" is not a finite"},
        {"v -1.#IND 0 0\n", "line 1: \"-1.#IND\" is not a finite"},
        {"v 0 0 1.#QNAN\n", "line 1: \"1.#QNAN\" is not a finite"},
        {"v 1.2.3 0 0\n", "\"1.2.3\""},
        {"v 1 2\n", "line 1: a vertex needs x, y and z"},
        {"v 1 2 3 v 4 5 6\n", "line 1: \"v\""},
        {VERTICES "f 1 2 4\nf 1 2 3\n", "line 4: a face uses vertex 4, but there are only 3"},
        {VERTICES "f 0 1 2\n", "line 4: there is no vertex 0"},
        {VERTICES "f -4 1 2\n", "there is no vertex -4"},
        {VERTICES "f 1 2 18446744073709551619\n", "there is no vertex 1844"},
        {VERTICES "f 1,2,3\n", "\"1,2,3\" is not a corner"},
        {VERTICES "f 1.0 2.0 3.0\n", "\"1.0\" is not a corner"},
        {VERTICES "f\n", "a face needs three corners"},
        {VERTICES "f 1 2 3\nf 1 2", "line 5: the file ends in the middle of a face"},
        {VERTICES "f 1 2 3\no next\nv 1 2 3\nvn 0 0.7", "line 7: the file seems cut short"},
        {VERTICES "f 1/1/1 2/1/1 3/1", "ends in the middle"},
        {VERTICES "f 1 2 3 \\\n", "ends in the middle"},
        {"<!DOCTYPE html>\n", "line 1: \"<!DOCTYPE\" is not an OBJ statement"},
        {"V 0 0 0\n" VERTICES "f 1 2 3\n", "\"V\" is not an OBJ statement"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_refused(obj(cases[index][0]), VXS_CORRUPT, cases[index][1]);
    assert_refused(obj(VERTICES "f 1 2 3\ncstype bezier\nsurf 0 1 0 1 1 2 3\n"), VXS_UNSUPPORTED, "line 6: free-form");
    assert_refused(obj(VERTICES "l 1 2 3\n"), VXS_INVALID, "no triangles");
    assert_refused(save_bytes("level.obj", "\xFF\xFEv\0 \0", 6), VXS_UNSUPPORTED, "UTF-16");
    assert_refused(save_bytes("level.obj", "v\0 \0", 4), VXS_CORRUPT, "UTF-16");
}

TEST(objects_groups_and_materials_keep_their_names) {
    vxs_mesh_file *model = open_model(obj(VERTICES "v 7 7 7\nf 1 2 3\no Old Town\nusemtl unused\nusemtl Material #25 \n"
                                                   "f 1 2 3\ng door\nf 2 3 4\nusemtl 石头\nf 2 3 4\no wall\n"
                                                   "usemtl Material #25\nf 1 2 3\n"));
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    assert_int_equal(geometry->mesh_count, 4);
    assert_int_equal(geometry->material_count, 3);
    assert_null(geometry->meshes[0].name);
    assert_string_equal(geometry->meshes[2].name, "door");
    assert_int_equal(geometry->meshes[2].vertex_count, 3);
    assert_string_equal(node_path(model, 2), "Old Town/door");
    assert_string_equal(node_path(model, 3), "wall");
    assert_string_equal(material_name(model, 0, 0), "default");
    assert_string_equal(material_name(model, 2, 0), "Material #25");
    assert_string_equal(material_name(model, 2, 1), "石头");
    assert_string_equal(material_name(model, 3, 0), "Material #25");
    vxs_mesh_file_destroy(model);
}

TEST(names_that_a_world_cannot_hold_are_mended_and_stay_apart) {
    char stem[301] = {0};
    for (size_t at = 0; at < 300; at++)
        stem[at] = "石"[at % 3];
    vxs_mesh_file *model =
        open_model(save_printed("level.obj",
                                VERTICES "usemtl b\xE9ton\x1B\nf 1 2 3\nusemtl \xED\xA0\x80\xC0\xAF\xE7\x9F\n"
                                         "f 1 2 3\nusemtl %sa\nf 1 2 3\nusemtl %sb\nf 1 2 3\n",
                                stem, stem));
    assert_string_equal(material_name(model, 0, 0), "b%E9ton%1B");
    assert_string_equal(material_name(model, 0, 1), "%ED%A0%80%C0%AF%E7%9F");
    const char *first = material_name(model, 0, 2);
    assert_true(strlen(first) == 254 && first[237] == '~' && !memcmp(first, stem, 237));
    assert_string_not_equal(first, material_name(model, 0, 3));
    vxs_world *world;
    assert_ok(vxs_world_bake(vxs_mesh_file_get_geometry(model), NULL, NULL, &world, NULL));
    vxs_world_destroy(world);
    vxs_mesh_file_destroy(model);
}

TEST(too_many_materials_are_refused) {
    FILE *file = fopen(obj(VERTICES), "a");
    assert_that(file, "cannot append");
    for (int material = 0; material <= VXSI_MODEL_MOST_MATERIALS; material++)
        fprintf(file, "usemtl m%d\nf 1 2 3\n", material);
    assert_int_equal(fclose(file), 0);
    assert_refused("level.obj", VXS_TOO_LARGE, "more than 16384 materials");
}

TEST(a_mesh_is_known_by_the_end_of_its_name) {
    const char *const meshes[] = {"a.obj", "a.b/c.GLTF", "a.glb", "a.Fbx", "a.dae", "a.stl", "a.ply", "a.3ds"};
    const char *const others[] = {"", "obj", "a.", "a.obj/b", "a.obj.vxs", "a.json", "a.vox", "a.blend"};
    for (size_t index = 0; index < sizeof meshes / sizeof *meshes; index++)
        assert_true(vxs_file_is_mesh(meshes[index]));
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        assert_false(vxs_file_is_mesh(others[index]));
}

TEST(damage_is_survived) {
    assert_damage_is_survived(obj("o a\n" VERTICES "v 0.2 0 0.25\nv 3 1 4\nusemtl b\nf 1/1/1 2/2/2 4/1/1 3/1/1\n"
                                  "g c\nf 1 2 \\\n3 -1 -2 1 5 2\n"),
                              3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_a_file_gives_its_triangle),
        cmocka_unit_test(a_distant_level_keeps_its_shape),
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(objects_groups_and_materials_keep_their_names),
        cmocka_unit_test(names_that_a_world_cannot_hold_are_mended_and_stay_apart),
        cmocka_unit_test(too_many_materials_are_refused),
        cmocka_unit_test(a_mesh_is_known_by_the_end_of_its_name),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
