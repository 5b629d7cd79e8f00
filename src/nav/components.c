// Components: the sets of rectangles that two-way portals join, and the one-way exits between them.
#include "nav/graph.h"

/// The lowest rectangle yet known to be joined to this one. No rectangle's parent is above it.
VXSI_INLINE uint32_t find_root(uint32_t *parents, uint32_t rect) {
    while (parents[rect] != rect)
        rect = parents[rect] = parents[parents[rect]];
    return rect;
}

/// Joins each rectangle to those before it, and lists the ones with a one-way portal. Returns their number.
static uint32_t join_neighbours(const vxs_graph *graph, uint32_t *parents, uint32_t *ledges) {
    uint32_t ledge_count = 0;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++) {
        const vxsi_portal *portal = graph->portals + graph->rects[rect].first_portal;
        uint32_t root = parents[rect] = rect;
        bool is_ledge = false;
        for (const vxsi_portal *end = portal + graph->rects[rect].portals; portal < end; portal++) {
            is_ledge |= !portal->two_way;
            const bool joins = portal->two_way & (portal->to < rect);
            const uint32_t other = find_root(parents, parents[joins ? portal->to : root]);
            const uint32_t lower = other < root ? other : root;
            parents[root] = parents[other] = lower;
            root = lower;
        }
        ledges[ledge_count] = rect;
        ledge_count += is_ledge;
    }
    return ledge_count;
}

/// Numbers the components in the order of their first rectangles. Each number replaces a parent.
static void number_components(vxs_graph *graph, uint32_t *parents) {
    for (uint32_t rect = 0; rect < graph->rect_count; rect++) {
        const uint32_t parent = parents[rect];
        parents[rect] = parent == rect ? graph->component_count++ : parents[parent];
        graph->rects[rect].component = parents[rect];
    }
}

/// Moves each component's `first_exit` down over its exits, and writes them if there is a place for them yet.
static void pass_exits(vxs_graph *graph, const uint32_t *ledges, uint32_t ledge_count, uint32_t *latest) {
    for (uint32_t component = 0; component < graph->component_count; component++)
        latest[component] = VXSI_NONE;
    for (uint32_t ledge = 0; ledge < ledge_count; ledge++) {
        const vxsi_rect *rect = &graph->rects[ledges[ledge]];
        const vxsi_portal *portal = graph->portals + rect->first_portal;
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
            if (portal->two_way)
                continue;
            // A ledge gives the same exit many times over, mostly in a row.
            uint32_t to = graph->rects[portal->to].component;
            if (to == rect->component || latest[to] == rect->component)
                continue;
            latest[to] = rect->component;
            uint32_t place = --graph->first_exit[rect->component];
            if (graph->exits)
                graph->exits[place] = to;
        }
    }
}

static vxs_status list_exits(vxs_graph *graph, const uint32_t *ledges, uint32_t ledge_count, uint32_t *scratch) {
    const size_t entries = (size_t)graph->component_count + 1;
    graph->first_exit = vxsi_graph_allocate(graph, entries, sizeof *graph->first_exit);
    if (!graph->first_exit)
        return VXS_NO_MEMORY;
    memset(graph->first_exit, 0, entries * sizeof *graph->first_exit);
    // The first pass counts down from zero; the second goes from each range's end to its start.
    pass_exits(graph, ledges, ledge_count, scratch);
    uint32_t total = 0;
    for (size_t entry = 0; entry < entries; entry++)
        graph->first_exit[entry] = total -= graph->first_exit[entry];
    graph->exits = vxsi_graph_allocate(graph, total, sizeof *graph->exits);
    if (!graph->exits)
        return VXS_NO_MEMORY;
    pass_exits(graph, ledges, ledge_count, scratch);
    return VXS_OK;
}

vxs_status vxsi_components_label(vxs_graph *graph) {
    uint32_t *scratch = vxsi_allocate(&graph->allocator, graph->rect_count, 2 * sizeof *scratch);
    if (!scratch)
        return VXS_NO_MEMORY;
    uint32_t *ledges = scratch + graph->rect_count;
    const uint32_t ledge_count = join_neighbours(graph, scratch, ledges);
    number_components(graph, scratch);
    vxs_status status = list_exits(graph, ledges, ledge_count, scratch);
    vxsi_release(&graph->allocator, scratch);
    return status;
}
