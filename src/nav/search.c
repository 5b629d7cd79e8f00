// A search's life, and what it reads.
#include "nav/search.h"

#include "base/status.h"

vxs_status vxs_search_create(const vxs_graph *graph, vxs_search **search, vxs_error *error) {
    const vxs_allocator *allocator = &graph->allocator;
    vxs_search *made = vxsi_allocate(allocator, 1, sizeof *made);
    *search = NULL;
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_search){
        .shared = vxsi_graph_hold(graph),
        .allocator = allocator,
        .first_mark = VXSI_FIRST_MARK,
        .reached = vxsi_allocate(allocator, graph->component_count, sizeof *made->reached),
        .is_reached = vxsi_allocate_zeroed(allocator, graph->component_count, sizeof *made->is_reached),
    };
    vxsi_lens_make(graph, made->graph);
    if (!made->reached || !made->is_reached || !vxsi_marks_extend(allocator, &made->marks, graph->rect_count)) {
        vxs_search_destroy(made);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    *search = made;
    return VXS_OK;
}

void vxs_search_destroy(vxs_search *search) {
    if (!search)
        return;
    const vxs_graph *graph = search->shared;
    void *parts[] = {search->heap.items,        search->sources.items,    search->rect_nodes.items,
                     search->marks.items,       search->cell_nodes.items, search->cell_table.items,
                     search->reached,           search->is_reached,       search->sheet_marks.items,
                     search->sheet_nodes.items, search->fronts[0].items,  search->fronts[1].items,
                     search->sills.items,       search->waypoints.items,  search->spare_route.items,
                     search->first_route.items, search->points.items,     search};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&graph->allocator, parts[part]);
    vxsi_graph_release(graph);
}

bool vxsi_marks_extend(const vxs_allocator *allocator, vxsi_search_marks *marks, size_t count) {
    if (count <= marks->count)
        return true;
    if (!vxsi_array_reserve(allocator, marks, count))
        return false;
    memset(marks->items + marks->count, 0, (count - marks->count) * sizeof *marks->items);
    marks->count = count;
    return true;
}

void vxs_search_use_instance(vxs_search *search, const vxs_instance *instance) {
    search->state = vxsi_instance_state(instance);
}

void vxs_search_use_snapshot(vxs_search *search, const vxs_snapshot *snapshot) {
    search->state = vxsi_snapshot_state(snapshot);
}

void vxs_search_use_world(vxs_search *search) {
    search->state = NULL;
}

const char *vxsi_search_begin(vxs_search *search, const vxs_path_options *given, vxs_path_options *options) {
    *options = (vxs_path_options){0};
    if (given && !vxsi_options_read(options, sizeof *options, given))
        return "options.size must be sizeof(vxs_path_options)";
    if (options->flags & ~(uint32_t)(VXS_PATH_PARTIAL | VXS_PATH_EXACT))
        return "options.flags has a bit that is no vxs_path_flag";
    const vxsi_mends *mends = search->state ? vxsi_mends_find(search->state, search->shared) : NULL;
    if (search->state && !mends)
        return "the instance lacks this search's graph; call vxs_instance_add_graph first";
    vxs_graph *lens = search->graph;
    lens->mends = mends && mends->tiles.count ? mends : NULL;
    lens->view.overlay = lens->mends ? &search->state->overlay : NULL;
    lens->view.factions = options->factions ? options->factions : 1;
    return NULL;
}
