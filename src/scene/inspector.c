#include "scene/inspector.h"

enum {
    WINDOW_MARGIN = (VXSI_TILE_SIDE - VXSI_BLOCK_SIDE) / 2,
    APRON = VXSI_BLOCK_SIDE + WINDOW_MARGIN,
    UPRIGHT_DEGREES = 60
};

void vxsi_inspector_release(const vxs_allocator *allocator, vxsi_inspector *inspector) {
    void *const blocks[] = {inspector->faces.items,       inspector->edits.items,   inspector->row_faces.items,
                            inspector->block_faces.items, inspector->runs.items,    inspector->levels.items,
                            inspector->posts.items,       inspector->strokes.items, inspector->narrows.items};
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; index++)
        vxsi_release(allocator, blocks[index]);
    vxsi_columns_release(allocator, &inspector->window);
}

static bool gather_face(const vxsi_inspection *self, vxsi_extent lot, vxsi_run run) {
    const vxsi_soup *soup = &self->plan->soup;
    const vxsi_triangle triangle = vxsi_mesh_triangle(&soup->meshes[run.mesh], run.first);
    vxsi_face face = {.cells = VXSI_NO_EXTENT, .run = run};
    for (int corner = 0; corner < 3; corner++) {
        const vxsi_reals at = triangle.corners[corner];
        face.corners[corner][0] = at[0] / VXSI_SNAP_CELL - lot.min_x;
        face.corners[corner][1] = at[1] / VXSI_SNAP_STEP;
        face.corners[corner][2] = at[2] / VXSI_SNAP_CELL - lot.min_z;
        vxsi_extent_include(&face.cells, (int32_t)vxsi_round_down(face.corners[corner][0]),
                            (int32_t)vxsi_round_down(face.corners[corner][2]));
    }
    if (!vxsi_extents_overlap(face.cells,
                              vxsi_extent_grow(vxsi_square_cells(0, 0, soup->grid.region_shift), APRON + 1)))
        return true;
    const vxsi_reals u = triangle.corners[1] - triangle.corners[0], v = triangle.corners[2] - triangle.corners[0];
    const double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
    face.is_upright = !(VXSI_STEEPNESS(&soup->slopes, x, y, z) <= soup->slopes.limits[UPRIGHT_DEGREES]);
    return vxsi_array_push(self->allocator, &self->scratch->faces, face);
}

static bool gather_lot(const vxsi_inspection *self, const vxsi_lot *lot) {
    const vxsi_extent cells = vxsi_lot_cells(self->plan, self->lot);
    for (size_t index = 0; index < lot->run_count; index++) {
        const vxsi_run run = lot->runs[index];
        for (uint32_t number = run.first; number < run.first + run.count; number++)
            if (!gather_face(self, cells, (vxsi_run){run.mesh, number, 1}))
                return false;
    }
    return vxsi_array_append(self->allocator, &self->scratch->edits, lot->items, lot->edit_count);
}

static int compare_numbers(const void *first, const void *second) {
    return (int)*(const uint32_t *)first - (int)*(const uint32_t *)second;
}

bool vxsi_inspection_gather(vxsi_inspection *self) {
    vxsi_inspector *scratch = self->scratch;
    if (self->has_gathered)
        return true;
    scratch->faces.count = scratch->edits.count = 0;
    for (int32_t near = 0; near < 9; near++) {
        const vxsi_lot *lot =
            vxsi_plan_find(self->plan, self->lot->place.x + near % 3 - 1, self->lot->place.z + near / 3 - 1);
        if (lot && !gather_lot(self, lot))
            return false;
    }
    vxsi_array_sort(&scratch->edits, compare_numbers);
    size_t kept = 0;
    for (size_t index = 0; index < scratch->edits.count; index++)
        if (!kept || scratch->edits.items[kept - 1] != scratch->edits.items[index])
            scratch->edits.items[kept++] = scratch->edits.items[index];
    scratch->edits.count = kept;
    self->has_gathered = true;
    return true;
}

vxs_status vxsi_inspection_paint(vxsi_inspection *self, int32_t x, int32_t z) {
    vxsi_inspector *scratch = self->scratch;
    const vxs_region first = {(x & -VXSI_BLOCK_SIDE) - WINDOW_MARGIN, (z & -VXSI_BLOCK_SIDE) - WINDOW_MARGIN};
    if (self->has_window && first.x == self->window.x && first.z == self->window.z)
        return VXS_OK;
    if (!vxsi_inspection_gather(self))
        return VXS_NO_MEMORY;
    // A face on the window's far edge may leave its mark inside.
    const vxsi_extent reach = {first.x, first.z, first.x + VXSI_TILE_SIDE, first.z + VXSI_TILE_SIDE};
    scratch->runs.count = 0;
    for (size_t index = 0; index < scratch->faces.count; index++)
        if (vxsi_extents_overlap(scratch->faces.items[index].cells, reach) &&
            !vxsi_array_push(self->allocator, &scratch->runs, scratch->faces.items[index].run))
            return VXS_NO_MEMORY;
    const vxsi_extent lot = vxsi_lot_cells(self->plan, self->lot);
    const vxsi_sitting sitting = {lot.min_x + first.x,
                                  lot.min_z + first.z,
                                  VXSI_TILE_SHIFT,
                                  scratch->runs.items,
                                  scratch->runs.count,
                                  scratch->edits.items,
                                  (uint32_t)scratch->edits.count,
                                  NULL};
    self->has_window = true;
    self->window = first;
    return vxsi_paint(self->allocator, self->plan, &sitting, self->painter, &scratch->window);
}

vxs_status vxsi_inspection_note(const vxsi_inspection *self, vxsi_finding finding) {
    const vxsi_extent lot = vxsi_lot_cells(self->plan, self->lot), cells = finding.cells;
    finding.cells = (vxsi_extent){cells.min_x + lot.min_x, cells.min_z + lot.min_z, cells.max_x + lot.min_x,
                                  cells.max_z + lot.min_z};
    finding.x += lot.min_x;
    finding.z += lot.min_z;
    return vxsi_array_push(self->allocator, self->findings, finding) ? VXS_OK : VXS_NO_MEMORY;
}

vxs_status vxsi_inspect(vxsi_inspection *self) {
    self->findings->count = 0;
    if (!self->columns->spans.count)
        return VXS_OK;
    vxs_status status = vxsi_stairs_inspect(self);
    if (status == VXS_OK)
        status = vxsi_openings_inspect(self);
    vxsi_findings_merge(self->findings);
    return status;
}
