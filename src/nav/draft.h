// The stages of a build that follow the rectangles and portals. Their tasks are cut by the world alone, so the graph
// is the same for any number of workers.
#ifndef VXSI_DRAFT_H
#define VXSI_DRAFT_H

#include "base/jobs.h"
#include "nav/graph.h"

/// Rectangles with consecutive numbers.
typedef struct vxsi_range {
    uint32_t first, end;
} vxsi_range;

VXSI_INLINE bool vxsi_range_holds(vxsi_range range, uint32_t rect) {
    return rect - range.first < range.end - range.first;
}

/// Until vxsi_rects_order, a rectangle has the number of its box, and its portals and depth are kept here.
typedef struct vxsi_draft {
    vxs_graph *graph;
    const vxs_runtime *runtime;
    vxsi_range *regions;
    vxsi_portal *portals;           // With gaps between regions.
    uint32_t *depths;               // By rectangle.
    VXSI_ARRAY(uint32_t) ledges;    // The rectangles that a one-way portal leaves.
    uint32_t *island_of;            // By component: the first of those that portals join it to, taken either way.
    VXSI_ARRAY(vxsi_range) islands; // The main rectangles of each, once they are in order.
} vxsi_draft;

enum { VXSI_TASK_RECTS = 2048 };

/// How many tasks the main rectangles make.
VXSI_INLINE uint32_t vxsi_main_tasks(const vxs_graph *graph) {
    return (graph->main_count + VXSI_TASK_RECTS - 1) / VXSI_TASK_RECTS;
}

VXSI_INLINE vxsi_range vxsi_main_task(const vxs_graph *graph, uint32_t index) {
    const uint32_t first = index * VXSI_TASK_RECTS, end = first + VXSI_TASK_RECTS;
    return (vxsi_range){first, end < graph->main_count ? end : graph->main_count};
}

/// One of `count` equal parts of a stage.
VXSI_INLINE vxsi_stage vxsi_stage_part(vxsi_stage whole, uint32_t index, uint32_t count) {
    const double each = (whole.to - whole.from) / count;
    return (vxsi_stage){whole.from + each * index, index + 1 < count ? whole.from + each * (index + 1) : whole.to};
}

// In order. Each fails only with VXS_NO_MEMORY or VXS_CANCELLED.

vxs_status vxsi_components_label(vxsi_draft *draft);
vxs_status vxsi_slivers_choose(vxsi_draft *draft, vxsi_stage stage);
vxs_status vxsi_rects_order(vxsi_draft *draft, vxsi_stage stage);
vxs_status vxsi_corners_mark(vxsi_draft *draft, vxsi_stage stage);
vxs_status vxsi_landmarks_measure(vxsi_draft *draft, vxsi_stage stage);

#endif
