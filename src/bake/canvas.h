// A region being baked. Each triangle leaves a fragment in each cell that it crosses; they merge into spans only once
// all are in, because a span's flattest slope depends on where its top ends up.
#ifndef VXSI_CANVAS_H
#define VXSI_CANVAS_H

#include "world/grid.h"
#include "world/span.h"

typedef struct vxsi_fragment {
    int32_t bottom, top;
    uint32_t traits; // Those that it would have as a span of its own.
    uint32_t next;   // The cell's fragment before it; 0 if there is none.
} vxsi_fragment;

/// Cells past the last, for a vector to run into.
enum { VXSI_CANVAS_SPARE = 4 };

/// All zero is ready for vxsi_canvas_reset.
typedef struct vxsi_canvas {
    const vxs_allocator *allocator;
    uint32_t shift;                      // The side is 1 << shift.
    VXSI_ARRAY(uint32_t) latest;         // Each cell's last fragment.
    VXSI_ARRAY(vxsi_fragment) fragments; // The first is not used.
    VXSI_ARRAY(vxsi_span) pile;          // One cell's fragments, while they merge.
} vxsi_canvas;

/// False if there is no memory.
bool vxsi_canvas_reset(const vxs_allocator *allocator, vxsi_canvas *canvas, uint32_t shift);
void vxsi_canvas_release(const vxs_allocator *allocator, vxsi_canvas *canvas);

/// Makes room for `more` fragments. False if there is no memory, or they could not be numbered.
VXSI_INLINE bool vxsi_canvas_reserve(vxsi_canvas *canvas, size_t more) {
    size_t total = canvas->fragments.count + more;
    return total <= INT32_MAX && vxsi_array_reserve(canvas->allocator, &canvas->fragments, total);
}

VXSI_INLINE void vxsi_canvas_add(vxsi_canvas *canvas, uint32_t cell, int32_t bottom, int32_t top, uint32_t traits) {
    canvas->fragments.items[canvas->fragments.count] = (vxsi_fragment){bottom, top, traits, canvas->latest.items[cell]};
    canvas->latest.items[cell] = (uint32_t)canvas->fragments.count++;
}

/// Fails with VXS_NO_MEMORY, or VXS_TOO_LARGE if there are more spans than a region holds.
vxs_status vxsi_canvas_merge(vxsi_canvas *canvas, const vxsi_grid *grid, vxsi_columns *columns);

#endif
