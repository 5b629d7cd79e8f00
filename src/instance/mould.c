#include "instance/mould.h"

#include "base/status.h"
#include "instance/catalog.h"

void vxsi_rows_trace(vxsi_extent cells, const uint32_t *starts, vxsi_row *rows) {
    for (size_t index = 0; index < vxsi_count_rows(cells); index++) {
        vxsi_row row = VXSI_NO_ROW;
        for (int32_t x = cells.min_x; x <= cells.max_x; x++, starts++)
            if (starts[0] != starts[1])
                row = (vxsi_row){vxsi_min(row.first, x), x};
        rows[index] = row;
    }
}

/// A quarter turn takes cell (x, z) to (z, -1 - x).
static vxsi_extent turn_cells(vxsi_extent cells, uint32_t quarters) {
    for (; quarters % 4; quarters--)
        cells = (vxsi_extent){cells.min_z, -1 - cells.max_x, cells.max_z, -1 - cells.min_x};
    return cells;
}

/// A new mould of the columns that `from` has within `cells`, turned. Of `from`, only the box and the spans are read.
static const vxsi_mould *cast(const vxs_allocator *allocator, const vxsi_mould *from, vxsi_extent cells,
                              uint32_t quarters) {
    cells = turn_cells(cells, quarters);
    const size_t rows = vxsi_count_rows(cells), starts = (size_t)vxsi_extent_area(cells) + 1;
    const size_t spans = from->starts[vxsi_extent_area(from->cells)];
    const size_t bytes =
        sizeof(vxsi_mould) + rows * sizeof(vxsi_row) + starts * sizeof(uint32_t) + spans * sizeof(vxsi_span);
    vxsi_mould *mould = vxsi_allocate(allocator, bytes, 1);
    if (!mould)
        return NULL;
    *mould = (vxsi_mould){{1}, *allocator, bytes, cells, VXSI_SKY, VXSI_ABYSS, .rows = (vxsi_row *)(mould + 1)};
    uint32_t *start = mould->starts = (uint32_t *)(mould->rows + rows);
    vxsi_span *next = mould->spans = (vxsi_span *)(mould->starts + starts);
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_extent source = turn_cells((vxsi_extent){x, z, x, z}, 4 - quarters);
            *start++ = (uint32_t)(next - mould->spans);
            uint32_t count;
            for (const vxsi_span *span = vxsi_mould_spans(from, source.min_x, source.min_z, &count); count; count--) {
                mould->bottom = vxsi_min(mould->bottom, span->bottom);
                mould->top = vxsi_max(mould->top, span->top);
                mould->bulk += (uint64_t)(span->top - span->bottom);
                *next++ = *span++;
            }
        }
    }
    *start = (uint32_t)spans;
    vxsi_rows_trace(cells, mould->starts, mould->rows);
    return mould;
}

static vxsi_extent find_tight_box(const vxsi_stamp *stamp) {
    vxsi_extent tight = VXSI_NO_EXTENT;
    const uint32_t *start = stamp->columns.starts.items;
    for (int32_t z = stamp->cells.min_z; z <= stamp->cells.max_z; z++)
        for (int32_t x = stamp->cells.min_x; x <= stamp->cells.max_x; x++, start++)
            if (start[0] != start[1])
                vxsi_extent_include(&tight, x, z);
    return tight;
}

vxs_status vxsi_mould_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_type *type, vxsi_turn turn,
                           const vxsi_mould **mould, vxs_error *error) {
    *mould = NULL;
    vxsi_stamp stamp;
    vxs_status status = vxsi_prefab_bake(allocator, grid, type->prefab, (vxs_point){0}, turn, &stamp, error);
    if (status == VXS_OK && type->def.edit_count)
        status = vxsi_stamp_touch_up(allocator, grid, type, turn, &stamp, error);
    if (status == VXS_OK && !stamp.columns.spans.count)
        status = vxsi_fail(error, VXS_INVALID,
                           "nothing solid is left of it: its triangles have no area, or its edits carve them all away");
    if (status == VXS_OK) {
        const vxsi_mould loose = {
            .cells = stamp.cells, .starts = stamp.columns.starts.items, .spans = stamp.columns.spans.items};
        *mould = cast(allocator, &loose, type->def.edit_count ? find_tight_box(&stamp) : stamp.cells, 0);
        status = *mould ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_columns_release(allocator, &stamp.columns);
    return status;
}

const vxsi_mould *vxsi_mould_turn(const vxs_allocator *allocator, const vxsi_mould *mould, uint32_t quarters) {
    return cast(allocator, mould, mould->cells, quarters);
}

void vxsi_mould_release(const vxsi_mould *mould) {
    if (!mould || !vxsi_count_drop(&mould->count))
        return;
    const vxs_allocator allocator = mould->allocator;
    vxsi_release(&allocator, (void *)mould);
}
