#include "instance/catalog.h"

#include "base/status.h"
#include "instance/batch.h"

const vxs_catalog *vxsi_catalog_hold(const vxs_catalog *catalog) {
    if (catalog)
        vxsi_count_hold(&catalog->count);
    return catalog;
}

void vxs_catalog_destroy(vxs_catalog *catalog) {
    if (!catalog || !vxsi_count_drop(&catalog->count))
        return;
    const vxs_allocator allocator = catalog->allocator;
    for (vxsi_type *type = catalog->types; type < catalog->types + catalog->info.types; type++) {
        for (int quarter = 0; quarter < 4; quarter++)
            vxsi_mould_release(type->quarters[quarter]);
        vxs_prefab_destroy(type->prefab);
        vxsi_release(&allocator, type->sockets);
    }
    vxsi_release(&allocator, catalog);
}

static int compare_name(const void *name, const void *type) {
    return strcmp(name, (*(const vxsi_type *const *)type)->def.name);
}

const vxsi_type *vxsi_catalog_find(const vxs_catalog *catalog, const char *name) {
    const vxsi_type *const *found =
        catalog && name ? bsearch(name, catalog->by_name, catalog->info.types, sizeof(vxsi_type *), compare_name)
                        : NULL;
    return found ? *found : NULL;
}

vxs_status vxsi_catalog_fail(const vxs_catalog *catalog, const char *name, vxs_error *error) {
    if (!name)
        return vxsi_fail(error, VXS_INVALID, "a piece needs the name of its type");
    return catalog
               ? vxsi_fail(error, VXS_INVALID, "the catalog has no piece \"%.255s\"", name)
               : vxsi_fail(error, VXS_INVALID, "there is no piece \"%.255s\", as the instance has no catalog", name);
}

static vxs_status recast_pieces(vxsi_batch *batch, vxs_error *error) {
    vxs_status status = VXS_OK;
    for (uint32_t slot = 0; status == VXS_OK && slot < batch->slots; slot++) {
        const vxsi_object object = batch->instance->objects.items[slot];
        if (object.figure && object.figure->record.shape == VXS_SHAPE_PIECE)
            status = vxsi_batch_place(batch, slot, object, &object.figure->record, error);
    }
    return status;
}

vxs_status vxs_instance_set_catalog(vxs_instance *instance, const vxs_catalog *catalog, vxs_error *error) {
    if (catalog && catalog->grid.frame != instance->state.world->view.grid.frame)
        return vxsi_fail(error, VXS_INVALID, "the catalog was made for another frame than the instance's");
    const vxs_catalog *old = instance->catalog;
    vxsi_shelf *old_shelf = instance->shelf;
    if (catalog == old)
        return VXS_OK;
    instance->catalog = catalog;
    instance->shelf = NULL;
    vxsi_batch batch = vxsi_batch_begin(instance);
    const vxs_status status = vxsi_batch_end(&batch, recast_pieces(&batch, error), error);
    vxsi_shelf_release(vxsi_instance_allocator(instance), status == VXS_OK ? old_shelf : instance->shelf);
    if (status != VXS_OK) {
        instance->catalog = old;
        instance->shelf = old_shelf;
        return status;
    }
    vxsi_catalog_hold(catalog);
    vxs_catalog_destroy((vxs_catalog *)old);
    return VXS_OK;
}
