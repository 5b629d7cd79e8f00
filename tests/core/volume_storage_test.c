// A volume's file and its pager, and what becomes of it when they or memory fail.
#include "base/hash.h"
#include "support/heap.h"
#include "support/lump.h"

#include <stdlib.h>
#include <string.h>

static tape save(const vxs_volume *volume) {
    tape file = {0};
    assert_ok(vxs_volume_save(volume, tape_append, &file, NULL));
    return file;
}

static vxs_volume *make_edited(const vxs_volume_options *options, lump *oracle, uint64_t seed, int edits) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(options, &volume, NULL));
    rng random = {seed};
    for (int edit = 0; edit < edits; edit++)
        assert_ok(lump_edit(oracle, volume, &random));
    return volume;
}

TEST(a_file_gives_back_voxels_and_palette) {
    lump *oracle = lump_make();
    vxs_volume *volume = make_edited(NULL, oracle, 1, 30), *loaded;
    vxs_palette palette = *vxs_volume_get_palette(volume);
    palette.swatches[255] = (vxs_swatch){"石", {1, 2, 3, 4}, 0.25f, 0.5f, 0.75f};
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    tape file = save(volume), space = {0};
    const vxs_volume_options options = {sizeof options, 1, tape_pager(&space), {0}};
    assert_ok(vxs_volume_load(file.bytes, file.size, &options, &loaded, NULL));
    lump_check(oracle, loaded);
    assert_memory_equal(vxs_volume_get_palette(loaded), &palette, sizeof palette);
    tape again = save(loaded);
    assert_true(again.size == file.size && memcmp(again.bytes, file.bytes, file.size) == 0);
    vxs_volume_destroy(volume);
    vxs_volume_destroy(loaded);
    free(file.bytes);
    free(again.bytes);
    free(space.bytes);
    free(oracle);
}

TEST(cut_and_flipped_files_are_refused) {
    vxs_volume *volume = make_edited(NULL, NULL, 0, 0), *loaded;
    const vxs_brush ball = {.size = sizeof ball, .shape = VXS_BRUSH_BALL, .material = 1, .radius = 5, .smooth = 1};
    assert_ok(vxs_volume_brush(volume, &ball, NULL));
    tape file = save(volume);
    for (size_t at = 0; at < file.size; at++) {
        assert_int_equal(vxs_volume_load(file.bytes, at, NULL, &loaded, NULL), VXS_CORRUPT);
        file.bytes[at] ^= (uint8_t)(1 << at % 8);
        const vxs_status status = vxs_volume_load(file.bytes, file.size, NULL, &loaded, NULL);
        assert_int_equal(status, at / 4 == 2 ? VXS_UNSUPPORTED : VXS_CORRUPT);
        assert_null(loaded);
        file.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    tape_append(&file, "", 1);
    assert_int_equal(vxs_volume_load(file.bytes, file.size, NULL, &loaded, NULL), VXS_CORRUPT);
    vxs_volume_destroy(volume);
    free(file.bytes);
}

/// Wraps records as docs/format.md says, after a black palette, and loads them.
static vxs_status load_records(const tape *records, vxs_volume **volume) {
    enum { SWATCH = 18, PALETTE = 255 * SWATCH };
    uint8_t palette[PALETTE] = {0};
    for (int at = 0; at < PALETTE; at += SWATCH)
        palette[at] = 1;
    const uint32_t size = PALETTE + (uint32_t)records->size, head[3] = {1, size, size};
    tape file = {0};
    tape_append(&file, "\x89VXV\r\n\x1A\n", 8);
    tape_append(&file, head, sizeof head);
    tape_append(&file, palette, sizeof palette);
    tape_append(&file, records->bytes, records->size);
    const uint64_t checksum = XXH3_64bits_withSeed(file.bytes + 12, file.size - 12, 1);
    tape_append(&file, &checksum, sizeof checksum);
    const vxs_status status = vxs_volume_load(file.bytes, file.size, NULL, volume, NULL);
    free(file.bytes);
    return status;
}

/// A region with one voxel of material 7 and density 5 at (1, 0, 0), in two parts of a branch in the last octant.
static tape handwritten_records(void) {
    tape records = {0};
    const uint8_t first[] = {0, 1, 129, 0, 7, 2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 5},
                  air[2 * (7 + 63)] = {0};
    const uint8_t branch[] = {1, 128, 2, 128, 2, 0, 0, 0, 0, 0, 0}, root[] = {255, 1, 0, 0, 0, 0, 0, 0, 0, 128, 2};
    tape_append(&records, first, sizeof first);
    tape_append(&records, air, sizeof air);
    tape_append(&records, branch, sizeof branch);
    tape_append(&records, root, sizeof root);
    return records;
}

TEST(a_file_written_from_the_specification_loads) {
    tape records = handwritten_records();
    vxs_volume *volume;
    vxs_voxel voxel;
    assert_ok(load_records(&records, &volume));
    assert_ok(vxs_voxel_get(volume, (vxs_coord){33, 0, 0}, &voxel));
    assert_true(voxel.material == 7 && voxel.density == 5 && vxs_volume_get_info(volume).voxels == 2);
    vxs_volume_destroy(volume);
    free(records.bytes);
}

TEST(wrong_records_under_a_right_checksum_do_no_harm) {
    rng random = {2};
    int loads = 0;
    enum { TRIES = 3000 };
    for (int i = 0; i < TRIES; i++) {
        tape records = handwritten_records();
        for (int changes = random_int(&random, 1, 2); changes; changes--) {
            const size_t at = (records.size + (size_t)random_int(&random, 0, 48) - 24) % records.size;
            records.bytes[at] = (uint8_t)(random_int(&random, 0, 255) >> random_int(&random, 0, 7));
        }
        vxs_volume *volume, *again;
        const vxs_status status = load_records(&records, &volume);
        free(records.bytes);
        assert_true(status == VXS_OK || status == VXS_CORRUPT);
        if (status != VXS_OK || loads++ % 8) {
            vxs_volume_destroy(volume);
            continue;
        }
        tape file = save(volume);
        assert_ok(vxs_volume_load(file.bytes, file.size, NULL, &again, NULL));
        assert_int_equal(vxs_volume_get_info(again).hash, vxs_volume_get_info(volume).hash);
        vxs_volume_destroy(volume);
        vxs_volume_destroy(again);
        free(file.bytes);
    }
    assert_in_range(loads, TRIES / 20, TRIES - TRIES / 20);
}

/// An edit, or else a call that only reads.
static vxs_status attempt(vxs_volume *volume, uint64_t step) {
    uint8_t coarse[8 * 8 * 8];
    tape file = {0};
    vxs_voxel_hit hit;
    vxs_status status;
    switch (step % 8) {
    case 3:
        return vxs_voxels_read_level(volume, 3, (vxs_extent){{-4, -4, -4}, {4, 4, 4}}, coarse, NULL, NULL);
    case 5:
        return vxs_volume_cast_ray(volume, (vxs_point){-40, 9, -30}, (vxs_point){40, -9, 30}, &hit);
    case 7:
        status = vxs_volume_save(volume, tape_append, &file, NULL);
        free(file.bytes);
        return status;
    default:
        return lump_edit(NULL, volume, &(rng){step});
    }
}

/// Lets calls fail ever later in each step, until it succeeds. The result must be that of a volume without failures.
static void fail_in_turn(bool pager_fails) {
    test_heap heap = {0};
    tape space = {0};
    const vxs_volume_options options = {sizeof options, 30000, tape_pager(&space), heap_runtime(&heap).allocator};
    vxs_volume *volume = make_edited(&options, NULL, 0, 0), *steady = make_edited(NULL, NULL, 0, 0);
    int failures = 0;
    for (uint64_t step = 0; step < 16; step++) {
        for (long call = 1;; call++, failures++) {
            heap.failing_call = pager_fails ? 0 : heap.calls + call;
            space.failing_call = pager_fails ? space.calls + call : 0;
            const vxs_status status = attempt(volume, step);
            if (status == VXS_OK)
                break;
            assert_int_equal(status, pager_fails ? VXS_IO : VXS_NO_MEMORY);
            assert_int_equal(vxs_volume_get_info(volume).hash, vxs_volume_get_info(steady).hash);
        }
        assert_ok(attempt(steady, step));
        assert_int_equal(vxs_volume_get_info(volume).memory_bytes, heap.live_bytes);
    }
    heap.failing_call = space.failing_call = 0;
    lump *oracle = lump_make();
    assert_ok(vxs_voxels_read(steady, LUMP_EXTENT, oracle->materials, oracle->densities, NULL));
    lump_check(oracle, volume);
    vxs_volume_destroy(volume);
    vxs_volume_destroy(steady);
    assert_true(heap.live_blocks == 0 && failures > 40);
    free(space.bytes);
    free(oracle);
}

TEST(a_failing_allocation_changes_nothing) {
    fail_in_turn(false);
}

TEST(a_failing_pager_changes_nothing) {
    fail_in_turn(true);
}

TEST(a_failing_load_leaks_nothing_and_closes_its_pager) {
    vxs_volume *volume = make_edited(NULL, NULL, 3, 2), *loaded;
    tape file = save(volume), refusing = {.failing_call = 3};
    assert_int_equal(vxs_volume_save(volume, tape_append, &refusing, NULL), VXS_IO);
    vxs_status status = VXS_NO_MEMORY;
    for (long call = 1; status == VXS_NO_MEMORY; call++) {
        test_heap heap = {.failing_call = call};
        tape space = {0};
        const vxs_volume_options options = {sizeof options, 0, tape_pager(&space), heap_runtime(&heap).allocator};
        status = vxs_volume_load(file.bytes, file.size, &options, &loaded, NULL);
        vxs_volume_destroy(loaded);
        assert_true(heap.live_blocks == 0 && space.closes == 1);
    }
    assert_ok(status);
    vxs_volume_destroy(volume);
    free(file.bytes);
    free(refusing.bytes);
}

TEST(the_pagers_space_is_used_again_and_checked) {
    tape space = {0};
    const vxs_volume_options options = {sizeof options, 1, tape_pager(&space), {0}};
    vxs_volume *volume = make_edited(&options, NULL, 0, 0);
    vxs_brush ball = {.size = sizeof ball, .shape = VXS_BRUSH_BALL, .material = 1, .radius = 20, .smooth = 1};
    size_t first = 0;
    for (int round = 0; round < 30; round++) {
        vxs_volume_clear(volume);
        assert_int_equal(vxs_volume_get_info(volume).paged_bytes, 0);
        ball.from.x = 0.1 * round;
        assert_ok(vxs_volume_brush(volume, &ball, NULL));
        first = round ? first : space.size;
    }
    assert_in_range(space.size, 1, 4 * first);
    memset(space.bytes, 1, space.size);
    vxs_voxel voxel;
    assert_int_equal(vxs_voxel_get(volume, (vxs_coord){-1, -1, -1}, &voxel), VXS_CORRUPT);
    vxs_volume_destroy(volume);
    free(space.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_back_voxels_and_palette),
        cmocka_unit_test(cut_and_flipped_files_are_refused),
        cmocka_unit_test(a_file_written_from_the_specification_loads),
        cmocka_unit_test(wrong_records_under_a_right_checksum_do_no_harm),
        cmocka_unit_test(a_failing_allocation_changes_nothing),
        cmocka_unit_test(a_failing_pager_changes_nothing),
        cmocka_unit_test(a_failing_load_leaks_nothing_and_closes_its_pager),
        cmocka_unit_test(the_pagers_space_is_used_again_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
