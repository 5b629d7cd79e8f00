// What lies round each end of a portal, so that straightening knows which turns of a route are worth a second look.
#include "nav/draft.h"

/// For each side of a rectangle, a bit for each cell that a portal leaves from.
typedef struct openings {
    uint32_t any[VXSI_WAYS], to_main[VXSI_WAYS];
} openings;

static openings find_openings(const vxsi_rect *rect) {
    openings found = {0};
    for (uint32_t number = 0; number < rect->portals; number++) {
        const vxsi_portal *portal = vxsi_rect_portals(rect) + number;
        found.any[portal->way] |= vxsi_portal_cells(portal);
        found.to_main[portal->way] |= number < rect->main_portals ? vxsi_portal_cells(portal) : 0;
    }
    return found;
}

/// What a rectangle meets next to the end of a portal on its side `way`. `beyond` is the first cell past that end, and
/// `sideways` leads there. If the side ends too, it is the step round the rectangle's own corner that tells.
static vxsi_corner look_past(const vxsi_rect *rect, const openings *open, uint32_t way, uint32_t sideways,
                             int32_t beyond) {
    uint32_t bit = (uint32_t)(beyond - rect->corner[sideways & 1]), side = way;
    if (bit >= rect->size[sideways & 1]) {
        side = sideways;
        bit = way < VXSI_WEST ? rect->size[way & 1] - 1U : 0;
    }
    return (vxsi_corner)(VXSI_AT_WALL - (open->any[side] >> bit & 1) - (open->to_main[side] >> bit & 1));
}

static void mark_portal(const vxs_graph *graph, const openings *open, uint32_t from, vxsi_portal *portal) {
    const vxsi_rect *rect = &graph->rects[from], *next = &graph->rects[portal->to];
    const uint32_t along = ~portal->way & 1;
    const int32_t start = vxsi_portal_start(rect, portal);
    uint32_t corners = 0;
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t sideways = end ? along : along ^ 2;
        const int32_t beyond = end ? start + portal->length : start - 1;
        const vxsi_corner near = look_past(rect, &open[from], portal->way, sideways, beyond);
        const vxsi_corner far = look_past(next, &open[portal->to], portal->way ^ 2U, sideways, beyond);
        corners |= (near > far ? near : far) << 2 * end;
    }
    portal->corners = corners & 15;
}

typedef struct marking {
    const vxs_graph *graph;
    openings *open; // By main rectangle.
} marking;

static vxs_status open_rects(void *data, uint32_t index, uint32_t worker) {
    const marking *work = data;
    const vxsi_range own = vxsi_main_task(work->graph, index);
    (void)worker;
    for (uint32_t rect = own.first; rect < own.end; rect++)
        work->open[rect] = find_openings(&work->graph->rects[rect]);
    return VXS_OK;
}

// The portals of slivers, and one-way ones, stay VXSI_IN_OPEN, which is always looked at again.
static vxs_status mark_rects(void *data, uint32_t index, uint32_t worker) {
    const marking *work = data;
    const vxs_graph *graph = work->graph;
    const vxsi_range own = vxsi_main_task(graph, index);
    (void)worker;
    for (uint32_t rect = own.first; rect < own.end; rect++) {
        vxsi_portal *portal = (vxsi_portal *)vxsi_rect_portals(&graph->rects[rect]);
        for (const vxsi_portal *end = portal + graph->rects[rect].main_portals; portal < end; portal++)
            if (portal->two_way)
                mark_portal(graph, work->open, rect, portal);
    }
    return VXS_OK;
}

vxs_status vxsi_corners_mark(vxsi_draft *draft, vxsi_stage stage) {
    const vxs_graph *graph = draft->graph;
    marking work = {graph, vxsi_allocate(&graph->allocator, graph->main_count, sizeof *work.open)};
    if (!work.open)
        return VXS_NO_MEMORY;
    const uint32_t tasks = vxsi_main_tasks(graph);
    vxs_status status = vxsi_run_tasks(draft->runtime, open_rects, &work, tasks, vxsi_stage_part(stage, 0, 2));
    if (status == VXS_OK)
        status = vxsi_run_tasks(draft->runtime, mark_rects, &work, tasks, vxsi_stage_part(stage, 1, 2));
    vxsi_release(&graph->allocator, work.open);
    return status;
}
