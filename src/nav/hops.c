// The jumps and links that one query may take. Their ends are put on floors only when a search comes by, so an edit
// has nothing to bring up to date.
#include "nav/jumps.h"
#include "nav/search.h"

/// The world's links, or the instance's; perhaps NULL. `*first` gets the `by` of the first.
static const vxsi_link_set *link_set(const vxs_search *search, uint32_t which, uint32_t *first) {
    const vxsi_link_set *own = search->graph->links;
    *first = VXSI_BY_LINK + (which && own ? own->end_count / 2 : 0);
    return which ? vxsi_search_links(search) : own;
}

const char *vxsi_link_name(const vxs_search *search, uint32_t by) {
    uint32_t first;
    const vxsi_link_set *set = link_set(search, 1, &first);
    if (by < first)
        set = link_set(search, 0, &first);
    VXSI_KNOWN(set);
    return set->names[by - first];
}

/// In cells.
static float length_in_space(const vxsi_grid *grid, vxsi_position a, vxsi_position b) {
    const double x = (double)(a.x - b.x), z = (double)(a.z - b.z);
    const double y = (double)(a.y - b.y) * grid->rise_unit * grid->plan_units;
    return (float)(__builtin_sqrt(x * x + y * y + z * z) / VXSI_CELL_UNITS);
}

/// Infinite if the query may not take it.
static float link_cost(const vxs_search *search, const vxsi_link_set *set, const vxsi_link_end *end) {
    const char *name = set->names[end->link];
    const float factor = vxsi_link_factor(&search->prices, name);
    if (__builtin_isinf(factor) || !vxsi_link_is_open(vxsi_search_links(search), name, search->graph->view.factions))
        return __builtin_inff();
    return factor * length_in_space(&search->graph->view.grid, end->at, end->other);
}

bool vxsi_links_visit(const vxs_search *search, vxsi_link_visitor *visit, void *data) {
    for (uint32_t which = 0, first; which < 2; which++) {
        const vxsi_link_set *set = link_set(search, which, &first);
        for (uint32_t index = 0; set && index < set->end_count; index++) {
            const vxsi_link_end *end = &set->ends[index];
            const float cost = end->is_entry ? link_cost(search, set, end) : __builtin_inff();
            if (__builtin_isfinite(cost) && !visit(data, end->at, end->other, cost))
                return false;
        }
    }
    return true;
}

bool vxsi_foothold_find(const vxs_graph *graph, vxsi_position at, vxsi_waypoint *found) {
    vxsi_path_end end;
    if (!vxsi_end_find(graph, at, &end))
        return false;
    *found = end.waypoint;
    // A ladder stands against its wall, nearer than a body goes. Its end moves straight or aslant to the first floor
    // that a route can come to.
    int32_t fewest = 2 * graph->walker.reach + 2;
    for (uint32_t trial = 0; end.waypoint.rect == VXSI_NONE && trial < 2 * VXSI_WAYS; trial++) {
        vxsi_floor floor = end.floor;
        for (int32_t steps = 0; steps < fewest; steps++) {
            const uint32_t way = (trial + (trial >= VXSI_WAYS && steps % 2)) % VXSI_WAYS;
            if (!vxsi_step(&graph->view, &graph->walker, floor, way, &floor))
                break;
            const uint32_t rect = vxsi_rect_find(graph, &floor);
            if (rect != VXSI_NONE) {
                *found = vxsi_waypoint_at(vxsi_cell_centre(floor.x, floor.z), rect, floor.gap.top);
                fewest = steps;
            }
        }
    }
    return found->rect != VXSI_NONE;
}

typedef struct listing {
    vxs_search *search;
    vxsi_extent cells;
    uint32_t sheet;
    bool is_backward;
} listing;

static bool is_on_sheet(const listing *self, const vxsi_hop *hop) {
    const uint32_t rect = self->is_backward ? hop->to.rect : hop->from.rect;
    return rect != VXSI_NONE && vxsi_graph_rect_shape(self->search->graph, rect)->sheet == self->sheet;
}

static bool add_hop(const listing *self, vxsi_hop hop) {
    vxs_search *search = self->search;
    const vxs_graph *graph = search->graph;
    const vxsi_stance landing = {vxsi_cell_of(hop.to.spot.x), vxsi_cell_of(hop.to.spot.z), hop.to.top};
    if (hop.from.rect == VXSI_NONE || hop.to.rect == VXSI_NONE ||
        !vxsi_price_admits(vxsi_rect_price(search, hop.from.rect), vxsi_rect_price(search, hop.to.rect)) ||
        (vxsi_view_has_gates(&graph->view) && !vxsi_gates_are_clear(&graph->view, &graph->walker, landing)))
        return true;
    return vxsi_array_push(search->allocator, &search->hops, hop);
}

static bool add_link(const listing *self, const vxsi_link_set *set, const vxsi_link_end *end, uint32_t first) {
    const vxs_graph *graph = self->search->graph;
    const vxsi_extent cell = vxsi_spot_cell((vxsi_spot){end->at.x, end->at.z});
    vxsi_waypoint near, far;
    if (!(self->is_backward ? end->is_exit : end->is_entry) ||
        !vxsi_extents_overlap(vxsi_extent_grow(cell, vxsi_link_slack(graph)), self->cells) ||
        !vxsi_foothold_find(graph, end->at, &near) || !vxsi_extents_overlap(vxsi_spot_cell(near.spot), self->cells))
        return true;
    const float cost = link_cost(self->search, set, end);
    if (__builtin_isinf(cost) || !vxsi_foothold_find(graph, end->other, &far))
        return true;
    vxsi_hop hop = {self->is_backward ? far : near, self->is_backward ? near : far, cost};
    hop.to.by = first + end->link;
    return !is_on_sheet(self, &hop) || add_hop(self, hop);
}

static bool add_links(const listing *self, uint32_t which) {
    uint32_t first;
    const vxsi_link_set *set = link_set(self->search, which, &first);
    const vxsi_extent tiles =
        vxsi_extent_squares(vxsi_extent_grow(self->cells, vxsi_link_slack(self->search->graph)), VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; set && z <= tiles.max_z; z++)
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++)
            for (const vxsi_link_end *end = vxsi_table_find(&set->tiles, x, z); end;
                 end = end->is_last ? NULL : end + 1)
                if (!add_link(self, set, end, first))
                    return false;
    return true;
}

static vxsi_waypoint waypoint_of(const vxs_graph *graph, vxsi_stance at, uint32_t known) {
    const vxsi_floor floor = {at.x, at.z, {.top = at.feet}};
    const bool stands = !graph->mends || (vxsi_rect_is_live(graph, known) &&
                                          vxsi_rect_holds(vxsi_graph_rect_shape(graph, known), &floor));
    return vxsi_waypoint_at(vxsi_cell_centre(at.x, at.z), stands ? known : vxsi_rect_find(graph, &floor), at.feet);
}

static bool add_jump(const listing *self, vxsi_jump jump) {
    vxs_search *search = self->search;
    const vxs_graph *graph = search->graph;
    const vxsi_extent from = vxsi_square_cells(jump.from.x, jump.from.z, 0),
                      to = vxsi_square_cells(jump.to.x, jump.to.z, 0);
    vxsi_hop hop = {waypoint_of(graph, jump.from, jump.rects[0]), waypoint_of(graph, jump.to, jump.rects[1]), 0};
    if (!is_on_sheet(self, &hop))
        return true;
    const vxsi_extent passed = vxsi_extent_grow(vxsi_extent_join(from, to), vxsi_graph_margin(graph) + 2);
    if (vxsi_view_has_gates(&graph->view) && vxsi_gates_may_bar(&graph->view, passed) &&
        !vxsi_jump_is_made(graph, &search->real, jump))
        return true;
    const vxsi_grid *grid = &graph->view.grid;
    const vxsi_position way = {hop.to.spot.x - hop.from.spot.x, (int64_t)(hop.to.top - hop.from.top) * VXSI_STEP_UNITS,
                               hop.to.spot.z - hop.from.spot.z};
    // The extra metre keeps a route from hopping over every notch.
    hop.cost =
        search->prices.jump * (length_in_space(grid, way, (vxsi_position){0}) + (float)(grid->metre / grid->cell));
    hop.to.by = VXSI_BY_JUMP;
    return add_hop(self, hop);
}

static bool add_jumps(const listing *self) {
    const vxs_graph *graph = self->search->graph;
    const vxsi_extent tiles =
        vxsi_extent_squares(vxsi_extent_grow(self->cells, self->is_backward ? graph->leap.reach : 0), VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_jump_list *list = vxsi_graph_jumps(graph, x, z);
            for (uint32_t index = 0; list && index < list->size; index++) {
                const vxsi_stance *near = self->is_backward ? &list->items[index].to : &list->items[index].from;
                if (vxsi_extent_holds(self->cells, near->x, near->z) && !add_jump(self, list->items[index]))
                    return false;
            }
        }
    }
    return true;
}

bool vxsi_hops_list(vxs_search *search, vxsi_extent cells, uint32_t sheet, bool is_backward) {
    const listing self = {search, cells, sheet, is_backward};
    search->hops.count = 0;
    return (!vxsi_search_has_links(search) || (add_links(&self, 0) && add_links(&self, 1))) &&
           (!vxsi_search_has_jumps(search) || add_jumps(&self));
}
