// A* over the rectangles. Each is entered where the shortest line to the goal would cross the portal, so costs stay
// close to those of the taut route.
#include "nav/search.h"

#include <assert.h>

static const float WEIGHT = 1.2F;
enum { NEAR_CELLS = 4 };

/// A square of cells in which slivers are entered.
typedef struct near_zone {
    int32_t centre[2], radius;
} near_zone;

typedef struct hunt {
    vxs_search *search;
    const vxs_graph *graph;
    int32_t goal_cell[2];
    float goal_within[2]; // The goal's place in its cell.
    near_zone zones[2];
} hunt;

VXSI_INLINE float length_of(float a, float b) {
    return __builtin_sqrtf(a * a + b * b);
}

VXSI_INLINE float from_goal(const hunt *work, uint32_t axis, int32_t grid_line) {
    return (float)(grid_line - work->goal_cell[axis]) - work->goal_within[axis];
}

VXSI_INLINE bool is_near(const near_zone *zone, const vxsi_rect *rect) {
    bool near = true;
    for (int axis = 0; axis < 2; axis++)
        near &= (uint32_t)(zone->centre[axis] + zone->radius - rect->corner[axis]) <
                (uint32_t)(2 * zone->radius + rect->size[axis]);
    return near;
}

VXSI_INLINE vxsi_rect_node *find_node(const vxs_search *search, uint32_t rect) {
    uint32_t number = search->node_of_rect[rect];
    return number < search->rect_nodes.count && search->rect_nodes.items[number].rect == rect
               ? &search->rect_nodes.items[number]
               : NULL;
}

/// Records a way into a rectangle, unless it has a better one. There must be room for it.
VXSI_INLINE void relax(vxs_search *search, vxsi_rect_node *known, vxsi_rect_node node, float ahead) {
    node.estimate = node.cost + ahead;
    if (known && node.estimate >= known->estimate)
        return;
    if (!known) {
        search->node_of_rect[node.rect] = (uint32_t)search->rect_nodes.count;
        known = &search->rect_nodes.items[search->rect_nodes.count++];
    }
    *known = node;
    vxsi_heap_push(&search->heap,
                   vxsi_heap_key(node.cost + WEIGHT * ahead, (uint32_t)(known - search->rect_nodes.items)));
}

VXSI_INLINE bool make_room(vxs_search *search, size_t nodes) {
    return vxsi_array_reserve(search->allocator, &search->rect_nodes, search->rect_nodes.count + nodes) &&
           vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + nodes);
}

VXSI_INLINE bool expand(const hunt *work, uint32_t number) {
    vxs_search *search = work->search;
    const vxsi_rect_node from = search->rect_nodes.items[number];
    const vxsi_rect *rect = &work->graph->rects[from.rect];
    const uint32_t count =
        is_near(&work->zones[0], rect) || is_near(&work->zones[1], rect) ? rect->portals : rect->main_portals;
    search->rect_nodes.items[number].cost = -1;
    search->visited++;
    if (!make_room(search, count))
        return false;
    for (uint32_t index = rect->first_portal; index < rect->first_portal + count; index++) {
        const vxsi_portal *portal = &work->graph->portals[index];
        vxsi_rect_node *known = find_node(search, portal->to);
        if (known && known->cost < 0)
            continue;
        const uint32_t across = portal->way & 1, along = !across;
        const float line = from_goal(work, across, vxsi_rect_side(rect, portal->way));
        const float low = from_goal(work, along, vxsi_portal_start(rect, portal)), high = low + (float)portal->length;
        // A goal on this side of the portal is mirrored in it.
        const float before = __builtin_fabsf(line - from.at[across]), after = __builtin_fabsf(line);
        float entry = from.at[along] * after / (before + after + 1e-6F);
        entry = entry < low ? low : entry;
        entry = entry > high ? high : entry;
        vxsi_rect_node node = {portal->to, number, index, from.cost + length_of(before, entry - from.at[along]),
                               0,          {0}};
        node.at[across] = line;
        node.at[along] = entry;
        relax(search, known, node, length_of(line, entry));
    }
    return true;
}

static near_zone zone_round(const vxs_graph *graph, vxsi_spot spot, uint32_t rect) {
    return (near_zone){{vxsi_cell_of(spot.x), vxsi_cell_of(spot.z)},
                       vxsi_max(NEAR_CELLS, (int32_t)graph->rects[rect].depth)};
}

/// Makes a node of each source, and widens the first zone over all of their own.
static void add_sources(hunt *work, const vxsi_waypoint *goal) {
    vxs_search *search = work->search;
    near_zone *all = &work->zones[0];
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_source *source = &search->sources.items[index];
        near_zone zone = zone_round(work->graph, source->spot, source->rect);
        if (index == 0)
            *all = zone;
        for (int axis = 0; axis < 2; axis++)
            all->radius =
                vxsi_max(all->radius, zone.radius + (int32_t)vxsi_abs64(zone.centre[axis] - all->centre[axis]));
        float x = (float)(source->spot.x - goal->spot.x) / VXSI_CELL_UNITS;
        float z = (float)(source->spot.z - goal->spot.z) / VXSI_CELL_UNITS;
        relax(search, find_node(search, source->rect),
              (vxsi_rect_node){source->rect, VXSI_NONE, index, source->cost, 0, {x, z}}, length_of(x, z));
    }
}

bool vxsi_corridor_find(vxs_search *search, const vxsi_waypoint *goal, uint32_t *last) {
    hunt work = {.search = search, .graph = search->graph};
    const int64_t place[] = {goal->spot.x, goal->spot.z};
    for (int axis = 0; axis < 2; axis++) {
        work.goal_cell[axis] = vxsi_cell_of(place[axis]);
        work.goal_within[axis] = (float)(place[axis] & (VXSI_CELL_UNITS - 1)) / VXSI_CELL_UNITS;
    }
    work.zones[1] = zone_round(search->graph, goal->spot, goal->rect);
    search->rect_nodes.count = search->heap.count = 0;
    if (!make_room(search, search->sources.count))
        return false;
    add_sources(&work, goal);
    for (;;) {
        assert(search->heap.count > 0);
        *last = (uint32_t)vxsi_heap_pop(&search->heap);
        if (search->rect_nodes.items[*last].rect == goal->rect)
            return true;
        if (search->rect_nodes.items[*last].cost >= 0 && !expand(&work, *last))
            return false;
    }
}
