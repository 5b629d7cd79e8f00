// An area with many edits, against trying every edit on every voxel and point.
#include "planet/capsule.h"
#include "planet/generator.h"
#include "support/check.h"
#include "support/planets.h"

enum { EDITS = 140, SIDE = 12, LEVELS = 7 };

/// A planet with edits of every kind in and round one area, and the same without.
typedef struct pit {
    vxs_planet *planet, *wild;
    vxsi_area area;
    vxsi_capsule shapes[EDITS];
} pit;

/// It may lie beside the area, and beyond the edge of its face.
static vxs_point random_point(const pit *site, rng *random) {
    const double side = exp2(site->area.level);
    const vxs_cube_place place = {(site->area.u + random_real(random, 0, SIDE)) * side,
                                  (site->area.v + random_real(random, 0, SIDE)) * side, random_real(random, 4, 248),
                                  site->area.face};
    return vxsi_point_add(vxs_planet_from_cube(site->planet, place),
                          vxsi_point_times(random_direction(random), random_real(random, 0, fmin(8 * side, 60))));
}

/// Odd trials lie at a corner of the cube.
static pit pit_make(uint32_t trial, rng *random) {
    const double radius = trial % 3 == 0 ? 1000 : trial % 3 == 1 ? 1e6 : 0;
    pit site = {.planet = planet_make(trial, trial % 6, radius), .wild = planet_make(trial, trial % 6, radius)};
    const uint32_t level = trial % LEVELS;
    const int32_t last = (site.planet->terrain->globe.side >> level) - SIDE;
    site.area = (vxsi_area){
        trial % 6, level, trial & 1 ? last : random_int(random, 0, last), trial & 1 ? 0 : random_int(random, 0, last),
        SIDE,      SIDE};
    while (site.planet->digs.count < EDITS) {
        const vxs_point from = random_point(&site, random);
        const vxs_point along = vxsi_point_times(random_direction(random), random_int(random, 0, 2) * 31);
        const uint32_t material = (uint32_t)vxsi_max(random_int(random, -1, 3), 0);
        const double most = random_int(random, 0, 40) ? fmin(5 << level, 64) : 64;
        const vxs_planet_edit edit = {
            sizeof edit, material, from, vxsi_point_add(from, along), random_real(random, 0.5, most), material == 3};
        vxs_planet_edit_ground(site.planet, &edit, NULL); // A few miss the shell.
    }
    for (int number = 0; number < EDITS; number++)
        site.shapes[number] = vxsi_capsule_of(&site.planet->digs.items[number]);
    return site;
}

static double depth_in(const pit *site, const vxsi_dig *dig, vxs_point point) {
    const vxsi_capsule *shape = &site->shapes[dig - site->planet->digs.items];
    return shape->radius - sqrt(vxsi_capsule_square_to(shape, point));
}

typedef struct voxel {
    int32_t density, block;
} voxel;

static voxel edit_plainly(const pit *site, const vxsi_plumb *plumb, int32_t layer, voxel now) {
    const double side = 1 << site->area.level, height = (layer + 0.5) * side;
    const vxs_point middle = vxsi_point_times(plumb->up, plumb->foot + height);
    for (const vxsi_dig *dig = site->planet->digs.items; dig < site->planet->digs.items + EDITS; dig++) {
        if (!vxsi_dig_shows(dig, site->area.level))
            continue;
        const double depth =
            fmin(depth_in(site, dig, middle), dig->material ? VXSI_EDIT_TOP - height : height - VXSI_EDIT_BOTTOM);
        const int32_t inside =
            (int32_t)vxsi_clamp64((int64_t)(depth / side * VXS_DENSITY_VOXEL), -VXS_DENSITY_MAX, VXS_DENSITY_MAX);
        if (dig->is_blocky && site->area.level == 0)
            now = inside > 0 ? (voxel){VXS_DENSITY_MAX, dig->material} : now;
        else if (dig->material)
            now.density = vxsi_max(now.density, inside);
        else if (inside >= 0 || !now.block)
            now = (voxel){vxsi_min(now.density, -inside), 0};
    }
    return now;
}

TEST(each_voxel_is_what_all_the_edits_in_turn_make_of_it) {
    vxs_generator *generator = generator_make(), *other = generator_make();
    rng random = {1};
    for (uint32_t trial = 0; trial < 2 * LEVELS; trial++) {
        const pit site = pit_make(trial, &random);
        vxsi_stack got, wild;
        assert_true(vxsi_planet_read(site.wild, other, &site.area, other->room, &wild));
        assert_true(vxsi_planet_read(site.planet, generator, &site.area, generator->room, &got));
        int changed = 0;
        for (int32_t column = 0; column < got.columns; column++)
            for (int32_t layer = -3; layer < (VXSI_EDIT_TOP >> site.area.level) + 4; layer++) {
                const voxel before = {vxsi_stack_density(&wild, layer, column), 0};
                const voxel wanted = edit_plainly(&site, &generator->plumbs[column], layer, before);
                assert_int_equal(vxsi_stack_density(&got, layer, column), wanted.density);
                const bool is_written = got.has_blocks && layer >= got.low && layer < got.high;
                assert_int_equal(is_written ? got.blocks[vxsi_stack_index(&got, layer, column)] : 0, wanted.block);
                changed += wanted.density != before.density;
            }
        assert_true(changed > 200);
        vxs_planet_destroy(site.planet), vxs_planet_destroy(site.wild);
    }
    vxs_generator_destroy(generator), vxs_generator_destroy(other);
}

static const vxsi_dig *search_plainly(const pit *site, const vxsi_dig_numbers *near, const vxsi_dig_query *query) {
    for (size_t index = near->count; index-- > 0;) {
        const vxsi_dig *dig = &site->planet->digs.items[near->items[index]];
        if (vxsi_dig_shows(dig, query->level) && (dig->material || !query->only_fills) &&
            depth_in(site, dig, query->point) > -query->margin)
            return dig;
    }
    return NULL;
}

TEST(the_sieve_finds_the_edit_that_a_search_of_all_does) {
    vxs_generator *generator = generator_make();
    rng random = {2};
    int found = 0, missed = 0;
    for (uint32_t trial = 0; trial < 3 * LEVELS; trial++) {
        const pit site = pit_make(trial, &random);
        vxsi_stack stack;
        assert_true(vxsi_planet_read(site.planet, generator, &site.area, generator->room, &stack));
        for (uint32_t count = 0; count < 1000; count++) {
            const vxsi_dig_query query = {random_point(&site, &random),
                                          random_real(&random, 0, 1.99) * exp2(site.area.level),
                                          site.area.level + count % 3, count & 1};
            const vxsi_dig *wanted = search_plainly(&site, &generator->digs, &query);
            assert_ptr_equal(vxsi_planet_find_last_dig(site.planet, generator, &query), wanted);
            found += wanted != NULL, missed += !wanted;
        }
        vxs_planet_destroy(site.planet), vxs_planet_destroy(site.wild);
    }
    assert_true(found > 2000 && missed > 2000);
    vxs_generator_destroy(generator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_voxel_is_what_all_the_edits_in_turn_make_of_it),
        cmocka_unit_test(the_sieve_finds_the_edit_that_a_search_of_all_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
