// An aim tries a few placings as dry runs, and gives out the one that it ends on. So the real call cannot disagree.
#include "base/options.h"
#include "base/status.h"
#include "building/perch.h"
#include "building/snap.h"

enum { JOINS = 8 };

typedef struct aimer {
    vxs_builder *builder;
    vxs_aim aim;
    const vxsi_type *type;
    uint32_t moving;
    vxsi_turn turn;
    vxs_placing tries[JOINS + VXSI_PERCH_SPOTS];
    uint32_t count;
    uint32_t fallback; // The try to show if all overlap.
    vxs_point smooth;  // In metres, with the grid's axes.
} aimer;

static void add_try(aimer *self, vxsi_bearing bearing, double snap) {
    const vxsi_grid *grid = self->builder->grid;
    self->tries[self->count++] =
        (vxs_placing){sizeof(vxs_placing), self->aim.flags | VXS_BUILD_DRY_RUN, vxsi_swap_axes(grid, bearing.at),
                      vxsi_yaw_from_turn(grid, bearing.turn), snap};
}

static vxsi_perch find_perch(const aimer *self, const vxsi_sightline *line, vxsi_sighting hit) {
    vxs_builder *builder = self->builder;
    const vxsi_record record = {VXS_ROLE_SOLID, VXS_SHAPE_PIECE, .turn = self->turn, .zone.name = self->type->def.name};
    vxsi_figure *piece = NULL;
    vxsi_perch perch = {.smooth = vxsi_sightline_at(line, hit.share > 1 ? 1 : hit.share)};
    if (hit.share <= 1 && (hit.normal_x || hit.normal_y || hit.normal_z) && builder->status == VXS_OK &&
        vxsi_builder_note(builder, vxsi_piece_sketch(builder->instance, &record, &piece, builder->error)))
        perch = vxsi_perch_find(builder, piece, line, hit, self->moving);
    vxsi_figure_release(&builder->allocator, piece);
    return perch;
}

static void list_tries(aimer *self, const vxsi_sightline *line) {
    vxs_builder *builder = self->builder;
    const vxsi_grid *grid = builder->grid;
    const vxsi_sighting hit = vxsi_sight_cast(builder, line, self->moving, false);
    const vxsi_perch perch = find_perch(self, line, hit);
    const vxs_point focus = vxsi_sight_to_metres(grid, vxsi_sightline_at(line, hit.share > 1 ? 1 : hit.share));
    self->smooth = vxsi_sight_to_metres(grid, perch.smooth);
    const vxs_part part = {.type = self->type->def.name};
    const vxsi_suitor suitor = {&part, 1, {self->smooth, self->turn}, self->aim.snap, &focus, self->moving};
    vxsi_join joins[JOINS];
    const uint32_t count = vxsi_joins_find(builder, suitor, joins, JOINS);
    for (uint32_t index = 0; index < count; index++)
        add_try(self, joins[index].group, grid->cell + grid->height_step);
    // What cannot be refused for overlap must not start inside the side that it stands against.
    const bool fits_anywhere = self->aim.flags & VXS_BUILD_FORCE || self->type->def.flags & VXS_PIECE_PASSABLE;
    const uint32_t first = fits_anywhere ? perch.nearest : 0;
    self->fallback = count ? 0 : perch.nearest - first;
    for (uint32_t index = first; index < perch.count; index++)
        add_try(self,
                (vxsi_bearing){vxsi_point_round(grid, vxsi_sight_to_metres(grid, perch.spots[index])), self->turn}, 0);
}

static vxs_status read_aim(aimer *self, const vxs_aim *given, vxs_outcome *outcome, vxs_error *error) {
    vxs_builder *builder = self->builder;
    const vxs_catalog *catalog = builder->instance->catalog;
    vxs_aim *aim = &self->aim;
    vxs_status status = VXS_OK;
    if (!given || !vxsi_options_read(aim, sizeof *aim, given) || aim->flags & ~(uint32_t)VXS_BUILD_FORCE)
        status = vxsi_fail(error, VXS_INVALID, "aim.size must be sizeof(vxs_aim), and its only flag is force");
    self->type = vxsi_catalog_find(catalog, aim->moving.generation ? NULL : aim->type);
    if (status == VXS_OK && !self->type && !aim->moving.generation)
        status = vxsi_catalog_fail(catalog, aim->type, error);
    vxsi_builder_begin(builder, outcome, error);
    if (status == VXS_OK && aim->moving.generation) {
        const vxsi_figure *piece = vxsi_builder_find(builder, aim->moving);
        if (!piece)
            return builder->status;
        self->type = piece->type;
        self->moving = aim->moving.slot;
        status = self->type ? VXS_OK : vxsi_catalog_fail(catalog, piece->record.zone.name, error);
    }
    if (status == VXS_OK && vxsi_snap_check(builder, aim->snap))
        status = vxsi_turn_from_yaw(builder->grid, aim->yaw, &self->turn, error);
    self->turn = vxsi_turn_round(self->turn);
    return status == VXS_OK ? builder->status : status;
}

static vxs_status try_placing(const aimer *self, uint32_t index, vxs_outcome *outcome, vxs_error *error) {
    return self->aim.moving.generation
               ? vxs_piece_move(self->builder, self->aim.moving, &self->tries[index], outcome, error)
               : vxs_piece_place(self->builder, self->type->def.name, &self->tries[index], outcome, error);
}

vxs_status vxs_piece_aim(vxs_builder *builder, const vxs_aim *aim, vxs_placing *placing, vxs_outcome *outcome,
                         vxs_error *error) {
    aimer self = {builder, .moving = VXSI_NO_SLOT};
    vxs_outcome unwanted;
    outcome = outcome ? outcome : &unwanted;
    vxsi_sightline line = {0};
    vxs_status status = read_aim(&self, aim, outcome, error);
    if (status != VXS_OK)
        return status;
    if (placing && !vxsi_options_are_sized(placing))
        return vxsi_fail(error, VXS_INVALID, "placing.size must be sizeof(vxs_placing)");
    VXSI_KNOWN(self.type);
    if (vxsi_sightline_read(builder, self.aim.from, self.aim.to, &line))
        list_tries(&self, &line);
    if (builder->status != VXS_OK)
        return builder->status;
    const bool has_surface = self.count;
    if (!has_surface)
        add_try(&self, (vxsi_bearing){vxsi_point_round(builder->grid, self.smooth), self.turn}, 0);
    uint32_t tried = 0;
    while (has_surface && tried < self.count && (status = try_placing(&self, tried, outcome, error)) == VXS_REFUSED &&
           outcome->refusal == VXS_REFUSAL_OVERLAP)
        tried++;
    if (tried == self.count)
        status = try_placing(&self, tried = self.fallback, outcome, error);
    if (!has_surface) {
        status = vxsi_draft_refuse(builder, VXS_REFUSAL_NO_SURFACE, outcome);
        outcome->piece = (vxs_piece){self.aim.moving, self.type->def.name, self.tries[0].at, .yaw = self.tries[0].yaw};
    }
    if (!outcome->joined.generation && outcome->piece.type)
        outcome->piece.smooth = vxsi_swap_axes(builder->grid, self.smooth);
    if (placing) {
        self.tries[tried].flags = self.aim.flags;
        vxsi_options_write(placing, &self.tries[tried], sizeof *placing);
    }
    return status;
}
