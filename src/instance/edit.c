#include "instance/edit.h"

#include "base/options.h"
#include "base/status.h"
#include "instance/catalog.h"

static vxs_status add(vxsi_batch *batch, vxsi_edit *edit, vxs_error *error) {
    vxs_instance *instance = batch->instance;
    uint32_t slot = (uint32_t)instance->objects.count, generation = 1;
    if (instance->totals.first_free != VXSI_NO_SLOT) {
        slot = instance->totals.first_free;
        generation += instance->objects.items[slot].generation;
        instance->totals.first_free = instance->objects.items[slot].next_free;
    }
    edit->object = (vxs_object){slot, generation};
    const vxsi_object object = {.generation = generation, .open_to = edit->value, .is_on = !edit->is_off};
    return vxsi_batch_place(batch, slot, object, &edit->record, error);
}

static vxs_status move(vxsi_batch *batch, const vxsi_edit *edit, vxsi_object object, vxs_error *error) {
    vxsi_record record = object.figure->record;
    record.at = edit->record.at;
    record.turn = edit->record.turn;
    record.marks = edit->record.marks;
    const vxs_status status = vxsi_record_settle(&record, error);
    return status == VXS_OK ? vxsi_batch_place(batch, edit->object.slot, object, &record, error) : status;
}

/// A slot whose generations have run out is never used again.
static vxs_status remove_object(vxsi_batch *batch, vxs_object id, vxs_error *error) {
    vxsi_totals *totals = &batch->instance->totals;
    const vxsi_object vacant = {.generation = id.generation, .next_free = totals->first_free};
    totals->first_free = id.generation < UINT32_MAX ? id.slot : totals->first_free;
    return vxsi_batch_put(batch, id.slot, vacant, error);
}

vxs_status vxsi_batch_edit(vxsi_batch *batch, vxsi_edit *edit, vxs_error *error) {
    if (edit->kind == VXS_EDIT_ADD)
        return add(batch, edit, error);
    if (edit->kind > VXS_EDIT_GATE)
        return vxsi_fail(error, VXS_INVALID, "the kind is none of vxs_edit_kind");
    const vxsi_object *found = vxsi_instance_find(batch->instance, edit->object);
    if (!found)
        return vxsi_fail(error, VXS_INVALID, "the id is not live: its object was removed, or is of another instance");
    vxsi_object object = *found;
    if (edit->kind == VXS_EDIT_MOVE)
        return move(batch, edit, object, error);
    if (edit->kind == VXS_EDIT_REMOVE)
        return remove_object(batch, edit->object, error);
    if (edit->kind == VXS_EDIT_SWITCH)
        object.is_on = edit->value;
    else if (vxsi_role_is_gate(object.figure->record.role))
        object.open_to = edit->value;
    else
        return vxsi_fail(error, VXS_INVALID, "the object is no gate; switch it on and off instead");
    vxsi_count_hold(&object.figure->count);
    return vxsi_batch_put(batch, edit->object.slot, object, error);
}

vxsi_revision vxsi_revision_begin(vxs_instance *instance) {
    vxsi_revision revision = {vxsi_batch_begin(instance), {.allocator = vxsi_instance_allocator(instance)}};
    instance->totals.revision++;
    if (instance->listener)
        vxsi_delta_begin(&revision.delta, instance->totals.revision);
    return revision;
}

vxs_status vxsi_revision_edit(vxsi_revision *revision, vxsi_edit *edit, vxs_error *error) {
    if (revision->batch.instance->listener)
        vxsi_delta_put(&revision->delta, edit);
    return vxsi_batch_edit(&revision->batch, edit, error);
}

vxs_status vxsi_revision_end(vxsi_revision *revision, vxs_status status, vxs_error *error) {
    const vxs_instance *instance = revision->batch.instance;
    vxsi_sink *delta = &revision->delta;
    if (instance->listener)
        vxsi_delta_end(delta, &instance->totals);
    if (status == VXS_OK && delta->failed)
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    status = vxsi_batch_end(&revision->batch, status, error);
    if (status == VXS_OK && instance->listener)
        instance->listener(instance->listener_user, delta->bytes.items, delta->bytes.count);
    vxsi_release(delta->allocator, delta->bytes.items);
    return status;
}

static vxs_status read_edit(const vxs_instance *instance, const vxs_edit *given, vxsi_edit *edit, vxs_error *error) {
    const vxsi_grid *grid = &instance->state.world->view.grid;
    *edit = (vxsi_edit){.kind = given->kind,
                        .value = given->value,
                        .object = given->object,
                        .record.at = vxsi_swap_axes(grid, given->at)};
    if (given->kind != VXS_EDIT_ADD)
        return given->kind == VXS_EDIT_MOVE ? vxsi_turn_from_yaw(grid, given->yaw, &edit->record.turn, error) : VXS_OK;
    vxs_object_def def = {0};
    if (!given->def || !vxsi_options_read(&def, sizeof def, given->def))
        return vxsi_fail(error, VXS_INVALID, "an object needs a def, whose size must be sizeof(vxs_object_def)");
    if (def.shape == VXS_SHAPE_PIECE && !vxsi_catalog_find(instance->catalog, def.piece))
        return vxsi_catalog_fail(instance->catalog, def.piece, error);
    edit->value = def.open_to;
    edit->is_off = def.off;
    return vxsi_record_from_def(grid, &def, &edit->record, error);
}

static vxs_status make_edits(vxsi_revision *revision, vxs_edit *edits, size_t count, vxs_error *error) {
    for (size_t index = 0; index < count; index++) {
        vxsi_edit edit;
        vxs_status status = read_edit(revision->batch.instance, &edits[index], &edit, error);
        if (status == VXS_OK)
            status = vxsi_revision_edit(revision, &edit, error);
        if (status != VXS_OK && error && count > 1) {
            const vxs_error cause = *error;
            vxsi_fail(error, status, "edit %zu: %.900s", index, cause.message);
        }
        if (status != VXS_OK)
            return status;
        edits[index].object = edit.object;
    }
    return VXS_OK;
}

vxs_status vxs_instance_edit(vxs_instance *instance, vxs_edit *edits, uint32_t count, vxs_error *error) {
    if (!count)
        return VXS_OK;
    vxsi_revision revision = vxsi_revision_begin(instance);
    const vxs_status status = vxsi_revision_end(&revision, make_edits(&revision, edits, count, error), error);
    for (size_t index = 0; status != VXS_OK && index < count; index++)
        edits[index].object = edits[index].kind == VXS_EDIT_ADD ? (vxs_object){0} : edits[index].object;
    return status;
}

vxs_status vxs_object_add(vxs_instance *instance, const vxs_object_def *def, vxs_object *object, vxs_error *error) {
    vxs_edit edit = {.kind = VXS_EDIT_ADD, .def = def};
    const vxs_status status = vxs_instance_edit(instance, &edit, 1, error);
    if (object)
        *object = edit.object;
    return status;
}

vxs_status vxs_object_move(vxs_instance *instance, vxs_object object, vxs_point at, double yaw, vxs_error *error) {
    return vxs_instance_edit(instance, &(vxs_edit){VXS_EDIT_MOVE, .object = object, .at = at, .yaw = yaw}, 1, error);
}

vxs_status vxs_object_switch(vxs_instance *instance, vxs_object object, bool on, vxs_error *error) {
    return vxs_instance_edit(instance, &(vxs_edit){VXS_EDIT_SWITCH, .value = on, .object = object}, 1, error);
}

vxs_status vxs_object_remove(vxs_instance *instance, vxs_object object, vxs_error *error) {
    return vxs_instance_edit(instance, &(vxs_edit){VXS_EDIT_REMOVE, .object = object}, 1, error);
}

vxs_status vxs_gate_set(vxs_instance *instance, vxs_object gate, uint32_t open_to, vxs_error *error) {
    return vxs_instance_edit(instance, &(vxs_edit){VXS_EDIT_GATE, .value = open_to, .object = gate}, 1, error);
}
