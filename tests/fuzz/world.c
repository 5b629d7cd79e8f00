// A world's file, loaded, borrowed and streamed. An input is a whole file, whose checksums are put right; or its parts,
// from which one is built with a true directory: the head's fields, the annex, and each region's place and streams.
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "world/file.h"

#include <math.h>

enum { MATERIALS_AT = 56, FIELDS_AT = 16, SIDE_AT = 20, COUNTS_AT = 44, ENTRY_CHECKSUM_AT = 32 };
enum { MOST_REGIONS = 4, MOST_SPANS = 1 << 17 };

static uint64_t field_at(vxsi_source bytes, uint64_t at, size_t size) {
    vxsi_take_part(&bytes, at);
    return bytes.failed ? 0 : vxsi_take_field(&bytes, size);
}

/// Does nothing if any of it lies outside the file.
static void put_checksum(vxsi_sink *file, uint64_t at, uint64_t start, uint64_t size) {
    const size_t end = file->bytes.count;
    if (at <= end && end - at >= 8 && start <= end && size <= end - start)
        memcpy(file->bytes.items + at, &(uint64_t){XXH3_64bits(file->bytes.items + start, size)}, 8);
}

static void seal_file(vxsi_sink *file) {
    const vxsi_source whole = source_of(file);
    const uint64_t head_size = field_at(whole, VXSI_FILE_HEAD_SIZE_AT, 8), count = field_at(whole, COUNTS_AT + 4, 4);
    const uint64_t directory = head_size - 8 - count * VXSI_FILE_ENTRY_BYTES;
    if (head_size > whole.left || directory > head_size)
        return;
    uint64_t images_end = whole.left;
    for (uint64_t index = count; index-- > 0;) {
        const uint64_t at = directory + index * VXSI_FILE_ENTRY_BYTES;
        const vxsi_entry entry = vxsi_take_entry(&(vxsi_source){whole.next + at, VXSI_FILE_ENTRY_BYTES, false}, 0);
        put_checksum(file, at + ENTRY_CHECKSUM_AT, entry.offset, entry.stored_bytes);
        const uint64_t image = images_end - vxsi_file_slot_bytes(entry.region.image_bytes);
        if (field_at(whole, COUNTS_AT + 8, 4))
            put_checksum(file, images_end - 8, image, entry.region.image_bytes);
        images_end = image;
    }
    put_checksum(file, head_size - 8, 0, head_size - 8);
}

/// Cuts or pads the kinds and the codes to the sizes that they must have. Returns the number of codes.
static uint32_t put_streams(vxsi_source *input, uint32_t cells, vxsi_sink *plain) {
    uint32_t sizes[VXSI_STREAMS] = {0}, terrain = 0;
    for (int stream = 0; stream < VXSI_STREAMS; stream++) {
        vxsi_source part = next_part(input);
        sizes[stream] = stream == VXSI_STREAM_KINDS   ? cells
                        : stream == VXSI_STREAM_CODES ? terrain
                                                      : (uint32_t)part.left;
        for (uint32_t index = 0; index < sizes[stream]; index++) {
            const uint64_t byte = vxsi_take_field(&part, 1);
            terrain += stream == VXSI_STREAM_KINDS && byte & VXSI_KIND_TERRAIN;
            vxsi_put_field(plain, byte, 1);
        }
    }
    vxsi_put_bytes(plain, sizes, sizeof sizes);
    return terrain;
}

/// Fills in what the directory says of a region's spans, as far as they can be read.
static void describe(const vxsi_head *head, const uint8_t *plain, uint32_t terrain, vxsi_entry *entry) {
    const vxs_allocator *heap = new_sink().allocator;
    const uint32_t shift = head->grid.region_shift;
    vxsi_loader loader = {0};
    vxsi_region *region = &entry->region;
    vxsi_region_unpack(heap, shift, head->material_count, entry, plain, &loader); // It fails, but leaves the lists.
    uint64_t spans = terrain;
    for (uint32_t cell = 0; loader.coder.lists.items && cell < 1U << 2 * shift; cell++)
        spans += loader.coder.lists.items[vxsi_coder_place(&loader.coder, cell % (1U << shift), cell >> shift)].count;
    region->spans = spans < MOST_SPANS ? (uint32_t)spans : MOST_SPANS;
    if (spans && vxsi_region_unpack(heap, shift, head->material_count, entry, plain, &loader) == VXS_OK)
        REQUIRE(vxsi_region_encode(heap, &head->grid, &loader.encoder, &loader.columns, region));
    free(region->image);
    vxsi_loader_release(heap, &loader);
}

static vxsi_entry build_region(vxsi_source *input, const vxsi_head *head, vxsi_sink *regions) {
    const uint32_t shift = head->grid.region_shift;
    vxsi_source place = next_part(input);
    vxsi_entry entry = {.codec = VXSI_CODEC_COLUMNS, .offset = regions->bytes.count, .region.top = 1};
    entry.region.x = (int32_t)vxsi_take_field(&place, 4) % (VXSI_CELL_LIMIT >> shift);
    entry.region.z = (int32_t)vxsi_take_field(&place, 4) % (VXSI_CELL_LIMIT >> shift);
    vxsi_sink plain = new_sink();
    const uint32_t terrain = put_streams(input, 1U << 2 * shift, &plain);
    entry.stored_bytes = entry.plain_bytes = (uint32_t)plain.bytes.count;
    describe(head, fit(&plain), terrain, &entry);
    vxsi_put_bytes(regions, plain.bytes.items, plain.bytes.count);
    drop(&plain);
    return entry;
}

static void build_file(vxsi_source input, vxsi_sink *file) {
    const vxsi_source fields = next_part(&input), annex = next_part(&input);
    vxsi_put_bytes(file, VXSI_FILE_MAGIC "headsize", FIELDS_AT);
    vxsi_put_bytes(file, fields.next, fields.left);
    vxsi_put_field(file, annex.left, 4);
    vxsi_put_bytes(file, annex.next, annex.left);
    vxsi_head head = {.material_count = (uint32_t)field_at(source_of(file), COUNTS_AT, 4) % VXSI_MATERIAL_LIMIT};
    vxsi_source grid = source_of(file);
    vxsi_take_part(&grid, SIDE_AT);
    const uint32_t side = (uint32_t)vxsi_take_field(&grid, 4);
    const double cell = vxsi_take_real(&grid), height_step = vxsi_take_real(&grid);
    if (file->bytes.count < MATERIALS_AT ||
        vxsi_grid_make(cell, height_step, side, (uint32_t)vxsi_take_field(&grid, 4), &head.grid, NULL) != VXS_OK)
        return;
    vxsi_entry entries[MOST_REGIONS] = {0};
    vxsi_sink regions = new_sink();
    while (input.left && head.region_count < MOST_REGIONS)
        entries[head.region_count++] = build_region(&input, &head, &regions);
    const uint64_t head_size = file->bytes.count + head.region_count * VXSI_FILE_ENTRY_BYTES + 8;
    memcpy(file->bytes.items + VXSI_FILE_HEAD_SIZE_AT, &head_size, 8);
    memcpy(file->bytes.items + COUNTS_AT + 4, &head.region_count, 4);
    for (uint32_t index = 0; index < head.region_count; index++) {
        entries[index].offset += head_size;
        vxsi_put_entry(file, &entries[index], head.grid.region_shift);
    }
    vxsi_put_field(file, 0, 8);
    vxsi_put_bytes(file, regions.bytes.items, regions.bytes.count);
    drop(&regions);
}

static bool read_range(void *user, uint64_t offset, void *bytes, size_t size) {
    const vxsi_source *file = user;
    return offset <= file->left && size <= file->left - offset && memcpy(bytes, file->next + offset, size);
}

static void supply(vxs_stream *stream, vxsi_source file) {
    uint32_t count;
    const vxs_stream_request *wanted = vxs_stream_get_requests(stream, &count);
    for (; count; count--, wanted++)
        if (wanted->offset <= file.left && wanted->size <= file.left - wanted->offset)
            succeeds(vxs_stream_supply(stream, wanted->region, file.next + wanted->offset, wanted->size, &failure));
}

/// Probes each world on the way, as those rely on the directory alone. Returns the last one's hash if it is whole.
static uint64_t stream_file(vxsi_source file, bool is_remote) {
    vxs_stream_source source = {sizeof source, read_range, .user = &file};
    if (is_remote)
        source = (vxs_stream_source){sizeof source, .head = file.next, .head_size = file.left};
    const vxs_stream_options options = {sizeof options, .batch = 1};
    vxs_stream *stream;
    if (!succeeds(vxs_stream_create(&source, &options, NULL, &stream, &failure)))
        return 0;
    vxs_status status = VXS_PARTIAL;
    uint64_t hash = 0;
    for (int round = 0; round <= MOST_REGIONS && status == VXS_PARTIAL; round++) {
        status = vxs_stream_update(stream, &(vxs_focus){.radius = INFINITY}, 1, &failure);
        hash = probe_world(vxs_stream_get_world(stream));
        supply(stream, file);
    }
    vxs_stream_update(stream, NULL, 0, &failure);
    vxs_stream_destroy(stream);
    return status == VXS_OK ? hash : 0;
}

static bool run(vxsi_source input) {
    vxsi_sink file = new_sink();
    const bool is_whole = starts_with(input, VXSI_FILE_MAGIC);
    if (is_whole)
        vxsi_put_bytes(&file, input.next, input.left);
    else
        build_file(input, &file);
    seal_file(&file);
    const vxs_loan loan = {fit(&file), .size = file.bytes.count};
    vxs_world *loaded, *borrowed = NULL;
    const bool loads = succeeds(vxs_world_load(loan.bytes, loan.size, NULL, &loaded, &failure));
    if (is_whole)
        CHECK(succeeds(vxs_world_borrow(loan, NULL, NULL, &borrowed, &failure)) == loads);
    const uint64_t streamed = stream_file(source_of(&file), input.left % 2);
    if (loads) {
        const uint64_t hash = probe_world(loaded);
        CHECK((!streamed || streamed == hash) && (!borrowed || probe_world(borrowed) == hash));
        use_world(loaded);
    }
    vxs_world_destroy(loaded), vxs_world_destroy(borrowed);
    drop(&file);
    return loads && streamed;
}

static vxsi_sink save(const vxs_world *world, bool is_plain, bool is_mappable) {
    vxsi_sink file = new_sink();
    const vxs_save_options options = {sizeof options, is_plain, is_mappable};
    REQUIRE(vxs_world_save(world, &options, NULL, append, &file, &failure));
    return file;
}

static void put_part(vxsi_sink *seed, const void *bytes, size_t size) {
    vxsi_put_bytes(seed, bytes, size);
    put_text(seed, BREAK);
}

static void sow_parts(const vxs_world *world, uint32_t first, uint32_t end) {
    vxsi_sink file = save(world, true, false), seed = new_sink();
    const uint8_t *bytes = file.bytes.items;
    vxsi_head head;
    REQUIRE(vxsi_head_read(file.allocator, source_of(&file), &head, &failure));
    put_part(&seed, bytes + FIELDS_AT, (size_t)(head.annex.next - 4 - bytes) - FIELDS_AT);
    put_part(&seed, head.annex.next, head.annex.left);
    for (uint32_t index = first; index < end; index++) {
        const vxsi_entry entry = vxsi_head_entry(&head, index);
        vxsi_source plain = {bytes + entry.offset, entry.plain_bytes, false};
        vxsi_source body = vxsi_take_part(&plain, plain.left - VXSI_FILE_TRAILER_BYTES);
        put_part(&seed, (int32_t[]){entry.region.x, entry.region.z}, 8);
        for (int stream = 0; stream < VXSI_STREAMS; stream++) {
            const vxsi_source part = vxsi_take_part(&body, vxsi_take_field(&plain, 4));
            put_part(&seed, part.next, part.left);
        }
    }
    free(head.materials);
    drop(&file);
    sow(&seed);
}

static void sow_all(void) {
    for (int way = 0; way < 3; way++) {
        vxsi_sink file = save(stage_world, way == 1, way == 2);
        sow(&file);
    }
    for (uint32_t first = 0; first <= 2; first++)
        for (uint32_t end = first + (first < 2); end <= 2; end++)
            sow_parts(stage_world, first, end);
}

const target world_target = {"world", sow_all, run};
