// Creatures that come, roam and go.
#include "base/point.h"
#include "support/check.h"
#include "support/lands.h"

#include <string.h>

static const vxs_land_options coarse = {.size = sizeof coarse, .cell = 0.5};
static const vxs_fauna_options near = {.size = sizeof near, .appear = 25, .leave = 50};

static vxs_planet_def lively_def(uint64_t seed) {
    vxs_planet_def def = plain_def(seed, 0);
    def.species_count = 2;
    def.species[0] = (vxs_species){.herd = 3, .density = 1000, .height = 1, .speed = 4};
    def.species[1] = (vxs_species){.herd = 1, .density = 1000, .height = 1, .speed = 6};
    return def;
}

static const vxs_creature *find(const vxs_fauna *fauna, uint64_t id) {
    uint32_t count;
    const vxs_creature *creatures = vxs_fauna_get_creatures(fauna, &count);
    for (uint32_t index = 0; index < count; index++)
        if (creatures[index].id == id)
            return &creatures[index];
    return NULL;
}

static uint32_t live(country *here, vxs_fauna *fauna, vxs_point player, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(vxs_fauna_tick(fauna, &player, 1, NULL));
        country_frame(here);
    }
    uint32_t count;
    vxs_fauna_get_creatures(fauna, &count);
    return count;
}

TEST(a_creature_walks_over_a_corner_of_the_cube) {
    const vxs_planet_def def = lively_def(1);
    country here = country_make(&def, &coarse);
    const vxs_point corner = planet_over(here.planet, here.generator, (vxs_point){1, 1, 1}, 0);
    const vxs_point start = point_beside(corner, -50, 0, 15), goal = point_beside(corner, 50, 0, -15);
    const vxs_point edit_ends[] = {point_beside(corner, -70, 0, 21), point_beside(corner, 60, 0, -18)};
    country_pave(&here, edit_ends[0], edit_ends[1]);
    vxs_fauna *fauna;
    assert_ok(vxs_fauna_create(here.land, &(vxs_fauna_options){sizeof near, .appear = 5, .leave = 30}, &fauna, NULL));
    // The player goes along the road until it meets a herd on it.
    vxs_point player = start;
    for (int metres = -70; !live(&here, fauna, player, 8); metres += 2) {
        assert_true(metres < 60);
        player = point_beside(corner, metres, 0, -0.3 * metres);
    }
    uint32_t count, faces = 0, crossings = 0;
    vxs_creature last = *vxs_fauna_get_creatures(fauna, &count);
    const vxs_point stops[] = {start, corner, goal};
    for (int stop = 0; stop < 3; stop++) {
        assert_ok(vxs_creature_send(fauna, last.id, stops[stop], NULL));
        for (int tick = 0; vxsi_point_distance(last.at, stops[stop]) > 2; tick++) {
            assert_true(tick < 1500);
            live(&here, fauna, last.at, 1);
            const vxs_creature now = *find(fauna, last.id);
            assert_true(vxsi_point_distance(now.at, last.at) < def.species[now.species].speed / 20 * 1.5 + 0.05);
            assert_near(vxsi_point_length(now.at),
                        vxsi_point_length(planet_over(here.planet, here.generator, now.at, 0)), 0.7);
            crossings += stop > 0 && now.anchor != last.anchor;
            faces |= (stop > 0) << vxs_planet_to_cube(here.planet, now.at).face;
            last = now;
        }
    }
    assert_true(crossings >= 1 && __builtin_popcount(faces) >= 2);
    vxs_fauna_destroy(fauna);
    country_release(&here);
}

/// A sum over where each creature is first seen, in the first seconds of a game in which patches are made so seldom.
static double first_sights(const vxs_planet_def *def, int ticks_to_a_frame, uint32_t *count) {
    country here = country_make(def, &coarse);
    const vxs_point player = planet_over(here.planet, here.generator, (vxs_point){0.2, 0.3, 1}, 0);
    vxs_fauna *fauna;
    assert_ok(vxs_fauna_create(here.land, &near, &fauna, NULL));
    double sum = 0;
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(vxs_fauna_tick(fauna, &player, 1, NULL));
        if (tick % ticks_to_a_frame == 0)
            country_frame(&here);
        const vxs_creature *creatures = vxs_fauna_get_creatures(fauna, count);
        for (const vxs_creature *creature = creatures; creatures && creature < creatures + *count; creature++)
            if (creature->age == 0)
                sum += floor(vxsi_point_distance(creature->at, player) * 1e6) + (double)(creature->id % 1000003);
    }
    vxs_fauna_destroy(fauna);
    country_release(&here);
    return sum;
}

TEST(the_planet_alone_decides_who_appears_where) {
    const vxs_planet_def def = lively_def(2), other = lively_def(3);
    uint32_t count;
    const double sum = first_sights(&def, 1, &count);
    assert_true(count > 0);
    assert_true(first_sights(&def, 13, &count) == sum);
    assert_true(first_sights(&other, 1, &count) != sum);
}

TEST(herds_roam_on_the_ground_and_leave_only_further_out) {
    const vxs_planet_def def = lively_def(2);
    country here = country_make(&def, &coarse);
    const vxs_point player = planet_over(here.planet, here.generator, (vxs_point){0.2, 0.3, 1}, 0);
    vxs_fauna *fauna;
    assert_ok(vxs_fauna_create(here.land, &near, &fauna, NULL));
    const uint32_t count = live(&here, fauna, player, 30);
    vxs_creature first[64];
    assert_in_range(count, 2, 64);
    uint32_t now, roamed = 0;
    memcpy(first, vxs_fauna_get_creatures(fauna, &now), count * sizeof *first);
    assert_int_equal(live(&here, fauna, player, 600), count);
    for (uint32_t index = 0; index < count; index++) {
        const vxs_creature *creature = find(fauna, first[index].id);
        vxs_patch patch;
        vxs_floor floor;
        assert_ok(vxs_land_get(here.land, creature->anchor, &patch));
        assert_ok(
            vxs_floor_find_nearest(patch.query, NULL, vxs_chart_from_planet(&patch.chart, creature->at), 0.5, &floor));
        assert_near(vxsi_point_dot(creature->facing, vxsi_point_unit(creature->at)), 0, 1e-9);
        assert_near(vxsi_point_length(creature->facing), 1, 1e-9);
        roamed += creature->walked > 10;
    }
    assert_true(2 * roamed > count);
    assert_ok(vxs_creature_remove(fauna, first[0].id, NULL));
    assert_int_equal(vxs_creature_send(fauna, first[0].id, player, NULL), VXS_INVALID);
    // No home is then over 49 m away, though some are too far to appear.
    live(&here, fauna, point_beside(player, 24, 0, 0), 8);
    for (uint32_t index = 0; index < count; index++)
        assert_int_equal(find(fauna, first[index].id) != NULL, index > 0);
    assert_int_equal(live(&here, fauna, point_beside(player, 0, 1000, 0), 8), 0);
    assert_int_equal(live(&here, fauna, player, 30), count);
    assert_non_null(find(fauna, first[0].id));
    vxs_fauna_destroy(fauna);
    assert_ok(
        vxs_fauna_create(here.land, &(vxs_fauna_options){sizeof near, .appear = 25, .most = count - 1}, &fauna, NULL));
    assert_in_range(live(&here, fauna, player, 30), 1, count - 1);
    vxs_fauna_destroy(fauna);
    country_release(&here);
}

TEST(bad_options_and_players_are_refused) {
    const vxs_planet_def def = lively_def(1);
    country here = country_make(&def, &coarse);
    const vxs_fauna_options bad[] = {{0},
                                     {sizeof near, .tick_rate = 1},
                                     {sizeof near, .appear = NAN},
                                     {sizeof near, .appear = 257},
                                     {sizeof near, .appear = 50, .leave = 50}};
    vxs_fauna *fauna;
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++)
        assert_int_equal(vxs_fauna_create(here.land, &bad[index], &fauna, NULL), VXS_INVALID);
    assert_ok(vxs_fauna_create(here.land, NULL, &fauna, NULL));
    assert_int_equal(vxs_fauna_tick(fauna, &(vxs_point){NAN, 0, 0}, 1, NULL), VXS_INVALID);
    assert_ok(vxs_fauna_tick(fauna, (vxs_point[]){{0, 0, 0}, {1e100, 0, 0}}, 2, NULL));
    assert_ok(vxs_fauna_tick(fauna, NULL, 0, NULL));
    vxs_fauna_destroy(fauna);
    country_release(&here);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_walks_over_a_corner_of_the_cube),
        cmocka_unit_test(the_planet_alone_decides_who_appears_where),
        cmocka_unit_test(herds_roam_on_the_ground_and_leave_only_further_out),
        cmocka_unit_test(bad_options_and_players_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
