// Slivers: the small rectangles that fill the steps along a slanting wall. They are most of a graph, and few routes
// need them, so a search enters them only near its two ends.
#include "nav/graph.h"

enum { SLIVER_CELLS = 16, MOST_AROUND = 48 };

typedef enum standing { MAIN, NEEDED, SLIVER } standing;

/// Whether a portal of `owner` touches `box`, if only at a corner.
static bool touches(const vxsi_rect *owner, const vxsi_portal *portal, const vxsi_rect *box) {
    const uint32_t across = portal->way & 1, along = !across;
    int32_t line = vxsi_rect_side(owner, portal->way), start = vxsi_portal_start(owner, portal);
    return line >= box->corner[across] && line <= box->corner[across] + box->size[across] &&
           start + portal->length >= box->corner[along] && start <= box->corner[along] + box->size[along];
}

/// Whether a rectangle's neighbours that are no slivers are joined close round it. If so, a route through it can go
/// round instead, on the same side of every obstacle.
static bool can_go_round(const vxs_graph *graph, const uint8_t *standings, uint32_t candidate) {
    const vxsi_rect *box = &graph->rects[candidate];
    const vxsi_portal *first = graph->portals + box->first_portal, *end = first + box->portals;
    while (first < end && standings[first->to] == SLIVER)
        first++;
    if (first == end)
        return false;
    uint32_t around[MOST_AROUND], count = 0;
    around[count++] = first->to;
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_rect *rect = &graph->rects[around[index]];
        for (uint32_t number = 0; number < rect->portals && count < MOST_AROUND; number++) {
            const vxsi_portal *portal = &graph->portals[rect->first_portal + number];
            if (portal->two_way && portal->to != candidate && standings[portal->to] != SLIVER &&
                touches(rect, portal, box) && !vxsi_is_among(around, count, portal->to))
                around[count++] = portal->to;
        }
    }
    for (const vxsi_portal *portal = first; portal < end; portal++)
        if (standings[portal->to] != SLIVER && !vxsi_is_among(around, count, portal->to))
            return false;
    return true;
}

static void keep_one_way_ends(const vxs_graph *graph, uint8_t *standings) {
    for (uint32_t rect = 0; rect < graph->rect_count; rect++) {
        for (uint32_t number = 0; number < graph->rects[rect].portals; number++) {
            const vxsi_portal *portal = &graph->portals[graph->rects[rect].first_portal + number];
            if (!portal->two_way)
                standings[rect] = standings[portal->to] = NEEDED;
        }
    }
}

/// Smallest first, as the small ones lie between the larger ones and the wall.
static void choose_slivers(const vxs_graph *graph, uint8_t *standings) {
    for (int32_t most = 1; most <= SLIVER_CELLS; most *= 2)
        for (uint32_t rect = 0; rect < graph->rect_count; rect++)
            if (standings[rect] == MAIN && graph->rects[rect].size[0] * graph->rects[rect].size[1] <= most &&
                can_go_round(graph, standings, rect))
                standings[rect] = SLIVER;
}

/// Floods outward from the main rectangles.
static void measure_depths(vxs_graph *graph, const uint8_t *standings, uint32_t *queue) {
    uint32_t count = 0;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++)
        if (standings[rect] != SLIVER)
            queue[count++] = rect;
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_rect *rect = &graph->rects[queue[index]];
        for (uint32_t number = 0; number < rect->portals; number++) {
            uint32_t to = graph->portals[rect->first_portal + number].to;
            vxsi_rect *next = &graph->rects[to];
            if (standings[to] == SLIVER && !next->depth) {
                next->depth = rect->depth + (uint32_t)vxsi_max(next->size[0], next->size[1]);
                queue[count++] = to;
            }
        }
    }
}

static void put_main_portals_first(vxs_graph *graph, const uint8_t *standings) {
    for (vxsi_rect *rect = graph->rects; rect < graph->rects + graph->rect_count; rect++) {
        vxsi_portal *portals = graph->portals + rect->first_portal;
        for (uint32_t number = 0; number < rect->portals; number++) {
            vxsi_portal portal = portals[number];
            if (standings[portal.to] != SLIVER) {
                portals[number] = portals[rect->main_portals];
                portals[rect->main_portals++] = portal;
            }
        }
    }
}

vxs_status vxsi_slivers_hide(vxs_graph *graph) {
    uint8_t *standings = vxsi_allocate_zeroed(&graph->allocator, graph->rect_count, sizeof *standings);
    uint32_t *queue = vxsi_allocate(&graph->allocator, graph->rect_count, sizeof *queue);
    bool has_memory = standings && queue;
    if (has_memory) {
        keep_one_way_ends(graph, standings);
        choose_slivers(graph, standings);
        measure_depths(graph, standings, queue);
        put_main_portals_first(graph, standings);
    }
    vxsi_release(&graph->allocator, standings);
    vxsi_release(&graph->allocator, queue);
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}
