// What the sources can reach, from the graph's components alone, and the nearest such spot to a goal.
#include "nav/search.h"

static void mark(vxs_search *search, uint32_t component) {
    if (!search->is_reached[component]) {
        search->is_reached[component] = true;
        search->reached[search->reached_count++] = component;
    }
}

bool vxsi_sources_reach(vxs_search *search, uint32_t component) {
    const vxs_graph *graph = search->graph;
    while (search->reached_count)
        search->is_reached[search->reached[--search->reached_count]] = false;
    for (size_t source = 0; source < search->sources.count; source++)
        mark(search, graph->rects[search->sources.items[source].rect].component);
    for (uint32_t index = 0; index < search->reached_count; index++) {
        uint32_t from = search->reached[index];
        if (from == component)
            return true;
        for (uint32_t exit = graph->first_exit[from]; exit < graph->first_exit[from + 1]; exit++)
            mark(search, graph->exits[exit]);
    }
    return false;
}

typedef struct nearest {
    const vxs_search *search;
    vxsi_position goal;
    double distance; // Metres, squared.
    vxsi_waypoint waypoint;
} nearest;

/// The spot in a box of cells that is nearest the goal.
static vxsi_spot spot_in(const nearest *best, int32_t x, int32_t z, int32_t width, int32_t depth) {
    return (vxsi_spot){vxsi_keep_inside(best->goal.x, x, width, VXSI_INSET + 1),
                       vxsi_keep_inside(best->goal.z, z, depth, VXSI_INSET + 1)};
}

/// To the nearest height in [low, high] over a spot.
static double distance_to(const nearest *best, vxsi_spot spot, int32_t low, int32_t high) {
    const vxsi_grid *grid = &best->search->graph->view.grid;
    int64_t height = vxsi_clamp64(best->goal.y, (int64_t)low * VXSI_STEP_UNITS, (int64_t)high * VXSI_STEP_UNITS);
    double x = (double)(spot.x - best->goal.x) * grid->plan_unit, z = (double)(spot.z - best->goal.z) * grid->plan_unit;
    double y = (double)(height - best->goal.y) * grid->rise_unit;
    return x * x + y * y + z * z;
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
    const vxsi_rect *rect = &graph->rects[number];
    vxsi_spot closest = spot_in(best, rect->corner[0], rect->corner[1], rect->size[0], rect->size[1]);
    if (!best->search->is_reached[rect->component] ||
        distance_to(best, closest, rect->low, rect->high) >= best->distance)
        return;
    try_waypoint(best,
                 (vxsi_waypoint){closest, number,
                                 vxsi_rect_floor(graph, rect, vxsi_cell_of(closest.x), vxsi_cell_of(closest.z)).gap.top,
                                 VXSI_IN_OPEN});
    for (int32_t z = rect->corner[1]; rect->low < rect->high && z < rect->corner[1] + rect->size[1]; z++) {
        for (int32_t x = rect->corner[0]; x < rect->corner[0] + rect->size[0]; x++) {
            vxsi_spot spot = spot_in(best, x, z, 1, 1);
            if (distance_to(best, spot, rect->low, rect->high) < best->distance)
                try_waypoint(best,
                             (vxsi_waypoint){spot, number, vxsi_rect_floor(graph, rect, x, z).gap.top, VXSI_IN_OPEN});
        }
    }
}

static void try_tile(nearest *best, const vxsi_tile *tile) {
    if (!tile)
        return;
    vxsi_spot closest =
        spot_in(best, tile->x * VXSI_TILE_SIDE, tile->z * VXSI_TILE_SIDE, VXSI_TILE_SIDE, VXSI_TILE_SIDE);
    if (distance_to(best, closest, VXSI_ABYSS, VXSI_SKY) < best->distance)
        for (uint32_t box = tile->first_rect; box < tile->first_rect + tile->rects; box++)
            try_rect(best, best->search->graph->rect_of_box[box]);
}

/// Square rings of tiles round the goal; or every tile, once the rings hold more places than there are tiles.
static void try_tiles(nearest *best) {
    const vxs_graph *graph = best->search->graph;
    const vxsi_table *table = &graph->tile_table;
    const int32_t x = vxsi_cell_of(best->goal.x) >> VXSI_TILE_SHIFT, z = vxsi_cell_of(best->goal.z) >> VXSI_TILE_SHIFT;
    const double side = VXSI_TILE_SIDE * graph->view.grid.cell;
    try_tile(best, vxsi_table_find(table, x, z));
    for (int32_t ring = 1; (ring - 1) * side * (ring - 1) * side < best->distance; ring++) {
        if ((uint32_t)(ring * ring) > graph->tile_count) {
            for (uint32_t tile = 0; tile < graph->tile_count; tile++)
                try_tile(best, &graph->tiles[tile]);
            return;
        }
        for (int32_t along = -ring; along < ring; along++) {
            try_tile(best, vxsi_table_find(table, x + along, z - ring));
            try_tile(best, vxsi_table_find(table, x + ring, z + along));
            try_tile(best, vxsi_table_find(table, x - along, z + ring));
            try_tile(best, vxsi_table_find(table, x - ring, z - along));
        }
    }
}

vxsi_waypoint vxsi_nearest_reached(const vxs_search *search, bool escaped, vxsi_position goal) {
    nearest best = {.search = search, .goal = goal, .distance = __builtin_inf()};
    for (size_t node = 0; escaped && node < search->cell_nodes.count; node++) {
        const vxsi_cell_node *cell = &search->cell_nodes.items[node];
        try_waypoint(&best, (vxsi_waypoint){spot_in(&best, cell->floor.x, cell->floor.z, 1, 1), cell->rect,
                                            cell->floor.gap.top, VXSI_IN_OPEN});
    }
    if (search->reached_count)
        try_tiles(&best);
    return best.waypoint;
}
