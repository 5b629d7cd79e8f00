// A world's parts, and how a bake or a file puts one together.
#ifndef VXSI_WORLD_H
#define VXSI_WORLD_H

#include "voxspan/world.h"
#include "world/region.h"
#include "world/view.h"

enum { VXSI_MATERIAL_NAME_LIMIT = 255 };

struct vxs_world {
    vxsi_view view;
    vxs_allocator allocator;
    vxsi_count count;
    vxsi_region *regions; // By z, then x.
    uint32_t region_count;
    uint32_t material_count;
    vxs_material *materials; // Their flags and names follow them in the same block.
    vxsi_extent cells;       // The box round all spans, if there are any.
    int32_t bottom, top;
    vxs_world_info info;
    int32_t slope_rises[VXSI_SLOPE_MAX + 1];
};

/// A world with a copy of `materials`, which are in the strict byte order of their names, and `region_count` zeroed
/// regions. Place and encode each of them, by z and then x, and call vxsi_world_finish. Until then it may only be
/// destroyed. NULL if there is no memory.
vxs_world *vxsi_world_create(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_material *materials,
                             uint32_t material_count, uint32_t region_count);

/// Drops the empty regions, and makes the rest ready for queries. Fails only with VXS_NO_MEMORY.
vxs_status vxsi_world_finish(vxs_world *world);

/// Each hold is ended by a vxsi_world_release.
VXSI_INLINE const vxs_world *vxsi_world_hold(const vxs_world *world) {
    vxsi_count_hold(&world->count);
    return world;
}

VXSI_INLINE void vxsi_world_release(const vxs_world *world) {
    vxs_world_destroy((vxs_world *)world);
}

#endif
