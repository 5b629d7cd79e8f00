// A* over the rectangles. Each is entered where the shortest line to the goal would cross the portal, so costs stay
// close to those of the taut route.
#include "nav/search.h"

#include <assert.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef int16_t distances __attribute__((vector_size(sizeof(vxsi_landmarks))));

/// A square of cells in which slivers are entered.
typedef struct near_zone {
    int32_t centre[2], radius;
} near_zone;

typedef struct hunt {
    vxs_search *search;
    const vxs_graph *graph;
    uint32_t *marks; // Copies of the search's.
    uint32_t first_mark;
    int32_t goal_cell[2];
    float goal_within[2]; // The goal's place in its cell.
    distances goal_distances;
    float goal_slack; // How far the goal is from where those were measured.
    float weight;
    near_zone zones[2];
} hunt;

/// A node that is reached but not in the heap, since it is most often the next one. None has a key of UINT64_MAX.
typedef struct choice {
    uint64_t key;
    uint32_t node, rect;
} choice;

VXSI_INLINE float greater(float a, float b) {
    return a > b ? a : b;
}

VXSI_INLINE float lesser(float a, float b) {
    return a < b ? a : b;
}

VXSI_INLINE bool is_near(const near_zone *zone, const vxsi_rect *rect) {
    bool near = true;
    for (int axis = 0; axis < 2; axis++)
        near &= (uint32_t)(zone->centre[axis] + zone->radius - rect->corner[axis]) <
                (uint32_t)(2 * zone->radius + rect->size[axis]);
    return near;
}

VXSI_INLINE distances greater_distances(distances a, distances b) {
#if defined(__SSE2__) && !defined(VXSI_NO_AVX2)
    return (distances)_mm_max_epi16((__m128i)a, (__m128i)b); // gcc makes three instructions of the other form.
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

/// About the least that is left to walk from a main rectangle, in cells.
VXSI_INLINE float landmark_bound(const hunt *work, uint32_t rect) {
    distances own;
    memcpy(&own, work->graph->landmarks[rect].distances, sizeof own);
    distances most = greater_distances(own - work->goal_distances, work->goal_distances - own);
    most = greater_distances(most, __builtin_shufflevector(most, most, 4, 5, 6, 7, 0, 1, 2, 3));
    most = greater_distances(most, __builtin_shufflevector(most, most, 2, 3, 0, 1, 6, 7, 4, 5));
    most = greater_distances(most, __builtin_shufflevector(most, most, 1, 0, 3, 2, 4, 5, 6, 7));
    return (float)most[0] * work->graph->landmark_unit - work->goal_slack;
}

/// A node for a way into a rectangle, or NULL if it has a better one. There must be room for it.
VXSI_INLINE vxsi_rect_node *improve(const hunt *work, uint32_t rect, float estimate) {
    vxs_search *search = work->search;
    uint32_t number = (work->marks[rect] - work->first_mark) / 2;
    if (number >= search->rect_nodes.count) {
        number = (uint32_t)search->rect_nodes.count++;
        work->marks[rect] = work->first_mark + 2 * number;
    } else if (estimate >= search->rect_nodes.items[number].estimate) {
        return NULL;
    }
    vxsi_rect_node *node = &search->rect_nodes.items[number];
    node->rect = rect;
    node->estimate = estimate;
    return node;
}

VXSI_INLINE bool is_expanded(const hunt *work, uint32_t rect) {
    uint32_t mark = work->marks[rect];
    return mark & (mark >= work->first_mark);
}

VXSI_INLINE bool make_room(vxs_search *search, size_t nodes) {
    return vxsi_array_reserve(search->allocator, &search->rect_nodes, search->rect_nodes.count + nodes) &&
           vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + nodes);
}

/// Lists those of the first `count` portals that lead on. The first few are sifted without a branch.
VXSI_INLINE uint32_t list_ways_on(const hunt *work, const vxsi_portal *portals, uint32_t count, uint8_t *ways_on) {
    uint32_t listed = 0, number = 0;
#pragma GCC unroll 4
    for (; number < VXSI_PORTAL_PADDING; number++) {
        ways_on[listed] = (uint8_t)number;
        listed += (number < count) & !is_expanded(work, portals[number].to);
    }
    for (; number < count; number++) {
        ways_on[listed] = (uint8_t)number;
        listed += !is_expanded(work, portals[number].to);
    }
    return listed;
}

/// Returns the best node that it reaches, and puts the others in the heap.
VXSI_INLINE choice expand(const hunt *work, uint32_t number, uint32_t rect_number) {
    vxs_search *search = work->search;
    const vxs_graph *graph = work->graph;
    const vxsi_rect_node *from = &search->rect_nodes.items[number];
    const vxsi_rect *rect = &graph->rects[rect_number];
    const vxsi_portal *portals = graph->portals + rect->first_portal;
    const bool sees_slivers = (int)is_near(&work->zones[0], rect) | (int)is_near(&work->zones[1], rect);
    uint8_t ways_on[VXSI_MOST_PORTALS + 1];
    const uint32_t count =
        list_ways_on(work, portals, (uint32_t)vxsi_select(sees_slivers, rect->portals, rect->main_portals), ways_on);
    float sides[VXSI_WAYS];
    for (int axis = 0; axis < 2; axis++) {
        sides[axis + 2] = (float)(rect->corner[axis] - work->goal_cell[axis]) - work->goal_within[axis];
        sides[axis] = sides[axis + 2] + (float)rect->size[axis];
    }
    choice best = {.key = UINT64_MAX};
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_portal *portal = &portals[ways_on[index]];
        const uint32_t across = portal->way & 1, along = !across;
        __builtin_prefetch(graph->portals + graph->rects[portal->to].first_portal);
        const float line = sides[portal->way], low = sides[along + 2] + (float)portal->offset;
        const float entry = vxsi_entry_find(from->at[across], from->at[along], line, low, low + (float)portal->length);
        const float cost = from->cost + vxsi_length_of(line - from->at[across], entry - from->at[along]);
        float ahead = vxsi_length_of(line, entry);
        vxsi_rect_node *node = improve(work, portal->to, cost + ahead);
        if (!node)
            continue;
        node->parent = number;
        node->portal = rect->first_portal + ways_on[index];
        node->cost = cost;
        node->at[across] = line;
        node->at[along] = entry;
        node->bound =
            portal->to < graph->main_count ? landmark_bound(work, portal->to) : from->bound - (cost - from->cost);
        ahead = greater(ahead, node->bound);
        const uint32_t reached = (uint32_t)(node - search->rect_nodes.items);
        const uint64_t key = vxsi_heap_key(cost + work->weight * ahead, reached);
        if (best.key == UINT64_MAX) {
            best = (choice){key, reached, portal->to};
        } else if (key < best.key) {
            vxsi_heap_push(&search->heap, best.key);
            best = (choice){key, reached, portal->to};
        } else {
            vxsi_heap_push(&search->heap, key);
        }
    }
    return best;
}

/// Wide enough to hold the way from a sliver to a main rectangle.
static near_zone zone_round(const vxs_graph *graph, vxsi_spot spot, uint32_t rect) {
    if (rect < graph->main_count)
        return (near_zone){{-2 * VXSI_CELL_LIMIT, 0}, 0}; // Nowhere.
    return (near_zone){{vxsi_cell_of(spot.x), vxsi_cell_of(spot.z)}, (int32_t)graph->rects[rect].depth};
}

/// A main rectangle by a sliver: each has a neighbour that is less deep.
static uint32_t main_rect_by(const vxs_graph *graph, uint32_t rect) {
    while (rect >= graph->main_count) {
        const vxsi_portal *portal = graph->portals + graph->rects[rect].first_portal;
        while (graph->rects[portal->to].depth >= graph->rects[rect].depth)
            portal++;
        rect = portal->to;
    }
    return rect;
}

/// Makes a node of each source, and widens the first zone over all of their own.
static void add_sources(hunt *work, const vxsi_waypoint *goal) {
    vxs_search *search = work->search;
    near_zone *all = &work->zones[0];
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_source *source = &search->sources.items[index];
        const near_zone zone = zone_round(work->graph, source->spot, source->rect);
        if (all->radius == 0)
            *all = zone;
        for (int axis = 0; axis < 2 && zone.radius > 0; axis++)
            all->radius = vxsi_max(all->radius, zone.radius + __builtin_abs(zone.centre[axis] - all->centre[axis]));
        const float x = (float)(source->spot.x - goal->spot.x) / VXSI_CELL_UNITS;
        const float z = (float)(source->spot.z - goal->spot.z) / VXSI_CELL_UNITS;
        vxsi_rect_node *node = improve(work, source->rect, source->cost + vxsi_length_of(x, z));
        if (node) {
            *node = (vxsi_rect_node){node->rect, VXSI_NONE, index, source->cost, node->estimate, 0, {x, z}};
            vxsi_heap_push(&search->heap, vxsi_heap_key(node->estimate, (uint32_t)(node - search->rect_nodes.items)));
        }
    }
}

static void aim(hunt *work, const vxsi_waypoint *goal) {
    const vxs_graph *graph = work->graph;
    const int64_t place[] = {goal->spot.x, goal->spot.z};
    const uint32_t marked = main_rect_by(graph, goal->rect);
    const vxsi_rect *rect = &graph->rects[marked];
    float from_centre[2];
    for (int axis = 0; axis < 2; axis++) {
        work->goal_cell[axis] = vxsi_cell_of(place[axis]);
        work->goal_within[axis] = (float)(place[axis] & (VXSI_CELL_UNITS - 1)) / VXSI_CELL_UNITS;
        from_centre[axis] = (float)(2 * (work->goal_cell[axis] - rect->corner[axis]) + 1 - rect->size[axis]) / 2;
    }
    work->zones[1] = zone_round(graph, goal->spot, goal->rect);
    memcpy(&work->goal_distances, graph->landmarks[marked].distances, sizeof work->goal_distances);

    work->goal_slack = vxsi_length_of(from_centre[0], from_centre[1]);
    // Greed saves most on a long search, where its errors also average out.
    const vxsi_source *source = work->search->sources.items;
    const float cells = greater(landmark_bound(work, main_rect_by(graph, source->rect)),
                                vxsi_distance_between(source->spot, goal->spot));
    work->weight = lesser(1.03F + cells / 900, 1.35F);
}

void vxsi_rect_nodes_reset(vxs_search *search) {
    search->first_mark += 2 * (uint32_t)search->rect_nodes.count;
    search->rect_nodes.count = search->heap.count = 0;
    if (search->first_mark > UINT32_MAX / 2) {
        memset(search->marks, 0, search->graph->rect_count * sizeof *search->marks);
        search->first_mark = VXSI_FIRST_MARK;
    }
}

VXSI_INLINE bool find_corridor(vxs_search *search, const vxsi_waypoint *goal, uint32_t *last) {
    vxsi_rect_nodes_reset(search);
    hunt work = {.search = search, .graph = search->graph, .marks = search->marks, .first_mark = search->first_mark};
    if (!make_room(search, search->sources.count))
        return false;
    aim(&work, goal);
    add_sources(&work, goal);
    for (choice next = {.key = UINT64_MAX};;) {
        assert(next.key != UINT64_MAX || search->heap.count > 0);
        if (search->heap.count && search->heap.items[0] < next.key) {
            if (next.key != UINT64_MAX)
                search->heap.items[search->heap.count++] = next.key;
            next.node = (uint32_t)vxsi_heap_pop(&search->heap);
            next.rect = search->rect_nodes.items[next.node].rect;
        }
        if (next.rect == goal->rect) {
            *last = next.node;
            return true;
        }
        next.key = UINT64_MAX;
        if (work.marks[next.rect] & 1)
            continue;
        if (!make_room(search, VXSI_MOST_PORTALS))
            return false;
        work.marks[next.rect] |= 1;
        search->visited++;
        next = expand(&work, next.node, next.rect);
    }
}

VXSI_AVX2 static bool find_corridor_avx2(vxs_search *search, const vxsi_waypoint *goal, uint32_t *last) {
    return find_corridor(search, goal, last);
}

bool vxsi_corridor_find(vxs_search *search, const vxsi_waypoint *goal, uint32_t *last) {
    return vxsi_has_avx2() ? find_corridor_avx2(search, goal, last) : find_corridor(search, goal, last);
}
