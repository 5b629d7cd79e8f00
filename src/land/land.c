// Making a land, keeping it up from frame to frame, and finding its patches.
#include "land/land.h"

#include "base/allocator.h"
#include "base/options.h"
#include "base/status.h"
#include "collide/query.h"

#include <math.h>

enum { MEBIBYTE = 1 << 20, REGION_CELLS = 128, MIRRORED_MOST = 2, EDIT_CHECKS_MOST = 1 << 14 };

static vxs_status read_options(vxs_land_options *options, const vxs_land_options *given, vxsi_grid *grid,
                               vxs_error *error) {
    if (!vxsi_options_read(options, sizeof *options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_land_options)");
    if (vxsi_allocator_check(&options->allocator, error))
        return VXS_INVALID;
    const double cell = options->cell != 0 ? options->cell : 0.25;
    if (!(cell >= 0.1 && cell <= 1))
        return vxsi_fail(error, VXS_INVALID, "options.cell must be from 0.1 to 1 m, not %g", cell);
    return vxsi_grid_make(cell, options->height_step != 0 ? options->height_step : 0.01, REGION_CELLS, VXS_FRAME_GLTF,
                          grid, error);
}

static vxs_status read_gait(vxs_land *land, const vxs_land_options *options, vxs_error *error) {
    vxs_profile *profile;
    const vxs_status status = vxs_profile_create(land->grid, options->agent, options->abilities, &profile, error);
    if (status != VXS_OK)
        return status;
    land->gait = (vxsi_gait){VXS_AGENT_DEFAULT, *profile, options->abilities != NULL};
    vxsi_options_read(&land->gait.agent, sizeof land->gait.agent, options->agent);
    vxs_profile_destroy(profile);
    return VXS_OK;
}

vxs_status vxs_land_create(const vxs_planet *planet, const vxs_land_options *options, vxs_land **land,
                           vxs_error *error) {
    *land = NULL;
    vxs_land_options known = {0};
    vxsi_grid grid;
    vxs_status status = read_options(&known, options, &grid, error);
    if (status != VXS_OK)
        return status;
    vxs_land *made = vxsi_allocate(&known.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_land){.allocator = known.allocator,
                       .planet = planet,
                       .lattice = vxsi_lattice_make(&planet->terrain->def),
                       .grid = vxsi_land_world_create(&known.allocator, planet, &grid, 0),
                       .budget_bytes = known.budget_bytes ? known.budget_bytes : 128 * MEBIBYTE,
                       .updates = 1,
                       .revision = planet->digs.count,
                       .by_anchor = vxsi_map_empty()};
    made->estate = vxsi_estate_empty(&made->allocator, made->lattice);
    const bool has_memory = made->grid && vxsi_world_finish(made->grid) == VXS_OK &&
                            vxsi_prop_reach_measure(&known.allocator, planet, &made->reach);
    status = has_memory ? vxs_query_create(made->grid, &made->sky, error) : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (status == VXS_OK)
        status = read_gait(made, &known, error);
    if (status == VXS_OK)
        *land = made;
    else
        vxs_land_destroy(made);
    return status;
}

static void drop(vxs_land *land, size_t index) {
    vxsi_patch *patch = land->patches.items[index];
    vxsi_patch_cancel(land, patch);
    land->bytes -= patch->edition ? patch->edition->bytes : 0;
    vxsi_spent_add_edition(&land->spent, patch->edition);
    vxsi_spent_add_edition(&land->spent, patch->next);
    vxsi_anchor_map_set(&land->by_anchor, patch->anchor, NULL);
    land->patches.items[index] = land->patches.items[--land->patches.count];
    vxsi_release(&land->allocator, patch);
}

void vxs_land_destroy(vxs_land *land) {
    if (!land)
        return;
    const vxs_allocator allocator = land->allocator;
    while (land->patches.count)
        drop(land, 0);
    vxsi_spent_free(&land->spent);
    vxsi_release(&allocator, land->patches.items);
    vxsi_map_release(&allocator, &land->by_anchor);
    vxsi_release(&allocator, land->changes.items);
    vxsi_estate_release(&land->estate);
    vxs_catalog_destroy((vxs_catalog *)land->catalog);
    vxs_query_destroy(land->sky);
    vxs_world_destroy(land->grid);
    vxsi_release(&allocator, land);
}

const vxs_world *vxs_land_get_grid(const vxs_land *land) {
    return land->grid;
}

vxs_land_info vxs_land_get_info(const vxs_land *land) {
    vxs_land_info info = {land->bytes, land->made, land->cancelled, land->estate_revision, 0, land->estate.count};
    for (size_t index = 0; index < land->patches.count; index++)
        info.patches += land->patches.items[index]->edition != NULL;
    return info;
}

static void mark_edited(const vxs_land *land, vxsi_patch *patch, vxsi_footprint edit) {
    const vxs_chart *chart = &patch->chart;
    const vxsi_footprint round = {vxsi_point_times(chart->tangents.up, chart->radius), 1.5 * VXS_PATCH_SIDE};
    if (!vxsi_footprints_meet(round, edit))
        return;
    const vxsi_grid *grid = &land->grid->view.grid;
    const vxsi_extent cells = vxsi_extent_common(vxsi_chart_cells_round(chart, grid, edit.centre, edit.radius),
                                                 vxsi_square_extent(grid, VXS_PATCH_SIDE));
    if (!vxsi_extent_is_empty(cells))
        patch->changed = vxsi_extent_join(patch->changed, cells);
}

// Past a few thousand, it is quicker to count every patch as changed than to look.
void vxsi_land_take_up_edits(vxs_land *land) {
    const size_t end = land->planet->digs.count;
    if ((uint64_t)(end - land->revision) * (land->patches.count + 8) > EDIT_CHECKS_MOST && end - land->revision > 16) {
        for (size_t index = 0; index < land->patches.count; index++)
            land->patches.items[index]->changed = vxsi_square_extent(&land->grid->view.grid, VXS_PATCH_SIDE);
        land->revision = end;
    }
    for (; land->revision < end; land->revision++) {
        vxsi_footprint edit =
            vxsi_dig_footprint(&land->planet->terrain->globe, &land->planet->digs.items[land->revision], 0);
        // What stood there may fall.
        edit.radius += 1.25 * land->reach.growth;
        for (size_t index = 0; index < land->patches.count; index++)
            mark_edited(land, land->patches.items[index], edit);
    }
}

static void forget_unwanted(vxs_land *land) {
    for (size_t index = land->patches.count; index-- > 0;) {
        vxsi_patch *patch = land->patches.items[index];
        if (vxsi_patch_is_wanted(land, patch))
            continue;
        vxsi_patch_cancel(land, patch);
        if (!patch->edition && !patch->next)
            drop(land, index);
    }
}

static void keep_to_budget(vxs_land *land) {
    while (land->bytes > land->budget_bytes) {
        size_t oldest = 0;
        for (size_t index = 1; index < land->patches.count; index++)
            if (land->updates - land->patches.items[index]->wanted >
                land->updates - land->patches.items[oldest]->wanted)
                oldest = index;
        if (vxsi_patch_is_wanted(land, land->patches.items[oldest]))
            return;
        drop(land, oldest);
    }
}

bool vxsi_land_update(vxs_land *land) {
    land->updates += land->updates == UINT32_MAX ? 2 : 1;
    vxsi_land_take_up_edits(land);
    // No patch is dropped with what has only been built there.
    if (!vxsi_land_adopt(land))
        return false;
    forget_unwanted(land);
    keep_to_budget(land);
    return vxsi_land_mirror(land, MIRRORED_MOST);
}

vxsi_patch *vxsi_land_ready(const vxs_land *land, uint32_t anchor) {
    vxsi_patch *patch = vxsi_anchor_map_find(&land->by_anchor, anchor);
    return patch && patch->edition ? patch : NULL;
}

static vxsi_patch *nearest_within(const vxs_land *land, vxs_point at, double within, double *distance) {
    vxsi_patch *nearest = NULL;
    *distance = INFINITY;
    for (vxsi_anchor_walk walk = vxsi_anchors_round(&land->lattice, at, within); vxsi_anchor_walk_next(&walk);) {
        vxsi_patch *patch = walk.distance < *distance ? vxsi_land_ready(land, walk.anchor) : NULL;
        if (patch && vxsi_patch_margin(vxs_chart_from_planet(&patch->chart, at)) > 0)
            nearest = patch, *distance = walk.distance;
    }
    return nearest;
}

vxsi_patch *vxsi_land_nearest(const vxs_land *land, vxs_point at, double *distance) {
    double ignored;
    distance = distance ? distance : &ignored;
    vxsi_patch *near = nearest_within(land, at, VXSI_ANCHOR_REACH, distance);
    return near ? near : nearest_within(land, at, 0.75 * VXS_PATCH_SIDE, distance);
}

static vxs_status describe(const vxs_land *land, const vxsi_patch *found, vxs_patch *patch) {
    *patch = (vxs_patch){0};
    if (!found)
        return VXS_NOT_LOADED;
    const vxsi_edition *edition = found->edition;
    const bool is_stale =
        !vxsi_extent_is_empty(vxsi_extent_join(found->changed, found->missing)) || vxsi_patch_lacks_pieces(land, found);
    *patch = (vxs_patch){found->chart,    edition->world, edition->instance, edition->graph, edition->query,
                         edition->search, found->anchor,  edition->number,   is_stale};
    return VXS_OK;
}

vxs_status vxs_land_find(const vxs_land *land, vxs_point at, vxs_patch *patch) {
    *patch = (vxs_patch){0};
    return isfinite(vxsi_point_length(at)) ? describe(land, vxsi_land_nearest(land, at, NULL), patch) : VXS_INVALID;
}

vxs_status vxs_land_get(const vxs_land *land, uint32_t anchor, vxs_patch *patch) {
    return describe(land, vxsi_land_ready(land, anchor), patch);
}
