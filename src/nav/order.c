// Renumbering the rectangles, so that what a long search reads lies close together: the main rectangles come first,
// component by component, and the slivers after them.
#include "nav/graph.h"

/// A counting sort, which keeps neighbouring tiles together. `starts` is zeroed, with a place for each component.
static void choose_numbers(vxs_graph *graph, uint32_t *starts, uint32_t *numbers) {
    for (const vxsi_rect *rect = graph->rects; rect < graph->rects + graph->rect_count; rect++)
        starts[rect->component] += !rect->depth;
    uint32_t total = 0;
    for (uint32_t component = 0; component < graph->component_count; component++) {
        uint32_t count = starts[component];
        starts[component] = total;
        total += count;
    }
    graph->main_count = total;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++)
        numbers[rect] = graph->rects[rect].depth ? total++ : starts[graph->rects[rect].component]++;
}

/// Copies one rectangle's portals, with those to main rectangles first.
static void copy_portals(const vxs_graph *graph, vxsi_rect *rect, vxsi_portal *to) {
    const vxsi_portal *from = graph->portals + rect->first_portal;
    uint32_t mains = 0, end = rect->portals;
    for (uint32_t number = 0; number < rect->portals; number++) {
        vxsi_portal portal = from[number];
        portal.to = graph->rect_of_box[portal.to];
        const bool is_main = portal.to < graph->main_count;
        end -= !is_main;
        to[is_main ? mains : end] = portal;
        mains += is_main;
    }
    rect->main_portals = (uint8_t)mains;
}

vxs_status vxsi_rects_order(vxs_graph *graph) {
    const vxs_allocator *allocator = &graph->allocator;
    uint32_t *starts = vxsi_allocate_zeroed(allocator, graph->component_count, sizeof *starts);
    vxsi_rect *rects = vxsi_allocate(allocator, graph->rect_count, sizeof *rects);
    vxsi_portal *portals = vxsi_allocate(allocator, (size_t)graph->portal_count + VXSI_PORTAL_PADDING, sizeof *portals);
    graph->rect_of_box = vxsi_graph_allocate(graph, graph->rect_count, sizeof *graph->rect_of_box);
    const bool has_memory = starts && rects && portals && graph->rect_of_box;
    if (has_memory) {
        choose_numbers(graph, starts, graph->rect_of_box);
        for (uint32_t rect = 0; rect < graph->rect_count; rect++)
            rects[graph->rect_of_box[rect]] = graph->rects[rect];
        for (uint32_t rect = 0, first = 0; rect < graph->rect_count; first += rects[rect++].portals) {
            copy_portals(graph, &rects[rect], portals + first);
            rects[rect].first_portal = first;
        }
        memset(portals + graph->portal_count, 0, VXSI_PORTAL_PADDING * sizeof *portals);
        graph->memory_bytes += VXSI_PORTAL_PADDING * sizeof *portals - !graph->portal_count;
    }
    vxsi_release(allocator, starts);
    vxsi_release(allocator, has_memory ? graph->rects : rects);
    vxsi_release(allocator, has_memory ? graph->portals : portals);
    if (!has_memory)
        return VXS_NO_MEMORY;
    graph->rects = rects;
    graph->portals = portals;
    return VXS_OK;
}
