// A region being baked. Each triangle leaves a fragment in each cell that it crosses, and those merge into spans.
#ifndef VXSI_CANVAS_H
#define VXSI_CANVAS_H

#include "world/grid.h"
#include "world/span.h"

typedef struct vxsi_fragment {
    vxsi_span span;
    union {
        uint32_t cell; // As it is drawn: z * side + x.
        uint32_t next; // Once it is merged: the span above it in its cell, or 0.
    };
} vxsi_fragment;

/// All zero is ready for vxsi_canvas_reset.
typedef struct vxsi_canvas {
    const vxs_allocator *allocator;
    uint32_t shift;                      // The side is 1 << shift.
    VXSI_ARRAY(vxsi_fragment) fragments; // The first is not drawn: it lies above all, and ends every cell's chain.
    VXSI_ARRAY(vxsi_fragment) buried;    // Faces that may yet prove to be the flattest near their span's top.
} vxsi_canvas;

/// False if there is no memory.
bool vxsi_canvas_reset(const vxs_allocator *allocator, vxsi_canvas *canvas, uint32_t shift);
void vxsi_canvas_release(const vxs_allocator *allocator, vxsi_canvas *canvas);

/// Makes room for `more` fragments. False if there is no memory, or they could not be numbered.
VXSI_INLINE bool vxsi_canvas_reserve(vxsi_canvas *canvas, size_t more) {
    size_t total = canvas->fragments.count + more;
    return total <= INT32_MAX && vxsi_array_reserve(canvas->allocator, &canvas->fragments, total);
}

/// Uses up the fragments. Fails with VXS_NO_MEMORY, or VXS_TOO_LARGE if there are more spans than a region holds.
vxs_status vxsi_canvas_merge(vxsi_canvas *canvas, const vxsi_grid *grid, vxsi_columns *columns);

#endif
