// What lies round a spot: the rectangles that steps lead to within a circle, and the nearest edge of them all.
#include "base/status.h"
#include "nav/search.h"

static bool enter(vxs_search *search, uint32_t rect, float cells) {
    const vxsi_spot centre = search->errand.start.waypoint.spot;
    if ((search->marks.items[rect] - search->first_mark) / 2 < search->rect_nodes.count ||
        vxsi_distance_between(vxsi_spot_within(vxsi_graph_rect_shape(search->graph, rect), centre), centre) > cells)
        return true;
    search->marks.items[rect] = search->first_mark + 2 * (uint32_t)search->rect_nodes.count;
    return vxsi_array_push(search->allocator, &search->rect_nodes, (vxsi_rect_node){.rect = rect});
}

static bool is_passable(vxs_search *search, uint32_t number, const vxsi_rect *rect, const vxsi_portal *portal) {
    return vxsi_portal_is_open(search->graph, rect, portal) &&
           vxsi_price_admits(vxsi_rect_price(search, number), vxsi_rect_price(search, portal->to));
}

/// Makes a node of each of those rectangles.
static vxs_status look_round(vxs_search *search, vxs_point at, double within, const vxs_path_options *options,
                             vxs_error *error) {
    const vxs_status status = vxsi_errand_take_circle(search, at, within, options);
    if (status != VXS_OK)
        return vxsi_fail(error, status, "%s", search->errand.reason);
    // A rectangle's nearest spot is a little inside it.
    const float cells = (float)(within / search->graph->view.grid.cell) + 0.02F;
    vxsi_rect_nodes_reset(search);
    bool has_memory = true;
    for (size_t source = 0; source < search->sources.count && has_memory; source++)
        has_memory = enter(search, search->sources.items[source].rect, cells);
    for (size_t node = 0; node < search->rect_nodes.count && has_memory; node++) {
        const uint32_t number = search->rect_nodes.items[node].rect;
        const vxsi_rect *rect = vxsi_graph_rect(search->graph, number);
        for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++)
            has_memory = has_memory && (!is_passable(search, number, rect, portal) || enter(search, portal->to, cells));
    }
    return has_memory ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

vxs_status vxs_rectangles_find(vxs_search *search, vxs_point at, double within, const vxs_path_options *options,
                               vxs_rectangle *rectangles, uint32_t capacity, uint32_t *count, vxs_error *error) {
    const vxsi_grid *grid = &search->graph->view.grid;
    const vxs_status status = look_round(search, at, within, options, error);
    *count = status == VXS_OK ? (uint32_t)search->rect_nodes.count : 0;
    for (uint32_t index = 0; index < *count && index < capacity; index++) {
        const vxsi_rect *rect = vxsi_graph_rect_shape(search->graph, search->rect_nodes.items[index].rect);
        const vxsi_extent cells = vxsi_rect_cells(rect);
        rectangles[index] = (vxs_rectangle){
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.min_x), rect->low, vxsi_cell_start(cells.min_z)),
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.max_x + 1), rect->high, vxsi_cell_start(cells.max_z + 1)),
            vxsi_traits_material(vxsi_rect_floor(search->graph, rect, cells.min_x, cells.min_z).gap.traits)};
    }
    return status;
}

/// Takes the nearest spot of each cell of a side that no step leaves, if it is nearer than `edge`.
static void try_side(vxs_search *search, uint32_t number, uint32_t way, vxs_edge *edge) {
    const vxsi_grid *grid = &search->graph->view.grid;
    const vxsi_rect *rect = vxsi_graph_rect(search->graph, number);
    const vxsi_spot centre = search->errand.start.waypoint.spot;
    uint32_t closed = (uint32_t)(((uint64_t)1 << rect->size[~way & 1]) - 1);
    for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++)
        closed &=
            portal->way == way && is_passable(search, number, rect, portal) ? ~vxsi_portal_cells(portal) : UINT32_MAX;
    for (; closed; closed &= closed - 1) {
        const int32_t cell = __builtin_ctz(closed);
        const vxsi_sill side = {vxsi_spot_on_side(rect, way, cell, 0, 0),
                                .right = vxsi_spot_on_side(rect, way, cell + 1, 0, 0)};
        const vxsi_spot spot = vxsi_sill_spot(&side, centre);
        const double distance = vxsi_distance_between(spot, centre) * grid->cell;
        if (distance >= edge->distance)
            continue;
        const vxsi_waypoint inside = vxsi_waypoint_at(vxsi_spot_within(rect, spot), number, VXSI_ABYSS);
        *edge = (vxs_edge){vxsi_point_on_floor(grid, spot.x, vxsi_waypoint_top(search->graph, &inside), spot.z),
                           vxsi_swap_axes(grid, (vxs_point){-vxsi_way_x(way), 0, -vxsi_way_z(way)}), distance, true};
    }
}

vxs_status vxs_edge_find(vxs_search *search, vxs_point at, double within, const vxs_path_options *options,
                         vxs_edge *edge, vxs_error *error) {
    const vxs_status status = look_round(search, at, within, options, error);
    *edge = (vxs_edge){.distance = status == VXS_OK ? within : 0};
    if (status == VXS_OK && search->errand.start.waypoint.rect == VXSI_NONE) {
        *edge = (vxs_edge){vxsi_waypoint_point(search->graph, &search->errand.start.waypoint), .is_found = true};
        return VXS_OK;
    }
    for (size_t node = 0; status == VXS_OK && node < search->rect_nodes.count; node++)
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            try_side(search, search->rect_nodes.items[node].rect, way, edge);
    return status;
}
