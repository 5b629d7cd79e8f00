// The tables of jumps: a graph's, and those in which an instance differs.
#include "nav/jumps.h"

static void release_list(const vxs_allocator *allocator, const vxsi_jump_list *list) {
    if (list && vxsi_count_drop(&list->count))
        vxsi_release(allocator, (void *)list);
}

void vxsi_jumps_release(const vxs_allocator *allocator, vxsi_map *jumps) {
    for (const vxsi_slot *slot = jumps->table.slots; slot <= jumps->table.slots + jumps->table.mask; slot++)
        release_list(allocator, slot->value);
    vxsi_map_release(allocator, jumps);
}

/// NULL if there is no memory.
static const vxsi_jump_list *make_list(const vxs_graph *graph, int32_t x, int32_t z, const vxsi_jump_array *found) {
    vxsi_jump_list *list = vxsi_allocate(&graph->allocator, sizeof *list + found->count * sizeof(vxsi_jump), 1);
    if (!list)
        return NULL;
    *list = (vxsi_jump_list){{1}, x, z, (uint32_t)found->count};
    for (size_t index = 0; index < found->count; index++)
        list->items[index] = found->items[index];
    return list;
}

typedef struct survey {
    const vxs_graph *graph;
    const vxsi_jump_list **lists; // By tile.
} survey;

static vxs_status search_tile(void *data, uint32_t index, uint32_t worker) {
    const survey *work = data;
    const vxs_graph *graph = work->graph;
    const vxsi_tile *tile = &graph->tiles[index];
    vxs_query real = {.view = graph->world->view, .world = graph->world};
    vxsi_jump_array found = {0};
    (void)worker;
    bool has_memory = vxsi_jumps_search(graph, &real, tile->x, tile->z, &found);
    if (has_memory && found.count) {
        work->lists[index] = make_list(graph, tile->x, tile->z, &found);
        has_memory = work->lists[index] != NULL;
    }
    vxsi_release(&graph->allocator, found.items);
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}

vxs_status vxsi_jumps_find(vxs_graph *graph, const vxs_runtime *runtime, vxsi_stage stage) {
    survey work = {graph, vxsi_allocate_zeroed(&graph->allocator, graph->tile_count, sizeof *work.lists)};
    if (!work.lists)
        return VXS_NO_MEMORY;
    vxs_status status = vxsi_run_tasks(runtime, search_tile, &work, graph->tile_count, stage);
    for (uint32_t tile = 0; tile < graph->tile_count; tile++) {
        const vxsi_jump_list *list = work.lists[tile];
        if (list && status == VXS_OK && !vxsi_map_reserve(&graph->allocator, &graph->jumps, graph->jumps.count + 1))
            status = VXS_NO_MEMORY;
        if (!list || status != VXS_OK) {
            release_list(&graph->allocator, list);
            continue;
        }
        vxsi_map_set(&graph->jumps, list->x, list->z, list);
        graph->jump_count += list->size;
        graph->memory_bytes += vxsi_jump_list_bytes(list);
    }
    graph->memory_bytes += vxsi_map_bytes(&graph->jumps);
    vxsi_release(&graph->allocator, (void *)work.lists);
    return status;
}

typedef struct update {
    const vxs_graph *lens;
    vxs_query real;
    vxsi_jump_array found;
    vxsi_map done; // The tiles that have been searched again.
    vxsi_map *jumps;
} update;

static bool add_list(const update *work, const vxsi_jump_list *list) {
    if (!list || !vxsi_map_reserve(&work->lens->allocator, work->jumps, work->jumps->count + 1)) {
        release_list(&work->lens->allocator, list);
        return false;
    }
    vxsi_map_set(work->jumps, list->x, list->z, list);
    return true;
}

static bool search_again(update *work, int32_t x, int32_t z) {
    const vxs_graph *lens = work->lens;
    if (vxsi_table_find(&work->done.table, x, z))
        return true;
    if (!vxsi_map_reserve(&lens->allocator, &work->done, work->done.count + 1) ||
        !vxsi_jumps_search(lens, &work->real, x, z, &work->found))
        return false;
    vxsi_map_set(&work->done, x, z, work);
    const vxsi_jump_list *own = vxsi_table_find(&lens->jumps.table, x, z);
    bool is_static = (own ? own->size : 0) == work->found.count;
    for (uint32_t index = 0; own && is_static && index < own->size; index++)
        is_static = memcmp(&own->items[index], &work->found.items[index], offsetof(vxsi_jump, rects)) == 0;
    return is_static || add_list(work, make_list(lens, x, z, &work->found));
}

static bool lands_in(const vxsi_jump_list *list, vxsi_extent tiles) {
    bool lands = false;
    for (uint32_t index = 0; list && index < list->size; index++)
        lands |= vxsi_extent_holds(tiles, list->items[index].to.x >> VXSI_TILE_SHIFT,
                                   list->items[index].to.z >> VXSI_TILE_SHIFT);
    return lands;
}

/// A tile's jumps depend on the spans within their reach, and on how the tiles that they land in are split into sheets.
static bool search_round(update *work, vxsi_extent box, const vxsi_map *old) {
    const vxs_graph *lens = work->lens;
    const int32_t margin = vxsi_graph_margin(lens);
    const vxsi_extent covered = vxsi_extent_squares(vxsi_extent_grow(box, margin), VXSI_TILE_SHIFT);
    const vxsi_extent near = vxsi_extent_squares(vxsi_extent_grow(box, margin + lens->leap.reach), VXSI_TILE_SHIFT);
    const vxsi_extent tiles = vxsi_extent_grow(covered, lens->leap.reach / VXSI_TILE_SIDE + 1);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_jump_list *own = vxsi_table_find(&old->table, x, z);
            if ((vxsi_extent_holds(near, x, z) ||
                 lands_in(own ? own : vxsi_table_find(&lens->jumps.table, x, z), covered)) &&
                !search_again(work, x, z))
                return false;
        }
    }
    return true;
}

bool vxsi_jumps_follow(const vxs_graph *lens, const vxsi_overlay *overlay, const vxsi_extent *boxes, size_t count,
                       const vxsi_map *old, vxsi_map *jumps) {
    // Gates are switched without an edit of the graph, so they are asked when a jump is about to be taken.
    vxsi_overlay ungated = *overlay, seen = *lens->view.overlay;
    vxs_graph open;
    vxsi_lens_make(lens, &open);
    ungated.gate_count = seen.gate_count = 0;
    open.view.overlay = &seen;
    update work = {&open, {.view = lens->world->view, .world = lens->world}, .done = vxsi_map_empty(), .jumps = jumps};
    work.real.view.overlay = &ungated;
    bool has_memory = true;
    for (size_t box = 0; box < count && has_memory; box++)
        has_memory = search_round(&work, boxes[box], old);
    for (const vxsi_slot *slot = old->table.slots; slot <= old->table.slots + old->table.mask && has_memory; slot++) {
        const vxsi_jump_list *list = slot->value;
        if (!list || vxsi_table_find(&work.done.table, list->x, list->z))
            continue;
        vxsi_count_hold(&list->count);
        has_memory = add_list(&work, list);
    }
    vxsi_map_release(&lens->allocator, &work.done);
    vxsi_release(&lens->allocator, work.found.items);
    return has_memory;
}
