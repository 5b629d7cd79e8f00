// A small world file cannot ask for gigabytes.
#include "base/hash.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/partial.h"
#include "world/file.h"

#include <stdlib.h>

enum { SHIFT = 8, CELLS = 1 << 2 * SHIFT };

static const vxs_allocator heap;

/// Columns that are copies of each other compress to almost nothing, however many spans they have.
static vxsi_entry store_storeys(uint32_t storeys) {
    vxsi_columns columns = {0};
    assert_that(vxsi_columns_reset(&heap, &columns, SHIFT) &&
                    vxsi_array_reserve(&heap, &columns.spans, (size_t)CELLS * storeys),
                "out of memory\n");
    columns.starts.items[0] = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        for (int32_t storey = 0; storey < (int32_t)storeys; storey++)
            columns.spans.items[columns.spans.count++] = (vxsi_span){2 * storey, 2 * storey + 1, 0};
        columns.starts.items[cell + 1] = (uint32_t)columns.spans.count;
    }
    const vxsi_region region = {.spans = CELLS * storeys, .top = 2 * (int32_t)storeys};
    vxsi_saver saver = {0};
    vxsi_stored stored;
    assert_ok(vxsi_region_store(&heap, &saver, &region, &columns, true, &stored));
    free(stored.bytes);
    vxsi_saver_release(&heap, &saver);
    vxsi_columns_release(&heap, &columns);
    return stored.entry;
}

TEST(a_few_compressed_bytes_cannot_claim_millions_of_spans) {
    if (!vxsi_zstd_can_pack())
        skip();
    vxsi_entry entry = store_storeys(16);
    assert_int_equal(entry.compression, VXSI_COMPRESSION_ZSTD);
    entry.region.spans = (1 << 20) + 1024 * entry.stored_bytes;
    assert_ok(vxsi_entry_check(&entry, SHIFT, NULL));
    entry.region.spans++;
    assert_int_equal(vxsi_entry_check(&entry, SHIFT, NULL), VXS_CORRUPT);
}

TEST(a_region_that_truly_has_them_is_stored_plain) {
    const vxsi_entry entry = store_storeys(24);
    assert_int_equal(entry.compression, VXSI_COMPRESSION_NONE);
    assert_ok(vxsi_entry_check(&entry, SHIFT, NULL));
}

TEST(a_stream_of_unknown_size_takes_no_memory_for_bytes_that_are_not_there) {
    enum { SIZES_AT = 24 };
    const vxs_mesh triangle = {(float[]){1, 0, 1, 1, 0, 2, 2, 0, 1}, .vertex_count = 3, .triangle_count = 1};
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){&triangle, .mesh_count = 1}, NULL, NULL, &world, NULL));
    const vxsi_bytes file = file_of(world, NULL, NULL);
    uint64_t head;
    assert_ok(vxs_file_get_head_size(file.items, file.count, &head, NULL));
    head -= VXSI_FILE_CHECKSUM_BYTES;
    memcpy(file.items + head - VXSI_FILE_ENTRY_BYTES + SIZES_AT, (uint32_t[]){1 << 28, 1 << 28}, 8);
    memcpy(file.items + head, &(uint64_t){XXH3_64bits(file.items, (size_t)head)}, VXSI_FILE_CHECKSUM_BYTES);

    test_heap counted = {0};
    const vxs_runtime runtime = heap_runtime(&counted);
    vxs_stream_source source = source_of(&file);
    source.file_size = 0;
    vxs_stream *stream;
    assert_ok(vxs_stream_create(&source, NULL, &runtime, &stream, NULL));
    assert_int_equal(vxs_stream_update(stream, &(vxs_focus){.radius = 10}, 1, NULL), VXS_IO);
    assert_in_range(counted.peak_bytes, 1, 1 << 24);
    vxs_stream_destroy(stream);
    vxs_world_destroy(world);
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_compressed_bytes_cannot_claim_millions_of_spans),
        cmocka_unit_test(a_region_that_truly_has_them_is_stored_plain),
        cmocka_unit_test(a_stream_of_unknown_size_takes_no_memory_for_bytes_that_are_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
