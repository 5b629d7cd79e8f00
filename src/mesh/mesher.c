#include "mesh/mesher.h"

#include "base/allocator.h"
#include "base/status.h"

vxs_status vxs_mesher_create(const vxs_allocator *allocator, vxs_mesher **mesher, vxs_error *error) {
    const vxs_allocator chosen = allocator ? *allocator : (vxs_allocator){0};
    *mesher = NULL;
    if (vxsi_allocator_check(&chosen, error))
        return VXS_INVALID;
    vxs_mesher *made = vxsi_allocate(&chosen, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_mesher){.allocator = chosen};
    *mesher = made;
    return VXS_OK;
}

void vxs_mesher_destroy(vxs_mesher *mesher) {
    if (!mesher)
        return;
    const vxs_allocator allocator = mesher->allocator;
    vxsi_release(&allocator, mesher->cubes);
    vxsi_release(&allocator, mesher->corners);
    vxsi_release(&allocator, mesher->smooth);
    vxsi_release(&allocator, mesher->quads.items);
    vxsi_release(&allocator, mesher->twins.items);
    vxsi_release(&allocator, mesher->vertices.items);
    vxsi_release(&allocator, mesher->indices.items);
    vxsi_release(&allocator, mesher->crossings.items);
    vxsi_release(&allocator, mesher->tallies.items);
    vxsi_release(&allocator, mesher);
}
