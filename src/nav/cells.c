// Searches that go floor by floor over the movement rule: exact routes, and the way out from beside a wall.
#include "nav/search.h"

// 577 / 408 is the square root of two to six places. A heap key has the cost above the node.
enum { STRAIGHT = 408, DIAGONAL = 577, NODE_BITS = 28, SMALLEST_TABLE = 64 };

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

static uint64_t estimate(const vxsi_floor *from, const vxsi_floor *goal) {
    if (!goal)
        return 0;
    int64_t x = vxsi_abs64((int64_t)from->x - goal->x), z = vxsi_abs64((int64_t)from->z - goal->z);
    return (uint64_t)(STRAIGHT * vxsi_max64(x, z) + (DIAGONAL - STRAIGHT) * vxsi_min64(x, z));
}

/// Later nodes win ties, which on open ground are many.
static uint64_t key_of(const vxsi_cell_node *node, uint32_t number, const vxsi_floor *goal) {
    return (node->cost + estimate(&node->floor, goal)) << NODE_BITS | (~number & ((1U << NODE_BITS) - 1));
}

static bool relax(vxs_search *search, vxsi_cell_node node, const vxsi_floor *goal) {
    if (4 * search->cell_nodes.count >= search->cell_table.count && !resize_table(search, 4 * search->cell_table.count))
        return false;
    uint32_t *slot = find_slot(search, &node.floor);
    if (*slot == VXSI_NONE) {
        if (search->cell_nodes.count >> NODE_BITS || !vxsi_array_push(search->allocator, &search->cell_nodes, node))
            return false;
        *slot = (uint32_t)search->cell_nodes.count - 1;
    } else if (node.cost < search->cell_nodes.items[*slot].cost) {
        search->cell_nodes.items[*slot] = node;
    } else {
        return true;
    }
    if (!vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + 1))
        return false;
    vxsi_heap_push(&search->heap, key_of(&node, *slot, goal));
    return true;
}

static bool begin(vxs_search *search, const vxsi_floor *start, const vxsi_floor *goal) {
    search->cell_nodes.count = search->heap.count = 0;
    return resize_table(search, SMALLEST_TABLE) &&
           relax(search, (vxsi_cell_node){*start, VXSI_NONE, VXSI_NONE, 0}, goal);
}

/// The cheapest node that is not expanded yet, or VXSI_NONE.
static uint32_t take_next(vxs_search *search, const vxsi_floor *goal) {
    while (search->heap.count) {
        uint64_t key = vxsi_heap_pop(&search->heap);
        uint32_t number = ~(uint32_t)key & ((1U << NODE_BITS) - 1);
        if (key == key_of(&search->cell_nodes.items[number], number, goal))
            return number;
    }
    return VXSI_NONE;
}

static bool expand(vxs_search *search, uint32_t parent, const vxsi_floor *goal) {
    const vxsi_view *view = &search->graph->view;
    const vxsi_walker *walker = &search->graph->walker;
    const vxsi_cell_node from = search->cell_nodes.items[parent];
    vxsi_floor sides[VXSI_WAYS];
    bool is_open[VXSI_WAYS];
    search->visited++;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        is_open[way] = vxsi_step(view, walker, from.floor, way, &sides[way]);
        if (is_open[way] && !relax(search, (vxsi_cell_node){sides[way], parent, VXSI_NONE, from.cost + STRAIGHT}, goal))
            return false;
    }
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        uint32_t other = (way + 1) % VXSI_WAYS;
        vxsi_floor corner;
        if (is_open[way] && is_open[other] &&
            vxsi_corner_turn(view, walker, &sides[way], other, &sides[other], way, &corner) &&
            !relax(search, (vxsi_cell_node){corner, parent, VXSI_NONE, from.cost + DIAGONAL}, goal))
            return false;
    }
    return true;
}

bool vxsi_escape_find(vxs_search *search, const vxsi_floor *start) {
    if (!begin(search, start, NULL))
        return false;
    for (uint32_t number; (number = take_next(search, NULL)) != VXSI_NONE;) {
        vxsi_cell_node *node = &search->cell_nodes.items[number];
        node->rect = vxsi_rect_find(search->graph, &node->floor);
        vxsi_outset source = {vxsi_cell_centre(node->floor.x, node->floor.z), node->rect, number,
                              (float)node->cost / STRAIGHT};
        if (node->rect == VXSI_NONE ? !expand(search, number, NULL)
                                    : !vxsi_array_push(search->allocator, &search->sources, source))
            return false;
    }
    return true;
}

bool vxsi_exact_find(vxs_search *search, const vxsi_floor *start, const vxsi_floor *goal, uint32_t *last) {
    if (!begin(search, start, goal))
        return false;
    while ((*last = take_next(search, goal)) != VXSI_NONE) {
        const vxsi_floor *floor = &search->cell_nodes.items[*last].floor;
        if (floor->x == goal->x && floor->z == goal->z && floor->gap.top == goal->gap.top)
            break;
        if (!expand(search, *last, goal))
            return false;
    }
    return true;
}

static bool goes_straight(const vxsi_floor *a, const vxsi_floor *b, const vxsi_floor *c) {
    return b->x - a->x == c->x - b->x && b->z - a->z == c->z - b->z;
}

bool vxsi_cell_route_add(vxs_search *search, uint32_t last) {
    const vxsi_cell_node *nodes = search->cell_nodes.items;
    vxsi_route *backwards = &search->spare_route;
    backwards->count = 0;
    for (uint32_t after = VXSI_NONE, node = last; node != VXSI_NONE; after = node, node = nodes[node].parent) {
        const vxsi_floor *floor = &nodes[node].floor;
        const uint32_t before = nodes[node].parent;
        if (after != VXSI_NONE && before != VXSI_NONE &&
            goes_straight(&nodes[before].floor, floor, &nodes[after].floor))
            continue;
        if (!vxsi_array_push(
                search->allocator, backwards,
                (vxsi_waypoint){vxsi_cell_centre(floor->x, floor->z), nodes[node].rect, floor->gap.top, VXSI_IN_OPEN}))
            return false;
    }
    while (backwards->count)
        if (!vxsi_waypoint_add(search, backwards->items[--backwards->count]))
            return false;
    return true;
}
