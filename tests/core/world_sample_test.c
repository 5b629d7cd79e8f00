// Worlds as volumes, against their spans.
#include "support/hills.h"

#include <stdio.h>

TEST(a_sampled_world_has_its_surface_at_the_exact_tops) {
    const float ramp[] = {-9, 0.03F, -9, -9, 0.03F, 9, 9, 4.2F, 9, -9, 0.03F, -9, 9, 4.2F, 9, 9, 4.2F, -9};
    const vxs_geometry geometry = {&(vxs_mesh){ramp, .vertex_count = 6, .triangle_count = 2},
                                   &(vxs_material){"gr\tn 草", 0}, 1, 1};
    vxs_world *world;
    assert_ok(vxs_world_bake(&geometry, NULL, NULL, &world, NULL));
    vxs_query *query = hills_query(world);
    vxs_volume *volume, *part;
    vxs_placement placement = {.size = sizeof placement};
    assert_ok(vxs_world_sample(world, NULL, &volume, &placement, NULL));
    assert_string_equal(vxs_volume_get_palette(volume)->swatches[1].name, "gr?n 草");
    assert_int_equal(vxs_volume_get_info(volume).voxels, vxs_world_get_info(world).columns);
    for (int32_t x = -36; x < 36; x++) {
        vxs_span spans[HILLS_MOST_SPANS];
        hills_column(query, (vxs_point){(x + 0.5) * placement.voxel, 0, 0}, spans);
        const int32_t y = (int32_t)ceil(spans->top / placement.voxel - 1.5);
        int8_t densities[2];
        assert_ok(vxs_voxels_read(volume, (vxs_extent){{x, y, 0}, {x + 1, y + 2, 1}}, NULL, densities, NULL));
        assert_near((y + 0.5 + densities[0] / (double)(densities[0] - densities[1])) * placement.voxel, spans->top,
                    0.005);
    }
    const vxs_sampling_options box = {sizeof box, &(vxs_point){-1, -9, 0}, &(vxs_point){0.9, 9, 2}, NULL};
    assert_ok(vxs_world_sample(world, &box, &part, NULL, NULL));
    assert_int_equal(vxs_volume_get_info(part).voxels, 8 * 8);
    vxs_volume_destroy(part);
    vxs_volume_destroy(volume);
    vxs_query_destroy(query);
    vxs_world_destroy(world);
}

TEST(materials_past_a_full_palette_are_sampled_as_the_nearest_colour) {
    enum { COUNT = 256 };
    static char names[COUNT][8];
    static vxs_material materials[COUNT];
    static vxs_hand_edit blocks[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        // The last is one step of red from the seventh.
        snprintf(names[index], sizeof *names, "#%06x", index < COUNT - 1 ? index << 8 : 0x010600);
        materials[index].name = names[index];
        blocks[index] = (vxs_hand_edit){.min.x = index, .max = {index + 1, 1, 1}, .material = index};
    }
    const vxs_scene scene = {
        .size = sizeof scene, .geometry = {NULL, materials, 0, COUNT}, .edits = blocks, .edit_count = COUNT};
    vxs_world *world;
    vxs_volume *volume;
    vxs_placement placement = {.size = sizeof placement};
    assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
    assert_ok(vxs_world_sample(world, NULL, &volume, &placement, NULL));
    for (int index = 0; index < COUNT; index++) {
        const vxs_point from = placement.origin;
        const vxs_coord middle = {(int32_t)((index + 0.5 - from.x) * 4), (int32_t)((0.5 - from.y) * 4),
                                  (int32_t)((0.5 - from.z) * 4)};
        vxs_voxel voxel;
        assert_ok(vxs_voxel_get(volume, middle, &voxel));
        assert_string_equal(vxs_volume_get_palette(volume)->swatches[voxel.material].name,
                            names[index < COUNT - 1 ? index : 6]);
    }
    vxs_volume_destroy(volume);
    vxs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sampled_world_has_its_surface_at_the_exact_tops),
        cmocka_unit_test(materials_past_a_full_palette_are_sampled_as_the_nearest_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
