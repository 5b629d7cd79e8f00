// The moulds that an instance has lately baked on the spot. The oldest makes way.
#ifndef VXSI_SHELF_H
#define VXSI_SHELF_H

#include "instance/mould.h"
#include "voxspan/catalog.h"

typedef struct vxsi_shelf vxsi_shelf;

/// Finds or bakes the mould of a type of the instance's catalog, and gives the caller a hold of it. An angle past a
/// quarter turn is that of the rest, turned exactly. Fails as vxsi_mould_bake does.
vxs_status vxsi_shelf_take(vxs_instance *instance, const vxsi_type *type, vxsi_turn turn, const vxsi_mould **mould,
                           vxs_error *error);

/// Both take NULL.
void vxsi_shelf_release(const vxs_allocator *allocator, vxsi_shelf *shelf);
size_t vxsi_shelf_bytes(const vxsi_shelf *shelf);

#endif
