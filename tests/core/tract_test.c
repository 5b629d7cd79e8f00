// A planet's meshes: closed across regions, levels and faces, and true to its voxels.
#include "base/point.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/planets.h"

static const double pi = 3.141592653589793;

static vxs_point position_of(const vxs_tract *tract, uint32_t index) {
    const int32_t *whole = tract->vertices[tract->indices[index]].position;
    return vxsi_point_times((vxs_point){whole[0], whole[1], whole[2]}, 1.0 / VXS_PLANET_METRE);
}

static vxs_point normal_of(const vxs_tract *tract, uint32_t index) {
    const int8_t *normal = tract->vertices[tract->indices[index]].normal;
    return vxsi_point_times((vxs_point){normal[0], normal[1], normal[2]}, 1.0 / 127);
}

/// Its length is twice the area.
static vxs_point face_normal(const vxs_tract *tract, uint32_t first) {
    const vxs_point corner = position_of(tract, first);
    return vxsi_point_cross(vxsi_point_less(position_of(tract, first + 1), corner),
                            vxsi_point_less(position_of(tract, first + 2), corner));
}

static vxs_tract tract_at(const vxs_planet *planet, vxs_generator *generator, vxs_point point, uint32_t level) {
    const vxs_cube_place place = vxs_planet_to_cube(planet, point);
    const vxs_tract_key key = {place.face, level, (uint32_t)place.u / 32 >> level, (uint32_t)place.v / 32 >> level};
    vxs_tract tract;
    assert_ok(vxs_tract_make(planet, generator, key, VXS_TRACT_WATER, &tract, NULL));
    return tract;
}

/// Balls of every size and kind, so that crossings of every shape lie on the seams.
static void riddle(vxs_planet *planet, vxs_point round, rng *random) {
    for (int count = 0; count < 150; count++) {
        const double radius = count % 10 ? random_real(random, 0.5, 4) : random_real(random, 4, 20);
        const vxs_point from = vxsi_point_add(round, vxsi_point_times(random_direction(random), count % 50));
        const vxs_point to = vxsi_point_add(from, vxsi_point_times(random_direction(random), count % 7));
        const vxs_planet_edit edit = {sizeof edit, count % 3 ? 0 : 2, from, to, radius, count % 2};
        assert_ok(vxs_planet_edit_ground(planet, &edit, NULL));
    }
}

static void assert_closed_ball(const vxs_planet *planet, const crust *whole) {
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    assert_int_equal(whole->open_edges, 0);
    assert_near(cbrt(whole->volume * 3 / (4 * pi)), def->radius, def->relief + 64 + def->radius / 1000);
    for (uint32_t level = 0; level < 5; level++)
        assert_true(whole->tracts_by_level[level] > 0);
}

TEST(the_ground_is_closed_round_corners_and_edges_with_edits_on_them) {
    const vxs_point spots[] = {{1, 1, 1}, {-1, -1.02, -1}, {1.03, -1, 1.01}, {-1, 0.3, 1}, {0.1, 1, -1.03}, {0, 1, 0}};
    vxs_generator *generator = generator_make();
    rng random = {1};
    for (uint32_t index = 0; index < sizeof spots / sizeof *spots; index++) {
        vxs_planet *planet = planet_make(index, index, index % 2 ? 1000 : 2500);
        const vxs_point viewer = planet_over(planet, generator, spots[index], 0);
        riddle(planet, viewer, &random);
        const crust whole = crust_of(planet, viewer, 16);
        assert_closed_ball(planet, &whole);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

// Some of their vertices lie just halfway between two corners of a voxel, which both faces must round alike.
TEST(blocks_among_smooth_ground_are_closed_along_an_edge_of_the_cube) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_TEMPERATE, 1000);
    rng random = {1};
    for (int count = 0; count < 1500; count++) {
        const vxs_cube_place place = {0, random_real(&random, 985, 1015), random_real(&random, 195, 240), 0};
        const vxs_point at =
            vxsi_point_add(vxs_planet_from_cube(planet, place), vxsi_point_times(random_direction(&random), 1.5));
        const vxs_planet_edit edit = {sizeof edit, count % 3, at, at, random_real(&random, 0.5, 1.5), count % 3 == 2};
        assert_ok(vxs_planet_edit_ground(planet, &edit, NULL));
    }
    const vxs_point viewer = vxs_planet_from_cube(planet, (vxs_cube_place){0, 1000, 190, 0});
    assert_int_equal(crust_of(planet, viewer, 16).open_edges, 0);
    vxs_planet_destroy(planet);
}

TEST(the_largest_planet_is_closed_through_all_its_levels) {
    vxs_planet *planet = planet_make(3, VXS_STYLE_TEMPERATE, 1e6);
    vxs_generator *generator = generator_make();
    const crust whole = crust_of(planet, planet_over(planet, generator, (vxs_point){-1, 1, 1.00003}, 2), 16);
    assert_closed_ball(planet, &whole);
    assert_true(whole.tracts_by_level[vxs_planet_get_info(planet).levels - 1] > 0);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

static bool check_water(void *user, const vxs_tract *tract) {
    const vxs_planet_def *def = user;
    for (uint32_t index = 0; index < tract->water_vertex_count; index++) {
        const int32_t *whole = tract->water_vertices[index].position;
        const vxs_point at = vxsi_point_times((vxs_point){whole[0], whole[1], whole[2]}, 1.0 / VXS_PLANET_METRE);
        assert_near(vxsi_point_length(at), def->radius + def->sea_level, 0.002);
        assert_true(tract->water_vertices[index].depth > 0);
        assert_true(vxsi_point_distance(at, tract->centre) <= tract->radius + 0.002);
    }
    return true;
}

TEST(a_sea_over_all_the_land_is_level_and_closed_and_one_under_it_is_not_there) {
    vxs_planet_def def = planet_def(4, VXS_STYLE_TEMPERATE, 1000);
    def.has_sea = true, def.relief = 20, def.sea_level = 90;
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    const vxs_point viewer = {600, 580, 570};
    const crust flooded = crust_of(planet, viewer, 16);
    assert_true(flooded.water_triangles > 400 * flooded.tracts);
    assert_int_equal(flooded.open_water_edges, 0);
    const vxs_planet_mesh_options options = {sizeof options, VXS_TRACT_WATER, .detail = 16};
    assert_ok(vxs_planet_mesh(planet, (vxs_point){0, 0, 3000}, &options, NULL, check_water, &def, NULL));
    vxs_planet_destroy(planet);

    def.sea_level = -90;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    vxs_generator *generator = generator_make();
    assert_int_equal(tract_at(planet, generator, viewer, 0).water_index_count, 0);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(normals_agree_with_the_triangles_at_every_level) {
    vxs_planet *planet = planet_make(5, VXS_STYLE_TEMPERATE, 0);
    vxs_generator *generator = generator_make();
    rng random = {5};
    for (uint32_t level = 0; level < vxs_planet_get_info(planet).levels; level++) {
        double agreement = 0, area = 0;
        for (int trial = 0; trial < 4; trial++) {
            const vxs_tract tract = tract_at(planet, generator, random_direction(&random), level);
            for (uint32_t index = 0; index < tract.index_count; index++) {
                agreement += vxsi_point_dot(face_normal(&tract, index - index % 3), normal_of(&tract, index));
                area += vxsi_point_length(face_normal(&tract, index - index % 3));
            }
        }
        assert_that(agreement > 0.9 * area, "level %u: %g\n", level, agreement / area);
    }
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

/// A point in the open air, over the middle of a tract of level 0.
static vxs_point point_aloft(const vxs_planet *planet, uint32_t face, double share) {
    const double along = 32 * floor(share * vxs_planet_get_info(planet).side / 32) + 16;
    return vxs_planet_from_cube(planet, (vxs_cube_place){along, along, 220, face});
}

TEST(a_ball_is_round_on_any_slope_and_has_its_material) {
    vxs_generator *generator = generator_make();
    for (uint32_t face = 0; face < 6; face++) {
        vxs_planet *planet = planet_make(6, VXS_STYLE_TEMPERATE, face % 2 ? 1e6 : 4000);
        const vxs_point middle = point_aloft(planet, face, face / 10.0);
        planet_ball(planet, middle, 7, 2);
        const vxs_tract tract = tract_at(planet, generator, middle, 0);
        double area = 0;
        for (uint32_t index = 0; index < tract.index_count; index++) {
            const vxs_point out = vxsi_point_less(position_of(&tract, index), middle);
            if (vxsi_point_length(out) > 9)
                continue;
            assert_near(vxsi_point_length(out), 7, 0.12);
            assert_true(vxsi_point_dot(vxsi_point_unit(out), normal_of(&tract, index)) > 0.98);
            assert_int_equal(tract.vertices[tract.indices[index]].materials[0], 2);
            area += vxsi_point_length(face_normal(&tract, index - index % 3)) / 6;
        }
        assert_near(area, 4 * pi * 49, 12);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

TEST(blocks_are_cubes_near_by_and_smooth_further_off) {
    vxs_planet *planet = planet_make(7, VXS_STYLE_TEMPERATE, 0);
    vxs_generator *generator = generator_make();
    const vxs_point middle = point_aloft(planet, 1, 0.5);
    const vxs_planet_edit edit = {sizeof edit, 2, middle, middle, 5, true};
    assert_ok(vxs_planet_edit_ground(planet, &edit, NULL));
    for (uint32_t level = 0; level < 2; level++) {
        const vxs_tract tract = tract_at(planet, generator, middle, level);
        uint32_t corners = 0, square = 0;
        for (uint32_t index = 0; index < tract.index_count; index++) {
            if (vxsi_point_distance(position_of(&tract, index), middle) > 8)
                continue;
            const vxs_cube_place place = vxs_planet_to_cube(planet, position_of(&tract, index));
            const double off =
                fabs(remainder(place.u, 1)) + fabs(remainder(place.v, 1)) + fabs(remainder(place.layer, 1));
            const double flatness =
                vxsi_point_dot(vxsi_point_unit(face_normal(&tract, index - index % 3)), normal_of(&tract, index));
            corners++, square += off < 0.02 && flatness > 0.99;
        }
        assert_true(corners > 300);
        assert_true(level == 0 ? square == corners : square < corners / 10);
    }
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

static bool stop_at_once(void *user, const vxs_tract *tract) {
    (void)tract;
    return ++*(int *)user < 1;
}

TEST(bad_requests_are_refused_and_a_failed_allocation_leaks_nothing) {
    vxs_planet *planet = planet_make(8, VXS_STYLE_TEMPERATE, 1000);
    vxs_generator *generator = generator_make();
    vxs_tract tract;
    const vxs_tract_key keys[] = {{6, 0, 0, 0}, {0, 7, 0, 0}, {0, 6, 1, 0}, {0, 0, 0, 64}, {0, 99, 0, 0}};
    for (size_t index = 0; index < sizeof keys / sizeof *keys; index++)
        assert_int_equal(vxs_tract_make(planet, generator, keys[index], 0, &tract, NULL), VXS_INVALID);
    int visits = 0;
    assert_int_equal(vxs_planet_mesh(planet, (vxs_point){NAN, 0, 0}, NULL, NULL, stop_at_once, &visits, NULL),
                     VXS_INVALID);
    const vxs_planet_mesh_options options = {sizeof options, VXS_TRACT_WATER | VXS_TRACT_PROPS, .detail = 16};
    vxs_status status = VXS_NO_MEMORY;
    for (long call = 1; status == VXS_NO_MEMORY; call++) {
        test_heap heap = {.failing_call = call};
        const vxs_runtime runtime = heap_runtime(&heap);
        status = vxs_planet_mesh(planet, (vxs_point){0, 9000, 0}, &options, &runtime, stop_at_once, &visits, NULL);
        assert_int_equal(heap.live_blocks, 0);
    }
    assert_int_equal(status, VXS_CANCELLED);
    assert_int_equal(visits, 1);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(a_cap_on_tracts_is_met_exactly_and_before_any_is_made) {
    const vxs_planet_def def = planet_def(4, VXS_STYLE_TEMPERATE, 1000);
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    const vxs_point viewer = {600, 580, 570};
    vxs_planet_mesh_options options = {sizeof options, .detail = 16, .tracts_max = crust_of(planet, viewer, 16).tracts};
    int visits = 0;
    assert_int_equal(vxs_planet_mesh(planet, viewer, &options, NULL, stop_at_once, &visits, NULL), VXS_CANCELLED);
    options.tracts_max--;
    assert_int_equal(vxs_planet_mesh(planet, viewer, &options, NULL, stop_at_once, &visits, NULL), VXS_TOO_LARGE);
    assert_int_equal(visits, 1);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_closed_round_corners_and_edges_with_edits_on_them),
        cmocka_unit_test(blocks_among_smooth_ground_are_closed_along_an_edge_of_the_cube),
        cmocka_unit_test(the_largest_planet_is_closed_through_all_its_levels),
        cmocka_unit_test(a_sea_over_all_the_land_is_level_and_closed_and_one_under_it_is_not_there),
        cmocka_unit_test(normals_agree_with_the_triangles_at_every_level),
        cmocka_unit_test(a_ball_is_round_on_any_slope_and_has_its_material),
        cmocka_unit_test(blocks_are_cubes_near_by_and_smooth_further_off),
        cmocka_unit_test(a_cap_on_tracts_is_met_exactly_and_before_any_is_made),
        cmocka_unit_test(bad_requests_are_refused_and_a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
