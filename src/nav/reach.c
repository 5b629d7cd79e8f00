// What the sources can reach, from the graph's components or sheets alone.
#include "nav/search.h"

static void mark(vxs_search *search, uint32_t component) {
    if (!search->is_reached[component]) {
        search->is_reached[component] = true;
        search->reached[search->reached_count++] = component;
    }
}

/// For VXSI_NONE, it marks all that the sources lead to.
static bool reaches_component(vxs_search *search, uint32_t component) {
    const vxs_graph *graph = search->graph;
    while (search->reached_count)
        search->is_reached[search->reached[--search->reached_count]] = false;
    for (size_t source = 0; source < search->sources.count; source++)
        mark(search, graph->components[graph->rects[search->sources.items[source].rect].sheet]);
    for (uint32_t index = 0; index < search->reached_count; index++) {
        uint32_t from = search->reached[index];
        if (from == component)
            return true;
        for (uint32_t exit = graph->first_exit[from]; exit < graph->first_exit[from + 1]; exit++)
            mark(search, graph->exits[exit]);
    }
    return false;
}

static bool add_in_range(vxs_search *search, const vxsi_path_end *goal) {
    const vxsi_extent tiles = vxsi_extent_squares(vxsi_range_cells(search, goal), VXSI_TILE_SHIFT);
    vxsi_waypoint found;
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_tile_rects rects = vxsi_graph_tile_rects(search->graph, x, z);
            for (uint32_t index = 0, settled = VXSI_NONE; index < rects.count; index++) {
                const uint32_t number = rects.numbers[index],
                               sheet = vxsi_graph_rect_shape(search->graph, number)->sheet;
                if (sheet == settled || !vxsi_range_spot_find(search, goal, number, goal->waypoint.spot, true, &found))
                    continue;
                settled = sheet; // One rectangle stands for it.
                if (!vxsi_array_push(search->allocator, &search->targets, number))
                    return false;
            }
        }
    }
    return true;
}

bool vxsi_targets_list(vxs_search *search) {
    const vxsi_errand *errand = &search->errand;
    search->targets.count = 0;
    for (const vxsi_path_end *goal = errand->goals.items; goal < vxsi_array_end(&errand->goals); goal++)
        if (errand->range > 0 ? !add_in_range(search, goal)
                              : goal->waypoint.rect != VXSI_NONE &&
                                    !vxsi_array_push(search->allocator, &search->targets, goal->waypoint.rect))
            return false;
    return true;
}

static uint32_t component_of(const vxs_graph *graph, uint32_t rect) {
    return graph->components[graph->rects[rect].sheet];
}

static bool reaches_target(vxs_search *search) {
    const uint32_t *targets = search->targets.items;
    bool is_reached = search->targets.count && reaches_component(search, component_of(search->graph, targets[0]));
    for (size_t index = 1; index < search->targets.count && !is_reached; index++)
        is_reached = search->is_reached[component_of(search->graph, targets[index])];
    return is_reached;
}

vxs_status vxsi_goals_reach(vxs_search *search) {
    if (!vxsi_targets_list(search))
        return VXS_NO_MEMORY;
    // Hops only add to what the components tell.
    if (!search->graph->mends && !search->prices.excludes && reaches_target(search))
        return VXS_OK;
    return vxsi_search_needs_flood(search) ? vxsi_flood_between(search) : VXS_UNREACHABLE;
}

bool vxsi_sources_reach_all(vxs_search *search) {
    search->targets.count = 0;
    return vxsi_search_needs_flood(search) ? vxsi_flood_all(search, VXSI_EVERYWHERE)
                                           : !reaches_component(search, VXSI_NONE);
}

bool vxsi_rect_is_reached(const vxs_search *search, const vxsi_rect *rect) {
    return vxsi_search_needs_flood(search) ? vxsi_sheet_is_reached(search, rect->sheet, false)
                                           : search->is_reached[search->graph->components[rect->sheet]];
}

vxs_status vxs_reach_check(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                           vxs_path *path) {
    uint32_t node;
    vxs_status status = vxsi_errand_open(search, &from, &to, 1, options);
    if (status == VXS_OK) {
        search->is_rich = true;
        status = !vxsi_errand_find_sources(search)           ? VXS_NO_MEMORY
                 : vxsi_errand_find_near_goal(search, &node) ? VXS_OK
                                                             : vxsi_goals_reach(search);
        status = status == VXS_UNREACHABLE ? vxsi_errand_give_up(search) : status;
    }
    const char *reason = status == VXS_NO_MEMORY ? vxs_status_name(status) : search->errand.reason;
    if (path)
        *path = (vxs_path){.reason = reason, .missing = search->errand.missing};
    return status;
}
