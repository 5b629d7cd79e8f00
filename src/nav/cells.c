// Searches that go floor by floor over the movement rule: the way out from beside a wall, and exact routes with costs
// or hops, which jump points cannot prune.
#include "nav/search.h"

enum { NODE_LIMIT = 1 << 28, SMALLEST_TABLE = 64 };

#define DIAGONAL 1.4142135623730951

static uint32_t *find_slot(const vxs_search *search, const vxsi_floor *floor) {
    // Cells in a short row share a cache line.
    uint64_t hash =
        (vxsi_place(floor->x >> 2, floor->z) + (uint64_t)(floor->gap.top >> 6) * 0x10001) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xC2B2AE3D27D4EB4F;
    for (size_t index = (size_t)(hash >> 34) * 4 + ((uint32_t)floor->x & 3);; index++) {
        uint32_t *slot = &search->cell_table.items[index & (search->cell_table.count - 1)];
        if (*slot == VXSI_NONE)
            return slot;
        const vxsi_floor *held = &search->cell_nodes.items[*slot].floor;
        if (held->x == floor->x && held->z == floor->z && held->gap.top == floor->gap.top)
            return slot;
    }
}

uint32_t vxsi_cell_node_find(const vxs_search *search, const vxsi_floor *floor) {
    return *find_slot(search, floor);
}

/// The table starts small for each search, so that a short one after a long one clears little.
static bool resize_table(vxs_search *search, size_t size) {
    search->cell_table.count = 0;
    if (!vxsi_array_reserve(search->allocator, &search->cell_table, size))
        return false;
    search->cell_table.count = size;
    memset(search->cell_table.items, 0xFF, size * sizeof(uint32_t));
    for (uint32_t node = 0; node < search->cell_nodes.count; node++)
        *find_slot(search, &search->cell_nodes.items[node].floor) = node;
    return true;
}

/// Later nodes win ties, which on open ground are many. Only a route is `aimed`.
static uint64_t key_of(const vxs_search *search, uint32_t number, bool is_aimed) {
    const vxsi_cell_node *node = &search->cell_nodes.items[number];
    const float rest = is_aimed ? vxsi_aims_bound(search, vxsi_cell_centre(node->floor.x, node->floor.z), NULL) : 0;
    // The aims are spots and not centres, so they may overstate by a cell at each end of a link.
    return vxsi_heap_key((float)node->cost + __builtin_fmaxf(rest - 2 * search->prices.least, 0), ~number);
}

static bool relax(vxs_search *search, vxsi_cell_node node, bool is_aimed) {
    if (4 * search->cell_nodes.count >= search->cell_table.count && !resize_table(search, 4 * search->cell_table.count))
        return false;
    uint32_t *slot = find_slot(search, &node.floor);
    if (*slot == VXSI_NONE) {
        if (search->cell_nodes.count == NODE_LIMIT || !vxsi_array_push(search->allocator, &search->cell_nodes, node))
            return false;
        *slot = (uint32_t)search->cell_nodes.count - 1;
    } else if (node.cost < search->cell_nodes.items[*slot].cost * (1 - 1e-12)) {
        search->cell_nodes.items[*slot] = node;
    } else {
        return true;
    }
    if (!vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + 1))
        return false;
    vxsi_heap_push(&search->heap, key_of(search, *slot, is_aimed));
    return true;
}

static bool begin(vxs_search *search, const vxsi_floor *start, bool is_aimed) {
    search->cell_nodes.count = search->heap.count = 0;
    const vxsi_cell_node node = {*start, VXSI_NONE, vxsi_rect_find(search->graph, start), 0, VXSI_BY_STEPS};
    return resize_table(search, SMALLEST_TABLE) && relax(search, node, is_aimed);
}

/// The cheapest node that is not expanded yet, or VXSI_NONE.
static uint32_t take_next(vxs_search *search, bool is_aimed) {
    while (search->heap.count) {
        const uint64_t key = vxsi_heap_pop(&search->heap);
        if (key == key_of(search, ~(uint32_t)key, is_aimed))
            return ~(uint32_t)key;
    }
    return VXSI_NONE;
}

/// A floor that is in no rectangle has the plain price, and may lead to any.
static vxsi_price price_of(vxs_search *search, uint32_t rect, bool is_aimed) {
    return is_aimed && rect != VXSI_NONE ? vxsi_rect_price(search, rect)
                                         : (vxsi_price){.factor = 1, .is_excluded = rect == VXSI_NONE};
}

/// A step costs the mean of its two floors. `*is_open` is cleared if an exclusion refuses it.
static bool step_to(vxs_search *search, uint32_t parent, const vxsi_floor *floor, double length, bool is_aimed,
                    bool *is_open) {
    const vxsi_cell_node *from = &search->cell_nodes.items[parent];
    const uint32_t rect = vxsi_rect_find(search->graph, floor);
    const vxsi_price before = price_of(search, from->rect, is_aimed), after = price_of(search, rect, is_aimed);
    const double cost = from->cost + length * ((double)before.factor + after.factor) / 2;
    *is_open = vxsi_price_admits(before, after);
    return !*is_open || relax(search, (vxsi_cell_node){*floor, parent, rect, cost, VXSI_BY_STEPS}, is_aimed);
}

static bool expand(vxs_search *search, uint32_t parent, bool is_aimed) {
    const vxsi_view *view = &search->graph->view;
    const vxsi_walker *walker = &search->graph->walker;
    const vxsi_floor from = search->cell_nodes.items[parent].floor;
    vxsi_floor sides[VXSI_WAYS];
    bool is_open[VXSI_WAYS], passes;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        is_open[way] = vxsi_step(view, walker, from, way, &sides[way]);
        if (is_open[way] && !step_to(search, parent, &sides[way], 1, is_aimed, &is_open[way]))
            return false;
    }
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        uint32_t other = (way + 1) % VXSI_WAYS;
        vxsi_floor corner;
        if (is_open[way] && is_open[other] &&
            vxsi_corner_turn(view, walker, &sides[way], other, &sides[other], way, &corner) &&
            !step_to(search, parent, &corner, DIAGONAL, is_aimed, &passes))
            return false;
    }
    return true;
}

bool vxsi_escape_find(vxs_search *search, const vxsi_floor *start) {
    if (!begin(search, start, false))
        return false;
    for (uint32_t number; (number = take_next(search, false)) != VXSI_NONE;) {
        const vxsi_cell_node *node = &search->cell_nodes.items[number];
        vxsi_outset source = {vxsi_cell_centre(node->floor.x, node->floor.z), node->rect, number, (float)node->cost};
        if (node->rect == VXSI_NONE ? !expand(search, number, false)
                                    : !vxsi_array_push(search->allocator, &search->sources, source))
            return false;
    }
    return true;
}

static bool take_hops(vxs_search *search, uint32_t parent) {
    const vxsi_cell_node from = search->cell_nodes.items[parent];
    if (from.rect == VXSI_NONE)
        return true;
    if (!vxsi_hops_list(search, vxsi_square_cells(from.floor.x, from.floor.z, 0),
                        vxsi_graph_rect_shape(search->graph, from.rect)->sheet, false))
        return false;
    for (size_t index = 0; index < search->hops.count; index++) {
        const vxsi_hop *hop = &search->hops.items[index];
        const vxsi_cell_node node = {vxsi_waypoint_floor(search->graph, &hop->to), parent, hop->to.rect,
                                     from.cost + hop->cost, hop->to.by};
        if (!relax(search, node, true))
            return false;
    }
    return true;
}

bool vxsi_cells_begin(vxs_search *search) {
    return begin(search, &search->errand.start.floor, true);
}

vxs_status vxsi_cells_go_on(vxs_search *search) {
    const vxsi_path_end *goal = search->errand.goals.items;
    for (; search->visited < search->limit; search->visited++) {
        const uint32_t number = take_next(search, true);
        if (number == VXSI_NONE)
            return VXS_UNREACHABLE;
        const vxsi_floor *floor = &search->cell_nodes.items[number].floor;
        if (floor->x == goal->floor.x && floor->z == goal->floor.z && floor->gap.top == goal->floor.gap.top)
            return vxsi_cell_route_add(search, number) && vxsi_waypoint_add(search, goal->waypoint) ? VXS_OK
                                                                                                    : VXS_NO_MEMORY;
        if (!expand(search, number, true) || (vxsi_search_has_hops(search) && !take_hops(search, number)))
            return VXS_NO_MEMORY;
    }
    return VXS_IN_PROGRESS;
}

/// Whether the middle one of three nodes in a row can be left out of a route.
static bool is_passed(vxs_search *search, const vxsi_cell_node *a, const vxsi_cell_node *b, const vxsi_cell_node *c) {
    const bool is_wet = price_of(search, b->rect, true).is_wet;
    return b->floor.x - a->floor.x == c->floor.x - b->floor.x && b->floor.z - a->floor.z == c->floor.z - b->floor.z &&
           !b->by && !c->by &&
           (is_wet || !(price_of(search, a->rect, true).is_wet || price_of(search, c->rect, true).is_wet));
}

bool vxsi_cell_route_add(vxs_search *search, uint32_t last) {
    const vxsi_cell_node *nodes = search->cell_nodes.items;
    vxsi_route *backwards = &search->spare_route;
    backwards->count = 0;
    for (uint32_t after = VXSI_NONE, node = last; node != VXSI_NONE; after = node, node = nodes[node].parent) {
        const vxsi_cell_node *own = &nodes[node];
        if (after != VXSI_NONE && own->parent != VXSI_NONE &&
            is_passed(search, &nodes[own->parent], own, &nodes[after]))
            continue;
        if (!vxsi_array_push(search->allocator, backwards,
                             (vxsi_waypoint){vxsi_cell_centre(own->floor.x, own->floor.z), own->rect,
                                             own->floor.gap.top, VXSI_IN_OPEN, own->by}))
            return false;
    }
    while (backwards->count)
        if (!vxsi_waypoint_add(search, backwards->items[--backwards->count]))
            return false;
    return true;
}
