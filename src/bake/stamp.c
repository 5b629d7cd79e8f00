#include "bake/stamp.h"

#include "bake/raster.h"
#include "base/status.h"

enum { SHIFT = VXSI_REGION_SHIFT_MIN, SIDE = 1 << SHIFT, CROSSINGS_LIMIT = 1 << 24 };

typedef struct stamper {
    const vxs_allocator *allocator;
    vxsi_soup soup;
    vxsi_survey survey;
    vxsi_bins bins;
    vxsi_canvas canvas;
    vxsi_columns *squares; // One for each bin.
} stamper;

static uint64_t count_crossings(const vxsi_survey *survey) {
    uint64_t work = 0;
    for (size_t run = 0; run < survey->parts->runs.count; run++)
        work += survey->parts->runs.items[run].work;
    return work;
}

static vxs_status bin_triangles(stamper *self, const vxsi_grid *grid, const vxs_geometry *geometry, int32_t widest,
                                vxs_error *error) {
    const vxs_runtime runtime = {.size = sizeof runtime, .allocator = *self->allocator, .jobs.workers = 1};
    vxsi_grid tiled = *grid;
    vxsi_grid_make(grid->cell, grid->height_step, SIDE, grid->frame, &tiled, NULL);
    vxs_status status = vxsi_soup_read(self->allocator, geometry, &tiled, 1, &self->soup, error);
    if (status == VXS_OK)
        status = vxsi_survey_make(&runtime, &self->soup, (vxsi_stage){0, 1}, &self->survey, error);
    if (status != VXS_OK)
        return status;
    if (self->survey.width > widest * grid->cell || self->survey.depth > widest * grid->cell)
        return vxsi_fail(error, VXS_TOO_LARGE, "the mesh is %g by %g m, and may be at most %d cells (%g m) across",
                         self->survey.width / grid->metre, self->survey.depth / grid->metre, widest,
                         widest * grid->cell / grid->metre);
    if (count_crossings(&self->survey) > CROSSINGS_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "the mesh's triangles may cross at most %d cells in all",
                         CROSSINGS_LIMIT);
    return vxsi_bins_make(self->allocator, &self->soup, &self->survey, &self->bins, error);
}

static bool draw_squares(stamper *self) {
    self->squares = vxsi_allocate_zeroed(self->allocator, self->bins.bins.count, sizeof *self->squares);
    for (uint32_t index = 0; self->squares && index < self->bins.bins.count; index++)
        if (!vxsi_canvas_reset(self->allocator, &self->canvas, SHIFT) ||
            !vxsi_raster_bin(&self->canvas, &self->soup, &self->bins, index, VXSI_KERNEL_FASTEST) ||
            vxsi_canvas_merge(&self->canvas, &self->soup.grid, &self->squares[index]) != VXS_OK)
            return false;
    return self->squares != NULL;
}

/// Finds the stamp's box, and returns how many spans it has.
static size_t measure_squares(const stamper *self, vxsi_extent *cells) {
    size_t spans = 0;
    for (size_t index = 0; index < self->bins.bins.count; index++) {
        const vxsi_bin *bin = &self->bins.bins.items[index];
        const uint32_t *row = self->squares[index].starts.items;
        for (int32_t z = 0; z < SIDE; z++, row += SIDE)
            for (int32_t x = 0; row[x] != row[SIDE]; x++)
                if (row[x] != row[x + 1])
                    vxsi_extent_include(cells, bin->x * SIDE + x, bin->z * SIDE + z);
        spans += self->squares[index].spans.count;
    }
    return spans;
}

/// Appends a row. `bin` is the first that may hold a part of it: they are in order by z, then x.
static void join_row(const stamper *self, size_t bin, int32_t z, vxsi_stamp *stamp) {
    const vxsi_bin *bins = self->bins.bins.items;
    const size_t count = self->bins.bins.count;
    vxsi_columns *out = &stamp->columns;
    for (int32_t x = stamp->cells.min_x; x <= stamp->cells.max_x; x++) {
        while (bin < count && bins[bin].z == z >> SHIFT && bins[bin].x < x >> SHIFT)
            bin++;
        out->starts.items[out->starts.count++] = (uint32_t)out->spans.count;
        if (bin == count || bins[bin].z != z >> SHIFT || bins[bin].x != x >> SHIFT)
            continue;
        const uint32_t *start = &self->squares[bin].starts.items[(z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))];
        for (uint32_t span = start[0]; span < start[1]; span++)
            out->spans.items[out->spans.count++] = self->squares[bin].spans.items[span];
    }
}

static bool join_squares(const stamper *self, vxsi_stamp *stamp) {
    const size_t spans = measure_squares(self, &stamp->cells);
    if (!spans)
        return true;
    const vxsi_extent cells = stamp->cells;
    vxsi_columns *out = &stamp->columns;
    if (!vxsi_array_reserve(self->allocator, &out->spans, spans) ||
        !vxsi_array_reserve(self->allocator, &out->starts,
                            (cells.max_x - cells.min_x + 1) * (cells.max_z - cells.min_z + 1) + 1))
        return false;
    size_t bin = 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        while (self->bins.bins.items[bin].z < z >> SHIFT)
            bin++;
        join_row(self, bin, z, stamp);
    }
    out->starts.items[out->starts.count++] = (uint32_t)out->spans.count;
    return true;
}

vxs_status vxsi_stamp_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_geometry *geometry,
                           int32_t widest, vxsi_stamp *stamp, vxs_error *error) {
    *stamp = (vxsi_stamp){.cells = VXSI_NO_EXTENT};
    stamper self = {.allocator = allocator};
    vxs_status status = bin_triangles(&self, grid, geometry, widest, error);
    if (status == VXS_OK && !(draw_squares(&self) && join_squares(&self, stamp)))
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (size_t index = 0; self.squares && index < self.bins.bins.count; index++)
        vxsi_columns_release(allocator, &self.squares[index]);
    vxsi_release(allocator, self.squares);
    vxsi_canvas_release(allocator, &self.canvas);
    vxsi_bins_release(allocator, &self.bins);
    vxsi_survey_release(allocator, &self.survey);
    vxsi_soup_release(allocator, &self.soup);
    return status;
}
