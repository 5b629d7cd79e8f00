#include "nav/jumps.h"

void *vxsi_graph_allocate(vxs_graph *graph, size_t count, size_t item_size) {
    graph->memory_bytes += count ? (uint64_t)count * item_size : 1;
    return vxsi_allocate(&graph->allocator, count, item_size);
}

bool vxsi_join_add(const vxs_allocator *allocator, vxsi_joins *joins, size_t first, const vxsi_rect *rect,
                   const vxsi_portal *portal, uint32_t sheet) {
    size_t place = joins->count;
    while (place > first && joins->items[place - 1].from > rect->sheet)
        place--;
    for (size_t known = place; known > first && joins->items[known - 1].from == rect->sheet; known--) {
        if (joins->items[known - 1].to == sheet) {
            joins->items[known - 1].two_way |= portal->two_way;
            return true;
        }
    }
    if (!vxsi_array_reserve(allocator, joins, joins->count + 1))
        return false;
    for (size_t later = joins->count++; later > place; later--)
        joins->items[later] = joins->items[later - 1];
    const int32_t tiles = vxsi_side_ends_tile(rect, portal->way);
    joins->items[place] = (vxsi_join){.from = rect->sheet,
                                      .to = sheet,
                                      .x = (int8_t)(tiles * vxsi_way_x(portal->way)),
                                      .z = (int8_t)(tiles * vxsi_way_z(portal->way)),
                                      .two_way = portal->two_way,
                                      .is_gated = portal->is_gated};
    return true;
}

// Each sliver has a neighbour that is less deep.
uint32_t vxsi_main_rect_by(const vxs_graph *graph, uint32_t rect) {
    for (const vxsi_rect *own; rect >= graph->main_count && (own = vxsi_graph_rect_shape(graph, rect))->depth;) {
        const vxsi_portal *portal = vxsi_rect_portals(own);
        while (vxsi_graph_rect_shape(graph, portal->to)->depth >= own->depth)
            portal++;
        rect = portal->to;
    }
    return rect;
}

uint32_t vxsi_rect_find(const vxs_graph *graph, const vxsi_floor *floor) {
    const vxsi_tile_rects tile = vxsi_graph_tile_rects(graph, floor->x >> VXSI_TILE_SHIFT, floor->z >> VXSI_TILE_SHIFT);
    // A box holds the cell if none of the four subtractions borrows its guard bit.
    const uint32_t guards = 0x80808080, cell = vxsi_box_pack(floor->x, floor->z, floor->x, floor->z) | guards;
    for (uint32_t box = 0; box < tile.count; box++) {
        if (((cell - tile.boxes[box]) & guards) != guards)
            continue;
        const vxsi_rect *rect = vxsi_graph_rect_shape(graph, tile.numbers[box]);
        if (floor->gap.top >= rect->low && floor->gap.top <= rect->high)
            return tile.numbers[box];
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
    return (vxs_graph_info){graph->memory_bytes, graph->rect_count, graph->portal_count, graph->jump_count};
}

void vxs_graph_destroy(vxs_graph *graph) {
    if (!graph || !vxsi_count_drop(&graph->count))
        return;
    const vxs_allocator allocator = graph->allocator;
    for (uint32_t region = 0; graph->shores && region < graph->world->region_count; region++)
        vxsi_release(&allocator, graph->shores[region].image);
    vxsi_jumps_release(&allocator, &graph->jumps);
    vxsi_link_set_release(&allocator, graph->links);
    vxsi_world_release(graph->world);
    void *parts[] = {graph->tile_table.slots,
                     graph->tiles,
                     graph->rects,
                     graph->boxes,
                     graph->joins,
                     graph->components,
                     graph->first_exit,
                     graph->exits,
                     graph->rect_of_box,
                     graph->landmarks,
                     graph->shores,
                     graph->shore_table.slots,
                     graph};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&allocator, parts[part]);
}
