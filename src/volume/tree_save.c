#include "volume/tree_file.h"

enum { CHUNK_FULL = 1 << 17 }; // The largest record fits in what is then left.

typedef struct numbered {
    vxsi_child child;
    uint32_t number;
} numbered;

typedef struct saving {
    vxsi_family *family;
    vxs_writer *write;
    void *user;
    bool writer_failed;
    vxsi_sink plain, chunk;
    vxsi_zstd zstd;
    uint64_t checksum;
    numbered *numbers; // A hash table of the nodes that are written.
    size_t table_size;
    uint32_t count;
} saving;

static vxs_status emit(saving *work, const void *bytes, size_t size) {
    work->writer_failed = !work->write(work->user, bytes, size);
    return work->writer_failed ? VXS_IO : VXS_OK;
}

static vxs_status flush(saving *work) {
    enum { SIZES_BYTES = 8 };
    vxsi_sink *chunk = &work->chunk;
    vxsi_bytes *plain = &work->plain.bytes;
    chunk->bytes.count = 0;
    vxsi_put_field(chunk, 0, SIZES_BYTES);
    if (work->plain.failed || chunk->failed || vxsi_zstd_pack(&work->zstd, plain, chunk) == VXS_NO_MEMORY)
        return VXS_NO_MEMORY;
    if (!vxsi_zstd_can_pack() || chunk->bytes.count - SIZES_BYTES >= plain->count) {
        chunk->bytes.count = SIZES_BYTES;
        vxsi_put_bytes(chunk, plain->items, plain->count);
    }
    const uint32_t sizes[2] = {(uint32_t)plain->count, (uint32_t)(chunk->bytes.count - SIZES_BYTES)};
    memcpy(chunk->bytes.items, sizes, sizeof sizes);
    for (uint32_t padding = vxsi_volume_chunk_padding(sizes[0], sizes[1]); padding; padding--)
        vxsi_put_field(chunk, 0, 1);
    work->checksum = XXH3_64bits_withSeed(chunk->bytes.items, chunk->bytes.count, work->checksum);
    vxsi_put_field(chunk, work->checksum, sizeof work->checksum);
    plain->count = 0;
    return chunk->failed ? VXS_NO_MEMORY : emit(work, chunk->bytes.items, chunk->bytes.count);
}

static void put_palette(vxsi_sink *sink, const vxs_palette *palette) {
    for (uint32_t material = 1; material < VXSI_MATERIALS; material++) {
        const vxs_swatch *swatch = &palette->swatches[material];
        const float looks[3] = {swatch->roughness, swatch->metalness, swatch->emission};
        vxsi_put_name(sink, swatch->name);
        vxsi_put_bytes(sink, swatch->rgba, sizeof swatch->rgba);
        vxsi_put_bytes(sink, looks, sizeof looks);
    }
}

static void put_leaf(vxsi_sink *sink, const uint8_t *bytes) {
    for (uint32_t brick = 0; brick < VXSI_BRICKS; brick++) {
        const uint32_t brick_slot = vxsi_slot_at(bytes, brick);
        const bool is_mixed = !vxsi_slot_is_uniform(brick_slot);
        vxsi_put_field(sink, is_mixed ? 1 : brick_slot << 8, is_mixed ? 1 : 2);
        if (!is_mixed)
            continue;
        vxsi_brick parts;
        vxsi_brick_open(&parts, bytes, brick_slot);
        for (uint32_t clump = 0; clump < 8; clump++) {
            const uint32_t slot = parts.clumps[clump];
            if (vxsi_slot_is_uniform(slot)) {
                vxsi_put_field(sink, slot << 8, 2);
                continue;
            }
            const uint8_t *record = vxsi_slot_record(parts.bytes, slot);
            vxsi_put_bytes(sink, record, vxsi_record_size(record));
        }
    }
}

/// Its entry, or the empty one where it belongs.
static numbered *find_number(const saving *work, vxsi_child child) {
    size_t index = (size_t)(vxsi_child_node(child)->tally.hash >> 24);
    while (work->numbers[index %= work->table_size].child && work->numbers[index].child != child)
        index++;
    return &work->numbers[index];
}

static void put_parts(saving *work, const vxsi_child *parts) {
    for (uint32_t octant = 0; octant < 8; octant++) {
        const vxsi_child child = parts[octant];
        vxsi_put_count(&work->plain, vxsi_child_is_uniform(child)
                                         ? (uint32_t)child
                                         : VXSI_MATERIALS + work->count - 1 - find_number(work, child)->number);
    }
}

/// Writes each node under these that is not written yet, after its own parts.
static vxs_status save_parts(saving *work, const vxsi_child *parts) {
    for (uint32_t octant = 0; octant < 8; octant++) {
        const vxsi_child child = parts[octant];
        if (vxsi_child_is_uniform(child) || find_number(work, child)->child)
            continue;
        const uint32_t height = vxsi_child_node(child)->height;
        vxs_status status = height ? save_parts(work, vxsi_child_branch(child)->children)
                                   : vxsi_leaf_fetch(work->family, vxsi_child_leaf(child));
        if (status != VXS_OK)
            return status;
        vxsi_put_field(&work->plain, height, 1);
        if (height)
            put_parts(work, vxsi_child_branch(child)->children);
        else
            put_leaf(&work->plain, vxsi_child_leaf(child)->bytes);
        *find_number(work, child) = (numbered){child, work->count++};
        status = work->plain.bytes.count >= CHUNK_FULL ? flush(work) : VXS_OK;
        if (status != VXS_OK)
            return status;
    }
    return VXS_OK;
}

static vxs_status save_all(saving *work, const vxs_volume *volume) {
    const uint8_t version[4] = {VXSI_VOLUME_VERSION};
    if (emit(work, VXSI_VOLUME_MAGIC, VXSI_VOLUME_MAGIC_BYTES) != VXS_OK || emit(work, version, 4) != VXS_OK)
        return VXS_IO;
    put_palette(&work->plain, vxs_volume_get_palette(volume));
    const vxs_status status = save_parts(work, volume->root.octants);
    if (status != VXS_OK)
        return status;
    vxsi_put_field(&work->plain, VXSI_VOLUME_ROOT_TAG, 1);
    vxsi_put_field(&work->plain, volume->root.height, 1);
    put_parts(work, volume->root.octants);
    return flush(work);
}

vxs_status vxs_volume_save(const vxs_volume *volume, vxs_writer *write, void *user, vxs_error *error) {
    const vxs_allocator *allocator = &volume->family->allocator;
    saving work = {.family = volume->family,
                   .write = write,
                   .user = user,
                   .plain.allocator = allocator,
                   .chunk.allocator = allocator,
                   .checksum = VXSI_VOLUME_VERSION,
                   .table_size = 2 * volume->family->nodes + 1};
    work.numbers = vxsi_allocate_zeroed(allocator, work.table_size, sizeof *work.numbers);
    const vxs_status status = work.numbers ? save_all(&work, volume) : VXS_NO_MEMORY;
    vxsi_zstd_release(&work.zstd);
    vxsi_release(allocator, work.numbers);
    vxsi_release(allocator, work.plain.bytes.items);
    vxsi_release(allocator, work.chunk.bytes.items);
    if (work.writer_failed)
        return vxsi_fail(error, VXS_IO, "the volume's file could not be written");
    return vxsi_tree_report(error, status);
}
