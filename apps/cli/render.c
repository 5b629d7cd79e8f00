#include "cli/render_scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 12 }; // Progress is reported between them.

typedef struct worker_tools {
    viewer view, before;
    painter *brush;
} worker_tools;

typedef struct render_job {
    render_scene scene;
    vxs_runtime runtime;
    render_picture *picture;
    paint *paints;
    worker_tools *workers;
    uint32_t tiles_across, round;
} render_job;

static vxs_status fail(vxs_error *error, vxs_status status, const char *cause) {
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s", cause ? cause : vxs_status_name(status));
    }
    return status;
}

/// What is wrong with the options; NULL if nothing is.
static const char *find_fault(const render_options *options, vxs_query *query) {
    const vxs_point low = options->focus_min, high = options->focus_max;
    if (options->width < RENDER_SIDE_MIN || options->width > RENDER_SIDE_MAX || options->height < RENDER_SIDE_MIN ||
        options->height > RENDER_SIDE_MAX)
        return "a picture must be 16 to 8192 pixels along each side";
    if (options->view == RENDER_OBLIQUE && !(isfinite(options->yaw) && options->pitch >= 5 && options->pitch <= 90))
        return "the yaw must be a number, and the pitch 5 to 90 degrees";
    if (options->cut && isnan(options->cut_height))
        return "the height of the cut is not a number";
    if (options->focus && !(low.x <= high.x && low.y <= high.y && low.z <= high.z))
        return "the box to show must run from its lowest corner to its highest";
    vxs_floor floor;
    if (vxs_floor_find_nearest(query, options->agent, (vxs_point){0}, 0, &floor) == VXS_INVALID)
        return vxs_query_get_cause(query);
    for (uint32_t index = 0; index < options->path_count; index++)
        if (vxs_floor_find_below(query, options->path[index], &floor) == VXS_INVALID)
            return vxs_query_get_cause(query);
    return NULL;
}

static bool mix_paints(render_job *job, const vxs_query *query) {
    uint32_t count = 0;
    while (vxs_query_get_material(query, count).name)
        count++;
    job->scene.paints = job->paints = calloc((size_t)count + 1, sizeof *job->paints);
    for (uint32_t index = 0; job->paints && index < count; index++)
        job->paints[index] = paint_for_material(vxs_query_get_material(query, index).name);
    return job->paints;
}

/// False if there is no memory.
static bool gather_tools(render_job *job, const vxs_world *world) {
    job->workers = calloc(job->runtime.jobs.workers, sizeof *job->workers);
    if (!job->workers)
        return false;
    const vxs_world *before = job->scene.options->before;
    for (worker_tools *tools = job->workers; tools < job->workers + job->runtime.jobs.workers; tools++) {
        tools->view = tools->before = (viewer){NULL, job->scene.world.frame, VXS_LAYER_GROUND};
        if (vxs_query_create(world, &tools->view.query, NULL) != VXS_OK ||
            (before && vxs_query_create(before, &tools->before.query, NULL) != VXS_OK))
            return false;
        if (job->scene.options->instance)
            vxs_query_use_instance(tools->view.query, job->scene.options->instance);
    }
    return mix_paints(job, job->workers[0].view.query);
}

static void release_tools(render_job *job) {
    for (uint32_t index = 0; job->workers && index < job->runtime.jobs.workers; index++) {
        vxs_query_destroy(job->workers[index].view.query);
        vxs_query_destroy(job->workers[index].before.query);
        free(job->workers[index].brush);
    }
    free(job->workers);
    free(job->paints);
}

/// A round takes tiles from all over the picture, so that rounds take about as long as each other.
static void fill_tile(void *data, uint32_t index, uint32_t worker) {
    render_job *job = data;
    uint32_t tile = index * ROUNDS + job->round;
    painter_fill_tile(job->workers[worker].brush, tile % job->tiles_across * TILE_PIXELS,
                      tile / job->tiles_across * TILE_PIXELS, job->picture);
}

static void run_here(void *user, vxs_job *job, void *data, uint32_t count) {
    (void)user;
    for (uint32_t index = 0; index < count; index++)
        job(data, index, 0);
}

static vxs_status fill_picture(render_job *job) {
    const vxs_runtime *runtime = &job->runtime;
    render_picture *picture = job->picture;
    picture->pixels = malloc((size_t)picture->width * picture->height * 3);
    if (!picture->pixels)
        return VXS_NO_MEMORY;
    for (worker_tools *tools = job->workers; tools < job->workers + runtime->jobs.workers; tools++) {
        tools->brush = painter_create(&job->scene, tools->view, tools->before);
        if (!tools->brush)
            return VXS_NO_MEMORY;
    }
    job->tiles_across = (picture->width + TILE_PIXELS - 1) / TILE_PIXELS;
    uint32_t tiles = job->tiles_across * ((picture->height + TILE_PIXELS - 1) / TILE_PIXELS);
    for (job->round = 0; job->round < ROUNDS; job->round++) {
        if (job->round < tiles)
            runtime->jobs.run(runtime->jobs.user, fill_tile, job, (tiles - job->round + ROUNDS - 1) / ROUNDS);
        if (runtime->progress.report && !runtime->progress.report(runtime->progress.user, (job->round + 1.0) / ROUNDS))
            return VXS_CANCELLED;
    }
    return path_draw(&job->scene, &job->workers[0].view, picture) ? VXS_OK : VXS_NO_MEMORY;
}

static vxs_status render(render_job *job, const vxs_world *world, vxs_error *error) {
    if (!gather_tools(job, world))
        return fail(error, VXS_NO_MEMORY, NULL);
    const char *fault = find_fault(job->scene.options, job->workers[0].view.query);
    if (fault)
        return fail(error, VXS_INVALID, fault);
    if (!camera_frame(&job->scene, &job->workers[0].view))
        return fail(error, VXS_INVALID,
                    job->scene.world.spans ? "nothing is left to show: the cut or the area leaves out the whole world"
                                           : "the world is empty, so there is nothing to show");
    vxs_status status = fill_picture(job);
    return status == VXS_OK ? status : fail(error, status, NULL);
}

vxs_status render_world(const vxs_world *world, const render_options *options, const vxs_runtime *runtime,
                        render_picture *picture, vxs_error *error) {
    render_options own = *options;
    render_job job = {.scene = {.options = &own, .world = bounds_measure(world, options)}, .picture = picture};
    own.cut_height /= vxs_frame_get_metre(job.scene.world.frame);
    view_box(job.scene.world.frame, &own.focus_min, &own.focus_max);
    if (runtime)
        job.runtime = *runtime;
    if (!job.runtime.jobs.run || job.runtime.jobs.workers == 0)
        job.runtime.jobs = (vxs_jobs){run_here, NULL, 1};
    *picture = (render_picture){NULL, options->width, options->height};
    vxs_status status = render(&job, world, error);
    release_tools(&job);
    if (status != VXS_OK) {
        free(picture->pixels);
        *picture = (render_picture){0};
    }
    return status;
}
