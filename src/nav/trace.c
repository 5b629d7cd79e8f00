// Following a straight line from rectangle to rectangle. It meets the same cells as vxsi_walk, and costs by the
// rectangle rather than by the cell.
#include "nav/waypoint.h"

vxsi_floor vxsi_waypoint_floor(const vxs_graph *graph, const vxsi_waypoint *waypoint) {
    int32_t x = vxsi_cell_of(waypoint->spot.x), z = vxsi_cell_of(waypoint->spot.z);
    if (waypoint->top == VXSI_ABYSS)
        return vxsi_rect_floor(graph, vxsi_graph_rect_shape(graph, waypoint->rect), x, z);
    return (vxsi_floor){x, z, vxsi_column_gap(vxsi_view_column(&graph->view, x, z), waypoint->top)};
}

/// The rectangle behind a side, at cell `along` of it; or VXSI_NONE.
VXSI_INLINE uint32_t cross_side(const vxs_graph *graph, const vxsi_rect *rect, uint32_t way, int32_t along) {
    const vxsi_portal *portal = vxsi_portal_at(graph, rect, way, along);
    return portal ? portal->to : VXSI_NONE;
}

/// Two steps from a cell of a rectangle, first along one way and then along the other.
static uint32_t go_round(const vxs_graph *graph, uint32_t number, int32_t x, int32_t z, uint32_t way, uint32_t other) {
    int32_t cell[2] = {x, z};
    for (int step = 0; step < 2 && number != VXSI_NONE; step++, way = other) {
        cell[way & 1] += way < VXSI_WEST ? 1 : -1;
        const vxsi_rect *rect = vxsi_graph_rect(graph, number);
        if (!vxsi_rect_covers(rect, cell[0], cell[1]))
            number = cross_side(graph, rect, way, cell[~way & 1]);
    }
    return number;
}

typedef struct line {
    vxsi_line_axis axes[2];
    int32_t start[2], sign[2]; // The first cell, and which way the cells go from it.
} line;

/// How many grid lines of one axis the line crosses before the one that takes it out of a rectangle.
VXSI_INLINE int32_t crossings_inside(const line *path, const vxsi_rect *rect, uint32_t axis) {
    const int32_t last = rect->corner[axis] + ((rect->size[axis] - 1) & ~path->sign[axis] >> 31);
    return (last - path->start[axis]) * path->sign[axis];
}

/// Leaves a rectangle through its side across `axis`, after `inside` grid lines of that axis.
VXSI_INLINE uint32_t leave(const vxs_graph *graph, const line *path, uint32_t number, const vxsi_rect *rect,
                           uint32_t axis, int32_t inside, vxsi_line_visitor *visit, void *data) {
    const vxsi_line_axis *across = &path->axes[axis], *along = &path->axes[!axis];
    // Times are lengths along one axis, multiplied by the line's length along the other.
    int64_t time = (across->first + (int64_t)inside * VXSI_CELL_UNITS) * along->length;
    int64_t period = across->length * VXSI_CELL_UNITS;
    int64_t since = vxsi_max64(time - along->first * across->length + period, 0);
    int64_t passed = since / period;
    bool at_corner = since % period == 0 && passed > 0 && passed <= along->crossings;
    int32_t cell[2];
    cell[axis] = path->start[axis] + inside * path->sign[axis];
    cell[!axis] = path->start[!axis] + (int32_t)vxsi_min64(passed - at_corner, along->crossings) * path->sign[!axis];
    if (VXSI_LIKELY(!at_corner))
        return cross_side(graph, rect, across->way, cell[!axis]);
    uint32_t beyond = go_round(graph, number, cell[0], cell[1], across->way, along->way);
    if (beyond != go_round(graph, number, cell[0], cell[1], along->way, across->way))
        return VXSI_NONE;
    // A visitor also hears of the two floors that the line touches there.
    for (uint32_t side = 0; visit && beyond != VXSI_NONE && side < 2; side++) {
        const uint32_t way = path->axes[side].way;
        const bool stays = vxsi_rect_covers(rect, cell[0] + vxsi_way_x(way), cell[1] + vxsi_way_z(way));
        if (!stays && !visit(data, cross_side(graph, rect, way, cell[!side]), 0))
            return VXSI_NONE;
    }
    return beyond;
}

/// The share of a line that lies before its grid line `inside` along one axis.
VXSI_INLINE float share_before(const vxsi_line_axis *axis, int32_t inside) {
    return (float)(axis->first + (int64_t)inside * VXSI_CELL_UNITS) / (float)axis->length;
}

VXSI_INLINE uint32_t follow(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, bool enters_slivers,
                            vxsi_line_visitor *visit, void *data) {
    float passed = 0;
    line path = {
        {vxsi_line_axis_make(from->spot.x, to.x, VXSI_EAST), vxsi_line_axis_make(from->spot.z, to.z, VXSI_SOUTH)},
        {vxsi_cell_of(from->spot.x), vxsi_cell_of(from->spot.z)},
        {0}};
    const vxsi_line_axis *x = &path.axes[0], *z = &path.axes[1];
    path.sign[0] = vxsi_way_x(x->way);
    path.sign[1] = vxsi_way_z(z->way);
    const uint32_t barred = enters_slivers ? 0 : graph->rect_count - graph->main_count;
    for (uint32_t number = from->rect; number != VXSI_NONE && number - graph->main_count >= barred;) {
        const vxsi_rect *rect = vxsi_graph_rect(graph, number);
        int32_t inside_x = crossings_inside(&path, rect, 0), inside_z = crossings_inside(&path, rect, 1);
        bool leaves_x = inside_x < x->crossings, leaves_z = inside_z < z->crossings;
        if (!(leaves_x | leaves_z))
            return !visit || visit(data, number, 1 - passed) ? number : VXSI_NONE;
        bool z_is_first = (z->first + (int64_t)inside_z * VXSI_CELL_UNITS) * x->length <
                          (x->first + (int64_t)inside_x * VXSI_CELL_UNITS) * z->length;
        const bool is_by_z = leaves_z && (z_is_first || !leaves_x);
        if (visit) {
            const float before = passed;
            passed = is_by_z ? share_before(z, inside_z) : share_before(x, inside_x);
            if (!visit(data, number, passed - before))
                return VXSI_NONE;
        }
        if (is_by_z)
            number = leave(graph, &path, number, rect, 1, inside_z, visit, data);
        else
            number = leave(graph, &path, number, rect, 0, inside_x, visit, data);
    }
    return VXSI_NONE;
}

uint32_t vxsi_line_follow(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, bool enters_slivers) {
    return follow(graph, from, to, enters_slivers, NULL, NULL);
}

uint32_t vxsi_line_visit(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, vxsi_line_visitor *visit,
                         void *data) {
    return follow(graph, from, to, true, visit, data);
}

static bool has_no_ledge(void *graph, uint32_t number, float share) {
    const vxsi_rect *rect = vxsi_graph_rect(graph, number);
    bool is_level = true;
    (void)share;
    for (uint32_t index = 0; index < rect->portals; index++)
        is_level &= vxsi_rect_portals(rect)[index].two_way;
    return is_level;
}

bool vxsi_line_is_level(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to) {
    return vxsi_line_visit(graph, from, to, has_no_ledge, (void *)graph) != VXSI_NONE;
}

bool vxsi_line_is_open(const vxs_graph *graph, const vxsi_waypoint *from, const vxsi_waypoint *to) {
    if (VXSI_LIKELY(from->rect != VXSI_NONE && vxsi_line_is_followable(from->spot, to->spot)))
        return to->rect != VXSI_NONE && vxsi_line_follow(graph, from, to->spot, true) == to->rect;
    vxsi_floor floor = vxsi_waypoint_floor(graph, from);
    return vxsi_walk(&graph->view, &graph->walker, from->spot, to->spot, &floor) &&
           floor.gap.top == vxsi_waypoint_floor(graph, to).gap.top;
}
