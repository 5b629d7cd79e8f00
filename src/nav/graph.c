#include "nav/graph.h"

void *vxsi_graph_allocate(vxs_graph *graph, size_t count, size_t item_size) {
    graph->memory_bytes += count ? (uint64_t)count * item_size : 1;
    return vxsi_allocate(&graph->allocator, count, item_size);
}

uint32_t vxsi_rect_find(const vxs_graph *graph, const vxsi_floor *floor) {
    const vxsi_tile *tile =
        vxsi_table_find(&graph->tile_table, floor->x >> VXSI_TILE_SHIFT, floor->z >> VXSI_TILE_SHIFT);
    if (!tile)
        return VXSI_NONE;
    // A box holds the cell if none of the four subtractions borrows its guard bit.
    const uint32_t guards = 0x80808080, cell = vxsi_box_pack(floor->x, floor->z, floor->x, floor->z) | guards;
    for (uint32_t box = tile->first_rect, end = box + tile->rects; box < end; box++) {
        if (((cell - graph->boxes[box]) & guards) != guards)
            continue;
        const uint32_t rect = graph->rect_of_box ? graph->rect_of_box[box] : box;
        if (floor->gap.top >= graph->rects[rect].low && floor->gap.top <= graph->rects[rect].high)
            return rect;
    }
    return VXSI_NONE;
}

vxsi_floor vxsi_rect_floor(const vxs_graph *graph, const vxsi_rect *rect, int32_t x, int32_t z) {
    vxsi_column column = vxsi_view_column(&graph->view, x, z);
    vxsi_floor floor = {.x = x, .z = z};
    while (vxsi_column_take_floor(&graph->view, &graph->walker, &column, &floor.gap) && floor.gap.top < rect->low) {
    }
    return floor;
}

vxs_graph_info vxs_graph_get_info(const vxs_graph *graph) {
    return (vxs_graph_info){graph->memory_bytes, graph->rect_count, graph->portal_count};
}

void vxs_graph_destroy(vxs_graph *graph) {
    if (!graph)
        return;
    const vxs_allocator allocator = graph->allocator;
    void *parts[] = {graph->tile_table.slots, graph->tiles, graph->rects,       graph->boxes,     graph->portals,
                     graph->first_exit,       graph->exits, graph->rect_of_box, graph->landmarks, graph};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&allocator, parts[part]);
}
