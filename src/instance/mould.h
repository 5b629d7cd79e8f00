// The spans of a type of piece at one angle, round the origin. Every piece of that type and angle shares them.
#ifndef VXSI_MOULD_H
#define VXSI_MOULD_H

#include "instance/prefab.h"

typedef struct vxsi_type vxsi_type;

/// Cells of one row, both ends included. VXSI_NO_ROW has none.
typedef struct vxsi_row {
    int32_t first, last;
} vxsi_row;

#define VXSI_NO_ROW ((vxsi_row){VXSI_SKY, VXSI_ABYSS})

VXSI_INLINE size_t vxsi_count_rows(vxsi_extent cells) {
    return cells.min_z <= cells.max_z ? (size_t)(cells.max_z - cells.min_z + 1) : 0;
}

/// Writes each row's first and last column that has spans. `starts` are as in a stamp.
void vxsi_rows_trace(vxsi_extent cells, const uint32_t *starts, vxsi_row *rows);

/// It has a span at least, and never changes.
typedef struct vxsi_mould {
    vxsi_count count;
    vxs_allocator allocator;
    size_t bytes;
    vxsi_extent cells; // The box round its spans,
    int32_t bottom, top;
    uint64_t bulk; // and the sum of their heights.
    vxsi_row *rows;
    uint32_t *starts;
    vxsi_span *spans; // Their materials are indices into the prefab's.
} vxsi_mould;

/// Bakes, fills and touches up. Fails as a bake does, and with VXS_INVALID if no span is left.
vxs_status vxsi_mould_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_type *type, vxsi_turn turn,
                           const vxsi_mould **mould, vxs_error *error);

/// The same spans, so many quarter turns further. NULL if there is no memory.
const vxsi_mould *vxsi_mould_turn(const vxs_allocator *allocator, const vxsi_mould *mould, uint32_t quarters);

/// NULL is ignored.
void vxsi_mould_release(const vxsi_mould *mould);

/// The cell lies in its box.
VXSI_INLINE const vxsi_span *vxsi_mould_spans(const vxsi_mould *mould, int32_t x, int32_t z, uint32_t *count) {
    const vxsi_extent cells = mould->cells;
    const uint32_t *start = &mould->starts[(z - cells.min_z) * (cells.max_x - cells.min_x + 1) + (x - cells.min_x)];
    *count = start[1] - start[0];
    return mould->spans + start[0];
}

/// A point or a way that has the grid's axes, turned about the upright one.
VXSI_INLINE vxs_point vxsi_point_turn(vxs_point point, int32_t sine, int32_t cosine) {
    return (vxs_point){(point.x * cosine + point.z * sine) / VXSI_TRIG_ONE, point.y,
                       (point.z * cosine - point.x * sine) / VXSI_TRIG_ONE};
}

// mould_edits.c

/// Applies a type's hand edits, turned as the stamp's triangles were. The stamp's box may be left too large.
/// Fails with VXS_INVALID, VXS_TOO_LARGE or VXS_NO_MEMORY.
vxs_status vxsi_stamp_touch_up(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_type *type,
                               vxsi_turn turn, vxsi_stamp *stamp, vxs_error *error);

#endif
