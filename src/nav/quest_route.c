// From a quest's nodes to waypoints. The route is pulled taut between the places where it hops, drops or changes price.
// Each change of price is then slid along its border to where the route costs least.
#include "nav/search.h"

/// Lists the nodes from the last back to the first.
static bool list_chain(vxs_search *search) {
    search->chain.count = 0;
    for (uint32_t node = search->quest.node; node != VXSI_NONE; node = search->rect_nodes.items[node].parent)
        if (!vxsi_array_push(search->allocator, &search->chain, node))
            return false;
    return true;
}

/// Whether a taut stretch must end on the way into a node. If so, it gives the waypoints before and after.
static bool find_break(vxs_search *search, uint32_t number, vxsi_hop *pair) {
    const vxs_graph *graph = search->graph;
    const vxsi_rect_node *node = &search->rect_nodes.items[number];
    const uint32_t hop = search->quest.labels.items[number].hop, from = search->rect_nodes.items[node->parent].rect;
    if (hop != VXSI_NONE) {
        *pair = search->quest.taken.items[hop];
        return true;
    }
    const vxsi_rect *rect = vxsi_graph_rect(graph, from);
    const vxsi_portal *portal = vxsi_rect_portals(rect) + node->portal;
    const bool is_border = !vxsi_prices_are_alike(vxsi_rect_price(search, from), vxsi_rect_price(search, node->rect));
    if (portal->two_way && !is_border)
        return false;
    const vxsi_spot entry = vxsi_flat_spot(vxsi_rect_origin(vxsi_graph_rect_shape(graph, node->rect)), node->at);
    vxsi_sill sills[2];
    vxsi_sills_make(from, rect, portal, sills);
    pair->from = vxsi_waypoint_at(vxsi_sill_spot(&sills[1], entry), from, VXSI_ABYSS);
    pair->to = vxsi_waypoint_at(vxsi_sill_spot(&sills[0], entry), node->rect, VXSI_ABYSS);
    pair->from.corner = pair->to.corner = is_border ? VXSI_AT_BORDER : VXSI_IN_OPEN;
    return true;
}

static bool add_stretches(vxs_search *search) {
    uint32_t first = search->chain.items[search->chain.count - 1];
    const uint32_t escape = search->sources.items[search->rect_nodes.items[first].portal].cell_node;
    if (escape != VXSI_NONE && !vxsi_cell_route_add(search, escape))
        return false;
    for (size_t index = search->chain.count - 1; index-- > 0;) {
        const uint32_t node = search->chain.items[index];
        vxsi_hop pair;
        if (!find_break(search, node, &pair))
            continue;
        if (!vxsi_funnel_add(search, first, search->chain.items[index + 1], &pair.from) ||
            !vxsi_array_push(search->allocator, &search->waypoints, pair.to))
            return false;
        first = node;
    }
    return vxsi_funnel_add(search, first, search->quest.node, &search->quest.stop);
}

/// Tries ever smaller moves of a waypoint, in eight ways, and keeps each that makes its two legs cheaper.
static void slide(vxs_search *search, vxsi_waypoint *tip) {
    enum { MOST_MOVES = 24, SMALLEST_MOVE = VXSI_CELL_UNITS / 4 };
    static const int8_t ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    const vxsi_waypoint *from = tip - 1, *to = tip + 1;
    const float span = vxsi_distance_between(from->spot, to->spot);
    float least = vxsi_leg_cost(search, from, tip) + vxsi_leg_cost(search, tip, to);
    int64_t move = (int64_t)(__builtin_fminf(span / 4, 8) * VXSI_CELL_UNITS);
    for (int moves = 0; move >= SMALLEST_MOVE && moves < MOST_MOVES && __builtin_isfinite(least);) {
        const float before = least;
        for (size_t way = 0; way < sizeof ways / sizeof *ways && least == before; way++) {
            vxsi_waypoint moved = *tip;
            moved.spot = (vxsi_spot){tip->spot.x + move * ways[way][0], tip->spot.z + move * ways[way][1]};
            moved.rect = vxsi_line_follow(search->graph, tip, moved.spot, true);
            moved.top = VXSI_ABYSS;
            if (moved.rect == VXSI_NONE)
                continue;
            moved.spot = vxsi_spot_within(vxsi_graph_rect_shape(search->graph, moved.rect), moved.spot);
            float cost = vxsi_leg_cost(search, from, &moved);
            cost += cost < least ? vxsi_leg_cost(search, &moved, to) : 0;
            if (cost < least * 0.9995F) {
                least = cost;
                *tip = moved;
            }
        }
        moves += least < before;
        move /= least < before ? 1 : 2;
    }
}

bool vxsi_quest_route_add(vxs_search *search) {
    enum { ROUNDS = 2 };
    if (!list_chain(search) || !add_stretches(search) || !vxsi_route_straighten(search))
        return false;
    for (int round = 0; search->prices.differ && round < ROUNDS; round++) {
        vxsi_waypoint *tip = search->waypoints.items + 1, *last = search->waypoints.items + search->waypoints.count - 1;
        for (; tip < last; tip++)
            if (tip->corner == VXSI_AT_BORDER && !tip->by && !tip[1].by)
                slide(search, tip);
        if (!vxsi_route_straighten(search))
            return false;
    }
    return true;
}
