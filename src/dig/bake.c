// A whole volume becomes a world.
#include "base/status.h"
#include "dig/quarry.h"
#include "dig/swatches.h"
#include "world/places.h"
#include "world/world.h"

/// One worker's memory, reused from region to region.
typedef struct workbench {
    vxsi_canvas canvas;
    vxsi_columns columns;
    vxsi_encoder encoder;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} workbench;

typedef struct bake_job {
    vxs_runtime runtime;
    vxs_swatch_use uses[VXSI_SWATCHES];
    vxsi_quarry quarry;
    vxsi_roll roll;
    vxsi_slopes slopes;
    vxsi_places places;
    workbench *benches;
    vxs_world *world;
} bake_job;

static vxs_status bake_region(void *data, uint32_t index, uint32_t worker) {
    const bake_job *job = data;
    const vxs_allocator *allocator = &job->runtime.allocator;
    const vxsi_grid *grid = &job->quarry.grid;
    const vxs_region place = job->places.items[index];
    const vxsi_extent cells = vxsi_square_cells(place.x, place.z, grid->region_shift);
    const vxsi_pick ground = {{VXS_LAYER_GROUND, false}, job->roll.ranks[0], &job->slopes};
    workbench *bench = &job->benches[worker];
    if (!vxsi_canvas_reset(allocator, &bench->canvas, grid->region_shift) ||
        !vxsi_quarry_draw(&job->quarry, ground, cells.min_x, cells.min_z, &bench->canvas))
        return VXS_NO_MEMORY;
    const vxs_status status = vxsi_canvas_merge(&bench->canvas, grid, &bench->columns);
    vxsi_region *region = &job->world->regions[index];
    *region = (vxsi_region){.x = place.x, .z = place.z};
    return status == VXS_OK ? vxsi_region_encode(allocator, grid, &bench->encoder, &bench->columns, region) : status;
}

static vxs_status bake_regions(bake_job *job) {
    const vxs_allocator *allocator = &job->runtime.allocator;
    for (size_t index = 0, end = 0; index < job->quarry.parcels.count; index = end) {
        const vxs_region place = job->quarry.parcels.items[index].place;
        vxsi_quarry_find(&job->quarry, place, &end);
        if (!vxsi_array_push(allocator, &job->places, place))
            return VXS_NO_MEMORY;
    }
    const uint32_t count = (uint32_t)job->places.count, workers = job->runtime.jobs.workers;
    job->world = vxsi_world_create(allocator, &job->quarry.grid, job->roll.materials, job->roll.count, count);
    job->benches = job->world ? vxsi_allocate_zeroed(allocator, workers, sizeof *job->benches) : NULL;
    if (!job->benches)
        return VXS_NO_MEMORY;
    const vxs_status status = vxsi_run_tasks(&job->runtime, bake_region, job, count, (vxsi_stage){0, 1});
    for (workbench *bench = job->benches; bench < job->benches + workers; bench++) {
        vxsi_canvas_release(allocator, &bench->canvas);
        vxsi_columns_release(allocator, &bench->columns);
        vxsi_encoder_release(allocator, &bench->encoder);
    }
    vxsi_release(allocator, job->benches);
    return status == VXS_OK ? vxsi_world_finish(job->world) : status;
}

static vxs_status bake(bake_job *job, const vxs_volume *volume, const vxs_placement *placement,
                       const vxs_bake_options *options, vxs_error *error) {
    vxsi_grid grid;
    double scale, transform[12];
    for (uint32_t material = 0; material < VXSI_SWATCHES; material++)
        job->uses[material].material = material;
    vxs_status status = vxsi_bake_options_read(options, &grid, &scale, error);
    if (status == VXS_OK)
        status = vxsi_placement_read(&grid, placement, transform, error);
    if (status == VXS_OK)
        status = vxsi_quarry_make(&job->runtime, &grid, scale, &(vxs_placed_volume){volume, job->uses, transform, NULL},
                                  1, &job->quarry, error);
    if (status != VXS_OK)
        return status;
    vxsi_roll_call(vxs_volume_get_palette(volume), NULL, job->quarry.sets.items[0].is_used, &job->roll);
    vxsi_slopes_make(vxsi_snap_ratio(&grid), &job->slopes);
    status = bake_regions(job);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "one region has more than %d spans; use a smaller region or a larger cell",
                         VXSI_REGION_SPAN_LIMIT);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}

vxs_status vxs_volume_bake(const vxs_volume *volume, const vxs_placement *placement, const vxs_bake_options *options,
                           const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    *world = NULL;
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    bake_job *job = vxsi_allocate_zeroed(&lent.allocator, 1, sizeof *job);
    if (!job)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    job->runtime = lent;
    status = bake(job, volume, placement, options, error);
    if (status == VXS_OK)
        *world = job->world;
    else
        vxs_world_destroy(job->world);
    vxsi_quarry_release(&lent.allocator, &job->quarry);
    vxsi_release(&lent.allocator, job->places.items);
    vxsi_release(&lent.allocator, job);
    return status;
}
