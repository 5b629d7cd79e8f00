// Growing a flow field: Dijkstra's algorithm from the target, against the portals and hops.
#include "base/status.h"
#include "nav/flow.h"

vxs_status vxs_flow_create(const vxs_graph *graph, vxs_flow **flow, vxs_error *error) {
    *flow = vxsi_allocate(&graph->allocator, 1, sizeof **flow);
    if (!*flow)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **flow = (vxs_flow){.graph = vxsi_graph_hold(graph), .options.size = sizeof(vxs_path_options)};
    return VXS_OK;
}

void vxs_flow_destroy(vxs_flow *flow) {
    if (!flow)
        return;
    const vxs_graph *graph = flow->graph;
    void *parts[] = {flow->branches.items, flow->table.items, flow->hops.items,
                     flow->ledges.items,   flow->costs.items, flow};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&graph->allocator, parts[part]);
    vxsi_graph_release(graph);
}

typedef struct spreading {
    vxs_flow *flow;
    vxs_search *search;
    const vxs_graph *graph;
    float within; // Cells.
} spreading;

static int compare_ledges(const void *first, const void *second) {
    const vxsi_ledge *a = first, *b = second;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to) : (a->order > b->order) - (a->order < b->order);
}

static bool list_ledges(const spreading *self) {
    vxs_flow *flow = self->flow;
    const vxsi_extent tiles = vxsi_extent_squares(
        vxsi_extent_grow(vxsi_spot_cell(flow->target.spot), (int32_t)self->within + 1), VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_tile_rects rects = vxsi_graph_tile_rects(self->graph, x, z);
            for (const uint32_t *from = rects.numbers; from && from < rects.numbers + rects.count; from++) {
                const vxsi_rect *rect = vxsi_graph_rect(self->graph, *from);
                for (uint32_t index = 0; index < rect->portals; index++) {
                    const vxsi_portal *portal = vxsi_rect_portals(rect) + index;
                    const vxsi_ledge ledge = {portal->to, *from, index, (uint32_t)flow->ledges.count};
                    if (!portal->two_way && vxsi_portal_is_open(self->graph, rect, portal) &&
                        !vxsi_array_push(&self->graph->allocator, &flow->ledges, ledge))
                        return false;
                }
            }
        }
    }
    vxsi_array_sort(&flow->ledges, compare_ledges);
    return true;
}

/// Adds a branch, unless another in its rectangle is as cheap at each of three spots of the way in.
static bool grow(const spreading *self, vxsi_branch branch, const vxsi_flat spots[3]) {
    vxs_search *search = self->search;
    vxs_flow *flow = self->flow;
    const uint32_t count = (uint32_t)flow->branches.count;
    const vxsi_spot target = flow->target.spot;
    if (vxsi_distance_between(vxsi_spot_within(vxsi_graph_rect_shape(self->graph, branch.rect), target), target) >
        self->within + 1)
        return true;
    float costs[3];
    for (int spot = 0; spot < 3; spot++)
        costs[spot] = vxsi_branch_cost(&branch, spots[spot]) * (1 + 1e-6F) + 0.5F * branch.factor;
    branch.earlier = (search->marks.items[branch.rect] - search->first_mark) / 2;
    uint32_t served = 0;
    for (uint32_t other = branch.earlier; other < count && served != 7; other = flow->branches.items[other].earlier)
        for (int spot = 0; spot < 3; spot++)
            served |= (uint32_t)(vxsi_branch_cost(&flow->branches.items[other], spots[spot]) <= costs[spot]) << spot;
    if (served == 7)
        return true;
    if (count >> 28 || !vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + 1) ||
        !vxsi_array_push(search->allocator, &flow->branches, branch))
        return false;
    search->marks.items[branch.rect] = search->first_mark + 2 * count;
    vxsi_heap_push(&search->heap, vxsi_heap_key(costs[0], count));
    return true;
}

/// `portal` leads the other way, from the rectangle of the branch `next`, unless it `is_ledge`.
static bool cross_portal(const spreading *self, uint32_t next, uint32_t from, const vxsi_portal *portal,
                         bool is_ledge) {
    const vxsi_branch ahead = self->flow->branches.items[next];
    const vxsi_price price = vxsi_rect_price(self->search, from);
    if (!vxsi_price_admits(price, vxsi_rect_price(self->search, ahead.rect)))
        return true;
    const vxsi_rect *rect = vxsi_graph_rect_shape(self->graph, ahead.rect), *own = vxsi_graph_rect(self->graph, from);
    const vxsi_portal *onward =
        is_ledge ? portal : vxsi_portal_at(self->graph, own, portal->way ^ 2U, vxsi_portal_start(rect, portal));
    VXSI_KNOWN(onward);
    vxsi_beam beam = vxsi_beam_move(ahead.beam, rect, own);
    vxsi_flat spots[3], *ends = spots + 1;
    vxsi_portal_ends(own, onward, vxsi_rect_origin(own), ends);
    const vxsi_beam low = vxsi_beam_bend(beam, ends[0], ahead.factor),
                    high = vxsi_beam_bend(beam, ends[1], ahead.factor);
    beam = low.cost == high.cost && vxsi_flat_distance(low.corner, high.corner) == 0 ? low : beam;
    spots[0] = vxsi_entry_aim(beam.corner, ends, portal->way, beam.corner, 1);
    beam = is_ledge || price.factor != ahead.factor
               ? vxsi_beam_at(spots[0], vxsi_beam_cost_round(beam, spots[0], ahead.factor))
               : vxsi_beam_narrow(beam, ends, portal->way);
    return grow(self,
                (vxsi_branch){beam, price.factor, from, next, .portal = (uint32_t)(onward - vxsi_rect_portals(own))},
                spots);
}

static bool grow_from_spot(const spreading *self, const vxsi_waypoint *at, float cost, uint32_t next) {
    const vxsi_flat spot = vxsi_flat_from(vxsi_rect_origin(vxsi_graph_rect_shape(self->graph, at->rect)), at->spot);
    const vxsi_branch branch = {vxsi_beam_at(spot, cost),
                                vxsi_rect_price(self->search, at->rect).factor,
                                at->rect,
                                next,
                                VXSI_NONE,
                                .hop = (uint32_t)self->flow->hops.count};
    return grow(self, branch, (vxsi_flat[]){spot, spot, spot});
}

static bool cross_hops(const spreading *self, uint32_t next, const vxsi_rect *rect) {
    vxs_flow *flow = self->flow;
    const vxsi_branch ahead = flow->branches.items[next];
    if (!vxsi_hops_list(self->search, vxsi_rect_cells(rect), rect->sheet, true))
        return false;
    for (size_t index = 0; index < self->search->hops.count; index++) {
        const vxsi_hop hop = self->search->hops.items[index];
        const size_t branches = flow->branches.count;
        const float cost = vxsi_branch_cost(&ahead, vxsi_flat_from(vxsi_rect_origin(rect), hop.to.spot)) + hop.cost;
        if (!grow_from_spot(self, &hop.from, cost, next) ||
            (flow->branches.count > branches && !vxsi_array_push(&self->graph->allocator, &flow->hops, hop)))
            return false;
    }
    return true;
}

static bool expand(const spreading *self, uint32_t next) {
    const vxs_flow *flow = self->flow;
    const vxsi_branch ahead = flow->branches.items[next];
    const vxsi_rect *rect = vxsi_graph_rect(self->graph, ahead.rect);
    for (uint32_t index = 0; index < rect->portals; index++) {
        const vxsi_portal *portal = vxsi_rect_portals(rect) + index;
        if (index != ahead.portal && vxsi_portal_leads_back(self->graph, rect, portal) &&
            !cross_portal(self, next, portal->to, portal, false))
            return false;
    }
    size_t first = 0;
    for (size_t count = flow->ledges.count; count > 0; count /= 2)
        first += flow->ledges.items[first + count / 2].to < ahead.rect ? count - count / 2 : 0;
    for (; first < flow->ledges.count && flow->ledges.items[first].to == ahead.rect; first++) {
        const vxsi_ledge ledge = flow->ledges.items[first];
        if (!cross_portal(self, next, ledge.from,
                          vxsi_rect_portals(vxsi_graph_rect(self->graph, ledge.from)) + ledge.portal, true))
            return false;
    }
    return !vxsi_search_has_hops(self->search) || cross_hops(self, next, rect);
}

static bool index_branches(vxs_flow *flow) {
    const size_t size = (size_t)4 << vxsi_bit_width((uint32_t)flow->branches.count / 2);
    flow->table.count = 0;
    if (!vxsi_array_reserve(&flow->graph->allocator, &flow->table, size))
        return false;
    flow->table.count = size;
    memset(flow->table.items, 0xFF, size * sizeof(uint32_t));
    for (uint32_t branch = 0; branch < flow->branches.count; branch++)
        *vxsi_flow_slot(flow, flow->branches.items[branch].rect) = branch;
    return true;
}

static bool spread(const spreading *self) {
    vxs_search *search = self->search;
    vxs_flow *flow = self->flow;
    const vxs_path_options *options = &search->errand.options;
    if (!vxsi_array_reserve(search->allocator, &flow->costs,
                            vxsi_costs_bytes(options->costs, options->cost_count) + 1) ||
        !vxsi_marks_extend(search->allocator, &search->marks,
                           self->graph->rect_count + vxsi_graph_new_numbers(self->graph)))
        return false;
    flow->options = (vxs_path_options){sizeof *options, .factions = options->factions, options->cost_count,
                                       vxsi_costs_copy(options->costs, options->cost_count, flow->costs.items)};
    vxsi_rect_nodes_reset(search);
    bool has_memory = list_ledges(self) && grow_from_spot(self, &flow->target, 0, VXSI_NONE);
    while (has_memory && search->heap.count)
        has_memory = expand(self, (uint32_t)vxsi_heap_pop(&search->heap));
    search->first_mark += 2 * (uint32_t)flow->branches.count;
    return has_memory && index_branches(flow);
}

vxs_status vxs_flow_spread(vxs_flow *flow, vxs_search *search, vxs_point target, double within,
                           const vxs_path_options *options, vxs_error *error) {
    const vxs_graph *graph = search->graph;
    flow->branches.count = flow->hops.count = flow->ledges.count = 0;
    if (search->shared != flow->graph)
        return vxsi_fail(error, VXS_INVALID, "the search is of another graph than the flow");
    if (vxsi_within_find_fault(&graph->view.grid, within))
        return vxsi_fail(error, VXS_INVALID, "%s", vxsi_within_find_fault(&graph->view.grid, within));
    vxs_status status = vxsi_errand_read(search, options);
    if (status != VXS_OK)
        return vxsi_fail(error, status, "%s", search->errand.reason);
    vxsi_position at;
    if (!vxsi_position_from_point(&graph->view.grid, target, &at))
        return vxsi_fail(error, VXS_INVALID, VXSI_BAD_POINT);
    if (vxsi_view_is_unloaded(&graph->view, vxsi_cell_of(at.x), vxsi_cell_of(at.z)))
        return vxsi_fail(error, VXS_NOT_LOADED, "the target is in a region that is not loaded");
    if (!vxsi_foothold_find(graph, at, &flow->target))
        return vxsi_fail(error, VXS_NO_FLOOR, "the agent has no floor that it can come to within 2 m of the target");
    flow->goal = vxsi_waypoint_point(graph, &flow->target);
    flow->content = vxsi_search_content(search);
    if (spread(&(spreading){flow, search, graph, (float)(within / graph->view.grid.cell)}))
        return VXS_OK;
    flow->branches.count = 0;
    return vxsi_fail_plainly(error, VXS_NO_MEMORY);
}
