// A saved instance is its objects and no tiles, so it loads onto any world.
#include "base/status.h"
#include "instance/batch.h"
#include "instance/prefab.h"
#include "instance/wire.h"

enum { FREE, ON, OFF };

static const vxsi_envelope envelope = {"VXSI", 1, "saved instance"};

/// Writes each prefab that an object uses and the reader lacks, once.
static void put_prefabs(vxsi_sink *sink, const vxs_instance *instance, const vxs_prefab_list *known) {
    vxsi_prefabs left_out = {0}, used = {0};
    sink->failed |= !vxsi_prefabs_gather(sink->allocator, &left_out, known);
    for (size_t slot = 0; slot < instance->objects.count && !sink->failed; slot++) {
        const vxsi_figure *figure = instance->objects.items[slot].figure;
        if (figure && figure->record.prefab && !vxsi_prefabs_find(&left_out, figure->record.prefab->hash))
            sink->failed |= !vxsi_array_push(sink->allocator, &used, figure->record.prefab);
    }
    vxsi_prefabs_gather(sink->allocator, &used, NULL);
    size_t count = 0;
    for (size_t index = 0; index < used.count; index++)
        if (!count || used.items[index]->hash != used.items[count - 1]->hash)
            used.items[count++] = used.items[index];
    vxsi_put_count(sink, (uint32_t)count);
    for (size_t index = 0; index < count; index++)
        vxsi_put_prefab(sink, used.items[index]);
    vxsi_release(sink->allocator, left_out.items);
    vxsi_release(sink->allocator, used.items);
}

vxs_status vxs_instance_save(const vxs_instance *instance, const vxs_prefab_list *known, vxs_writer *write, void *user,
                             vxs_error *error) {
    vxsi_sink sink = {.allocator = vxsi_instance_allocator(instance)};
    vxsi_wire_begin(&sink, &envelope);
    put_prefabs(&sink, instance, known);
    vxsi_put_field(&sink, instance->totals.revision, 8);
    vxsi_put_count(&sink, instance->totals.first_free);
    vxsi_put_count(&sink, (uint32_t)instance->objects.count);
    for (size_t slot = 0; slot < instance->objects.count; slot++) {
        const vxsi_object *object = &instance->objects.items[slot];
        vxsi_put_field(&sink, !object->figure ? FREE : object->is_on ? ON : OFF, 1);
        vxsi_put_count(&sink, object->generation);
        vxsi_put_count(&sink, object->figure ? object->open_to : object->next_free);
        if (object->figure)
            vxsi_put_record(&sink, &object->figure->record);
    }
    vxsi_put_digs(&sink, instance->totals.digs_hash);
    return vxsi_wire_send(&sink, &envelope, write, user, error);
}

/// The caller destroys those that this makes, even if it fails.
static vxs_status take_prefabs(const vxs_allocator *allocator, vxsi_source *body, vxsi_prefabs *made,
                               vxs_error *error) {
    for (uint32_t left = vxsi_take_count(body); left > 0; left--) {
        vxs_prefab *prefab = NULL;
        if (!vxsi_array_reserve(allocator, made, made->count + 1))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        const vxs_status status = vxsi_take_prefab(allocator, &envelope, body, &prefab, error);
        if (status != VXS_OK)
            return status;
        made->items[made->count++] = prefab;
    }
    return VXS_OK;
}

static vxs_status take_object(vxsi_batch *batch, uint32_t slot, vxsi_source *body, const vxsi_prefabs *prefabs,
                              vxs_error *error) {
    const uint64_t state = vxsi_take_field(body, 1);
    vxsi_object object = {.generation = vxsi_take_count(body), .is_on = state == ON};
    *(state == FREE ? &object.next_free : &object.open_to) = vxsi_take_count(body);
    vxsi_record record;
    const vxs_status status = state == FREE ? VXS_OK : vxsi_take_record(body, prefabs, &record, error);
    if (body->failed || state > OFF || !object.generation)
        return vxsi_wire_fail(&envelope, error);
    if (status != VXS_OK)
        return status;
    return state == FREE ? vxsi_batch_put(batch, slot, object, error)
                         : vxsi_batch_place(batch, slot, object, &record, error);
}

static bool has_sound_free_list(const vxs_instance *instance, uint32_t slots) {
    uint32_t slot = instance->totals.first_free;
    for (uint32_t steps = 0; steps < slots && slot < slots; steps++) {
        const vxsi_object *object = &instance->objects.items[slot];
        if (object->figure || object->generation == UINT32_MAX)
            return false;
        slot = object->next_free;
    }
    return slot == VXSI_NO_SLOT;
}

static vxs_status take_objects(vxsi_batch *batch, vxsi_source *body, const vxsi_prefabs *prefabs, uint32_t *slots,
                               uint64_t *digs_hash, vxs_error *error) {
    vxs_instance *instance = batch->instance;
    vxs_status status = VXS_OK;
    for (uint32_t slot = 0; status == VXS_OK && slot < instance->objects.count; slot++)
        status = vxsi_batch_put(batch, slot, (vxsi_object){0}, error);
    instance->totals.revision = vxsi_take_field(body, 8);
    instance->totals.first_free = vxsi_take_count(body);
    *slots = vxsi_take_count(body);
    for (uint32_t slot = 0; status == VXS_OK && slot < *slots; slot++)
        status = take_object(batch, slot, body, prefabs, error);
    *digs_hash = vxsi_take_digs(body);
    if (status == VXS_OK && !(vxsi_source_is_spent(body) && has_sound_free_list(instance, *slots)))
        return vxsi_wire_fail(&envelope, error);
    return status;
}

vxs_status vxs_instance_load(vxs_instance *instance, const void *bytes, size_t size, const vxs_prefab_list *known,
                             vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    vxsi_source body;
    vxsi_prefabs made = {0}, all = {0};
    uint64_t digs_hash = 0;
    vxs_status status = vxsi_wire_open(&envelope, bytes, size, &body, error);
    if (status == VXS_OK)
        status = take_prefabs(allocator, &body, &made, error);
    if (status == VXS_OK &&
        !(vxsi_prefabs_gather(allocator, &all, known) &&
          vxsi_prefabs_gather(allocator, &all, &(vxs_prefab_list){made.items, (uint32_t)made.count})))
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (status == VXS_OK) {
        uint32_t slots = 0;
        vxsi_batch batch = vxsi_batch_begin(instance);
        status = vxsi_batch_end(&batch, take_objects(&batch, &body, &all, &slots, &digs_hash, error), error);
        instance->objects.count = status == VXS_OK ? slots : instance->objects.count;
    }
    for (size_t index = 0; index < made.count; index++)
        vxs_prefab_destroy((vxs_prefab *)made.items[index]);
    vxsi_release(allocator, made.items);
    vxsi_release(allocator, all.items);
    if (status == VXS_OK && digs_hash != instance->totals.digs_hash)
        return vxsi_fail(error, VXS_PARTIAL,
                         "the objects are loaded, but the ground is not dug as the saved instance's was; dig to the "
                         "volume that it had");
    return status;
}
