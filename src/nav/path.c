// The public calls for paths: from two points to a list of points, and whether such a list still holds.
#include "base/mix.h"
#include "collide/query.h"
#include "nav/search.h"

static void fetch_end(const vxs_graph *graph, vxsi_position at) {
    const int32_t x = vxsi_cell_of(at.x), z = vxsi_cell_of(at.z);
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT);
    vxsi_view_fetch(&graph->view, x, z, true);
    if (tile) {
        __builtin_prefetch(graph->boxes + tile->first_rect);
        __builtin_prefetch(graph->rect_of_box + tile->first_rect);
    }
}

static bool find_end(const vxs_graph *graph, vxsi_position at, vxsi_path_end *end) {
    if (!vxsi_floor_near(&graph->view, &graph->walker, at, &end->floor))
        return false;
    end->waypoint = (vxsi_waypoint){{at.x, at.z}, vxsi_rect_find(graph, &end->floor), end->floor.gap.top, VXSI_IN_OPEN};
    return true;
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
    const vxsi_rect *rect = vxsi_graph_rect_shape(graph, waypoint->rect);
    return rect->low == rect->high ? rect->low : vxsi_waypoint_floor(graph, waypoint).gap.top;
}

static vxs_point with_height_of(const vxs_graph *graph, vxs_point point, vxs_point other) {
    return graph->view.grid.is_z_up ? (vxs_point){point.x, point.y, other.z} : (vxs_point){point.x, other.y, point.z};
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
    points[0] = with_height_of(search->graph, *from, points[0]);
    points[count - 1] = points[search->waypoints.count - 1];
    if (to)
        points[count - 1] = with_height_of(search->graph, *to, points[count - 1]);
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

static const char *why_unreachable(const vxs_search *search, const vxsi_path_end *goal) {
    if (search->sources.count == 0)
        return "the start is hemmed in by walls nearer than the agent's radius";
    if (goal->waypoint.rect == VXSI_NONE)
        return "the goal is nearer to a wall than the agent's radius";
    return "no route leads from the start to the goal";
}

/// Stands for all that decides where this search's agent can walk.
static uint64_t stamp_of(const vxs_graph *graph) {
    const uint64_t changes = graph->view.overlay ? graph->view.overlay->hash + graph->view.factions : 0;
    return vxsi_hash_mix(graph->world->info.hash, changes) | 1;
}

/// Whether any cell within `margin` of a line is not loaded, and then which region that is in.
VXSI_INLINE bool meets_unloaded(const vxs_graph *graph, vxsi_position from, vxsi_position to, int32_t margin,
                                vxs_region *missing) {
    int32_t x, z;
    if (!graph->view.unloaded ||
        !vxsi_line_find_unloaded(&graph->view, (vxsi_spot){from.x, from.z}, (vxsi_spot){to.x, to.z}, margin, &x, &z))
        return false;
    *missing = (vxs_region){x >> graph->view.grid.region_shift, z >> graph->view.grid.region_shift};
    return true;
}

static vxs_status find_ends(const vxs_graph *graph, vxs_point from, vxs_point to, vxsi_path_end *start,
                            vxsi_path_end *goal, vxs_path *path) {
    vxsi_position first, last;
    if (!vxsi_position_from_point(&graph->view.grid, from, &first) ||
        !vxsi_position_from_point(&graph->view.grid, to, &last))
        return give_up(path, VXS_INVALID, VXSI_BAD_POINT);
    if (vxsi_graph_is_large(graph)) {
        fetch_end(graph, first);
        fetch_end(graph, last);
    }
    if (meets_unloaded(graph, first, first, graph->walker.reach, &path->missing))
        return give_up(path, VXS_NOT_LOADED, "the start is in or beside a region that is not loaded");
    if (!find_end(graph, first, start))
        return give_up(path, VXS_NO_FLOOR, "no floor within 2 m of the start");
    if (find_end(graph, last, goal))
        return VXS_OK;
    goal->waypoint = (vxsi_waypoint){{last.x, last.z}, VXSI_NONE, vxsi_step_of_feet(last.y), VXSI_IN_OPEN};
    return vxsi_view_is_unloaded(&graph->view, goal->floor.x, goal->floor.z)
               ? VXS_OK
               : give_up(path, VXS_NO_FLOOR, "no floor within 2 m of the goal");
}

vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                         vxs_path *path) {
    vxs_path_options chosen;
    vxsi_path_end start, goal;
    *path = (vxs_path){0};
    const char *fault = vxsi_search_begin(search, options, &chosen);
    if (fault)
        return give_up(path, VXS_INVALID, fault);
    vxs_status status = find_ends(search->graph, from, to, &start, &goal, path);
    if (status != VXS_OK)
        return status;
    search->visited = 0;
    status = vxsi_route_find(search, &start, &goal, chosen.flags, &path->missing);
    path->visited = search->visited;
    path->stamp = stamp_of(search->graph);
    const bool has_points = status == VXS_OK || (chosen.flags & VXS_PATH_PARTIAL);
    if (status == VXS_NO_MEMORY || (has_points && !write_points(search, &from, status == VXS_OK ? &to : NULL, path)))
        return give_up(path, VXS_NO_MEMORY, vxs_status_name(VXS_NO_MEMORY));
    if (status == VXS_NOT_LOADED)
        return give_up(path, status, "the goal or the only routes to it may lie in a region that is not loaded");
    return status == VXS_OK ? VXS_OK : give_up(path, status, why_unreachable(search, &goal));
}

/// A body may be anywhere near the first point, but must find each later one where it was.
static vxs_status walk_points(const vxs_graph *graph, vxs_path *path) {
    vxsi_position before = {0}, at;
    vxsi_path_end from = {0}, to;
    for (uint32_t index = 0; index < path->count; index++, before = at, from = to) {
        if (!vxsi_position_from_point(&graph->view.grid, path->points[index], &at))
            return give_up(path, VXS_INVALID, VXSI_BAD_POINT);
        const bool has_floor = find_end(graph, at, &to);
        if (has_floor && (!index || (to.floor.gap.top == vxsi_step_of_feet(at.y) &&
                                     vxsi_line_is_open(graph, &from.waypoint, &to.waypoint))))
            continue;
        return meets_unloaded(graph, has_floor ? before : at, at, vxsi_graph_margin(graph), &path->missing)
                   ? give_up(path, VXS_NOT_LOADED, "the path passes a region that is not loaded")
                   : give_up(path, VXS_UNREACHABLE, "the path has gone stale");
    }
    return VXS_OK;
}

vxs_status vxs_path_check(vxs_search *search, const vxs_path_options *options, vxs_path *path) {
    vxs_path_options chosen;
    const char *fault = vxsi_search_begin(search, options, &chosen);
    if (fault)
        return give_up(path, VXS_INVALID, fault);
    const uint64_t stamp = stamp_of(search->graph);
    const vxs_status status = path->stamp == stamp ? VXS_OK : walk_points(search->graph, path);
    path->stamp = status == VXS_OK ? stamp : path->stamp;
    return status;
}
