// Where a route may stop short: within range of its goal, and perhaps in sight of it.
#include "nav/search.h"

vxsi_extent vxsi_range_cells(const vxs_search *search, const vxsi_path_end *goal) {
    return vxsi_extent_grow(vxsi_spot_cell(goal->waypoint.spot),
                            (int32_t)(search->errand.range / search->graph->view.grid.cell) + 1);
}

bool vxsi_range_is_met(vxs_search *search, const vxsi_path_end *goal, const vxsi_waypoint *at) {
    const vxsi_errand *errand = &search->errand;
    const vxsi_grid *grid = &search->graph->view.grid;
    if (vxsi_goal_distance(search, goal, at->spot, at->top, at->top) > errand->range * errand->range)
        return false;
    if (!(errand->options.flags & VXS_PATH_SIGHT))
        return true;
    const double given = errand->options.eye_height;
    vxs_point eye = vxsi_swap_axes(grid, vxsi_waypoint_point(search->graph, at));
    eye.y += given > 0 ? given : 0.9 * vxsi_metres_from_steps(grid, search->graph->walker.height);
    bool is_clear;
    vxs_sight_check(&search->real, vxsi_swap_axes(grid, eye), errand->points[goal->number], 0, &is_clear);
    return is_clear;
}

static bool try_spot(vxs_search *search, const vxsi_path_end *goal, uint32_t rect, vxsi_spot spot,
                     vxsi_waypoint *found) {
    vxsi_waypoint at = vxsi_waypoint_at(spot, rect, VXSI_ABYSS);
    at.top = vxsi_waypoint_top(search->graph, &at);
    if (!vxsi_range_is_met(search, goal, &at))
        return false;
    *found = at;
    return true;
}

/// Where the straight line from a spot to the goal comes in range, at whichever of a rectangle's heights is worse.
static vxsi_spot edge_of_range(const vxs_search *search, const vxsi_path_end *goal, const vxsi_rect *rect,
                               vxsi_spot from) {
    const vxsi_spot to = goal->waypoint.spot;
    const double rise = __builtin_fmax(vxsi_goal_distance(search, goal, to, rect->low, rect->low),
                                       vxsi_goal_distance(search, goal, to, rect->high, rect->high));
    const double squared = search->errand.range * search->errand.range - rise;
    const double radius = __builtin_sqrt(squared > 0 ? squared : 0) * search->graph->view.grid.plan_units - 2;
    const double distance = (double)vxsi_distance_between(from, to) * VXSI_CELL_UNITS;
    const double share = radius <= 0 ? 0 : distance > radius ? radius / distance : 1;
    return (vxsi_spot){to.x + (int64_t)((double)(from.x - to.x) * share),
                       to.z + (int64_t)((double)(from.z - to.z) * share)};
}

static bool try_cells(vxs_search *search, const vxsi_path_end *goal, uint32_t number, vxsi_spot from,
                      vxsi_waypoint *found) {
    const vxsi_rect *rect = vxsi_graph_rect_shape(search->graph, number);
    const vxsi_extent cells = vxsi_extent_common(vxsi_rect_cells(rect), vxsi_range_cells(search, goal));
    const double range = search->errand.range;
    float nearest = __builtin_inff();
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_spot spot = vxsi_cell_centre(x, z);
            const float distance = vxsi_distance_between(from, spot);
            if (distance < nearest && vxsi_goal_distance(search, goal, spot, rect->low, rect->high) <= range * range &&
                try_spot(search, goal, number, spot, found))
                nearest = distance;
        }
    }
    return __builtin_isfinite(nearest);
}

bool vxsi_range_spot_find(vxs_search *search, const vxsi_path_end *goal, uint32_t number, vxsi_spot from,
                          bool is_thorough, vxsi_waypoint *found) {
    const vxsi_rect *rect = vxsi_graph_rect_shape(search->graph, number);
    const vxsi_spot closest = vxsi_spot_within(rect, goal->waypoint.spot);
    const double range = search->errand.range;
    if (vxsi_goal_distance(search, goal, closest, rect->low, rect->high) > range * range)
        return false;
    return try_spot(search, goal, number, vxsi_spot_within(rect, edge_of_range(search, goal, rect, from)), found) ||
           (is_thorough && try_cells(search, goal, number, from, found)) ||
           try_spot(search, goal, number, closest, found);
}
