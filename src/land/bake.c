// Baking a square of a planet in one call.
#include "base/jobs.h"
#include "base/point.h"
#include "base/status.h"
#include "land/easel.h"

#include <math.h>

enum { METRES_MOST = 1024, CELLS_MOST = 8192 };

/// The share of the progress that making the tracts stands for.
#define SWATH_SHARE 0.7

typedef struct workbench {
    vxs_generator *generator; ///< Made when it is first needed.
    vxsi_easel easel;
    char apart[128]; ///< Keeps the next worker's fields off these cache lines.
} workbench;

typedef struct bake_job {
    vxsi_baking baking;
    workbench *benches;
} bake_job;

static vxs_status lay_swath(void *data, uint32_t index, uint32_t worker) {
    bake_job *job = data;
    vxs_generator **generator = &job->benches[worker].generator;
    if (!*generator && vxs_generator_create(&job->baking.allocator, generator, NULL) != VXS_OK)
        return VXS_NO_MEMORY;
    return vxsi_baking_lay_swath(&job->baking, index, *generator) ? VXS_OK : VXS_NO_MEMORY;
}

static vxs_status draw_region(void *data, uint32_t index, uint32_t worker) {
    bake_job *job = data;
    return vxsi_easel_draw(&job->benches[worker].easel, &job->baking, index);
}

static vxs_status bake(bake_job *job, const vxs_runtime *runtime, vxs_world **world) {
    vxsi_baking *baking = &job->baking;
    job->benches = vxsi_allocate_zeroed(&runtime->allocator, runtime->jobs.workers, sizeof *job->benches);
    if (!job->benches || !vxsi_prop_reach_measure(&runtime->allocator, baking->planet, &baking->reach) ||
        !vxsi_baking_plan(baking, NULL, VXSI_NO_EXTENT))
        return VXS_NO_MEMORY;
    vxs_status status =
        vxsi_run_tasks(runtime, lay_swath, job, (uint32_t)baking->swaths.count, (vxsi_stage){0, SWATH_SHARE});
    if (status == VXS_OK)
        status =
            vxsi_run_tasks(runtime, draw_region, job, (uint32_t)baking->regions.count, (vxsi_stage){SWATH_SHARE, 1});
    if (status != VXS_OK)
        return status;
    *world = vxsi_baking_finish(baking);
    return *world ? VXS_OK : VXS_NO_MEMORY;
}

static vxs_status read_request(vxs_point spot, double size, const vxs_bake_options *options, vxsi_grid *grid,
                               vxs_error *error) {
    double scale;
    const vxs_status status = vxsi_bake_options_read(options, grid, &scale, error);
    if (status != VXS_OK)
        return status;
    if (scale != 1 || grid->frame != VXS_FRAME_GLTF)
        return vxsi_fail(error, VXS_INVALID,
                         "a planet is baked in metres with y up: leave the scale and the frame at 0");
    if (!(vxsi_point_length(spot) > 0 && isfinite(vxsi_point_length(spot))))
        return vxsi_fail(error, VXS_INVALID, "the spot must be finite, and not the planet's centre");
    if (!(size > 0))
        return vxsi_fail(error, VXS_INVALID, "the size must be a number above 0, not %g", size);
    if (size > METRES_MOST || size > CELLS_MOST * grid->cell)
        return vxsi_fail(error, VXS_TOO_LARGE, "the size is %g m, and may be at most %d m and %d cells of %g m", size,
                         METRES_MOST, CELLS_MOST, grid->cell);
    return VXS_OK;
}

vxs_status vxs_planet_bake(const vxs_planet *planet, vxs_point spot, double size, const vxs_bake_options *options,
                           const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    *world = NULL;
    vxs_runtime lent;
    vxsi_grid grid;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status == VXS_OK)
        status = read_request(spot, size, options, &grid, error);
    if (status != VXS_OK)
        return status;
    bake_job job = {.baking = {.allocator = lent.allocator,
                               .planet = planet,
                               .chart = vxs_planet_get_chart(planet, spot),
                               .grid = grid,
                               .cells = vxsi_square_extent(&grid, size)}};
    status = bake(&job, &lent, world);
    for (uint32_t worker = 0; job.benches && worker < lent.jobs.workers; worker++) {
        vxs_generator_destroy(job.benches[worker].generator);
        vxsi_easel_release(&lent.allocator, &job.benches[worker].easel);
    }
    vxsi_release(&lent.allocator, job.benches);
    vxsi_baking_release(&job.baking);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "one region has more than %d spans; use a smaller region or a larger cell",
                         VXSI_REGION_SPAN_LIMIT);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
