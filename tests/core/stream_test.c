#include "support/check.h"
#include "support/heap.h"
#include "support/model.h"
#include "support/partial.h"
#include "world/file.h"

#include <stdlib.h>

enum { SIDE = 200, REGION = 32 };
static const double REGION_METRES = 16;

typedef struct fixture {
    model plain;
    vxs_world *whole;
    vxsi_bytes file;
} fixture;

static fixture open_fixture(uint64_t seed) {
    fixture made = {.plain = model_random(&(rng){seed}, SIDE)};
    model_add_layers(&made.plain, &(rng){seed});
    made.whole = model_world(&made.plain, REGION, NULL);
    made.file = file_of(made.whole, NULL, NULL);
    return made;
}

static void close_fixture(fixture *made) {
    free(made->file.items);
    vxs_world_destroy(made->whole);
    model_destroy(&made->plain);
}

static vxs_stream *open_stream(const fixture *made, uint64_t budget, const vxs_runtime *runtime) {
    const vxs_stream_source source = source_of(&made->file);
    const vxs_stream_options options = {.size = sizeof options, .budget_bytes = budget};
    vxs_stream *stream;
    assert_ok(vxs_stream_create(&source, &options, runtime, &stream, NULL));
    return stream;
}

static vxs_focus random_focus(const fixture *made, rng *random, double radius) {
    return (vxs_focus){{made->plain.x * 0.5 + random_real(random, 0, SIDE * 0.5), 0,
                        made->plain.z * 0.5 + random_real(random, 0, SIDE * 0.5)},
                       radius};
}

static double distance_to(vxs_focus focus, vxs_region region) {
    return hypot(fmax(fabs(focus.at.x - (region.x + 0.5) * REGION_METRES) - REGION_METRES / 2, 0),
                 fmax(fabs(focus.at.z - (region.z + 0.5) * REGION_METRES) - REGION_METRES / 2, 0));
}

/// Each column is the model's, or names its region.
static void check_columns(const fixture *made, const vxs_world *world, rng *random) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    for (int round = 0; round < 100; round++) {
        const int32_t x = made->plain.x + random_int(random, -40, SIDE + 40);
        const int32_t z = made->plain.z + random_int(random, -40, SIDE + 40);
        const vxs_region region = {x >> 5, z >> 5};
        uint32_t count;
        const vxs_status status = vxs_column_get(query, (vxs_point){x * 0.5, 0, z * 0.5}, NULL, 0, &count);
        assert_int_equal(status, vxs_world_is_loaded(world, region) ? VXS_OK : VXS_NOT_LOADED);
        const vxs_region missing = vxs_query_get_missing_region(query);
        if (status == VXS_OK)
            assert_int_equal(count, model_at(&made->plain, x, z)->count);
        else
            assert_true(missing.x == region.x && missing.z == region.z);
    }
    vxs_query_destroy(query);
}

TEST(regions_come_within_the_radius_and_go_past_the_margin) {
    fixture made = open_fixture(1);
    vxs_stream *stream = open_stream(&made, 0, NULL);
    assert_int_equal(vxs_world_get_info(vxs_stream_get_world(stream)).loaded_regions, 0);
    rng random = {1};
    for (int round = 0; round < 30; round++) {
        const vxs_focus foci[] = {random_focus(&made, &random, 20), random_focus(&made, &random, 0)};
        assert_ok(stream_settle(stream, foci, 2, NULL));
        const vxs_world *world = vxs_stream_get_world(stream);
        assert_int_equal(vxs_world_get_info(world).hash, made.whole->info.hash);
        for (uint32_t index = 0; index < made.whole->place_count; index++) {
            const vxs_region place = made.whole->places[index];
            const double outside = fmin(distance_to(foci[0], place) - 20, distance_to(foci[1], place));
            if (outside <= 0 || outside > REGION_METRES / 2 + 0.01)
                assert_int_equal(vxs_world_is_loaded(world, place), outside <= 0);
        }
        check_columns(&made, world, &random);
    }
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

TEST(memory_stays_within_the_budget_and_the_nearest_regions_win) {
    fixture made = open_fixture(2);
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    const uint64_t budget = made.whole->info.memory_bytes / 3;
    vxs_stream *stream = open_stream(&made, budget, &runtime);
    rng random = {2};
    for (int round = 0; round < 20; round++) {
        const vxs_focus focus = random_focus(&made, &random, INFINITY);
        vxs_error error;
        vxs_status status = VXS_PARTIAL;
        while (status == VXS_PARTIAL) {
            status = vxs_stream_update(stream, &focus, 1, &error);
            assert_in_range(heap.live_bytes, 0, vxs_stream_get_info(stream).used_bytes);
            assert_in_range(vxs_stream_get_info(stream).used_bytes, 0, budget);
        }
        assert_true(status == VXS_TOO_LARGE && strstr(error.message, "raise it"));
        const vxs_region under = {(int32_t)floor(focus.at.x / 16), (int32_t)floor(focus.at.z / 16)};
        assert_true(vxs_world_is_loaded(vxs_stream_get_world(stream), under));
        assert_true(heap.live_bytes > (long)budget / 2);
    }
    const uint64_t needed = vxs_stream_get_info(stream).needed_bytes;
    vxs_stream_destroy(stream);
    assert_int_equal(heap.live_blocks, 0);
    stream = open_stream(&made, needed, NULL);
    assert_ok(stream_settle(stream, &(vxs_focus){.radius = INFINITY}, 1, NULL));
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

TEST(a_held_world_outlives_its_unloading_and_its_stream) {
    fixture made = open_fixture(3);
    rng random = {3};
    vxs_stream *stream = open_stream(&made, 0, NULL);
    const vxs_focus focus = random_focus(&made, &random, 30);
    assert_ok(stream_settle(stream, &focus, 1, NULL));
    const vxs_world *held = vxs_stream_get_world(stream);
    vxs_world_hold(held);
    assert_ok(stream_settle(stream, NULL, 0, NULL));
    assert_int_equal(vxs_world_get_info(vxs_stream_get_world(stream)).loaded_regions, 0);
    assert_true(vxs_stream_get_info(stream).held_bytes > 0 && vxs_world_get_info(held).loaded_regions > 0);
    vxs_stream_destroy(stream);
    check_columns(&made, held, &random);
    vxs_world_release(held);
    close_fixture(&made);
}

TEST(a_network_may_answer_late_out_of_order_or_wrongly) {
    fixture made = open_fixture(4);
    uint64_t head_size;
    assert_ok(vxs_file_get_head_size(made.file.items, VXS_FILE_START_BYTES, &head_size, NULL));
    const vxs_stream_source source = {.size = sizeof source, .head = made.file.items, .head_size = (size_t)head_size};
    vxs_stream *stream;
    assert_ok(vxs_stream_create(&source, NULL, NULL, &stream, NULL));
    rng random = {4};
    vxs_stream_request waiting[4];
    int32_t count = 0, refusals = 0;
    while (vxs_stream_update(stream, &(vxs_focus){.radius = INFINITY}, 1, NULL) != VXS_OK) {
        uint32_t fresh;
        const vxs_stream_request *requests = vxs_stream_get_requests(stream, &fresh);
        for (uint32_t index = 0; index < fresh; index++)
            waiting[count++] = requests[index];
        assert_in_range(count, 0, 4);
        if (!count || random_chance(&random, 0.3))
            continue;
        vxs_stream_request *chosen = &waiting[random_int(&random, 0, count - 1)];
        const int32_t fate = random_int(&random, 0, 4); // Lost, damaged, or sound.
        const uint8_t *bytes = fate ? made.file.items + chosen->offset - (fate == 1) : NULL;
        assert_int_equal(vxs_stream_supply(stream, chosen->region, bytes, (size_t)chosen->size, NULL),
                         fate == 1 ? VXS_CORRUPT : VXS_OK);
        refusals += fate == 1;
        *chosen = waiting[--count];
    }
    assert_true(refusals > 0);
    assert_int_equal(vxs_world_get_info(vxs_stream_get_world(stream)).loaded_regions, made.whole->place_count);
    check_columns(&made, vxs_stream_get_world(stream), &random);
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

TEST(a_damaged_region_is_named_and_the_others_load) {
    fixture made = open_fixture(5);
    made.file.items[made.file.count - 30] ^= 1;
    vxs_stream *stream = open_stream(&made, 0, NULL);
    vxs_error error = {0};
    for (int update = 0; update < 60; update++)
        vxs_stream_update(stream, &(vxs_focus){.radius = INFINITY}, 1, &error);
    assert_true(error.status == VXS_CORRUPT && strstr(error.message, "region ("));
    assert_int_equal(vxs_stream_get_info(stream).missing, 1);
    assert_int_equal(vxs_stream_update(stream, &(vxs_focus){.at.x = NAN}, 1, NULL), VXS_INVALID);
    assert_int_equal(vxs_world_save(vxs_stream_get_world(stream), NULL, NULL, file_append, NULL, NULL), VXS_NOT_LOADED);
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

TEST(a_stream_survives_the_failure_of_each_allocation) {
    fixture made = open_fixture(6);
    const vxs_stream_source source = source_of(&made.file);
    const vxs_focus focus = random_focus(&made, &(rng){6}, 12);
    for (long failing = 1, calls = 1; failing <= calls; failing++) {
        test_heap heap = {.failing_call = failing};
        const vxs_runtime runtime = heap_runtime(&heap);
        vxs_stream *stream;
        vxs_status status = vxs_stream_create(&source, NULL, &runtime, &stream, NULL);
        if (status == VXS_OK)
            status = stream_settle(stream, &focus, 1, NULL);
        assert_int_equal(status, heap.calls >= failing ? VXS_NO_MEMORY : VXS_OK);
        calls = heap.calls + 1 - (status == VXS_OK);
        heap.failing_call = 0;
        if (stream)
            assert_ok(stream_settle(stream, &focus, 1, NULL));
        vxs_stream_destroy(stream);
        assert_int_equal(heap.live_blocks, 0);
    }
    close_fixture(&made);
}

static void count_end(void *user, const void *bytes, size_t size) {
    *(int *)user += bytes && size;
}

TEST(a_mappable_file_is_queried_where_it_lies_and_its_loan_ends_once) {
    fixture made = open_fixture(7);
    vxsi_bytes mappable = file_of(made.whole, &(vxs_save_options){sizeof(vxs_save_options), .mappable = 1}, NULL);
    rng random = {7};
    for (uint32_t round = 0; round < 4; round++) {
        const vxsi_bytes file = round < 2 ? mappable : made.file;
        const vxs_borrow_options options = {sizeof options, .trusted = round % 2};
        int ends = 0;
        vxs_world *world;
        assert_ok(vxs_world_borrow((vxs_loan){file.items, file.count, count_end, &ends}, &options, NULL, &world, NULL));
        const vxs_world_info info = vxs_world_get_info(world);
        assert_true(round < 2 ? info.shared_bytes > info.memory_bytes * 0.95 && !ends : !info.shared_bytes && ends);
        assert_int_equal(info.hash, made.whole->info.hash);
        check_columns(&made, world, &random);
        vxs_world_destroy(world);
        assert_int_equal(ends, 1);
    }
    for (uint32_t round = 0; round < 40; round++) {
        const int32_t at = random_int(&random, 0, (int32_t)mappable.count - 1);
        int ends = 0;
        vxs_world *world;
        mappable.items[at] ^= 4;
        assert_int_equal(
            vxs_world_borrow((vxs_loan){mappable.items, mappable.count, count_end, &ends}, NULL, NULL, &world, NULL),
            VXS_CORRUPT);
        assert_int_equal(ends, 1);
        mappable.items[at] ^= 4;
    }
    free(mappable.items);
    close_fixture(&made);
}

/// A trusted file's images are read unchecked, so a change to them must come with a new VXSI_IMAGE_LAYOUT.
TEST(the_layout_of_images_is_the_one_that_its_number_names) {
    model plain = model_create(0, 0, 40, 40);
    rng random = {8};
    for (int32_t index = 0; index < 4000; index++) {
        const int32_t top = index < 1600 ? index % 40 * 3 : random_int(&random, 0, 900);
        const uint32_t layer = index % 7 || index < 1600 ? 0 : 1 + (uint32_t)index % 2, slope = index < 1600 ? 4 : 0;
        model_add(&plain, index % 40, index < 1600 ? index / 40 : index / 40 % 20,
                  (vxsi_span){top - 20, top, vxsi_traits_make(0, slope, slope) | layer << VXSI_LAYER_SHIFT});
    }
    vxs_world *world = model_world(&plain, 64, NULL);
    uint64_t sum = 0;
    for (size_t at = 0; at < world->regions->image_bytes; at++)
        sum = sum * 1000003 + world->regions->image[at];
    assert_int_equal(VXSI_IMAGE_LAYOUT, 1);
    assert_int_equal(sum, 0x78c04557c53a2e01);
    vxs_world_destroy(world);
    model_destroy(&plain);
}

TEST(a_small_budget_a_short_head_and_a_failed_read_are_named) {
    fixture made = open_fixture(8);
    vxs_stream_source source = source_of(&made.file);
    uint64_t head_size;
    assert_ok(vxs_file_get_head_size(made.file.items, VXS_FILE_START_BYTES, &head_size, NULL));
    vxs_stream *stream;
    vxs_error error;
    for (uint64_t budget = head_size - 1; budget <= head_size; budget++) {
        const vxs_stream_options options = {.size = sizeof options, .budget_bytes = budget};
        assert_int_equal(vxs_stream_create(&source, &options, NULL, &stream, &error), VXS_TOO_LARGE);
        assert_non_null(strstr(error.message, "before any region is loaded"));
    }
    for (size_t size = 0; size < head_size; size++) {
        source = (vxs_stream_source){.size = sizeof source, .head = made.file.items, .head_size = size};
        assert_int_equal(vxs_stream_create(&source, NULL, NULL, &stream, NULL), VXS_CORRUPT);
    }
    stream = open_stream(&made, 0, NULL);
    const vxs_focus all = {.radius = INFINITY};
    const size_t size = made.file.count;
    made.file.count = (size_t)head_size;
    assert_int_equal(vxs_stream_update(stream, &all, 1, &error), VXS_IO);
    assert_non_null(strstr(error.message, "could not be read"));
    made.file.count = size;
    assert_ok(stream_settle(stream, &all, 1, NULL));
    check_columns(&made, vxs_stream_get_world(stream), &(rng){8});
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

TEST(regions_wait_for_the_room_that_an_old_world_holds) {
    fixture made = open_fixture(9);
    const vxs_focus all = {.radius = INFINITY};
    vxs_stream *stream = open_stream(&made, made.whole->info.memory_bytes / 2, NULL);
    vxs_focus focus = all;
    focus.at = made.whole->info.min;
    assert_int_equal(stream_settle(stream, &focus, 1, NULL), VXS_TOO_LARGE);
    const vxs_world *held = vxs_stream_get_world(stream);
    vxs_world_hold(held);
    focus = (vxs_focus){made.whole->info.max, REGION_METRES};
    vxs_error error;
    assert_int_equal(stream_settle(stream, &focus, 1, &error), VXS_TOO_LARGE);
    assert_non_null(strstr(error.message, "old worlds hold"));
    vxs_world_release(held);
    assert_ok(stream_settle(stream, &focus, 1, NULL));
    vxs_stream_destroy(stream);
    close_fixture(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_come_within_the_radius_and_go_past_the_margin),
        cmocka_unit_test(memory_stays_within_the_budget_and_the_nearest_regions_win),
        cmocka_unit_test(a_held_world_outlives_its_unloading_and_its_stream),
        cmocka_unit_test(a_network_may_answer_late_out_of_order_or_wrongly),
        cmocka_unit_test(a_damaged_region_is_named_and_the_others_load),
        cmocka_unit_test(a_stream_survives_the_failure_of_each_allocation),
        cmocka_unit_test(a_mappable_file_is_queried_where_it_lies_and_its_loan_ends_once),
        cmocka_unit_test(the_layout_of_images_is_the_one_that_its_number_names),
        cmocka_unit_test(a_small_budget_a_short_head_and_a_failed_read_are_named),
        cmocka_unit_test(regions_wait_for_the_room_that_an_old_world_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
