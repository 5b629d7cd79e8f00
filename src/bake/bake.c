#include "voxspan/bake.h"

#include "bake/bins.h"
#include "bake/raster.h"
#include "base/status.h"
#include "world/world.h"

/// The share of the progress that the survey stands for.
#define SURVEY_SHARE 0.1

/// One worker's memory, reused from region to region.
typedef struct workbench {
    vxsi_canvas canvas;
    vxsi_columns columns;
    vxsi_encoder encoder;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} workbench;

typedef struct bake_job {
    const vxs_allocator *allocator;
    const vxsi_soup *soup;
    const vxsi_bins *bins;
    workbench *benches;
    vxs_world *world;
} bake_job;

static vxs_status bake_region(void *data, uint32_t index, uint32_t worker) {
    const bake_job *job = data;
    const vxsi_grid *grid = &job->soup->grid;
    const vxsi_bin *bin = &job->bins->bins.items[index];
    workbench *bench = &job->benches[worker];
    if (!vxsi_canvas_reset(job->allocator, &bench->canvas, grid->region_shift) ||
        !vxsi_raster_bin(&bench->canvas, job->soup, job->bins, index, VXSI_KERNEL_FASTEST))
        return VXS_NO_MEMORY;
    vxs_status status = vxsi_canvas_merge(&bench->canvas, grid, &bench->columns);
    if (status != VXS_OK)
        return status;
    vxsi_region *region = &job->world->regions[index];
    *region = (vxsi_region){.x = bin->x, .z = bin->z};
    return vxsi_region_encode(job->allocator, grid, &bench->encoder, &bench->columns, region);
}

static vxs_status bake_regions(const vxs_runtime *runtime, const vxsi_soup *soup, const vxsi_bins *bins,
                               vxs_world *world) {
    const vxs_allocator *allocator = &runtime->allocator;
    bake_job job = {.allocator = allocator, .soup = soup, .bins = bins, .world = world};
    job.benches = vxsi_allocate_zeroed(allocator, runtime->jobs.workers, sizeof *job.benches);
    if (!job.benches)
        return VXS_NO_MEMORY;
    vxs_status status = vxsi_run_tasks(runtime, bake_region, &job, world->region_count, (vxsi_stage){SURVEY_SHARE, 1});
    for (workbench *bench = job.benches; bench < job.benches + runtime->jobs.workers; bench++) {
        vxsi_canvas_release(allocator, &bench->canvas);
        vxsi_columns_release(allocator, &bench->columns);
        vxsi_encoder_release(allocator, &bench->encoder);
    }
    vxsi_release(allocator, job.benches);
    return status == VXS_OK ? vxsi_world_finish(world) : status;
}

static vxs_status bake_bins(const vxs_runtime *runtime, const vxsi_soup *soup, const vxsi_bins *bins, vxs_world **out,
                            vxs_error *error) {
    vxs_world *world = vxsi_world_create(&runtime->allocator, &soup->grid, soup->materials, soup->material_count,
                                         (uint32_t)bins->bins.count);
    vxs_status status = world ? bake_regions(runtime, soup, bins, world) : VXS_NO_MEMORY;
    if (status == VXS_OK) {
        *out = world;
        return VXS_OK;
    }
    vxs_world_destroy(world);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "one region has more than %d spans; use a smaller region or a larger cell",
                         VXSI_REGION_SPAN_LIMIT);
    return vxsi_fail_plainly(error, status);
}

vxs_status vxs_world_bake(const vxs_geometry *geometry, const vxs_bake_options *options, const vxs_runtime *runtime,
                          vxs_world **world, vxs_error *error) {
    if (!world)
        return vxsi_fail(error, VXS_INVALID, "there is nowhere to put the world: its pointer is NULL");
    *world = NULL;
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxsi_grid grid;
    double scale;
    status = vxsi_bake_options_read(options, &grid, &scale, error);
    if (status != VXS_OK)
        return status;
    vxsi_soup soup;
    vxsi_bins bins = {0};
    status = vxsi_soup_read(&lent.allocator, geometry, &grid, scale, &soup, error);
    if (status == VXS_OK)
        status = vxsi_soup_bin(&lent, &soup, (vxsi_stage){0, SURVEY_SHARE}, &bins, error);
    if (status == VXS_OK)
        status = bake_bins(&lent, &soup, &bins, world, error);
    vxsi_bins_release(&lent.allocator, &bins);
    vxsi_soup_release(&lent.allocator, &soup);
    return status;
}
