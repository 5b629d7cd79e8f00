#include "base/options.h"
#include "nav/search.h"

enum { RANGE_LIMIT = 1024 }; // Cells.

static const char *find_fault(const vxsi_grid *grid, const vxs_path_options *options) {
    if (options->flags & ~(uint32_t)(VXS_PATH_PARTIAL | VXS_PATH_EXACT | VXS_PATH_SIGHT))
        return "options.flags has a bit that is no vxs_path_flag";
    if (!(options->range >= 0 && options->range <= RANGE_LIMIT * grid->cell))
        return "the range must be 0 to 1,024 cells";
    if (!(options->eye_height >= 0 && options->eye_height <= VXSI_HEIGHT_LIMIT * grid->height_step))
        return "the eye height must be 0 or more, and within the grid's range";
    if ((options->flags & VXS_PATH_SIGHT) && options->range == 0)
        return "a path to within sight needs a range";
    if ((options->flags & VXS_PATH_EXACT) && options->range > 0)
        return "an exact path has no range";
    return vxsi_costs_find_fault(options->costs, options->cost_count);
}

vxs_status vxsi_errand_read(vxs_search *search, const vxs_path_options *given) {
    vxsi_errand *errand = &search->errand;
    vxs_path_options *options = &errand->options;
    errand->phase = VXSI_IDLE;
    errand->reason = NULL;
    errand->missing = (vxs_region){0};
    *options = (vxs_path_options){0};
    if (given && !vxsi_options_read(options, sizeof *options, given))
        return vxsi_errand_refuse(search, VXS_INVALID, "options.size must be sizeof(vxs_path_options)");
    const char *fault = given ? find_fault(&search->graph->view.grid, options) : NULL;
    if (fault || (fault = vxsi_search_turn(search)))
        return vxsi_errand_refuse(search, VXS_INVALID, fault);
    if (VXSI_LIKELY(!options->cost_count && !search->graph->float_depth)) {
        vxsi_prices_clear(&search->prices);
        return VXS_OK;
    }
    if (!vxsi_prices_read(search, options->costs, options->cost_count) || !vxsi_prices_refresh(search))
        return vxsi_errand_refuse(search, VXS_NO_MEMORY, vxs_status_name(VXS_NO_MEMORY));
    return VXS_OK;
}

vxs_status vxsi_errand_take(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                            const vxs_path_options *given) {
    vxsi_errand *errand = &search->errand;
    const vxs_status status = vxsi_errand_read(search, given);
    if (status != VXS_OK)
        return status;
    if (vxsi_goals_find_fault(goals, count))
        return vxsi_errand_refuse(search, VXS_INVALID, vxsi_goals_find_fault(goals, count));
    if (count > 1 && (errand->options.flags & VXS_PATH_EXACT))
        return vxsi_errand_refuse(search, VXS_INVALID, "an exact path has one goal");
    errand->from = from;
    errand->points = goals;
    errand->point_count = count;
    return VXS_OK;
}

bool vxsi_line_meets_unloaded(const vxs_graph *graph, vxsi_spot from, vxsi_spot to, int32_t margin,
                              vxs_region *missing) {
    int32_t x, z;
    if (!graph->view.unloaded || !vxsi_line_find_unloaded(&graph->view, from, to, margin, &x, &z))
        return false;
    *missing = (vxs_region){x >> graph->view.grid.region_shift, z >> graph->view.grid.region_shift};
    return true;
}

static void fetch_end(const vxs_graph *graph, vxsi_position at) {
    const int32_t x = vxsi_cell_of(at.x), z = vxsi_cell_of(at.z);
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT);
    vxsi_view_fetch(&graph->view, x, z, true);
    if (tile) {
        __builtin_prefetch(graph->boxes + tile->first_rect);
        __builtin_prefetch(graph->rect_of_box + tile->first_rect);
    }
}

vxs_status vxsi_errand_find_start(vxs_search *search, vxs_point from) {
    const vxs_graph *graph = search->graph;
    vxsi_errand *errand = &search->errand;
    vxsi_position at;
    if (!vxsi_position_from_point(&graph->view.grid, from, &at))
        return vxsi_errand_refuse(search, VXS_INVALID, VXSI_BAD_POINT);
    const vxsi_spot spot = {at.x, at.z};
    if (vxsi_graph_is_large(graph))
        fetch_end(graph, at);
    if (graph->view.unloaded && vxsi_line_meets_unloaded(graph, spot, spot, graph->walker.reach, &errand->missing))
        return vxsi_errand_refuse(search, VXS_NOT_LOADED, "the start is in or beside a region that is not loaded");
    return vxsi_end_find(graph, at, &errand->start)
               ? VXS_OK
               : vxsi_errand_refuse(search, VXS_NO_FLOOR, "no floor within 2 m of the start");
}

/// Goals are left where they were given, with no floors as yet.
static vxs_status read_goals(vxs_search *search) {
    const vxs_graph *graph = search->graph;
    vxsi_errand *errand = &search->errand;
    errand->goals.count = 0;
    if (!vxsi_array_reserve(search->allocator, &errand->goals, errand->point_count))
        return vxsi_errand_refuse(search, VXS_NO_MEMORY, vxs_status_name(VXS_NO_MEMORY));
    for (uint32_t number = 0; number < errand->point_count; number++) {
        vxsi_path_end *goal = &errand->goals.items[number];
        vxsi_position at;
        if (!vxsi_position_from_point(&graph->view.grid, errand->points[number], &at))
            return vxsi_errand_refuse(search, VXS_INVALID, VXSI_BAD_POINT);
        if (vxsi_graph_is_large(graph))
            fetch_end(graph, at);
        goal->waypoint = vxsi_waypoint_at((vxsi_spot){at.x, at.z}, VXSI_NONE, vxsi_step_of_feet(at.y));
        goal->y = at.y;
        goal->number = number;
        goal->is_unloaded = vxsi_view_is_unloaded(&graph->view, vxsi_cell_of(at.x), vxsi_cell_of(at.z));
    }
    return VXS_OK;
}

vxs_status vxsi_errand_find_ends(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    errand->range = errand->options.range;
    errand->ending = VXS_OK;
    vxs_status status = read_goals(search);
    if (status != VXS_OK || (status = vxsi_errand_find_start(search, errand->from)) != VXS_OK)
        return status;
    for (uint32_t number = 0; number < errand->point_count; number++) {
        vxsi_path_end *goal = &errand->goals.items[errand->goals.count];
        if (errand->goals.count != number)
            *goal = errand->goals.items[number];
        const vxsi_position at = {goal->waypoint.spot.x, goal->y, goal->waypoint.spot.z};
        errand->goals.count += errand->range > 0 || goal->is_unloaded || vxsi_end_find(search->graph, at, goal);
    }
    return errand->goals.count ? VXS_OK : vxsi_errand_refuse(search, VXS_NO_FLOOR, "no floor within 2 m of the goal");
}

// On a short path these calls would cost as much as their work, so they are all inlined here.
__attribute__((flatten)) vxs_status vxsi_errand_open(vxs_search *search, const vxs_point *from, const vxs_point *goals,
                                                     uint32_t count, const vxs_path_options *given) {
    const vxs_status status = vxsi_errand_take(search, *from, goals, count, given);
    return status == VXS_OK ? vxsi_errand_find_ends(search) : status;
}

bool vxsi_errand_find_sources(vxs_search *search) {
    const vxs_graph *graph = search->graph;
    const vxsi_waypoint *start = &search->errand.start.waypoint;
    search->sources.count = 0;
    if (!vxsi_marks_extend(search->allocator, &search->marks, graph->rect_count + vxsi_graph_new_numbers(graph)))
        return false;
    if (start->rect == VXSI_NONE)
        return vxsi_escape_find(search, &search->errand.start.floor);
    return vxsi_array_push(search->allocator, &search->sources, (vxsi_outset){start->spot, start->rect, VXSI_NONE, 0});
}

vxs_status vxsi_errand_take_circle(vxs_search *search, vxs_point at, double within, const vxs_path_options *given) {
    const char *fault = vxsi_within_find_fault(&search->graph->view.grid, within);
    vxs_status status = vxsi_errand_read(search, given);
    if (status == VXS_OK)
        status = fault ? vxsi_errand_refuse(search, VXS_INVALID, fault) : vxsi_errand_find_start(search, at);
    if (status == VXS_OK && !vxsi_errand_find_sources(search))
        return vxsi_errand_refuse(search, VXS_NO_MEMORY, vxs_status_name(VXS_NO_MEMORY));
    return status;
}

const vxsi_path_end *vxsi_errand_find_near_goal(vxs_search *search, uint32_t *node) {
    const vxsi_errand *errand = &search->errand;
    const vxsi_path_end *found = NULL;
    *node = VXSI_NONE;
    for (const vxsi_path_end *goal = errand->goals.items; goal < vxsi_array_end(&errand->goals); goal++) {
        if (errand->range > 0 && vxsi_range_is_met(search, goal, &errand->start.waypoint))
            return goal;
        if (errand->range > 0 || goal->is_unloaded || goal->waypoint.rect != VXSI_NONE ||
            errand->start.waypoint.rect != VXSI_NONE)
            continue;
        const uint32_t own = vxsi_cell_node_find(search, &goal->floor);
        if (own != VXSI_NONE && (!found || search->cell_nodes.items[own].cost < search->cell_nodes.items[*node].cost)) {
            found = goal;
            *node = own;
        }
    }
    return found;
}

vxs_status vxsi_errand_give_up(vxs_search *search) {
    const vxsi_errand *errand = &search->errand;
    const vxs_status status = search->graph->view.unloaded ? vxsi_missing_find(search) : VXS_UNREACHABLE;
    if (status != VXS_UNREACHABLE)
        return vxsi_errand_refuse(search, status,
                                  "the goal or the only routes to it may lie in a region that is not loaded");
    if (search->sources.count == 0)
        return vxsi_errand_refuse(search, status, "the start is hemmed in by walls nearer than the agent's radius");
    if (errand->range > 0)
        return vxsi_errand_refuse(search, status, "no route leads from the start to within range or sight of the goal");
    if (errand->goals.count == 1 && errand->goals.items->waypoint.rect == VXSI_NONE)
        return vxsi_errand_refuse(search, status, "the goal is nearer to a wall than the agent's radius");
    return vxsi_errand_refuse(search, status, "no route leads from the start to the goal");
}
