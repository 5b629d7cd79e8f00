// An object on one grid: the cells that it covers, and its spans there.
#ifndef VXSI_FIGURE_H
#define VXSI_FIGURE_H

#include "bake/pile.h"
#include "instance/record.h"
#include "world/overlay.h"

enum {
    VXSI_PRISM_CELLS_LIMIT = 2048, // Across a box or a cylinder,
    VXSI_STAMP_CELLS_LIMIT = 1024, // and a turned prefab.
};

/// Cells of one row, both ends included. VXSI_NO_ROW has none.
typedef struct vxsi_row {
    int32_t first, last;
} vxsi_row;

#define VXSI_NO_ROW ((vxsi_row){VXSI_SKY, VXSI_ABYSS})

/// It never changes, so copies of an instance share it. Moving an object makes a new one.
typedef struct vxsi_figure {
    vxsi_count count;
    vxsi_record record; // It has its own copy of the names, and holds the prefab.
    uint64_t record_hash;
    uint64_t volume_hash; // Of the cells, heights and names of a gate, a zone or a link.
    size_t bytes;
    vxsi_extent cells; // It may be VXSI_NO_EXTENT.
    vxsi_row *rows;    // From the first row of `cells`.
    vxsi_span span;    // Of a box or a cylinder, in each of its cells.
    uint32_t *starts;  // For a prefab, as in vxsi_columns, over the box of `cells`. Else NULL.
    vxsi_span *spans;
    int32_t sine, cosine;
    uint32_t material_count;
    uint16_t *materials;
} vxsi_figure;

/// `record` is settled. Its materials may be added to the instance's palette. Fails with VXS_TOO_LARGE or
/// VXS_NO_MEMORY.
vxs_status vxsi_figure_make(vxs_instance *instance, const vxsi_record *record, const vxsi_figure **figure,
                            vxs_error *error);

/// NULL is ignored.
void vxsi_figure_release(const vxs_allocator *allocator, const vxsi_figure *figure);

/// The cells within `margin` of the figure, in the rows from `min_z` to `max_z`, lie in the result.
vxsi_row vxsi_figure_reach(const vxsi_figure *figure, int32_t min_z, int32_t max_z, int32_t margin);

VXSI_INLINE vxsi_row vxsi_figure_row(const vxsi_figure *figure, int32_t z) {
    return z >= figure->cells.min_z && z <= figure->cells.max_z ? figure->rows[z - figure->cells.min_z] : VXSI_NO_ROW;
}

/// A bit for each cell of `row` in the tile whose first cell is `corner_x`.
VXSI_INLINE uint32_t vxsi_row_bits(vxsi_row row, int32_t corner_x) {
    const int32_t first = vxsi_max(row.first - corner_x, 0), last = vxsi_min(row.last - corner_x, VXSI_TILE_SIDE - 1);
    return first <= last ? UINT32_MAX << first & UINT32_MAX >> (VXSI_TILE_SIDE - 1 - last) : 0;
}

/// The cell is one of the figure's rows.
VXSI_INLINE const vxsi_span *vxsi_figure_spans(const vxsi_figure *figure, int32_t x, int32_t z, uint32_t *count) {
    *count = 1;
    if (!figure->starts)
        return &figure->span;
    const vxsi_extent cells = figure->cells;
    const uint32_t *start = &figure->starts[(z - cells.min_z) * (cells.max_x - cells.min_x + 1) + (x - cells.min_x)];
    *count = start[1] - start[0];
    return figure->spans + start[0];
}

#endif
