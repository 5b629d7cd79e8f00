// The models of props and creatures.
#include "land/reach.h"
#include "life/life.h"
#include "support/check.h"
#include "support/props.h"

#include <stdlib.h>
#include <string.h>

static vxs_model_vertex vertices[VXS_MODEL_VERTICES_MAX], others[VXS_MODEL_VERTICES_MAX];

static vxs_point corner_at(uint32_t index) {
    return (vxs_point){vertices[index].position[0], vertices[index].position[1], vertices[index].position[2]};
}

static vxs_point facing_of(uint32_t first) {
    return vxsi_point_cross(vxsi_point_less(corner_at(first + 1), corner_at(first)),
                            vxsi_point_less(corner_at(first + 2), corner_at(first)));
}

/// Every growth of it has one form, and a height from small to large.
static vxs_planet *planet_with(uint64_t seed, uint32_t form) {
    vxs_planet_def def = overgrown_def(seed, 0);
    def.growths[0].height = 0.5, def.growths[1].height = 1.5;
    for (uint32_t growth = 0; growth < def.growth_count; growth++)
        def.growths[growth].form = form;
    def.species_count = VXS_SPECIES_MAX;
    for (uint32_t index = 0; index < def.species_count; index++)
        def.species[index] = def.species[0], def.species[index].form = index;
    return planet_of(&def);
}

static vxs_model_info make_checked(const vxs_planet *planet, uint32_t model, uint32_t use) {
    const vxs_model_info info = vxs_planet_make_model(planet, model, use, vertices);
    assert_true(info.vertex_count % 3 == 0 && info.vertex_count < VXS_MODEL_VERTICES_MAX - 3);
    for (uint32_t index = 0; index < info.vertex_count; index++) {
        const vxs_point at = corner_at(index), facing = vxsi_point_unit(facing_of(index - index % 3));
        const vxs_point normal = {vertices[index].normal[0], vertices[index].normal[1], vertices[index].normal[2]};
        assert_true(at.y <= info.height && hypot(at.x, at.z) <= info.radius + 1e-4);
        assert_near(vxsi_point_length(normal), 127, 1.5);
        // A leaf's normal is bent toward the sky.
        assert_true(vxsi_point_dot(normal, facing) > 125 || normal.y / 127 > facing.y);
    }
    return info;
}

TEST(each_form_has_its_height_and_variants_in_few_triangles_and_fewer_from_afar) {
    for (uint32_t form = 0; vxs_growth_form_name(form); form++) {
        vxs_planet *planet = planet_with(form, form);
        for (uint32_t model = 0; model < 4 * VXS_MODEL_VARIANTS; model++) {
            const double height = vxs_planet_get_def(planet)->growths[model / VXS_MODEL_VARIANTS].height;
            const vxs_model_info far = make_checked(planet, model, VXS_MODEL_FAR),
                                 near = make_checked(planet, model, VXS_MODEL_NEAR);
            assert_that(near.vertex_count <= 3 * 450 && far.vertex_count <= 3 * 90 &&
                            far.vertex_count < near.vertex_count && near.height > 0.6 * height &&
                            near.height < 1.3 * height && fabsf(far.height - near.height) < 0.3 * height,
                        "%s %u: %u and %u triangles, %g and %g high\n", vxs_growth_form_name(form), model,
                        near.vertex_count / 3, far.vertex_count / 3, near.height / height, far.height / height);
            vxs_planet_make_model(planet, model, VXS_MODEL_NEAR, others);
            assert_memory_equal(vertices, others, near.vertex_count * sizeof *vertices);
            assert_true(vxs_planet_make_model(planet, model ^ 1, VXS_MODEL_NEAR, others).radius != near.radius);
        }
        vxs_planet_destroy(planet);
    }
}

static bool is_same(vxs_point a, vxs_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// Each edge is there as often as its reverse, and the inside has a volume.
static void check_closed(uint32_t count) {
    double volume = 0;
    for (uint32_t edge = 0; edge < count; edge++) {
        const vxs_point from = corner_at(edge), to = corner_at(edge % 3 == 2 ? edge - 2 : edge + 1);
        int balance = 0;
        for (uint32_t other = 0; other < count; other++) {
            if (vertices[other].position[1] != from.y && vertices[other].position[1] != to.y)
                continue;
            const vxs_point start = corner_at(other), end = corner_at(other % 3 == 2 ? other - 2 : other + 1);
            balance += (is_same(start, from) && is_same(end, to)) - (is_same(start, to) && is_same(end, from));
        }
        assert_int_equal(balance, 0);
        volume += edge % 3 ? 0 : vxsi_point_dot(from, facing_of(edge)) / 6;
    }
    assert_true(count == 0 || volume > 0);
}

TEST(solids_are_closed_and_keep_within_their_reach) {
    for (uint32_t form = 0; vxs_growth_form_name(form); form++) {
        vxs_planet *planet = planet_with(form + 20, form);
        vxsi_prop_reach reach;
        assert_true(vxsi_prop_reach_measure(&(vxs_allocator){0}, planet, &reach));
        const bool is_soft = form >= VXS_GROWTH_BUSH && form <= VXS_GROWTH_FLOWER;
        for (uint32_t model = 0; model < 4 * VXS_MODEL_VARIANTS; model++) {
            const vxs_model_info info = make_checked(planet, model, VXS_MODEL_SOLID);
            if (model / VXS_MODEL_VARIANTS != 1)
                assert_int_equal(info.vertex_count > 0, !is_soft && model >= VXS_MODEL_VARIANTS);
            assert_true(info.radius * VXSI_SCALE_MOST <= reach.growth + 1e-4);
            check_closed(info.vertex_count);
        }
        vxs_planet_destroy(planet);
    }
}

TEST(a_building_is_tall_lit_closed_and_within_its_pad) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_FROZEN, 0);
    for (uint32_t model = VXS_MODEL_BUILDINGS; model < VXS_MODEL_SPECIES; model++)
        for (uint32_t use = 0; use <= VXS_MODEL_SOLID; use++) {
            const vxs_model_info info = make_checked(planet, model, use);
            assert_true(info.beacon > 80 && info.height > info.beacon && info.radius < VXSI_PAD_RADIUS);
            bool is_lit = false;
            for (uint32_t index = 0; index < info.vertex_count; index++)
                is_lit |= vertices[index].emission == 255 && fabs(corner_at(index).y - info.beacon) < 5;
            assert_true(is_lit);
            if (use == VXS_MODEL_SOLID)
                check_closed(info.vertex_count);
        }
    vxs_planet_destroy(planet);
}

TEST(a_creature_stands_on_its_feet_which_swing_both_ways) {
    vxs_planet *planet = planet_with(2, VXS_GROWTH_BUSH);
    const double height = vxs_planet_get_def(planet)->species[0].height;
    for (uint32_t model = VXS_MODEL_SPECIES; model < VXS_MODELS; model++) {
        assert_true(make_checked(planet, model, VXS_MODEL_FAR).vertex_count > 0);
        const vxs_model_info info = make_checked(planet, model, VXS_MODEL_NEAR);
        assert_near(info.height, height, 0.05 * height);
        bool swings[2] = {false, false};
        for (uint32_t index = 0; index < info.vertex_count; index++) {
            assert_true(corner_at(index).y > -0.05 * height);
            if (abs(vertices[index].sway) > 120) {
                assert_true(corner_at(index).y < 0.15 * height);
                swings[vertices[index].sway > 0] = true;
            }
        }
        assert_true(swings[0] && swings[1]);
    }
    vxs_planet_destroy(planet);
}

TEST(models_take_their_growths_colours_and_those_that_a_planet_lacks_are_empty) {
    vxs_planet_def def = overgrown_def(3, 0);
    def.growths[3].colour[0] = def.growths[3].accent[0] = def.growths[3].stem[0] = 200;
    def.sites.spacing = 0, def.species_count = 0;
    vxs_planet *planet = planet_of(&def);
    const uint32_t count = vxs_planet_make_model(planet, 3 * VXS_MODEL_VARIANTS, VXS_MODEL_NEAR, vertices).vertex_count;
    for (uint32_t index = 0; index < count; index++)
        assert_true(vertices[index].colour[0] > 60 && !vertices[index].colour[1] && !vertices[index].emission);
    for (uint32_t model = 4 * VXS_MODEL_VARIANTS; model < VXS_MODELS + 9; model++)
        assert_int_equal(vxs_planet_make_model(planet, model, VXS_MODEL_NEAR, vertices).vertex_count, 0);
    assert_int_equal(vxs_planet_make_model(planet, UINT32_MAX, VXS_MODEL_NEAR, vertices).vertex_count, 0);
    assert_int_equal(vxs_planet_make_model(planet, 0, VXS_MODEL_SOLID + 1, vertices).vertex_count, 0);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_has_its_height_and_variants_in_few_triangles_and_fewer_from_afar),
        cmocka_unit_test(solids_are_closed_and_keep_within_their_reach),
        cmocka_unit_test(a_building_is_tall_lit_closed_and_within_its_pad),
        cmocka_unit_test(a_creature_stands_on_its_feet_which_swing_both_ways),
        cmocka_unit_test(models_take_their_growths_colours_and_those_that_a_planet_lacks_are_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
