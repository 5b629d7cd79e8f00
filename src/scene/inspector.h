// Looks in one lot for what the grid has spoilt for an agent: openings that it closed, and stairs that it cannot climb.
// What it finds depends on that lot's inputs and on those of the eight round it, and on nothing else.
#ifndef VXSI_INSPECTOR_H
#define VXSI_INSPECTOR_H

#include "collide/rule.h"
#include "scene/finding.h"
#include "scene/paint.h"
#include "world/world.h"

/// A triangle near the lot. Its x and z are cells from the lot's corner, and its y is height steps.
typedef struct vxsi_face {
    double corners[3][3];
    vxsi_extent cells; // Likewise from the corner.
    vxsi_run run;
    bool is_upright;
} vxsi_face;

typedef struct vxsi_flat {
    double x, z;
} vxsi_flat;

typedef struct vxsi_stroke {
    vxsi_flat from, to;
} vxsi_stroke;

/// A straight way between triangles that is wide enough for the agent, but not by much.
typedef struct vxsi_narrows {
    vxsi_flat middle, way;
    double width;
    int32_t floor;
} vxsi_narrows;

/// One worker's memory, reused from lot to lot. All zero is ready.
typedef struct vxsi_inspector {
    VXSI_ARRAY(vxsi_face) faces;
    VXSI_ARRAY(uint32_t) edits, row_faces, block_faces;
    VXSI_ARRAY(vxsi_run) runs;
    VXSI_ARRAY(int32_t) levels;
    VXSI_ARRAY(vxsi_flat) posts;
    VXSI_ARRAY(vxsi_stroke) strokes;
    VXSI_ARRAY(vxsi_narrows) narrows;
    vxsi_columns window;
} vxsi_inspector;

void vxsi_inspector_release(const vxs_allocator *allocator, vxsi_inspector *inspector);

typedef struct vxsi_inspection {
    const vxs_allocator *allocator;
    const vxsi_plan *plan;
    const vxsi_lot *lot;
    const vxsi_columns *columns; // The lot's.
    const vxsi_view *view;       // Has the materials.
    const vxsi_walker *walker;
    double radius; // Cells.
    vxsi_inspector *scratch;
    vxsi_painter *painter;
    vxsi_encoder *encoder;
    vxsi_findings *findings; // They are replaced.
    // The rest starts as zero.
    bool has_gathered, has_window;
    vxs_region window; // Its first cell, from the lot's corner.
} vxsi_inspection;

/// Fails as vxsi_paint does.
vxs_status vxsi_inspect(vxsi_inspection *self);

/// Lists the faces and the edits near the lot, once. False if there is no memory.
bool vxsi_inspection_gather(vxsi_inspection *self);

/// Paints into `scratch->window` a tile that has 12 cells or more on each side of (x, z), which is at most 8 cells out
/// of the lot.
vxs_status vxsi_inspection_paint(vxsi_inspection *self, int32_t x, int32_t z);

/// Notes a finding whose cells count from the lot's corner.
vxs_status vxsi_inspection_note(const vxsi_inspection *self, vxsi_finding finding);

/// Lists the narrows at the ends of the lot's upright faces. False if there is no memory.
bool vxsi_narrows_find(vxsi_inspection *self);

/// How far a narrows' way is clear on each side of its middle, in cells.
VXSI_INLINE double vxsi_narrows_reach(const vxsi_inspection *self) {
    return 2 * self->radius + 2;
}

vxs_status vxsi_openings_inspect(vxsi_inspection *self);
vxs_status vxsi_stairs_inspect(vxsi_inspection *self);

/// The gap over a span of a plain column that ends at `end`. Water is no ceiling.
VXSI_INLINE vxsi_gap vxsi_gap_over(const vxsi_span *span, const vxsi_span *end) {
    const vxsi_span *above = span + 1;
    while (above < end && vxsi_traits_layer(above->traits) == VXS_LAYER_WATER)
        above++;
    return (vxsi_gap){span->top, above < end ? above->bottom : VXSI_SKY, span->traits};
}

#endif
