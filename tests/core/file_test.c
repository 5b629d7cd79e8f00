// The world file: round trips, damage, and files whose checksums hold but whose content is wrong.
#include "base/hash.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/model.h"
#include "support/partial.h"
#include "support/shapes.h"
#include "support/shuffle.h"
#include "world/file.h"
#include "world/file_zstd.h"

#include <stdlib.h>

// Places in a file with the materials of `shapes`, and in an entry of its directory.
enum { VERSION = 16, SIDE = 20, CELL = 24, FRAME = 40, MATERIALS = 44, REGIONS = 48, FIRST_NAME = 58, DIRECTORY = 83 };
enum { AT_X = 0, AT_CODEC = 8, AT_SPANS = 12, AT_OFFSET = 16, AT_STORED = 24, AT_PLAIN = 28, AT_CHECKSUM = 32 };

static const vxs_allocator plain_allocator;
static const vxs_save_options uncompressed = {sizeof uncompressed, .uncompressed = 1};

/// A floor, a ramp of another material and a deck, in two regions.
static vxs_world *bake_yard(void) {
    shapes scene = {0};
    shapes_sheet(&scene, -1, 0, 4, 2, 0);
    shapes_box(&scene, 0.5, 3, 0.5, 2.5, 3.2, 2);
    scene.material = 2;
    shapes_wedge(&scene, 1.2, 0, 0, 3.5, 0, 1, 1.5);
    vxs_world *world;
    assert_ok(
        shapes_bake_with(&scene, &(vxs_bake_options){sizeof(vxs_bake_options), 32, .cell = 0.5}, NULL, &world, NULL));
    shapes_release(&scene);
    return world;
}

static vxsi_bytes save_yard(const vxs_save_options *options) {
    vxs_world *world = bake_yard();
    vxsi_bytes file = file_of(world, options, NULL);
    vxs_world_destroy(world);
    return file;
}

/// Destroys `world`.
static void check_round_trip(vxs_world *world, rng *random) {
    const vxs_runtime shuffled = {.size = sizeof shuffled, .jobs = shuffled_jobs(random)};
    for (uint32_t plain = 0; plain < 2; plain++) {
        const vxs_save_options options = {sizeof options, .uncompressed = plain};
        vxsi_bytes file = file_of(world, &options, NULL);
        vxs_world *loaded;
        assert_ok(vxs_world_load(file.items, file.count, &shuffled, &loaded, NULL));
        assert_int_equal(loaded->info.hash, world->info.hash);
        assert_int_equal(loaded->info.spans, world->info.spans);
        vxsi_bytes again = file_of(loaded, &options, &shuffled);
        assert_int_equal(again.count, file.count);
        assert_memory_equal(again.items, file.items, file.count);
        vxs_world_destroy(loaded);
        free(file.items);
        free(again.items);
    }
    vxs_world_destroy(world);
}

TEST(a_world_comes_back_the_same_and_saves_to_the_same_bytes_on_any_workers) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        model town = model_random(&random, 70);
        check_round_trip(model_world(&town, 32U << seed % 4, NULL), &random);
        model_destroy(&town);
        shapes scene = {0};
        shapes_rubble(&scene, &random, 30 * (uint32_t)seed, 20, 5);
        if (seed % 2)
            shapes_wedge(&scene, -9, -671000, -9, 9, -670000, 671000, 9);
        check_round_trip(shapes_bake(&scene), &random);
    }
}

TEST(a_region_that_compresses_past_the_limit_still_comes_back) {
    shapes scene = {0};
    for (int storey = 0; storey < 220000; storey++)
        shapes_triangle(&scene, (vxs_point){0, storey, 0}, (vxs_point){0, storey, 0.2}, (vxs_point){0.2, storey, 0});
    check_round_trip(shapes_bake(&scene), &(rng){1});
}

TEST(a_flat_level_costs_almost_nothing) {
    if (!vxsi_zstd_can_pack())
        skip();
    shapes scene = {0};
    for (int storey = 0; storey < 5; storey++)
        shapes_box(&scene, 0, 3 * storey, 0, 64, 3 * storey + 0.3, 64);
    vxs_world *world = shapes_bake(&scene);
    vxsi_bytes file = file_of(world, NULL, NULL);
    assert_in_range(file.count, 1, 400);
    free(file.items);
    vxs_world_destroy(world);
}

/// Loads a copy of just that size, so that a read past its end is caught. Returns the error.
static vxs_error try_load(const uint8_t *bytes, size_t size, vxs_world **kept) {
    test_heap heap = {0};
    vxs_runtime runtime = heap_runtime(&heap);
    uint8_t *copy = vxsi_allocate(&plain_allocator, size, 1);
    assert_that(copy, "no memory");
    vxs_world *world;
    vxs_error error = {0};
    vxs_status status = vxs_world_load(memcpy(copy, bytes, size), size, kept ? NULL : &runtime, &world, &error);
    assert_true(status == error.status && !world == (status != VXS_OK));
    if (kept)
        *kept = world;
    else
        vxs_world_destroy(world);
    assert_true(heap.live_blocks == 0 && heap.peak_bytes < 2 << 20);
    free(copy);
    return error;
}

TEST(every_cut_and_every_flipped_bit_is_refused) {
    for (int plain = 0; plain < 2; plain++) {
        vxsi_bytes file = save_yard(plain ? &uncompressed : NULL);
        for (size_t at = 0; at < file.count; at++) {
            assert_int_equal(try_load(file.items, at, NULL).status, VXS_CORRUPT);
            for (size_t bit = plain ? at % 8 : 0; bit < 8; bit += plain ? 8 : 1) {
                file.items[at] ^= (uint8_t)(1 << bit);
                assert_int_equal(try_load(file.items, file.count, NULL).status, VXS_CORRUPT);
                file.items[at] ^= (uint8_t)(1 << bit);
            }
        }
        assert_true(vxsi_array_push(&plain_allocator, &file, 0));
        assert_int_equal(try_load(file.items, file.count, NULL).status, VXS_CORRUPT);
        free(file.items);
    }
}

static uint64_t field_at(const uint8_t *bytes, size_t size) {
    return vxsi_take_field(&(vxsi_source){bytes, size, false}, size);
}

/// Writes a field, and makes the head's checksum hold again.
static void forge(vxsi_bytes file, size_t at, uint64_t value, size_t size) {
    memcpy(file.items + at, &value, size);
    size_t end = (size_t)field_at(file.items + VXSI_FILE_HEAD_SIZE_AT, 8) - VXSI_FILE_CHECKSUM_BYTES;
    uint64_t checksum = XXH3_64bits(file.items, end);
    memcpy(file.items + end, &checksum, sizeof checksum);
}

TEST(a_forged_head_is_refused_with_its_cause) {
    const struct {
        size_t at, size;
        uint64_t value;
        vxs_status status;
        const char *words;
    } cases[] = {
        {VERSION, 4, 3, VXS_UNSUPPORTED, "version 3"},
        {DIRECTORY + AT_CODEC, 2, 2, VXS_UNSUPPORTED, "codec 2"},
        {SIDE, 4, 33, VXS_CORRUPT, "grid"},
        {SIDE, 4, 64, VXS_CORRUPT, "region (-1, 0) does not hold valid columns"},
        {CELL, 8, UINT64_MAX, VXS_CORRUPT, "grid"},
        {FRAME, 4, 3, VXS_CORRUPT, "grid"},
        {DIRECTORY - 4, 4, UINT32_MAX, VXS_CORRUPT, "directory"},
        {MATERIALS, 4, 0, VXS_CORRUPT, "materials"},
        {MATERIALS, 4, UINT32_MAX, VXS_CORRUPT, "materials"},
        {FIRST_NAME, 1, 'z', VXS_CORRUPT, "names"},
        {REGIONS, 4, UINT32_MAX, VXS_CORRUPT, "count of regions"},
        {DIRECTORY + AT_X, 4, 0, VXS_CORRUPT, "out of order"},
        {DIRECTORY + AT_X, 4, (uint32_t)INT32_MIN, VXS_CORRUPT, "beyond"},
        {DIRECTORY + AT_OFFSET, 8, UINT64_MAX, VXS_CORRUPT, "out of order"},
        {DIRECTORY + AT_SPANS, 4, 0, VXS_CORRUPT, "claims"},
        {DIRECTORY + AT_SPANS, 4, 1 << 20, VXS_CORRUPT, "valid columns"},
        {DIRECTORY + AT_PLAIN, 4, UINT32_MAX, VXS_CORRUPT, "claims"},
        {DIRECTORY + AT_PLAIN, 4, 3, VXS_CORRUPT, "claims"},
        {DIRECTORY + AT_PLAIN, 4, 500000, VXS_CORRUPT, "damaged"},
    };
    for (size_t index = 0; index < 2 * sizeof cases / sizeof *cases; index++) {
        vxsi_bytes file = save_yard(index % 2 ? &uncompressed : NULL);
        forge(file, cases[index / 2].at, cases[index / 2].value, cases[index / 2].size);
        vxs_error error = try_load(file.items, file.count, NULL);
        assert_that(error.status == cases[index / 2].status && strstr(error.message, cases[index / 2].words),
                    "case %zu gives: %s", index / 2, error.message);
        free(file.items);
    }
}

static void check_columns_are_sound(const vxsi_columns *columns) {
    for (size_t cell = 0; cell + 1 < columns->starts.count; cell++) {
        int32_t below = -VXSI_HEIGHT_LIMIT;
        for (uint32_t index = columns->starts.items[cell]; index < columns->starts.items[cell + 1]; index++) {
            const vxsi_span span = columns->spans.items[index];
            assert_true(below <= span.bottom && span.bottom < span.top && span.top <= VXSI_HEIGHT_LIMIT);
            assert_true(vxsi_traits_flattest_slope(span.traits) <= vxsi_traits_top_slope(span.traits));
            assert_true(vxsi_traits_top_slope(span.traits) <= 90 || !vxsi_traits_is_ground(span.traits));
            assert_true(vxsi_traits_layer(span.traits) <= VXS_LAYER_WATER);
            assert_true(vxsi_traits_material(span.traits) < SHAPES_MATERIALS);
            below = span.top;
        }
    }
}

/// Whether the second region's streams decode, even if not to what the directory says.
static bool decodes_soundly(vxsi_bytes file) {
    const vxs_allocator allocator = {0};
    vxsi_head head;
    assert_ok(vxsi_head_read(&allocator, (vxsi_source){file.items, file.count, false}, &head, NULL));
    const vxsi_entry entry = vxsi_head_entry(&head, 1);
    vxsi_loader loader = {0};
    vxsi_region region;
    const char *fault;
    const vxs_status status =
        vxsi_region_load(&allocator, &head, &entry, file.items + entry.offset, &loader, &region, &fault);
    assert_true(status == VXS_OK || status == VXS_CORRUPT);
    const bool decodes = status == VXS_OK || strstr(fault, "directory");
    if (decodes)
        check_columns_are_sound(&loader.columns);
    vxsi_loader_release(&allocator, &loader);
    free(region.image);
    free(head.materials);
    return decodes;
}

TEST(forged_streams_give_sound_columns_or_a_refusal) {
    const size_t entry = DIRECTORY + VXSI_FILE_ENTRY_BYTES;
    vxsi_bytes file = save_yard(&uncompressed), forged = save_yard(&uncompressed);
    const size_t start = (size_t)field_at(file.items + entry + AT_OFFSET, 8), size = file.count - start;
    rng random = {1};
    int accepted = 0;
    for (int round = 0; round < 4000; round++) {
        memcpy(forged.items, file.items, file.count);
        // The kinds of the yard's own rows, or the streams after all the kinds.
        size_t at =
            (size_t)(round % 4 ? random_int(&random, 32 * 32, (int32_t)size - 1) : random_int(&random, 0, 4 * 32));
        for (int32_t left = round % 8 == 7 ? 5 : 1; left > 0 && at < size; left--)
            forged.items[start + at++] = (uint8_t)random_int(&random, 0, round % 3 ? 255 : 31);
        forge(forged, entry + AT_CHECKSUM, XXH3_64bits(forged.items + start, size), 8);
        accepted += decodes_soundly(forged);
    }
    assert_in_range(accepted, 100, 3000);
    free(file.items);
    free(forged.items);
}

TEST(columns_that_no_bake_could_make_are_refused) {
    const uint32_t sloping = vxsi_traits_make(0, 9, 9);
    const vxsi_span sound = {0, 10, 0}, faulty[] = {
                                            {10, 20, 0},
                                            {10, 20, sloping},
                                            {5, 20, sloping},
                                            {-9, -5, 0},
                                            {20, 20, 0},
                                            {20, VXSI_HEIGHT_LIMIT + 1, sloping},
                                            {20, 30, vxsi_traits_make(1, 0, 0)},
                                            {20, 30, vxsi_traits_make(1, 9, 9)},
                                            {20, 30, vxsi_traits_make(0, 91, 0)},
                                            {20, 30, vxsi_traits_make(0, 5, 6)},
                                            {20, 30, 3 << VXSI_LAYER_SHIFT},
                                            {11, VXSI_HEIGHT_LIMIT, sloping}, // This last one is sound.
                                        };
    const size_t count = sizeof faulty / sizeof *faulty;
    uint32_t starts[32 * 32 + 1];
    for (size_t cell = 0; cell <= 32 * 32; cell++)
        starts[cell] = cell ? 2 : 0;
    vxsi_coder coder = {0};
    vxsi_columns read = {0};
    for (size_t index = 0; index < count; index++) {
        vxsi_span spans[] = {sound, faulty[index]};
        const vxsi_columns columns = {{starts, 32 * 32 + 1, 0}, {spans, 2, 0}, 5};
        vxsi_sink sinks[VXSI_STREAMS] = {0};
        vxsi_source sources[VXSI_STREAMS];
        assert_true(vxsi_columns_write(&plain_allocator, &coder, &columns, sinks));
        for (int stream = 0; stream < VXSI_STREAMS; stream++)
            sources[stream] = (vxsi_source){sinks[stream].bytes.items, sinks[stream].bytes.count, false};
        vxs_status status = vxsi_columns_read(&plain_allocator, &coder, sources, (vxsi_expected){5, 2, 1}, &read);
        assert_that(status == (index + 1 < count ? VXS_CORRUPT : VXS_OK), "case %zu", index);
        for (int stream = 0; stream < VXSI_STREAMS; stream++)
            free(sinks[stream].bytes.items);
    }
    vxsi_coder_release(&plain_allocator, &coder);
    vxsi_columns_release(&plain_allocator, &read);
}

static bool refuse_to_write(void *user, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return --*(int *)user > 0;
}

static bool cancel(void *user, double fraction) {
    (void)user;
    return fraction < 0.5;
}

TEST(a_failed_writer_or_a_cancel_ends_the_call) {
    vxs_world *world = bake_yard(), *loaded;
    for (int failing = 1; failing <= 3; failing++) {
        int calls_left = failing;
        assert_int_equal(vxs_world_save(world, NULL, NULL, refuse_to_write, &calls_left, NULL), VXS_IO);
        assert_int_equal(calls_left, 0);
    }
    const vxs_runtime runtime = {.size = sizeof runtime, .progress = {cancel, NULL}};
    int calls_left = 1;
    assert_int_equal(vxs_world_save(world, NULL, &runtime, refuse_to_write, &calls_left, NULL), VXS_CANCELLED);
    vxsi_bytes file = file_of(world, NULL, NULL);
    assert_int_equal(vxs_world_load(file.items, file.count, &runtime, &loaded, NULL), VXS_CANCELLED);
    assert_int_equal(vxs_world_load(NULL, 0, NULL, &loaded, NULL), VXS_CORRUPT);
    free(file.items);
    vxs_world_destroy(world);
}

TEST(any_allocation_may_fail) {
    vxs_world *world = bake_yard(), *loaded = NULL;
    for (long failing = 1; !loaded; failing++) {
        test_heap heap = {.failing_call = failing};
        vxs_runtime runtime = heap_runtime(&heap);
        vxsi_sink file = {.allocator = &plain_allocator};
        vxs_status status = vxs_world_save(world, NULL, &runtime, file_append, &file, NULL);
        if (status == VXS_OK)
            status = vxs_world_load(file.bytes.items, file.bytes.count, &runtime, &loaded, NULL);
        assert_int_equal(status, heap.calls < failing ? VXS_OK : VXS_NO_MEMORY);
        vxs_world_destroy(loaded);
        assert_int_equal(heap.live_blocks, 0);
        free(file.bytes.items);
    }
    vxs_world_destroy(world);
}

TEST(a_stored_file_of_version_1_still_loads) {
    // The yard, compressed.
    static const uint8_t stored[] = {
        0x89, 0x56, 0x58, 0x53, 0x0D, 0x0A, 0x1A, 0x0A, 0xE3, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00,
        0x00, 0x00, 0x20, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xE0, 0x3F, 0x7B, 0x14, 0xAE, 0x47,
        0xE1, 0x7A, 0x84, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x03, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x01, 0x00, 0x65, 0x61, 0x72, 0x74, 0x68, 0x00, 0x02, 0x00, 0x6C, 0x61, 0x76, 0x61, 0x00, 0x04,
        0x00, 0x73, 0x74, 0x6F, 0x6E, 0x65, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFF, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00,
        0x00, 0x01, 0x00, 0x01, 0x00, 0x08, 0x00, 0x00, 0x00, 0xE3, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x46,
        0x00, 0x00, 0x00, 0x1A, 0x04, 0x00, 0x00, 0xF9, 0x06, 0x28, 0x81, 0x91, 0x7C, 0xEA, 0x99, 0x02, 0x4D, 0x91,
        0x8E, 0x48, 0xC2, 0x23, 0xD4, 0x08, 0x00, 0x00, 0x00, 0x1E, 0x00, 0x1F, 0x03, 0xFF, 0xFF, 0xFF, 0xFF, 0x00,
        0x00, 0x00, 0x00, 0x64, 0x02, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x01,
        0x00, 0x31, 0x00, 0x00, 0x00, 0x29, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xD0, 0x00, 0x00, 0x00, 0x82,
        0x04, 0x00, 0x00, 0x8E, 0xD5, 0x69, 0xBB, 0xD4, 0xC8, 0x4F, 0x22, 0x4B, 0x3F, 0x73, 0x00, 0xE5, 0x71, 0xE2,
        0x73, 0x20, 0x00, 0x00, 0x00, 0x00, 0x00, 0x07, 0x03, 0xFF, 0xFF, 0xFF, 0xFF, 0x40, 0x01, 0x00, 0x00, 0x1C,
        0x04, 0x00, 0x00, 0x54, 0x97, 0x53, 0xE2, 0x10, 0x65, 0xA5, 0x1A, 0x28, 0xB5, 0x2F, 0xFD, 0x60, 0x00, 0x03,
        0xBD, 0x00, 0x00, 0x38, 0x00, 0x05, 0x02, 0x00, 0x01, 0x01, 0x00, 0x05, 0x00, 0x5F, 0x41, 0x05, 0x1D, 0x4A,
        0x02, 0xE0, 0x1E, 0xE0, 0x1E, 0x6E, 0x77, 0x05, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x06, 0x31, 0x00, 0x00, 0x01,
        0x01, 0x00, 0x00, 0x00, 0x00, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x14, 0x6D, 0x00, 0x00, 0x38, 0x00, 0x04, 0x00,
        0x06, 0x00, 0x00, 0x00, 0x01, 0x00, 0x07, 0x18, 0x02, 0x28, 0xB5, 0x2F, 0xFD, 0x60, 0x00, 0x03, 0x5D, 0x01,
        0x00, 0xC8, 0x05, 0x02, 0x18, 0x08, 0x08, 0x08, 0x08, 0x07, 0x00, 0x01, 0x05, 0x0D, 0x0D, 0x0A, 0x0E, 0x08,
        0x01, 0x00, 0x01, 0x01, 0x02, 0x02, 0x02, 0x06, 0x02, 0x06, 0x00, 0x7D, 0x71, 0x15, 0x00, 0x8B, 0x0E, 0xC5,
        0x41, 0xA8, 0x00, 0x83, 0xFA, 0xD4, 0xE0, 0x08, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x0F, 0x79, 0x00, 0x00, 0x77,
        0xF7, 0xDE, 0x55, 0x54, 0x75, 0x5D, 0x55, 0x55, 0xD5, 0x77, 0xFF, 0xDD, 0x55, 0x55, 0x28, 0xB5, 0x2F, 0xFD,
        0x20, 0x13, 0x99, 0x00, 0x00, 0x1C, 0x30, 0x2A, 0x30, 0x30, 0x30, 0x30, 0x04, 0x30, 0x04, 0x2F, 0x30, 0x30,
        0x1B, 0x45, 0x9D, 0x01, 0x17, 0x3D, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x01, 0x09, 0x00, 0x00, 0x08, 0x28, 0xB5,
        0x2F, 0xFD, 0x20, 0x4B, 0xBD, 0x01, 0x00, 0x24, 0x02, 0x01, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x02, 0x00,
        0xDA, 0x04, 0x80, 0x05, 0xD8, 0x02, 0x01, 0x02, 0x00, 0x00, 0x10, 0xDA, 0x04, 0xFE, 0x04, 0x00, 0x00, 0x0F,
        0x25, 0x00, 0x00, 0x00, 0x26, 0x26, 0x26, 0x07, 0x00, 0x42, 0x28, 0xC1, 0xD5, 0x2D, 0x96, 0x22, 0xBF, 0x32,
        0xCC, 0x66, 0x3C, 0x10, 0x0D, 0x57, 0x81, 0x03, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 0x14, 0xA1, 0x00, 0x00, 0x00,
        0x04, 0x00, 0x00, 0x0F, 0x00, 0x00, 0x00, 0x13, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x4B, 0x00, 0x00,
        0x00,
    };
    vxs_world *want = bake_yard(), *got;
    vxs_error error = try_load(stored, sizeof stored, &got);
    if (vxsi_zstd_can_pack())
        assert_that(got && got->info.hash == want->info.hash, "it is another world, or: %s", error.message);
    else
        assert_true(error.status == VXS_UNSUPPORTED && strstr(error.message, "zstd"));
    vxs_world_destroy(got);
    vxs_world_destroy(want);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_comes_back_the_same_and_saves_to_the_same_bytes_on_any_workers),
        cmocka_unit_test(a_region_that_compresses_past_the_limit_still_comes_back),
        cmocka_unit_test(a_flat_level_costs_almost_nothing),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(a_forged_head_is_refused_with_its_cause),
        cmocka_unit_test(forged_streams_give_sound_columns_or_a_refusal),
        cmocka_unit_test(columns_that_no_bake_could_make_are_refused),
        cmocka_unit_test(a_failed_writer_or_a_cancel_ends_the_call),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_stored_file_of_version_1_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
