// Components: the sets of sheets that two-way joins hold together, and the one-way exits between them.
#include "base/sets.h"
#include "nav/draft.h"

/// Numbers the components in the order of their first sheets.
static void number_components(vxs_graph *graph) {
    uint32_t *parents = graph->components;
    vxsi_sets_reset(parents, graph->sheet_count);
    for (const vxsi_join *join = graph->joins; join < graph->joins + graph->join_count; join++)
        if (join->two_way)
            vxsi_sets_unite(parents, join->from, join->to);
    // Each number replaces a parent.
    for (uint32_t sheet = 0; sheet < graph->sheet_count; sheet++)
        parents[sheet] = parents[sheet] == sheet ? graph->component_count++ : parents[parents[sheet]];
}

/// Moves each component's `first_exit` down over its exits, and writes them if there is a place for them yet.
static void pass_exits(vxs_graph *graph, uint32_t *latest) {
    for (uint32_t component = 0; component < graph->component_count; component++)
        latest[component] = VXSI_NONE;
    for (const vxsi_join *join = graph->joins; join < graph->joins + graph->join_count; join++) {
        // A long ledge gives the same exit many times over, mostly in a row.
        const uint32_t from = graph->components[join->from], to = graph->components[join->to];
        if (to == from || latest[to] == from)
            continue;
        latest[to] = from;
        const uint32_t place = --graph->first_exit[from];
        if (graph->exits)
            graph->exits[place] = to;
    }
}

static bool list_exits(vxs_graph *graph, uint32_t *scratch) {
    const size_t entries = (size_t)graph->component_count + 1;
    graph->first_exit = vxsi_graph_allocate(graph, entries, sizeof *graph->first_exit);
    if (!graph->first_exit)
        return false;
    memset(graph->first_exit, 0, entries * sizeof *graph->first_exit);
    // The first pass counts down from zero; the second goes from each range's end to its start.
    pass_exits(graph, scratch);
    uint32_t total = 0;
    for (size_t entry = 0; entry < entries; entry++)
        graph->first_exit[entry] = total -= graph->first_exit[entry];
    graph->exits = vxsi_graph_allocate(graph, total, sizeof *graph->exits);
    if (graph->exits)
        pass_exits(graph, scratch);
    return graph->exits != NULL;
}

static void find_islands(const vxs_graph *graph, uint32_t *parents) {
    vxsi_sets_reset(parents, graph->component_count);
    for (uint32_t component = 0; component < graph->component_count; component++)
        for (uint32_t way_out = graph->first_exit[component]; way_out < graph->first_exit[component + 1]; way_out++)
            vxsi_sets_unite(parents, component, graph->exits[way_out]);
    for (uint32_t component = 0; component < graph->component_count; component++)
        parents[component] = parents[parents[component]];
}

vxs_status vxsi_components_label(vxsi_draft *draft) {
    vxs_graph *graph = draft->graph;
    graph->components = vxsi_graph_allocate(graph, graph->sheet_count, sizeof *graph->components);
    if (!graph->components)
        return VXS_NO_MEMORY;
    number_components(graph);
    draft->island_of = vxsi_allocate(&graph->allocator, graph->component_count, sizeof *draft->island_of);
    if (!draft->island_of || !list_exits(graph, draft->island_of))
        return VXS_NO_MEMORY;
    find_islands(graph, draft->island_of);
    return VXS_OK;
}
