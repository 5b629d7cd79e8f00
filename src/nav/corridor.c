// A* over the rectangles. Each is entered where the shortest line to the goal would cross the portal, so costs stay
// close to those of the taut route.
#include "base/real.h"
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
    float unit;       // The graph's landmark unit, or 0 if they are not used.
    float weight;
    near_zone zones[2];
} hunt;

/// A node that is reached but not in the heap, since it is most often the next one. None has a key of UINT64_MAX.
typedef struct choice {
    uint64_t key;
    uint32_t node, rect;
} choice;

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
    return (float)most[0] * work->unit - work->goal_slack;
}

/// In cells, from the centre of a rectangle.
VXSI_INLINE float off_centre(const vxsi_rect *rect, int32_t x, int32_t z) {
    return vxsi_length_of((float)(2 * (x - rect->corner[0]) + 1 - rect->size[0]) / 2,
                          (float)(2 * (z - rect->corner[1]) + 1 - rect->size[1]) / 2);
}

/// The bound for a rectangle that is no main one. `inherited` is that of the one before, less the way from it.
VXSI_INLINE float borrowed_bound(const hunt *work, uint32_t number, float inherited, bool is_mended) {
    if (!is_mended || number < work->graph->rect_count)
        return inherited;
    const vxsi_mended_rect *own = vxsi_graph_new_rect(work->graph, number);
    if (own->anchor == VXSI_NONE)
        return inherited;
    const vxsi_rect *rect = &own->rect;
    return landmark_bound(work, own->anchor) - off_centre(&work->graph->rects[own->anchor],
                                                          rect->corner[0] + rect->size[0] / 2,
                                                          rect->corner[1] + rect->size[1] / 2);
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
VXSI_INLINE choice expand(const hunt *work, uint32_t number, uint32_t rect_number, bool is_mended) {
    vxs_search *search = work->search;
    const vxs_graph *graph = work->graph;
    const vxsi_rect_node *from = &search->rect_nodes.items[number];
    const vxsi_rect *rect = is_mended ? vxsi_mended_graph_rect(graph, rect_number) : &graph->rects[rect_number];
    const vxsi_portal *portals = vxsi_rect_portals(rect);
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
        if (is_mended && !vxsi_portal_is_open(graph, rect, portal))
            continue;
        if (!is_mended || portal->to < graph->rect_count)
            __builtin_prefetch(vxsi_rect_portals(&graph->rects[portal->to]));
        const float line = sides[portal->way], low = sides[along + 2] + (float)portal->offset;
        const float entry =
            vxsi_entry_find(from->at.at[across], from->at.at[along], line, low, low + (float)portal->length);
        const float cost = from->cost + vxsi_length_of(line - from->at.at[across], entry - from->at.at[along]);
        float ahead = vxsi_length_of(line, entry);
        vxsi_rect_node *node = improve(work, portal->to, cost + ahead);
        if (!node)
            continue;
        node->parent = number;
        node->portal = ways_on[index];
        node->cost = cost;
        node->at.at[across] = line;
        node->at.at[along] = entry;
        node->bound = portal->to < graph->main_count
                          ? landmark_bound(work, portal->to)
                          : borrowed_bound(work, portal->to, from->bound - (cost - from->cost), is_mended);
        ahead = vxsi_fmaxf(ahead, node->bound);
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
    const uint32_t depth = rect < graph->main_count ? 0 : vxsi_graph_rect_shape(graph, rect)->depth;
    if (!depth)
        return (near_zone){{-2 * VXSI_CELL_LIMIT, 0}, 0}; // Nowhere.
    return (near_zone){{vxsi_cell_of(spot.x), vxsi_cell_of(spot.z)}, (int32_t)depth};
}

/// The static main rectangle whose landmarks serve for any other; or VXSI_NONE.
static uint32_t anchor_of(const vxs_graph *graph, uint32_t rect) {
    rect = vxsi_main_rect_by(graph, rect);
    return rect < graph->rect_count ? rect : vxsi_graph_new_rect(graph, rect)->anchor;
}

/// Widens the first zone over those of all the sources.
static void cover_sources(hunt *work) {
    const vxs_search *search = work->search;
    near_zone *all = &work->zones[0];
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *source = &search->sources.items[index];
        const near_zone zone = zone_round(work->graph, source->spot, source->rect);
        if (all->radius == 0)
            *all = zone;
        for (int axis = 0; axis < 2 && zone.radius > 0; axis++)
            all->radius = vxsi_max(all->radius, zone.radius + __builtin_abs(zone.centre[axis] - all->centre[axis]));
    }
}

static void add_sources(hunt *work, const vxsi_waypoint *goal) {
    vxs_search *search = work->search;
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *source = &search->sources.items[index];
        const float x = (float)(source->spot.x - goal->spot.x) / VXSI_CELL_UNITS;
        const float z = (float)(source->spot.z - goal->spot.z) / VXSI_CELL_UNITS;
        vxsi_rect_node *node = improve(work, source->rect, source->cost + vxsi_length_of(x, z));
        if (node) {
            *node = (vxsi_rect_node){node->rect, VXSI_NONE, index, source->cost, node->estimate, 0, {{x, z}}};
            vxsi_heap_push(&search->heap, vxsi_heap_key(node->estimate, (uint32_t)(node - search->rect_nodes.items)));
        }
    }
}

/// Returns about the least that the route can be, in cells.
static float aim(hunt *work, const vxsi_waypoint *goal, vxsi_corridor *corridor) {
    const vxs_graph *graph = work->graph;
    const int64_t place[] = {goal->spot.x, goal->spot.z};
    for (int axis = 0; axis < 2; axis++) {
        work->goal_cell[axis] = vxsi_cell_of(place[axis]);
        work->goal_within[axis] = (float)(place[axis] & (VXSI_CELL_UNITS - 1)) / VXSI_CELL_UNITS;
    }
    work->zones[1] = zone_round(graph, goal->spot, goal->rect);
    const vxsi_outset *source = work->search->sources.items;
    const uint32_t start = anchor_of(graph, source->rect), marked = anchor_of(graph, goal->rect);
    if (marked != VXSI_NONE) {
        memcpy(&work->goal_distances, graph->landmarks[marked].distances, sizeof work->goal_distances);
        work->goal_slack = off_centre(&graph->rects[marked], work->goal_cell[0], work->goal_cell[1]);
        work->unit = graph->landmark_unit;
    }
    const float straight = vxsi_distance_between(source->spot, goal->spot);
    float cells = start == VXSI_NONE ? straight : vxsi_fmaxf(landmark_bound(work, start), straight);
    if (marked == VXSI_NONE || cells >= corridor->trust) {
        work->unit = corridor->trust = 0;
        cells = straight;
    }
    // Greed saves most on a long search, where its errors also average out.
    work->weight = vxsi_fminf(1.03F + cells / 900, 1.35F);
    return cells;
}

void vxsi_rect_nodes_reset(vxs_search *search) {
    search->first_mark += 2 * (uint32_t)search->rect_nodes.count;
    search->rect_nodes.count = search->heap.count = 0;
    if (search->first_mark > UINT32_MAX / 2) {
        memset(search->marks.items, 0, search->marks.count * sizeof *search->marks.items);
        search->first_mark = VXSI_FIRST_MARK;
    }
}

/// Asks the sheets, unless it is known already.
static vxs_status make_sure(vxs_search *search, vxsi_corridor *corridor) {
    const vxs_status status = corridor->is_reachable ? VXS_OK : vxsi_goals_reach(search);
    corridor->is_reachable = status == VXS_OK;
    return status;
}

/// With mends, it asks whether the goal can be reached only once it has taken longer than most searches do.
/// Gives no node if it runs out of rectangles.
VXSI_INLINE vxs_status find_corridor(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor,
                                     bool is_mended) {
    if (!corridor->is_begun)
        vxsi_rect_nodes_reset(search);
    hunt work = {
        .search = search, .graph = search->graph, .marks = search->marks.items, .first_mark = search->first_mark};
    if (!make_room(search, search->sources.count))
        return VXS_NO_MEMORY;
    const float cells = aim(&work, goal, corridor);
    cover_sources(&work);
    if (!corridor->is_begun) {
        corridor->patience = 48 + (uint32_t)(cells / 4);
        add_sources(&work, goal);
    }
    if (corridor->sees_all)
        work.zones[1] = (near_zone){{0, 0}, 2 * VXSI_CELL_LIMIT};
    corridor->last = VXSI_NONE;
    corridor->is_begun = false;
    for (choice next = {.key = UINT64_MAX}; !is_mended || next.key != UINT64_MAX || search->heap.count;) {
        if (VXSI_UNLIKELY(search->visited >= search->limit)) {
            if (next.key != UINT64_MAX)
                vxsi_heap_push(&search->heap, next.key);
            corridor->is_begun = true;
            return VXS_IN_PROGRESS;
        }
        if (search->heap.count && search->heap.items[0] < next.key) {
            if (next.key != UINT64_MAX)
                search->heap.items[search->heap.count++] = next.key;
            next.node = (uint32_t)vxsi_heap_pop(&search->heap);
            next.rect = search->rect_nodes.items[next.node].rect;
        }
        if (next.rect == goal->rect) {
            corridor->last = next.node;
            return VXS_OK;
        }
        next.key = UINT64_MAX;
        if (work.marks[next.rect] & 1)
            continue;
        if (!make_room(search, VXSI_MOST_PORTALS))
            return VXS_NO_MEMORY;
        const vxs_status status = is_mended && --corridor->patience == 0 ? make_sure(search, corridor) : VXS_OK;
        if (status != VXS_OK)
            return status;
        work.marks[next.rect] |= 1;
        search->visited++;
        next = expand(&work, next.node, next.rect, is_mended);
    }
    return make_sure(search, corridor);
}

/// A change may leave only a way through slivers, which had been chosen as ways that are never needed.
VXSI_INLINE vxs_status find_in_any_graph(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor) {
    if (!search->graph->mends)
        return find_corridor(search, goal, corridor, false);
    for (;; corridor->sees_all = true) {
        const vxs_status status = find_corridor(search, goal, corridor, true);
        if (status != VXS_OK || corridor->last != VXSI_NONE)
            return status;
        assert(!corridor->sees_all);
    }
}

VXSI_AVX2 static vxs_status find_corridor_avx2(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor) {
    return find_in_any_graph(search, goal, corridor);
}

vxs_status vxsi_corridor_find(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor) {
    return vxsi_has_avx2() ? find_corridor_avx2(search, goal, corridor) : find_in_any_graph(search, goal, corridor);
}
