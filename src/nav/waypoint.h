// The points of a route, and of its two ends.
#ifndef VXSI_WAYPOINT_H
#define VXSI_WAYPOINT_H

#include "nav/beam.h"
#include "nav/lens.h"

/// How a route comes to a waypoint. A link is VXSI_BY_LINK plus its number: the world's first, then the instance's.
enum { VXSI_BY_STEPS, VXSI_BY_JUMP, VXSI_BY_LINK };

typedef struct vxsi_waypoint {
    vxsi_spot spot;
    uint32_t rect; // VXSI_NONE on a floor that is in no rectangle,
    int32_t top;   // and then this is set; else it may be VXSI_ABYSS, for not looked up yet.
    vxsi_corner corner;
    uint32_t by;
} vxsi_waypoint;

typedef VXSI_ARRAY(vxsi_waypoint) vxsi_route;

/// One end of a path, on its floor. A goal that is not loaded, or that need only come in range, has no floor.
typedef struct vxsi_path_end {
    vxsi_waypoint waypoint;
    vxsi_floor floor;
    int64_t y;       // Position units: of the floor, or else as given.
    uint32_t number; // Among the caller's goals.
    bool is_unloaded;
} vxsi_path_end;

/// A jump or a link, between floors that are in rectangles.
typedef struct vxsi_hop {
    vxsi_waypoint from, to;
    float cost; // Cells.
} vxsi_hop;

typedef VXSI_ARRAY(vxsi_hop) vxsi_hops;

VXSI_INLINE vxsi_waypoint vxsi_waypoint_at(vxsi_spot spot, uint32_t rect, int32_t top) {
    return (vxsi_waypoint){spot, rect, top, VXSI_IN_OPEN, VXSI_BY_STEPS};
}

VXSI_INLINE vxsi_spot vxsi_cell_centre(int32_t x, int32_t z) {
    return (vxsi_spot){vxsi_cell_start(x) + VXSI_CELL_UNITS / 2, vxsi_cell_start(z) + VXSI_CELL_UNITS / 2};
}

VXSI_INLINE vxsi_extent vxsi_spot_cell(vxsi_spot spot) {
    return vxsi_square_cells(vxsi_cell_of(spot.x), vxsi_cell_of(spot.z), 0);
}

/// Above zero if `b` is to the right of `a`, seen from `apex` with x east and z south. The products may wrap on a
/// very long straight, but their difference is bounded by the corridor's width, and comes out right.
VXSI_INLINE int64_t vxsi_turn(vxsi_spot apex, vxsi_spot a, vxsi_spot b) {
    return (int64_t)((uint64_t)(a.x - apex.x) * (uint64_t)(b.z - apex.z) -
                     (uint64_t)(a.z - apex.z) * (uint64_t)(b.x - apex.x));
}

/// In cells.
VXSI_INLINE float vxsi_distance_between(vxsi_spot a, vxsi_spot b) {
    return vxsi_length_of((float)(a.x - b.x), (float)(a.z - b.z)) / VXSI_CELL_UNITS;
}

/// In cells, in plan.
VXSI_INLINE float vxsi_route_length(const vxsi_route *route) {
    float length = 0;
    for (size_t index = 1; index < route->count; index++)
        length += vxsi_distance_between(route->items[index - 1].spot, route->items[index].spot);
    return length;
}

/// The spot of a rectangle that is nearest another, and is clear of every sill.
VXSI_INLINE vxsi_spot vxsi_spot_within(const vxsi_rect *rect, vxsi_spot spot) {
    return (vxsi_spot){vxsi_keep_inside(spot.x, rect->corner[0], rect->size[0], VXSI_INSET + 1),
                       vxsi_keep_inside(spot.z, rect->corner[1], rect->size[1], VXSI_INSET + 1)};
}

/// Whether a line is short enough for its products to fit 64 bits.
VXSI_INLINE bool vxsi_line_is_followable(vxsi_spot from, vxsi_spot to) {
    return (vxsi_abs64(to.x - from.x) | vxsi_abs64(to.z - from.z)) < (int64_t)1 << 30;
}

/// The portal in a side at cell `along` of it, if that is open; else NULL.
VXSI_INLINE const vxsi_portal *vxsi_portal_at(const vxs_graph *graph, const vxsi_rect *rect, uint32_t way,
                                              int32_t along) {
    // A way and an offset make one number, so that one comparison tests both.
    const uint32_t place = way * 256 + (uint32_t)(along - rect->corner[~way & 1]);
    const vxsi_portal *portal = vxsi_rect_portals(rect);
    for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++)
        if (place - (portal->way * 256U + portal->offset) < portal->length)
            return vxsi_portal_is_open(graph, rect, portal) ? portal : NULL;
    return NULL;
}

// trace.c

vxsi_floor vxsi_waypoint_floor(const vxs_graph *graph, const vxsi_waypoint *waypoint);

VXSI_INLINE int32_t vxsi_waypoint_top(const vxs_graph *graph, const vxsi_waypoint *waypoint) {
    if (waypoint->top != VXSI_ABYSS)
        return waypoint->top;
    const vxsi_rect *rect = vxsi_graph_rect_shape(graph, waypoint->rect);
    return rect->low == rect->high ? rect->low : vxsi_waypoint_floor(graph, waypoint).gap.top;
}

VXSI_INLINE vxs_point vxsi_waypoint_point(const vxs_graph *graph, const vxsi_waypoint *waypoint) {
    return vxsi_point_on_floor(&graph->view.grid, waypoint->spot.x, vxsi_waypoint_top(graph, waypoint),
                               waypoint->spot.z);
}

/// Puts an end on the floor of its column that is nearest in height. False if none is near enough.
VXSI_INLINE bool vxsi_end_find(const vxs_graph *graph, vxsi_position at, vxsi_path_end *end) {
    if (!vxsi_floor_near(&graph->view, &graph->walker, at, &end->floor))
        return false;
    end->waypoint = vxsi_waypoint_at((vxsi_spot){at.x, at.z}, vxsi_rect_find(graph, &end->floor), end->floor.gap.top);
    end->y = (int64_t)end->floor.gap.top * VXSI_STEP_UNITS;
    return true;
}

/// The rectangle in which a move from a waypoint in one arrives, or VXSI_NONE. The line must be followable.
uint32_t vxsi_line_follow(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, bool enters_slivers);

/// Hears of each rectangle that a line passes, with the share of the line that lies in it. False ends the line there.
typedef bool vxsi_line_visitor(void *data, uint32_t rect, float share);

/// As vxsi_line_follow, into slivers too.
uint32_t vxsi_line_visit(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, vxsi_line_visitor *visit,
                         void *data);

/// True only if it arrives, and has no drop.
bool vxsi_line_is_level(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to);

/// Whether a move from one waypoint arrives on the floor of the other.
bool vxsi_line_is_open(const vxs_graph *graph, const vxsi_waypoint *from, const vxsi_waypoint *to);

#endif
