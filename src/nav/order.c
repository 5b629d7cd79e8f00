// Renumbering the rectangles, so that what a long search reads lies close together: the main rectangles come first,
// island by island and component by component, and the slivers after them.
#include "nav/draft.h"

/// A count of rectangles and of their portals, or the place of the next.
typedef struct tally {
    uint32_t rects, portals;
} tally;

typedef struct ordering {
    vxsi_draft *draft;
    tally *components, *islands; // Both by component. One more component stands for all slivers.
    uint32_t *first_portals;     // The new ones, by old number.
    vxsi_rect *rects;            // And then the portals.
} ordering;

enum { RECT_PORTALS = sizeof(vxsi_rect) / sizeof(vxsi_portal) }; // A rectangle is as large as so many.

/// Returns the place before the move.
VXSI_INLINE tally advance(tally *place, tally by) {
    const tally before = *place;
    *place = (tally){before.rects + by.rects, before.portals + by.portals};
    return before;
}

VXSI_INLINE tally count_rect(const ordering *work, uint32_t rect) {
    const vxsi_draft *draft = work->draft;
    const int32_t group = vxsi_select(draft->depths[rect], (int32_t)draft->graph->component_count,
                                      (int32_t)draft->graph->components[draft->graph->rects[rect].sheet]);
    return advance(&work->components[group], (tally){1, draft->graph->rects[rect].portals});
}

/// A counting sort, which keeps neighbouring tiles together. False if there is no memory.
static bool choose_numbers(const ordering *work) {
    vxsi_draft *draft = work->draft;
    vxs_graph *graph = draft->graph;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++)
        count_rect(work, rect);
    for (uint32_t component = 0; component < graph->component_count; component++)
        advance(&work->islands[draft->island_of[component]], work->components[component]);
    tally total = {0};
    for (uint32_t component = 0; component < graph->component_count; component++) {
        tally *island = &work->islands[draft->island_of[component]];
        if (draft->island_of[component] == component) {
            *island = advance(&total, *island);
            if (!vxsi_array_push(&graph->allocator, &draft->islands, (vxsi_range){island->rects, total.rects}))
                return false;
        }
        work->components[component] = advance(island, work->components[component]);
    }
    graph->main_count = total.rects;
    work->components[graph->component_count] = total;
    for (uint32_t rect = 0; rect < graph->rect_count; rect++) {
        const tally place = count_rect(work, rect);
        graph->rect_of_box[rect] = place.rects;
        work->first_portals[rect] = place.portals;
    }
    return true;
}

/// Copies one rectangle's portals, with those to main rectangles first.
static void copy_portals(const vxs_graph *graph, vxsi_rect *rect, const vxsi_portal *from) {
    vxsi_portal *to = (vxsi_portal *)vxsi_rect_portals(rect);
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

static vxs_status move_region(void *data, uint32_t index, uint32_t worker) {
    const ordering *work = data;
    const vxsi_draft *draft = work->draft;
    (void)worker;
    for (uint32_t old = draft->regions[index].first; old < draft->regions[index].end; old++) {
        const uint32_t number = draft->graph->rect_of_box[old];
        vxsi_rect *rect = &work->rects[number];
        *rect = draft->graph->rects[old];
        rect->first_portal = (draft->graph->rect_count - number) * RECT_PORTALS + work->first_portals[old];
        rect->depth = draft->depths[old];
        copy_portals(draft->graph, rect, draft->portals + draft->graph->rects[old].first_portal);
    }
    return VXS_OK;
}

vxs_status vxsi_rects_order(vxsi_draft *draft, vxsi_stage stage) {
    vxs_graph *graph = draft->graph;
    const vxs_allocator *allocator = &graph->allocator;
    const size_t portals = (size_t)graph->rect_count * RECT_PORTALS + graph->portal_count;
    ordering work = {
        .draft = draft,
        .components = vxsi_allocate_zeroed(allocator, (size_t)graph->component_count + 1, sizeof(tally)),
        .islands = vxsi_allocate_zeroed(allocator, graph->component_count, sizeof(tally)),
        .first_portals = vxsi_allocate(allocator, graph->rect_count, sizeof(uint32_t)),
        .rects = vxsi_graph_allocate(graph, portals + VXSI_PORTAL_PADDING, sizeof(vxsi_portal)),
    };
    vxs_status status = VXS_NO_MEMORY;
    if (work.components && work.islands && work.first_portals && work.rects && choose_numbers(&work)) {
        memset((vxsi_portal *)work.rects + portals, 0, VXSI_PORTAL_PADDING * sizeof(vxsi_portal));
        status = vxsi_run_tasks(draft->runtime, move_region, &work, graph->world->region_count, stage);
    }
    void *parts[] = {work.components, work.islands, work.first_portals, graph->rects, draft->portals};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
    graph->rects = work.rects;
    draft->portals = NULL;
    return status;
}
