// A* over the jump points.
#include "nav/search.h"

enum {
    NODE_BITS = 28, // A heap key has the cost above the node.
    MOST_KEPT =
        1 << 21, // Spokes, exits and points, in words of 8 bytes. Past that they are forgotten before the next route.
};

void vxsi_exact_release(const vxs_allocator *allocator, vxsi_exact *exact) {
    void *parts[] = {exact->points.items, exact->point_fans.items, exact->table.items, exact->fans.items,
                     exact->spokes.items, exact->nodes.items,      exact->exits.items, exact->first_exits.items};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
}

static vxsi_footing footing_of(vxsi_spot spot, uint32_t rect) {
    return (vxsi_footing){{vxsi_cell_of(spot.x), vxsi_cell_of(spot.z)}, rect};
}

static vxsi_footing goal_of(const vxs_search *search) {
    return footing_of(search->errand.goals.items->waypoint.spot, search->errand.goals.items->waypoint.rect);
}

/// Later nodes win ties, which on open ground are many.
VXSI_INLINE uint64_t key_of(const vxsi_exact_node *node, uint32_t number, vxsi_footing goal) {
    return (node->cost + vxsi_grid_cost(node->at, goal)) << NODE_BITS | (~number & ((1U << NODE_BITS) - 1));
}

VXSI_INLINE bool make_room(vxs_search *search, size_t nodes) {
    vxsi_exact *exact = &search->exact;
    return !((exact->nodes.count + nodes) >> NODE_BITS) &&
           vxsi_array_reserve(search->allocator, &exact->nodes, exact->nodes.count + nodes) &&
           vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + nodes);
}

bool vxsi_exact_begin(vxs_search *search) {
    vxsi_exact *exact = &search->exact;
    const uint64_t content = vxsi_search_content(search);
    exact->first_mark += (uint32_t)exact->nodes.count + 1;
    if (exact->content != content || exact->first_mark > UINT32_MAX / 2 ||
        exact->spokes.count + exact->exits.count + 8 * exact->points.count > MOST_KEPT) {
        exact->points.count = exact->point_fans.count = exact->table.count = exact->fans.count = exact->spokes.count =
            0;
        exact->exits.count = 0;
        exact->first_mark = 1;
    }
    exact->content = content;
    exact->nodes.count = search->heap.count = 0;
    exact->last = VXSI_NONE;
    if (!make_room(search, search->sources.count) ||
        !vxsi_marks_extend(search->allocator, &exact->first_exits, search->marks.count))
        return false;
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *source = &search->sources.items[index];
        vxsi_exact_node *node = &exact->nodes.items[exact->nodes.count++];
        *node = (vxsi_exact_node){(uint64_t)(source->cost * VXSI_STRAIGHT_COST + 0.5F),
                                  footing_of(source->spot, source->rect), VXSI_NONE, index, VXSI_ANY_HEADING};
        vxsi_heap_push(&search->heap, key_of(node, index, goal_of(search)));
    }
    return true;
}

/// The route from one cell to another that takes its diagonal steps first.
typedef struct dogleg {
    uint32_t headings[2];
    int32_t steps[2];
} dogleg;

static dogleg dogleg_between(vxsi_footing from, vxsi_footing to) {
    const int32_t x = to.cell[0] - from.cell[0], z = to.cell[1] - from.cell[1];
    const uint32_t along_x = x < 0 ? VXSI_WEST : VXSI_EAST, along_z = z < 0 ? VXSI_NORTH : VXSI_SOUTH;
    const int32_t wide = __builtin_abs(x), deep = __builtin_abs(z);
    return (dogleg){
        {VXSI_WAYS + ((along_x + 1) % VXSI_WAYS == along_z ? along_x : along_z), wide > deep ? along_x : along_z},
        {vxsi_min(wide, deep), __builtin_abs(wide - deep)}};
}

static bool is_open(const vxs_graph *graph, vxsi_footing from, vxsi_footing to) {
    const dogleg way = dogleg_between(from, to);
    for (int part = 0; part < 2; part++)
        from = vxsi_footing_advance(graph, from, way.headings[part], way.steps[part]);
    return from.rect == to.rect;
}

/// A fan knows of no goal, so it is asked whether one of its scans may have passed that.
VXSI_INLINE bool reaches_goal(const vxs_graph *graph, const vxsi_fan *fan, vxsi_footing from, vxsi_footing goal) {
    const int32_t x = goal.cell[0] - from.cell[0], z = goal.cell[1] - from.cell[1];
    if (VXSI_LIKELY((x < fan->least[0]) | (x > fan->most[0]) | (z < fan->least[1]) | (z > fan->most[1])))
        return false;
    const dogleg way = dogleg_between(from, goal);
    return (!(x | z) || (fan->headings >> way.headings[!way.steps[0]] & 1)) && is_open(graph, from, goal);
}

/// A source's fan is not kept, as hardly any other route starts there. False if there is no memory.
VXSI_INLINE bool find_fan(vxs_search *search, const vxsi_exact_node *node, vxsi_fan *fan) {
    vxsi_exact *exact = &search->exact;
    const uint32_t known =
        node->point == VXSI_NONE ? VXSI_NONE : exact->point_fans.items[node->point].fans[node->heading];
    if (VXSI_LIKELY(known != VXSI_NONE)) {
        *fan = exact->fans.items[known];
        return true;
    }
    if (!vxsi_fan_scan(search->graph, exact, node->at, node->heading, fan))
        return false;
    if (node->point == VXSI_NONE) {
        exact->spokes.count = fan->first;
        return true;
    }
    if (!vxsi_array_push(search->allocator, &exact->fans, *fan))
        return false;
    exact->point_fans.items[node->point].fans[node->heading] = (uint32_t)exact->fans.count - 1;
    return true;
}

VXSI_INLINE bool expand(vxs_search *search, uint32_t number, vxsi_footing goal) {
    vxsi_exact *exact = &search->exact;
    const vxsi_exact_node from = exact->nodes.items[number];
    vxsi_fan fan;
    const bool is_direct = from.point == VXSI_NONE && is_open(search->graph, from.at, goal);
    if (!is_direct && (!find_fan(search, &from, &fan) || !make_room(search, fan.count)))
        return false;
    if (is_direct || (from.point != VXSI_NONE && reaches_goal(search->graph, &fan, from.at, goal))) {
        // That way costs just what this node was estimated at, which was the least of all.
        exact->last = number;
        return true;
    }
    for (uint32_t index = 0; index < fan.count; index++) {
        const vxsi_spoke spoke = exact->spokes.items[fan.first + index];
        vxsi_jump_point *point = &exact->points.items[spoke.point];
        uint32_t reached = point->mark - exact->first_mark;
        if (reached >= exact->nodes.count) {
            reached = (uint32_t)exact->nodes.count++;
            point->mark = exact->first_mark + reached;
        } else if (exact->nodes.items[reached].cost <= from.cost + spoke.cost) {
            continue;
        }
        vxsi_exact_node *node = &exact->nodes.items[reached];
        *node = (vxsi_exact_node){from.cost + spoke.cost, point->at, spoke.point, number, spoke.heading};
        vxsi_heap_push(&search->heap, key_of(node, reached, goal));
    }
    return true;
}

/// Appends a cell's centre, in place of the last waypoint if that lies on the way to it.
static bool add_centre(vxs_search *search, vxsi_footing at) {
    vxsi_route *route = &search->waypoints;
    const vxsi_spot spot = vxsi_cell_centre(at.cell[0], at.cell[1]);
    const vxsi_waypoint *last = &route->items[route->count - 1];
    if (route->count > 1 && vxsi_turn(last[-1].spot, last->spot, spot) == 0)
        route->count -= (last->spot.x - last[-1].spot.x) * (spot.x - last->spot.x) +
                            (last->spot.z - last[-1].spot.z) * (spot.z - last->spot.z) >
                        0;
    return vxsi_waypoint_add(search, vxsi_waypoint_at(spot, at.rect, VXSI_ABYSS));
}

static bool add_route(vxs_search *search, vxsi_footing goal) {
    const vxsi_exact_node *nodes = search->exact.nodes.items;
    uint32_t node = search->exact.last;
    for (search->chain.count = 0; nodes[node].point != VXSI_NONE; node = nodes[node].parent)
        if (!vxsi_array_push(search->allocator, &search->chain, node))
            return false;
    const uint32_t escape = search->sources.items[nodes[node].parent].cell_node;
    vxsi_footing at = nodes[node].at;
    if (!(escape == VXSI_NONE ? add_centre(search, at) : vxsi_cell_route_add(search, escape)))
        return false;
    for (size_t left = search->chain.count + 1; left-- > 0;) {
        const vxsi_footing next = left ? nodes[search->chain.items[left - 1]].at : goal;
        const dogleg way = dogleg_between(at, next);
        if ((way.steps[0] && way.steps[1] &&
             !add_centre(search, vxsi_footing_advance(search->graph, at, way.headings[0], way.steps[0]))) ||
            !add_centre(search, next))
            return false;
        at = next;
    }
    return vxsi_waypoint_add(search, search->errand.goals.items->waypoint);
}

vxs_status vxsi_exact_go_on(vxs_search *search) {
    vxsi_exact *exact = &search->exact;
    const vxsi_footing goal = goal_of(search);
    while (exact->last == VXSI_NONE) {
        if (!search->heap.count || search->visited >= search->limit)
            return search->heap.count ? VXS_IN_PROGRESS : VXS_UNREACHABLE;
        const uint64_t key = vxsi_heap_pop(&search->heap);
        const uint32_t number = ~(uint32_t)key & ((1U << NODE_BITS) - 1);
        if (key != key_of(&exact->nodes.items[number], number, goal))
            continue;
        search->visited++;
        if (!expand(search, number, goal))
            return VXS_NO_MEMORY;
    }
    return add_route(search, goal) ? VXS_OK : VXS_NO_MEMORY;
}
