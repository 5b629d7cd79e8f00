// The public calls that find a path at once, and the path that an errand's waypoints make.
#include "nav/search.h"

/// On a large world each top is a wait for memory, so all are asked for at once.
static void fetch_tops(const vxs_search *search) {
    const vxsi_waypoint *last = search->waypoints.items + search->waypoints.count - 1;
    for (const vxsi_waypoint *waypoint = search->waypoints.items + 1; waypoint < last; waypoint++)
        vxsi_view_fetch(&search->graph->view, vxsi_cell_of(waypoint->spot.x), vxsi_cell_of(waypoint->spot.z), true);
}

static vxs_point with_height_of(const vxs_graph *graph, vxs_point point, vxs_point other) {
    return graph->view.grid.is_z_up ? (vxs_point){point.x, point.y, other.z} : (vxs_point){point.x, other.y, point.z};
}

typedef struct fall_watch {
    const vxsi_view *view;
    const vxsi_walker *walker;
    bool falls;
} fall_watch;

static void note_fall(void *data, const vxsi_floor *floor, uint32_t way_x, uint32_t way_z) {
    fall_watch *seen = data;
    const uint32_t ways[] = {way_x, way_z};
    vxsi_floor next;
    for (int axis = 0; axis < 2; axis++)
        seen->falls |= ways[axis] < VXSI_WAYS &&
                       vxsi_stride_along(seen->view, seen->walker, *floor, ways[axis], &next) == VXSI_FALLS;
}

static vxs_leg_kind line_kind(vxs_search *search, const vxsi_waypoint *from, const vxsi_waypoint *to) {
    const vxs_graph *graph = search->graph;
    const bool may_swim = vxsi_graph_has_deep_water(graph);
    if (may_swim && vxsi_line_price(search, from, to->spot).is_wet)
        return VXS_LEG_SWIM;
    if (!may_swim && (graph->walker.drop <= graph->walker.climb ||
                      (from->rect != VXSI_NONE && vxsi_line_is_followable(from->spot, to->spot) &&
                       vxsi_line_is_level(graph, from, to->spot))))
        return VXS_LEG_WALK;
    // By a bank, the lake's bed may have a wall that its surface lacks. Only wading gets past that.
    const vxsi_view *real = &search->real.view;
    const int32_t x = vxsi_cell_of(from->spot.x), z = vxsi_cell_of(from->spot.z), top = vxsi_waypoint_top(graph, from);
    vxsi_floor floor = {x, z, vxsi_view_gap(real, x, z, top)};
    fall_watch seen = {real, &graph->walker, false};
    if (floor.gap.top != top ||
        !vxsi_walk_watched(real, &graph->walker, from->spot, to->spot, &floor, note_fall, &seen) ||
        floor.gap.top != vxsi_waypoint_top(graph, to))
        return VXS_LEG_SWIM;
    return seen.falls ? VXS_LEG_DROP : VXS_LEG_WALK;
}

static void write_legs(vxs_search *search, size_t count) {
    const vxs_graph *graph = search->graph;
    const vxsi_waypoint *to = search->waypoints.items + 1;
    const bool are_plain = graph->walker.drop <= graph->walker.climb && !graph->float_depth;
    search->legs.items[0] = (vxs_leg){0};
    for (vxs_leg *leg = search->legs.items; leg < search->legs.items + count; leg++, to++) {
        if (VXSI_LIKELY(to->by == VXSI_BY_STEPS))
            *leg = (vxs_leg){.kind = are_plain ? VXS_LEG_WALK : line_kind(search, to - 1, to)};
        else if (to->by == VXSI_BY_JUMP)
            *leg = (vxs_leg){.kind = VXS_LEG_JUMP};
        else
            *leg = (vxs_leg){vxsi_link_name(search, to->by), VXS_LEG_LINK};
    }
}

/// The ends keep the caller's own x and z; `to` is NULL if the path does not get there.
static bool write_points(vxs_search *search, const vxs_point *to, vxs_path *path) {
    const size_t count = search->waypoints.count < 2 ? 2 : search->waypoints.count;
    if (!vxsi_array_reserve(search->allocator, &search->points, count) ||
        !vxsi_array_reserve(search->allocator, &search->legs, count))
        return false;
    vxs_point *points = search->points.items;
    if (vxsi_graph_is_large(search->graph))
        fetch_tops(search);
    for (size_t index = 0; index < search->waypoints.count; index++)
        points[index] = vxsi_waypoint_point(search->graph, &search->waypoints.items[index]);
    points[0] = with_height_of(search->graph, search->errand.from, points[0]);
    points[count - 1] = points[search->waypoints.count - 1];
    if (to)
        points[count - 1] = with_height_of(search->graph, *to, points[count - 1]);
    for (const vxs_point *point = points + 1; point < points + count; point++) {
        double x = point->x - point[-1].x, y = point->y - point[-1].y, z = point->z - point[-1].z;
        path->length += __builtin_sqrt(x * x + y * y + z * z);
    }
    write_legs(search, search->waypoints.count - 1);
    path->points = points;
    path->legs = search->legs.items;
    path->count = (uint32_t)count;
    return true;
}

vxs_status vxsi_path_write(vxs_search *search, vxs_status status, vxs_path *path) {
    vxsi_errand *errand = &search->errand;
    const bool arrives = status == VXS_OK && errand->range == 0;
    errand->phase = VXSI_IDLE;
    *path = (vxs_path){.stamp = vxsi_search_stamp(search), .missing = errand->missing, .visited = search->visited};
    if (search->waypoints.count) {
        path->goal = errand->chosen;
        if (!write_points(search, arrives ? &errand->points[errand->chosen] : NULL, path))
            status = VXS_NO_MEMORY;
    }
    path->reason = status == VXS_OK ? NULL : status == VXS_NO_MEMORY ? vxs_status_name(status) : errand->reason;
    return status;
}

VXSI_INLINE vxs_status find(vxs_search *search, const vxs_point *from, const vxs_point *goals, uint32_t count,
                            const vxs_path_options *options, vxs_path *path) {
    search->waypoints.count = search->visited = 0;
    search->limit = UINT32_MAX;
    const vxs_status status = vxsi_errand_open(search, from, goals, count, options);
    return vxsi_path_write(search, status == VXS_OK ? vxsi_route_find(search) : status, path);
}

vxs_status vxs_path_find_nearest(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                                 const vxs_path_options *options, vxs_path *path) {
    return find(search, &from, goals, count, options, path);
}

vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                         vxs_path *path) {
    return find(search, &from, &to, 1, options, path);
}
