// An instance's links and the gates on them. They reach no tile: a batch that touches one makes the whole set anew.
#include "instance/batch.h"

static bool is_link(const vxsi_object *object) {
    return object->figure && vxsi_role_is_link(object->figure->record.role);
}

static bool touches_links(const vxsi_batch *batch) {
    for (size_t index = 0; index < batch->old_objects.count; index++) {
        const vxsi_old_object *old = &batch->old_objects.items[index];
        if (is_link(&old->object) || is_link(&batch->instance->objects.items[old->slot]))
            return true;
    }
    return false;
}

bool vxsi_batch_gather_links(vxsi_batch *batch) {
    if (!touches_links(batch))
        return true;
    vxs_instance *instance = batch->instance;
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    const vxsi_grid *grid = &instance->state.world->view.grid;
    VXSI_ARRAY(vxs_link) links = {0};
    VXSI_ARRAY(vxsi_link_gate) gates = {0};
    bool has_memory = true;
    for (size_t slot = 0; slot < instance->objects.count && has_memory; slot++) {
        const vxsi_object *object = &instance->objects.items[slot];
        if (!is_link(object) || !object->is_on)
            continue;
        const vxsi_record *record = &object->figure->record;
        has_memory = record->role == VXS_ROLE_LINK
                         ? vxsi_array_push(allocator, &links, vxsi_record_link(grid, record))
                         : vxsi_array_push(allocator, &gates, (vxsi_link_gate){record->zone.name, object->open_to});
    }
    const vxsi_link_set *set = NULL;
    if (has_memory && links.count + gates.count) {
        set =
            vxsi_link_set_make(allocator, grid, links.items, (uint32_t)links.count, gates.items, (uint32_t)gates.count);
        has_memory = set != NULL;
    }
    vxsi_release(allocator, links.items);
    vxsi_release(allocator, gates.items);
    if (has_memory)
        instance->state.overlay.links = set;
    return has_memory;
}

vxs_status vxs_link_set(vxs_instance *instance, const char *name, uint32_t open_to, vxs_error *error) {
    for (uint32_t slot = 0; name && slot < instance->objects.count; slot++) {
        const vxsi_object *object = &instance->objects.items[slot];
        if (!is_link(object) || !object->is_on || object->figure->record.role != VXS_ROLE_LINK_GATE ||
            strcmp(object->figure->record.zone.name, name) != 0)
            continue;
        const vxs_object gate = {slot, object->generation};
        return open_to == VXS_GATE_OPEN ? vxs_object_remove(instance, gate, error)
                                        : vxs_gate_set(instance, gate, open_to, error);
    }
    const vxs_object_def def = {sizeof def, VXS_ROLE_LINK_GATE, .open_to = open_to, .link.name = name};
    return name && open_to == VXS_GATE_OPEN ? VXS_OK : vxs_object_add(instance, &def, NULL, error);
}
