// Components: the sets of rectangles that two-way portals join, and the one-way exits between them.
#include "nav/draft.h"

enum { IS_LEDGE = 1, IS_SEAM = 2 }; // A seam has a two-way portal to an earlier region.

typedef struct labelling {
    vxsi_draft *draft;
    uint8_t *kinds; // By rectangle.
} labelling;

/// The lowest member yet known to be joined to this one. No member's parent is above it.
VXSI_INLINE uint32_t find_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/// Returns the root of both.
VXSI_INLINE uint32_t join(uint32_t *parents, uint32_t root, uint32_t member) {
    const uint32_t other = find_root(parents, parents[member]), lower = other < root ? other : root;
    return parents[root] = parents[other] = lower;
}

/// Joins each rectangle to those before it in its region.
static vxs_status join_region(void *data, uint32_t index, uint32_t worker) {
    const labelling *work = data;
    const vxs_graph *graph = work->draft->graph;
    const vxsi_range own = work->draft->regions[index];
    uint32_t *parents = work->draft->components;
    (void)worker;
    for (uint32_t rect = own.first; rect < own.end; rect++) {
        const vxsi_portal *portal = graph->portals + graph->rects[rect].first_portal;
        uint32_t root = parents[rect] = rect, kind = 0;
        for (const vxsi_portal *end = portal + graph->rects[rect].portals; portal < end; portal++) {
            kind |= portal->two_way ? (portal->to < own.first) * IS_SEAM : IS_LEDGE;
            const bool joins = portal->two_way & vxsi_range_holds((vxsi_range){own.first, rect}, portal->to);
            root = join(parents, root, joins ? portal->to : root);
        }
        work->kinds[rect] = (uint8_t)kind;
    }
    return VXS_OK;
}

/// Also lists the ledges. False if there is no memory.
static bool join_seams(vxsi_draft *draft, const uint8_t *kinds, vxsi_range region) {
    const vxs_graph *graph = draft->graph;
    for (uint32_t rect = region.first; rect < region.end; rect++) {
        if (kinds[rect] & IS_LEDGE && !vxsi_array_push(&graph->allocator, &draft->ledges, rect))
            return false;
        if (!(kinds[rect] & IS_SEAM))
            continue;
        const vxsi_portal *portal = graph->portals + graph->rects[rect].first_portal;
        for (const vxsi_portal *end = portal + graph->rects[rect].portals; portal < end; portal++)
            if (portal->two_way && portal->to < region.first)
                join(draft->components, find_root(draft->components, rect), portal->to);
    }
    return true;
}

/// Numbers the components in the order of their first rectangles. Each number replaces a parent. Returns their count.
static uint32_t number_components(uint32_t *parents, uint32_t rects) {
    uint32_t count = 0;
    for (uint32_t rect = 0; rect < rects; rect++)
        parents[rect] = parents[rect] == rect ? count++ : parents[parents[rect]];
    return count;
}

/// Moves each component's `first_exit` down over its exits, and writes them if there is a place for them yet.
static void pass_exits(const vxsi_draft *draft, uint32_t *latest) {
    vxs_graph *graph = draft->graph;
    for (uint32_t component = 0; component < graph->component_count; component++)
        latest[component] = VXSI_NONE;
    for (size_t ledge = 0; ledge < draft->ledges.count; ledge++) {
        const vxsi_rect *rect = &graph->rects[draft->ledges.items[ledge]];
        const uint32_t from = draft->components[draft->ledges.items[ledge]];
        const vxsi_portal *portal = graph->portals + rect->first_portal;
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
            // A ledge gives the same exit many times over, mostly in a row.
            const uint32_t to = draft->components[portal->to];
            if (to == from || latest[to] == from)
                continue;
            latest[to] = from;
            const uint32_t place = --graph->first_exit[from];
            if (graph->exits)
                graph->exits[place] = to;
        }
    }
}

static bool list_exits(const vxsi_draft *draft, uint32_t *scratch) {
    vxs_graph *graph = draft->graph;
    const size_t entries = (size_t)graph->component_count + 1;
    graph->first_exit = vxsi_graph_allocate(graph, entries, sizeof *graph->first_exit);
    if (!graph->first_exit)
        return false;
    memset(graph->first_exit, 0, entries * sizeof *graph->first_exit);
    // The first pass counts down from zero; the second goes from each range's end to its start.
    pass_exits(draft, scratch);
    uint32_t total = 0;
    for (size_t entry = 0; entry < entries; entry++)
        graph->first_exit[entry] = total -= graph->first_exit[entry];
    graph->exits = vxsi_graph_allocate(graph, total, sizeof *graph->exits);
    if (graph->exits)
        pass_exits(draft, scratch);
    return graph->exits != NULL;
}

static void find_islands(const vxs_graph *graph, uint32_t *parents) {
    for (uint32_t component = 0; component < graph->component_count; component++)
        parents[component] = component;
    for (uint32_t component = 0; component < graph->component_count; component++)
        for (uint32_t way_out = graph->first_exit[component]; way_out < graph->first_exit[component + 1]; way_out++)
            join(parents, find_root(parents, component), graph->exits[way_out]);
    for (uint32_t component = 0; component < graph->component_count; component++)
        parents[component] = parents[parents[component]];
}

static vxs_status join_regions(vxsi_draft *draft, const uint8_t *kinds) {
    vxs_graph *graph = draft->graph;
    for (uint32_t region = 0; region < draft->world->region_count; region++)
        if (!join_seams(draft, kinds, draft->regions[region]))
            return VXS_NO_MEMORY;
    graph->component_count = number_components(draft->components, graph->rect_count);
    draft->island_of = vxsi_allocate(&graph->allocator, graph->component_count, sizeof *draft->island_of);
    if (!draft->island_of || !list_exits(draft, draft->island_of))
        return VXS_NO_MEMORY;
    find_islands(graph, draft->island_of);
    return VXS_OK;
}

vxs_status vxsi_components_label(vxsi_draft *draft, vxsi_stage stage) {
    const vxs_graph *graph = draft->graph;
    draft->components = vxsi_allocate(&graph->allocator, graph->rect_count, sizeof *draft->components);
    labelling work = {draft, vxsi_allocate(&graph->allocator, graph->rect_count, sizeof *work.kinds)};
    vxs_status status = VXS_NO_MEMORY;
    if (draft->components && work.kinds)
        status = vxsi_run_tasks(draft->runtime, join_region, &work, draft->world->region_count, stage);
    if (status == VXS_OK)
        status = join_regions(draft, work.kinds);
    vxsi_release(&graph->allocator, work.kinds);
    return status;
}
