#include "instance/batch.h"

#include "base/status.h"

#include <inttypes.h>

vxsi_batch vxsi_batch_begin(vxs_instance *instance) {
    return (vxsi_batch){.instance = instance,
                        .totals = instance->totals,
                        .overlay = instance->state.overlay,
                        .palette = vxsi_palette_hold(instance->palette),
                        .slots = instance->objects.count};
}

/// Adds an object to the totals if `sign` is 1, and takes it out if that is -1.
static void count_object(vxs_instance *instance, uint32_t slot, const vxsi_object *object, uint64_t sign) {
    const vxsi_figure *figure = object->figure;
    if (!figure)
        return;
    const uint64_t id = vxsi_hash_mix(figure->record_hash, (uint64_t)object->generation << 32 | slot);
    instance->totals.objects_hash += sign * vxsi_hash_mix(id, (uint64_t)object->open_to << 1 | object->is_on);
    instance->totals.bytes += sign * figure->bytes;
    instance->totals.objects += (uint32_t)sign;
    if (object->is_on && figure->volume_hash)
        instance->state.overlay.hash += sign * vxsi_hash_mix(figure->volume_hash, object->open_to);
}

vxs_status vxsi_batch_check_budget(const vxsi_batch *batch, vxs_error *error) {
    const vxs_instance *instance = batch->instance;
    if (!batch->has_placed || instance->totals.bytes <= instance->budget)
        return VXS_OK;
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "the instance would take more than its budget of %" PRIu64
                     " bytes; remove some objects, or raise it with vxs_instance_set_budget",
                     instance->budget);
}

static bool add_slot(vxs_instance *instance) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    instance->open_to.count = instance->objects.count;
    if (!vxsi_array_push(allocator, &instance->open_to, 0))
        return false;
    instance->state.overlay.open_to = instance->open_to.items;
    return vxsi_array_push(allocator, &instance->objects, (vxsi_object){0});
}

/// The log gets its own hold of the figure.
static bool log_slot(vxsi_batch *batch, uint32_t slot) {
    vxsi_object *object = &batch->instance->objects.items[slot];
    if (object->is_logged)
        return true;
    if (!vxsi_array_push(vxsi_instance_allocator(batch->instance), &batch->old_objects,
                         (vxsi_old_object){slot, *object}))
        return false;
    if (object->figure)
        vxsi_count_hold(&object->figure->count);
    object->is_logged = true;
    return true;
}

vxs_status vxsi_batch_put(vxsi_batch *batch, uint32_t slot, vxsi_object object, vxs_error *error) {
    vxs_instance *instance = batch->instance;
    if (slot >= VXSI_OBJECT_LIMIT || (slot == instance->objects.count && !add_slot(instance)) ||
        !log_slot(batch, slot)) {
        vxsi_figure_release(vxsi_instance_allocator(instance), object.figure);
        return slot >= VXSI_OBJECT_LIMIT
                   ? vxsi_fail(error, VXS_TOO_LARGE, "an instance may have at most %d objects", VXSI_OBJECT_LIMIT)
                   : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_object *held = &instance->objects.items[slot];
    batch->has_placed |= object.figure && (object.figure != held->figure || object.is_on > held->is_on);
    object.is_logged = true;
    object.open_to = object.figure && vxsi_role_is_gate(object.figure->record.role) ? object.open_to : 0;
    count_object(instance, slot, held, (uint64_t)-1);
    count_object(instance, slot, &object, 1);
    vxsi_figure_release(vxsi_instance_allocator(instance), held->figure);
    *held = object;
    instance->open_to.items[slot] = object.open_to;
    return VXS_OK;
}

vxs_status vxsi_batch_place(vxsi_batch *batch, uint32_t slot, vxsi_object object, const vxsi_record *record,
                            vxs_error *error) {
    vxs_status status = vxsi_figure_make(batch->instance, record, &object.figure, error);
    if (status == VXS_OK)
        status = vxsi_batch_put(batch, slot, object, error);
    return status == VXS_OK ? vxsi_batch_check_budget(batch, error) : status;
}

static void keep(vxsi_batch *batch) {
    vxs_instance *instance = batch->instance;
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    for (size_t index = 0; index < batch->old_objects.count; index++) {
        const vxsi_old_object *old = &batch->old_objects.items[index];
        instance->objects.items[old->slot].is_logged = false;
        vxsi_figure_release(allocator, old->object.figure);
    }
    for (size_t index = 0; index < batch->old_tiles.count; index++)
        vxsi_tile_release(allocator, batch->old_tiles.items[index].tile);
    for (size_t index = 0; index < batch->old_grounds.count; index++)
        vxsi_ground_release(allocator, batch->old_grounds.items[index].ground);
    const bool has_new_links = instance->state.overlay.links != batch->overlay.links;
    if (batch->old_tiles.count || instance->palette != batch->palette || has_new_links)
        vxsi_instance_thaw(instance);
    if (has_new_links)
        vxsi_link_set_release(allocator, batch->overlay.links);
    if (!instance->state.overlay.tiles.count) {
        vxsi_map_release(allocator, &instance->state.overlay.tiles);
        instance->state.overlay.cells = VXSI_NO_EXTENT;
    }
    vxsi_palette_release(allocator, batch->palette);
}

static void undo(vxsi_batch *batch) {
    vxs_instance *instance = batch->instance;
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    for (size_t index = batch->old_tiles.count; index-- > 0;) {
        const vxsi_old_tile *old = &batch->old_tiles.items[index];
        vxsi_tile_release(allocator, vxsi_instance_swap_tile(instance, old->x, old->z, old->tile));
    }
    for (size_t index = 0; index < batch->old_grounds.count; index++) {
        const vxsi_old_ground *old = &batch->old_grounds.items[index];
        vxsi_ground_release(allocator, vxsi_instance_swap_ground(instance, old->x, old->z, old->ground));
    }
    for (size_t index = 0; index < batch->old_objects.count; index++) {
        const vxsi_old_object *old = &batch->old_objects.items[index];
        vxsi_figure_release(allocator, instance->objects.items[old->slot].figure);
        instance->objects.items[old->slot] = old->object;
        instance->open_to.items[old->slot] = old->object.open_to;
    }
    if (instance->state.overlay.links != batch->overlay.links)
        vxsi_link_set_release(allocator, instance->state.overlay.links);
    instance->state.overlay.links = batch->overlay.links;
    instance->objects.count = batch->slots;
    instance->totals = batch->totals;
    instance->state.overlay.hash = batch->overlay.hash;
    instance->state.overlay.cells = batch->overlay.cells;
    vxsi_instance_take_palette(instance, batch->palette);
}

vxs_status vxsi_batch_end(vxsi_batch *batch, vxs_status status, vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(batch->instance);
    if (status == VXS_OK)
        status =
            vxsi_batch_gather_links(batch) ? vxsi_batch_rebuild(batch, error) : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (status == VXS_OK)
        keep(batch);
    else
        undo(batch);
    vxsi_release(allocator, batch->old_objects.items);
    vxsi_release(allocator, batch->marks.items);
    vxsi_release(allocator, batch->old_tiles.items);
    vxsi_release(allocator, batch->old_grounds.items);
    return status;
}
