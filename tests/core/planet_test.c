// A planet's geometry, its edits, and their files.
#include "base/hash.h"
#include "planet/generator.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/lump.h"
#include "support/planets.h"

#include <string.h>

TEST(the_cube_and_the_sphere_lead_to_each_other_within_a_centimetre_at_any_radius) {
    rng random = {1};
    for (int size = 0; size <= 12; size++) {
        const double radius = 1000 * pow(1000, size / 12.0);
        vxs_planet *planet = planet_make(size, VXS_STYLE_TEMPERATE, fmin(radius, 1e6));
        const vxs_planet_info info = vxs_planet_get_info(planet);
        assert_true(info.levels >= 7);
        assert_near(info.voxel, 1, radius < 3000 ? 0.42 : 0.23);
        for (int trial = 0; trial < 300; trial++) {
            const vxs_point corner = {trial & 1 ? 1 : -1, trial & 2 ? 1 : -1, trial & 4 ? 1 : trial & 8 ? -1 : 0.3};
            const vxs_point up = trial < 16 ? vxsi_point_unit(corner) : random_direction(&random);
            const vxs_point point = vxsi_point_times(up, radius + random_real(&random, -100, 100));
            const vxs_cube_place place = vxs_planet_to_cube(planet, point);
            assert_true(place.face < 6 && fmin(place.u, place.v) >= 0 && fmax(place.u, place.v) <= info.side);
            assert_near(vxsi_point_distance(vxs_planet_from_cube(planet, place), point), 0, 0.005);
            const vxs_cube_place next = {place.u + (place.u > 1 ? -1 : 1), place.v, place.layer, place.face};
            const double step = radius * vxsi_point_distance(vxsi_point_unit(vxs_planet_from_cube(planet, next)), up);
            assert_near(step / info.voxel, 0.9, 0.25);
        }
        vxs_planet_destroy(planet);
    }
}

TEST(latitude_longitude_and_gravity_are_as_stated) {
    vxs_planet *planet = planet_make(1, VXS_STYLE_TEMPERATE, 5000);
    assert_near(vxsi_point_distance(vxs_planet_locate(planet, 0, 0, 7), (vxs_point){0, 0, 5007}), 0, 1e-9);
    assert_near(vxsi_point_distance(vxs_planet_locate(planet, 0, 90, 0), (vxs_point){5000, 0, 0}), 0, 1e-9);
    assert_near(vxs_planet_locate(planet, -30, 123, 0).y, -2500, 1e-4);
    const double gravity = vxs_planet_get_def(planet)->gravity;
    assert_near(vxs_planet_get_gravity(planet, (vxs_point){0, 4900, 0}).y, -gravity, 1e-9);
    assert_near(vxs_planet_get_gravity(planet, (vxs_point){-1e4, 0, 0}).x, gravity / 4, 1e-9);
    vxs_planet_destroy(planet);
}

static void assert_frame(const vxs_tangents *frame, vxs_point up) {
    assert_near(vxsi_point_distance(frame->up, up), 0, 1e-12);
    assert_near(vxsi_point_length(frame->right), 1, 1e-12);
    assert_near(vxsi_point_distance(vxsi_point_cross(frame->right, frame->up), frame->back), 0, 1e-12);
}

TEST(a_carried_frame_does_not_twist_over_a_pole_or_a_corner) {
    const vxs_point axes[2] = {{1, 0, 0}, {0.7071067811865476, -0.7071067811865476, 0}};
    for (int way = 0; way < 2; way++) {
        const vxs_point start = {0, 0, 1}, ahead = vxsi_point_cross(start, axes[way]);
        vxs_tangents frame = vxs_planet_find_tangents(start, NULL);
        assert_near(frame.right.x, 1, 1e-12);
        const double along_axis = vxsi_point_dot(frame.right, axes[way]);
        for (int degree = 1; degree <= 360; degree++) {
            const double angle = degree * 3.141592653589793 / 180;
            const vxs_point up =
                vxsi_point_add(vxsi_point_times(start, cos(angle)), vxsi_point_times(ahead, sin(angle)));
            frame = vxs_planet_find_tangents(vxsi_point_times(up, 1e6), &frame);
            assert_frame(&frame, up);
            assert_near(vxsi_point_dot(frame.right, axes[way]), along_axis, 1e-9);
        }
    }
    const vxs_tangents pole = vxs_planet_find_tangents((vxs_point){0, 5, 0}, NULL);
    const vxs_tangents opposite = vxs_planet_find_tangents((vxs_point){0, -5, 0}, &pole);
    assert_frame(&pole, (vxs_point){0, 1, 0});
    assert_frame(&opposite, (vxs_point){0, -1, 0});
}

static vxs_planet_voxel voxel_at(const vxs_planet *planet, vxs_generator *generator, vxs_point point) {
    vxs_planet_voxel voxel;
    assert_ok(vxs_planet_get_voxel(planet, generator, point, &voxel, NULL));
    return voxel;
}

static vxs_planet_edit random_edit(vxs_point round, rng *random) {
    const vxs_point from =
        vxsi_point_add(round, vxsi_point_times(random_direction(random), random_real(random, 0, 25)));
    const vxs_point to = vxsi_point_add(from, vxsi_point_times(random_direction(random), random_int(random, 0, 2) * 6));
    const uint32_t material = (uint32_t)random_int(random, 0, 2);
    return (vxs_planet_edit){sizeof(vxs_planet_edit), material, from, to, random_real(random, 0.5, 9), material == 2};
}

static double depth_in(const vxs_planet_edit *edit, vxs_point point) {
    double nearest = INFINITY;
    for (int step = 0; step <= 100; step++) {
        const vxs_point along = vxsi_point_times(vxsi_point_less(edit->to, edit->from), step / 100.0);
        nearest = fmin(nearest, vxsi_point_distance(vxsi_point_add(edit->from, along), point));
    }
    return edit->radius - nearest;
}

static vxs_point voxel_middle(const vxs_planet *planet, vxs_point point) {
    const vxs_cube_place place = vxs_planet_to_cube(planet, point);
    return vxs_planet_from_cube(
        planet, (vxs_cube_place){floor(place.u) + 0.5, floor(place.v) + 0.5, floor(place.layer) + 0.5, place.face});
}

TEST(a_voxel_is_what_the_last_edit_round_it_left_also_after_a_reload) {
    enum { EDITS = 60 };
    vxs_generator *generator = generator_make();
    rng random = {2};
    for (uint32_t seed = 0; seed < 3; seed++) {
        vxs_planet *planet = planet_make(seed, seed, seed == 1 ? 1e6 : 0),
                   *wild = planet_make(seed, seed, seed == 1 ? 1e6 : 0), *loaded;
        const vxs_point round =
            planet_over(planet, generator, seed ? (vxs_point){1, -1, 1} : random_direction(&random), 0);
        vxs_planet_edit edits[EDITS];
        for (int index = 0; index < EDITS; index++) {
            edits[index] = random_edit(round, &random);
            assert_ok(vxs_planet_edit_ground(planet, &edits[index], NULL));
        }
        tape file = {0};
        assert_ok(vxs_planet_save(planet, tape_append, &file, NULL));
        assert_ok(vxs_planet_load(file.bytes, file.size, NULL, &loaded, NULL));
        assert_int_equal(vxs_planet_get_info(loaded).hash, vxs_planet_get_info(planet).hash);
        int edited = 0;
        for (int trial = 0; trial < 400; trial++) {
            const vxs_point at = voxel_middle(planet, random_edit(round, &random).from);
            int last = EDITS - 1;
            while (last >= 0 && depth_in(&edits[last], at) < -0.05)
                last--;
            const vxs_planet_voxel got = voxel_at(loaded, generator, at);
            if (last < 0) {
                assert_int_equal(got.density > 0, voxel_at(wild, generator, at).density > 0);
            } else if (depth_in(&edits[last], at) > 0.05) {
                assert_int_equal(got.density > 0, edits[last].material > 0);
                assert_true(got.materials[0] == edits[last].material || got.is_block);
                assert_true(got.is_block || !edits[last].blocky);
                edited++;
            }
        }
        assert_in_range(edited, 100, 390);
        free(file.bytes);
        vxs_planet_destroy(loaded), vxs_planet_destroy(wild), vxs_planet_destroy(planet);
    }
    vxs_generator_destroy(generator);
}

TEST(the_lists_find_just_the_edits_that_a_search_of_all_does) {
    vxs_planet *planet = planet_make(3, VXS_STYLE_TEMPERATE, 1000);
    rng random = {3};
    for (int count = 0; count < 3000; count++) {
        const vxs_cube_place place = vxs_planet_to_cube(planet, random_direction(&random));
        const vxs_point at =
            vxs_planet_from_cube(planet, (vxs_cube_place){place.u, place.v, 10 + count % 230, place.face});
        planet_ball(planet, at, count % 9 ? random_real(&random, 0.5, 5) : random_real(&random, 5, 64), 0);
    }
    vxsi_dig_numbers listed = {0}, searched = {0};
    size_t found = 0;
    for (uint32_t trial = 0; trial < 200; trial++) {
        const vxsi_footprint within = {vxsi_point_times(random_direction(&random), 1000), 30 << trial % 6};
        vxs_planet unlisted = *planet;
        unlisted.is_excerpt = true;
        assert_true(vxsi_planet_find_digs(planet, within, trial % 6, &(vxs_allocator){0}, &listed));
        assert_true(vxsi_planet_find_digs(&unlisted, within, trial % 6, &(vxs_allocator){0}, &searched));
        assert_int_equal(listed.count, searched.count);
        assert_true(!listed.count || memcmp(listed.items, searched.items, listed.count * sizeof *listed.items) == 0);
        found += listed.count;
    }
    assert_true(found > 1000);
    free(listed.items), free(searched.items);
    vxs_planet_destroy(planet);
}

TEST(digging_ends_at_the_bedrock_and_filling_at_the_top) {
    vxs_planet *planet = planet_make(4, VXS_STYLE_TEMPERATE, 0);
    vxs_generator *generator = generator_make();
    vxs_cube_place place = {1000.5, 2000.5, 0, 3};
    for (int layer = 0; layer < 250; layer += 20)
        place.layer = layer, planet_ball(planet, vxs_planet_from_cube(planet, place), 30, 0);
    const vxs_point up = vxs_planet_from_cube(planet, place);
    assert_near(vxs_planet_to_cube(planet, planet_over(planet, generator, up, 0)).layer, 4, 0.05);
    planet_ball(planet, up, 64, 1);
    assert_near(vxs_planet_to_cube(planet, planet_over(planet, generator, up, 0)).layer, 248, 0.05);
    assert_int_equal(crust_of(planet, up, 16).open_edges, 0);

    const uint32_t size = sizeof(vxs_planet_edit);
    const vxs_point aloft = vxsi_point_times(up, 1.1), aside = {up.x + 65, up.y, up.z};
    const vxs_planet_edit wrong[] = {
        {0, 0, up, up, 1, 0},          {size, 0, up, up, 0.4, 0}, {size, 0, up, up, 65, 0},
        {size, 0, up, up, NAN, 0},     {size, 256, up, up, 1, 0}, {size, 0, up, aside, 1, 0},
        {size, 0, aloft, aloft, 1, 0}, {size, .radius = 1},       {size, 0, up, {NAN, 0, 0}, 1, 0}};
    const uint64_t hash = vxs_planet_get_info(planet).hash;
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++)
        assert_int_equal(vxs_planet_edit_ground(planet, &wrong[index], NULL), VXS_INVALID);
    assert_int_equal(vxs_planet_get_info(planet).hash, hash);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

static void edit_at_random(vxs_planet *planet, int count, rng *random) {
    const vxs_point round = vxs_planet_from_cube(planet, (vxs_cube_place){300, 300, 128, 0});
    while (count-- > 0) {
        const vxs_planet_edit edit = random_edit(round, random);
        assert_ok(vxs_planet_edit_ground(planet, &edit, NULL));
    }
}

static vxs_status send_since(const vxs_planet *from, uint64_t since, vxs_planet *to) {
    tape delta = {0};
    assert_ok(vxs_planet_save_edits(from, since, tape_append, &delta, NULL));
    const uint64_t before = vxs_planet_get_info(to).hash;
    const vxs_status status = vxs_planet_apply(to, delta.bytes, delta.size, NULL);
    assert_true(status == VXS_OK || vxs_planet_get_info(to).hash == before);
    free(delta.bytes);
    return status;
}

TEST(deltas_keep_a_copy_in_step_or_say_that_they_cannot) {
    vxs_planet *server = planet_make(5, 0, 0), *client = planet_make(5, 0, 0), *other = planet_make(6, 0, 0);
    rng random = {5};
    edit_at_random(server, 10, &random);
    assert_int_equal(send_since(server, 4, client), VXS_OUT_OF_STEP);
    assert_int_equal(send_since(server, 0, other), VXS_OUT_OF_STEP);
    assert_ok(send_since(server, 0, client));
    edit_at_random(server, 5, &random);
    for (uint64_t since = 7; since <= 15; since += 4) {
        assert_ok(send_since(server, since, client));
        assert_int_equal(vxs_planet_get_info(client).hash, vxs_planet_get_info(server).hash);
        assert_int_equal(vxs_planet_get_info(client).revision, 15);
    }
    edit_at_random(client, 1, &random);
    edit_at_random(server, 3, &random);
    assert_int_equal(send_since(server, 15, client), VXS_OUT_OF_STEP);
    assert_int_equal(send_since(server, 16, client), VXS_OUT_OF_STEP);
    assert_int_equal(vxs_planet_save_edits(server, 19, tape_append, NULL, NULL), VXS_INVALID);
    vxs_planet_destroy(server), vxs_planet_destroy(client), vxs_planet_destroy(other);
}

TEST(a_damaged_or_forged_file_is_refused_or_sound) {
    vxs_planet *planet = planet_make(7, VXS_STYLE_DESERT, 0), *loaded;
    rng random = {7};
    edit_at_random(planet, 5, &random);
    tape file = {0};
    assert_ok(vxs_planet_save(planet, tape_append, &file, NULL));
    vxs_generator *generator = generator_make();
    int refused = 0;
    for (size_t place = 0; place < file.size - 8; place++) {
        assert_int_equal(vxs_planet_load(file.bytes, place, NULL, &loaded, NULL), VXS_CORRUPT);
        const uint8_t flip = (uint8_t)(1 << random_int(&random, 0, 7));
        file.bytes[place] ^= flip;
        assert_int_equal(vxs_planet_load(file.bytes, file.size, NULL, &loaded, NULL), VXS_CORRUPT);
        uint64_t checksum = XXH3_64bits(file.bytes, file.size - 8);
        memcpy(file.bytes + file.size - 8, &checksum, 8);
        const vxs_status status = vxs_planet_load(file.bytes, file.size, NULL, &loaded, NULL);
        assert_true(status == VXS_OK || status == VXS_CORRUPT || status == VXS_UNSUPPORTED);
        if (status == VXS_OK)
            voxel_at(loaded, generator, vxs_planet_from_cube(loaded, (vxs_cube_place){300, 300, 128, 0}));
        refused += status != VXS_OK;
        vxs_planet_destroy(loaded);
        file.bytes[place] ^= flip;
        checksum = XXH3_64bits(file.bytes, file.size - 8);
        memcpy(file.bytes + file.size - 8, &checksum, 8);
    }
    assert_true(refused > 50);
    free(file.bytes);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
}

TEST(a_failed_allocation_changes_nothing) {
    const vxs_planet_def def = planet_def(8, VXS_STYLE_TEMPERATE, 0);
    vxs_planet *server = planet_make(8, VXS_STYLE_TEMPERATE, 0);
    rng random = {8};
    edit_at_random(server, 12, &random);
    bool has_failed = true;
    for (long call = 1; has_failed; call++) {
        test_heap heap = {.failing_call = call};
        const vxs_allocator allocator = heap_runtime(&heap).allocator;
        vxs_planet *client;
        has_failed = vxs_planet_create(&def, &allocator, &client, NULL) != VXS_OK;
        if (client && send_since(server, 0, client) != VXS_OK) {
            has_failed = true;
            assert_int_equal(client->list_bytes, 0);
            assert_ok(send_since(server, 0, client));
        }
        assert_true(!client || vxs_planet_get_info(client).hash == vxs_planet_get_info(server).hash);
        vxs_planet_destroy(client);
        assert_int_equal(heap.live_blocks, 0);
    }
    vxs_planet_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cube_and_the_sphere_lead_to_each_other_within_a_centimetre_at_any_radius),
        cmocka_unit_test(latitude_longitude_and_gravity_are_as_stated),
        cmocka_unit_test(a_carried_frame_does_not_twist_over_a_pole_or_a_corner),
        cmocka_unit_test(a_voxel_is_what_the_last_edit_round_it_left_also_after_a_reload),
        cmocka_unit_test(the_lists_find_just_the_edits_that_a_search_of_all_does),
        cmocka_unit_test(digging_ends_at_the_bedrock_and_filling_at_the_top),
        cmocka_unit_test(deltas_keep_a_copy_in_step_or_say_that_they_cannot),
        cmocka_unit_test(a_damaged_or_forged_file_is_refused_or_sound),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
