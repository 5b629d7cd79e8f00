#include "base/status.h"
#include "building/builder.h"
#include "instance/edit.h"

void vxsi_deed_release(const vxs_allocator *allocator, const vxsi_deed *deed) {
    vxsi_figure_release(allocator, deed->before);
    vxsi_figure_release(allocator, deed->after);
}

void vxsi_draft_clear(vxs_builder *builder) {
    for (size_t index = 0; index < builder->deeds.count; index++)
        vxsi_deed_release(&builder->allocator, &builder->deeds.items[index]);
    builder->deeds.count = builder->hindrances.count = 0;
    vxsi_map_release(&builder->allocator, &builder->gone);
}

bool vxsi_draft_add(vxs_builder *builder, vxsi_deed deed, const vxsi_record *record) {
    const bool leaves = deed.kind != VXS_CHANGE_PLACED;
    if (builder->status != VXS_OK ||
        !vxsi_builder_has(builder,
                          vxsi_array_reserve(&builder->allocator, &builder->deeds, builder->deeds.count + 1) &&
                              vxsi_map_reserve(&builder->allocator, &builder->gone, builder->gone.count + leaves)))
        return false;
    const vxs_catalog *catalog = builder->instance->catalog;
    vxsi_figure *sketch = NULL;
    if (record &&
        !vxsi_builder_note(builder, vxsi_catalog_find(catalog, record->zone.name)
                                        ? vxsi_piece_sketch(builder->instance, record, &sketch, builder->error)
                                        : vxsi_catalog_fail(catalog, record->zone.name, builder->error)))
        return false;
    deed.after = sketch;
    deed.before = leaves ? vxsi_builder_figure(builder, deed.id.slot) : NULL;
    if (deed.before) {
        deed.is_off = !builder->instance->objects.items[deed.id.slot].is_on;
        vxsi_count_hold(&deed.before->count);
        vxsi_map_set(&builder->gone, (int32_t)deed.id.slot, 0, deed.before);
    }
    builder->deeds.items[builder->deeds.count++] = deed;
    return true;
}

bool vxsi_draft_make(vxs_builder *builder, vxs_instance *instance) {
    vxsi_revision revision = vxsi_revision_begin(instance);
    vxs_status status = VXS_OK;
    for (size_t index = 0; status == VXS_OK && index < builder->deeds.count; index++) {
        vxsi_deed *deed = &builder->deeds.items[index];
        vxsi_edit edit = {!deed->after   ? VXS_EDIT_REMOVE
                          : deed->before ? VXS_EDIT_MOVE
                                         : VXS_EDIT_ADD,
                          .object = deed->id, .is_off = deed->is_off};
        if (deed->after)
            edit.record = deed->after->record;
        edit.record.marks = deed->marks;
        status = vxsi_revision_edit(&revision, &edit, builder->error);
        deed->id = instance == builder->instance ? edit.object : deed->id;
    }
    return vxsi_builder_note(builder, vxsi_revision_end(&revision, status, builder->error));
}

vxs_status vxsi_draft_refuse(vxs_builder *builder, vxs_refusal refusal, vxs_outcome *outcome) {
    static const char *const causes[] = {
        [VXS_REFUSAL_OVERLAP] = "the piece overlaps the world or another piece",
        [VXS_REFUSAL_BODY] = "someone stands there",
        [VXS_REFUSAL_UNSUPPORTED] = "nothing connects the piece to the ground",
        [VXS_REFUSAL_PLOT] = "the piece is in another's plot, or outside its own",
        [VXS_REFUSAL_OWNER] = "the piece is another's",
        [VXS_REFUSAL_SEALS] = "it would cut a way that must stay open",
        [VXS_REFUSAL_NO_SURFACE] = "the aim meets nothing to rest on or to join",
        [VXS_REFUSAL_STALE] = "its pieces have been changed since",
        [VXS_REFUSAL_NO_HISTORY] = "there is nothing to undo or redo",
    };
    const vxsi_slots *slots = &builder->hindrances;
    vxsi_builder_has(builder, vxsi_array_reserve(&builder->allocator, &builder->with, slots->count));
    if (builder->status != VXS_OK)
        return builder->status;
    for (size_t index = 0; index < slots->count; index++)
        builder->with.items[index] = vxsi_builder_id(builder, slots->items[index]);
    if (outcome)
        *outcome = (vxs_outcome){.with = builder->with.items, .with_count = (uint32_t)slots->count, .refusal = refusal};
    return vxsi_fail(builder->error, VXS_REFUSED, "%s", causes[refusal]);
}

static vxs_change describe(const vxs_builder *builder, const vxsi_deed *deed, bool is_made) {
    const vxsi_figure *figure = deed->after ? deed->after : deed->before;
    const bool plays = (deed->kind == VXS_CHANGE_BROKE || deed->kind == VXS_CHANGE_FELL) && figure->type;
    return (vxs_change){
        vxsi_piece_describe(builder->grid, figure, is_made || deed->before ? deed->id : (vxs_object){0}),
        plays ? figure->type->def.animation : NULL, deed->kind};
}

bool vxsi_flags_check(vxs_builder *builder, uint32_t flags) {
    if (builder->status == VXS_OK && flags > (VXS_BUILD_DRY_RUN | VXS_BUILD_FORCE))
        builder->status = vxsi_fail(builder->error, VXS_INVALID, "a flag is none of vxs_build_flag");
    return builder->status == VXS_OK;
}

vxs_status vxsi_draft_conclude(vxs_builder *builder, uint32_t flags, vxsi_steps *history, vxs_outcome *outcome) {
    if (!vxsi_flags_check(builder, flags))
        return builder->status;
    const vxs_refusal refusal = vxsi_draft_judge(builder, flags);
    if (refusal || builder->status != VXS_OK)
        return vxsi_draft_refuse(builder, refusal, outcome);
    if (!vxsi_builder_has(builder, vxsi_array_reserve(&builder->allocator, &builder->changes, builder->deeds.count)))
        return builder->status;
    const bool makes = !(flags & VXS_BUILD_DRY_RUN);
    if (makes && !vxsi_history_make(builder, history))
        return builder->status;
    for (size_t index = 0; index < builder->deeds.count; index++)
        builder->changes.items[index] = describe(builder, &builder->deeds.items[index], makes);
    if (outcome)
        *outcome = (vxs_outcome){.changes = builder->changes.items, .change_count = (uint32_t)builder->deeds.count};
    return VXS_OK;
}
