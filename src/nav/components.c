// Components: the sets of rectangles that two-way portals join, and the one-way exits between them.
#include "nav/graph.h"

static void flood(vxs_graph *graph, uint32_t seed, uint32_t *stack) {
    uint32_t count = 0;
    graph->rects[seed].component = graph->component_count;
    stack[count++] = seed;
    while (count) {
        const vxsi_rect *rect = &graph->rects[stack[--count]];
        const vxsi_portal *portal = graph->portals + rect->first_portal;
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
            if (portal->two_way && graph->rects[portal->to].component == VXSI_NONE) {
                graph->rects[portal->to].component = graph->component_count;
                stack[count++] = portal->to;
            }
        }
    }
    graph->component_count++;
}

/// Moves each component's `first_exit` down over its exits, and writes them if there is a place for them yet.
static void pass_exits(vxs_graph *graph, uint32_t *latest) {
    for (uint32_t component = 0; component < graph->component_count; component++)
        latest[component] = VXSI_NONE;
    for (const vxsi_rect *rect = graph->rects; rect < graph->rects + graph->rect_count; rect++) {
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

static vxs_status list_exits(vxs_graph *graph, uint32_t *scratch) {
    const size_t entries = (size_t)graph->component_count + 1;
    graph->first_exit = vxsi_graph_allocate(graph, entries, sizeof *graph->first_exit);
    if (!graph->first_exit)
        return VXS_NO_MEMORY;
    memset(graph->first_exit, 0, entries * sizeof *graph->first_exit);
    // The first pass counts down from zero; the second goes from each range's end to its start.
    pass_exits(graph, scratch);
    uint32_t total = 0;
    for (size_t entry = 0; entry < entries; entry++)
        graph->first_exit[entry] = total -= graph->first_exit[entry];
    graph->exits = vxsi_graph_allocate(graph, total, sizeof *graph->exits);
    if (!graph->exits)
        return VXS_NO_MEMORY;
    pass_exits(graph, scratch);
    return VXS_OK;
}

vxs_status vxsi_components_label(vxs_graph *graph) {
    uint32_t *scratch = vxsi_allocate(&graph->allocator, graph->rect_count, sizeof *scratch);
    if (!scratch)
        return VXS_NO_MEMORY;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++)
        graph->rects[rect].component = VXSI_NONE;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++)
        if (graph->rects[rect].component == VXSI_NONE)
            flood(graph, rect, scratch);
    vxs_status status = list_exits(graph, scratch);
    vxsi_release(&graph->allocator, scratch);
    return status;
}
