#include "base/hash.h"
#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"
#include "world/file.h"

/// One worker's memory, reused from region to region.
typedef struct workbench {
    vxsi_columns columns;
    vxsi_saver saver;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} workbench;

typedef struct save_job {
    const vxs_allocator *allocator;
    const vxs_world *world;
    bool compress;
    workbench *benches;
    vxsi_stored *regions;
} save_job;

static vxs_status save_region(void *data, uint32_t index, uint32_t worker) {
    const save_job *job = data;
    const vxsi_region *region = &job->world->regions[index];
    workbench *bench = &job->benches[worker];
    if (vxsi_region_decode(job->allocator, &job->world->view.grid, region, &bench->columns) != VXS_OK)
        return VXS_NO_MEMORY;
    return vxsi_region_store(job->allocator, &bench->saver, region, &bench->columns, job->compress,
                             &job->regions[index]);
}

static vxs_status save_regions(const vxs_runtime *runtime, save_job *job) {
    job->benches = vxsi_allocate_zeroed(job->allocator, runtime->jobs.workers, sizeof *job->benches);
    if (!job->benches)
        return VXS_NO_MEMORY;
    vxs_status status = vxsi_run_tasks(runtime, save_region, job, job->world->region_count, (vxsi_stage){0, 1});
    for (workbench *bench = job->benches; bench < job->benches + runtime->jobs.workers; bench++) {
        vxsi_columns_release(job->allocator, &bench->columns);
        vxsi_saver_release(job->allocator, &bench->saver);
    }
    vxsi_release(job->allocator, job->benches);
    return status;
}

void vxsi_put_entry(vxsi_sink *sink, const vxsi_entry *entry, uint32_t region_shift) {
    const vxsi_region *region = &entry->region;
    const int32_t cells[] = {region->cells.min_x, region->cells.min_z, region->cells.max_x, region->cells.max_z};
    vxsi_put_field(sink, (uint32_t)region->x, 4);
    vxsi_put_field(sink, (uint32_t)region->z, 4);
    vxsi_put_field(sink, entry->codec, 2);
    vxsi_put_field(sink, entry->compression, 2);
    vxsi_put_field(sink, region->spans, 4);
    vxsi_put_field(sink, entry->offset, 8);
    vxsi_put_field(sink, entry->stored_bytes, 4);
    vxsi_put_field(sink, entry->plain_bytes, 4);
    vxsi_put_field(sink, entry->checksum, 8);
    vxsi_put_field(sink, region->hash, 8);
    vxsi_put_field(sink, region->columns, 4);
    for (size_t index = 0; index < sizeof cells / sizeof *cells; index++)
        vxsi_put_field(sink, vxsi_low_bits((uint32_t)cells[index], region_shift), 1);
    vxsi_put_field(sink, (uint32_t)region->bottom, 4);
    vxsi_put_field(sink, (uint32_t)region->top, 4);
    vxsi_put_field(sink, region->image_bytes, 4);
}

static void put_head(vxsi_sink *head, const vxs_world *world, const vxsi_stored *regions, uint32_t count,
                     bool is_mappable) {
    const vxsi_grid *grid = &world->view.grid;
    vxsi_put_bytes(head, VXSI_FILE_MAGIC, VXSI_FILE_MAGIC_BYTES);
    vxsi_put_field(head, 0, 8); // The head's size, once it is known.
    vxsi_put_field(head, VXSI_FILE_VERSION, 4);
    vxsi_put_field(head, 1U << grid->region_shift, 4);
    vxsi_put_bytes(head, &grid->cell, 8);
    vxsi_put_bytes(head, &grid->height_step, 8);
    vxsi_put_field(head, grid->frame, 4);
    vxsi_put_field(head, world->material_count, 4);
    vxsi_put_field(head, count, 4);
    vxsi_put_field(head, is_mappable ? VXSI_IMAGE_LAYOUT : 0, 4);
    for (const vxs_material *material = world->materials; material < world->materials + world->material_count;
         material++) {
        vxsi_put_field(head, material->flags, 2);
        vxsi_put_bytes(head, material->name, strlen(material->name) + 1);
    }
    const vxsi_source annex = vxsi_world_annex(world);
    vxsi_put_field(head, annex.left, 4);
    vxsi_put_bytes(head, annex.next, annex.left);
    const uint64_t size = head->bytes.count + (uint64_t)count * VXSI_FILE_ENTRY_BYTES + VXSI_FILE_CHECKSUM_BYTES;
    uint64_t offset = size;
    for (uint32_t index = 0; index < count; index++) {
        vxsi_entry entry = regions[index].entry;
        entry.offset = offset;
        offset += entry.stored_bytes;
        vxsi_put_entry(head, &entry, grid->region_shift);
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

vxs_status vxsi_file_write(const vxs_allocator *allocator, const vxs_world *frame, const vxsi_stored *regions,
                           uint32_t count, bool is_mappable, vxs_writer *write, void *user) {
    vxsi_sink head = {.allocator = allocator};
    put_head(&head, frame, regions, count, is_mappable);
    bool written = !head.failed && write(user, head.bytes.items, head.bytes.count);
    uint64_t size = head.bytes.count;
    vxsi_release(allocator, head.bytes.items);
    for (uint32_t index = 0; index < count && written; index++) {
        written = write(user, regions[index].bytes, regions[index].entry.stored_bytes);
        size += regions[index].entry.stored_bytes;
    }
    written = written && (!is_mappable || write_images(frame, size, write, user));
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
        .compress = !known.uncompressed,
        .regions = vxsi_allocate_zeroed(&lent.allocator, world->region_count, sizeof *job.regions),
    };
    if (!job.regions)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    status = save_regions(&lent, &job);
    if (status == VXS_OK)
        status = vxsi_file_write(&lent.allocator, world, job.regions, world->region_count, known.mappable, write, user);
    for (uint32_t index = 0; index < world->region_count; index++)
        vxsi_release(&lent.allocator, job.regions[index].bytes);
    vxsi_release(&lent.allocator, job.regions);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
