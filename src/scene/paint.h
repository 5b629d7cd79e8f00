// From a plan to the columns of one square: its ground, then air walls and water, then the hand edits.
#ifndef VXSI_PAINT_H
#define VXSI_PAINT_H

#include "scene/plan.h"

/// A square of cells anywhere, and at least all that reaches it.
typedef struct vxsi_sitting {
    int32_t x, z; // Its first cell.
    uint32_t shift;
    const vxsi_run *runs;
    size_t run_count;
    const uint32_t *edits; // In order.
    uint32_t edit_count;
    int32_t *touches; // For each of the edits, set to 1 if it touches anything. May be NULL.
} vxsi_sitting;

/// One worker's memory, reused from square to square. All zero is ready.
typedef struct vxsi_painter {
    vxsi_canvas canvas;
    vxsi_columns layer, spare;
    vxsi_pile pile;
    VXSI_ARRAY(vxsi_run) runs;
    VXSI_ARRAY(uint32_t) row_edits;
} vxsi_painter;

void vxsi_painter_release(const vxs_allocator *allocator, vxsi_painter *painter);

/// Fails with VXS_NO_MEMORY, or VXS_TOO_LARGE if there are more spans than a region holds.
vxs_status vxsi_paint(const vxs_allocator *allocator, const vxsi_plan *plan, const vxsi_sitting *sitting,
                      vxsi_painter *painter, vxsi_columns *columns);

#endif
