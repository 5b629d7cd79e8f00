// Pulling a route taut through a corridor of rectangles.
//
// Each portal gives two gates, one just inside either rectangle, with their ends drawn in from its corners. Between
// one gate and the next all is open and convex, so any line through the gates passes the movement rule, and none
// touches a blocked corner.
#include "nav/search.h"

/// Writes the gate after a portal and then the one before it.
VXSI_INLINE void make_gates(const vxs_graph *graph, uint32_t from, const vxsi_portal *portal, vxsi_gate *gates) {
    const vxsi_rect *rect = &graph->rects[from];
    const int32_t start = vxsi_portal_start(rect, portal);
    const int64_t ends[] = {vxsi_cell_start(start) + VXSI_INSET, vxsi_cell_start(start + portal->length) - VXSI_INSET};
    const uint32_t axis = portal->way & 1, left = vxsi_left_end(portal->way);
    const int64_t line = vxsi_cell_start(vxsi_rect_side(rect, portal->way));
    const int64_t inset = portal->way < VXSI_WEST ? VXSI_INSET : -VXSI_INSET;
    for (int gate = 0; gate < 2; gate++) {
        const int64_t lefts[] = {gate ? line - inset : line + inset, ends[left]}, rights[] = {lefts[0], ends[!left]};
        gates[gate] =
            (vxsi_gate){{lefts[axis], lefts[!axis]},     {rights[axis], rights[!axis]},    gate ? from : portal->to,
                        portal->corners >> 2 * left & 3, portal->corners >> 2 * !left & 3, false};
    }
}

/// A waypoint, moved if need be so that it is clear of every gate of its rectangle.
static vxsi_waypoint keep_off_gates(const vxs_graph *graph, vxsi_waypoint waypoint) {
    const vxsi_rect *rect = &graph->rects[waypoint.rect];
    waypoint.spot = (vxsi_spot){vxsi_keep_inside(waypoint.spot.x, rect->corner[0], rect->size[0], VXSI_INSET + 1),
                                vxsi_keep_inside(waypoint.spot.z, rect->corner[1], rect->size[1], VXSI_INSET + 1)};
    return waypoint;
}

/// How far `spot` lies beyond `origin`, heading one way.
static int64_t beyond(vxsi_spot origin, vxsi_spot spot, uint32_t way) {
    return (spot.x - origin.x) * vxsi_way_x(way) + (spot.z - origin.z) * vxsi_way_z(way);
}

/// A drop may land in the middle of a rectangle, and the route may then double back under the ledge. No funnel can
/// follow such a fold, so the drop is pinned where the search crossed it. `gates` are the next one and the drop's two.
static void pin_if_folded(const vxsi_rect_node *node, vxsi_spot goal, uint32_t way, vxsi_gate *gates) {
    int64_t left = beyond(gates[1].left, gates[0].left, way), right = beyond(gates[1].left, gates[0].right, way);
    if (left >= 0 && right >= 0 && left + right > 0)
        return;
    const vxsi_spot entry = {goal.x + (int64_t)(node->at[0] * VXSI_CELL_UNITS),
                             goal.z + (int64_t)(node->at[1] * VXSI_CELL_UNITS)};
    for (vxsi_gate *gate = gates + 1; gate < gates + 3; gate++) {
        vxsi_spot a = gate->left, b = gate->right;
        gate->left = gate->right = (vxsi_spot){vxsi_clamp64(entry.x, vxsi_min64(a.x, b.x), vxsi_max64(a.x, b.x)),
                                               vxsi_clamp64(entry.z, vxsi_min64(a.z, b.z), vxsi_max64(a.z, b.z))};
        gate->left_corner = gate->right_corner = VXSI_IN_OPEN;
        gate->is_pinned = true;
    }
}

/// Lists the gates from the goal, which is gate 0, back to the start.
static bool list_gates(vxs_search *search, uint32_t last, const vxsi_waypoint *goal) {
    const vxsi_rect_node *nodes = search->rect_nodes.items;
    search->gates.count = 0;
    if (!vxsi_array_push(search->allocator, &search->gates,
                         (vxsi_gate){goal->spot, goal->spot, goal->rect, 0, 0, false}))
        return false;
    for (const vxsi_rect_node *node = &nodes[last]; node->parent != VXSI_NONE; node = &nodes[node->parent]) {
        if (!vxsi_array_reserve(search->allocator, &search->gates, search->gates.count + 2))
            return false;
        const vxsi_portal *portal = &search->graph->portals[node->portal];
        vxsi_gate *gates = search->gates.items + search->gates.count;
        make_gates(search->graph, nodes[node->parent].rect, portal, gates);
        if (!portal->two_way)
            pin_if_folded(node, goal->spot, portal->way, gates - 1);
        search->gates.count += 2;
    }
    return true;
}

/// Narrows the funnel from `apex`, gate by gate from `*next` down, until one side crosses the other. Gives that corner
/// and its gate; or false, if the goal is in sight.
VXSI_INLINE bool find_corner(const vxsi_gate *gates, size_t *next, vxsi_spot *apex, vxsi_corner *corner) {
    vxsi_spot left = *apex, right = *apex;
    size_t left_gate = *next, right_gate = *next;
    for (size_t gate = *next; gate-- > 0;) {

        if (vxsi_turn(*apex, right, gates[gate].right) <= 0) {
            if (vxsi_turn(*apex, left, gates[gate].right) < 0) {
                *apex = left;
                *next = left_gate;
                *corner = gates[left_gate].left_corner;
                return true;
            }
            right = gates[gate].right;
            right_gate = gate;
        }
        if (vxsi_turn(*apex, left, gates[gate].left) >= 0) {
            if (vxsi_turn(*apex, right, gates[gate].left) > 0) {
                *apex = right;
                *next = right_gate;
                *corner = gates[right_gate].right_corner;
                return true;
            }
            left = gates[gate].left;
            left_gate = gate;
        }
        if (VXSI_UNLIKELY(gates[gate].is_pinned)) {
            *apex = gates[gate].left;
            *next = gate;
            *corner = VXSI_IN_OPEN;
            return true;
        }
    }
    return false;
}

bool vxsi_funnel_add(vxs_search *search, uint32_t last, const vxsi_waypoint *goal) {
    const vxsi_waypoint start = keep_off_gates(search->graph, search->waypoints.items[search->waypoints.count - 1]);
    const vxsi_waypoint end = keep_off_gates(search->graph, *goal);
    if (!vxsi_waypoint_add(search, start) || !list_gates(search, last, &end))
        return false;
    vxsi_spot apex = start.spot;
    vxsi_corner corner;
    for (size_t gate = search->gates.count; find_corner(search->gates.items, &gate, &apex, &corner);)
        if (!vxsi_waypoint_add(search, (vxsi_waypoint){apex, search->gates.items[gate].rect, VXSI_ABYSS, corner}))
            return false;
    return vxsi_waypoint_add(search, end) && vxsi_waypoint_add(search, *goal);
}
