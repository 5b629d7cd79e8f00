// Leading a tile's portals across its borders. A step out of a tile that was not covered anew is as it was, so only
// the rectangles that such steps end in need finding.
#include "nav/mending.h"

enum { SEVERAL = VXSI_NONE - 1 };

typedef struct linking {
    vxsi_mending *work;
    bool is_relinked[VXSI_WAYS];
    uint32_t owners[VXSI_WAYS][VXSI_TILE_SIDE]; // The rectangle on each cell just over a border, or SEVERAL.
} linking;

static void find_owners(const vxs_graph *graph, int32_t x, int32_t z, uint32_t way, uint32_t *owners) {
    const vxsi_tile_rects next = vxsi_graph_tile_rects(graph, x + vxsi_way_x(way), z + vxsi_way_z(way));
    memset(owners, 0xFF, VXSI_TILE_SIDE * sizeof *owners);
    for (uint32_t index = 0; index < next.count; index++) {
        uint8_t gaps[VXSI_WAYS]; // From the west, north, east and south; see vxsi_box_pack.
        memcpy(gaps, &next.boxes[index], sizeof gaps);
        if (gaps[way])
            continue;
        for (uint32_t cell = gaps[~way & 1]; cell + gaps[(~way & 1) + 2] < VXSI_TILE_SIDE; cell++)
            owners[cell] = owners[cell] == VXSI_NONE ? next.numbers[index] : SEVERAL;
    }
}

static uint32_t find_landing(const linking *self, const vxsi_rect *rect, uint32_t way, int32_t offset) {
    const vxs_graph *graph = &self->work->lens;
    const uint32_t axis = way & 1;
    int32_t cell[2];
    cell[axis] = vxsi_rect_side(rect, way) - (way < VXSI_WEST);
    cell[!axis] = rect->corner[!axis] + offset;
    const uint32_t owner = self->owners[way][cell[!axis] & (VXSI_TILE_SIDE - 1)];
    if (owner != SEVERAL)
        return owner;
    vxsi_floor landing;
    vxsi_stride_along(&graph->view, &graph->walker, vxsi_rect_floor(graph, rect, cell[0], cell[1]), way, &landing);
    return vxsi_rect_find(graph, &landing);
}

/// Appends the portals for the open steps out of one side.
static void cross_side(const linking *self, const vxsi_rect *rect, uint32_t way, uint32_t open, uint32_t two_way) {
    vxsi_portal *portals = self->work->portals.items, *latest = NULL;
    for (; open; open &= open - 1) {
        const int32_t offset = __builtin_ctz(open);
        const vxsi_portal step = {.to = find_landing(self, rect, way, offset),
                                  .way = (uint8_t)way,
                                  .offset = (uint8_t)offset,
                                  .length = 1,
                                  .two_way = two_way >> offset & 1};
        if (latest && latest->to == step.to && latest->two_way == step.two_way &&
            latest->offset + latest->length == offset)
            latest->length++;
        else
            *(latest = &portals[self->work->portals.count++]) = step;
    }
}

/// Notes the gates and the joins of the portals in hand from `first` on, which are a rectangle's.
static bool join_portals(vxsi_mending *work, const vxsi_rect *rect, size_t first) {
    const vxs_graph *graph = &work->lens;
    for (vxsi_portal *portal = work->portals.items + first; portal < vxsi_array_end(&work->portals); portal++) {
        const uint32_t sheet = vxsi_graph_rect_shape(graph, portal->to)->sheet;
        portal->is_gated =
            sheet != rect->sheet && portal->to >= graph->rect_count && vxsi_graph_new_rect(graph, portal->to)->gates;
        if (sheet != rect->sheet && !vxsi_join_add(&graph->allocator, &work->joins, 0, rect, portal, sheet))
            return false;
    }
    return true;
}

/// Keeps their order otherwise, and returns how many lead to no sliver.
static uint8_t put_main_first(const vxs_graph *graph, vxsi_portal *portals, uint32_t count) {
    vxsi_portal others[VXSI_MOST_PORTALS];
    uint32_t mains = 0;
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_portal portal = portals[index];
        const bool is_main = portal.to < graph->rect_count ? portal.to < graph->main_count
                                                           : !vxsi_graph_new_rect(graph, portal.to)->rect.depth;
        others[index - mains] = portals[mains] = portal;
        mains += is_main;
    }
    memcpy(portals + mains, others, (count - mains) * sizeof *portals);
    return (uint8_t)mains;
}

/// Takes a rectangle in hand with its new portals; but a static one only if it has any.
static bool link_rect(const linking *self, uint32_t number, const vxsi_rect *rect, vxsi_mended_rect linked) {
    vxsi_mending *work = self->work;
    const vxs_allocator *allocator = &work->lens.allocator;
    const size_t first = work->portals.count;
    if (!vxsi_array_reserve(allocator, &work->portals, first + VXSI_MOST_PORTALS))
        return false;
    uint32_t open[VXSI_WAYS] = {0}, two_way[VXSI_WAYS] = {0};
    for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++) {
        if (self->is_relinked[portal->way] && vxsi_side_ends_tile(rect, portal->way)) {
            open[portal->way] |= vxsi_portal_cells(portal);
            two_way[portal->way] |= portal->two_way ? vxsi_portal_cells(portal) : 0;
        } else {
            work->portals.items[work->portals.count++] = *portal;
        }
    }
    const size_t kept = work->portals.count;
    const bool is_static = number < work->lens.rect_count;
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        cross_side(self, rect, way, open[way], two_way[way]);
    if (is_static && work->portals.count == kept) {
        work->portals.count = first;
        return true;
    }
    linked.rect.first_portal = (uint32_t)first;
    linked.rect.portals = (uint8_t)(work->portals.count - first);
    if (!join_portals(work, rect, is_static ? kept : first))
        return false;
    linked.rect.main_portals = put_main_first(&work->lens, work->portals.items + first, linked.rect.portals);
    return vxsi_array_push(allocator, &work->rects, linked) && vxsi_array_push(allocator, &work->numbers, number);
}

static bool link_rebuilt(const linking *self, const vxsi_mend *mend) {
    for (uint32_t index = 0; index < mend->gate_count; index++)
        if (!vxsi_array_push(&self->work->lens.allocator, &self->work->gates, mend->gates[index]))
            return false;
    for (uint32_t index = 0; index < mend->rect_count; index++)
        if (!link_rect(self, mend->numbers[index], &mend->rects[index].rect, mend->rects[index]))
            return false;
    return true;
}

static bool link_static(const linking *self, const vxsi_tile *tile) {
    const vxs_graph *graph = &self->work->lens;
    for (uint32_t index = tile->first_join; index < tile->first_join + tile->joins; index++) {
        const vxsi_join join = graph->joins[index];
        const bool is_replaced = (join.x && self->is_relinked[1 - join.x]) || (join.z && self->is_relinked[2 - join.z]);
        if (!is_replaced && !vxsi_array_push(&graph->allocator, &self->work->joins, join))
            return false;
    }
    for (uint32_t box = tile->first_rect; box < tile->first_rect + tile->rects; box++) {
        bool is_on_border = false;
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            is_on_border |= self->is_relinked[way] && !(graph->boxes[box] >> 8 * (way ^ 2) & UINT8_MAX);
        const vxsi_rect *rect = &graph->rects[graph->rect_of_box[box]];
        if (is_on_border && !link_rect(self, graph->rect_of_box[box], rect, (vxsi_mended_rect){*rect, VXSI_NONE, 0}))
            return false;
    }
    return true;
}

bool vxsi_mend_link(vxsi_mending *work, int32_t x, int32_t z) {
    const vxs_graph *graph = &work->lens;
    const vxsi_mend *mend = vxsi_graph_mend(graph, x, z);
    const vxsi_tile *tile = vxsi_table_find(&graph->tile_table, x, z);
    const vxsi_mend kind = {.is_rebuilt = mend && mend->is_rebuilt, .is_linked = true};
    linking self = {.work = work};
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const vxsi_mend *next = vxsi_graph_mend(graph, x + vxsi_way_x(way), z + vxsi_way_z(way));
        self.is_relinked[way] = kind.is_rebuilt || (tile && next && next->is_rebuilt);
        if (self.is_relinked[way])
            find_owners(graph, x, z, way, self.owners[way]);
    }
    vxsi_mending_clear(work);
    if (kind.is_rebuilt)
        return link_rebuilt(&self, mend) && vxsi_mend_put(work, x, z, &kind);
    if (tile && !link_static(&self, tile))
        return false;
    return work->rects.count ? vxsi_mend_put(work, x, z, &kind) : !mend || vxsi_mend_put(work, x, z, NULL);
}
