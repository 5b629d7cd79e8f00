#include "base/hash.h"
#include "base/jobs.h"
#include "base/status.h"
#include "world/file.h"
#include "world/file_zstd.h"

/// One worker's memory, reused from region to region.
typedef struct loader {
    vxsi_zstd zstd;
    vxsi_bytes plain;
    vxsi_coder coder;
    vxsi_columns columns;
    vxsi_encoder encoder;
    const char *fault; // Of the first region that this worker found damaged,
    uint32_t faulty;   // and that region's index.
    char apart[128];   // Keeps the next worker's fields off these cache lines.
} loader;

typedef struct load_job {
    const vxs_allocator *allocator;
    const uint8_t *file;
    const vxsi_head *head;
    loader *loaders;
    vxs_world *world;
} load_job;

static vxs_status note_fault(loader *self, uint32_t index, const char *fault) {
    if (!self->fault || index < self->faulty) {
        self->fault = fault;
        self->faulty = index;
    }
    return VXS_CORRUPT;
}

/// Replaces a compressed region's bytes with its plain ones.
static vxs_status unpack(const load_job *job, loader *self, const vxsi_entry *entry, vxsi_source *bytes) {
    if (entry->compression == VXSI_COMPRESSION_NONE)
        return VXS_OK;
    self->plain.count = 0;
    if (!vxsi_array_reserve(job->allocator, &self->plain, entry->plain_bytes))
        return VXS_NO_MEMORY;
    self->plain.count = entry->plain_bytes;
    vxs_status status = vxsi_zstd_unpack(&self->zstd, *bytes, &self->plain);
    *bytes = (vxsi_source){self->plain.items, self->plain.count, false};
    return status;
}

static vxs_status read_columns(const load_job *job, loader *self, const vxsi_entry *entry, vxsi_source bytes) {
    vxsi_source body = vxsi_take_part(&bytes, bytes.left - VXSI_FILE_TRAILER_BYTES), streams[VXSI_STREAMS];
    for (int stream = 0; stream < VXSI_STREAMS; stream++)
        streams[stream] = vxsi_take_part(&body, vxsi_take_field(&bytes, 4));
    if (!vxsi_source_is_spent(&body))
        return VXS_CORRUPT;
    vxsi_expected expected = {job->head->grid.region_shift, entry->spans, job->head->material_count};
    return vxsi_columns_read(job->allocator, &self->coder, streams, expected, &self->columns);
}

static vxs_status load_region(void *data, uint32_t index, uint32_t worker) {
    const load_job *job = data;
    loader *self = &job->loaders[worker];
    const vxsi_entry entry = vxsi_head_entry(job->head, index);
    vxsi_source bytes = {job->file + entry.offset, entry.stored_bytes, false};
    if (XXH3_64bits(bytes.next, bytes.left) != entry.checksum)
        return note_fault(self, index, "fails its checksum");
    vxs_status status = unpack(job, self, &entry, &bytes);
    if (status == VXS_OK)
        status = read_columns(job, self, &entry, bytes);
    if (status != VXS_OK)
        return status == VXS_CORRUPT ? note_fault(self, index, "does not hold valid columns") : status;
    vxsi_region *region = &job->world->regions[index];
    *region = (vxsi_region){.x = entry.x, .z = entry.z};
    return vxsi_region_encode(job->allocator, &job->head->grid, &self->encoder, &self->columns, region);
}

static vxs_status load_regions(const vxs_runtime *runtime, load_job *job, vxs_error *error) {
    job->loaders = vxsi_allocate_zeroed(job->allocator, runtime->jobs.workers, sizeof *job->loaders);
    if (!job->loaders)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxs_status status = vxsi_run_tasks(runtime, load_region, job, job->head->region_count, (vxsi_stage){0, 1});
    loader *first = job->loaders;
    for (loader *self = job->loaders; self < job->loaders + runtime->jobs.workers; self++) {
        if (self->fault)
            note_fault(first, self->faulty, self->fault);
        vxsi_zstd_release(&self->zstd);
        vxsi_release(job->allocator, self->plain.items);
        vxsi_coder_release(job->allocator, &self->coder);
        vxsi_columns_release(job->allocator, &self->columns);
        vxsi_encoder_release(job->allocator, &self->encoder);
    }
    if (status == VXS_OK)
        status = vxsi_world_finish(job->world);
    if (status == VXS_CORRUPT) {
        vxsi_entry entry = vxsi_head_entry(job->head, first->faulty);
        vxsi_fail(error, status, "the world file is damaged: region (%d, %d) %s; copy or bake it again", entry.x,
                  entry.z, first->fault);
    } else if (status != VXS_OK) {
        vxsi_fail_plainly(error, status);
    }
    vxsi_release(job->allocator, job->loaders);
    return status;
}

vxs_status vxs_world_load(const void *bytes, size_t size, const vxs_runtime *runtime, vxs_world **world,
                          vxs_error *error) {
    if (world)
        *world = NULL;
    if (!world || (size && !bytes))
        return vxsi_fail(error, VXS_INVALID, "loading needs the file's bytes, and somewhere to put the world");
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxsi_head head;
    load_job job = {.allocator = &lent.allocator, .file = bytes, .head = &head};
    status = vxsi_head_read(&lent.allocator, (vxsi_source){bytes, size, false}, &head, error);
    if (status == VXS_OK) {
        job.world =
            vxsi_world_create(&lent.allocator, &head.grid, head.materials, head.material_count, head.region_count);
        status = job.world ? load_regions(&lent, &job, error) : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_release(&lent.allocator, head.materials);
    if (status == VXS_OK)
        *world = job.world;
    else
        vxs_world_destroy(job.world);
    return status;
}
