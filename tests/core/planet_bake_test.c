// A square of a planet as a world, against the planet's own voxels.
#include "base/point.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/planets.h"
#include "support/shuffle.h"

#include <string.h>

enum { SPANS_MOST = 64 };

/// The middle of a face, an edge, a corner and a pole.
static const vxs_point spots[] = {{0.1, 0.2, 1}, {1, 0.1, 1}, {1, 1, 1}, {0, 1, 0}};

typedef struct square {
    vxs_chart chart;
    vxs_world *world;
    vxs_query *query;
} square;

static square bake(const vxs_planet *planet, vxs_point spot, double size) {
    square made = {.chart = vxs_planet_get_chart(planet, spot)};
    assert_ok(vxs_planet_bake(planet, spot, size, NULL, NULL, &made.world, NULL));
    assert_ok(vxs_query_create(made.world, &made.query, NULL));
    return made;
}

static void release(square *baked) {
    vxs_query_destroy(baked->query);
    vxs_world_destroy(baked->world);
}

/// The span that holds a point of the chart. Its layer is 0 if there is none.
static vxs_span span_at(const square *baked, vxs_point at) {
    vxs_span spans[SPANS_MOST];
    uint32_t count;
    assert_ok(vxs_column_get(baked->query, at, spans, SPANS_MOST, &count));
    assert_in_range(count, 1, SPANS_MOST);
    for (uint32_t index = 0; index < count; index++)
        if (spans[index].bottom <= at.y && at.y < spans[index].top)
            return spans[index];
    return (vxs_span){0};
}

static vxs_planet *bare_planet(uint64_t seed, vxs_planet_style style, double radius) {
    vxs_planet_def def = planet_def(seed, style, radius);
    def.growth_count = 0, def.sites.spacing = 0;
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    return planet;
}

TEST(a_chart_maps_points_and_directions_both_ways) {
    rng random = {1};
    for (int radius = 1000; radius <= 1000000; radius *= 10) {
        vxs_planet *planet = planet_make(1, VXS_STYLE_TEMPERATE, radius);
        for (int trial = 0; trial < 200; trial++) {
            const vxs_chart chart = vxs_planet_get_chart(planet, trial < 4 ? spots[trial] : random_direction(&random));
            vxs_point local = vxsi_point_times(random_direction(&random), 60);
            local.y += chart.plane - radius;
            const vxs_point at = vxs_chart_to_planet(&chart, local), way = random_direction(&random);
            assert_near(vxsi_point_distance(vxs_chart_from_planet(&chart, at), local), 0, 1e-8);
            assert_near(vxsi_point_length(at), radius + local.y, 1e-8);
            const vxs_point turned = vxs_chart_turn_from_planet(&chart, at, way);
            assert_near(vxsi_point_distance(vxs_chart_turn_to_planet(&chart, at, turned), way), 0, 1e-12);
            const vxs_point ahead = vxs_chart_from_planet(&chart, vxsi_point_add(at, way));
            assert_near(vxsi_point_distance(vxsi_point_less(ahead, local), turned), 0, 80.0 / radius);
            assert_true(isnan(vxs_chart_from_planet(&chart, vxsi_point_times(at, -1)).x));
        }
        vxs_planet_destroy(planet);
    }
}

/// 1 if the voxels round a point are all deep in rock, -1 if all are far from it, and else 0.
static int find_sure_sign(const vxs_planet *planet, vxs_generator *generator, const vxs_chart *chart, vxs_point at) {
    int sum = 0;
    for (int corner = 0; corner < 27; corner++) {
        const int x = corner % 3 - 1, y = corner / 3 % 3 - 1, z = corner / 9 - 1;
        const vxs_point near = vxsi_point_add(at, (vxs_point){x, y, z});
        vxs_planet_voxel voxel;
        assert_ok(vxs_planet_get_voxel(planet, generator, vxs_chart_to_planet(chart, near), &voxel, NULL));
        sum += voxel.density > 0 ? 1 : -1;
    }
    return sum / 27;
}

TEST(rock_is_solid_to_the_bedrock_and_hollows_stay_open) {
    vxs_generator *generator = generator_make();
    rng random = {2};
    for (uint32_t index = 0; index < 4; index++) {
        vxs_planet *planet = bare_planet(index, index, index % 2 ? 1000 : 0);
        // A sealed cave, and a ball that floats over it.
        const vxs_point cave = planet_over(planet, generator, spots[index], -20);
        const vxs_point ball = planet_over(planet, generator, spots[index], 20);
        planet_ball(planet, cave, 9, 1);
        planet_ball(planet, cave, 6, 0);
        planet_ball(planet, ball, 6, 2);
        square baked = bake(planet, spots[index], 32);
        assert_int_equal(vxs_world_get_info(baked.world).columns, 128 * 128);
        const vxs_point middle = vxs_chart_from_planet(&baked.chart, cave);
        assert_int_not_equal(span_at(&baked, middle).layer, VXS_LAYER_GROUND);
        const vxs_span floating = span_at(&baked, vxs_chart_from_planet(&baked.chart, ball));
        assert_near(floating.top - floating.bottom, 12, 0.5);
        assert_string_equal(vxs_world_get_material(baked.world, floating.material).name,
                            vxs_planet_get_def(planet)->grounds[1].name);
        int sure[3] = {0};
        for (int trial = 0; trial < 60; trial++) {
            const vxs_point at = {random_real(&random, -16, 16), middle.y + random_real(&random, -30, 50),
                                  random_real(&random, -16, 16)};
            const int sign = find_sure_sign(planet, generator, &baked.chart, at);
            sure[sign + 1]++;
            assert_true(!sign || (span_at(&baked, at).layer == VXS_LAYER_GROUND) == (sign > 0));
            const double deep = baked.chart.plane - baked.chart.radius - 126;
            assert_int_equal(span_at(&baked, (vxs_point){at.x, deep, at.z}).layer, VXS_LAYER_GROUND);
        }
        assert_true(sure[0] > 3 && sure[2] > 3);
        release(&baked);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

TEST(all_air_under_the_sea_level_is_water) {
    vxs_generator *generator = generator_make();
    vxs_planet *dry = bare_planet(3, VXS_STYLE_TEMPERATE, 0);
    vxs_planet_def def = *vxs_planet_get_def(dry);
    def.has_sea = true;
    vxs_planet *planet;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    rng random = {3};
    vxs_point bed;
    do
        bed = planet_over(planet, generator, random_direction(&random), 0);
    while (vxsi_point_length(bed) > def.radius + def.sea_level - 5);
    square baked = bake(planet, bed, 8);
    const vxs_span water = span_at(&baked, (vxs_point){0, def.sea_level - 1, 0});
    assert_int_equal(water.layer, VXS_LAYER_WATER);
    assert_near(water.top, def.sea_level, 0.006);
    assert_int_equal(span_at(&baked, (vxs_point){0, water.bottom - 0.001, 0}).layer, VXS_LAYER_GROUND);
    assert_string_equal(vxs_world_get_material(baked.world, water.material).name, "water");
    release(&baked);
    vxs_planet_destroy(planet);
    vxs_planet_destroy(dry);
    vxs_generator_destroy(generator);
}

static const char *material_at(const square *baked, vxs_point at) {
    const vxs_span span = span_at(baked, at);
    return span.layer == VXS_LAYER_GROUND ? vxs_world_get_material(baked->world, span.material).name : "";
}

static vxs_point foot_of(const vxs_prop *prop) {
    return vxsi_point_times((vxs_point){prop->position[0], prop->position[1], prop->position[2]},
                            1.0 / VXS_PLANET_METRE);
}

/// The point of the planet that a point of a prop's model stands at.
static vxs_point point_of(const vxs_prop *prop, vxs_point on_model) {
    const vxs_tangents axes = vxs_planet_find_tangents(foot_of(prop), NULL);
    const double angle = prop->yaw * acos(-1) / 180;
    const vxs_point at = vxsi_point_times(on_model, prop->scale);
    const vxs_point level = vxsi_point_add(vxsi_point_times(axes.right, cos(angle) * at.x + sin(angle) * at.z),
                                           vxsi_point_times(axes.back, cos(angle) * at.z - sin(angle) * at.x));
    return vxsi_point_add(foot_of(prop), vxsi_point_add(level, vxsi_point_times(axes.up, at.y)));
}

/// Each face of its solid form has solid just behind it, and nothing stands over it. Returns whether it has such a
/// form.
static bool check_prop(const vxs_planet *planet, const vxs_prop *prop, double size, const char *name) {
    static vxs_model_vertex vertices[VXS_MODEL_VERTICES_MAX];
    const vxs_model_info info = vxs_planet_make_model(planet, prop->model, VXS_MODEL_SOLID, vertices);
    if (!info.vertex_count)
        return false;
    // Its foot is off the square, which it still reaches.
    const vxs_point spot = point_of(prop, (vxs_point){size / 2 + info.radius / 8, 0, 0});
    square baked = bake(planet, prop->model < VXS_MODEL_BUILDINGS ? foot_of(prop) : spot, size);
    uint32_t named = 0;
    for (const vxs_model_vertex *face = vertices; face < vertices + info.vertex_count; face += 3) {
        double behind[3];
        for (int axis = 0; axis < 3; axis++)
            behind[axis] = (face[0].position[axis] + face[1].position[axis] + face[2].position[axis]) / 3 -
                           face->normal[axis] * 0.02 / 127;
        const vxs_point at =
            vxs_chart_from_planet(&baked.chart, point_of(prop, (vxs_point){behind[0], behind[1], behind[2]}));
        if (fmax(fabs(at.x), fabs(at.z)) >= size / 2)
            continue;
        assert_int_equal(span_at(&baked, at).layer, VXS_LAYER_GROUND);
        named += strcmp(material_at(&baked, at), name) == 0;
    }
    assert_true(named > 0);
    release(&baked);
    return true;
}

TEST(trunks_rocks_and_buildings_are_solid) {
    vxs_generator *generator = generator_make();
    vxs_planet *planet = planet_make(6, VXS_STYLE_TEMPERATE, 0);
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    rng random = {6};
    uint32_t seen = 0, solids = 0;
    for (int trial = 0; solids < 3; trial++) {
        assert_true(trial < 300);
        const vxs_cube_place place = vxs_planet_to_cube(planet, random_direction(&random));
        const vxs_tract_key key = {place.face, 0, (uint32_t)place.u / 32, (uint32_t)place.v / 32};
        vxs_tract tract;
        assert_ok(vxs_tract_make(planet, generator, key, VXS_TRACT_PROPS, &tract, NULL));
        for (const vxs_prop *prop = tract.props; prop && prop < tract.props + tract.prop_count; prop++) {
            const uint32_t growth = prop->model / VXS_MODEL_VARIANTS;
            if (growth < def->growth_count && !(seen >> growth & 1))
                solids += check_prop(planet, prop, 8, vxs_growth_form_name(def->growths[growth].form));
            seen |= 1U << growth;
        }
    }
    for (int index = 0; index < 2; index++) {
        vxs_prop building;
        assert_true(vxs_planet_find_building(planet, spots[index], &building));
        assert_true(check_prop(planet, &building, 24, "building"));
    }
    vxs_planet_destroy(planet);
    vxs_generator_destroy(generator);
}

static uint64_t hash_of(const vxs_planet *planet, const vxs_runtime *runtime) {
    const vxs_bake_options options = {.size = sizeof options, .region = 32, .cell = 0.5};
    vxs_world *world;
    assert_ok(vxs_planet_bake(planet, spots[2], 40, &options, runtime, &world, NULL));
    const uint64_t hash = vxs_world_get_info(world).hash;
    vxs_world_destroy(world);
    return hash;
}

TEST(the_order_of_the_jobs_changes_nothing) {
    vxs_planet *planet = planet_make(4, VXS_STYLE_TEMPERATE, 0), *other = planet_make(5, VXS_STYLE_TEMPERATE, 0);
    rng random = {4};
    const vxs_runtime runtime = {.size = sizeof runtime, .jobs = shuffled_jobs(&random)};
    const uint64_t hash = hash_of(planet, NULL);
    assert_int_equal(hash_of(planet, &runtime), hash);
    assert_int_not_equal(hash_of(other, NULL), hash);
    vxs_planet_destroy(planet);
    vxs_planet_destroy(other);
}

static void check_refusal(const vxs_planet *planet, vxs_point spot, double size, vxs_bake_options options,
                          vxs_status status, const char *cause) {
    vxs_world *world;
    vxs_error error;
    options.size = sizeof options;
    assert_int_equal(vxs_planet_bake(planet, spot, size, &options, NULL, &world, &error), status);
    assert_null(world);
    assert_non_null(strstr(error.message, cause));
}

TEST(bad_requests_are_refused_with_their_cause) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_TEMPERATE, 0);
    check_refusal(planet, spots[0], 0, (vxs_bake_options){0}, VXS_INVALID, "size");
    check_refusal(planet, spots[0], NAN, (vxs_bake_options){0}, VXS_INVALID, "size");
    check_refusal(planet, spots[0], 1025, (vxs_bake_options){0}, VXS_TOO_LARGE, "1024 m");
    check_refusal(planet, spots[0], 100, (vxs_bake_options){.cell = 0.01}, VXS_TOO_LARGE, "8192 cells");
    check_refusal(planet, spots[0], 8, (vxs_bake_options){.frame = VXS_FRAME_UNITY}, VXS_INVALID, "frame");
    check_refusal(planet, (vxs_point){0}, 8, (vxs_bake_options){0}, VXS_INVALID, "spot");
    check_refusal(planet, (vxs_point){INFINITY, 0, 0}, 8, (vxs_bake_options){0}, VXS_INVALID, "spot");
    vxs_planet_destroy(planet);
}

TEST(each_allocation_may_fail) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_TEMPERATE, 0);
    const vxs_point spot = vxs_planet_from_cube(planet, (vxs_cube_place){1040, 1040, 128, 0});
    const vxs_bake_options options = {.size = sizeof options, .region = 32, .cell = 0.5};
    vxs_world *world = NULL;
    for (long call = 1; !world; call++) {
        test_heap heap = {.failing_call = call};
        const vxs_runtime runtime = heap_runtime(&heap);
        const vxs_status status = vxs_planet_bake(planet, spot, 2, &options, &runtime, &world, NULL);
        assert_int_equal(status, heap.calls >= call ? VXS_NO_MEMORY : VXS_OK);
        vxs_world_destroy(world);
        assert_int_equal(heap.live_blocks, 0);
    }
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chart_maps_points_and_directions_both_ways),
        cmocka_unit_test(rock_is_solid_to_the_bedrock_and_hollows_stay_open),
        cmocka_unit_test(all_air_under_the_sea_level_is_water),
        cmocka_unit_test(trunks_rocks_and_buildings_are_solid),
        cmocka_unit_test(the_order_of_the_jobs_changes_nothing),
        cmocka_unit_test(bad_requests_are_refused_with_their_cause),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
