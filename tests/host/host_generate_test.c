// Volumes from the colours of mesh files, and from fonts.
#include "glb.h"
#include "voxspan/host.h"

#include <fontconfig/fontconfig.h>
#include <stdio.h>
#include <string.h>

static char latin[1024], chinese[1024];
static vxs_lost_colours lost; ///< By the latest mesh.

/// Red and green above, blue and yellow below.
static void save_texture(const char *name) {
    static const uint8_t pixels[] = {250, 0, 0, 0, 250, 0, 0, 0, 250, 250, 250, 0};
    assert_ok(vxs_picture_write(pixels, 2, 2, name, NULL));
}

/// Each file has the plain triangle, which comes to span 16 voxels along x and 32 along z.
static uint32_t colour_at(const char *name, int32_t x, int32_t z) {
    const vxs_voxelize_options options = {.size = sizeof options, .resolution = 32};
    vxs_volume *volume = NULL;
    vxs_error error;
    assert_that(!vxs_volume_from_mesh_file(name, &options, NULL, &volume, &lost, &error), "%s\n", error.message);
    vxs_voxel voxel;
    assert_ok(vxs_voxel_get(volume, (vxs_coord){x, 0, z}, &voxel));
    assert_true(voxel.material);
    const uint8_t *rgba = vxs_volume_get_palette(volume)->swatches[voxel.material].rgba;
    const uint32_t colour = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    vxs_volume_destroy(volume);
    return colour;
}

/// For a texture whose u runs along x, and whose rows go down along z.
static void assert_textured(const char *name) {
    assert_int_equal(colour_at(name, 1, 1), 0xFA0000);
    assert_int_equal(colour_at(name, 12, 1), 0x00FA00);
    assert_int_equal(colour_at(name, 1, 24), 0x0000FA);
    assert_int_equal(lost.count, 0);
}

static void assert_lost(const char *words) {
    assert_int_equal(lost.count, 1);
    assert_that(strstr(lost.first.message, words), "%s\n", lost.first.message);
}

TEST(an_obj_has_the_colours_of_its_library_or_its_vertices) {
    save_texture("my wall.png");
    save_text("a.obj",
              "mtllib my kit.mtl\nv 0 0 0\nv 0 0 2\nv 1 0 0\nvt 0 1\nvt 0 0\nvt 1 1\nusemtl a b\nf 1/1 2/2 3/-1\n");
    assert_int_equal(colour_at("a.obj", 1, 1), 0xFFFFFF);
    assert_lost("my kit.mtl are left out: it is missing");
    save_text("my kit.mtl", "\xEF\xBB\xBFnewmtl a b \r\nKd 1 0.2 0\r\nmap_Kd lost.png\r\nnewmtl c\r\nKd 0 0 1");
    assert_int_equal(colour_at("a.obj", 1, 1), 0xFF3300);
    assert_lost("lost.png are left out: it is missing");
    save_text("lost.png", "no picture");
    assert_int_equal(colour_at("a.obj", 1, 1), 0xFF3300);
    assert_lost("lost.png are left out: it is no sound PNG");
    save_text("my kit.mtl", "newmtl a b\n\tmap_Kd -s 1 1 1 -clamp off C:\\art\\my wall.png\nKd 0 0 0\n");
    assert_textured("a.obj");
    assert_int_equal(
        colour_at(save_text("b.obj", "v 0 0 0 0 .4 1\nv 0 0 2 0 102 255\nv 1 0 0 0 .4 1\nf 1 2 3\n"), 1, 1), 0x0066FF);
}

TEST(a_ply_blends_the_colours_of_its_vertices) {
    save_text("a.ply",
              "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
              "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
              "property list uchar int vertex_indices\nend_header\n0 0 0 0 9 0\n0 0 2 0 9 0\n1 0 0 160 9 0\n3 0 1 2\n");
    const uint32_t colour = colour_at("a.ply", 7, 2);
    assert_near(colour >> 16, 75, 2);
    assert_int_equal(colour & 0xFFFF, 0x0900);
}

static const char *save_dyed_glb(const char *attribute, const char *material) {
    static const float data[] = {0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1};
    char changes[2048];
    (void)snprintf(changes, sizeof changes,
                   "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, %s}, 'material': 0}]}],"
                   "'materials': [{'pbrMetallicRoughness': {%s}}], 'textures': [{'source': 0}],"
                   "'images': [{'uri': 'my%%20wall.png'}],"
                   "'bufferViews': [" PLAIN_VIEW ", {'buffer': 0, 'byteOffset': 36, 'byteLength': 60}],"
                   "'accessors': [" PLAIN_ACCESSOR
                   ", {'bufferView': 1, 'componentType': 5126, 'type': 'VEC2', 'count': 3},"
                   "{'bufferView': 1, 'byteOffset': 24, 'componentType': 5126, 'type': 'VEC3', 'count': 3}]",
                   attribute, material);
    return save_glb(changes, data, sizeof data);
}

TEST(a_gltf_multiplies_its_factor_by_its_texture_or_vertices) {
    save_texture("my wall.png");
    assert_textured(save_dyed_glb("'TEXCOORD_1': 1", "'baseColorTexture': {'index': 0, 'texCoord': 1}"));
    const char *shifted =
        "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'offset': [1.5, 0]}}}";
    assert_int_equal(colour_at(save_dyed_glb("'TEXCOORD_0': 1", shifted), 1, 1), 0x00FA00);
    assert_int_equal(colour_at(save_dyed_glb("'COLOR_0': 2", "'baseColorFactor': [0.216, 1, 1, 1]"), 1, 1), 0x8000FF);
    vxs_volume *volume = NULL;
    vxs_error error;
    const char *broken = save_dyed_glb("'TEXCOORD_0': 1", "'baseColorTexture': {'index': 4}");
    assert_int_equal(vxs_volume_from_mesh_file(broken, NULL, NULL, &volume, NULL, &error), VXS_CORRUPT);
    assert_non_null(strstr(error.message, broken));
    vxs_mesh_file_destroy(open_model(broken)); // A bake does not look at textures.
}

static const char *const both[] = {latin, chinese};

static vxs_volume *set_text(const char *text, uint32_t align) {
    const vxs_text_options options = {sizeof options, .height = 32,    .depth = 35,
                                      .align = align, .font_count = 2, .fonts = both};
    vxs_volume *volume = NULL;
    vxs_error error;
    assert_that(!vxs_volume_from_text(text, &options, NULL, &volume, &error), "%s\n", error.message);
    return volume;
}

static vxs_volume_info measure(const char *text) {
    vxs_volume *volume = set_text(text, VXS_TEXT_START);
    const vxs_volume_info info = vxs_volume_get_info(volume);
    vxs_volume_destroy(volume);
    return info;
}

/// Checks how many parts it has, and gives the bounds of the smallest.
static vxs_extent find_smallest(const char *text, uint32_t align, uint32_t part_count) {
    const vxs_loose_options all = {.size = sizeof all, .anchor = VXS_ANCHOR_NONE};
    vxs_volume *volume = set_text(text, align);
    vxs_loose_part parts[8];
    uint32_t count = 0;
    assert_ok(vxs_volume_find_loose(volume, &all, parts, 8, &count, NULL));
    assert_int_equal(count, part_count);
    vxs_volume_destroy(volume);
    return parts[count - 1].bounds;
}

TEST(text_stands_upright_in_aligned_lines) {
    const vxs_extent dot = find_smallest("Hi", VXS_TEXT_START, 3);
    assert_true(dot.min.x > 18 && dot.min.y > 18 && dot.min.z == 0 && dot.max.z == 35);
    assert_near(find_smallest("HHHH\n.", VXS_TEXT_START, 5).min.x, 0, 3);
    assert_near(find_smallest("HHHH\n.", VXS_TEXT_CENTRE, 5).min.x, 43, 3);
    assert_near(find_smallest("HHHH\n.", VXS_TEXT_END, 5).min.x, 86, 3);
    assert_int_equal(find_smallest("HHHH\n.", VXS_TEXT_END, 5).min.y, 0);
    assert_int_equal(measure("\xEF\xBB\xBFx y\r\n\r\nz\r\n").hash, measure("x\ty\n\nz").hash);
    assert_int_equal(measure("e\u0301").hash, measure("\u00E9").hash);
}

TEST(arabic_is_joined_and_runs_from_the_right) {
    assert_int_equal(measure("\u0633\u0644\u0645").hash, measure("\uFEB3\uFEE0\uFEE2").hash);
    assert_int_equal(find_smallest("\u0633\u0644\u0645.", VXS_TEXT_START, 2).min.x, 0);
    assert_true(find_smallest("HHHH\n\u0627", VXS_TEXT_START, 5).min.x > 80);
}

static void assert_text_refused(const char *text, vxs_text_options options, vxs_status status, const char *words) {
    vxs_volume *volume = NULL;
    vxs_error error;
    options.size = sizeof options;
    assert_int_equal(vxs_volume_from_text(text, &options, NULL, &volume, &error), status);
    assert_null(volume);
    assert_that(strstr(error.message, words), "%s\n", error.message);
}

TEST(fonts_are_tried_in_order_and_a_missing_character_is_named) {
    (void)find_smallest("\u4E09", VXS_TEXT_START, 3);
    assert_int_equal(measure("A\u4E09A").voxels, 2 * measure("A").voxels + measure("\u4E09").voxels);
    const vxs_text_options one = {.font_count = 1, .fonts = both};
    assert_text_refused("A\u4E09", one, VXS_UNSUPPORTED, "\"\u4E09\" (U+4E09)");
    assert_text_refused(" \n", one, VXS_INVALID, "nothing");
    assert_text_refused("caf\xE9", one, VXS_INVALID, "UTF-8");
    assert_text_refused("A", (vxs_text_options){.height = 513}, VXS_INVALID, "512");
    assert_text_refused("WWWWWWWW", (vxs_text_options){.height = 512, .depth = 512}, VXS_TOO_LARGE, "smaller");
    const char *fake = save_text("fake.ttf", "no font");
    assert_text_refused("A", (vxs_text_options){.font_count = 1, .fonts = &fake}, VXS_CORRUPT, fake);
    vxs_volume *volume = NULL;
    assert_ok(vxs_volume_from_text("A\u4E09\u0633", NULL, NULL, &volume, NULL));
    assert_true(vxs_volume_get_info(volume).bounds.max.x > 32);
    vxs_volume_destroy(volume);
}

static void find_font(const char *family, char path[1024]) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)family);
    FcResult result;
    FcDefaultSubstitute(wanted);
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcChar8 *file = NULL;
    if (found && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch)
        (void)snprintf(path, 1024, "%s", (const char *)file);
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
}

int main(void) {
    find_font("DejaVu Sans", latin);
    find_font("WenQuanYi Micro Hei", chinese);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_has_the_colours_of_its_library_or_its_vertices),
        cmocka_unit_test(a_ply_blends_the_colours_of_its_vertices),
        cmocka_unit_test(a_gltf_multiplies_its_factor_by_its_texture_or_vertices),
        cmocka_unit_test(text_stands_upright_in_aligned_lines),
        cmocka_unit_test(arabic_is_joined_and_runs_from_the_right),
        cmocka_unit_test(fonts_are_tried_in_order_and_a_missing_character_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
