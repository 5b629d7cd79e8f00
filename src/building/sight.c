#include "building/sight.h"

#include "base/status.h"
#include "instance/tile.h"

static vxs_point from_units(vxsi_position at) {
    return (vxs_point){(double)at.x / VXSI_CELL_UNITS, (double)at.y / VXSI_STEP_UNITS, (double)at.z / VXSI_CELL_UNITS};
}

bool vxsi_sightline_read(vxs_builder *builder, vxs_point from, vxs_point to, vxsi_sightline *line) {
    const vxsi_grid *grid = builder->grid;
    vxsi_position start, end;
    if (!vxsi_position_from_point(grid, from, &start) || !vxsi_position_from_point(grid, to, &end))
        return vxsi_builder_note(builder,
                                 vxsi_fail(builder->error, VXS_INVALID,
                                           "an end of the ray is not a number, or lies outside the grid's range"));
    // The ends are rounded as those of any ray, so that both meet the same spans.
    line->from = from_units(start);
    line->way = from_units((vxsi_position){end.x - start.x, end.y - start.y, end.z - start.z});
    const vxs_point way = vxsi_sight_to_metres(grid, line->way);
    line->length = __builtin_sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const double longest = VXSI_AIM_CELLS_LIMIT * grid->cell;
    return line->length <= longest ||
           vxsi_builder_note(builder,
                             vxsi_fail(builder->error, VXS_TOO_LARGE, "the ray may be at most %d cells (%g %s) long",
                                       VXSI_AIM_CELLS_LIMIT, longest, vxsi_grid_unit(grid)));
}

typedef struct walk {
    vxs_builder *builder;
    const vxsi_sightline *line;
    vxsi_sighting here; // The cell in hand, and how the line enters it.
    double leaves;
    vxsi_sighting best;
    uint64_t best_bulk;
} walk;

/// Of those that own one spot, the one of least `bulk` wins.
static void meet(walk *self, vxsi_stack stack, uint32_t slot, uint64_t bulk) {
    const double height = self->line->from.y, rise = self->line->way.y;
    for (uint32_t index = 0; index < stack.count; index++) {
        const vxsi_span span = vxsi_stack_span(stack, index);
        if (!vxsi_traits_is_ground(span.traits) || (rise == 0 && !(span.bottom < height && height < span.top)))
            continue;
        const double enters = rise == 0 ? -1 : ((rise > 0 ? span.bottom : span.top) - height) / rise;
        const double exits = rise == 0 ? 2 : ((rise > 0 ? span.top : span.bottom) - height) / rise;
        const double share = __builtin_fmax(enters, self->here.share);
        if (share >= exits || share > self->leaves || share > self->best.share ||
            (share == self->best.share && bulk >= self->best_bulk))
            continue;
        self->best = enters < share
                         ? self->here
                         : (vxsi_sighting){share, .x = self->here.x, .z = self->here.z, .normal_y = rise > 0 ? -1 : 1};
        self->best.slot = slot;
        self->best.span = span;
        self->best_bulk = bulk;
    }
}

static void search_cell(walk *self, uint32_t ignored, bool meets_passable) {
    const int32_t x = self->here.x, z = self->here.z;
    meet(self, vxsi_land_stack(self->builder, x, z), VXSI_NO_SLOT, UINT64_MAX);
    const vxsi_changed_tile *tile =
        (const vxsi_changed_tile *)vxsi_overlay_change(&self->builder->instance->state.overlay, x, z);
    for (uint32_t index = 0; tile && index < tile->member_count; index++) {
        const uint32_t slot = tile->members[index];
        const vxsi_figure *figure = vxsi_builder_figure(self->builder, slot);
        if (figure->record.role == VXS_ROLE_SOLID && slot != ignored && (meets_passable || !figure->is_passable))
            meet(self, vxsi_figure_stack(figure, x, z), slot, figure->mould ? figure->mould->bulk : UINT64_MAX - 1);
    }
}

/// A line that starts on a cell's side is in the cell that it heads into.
static int32_t first_cell(double from, double way) {
    return (int32_t)(way < 0 ? __builtin_ceil(from) - 1 : __builtin_floor(from));
}

static double leave_cell(int32_t cell, double from, double way) {
    return way == 0 ? 2 : (cell + (way > 0) - from) / way;
}

vxsi_sighting vxsi_sight_cast(vxs_builder *builder, const vxsi_sightline *line, uint32_t ignored, bool meets_passable) {
    const vxs_point from = line->from, way = line->way;
    walk self = {builder, line, {.x = first_cell(from.x, way.x), .z = first_cell(from.z, way.z)}, .best.share = 2};
    while (self.here.share < 1 && self.best.share > 1 && builder->status == VXS_OK) {
        const double east = leave_cell(self.here.x, from.x, way.x), south = leave_cell(self.here.z, from.z, way.z);
        self.leaves = __builtin_fmin(__builtin_fmin(east, south), 1);
        search_cell(&self, ignored, meets_passable);
        const int32_t step_x = east > south ? 0 : way.x > 0 ? 1 : -1, step_z = step_x ? 0 : way.z > 0 ? 1 : -1;
        self.here = (vxsi_sighting){self.leaves, .x = self.here.x + step_x, .z = self.here.z + step_z,
                                    .normal_x = -step_x, .normal_z = -step_z};
    }
    return self.best;
}

vxs_status vxs_piece_pick(vxs_builder *builder, vxs_point from, vxs_point to, vxs_pick *pick, vxs_error *error) {
    *pick = (vxs_pick){0};
    vxsi_builder_begin(builder, NULL, error);
    vxsi_sightline line = {0};
    if (!vxsi_sightline_read(builder, from, to, &line))
        return builder->status;
    const vxsi_sighting hit = vxsi_sight_cast(builder, &line, VXSI_NO_SLOT, true);
    if (builder->status == VXS_OK && hit.share <= 1 && hit.slot != VXSI_NO_SLOT &&
        vxs_piece_get(builder->instance, vxsi_builder_id(builder, hit.slot), &pick->piece)) {
        pick->point =
            vxsi_swap_axes(builder->grid, vxsi_sight_to_metres(builder->grid, vxsi_sightline_at(&line, hit.share)));
        pick->distance = hit.share * line.length;
    }
    return builder->status;
}
