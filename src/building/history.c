// Undoing a step drafts its reverse, which is judged like any other. What that does is the step to redo.
#include "building/builder.h"

static void release_step(const vxs_allocator *allocator, vxsi_step step) {
    for (size_t index = 0; index < step.count; index++)
        vxsi_deed_release(allocator, &step.deeds[index]);
    vxsi_release(allocator, step.deeds);
}

void vxsi_history_trim(const vxs_allocator *allocator, vxsi_steps *history, size_t left) {
    if (history->count <= left)
        return;
    const size_t dropped = history->count - left;
    for (size_t index = 0; index < dropped; index++)
        release_step(allocator, history->items[index]);
    memmove(history->items, history->items + dropped, left * sizeof *history->items);
    history->count = left;
}

/// Leads from the old id of each piece that comes back to its deed, which will have the new one.
static bool list_returns(vxs_builder *builder, vxsi_map *returns) {
    for (const vxsi_deed *deed = builder->deeds.items; deed < vxsi_array_end(&builder->deeds); deed++) {
        if (deed->before || !deed->id.generation)
            continue;
        if (!vxsi_map_reserve(&builder->allocator, returns, returns->count + 1))
            return false;
        vxsi_map_set(returns, (int32_t)deed->id.slot, (int32_t)deed->id.generation, deed);
    }
    return true;
}

static void rename_pieces(const vxsi_map *returns, const vxsi_steps *history) {
    for (size_t index = 0; returns->count && index < history->count; index++) {
        const vxsi_step step = history->items[index];
        for (vxsi_deed *deed = step.deeds; deed < step.deeds + step.count; deed++) {
            const vxsi_deed *back =
                vxsi_table_find(&returns->table, (int32_t)deed->id.slot, (int32_t)deed->id.generation);
            deed->id = back ? back->id : deed->id;
        }
    }
}

static void copy_draft(const vxs_builder *builder, vxsi_step step) {
    VXSI_KNOWN(step.deeds);
    for (size_t index = 0; index < step.count; index++) {
        const vxsi_deed deed = step.deeds[index] = builder->deeds.items[index];
        if (deed.before)
            vxsi_count_hold(&deed.before->count);
        if (deed.after)
            vxsi_count_hold(&deed.after->count);
    }
}

bool vxsi_history_make(vxs_builder *builder, vxsi_steps *history) {
    const vxs_allocator *allocator = &builder->allocator;
    vxsi_steps *kept = history ? history : &builder->done;
    vxsi_steps *other = kept == &builder->done ? &builder->undone : &builder->done;
    const vxsi_step step = {vxsi_allocate(allocator, builder->deeds.count, sizeof(vxsi_deed)), builder->deeds.count};
    vxsi_map returns = vxsi_map_empty();
    if (vxsi_builder_has(builder, step.deeds && vxsi_array_reserve(allocator, kept, kept->count + 1) &&
                                      list_returns(builder, &returns)) &&
        vxsi_draft_make(builder, builder->instance)) {
        if (history)
            release_step(allocator, other->items[--other->count]);
        else
            vxsi_history_trim(allocator, other, 0);
        rename_pieces(&returns, kept);
        rename_pieces(&returns, other);
        copy_draft(builder, step);
        kept->items[kept->count++] = step;
        vxsi_history_trim(allocator, kept, builder->options.history);
    } else {
        vxsi_release(allocator, step.deeds);
    }
    vxsi_map_release(allocator, &returns);
    return builder->status == VXS_OK;
}

/// A piece that had fallen and came back is left to fall again by itself.
static bool is_reversed(const vxsi_deed *deed) {
    return deed->reverses != VXS_CHANGE_FELL;
}

static bool is_stale(const vxs_builder *builder, vxsi_step step) {
    for (const vxsi_deed *deed = step.deeds; deed < step.deeds + step.count; deed++) {
        if (deed->before && !vxsi_catalog_find(builder->instance->catalog, deed->before->record.zone.name))
            return true;
        if (!deed->after || !is_reversed(deed))
            continue;
        const vxsi_object *object = vxsi_instance_find(builder->instance, deed->id);
        vxsi_record left = deed->after->record;
        left.marks = object ? object->figure->record.marks : 0;
        if (!object || object->figure->record_hash != vxsi_record_hash(&left))
            return true;
    }
    return false;
}

static bool draft_reverse(vxs_builder *builder, const vxsi_deed *deed) {
    vxsi_deed reverse = {.id = deed->id,
                         .reverses = deed->kind,
                         .is_wreck = deed->is_wreck,
                         .is_off = deed->is_off,
                         .may_be_covered = deed->was_covered};
    if (!deed->before) {
        reverse.kind = deed->reverses == VXS_CHANGE_BROKE ? VXS_CHANGE_BROKE : VXS_CHANGE_REMOVED;
        return vxsi_draft_add(builder, reverse, NULL);
    }
    reverse.kind = deed->after ? VXS_CHANGE_MOVED : VXS_CHANGE_PLACED;
    reverse.pardons = (VXSI_CLEAR_OF_LAND | VXSI_CLEAR_OF_OBJECTS) & ~deed->before->record.marks;
    return vxsi_draft_add(builder, reverse, &deed->before->record);
}

static vxs_status reverse_latest(vxs_builder *builder, vxsi_steps *from, vxsi_steps *to, uint32_t flags,
                                 vxs_outcome *outcome, vxs_error *error) {
    vxsi_builder_begin(builder, outcome, error);
    if (!vxsi_flags_check(builder, flags))
        return builder->status;
    if (!from->count)
        return vxsi_draft_refuse(builder, VXS_REFUSAL_NO_HISTORY, outcome);
    const vxsi_step step = from->items[from->count - 1];
    if (is_stale(builder, step)) {
        if (!(flags & VXS_BUILD_DRY_RUN))
            release_step(&builder->allocator, from->items[--from->count]);
        return vxsi_draft_refuse(builder, VXS_REFUSAL_STALE, outcome);
    }
    for (size_t index = step.count; index-- > 0;)
        if (is_reversed(&step.deeds[index]))
            draft_reverse(builder, &step.deeds[index]);
    return vxsi_draft_conclude(builder, flags, to, outcome);
}

vxs_status vxs_builder_undo(vxs_builder *builder, uint32_t flags, vxs_outcome *outcome, vxs_error *error) {
    return reverse_latest(builder, &builder->done, &builder->undone, flags, outcome, error);
}

vxs_status vxs_builder_redo(vxs_builder *builder, uint32_t flags, vxs_outcome *outcome, vxs_error *error) {
    return reverse_latest(builder, &builder->undone, &builder->done, flags, outcome, error);
}
