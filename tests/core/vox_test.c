// Reading and writing .vox files, against matrices in doubles and files that are built by hand.
#include "support/heap.h"
#include "support/random.h"
#include "support/vox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vxs_vox_info info;

static vxs_volume *load(vox_bytes file, uint32_t frame, bool transparent) {
    const vxs_vox_options options = {.size = sizeof options, .frame = frame, .transparent = transparent};
    vxs_volume *volume;
    vxs_error error;
    assert_that(!vxs_vox_load(file.bytes, file.size, &options, &volume, &info, &error), "%s\n", error.message);
    return volume;
}

/// Frees the file.
static void assert_refused(vox_bytes file, vxs_status status, const char *words) {
    vxs_volume *volume;
    vxs_error error;
    assert_int_equal(vxs_vox_load(file.bytes, file.size, NULL, &volume, NULL, &error), status);
    assert_that(!volume && strstr(error.message, words), "'%s' lacks '%s'\n", error.message, words);
    free(file.bytes);
}

static int material_at(const vxs_volume *volume, int32_t x, int32_t y, int32_t z) {
    vxs_voxel voxel;
    assert_ok(vxs_voxel_get(volume, (vxs_coord){x, y, z}, &voxel));
    return voxel.material;
}

static void set_voxel(vxs_volume *volume, vxs_coord at, uint8_t material) {
    assert_ok(vxs_voxels_write(volume, (vxs_extent){at, {at.x + 1, at.y + 1, at.z + 1}}, &material, NULL, NULL));
}

static vox_bytes with_dots(int count) {
    vox_bytes file = {0};
    for (int index = 1; index <= count; index++)
        vox_add_model(&file, (const int[]){1, 1, 1}, (const uint8_t[]){0, 0, 0, (uint8_t)index}, 1);
    return file;
}

static void add_transform(vox_bytes *file, int id, const char *settings, int child, int layer, const char *key) {
    vox_add(file, "nTRN", "idiiiid", id, settings, child, -1, layer, 1, key);
}

typedef struct motion {
    double rows[3][4];
    char text[64];
} motion;

/// One of 48.
static motion make_motion(rng *random, int number) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int *order = orders[number / 8];
    motion own = {0};
    for (int row = 0; row < 3; row++) {
        own.rows[row][order[row]] = number >> row & 1 ? -1 : 1;
        own.rows[row][3] = random_int(random, -70, 70);
    }
    (void)snprintf(own.text, sizeof own.text, "_r=%d;_t=%g %g %g", order[0] + 4 * order[1] + 16 * (number % 8),
                   own.rows[0][3], own.rows[1][3], own.rows[2][3]);
    return own;
}

static void move_point(const motion *by, double point[3]) {
    const double x = point[0], y = point[1], z = point[2];
    for (int row = 0; row < 3; row++)
        point[row] = by->rows[row][0] * x + by->rows[row][1] * y + by->rows[row][2] * z + by->rows[row][3];
}

TEST(nested_rotations_and_mirrors_agree_with_matrices) {
    enum { COUNT = 40 };
    rng random = {1};
    for (int round = 0; round < 96; round++) {
        const motion outer = make_motion(&random, random_int(&random, 0, 47)), inner = make_motion(&random, round % 48);
        const int size[3] = {random_int(&random, 1, 256), random_int(&random, 1, 70), random_int(&random, 1, 9)};
        uint8_t voxels[COUNT][4];
        vxs_volume *want;
        assert_ok(vxs_volume_create(NULL, &want, NULL));
        for (int index = 0; index < COUNT; index++) {
            double middle[3];
            for (int axis = 0; axis < 3; axis++) {
                voxels[index][axis] = (uint8_t)random_int(&random, 0, size[axis] - 1);
                middle[axis] = voxels[index][axis] + 0.5 - floor(size[axis] / 2.0);
            }
            move_point(&inner, middle);
            move_point(&outer, middle);
            voxels[index][3] = (uint8_t)random_int(&random, 1, 255);
            set_voxel(want, (vxs_coord){(int)floor(middle[0]), (int)floor(middle[2]), (int)floor(-middle[1])},
                      voxels[index][3]);
        }
        vox_bytes file = {0};
        vox_add_model(&file, size, (const uint8_t *)voxels, COUNT);
        vox_add(&file, "nSHP", "idiid", 9, "", 1, 0, "");
        add_transform(&file, 0, "", 1, -1, outer.text);
        vox_add(&file, "nGRP", "idii", 1, "", 1, 2);
        add_transform(&file, 2, "_name=arm", 9, 0, inner.text);
        vxs_volume *got = load(file, 0, false);
        assert_that(vxs_volume_get_info(got).hash == vxs_volume_get_info(want).hash, "%s in %s\n", inner.text,
                    outer.text);
        assert_int_equal(info.losses, 0);
        vxs_volume_destroy(got);
        vxs_volume_destroy(want);
        free(file.bytes);
    }
}

static vox_bytes make_scene(void) {
    vox_bytes file = with_dots(2);
    add_transform(&file, 0, "", 1, -1, "");
    vox_add(&file, "nGRP", "idiiiiii", 1, "", 5, 2, 3, 4, 5, 6);
    add_transform(&file, 2, "_hidden=0", 10, 0, "");
    add_transform(&file, 3, "_hidden=1", 10, 0, "_t=1 0 0");
    add_transform(&file, 4, "", 10, 7, "_t=2 0 0");
    add_transform(&file, 5, "", 10, 0, "_t=3 0 0");
    add_transform(&file, 6, "", 11, 0, "_t=3 0 0");
    vox_add(&file, "nSHP", "idiid", 10, "", 1, 0, "");
    vox_add(&file, "nSHP", "idiid", 11, "", 1, 1, "");
    vox_add(&file, "LAYR", "idi", 7, "_name=x;_hidden=1", -1);
    vox_add(&file, "MATL", "id", 1, "_type=_glass;_alpha=0.5");
    vox_add(&file, "rCAM", "id", 0, "_mode=pers");
    return file;
}

TEST(hidden_nodes_and_layers_are_left_out_and_later_models_win) {
    const vox_bytes file = make_scene();
    vxs_volume *volume = load(file, 0, false);
    assert_int_equal(vxs_volume_get_info(volume).voxels, 2);
    assert_int_equal(material_at(volume, 0, 0, -1), 1);
    assert_int_equal(material_at(volume, 3, 0, -1), 2);
    assert_int_equal(info.models, 3);
    assert_int_equal(info.losses, VXS_LOSS_GRAPH | VXS_LOSS_HIDDEN | VXS_LOSS_SETTINGS | VXS_LOSS_GLASS);
    vxs_volume_destroy(volume);
    free(file.bytes);
}

TEST(models_hold_and_translations_glide_between_keys) {
    for (int loops = 0; loops < 2; loops++) {
        vox_bytes file = with_dots(2);
        vox_add(&file, "nTRN", "idiiiidd", 0, loops ? "_loop=1" : "", 1, -1, 0, 2, "_f=6;_t=-40 0 0", "_f=2;_t=0 0 0");
        vox_add(&file, "nSHP", "idiidid", 1, "", 2, 0, "_f=1", 1, "_f=8");
        const int x[9] = {0, 0, 0, -10, -20, -30, -40, loops ? 0 : -40, loops ? -10 : -40};
        for (uint32_t frame = 0; frame < 9; frame++) {
            vxs_volume *volume = load(file, frame, false);
            assert_int_equal(material_at(volume, x[frame], 0, -1), frame < 8 ? 1 : 2);
            assert_true(info.frames == 9 && info.losses == VXS_LOSS_FRAMES);
            vxs_volume_destroy(volume);
        }
        const vxs_vox_options past = {.size = sizeof past, .frame = 9};
        vxs_volume *volume;
        assert_int_equal(vxs_vox_load(file.bytes, file.size, &past, &volume, NULL, NULL), VXS_INVALID);
        free(file.bytes);
    }
}

TEST(old_files_have_a_model_a_frame_and_the_default_colours) {
    const vox_bytes file = with_dots(3);
    vxs_volume *volume = load(file, 2, false);
    assert_int_equal(info.frames, 3);
    assert_int_equal(material_at(volume, 0, 0, -1), 3);
    static const uint8_t known[][4] = {{1, 255, 255, 255},  {2, 255, 255, 204}, {7, 255, 204, 255},
                                       {37, 204, 255, 255}, {215, 0, 0, 51},    {216, 238, 0, 0},
                                       {228, 0, 187, 0},    {245, 0, 0, 17},    {255, 17, 17, 17}};
    for (size_t index = 0; index < sizeof known / sizeof *known; index++)
        assert_memory_equal(vxs_volume_get_palette(volume)->swatches[known[index][0]].rgba, known[index] + 1, 3);
    vxs_volume_destroy(volume);
    free(file.bytes);
}

TEST(colours_and_materials_follow_the_editors_order) {
    vox_bytes file = with_dots(1);
    uint8_t colours[256][4] = {{10, 20, 30, 255}}, order[256] = {0};
    for (int place = 0; place < 255; place++)
        order[place] = (uint8_t)((place + 253) % 255 + 1); // Stored colour 1 is shown third.
    vox_add(&file, "RGBA", "b", sizeof colours, colours);
    vox_add(&file, "IMAP", "b", sizeof order, order);
    vox_add(&file, "MATL", "id", 1, "_type=_glass;_weight=0.8;_rough=2.5e-1");
    vox_add(&file, "MATL", "id", 2, "_type=_metal;_metal=0,5;_emit=1");
    vox_add(&file, "MATL", "id", 3, "_type=_diffuse;_alpha=0.5;_rough=0.1");
    vox_add(&file, "MATL", "id", 256, "_type=_emit;_emit=1");
    vox_add(&file, "MATT", "iibi", 4, 3, sizeof(float), &(float){0.75F}, 0);
    for (int transparent = 0; transparent < 2; transparent++) {
        vxs_volume *volume = load(file, 0, transparent);
        const vxs_swatch *own = vxs_volume_get_palette(volume)->swatches + 3;
        assert_int_equal(material_at(volume, 0, 0, -1), 3);
        assert_memory_equal(own[0].rgba, ((uint8_t[]){10, 20, 30, transparent ? 51 : 255}), 4);
        assert_true(own[0].roughness == 0.25F && own[1].metalness == 0.5F && own[1].emission == 0);
        assert_true(own[2].rgba[3] == 255 && own[2].roughness == 1 && own[3].emission == 0.75F);
        assert_int_equal(info.losses, transparent ? 0 : VXS_LOSS_GLASS);
        vxs_volume_destroy(volume);
    }
    free(file.bytes);
}

static vox_bytes make_chain(int length, int branches) {
    vox_bytes file = with_dots(1);
    for (int id = 0; id < length; id++)
        vox_add(&file, "nGRP", "idiii", id, "", branches, id + 1, id + 1);
    return file;
}

TEST(senseless_graphs_are_refused) {
    vox_bytes file = make_chain(100, 2);
    vox_add(&file, "nSHP", "idiid", 100, "", 1, 0, "");
    assert_refused(file, VXS_TOO_LARGE, "every copy");
    file = make_chain(100, 2);
    vox_add(&file, "nGRP", "idi", 100, "", 0);
    assert_refused(file, VXS_TOO_LARGE, "every copy");
    file = make_chain(5, 1);
    add_transform(&file, 5, "", 2, 0, "");
    assert_refused(file, VXS_CORRUPT, "contains itself");
    assert_refused(make_chain(1000, 1), VXS_TOO_LARGE, "deep");
    assert_refused(make_chain(3, 1), VXS_CORRUPT, "not there");
    static const char *const keys[] = {"_r=0",  "_r=7",           "_t=1 2", "_t=1 2 x", "_t=1 2 99999999999",
                                       "_f=-1", "_t=0 0 20000000"};
    for (size_t index = 0; index < 7; index++) {
        file = with_dots(1);
        add_transform(&file, 0, "", 1, 0, keys[index]);
        vox_add(&file, "nSHP", "idiid", 1, "", 1, 0, "");
        assert_refused(file, index < 6 ? VXS_CORRUPT : VXS_TOO_LARGE, index < 6 ? "nTRN" : "from the origin");
    }
}

TEST(other_formats_are_named) {
    vox_bytes file = {calloc(12 + 6 + 768, 1), 12 + 6 + 768};
    assert_that(file.bytes, "out of memory\n");
    memcpy(file.bytes, (const int32_t[]){1, 2, 3}, 12);
    assert_refused(file, VXS_UNSUPPORTED, "SLAB6");
    file = (vox_bytes){0};
    vox_add(&file, "SIZE", "iii", 1, 1, 1);
    vox_add(&file, "TDCZ", "iii", 1, 1, 1);
    assert_refused(file, VXS_UNSUPPORTED, "Teardown");
    assert_refused((vox_bytes){0}, VXS_UNSUPPORTED, "not a MagicaVoxel");
}

TEST(cuts_are_noticed_and_damage_is_survived) {
    const vox_bytes file = make_scene();
    for (size_t size = 4; size < file.size; size++) {
        vox_bytes cut = {0};
        vox_append(&cut, file.bytes, size);
        assert_refused(cut, VXS_CORRUPT, "cut short");
    }
    rng random = {2};
    for (int round = 0; round < 3000; round++) {
        vox_bytes copy = {0};
        vox_append(&copy, file.bytes, file.size);
        for (int change = 0; change <= round % 3; change++)
            copy.bytes[random_int(&random, 0, (int)file.size - 1)] =
                (uint8_t)random_int(&random, -2, round % 2 ? 12 : 255);
        vxs_volume *volume;
        vxs_error error = {0};
        const vxs_status status = vxs_vox_load(copy.bytes, copy.size, NULL, &volume, NULL, &error);
        assert_true(status ? !volume && error.status == status : vxs_volume_get_info(volume).voxels <= 5);
        vxs_volume_destroy(volume);
        free(copy.bytes);
    }
    free(file.bytes);
}

static vxs_volume *make_volume(rng *random, int brushes) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    for (int index = 0; index < brushes; index++) {
        vxs_brush line = {.size = sizeof line,
                          .shape = VXS_BRUSH_LINE,
                          .material = (uint32_t)random_int(random, 1, 255),
                          .radius = 1.5};
        line.from =
            (vxs_point){random_int(random, -300, 300), random_int(random, -300, 300), random_int(random, -300, 300)};
        line.to = (vxs_point){line.from.y, line.from.z, line.from.x};
        assert_ok(vxs_volume_brush(volume, &line, NULL));
    }
    return volume;
}

TEST(frames_of_any_size_load_again_in_the_same_place) {
    rng random = {3};
    for (uint32_t round = 0; round < 6; round++) {
        vxs_volume *frames[3];
        const uint32_t count = 1 + round % 3;
        for (uint32_t frame = 0; frame < count; frame++)
            frames[frame] = make_volume(&random, (int)(round + frame) % 3);
        const vxs_brush box = {.size = sizeof box, .material = 9, .from = {-70, -3, 0}, .to = {1, 66, 64}};
        if (round == 3) {
            assert_ok(vxs_volume_brush(frames[0], &box, NULL));
            set_voxel(frames[0], (vxs_coord){-VXS_VOLUME_REACH, VXS_VOLUME_REACH - 1, -VXS_VOLUME_REACH}, 1);
        }
        vox_bytes file = {0};
        assert_ok(vxs_vox_save((const vxs_volume *const *)frames, count, NULL, vox_append, &file, NULL));
        for (uint32_t frame = 0; frame < count; frame++) {
            vxs_volume *again = load(file, frame, false);
            assert_int_equal(info.frames, count);
            assert_int_equal(vxs_volume_get_info(again).hash, vxs_volume_get_info(frames[frame]).hash);
            vxs_volume_destroy(again);
            vxs_volume_destroy(frames[frame]);
        }
        free(file.bytes);
    }
}

TEST(a_palette_is_kept_and_losses_are_told) {
    rng random = {4};
    vxs_volume *volume = make_volume(&random, 0);
    vxs_palette palette = *vxs_volume_get_palette(volume);
    for (int number = 1; number < 256; number++) {
        vxs_swatch *own = &palette.swatches[number];
        own->rgba[3] = number & 1 ? (uint8_t)random_int(&random, 0, 254) : 255;
        own->roughness = number & 2 ? (float)random_int(&random, 0, 15) / 16 : 1;
        own->metalness = number & 4 ? 0.3F : 0;
        own->emission = number & 8 ? 0.7F : 0;
    }
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    assert_int_equal(vxs_vox_get_losses(volume), 0);
    vox_bytes file = {0};
    assert_ok(vxs_vox_save((const vxs_volume *[]){volume}, 1, NULL, vox_append, &file, NULL));
    vxs_volume *again = load(file, 0, true);
    assert_memory_equal(vxs_volume_get_palette(again)->swatches + 1, palette.swatches + 1, 255 * sizeof(vxs_swatch));
    assert_int_equal(info.losses, 0);
    palette.swatches[5].name[0] = 'x';
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    assert_ok(vxs_volume_brush(
        volume, &(vxs_brush){sizeof(vxs_brush), VXS_BRUSH_BALL, .material = 1, .radius = 3, .smooth = 1}, NULL));
    assert_int_equal(vxs_vox_get_losses(volume), VXS_LOSS_DENSITY | VXS_LOSS_NAMES);
    assert_ok(vxs_volume_brush(volume, &(vxs_brush){sizeof(vxs_brush), .material = 1, .to = {1024, 1024, 1024}}, NULL));
    const size_t size = file.size;
    assert_int_equal(vxs_vox_save((const vxs_volume *[]){volume}, 1, NULL, vox_append, &file, NULL), VXS_TOO_LARGE);
    assert_int_equal(file.size, size);
    vxs_volume_destroy(volume);
    vxs_volume_destroy(again);
    free(file.bytes);
}

TEST(every_allocation_may_fail) {
    const vox_bytes file = make_scene();
    vxs_status status = VXS_NO_MEMORY;
    for (long failing = 1; status; failing++) {
        test_heap heap = {.failing_call = failing};
        const vxs_volume_options storage = {.size = sizeof storage, .allocator = heap_runtime(&heap).allocator};
        const vxs_vox_options options = {.size = sizeof options, .storage = &storage};
        vxs_volume *volume;
        vox_bytes saved = {0};
        status = vxs_vox_load(file.bytes, file.size, &options, &volume, NULL, NULL);
        if (!status)
            status = vxs_vox_save((const vxs_volume *[]){volume}, 1, &storage.allocator, vox_append, &saved, NULL);
        vxs_volume_destroy(volume);
        free(saved.bytes);
        assert_true((status == VXS_OK || status == VXS_NO_MEMORY) && heap.live_blocks == 0);
    }
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_rotations_and_mirrors_agree_with_matrices),
        cmocka_unit_test(hidden_nodes_and_layers_are_left_out_and_later_models_win),
        cmocka_unit_test(models_hold_and_translations_glide_between_keys),
        cmocka_unit_test(old_files_have_a_model_a_frame_and_the_default_colours),
        cmocka_unit_test(colours_and_materials_follow_the_editors_order),
        cmocka_unit_test(senseless_graphs_are_refused),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(cuts_are_noticed_and_damage_is_survived),
        cmocka_unit_test(frames_of_any_size_load_again_in_the_same_place),
        cmocka_unit_test(a_palette_is_kept_and_losses_are_told),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
