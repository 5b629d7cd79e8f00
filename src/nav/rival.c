// A second opinion on a short route that strays far from the straight line.
//
// The usual search enters each rectangle once and skips slivers. That may cost a few cells, which is nothing on a long
// route but can put a short one on the wrong side of a house. This search takes every portal, and keeps each route
// taut as it goes. It stays cheap because it follows only routes that could still be much shorter than the first.
#include "nav/search.h"

enum { MOST_NODES = 256 };

typedef struct contest {
    vxs_search *search;
    vxsi_spot goal;
    float limit;
    vxsi_beam beams[MOST_NODES];  // By node.
    uint32_t earlier[MOST_NODES]; // By node: the one before it in the same rectangle, if there is one.
} contest;

/// Adds a node, if it could win, and no other in its rectangle gets to its entry within a cell of it.
static void enter(contest *work, vxsi_rect_node node, vxsi_beam light, vxsi_flat entry) {
    vxs_search *search = work->search;
    const uint32_t count = (uint32_t)search->rect_nodes.count;
    node.cost = light.cost + vxsi_flat_distance(light.corner, entry);
    node.estimate = node.cost + vxsi_length_of(entry.at[0], entry.at[1]);
    if (node.estimate >= work->limit || count == MOST_NODES)
        return;
    work->earlier[count] = (search->marks.items[node.rect] - search->first_mark) / 2;
    for (uint32_t other = work->earlier[count]; other < count; other = work->earlier[other]) {
        const vxsi_rect_node *known = &search->rect_nodes.items[other];
        if (known->cost + vxsi_flat_distance(known->at, entry) < node.cost + 1)
            return;
    }
    node.at = entry;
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
        vxsi_flat ends[2], entry;
        vxsi_portal_ends(rect, portal, work->goal, ends);
        const vxsi_beam light = vxsi_beam_shine(work->beams[number], ends, portal, (vxsi_flat){{0, 0}}, 1, 1, &entry);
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
        const vxsi_flat at = vxsi_flat_from(work.goal, source->spot);
        enter(&work, (vxsi_rect_node){.rect = source->rect, .parent = VXSI_NONE, .portal = index},
              vxsi_beam_at(at, source->cost), at);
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
