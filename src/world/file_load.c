// A whole file becomes a world. An image in the file is used only if it equals the one that the region's checked
// columns give, or if the caller vouches for the file. So no query can tell it from one that was built.
#include "base/hash.h"
#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"
#include "world/file.h"

typedef enum image_use { COPIES, PROVEN_IMAGES, TRUSTED_IMAGES } image_use;

typedef struct worker {
    vxsi_loader loader;
    const char *fault; // Of the first region that this worker found damaged,
    uint32_t faulty;   // and that region's index.
    char apart[128];   // Keeps the next worker's fields off these cache lines.
} worker;

typedef struct load_job {
    vxs_runtime runtime;
    const uint8_t *file;
    vxsi_head head;
    image_use use;
    const uint8_t **images; // By region, if the file has them.
    worker *workers;
    vxs_world *world;
} load_job;

static vxs_status note_fault(worker *self, uint32_t index, const char *fault) {
    if (!self->fault || index < self->faulty) {
        self->fault = fault;
        self->faulty = index;
    }
    return VXS_CORRUPT;
}

static bool is_all_zero(const uint8_t *bytes, const uint8_t *end) {
    while (bytes < end && !*bytes)
        bytes++;
    return bytes == end;
}

static bool is_whole_image(const uint8_t *image, size_t size) {
    uint64_t checksum;
    const uint8_t *checksum_at = image + vxsi_file_slot_bytes(size) - sizeof checksum;
    memcpy(&checksum, checksum_at, sizeof checksum);
    return is_all_zero(image + size, checksum_at) && XXH3_64bits(image, size) == checksum;
}

static vxs_status load_region(void *data, uint32_t index, uint32_t worker_index) {
    const load_job *job = data;
    worker *self = &job->workers[worker_index];
    const vxsi_entry entry = vxsi_head_entry(&job->head, index);
    const uint8_t *image = job->images ? job->images[index] : NULL;
    vxsi_region *region = &job->world->regions[index];
    if (image && !is_whole_image(image, entry.region.image_bytes))
        return note_fault(self, index, "has an image that fails its checksum");
    if (job->use != TRUSTED_IMAGES) {
        const char *fault;
        vxs_status status = vxsi_region_load(&job->runtime.allocator, &job->head, &entry, job->file + entry.offset,
                                             &self->loader, region, &fault);
        if (status != VXS_OK)
            return status == VXS_CORRUPT ? note_fault(self, index, fault) : status;
        if (job->use == COPIES || !image || region->image_bytes != entry.region.image_bytes ||
            memcmp(region->image, image, region->image_bytes) != 0)
            return VXS_OK;
        vxsi_release(&job->runtime.allocator, region->image);
    }
    *region = entry.region;
    region->image = (uint8_t *)image; // It is only read.
    return VXS_OK;
}

static vxs_status load_regions(load_job *job, vxs_error *error) {
    const vxs_runtime *runtime = &job->runtime;
    job->workers = vxsi_allocate_zeroed(&runtime->allocator, runtime->jobs.workers, sizeof *job->workers);
    if (!job->workers)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxs_status status = vxsi_run_tasks(runtime, load_region, job, job->head.region_count, (vxsi_stage){0, 1});
    worker *first = job->workers;
    for (worker *self = job->workers; self < job->workers + runtime->jobs.workers; self++) {
        if (self->fault)
            note_fault(first, self->faulty, self->fault);
        vxsi_loader_release(&runtime->allocator, &self->loader);
    }
    if (status == VXS_OK)
        status = vxsi_world_finish(job->world);
    if (status == VXS_CORRUPT) {
        const vxsi_entry entry = vxsi_head_entry(&job->head, first->faulty);
        vxsi_fail_region(error, &entry.region, first->fault);
    } else if (status != VXS_OK) {
        vxsi_fail_plainly(error, status);
    }
    vxsi_release(&runtime->allocator, job->workers);
    return status;
}

static vxs_status find_images(load_job *job, vxs_error *error) {
    const uint8_t *image = job->file + vxsi_file_align(job->head.regions_end);
    if (!is_all_zero(job->file + job->head.regions_end, image))
        return vxsi_fail_damaged(error, "the gap before its images is not empty");
    job->images = vxsi_allocate(&job->runtime.allocator, job->head.region_count, sizeof *job->images);
    if (!job->images)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t index = 0; index < job->head.region_count; index++) {
        job->images[index] = image;
        image += vxsi_file_slot_bytes(vxsi_head_entry(&job->head, index).region.image_bytes);
    }
    return VXS_OK;
}

static vxs_status read_file(load_job *job, size_t size, vxs_error *error) {
    const vxs_allocator *allocator = &job->runtime.allocator;
    vxsi_head *head = &job->head;
    vxs_status status = vxsi_head_read(allocator, (vxsi_source){job->file, size, false}, head, error);
    if (head->layout != VXSI_IMAGE_LAYOUT)
        job->use = COPIES;
    if (status == VXS_OK && job->use != TRUSTED_IMAGES)
        status = vxsi_head_check_compression(head, error);
    if (status == VXS_OK)
        status = vxsi_head_check_file_size(head, size, error);
    if (status == VXS_OK && head->layout)
        status = find_images(job, error);
    if (status == VXS_OK)
        status = vxsi_head_make_world(allocator, head, head->region_count, &job->world, error);
    if (status != VXS_OK)
        return status;
    if (job->use != COPIES)
        job->world->loan = (vxs_loan){.bytes = job->file, .size = size};
    return load_regions(job, error);
}

static vxs_status make_world(const void *bytes, size_t size, image_use use, const vxs_runtime *runtime,
                             vxs_world **world, vxs_error *error) {
    if (!world || (size && !bytes))
        return vxsi_fail(error, VXS_INVALID, "loading needs the file's bytes, and somewhere to put the world");
    load_job job = {.file = bytes, .use = use};
    vxs_status status = vxsi_runtime_read(runtime, &job.runtime, error);
    if (status != VXS_OK)
        return status;
    status = read_file(&job, size, error);
    vxsi_release(&job.runtime.allocator, job.head.materials);
    vxsi_release(&job.runtime.allocator, job.images);
    if (status == VXS_OK)
        *world = job.world;
    else
        vxs_world_destroy(job.world);
    return status;
}

vxs_status vxs_world_load(const void *bytes, size_t size, const vxs_runtime *runtime, vxs_world **world,
                          vxs_error *error) {
    if (world)
        *world = NULL;
    return make_world(bytes, size, COPIES, runtime, world, error);
}

vxs_status vxs_world_borrow(vxs_loan loan, const vxs_borrow_options *options, const vxs_runtime *runtime,
                            vxs_world **world, vxs_error *error) {
    vxs_borrow_options known = {0};
    vxs_world *made = NULL;
    vxs_status status;
    if (!vxsi_options_read(&known, sizeof known, options))
        status = vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_borrow_options)");
    else if ((uintptr_t)loan.bytes % sizeof(uint64_t))
        status = vxsi_fail(error, VXS_INVALID, "the bytes of a loan must be aligned to 8");
    else
        status = make_world(loan.bytes, loan.size, known.trusted ? TRUSTED_IMAGES : PROVEN_IMAGES, runtime,
                            world ? &made : NULL, error);
    const bool is_needed = made && made->info.shared_bytes;
    if (made)
        made->loan = is_needed ? loan : (vxs_loan){0};
    if (!is_needed && loan.end)
        loan.end(loan.user, loan.bytes, loan.size);
    if (world)
        *world = made;
    return status;
}
