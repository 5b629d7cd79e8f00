// Where plants and rocks stand.
#include "support/check.h"
#include "support/heap.h"
#include "support/props.h"

#include <stdlib.h>
#include <string.h>

static const double pi = 3.141592653589793;

/// Only its props, in memory that the caller frees.
static vxs_tract keep_props(vxs_tract tract) {
    vxs_prop *props = malloc((tract.prop_count + 1) * sizeof *props);
    for (uint32_t index = 0; index < tract.prop_count; index++)
        props[index] = tract.props[index];
    return (vxs_tract){.key = tract.key, .props = props, .prop_count = tract.prop_count};
}

/// The children have each of a tract's props once, and besides only those whose range ends at their level.
static uint32_t check_children(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    const vxs_tract parent = keep_props(tract_of(planet, generator, key));
    uint32_t shared = 0;
    for (uint32_t child = 0; child < 4; child++) {
        const vxs_tract tract = tract_of(
            planet, generator, (vxs_tract_key){key.face, key.level - 1, 2 * key.u + child % 2, 2 * key.v + child / 2});
        for (uint32_t index = 0; index < tract.prop_count; index++) {
            const vxs_prop *prop = &tract.props[index], *same = prop_find(&parent, prop->id);
            assert_true(index == 0 || prop[-1].id < prop->id);
            assert_true(prop->range >= (float)(32 << key.level));
            assert_int_equal(same != NULL, prop->range >= (float)(64 << key.level));
            if (!same)
                continue;
            shared++;
            assert_true(way_between(planet, prop_foot(prop), prop_foot(same)) < 0.005);
            assert_true(prop->yaw == same->yaw && prop->scale == same->scale && prop->range == same->range);
            assert_int_equal(prop->model, same->model);
        }
    }
    assert_int_equal(shared, parent.prop_count);
    free((void *)parent.props);
    return shared;
}

TEST(a_prop_is_the_same_at_each_of_its_levels_and_in_one_tract_of_each) {
    vxs_generator *generator = generator_make();
    rng random = {1};
    uint32_t shared[6] = {0};
    for (int round = 0; round < 6; round++) {
        const vxs_planet_def def = overgrown_def(round, round < 3 ? 1000 : 1e6 / round);
        vxs_planet *planet = planet_of(&def);
        const vxs_point spot = planet_over(planet, generator, awkward_direction(&random, round, 10 / def.radius), 0);
        for (uint32_t edit = 0; edit < 6; edit++)
            planet_ball(planet, vxsi_point_add(spot, vxsi_point_times(random_direction(&random), 9)), 0.5 + 2 * edit,
                        edit % 3 == 1);
        for (uint32_t level = 1; level < 6; level++)
            shared[level] += check_children(planet, generator, key_at(planet, spot, level));
        vxs_planet_destroy(planet);
    }
    for (uint32_t level = 1; level < 5; level++)
        assert_true(shared[level] > 100);
    vxs_generator_destroy(generator);
}

TEST(the_largest_of_a_growth_show_furthest_and_are_evenly_thinned) {
    const vxs_planet_def def = overgrown_def(2, 0);
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    double least[3] = {9, 9, 9}, most[3] = {0}, counts[3] = {0};
    for (uint32_t round = 0; round < 12; round++) {
        const vxs_tract tract = tract_of(planet, generator, (vxs_tract_key){round % 6, 2, 7 * round, 30});
        EACH_PROP(prop, tract)
        if (prop->model / VXS_MODEL_VARIANTS == 3) {
            const int rank = (int)log2f(prop->range / 256);
            least[rank] = fmin(least[rank], prop->scale), most[rank] = fmax(most[rank], prop->scale), counts[rank]++;
        }
    }
    assert_true(most[0] <= least[1] && most[1] <= least[2]);
    assert_near((counts[1] + counts[2]) / counts[0], 1 / 3.0, 0.05);
    assert_near(counts[2] / counts[1], 1 / 3.0, 0.08);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

/// How far a foot is from the tract's ground.
typedef struct gap {
    double plumb; ///< From a triangle that faces up, along its plumb line.
    double edge;  ///< From an edge that is within two voxels of that line, likewise.
} gap;

static gap gap_under(const vxs_tract *tract, vxs_point foot) {
    const vxs_point up = vxsi_point_unit(foot);
    gap found = {INFINITY, INFINITY};
    for (uint32_t first = 0; first < tract->index_count; first += 3) {
        vxs_point corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] =
                vxsi_point_less(whole_point(tract->vertices[tract->indices[first + corner]].position), foot);
        double weights = 0, height = 0, low = INFINITY, high = -INFINITY;
        bool is_inside = true, is_near = false;
        for (int corner = 0; corner < 3; corner++) {
            const double weight =
                vxsi_point_dot(up, vxsi_point_cross(corners[(corner + 1) % 3], corners[(corner + 2) % 3]));
            const double rise = vxsi_point_dot(corners[corner], up);
            weights += weight, height += weight * rise, is_inside &= weight >= 0;
            is_near |= vxsi_point_length(vxsi_point_cross(corners[corner], up)) < 2 << tract->key.level;
            low = rise < low ? rise : low, high = rise > high ? rise : high;
        }
        if (is_inside)
            found.plumb = fmin(found.plumb, fabs(height / weights));
        if (is_near)
            found.edge = fmin(found.edge, fmax(fmax(low, -high), 0));
    }
    return found;
}

/// In its own voxels.
static double way_to_border(const vxs_planet *planet, vxs_tract_key key, vxs_point foot) {
    const vxs_cube_place place = vxs_planet_to_cube(planet, foot);
    const double u = place.u / (1 << key.level) - 32.0 * key.u, v = place.v / (1 << key.level) - 32.0 * key.v;
    return 16 - fmax(fabs(u - 16), fabs(v - 16));
}

typedef struct standing {
    const vxs_planet *planet;
    uint32_t stride, skipped, on_triangles, beside;
} standing;

static bool check_standing(void *user, const vxs_tract *tract) {
    standing *test = user;
    EACH_PROP(prop, *tract) {
        const double border = way_to_border(test->planet, tract->key, prop_foot(prop));
        if ((++test->skipped % test->stride && border > 0.5) || (prop_is_building(prop) && tract->key.level < 3))
            continue;
        const gap found = gap_under(tract, prop_foot(prop));
        assert_true(border > -0.01);
        test->on_triangles += found.plumb < 0.03, test->beside += found.plumb >= 0.03;
        assert_that(found.plumb < 0.03 || (border < 1.6 && found.edge < 0.03),
                    "level %u: %g and %g m off, %g voxels in\n", tract->key.level, found.plumb, found.edge, border);
    }
    return true;
}

TEST(props_stand_on_their_own_tracts_triangles_whatever_its_neighbours_are) {
    const vxs_planet_def def = overgrown_def(3, 1000);
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    standing test = {planet, .stride = 9};
    const vxs_planet_mesh_options options = {sizeof options, VXS_TRACT_PROPS, .detail = 16};
    assert_ok(vxs_planet_mesh(planet, planet_over(planet, generator, (vxs_point){1, 1, 1}, 2), &options, NULL,
                              check_standing, &test, NULL));
    assert_that(test.on_triangles > 300 && test.beside > 0 && test.beside < test.on_triangles / 10, "%u, %u\n",
                test.on_triangles, test.beside);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(digging_fells_small_plants_and_leaves_nothing_hanging) {
    vxs_generator *generator = generator_make();
    rng random = {4};
    uint32_t felled = 0, settled = 0;
    for (int round = 0; round < 8; round++) {
        const vxs_planet_def def = overgrown_def(round, round % 2 ? 1e6 : 0);
        vxs_planet *planet = planet_of(&def);
        const vxs_tract_key key = key_at(planet, random_direction(&random), 0);
        const vxs_tract before = keep_props(tract_of(planet, generator, key));
        if (before.prop_count) {
            const vxs_prop *tree = &before.props[before.prop_count - 1];
            const double radius = round < 4 ? 1.8 : 8;
            planet_ball(planet, prop_foot(tree), radius, 0);
            const vxs_tract after = tract_of(planet, generator, key);
            EACH_PROP(old, before) {
                const vxs_prop *prop = prop_find(&after, old->id);
                const double distance = vxsi_point_distance(prop_foot(old), prop_foot(tree));
                if (distance > radius + 5)
                    assert_memory_equal(prop, old, sizeof *old);
                if (distance < radius - 1 && old->range <= 128 * radius)
                    assert_null(prop), felled++;
                if (old == tree && old->range > 128 * radius)
                    settled += prop && vxsi_point_length(prop_foot(prop)) < vxsi_point_length(prop_foot(old)) - 1;
            }
            check_standing(&(standing){planet, .stride = 1}, &after);
        }
        free((void *)before.props);
        vxs_planet_destroy(planet);
    }
    assert_true(felled > 20 && settled >= 2);
    vxs_generator_destroy(generator);
}

static uint32_t count_plants(const vxs_tract *tract, uint32_t growth) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < tract->prop_count; index++)
        count += tract->props[index].model / VXS_MODEL_VARIANTS == growth;
    return count;
}

TEST(nothing_grows_under_the_sea_or_on_a_pad) {
    vxs_generator *generator = generator_make();
    rng random = {5};
    uint32_t drowned = 0, dry = 0, by_pads = 0;
    for (int round = 0; round < 10; round++) {
        vxs_planet_def def = overgrown_def(round, 0);
        vxs_planet *planet = planet_of(&def);
        vxs_prop building;
        assert_true(vxs_planet_find_building(planet, awkward_direction(&random, round, 0.01), &building));
        vxs_tract tract = tract_of(planet, generator, key_at(planet, prop_foot(&building), 1));
        for (const vxs_prop *prop = tract.props; prop->id != building.id; prop++, by_pads++)
            assert_true(way_between(planet, prop_foot(prop), prop_foot(&building)) > 26);
        vxs_planet_destroy(planet);

        def.has_sea = true;
        planet = planet_of(&def);
        vxs_point wet = {0}, land = {0};
        for (int step = 0; step < 400; step++) {
            const bool has_both = wet.x && land.x;
            const vxs_point way = has_both ? vxsi_point_add(wet, land) : random_direction(&random);
            const vxs_point ground = planet_over(planet, generator, way, 0);
            *(vxsi_point_length(ground) < def.radius + def.sea_level + 1 ? &wet : &land) = ground;
            if (has_both && way_between(planet, wet, land) < 1)
                break;
        }
        tract = tract_of(planet, generator, key_at(planet, land, 0));
        for (uint32_t index = 0; index < tract.prop_count; index++, dry++)
            assert_true(vxsi_point_length(prop_foot(&tract.props[index])) > def.radius + def.sea_level);
        drowned += count_plants(&tract, 0) < 90;
        vxs_planet_destroy(planet);
    }
    assert_true(by_pads > 100 && dry > 30 && drowned > 5);
    vxs_generator_destroy(generator);
}

static const vxs_ground_vertex *vertex_nearest(const vxs_tract *tract, vxs_point point) {
    const vxs_ground_vertex *nearest = NULL;
    double least = INFINITY;
    for (const vxs_ground_vertex *vertex = tract->vertices; vertex < tract->vertices + tract->vertex_count; vertex++) {
        const double distance = vxsi_point_distance(whole_point(vertex->position), point);
        if (distance < least)
            nearest = vertex, least = distance;
    }
    return nearest;
}

// The survey is not the mesh, so a few at the edge of a material or a slope may differ.
TEST(growths_keep_to_their_materials_and_slopes) {
    vxs_planet_def def = overgrown_def(6, 0);
    def.growths[0].spacing = 6;
    def.growths[3] = def.growths[2] = def.growths[1] = def.growths[0];
    def.growths[1].grounds &= 0x5555, def.growths[2].grounds &= 0xAAAA, def.growths[3].slope = 12;
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    rng random = {6};
    uint32_t counts[4] = {0}, odd[4] = {0}, even[4] = {0}, steep[4] = {0};
    for (int round = 0; round < 50; round++) {
        const vxs_tract tract = tract_of(planet, generator, key_at(planet, random_direction(&random), 0));
        EACH_PROP(prop, tract) {
            if (prop_is_building(prop))
                continue;
            const vxs_ground_vertex *ground = vertex_nearest(&tract, prop_foot(prop));
            const vxs_point normal =
                vxsi_point_unit((vxs_point){ground->normal[0], ground->normal[1], ground->normal[2]});
            const uint32_t growth = prop->model / VXS_MODEL_VARIANTS, material = ground->materials[ground->blend > 127];
            counts[growth]++, odd[growth] += material % 2, even[growth] += 1 - material % 2;
            steep[growth] += vxsi_point_dot(normal, vxsi_point_unit(prop_foot(prop))) < cos(18 * pi / 180);
        }
    }
    assert_true(counts[1] > 50 && counts[2] > 50 && counts[3] > 50 && steep[0] > counts[0] / 20);
    assert_that(even[1] < counts[1] / 10 && odd[2] < counts[2] / 10, "%u of %u, %u of %u\n", even[1], counts[1], odd[2],
                counts[2]);
    assert_that(steep[3] < counts[3] / 30, "%u of %u\n", steep[3], counts[3]);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(bands_of_one_noise_make_woods_with_bushes_under_them_and_clearings) {
    vxs_planet_def def = overgrown_def(7, 0);
    def.growths[0].patch = 400;
    def.growths[3] = def.growths[2] = def.growths[1] = def.growths[0];
    def.growths[1].least = def.growths[2].least = 0.7, def.growths[2].density = 0.5, def.growths[3].most = 0.3;
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    rng random = {7};
    double woods = 0;
    for (int round = 0; round < 80; round++) {
        const vxs_tract tract = tract_of(planet, generator, key_at(planet, random_direction(&random), 0));
        double counts[4];
        for (uint32_t growth = 0; growth < 4; growth++)
            counts[growth] = count_plants(&tract, growth);
        if (counts[0] < 100 || counts[1] < 0.9 * counts[0])
            continue;
        woods++;
        assert_near(counts[2] / counts[1], 0.5, 0.2);
        assert_true(counts[3] == 0);
    }
    assert_true(woods > 5);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(a_band_of_the_noise_covers_its_share_of_the_land) {
    vxs_planet_def def = overgrown_def(7, 0);
    def.growth_count = 6, def.growths[0].spacing = 128, def.growths[0].range = 8192;
    for (uint32_t band = 0; band < 5; band++) {
        def.growths[1 + band] = def.growths[0];
        def.growths[1 + band].least = band / 5.0, def.growths[1 + band].most = (band + 1) / 5.0;
    }
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    double counts[6] = {0};
    for (uint32_t face = 0; face < 6; face++) {
        const vxs_tract tract = tract_of(planet, generator, (vxs_tract_key){face, 7, 1, 0});
        for (uint32_t growth = 0; growth < 6; growth++)
            counts[growth] += count_plants(&tract, growth);
    }
    for (uint32_t band = 1; band < 6; band++)
        assert_near(counts[band] / counts[0], 0.2, 0.025);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(every_layer_of_every_style_grows_somewhere) {
    vxs_generator *generator = generator_make();
    for (uint32_t style = 0; vxs_planet_style_name(style); style++) {
        vxs_planet_def def = planet_def(8, style, 0);
        assert_true(def.growth_count >= 6 && def.species_count >= 2 && def.sites.spacing > 0);
        // Thinned and seen from afar, a few tracts cover much ground.
        for (vxs_growth *growth = def.growths; growth < def.growths + def.growth_count; growth++)
            growth->spacing = 128, growth->range = 8192, growth->density = 1;
        vxs_planet *planet = planet_of(&def);
        rng random = {style};
        uint32_t missing = (1U << def.growth_count) - 1;
        for (int round = 0; round < 60 && missing; round++) {
            const vxs_tract tract = tract_of(planet, generator, key_at(planet, random_direction(&random), 7));
            for (uint32_t index = 0; index < tract.prop_count; index++)
                missing &= ~(1U << tract.props[index].model / VXS_MODEL_VARIANTS);
        }
        assert_that(!missing, "%s lacks %x\n", vxs_planet_style_name(style), missing);
        vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

static void check_refused(const vxs_planet_def *def, const char *field) {
    vxs_planet *planet;
    vxs_error error;
    assert_int_equal(vxs_planet_create(def, NULL, &planet, &error), VXS_INVALID);
    assert_that(strstr(error.message, field), "%s\n", error.message);
}

#define REFUSED(field, value) (bad = good, bad.field = (value), check_refused(&bad, #field))

TEST(a_bad_field_is_named) {
    const vxs_planet_def good = overgrown_def(9, 0);
    vxs_planet_def bad;
    for (int round = 0; round < 3; round++) {
        const double value = round == 0 ? NAN : round == 1 ? -1 : 2e6;
        REFUSED(growths[1].height, value), REFUSED(growths[1].spacing, value), REFUSED(growths[1].range, value);
        REFUSED(growths[2].patch, value), REFUSED(growths[2].least, value), REFUSED(growths[2].most, value);
        REFUSED(growths[3].density, value), REFUSED(growths[3].slope, value), REFUSED(growths[3].emission, value);
        REFUSED(species[1].density, value), REFUSED(species[1].height, value), REFUSED(species[1].speed, value);
        REFUSED(sites.spacing, value);
    }
    REFUSED(growths[0].form, VXS_GROWTH_COLUMN + 1), REFUSED(growths[0].grounds, 1U << good.ground_count);
    REFUSED(growths[0].range, 193), REFUSED(species[0].form, VXS_SPECIES_CRAWLER + 1), REFUSED(species[0].herd, 0);
    bad = good, bad.growth_count = VXS_GROWTHS_MAX + 1, check_refused(&bad, "growths");
    bad = good, bad.species_count = VXS_SPECIES_MAX + 1, check_refused(&bad, "species");
}

TEST(the_densest_and_sparsest_growths_work_at_the_far_corner_of_the_largest_planet) {
    vxs_planet_def def = overgrown_def(10, 1e6);
    def.growths[0].spacing = 1, def.growths[3].spacing = 1000, def.growths[3].range = 64000;
    vxs_planet *planet = planet_of(&def);
    vxs_generator *generator = generator_make();
    const uint32_t last = vxs_planet_get_info(planet).side / 32 - 1;
    for (uint32_t level = 1; level < 13; level += 11)
        assert_true(check_children(planet, generator, (vxs_tract_key){5, level, last >> level, last >> level}) > 0);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(a_generator_gives_the_same_props_after_any_failed_allocation) {
    const vxs_planet_def def = overgrown_def(11, 0);
    vxs_planet *planet = planet_of(&def);
    vxs_generator *sound = generator_make(), *generator;
    vxs_prop building;
    vxs_planet_find_building(planet, (vxs_point){1, 2, 3}, &building);
    const vxs_tract want = tract_of(planet, sound, key_at(planet, prop_foot(&building), 2));
    assert_true(want.prop_count > 20);
    for (long call = 1, calls = 1; call <= calls; call++) {
        test_heap heap = {0};
        const vxs_runtime runtime = heap_runtime(&heap);
        assert_ok(vxs_generator_create(&runtime.allocator, &generator, NULL));
        const long before = heap.calls;
        heap.failing_call = before + call;
        vxs_tract got;
        assert_int_equal(vxs_tract_make(planet, generator, want.key, VXS_TRACT_PROPS, &got, NULL), VXS_NO_MEMORY);
        assert_int_equal(got.prop_count, 0);
        got = tract_of(planet, generator, want.key);
        assert_int_equal(got.prop_count, want.prop_count);
        assert_memory_equal(got.props, want.props, want.prop_count * sizeof *want.props);
        calls = heap.calls - before - 1;
        vxs_generator_destroy(generator);
        assert_int_equal(heap.live_blocks, 0);
    }
    vxs_generator_destroy(sound);
    vxs_planet_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_is_the_same_at_each_of_its_levels_and_in_one_tract_of_each),
        cmocka_unit_test(the_largest_of_a_growth_show_furthest_and_are_evenly_thinned),
        cmocka_unit_test(props_stand_on_their_own_tracts_triangles_whatever_its_neighbours_are),
        cmocka_unit_test(digging_fells_small_plants_and_leaves_nothing_hanging),
        cmocka_unit_test(nothing_grows_under_the_sea_or_on_a_pad),
        cmocka_unit_test(growths_keep_to_their_materials_and_slopes),
        cmocka_unit_test(bands_of_one_noise_make_woods_with_bushes_under_them_and_clearings),
        cmocka_unit_test(a_band_of_the_noise_covers_its_share_of_the_land),
        cmocka_unit_test(every_layer_of_every_style_grows_somewhere),
        cmocka_unit_test(a_bad_field_is_named),
        cmocka_unit_test(the_densest_and_sparsest_growths_work_at_the_far_corner_of_the_largest_planet),
        cmocka_unit_test(a_generator_gives_the_same_props_after_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
