// A volume's mesh files, read back by the importers.
#include "export/skin.h"
#include "scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static vxs_volume *make_shape(uint32_t shape, vxs_point from, vxs_point to) {
    const vxs_brush brush = {
        sizeof brush, shape, .material = 216, .from = from, .to = to, .radius = 20, .smooth = shape == VXS_BRUSH_BALL};
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_volume_brush(volume, &brush, NULL));
    return volume;
}

typedef struct measure {
    double volume, least_x;
    vxs_export_info info;
} measure;

static measure export_and_measure(const vxs_volume *volume, const char *name, vxs_volume_export_options options) {
    measure own = {.least_x = INFINITY};
    vxs_error error;
    options.size = sizeof options;
    assert_that(!vxs_volume_export(volume, name, &options, &own.info, &error), "%s\n", error.message);
    vxs_mesh_file *model = open_model(name);
    size_t count;
    triangle *triangles = list_triangles(model, &count);
    assert_int_equal(count, own.info.triangles);
    for (size_t index = 0; index < count; index++) {
        const double *a = triangles[index].corners[0], *b = triangles[index].corners[1],
                     *c = triangles[index].corners[2];
        own.volume += (a[0] + b[0] + c[0]) * ((b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])) / 6;
        own.least_x = fmin(own.least_x, fmin(a[0], fmin(b[0], c[0])));
    }
    free(triangles);
    vxs_mesh_file_destroy(model);
    return own;
}

static void assert_file_has(const char *name, const char *part) {
    size_t size;
    char *bytes = load_bytes(name, &size);
    assert_that(memmem(bytes, size, part, strlen(part)), "%s lacks %s\n", name, part);
    free(bytes);
}

TEST(cubes_keep_their_size_and_place_at_every_level) {
    static const double starts[] = {-40, 16000000};
    for (uint32_t round = 0; round < 16; round++) {
        const double x = starts[round / 8];
        vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){x, -8, 0}, (vxs_point){x + 64, 8, 24});
        const vxs_volume_export_options options = {
            .level = round / 2 % 4, .shaded = round % 3 == 0, .scale = 0.5, .origin = {-0.25, 1, 2}};
        const measure own = export_and_measure(volume, round % 2 ? "box.obj" : "box.GLB", options);
        assert_near(own.volume, 32 * 8 * 12, 1e-3);
        assert_near(own.least_x, x / 2 - 0.25, 1e-6);
        vxs_volume_destroy(volume);
    }
    vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){0, 0, 0}, (vxs_point){256, 256, 256});
    assert_near(export_and_measure(volume, "big.glb", (vxs_volume_export_options){.level = 2}).volume, 1 << 24, 1);
    vxs_volume_destroy(volume);
}

TEST(a_smooth_ball_is_welded_across_regions) {
    vxs_volume *volume = make_shape(VXS_BRUSH_BALL, (vxs_point){0.3, 0.1, 0.2}, (vxs_point){0, 0, 0});
    for (uint32_t round = 0; round < 8; round++) {
        const vxs_volume_export_options options = {.style = round & 1 ? VXS_MESH_DUAL : VXS_MESH_MARCHING,
                                                   .faceted = round & 2};
        const measure own = export_and_measure(volume, round & 4 ? "ball.glb" : "ball.obj", options);
        assert_near(own.volume, 4 * M_PI / 3 * 20 * 20 * 20, 200);
        if (round < 4 || !options.faceted) // Euler's formula holds only if no seam is left.
            assert_int_equal(own.info.vertices, own.info.triangles / 2 + 2);
    }
    vxs_volume_destroy(volume);
}

TEST(colours_and_names_reach_the_files) {
    vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){0, 0, 0}, (vxs_point){3, 1, 1});
    assert_ok(vxs_voxels_write(volume, (vxs_extent){{1, 0, 0}, {3, 1, 1}}, (const uint8_t[]){1, 2}, NULL, NULL));
    vxs_palette palette = *vxs_volume_get_palette(volume);
    palette.swatches[1] = palette.swatches[2] = (vxs_swatch){"a #\\v", {0, 51, 255, 102}, .roughness = 1};
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    (void)export_and_measure(volume, "my row.obj", (vxs_volume_export_options){0});
    assert_file_has("my row.obj", "\nmtllib my_row.mtl\n");
    assert_file_has("my row.obj", "\nusemtl a___v.002\n");
    assert_file_has("my_row.mtl", "newmtl a___v\nKd 0 0.2 1\nKe 0 0 0\nd 0.4\n");
    assert_file_has("my_row.mtl", "newmtl colour_ee0000\nKd 0.9333 0 0\n");
    (void)export_and_measure(volume, "tinted.obj", (vxs_volume_export_options){.vertex_colours = 1});
    assert_file_has("tinted.obj", "\nv 3 1 1 0 0.2 1\n");
    assert_true(access("tinted.mtl", F_OK) != 0);
    (void)export_and_measure(volume, "row.glb", (vxs_volume_export_options){0});
    assert_file_has("row.glb", "\"BLEND\"");
    assert_file_has("row.glb", "\x7A\x08\xFF\xFF\xFF\xFF"); // 0.2 in sRGB is 2170 of 65535 in linear light.
    vxs_volume_destroy(volume);
}

static bool cancel(void *user, double fraction) {
    (void)user;
    return fraction < 0;
}

TEST(a_failure_leaves_no_mesh) {
    vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){0, 0, 0}, (vxs_point){1, 1, 1});
    assert_int_equal(vxs_volume_export(volume, "none.stl", NULL, NULL, NULL), VXS_INVALID);
    const vxs_volume_export_options options = {.size = sizeof options, .scale = NAN};
    assert_int_equal(vxs_volume_export(volume, "none.obj", &options, NULL, NULL), VXS_INVALID);
    const vxs_volume_export_options cancelled = {.size = sizeof cancelled, .progress.report = cancel};
    assert_int_equal(vxs_volume_export(volume, "none.obj", &cancelled, NULL, NULL), VXS_CANCELLED);
    assert_int_equal(mkdir("none.mtl", 0700), 0);
    assert_int_equal(vxs_volume_export(volume, "none.obj", NULL, NULL, NULL), VXS_IO);
    assert_int_equal(rmdir("none.mtl"), 0);
    vxs_volume_clear(volume);
    assert_int_equal(vxs_volume_export(volume, "none.obj", NULL, NULL, NULL), VXS_INVALID);
    assert_true(access("none.obj", F_OK) != 0 && access("none.stl", F_OK) != 0);
    vxs_volume_destroy(volume);
}

static bool follow(void *user, double fraction) {
    double *last = user;
    assert_that(fraction >= *last && fraction < *last + 0.35, "from %g to %g\n", *last, fraction);
    *last = fraction;
    return true;
}

TEST(progress_rises_in_steps_to_one) {
    vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){-150, -40, 30}, (vxs_point){170, 90, 200});
    for (uint32_t level = 0; level < 2; level++) {
        double last = 0;
        export_and_measure(volume, "steps.glb",
                           (vxs_volume_export_options){.level = level, .progress = {follow, &last}});
        assert_near(last, 1, 0);
    }
    vxs_volume_destroy(volume);
}

TEST(a_vast_box_is_refused_at_once_or_meshed_at_a_coarse_level) {
    const double half = 1 << 22;
    vxs_volume *volume =
        make_shape(VXS_BRUSH_BOX, (vxs_point){1 - half, 1 - half, 1 - half}, (vxs_point){half - 1, half - 1, half - 1});
    for (uint32_t level = 0; level < 5; level += 4) {
        const vxs_volume_export_options options = {.size = sizeof options, .level = level};
        assert_int_equal(vxs_volume_export(volume, "vast.glb", &options, NULL, NULL), VXS_TOO_LARGE);
    }
    for (uint32_t level = 16; level <= 20; level += 4) {
        const measure own =
            export_and_measure(volume, "vast.obj", (vxs_volume_export_options){.level = level, .scale = 1 / 4096.0});
        assert_near(own.volume, 2048.0 * 2048 * 2048, 1e3);
    }
    vxs_volume_destroy(volume);
}

TEST(materials_of_one_name_stay_apart_in_an_obj) {
    static const vxs_palette palette = {{{.name = ""}, {.name = "a"}, {.name = "a.003"}, {.name = "a"}}};
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    assert_ok(vxs_voxels_write(volume, (vxs_extent){{0, 0, 0}, {3, 1, 1}}, (const uint8_t[]){1, 2, 3}, NULL, NULL));
    assert_ok(vxs_volume_export(volume, "twins.obj", NULL, NULL, NULL));
    assert_file_has("twins.mtl", "newmtl a.004\n");
    vxs_volume_destroy(volume);
}

static void assert_library_is_kept(const vxs_volume *volume, const char *obj, const char *library) {
    size_t size, size_after;
    char *before = load_bytes(library, &size);
    vxs_error error;
    assert_int_equal(vxs_volume_export(volume, obj, NULL, NULL, &error), VXS_IO);
    assert_true(strstr(error.message, library) && strstr(error.message, "would be overwritten"));
    char *after = load_bytes(library, &size_after);
    assert_int_equal(size_after, size);
    assert_memory_equal(after, before, size);
    free(before), free(after);
}

TEST(an_mtl_replaces_only_what_the_same_export_left) {
    vxs_volume *volume = make_shape(VXS_BRUSH_BOX, (vxs_point){0, 0, 0}, (vxs_point){1, 1, 1});
    save_text("art.mtl", "newmtl brick\nKd 0.6 0.2 0.1\nmap_Kd brick.png\n");
    assert_library_is_kept(volume, "art.obj", "art.mtl");
    assert_true(access("art.obj", F_OK) != 0);
    const vxs_volume_export_options tinted = {.size = sizeof tinted, .vertex_colours = 1};
    assert_ok(vxs_volume_export(volume, "art.obj", &tinted, NULL, NULL));
    assert_ok(vxs_volume_export(volume, "art.glb", NULL, NULL, NULL));
    assert_file_has("art.mtl", "brick.png");
    save_text("art.mtl", "#\n");
    assert_library_is_kept(volume, "art.obj", "art.mtl");

    save_text("a_b.mtl", "");
    assert_ok(vxs_volume_export(volume, "a_b.obj", NULL, NULL, NULL));
    vxs_palette palette = *vxs_volume_get_palette(volume);
    palette.swatches[216] = (vxs_swatch){.name = "moss"};
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    assert_ok(vxs_volume_export(volume, "./a_b.obj", NULL, NULL, NULL));
    assert_file_has("a_b.mtl", "newmtl moss\n");
    assert_library_is_kept(volume, "a b.obj", "a_b.mtl");
    size_t size;
    char *text = load_bytes("a_b.mtl", &size);
    save_printed("a_b.mtl", "%smap_Kd moss.png\n", text);
    assert_library_is_kept(volume, "a_b.obj", "a_b.mtl");
    free(text);
    vxs_volume_destroy(volume);
}

/// Meshing so many takes minutes, so the count starts just short of it. Volumes and planets share this check.
TEST(gathering_stops_at_the_most_triangles) {
    vxsi_skin skin = {.triangle_count = (1 << 25) - 1};
    const vxsi_skin_vertex corners[] = {{.position = {1, 0, 0}}, {.position = {0, 1, 0}}, {.position = {0, 0, 1}}};
    vxsi_skin_add(&skin, corners);
    assert_ok(skin.status);
    vxsi_skin_add(&skin, corners);
    assert_int_equal(skin.status, VXS_TOO_LARGE);
    assert_int_equal(skin.triangles[0].count, 1);
    vxsi_skin_free(&skin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubes_keep_their_size_and_place_at_every_level),
        cmocka_unit_test(a_smooth_ball_is_welded_across_regions),
        cmocka_unit_test(colours_and_names_reach_the_files),
        cmocka_unit_test(a_failure_leaves_no_mesh),
        cmocka_unit_test(progress_rises_in_steps_to_one),
        cmocka_unit_test(a_vast_box_is_refused_at_once_or_meshed_at_a_coarse_level),
        cmocka_unit_test(materials_of_one_name_stay_apart_in_an_obj),
        cmocka_unit_test(an_mtl_replaces_only_what_the_same_export_left),
        cmocka_unit_test(gathering_stops_at_the_most_triangles),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
