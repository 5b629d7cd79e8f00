// Copying an instance, onto its own world or another.
#include "base/status.h"
#include "instance/batch.h"
#include "instance/catalog.h"

static bool share_objects(const vxs_instance *instance, vxs_instance *copy) {
    const size_t count = instance->objects.count;
    const vxs_allocator *allocator = vxsi_instance_allocator(copy);
    if (!vxsi_array_reserve(allocator, &copy->objects, count) || !vxsi_array_reserve(allocator, &copy->open_to, count))
        return false;
    for (size_t slot = 0; slot < count; slot++) {
        const vxsi_object *object = &instance->objects.items[slot];
        copy->objects.items[copy->objects.count++] = *object;
        copy->open_to.items[slot] = object->open_to;
        if (object->figure)
            vxsi_count_hold(&object->figure->count);
    }
    copy->state.overlay.open_to = copy->open_to.items;
    copy->totals = instance->totals;
    vxsi_instance_take_palette(copy, vxsi_palette_hold(instance->palette));
    return true;
}

/// Takes the tiles that lie in regions which the copy's world has loaded.
static bool share_loaded_tiles(const vxs_instance *instance, vxs_instance *copy) {
    const vxsi_map *tiles = &instance->state.overlay.tiles;
    if (!vxsi_map_reserve(vxsi_instance_allocator(copy), &copy->state.overlay.tiles, tiles->count))
        return false;
    for (const vxsi_slot *slot = tiles->table.slots; slot <= tiles->table.slots + tiles->table.mask; slot++) {
        const vxsi_changed_tile *tile = slot->value;
        if (!tile || vxsi_view_is_unloaded(&copy->state.world->view, tile->change.x * VXSI_TILE_SIDE,
                                           tile->change.z * VXSI_TILE_SIDE))
            continue;
        vxsi_count_hold(&tile->change.count);
        vxsi_instance_swap_tile(copy, tile->change.x, tile->change.z, tile);
    }
    return true;
}

/// Whether figures and tiles of one world serve the other, as in two worlds of a stream.
static bool are_alike(const vxs_world *a, const vxs_world *b) {
    return a->info.hash == b->info.hash && a->allocator.release == b->allocator.release &&
           a->allocator.user == b->allocator.user;
}

static vxs_status rebuild(const vxs_instance *instance, vxs_instance *copy, vxs_error *error) {
    const bool shares = are_alike(instance->state.world, copy->state.world);
    if (shares) {
        copy->totals.digs_hash = instance->totals.digs_hash;
        vxsi_instance_take_palette(copy, vxsi_palette_hold(instance->palette));
        if (!share_loaded_tiles(instance, copy) || !vxsi_grounds_share(instance, copy))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_batch batch = vxsi_batch_begin(copy);
    batch.keeps_tiles = shares;
    vxs_status status = vxsi_batch_mark_grounds(&batch) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t slot = 0; status == VXS_OK && slot < instance->objects.count; slot++) {
        const vxsi_object object = instance->objects.items[slot];
        if (object.figure && shares)
            vxsi_count_hold(&object.figure->count);
        status = object.figure && !shares ? vxsi_batch_place(&batch, slot, object, &object.figure->record, error)
                                          : vxsi_batch_put(&batch, slot, object, error);
    }
    copy->totals.revision = instance->totals.revision;
    copy->totals.first_free = instance->totals.first_free;
    return vxsi_batch_end(&batch, status, error);
}

vxs_status vxs_instance_copy(const vxs_instance *instance, const vxs_world *world, vxs_instance **copy,
                             vxs_error *error) {
    world = world ? world : instance->state.world;
    *copy = NULL;
    if (world->view.grid.frame != instance->state.world->view.grid.frame)
        return vxsi_fail(error, VXS_INVALID, "the world was baked for another frame than the instance's");
    vxs_status status = vxs_instance_create(world, copy, error);
    if (status != VXS_OK)
        return status;
    (*copy)->budget = instance->budget;
    (*copy)->catalog = vxsi_catalog_hold(instance->catalog);
    if (world != instance->state.world)
        status = rebuild(instance, *copy, error);
    else if (!vxsi_state_share(&instance->state, &(*copy)->state) || !vxsi_grounds_share(instance, *copy) ||
             !share_objects(instance, *copy))
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (status != VXS_OK) {
        vxs_instance_destroy(*copy);
        *copy = NULL;
    }
    return status;
}
