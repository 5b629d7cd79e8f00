// From two ends on their floors to the waypoints between them.
#include "nav/search.h"

static bool find_sources(vxs_search *search, const vxsi_path_end *start) {
    search->sources.count = 0;
    if (start->waypoint.rect == VXSI_NONE)
        return vxsi_escape_find(search, &start->floor);
    return vxsi_array_push(search->allocator, &search->sources,
                           (vxsi_outset){start->waypoint.spot, start->waypoint.rect, VXSI_NONE, 0});
}

/// Appends the straightened route through the corridor that ends at a node.
static bool add_corridor(vxs_search *search, uint32_t last, const vxsi_path_end *goal) {
    if (search->sources.items[0].cell_node != VXSI_NONE) {
        const vxsi_rect_node *first = &search->rect_nodes.items[last];
        while (first->parent != VXSI_NONE)
            first = &search->rect_nodes.items[first->parent];
        if (!vxsi_cell_route_add(search, search->sources.items[first->portal].cell_node))
            return false;
    }
    return vxsi_funnel_add(search, last, &goal->waypoint) && vxsi_route_straighten(search);
}

/// Keeps the shorter of the waypoints and the route through another corridor.
static bool try_corridor(vxs_search *search, uint32_t last, const vxsi_path_end *goal) {
    const float length = vxsi_route_length(&search->waypoints);
    if (!vxsi_route_copy(search, &search->waypoints, &search->first_route))
        return false;
    search->waypoints.count = 1;
    return add_corridor(search, last, goal) && (vxsi_route_length(&search->waypoints) <= length ||
                                                vxsi_route_copy(search, &search->first_route, &search->waypoints));
}

/// A route may be a tenth and a metre longer than the shortest on the grid. If a short one might not be, this looks
/// for a better one.
static bool challenge_route(vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal) {
    enum { LONGEST_CHALLENGED = 96 }; // Cells.
    const vxsi_grid *grid = &search->graph->view.grid;
    const float length = vxsi_route_length(&search->waypoints);
    const float limit = (length - (float)(0.9 * grid->metre / grid->cell)) / 1.1F;
    const float x = (float)vxsi_abs64(start->floor.x - goal->floor.x),
                z = (float)vxsi_abs64(start->floor.z - goal->floor.z);
    if (length > LONGEST_CHALLENGED || limit <= (x > z ? x + 0.4142F * z : z + 0.4142F * x))
        return true;
    uint32_t last;
    return vxsi_rival_find(search, &goal->waypoint, limit, &last) &&
           (last == VXSI_NONE || try_corridor(search, last, goal));
}

static float cells_to_box(vxsi_spot spot, vxsi_extent cells) {
    const int64_t x = vxsi_cell_of(spot.x), z = vxsi_cell_of(spot.z);
    return vxsi_length_of((float)(vxsi_clamp64(x, cells.min_x, cells.max_x) - x),
                          (float)(vxsi_clamp64(z, cells.min_z, cells.max_z) - z));
}

/// The least that a route can be, in cells, if it takes a step that the static world lacks. Landmarks know of none.
static float least_by_opening(const vxsi_overlay *overlay, vxsi_spot from, vxsi_spot to) {
    enum { MOST_TILES = 512 };
    if (!overlay || !overlay->opening_count)
        return __builtin_inff();
    if (overlay->tiles.count > MOST_TILES)
        return 0;
    float least = __builtin_inff();
    const vxsi_table *tiles = &overlay->tiles.table;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++) {
        const vxsi_change *change = slot->value;
        if (change && change->may_open)
            least = __builtin_fminf(least, cells_to_box(from, change->touched) + cells_to_box(to, change->touched));
    }
    return __builtin_fmaxf(least, vxsi_distance_between(from, to));
}

static vxs_status add_usual_route(vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal,
                                  bool is_reachable) {
    const float by_opening = least_by_opening(search->graph->view.overlay, start->waypoint.spot, goal->waypoint.spot);
    vxsi_corridor corridor = {.trust = 1.05F * by_opening, .is_reachable = is_reachable};
    vxs_status status = vxsi_corridor_find(search, &goal->waypoint, &corridor);
    if (status != VXS_OK)
        return status;
    if (!add_corridor(search, corridor.last, goal))
        return VXS_NO_MEMORY;
    if (corridor.trust > 0 && search->graph->mends && vxsi_route_length(&search->waypoints) > 1.1F * by_opening + 2) {
        corridor.trust = 0;
        if (vxsi_corridor_find(search, &goal->waypoint, &corridor) != VXS_OK ||
            !try_corridor(search, corridor.last, goal))
            return VXS_NO_MEMORY;
    }
    return challenge_route(search, start, goal) ? VXS_OK : VXS_NO_MEMORY;
}

/// Appends the waypoints after the start, once the sources are known.
static vxs_status add_route(vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal, uint32_t flags,
                            bool is_reachable) {
    const bool is_exact = flags & VXS_PATH_EXACT;
    uint32_t last = VXSI_NONE;
    if (goal->waypoint.rect == VXSI_NONE) {
        last = start->waypoint.rect == VXSI_NONE ? vxsi_cell_node_find(search, &goal->floor) : VXSI_NONE;
        if (last == VXSI_NONE)
            return VXS_UNREACHABLE;
    } else if (!is_reachable && (is_exact || !search->graph->mends || !search->sources.count)) {
        const vxs_status status = vxsi_goal_reach(search, goal->waypoint.rect);
        if (status != VXS_OK)
            return status;
    }
    if (!is_exact && last == VXSI_NONE)
        return add_usual_route(search, start, goal, is_reachable);
    return (!is_exact || vxsi_exact_find(search, &start->floor, &goal->floor, &last)) &&
                   vxsi_cell_route_add(search, last) && vxsi_waypoint_add(search, goal->waypoint) &&
                   (is_exact || vxsi_route_straighten(search))
               ? VXS_OK
               : VXS_NO_MEMORY;
}

static bool is_straight(const vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal,
                        uint32_t flags) {
    return !(flags & VXS_PATH_EXACT) && vxsi_line_is_open(search->graph, &start->waypoint, &goal->waypoint);
}

static bool add_partial_route(vxs_search *search, const vxsi_path_end *start, const vxsi_waypoint *wanted,
                              uint32_t flags) {
    if (!vxsi_sources_reach_all(search))
        return false;
    const vxsi_position aim = {wanted->spot.x, (int64_t)wanted->top * VXSI_STEP_UNITS, wanted->spot.z};
    vxsi_path_end goal = {.waypoint = vxsi_nearest_reached(search, start->waypoint.rect == VXSI_NONE, aim)};
    goal.floor = vxsi_waypoint_floor(search->graph, &goal.waypoint);
    return is_straight(search, start, &goal, flags) ? vxsi_waypoint_add(search, goal.waypoint)
                                                    : add_route(search, start, &goal, flags, true) == VXS_OK;
}

vxs_status vxsi_route_find(vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal, uint32_t flags,
                           vxs_region *missing) {
    const vxs_graph *graph = search->graph;
    const bool has_goal = !vxsi_view_is_unloaded(&graph->view, goal->floor.x, goal->floor.z);
    search->waypoints.count = 0;
    if (!vxsi_waypoint_add(search, start->waypoint))
        return VXS_NO_MEMORY;
    if (has_goal && is_straight(search, start, goal, flags))
        return vxsi_waypoint_add(search, goal->waypoint) ? VXS_OK : VXS_NO_MEMORY;
    if (!vxsi_marks_extend(search->allocator, &search->marks, graph->rect_count + vxsi_graph_new_numbers(graph)) ||
        !find_sources(search, start))
        return VXS_NO_MEMORY;
    vxs_status status = has_goal ? add_route(search, start, goal, flags, false) : VXS_NOT_LOADED;
    if (!has_goal)
        *missing = (vxs_region){goal->floor.x >> graph->view.grid.region_shift,
                                goal->floor.z >> graph->view.grid.region_shift};
    if (status == VXS_UNREACHABLE && graph->view.unloaded)
        status = vxsi_missing_find(search, start->waypoint.rect == VXSI_NONE, &goal->waypoint, missing);
    if (status == VXS_OK || status == VXS_NO_MEMORY || !(flags & VXS_PATH_PARTIAL))
        return status;
    if (!add_partial_route(search, start, &goal->waypoint, flags))
        return VXS_NO_MEMORY;
    return status == VXS_UNREACHABLE ? VXS_PARTIAL : status;
}
