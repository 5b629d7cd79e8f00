// Placing, moving, removing and breaking.
#include "base/options.h"
#include "base/status.h"
#include "building/snap.h"

static bool read_placing(vxs_builder *builder, const vxs_placing *given, vxs_placing *placing, vxsi_bearing *group) {
    vxsi_origin origin;
    if (!given || !vxsi_options_read(placing, sizeof *placing, given))
        return vxsi_builder_note(builder,
                                 vxsi_fail(builder->error, VXS_INVALID, "placing.size must be sizeof(vxs_placing)"));
    group->at = vxsi_swap_axes(builder->grid, placing->at);
    if (!vxsi_origin_find(builder->grid, group->at, &origin))
        return vxsi_builder_note(builder, vxsi_fail(builder->error, VXS_INVALID,
                                                    "the place is not a number, or lies outside the grid's range"));
    return vxsi_builder_note(builder, vxsi_turn_from_yaw(builder->grid, placing->yaw, &group->turn, builder->error)) &&
           vxsi_snap_check(builder, placing->snap);
}

/// Only a piece at a free angle keeps a place between the cell corners.
static vxsi_record make_record(const vxsi_grid *grid, const char *type, vxsi_bearing bearing, uint64_t owner) {
    const vxs_point corner = vxsi_point_round(grid, bearing.at);
    const vxs_point at = bearing.turn % VXSI_QUARTER_TURN ? (vxs_point){bearing.at.x, corner.y, bearing.at.z} : corner;
    return (vxsi_record){VXS_ROLE_SOLID, VXS_SHAPE_PIECE, .turn = bearing.turn, .at = at, .zone = {type, owner, NULL}};
}

/// Concludes the draft, and describes the piece of one of its deeds.
static vxs_status conclude(vxs_builder *builder, uint32_t flags, size_t chief, vxs_outcome *outcome) {
    const vxs_status status = vxsi_draft_conclude(builder, flags, NULL, outcome);
    if (outcome && (status == VXS_OK || status == VXS_REFUSED)) {
        const vxsi_deed *deed = &builder->deeds.items[chief];
        outcome->piece = vxsi_piece_describe(builder->grid, deed->after ? deed->after : deed->before, deed->id);
    }
    return status;
}

static vxs_status place_parts(vxs_builder *builder, const vxs_part *parts, uint32_t count, vxs_object moving,
                              const vxs_placing *given, vxs_outcome *outcome, vxsi_bearing *group) {
    const vxs_catalog *catalog = builder->instance->catalog;
    vxs_placing placing = {0};
    if (!read_placing(builder, given, &placing, group))
        return builder->status;
    for (uint32_t index = 0; index < count; index++)
        if (!vxsi_catalog_find(catalog, parts[index].type))
            return vxsi_catalog_fail(catalog, parts[index].type, builder->error);
    const bool moves = moving.generation;
    group->turn = vxsi_turn_round(group->turn);
    const vxsi_suitor suitor = {parts, count, *group, placing.snap, NULL, moves ? moving.slot : VXSI_NO_SLOT};
    vxsi_join join;
    const bool joins = vxsi_joins_find(builder, suitor, &join, 1);
    const vxs_object joined = joins ? vxsi_builder_id(builder, join.slot) : (vxs_object){0};
    *group = joins ? join.group : (vxsi_bearing){vxsi_point_round(builder->grid, group->at), group->turn};
    const uint64_t owner = moves ? vxsi_builder_figure(builder, moving.slot)->record.zone.data : builder->options.owner;
    for (const vxs_part *part = parts; part < parts + count; part++) {
        const vxsi_record record =
            make_record(builder->grid, part->type, vxsi_part_bearing(builder->grid, part, *group), owner);
        vxsi_draft_add(builder, (vxsi_deed){.kind = moves ? VXS_CHANGE_MOVED : VXS_CHANGE_PLACED, .id = moving},
                       &record);
    }
    const vxs_status status = conclude(builder, placing.flags, 0, outcome);
    if (outcome && (status == VXS_OK || status == VXS_REFUSED))
        outcome->joined = joined;
    return status;
}

/// The name may lie in what the call before gave out, which starting this one would free.
static const char *find_name(const vxs_builder *builder, const char *name) {
    const vxsi_type *type = vxsi_catalog_find(builder->instance->catalog, name);
    return type ? type->def.name : NULL;
}

vxs_status vxs_piece_place(vxs_builder *builder, const char *type, const vxs_placing *placing, vxs_outcome *outcome,
                           vxs_error *error) {
    const vxs_part part = {.type = find_name(builder, type)};
    const vxs_status status = part.type ? VXS_OK : vxsi_catalog_fail(builder->instance->catalog, type, error);
    vxsi_builder_begin(builder, outcome, error);
    vxsi_bearing bearing;
    return status == VXS_OK ? place_parts(builder, &part, 1, (vxs_object){0}, placing, outcome, &bearing) : status;
}

vxs_status vxs_piece_move(vxs_builder *builder, vxs_object id, const vxs_placing *placing, vxs_outcome *outcome,
                          vxs_error *error) {
    vxsi_builder_begin(builder, outcome, error);
    const vxsi_figure *piece = vxsi_builder_find(builder, id);
    vxsi_bearing bearing;
    return piece ? place_parts(builder, &(vxs_part){.type = piece->record.zone.name}, 1, id, placing, outcome, &bearing)
                 : builder->status;
}

vxs_status vxs_blueprint_place(vxs_builder *builder, const vxs_blueprint *blueprint, const vxs_placing *placing,
                               vxs_outcome *outcome, vxs_error *error) {
    vxsi_builder_begin(builder, outcome, error);
    uint32_t count;
    const vxs_part *parts = vxs_blueprint_get_parts(blueprint, &count);
    vxsi_bearing group = {0};
    const vxs_status status = place_parts(builder, parts, count, (vxs_object){0}, placing, outcome, &group);
    const vxsi_grid *grid = builder->grid;
    if (outcome && (status == VXS_OK || status == VXS_REFUSED))
        outcome->piece = (vxs_piece){.at = vxsi_swap_axes(grid, vxsi_point_round(grid, group.at)),
                                     .smooth = vxsi_swap_axes(grid, group.at),
                                     .yaw = vxsi_yaw_from_turn(grid, group.turn)};
    return status;
}

vxs_status vxs_piece_remove(vxs_builder *builder, vxs_object id, uint32_t flags, vxs_outcome *outcome,
                            vxs_error *error) {
    vxsi_builder_begin(builder, outcome, error);
    if (vxsi_builder_find(builder, id))
        vxsi_draft_add(builder, (vxsi_deed){.kind = VXS_CHANGE_REMOVED, .id = id}, NULL);
    return conclude(builder, flags, 0, outcome);
}

vxs_status vxs_piece_break(vxs_builder *builder, vxs_object id, uint32_t flags, vxs_outcome *outcome,
                           vxs_error *error) {
    vxsi_builder_begin(builder, outcome, error);
    const vxsi_figure *piece = vxsi_builder_find(builder, id);
    if (!piece)
        return builder->status;
    if (!piece->type || !piece->type->broken)
        return vxsi_fail(error, VXS_INVALID, "the catalog gives \"%s\" no broken form; remove it instead",
                         piece->record.zone.name);
    vxsi_record wreck = piece->record;
    wreck.zone.name = piece->type->broken->def.name;
    vxsi_draft_add(builder, (vxsi_deed){.kind = VXS_CHANGE_BROKE, .id = id}, NULL);
    const bool is_off = !builder->instance->objects.items[id.slot].is_on;
    vxsi_draft_add(builder, (vxsi_deed){.kind = VXS_CHANGE_PLACED, .is_wreck = true, .is_off = is_off}, &wreck);
    return conclude(builder, flags, 1, outcome);
}
