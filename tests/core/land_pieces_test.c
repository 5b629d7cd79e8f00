// Building on a planet: pieces in several patches, their file, and failed allocations.
#include "base/point.h"
#include "instance/wire.h"
#include "support/heap.h"
#include "support/lands.h"
#include "support/lump.h"
#include "support/yard.h"

#include <string.h>

enum { PIECES_MOST = 128 };

static const vxs_land_options coarse = {.size = sizeof coarse, .cell = 0.5};

/// Round the north pole, the charts of two patches are far from parallel.
static vxs_point pole_of(const country *here) {
    return planet_over(here->planet, here->generator, (vxs_point){0.0001, 1, 0.0002}, 70);
}

static void furnish(country *here) {
    vxs_catalog *catalog;
    assert_ok(yard_catalog(vxs_land_get_grid(here->land), NULL, NULL, &catalog));
    assert_ok(vxs_land_set_catalog(here->land, catalog, NULL));
    vxs_catalog_destroy(catalog);
}

static vxs_piece build(const vxs_patch *patch, const char *type, vxs_point at, double yaw) {
    vxs_builder *builder;
    vxs_outcome outcome;
    assert_ok(vxs_builder_create(patch->instance, &(vxs_builder_options){sizeof(vxs_builder_options), .owner = 7},
                                 &builder, NULL));
    const vxs_placing placing = {sizeof placing, VXS_BUILD_FORCE, vxs_chart_from_planet(&patch->chart, at), .yaw = yaw};
    assert_ok(vxs_piece_place(builder, type, &placing, &outcome, NULL));
    vxs_builder_destroy(builder);
    return outcome.piece;
}

static vxs_patch patch_of(const country *here, uint32_t anchor) {
    vxs_patch patch;
    assert_ok(vxs_land_get(here->land, anchor, &patch));
    return patch;
}

static uint32_t count_objects(const country *here, uint32_t anchor) {
    return vxs_instance_get_info(patch_of(here, anchor).instance).objects;
}

static bool is_on_top(const country *here, uint32_t anchor, vxs_point at) {
    const vxs_patch patch = patch_of(here, anchor);
    return vxsi_point_distance(patch_top(&patch, at), at) < 0.1;
}

TEST(a_piece_is_in_each_patch_that_it_touches_at_the_same_place) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, &coarse);
    furnish(&here);
    const vxs_point pole = pole_of(&here);
    const uint32_t own = country_visit(&here, vxsi_point_add(pole, (vxs_point){-20, 0, -20}), false).anchor;
    const uint32_t other = country_visit(&here, vxsi_point_add(pole, (vxs_point){30, 0, -20}), true).anchor;
    const uint32_t far = country_visit(&here, vxsi_point_add(pole, (vxs_point){160, 0, 0}), false).anchor;
    assert_int_not_equal(own, other);
    const vxs_patch patch = patch_of(&here, own);
    const vxs_piece beam = build(&patch, "beam", pole, 30);
    // It runs 5 m along its own x, and is half a metre high.
    const vxs_point tip =
        vxs_chart_to_planet(&patch.chart, vxsi_point_add(beam.at, turned_by((vxs_point){4, 0.5, 0.1}, 30)));
    assert_false(is_on_top(&here, other, tip));
    country_settle(&here);
    assert_int_equal(count_objects(&here, own) + count_objects(&here, other), 2);
    assert_int_equal(count_objects(&here, far), 0);
    assert_int_equal(patch_of(&here, own).edition, patch.edition);
    const vxs_patch next = patch_of(&here, other);
    assert_non_null(next.graph);
    vxs_object twin = {0};
    vxs_piece mirrored = {0};
    assert_true(vxs_object_next(next.instance, &twin) && vxs_piece_get(next.instance, twin, &mirrored));
    const vxs_point end = vxsi_point_add(mirrored.smooth, turned_by((vxs_point){4, 0.5, 0.1}, mirrored.yaw));
    assert_near(vxsi_point_distance(vxs_chart_to_planet(&next.chart, end), tip), 0, 0.01);
    assert_true(is_on_top(&here, own, tip) && fabs(mirrored.yaw - 30) > 10 && mirrored.owner == 7);
    vxs_land_piece kept;
    uint32_t count;
    assert_ok(vxs_land_find_pieces(here.land, pole, 1, &kept, 1, &count, NULL));
    assert_int_equal(count, 1);
    assert_string_equal(kept.type, "beam");
    assert_near(remainder(kept.yaw + vxs_chart_get_twist(&patch.chart, kept.at), 360), 30, 1e-9);
    // It is moved in the one, and removed in the other.
    assert_ok(
        vxs_object_move(next.instance, twin, vxsi_point_add(mirrored.at, (vxs_point){0, 2, 0}), mirrored.yaw, NULL));
    country_settle(&here);
    vxs_object moved = {0};
    assert_true(vxs_object_next(patch.instance, &moved) && vxs_piece_get(patch.instance, moved, &mirrored));
    assert_near(mirrored.at.y, beam.at.y + 2, 0.011);
    assert_ok(vxs_object_remove(patch.instance, moved, NULL));
    country_settle(&here);
    assert_int_equal(count_objects(&here, other) + vxs_land_get_info(here.land).pieces, 0);
    country_release(&here);
}

/// Each piece of the land is in the patch once, and nothing else is.
static void check_has_all(const country *here, uint32_t anchor, vxs_point middle, uint32_t expected) {
    vxs_land_piece pieces[PIECES_MOST];
    uint32_t count;
    assert_ok(vxs_land_find_pieces(here->land, middle, 30, pieces, PIECES_MOST, &count, NULL));
    assert_int_equal(count, expected);
    assert_int_equal(count_objects(here, anchor), count);
    const vxs_patch patch = patch_of(here, anchor);
    for (uint32_t index = 0; index < count; index++) {
        uint32_t found = 0;
        vxs_piece piece;
        for (vxs_object id = {0}; vxs_object_next(patch.instance, &id) && vxs_piece_get(patch.instance, id, &piece);)
            found += vxsi_point_distance(vxs_chart_to_planet(&patch.chart, piece.smooth), pieces[index].at) < 1e-6;
        assert_int_equal(found, 1);
    }
}

static bool has_time(void *tasks) {
    return --*(int *)tasks > 0;
}

TEST(building_goes_on_while_patches_are_made_and_renewed) {
    const vxs_planet_def def = plain_def(2, 0);
    country here = country_make(&def, &(vxs_land_options){.size = sizeof coarse, .cell = 1});
    furnish(&here);
    const vxs_point pole = pole_of(&here);
    const vxs_point spots[] = {vxsi_point_add(pole, (vxs_point){-25, 0, -20}),
                               vxsi_point_add(pole, (vxs_point){30, 0, -20})};
    country_visit(&here, spots[0], false);
    rng random = {2};
    uint32_t built = 0;
    for (int frame = 0; frame < 80; frame++) {
        for (int side = 0; side < 2; side++)
            assert_ok(vxs_land_want(here.land, &(vxs_need){spots[side], .paths = frame > 40}, NULL));
        vxs_patch patch;
        assert_ok(vxs_land_find(here.land, spots[frame % 2], &patch));
        // Once, more are built together than are followed one by one.
        for (int piece = 0; piece < (frame == 30 ? 30 : 1); piece++)
            build(&patch, "crate", point_beside(pole, random_real(&random, -9, 9), 0.1 * built++, 0), 90);
        if (frame % 20 == 5)
            planet_ball(here.planet, planet_over(here.planet, here.generator, pole, 0), 2, frame % 3);
        if (frame % 3)
            assert_ok(vxs_scenery_update(here.scenery, NULL, NULL));
        vxs_scenery_work(here.scenery, here.generator, has_time, &(int){random_int(&random, 1, 8)}, NULL);
    }
    for (int side = 0; side < 2; side++)
        check_has_all(&here, country_visit(&here, spots[side], true).anchor, pole, built);
    country_release(&here);
}

TEST(pieces_outlive_their_patches_and_their_land) {
    const vxs_planet_def def = plain_def(3, 0);
    country here = country_make(&def, &(vxs_land_options){.size = sizeof coarse, .cell = 1, .budget_bytes = 1});
    furnish(&here);
    const vxs_point pole = pole_of(&here);
    vxs_patch patch = country_visit(&here, pole, false);
    build(&patch, "wall", pole, 90);
    build(&patch, "floor", point_beside(pole, 5, 0, 0), 17.5);
    const uint64_t hash = vxs_instance_get_info(patch.instance).hash;
    tape saved = {0}, again = {0};
    assert_ok(vxs_land_save(here.land, tape_append, &saved, NULL));
    for (int frame = 0; frame < 33; frame++)
        country_frame(&here);
    assert_int_equal(vxs_land_get_info(here.land).patches, 0);
    assert_int_equal(vxs_instance_get_info(country_visit(&here, pole, false).instance).hash, hash);
    country_release(&here);
    here = country_make(&def, &(vxs_land_options){.size = sizeof coarse, .cell = 1});
    furnish(&here);
    patch = country_visit(&here, pole, false);
    build(&patch, "crate", pole, 0);
    assert_ok(vxs_land_load(here.land, saved.bytes, saved.size, NULL));
    assert_int_equal(vxs_instance_get_info(country_visit(&here, pole, false).instance).hash, hash);
    assert_ok(vxs_land_save(here.land, tape_append, &again, NULL));
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.bytes, saved.bytes, saved.size);
    const vxs_planet_def other_def = plain_def(4, 0);
    country other = country_make(&other_def, NULL);
    assert_int_equal(vxs_land_load(other.land, saved.bytes, saved.size, NULL), VXS_OUT_OF_STEP);
    country_release(&other);
    for (size_t size = 0; size < saved.size; size++)
        assert_int_equal(vxs_land_load(here.land, saved.bytes, size, NULL), VXS_CORRUPT);
    // With its checksum mended, a changed file is refused, or is one that can be used.
    uint32_t refused = 0;
    for (size_t bit = 0; bit < 8 * (saved.size - 8); bit++) {
        vxsi_sink sink = {.allocator = &(vxs_allocator){0}};
        vxsi_put_bytes(&sink, saved.bytes, saved.size - 8);
        sink.bytes.items[bit / 8] ^= (uint8_t)(1 << bit % 8);
        vxsi_wire_end(&sink);
        refused += vxs_land_load(here.land, sink.bytes.items, sink.bytes.count, NULL) != VXS_OK;
        assert_int_equal(vxs_land_get_info(here.land).pieces, 2);
        if (bit % 8 == 6)
            country_visit(&here, pole, false);
        free(sink.bytes.items);
    }
    assert_in_range(refused, 128, 8 * saved.size - 512);
    free(saved.bytes), free(again.bytes);
    country_release(&here);
}

/// With the last letter of its one name changed, and its checksum mended.
static vxs_status load_renamed(vxs_land *land, const tape *saved, uint8_t letter) {
    vxsi_sink sink = {.allocator = &(vxs_allocator){0}};
    vxsi_put_bytes(&sink, saved->bytes, saved->size - 8);
    assert_that(sink.bytes.items, "nothing was saved\n");
    size_t at = 0;
    while (memcmp(sink.bytes.items + at, "wall", sizeof "wall") != 0)
        assert_true(++at + sizeof "wall" <= sink.bytes.count);
    sink.bytes.items[at + strlen("wal")] = letter;
    vxsi_wire_end(&sink);
    const vxs_status status = vxs_land_load(land, sink.bytes.items, sink.bytes.count, NULL);
    free(sink.bytes.items);
    return status;
}

TEST(a_file_whose_names_are_not_utf8_is_refused) {
    const vxs_planet_def def = plain_def(3, 0);
    country here = country_make(&def, &coarse);
    furnish(&here);
    vxs_patch patch = country_visit(&here, pole_of(&here), false);
    build(&patch, "wall", pole_of(&here), 0);
    tape saved = {0};
    assert_ok(vxs_land_save(here.land, tape_append, &saved, NULL));
    assert_ok(load_renamed(here.land, &saved, 'k'));
    assert_int_equal(load_renamed(here.land, &saved, 0xFC), VXS_CORRUPT);
    assert_int_equal(load_renamed(here.land, &saved, 0xC3), VXS_CORRUPT);
    free(saved.bytes);
    country_release(&here);
}

/// It is put down just over a point, and has a second to come to rest.
static vxs_point come_to_rest(country *here, vxs_point at) {
    vxs_traveller body;
    vxs_traveller_place(here->land, here->profile, point_beside(at, 0, 0.05, 0), &body, NULL);
    // The workers are slow to begin.
    for (int tick = 0; tick < 20; tick++) {
        vxs_traveller_step(here->land, here->profile, &body, (vxs_point){0}, 0, NULL, NULL);
        if (tick >= 10)
            country_frame(here);
    }
    return body.at;
}

TEST(a_body_does_not_fall_through_a_piece_that_its_patch_still_lacks) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, &coarse);
    furnish(&here);
    const vxs_point pole = pole_of(&here), spots[] = {vxsi_point_add(pole, (vxs_point){-20, 0, -20}),
                                                      vxsi_point_add(pole, (vxs_point){20, 0, -20})};
    const uint32_t other = country_visit(&here, spots[1], false).anchor;
    vxs_patch patch = country_visit(&here, spots[0], false);
    assert_int_not_equal(patch.anchor, other);
    build(&patch, "floor", spots[1], 0);
    const vxs_point deck = patch_top(&patch, spots[1]);
    assert_near(vxsi_point_distance(deck, spots[1]), 0, 1);
    assert_near(vxsi_point_distance(come_to_rest(&here, deck), deck), 0, 0.1);
    // Likewise just after a load.
    tape saved = {0};
    assert_ok(vxs_land_save(here.land, tape_append, &saved, NULL));
    country_release(&here);
    here = country_make(&def, &coarse);
    furnish(&here);
    country_visit(&here, deck, false);
    assert_ok(vxs_land_load(here.land, saved.bytes, saved.size, NULL));
    assert_near(vxsi_point_distance(come_to_rest(&here, deck), deck), 0, 0.1);
    free(saved.bytes);
    country_release(&here);
}

TEST(a_catalog_of_another_frame_is_refused) {
    const vxs_planet_def def = plain_def(1, 0);
    country here = country_make(&def, &coarse);
    vxs_world *world;
    vxs_catalog *catalog;
    vxs_error error;
    const vxs_bake_options upright = {.size = sizeof upright, .frame = VXS_FRAME_UNREAL};
    assert_ok(vxs_world_bake(&(vxs_geometry){0}, &upright, NULL, &world, NULL));
    assert_ok(yard_catalog(world, NULL, NULL, &catalog));
    assert_int_equal(vxs_land_set_catalog(here.land, catalog, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "frame"));
    country_visit(&here, pole_of(&here), false);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(world);
    country_release(&here);
}

/// Runs a call with its first allocation failing, then with its second, and so on until none does.
#define SURVIVE(heap, call)                                                                                            \
    for (long nth = 1;; nth++) {                                                                                       \
        (heap)->failing_call = (heap)->calls + nth;                                                                    \
        const vxs_status outcome = (call);                                                                             \
        const bool has_failed = (heap)->calls >= (heap)->failing_call;                                                 \
        (heap)->failing_call = 0;                                                                                      \
        if (outcome != VXS_NO_MEMORY)                                                                                  \
            break;                                                                                                     \
        assert_true(has_failed);                                                                                       \
    }

static bool has_no_time(void *user) {
    (void)user;
    return false;
}

/// Likewise for each task. After some failures a patch starts again, and the tasks that have had their turn are spared.
static void survive_frame(country *here, test_heap *heap) {
    SURVIVE(heap, vxs_scenery_update(here->scenery, NULL, NULL))
    long tries[256] = {0};
    vxs_status status = VXS_IN_PROGRESS;
    for (int task = 0; status != VXS_OK;) {
        const uint64_t cancelled = vxs_land_get_info(here->land).cancelled;
        heap->failing_call = heap->calls + ++tries[task];
        status = vxs_scenery_work(here->scenery, here->generator, has_no_time, NULL, NULL);
        assert_true(status == VXS_NO_MEMORY ? heap->calls >= heap->failing_call
                                            : status == VXS_OK || status == VXS_IN_PROGRESS);
        task = vxs_land_get_info(here->land).cancelled > cancelled ? 0 : task + (status == VXS_IN_PROGRESS);
        assert_in_range(task, 0, 255);
    }
    heap->failing_call = 0;
    assert_ok(vxs_scenery_update(here->scenery, NULL, NULL));
}

TEST(each_allocation_may_fail) {
    vxs_planet_def def = plain_def(5, 0);
    def.species_count = 1, def.species[0] = (vxs_species){.herd = 2, .density = 1000, .height = 1, .speed = 2};
    test_heap heap = {0};
    const vxs_land_options options = {sizeof options, .cell = 1, .allocator = heap_runtime(&heap).allocator};
    country here = country_make(&def, &options);
    assert_ok(vxs_scenery_set_planet(here.scenery, NULL, NULL, NULL));
    vxs_land_destroy(here.land);
    SURVIVE(&heap, vxs_land_create(here.planet, &options, &here.land, NULL))
    assert_ok(vxs_scenery_set_planet(here.scenery, here.planet, here.land, NULL));
    furnish(&here);
    const vxs_point at = planet_over(here.planet, here.generator, (vxs_point){1, 0.2, 0.1}, 0);
    SURVIVE(&heap, vxs_land_want(here.land, &(vxs_need){.at = at}, NULL))
    survive_frame(&here, &heap);
    vxs_patch patch;
    assert_ok(vxs_land_find(here.land, at, &patch));
    build(&patch, "wall", at, 10);
    planet_ball(here.planet, at, 2, 0);
    SURVIVE(&heap, vxs_land_want(here.land, &(vxs_need){at, .paths = true}, NULL))
    survive_frame(&here, &heap);
    tape saved = {0};
    SURVIVE(&heap, vxs_land_save(here.land, tape_append, &saved, NULL))
    SURVIVE(&heap, vxs_land_load(here.land, saved.bytes, saved.size, NULL))
    survive_frame(&here, &heap);
    patch = patch_of(&here, patch.anchor);
    assert_true(patch.graph && !patch.is_stale);
    check_has_all(&here, patch.anchor, at, 1);
    vxs_fauna *fauna;
    SURVIVE(&heap,
            vxs_fauna_create(here.land, &(vxs_fauna_options){sizeof(vxs_fauna_options), .appear = 30}, &fauna, NULL))
    const vxs_point middle = vxsi_point_times(patch.chart.tangents.up, vxsi_point_length(at));
    for (int tick = 0; tick < 200; tick++)
        SURVIVE(&heap, vxs_fauna_tick(fauna, &middle, 1, NULL))
    uint32_t count;
    vxs_fauna_get_creatures(fauna, &count);
    assert_true(count > 0);
    vxs_fauna_destroy(fauna);
    free(saved.bytes);
    country_release(&here);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_is_in_each_patch_that_it_touches_at_the_same_place),
        cmocka_unit_test(building_goes_on_while_patches_are_made_and_renewed),
        cmocka_unit_test(pieces_outlive_their_patches_and_their_land),
        cmocka_unit_test(a_file_whose_names_are_not_utf8_is_refused),
        cmocka_unit_test(a_body_does_not_fall_through_a_piece_that_its_patch_still_lacks),
        cmocka_unit_test(a_catalog_of_another_frame_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
