// A second opinion on a short route that strays far from the straight line.
//
// The usual search enters each rectangle once and skips slivers. That may cost a few cells, which is nothing on a long
// route but can put a short one on the wrong side of a house. This search takes every portal, and keeps each route
// taut as it goes. It stays cheap because it follows only routes that could still be much shorter than the first.
#include "nav/search.h"

enum { MOST_NODES = 256 };

typedef struct flat {
    float at[2]; // Cells from the goal.
} flat;

/// A route as far as a portal: to its last corner, and from there anywhere between two spots.
typedef struct beam {
    flat corner, left, right;
    float cost; // To the corner.
} beam;

typedef struct contest {
    vxs_search *search;
    vxsi_spot goal;
    float limit;
    beam beams[MOST_NODES];       // By node.
    uint32_t earlier[MOST_NODES]; // By node: the one before it in the same rectangle, if there is one.
} contest;

static float distance_between(flat a, flat b) {
    return vxsi_length_of(a.at[0] - b.at[0], a.at[1] - b.at[1]);
}

static float turn(flat apex, flat a, flat b) {
    return (a.at[0] - apex.at[0]) * (b.at[1] - apex.at[1]) - (a.at[1] - apex.at[1]) * (b.at[0] - apex.at[0]);
}

static flat from_goal(const contest *work, vxsi_spot spot) {
    return (flat){{(float)(spot.x - work->goal.x) / VXSI_CELL_UNITS, (float)(spot.z - work->goal.z) / VXSI_CELL_UNITS}};
}

/// The best spot between the two ends of a portal, from `corner`.
static flat aim(flat corner, const flat ends[2], uint32_t across) {
    flat entry = ends[0];
    entry.at[!across] = vxsi_entry_find(corner.at[across], corner.at[!across], ends[0].at[across], ends[0].at[!across],
                                        ends[1].at[!across]);
    return entry;
}

/// Carries a beam through a portal, whose ends are given lowest first. Gives where its best route crosses.
static beam shine(beam from, const flat ends[2], const vxsi_portal *portal, flat *entry) {
    const flat left = ends[vxsi_left_end(portal->way)], right = ends[!vxsi_left_end(portal->way)];
    *entry = aim(from.corner, ends, portal->way & 1);
    const bool misses_left = turn(from.corner, from.left, *entry) < 0;
    if (misses_left || turn(from.corner, from.right, *entry) > 0) {
        const flat corner = misses_left ? from.left : from.right;
        from = (beam){corner, left, right, from.cost + distance_between(from.corner, corner)};
        *entry = aim(corner, ends, portal->way & 1);
    } else {
        from.left = turn(from.corner, from.left, left) >= 0 ? left : from.left;
        from.right = turn(from.corner, from.right, right) <= 0 ? right : from.right;
    }
    // After a drop the route may go any way.
    return portal->two_way ? from : (beam){*entry, *entry, *entry, from.cost + distance_between(from.corner, *entry)};
}

/// Adds a node, if it could win, and no other in its rectangle gets to its entry within a cell of it.
static void enter(contest *work, vxsi_rect_node node, beam light, flat entry) {
    vxs_search *search = work->search;
    const uint32_t count = (uint32_t)search->rect_nodes.count;
    node.cost = light.cost + distance_between(light.corner, entry);
    node.estimate = node.cost + vxsi_length_of(entry.at[0], entry.at[1]);
    if (node.estimate >= work->limit || count == MOST_NODES)
        return;
    work->earlier[count] = (search->marks.items[node.rect] - search->first_mark) / 2;
    for (uint32_t other = work->earlier[count]; other < count; other = work->earlier[other]) {
        const vxsi_rect_node *known = &search->rect_nodes.items[other];
        if (known->cost + distance_between((flat){{known->at[0], known->at[1]}}, entry) < node.cost + 1)
            return;
    }
    node.at[0] = entry.at[0];
    node.at[1] = entry.at[1];
    work->beams[count] = light;
    search->marks.items[node.rect] = search->first_mark + 2 * count;
    search->rect_nodes.items[search->rect_nodes.count++] = node;
    vxsi_heap_push(&search->heap, vxsi_heap_key(node.estimate, count));
}

static void expand(contest *work, uint32_t number) {
    const vxs_graph *graph = work->search->graph;
    const vxsi_rect_node *nodes = work->search->rect_nodes.items;
    const vxsi_rect *rect = vxsi_graph_rect(graph, nodes[number].rect);
    const uint32_t behind = nodes[number].parent == VXSI_NONE ? VXSI_NONE : nodes[nodes[number].parent].rect;
    work->search->visited++;
    for (uint32_t index = 0; index < rect->portals; index++) {
        const vxsi_portal *portal = vxsi_rect_portals(rect) + index;
        if (portal->to == behind || !vxsi_portal_is_open(graph, rect, portal))
            continue;
        const flat ends[] = {
            from_goal(work, vxsi_spot_on_side(rect, portal->way, portal->offset, 0, 0)),
            from_goal(work, vxsi_spot_on_side(rect, portal->way, portal->offset + portal->length, 0, 0))};
        flat entry;
        const beam light = shine(work->beams[number], ends, portal, &entry);
        enter(work, (vxsi_rect_node){.rect = portal->to, .parent = number, .portal = index}, light, entry);
    }
}

bool vxsi_rival_find(vxs_search *search, const vxsi_waypoint *goal, float limit, uint32_t *last) {
    vxsi_rect_nodes_reset(search);
    *last = VXSI_NONE;
    if (!vxsi_array_reserve(search->allocator, &search->rect_nodes, MOST_NODES) ||
        !vxsi_array_reserve(search->allocator, &search->heap, MOST_NODES))
        return false;
    contest work;
    work.search = search;
    work.goal = goal->spot;
    work.limit = limit;
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *source = &search->sources.items[index];
        const flat at = from_goal(&work, source->spot);
        enter(&work, (vxsi_rect_node){.rect = source->rect, .parent = VXSI_NONE, .portal = index},
              (beam){at, at, at, source->cost}, at);
    }
    while (search->heap.count && *last == VXSI_NONE) {
        const uint32_t number = (uint32_t)vxsi_heap_pop(&search->heap);
        if (search->rect_nodes.items[number].rect == goal->rect)
            *last = number;
        else
            expand(&work, number);
    }
    return true;
}
