// A search's life, and what it reads.
#include "nav/search.h"

#include "base/mix.h"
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
        .real = {.view = graph->world->view, .world = graph->world},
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
    void *parts[] = {search->heap.items,
                     search->sources.items,
                     search->rect_nodes.items,
                     search->marks.items,
                     search->cell_nodes.items,
                     search->cell_table.items,
                     search->reached,
                     search->is_reached,
                     search->sheet_marks.items,
                     search->sheet_nodes.items,
                     search->fronts[0].items,
                     search->fronts[1].items,
                     search->sills.items,
                     search->waypoints.items,
                     search->spare_route.items,
                     search->first_route.items,
                     search->points.items,
                     search->legs.items,
                     search->errand.kept.items,
                     search->errand.goals.items,
                     search->prices.room.items,
                     search->prices.sheets.items,
                     search->quest.aims.items,
                     search->quest.labels.items,
                     search->quest.taken.items,
                     search->hops.items,
                     search->targets.items,
                     search->chain.items,
                     search->lots.items,
                     search->areas.items,
                     search};
    vxsi_exact_release(&graph->allocator, &search->exact);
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

const char *vxsi_search_turn(vxs_search *search) {
    const vxsi_state *state = search->state;
    const vxsi_mends *mends = state ? vxsi_mends_find(state, search->shared) : NULL;
    if (state && !mends)
        return "the instance lacks this search's graph; call vxs_instance_add_graph first";
    vxs_graph *lens = search->graph;
    const uint32_t factions = search->errand.options.factions;
    lens->mends = mends && mends->tiles.count ? mends : NULL;
    lens->view.overlay = lens->mends ? vxsi_lens_overlay(lens, &state->overlay, mends->extras, &search->floated) : NULL;
    lens->view.factions = search->real.view.factions = factions ? factions : 1;
    search->real.view.overlay = state ? &state->overlay : NULL;
    return NULL;
}

uint64_t vxsi_search_stamp(const vxs_search *search) {
    const uint64_t hash = search->state ? search->state->overlay.hash : 0;
    return vxsi_hash_mix(search->graph->world->info.hash, hash ? hash + search->graph->view.factions : 0) | 1;
}

uint64_t vxsi_search_content(const vxs_search *search) {
    const vxsi_link_set *links = vxsi_search_links(search);
    const uint64_t edition = search->graph->mends ? search->graph->mends->edition : 0;
    return vxsi_hash_mix(vxsi_hash_mix(vxsi_search_stamp(search), edition), links ? links->hash : 0);
}
