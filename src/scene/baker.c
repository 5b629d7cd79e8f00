// A baker's life, and the world that it has made.
#include "scene/baker.h"

#include "base/allocator.h"
#include "base/options.h"
#include "base/status.h"

vxs_status vxs_baker_create(const vxs_save_options *saving, const vxs_allocator *allocator, vxs_baker **baker,
                            vxs_error *error) {
    vxs_baker made = {.allocator = allocator ? *allocator : (vxs_allocator){0}};
    *baker = NULL;
    if (!vxsi_options_read(&made.saving, sizeof made.saving, saving))
        return vxsi_fail(error, VXS_INVALID, "saving.size must be sizeof(vxs_save_options)");
    if (vxsi_allocator_check(&made.allocator, error))
        return VXS_INVALID;
    *baker = vxsi_allocate(&made.allocator, 1, sizeof made);
    if (!*baker)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **baker = made;
    return VXS_OK;
}

void vxsi_baker_forget(vxs_baker *baker) {
    const vxs_allocator *allocator = &baker->allocator;
    for (size_t index = 0; index < baker->plots.count; index++)
        vxsi_plot_release(allocator, &baker->plots.items[index]);
    vxsi_release(allocator, baker->plots.items);
    vxsi_release(allocator, baker->parts.items);
    vxsi_release(allocator, baker->notes.items);
    vxs_world_destroy(baker->frame);
    *baker = (vxs_baker){.allocator = *allocator, .saving = baker->saving};
}

void vxs_baker_destroy(vxs_baker *baker) {
    if (!baker)
        return;
    const vxs_allocator allocator = baker->allocator;
    vxsi_baker_forget(baker);
    vxsi_release(&allocator, baker);
}

vxs_bake_report vxs_baker_get_report(const vxs_baker *baker) {
    return baker->has_result ? baker->report : (vxs_bake_report){0};
}

vxs_status vxsi_baker_fail(vxs_error *error, vxs_status status) {
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "one region has more than %d spans; use a smaller region or a larger cell",
                         VXSI_REGION_SPAN_LIMIT);
    if (status == VXS_CORRUPT)
        return vxsi_fail(error, status, "the bake's cache is damaged; delete it, and bake again");
    if (status == VXS_INVALID)
        return vxsi_fail(error, status, "the baker has no result: its latest run must have succeeded");
    return vxsi_fail_plainly(error, status);
}

typedef struct assembler {
    vxsi_loader loader;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} assembler;

typedef struct assembly {
    const vxsi_stored *parts;
    assembler *workers;
    vxs_world *world;
} assembly;

static vxs_status assemble_region(void *data, uint32_t index, uint32_t worker) {
    const assembly *job = data;
    const vxsi_stored *part = &job->parts[index];
    const vxsi_head head = {.grid = job->world->view.grid, .material_count = job->world->material_count};
    const char *fault;
    return vxsi_region_load(&job->world->allocator, &head, &part->entry, part->bytes, &job->workers[worker].loader,
                            &job->world->regions[index], &fault);
}

vxs_status vxsi_world_assemble(const vxs_runtime *runtime, const vxs_world *frame, const vxsi_stored *parts,
                               uint32_t count, vxsi_stage stage, vxs_world **world) {
    const vxs_allocator *allocator = &runtime->allocator;
    assembly job = {parts, vxsi_allocate_zeroed(allocator, runtime->jobs.workers, sizeof *job.workers),
                    vxsi_world_create(allocator, &frame->view.grid, frame->materials, frame->material_count, count)};
    vxs_status status =
        job.workers && job.world ? vxsi_world_attach(job.world, vxsi_world_annex(frame)) : VXS_NO_MEMORY;
    if (status == VXS_OK)
        status = vxsi_run_tasks(runtime, assemble_region, &job, count, stage);
    for (uint32_t worker = 0; job.workers && worker < runtime->jobs.workers; worker++)
        vxsi_loader_release(allocator, &job.workers[worker].loader);
    vxsi_release(allocator, job.workers);
    if (status == VXS_OK)
        status = vxsi_world_finish(job.world);
    if (status == VXS_OK)
        *world = job.world;
    else
        vxs_world_destroy(job.world);
    return status;
}

vxs_status vxs_baker_make_world(const vxs_baker *baker, const vxs_runtime *runtime, vxs_world **world,
                                vxs_error *error) {
    vxs_runtime lent;
    *world = NULL;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    status = baker->has_result ? vxsi_world_assemble(&lent, baker->frame, baker->parts.items,
                                                     (uint32_t)baker->parts.count, (vxsi_stage){0, 1}, world)
                               : VXS_INVALID;
    return status == VXS_OK ? VXS_OK : vxsi_baker_fail(error, status);
}

vxs_status vxs_baker_save_world(const vxs_baker *baker, const vxs_runtime *runtime, vxs_writer *write, void *user,
                                vxs_error *error) {
    if (!write)
        return vxsi_fail(error, VXS_INVALID, "saving needs a writer");
    vxs_world *world = NULL;
    vxs_status status = baker->saving.mappable ? vxs_baker_make_world(baker, runtime, &world, error) : VXS_OK;
    if (status != VXS_OK)
        return status;
    status = baker->has_result ? vxsi_file_write(&baker->allocator, world ? world : baker->frame, baker->parts.items,
                                                 (uint32_t)baker->parts.count, world, write, user)
                               : VXS_INVALID;
    vxs_world_destroy(world);
    return status == VXS_OK ? VXS_OK : vxsi_baker_fail(error, status);
}

/// Shares one call's progress between two others.
typedef struct half_progress {
    vxs_progress whole;
    vxsi_stage stage;
} half_progress;

static bool report_half(void *user, double fraction) {
    const half_progress *self = user;
    return self->whole.report(self->whole.user, self->stage.from * (1 - fraction) + self->stage.to * fraction);
}

vxs_status vxs_scene_bake(const vxs_scene *scene, const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    vxs_runtime lent;
    vxs_baker *baker = NULL;
    vxs_scene unwatched = {0};
    *world = NULL;
    // Nobody would read the warnings.
    if (scene && vxsi_options_read(&unwatched, sizeof unwatched, scene)) {
        unwatched.uninspected = true;
        scene = &unwatched;
    }
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    half_progress half = {lent.progress, {0, 0.75}};
    lent.progress = (vxs_progress){half.whole.report ? report_half : NULL, &half};
    if (status == VXS_OK)
        status = vxs_baker_create(&(vxs_save_options){sizeof(vxs_save_options), .uncompressed = true}, &lent.allocator,
                                  &baker, error);
    if (status == VXS_OK)
        status = vxs_baker_run(baker, scene, &lent, error);
    half.stage = (vxsi_stage){half.stage.to, 1};
    if (status == VXS_OK)
        status = vxs_baker_make_world(baker, &lent, world, error);
    vxs_baker_destroy(baker);
    return status;
}
