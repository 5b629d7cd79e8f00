// A delta is one batch as its caller gave it. An instance in the same state makes the same of it, ids included.
#include "base/status.h"
#include "instance/edit.h"
#include "instance/wire.h"

#include <inttypes.h>

enum { MARKED_MOVE = 5, END_OF_EDITS = 255 }; // Kinds that follow those of vxs_edit_kind.

static const vxsi_envelope envelope = {"VXSD", 1, "delta"};

void vxs_instance_listen(vxs_instance *instance, vxs_delta_listener *listener, void *user) {
    instance->listener = listener;
    instance->listener_user = user;
}

void vxsi_delta_begin(vxsi_sink *delta, uint64_t revision) {
    vxsi_wire_begin(delta, &envelope);
    vxsi_put_field(delta, revision, 8);
}

void vxsi_delta_put(vxsi_sink *delta, const vxsi_edit *edit) {
    const bool is_marked = edit->kind == VXS_EDIT_MOVE && edit->record.marks;
    vxsi_put_field(delta, is_marked ? MARKED_MOVE : edit->kind, 1);
    if (is_marked)
        vxsi_put_field(delta, edit->record.marks, 1);
    if (edit->kind == VXS_EDIT_ADD) {
        vxsi_put_field(delta, edit->is_off, 1);
        vxsi_put_record(delta, &edit->record);
    } else {
        vxsi_put_count(delta, edit->object.slot);
        vxsi_put_count(delta, edit->object.generation);
    }
    if (edit->kind == VXS_EDIT_MOVE)
        vxsi_put_point(delta, edit->record.at);
    vxsi_put_count(delta, edit->kind == VXS_EDIT_MOVE ? edit->record.turn : edit->value);
}

void vxsi_delta_end(vxsi_sink *delta, const vxsi_totals *totals) {
    vxsi_put_field(delta, END_OF_EDITS, 1);
    vxsi_put_field(delta, totals->objects_hash, 8);
    vxsi_put_digs(delta, totals->digs_hash);
    vxsi_wire_end(delta);
}

static vxs_status take_edit(vxsi_source *body, const vxsi_prefabs *prefabs, vxsi_edit *edit, vxs_error *error) {
    vxs_status status = VXS_OK;
    if (edit->kind == MARKED_MOVE)
        *edit = (vxsi_edit){VXS_EDIT_MOVE, .record.marks = (uint8_t)vxsi_take_field(body, 1)};
    if (edit->kind == VXS_EDIT_ADD) {
        edit->is_off = vxsi_take_field(body, 1);
        status = vxsi_take_record(body, prefabs, &edit->record, error);
    } else {
        edit->object.slot = vxsi_take_count(body);
        edit->object.generation = vxsi_take_count(body);
    }
    if (edit->kind == VXS_EDIT_MOVE)
        edit->record.at = vxsi_take_point(body);
    if (status == VXS_OK)
        *(edit->kind == VXS_EDIT_MOVE ? &edit->record.turn : &edit->value) = vxsi_take_count(body);
    return body->failed || edit->kind > VXS_EDIT_GATE ? vxsi_wire_fail(&envelope, error) : status;
}

static vxs_status fail_for_drift(vxs_error *error) {
    return vxsi_fail(error, VXS_OUT_OF_STEP,
                     "the instance has other objects than the delta's maker had; load a save of that instance");
}

static vxs_status make_edits(vxsi_batch *batch, vxsi_source *body, const vxsi_prefabs *prefabs, vxs_error *error) {
    for (;;) {
        vxsi_edit edit = {.kind = (uint32_t)vxsi_take_field(body, 1)};
        if (edit.kind == END_OF_EDITS)
            break;
        vxs_status status = take_edit(body, prefabs, &edit, error);
        const vxsi_object *object = vxsi_instance_find(batch->instance, edit.object);
        if (status == VXS_OK && edit.kind != VXS_EDIT_ADD &&
            (!object || (edit.kind == VXS_EDIT_GATE && !vxsi_role_is_gate(object->figure->record.role))))
            return fail_for_drift(error);
        if (status == VXS_OK)
            status = vxsi_batch_edit(batch, &edit, error);
        if (status != VXS_OK)
            return status;
    }
    const uint64_t objects_hash = vxsi_take_field(body, 8), digs_hash = vxsi_take_digs(body);
    if (!vxsi_source_is_spent(body))
        return vxsi_wire_fail(&envelope, error);
    if (digs_hash != batch->instance->totals.digs_hash)
        return vxsi_fail(error, VXS_OUT_OF_STEP,
                         "the instance's ground is not dug as the delta's maker's was; dig to the same volume first");
    return objects_hash == batch->instance->totals.objects_hash ? VXS_OK : fail_for_drift(error);
}

vxs_status vxs_instance_apply(vxs_instance *instance, const void *delta, size_t size, const vxs_prefab_list *known,
                              vxs_error *error) {
    vxsi_source body;
    vxs_status status = vxsi_wire_open(&envelope, delta, size, &body, error);
    if (status != VXS_OK)
        return status;
    const uint64_t revision = vxsi_take_field(&body, 8), own = instance->totals.revision;
    if (body.failed)
        return vxsi_wire_fail(&envelope, error);
    if (revision <= own)
        return VXS_OK;
    if (revision - own > 1)
        return vxsi_fail(error, VXS_OUT_OF_STEP,
                         "this is delta %" PRIu64 ", and the instance is at %" PRIu64
                         "; apply those between, or load a later save",
                         revision, own);
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    vxsi_prefabs prefabs = {0};
    vxsi_batch batch = vxsi_batch_begin(instance);
    instance->totals.revision = revision;
    status = vxsi_prefabs_gather(allocator, &prefabs, known) ? make_edits(&batch, &body, &prefabs, error)
                                                             : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    status = vxsi_batch_end(&batch, status, error);
    vxsi_release(allocator, prefabs.items);
    if (status == VXS_OK && instance->listener)
        instance->listener(instance->listener_user, delta, size);
    return status;
}
