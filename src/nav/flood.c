// What can be reached once an instance has changed the graph, so that its components no longer tell. Two floods over
// the sheets head for each other, and the first to run dry proves that there is no way. So a closed room costs no more
// than its own sheets, whichever end is in it.
#include "nav/search.h"

enum { FORWARD, BACKWARD, SIDES };

typedef struct flood {
    vxs_search *search;
    int32_t aims[SIDES][2]; // The tile that each side heads for.
    bool has_met, has_memory;
} flood;

bool vxsi_sheet_is_reached(const vxs_search *search, uint32_t sheet) {
    return (search->sheet_marks.items[sheet] & ~(1U << BACKWARD)) == (search->flood_mark | 1U << FORWARD);
}

static void reach(flood *self, uint32_t side, uint32_t sheet, int32_t x, int32_t z) {
    vxs_search *search = self->search;
    uint32_t *mark = &search->sheet_marks.items[sheet];
    *mark = *mark < search->flood_mark ? search->flood_mark : *mark;
    if (*mark >> side & 1)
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

static void reach_rect(flood *self, uint32_t side, uint32_t number) {
    const vxsi_rect *rect = vxsi_graph_rect_shape(self->search->graph, number);
    const int32_t x = rect->corner[0] >> VXSI_TILE_SHIFT, z = rect->corner[1] >> VXSI_TILE_SHIFT;
    self->aims[!side][0] = x;
    self->aims[!side][1] = z;
    reach(self, side, rect->sheet, x, z);
}

static bool is_open(const vxs_graph *graph, const vxsi_join *join) {
    return !join->is_gated || vxsi_gates_let_through(graph, join->from, join->to);
}

static void advance(flood *self, uint32_t side) {
    const vxs_graph *graph = self->search->graph;
    const vxsi_sheet_node node = self->search->sheet_nodes.items[(uint32_t)vxsi_heap_pop(&self->search->fronts[side])];
    // The joins into a sheet are among those of its own tile and the four round it.
    for (uint32_t way = side == FORWARD ? VXSI_WAYS : 0; way <= VXSI_WAYS; way++) {
        const int32_t x = node.x + (way < VXSI_WAYS ? vxsi_way_x(way) : 0);
        const int32_t z = node.z + (way < VXSI_WAYS ? vxsi_way_z(way) : 0);
        const vxsi_tile_joins joins = vxsi_graph_tile_joins(graph, x, z);
        for (uint32_t index = 0; index < joins.count; index++) {
            const vxsi_join *join = &joins.items[index];
            if (side == FORWARD && join->from == node.sheet && is_open(graph, join))
                reach(self, side, join->to, x + join->x, z + join->z);
            else if (side == BACKWARD && join->to == node.sheet && is_open(graph, join))
                reach(self, side, join->from, x, z);
        }
    }
}

static bool begin(flood *self, uint32_t goal) {
    vxs_search *search = self->search;
    const size_t sheets = search->graph->sheet_count + vxsi_graph_new_numbers(search->graph);
    if (search->flood_mark > UINT32_MAX / 2)
        search->sheet_marks.count = search->flood_mark = 0;
    if (!vxsi_marks_extend(search->allocator, &search->sheet_marks, sheets))
        return false;
    search->flood_mark += 1U << SIDES;
    search->sheet_nodes.count = search->fronts[FORWARD].count = search->fronts[BACKWARD].count = 0;
    for (size_t source = 0; source < search->sources.count; source++)
        reach_rect(self, FORWARD, search->sources.items[source].rect);
    if (goal != VXSI_NONE)
        reach_rect(self, BACKWARD, goal);
    return self->has_memory;
}

vxs_status vxsi_flood_between(vxs_search *search, uint32_t goal) {
    flood self = {search, .has_memory = true};
    if (!begin(&self, goal))
        return VXS_NO_MEMORY;
    // Two steps forward cost about as much as one back.
    for (uint32_t turn = 0; self.has_memory && !self.has_met; turn++) {
        if (!search->fronts[FORWARD].count || !search->fronts[BACKWARD].count)
            return VXS_UNREACHABLE;
        advance(&self, turn % 3 ? FORWARD : BACKWARD);
    }
    return self.has_memory ? VXS_OK : VXS_NO_MEMORY;
}

bool vxsi_flood_all(vxs_search *search, uint32_t goal) {
    flood self = {search, .has_memory = true};
    if (!begin(&self, goal))
        return false;
    for (uint32_t side = 0; side < SIDES; side++)
        while (self.has_memory && search->fronts[side].count)
            advance(&self, side);
    return self.has_memory;
}
