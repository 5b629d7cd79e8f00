#include "scenery/scenery.h"

#include "base/allocator.h"
#include "base/options.h"
#include "base/status.h"

#include <math.h>

enum { MEBIBYTE = 1 << 20 };

static const double foresight_seconds = 0.5;

static vxs_status read_options(vxs_scenery_options *options, const vxs_scenery_options *given, vxs_error *error) {
    if (!vxsi_options_read(options, sizeof *options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_scenery_options)");
    if (vxsi_allocator_check(&options->allocator, error))
        return VXS_INVALID;
    if (options->parts > (VXS_TRACT_WATER | VXS_TRACT_PROPS))
        return vxsi_fail(error, VXS_INVALID, "options.parts is no sum of vxs_tract_part");
    options->budget_bytes = options->budget_bytes ? options->budget_bytes : 256 * MEBIBYTE;
    if (options->budget_bytes < 32 * MEBIBYTE)
        return vxsi_fail(error, VXS_INVALID, "options.budget_bytes must be at least 32 MiB");
    return vxsi_detail_read(&options->detail, error);
}

vxs_status vxs_scenery_create(const vxs_scenery_options *options, vxs_scenery **scenery, vxs_error *error) {
    *scenery = NULL;
    vxs_scenery_options known = {0};
    const vxs_status status = read_options(&known, options, error);
    if (status != VXS_OK)
        return status;
    vxs_scenery *made = *scenery = vxsi_allocate_zeroed(&known.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    made->options = known;
    made->detail = known.detail;
    made->is_current = true;
    made->tree.allocator = &made->options.allocator;
    made->pool.allocator = known.allocator, made->pool.budget_bytes = known.budget_bytes;
    return VXS_OK;
}

static void forget(vxs_scenery *scenery, vxsi_tract_news *news) {
    for (size_t index = 0; index < news->retired.count; index++)
        vxsi_pool_drop(&scenery->pool, news->retired.items[index]);
    news->changes.count = news->retired.count = 0;
}

void vxs_scenery_destroy(vxs_scenery *scenery) {
    if (!scenery)
        return;
    const vxs_allocator allocator = scenery->options.allocator;
    vxsi_round_abandon(scenery);
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&scenery->tree);
    for (const vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));)
        vxsi_pool_drop(&scenery->pool, node->shown);
    vxsi_tract_tree_end(&scenery->tree);
    vxsi_tract_news *both[2] = {&scenery->fresh, &scenery->collected};
    for (int index = 0; index < 2; index++) {
        forget(scenery, both[index]);
        vxsi_release(&allocator, both[index]->changes.items);
        vxsi_release(&allocator, both[index]->retired.items);
    }
    vxsi_pool_trim(&scenery->pool, 0);
    vxsi_release(&allocator, scenery->jobs.items);
    vxsi_release(&allocator, scenery);
}

vxs_status vxs_scenery_set_planet(vxs_scenery *scenery, const vxs_planet *planet, vxs_land *land, vxs_error *error) {
    if (land && land->planet != planet)
        return vxsi_fail(error, VXS_INVALID, "the land is that of another planet");
    if (!vxsi_news_reserve(scenery, scenery->shown_count))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxsi_round_abandon(scenery);
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&scenery->tree);
    for (vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));)
        vxsi_node_hide(scenery, node);
    vxsi_tract_tree_end(&scenery->tree);
    if (planet && !scenery->options.unseen)
        vxsi_tract_tree_begin(&scenery->tree, planet->terrain, &scenery->options.allocator);
    if (scenery->land)
        vxsi_land_cancel_all(scenery->land);
    scenery->planet = planet, scenery->land = land;
    scenery->visit++;
    scenery->detail = scenery->options.detail;
    scenery->shown_revision = 0;
    scenery->has_viewer = false;
    scenery->is_current = !scenery->tree.root_count;
    return VXS_OK;
}

static bool update_land(vxs_land *land, const vxs_viewer *viewer) {
    return !land || (vxsi_land_update(land) &&
                     (!viewer || vxsi_land_want(land, &(vxs_need){.at = viewer->at, .velocity = viewer->velocity}, 0)));
}

vxs_status vxs_scenery_update(vxs_scenery *scenery, const vxs_viewer *viewer, vxs_error *error) {
    if (!viewer && !scenery->options.unseen)
        return vxsi_fail(error, VXS_INVALID, "only a scenery that is unseen can do without a viewer");
    if (!viewer)
        return update_land(scenery->land, NULL) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const vxs_point soon = vxsi_point_add(viewer->at, vxsi_point_times(viewer->velocity, foresight_seconds));
    const double facing = vxsi_point_length(viewer->facing);
    if (!isfinite(vxsi_point_length(viewer->at) + vxsi_point_length(soon) + facing + viewer->seconds))
        return vxsi_fail(error, VXS_INVALID, "a number of the viewer is not finite");
    if (!update_land(scenery->land, viewer))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (!scenery->tree.root_count)
        return VXS_OK;
    scenery->viewer = *viewer;
    scenery->viewer.facing = facing > 0 ? vxsi_point_unit(viewer->facing) : viewer->facing;
    scenery->eyes[0] = vxsi_eye_at(&scenery->planet->terrain->globe, viewer->at);
    scenery->eyes[1] = vxsi_eye_at(&scenery->planet->terrain->globe, soon);
    scenery->has_viewer = true, scenery->is_current = false;
    if (vxsi_round_is_stale(scenery))
        vxsi_round_abandon(scenery);
    return vxsi_round_begin(scenery) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

vxs_tract_changes vxs_scenery_collect(vxs_scenery *scenery) {
    forget(scenery, &scenery->collected);
    // A round that is under way has reserved its room in the fresh news.
    if (scenery->fresh.changes.count) {
        const vxsi_tract_news empty = scenery->collected;
        scenery->collected = scenery->fresh, scenery->fresh = empty;
    }
    // If there is no memory, the next update says so.
    if (!scenery->is_current)
        vxsi_round_begin(scenery);
    return (vxs_tract_changes){scenery->collected.changes.items, (uint32_t)scenery->collected.changes.count,
                               scenery->is_current && (!scenery->land || vxsi_land_is_current(scenery->land))};
}

vxs_scenery_info vxs_scenery_get_info(const vxs_scenery *scenery) {
    vxs_scenery_info info = {atomic_load(&scenery->pool.bytes),
                             scenery->made,
                             scenery->cancelled,
                             scenery->detail,
                             scenery->shown_count,
                             scenery->planet ? scenery->planet->terrain->globe.levels : 0};
    if (!scenery->planet || !scenery->shown_count)
        return info;
    const vxs_cube_place place = vxsi_globe_locate(scenery->viewer.at);
    const int32_t side = vxsi_globe_tracts(&scenery->planet->terrain->globe, 0);
    const uint32_t u = (uint32_t)vxsi_min((int32_t)((place.u + 1) / 2 * side), side - 1);
    const uint32_t v = (uint32_t)vxsi_min((int32_t)((place.v + 1) / 2 * side), side - 1);
    // What is shown may be a node that the round has split, or the child of one that it has merged.
    for (uint32_t level = info.level; level-- > 0;) {
        const vxsi_tract_node *node =
            vxsi_tract_tree_find(&scenery->tree, (vxs_tract_key){place.face, level, u >> level, v >> level});
        info.level = node->shown ? node->key.level : node->key.level - 1;
        if (node->shown || !node->children)
            break;
    }
    return info;
}
