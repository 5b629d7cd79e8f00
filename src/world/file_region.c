// One region, from its stored bytes to its image.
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

static bool is_as_listed(const vxsi_region *region, const vxsi_region *listed) {
    return region->hash == listed->hash && region->columns == listed->columns && region->bottom == listed->bottom &&
           region->top == listed->top && memcmp(&region->cells, &listed->cells, sizeof region->cells) == 0;
}

vxs_status vxsi_region_load(const vxs_allocator *allocator, const vxsi_head *head, const vxsi_entry *entry,
                            const uint8_t *stored, vxsi_loader *loader, vxsi_region *region, const char **fault) {
    *region = (vxsi_region){.x = entry->region.x, .z = entry->region.z};
    vxsi_source bytes = {stored, entry->stored_bytes, false};
    *fault = "fails its checksum";
    if (XXH3_64bits(bytes.next, bytes.left) != entry->checksum)
        return VXS_CORRUPT;
    *fault = "does not hold valid columns";
    const vxsi_expected expected = {head->grid.region_shift, entry->region.spans, head->material_count};
    vxs_status status = unpack(allocator, loader, entry, &bytes);
    if (status == VXS_OK)
        status = read_columns(allocator, loader, expected, bytes);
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
