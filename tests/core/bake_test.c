// The rules of the bake, on shapes whose columns can be worked out by hand. Cells are 0.5 m and steps 0.01 m.
#include "support/check.h"
#include "support/shapes.h"
#include "world/world.h"

enum { EARTH, LAVA, STONE };

/// The span of that rank from the bottom; one at VXSI_SKY if there are fewer.
static vxsi_span span_at(const vxs_world *world, int32_t x, int32_t z, int rank) {
    vxsi_column column = vxsi_view_column(&world->view, x, z);
    while (vxsi_column_bottom(&column) != VXSI_SKY) {
        vxsi_span span = vxsi_column_take(&column);
        if (rank-- == 0)
            return span;
    }
    return (vxsi_span){VXSI_SKY, VXSI_SKY, 0};
}

#define assert_span(span, want_bottom, want_top)                                                                       \
    assert_that((span).bottom == (want_bottom) && (span).top == (want_top), "got [%d, %d)", (span).bottom, (span).top)

#define assert_slopes(span, top, flattest)                                                                             \
    assert_that(vxsi_traits_top_slope((span).traits) == (top) &&                                                       \
                    vxsi_traits_flattest_slope((span).traits) == (flattest),                                           \
                "got %u and %u", vxsi_traits_top_slope((span).traits), vxsi_traits_flattest_slope((span).traits))

static double tangent(double degrees) {
    return tan(degrees * asin(1) / 90);
}

TEST(a_box_on_the_grid_fills_exactly_its_cells) {
    shapes scene = {0};
    shapes_box(&scene, -2, 0.4F, -2, 0, 2, 0);
    vxs_world *world = shapes_bake(&scene);
    assert_int_equal(world->info.columns, 16);
    assert_int_equal(world->info.spans, 20);
    assert_span(span_at(world, -4, -4, 0), 40, 200);
    assert_span(span_at(world, -1, -2, 0), 40, 200);
    assert_span(span_at(world, -2, -2, 0), 40, 41);
    assert_span(span_at(world, -2, -2, 1), 199, 200);
    assert_slopes(span_at(world, -1, -2, 0), 0, 0);
    vxs_world_destroy(world);
}

TEST(a_face_on_a_region_border_takes_the_cell_behind_it) {
    shapes scene = {0};
    shapes_fence(&scene, 0, 0, 0, 1, 0, 3);
    shapes_fence(&scene, 0, 5, 0, 4, 0, 3);
    vxs_world *world = shapes_bake(&scene);
    assert_int_equal(world->info.columns, 4);
    assert_span(span_at(world, 0, 1, 0), 0, 300);
    assert_span(span_at(world, -1, 8, 0), 0, 300);
    assert_slopes(span_at(world, 0, 1, 0), 90, 90);
    vxs_world_destroy(world);
}

TEST(a_triangle_without_area_fills_only_what_it_passes_through) {
    shapes scene = {0};
    shapes_triangle(&scene, (vxs_point){0, 0, 0.2}, (vxs_point){1, 1, 0.2}, (vxs_point){0.5, 0.5, 0.2});
    shapes_triangle(&scene, (vxs_point){3.1, 0.005, 0.1}, (vxs_point){3.1, 0.005, 0.1}, (vxs_point){3.1, 0.005, 0.1});
    // These lie on grid planes, and have no back.
    shapes_triangle(&scene, (vxs_point){5, 0, 0}, (vxs_point){5, 1, 1}, (vxs_point){5, 2, 2});
    shapes_triangle(&scene, (vxs_point){7, 1, 0.2}, (vxs_point){8, 1, 0.2}, (vxs_point){9, 1, 0.2});
    vxs_world *world = shapes_bake(&scene);
    assert_int_equal(world->info.spans, 3);
    assert_span(span_at(world, 1, 0, 0), 50, 100);
    assert_span(span_at(world, 6, 0, 0), 0, 1);
    assert_slopes(span_at(world, 6, 0, 0), 90, 90);
    vxs_world_destroy(world);
}

TEST(a_ramp_of_whole_degrees_keeps_them_whichever_way_it_faces) {
    for (uint32_t degrees = 0; degrees < 90; degrees++) {
        double rise = 4 * tangent(degrees);
        shapes scene = {0};
        shapes_triangle(&scene, (vxs_point){0, 0, 0}, (vxs_point){0, 0, 4}, (vxs_point){4, rise, 0});
        shapes_triangle(&scene, (vxs_point){8, 0, 0}, (vxs_point){12, 0, 0}, (vxs_point){8, rise, 4});
        vxs_world *world = shapes_bake(&scene);
        assert_slopes(span_at(world, 1, 1, 0), degrees, degrees);
        assert_slopes(span_at(world, 17, 1, 0), degrees, degrees);
        vxs_world_destroy(world);
    }
}

TEST(a_ramp_on_a_floor_keeps_its_slope_in_its_first_cell_and_along_its_side) {
    shapes scene = {0};
    shapes_sheet(&scene, -5, 0, 20, 6, 0);
    shapes_wedge(&scene, 0.2, 0, 0, 10.2, 0, 10 * tangent(40), 6);
    vxs_world *world = shapes_bake(&scene);
    assert_span(span_at(world, 0, 3, 0), -1, 26);
    assert_slopes(span_at(world, 0, 3, 0), 40, 0);
    assert_slopes(span_at(world, 8, 0, 0), 40, 40);
    vxs_world_destroy(world);
}

TEST(the_flattest_face_counts_down_to_one_cell_below_the_top) {
    shapes scene = {0};
    shapes_sheet(&scene, 0, 0, 4, 4, 0);
    shapes_fence(&scene, 1.2, 0, 1.2, 4, 0, 0.5);
    shapes_fence(&scene, 2.2, 0, 2.2, 4, 0, 0.51);
    shapes_fence(&scene, 3.2, 0, 3.2, 4, 0.01, 0.3);
    vxs_world *world = shapes_bake(&scene);
    assert_slopes(span_at(world, 2, 1, 0), 90, 0);
    assert_slopes(span_at(world, 4, 1, 0), 90, 90);
    assert_slopes(span_at(world, 6, 1, 1), 90, 90); // The floor is another span.
    vxs_world_destroy(world);
}

TEST(the_top_face_gives_the_material_and_a_tie_goes_to_the_first_name) {
    shapes scene = {.material = STONE};
    shapes_sheet(&scene, 0, 0, 2, 1, 0);
    scene.material = LAVA;
    shapes_fence(&scene, 0.2, 0, 0.2, 1, -1, 0);
    scene.material = EARTH;
    shapes_sheet(&scene, 0, 0, 2, 1, -0.01);
    vxs_world *world = shapes_bake(&scene);
    assert_int_equal(vxsi_traits_material(span_at(world, 0, 0, 0).traits), LAVA);
    assert_slopes(span_at(world, 0, 0, 0), 0, 0);
    assert_span(span_at(world, 2, 0, 0), -2, 0);
    assert_int_equal(vxsi_traits_material(span_at(world, 2, 0, 0).traits), STONE);
    vxs_world_destroy(world);
}

TEST(materials_are_sorted_and_those_of_one_name_are_joined) {
    const vxs_material materials[] = {{"wood", 1}, {"ice", 8}, {"wood", 4}};
    shapes scene = {.material = 2};
    shapes_sheet(&scene, 0, 0, 1, 1, 0);
    vxs_mesh mesh = shapes_mesh(&scene);
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){&mesh, materials, 1, 3}, NULL, NULL, &world, NULL));
    assert_int_equal(world->info.materials, 2);
    assert_string_equal(vxs_world_get_material(world, 0).name, "ice");
    assert_int_equal(vxs_world_get_material(world, 1).flags, 5);
    assert_int_equal(vxsi_traits_material(span_at(world, 0, 0, 0).traits), 1);
    vxs_world_destroy(world);
    shapes_release(&scene);
}

TEST(no_geometry_gives_an_empty_world_with_the_defaults) {
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){0}, NULL, NULL, &world, NULL));
    vxs_world_info info = vxs_world_get_info(world);
    assert_true(info.spans == 0 && info.cell == 0.25 && info.height_step == 0.01 && info.region == 128);
    assert_string_equal(vxs_world_get_material(world, 0).name, "default");
    vxs_world_destroy(world);
}

TEST(a_mirrored_and_scaled_mesh_stays_right_side_out) {
    const double transform[] = {0, 0, 1, 100, 0, 2, 0, 0, 1, 0, 0, -300};
    shapes scene = {0}, placed = {0};
    shapes_box(&scene, 0, 0, 0, 200, 50, 400);
    shapes_box(&placed, 1, 0, -3, 5, 1, -1);
    vxs_mesh mesh = shapes_mesh(&scene);
    mesh.transform = transform;
    const vxs_material materials[] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};
    vxs_bake_options options = {.size = sizeof options, .cell = 0.5, .scale = 0.01};
    vxs_world *world, *want = shapes_bake(&placed);
    assert_ok(vxs_world_bake(&(vxs_geometry){&mesh, materials, 1, 3}, &options, NULL, &world, NULL));
    assert_int_equal(world->info.columns, 32);
    assert_int_equal(world->info.hash, want->info.hash);
    vxs_world_destroy(world);
    vxs_world_destroy(want);
    shapes_release(&scene);
}

TEST(two_rooms_far_apart_cost_two_rooms) {
    shapes scene = {0};
    shapes_box(&scene, -1100000, -3000, -1100000, -1099996, -2998, -1099996);
    shapes_box(&scene, 1100000, 3000, 1100000, 1100004, 3002, 1100004);
    vxs_world *world = shapes_bake(&scene);
    assert_int_equal(world->info.columns, 128);
    assert_span(span_at(world, -2200000, -2200000, 0), -300000, -299800);
    assert_span(span_at(world, 2200007, 2200007, 0), 300000, 300200);
    assert_in_range(world->info.memory_bytes, 1, 100000);
    vxs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_on_the_grid_fills_exactly_its_cells),
        cmocka_unit_test(a_face_on_a_region_border_takes_the_cell_behind_it),
        cmocka_unit_test(a_triangle_without_area_fills_only_what_it_passes_through),
        cmocka_unit_test(a_ramp_of_whole_degrees_keeps_them_whichever_way_it_faces),
        cmocka_unit_test(a_ramp_on_a_floor_keeps_its_slope_in_its_first_cell_and_along_its_side),
        cmocka_unit_test(the_flattest_face_counts_down_to_one_cell_below_the_top),
        cmocka_unit_test(the_top_face_gives_the_material_and_a_tie_goes_to_the_first_name),
        cmocka_unit_test(materials_are_sorted_and_those_of_one_name_are_joined),
        cmocka_unit_test(no_geometry_gives_an_empty_world_with_the_defaults),
        cmocka_unit_test(a_mirrored_and_scaled_mesh_stays_right_side_out),
        cmocka_unit_test(two_rooms_far_apart_cost_two_rooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
