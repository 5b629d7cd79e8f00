// The order of a run's stages.
#include "base/options.h"
#include "base/status.h"
#include "scene/baker.h"
#include "scene/zones.h"

// The progress at the end of each stage.
static const double PLANNED = 0.03, HASHED = 0.05, PAINTED = 0.8, ASSEMBLED = 0.85;

/// Gives each lot a plot: its old one, or an empty one.
static bool match_plots(const vxsi_shift *shift) {
    vxs_baker *baker = shift->baker;
    vxsi_plot *plots = vxsi_allocate(shift->allocator, shift->plan.lot_count, sizeof *plots);
    if (!plots)
        return false;
    for (uint32_t index = 0; index < shift->plan.lot_count; index++)
        plots[index] = (vxsi_plot){.place = shift->plan.lots[index].place};
    for (size_t index = 0; index < baker->plots.count; index++) {
        vxsi_plot *old = &baker->plots.items[index];
        const vxsi_lot *lot = vxsi_plan_find(&shift->plan, old->place.x, old->place.z);
        if (lot)
            plots[lot - shift->plan.lots] = *old;
        else
            vxsi_plot_release(shift->allocator, old);
    }
    vxsi_release(shift->allocator, baker->plots.items);
    baker->plots.items = plots;
    baker->plots.count = baker->plots.capacity = shift->plan.lot_count;
    return true;
}

static vxs_status prepare(vxsi_shift *shift, const vxs_scene *scene, vxs_error *error) {
    const vxsi_soup *soup = &shift->plan.soup;
    vxs_status status = vxsi_plan_make(&shift->runtime, scene, (vxsi_stage){0, PLANNED}, &shift->plan, error);
    if (status != VXS_OK)
        return status;
    shift->frame = vxsi_world_create(shift->allocator, &soup->grid, soup->materials, soup->material_count, 0);
    if (!shift->frame)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    status = vxsi_rover_make(shift->frame, shift->plan.scene.agent, shift->plan.scene.abilities, &shift->rover, error);
    if (status != VXS_OK)
        return status;
    vxs_agent agent = vxsi_agent_default(soup->grid.frame);
    vxsi_options_read(&agent, sizeof agent, shift->plan.scene.agent);
    shift->radius = agent.radius / soup->grid.cell;
    shift->benches = vxsi_allocate_zeroed(shift->allocator, shift->runtime.jobs.workers, sizeof *shift->benches);
    return shift->benches && vxsi_shift_hash(shift) && match_plots(shift) ? VXS_OK
                                                                          : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

static vxs_status for_each_lot(vxsi_shift *shift, vxsi_task *task, double from, double to) {
    return vxsi_run_tasks(&shift->runtime, task, shift, shift->plan.lot_count, (vxsi_stage){from, to});
}

static bool list_parts(vxs_baker *baker, bool are_raw) {
    baker->parts.count = 0;
    for (size_t index = 0; index < baker->plots.count; index++) {
        const vxsi_stored *part =
            are_raw ? &baker->plots.items[index].raw : vxsi_plot_result(&baker->plots.items[index]);
        if (part->bytes && !vxsi_array_push(&baker->allocator, &baker->parts, *part))
            return false;
    }
    return true;
}

/// Filling leaves the box round the columns as it is.
static vxs_status make_annex(const vxsi_shift *shift, vxs_error *error) {
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (size_t index = 0; index < shift->baker->plots.count; index++)
        if (shift->baker->plots.items[index].raw.bytes)
            cells = vxsi_extent_join(cells, shift->baker->plots.items[index].raw.entry.region.cells);
    return vxsi_annex_make(&shift->plan.scene, cells, shift->frame, error);
}

/// The walker has no radius, so that nothing is filled which a thinner agent reaches.
static vxs_status fill_unwalked(vxsi_shift *shift) {
    vxs_baker *baker = shift->baker;
    vxs_status status =
        list_parts(baker, true)
            ? vxsi_world_assemble(&shift->runtime, shift->frame, baker->parts.items, (uint32_t)baker->parts.count,
                                  (vxsi_stage){PAINTED, ASSEMBLED}, &shift->unfilled)
            : VXS_NO_MEMORY;
    vxs_agent agent = vxsi_agent_default(shift->frame->view.grid.frame);
    vxsi_options_read(&agent, sizeof agent, shift->plan.scene.agent);
    agent.radius = 0;
    vxsi_outing outing = {shift->unfilled, shift->rover, .from_spawns = true, .progress = ASSEMBLED};
    vxsi_walker_make(&shift->frame->view, &agent, &outing.rover.walker);
    if (status == VXS_OK)
        status = vxsi_roam(&shift->runtime, &outing, &shift->reached);
    if (status == VXS_OK)
        status = for_each_lot(shift, vxsi_plot_fill_unwalked, ASSEMBLED, 1);
    return status == VXS_OK ? vxsi_hollows_judge(shift) : status;
}

static vxs_status fill_sealed(vxsi_shift *shift) {
    const vxs_status status = vxsi_hollows_judge(shift);
    return status == VXS_OK ? for_each_lot(shift, vxsi_plot_fill_sealed, PAINTED, 1) : status;
}

static vxsi_region list_part(const void *user, uint32_t index) {
    return ((const vxs_baker *)user)->parts.items[index].entry.region;
}

static vxs_status sum_up(vxsi_shift *shift) {
    vxs_baker *baker = shift->baker;
    if (!vxsi_notes_make(shift) || !list_parts(baker, false) ||
        !vxsi_world_sum_up(shift->frame, (uint32_t)baker->parts.count, list_part, baker))
        return VXS_NO_MEMORY;
    baker->report = (vxs_bake_report){shift->frame->info, baker->notes.items, shift->plan.soup.triangle_count,
                                      (uint32_t)baker->notes.count, .regions = shift->plan.lot_count};
    baker->report.world.memory_bytes = 0;
    for (uint32_t worker = 0; worker < shift->runtime.jobs.workers; worker++)
        baker->report.rasterised += shift->benches[worker].rasterised;
    vxs_world_destroy(baker->frame);
    baker->frame = shift->frame;
    shift->frame = NULL;
    baker->has_result = true;
    return VXS_OK;
}

static vxs_status work(vxsi_shift *shift, vxs_error *error) {
    vxs_status status = for_each_lot(shift, vxsi_plot_hash, PLANNED, HASHED);
    if (status == VXS_OK)
        status = for_each_lot(shift, vxsi_plot_make, HASHED, PAINTED);
    if (status != VXS_OK)
        return vxsi_baker_fail(error, status);
    status = vxsi_spawns_check(shift, error);
    if (status == VXS_OK)
        status = make_annex(shift, error);
    if (status != VXS_OK)
        return status;
    status = shift->plan.scene.fill == VXS_FILL_UNWALKED ? fill_unwalked(shift) : fill_sealed(shift);
    if (status == VXS_OK)
        status = sum_up(shift);
    return status == VXS_OK ? VXS_OK : vxsi_baker_fail(error, status);
}

static void end_shift(vxsi_shift *shift) {
    const vxs_allocator *allocator = shift->allocator;
    for (uint32_t worker = 0; shift->benches && worker < shift->runtime.jobs.workers; worker++) {
        vxsi_bench *bench = &shift->benches[worker];
        vxsi_painter_release(allocator, &bench->painter);
        vxsi_labeller_release(allocator, &bench->labeller);
        vxsi_inspector_release(allocator, &bench->inspector);
        vxsi_keeper_release(allocator, &bench->keeper);
        vxsi_loader_release(allocator, &bench->loader);
        vxsi_saver_release(allocator, &bench->saver);
    }
    void *const blocks[] = {shift->benches, shift->names,     shift->inputs,      shift->renumbering,
                            shift->firsts,  shift->is_sealed, shift->filled.items};
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; index++)
        vxsi_release(allocator, blocks[index]);
    vxsi_marks_release(allocator, &shift->reached);
    vxsi_plan_release(allocator, &shift->plan);
    vxs_world_destroy(shift->unfilled);
    vxs_world_destroy(shift->frame);
}

vxs_status vxs_baker_run(vxs_baker *baker, const vxs_scene *scene, const vxs_runtime *runtime, vxs_error *error) {
    vxsi_shift shift = {.baker = baker, .allocator = &baker->allocator};
    baker->has_result = false;
    vxs_status status = vxsi_runtime_read(runtime, &shift.runtime, error);
    shift.runtime.allocator = baker->allocator;
    if (status == VXS_OK)
        status = prepare(&shift, scene, error);
    if (status == VXS_OK)
        status = work(&shift, error);
    end_shift(&shift);
    if (status == VXS_CORRUPT)
        vxsi_baker_forget(baker);
    return status;
}
