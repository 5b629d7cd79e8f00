// From an errand's ends to the waypoints between them: which search serves, and what follows when it ends.
#include "nav/search.h"

static vxs_status status_of(bool has_memory) {
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}

/// Appends the straightened route through the corridor that ends at a node.
static bool add_corridor(vxs_search *search, uint32_t last, const vxsi_path_end *goal) {
    uint32_t first = 0; // A start that needs no escape is the only source.
    if (search->sources.items[0].cell_node != VXSI_NONE) {
        for (first = last; search->rect_nodes.items[first].parent != VXSI_NONE;)
            first = search->rect_nodes.items[first].parent;
        if (!vxsi_cell_route_add(search, search->sources.items[search->rect_nodes.items[first].portal].cell_node))
            return false;
    }
    return vxsi_funnel_add(search, first, last, &goal->waypoint) && vxsi_route_straighten(search);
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

static vxs_status go_on_with_corridor(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const vxsi_path_end *start = &errand->start, *goal = errand->goals.items;
    vxsi_corridor *corridor = &errand->corridor;
    vxs_status status = vxsi_corridor_find(search, &goal->waypoint, corridor);
    if (status == VXS_OK && errand->phase == VXSI_FIRST_CORRIDOR) {
        if (!add_corridor(search, corridor->last, goal))
            return VXS_NO_MEMORY;
        if (corridor->trust == 0 || !search->graph->mends ||
            vxsi_route_length(&search->waypoints) <= 1.05F * corridor->trust + 2)
            return status_of(challenge_route(search, start, goal));
        errand->phase = VXSI_SECOND_CORRIDOR;
        *corridor = (vxsi_corridor){.is_reachable = true};
        status = vxsi_corridor_find(search, &goal->waypoint, corridor);
    }
    if (status != VXS_OK)
        return status;
    return status_of(try_corridor(search, corridor->last, goal) && challenge_route(search, start, goal));
}

/// `cost` is that of the waypoints, if they are a whole route; else infinite. The aims are listed.
static vxs_status begin_rich(vxs_search *search, float cost) {
    vxsi_errand *errand = &search->errand;
    search->is_rich = true;
    if (!vxsi_route_copy(search, &search->waypoints, &search->first_route))
        return VXS_NO_MEMORY;
    search->waypoints.count = 1;
    if (!(errand->options.flags & VXS_PATH_EXACT)) {
        errand->phase = VXSI_QUEST;
        return vxsi_quest_begin(search, cost) ? vxsi_quest_go_on(search) : VXS_NO_MEMORY;
    }
    errand->phase = VXSI_CELLS;
    const vxs_status status = vxsi_goals_reach(search);
    return status != VXS_OK ? status : vxsi_cells_begin(search) ? vxsi_cells_go_on(search) : VXS_NO_MEMORY;
}

/// A world's links are mostly far from a route. So the quick searches go first, and their verdict stands unless some
/// link could beat it.
static vxs_status weigh_links(vxs_search *search, vxs_status status) {
    if (VXSI_LIKELY(!vxsi_search_has_links(search)) || (status != VXS_OK && status != VXS_UNREACHABLE))
        return status;
    const float cost = status == VXS_OK ? vxsi_route_length(&search->waypoints) : __builtin_inff();
    if (!vxsi_aims_list(search))
        return VXS_NO_MEMORY;
    return vxsi_links_may_beat(search, cost) ? begin_rich(search, cost) : status;
}

static vxs_status begin_plain(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const vxsi_waypoint *goal = &errand->goals.items->waypoint;
    const bool is_exact = errand->options.flags & VXS_PATH_EXACT;
    const bool asks_first = is_exact || !search->graph->mends || !search->sources.count || goal->rect == VXSI_NONE;
    const vxs_status status = asks_first ? vxsi_goals_reach(search) : VXS_OK;
    if (status != VXS_OK)
        return status;
    if (is_exact) {
        errand->phase = VXSI_JUMP_POINTS;
        return vxsi_exact_begin(search) ? vxsi_exact_go_on(search) : VXS_NO_MEMORY;
    }
    const float by_opening = least_by_opening(search->graph->view.overlay, errand->start.waypoint.spot, goal->spot);
    errand->phase = VXSI_FIRST_CORRIDOR;
    errand->corridor = (vxsi_corridor){.trust = 1.05F * by_opening, .is_reachable = asks_first};
    return go_on_with_corridor(search);
}

/// Appends the route to a goal that the start itself, or its escape, has reached.
static bool add_near_route(vxs_search *search, const vxsi_path_end *goal, uint32_t node) {
    search->errand.chosen = goal->number;
    return node == VXSI_NONE || (vxsi_cell_route_add(search, node) && vxsi_waypoint_add(search, goal->waypoint) &&
                                 ((search->errand.options.flags & VXS_PATH_EXACT) || vxsi_route_straighten(search)));
}

/// The cost of the straight line to the only goal; infinite if that is not open.
static float cost_of_straight(vxs_search *search) {
    const vxsi_errand *errand = &search->errand;
    const vxsi_waypoint *start = &errand->start.waypoint, *goal = &errand->goals.items->waypoint;
    if (errand->goals.count > 1 || errand->range > 0 || errand->goals.items->is_unloaded ||
        (errand->options.flags & VXS_PATH_EXACT))
        return __builtin_inff();
    if (search->prices.differ)
        return vxsi_leg_cost(search, start, goal);
    return vxsi_line_is_open(search->graph, start, goal) ? vxsi_distance_between(start->spot, goal->spot)
                                                         : __builtin_inff();
}

static vxs_status set_out(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const vxsi_prices *prices = &search->prices;
    const vxsi_path_end *goal = errand->goals.items;
    search->waypoints.count = 0;
    errand->chosen = goal->number;
    const float straight = cost_of_straight(search);
    const bool is_open = __builtin_isfinite(straight);
    if (!vxsi_waypoint_add(search, errand->start.waypoint) || (is_open && !vxsi_waypoint_add(search, goal->waypoint)))
        return VXS_NO_MEMORY;
    if (is_open && !prices->count)
        return VXS_OK;
    if (!vxsi_errand_find_sources(search))
        return VXS_NO_MEMORY;
    search->is_rich = prices->differ || errand->goals.count > 1 || errand->range > 0 || vxsi_search_has_jumps(search);
    if (is_open && !search->is_rich)
        return weigh_links(search, VXS_OK);
    uint32_t node;
    const bool may_be_near = errand->range > 0 || errand->start.waypoint.rect == VXSI_NONE;
    const vxsi_path_end *near = may_be_near && !is_open ? vxsi_errand_find_near_goal(search, &node) : NULL;
    if (near)
        return status_of(add_near_route(search, near, node));
    if (!search->is_rich)
        return weigh_links(search, begin_plain(search));
    return vxsi_aims_list(search) ? begin_rich(search, straight) : VXS_NO_MEMORY;
}

static vxs_status go_on(vxs_search *search) {
    switch (search->errand.phase) {
    case VXSI_FIRST_CORRIDOR:
    case VXSI_SECOND_CORRIDOR:
        return weigh_links(search, go_on_with_corridor(search));
    case VXSI_JUMP_POINTS:
        return weigh_links(search, vxsi_exact_go_on(search));
    case VXSI_QUEST:
        return vxsi_quest_go_on(search);
    case VXSI_CELLS:
        return vxsi_cells_go_on(search);
    default:
        return set_out(search);
    }
}

/// Makes the errand's only goal the reachable spot that is nearest the nearest of its goals.
static bool settle_for_less(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const vxsi_waypoint *start = &errand->start.waypoint;
    const vxsi_path_end *wanted = errand->goals.items;
    for (const vxsi_path_end *goal = wanted + 1; goal < vxsi_array_end(&errand->goals); goal++)
        if (vxsi_goal_distance(search, goal, start->spot, start->top, start->top) <
            vxsi_goal_distance(search, wanted, start->spot, start->top, start->top))
            wanted = goal;
    if (!vxsi_sources_reach_all(search))
        return false;
    vxsi_path_end stop = {.waypoint = vxsi_nearest_reached(search, wanted), .number = wanted->number};
    stop.floor = vxsi_waypoint_floor(search->graph, &stop.waypoint);
    errand->goals.items[0] = stop;
    errand->goals.count = 1;
    errand->range = 0;
    return true;
}

vxs_status vxsi_route_find(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    vxs_status status = go_on(search);
    if (status == VXS_UNREACHABLE && errand->ending == VXS_OK) {
        search->is_rich = true;
        status = vxsi_errand_give_up(search);
        if (status != VXS_NO_MEMORY && (errand->options.flags & VXS_PATH_PARTIAL)) {
            errand->ending = status == VXS_UNREACHABLE ? VXS_PARTIAL : status;
            status = settle_for_less(search) ? set_out(search) : VXS_NO_MEMORY;
        }
    }
    if (status != VXS_OK && status != VXS_IN_PROGRESS)
        search->waypoints.count = 0;
    return status == VXS_OK ? errand->ending : status;
}
