// An object on one grid: the cells that it covers, and its spans there.
#ifndef VXSI_FIGURE_H
#define VXSI_FIGURE_H

#include "bake/pile.h"
#include "instance/mould.h"
#include "instance/record.h"
#include "world/overlay.h"

enum { VXSI_PRISM_CELLS_LIMIT = 2048 }; // Across a box or a cylinder.

/// It never changes, so copies of an instance share it. Moving an object makes a new one.
typedef struct vxsi_figure {
    vxsi_count count;
    vxsi_record record; // It has its own copy of the names, and holds the prefab.
    uint64_t record_hash;
    uint64_t volume_hash; // Of the cells, heights and names of a gate, a zone, a link or a passable piece.
    size_t bytes;
    vxsi_extent cells; // It may be VXSI_NO_EXTENT.
    vxsi_row *rows;    // From the first row of `cells`.
    vxsi_span span;    // Of a box or a cylinder, in each of its cells. A piece's spans lie within its heights.
    uint32_t *starts;  // For a prefab or a piece, as in vxsi_columns, over the box of `cells`. Else NULL.
    vxsi_span *spans;
    const vxsi_type *type;   // A piece's, unless the catalog lacks it. It lasts while the instance has that catalog.
    const vxsi_mould *mould; // Held. The spans of such a piece are this one's,
    int32_t lift;            // so many steps higher.
    bool is_passable;
    int32_t sine, cosine;
    uint32_t material_count;
    uint16_t *materials;
} vxsi_figure;

/// `record` is settled. Its materials may be added to the instance's palette. Fails with VXS_TOO_LARGE or
/// VXS_NO_MEMORY.
vxs_status vxsi_figure_make(vxs_instance *instance, const vxsi_record *record, const vxsi_figure **figure,
                            vxs_error *error);

/// One block, with room for the rows, the materials and a copy of `columns`, which may be NULL. NULL if there is no
/// memory.
vxsi_figure *vxsi_figure_allocate(const vxs_allocator *allocator, const vxsi_record *record, vxsi_extent cells,
                                  uint32_t materials, const vxsi_columns *columns);

/// NULL is ignored.
void vxsi_figure_release(const vxs_allocator *allocator, const vxsi_figure *figure);

/// The cells within `margin` of the figure, in the rows from `min_z` to `max_z`, lie in the result.
vxsi_row vxsi_figure_reach(const vxsi_figure *figure, int32_t min_z, int32_t max_z, int32_t margin);

VXSI_INLINE vxsi_row vxsi_figure_row(const vxsi_figure *figure, int32_t z) {
    return z >= figure->cells.min_z && z <= figure->cells.max_z ? figure->rows[z - figure->cells.min_z] : VXSI_NO_ROW;
}

/// The cells of a row in which it works on the columns. Terrain sinks a cell wider than its shape.
VXSI_INLINE vxsi_row vxsi_figure_working_row(const vxsi_figure *figure, int32_t z) {
    return vxsi_role_is_terrain(figure->record.role) ? vxsi_figure_reach(figure, z, z, 1) : vxsi_figure_row(figure, z);
}

/// Whether it lies beside the spans, and leaves them as they are.
VXSI_INLINE bool vxsi_figure_is_volume(const vxsi_figure *figure) {
    return vxsi_role_is_volume(figure->record.role) || figure->is_passable;
}

/// A bit for each cell of `row` in the tile whose first cell is `corner_x`.
VXSI_INLINE uint32_t vxsi_row_bits(vxsi_row row, int32_t corner_x) {
    const int32_t first = vxsi_max(row.first - corner_x, 0), last = vxsi_min(row.last - corner_x, VXSI_TILE_SIDE - 1);
    return first <= last ? UINT32_MAX << first & UINT32_MAX >> (VXSI_TILE_SIDE - 1 - last) : 0;
}

/// The cell is one of the figure's rows. A piece's spans are its mould's: see vxsi_figure_place_span.
VXSI_INLINE const vxsi_span *vxsi_figure_spans(const vxsi_figure *figure, int32_t x, int32_t z, uint32_t *count) {
    *count = 1;
    if (!figure->starts)
        return &figure->span;
    const vxsi_extent cells = figure->cells;
    const uint32_t *start = &figure->starts[(z - cells.min_z) * (cells.max_x - cells.min_x + 1) + (x - cells.min_x)];
    *count = start[1] - start[0];
    return figure->spans + start[0];
}

/// One of its spans as it stands in the world.
VXSI_INLINE vxsi_span vxsi_figure_place_span(const vxsi_figure *figure, vxsi_span span) {
    if (!figure->mould)
        return span;
    return (vxsi_span){span.bottom + figure->lift, span.top + figure->lift,
                       vxsi_traits_with_material(span.traits, figure->materials[vxsi_traits_material(span.traits)])};
}

// piece.c

/// The cell corner and height step nearest a point that has the grid's axes.
typedef struct vxsi_origin {
    int32_t x, y, z;
} vxsi_origin;

/// False if it is not a number, or out of range.
bool vxsi_origin_find(const vxsi_grid *grid, vxs_point at, vxsi_origin *origin);

VXSI_INLINE vxs_point vxsi_origin_point(const vxsi_grid *grid, vxsi_origin origin) {
    return (vxs_point){origin.x * grid->cell, vxsi_metres_from_steps(grid, origin.y), origin.z * grid->cell};
}

/// A piece's figure whose materials have no numbers yet, so that the instance is as it was. Fails as a bake does.
vxs_status vxsi_piece_sketch(vxs_instance *instance, const vxsi_record *record, vxsi_figure **figure, vxs_error *error);

#endif
