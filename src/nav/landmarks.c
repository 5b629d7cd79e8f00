// Landmarks: each rectangle's walking distance from a few far spots of its island. Two rectangles are at least as far
// apart as any of their distances differ, which on a winding map says far more than the straight line.
#include "base/heap.h"
#include "base/real.h"
#include "nav/draft.h"

enum { SMALLEST_ISLAND = 16 }; // Rectangles. A search of fewer is short anyway.

// Each landmark is chosen far from those before it, so they are measured in rounds, and only a few side by side.
enum { LANES = 2, ROUNDS = VXSI_LANDMARKS / LANES };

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
    bool is_done;
} visit;

typedef struct island {
    vxsi_range rects;
    uint32_t landmarks[LANES]; // Of this round.
    float longest[LANES];      // Of the ways from them.
} island;

typedef struct survey {
    vxs_graph *graph;
    uint32_t *first_edge; // By rectangle, and one more.
    edge *edges;
    visit *visits; // By lane, then rectangle.
    VXSI_ARRAY(island) islands;
    uint32_t round;
} survey;

static float from_centre(const vxsi_rect *rect, uint32_t axis, int32_t half_cells) {
    return (float)(half_cells - 2 * rect->corner[axis] - rect->size[axis]) / 2;
}

static edge make_edge(const vxs_graph *graph, uint32_t from, uint32_t to, const vxsi_rect *owner,
                      const vxsi_portal *portal) {
    const vxsi_rect *rect = &graph->rects[from], *next = &graph->rects[to];
    const uint32_t across = portal->way & 1;
    const float low = from_centre(rect, !across, 2 * vxsi_portal_start(owner, portal));
    return (edge){to,
                  across,
                  from_centre(rect, across, 2 * vxsi_rect_side(owner, portal->way)),
                  low,
                  low + (float)portal->length,
                  {from_centre(rect, 0, 2 * next->corner[0] + next->size[0]),
                   from_centre(rect, 1, 2 * next->corner[1] + next->size[1])}};
}

/// A one-way portal counts both ways, or the differences could overstate a route that takes it. This moves each
/// rectangle's `first_edge` down over its ways back, and writes them if there is a place for them yet.
static void pass_ways_back(const survey *work, const vxsi_draft *draft) {
    const vxs_graph *graph = work->graph;
    for (size_t ledge = 0; ledge < draft->ledges.count; ledge++) {
        const uint32_t from = graph->rect_of_box[draft->ledges.items[ledge]];
        const vxsi_rect *rect = &graph->rects[from];
        const vxsi_portal *portal = vxsi_rect_portals(rect);
        for (const vxsi_portal *end = portal + rect->main_portals; portal < end; portal++) {
            if (portal->two_way)
                continue;
            const uint32_t place = --work->first_edge[portal->to];
            if (work->edges)
                work->edges[place] = make_edge(graph, portal->to, from, rect, portal);
        }
    }
}

/// Moves each rectangle's `first_edge` down over its own portals.
static vxs_status list_ways_on(void *data, uint32_t index, uint32_t worker) {
    const survey *work = data;
    const vxs_graph *graph = work->graph;
    const vxsi_range own = vxsi_main_task(graph, index);
    (void)worker;
    for (uint32_t from = own.first; from < own.end; from++) {
        const vxsi_rect *rect = &graph->rects[from];
        const vxsi_portal *portal = vxsi_rect_portals(rect);
        for (const vxsi_portal *end = portal + rect->main_portals; portal < end; portal++)
            work->edges[--work->first_edge[from]] = make_edge(graph, from, portal->to, rect, portal);
        graph->landmarks[from] = (vxsi_landmarks){0};
    }
    return VXS_OK;
}

static vxs_status list_edges(survey *work, const vxsi_draft *draft, vxsi_stage stage) {
    const vxs_graph *graph = work->graph;
    pass_ways_back(work, draft);
    uint32_t total = 0;
    for (uint32_t rect = 0; rect < graph->main_count; rect++)
        work->first_edge[rect] = total += graph->rects[rect].main_portals - work->first_edge[rect];
    work->first_edge[graph->main_count] = total;
    work->edges = vxsi_allocate(&graph->allocator, total, sizeof *work->edges);
    if (!work->edges)
        return VXS_NO_MEMORY;
    const vxs_status status = vxsi_run_tasks(draft->runtime, list_ways_on, work, vxsi_main_tasks(graph), stage);
    if (status == VXS_OK)
        pass_ways_back(work, draft);
    return status;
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

/// Dijkstra's algorithm, over one island in one lane.
static vxs_status spread(void *data, uint32_t index, uint32_t worker) {
    const survey *work = data;
    island *own = &work->islands.items[index / LANES];
    const uint32_t lane = index % LANES, *first_edge = work->first_edge;
    visit *visits = work->visits + (size_t)lane * work->graph->main_count;
    const size_t room = (size_t)(first_edge[own->rects.end] - first_edge[own->rects.first]) + 1;
    vxsi_heap heap = {vxsi_allocate(&work->graph->allocator, room, sizeof *heap.items), 0, room};
    (void)worker;
    if (!heap.items)
        return VXS_NO_MEMORY;
    for (uint32_t rect = own->rects.first; rect < own->rects.end; rect++)
        visits[rect] = (visit){.distance = rect == own->landmarks[lane] ? 0 : __builtin_inff()};
    float longest = 0;
    for (vxsi_heap_push(&heap, vxsi_heap_key(0, own->landmarks[lane])); heap.count;) {
        const uint32_t rect = (uint32_t)vxsi_heap_pop(&heap);
        const visit from = visits[rect];
        if (from.is_done)
            continue;
        visits[rect].is_done = true;
        longest = vxsi_fmaxf(longest, from.distance);
        for (const edge *way = work->edges + first_edge[rect]; way < work->edges + first_edge[rect + 1]; way++) {
            if (visits[way->to].is_done)
                continue;
            const visit found = cross(from, way);
            if (found.distance < visits[way->to].distance) {
                visits[way->to] = found;
                vxsi_heap_push(&heap, vxsi_heap_key(found.distance, way->to));
            }
        }
    }
    own->longest[lane] = longest;
    vxsi_release(&work->graph->allocator, heap.items);
    return VXS_OK;
}

/// In cells, from the nearest of the first `known` landmarks.
VXSI_INLINE float nearest_landmark(const vxs_graph *graph, uint32_t known, uint32_t rect) {
    int32_t least = INT16_MAX;
    for (uint32_t landmark = 0; landmark < known; landmark++)
        least = vxsi_min(least, graph->landmarks[rect].distances[landmark]);
    return known ? (float)least * graph->landmark_unit : __builtin_inff();
}

/// In cells: the least that the walk between two rectangles can be, by the first `known` landmarks.
VXSI_INLINE float least_walk(const vxs_graph *graph, uint32_t known, uint32_t a, uint32_t b) {
    int32_t most = 0;
    for (uint32_t landmark = 0; landmark < known; landmark++)
        most = vxsi_max(
            most, __builtin_abs(graph->landmarks[a].distances[landmark] - graph->landmarks[b].distances[landmark]));
    return vxsi_fmaxf((float)most * graph->landmark_unit,
                      vxsi_length_of((float)(graph->rects[a].corner[0] - graph->rects[b].corner[0]),
                                     (float)(graph->rects[a].corner[1] - graph->rects[b].corner[1])));
}

/// Each is the farthest from all so far. The very first is the island's first rectangle, at its northern edge.
static void choose_landmarks(const vxs_graph *graph, uint32_t known, island *own) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        float farthest = -1;
        for (uint32_t rect = own->rects.first; rect < own->rects.end; rect++) {
            float distance = nearest_landmark(graph, known, rect);
            for (uint32_t other = 0; other < lane && distance > farthest; other++)
                distance = vxsi_fminf(distance, least_walk(graph, known, own->landmarks[other], rect));
            if (distance > farthest) {
                farthest = distance;
                own->landmarks[lane] = rect;
            }
        }
    }
}

/// Stores an island's distances of this round, and readies it for the next.
static vxs_status record(void *data, uint32_t index, uint32_t worker) {
    const survey *work = data;
    const vxs_graph *graph = work->graph;
    island *own = &work->islands.items[index];
    const float per_cell = 1 / graph->landmark_unit;
    (void)worker;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const visit *visits = work->visits + (size_t)lane * graph->main_count;
        for (uint32_t rect = own->rects.first; rect < own->rects.end; rect++)
            graph->landmarks[rect].distances[work->round * LANES + lane] =
                (int16_t)vxsi_fminf(visits[rect].distance * per_cell + 0.5F, INT16_MAX);
    }
    if (work->round + 1 < ROUNDS)
        choose_landmarks(graph, (work->round + 1) * LANES, own);
    return VXS_OK;
}

/// No way on an island is over twice the longest from one spot of it.
static float choose_unit(const survey *work) {
    float longest = 0;
    for (size_t index = 0; index < work->islands.count; index++)
        longest = vxsi_fmaxf(longest, work->islands.items[index].longest[0]);
    return 2 * (longest + 1) / INT16_MAX;
}

static vxs_status run_round(survey *work, const vxs_runtime *runtime, vxsi_stage stage) {
    const uint32_t islands = (uint32_t)work->islands.count;
    const vxs_status status = vxsi_run_tasks(runtime, spread, work, islands * LANES, vxsi_stage_part(stage, 0, 2));
    if (status != VXS_OK)
        return status;
    if (work->round == 0)
        work->graph->landmark_unit = choose_unit(work);
    return vxsi_run_tasks(runtime, record, work, islands, vxsi_stage_part(stage, 1, 2));
}

static vxs_status measure(survey *work, const vxsi_draft *draft, vxsi_stage stage) {
    vxs_status status = list_edges(work, draft, vxsi_stage_part(stage, 0, ROUNDS + 1));
    for (size_t index = 0; index < draft->islands.count && status == VXS_OK; index++) {
        island next = {.rects = draft->islands.items[index]};
        if (next.rects.end - next.rects.first < SMALLEST_ISLAND)
            continue;
        choose_landmarks(work->graph, 0, &next);
        if (!vxsi_array_push(&work->graph->allocator, &work->islands, next))
            return VXS_NO_MEMORY;
    }
    for (; work->round < ROUNDS && status == VXS_OK; work->round++)
        status = run_round(work, draft->runtime, vxsi_stage_part(stage, work->round + 1, ROUNDS + 1));
    return status;
}

vxs_status vxsi_landmarks_measure(vxsi_draft *draft, vxsi_stage stage) {
    vxs_graph *graph = draft->graph;
    const vxs_allocator *allocator = &graph->allocator;
    const size_t count = graph->main_count;
    survey work = {
        .graph = graph,
        .first_edge = vxsi_allocate_zeroed(allocator, count + 1, sizeof *work.first_edge),
        .visits = vxsi_allocate(allocator, count, LANES * sizeof *work.visits),
    };
    graph->landmarks = vxsi_graph_allocate(graph, count, sizeof *graph->landmarks);
    const bool has_memory = work.first_edge && work.visits && graph->landmarks;
    const vxs_status status = has_memory ? measure(&work, draft, stage) : VXS_NO_MEMORY;
    void *parts[] = {work.first_edge, work.edges, work.visits, work.islands.items};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(allocator, parts[part]);
    return status;
}
