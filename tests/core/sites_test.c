// Buildings: finding the nearest, seeing them from afar, and walking into them.
#include "support/check.h"
#include "support/props.h"
#include "terrain/sites.h"

#include <stdlib.h>

static vxsi_site *list_sites(const vxsi_site_grid *grid) {
    const int32_t each = grid->cells * grid->cells;
    vxsi_site *sites = calloc((size_t)each * VXSI_FACES, sizeof *sites);
    for (int32_t index = 0; index < VXSI_FACES * each; index++)
        sites[index] =
            vxsi_site_of_cell(grid, (uint32_t)(index / each), index % grid->cells, index % each / grid->cells);
    return sites;
}

TEST(the_nearest_site_is_that_of_a_search_of_all) {
    static const int32_t sizes[] = {1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 30, 64};
    rng random = {1};
    for (int round = 0; round < 36; round++) {
        const vxsi_site_grid grid = {random_bits(&random), sizes[round % 12]};
        vxsi_site *sites = list_sites(&grid);
        const int32_t count = VXSI_FACES * grid.cells * grid.cells;
        for (int turn = 0; turn < 150 + 30000 / (count + 20); turn++) {
            const vxs_point up = awkward_direction(&random, turn, turn % 10 ? 3.0 / grid.cells : 0);
            const vxsi_site *nearest = sites;
            double most = -2;
            for (const vxsi_site *site = sites; site < sites + count; site++)
                if (vxsi_point_dot(site->up, up) > most)
                    nearest = site, most = vxsi_point_dot(site->up, up);
            assert_that(vxsi_site_nearest(&grid, up).name == nearest->name, "%d cells, turn %d\n", grid.cells, turn);
        }
        free(sites);
    }
}

TEST(a_pad_keeps_inside_its_cell_at_the_least_spacing) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const vxs_planet_def def = {
            .seed = seed, .radius = 382 * (3 + (double)(seed * seed) / 2), .sites.spacing = 600};
        const vxsi_site_grid grid = vxsi_site_grid_make(&def);
        vxsi_site *sites = list_sites(&grid);
        for (int32_t index = 0; index < VXSI_FACES * grid.cells * grid.cells; index++) {
            const vxs_tangents frame = vxs_planet_find_tangents(sites[index].up, NULL);
            const double turn = index * 2.4, reach = VXSI_PAD_REACH / def.radius;
            const vxs_point way = vxsi_point_add(vxsi_point_times(frame.right, reach * cos(turn)),
                                                 vxsi_point_times(frame.back, reach * sin(turn)));
            const vxs_cube_place rim = vxsi_globe_locate(vxsi_point_add(frame.up, way));
            assert_int_equal(vxsi_site_near(&grid, rim.face, rim.u, rim.v).name, sites[index].name);
        }
        free(sites);
    }
}

typedef struct census {
    const vxs_planet *planet;
    uint32_t on_land, at_sea;
} census;

static bool count_buildings(void *user, const vxs_tract *tract) {
    census *test = user;
    const vxs_planet_def *def = vxs_planet_get_def(test->planet);
    EACH_PROP(prop, *tract) {
        if (!prop_is_building(prop))
            continue;
        vxs_prop found;
        assert_true(vxs_planet_find_building(test->planet, prop_foot(prop), &found));
        assert_true(found.id == prop->id && found.model == prop->model && found.yaw == prop->yaw);
        assert_true(way_between(test->planet, prop_foot(prop), prop_foot(&found)) < 0.005);
        assert_true(vxs_prop_get_look(prop, 0, 5 * def->radius).fade == 1);
        const bool is_at_sea = prop->model >= VXS_MODEL_BUILDINGS + VXS_MODEL_VARIANTS;
        if (is_at_sea)
            assert_near(vxsi_point_length(prop_foot(prop)), def->radius + def->sea_level + 2.4, 0.01);
        test->at_sea += is_at_sea, test->on_land += !is_at_sea;
    }
    return true;
}

TEST(every_building_shows_from_orbit_and_is_in_a_tract_of_every_level) {
    vxs_generator *generator = generator_make();
    rng random = {2};
    for (int round = 0; round < 2; round++) {
        vxs_planet_def def = planet_def(round, VXS_STYLE_TEMPERATE, round ? 3e5 : 0);
        def.sites.spacing *= 1 + 9 * round;
        vxs_planet *planet = planet_of(&def);
        census test = {planet, 0, 0};
        const vxs_planet_mesh_options options = {sizeof options, VXS_TRACT_PROPS, .detail = 16};
        assert_ok(
            vxs_planet_mesh(planet, (vxs_point){0, 0, 3 * def.radius}, &options, NULL, count_buildings, &test, NULL));
        const int32_t cells = vxsi_site_grid_make(&def).cells;
        assert_int_equal(test.on_land + test.at_sea, VXSI_FACES * cells * cells);
        assert_true(test.on_land > 5 && test.at_sea > 5);
        for (uint32_t level = 0; level < vxs_planet_get_info(planet).levels; level++) {
            vxs_prop building;
            vxs_planet_find_building(planet, awkward_direction(&random, (int)level, 0), &building);
            const vxs_tract tract = tract_of(planet, generator, key_at(planet, prop_foot(&building), level));
            assert_non_null(prop_find(&tract, building.id));
            if (level == 0)
                assert_memory_equal(prop_find(&tract, building.id), &building, sizeof building);
            count_buildings(&test, &tract);
        }
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

TEST(any_point_finds_a_building_unless_the_planet_has_none) {
    vxs_planet_def def = planet_def(3, VXS_STYLE_DESERT, 1000);
    const vxs_point points[] = {{0, 0, 0}, {NAN, 1, 1}, {1e300, 0, -1e300}, {0, -INFINITY, 0}};
    for (int round = 0; round < 8; round++) {
        def.sites.spacing = round < 4 ? 1e6 : 0;
        vxs_planet *planet = planet_of(&def);
        vxs_prop building;
        assert_int_equal(vxs_planet_find_building(planet, points[round % 4], &building), round < 4);
        assert_near(vxsi_point_length(prop_foot(&building)), round < 4 ? 1000 : 0, 200);
        vxs_planet_destroy(planet);
    }
}

/// A point of a building's model, on the chart round its foot.
static vxs_point model_point(const vxs_planet *planet, const vxs_prop *building, double x, double y, double z) {
    const double yaw = building->yaw * 3.141592653589793 / 180;
    const double foot = vxsi_point_length(prop_foot(building)) - vxs_planet_get_def(planet)->radius;
    return (vxs_point){x * cos(yaw) + z * sin(yaw), foot + y, z * cos(yaw) - x * sin(yaw)};
}

static bool can_walk(vxs_query *query, vxs_point from, vxs_point to) {
    vxs_floor start;
    vxs_move move;
    assert_ok(vxs_floor_find_below(query, (vxs_point){from.x, from.y + 1.5, from.z}, &start));
    assert_near(start.point.y, from.y, 1);
    assert_ok(vxs_move_check(query, NULL, start.point, to, &move));
    return move.arrived && fabs(move.point.y - to.y) < 0.2;
}

static void check_visit(const vxs_planet *planet, const vxs_prop *building) {
    vxs_world *world;
    vxs_query *query;
    assert_ok(vxs_planet_bake(planet, prop_foot(building), 46, NULL, NULL, &world, NULL));
    assert_ok(vxs_query_create(world, &query, NULL));
    const bool is_at_sea = building->model >= VXS_MODEL_BUILDINGS + VXS_MODEL_VARIANTS;
    const double storey = is_at_sea ? 0.2 : 1.2;
    const vxs_point outside = model_point(planet, building, 0, is_at_sea ? -2.1 : 0, 21.5);
    const vxs_point hall = model_point(planet, building, 0, storey, 5);
    assert_that(can_walk(query, outside, hall), "model %u at yaw %g\n", building->model, building->yaw);
    assert_true(can_walk(query, hall, model_point(planet, building, 7, storey, -2)));
    for (int wall = 1; wall < 8; wall++) {
        const double x = sin(wall * 0.7854), z = cos(wall * 0.7854);
        assert_false(can_walk(query, model_point(planet, building, 12 * x, storey, 12 * z),
                              model_point(planet, building, 5 * x, storey, 5 * z)));
    }
    vxs_hit roof;
    assert_ok(vxs_ray_cast(query, (vxs_point){hall.x, hall.y + 1, hall.z}, (vxs_point){hall.x, hall.y + 20, hall.z}, 0,
                           &roof));
    assert_true(roof.hit);
    assert_near(roof.point.y - hall.y, 6.8, 0.3);
    vxs_query_destroy(query);
    vxs_world_destroy(world);
}

TEST(each_design_is_solid_on_land_and_at_sea_and_can_be_entered_by_its_door_alone) {
    vxs_planet *planet = planet_make(4, VXS_STYLE_TEMPERATE, 0);
    vxs_generator *generator = generator_make();
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    rng random = {4};
    for (uint32_t unseen = 0xFF, round = 0; unseen; round++) {
        assert_true(round < 2000);
        vxs_prop building;
        vxs_planet_find_building(planet, random_direction(&random), &building);
        const uint32_t design = building.model - VXS_MODEL_BUILDINGS;
        const double depth =
            def->radius + def->sea_level - vxsi_point_length(planet_over(planet, generator, prop_foot(&building), 0));
        assert_true(design < VXS_MODEL_VARIANTS ? depth < -0.8 : depth > -1.2);
        if (unseen >> design & 1 && fabs(depth) > 2) {
            check_visit(planet, &building);
            unseen &= ~(1U << design);
        }
    }
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_site_is_that_of_a_search_of_all),
        cmocka_unit_test(a_pad_keeps_inside_its_cell_at_the_least_spacing),
        cmocka_unit_test(every_building_shows_from_orbit_and_is_in_a_tract_of_every_level),
        cmocka_unit_test(any_point_finds_a_building_unless_the_planet_has_none),
        cmocka_unit_test(each_design_is_solid_on_land_and_at_sea_and_can_be_entered_by_its_door_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
