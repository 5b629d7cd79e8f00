// Whether a goal that cannot be reached might be, with more regions loaded. Such a route must leave what the start
// reaches, and enter what reaches the goal, close by regions that are not.
#include "nav/search.h"

typedef struct inquiry {
    const vxs_search *search;
    const vxs_graph *graph;
    int32_t margin; // Cells from a floor that its steps and jumps depend on.
    vxsi_spot goal;
    bool is_open[2]; // Ahead of the start, and behind the goal.
    double distance; // From the goal to `region`, squared.
    vxs_region region;
} inquiry;

static void note_region(inquiry *self, vxs_region region) {
    const vxsi_extent cells = vxsi_square_cells(region.x, region.z, self->graph->view.grid.region_shift);
    const int64_t x = vxsi_cell_of(self->goal.x), z = vxsi_cell_of(self->goal.z);
    const double east = (double)(vxsi_clamp64(x, cells.min_x, cells.max_x) - x);
    const double south = (double)(vxsi_clamp64(z, cells.min_z, cells.max_z) - z);
    const double distance = east * east + south * south;
    const bool comes_first = region.z != self->region.z ? region.z < self->region.z : region.x < self->region.x;
    if (distance < self->distance || (distance == self->distance && comes_first)) {
        self->distance = distance;
        self->region = region;
    }
}

static void look_round(inquiry *self, vxsi_extent cells, bool is_behind) {
    const vxsi_view *view = &self->graph->view;
    const vxsi_extent regions = vxsi_extent_squares(vxsi_extent_grow(cells, self->margin), view->grid.region_shift);
    for (int32_t z = regions.min_z; z <= regions.max_z; z++) {
        for (int32_t x = regions.min_x; x <= regions.max_x; x++) {
            if (vxs_world_is_loaded(self->graph->world, (vxs_region){x, z}))
                continue;
            self->is_open[is_behind] = true;
            if (!is_behind)
                note_region(self, (vxs_region){x, z});
        }
    }
}

static void look_round_sheet(inquiry *self, const vxsi_sheet_node *node) {
    const vxs_graph *graph = self->graph;
    const vxsi_extent tile = vxsi_square_cells(node->x, node->z, VXSI_TILE_SHIFT);
    int32_t x, z;
    if (!vxsi_view_find_unloaded(&graph->view, vxsi_extent_grow(tile, self->margin), &x, &z))
        return;
    const vxsi_tile_rects rects = vxsi_graph_tile_rects(graph, node->x, node->z);
    for (uint32_t index = 0; index < rects.count; index++) {
        const vxsi_rect *rect = vxsi_graph_rect_shape(graph, rects.numbers[index]);
        if (rect->sheet == node->sheet)
            look_round(self, vxsi_rect_cells(rect), node->is_behind);
    }
}

static void look_over_link(inquiry *self, vxsi_position near, vxsi_position far, bool is_behind) {
    vxsi_waypoint end;
    if (vxsi_foothold_find(self->graph, near, &end) &&
        vxsi_sheet_is_reached(self->search, vxsi_graph_rect_shape(self->graph, end.rect)->sheet, is_behind))
        look_round(self, vxsi_spot_cell((vxsi_spot){far.x, far.z}), is_behind);
}

static bool look_along_link(void *data, vxsi_position from, vxsi_position to, float cost) {
    (void)cost;
    look_over_link(data, from, to, false);
    look_over_link(data, to, from, true);
    return true;
}

vxs_status vxsi_missing_find(vxs_search *search) {
    const vxs_graph *graph = search->graph;
    vxsi_errand *errand = &search->errand;
    const vxsi_path_end *goals = errand->goals.items;
    for (const vxsi_path_end *goal = goals; goal < goals + errand->goals.count; goal++)
        if (vxsi_line_meets_unloaded(graph, goal->waypoint.spot, goal->waypoint.spot, 0, &errand->missing))
            return VXS_NOT_LOADED;
    const int32_t margin = vxsi_graph_margin(graph) + (vxsi_search_has_jumps(search) ? graph->leap.reach : 0);
    inquiry self = {search, graph, margin, goals->waypoint.spot, .distance = __builtin_inf()};
    if (!vxsi_targets_list(search) || !vxsi_flood_all(search, VXSI_EVERYWHERE))
        return VXS_NO_MEMORY;
    for (size_t node = 0; node < search->sheet_nodes.count; node++)
        look_round_sheet(&self, &search->sheet_nodes.items[node]);
    for (size_t node = 0; errand->start.waypoint.rect == VXSI_NONE && node < search->cell_nodes.count; node++) {
        const vxsi_floor *floor = &search->cell_nodes.items[node].floor;
        look_round(&self, vxsi_square_cells(floor->x, floor->z, 0), false);
    }
    for (const vxsi_path_end *goal = goals; goal < goals + errand->goals.count; goal++)
        look_round(&self, errand->range > 0 ? vxsi_range_cells(search, goal) : vxsi_spot_cell(goal->waypoint.spot),
                   true);
    vxsi_links_visit(search, look_along_link, &self);
    if (!self.is_open[0] || !self.is_open[1])
        return VXS_UNREACHABLE;
    errand->missing = self.region;
    return VXS_NOT_LOADED;
}
