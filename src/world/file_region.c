// One region, from its stored bytes to its image, and from its columns to those bytes.
#include "base/hash.h"
#include "base/status.h"
#include "world/file.h"

void vxsi_loader_release(const vxs_allocator *allocator, vxsi_loader *loader) {
    vxsi_zstd_release(&loader->zstd);
    vxsi_release(allocator, loader->plain.items);
    vxsi_coder_release(allocator, &loader->coder);
    vxsi_columns_release(allocator, &loader->columns);
    vxsi_encoder_release(allocator, &loader->encoder);
}

/// Replaces a compressed region's bytes with its plain ones.
static vxs_status unpack(const vxs_allocator *allocator, vxsi_loader *self, const vxsi_entry *entry,
                         vxsi_source *bytes) {
    if (entry->compression == VXSI_COMPRESSION_NONE)
        return VXS_OK;
    self->plain.count = 0;
    if (!vxsi_array_reserve(allocator, &self->plain, entry->plain_bytes))
        return VXS_NO_MEMORY;
    self->plain.count = entry->plain_bytes;
    vxs_status status = vxsi_zstd_unpack(&self->zstd, *bytes, &self->plain);
    *bytes = (vxsi_source){self->plain.items, self->plain.count, false};
    return status;
}

static vxs_status read_columns(const vxs_allocator *allocator, vxsi_loader *self, vxsi_expected expected,
                               vxsi_source bytes) {
    vxsi_source body = vxsi_take_part(&bytes, bytes.left - VXSI_FILE_TRAILER_BYTES), streams[VXSI_STREAMS];
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        streams[stream] = vxsi_take_part(&body, vxsi_take_field(&bytes, 4));
    if (!vxsi_source_is_spent(&body))
        return VXS_CORRUPT;
    return vxsi_columns_read(allocator, &self->coder, streams, expected, &self->columns);
}

vxs_status vxsi_region_unpack(const vxs_allocator *allocator, uint32_t shift, uint32_t material_count,
                              const vxsi_entry *entry, const uint8_t *stored, vxsi_loader *loader) {
    vxsi_source bytes = {stored, entry->stored_bytes, false};
    const vxs_status status = unpack(allocator, loader, entry, &bytes);
    return status == VXS_OK
               ? read_columns(allocator, loader, (vxsi_expected){shift, entry->region.spans, material_count}, bytes)
               : status;
}

static bool is_as_listed(const vxsi_region *region, const vxsi_region *listed) {
    return region->hash == listed->hash && region->columns == listed->columns && region->bottom == listed->bottom &&
           region->top == listed->top && memcmp(&region->cells, &listed->cells, sizeof region->cells) == 0;
}

vxs_status vxsi_region_load(const vxs_allocator *allocator, const vxsi_head *head, const vxsi_entry *entry,
                            const uint8_t *stored, vxsi_loader *loader, vxsi_region *region, const char **fault) {
    *region = (vxsi_region){.x = entry->region.x, .z = entry->region.z};
    *fault = "fails its checksum";
    if (XXH3_64bits(stored, entry->stored_bytes) != entry->checksum)
        return VXS_CORRUPT;
    *fault = "does not hold valid columns";
    vxs_status status =
        vxsi_region_unpack(allocator, head->grid.region_shift, head->material_count, entry, stored, loader);
    if (status == VXS_OK)
        status = vxsi_region_encode(allocator, &head->grid, &loader->encoder, &loader->columns, region);
    if (status != VXS_OK || is_as_listed(region, &entry->region))
        return status;
    *fault = "is not what the directory says";
    vxsi_release(allocator, region->image);
    region->image = NULL;
    return VXS_CORRUPT;
}

vxs_status vxsi_fail_region(vxs_error *error, const vxsi_region *region, const char *fault) {
    return vxsi_fail(error, VXS_CORRUPT, "the world file is damaged: region (%d, %d) %s; copy or bake it again",
                     region->x, region->z, fault);
}

void vxsi_saver_release(const vxs_allocator *allocator, vxsi_saver *saver) {
    vxsi_coder_release(allocator, &saver->coder);
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        vxsi_release(allocator, saver->streams[stream].bytes.items);
    vxsi_release(allocator, saver->stored.bytes.items);
    vxsi_zstd_release(&saver->zstd);
}

/// Lays the streams end to end in `stored`, and then their sizes. Each is a frame of its own, to get its own
/// statistics.
static vxs_status store_streams(vxsi_saver *self, bool compress) {
    uint32_t sizes[VXSI_STREAMS];
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        sizes[stream] = (uint32_t)self->streams[stream].bytes.count;
    vxsi_bytes trailer = {(uint8_t *)sizes, sizeof sizes, sizeof sizes};
    vxs_status status = VXS_OK;
    self->stored.bytes.count = 0;
    for (int stream = 0; stream <= VXSI_STREAMS && status == VXS_OK; stream++) {
        const vxsi_bytes *part = stream < VXSI_STREAMS ? &self->streams[stream].bytes : &trailer;
        if (compress && part->count)
            status = vxsi_zstd_pack(&self->zstd, part, &self->stored);
        else
            vxsi_put_bytes(&self->stored, part->items, part->count);
    }
    return self->stored.failed ? VXS_NO_MEMORY : status;
}

vxs_status vxsi_region_store(const vxs_allocator *allocator, vxsi_saver *saver, const vxsi_region *region,
                             const vxsi_columns *columns, bool compress, vxsi_stored *stored) {
    saver->stored.allocator = allocator;
    if (!vxsi_columns_write(allocator, &saver->coder, columns, saver->streams))
        return VXS_NO_MEMORY;
    size_t plain_bytes = VXSI_FILE_TRAILER_BYTES;
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        plain_bytes += saver->streams[stream].bytes.count;
    compress = compress && vxsi_zstd_can_pack();
    vxs_status status = store_streams(saver, compress);
    if (status == VXS_OK && compress &&
        !vxsi_file_may_unpack(saver->stored.bytes.count, plain_bytes, columns->spans.count)) {
        compress = false;
        status = store_streams(saver, compress);
    }
    const vxsi_bytes *made = &saver->stored.bytes;
    uint8_t *bytes = status == VXS_OK ? vxsi_allocate(allocator, made->count, 1) : NULL;
    if (!bytes)
        return VXS_NO_MEMORY;
    stored->bytes = memcpy(bytes, made->items, made->count);
    stored->entry = (vxsi_entry){
        .region = *region,
        .codec = VXSI_CODEC_COLUMNS,
        .compression = compress ? VXSI_COMPRESSION_ZSTD : VXSI_COMPRESSION_NONE,
        .stored_bytes = (uint32_t)made->count,
        .plain_bytes = (uint32_t)plain_bytes,
        .checksum = XXH3_64bits(bytes, made->count),
    };
    return VXS_OK;
}
