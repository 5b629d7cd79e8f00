// The reachable spot that is nearest a goal, for a partial path.
#include "nav/search.h"

typedef struct nearest {
    const vxs_search *search;
    const vxsi_path_end *goal;
    double distance; // Metres, squared.
    vxsi_waypoint waypoint;
} nearest;

/// The spot in a box of cells that is nearest the goal.
static vxsi_spot spot_in(const nearest *best, int32_t x, int32_t z, int32_t width, int32_t depth) {
    return (vxsi_spot){vxsi_keep_inside(best->goal->waypoint.spot.x, x, width, VXSI_INSET + 1),
                       vxsi_keep_inside(best->goal->waypoint.spot.z, z, depth, VXSI_INSET + 1)};
}

static double distance_to(const nearest *best, vxsi_spot spot, int32_t low, int32_t high) {
    return vxsi_goal_distance(best->search, best->goal, spot, low, high);
}

static void try_waypoint(nearest *best, vxsi_waypoint waypoint) {
    double distance = distance_to(best, waypoint.spot, waypoint.top, waypoint.top);
    if (distance < best->distance) {
        best->distance = distance;
        best->waypoint = waypoint;
    }
}

static void try_rect(nearest *best, uint32_t number) {
    const vxs_graph *graph = best->search->graph;
    const vxsi_rect *rect = vxsi_graph_rect_shape(graph, number);
    vxsi_spot closest = spot_in(best, rect->corner[0], rect->corner[1], rect->size[0], rect->size[1]);
    if (!vxsi_rect_is_reached(best->search, rect) ||
        distance_to(best, closest, rect->low, rect->high) >= best->distance)
        return;
    try_waypoint(
        best, vxsi_waypoint_at(closest, number,
                               vxsi_rect_floor(graph, rect, vxsi_cell_of(closest.x), vxsi_cell_of(closest.z)).gap.top));
    for (int32_t z = rect->corner[1]; rect->low < rect->high && z < rect->corner[1] + rect->size[1]; z++) {
        for (int32_t x = rect->corner[0]; x < rect->corner[0] + rect->size[0]; x++) {
            vxsi_spot spot = spot_in(best, x, z, 1, 1);
            if (distance_to(best, spot, rect->low, rect->high) < best->distance)
                try_waypoint(best, vxsi_waypoint_at(spot, number, vxsi_rect_floor(graph, rect, x, z).gap.top));
        }
    }
}

static void try_tile(nearest *best, int32_t x, int32_t z) {
    vxsi_spot closest = spot_in(best, x * VXSI_TILE_SIDE, z * VXSI_TILE_SIDE, VXSI_TILE_SIDE, VXSI_TILE_SIDE);
    if (distance_to(best, closest, VXSI_ABYSS, VXSI_SKY) >= best->distance)
        return;
    const vxsi_tile_rects rects = vxsi_graph_tile_rects(best->search->graph, x, z);
    for (uint32_t index = 0; index < rects.count; index++)
        try_rect(best, rects.numbers[index]);
}

static void try_every_tile(nearest *best) {
    const vxs_search *search = best->search;
    for (size_t node = 0; vxsi_search_needs_flood(search) && node < search->sheet_nodes.count; node++)
        try_tile(best, search->sheet_nodes.items[node].x, search->sheet_nodes.items[node].z);
    for (uint32_t tile = 0; !vxsi_search_needs_flood(search) && tile < search->graph->tile_count; tile++)
        try_tile(best, search->graph->tiles[tile].x, search->graph->tiles[tile].z);
}

/// Square rings of tiles round the goal; or every tile, once the rings hold more places than there are tiles.
static void try_tiles(nearest *best) {
    const vxs_graph *graph = best->search->graph;
    const size_t tiles = vxsi_search_needs_flood(best->search) ? best->search->sheet_nodes.count : graph->tile_count;
    const int32_t x = vxsi_cell_of(best->goal->waypoint.spot.x) >> VXSI_TILE_SHIFT,
                  z = vxsi_cell_of(best->goal->waypoint.spot.z) >> VXSI_TILE_SHIFT;
    const double side = VXSI_TILE_SIDE * graph->view.grid.cell;
    try_tile(best, x, z);
    for (int32_t ring = 1; (ring - 1) * side * (ring - 1) * side < best->distance; ring++) {
        if ((size_t)ring * (size_t)ring > tiles) {
            try_every_tile(best);
            return;
        }
        for (int32_t along = -ring; along < ring; along++) {
            try_tile(best, x + along, z - ring);
            try_tile(best, x + ring, z + along);
            try_tile(best, x - along, z + ring);
            try_tile(best, x - ring, z - along);
        }
    }
}

vxsi_waypoint vxsi_nearest_reached(const vxs_search *search, const vxsi_path_end *goal) {
    const bool escaped = search->errand.start.waypoint.rect == VXSI_NONE;
    nearest best = {.search = search, .goal = goal, .distance = __builtin_inf()};
    for (size_t node = 0; escaped && node < search->cell_nodes.count; node++) {
        const vxsi_cell_node *cell = &search->cell_nodes.items[node];
        try_waypoint(&best, vxsi_waypoint_at(spot_in(&best, cell->floor.x, cell->floor.z, 1, 1), cell->rect,
                                             cell->floor.gap.top));
    }
    if (search->sources.count)
        try_tiles(&best);
    return best.waypoint;
}
