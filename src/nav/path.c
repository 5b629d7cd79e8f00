// The public search: from two points to a list of points.
#include "base/status.h"
#include "collide/query.h"
#include "nav/search.h"

vxs_status vxs_search_create(const vxs_graph *graph, vxs_search **search, vxs_error *error) {
    const vxs_allocator *allocator = &graph->allocator;
    vxs_search *made = vxsi_allocate(allocator, 1, sizeof *made);
    *search = NULL;
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_search){
        .graph = graph,
        .allocator = allocator,
        .marks = vxsi_allocate_zeroed(allocator, graph->rect_count, sizeof *made->marks),
        .first_mark = VXSI_FIRST_MARK,
        .reached = vxsi_allocate(allocator, graph->component_count, sizeof *made->reached),
        .is_reached = vxsi_allocate_zeroed(allocator, graph->component_count, sizeof *made->is_reached),
    };
    if (!made->marks || !made->reached || !made->is_reached) {
        vxs_search_destroy(made);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    *search = made;
    return VXS_OK;
}

void vxs_search_destroy(vxs_search *search) {
    if (!search)
        return;
    const vxs_allocator *allocator = search->allocator;
    void *parts[] = {search->heap.items,        search->sources.items,
                     search->rect_nodes.items,  search->marks,
                     search->cell_nodes.items,  search->cell_table.items,
                     search->reached,           search->is_reached,
                     search->gates.items,       search->waypoints.items,
                     search->spare_route.items, search->first_route.items,
                     search->points.items,      search};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
}

/// One end of a path, on its floor.
typedef struct path_end {
    vxsi_waypoint waypoint;
    vxsi_floor floor;
} path_end;

static void fetch_end(const vxs_graph *graph, vxsi_position at) {
    const int32_t x = vxsi_cell_of(at.x), z = vxsi_cell_of(at.z);
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT);
    vxsi_view_fetch(&graph->view, x, z, true);
    if (tile) {
        __builtin_prefetch(graph->boxes + tile->first_rect);
        __builtin_prefetch(graph->rect_of_box + tile->first_rect);
    }
}

static bool find_end(const vxs_graph *graph, vxsi_position at, path_end *end) {
    if (!vxsi_floor_near(&graph->view, &graph->walker, at, &end->floor))
        return false;
    end->waypoint = (vxsi_waypoint){{at.x, at.z}, vxsi_rect_find(graph, &end->floor), end->floor.gap.top, VXSI_IN_OPEN};
    return true;
}

static bool find_sources(vxs_search *search, const path_end *start) {
    search->sources.count = 0;
    if (start->waypoint.rect == VXSI_NONE)
        return vxsi_escape_find(search, &start->floor);
    return vxsi_array_push(search->allocator, &search->sources,
                           (vxsi_source){start->waypoint.spot, start->waypoint.rect, VXSI_NONE, 0});
}

static bool is_reachable(vxs_search *search, const path_end *start, const path_end *goal) {
    if (goal->waypoint.rect != VXSI_NONE)
        return vxsi_sources_reach(search, search->graph->rects[goal->waypoint.rect].component);
    return start->waypoint.rect == VXSI_NONE && vxsi_cell_node_find(search, &goal->floor) != VXSI_NONE;
}

/// Appends the straightened route through the corridor that ends at a node.
static bool add_corridor(vxs_search *search, uint32_t last, const path_end *goal) {
    if (search->sources.items[0].cell_node != VXSI_NONE) {
        const vxsi_rect_node *first = &search->rect_nodes.items[last];
        while (first->parent != VXSI_NONE)
            first = &search->rect_nodes.items[first->parent];
        if (!vxsi_cell_route_add(search, search->sources.items[first->portal].cell_node))
            return false;
    }
    return vxsi_funnel_add(search, last, &goal->waypoint) && vxsi_route_straighten(search);
}

/// A route may be a tenth and a metre longer than the shortest on the grid. If a short one might not be, this looks
/// for a better one.
static bool challenge_route(vxs_search *search, const path_end *start, const path_end *goal) {
    enum { LONGEST_CHALLENGED = 96 }; // Cells.
    const float length = vxsi_route_length(&search->waypoints);
    const float limit = (length - (float)(0.9 / search->graph->view.grid.cell)) / 1.1F;
    const float x = (float)vxsi_abs64(start->floor.x - goal->floor.x),
                z = (float)vxsi_abs64(start->floor.z - goal->floor.z);
    if (length > LONGEST_CHALLENGED || limit <= (x > z ? x + 0.4142F * z : z + 0.4142F * x))
        return true;
    uint32_t last;
    if (!vxsi_rival_find(search, &goal->waypoint, limit, &last))
        return false;
    if (last == VXSI_NONE)
        return true;
    if (!vxsi_route_copy(search, &search->waypoints, &search->first_route))
        return false;
    search->waypoints.count = 1;
    return add_corridor(search, last, goal) && (vxsi_route_length(&search->waypoints) <= length ||
                                                vxsi_route_copy(search, &search->first_route, &search->waypoints));
}

static bool add_usual_route(vxs_search *search, const path_end *start, const path_end *goal) {
    if (goal->waypoint.rect == VXSI_NONE)
        return vxsi_cell_route_add(search, vxsi_cell_node_find(search, &goal->floor)) &&
               vxsi_waypoint_add(search, goal->waypoint) && vxsi_route_straighten(search);
    uint32_t last;
    return vxsi_corridor_find(search, &goal->waypoint, &last) && add_corridor(search, last, goal) &&
           challenge_route(search, start, goal);
}

/// Appends the waypoints after the start, to a goal that can be reached. False if there is no memory.
static bool add_route(vxs_search *search, const path_end *start, const path_end *goal, uint32_t flags) {
    if (flags & VXS_PATH_EXACT) {
        uint32_t last;
        return vxsi_exact_find(search, &start->floor, &goal->floor, &last) && vxsi_cell_route_add(search, last) &&
               vxsi_waypoint_add(search, goal->waypoint);
    }
    return add_usual_route(search, start, goal);
}

static bool is_straight(const vxs_search *search, const path_end *start, const path_end *goal, uint32_t flags) {
    return !(flags & VXS_PATH_EXACT) && vxsi_line_is_open(search->graph, &start->waypoint, &goal->waypoint);
}

/// Fills the waypoints. For VXS_PARTIAL, `goal` becomes where they end.
static vxs_status find_waypoints(vxs_search *search, const path_end *start, path_end *goal, uint32_t flags) {
    vxs_status status = VXS_OK;
    search->waypoints.count = 0;
    if (!vxsi_waypoint_add(search, start->waypoint))
        return VXS_NO_MEMORY;
    if (is_straight(search, start, goal, flags))
        return vxsi_waypoint_add(search, goal->waypoint) ? VXS_OK : VXS_NO_MEMORY;
    if (!find_sources(search, start))
        return VXS_NO_MEMORY;
    if (!is_reachable(search, start, goal)) {
        if (!(flags & VXS_PATH_PARTIAL))
            return VXS_UNREACHABLE;
        vxsi_position wanted = {goal->waypoint.spot.x, (int64_t)goal->waypoint.top * VXSI_STEP_UNITS,
                                goal->waypoint.spot.z};
        vxsi_sources_reach(search, VXSI_NONE);
        goal->waypoint = vxsi_nearest_reached(search, start->waypoint.rect == VXSI_NONE, wanted);
        goal->floor = vxsi_waypoint_floor(search->graph, &goal->waypoint);
        status = VXS_PARTIAL;
        if (is_straight(search, start, goal, flags))
            return vxsi_waypoint_add(search, goal->waypoint) ? status : VXS_NO_MEMORY;
    }
    return add_route(search, start, goal, flags) ? status : VXS_NO_MEMORY;
}

/// On a large world each top is a wait for memory, so all are asked for at once.
static void fetch_tops(const vxs_search *search) {
    const vxsi_waypoint *last = search->waypoints.items + search->waypoints.count - 1;
    for (const vxsi_waypoint *waypoint = search->waypoints.items + 1; waypoint < last; waypoint++)
        vxsi_view_fetch(&search->graph->view, vxsi_cell_of(waypoint->spot.x), vxsi_cell_of(waypoint->spot.z), true);
}

static int32_t top_of(const vxs_graph *graph, const vxsi_waypoint *waypoint) {
    if (waypoint->top != VXSI_ABYSS)
        return waypoint->top;
    const vxsi_rect *rect = &graph->rects[waypoint->rect];
    return rect->low == rect->high ? rect->low : vxsi_waypoint_floor(graph, waypoint).gap.top;
}

/// The ends keep the caller's own x and z; `to` is NULL if the path does not get there.
static bool write_points(vxs_search *search, const vxs_point *from, const vxs_point *to, vxs_path *path) {
    const size_t count = search->waypoints.count < 2 ? 2 : search->waypoints.count;
    if (!vxsi_array_reserve(search->allocator, &search->points, count))
        return false;
    vxs_point *points = search->points.items;
    if (vxsi_graph_is_large(search->graph))
        fetch_tops(search);
    for (size_t index = 0; index < search->waypoints.count; index++) {
        const vxsi_waypoint *waypoint = &search->waypoints.items[index];
        points[index] = vxsi_point_on_floor(&search->graph->view.grid, waypoint->spot.x,
                                            top_of(search->graph, waypoint), waypoint->spot.z);
    }
    points[0] = (vxs_point){from->x, points[0].y, from->z};
    points[count - 1] = points[search->waypoints.count - 1];
    if (to)
        points[count - 1] = (vxs_point){to->x, points[count - 1].y, to->z};
    for (const vxs_point *point = points + 1; point < points + count; point++) {
        double x = point->x - point[-1].x, y = point->y - point[-1].y, z = point->z - point[-1].z;
        path->length += __builtin_sqrt(x * x + y * y + z * z);
    }
    path->points = points;
    path->count = (uint32_t)count;
    return true;
}

static vxs_status give_up(vxs_path *path, vxs_status status, const char *reason) {
    path->reason = reason;
    return status;
}

static const char *why_unreachable(const vxs_search *search, const path_end *goal) {
    if (search->sources.count == 0)
        return "the start is hemmed in by walls nearer than the agent's radius";
    if (goal->waypoint.rect == VXSI_NONE)
        return "the goal is nearer to a wall than the agent's radius";
    return "no route leads from the start to the goal";
}

vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                         vxs_path *path) {
    const vxs_graph *graph = search->graph;
    vxs_path_options chosen = {0};
    vxsi_position from_position, to_position;
    path_end start, goal;
    *path = (vxs_path){0};
    if (options && !vxsi_options_read(&chosen, sizeof chosen, options))
        return give_up(path, VXS_INVALID, "options.size must be sizeof(vxs_path_options)");
    if (chosen.flags & ~(uint32_t)(VXS_PATH_PARTIAL | VXS_PATH_EXACT))
        return give_up(path, VXS_INVALID, "options.flags has a bit that is no vxs_path_flag");
    if (!vxsi_position_from_point(&graph->view.grid, from, &from_position) ||
        !vxsi_position_from_point(&graph->view.grid, to, &to_position))
        return give_up(path, VXS_INVALID, VXSI_BAD_POINT);
    if (vxsi_graph_is_large(graph)) {
        fetch_end(graph, from_position);
        fetch_end(graph, to_position);
    }
    if (!find_end(graph, from_position, &start))
        return give_up(path, VXS_NO_FLOOR, "no floor within 2 m of the start");
    if (!find_end(graph, to_position, &goal))
        return give_up(path, VXS_NO_FLOOR, "no floor within 2 m of the goal");
    const path_end wanted = goal;
    search->visited = 0;
    vxs_status status = find_waypoints(search, &start, &goal, chosen.flags);
    path->visited = search->visited;
    if (status == VXS_NO_MEMORY ||
        (status != VXS_UNREACHABLE && !write_points(search, &from, status == VXS_OK ? &to : NULL, path)))
        return give_up(path, VXS_NO_MEMORY, vxs_status_name(VXS_NO_MEMORY));
    return status == VXS_OK ? VXS_OK : give_up(path, status, why_unreachable(search, &wanted));
}
