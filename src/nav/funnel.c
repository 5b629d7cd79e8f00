// Pulling a route taut through a corridor of rectangles.
//
// Each portal gives two sills, one just inside either rectangle, with their ends drawn in from its corners. Between
// one sill and the next all is open and convex, so any line through the sills passes the movement rule, and none
// touches a blocked corner.
#include "nav/search.h"

/// Writes the sill after a portal and then the one before it.
VXSI_INLINE void make_sills(uint32_t from, const vxsi_rect *rect, const vxsi_portal *portal, vxsi_sill *sills) {
    const int32_t start = vxsi_portal_start(rect, portal);
    const int64_t ends[] = {vxsi_cell_start(start) + VXSI_INSET, vxsi_cell_start(start + portal->length) - VXSI_INSET};
    const uint32_t axis = portal->way & 1, left = vxsi_left_end(portal->way);
    const int64_t line = vxsi_cell_start(vxsi_rect_side(rect, portal->way));
    const int64_t inset = portal->way < VXSI_WEST ? VXSI_INSET : -VXSI_INSET;
    for (int sill = 0; sill < 2; sill++) {
        const int64_t lefts[] = {sill ? line - inset : line + inset, ends[left]}, rights[] = {lefts[0], ends[!left]};
        sills[sill] =
            (vxsi_sill){{lefts[axis], lefts[!axis]},     {rights[axis], rights[!axis]},    sill ? from : portal->to,
                        portal->corners >> 2 * left & 3, portal->corners >> 2 * !left & 3, false};
    }
}

/// A waypoint, moved if need be so that it is clear of every sill of its rectangle.
static vxsi_waypoint keep_off_sills(const vxs_graph *graph, vxsi_waypoint waypoint) {
    const vxsi_rect *rect = vxsi_graph_rect_shape(graph, waypoint.rect);
    waypoint.spot = (vxsi_spot){vxsi_keep_inside(waypoint.spot.x, rect->corner[0], rect->size[0], VXSI_INSET + 1),
                                vxsi_keep_inside(waypoint.spot.z, rect->corner[1], rect->size[1], VXSI_INSET + 1)};
    return waypoint;
}

/// How far `spot` lies beyond `origin`, heading one way.
static int64_t beyond(vxsi_spot origin, vxsi_spot spot, uint32_t way) {
    return (spot.x - origin.x) * vxsi_way_x(way) + (spot.z - origin.z) * vxsi_way_z(way);
}

/// A drop may land in the middle of a rectangle, and the route may then double back under the ledge. No funnel can
/// follow such a fold, so the drop is pinned where the search crossed it. `sills` are the next one and the drop's two.
static void pin_if_folded(const vxsi_rect_node *node, vxsi_spot goal, uint32_t way, vxsi_sill *sills) {
    int64_t left = beyond(sills[1].left, sills[0].left, way), right = beyond(sills[1].left, sills[0].right, way);
    if (left >= 0 && right >= 0 && left + right > 0)
        return;
    const vxsi_spot entry = {goal.x + (int64_t)(node->at[0] * VXSI_CELL_UNITS),
                             goal.z + (int64_t)(node->at[1] * VXSI_CELL_UNITS)};
    for (vxsi_sill *sill = sills + 1; sill < sills + 3; sill++) {
        vxsi_spot a = sill->left, b = sill->right;
        sill->left = sill->right = (vxsi_spot){vxsi_clamp64(entry.x, vxsi_min64(a.x, b.x), vxsi_max64(a.x, b.x)),
                                               vxsi_clamp64(entry.z, vxsi_min64(a.z, b.z), vxsi_max64(a.z, b.z))};
        sill->left_corner = sill->right_corner = VXSI_IN_OPEN;
        sill->is_pinned = true;
    }
}

/// Lists the sills from the goal, which is sill 0, back to the start.
static bool list_sills(vxs_search *search, uint32_t last, const vxsi_waypoint *goal) {
    const vxsi_rect_node *nodes = search->rect_nodes.items;
    search->sills.count = 0;
    if (!vxsi_array_push(search->allocator, &search->sills,
                         (vxsi_sill){goal->spot, goal->spot, goal->rect, 0, 0, false}))
        return false;
    for (const vxsi_rect_node *node = &nodes[last]; node->parent != VXSI_NONE; node = &nodes[node->parent]) {
        if (!vxsi_array_reserve(search->allocator, &search->sills, search->sills.count + 2))
            return false;
        const vxsi_rect *rect = vxsi_graph_rect(search->graph, nodes[node->parent].rect);
        const vxsi_portal *portal = vxsi_rect_portals(rect) + node->portal;
        vxsi_sill *sills = search->sills.items + search->sills.count;
        make_sills(nodes[node->parent].rect, rect, portal, sills);
        if (!portal->two_way)
            pin_if_folded(node, goal->spot, portal->way, sills - 1);
        search->sills.count += 2;
    }
    return true;
}

/// Narrows the funnel from `apex`, sill by sill from `*next` down, until one side crosses the other. Gives that corner
/// and its sill; or false, if the goal is in sight.
VXSI_INLINE bool find_corner(const vxsi_sill *sills, size_t *next, vxsi_spot *apex, vxsi_corner *corner) {
    vxsi_spot left = *apex, right = *apex;
    size_t left_sill = *next, right_sill = *next;
    for (size_t sill = *next; sill-- > 0;) {

        if (vxsi_turn(*apex, right, sills[sill].right) <= 0) {
            if (vxsi_turn(*apex, left, sills[sill].right) < 0) {
                *apex = left;
                *next = left_sill;
                *corner = sills[left_sill].left_corner;
                return true;
            }
            right = sills[sill].right;
            right_sill = sill;
        }
        if (vxsi_turn(*apex, left, sills[sill].left) >= 0) {
            if (vxsi_turn(*apex, right, sills[sill].left) > 0) {
                *apex = right;
                *next = right_sill;
                *corner = sills[right_sill].right_corner;
                return true;
            }
            left = sills[sill].left;
            left_sill = sill;
        }
        if (VXSI_UNLIKELY(sills[sill].is_pinned)) {
            *apex = sills[sill].left;
            *next = sill;
            *corner = VXSI_IN_OPEN;
            return true;
        }
    }
    return false;
}

bool vxsi_funnel_add(vxs_search *search, uint32_t last, const vxsi_waypoint *goal) {
    const vxsi_waypoint start = keep_off_sills(search->graph, search->waypoints.items[search->waypoints.count - 1]);
    const vxsi_waypoint end = keep_off_sills(search->graph, *goal);
    if (!vxsi_waypoint_add(search, start) || !list_sills(search, last, &end))
        return false;
    vxsi_spot apex = start.spot;
    vxsi_corner corner;
    for (size_t sill = search->sills.count; find_corner(search->sills.items, &sill, &apex, &corner);)
        if (!vxsi_waypoint_add(search, (vxsi_waypoint){apex, search->sills.items[sill].rect, VXSI_ABYSS, corner}))
            return false;
    return vxsi_waypoint_add(search, end) && vxsi_waypoint_add(search, *goal);
}
