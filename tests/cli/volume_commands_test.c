// mesh, voxelize, info and render on volumes.
#include "cli/program.h"
#include "support/vox.h"

#include <stdlib.h>

static double number_in(const char *command, const char *key) {
    json_t *info = json_of(run(0, command).out);
    const double number = json_number_value(json_object_get(info, key));
    json_decref(info);
    return number;
}

/// A row of two voxels, and then of three.
static void save_film(void) {
    static const uint8_t voxels[] = {0, 0, 0, 216, 1, 0, 0, 216, 2, 0, 0, 216};
    vox_bytes file = {0};
    vox_add_model(&file, (const int[]){3, 1, 1}, voxels, 2);
    vox_add_model(&file, (const int[]){3, 1, 1}, voxels, 3);
    save_bytes("film.vox", file.bytes, file.size);
    free(file.bytes);
}

TEST(a_frame_is_converted_and_back_with_a_warning) {
    save_film();
    assert_near(number_in("voxspan info film.vox --json", "frames"), 2, 0);
    assert_contains(run(0, "voxspan info film.vox").out, "2 x 1 x 1 voxels");
    assert_contains(run(0, "voxspan voxelize film.vox -o last.vxv --vox-frame 1").err, "the other frames");
    assert_string_equal(run(0, "voxspan voxelize last.vxv -o last.vox").err, "");
    assert_near(number_in("voxspan info last.vox --json", "voxels"), 3, 0);
    assert_contains(run(1, "voxspan mesh film.vox -o none.obj --vox-frame 2").err, "film.vox: there is no frame 2");
    assert_contains(run(1, "voxspan mesh last.vxv -o none.obj --vox-frame 1").err, "last.vxv: there is no frame 1");
    assert_false(file_exists("none.obj"));
}

TEST(a_mesh_becomes_the_voxels_that_it_came_from) {
    save_film();
    run(0, "voxspan mesh film.vox -o row.glb --scale 4");
    run(0, "voxspan voxelize row.glb -o row.vox --voxel 1");
    assert_near(number_in("voxspan info row.vox --json", "voxels"), 2 * 64, 0);
    assert_contains(run(0, "voxspan voxelize row.glb -o row.vox --size 8 --smooth").err, "densities");
}

TEST(text_and_trees_are_made_and_drawn) {
    run(0, "voxspan voxelize --text Hi -o thin.vxv --depth 1");
    run(0, "voxspan voxelize --text Hi -o thick.vxv --depth 3");
    const double thin = number_in("voxspan info thin.vxv --json", "voxels");
    assert_true(thin > 0 && number_in("voxspan info thick.vxv --json", "voxels") == 3 * thin);
    run(0, "voxspan voxelize --tree pine --seed 1 -o one.vxv");
    run(0, "voxspan voxelize --tree pine --seed 2 -o two.vxv");
    assert_false(files_match("one.vxv", "two.vxv"));
    run(0, "voxspan voxelize one.vxv -o one.vox");
    run(0, "voxspan render one.vxv -o a.png --size 64x64");
    run(0, "voxspan render one.vox -o b.png --size 64x64");
    assert_true(files_match("a.png", "b.png"));
}

TEST(a_worlds_mesh_lies_where_the_world_does) {
    assert_contains(run(2, "voxspan mesh yard.vxs -o smooth.obj --vox-frame 1").err, "--vox-frame is for a .vox");
    run(0, "voxspan mesh yard.vxs -o smooth.obj --marching");
    vxs_mesh_file *model = open_model("smooth.obj");
    size_t count;
    triangle *triangles = list_triangles(model, &count);
    double west = 0, top = 0;
    for (size_t index = 0; index < count; index++) {
        west = fmin(west, triangles[index].corners[0][0]);
        top = fmax(top, triangles[index].corners[0][1]);
    }
    assert_near(west, -10, 0.25);
    assert_near(top, 4, 0.25);
    free(triangles);
    vxs_mesh_file_destroy(model);
}

TEST(wrong_usage_is_explained) {
    assert_contains(run(2, "voxspan mesh a.vox -o a.stl").err, ".obj or .glb");
    assert_contains(run(2, "voxspan mesh a.vox -o a.obj --faceted").err, "--smooth");
    assert_contains(run(2, "voxspan voxelize a.obj --tree oak -o a.vox").err, "just one");
    assert_contains(run(2, "voxspan voxelize --tree elm -o a.vox").err, "birch");
    assert_contains(run(2, "voxspan voxelize a.vox -o b.vox --size 9").err, "--size is for a mesh");
}

TEST(colours_that_cannot_be_read_are_warned_of) {
    save_text("bare.obj", "mtllib bare.mtl\nv 0 0 0\nv 0 0 2\nv 1 0 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 2\n");
    save_text("bare.mtl", "newmtl a\nmap_Kd one.png\nnewmtl b\nmap_Kd two.png\n");
    const char *warnings = run(0, "voxspan voxelize bare.obj -o bare.vxv").err;
    assert_contains(warnings, "warning: bare.obj: the colours of one.png are left out");
    assert_contains(warnings, "1 more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_converted_and_back_with_a_warning),
        cmocka_unit_test(a_mesh_becomes_the_voxels_that_it_came_from),
        cmocka_unit_test(text_and_trees_are_made_and_drawn),
        cmocka_unit_test(a_worlds_mesh_lies_where_the_world_does),
        cmocka_unit_test(wrong_usage_is_explained),
        cmocka_unit_test(colours_that_cannot_be_read_are_warned_of),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_yard, scratch_leave);
}
