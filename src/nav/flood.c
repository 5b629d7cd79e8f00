// What can be reached where the graph's components do not tell: after edits, or with hops or exclusions. Two floods
// over the sheets head for each other, and the first to run dry proves that there is no way. So a closed room costs no
// more than its own sheets, whichever end is in it.
#include "nav/search.h"

enum { FORWARD, BACKWARD, SIDES };

typedef struct flood {
    vxs_search *search;
    vxsi_extent tiles;      // Those that it may go into.
    int32_t aims[SIDES][2]; // The tile that each side heads for.
    bool has_met, has_memory;
} flood;

bool vxsi_sheet_is_reached(const vxs_search *search, uint32_t sheet, bool is_behind) {
    const uint32_t mark = search->sheet_marks.items[sheet];
    return mark >= search->flood_mark && (mark >> is_behind & 1);
}

static void reach(flood *self, uint32_t side, uint32_t sheet, int32_t x, int32_t z) {
    vxs_search *search = self->search;
    uint32_t *mark = &search->sheet_marks.items[sheet];
    *mark = *mark < search->flood_mark ? search->flood_mark : *mark;
    if ((*mark >> side & 1) || !vxsi_extent_holds(self->tiles, x, z))
        return;
    *mark |= 1U << side;
    self->has_met |= *mark >> !side & 1;
    vxsi_heap *front = &search->fronts[side];
    if (!vxsi_array_push(search->allocator, &search->sheet_nodes, (vxsi_sheet_node){sheet, x, z, side == BACKWARD}) ||
        !vxsi_array_reserve(search->allocator, front, front->count + 1)) {
        self->has_memory = false;
        return;
    }
    const float tiles = vxsi_length_of((float)(x - self->aims[side][0]), (float)(z - self->aims[side][1]));
    vxsi_heap_push(front, vxsi_heap_key(tiles, (uint32_t)search->sheet_nodes.count - 1));
}

static vxsi_sheet_node node_of(const vxs_graph *graph, uint32_t number) {
    const vxsi_rect *rect = vxsi_graph_rect_shape(graph, number);
    return (vxsi_sheet_node){rect->sheet, rect->corner[0] >> VXSI_TILE_SHIFT, .z = rect->corner[1] >> VXSI_TILE_SHIFT};
}

static void start_in(flood *self, uint32_t side, uint32_t number) {
    const vxsi_sheet_node node = node_of(self->search->graph, number);
    self->aims[!side][0] = node.x;
    self->aims[!side][1] = node.z;
    reach(self, side, node.sheet, node.x, node.z);
}

/// `x` and `z` are the tile that it leaves.
static bool is_open(vxs_search *search, const vxsi_join *join, int32_t x, int32_t z) {
    return (!join->is_gated || vxsi_gates_let_through(search->graph, join->from, join->to)) &&
           (!search->prices.excludes ||
            vxsi_price_admits(vxsi_sheet_price(search, join->from, x, z),
                              vxsi_sheet_price(search, join->to, x + join->x, z + join->z)));
}

static void take_hops(flood *self, uint32_t side, vxsi_sheet_node node) {
    vxs_search *search = self->search;
    self->has_memory &=
        vxsi_hops_list(search, vxsi_square_cells(node.x, node.z, VXSI_TILE_SHIFT), node.sheet, side == BACKWARD);
    for (size_t index = 0; index < search->hops.count; index++) {
        const vxsi_hop *hop = &search->hops.items[index];
        const vxsi_sheet_node next = node_of(search->graph, side == FORWARD ? hop->to.rect : hop->from.rect);
        reach(self, side, next.sheet, next.x, next.z);
    }
}

static void advance(flood *self, uint32_t side) {
    vxs_search *search = self->search;
    const vxsi_sheet_node node = search->sheet_nodes.items[(uint32_t)vxsi_heap_pop(&search->fronts[side])];
    // The joins into a sheet are among those of its own tile and the four round it.
    for (uint32_t way = side == FORWARD ? VXSI_WAYS : 0; way <= VXSI_WAYS; way++) {
        const int32_t x = node.x + (way < VXSI_WAYS ? vxsi_way_x(way) : 0);
        const int32_t z = node.z + (way < VXSI_WAYS ? vxsi_way_z(way) : 0);
        const vxsi_tile_joins joins = vxsi_graph_tile_joins(search->graph, x, z);
        for (uint32_t index = 0; index < joins.count; index++) {
            const vxsi_join *join = &joins.items[index];
            if (side == FORWARD && join->from == node.sheet && is_open(search, join, x, z))
                reach(self, side, join->to, x + join->x, z + join->z);
            else if (side == BACKWARD && join->to == node.sheet && is_open(search, join, x, z))
                reach(self, side, join->from, x, z);
        }
    }
    if (search->is_rich && vxsi_search_has_hops(search))
        take_hops(self, side, node);
}

static bool begin(flood *self) {
    vxs_search *search = self->search;
    const size_t sheets = search->graph->sheet_count + vxsi_graph_new_numbers(search->graph);
    if (search->flood_mark > UINT32_MAX / 2)
        search->sheet_marks.count = search->flood_mark = 0;
    if (!vxsi_marks_extend(search->allocator, &search->sheet_marks, sheets))
        return false;
    search->flood_mark += 1U << SIDES;
    search->sheet_nodes.count = search->fronts[FORWARD].count = search->fronts[BACKWARD].count = 0;
    for (size_t source = 0; source < search->sources.count; source++)
        start_in(self, FORWARD, search->sources.items[source].rect);
    for (size_t target = 0; target < search->targets.count; target++)
        start_in(self, BACKWARD, search->targets.items[target]);
    return self->has_memory;
}

vxs_status vxsi_flood_between(vxs_search *search) {
    flood self = {search, VXSI_EVERYWHERE, .has_memory = true};
    if (!begin(&self))
        return VXS_NO_MEMORY;
    // Two steps forward cost about as much as one back.
    for (uint32_t turn = 0; self.has_memory && !self.has_met; turn++) {
        if (!search->fronts[FORWARD].count || !search->fronts[BACKWARD].count)
            return VXS_UNREACHABLE;
        advance(&self, turn % 3 ? FORWARD : BACKWARD);
    }
    return self.has_memory ? VXS_OK : VXS_NO_MEMORY;
}

bool vxsi_flood_all(vxs_search *search, vxsi_extent tiles) {
    flood self = {search, tiles, .has_memory = true};
    if (!begin(&self))
        return false;
    for (uint32_t side = 0; side < SIDES; side++)
        while (self.has_memory && search->fronts[side].count)
            advance(&self, side);
    return self.has_memory;
}
