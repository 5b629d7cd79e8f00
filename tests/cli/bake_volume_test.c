// Volumes as the input of a bake, alone and among a scene's meshes.
#include "cli/program.h"

/// A slab of grass, 20 voxels square, with a sealed hollow in it and a box of leaves on it.
static void save_garden(const char *path) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    const vxs_palette palette = {{[1] = {"grass", {0, 200, 0, 255}}, [2] = {"leaves", {0, 90, 0, 255}}}};
    const vxs_brush brushes[] = {{sizeof *brushes, .material = 1, .from = {0, -8, 0}, .to = {20, 0, 20}},
                                 {sizeof *brushes, .op = VXS_BRUSH_CARVE, .from = {12, -6, 12}, .to = {16, -2, 16}},
                                 {sizeof *brushes, .material = 2, .from = {2, 0, 2}, .to = {4, 6, 4}}};
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    for (size_t index = 0; index < 3; index++)
        assert_ok(vxs_volume_brush(volume, &brushes[index], NULL));
    assert_ok(vxs_volume_write(volume, path, NULL));
    vxs_volume_destroy(volume);
}

static vxs_world_info info_of(const char *path) {
    vxs_world *world;
    assert_ok(vxs_world_open(path, NULL, &world, NULL));
    const vxs_world_info info = vxs_world_get_info(world);
    vxs_world_destroy(world);
    return info;
}

TEST(a_file_bakes_as_its_volume_does) {
    const char *const paths[] = {"garden.vxv", "garden.vox"};
    const char *const commands[] = {"voxspan bake garden.vxv -o garden.vxs --scale 0.3",
                                    "voxspan bake garden.vox -o garden.vxs --scale 0.3"};
    for (size_t index = 0; index < 2; index++) {
        save_garden(paths[index]);
        assert_contains(run(0, commands[index]).out, "3160 voxels became");
        vxs_volume *volume;
        vxs_world *world;
        assert_ok(vxs_volume_open(paths[index], NULL, &volume, NULL, NULL));
        assert_ok(
            vxs_volume_bake(volume, &(vxs_placement){sizeof(vxs_placement), .voxel = 0.3}, NULL, NULL, &world, NULL));
        assert_int_equal(info_of("garden.vxs").hash, vxs_world_get_info(world).hash);
        vxs_world_destroy(world);
        vxs_volume_destroy(volume);
    }
    assert_contains(run(1, "voxspan bake garden.vox -o vast.vxs --scale 5000").err, "--scale");
    assert_contains(run(0, "voxspan explain garden.vxv 3,6,3").out, "garden.vxv");
}

TEST(a_scene_places_rules_and_fills_a_volume_in_any_frame) {
    save_garden("garden.vxv");
    save_json("park.json", "{'frame': 'unreal', 'spawns': [[900, 100, 0]], 'rules': [{'match': 'leav*', 'skip': true}],"
                           "'meshes': [{'file': 'garden.vxv', 'scale': 0.5, 'yaw': 90, 'translate': [1000, 0, 0]}]}");
    run(0, "voxspan bake park.json -o park.vxs --strict");
    const vxs_world_info info = info_of("park.vxs");
    assert_int_equal(info.materials, 1);
    assert_int_equal(info.columns, 40 * 40);
    assert_int_equal(info.spans, info.columns);
    assert_memory_equal(&info.max, (&(vxs_point){1000, 1000, 0}), sizeof info.max);
    assert_near(info.min.z, -400, 1e-9);
    save_json("lost.json", "{'meshes': [{'file': 'lost.vox'}]}");
    assert_contains(run(1, "voxspan bake lost.json -o lost.vxs").err, "lost.vox");
}

static void save_box(const char *path, vxs_point from, vxs_point to) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_volume_brush(volume, &(vxs_brush){sizeof(vxs_brush), .material = 1, .from = from, .to = to}, NULL));
    assert_ok(vxs_volume_write(volume, path, NULL));
    vxs_volume_destroy(volume);
}

TEST(a_small_file_of_a_vast_volume_is_refused_before_it_is_read) {
    const double reach = VXS_VOLUME_REACH;
    save_box("wall.vxv", (vxs_point){0, 0, 0}, (vxs_point){1, reach, reach});
    save_box("all.vxv", (vxs_point){1 - reach, 1 - reach, 1 - reach}, (vxs_point){reach, reach, reach});
    assert_contains(run(1, "voxspan bake wall.vxv -o vast.vxs").err, "crop or resize");
    assert_contains(run(1, "voxspan bake all.vxv -o vast.vxs").err, "crop or resize");
    assert_contains(run(0, "voxspan info all.vxv --json").out, "\"voxels\": 9223372036854775807");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_bakes_as_its_volume_does),
        cmocka_unit_test(a_scene_places_rules_and_fills_a_volume_in_any_frame),
        cmocka_unit_test(a_small_file_of_a_vast_volume_is_refused_before_it_is_read),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
