// What the renderer's pixels show. Most pictures are from straight above, where a place is easy to find.
#include "support/check.h"
#include "support/shapes.h"

#include "cli/render_scene.h"
#include "voxspan/host.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 120, LAVA = 1 };

typedef struct pixel {
    int red, green, blue;
} pixel;

static render_options from_above(void) {
    return (render_options){.width = SIDE, .height = SIDE, .view = RENDER_TOP};
}

static render_picture draw(const vxs_world *world, render_options options) {
    render_picture picture;
    assert_ok(render_world(world, &options, NULL, &picture, NULL));
    assert_true(picture.width == options.width && picture.height == options.height);
    return picture;
}

static pixel pixel_at(render_picture picture, uint32_t x, uint32_t y) {
    const uint8_t *bytes = picture.pixels + 3 * ((size_t)y * picture.width + x);
    return (pixel){bytes[0], bytes[1], bytes[2]};
}

/// In a picture from above of a world that reaches from -10 to 10 in x and z.
static pixel above(render_picture picture, double x, double z) {
    const double pixels_a_metre = 5.4;
    return pixel_at(picture, (uint32_t)(SIDE / 2.0 + x * pixels_a_metre), (uint32_t)(SIDE / 2.0 + z * pixels_a_metre));
}

static int brightness(pixel shade) {
    return (shade.red + shade.green + shade.blue) / 3;
}

static bool is_backdrop(pixel shade) {
    return shade.blue > 150;
}

static bool is_path(pixel shade) {
    return shade.red > 230 && shade.green < 70 && shade.blue > 80;
}

/// A square of earth, with a pool of lava toward +x and a closed hut toward -x and +z.
static vxs_world *bake_yard(void) {
    shapes scene = {0};
    shapes_sheet(&scene, -10, -10, 10, 10, 0);
    shapes_box(&scene, -8, 0, 2, -2, 3, 8);
    scene.material = LAVA;
    shapes_sheet(&scene, 4, -8, 8, -4, 0.01);
    return shapes_bake(&scene);
}

TEST(things_are_where_they_belong_and_cast_shadows) {
    vxs_world *yard = bake_yard();
    render_picture picture = draw(yard, from_above());
    pixel lava = above(picture, 6, -6), earth = above(picture, -6, -6);
    assert_true(lava.red > 200 && lava.red > 3 * lava.blue);
    assert_true(earth.red < 180 && earth.red > earth.green && earth.green > earth.blue);
    // The sun stands to the top left, so the hut's shadow falls toward +x.
    assert_true(brightness(above(picture, -1.3, 6)) < brightness(above(picture, 3, 6)) - 25);
    free(picture.pixels);
    vxs_world_destroy(yard);
}

TEST(the_world_fills_the_frame_from_any_side_and_is_never_cropped) {
    shapes scene = {0};
    shapes_box(&scene, 5000, -3, -700, 5030, 0, -690);
    shapes_box(&scene, 5000, 0, -700, 5002, 14, -698);
    vxs_world *world = shapes_bake(&scene);
    for (int turn = 0; turn < 6; turn++) {
        render_picture picture = draw(world, (render_options){100, 70, .yaw = 67 * turn, .pitch = 5 + 17 * turn});
        uint32_t left = 100, right = 0, top = 70, bottom = 0;
        for (uint32_t index = 0; index < 100 * 70; index++) {
            uint32_t x = index % 100, y = index / 100;
            if (!is_backdrop(pixel_at(picture, x, y))) {
                left = x < left ? x : left;
                right = x > right ? x : right;
                top = y < top ? y : top;
                bottom = y;
            }
        }
        assert_true(left >= 2 && right < 98 && top >= 2 && bottom < 68);
        assert_true(right - left > 85 || bottom - top > 57);
        assert_true(abs((int)(left + right) - 99) <= 3 && abs((int)(top + bottom) - 69) <= 3);
        free(picture.pixels);
    }
    vxs_world_destroy(world);
}

TEST(a_slope_is_shaded_evenly_and_an_edge_is_blended) {
    shapes scene = {0};
    shapes_wedge(&scene, -10, -1, -10, 10, 9, 0, 10);
    vxs_world *ramp = shapes_bake(&scene);
    render_picture picture = draw(ramp, (render_options){300, 200, .yaw = 80, .pitch = 30});
    // This column runs down the slope, over treads and risers that are several pixels each.
    for (uint32_t y = 60; y < 140; y++)
        assert_true(abs(brightness(pixel_at(picture, 150, y)) - brightness(pixel_at(picture, 150, y + 1))) <= 3);
    int blended = 0;
    for (uint32_t x = 110; x < 190; x++) {
        uint32_t y = 199;
        while (pixel_at(picture, x, y).blue > 165)
            y--;
        blended += pixel_at(picture, x, y).blue > 110;
    }
    assert_true(blended > 8);
    free(picture.pixels);
    vxs_world_destroy(ramp);
}

TEST(a_cut_opens_a_roof_and_inks_the_walls) {
    vxs_world *yard = bake_yard();
    render_options options = from_above();
    options.colouring = RENDER_HEIGHT;
    render_picture whole = draw(yard, options);
    assert_true(above(whole, -5, 5).red > 200 && above(whole, 5, 5).red < 100);
    options.cut = true;
    options.cut_height = 1;
    render_picture cut = draw(yard, options);
    assert_true(abs(above(cut, -4, 6).red - above(cut, 5, 5).red) < 15 && above(cut, -4, 6).blue > 120);
    assert_true(above(cut, -7.75, 5).blue < 90 && above(cut, -5, 2.25).blue < 90);
    free(whole.pixels);
    free(cut.pixels);
    vxs_world_destroy(yard);
}

TEST(a_focus_box_fills_the_picture) {
    vxs_world *yard = bake_yard();
    render_options options = from_above();
    options.focus = true;
    options.focus_min = (vxs_point){4, -INFINITY, -8};
    options.focus_max = (vxs_point){8, INFINITY, -4};
    render_picture picture = draw(yard, options);
    assert_true(above(picture, -8, 8).red > 200 && above(picture, -8, 8).blue < 80);
    assert_true(above(picture, 8, -8).red > 200 && above(picture, 8, -8).blue < 80);
    free(picture.pixels);
    vxs_world_destroy(yard);
}

static bool is_green(pixel shade) {
    return shade.green > shade.red + 30;
}

TEST(green_is_where_the_agent_can_stand) {
    vxs_world *yard = bake_yard();
    render_options options = from_above();
    options.colouring = RENDER_WALKABLE;
    render_picture usual = draw(yard, options);
    vxs_agent wide = VXS_AGENT_DEFAULT;
    wide.radius = 2;
    wide.avoid = 1 << LAVA;
    options.agent = &wide;
    render_picture wary = draw(yard, options);
    assert_true(is_green(above(usual, 6, -6)) && !is_green(above(wary, 6, -6)));
    assert_true(is_green(above(usual, -5, 0.75)) && !is_green(above(wary, -5, 0.75)));
    assert_true(is_green(above(wary, -5, -2)));
    free(usual.pixels);
    free(wary.pixels);
    vxs_world_destroy(yard);
}

TEST(a_path_is_solid_where_it_is_seen_and_has_marks_at_its_ends) {
    vxs_world *yard = bake_yard();
    const vxs_point path[] = {{-5, 0, -8}, {-5, 0, 5}, {7, 0, 5}};
    render_options options = from_above();
    render_picture bare = draw(yard, options);
    options.path = path;
    options.path_count = 3;
    render_picture picture = draw(yard, options);
    for (int z = -6; z < 2; z++)
        assert_true(is_path(above(picture, -5, z)));
    assert_true(is_path(above(picture, 2, 5)));
    int dots = 0;
    for (int step = 0; step < 10; step++) {
        pixel under_roof = above(picture, -5, 3 + 0.2 * step);
        assert_false(is_path(under_roof));
        dots += under_roof.red > above(bare, -5, 3 + 0.2 * step).red + 25;
    }
    assert_in_range(dots, 2, 8);
    assert_true(above(picture, -5, -8).blue > 200 && above(picture, -5, -8).red < 60);
    assert_true(brightness(above(picture, 7, 5)) > 240 && is_path(above(picture, 7.5, 5)));
    assert_int_equal(above(picture, 2, 0).red, above(bare, 2, 0).red);
    free(bare.pixels);
    free(picture.pixels);
    vxs_world_destroy(yard);
}

static bool stop_half_way(void *user, double fraction) {
    *(double *)user = fraction;
    return fraction < 0.5;
}

TEST(threads_change_nothing_and_progress_may_cancel) {
    vxs_world *yard = bake_yard();
    const render_options options = {330, 200, .yaw = 30, .pitch = 35};
    render_picture alone = draw(yard, options), shared;
    vxs_pool *pool;
    assert_ok(vxs_pool_create(3, &pool, NULL));
    vxs_runtime runtime = {.size = sizeof runtime, .jobs = vxs_pool_get_jobs(pool)};
    assert_ok(render_world(yard, &options, &runtime, &shared, NULL));
    assert_memory_equal(alone.pixels, shared.pixels, 330 * 200 * 3);
    free(alone.pixels);
    free(shared.pixels);
    double latest = 0;
    runtime.progress = (vxs_progress){stop_half_way, &latest};
    assert_int_equal(render_world(yard, &options, &runtime, &shared, NULL), VXS_CANCELLED);
    assert_true(!shared.pixels && latest >= 0.5 && latest < 0.6);
    vxs_pool_destroy(pool);
    vxs_world_destroy(yard);
}

TEST(bad_options_are_refused_with_their_cause) {
    vxs_world *yard = bake_yard();
    const vxs_agent flat = {.size = sizeof flat};
    const vxs_point nowhere = {NAN, 0, 0};
    const struct {
        render_options options;
        const char *cause;
    } cases[] = {
        {{15, 100, .pitch = 30}, "pixels"},
        {{100, 8193, .pitch = 30}, "pixels"},
        {{100, 100, .pitch = 4}, "pitch"},
        {{100, 100, .pitch = 30, .yaw = INFINITY}, "yaw"},
        {{100, 100, .pitch = 30, .cut = true, .cut_height = NAN}, "not a number"},
        {{100, 100, .pitch = 30, .cut = true, .cut_height = -5}, "nothing is left"},
        {{100, 100, .pitch = 30, .focus = true, .focus_min = {1, 0, 0}}, "lowest corner"},
        {{100, 100, .pitch = 30, .agent = &flat}, "height"},
        {{100, 100, .pitch = 30, .path = &nowhere, .path_count = 1}, "point"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        render_picture picture;
        vxs_error error;
        assert_int_equal(render_world(yard, &cases[index].options, NULL, &picture, &error), VXS_INVALID);
        assert_that(!picture.pixels && strstr(error.message, cases[index].cause), "got: %s\n", error.message);
    }
    vxs_world_destroy(yard);
}

static bool same_paint(const char *a, const char *b) {
    colour first = paint_for_material(a).base, second = paint_for_material(b).base;
    return first.red == second.red && first.green == second.green && first.blue == second.blue;
}

TEST(words_in_a_materials_name_choose_its_colour) {
    colour grass = paint_for_material("grass").base, water = paint_for_material("water").base;
    assert_true(grass.green > grass.red && grass.green > grass.blue && water.blue > 2 * water.red);
    assert_true(same_paint("M_Grass.001", "grass") && same_paint("tallGRASS", "grass"));
    assert_true(same_paint("stone_roof", "roof") && same_paint("BrickWall", "brick"));
    assert_true(same_paint("street", "road") && !same_paint("office", "ice"));
    assert_false(same_paint("Material.001", "Material.002"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_where_they_belong_and_cast_shadows),
        cmocka_unit_test(the_world_fills_the_frame_from_any_side_and_is_never_cropped),
        cmocka_unit_test(a_slope_is_shaded_evenly_and_an_edge_is_blended),
        cmocka_unit_test(a_cut_opens_a_roof_and_inks_the_walls),
        cmocka_unit_test(a_focus_box_fills_the_picture),
        cmocka_unit_test(green_is_where_the_agent_can_stand),
        cmocka_unit_test(a_path_is_solid_where_it_is_seen_and_has_marks_at_its_ends),
        cmocka_unit_test(threads_change_nothing_and_progress_may_cancel),
        cmocka_unit_test(bad_options_are_refused_with_their_cause),
        cmocka_unit_test(words_in_a_materials_name_choose_its_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
