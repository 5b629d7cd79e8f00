// Volumes as spans, against the voxels themselves.
#include "support/hills.h"

#include <string.h>

static uint8_t voxel_at(const vxs_volume *volume, vxs_point at) {
    vxs_voxel voxel;
    assert_ok(
        vxs_voxel_get(volume, (vxs_coord){(int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z)}, &voxel));
    return voxel.material;
}

static bool is_solid(vxs_query *query, vxs_point at, double height) {
    vxs_span spans[HILLS_MOST_SPANS];
    for (uint32_t index = hills_column(query, at, spans); index-- > 0;)
        if (spans[index].bottom - 1e-3 <= height && height <= spans[index].top + 1e-3)
            return true;
    return false;
}

TEST(cubes_become_their_own_runs_in_every_frame) {
    for (uint32_t frame = 0; frame <= VXS_FRAME_UNREAL; frame++) {
        rng random = {frame};
        const bool is_z_up = frame == VXS_FRAME_UNREAL;
        const double side = 0.3 * vxs_frame_get_metre(frame);
        const vxs_point origin = {7 * side, 7 * side, 7 * side};
        vxs_volume *volume = hills_random(&random, false);
        vxs_world *world = hills_bake(volume, (vxs_placement){.voxel = side, .origin = origin},
                                      (vxs_bake_options){.cell = side / 3, .frame = frame});
        vxs_query *query = hills_query(world);
        for (int count = 0; count < 1500; count++) {
            vxs_point at = hills_random_point(&random, HILLS_HALF + 8);
            const double x = (at.x + 7) * side, z = (at.z + 7) * side;
            vxs_span spans[HILLS_MOST_SPANS], *span = spans;
            const uint32_t found = hills_column(query, is_z_up ? (vxs_point){x, z, 0} : (vxs_point){x, 0, z}, spans);
            uint8_t below = 0;
            for (int y = -41; y < 30; y++) {
                const uint8_t here = voxel_at(volume, (vxs_point){at.x, y, at.z});
                if (!here != !below) {
                    assert_true(span < spans + found);
                    assert_near(here ? span->bottom : span->top, (y + 7) * side, 1e-6);
                }
                if (below && !here) {
                    char name[64];
                    vxs_swatch_get_name(&vxs_volume_get_palette(volume)->swatches[below], name);
                    assert_string_equal(hills_material(query, *span), name);
                    assert_int_equal(span++->top_slope, 0);
                }
                below = here;
            }
            assert_ptr_equal(span, spans + found);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
        vxs_volume_destroy(volume);
    }
}

static vxs_point transformed(const double *rows, vxs_point at) {
    return (vxs_point){rows[0] * at.x + rows[1] * at.y + rows[2] * at.z + rows[3],
                       rows[4] * at.x + rows[5] * at.y + rows[6] * at.z + rows[7],
                       rows[8] * at.x + rows[9] * at.y + rows[10] * at.z + rows[11]};
}

static bool is_clear_all_round(const vxs_volume *volume, vxs_point at) {
    uint8_t materials[5 * 5 * 5], any = 0;
    const vxs_coord min = {(int32_t)floor(at.x) - 2, (int32_t)floor(at.y) - 2, (int32_t)floor(at.z) - 2};
    assert_ok(vxs_voxels_read(volume, (vxs_extent){min, {min.x + 5, min.y + 5, min.z + 5}}, materials, NULL, NULL));
    for (size_t index = 0; index < sizeof materials; index++)
        any |= materials[index];
    return !any;
}

TEST(a_placed_volume_is_solid_wherever_a_voxel_is_and_not_far_beyond) {
    static const double transforms[][12] = {{0.37, 0, 0, 0.11, 0, 0.333, 0, 0.004, 0, 0, 0.41, -3},
                                            {0, 0, 0.4, 1, 0, 0.3, 0, 0, -0.35, 0, 0, 2.03},
                                            {0.3, 0, 0.2, 0, 0, 0.4, 0, 0, -0.2, 0, 0.3, 0},
                                            {0.4, 0, 0, 0, 0, 0, 0.4, 0, 0, -0.4, 0, 0},
                                            {-0.4, 0, 0, 0, 0, -0.4, 0, 0, 0, 0, 0.4, 0},
                                            {0.3, 0.1, 0.2, 5, -0.15, 0.35, 0.05, 0, -0.15, -0.1, 0.3, 0}};
    const vxs_swatch_use uses[256] = {0};
    rng random = {5};
    vxs_volume *volume = hills_random(&random, false);
    for (size_t index = 0; index < sizeof transforms / sizeof *transforms; index++) {
        const vxs_scene scene = {sizeof scene, .options = &(vxs_bake_options){sizeof(vxs_bake_options), .region = 32},
                                 .volumes = &(vxs_placed_volume){volume, uses, transforms[index], NULL},
                                 .volume_count = 1};
        vxs_world *world;
        assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
        vxs_query *query = hills_query(world);
        for (int count = 0; count < 1500; count++) {
            const vxs_point at = hills_random_point(&random, HILLS_HALF + 4),
                            placed = transformed(transforms[index], at);
            const bool is_filled = is_solid(query, placed, placed.y);
            assert_that(voxel_at(volume, at) ? is_filled : !is_filled || !is_clear_all_round(volume, at),
                        "transform %zu at %g, %g, %g", index, at.x, at.y, at.z);
        }
        vxs_query_destroy(query);
        vxs_world_destroy(world);
    }
    vxs_volume_destroy(volume);
}

TEST(tops_and_slopes_follow_a_smooth_ball) {
    const double radius = 24, cell = 0.25;
    vxs_volume *volume = hills_empty();
    hills_brush(volume, (vxs_brush){.shape = VXS_BRUSH_BALL, .material = 1, .radius = radius, .smooth = true});
    vxs_world *world = hills_bake(volume, (vxs_placement){0}, (vxs_bake_options){.cell = cell});
    vxs_query *query = hills_query(world);
    for (int z = 0; z < 48; z++) {
        for (int x = 0; x < 48; x++) {
            const double away = hypot(x * cell, z * cell), top = sqrt(radius * radius - away * away);
            vxs_span spans[HILLS_MOST_SPANS];
            assert_int_equal(hills_column(query, (vxs_point){-(x + 0.5) * cell, 0, (z + 0.5) * cell}, spans), 1);
            assert_near(spans->top, top, 0.07);
            assert_near(spans->bottom, -top, 0.07);
            assert_near(spans->top_slope, asin(away / radius) * 180 / 3.14159265, 3.5);
        }
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    vxs_volume_destroy(volume);
}

TEST(what_is_too_large_or_no_number_is_refused) {
    vxs_volume *volume = hills_empty();
    vxs_world *world = hills_bake(volume, (vxs_placement){0}, (vxs_bake_options){0});
    assert_int_equal(vxs_world_get_info(world).spans, 0);
    vxs_world_destroy(world);
    hills_brush(volume, (vxs_brush){.material = 1, .to = {1024, 1024, 1024}});
    vxs_error error;
    const double voxels[] = {100, 1e300, NAN, -1};
    for (size_t index = 0; index < 4; index++) {
        const vxs_placement placement = {sizeof placement, .voxel = voxels[index]};
        assert_int_equal(vxs_volume_bake(volume, &placement, NULL, NULL, &world, &error),
                         index < 2 ? VXS_TOO_LARGE : VXS_INVALID);
        assert_non_null(strstr(error.message, index < 2 ? "smaller scale" : "above 0"));
    }
    vxs_volume_destroy(volume);
}

TEST(a_scene_gives_swatches_their_layers_and_bakes_again_only_what_changed) {
    const vxs_material materials[] = {{"rock", 0}, {"fence", 0}};
    const vxs_swatch_use uses[256] = {
        [1] = {.usage.solid_below = true}, [2] = {{.layer = VXS_LAYER_AIR_WALL}, .material = 1}, [9] = {.skip = true}};
    vxs_volume *ridge = hills_ridge(), *tunnel = hills_with_tunnel(ridge);
    vxs_placed_volume placed = {ridge, uses, NULL, NULL};
    const vxs_scene scene = {sizeof scene, .options = &(vxs_bake_options){sizeof(vxs_bake_options), .region = 32},
                             .geometry = {.materials = materials, .material_count = 2}, .volumes = &placed,
                             .volume_count = 1};
    vxs_baker *baker;
    vxs_world *world;
    assert_ok(vxs_baker_create(NULL, NULL, &baker, NULL));
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    hills_brush(ridge, (vxs_brush){.op = VXS_BRUSH_CARVE, .from = {10, -1, 10}, .to = {12, 0, 12}});
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    assert_in_range(vxs_baker_get_report(baker).rasterised, 1, vxs_baker_get_report(baker).regions / 2);
    placed.volume = tunnel;
    assert_ok(vxs_baker_run(baker, &scene, NULL, NULL));
    assert_ok(vxs_scene_bake(&scene, NULL, &world, NULL));
    assert_int_equal(vxs_world_get_info(world).hash, vxs_baker_get_report(baker).world.hash);
    vxs_query *query = hills_query(world);
    vxs_span spans[HILLS_MOST_SPANS];
    assert_int_equal(hills_column(query, (vxs_point){0, 0, 0}, spans), 2);
    assert_near(spans[0].bottom, -40, 1e-9);
    assert_near(spans[0].top, -4, 1e-9);
    assert_int_equal(spans[1].layer, VXS_LAYER_AIR_WALL);
    assert_string_equal(hills_material(query, spans[1]), "fence");
    vxs_origin origin;
    uint32_t count;
    assert_ok(vxs_scene_find_origins(&scene, NULL, (vxs_point){0, 0, 0}, &spans[1], &origin, 1, &count, NULL));
    assert_true(count == 1 && origin.kind == VXS_ORIGIN_VOLUME && origin.top == 16);
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    vxs_baker_destroy(baker);
    vxs_volume_destroy(ridge);
    vxs_volume_destroy(tunnel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubes_become_their_own_runs_in_every_frame),
        cmocka_unit_test(a_placed_volume_is_solid_wherever_a_voxel_is_and_not_far_beyond),
        cmocka_unit_test(tops_and_slopes_follow_a_smooth_ball),
        cmocka_unit_test(what_is_too_large_or_no_number_is_refused),
        cmocka_unit_test(a_scene_gives_swatches_their_layers_and_bakes_again_only_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
