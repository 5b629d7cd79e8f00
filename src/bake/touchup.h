// A hand edit in the grid's integers, and what it does to one column.
#ifndef VXSI_TOUCHUP_H
#define VXSI_TOUCHUP_H

#include "bake/pile.h"
#include "bake/soup.h"
#include "voxspan/scene.h"
#include "world/extent.h"

typedef struct vxsi_touchup {
    vxsi_extent cells;
    int32_t bottom, top, amount;
    uint32_t op, layer; // A carve may have VXSI_EVERY_LAYER.
    uint32_t material;
} vxsi_touchup;

VXSI_INLINE bool vxsi_is_layer_or_none(uint32_t layer) {
    return layer <= VXS_LAYER_WATER && !(layer & (layer - 1));
}

/// Its material stays an index into the geometry's, which has so many.
vxs_status vxsi_touchup_read(const vxsi_grid *grid, uint32_t materials, const vxs_hand_edit *given, uint32_t index,
                             vxsi_touchup *edit, vxs_error *error);

/// Chains it onto a hash. `names` are the hashes of the materials.
uint64_t vxsi_touchup_hash(const vxsi_touchup *edit, const uint64_t *names, uint64_t hash);

/// Whether it has anything to act on, or to rest against, in a settled column.
bool vxsi_touchup_touches(const vxsi_touchup *edit, const vxsi_spans *column);

/// Leaves the column settled. False if there is no memory.
bool vxsi_touchup_apply(const vxsi_touchup *edit, vxsi_pile *pile);

#endif
