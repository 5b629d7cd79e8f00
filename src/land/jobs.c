// Handing out the steps of the patches' makings, the most pressing first, and taking them back.
#include "instance/catalog.h"
#include "land/land.h"
#include "nav/graph.h"

#include <math.h>

/// Each holds its tracts' triangles, so few are under way at once. Some more may begin for ground that is needed soon.
enum { MAKINGS_MOST = 6, PRESSING_MAKINGS_MOST = 10 };

/// Seconds. A patch that is there counts as needed so much later, and its graph later still.
static const double soon = 1.5, renewal_delay = 0.25, paths_delay = 2;

static bool lacks_ground(const vxsi_patch *patch) {
    return !patch->edition || !vxsi_extent_is_empty(patch->changed);
}

static bool wants_paths(const vxs_land *land, const vxsi_patch *patch) {
    return vxsi_is_recent(land, patch->paths_wanted, VXSI_LEASE + 1);
}

static double seconds_left(const vxsi_patch *patch) {
    const bool renews = lacks_ground(patch) || patch->lacks_pieces || (patch->making && patch->making->excerpt);
    return patch->seconds + (!patch->edition ? 0 : renews ? renewal_delay : paths_delay);
}

static bool needs_making(const vxs_land *land, const vxsi_patch *patch) {
    if (patch->making || patch->next || !vxsi_patch_is_wanted(land, patch))
        return false;
    if (land->bytes > land->budget_bytes && !patch->edition && patch->seconds >= soon)
        return false;
    return lacks_ground(patch) || patch->lacks_pieces || (wants_paths(land, patch) && !patch->edition->graph);
}

static vxsi_patch *choose(const vxs_land *land) {
    uint32_t makings = 0;
    for (size_t index = 0; index < land->patches.count; index++)
        makings += land->patches.items[index]->making != NULL;
    vxsi_patch *best = NULL;
    for (size_t index = 0; index < land->patches.count; index++) {
        vxsi_patch *patch = land->patches.items[index];
        const uint32_t most = seconds_left(patch) < soon ? PRESSING_MAKINGS_MOST : MAKINGS_MOST;
        if (patch->making ? !patch->making->waiting_count : makings >= most || !needs_making(land, patch))
            continue;
        // Of equals, the one that is under way.
        if (!best || seconds_left(patch) < seconds_left(best) ||
            (seconds_left(patch) == seconds_left(best) && patch->making && !best->making))
            best = patch;
    }
    return best;
}

vxsi_urgency vxsi_land_get_urgency(vxs_land *land) {
    vxsi_land_take_up_edits(land);
    const vxsi_patch *patch = choose(land);
    if (!patch)
        return land->spent.editions || land->spent.makings ? VXSI_URGENCY_LATER : VXSI_URGENCY_NONE;
    if (patch->seconds == 0 && !patch->edition)
        return VXSI_URGENCY_NOW;
    return seconds_left(patch) < soon ? VXSI_URGENCY_SOON : VXSI_URGENCY_LATER;
}

bool vxsi_land_is_current(const vxs_land *land) {
    for (size_t index = 0; index < land->patches.count; index++) {
        const vxsi_patch *patch = land->patches.items[index];
        if (patch->making || patch->next || needs_making(land, patch))
            return false;
    }
    return land->revision == land->planet->digs.count && !land->changes.count;
}

static void begin_stage(vxsi_making *making, vxsi_making_stage stage) {
    making->stage = stage;
    making->waiting = making->steps ? making->steps : &making->only_step;
    making->steps_left = making->waiting_count = vxsi_making_count_steps(making);
    for (uint32_t step = 0; step < making->waiting_count; step++)
        making->waiting[step] = making->waiting_count - 1 - step;
}

static bool prepare_bake(const vxs_land *land, const vxsi_patch *patch, vxsi_making *making) {
    const vxs_chart *chart = &patch->chart;
    const vxsi_grid *grid = &land->grid->view.grid;
    const vxsi_footprint round = {vxsi_point_times(chart->tangents.up, chart->radius),
                                  (VXS_PATCH_SIDE + 2 * land->reach.growth) * chart->radius / chart->plane};
    making->excerpt = vxsi_planet_excerpt(land->planet, round, 0, land->revision);
    making->changed = patch->changed;
    making->baking = (vxsi_baking){
        land->allocator,     making->excerpt, *chart, *grid, .cells = vxsi_square_extent(grid, VXS_PATCH_SIDE),
        .reach = land->reach};
    return making->excerpt != NULL;
}

/// The first edition comes without a graph, so that it can be walked on sooner. Later ones keep theirs.
static bool begin_making(vxs_land *land, vxsi_patch *patch) {
    vxsi_making *making = vxsi_allocate_zeroed(&land->allocator, 1, sizeof *making);
    if (!making)
        return false;
    making->allocator = land->allocator;
    making->edition = vxsi_allocate_zeroed(&land->allocator, 1, sizeof *making->edition);
    if (making->edition)
        making->edition->allocator = land->allocator, making->edition->chart = patch->chart;
    if (!making->edition || (lacks_ground(patch) && !prepare_bake(land, patch, making))) {
        vxsi_spent_add_making(&land->spent, making);
        return false;
    }
    making->patch = patch;
    making->gait = land->gait;
    making->has_paths = patch->edition && wants_paths(land, patch);
    making->edition->world = patch->edition ? vxsi_world_hold(patch->edition->world) : NULL;
    if (!making->excerpt && making->has_paths && patch->edition->graph)
        making->edition->graph = vxsi_graph_hold(patch->edition->graph);
    making->seen = UINT64_MAX;
    begin_stage(making, making->excerpt ? VXSI_MAKING_PLAN : VXSI_MAKING_EDITION);
    patch->making = making;
    patch->missing = patch->changed, patch->changed = VXSI_NO_EXTENT;
    return true;
}

static bool copy_pieces(vxs_land *land, vxsi_making *making) {
    making->pieces.count = making->names.count = 0;
    if (!vxsi_estate_gather(&land->estate, land->piece_reach, &making->patch->chart, &making->pieces) ||
        !vxsi_array_append(&land->allocator, &making->names, land->estate.names.items, land->estate.names.count))
        return false;
    vxs_catalog_destroy((vxs_catalog *)making->catalog);
    making->catalog = vxsi_catalog_hold(land->catalog);
    making->seen = vxsi_changes_end(land);
    making->brings_pieces |= making->patch->lacks_pieces;
    making->patch->lacks_pieces = false;
    return true;
}

bool vxsi_land_take(vxs_land *land, vxsi_land_task *task) {
    vxsi_patch *patch = choose(land);
    if (patch && !patch->making && !begin_making(land, patch))
        return false;
    vxsi_making *making = patch ? patch->making : NULL;
    if (making && making->stage == VXSI_MAKING_EDITION && !copy_pieces(land, making))
        return false;
    *task =
        (vxsi_land_task){making, making ? making->waiting[--making->waiting_count] : 0, VXS_IN_PROGRESS, land->spent};
    land->spent = (vxsi_spent){0};
    if (making)
        making->tasks_out++;
    return true;
}

vxs_status vxsi_land_task_run(vxsi_land_task *task, vxs_generator *generator) {
    vxsi_spent_free(&task->spent);
    if (task->status == VXS_IN_PROGRESS)
        task->status = task->making ? vxsi_making_run(task->making, task->step, generator) : VXS_OK;
    return task->status;
}

void vxsi_patch_cancel(vxs_land *land, vxsi_patch *patch) {
    vxsi_making *making = patch->making;
    if (!making)
        return;
    atomic_store(&making->is_cancelled, true);
    making->patch = NULL, patch->making = NULL;
    patch->changed = vxsi_extent_join(patch->changed, patch->missing), patch->missing = VXSI_NO_EXTENT;
    patch->lacks_pieces |= making->brings_pieces;
    land->cancelled++;
    if (!making->tasks_out)
        vxsi_spent_add_making(&land->spent, making);
}

void vxsi_land_cancel_all(vxs_land *land) {
    for (size_t index = 0; index < land->patches.count; index++)
        vxsi_patch_cancel(land, land->patches.items[index]);
}

static void end_making(vxs_land *land, vxsi_making *making) {
    vxsi_patch *patch = making->patch;
    patch->next = making->edition, making->edition = NULL;
    patch->next->seen = making->seen;
    patch->next->number = ++land->editions;
    patch->making = NULL;
    vxsi_spent_add_making(&land->spent, making);
    // If there is no memory, the next update brings it in.
    if (vxsi_land_adopt(land))
        vxsi_land_mirror(land, 0);
}

void vxsi_land_finish(vxs_land *land, vxsi_land_task *task) {
    vxsi_making *making = task->making;
    const bool is_last = making && --making->tasks_out == 0;
    if (making && !making->patch) {
        if (is_last)
            vxsi_spent_add_making(land ? &land->spent : &task->spent, making);
    } else if (making && task->status != VXS_OK && (task->status == VXS_IN_PROGRESS || vxsi_making_may_retry(making))) {
        making->waiting[making->waiting_count++] = task->step;
    } else if (making && task->status != VXS_OK) {
        vxsi_patch_cancel(land, making->patch);
    } else if (making && --making->steps_left == 0) {
        if (making->stage == VXSI_MAKING_EDITION)
            end_making(land, making);
        else
            begin_stage(making, making->stage + 1);
    }
    vxsi_spent_free(&task->spent);
}
