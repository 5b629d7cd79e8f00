#include "building/builder.h"

#include "actor/neighbours.h"
#include "base/options.h"
#include "base/status.h"

enum { USUAL_HISTORY = 64, USUAL_SUPPORT_LIMIT = 4096 };

const char *vxs_refusal_name(uint32_t refusal) {
    static const char *const names[] = {
        [VXS_REFUSAL_NONE] = "none",   [VXS_REFUSAL_OVERLAP] = "overlap",
        [VXS_REFUSAL_BODY] = "body",   [VXS_REFUSAL_UNSUPPORTED] = "unsupported",
        [VXS_REFUSAL_PLOT] = "plot",   [VXS_REFUSAL_OWNER] = "owner",
        [VXS_REFUSAL_SEALS] = "seals", [VXS_REFUSAL_NO_SURFACE] = "no_surface",
        [VXS_REFUSAL_STALE] = "stale", [VXS_REFUSAL_NO_HISTORY] = "no_history",
    };
    return refusal < sizeof names / sizeof *names ? names[refusal] : "unknown";
}

vxs_status vxs_builder_set(vxs_builder *builder, const vxs_builder_options *options, vxs_error *error) {
    vxs_builder_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_builder_options)");
    if (known.rules > (VXS_RULE_SUPPORT | VXS_RULE_OWNERS | VXS_RULE_OWN_PLOT))
        return vxsi_fail(error, VXS_INVALID, "a rule is none of vxs_building_rule");
    if (known.history > VXSI_HISTORY_LIMIT || known.keep_open_count > VXSI_KEEP_OPEN_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "a builder may undo at most %d steps, and keep %d ways open",
                         VXSI_HISTORY_LIMIT, VXSI_KEEP_OPEN_LIMIT);
    if (known.keep_open_count && !(known.keep_open && known.search))
        return vxsi_fail(error, VXS_INVALID, "keeping ways open takes their ends and a search");
    if (known.bodies && !vxsi_grids_agree(&known.bodies->grid, &builder->instance->state.world->view.grid))
        return vxsi_fail(error, VXS_INVALID, "the bodies are of a world with another grid than the instance's");
    known.history = known.history ? known.history : USUAL_HISTORY;
    known.support_limit = known.support_limit ? known.support_limit : USUAL_SUPPORT_LIMIT;
    builder->options = known;
    return VXS_OK;
}

vxs_status vxs_builder_create(vxs_instance *instance, const vxs_builder_options *options, vxs_builder **builder,
                              vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    *builder = vxsi_allocate(allocator, 1, sizeof **builder);
    if (!*builder)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **builder =
        (vxs_builder){instance, *allocator, .grid = &instance->state.world->view.grid, .gone = vxsi_map_empty()};
    const vxs_status status = vxs_builder_set(*builder, options, error);
    if (status != VXS_OK) {
        vxs_builder_destroy(*builder);
        *builder = NULL;
    }
    return status;
}

void vxs_builder_destroy(vxs_builder *builder) {
    if (!builder)
        return;
    const vxs_allocator allocator = builder->allocator;
    vxsi_draft_clear(builder);
    vxsi_history_trim(&allocator, &builder->done, 0);
    vxsi_history_trim(&allocator, &builder->undone, 0);
    const vxsi_pile *pile = &builder->land.composer.pile;
    void *blocks[] = {builder->done.items,
                      builder->undone.items,
                      builder->deeds.items,
                      pile->spans.items,
                      pile->spare.items,
                      builder->land.shapers.items,
                      builder->near.items,
                      builder->hindrances.items,
                      builder->with.items,
                      builder->changes.items,
                      builder};
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; index++)
        vxsi_release(&allocator, blocks[index]);
}

void vxsi_builder_begin(vxs_builder *builder, vxs_outcome *outcome, vxs_error *error) {
    vxsi_draft_clear(builder);
    builder->status = VXS_OK;
    builder->error = error;
    builder->land.tile = NULL;
    builder->land.shapers.count = 0;
    if (outcome)
        *outcome = (vxs_outcome){0};
}

bool vxsi_builder_has(vxs_builder *builder, bool has_memory) {
    if (!has_memory && builder->status == VXS_OK)
        builder->status = vxsi_fail_plainly(builder->error, VXS_NO_MEMORY);
    return has_memory;
}

static const vxsi_figure *find_piece(const vxs_instance *instance, vxs_object id) {
    const vxsi_object *object = vxsi_instance_find(instance, id);
    return object && object->figure->record.shape == VXS_SHAPE_PIECE ? object->figure : NULL;
}

const vxsi_figure *vxsi_builder_find(vxs_builder *builder, vxs_object id) {
    const vxsi_figure *figure = find_piece(builder->instance, id);
    if (!figure)
        vxsi_builder_note(builder,
                          vxsi_fail(builder->error, VXS_INVALID, "%s",
                                    vxsi_instance_find(builder->instance, id)
                                        ? "the object is no piece"
                                        : "the id is not live: its piece was removed, or is of another instance"));
    return figure;
}

vxs_piece vxsi_piece_describe(const vxsi_grid *grid, const vxsi_figure *figure, vxs_object id) {
    const vxsi_record *record = &figure->record;
    vxsi_origin origin = {0};
    vxsi_origin_find(grid, record->at, &origin);
    return (vxs_piece){id,
                       figure->type ? figure->type->def.name : record->zone.name,
                       vxsi_swap_axes(grid, vxsi_origin_point(grid, origin)),
                       vxsi_swap_axes(grid, record->at),
                       vxsi_yaw_from_turn(grid, record->turn),
                       record->zone.data};
}

bool vxs_piece_get(const vxs_instance *instance, vxs_object id, vxs_piece *piece) {
    const vxsi_figure *figure = find_piece(instance, id);
    if (figure)
        *piece = vxsi_piece_describe(&instance->state.world->view.grid, figure, id);
    return figure;
}
