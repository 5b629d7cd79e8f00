#include "scratch.h"

#include <string.h>

#define FACET "facet normal nan 0 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 1.5 0 0\nendloop\nendfacet\n"
#define TRIANGLE 0, 0, 0, 0, 0, 2, 1.5, 0, 0

TEST(text_stl_is_read_whole_or_not_at_all) {
    assert_triangles(save_text("level.stl", "solid\n" FACET "endsolid\n"), TRIANGLE);
    assert_cuts_are_noticed("level.stl", 1);
    assert_damage_is_survived("level.stl", 500);
    assert_triangles(save_text("level.STL", "\xEF\xBB\xBFSOLID a\r\nENDSOLID\r\nsolid old town \r\n" FACET FACET
                                            "endsolid old town"),
                     TRIANGLE, TRIANGLE);
    vxs_mesh_file *model = open_model("level.STL");
    assert_string_equal(vxs_mesh_file_get_geometry(model)->meshes[0].name, "old town");
    vxs_mesh_file_destroy(model);
    assert_refused(save_text("level.stl", "solid\r\nfacet normal 0 0 1\r\nouter loop\r\nvertex 0,5 0 0"), VXS_CORRUPT,
                   "line 4: \"0,5\" should be a number with a decimal point");
    assert_refused(save_text("level.stl", "solid\n" FACET), VXS_CORRUPT, "cut short");
}

TEST(binary_stl_may_start_as_text_does) {
    char file[84 + 50] = "solid, but binary";
    file[80] = 1;
    memcpy(file + 96, (float[]){TRIANGLE}, 36);
    assert_triangles(save_bytes("level.stl", file, sizeof file), TRIANGLE);
    assert_cuts_are_noticed("level.stl", 1);
    assert_refused(save_bytes("level.stl", file, 100), VXS_CORRUPT, "has 134 bytes, but this has 100");
}

#define PLY_HEADER(format, end)                                                                                        \
    "ply" end "format " format " 1.0" end "comment element property end_header" end "element vertex 3" end             \
    "property short z" end "property float x" end "property uchar red" end "property double y" end                     \
    "element face 1" end "property list uchar uchar marks" end "property list uint8 uint16 vertex_indices" end         \
    "element note 4000000000" end "end_header" end
#define PLY_TRIANGLE 0, 0, 0, 0, 0, -2, 1.5, 2, 0

TEST(ply_is_read_in_each_encoding) {
    static const char text[] = PLY_HEADER("ascii", "\r\n") "0 0 9 0\r\n-2 0 9 0\r\n0 1.5 9 2\r\n1 9 3 0 1 2\r\n";
    static const char little[] =
        PLY_HEADER("binary_little_endian",
                   "\n") "\0\0\0\0\0\0\n\0\0\0\0\0\0\0\0"
                         "\xFE\xFF\0\0\0\0\n\0\0\0\0\0\0\0\0\0\0\0\0\xC0\x3F\n\0\0\0\0\0\0\0\x40\1\n\3\0\0\1\0\2\0";
    static const char big[] =
        PLY_HEADER("binary_big_endian",
                   "\r\n") "\0\0\0\0\0\0\n\0\0\0\0\0\0\0\0"
                           "\xFF\xFE\0\0\0\0\n\0\0\0\0\0\0\0\0\0\0\x3F\xC0\0\0\n\x40\0\0\0\0\0\0\0\1\n\3\0\0\0\1\0\2";
    const char *const names[] = {save_text("text.ply", text), save_bytes("little.ply", little, sizeof little - 1),
                                 save_bytes("big.ply", big, sizeof big - 1)};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        assert_triangles(names[index], PLY_TRIANGLE);
        assert_cuts_are_noticed(names[index], 1);
        assert_damage_is_survived(names[index], 1000);
    }
}

TEST(ply_faults_are_named) {
#define PLY_START PLY_HEADER("ascii", "\n") "0 0 9 0\n-2 0 9 0\n0 1.5 9 2\n"
    assert_refused(save_text("level.ply", PLY_START "0 3 0 1 3\n"), VXS_CORRUPT, "vertex 3");
    assert_refused(save_text("level.ply", PLY_START "0 3 0 1 -1\n"), VXS_CORRUPT, "line 17: \"-1\"");
    assert_refused(save_text("level.ply", PLY_START "0 3 0 1 2\n0 3 0 1 2\n"), VXS_CORRUPT, "more data");
    assert_refused(save_text("level.ply", "ply\nelement vertex 1\nproperty float x\nend_header\n0\n"), VXS_CORRUPT,
                   "x, y and z");
    assert_refused(save_text("level.ply", "ply\nelement tristrips 1\n"), VXS_UNSUPPORTED, "strips");
    assert_refused(save_text("level.ply", "ply\nend_header\n"), VXS_INVALID, "no triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stl_is_read_whole_or_not_at_all),
        cmocka_unit_test(binary_stl_may_start_as_text_does),
        cmocka_unit_test(ply_is_read_in_each_encoding),
        cmocka_unit_test(ply_faults_are_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
