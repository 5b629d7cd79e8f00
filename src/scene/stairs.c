// Stairs are level treads, none deeper than 0.75 m, with three rises or more in a row along an axis. They are too steep
// if two of those are over the agent's climb: one alone is a ledge.
#include "scene/inspector.h"

enum { LEVEL_DEGREES = 5, LEAST_RISES = 3, LEAST_REFUSED = 2 };

typedef struct flight {
    const vxsi_inspection *inspection;
    const vxsi_columns *columns;
    vxs_region origin;    // Their first cell, from the lot's corner.
    int32_t tallest_rise; // Over this, it is a wall.
    int32_t deepest_tread;
    uint32_t rises, refused;
    bool ran_off; // It may go on outside the columns.
    vxsi_finding finding;
} flight;

static bool is_tread(const vxsi_inspection *self, const vxsi_span *span, const vxsi_span *end) {
    return vxsi_traits_flattest_slope(span->traits) <= LEVEL_DEGREES &&
           vxsi_is_floor(self->view, self->walker, vxsi_gap_over(span, end));
}

/// The tread in a cell that is level with `top`, or up to one rise from it toward `sign`. VXSI_SKY if there is none.
static int32_t tread_by(flight *self, int32_t x, int32_t z, int32_t top, int32_t sign) {
    const uint32_t shift = self->columns->shift, column = (uint32_t)(x - self->origin.x),
                   row = (uint32_t)(z - self->origin.z);
    if ((column | row) >> shift) {
        self->ran_off = true;
        return VXSI_SKY;
    }
    const vxsi_span *end = vxsi_columns_at(self->columns, (row << shift | column) + 1);
    for (const vxsi_span *span = vxsi_columns_at(self->columns, row << shift | column); span < end; span++)
        if ((uint32_t)(sign * (span->top - top)) <= (uint32_t)self->tallest_rise &&
            is_tread(self->inspection, span, end))
            return span->top;
    return VXSI_SKY;
}

/// Follows it up (`sign` 1) or down from the finding's spot.
static void follow(flight *self, uint32_t way, int32_t sign) {
    int32_t x = self->finding.x, z = self->finding.z, top = self->finding.y;
    for (int32_t depth = 1; depth <= self->deepest_tread; depth++) {
        x += vxsi_way_x(way);
        z += vxsi_way_z(way);
        const int32_t next = tread_by(self, x, z, top, sign), rise = sign * (next - top);
        if (next == VXSI_SKY)
            return;
        if (!rise)
            continue;
        self->rises++;
        self->refused += rise > self->inspection->walker->climb;
        vxsi_extent_include(&self->finding.cells, x, z);
        self->finding.bottom = vxsi_min(self->finding.bottom, next);
        self->finding.top = vxsi_max(self->finding.top, next);
        self->finding.amount = __builtin_fmax(self->finding.amount, rise);
        top = next;
        depth = 0;
    }
}

static bool is_too_steep(flight *self, vxsi_floor foot, uint32_t way) {
    self->rises = self->refused = 0;
    self->ran_off = false;
    self->finding = (vxsi_finding){VXS_NOTE_STEEP_STAIRS,
                                   vxsi_square_cells(foot.x, foot.z, 0),
                                   foot.gap.top,
                                   foot.gap.top,
                                   foot.x,
                                   foot.gap.top,
                                   foot.z,
                                   0};
    follow(self, way, 1);
    follow(self, way ^ 2, -1);
    return self->rises >= LEAST_RISES && self->refused >= LEAST_REFUSED;
}

/// Of two refused rises, at least one lies within a lot.
static vxs_status try_tread(vxsi_inspection *inspection, flight stairs, vxsi_floor foot) {
    vxs_status status = VXS_OK;
    for (uint32_t way = 0; way < VXSI_WAYS && status == VXS_OK; way++) {
        flight self = stairs;
        const int32_t next = tread_by(&self, foot.x + vxsi_way_x(way), foot.z + vxsi_way_z(way), foot.gap.top, 1);
        if (next == VXSI_SKY || next - foot.gap.top <= inspection->walker->climb)
            continue;
        bool is_found = is_too_steep(&self, foot, way);
        if (self.ran_off) {
            const vxsi_finding within = self.finding;
            status = vxsi_inspection_paint(inspection, foot.x, foot.z);
            self.columns = &inspection->scratch->window;
            self.origin = inspection->window;
            is_found |= status == VXS_OK && is_too_steep(&self, foot, way);
            vxsi_finding_absorb(&self.finding, &within);
        }
        if (is_found && status == VXS_OK)
            status = vxsi_inspection_note(inspection, self.finding);
    }
    return status;
}

vxs_status vxsi_stairs_inspect(vxsi_inspection *self) {
    const vxsi_grid *grid = &self->view->grid;
    const vxsi_columns *columns = self->columns;
    const flight stairs = {
        .inspection = self,
        .columns = columns,
        .tallest_rise = vxsi_min(2 * vxsi_max(self->walker->climb, vxsi_cell_steps(grid)), self->walker->height - 1),
        .deepest_tread = vxsi_max((int32_t)(0.75 * grid->metre / grid->cell + 1e-6), 1),
    };
    vxs_status status = VXS_OK;
    for (int32_t cell = 0; cell < 1 << 2 * columns->shift && status == VXS_OK; cell++) {
        const vxsi_span *end = vxsi_columns_at(columns, (size_t)cell + 1);
        for (const vxsi_span *span = vxsi_columns_at(columns, (size_t)cell); span < end && status == VXS_OK; span++)
            if (is_tread(self, span, end))
                status = try_tread(
                    self, stairs,
                    (vxsi_floor){cell & ((1 << columns->shift) - 1), cell >> columns->shift, {.top = span->top}});
    }
    return status;
}
