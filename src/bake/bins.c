// A counting sort: one visit to each run's regions counts, and a second one places.
#include "bake/bins.h"

#include "base/status.h"
#include "world/span.h"

#include <stdlib.h>

typedef struct binner {
    const vxs_allocator *allocator;
    const vxsi_soup *soup;
    const vxsi_survey *survey;
    vxsi_bins *out;
    vxsi_table table; // From a region's place to its bin.
    vxs_error *error;
} binner;

/// Needed whenever the bins move.
static bool index_bins(binner *self) {
    vxsi_release(self->allocator, self->table.slots);
    if (!vxsi_table_make(self->allocator, self->survey->regions, (uint32_t)self->out->bins.capacity, &self->table))
        return false;
    for (vxsi_bin *bin = self->out->bins.items; bin < vxsi_array_end(&self->out->bins); bin++)
        vxsi_table_add(&self->table, bin->x, bin->z, bin);
    return true;
}

static vxs_status add_bin(binner *self, int32_t x, int32_t z) {
    const vxsi_grid *grid = &self->soup->grid;
    size_t count = self->out->bins.count, capacity = self->out->bins.capacity;
    if (count == VXSI_BAKE_CELL_LIMIT >> 2 * grid->region_shift)
        return vxsi_survey_refuse(self->survey, grid, "the regions that it touches hold more than 4.29 billion cells",
                                  self->error);
    if (!vxsi_array_reserve(self->allocator, &self->out->bins, count + 1) || (count == capacity && !index_bins(self)))
        return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    self->out->bins.items[self->out->bins.count++] = (vxsi_bin){.x = x, .z = z};
    vxsi_table_add(&self->table, x, z, &self->out->bins.items[count]);
    return VXS_OK;
}

static vxs_status visit_region(binner *self, int32_t x, int32_t z, vxsi_run run, uint64_t work) {
    vxsi_bin *bin = self->table.slots ? (vxsi_bin *)vxsi_table_find(&self->table, x, z) : NULL;
    if (!bin) {
        vxs_status status = add_bin(self, x, z);
        if (status != VXS_OK)
            return status;
        bin = &self->out->bins.items[self->out->bins.count - 1];
    }
    if (self->out->runs) {
        self->out->runs[bin->first + bin->count++] = run;
        return VXS_OK;
    }
    bin->count++;
    bin->work += work;
    if (bin->work > VXSI_REGION_SPAN_LIMIT)
        return vxsi_survey_refuse(self->survey, &self->soup->grid,
                                  "the triangles stacked in one region cross more than 67 million cells", self->error);
    return VXS_OK;
}

/// The least and greatest x of the part of a triangle between two values of z, to far better than a snapped unit.
static void find_reach(const vxsi_triangle *triangle, double near, double far, double reach[2]) {
    reach[0] = __builtin_inf();
    reach[1] = -reach[0];
    for (int edge = 0; edge < 3; edge++) {
        vxsi_reals from = triangle->corners[edge], to = triangle->corners[(edge + 1) % 3];
        if ((from[2] < near && to[2] < near) || (from[2] > far && to[2] > far))
            continue;
        for (int end = 0; end < 2; end++) {
            double x = end ? to[0] : from[0], z = end ? to[2] : from[2];
            if (z < near || z > far)
                x = from[0] + ((z < near ? near : far) - from[2]) * (to[0] - from[0]) / (to[2] - from[2]);
            reach[0] = x < reach[0] ? x : reach[0];
            reach[1] = x > reach[1] ? x : reach[1];
        }
    }
}

/// About the most cells that a long triangle crosses in any one region: those of a strip as wide as its widest part.
static uint64_t estimate_region_work(const vxsi_triangle *triangle, uint32_t side) {
    double longest = 1;
    for (int edge = 0; edge < 3; edge++) {
        vxsi_reals way = (triangle->corners[(edge + 1) % 3] - triangle->corners[edge]) / VXSI_SNAP_CELL;
        double length = __builtin_sqrt(way[0] * way[0] + way[2] * way[2]);
        longest = length > longest ? length : longest;
    }
    double width = 2 * vxsi_triangle_area(triangle) / longest + 2;
    return width < side ? (uint64_t)(width * side) : (uint64_t)side * side;
}

/// Visits only the regions that a triangle crosses, as its box may hold billions.
static vxs_status visit_triangle(binner *self, vxsi_run run, vxsi_extent box) {
    const uint32_t cells = 1U << self->soup->grid.region_shift;
    const double side = (double)cells * VXSI_SNAP_CELL;
    const vxsi_triangle triangle = vxsi_mesh_triangle(&self->soup->meshes[run.mesh], run.first);
    const uint64_t work = estimate_region_work(&triangle, cells);
    vxs_status status = VXS_OK;
    for (int32_t z = box.min_z; z <= box.max_z && status == VXS_OK; z++) {
        double reach[2];
        find_reach(&triangle, z * side, (z + 1) * side, reach);
        int32_t first = vxsi_max(box.min_x, (int32_t)__builtin_floor((reach[0] - 1) / side));
        int32_t last = vxsi_min(box.max_x, (int32_t)__builtin_floor((reach[1] + 1) / side));
        for (int32_t x = first; x <= last && status == VXS_OK; x++)
            status = visit_region(self, x, z, run, work);
    }
    return status;
}

static vxs_status visit_run(binner *self, const vxsi_boxed_run *boxed) {
    const vxsi_extent box = boxed->regions;
    const vxsi_run run = boxed->run;
    vxs_status status = VXS_OK;
    if (box.max_x - box.min_x > 1 || box.max_z - box.min_z > 1) {
        for (uint32_t index = run.first; index < run.first + run.count && status == VXS_OK; index++)
            status = visit_triangle(self, (vxsi_run){run.mesh, index, 1}, box);
        return status;
    }
    for (int32_t z = box.min_z; z <= box.max_z; z++)
        for (int32_t x = box.min_x; x <= box.max_x && status == VXS_OK; x++)
            status = visit_region(self, x, z, run, boxed->work);
    return status;
}

static vxs_status visit_runs(binner *self) {
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; index < self->survey->part_count; index++) {
        const vxsi_survey_part *part = &self->survey->parts[index];
        for (size_t run = 0; run < part->runs.count && status == VXS_OK; run++)
            status = visit_run(self, &part->runs.items[run]);
    }
    return status;
}

static int compare_places(const void *first, const void *second) {
    const vxsi_bin *a = first, *b = second;
    return a->z != b->z ? a->z - b->z : a->x - b->x;
}

static vxs_status place_runs(binner *self) {
    vxsi_bins *out = self->out;
    uint64_t total = 0;
    for (vxsi_bin *bin = out->bins.items; bin < vxsi_array_end(&out->bins); bin++) {
        bin->first = (size_t)total;
        total += bin->count;
        bin->count = 0;
    }
    out->runs = total == (size_t)total ? vxsi_allocate(self->allocator, (size_t)total, sizeof *out->runs) : NULL;
    if (!out->runs)
        return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    vxs_status status = visit_runs(self);
    qsort(out->bins.items, out->bins.count, sizeof *out->bins.items, compare_places);
    return status;
}

vxs_status vxsi_bins_make(const vxs_allocator *allocator, const vxsi_soup *soup, const vxsi_survey *survey,
                          vxsi_bins *bins, vxs_error *error) {
    *bins = (vxsi_bins){0};
    binner self = {.allocator = allocator, .soup = soup, .survey = survey, .out = bins, .error = error};
    vxs_status status = visit_runs(&self);
    if (status == VXS_OK && bins->bins.count)
        status = place_runs(&self);
    vxsi_release(allocator, self.table.slots);
    return status;
}

vxs_status vxsi_soup_bin(const vxs_runtime *runtime, const vxsi_soup *soup, vxsi_stage stage, vxsi_bins *bins,
                         vxs_error *error) {
    vxsi_survey survey;
    vxs_status status = vxsi_survey_make(runtime, soup, stage, &survey, error);
    if (status == VXS_OK)
        status = vxsi_bins_make(&runtime->allocator, soup, &survey, bins, error);
    vxsi_survey_release(&runtime->allocator, &survey);
    return status;
}

void vxsi_bins_release(const vxs_allocator *allocator, vxsi_bins *bins) {
    vxsi_release(allocator, bins->bins.items);
    vxsi_release(allocator, bins->runs);
}
