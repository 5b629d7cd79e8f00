// The funnel over the corridor that a search has found.
#include "nav/search.h"

/// A waypoint, moved if need be so that it is clear of every sill of its rectangle.
static vxsi_waypoint keep_off_sills(const vxs_graph *graph, vxsi_waypoint waypoint) {
    waypoint.spot = vxsi_spot_within(vxsi_graph_rect_shape(graph, waypoint.rect), waypoint.spot);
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
    const vxsi_spot entry = vxsi_flat_spot(goal, node->at);
    for (vxsi_sill *sill = sills + 1; sill < sills + 3; sill++) {
        sill->left = sill->right = vxsi_sill_spot(sill, entry);
        sill->left_corner = sill->right_corner = VXSI_IN_OPEN;
        sill->is_pinned = true;
    }
}

/// Lists the sills from the goal, which is sill 0, back to the start.
static bool list_sills(vxs_search *search, uint32_t first, uint32_t last, const vxsi_waypoint *goal) {
    const vxsi_rect_node *nodes = search->rect_nodes.items;
    search->sills.count = 0;
    if (!vxsi_array_push(search->allocator, &search->sills,
                         (vxsi_sill){goal->spot, goal->spot, goal->rect, 0, 0, false}))
        return false;
    for (const vxsi_rect_node *node = &nodes[last]; node != &nodes[first]; node = &nodes[node->parent]) {
        if (!vxsi_array_reserve(search->allocator, &search->sills, search->sills.count + 2))
            return false;
        const vxsi_rect *rect = vxsi_graph_rect(search->graph, nodes[node->parent].rect);
        const vxsi_portal *portal = vxsi_rect_portals(rect) + node->portal;
        vxsi_sill *sills = search->sills.items + search->sills.count;
        vxsi_sills_make(nodes[node->parent].rect, rect, portal, sills);
        if (!portal->two_way)
            pin_if_folded(node, goal->spot, portal->way, sills - 1);
        search->sills.count += 2;
    }
    return true;
}

bool vxsi_funnel_add(vxs_search *search, uint32_t first, uint32_t last, const vxsi_waypoint *goal) {
    vxsi_waypoint start = keep_off_sills(search->graph, search->waypoints.items[search->waypoints.count - 1]);
    start.by = VXSI_BY_STEPS;
    const vxsi_waypoint end = keep_off_sills(search->graph, *goal);
    if (!vxsi_waypoint_add(search, start) || !list_sills(search, first, last, &end))
        return false;
    vxsi_spot apex = start.spot;
    vxsi_corner corner;
    for (size_t sill = search->sills.count; vxsi_corner_find(search->sills.items, &sill, &apex, &corner);)
        if (!vxsi_waypoint_add(
                search, (vxsi_waypoint){apex, search->sills.items[sill].rect, VXSI_ABYSS, corner, VXSI_BY_STEPS}))
            return false;
    return vxsi_waypoint_add(search, end) && vxsi_waypoint_add(search, *goal);
}
