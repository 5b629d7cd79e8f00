// A piece's hand edits. Each is rounded to the grid as the unturned piece has it, and then works on every cell that
// this box meets once it is turned.
#include "bake/touchup.h"
#include "base/status.h"
#include "instance/catalog.h"
#include "instance/prism.h"

enum { WORK_LIMIT = 1 << 24 };

typedef struct turned_edit {
    vxsi_touchup edit;
    vxsi_prism prism;
    size_t first_row;
} turned_edit;

typedef struct retoucher {
    const vxs_allocator *allocator;
    VXSI_ARRAY(turned_edit) edits;
    VXSI_ARRAY(vxsi_row) rows;
    VXSI_ARRAY(const turned_edit *) in_row;
    vxsi_pile pile;
    vxsi_stamp made;
} retoucher;

static vxs_status turn_edit(const vxsi_grid *grid, vxsi_turn turn, turned_edit *turned, vxs_error *error) {
    const vxsi_extent cells = turned->edit.cells;
    const vxs_point middle = {(cells.min_x + cells.max_x + 1) * grid->cell / 2, 0,
                              (cells.min_z + cells.max_z + 1) * grid->cell / 2};
    const vxsi_record box = {.turn = turn,
                             .at = vxsi_point_turn(middle, vxsi_turn_sine(turn), vxsi_turn_cosine(turn)),
                             .size = {(cells.max_x - cells.min_x + 1) * grid->cell, grid->height_step,
                                      (cells.max_z - cells.min_z + 1) * grid->cell}};
    return vxsi_prism_make(grid, &box, &turned->prism, error);
}

/// Also widens the box of what is made round those that add.
static vxs_status read_edits(retoucher *self, const vxsi_grid *grid, const vxsi_type *type, vxsi_turn turn,
                             vxs_error *error) {
    if (!vxsi_array_reserve(self->allocator, &self->edits, type->def.edit_count) ||
        !vxsi_array_reserve(self->allocator, &self->in_row, type->def.edit_count))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t index = 0; index < type->def.edit_count; index++) {
        turned_edit *turned = &self->edits.items[self->edits.count++];
        vxs_status status =
            vxsi_touchup_read(grid, type->prefab->material_count, &type->def.edits[index], index, &turned->edit, error);
        if (status == VXS_OK)
            status = turn_edit(grid, turn, turned, error);
        if (status != VXS_OK)
            return status;
        turned->first_row = self->rows.count;
        const size_t rows = self->rows.count + vxsi_count_rows(turned->prism.cells);
        if (!vxsi_array_reserve(self->allocator, &self->rows, rows))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        vxsi_prism_rows(&turned->prism, false, self->rows.items + turned->first_row);
        self->rows.count = rows;
        if (turned->edit.op == VXS_HAND_ADD)
            self->made.cells = vxsi_extent_join(self->made.cells, turned->prism.cells);
    }
    return VXS_OK;
}

static vxs_status check_size(const retoucher *self, vxs_error *error) {
    const vxsi_extent cells = self->made.cells;
    const int32_t width = cells.max_x - cells.min_x + 1;
    if (width > VXSI_STAMP_CELLS_LIMIT + 1 || cells.max_z - cells.min_z > VXSI_STAMP_CELLS_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "with its edits it may be at most %d cells across",
                         VXSI_STAMP_CELLS_LIMIT);
    uint64_t work = 0;
    for (size_t index = 0; index < self->edits.count; index++)
        work += vxsi_count_rows(vxsi_extent_common(cells, self->edits.items[index].prism.cells)) * (uint64_t)width;
    return work > WORK_LIMIT ? vxsi_fail(error, VXS_TOO_LARGE,
                                         "the rows that its edits reach may have at most %d cells in all", WORK_LIMIT)
                             : VXS_OK;
}

static bool touch_column(retoucher *self, const vxsi_stamp *stamp, int32_t x, int32_t z) {
    vxsi_spans *spans = &self->pile.spans;
    spans->count = 0;
    if (vxsi_extent_holds(stamp->cells, x, z)) {
        const vxsi_extent cells = stamp->cells;
        const uint32_t *start =
            &stamp->columns.starts.items[(z - cells.min_z) * (cells.max_x - cells.min_x + 1) + (x - cells.min_x)];
        if (!vxsi_array_append(self->allocator, spans, stamp->columns.spans.items + start[0], start[1] - start[0]))
            return false;
    }
    for (size_t index = 0; index < self->in_row.count; index++) {
        const turned_edit *turned = self->in_row.items[index];
        const vxsi_row row = self->rows.items[turned->first_row + (size_t)(z - turned->prism.cells.min_z)];
        if (row.first <= x && x <= row.last && !vxsi_touchup_apply(&turned->edit, &self->pile))
            return false;
    }
    vxsi_columns *out = &self->made.columns;
    return vxsi_array_append(self->allocator, &out->spans, spans->items, spans->count) &&
           vxsi_array_push(self->allocator, &out->starts, (uint32_t)out->spans.count);
}

static bool touch_columns(retoucher *self, const vxsi_stamp *stamp) {
    const vxsi_extent cells = self->made.cells;
    if (!vxsi_array_push(self->allocator, &self->made.columns.starts, 0))
        return false;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        self->in_row.count = 0;
        for (const turned_edit *turned = self->edits.items; turned < vxsi_array_end(&self->edits); turned++)
            if (turned->prism.cells.min_z <= z && z <= turned->prism.cells.max_z)
                self->in_row.items[self->in_row.count++] = turned;
        for (int32_t x = cells.min_x; x <= cells.max_x; x++)
            if (!touch_column(self, stamp, x, z))
                return false;
    }
    return true;
}

vxs_status vxsi_stamp_touch_up(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_type *type,
                               vxsi_turn turn, vxsi_stamp *stamp, vxs_error *error) {
    retoucher self = {allocator, .pile = {allocator, .cell_steps = vxsi_cell_steps(grid)}, .made.cells = stamp->cells};
    vxs_status status = read_edits(&self, grid, type, turn, error);
    if (status == VXS_OK && !vxsi_extent_is_empty(self.made.cells))
        status = check_size(&self, error);
    if (status == VXS_OK && !touch_columns(&self, stamp))
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxsi_columns_release(allocator, &stamp->columns);
    *stamp = self.made;
    vxsi_release(allocator, self.edits.items);
    vxsi_release(allocator, self.rows.items);
    vxsi_release(allocator, self.in_row.items);
    vxsi_release(allocator, self.pile.spans.items);
    vxsi_release(allocator, self.pile.spare.items);
    return status;
}
