// An instance's life, and what it tells of itself.
#include "instance/instance.h"

#include "base/options.h"
#include "base/status.h"
#include "collide/query.h"
#include "instance/tile.h"

enum { USUAL_BUDGET = 256 << 20 };

vxs_status vxs_instance_create(const vxs_world *world, vxs_instance **instance, vxs_error *error) {
    *instance = vxsi_allocate(&world->allocator, 1, sizeof **instance);
    if (!*instance)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **instance = (vxs_instance){
        .state = {vxsi_world_hold(world), {.tiles = vxsi_map_empty(), .cells = VXSI_NO_EXTENT}, NULL},
        .grounds = vxsi_map_empty(),
        .totals.first_free = VXSI_NO_SLOT,
        .budget = USUAL_BUDGET,
    };
    return VXS_OK;
}

void vxs_instance_destroy(vxs_instance *instance) {
    if (!instance)
        return;
    const vxs_world *world = instance->state.world;
    vxsi_instance_thaw(instance);
    vxsi_state_release(&instance->state);
    vxsi_grounds_release(instance);
    for (size_t slot = 0; slot < instance->objects.count; slot++)
        vxsi_figure_release(&world->allocator, instance->objects.items[slot].figure);
    vxsi_palette_release(&world->allocator, instance->palette);
    vxsi_shelf_release(&world->allocator, instance->shelf);
    vxs_catalog_destroy((vxs_catalog *)instance->catalog);
    vxsi_release(&world->allocator, instance->objects.items);
    vxsi_release(&world->allocator, instance->open_to.items);
    vxsi_release(&world->allocator, instance);
    vxsi_world_release(world);
}

bool vxsi_state_share(const vxsi_state *state, vxsi_state *copy) {
    copy->overlay = state->overlay;
    copy->followers = NULL;
    if (copy->overlay.links)
        vxsi_count_hold(&copy->overlay.links->count);
    if (!vxsi_map_copy(&copy->world->allocator, &state->overlay.tiles, &copy->overlay.tiles))
        return false;
    const vxsi_table *tiles = &copy->overlay.tiles.table;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++)
        if (slot->value)
            vxsi_count_hold(&((const vxsi_change *)slot->value)->count);
    vxsi_follower **end = &copy->followers;
    for (const vxsi_follower *follower = state->followers; follower; follower = follower->next) {
        *end = follower->type->copy(follower);
        if (!*end)
            return false;
        end = &(*end)->next;
        *end = NULL;
    }
    return true;
}

void vxsi_state_release(vxsi_state *state) {
    while (state->followers) {
        vxsi_follower *follower = state->followers;
        state->followers = follower->next;
        follower->type->release(follower);
    }
    const vxsi_table *tiles = &state->overlay.tiles.table;
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++)
        vxsi_tile_release(&state->world->allocator, slot->value);
    vxsi_map_release(&state->world->allocator, &state->overlay.tiles);
    vxsi_link_set_release(&state->world->allocator, state->overlay.links);
}

void vxsi_instance_take_palette(vxs_instance *instance, const vxsi_palette *palette) {
    vxsi_palette_release(vxsi_instance_allocator(instance), instance->palette);
    instance->palette = palette;
    instance->state.overlay.materials = palette ? palette->materials : NULL;
    instance->state.overlay.material_count = palette ? palette->size : 0;
}

void vxsi_instance_add_follower(vxs_instance *instance, vxsi_follower *follower) {
    vxsi_instance_thaw(instance);
    follower->next = instance->state.followers;
    instance->state.followers = follower;
}

void vxsi_instance_remove_follower(vxs_instance *instance, const void *key) {
    vxsi_follower **link = &instance->state.followers;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    vxsi_follower *follower = *link;
    if (!follower)
        return;
    *link = follower->next;
    follower->type->release(follower);
    vxsi_instance_thaw(instance);
}

vxs_instance_info vxs_instance_get_info(const vxs_instance *instance) {
    const vxsi_overlay *overlay = &instance->state.overlay;
    uint64_t bytes = sizeof *instance + instance->totals.bytes + vxsi_map_bytes(&overlay->tiles) +
                     instance->objects.capacity * sizeof(vxsi_object) + instance->open_to.capacity * sizeof(uint32_t) +
                     (instance->palette ? instance->palette->bytes : 0) + (overlay->links ? overlay->links->bytes : 0) +
                     vxsi_shelf_bytes(instance->shelf) + vxsi_map_bytes(&instance->grounds);
    for (const vxsi_follower *follower = instance->state.followers; follower; follower = follower->next)
        bytes += follower->type->bytes(follower);
    return (vxs_instance_info){.hash = overlay->hash,
                               .objects_hash = instance->totals.objects_hash + instance->totals.digs_hash,
                               .revision = instance->totals.revision,
                               .memory_bytes = bytes,
                               .objects = instance->totals.objects,
                               .tiles = overlay->tiles.count};
}

void vxs_instance_set_budget(vxs_instance *instance, uint64_t bytes) {
    instance->budget = bytes ? bytes : USUAL_BUDGET;
}

void vxs_query_use_instance(vxs_query *query, const vxs_instance *instance) {
    vxsi_query_use(query, instance->state.world, &instance->state.overlay);
}

bool vxs_object_get(const vxs_instance *instance, vxs_object object, vxs_object_def *def) {
    const vxsi_object *found = vxsi_instance_find(instance, object);
    if (!found || !vxsi_options_are_sized(def))
        return false;
    vxs_object_def whole = vxsi_record_to_def(&instance->state.world->view.grid, &found->figure->record);
    whole.open_to = found->open_to;
    whole.off = !found->is_on;
    vxsi_options_write(def, &whole, sizeof whole);
    return true;
}

bool vxs_object_next(const vxs_instance *instance, vxs_object *object) {
    for (size_t slot = object->generation ? (size_t)object->slot + 1 : 0; slot < instance->objects.count; slot++) {
        if (instance->objects.items[slot].figure) {
            *object = (vxs_object){(uint32_t)slot, instance->objects.items[slot].generation};
            return true;
        }
    }
    return false;
}
