#include "base/hash.h"
#include "base/jobs.h"
#include "base/status.h"
#include "world/file.h"

/// One worker's memory, reused from region to region.
typedef struct saver {
    vxsi_columns columns;
    vxsi_coder coder;
    vxsi_sink streams[VXSI_STREAMS], stored;
    vxsi_zstd zstd;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} saver;

typedef struct stored_region {
    vxsi_entry entry;
    uint8_t *bytes;
} stored_region;

typedef struct save_job {
    const vxs_allocator *allocator;
    const vxs_world *world;
    bool compress, is_mappable;
    saver *savers;
    stored_region *regions;
} save_job;

/// Lays the streams end to end in `stored`, and then their sizes. Each is a frame of its own, to get its own
/// statistics.
static vxs_status store_streams(saver *self, bool compress) {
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

static vxs_status save_region(void *data, uint32_t index, uint32_t worker) {
    const save_job *job = data;
    const vxsi_region *region = &job->world->regions[index];
    saver *self = &job->savers[worker];
    self->stored.allocator = job->allocator;
    if (vxsi_region_decode(job->allocator, &job->world->view.grid, region, &self->columns) != VXS_OK ||
        !vxsi_columns_write(job->allocator, &self->coder, &self->columns, self->streams))
        return VXS_NO_MEMORY;
    size_t plain_bytes = VXSI_FILE_TRAILER_BYTES;
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        plain_bytes += self->streams[stream].bytes.count;
    bool compress = job->compress;
    vxs_status status = store_streams(self, compress);
    if (status == VXS_OK && plain_bytes > vxsi_file_unpacked_limit(self->stored.bytes.count)) {
        compress = false;
        status = store_streams(self, compress);
    }
    const vxsi_bytes *stored = &self->stored.bytes;
    uint8_t *bytes = status == VXS_OK ? vxsi_allocate(job->allocator, stored->count, 1) : NULL;
    if (!bytes)
        return VXS_NO_MEMORY;
    job->regions[index].bytes = memcpy(bytes, stored->items, stored->count);
    job->regions[index].entry = (vxsi_entry){
        .region = *region,
        .codec = VXSI_CODEC_COLUMNS,
        .compression = compress ? VXSI_COMPRESSION_ZSTD : VXSI_COMPRESSION_NONE,
        .stored_bytes = (uint32_t)stored->count,
        .plain_bytes = (uint32_t)plain_bytes,
        .checksum = XXH3_64bits(bytes, stored->count),
    };
    return VXS_OK;
}

static vxs_status save_regions(const vxs_runtime *runtime, save_job *job) {
    job->savers = vxsi_allocate_zeroed(job->allocator, runtime->jobs.workers, sizeof *job->savers);
    if (!job->savers)
        return VXS_NO_MEMORY;
    vxs_status status = vxsi_run_tasks(runtime, save_region, job, job->world->region_count, (vxsi_stage){0, 1});
    for (saver *self = job->savers; self < job->savers + runtime->jobs.workers; self++) {
        vxsi_columns_release(job->allocator, &self->columns);
        vxsi_coder_release(job->allocator, &self->coder);
        for (int stream = 0; stream < VXSI_STREAMS; stream++)
            vxsi_release(job->allocator, self->streams[stream].bytes.items);
        vxsi_release(job->allocator, self->stored.bytes.items);
        vxsi_zstd_release(&self->zstd);
    }
    vxsi_release(job->allocator, job->savers);
    return status;
}

static void put_entry(vxsi_sink *head, const vxsi_entry *entry, uint32_t region_shift) {
    const vxsi_region *region = &entry->region;
    const int32_t cells[] = {region->cells.min_x, region->cells.min_z, region->cells.max_x, region->cells.max_z};
    vxsi_put_field(head, (uint32_t)region->x, 4);
    vxsi_put_field(head, (uint32_t)region->z, 4);
    vxsi_put_field(head, entry->codec, 2);
    vxsi_put_field(head, entry->compression, 2);
    vxsi_put_field(head, region->spans, 4);
    vxsi_put_field(head, entry->offset, 8);
    vxsi_put_field(head, entry->stored_bytes, 4);
    vxsi_put_field(head, entry->plain_bytes, 4);
    vxsi_put_field(head, entry->checksum, 8);
    vxsi_put_field(head, region->hash, 8);
    vxsi_put_field(head, region->columns, 4);
    for (size_t index = 0; index < sizeof cells / sizeof *cells; index++)
        vxsi_put_field(head, vxsi_low_bits((uint32_t)cells[index], region_shift), 1);
    vxsi_put_field(head, (uint32_t)region->bottom, 4);
    vxsi_put_field(head, (uint32_t)region->top, 4);
    vxsi_put_field(head, region->image_bytes, 4);
}

static void put_head(vxsi_sink *head, const save_job *job) {
    const vxs_world *world = job->world;
    const vxsi_grid *grid = &world->view.grid;
    vxsi_put_bytes(head, VXSI_FILE_MAGIC, VXSI_FILE_MAGIC_BYTES);
    vxsi_put_field(head, 0, 8); // The head's size, once it is known.
    vxsi_put_field(head, VXSI_FILE_VERSION, 4);
    vxsi_put_field(head, 1U << grid->region_shift, 4);
    vxsi_put_bytes(head, &grid->cell, 8);
    vxsi_put_bytes(head, &grid->height_step, 8);
    vxsi_put_field(head, world->material_count, 4);
    vxsi_put_field(head, world->region_count, 4);
    vxsi_put_field(head, job->is_mappable ? VXSI_IMAGE_LAYOUT : 0, 4);
    for (const vxs_material *material = world->materials; material < world->materials + world->material_count;
         material++) {
        vxsi_put_field(head, material->flags, 2);
        vxsi_put_bytes(head, material->name, strlen(material->name) + 1);
    }
    const uint64_t size =
        head->bytes.count + (uint64_t)world->region_count * VXSI_FILE_ENTRY_BYTES + VXSI_FILE_CHECKSUM_BYTES;
    uint64_t offset = size;
    for (stored_region *region = job->regions; region < job->regions + world->region_count; region++) {
        region->entry.offset = offset;
        offset += region->entry.stored_bytes;
        put_entry(head, &region->entry, grid->region_shift);
    }
    if (head->failed)
        return;
    memcpy(head->bytes.items + VXSI_FILE_HEAD_SIZE_AT, &size, sizeof size);
    vxsi_put_field(head, XXH3_64bits(head->bytes.items, head->bytes.count), VXSI_FILE_CHECKSUM_BYTES);
}

/// `offset` is the number of bytes that have been written.
static bool write_images(const vxs_world *world, uint64_t offset, vxs_writer *write, void *user) {
    static const uint8_t zeros[VXSI_FILE_IMAGE_ALIGNMENT];
    const size_t gap = (size_t)(vxsi_file_align(offset) - offset);
    bool written = !gap || write(user, zeros, gap);
    for (uint32_t index = 0; index < world->region_count && written; index++) {
        const vxsi_region *region = &world->regions[index];
        const uint64_t checksum = XXH3_64bits(region->image, region->image_bytes);
        const size_t size = (size_t)vxsi_file_slot_bytes(region->image_bytes) - region->image_bytes;
        uint8_t tail[VXSI_FILE_IMAGE_ALIGNMENT + sizeof checksum] = {0};
        memcpy(tail + size - sizeof checksum, &checksum, sizeof checksum);
        written = write(user, region->image, region->image_bytes) && write(user, tail, size);
    }
    return written;
}

static vxs_status write_file(const save_job *job, vxs_writer *write, void *user) {
    vxsi_sink head = {.allocator = job->allocator};
    put_head(&head, job);
    bool written = !head.failed && write(user, head.bytes.items, head.bytes.count);
    uint64_t offset = head.bytes.count;
    vxsi_release(job->allocator, head.bytes.items);
    for (uint32_t index = 0; index < job->world->region_count && written; index++) {
        written = write(user, job->regions[index].bytes, job->regions[index].entry.stored_bytes);
        offset += job->regions[index].entry.stored_bytes;
    }
    written = written && (!job->is_mappable || write_images(job->world, offset, write, user));
    return written ? VXS_OK : head.failed ? VXS_NO_MEMORY : VXS_IO;
}

vxs_status vxs_world_save(const vxs_world *world, const vxs_save_options *options, const vxs_runtime *runtime,
                          vxs_writer *write, void *user, vxs_error *error) {
    vxs_save_options known = {0};
    if (!world || !write)
        return vxsi_fail(error, VXS_INVALID, "saving needs a world and a writer");
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_save_options)");
    if (world->region_count < world->place_count)
        return vxsi_fail(error, VXS_NOT_LOADED, "only %u of the world's %u regions are loaded, so it cannot be saved",
                         world->region_count, world->place_count);
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    save_job job = {
        .allocator = &lent.allocator,
        .world = world,
        .compress = vxsi_zstd_is_present() && !known.uncompressed,
        .is_mappable = known.mappable != 0,
        .regions = vxsi_allocate_zeroed(&lent.allocator, world->region_count, sizeof *job.regions),
    };
    if (!job.regions)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    status = save_regions(&lent, &job);
    if (status == VXS_OK)
        status = write_file(&job, write, user);
    for (uint32_t index = 0; index < world->region_count; index++)
        vxsi_release(&lent.allocator, job.regions[index].bytes);
    vxsi_release(&lent.allocator, job.regions);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
