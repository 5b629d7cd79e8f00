// Landmarks: each rectangle's walking distance from a few far spots of its island. Two rectangles are at least as far
// apart as any of their distances differ, which on a winding map says far more than the straight line.
#include "base/heap.h"
#include "nav/graph.h"

enum { SMALLEST_ISLAND = 16 }; // Rectangles. A search of fewer is short anyway.

/// A portal, taken either way. Places are in cells, from the centre of the rectangle that it leaves.
typedef struct edge {
    uint32_t to;
    uint32_t across; // The axis that it crosses.
    float line, low, high;
    float centre[2]; // Of `to`.
} edge;

/// The shortest way found to a rectangle: to its last corner, and straight on from there.
typedef struct visit {
    float distance; // To the centre.
    float to_corner;
    float corner[2]; // From the centre.
    float nearest;   // The distance from the nearest landmark so far.
    uint32_t island; // Its first rectangle.
    bool is_done;
} visit;

typedef struct survey {
    vxs_graph *graph;
    uint32_t *first_edge; // By rectangle, and one more.
    edge *edges;
    visit *visits;
    uint32_t *farthest; // By island: its next landmark, or VXSI_NONE if it has none.
    vxsi_heap heap;
} survey;

static float from_centre(const vxsi_rect *rect, uint32_t axis, int32_t half_cells) {
    return (float)(half_cells - 2 * rect->corner[axis] - rect->size[axis]) / 2;
}

static void add_edge(survey *work, uint32_t from, uint32_t to, const vxsi_rect *owner, const vxsi_portal *portal) {
    const uint32_t place = --work->first_edge[from];
    if (!work->edges)
        return;
    const vxsi_rect *rect = &work->graph->rects[from], *next = &work->graph->rects[to];
    const uint32_t across = portal->way & 1;
    const float low = from_centre(rect, !across, 2 * vxsi_portal_start(owner, portal));
    work->edges[place] = (edge){to,
                                across,
                                from_centre(rect, across, 2 * vxsi_rect_side(owner, portal->way)),
                                low,
                                low + (float)portal->length,
                                {from_centre(rect, 0, 2 * next->corner[0] + next->size[0]),
                                 from_centre(rect, 1, 2 * next->corner[1] + next->size[1])}};
}

/// Moves each rectangle's `first_edge` down over its edges, and writes them if there is a place for them yet.
/// A one-way portal counts both ways, or the differences could overstate a route that takes it.
static void pass_edges(survey *work) {
    const vxs_graph *graph = work->graph;
    for (uint32_t from = 0; from < graph->main_count; from++) {
        const vxsi_rect *rect = &graph->rects[from];
        for (uint32_t number = 0; number < rect->main_portals; number++) {
            const vxsi_portal *portal = &graph->portals[rect->first_portal + number];
            add_edge(work, from, portal->to, rect, portal);
            if (!portal->two_way)
                add_edge(work, portal->to, from, rect, portal);
        }
    }
}

static bool list_edges(survey *work) {
    pass_edges(work);
    uint32_t total = 0;
    for (uint32_t rect = 0; rect <= work->graph->main_count; rect++)
        work->first_edge[rect] = total -= work->first_edge[rect];
    work->edges = vxsi_allocate(&work->graph->allocator, total, sizeof *work->edges);
    if (!work->edges || !vxsi_array_reserve(&work->graph->allocator, &work->heap, (size_t)total + 1))
        return false;
    pass_edges(work);
    return true;
}

/// The way on from a rectangle to the next one's centre: straight, if that passes the portal; else round its end.
VXSI_INLINE visit cross(visit from, const edge *way) {
    const uint32_t across = way->across, along = !across;
    const float before = __builtin_fabsf(way->line - from.corner[across]);
    const float after = __builtin_fabsf(way->centre[across] - way->line);
    const float straight = from.corner[along] + (way->centre[along] - from.corner[along]) * before / (before + after);
    const float entry = straight < way->low ? way->low : straight > way->high ? way->high : straight;
    if (entry != straight || (way->line - from.corner[across]) * (way->centre[across] - way->line) < 0) {
        from.to_corner += vxsi_length_of(before, entry - from.corner[along]);
        from.corner[across] = way->line;
        from.corner[along] = entry;
    }
    from.corner[0] -= way->centre[0];
    from.corner[1] -= way->centre[1];
    from.distance = from.to_corner + vxsi_length_of(from.corner[0], from.corner[1]);
    return from;
}

/// Dijkstra's algorithm over one island. Returns how many rectangles it has.
static uint32_t spread(survey *work, uint32_t landmark, uint32_t island) {
    visit *visits = work->visits;
    uint32_t count = 0;
    visits[landmark] = (visit){.nearest = visits[landmark].nearest};
    vxsi_heap_push(&work->heap, vxsi_heap_key(0, landmark));
    while (work->heap.count) {
        const uint32_t rect = (uint32_t)vxsi_heap_pop(&work->heap);
        if (visits[rect].is_done)
            continue;
        visits[rect].is_done = true;
        visits[rect].island = island;
        count++;
        for (const edge *way = work->edges + work->first_edge[rect]; way < work->edges + work->first_edge[rect + 1];
             way++) {
            visit *next = &visits[way->to];
            if (next->is_done)
                continue;
            const visit found = cross(visits[rect], way);
            if (found.distance < next->distance) {
                *next = (visit){found.distance, found.to_corner, {found.corner[0], found.corner[1]}, next->nearest, 0,
                                false};
                vxsi_heap_push(&work->heap, vxsi_heap_key(found.distance, way->to));
            }
        }
    }
    return count;
}

/// Stores the distances of one round, and chooses each island's next landmark: the farthest from all so far.
static void record(survey *work, uint32_t landmark) {
    vxs_graph *graph = work->graph;
    for (uint32_t rect = 0; rect < graph->main_count; rect++) {
        visit *at = &work->visits[rect];
        uint32_t *farthest = &work->farthest[at->island];
        if (*farthest == VXSI_NONE)
            continue;
        const float units = at->distance / graph->landmark_unit + 0.5F;
        graph->landmarks[rect].distances[landmark] = (int16_t)(units < INT16_MAX ? units : INT16_MAX);
        at->nearest = at->distance < at->nearest ? at->distance : at->nearest;
        at->distance = __builtin_inff();
        at->is_done = false;
        if (rect == at->island || at->nearest > work->visits[*farthest].nearest)
            *farthest = rect;
    }
}

static void measure(survey *work) {
    vxs_graph *graph = work->graph;
    float longest = 0;
    for (uint32_t rect = 0; rect < graph->main_count; rect++)
        work->visits[rect] = (visit){.distance = __builtin_inff(), .nearest = __builtin_inff()};
    // Each island's first rectangle is at its northern edge, which is far enough out for the first landmark.
    for (uint32_t rect = 0; rect < graph->main_count; rect++) {
        bool is_first = !work->visits[rect].is_done;
        work->farthest[rect] = is_first && spread(work, rect, rect) >= SMALLEST_ISLAND ? rect : VXSI_NONE;
        longest = work->visits[rect].distance > longest ? work->visits[rect].distance : longest;
    }
    graph->landmark_unit = 2 * (longest + 1) / INT16_MAX;
    record(work, 0);
    for (uint32_t landmark = 1; landmark < VXSI_LANDMARKS; landmark++) {
        for (uint32_t island = 0; island < graph->main_count; island++)
            if (work->farthest[island] != VXSI_NONE)
                spread(work, work->farthest[island], island);
        record(work, landmark);
    }
}

vxs_status vxsi_landmarks_measure(vxs_graph *graph) {
    const vxs_allocator *allocator = &graph->allocator;
    const size_t count = graph->main_count;
    survey work = {
        .graph = graph,
        .first_edge = vxsi_allocate_zeroed(allocator, count + 1, sizeof *work.first_edge),
        .visits = vxsi_allocate(allocator, count, sizeof *work.visits),
        .farthest = vxsi_allocate(allocator, count, sizeof *work.farthest),
    };
    graph->landmarks = vxsi_graph_allocate(graph, count, sizeof *graph->landmarks);
    const bool has_memory = work.first_edge && work.visits && work.farthest && graph->landmarks && list_edges(&work);
    if (has_memory) {
        memset(graph->landmarks, 0, count * sizeof *graph->landmarks);
        measure(&work);
    }
    void *parts[] = {work.first_edge, work.edges, work.visits, work.farthest, work.heap.items};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}
