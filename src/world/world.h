// A world's parts, and how a bake or a file puts one together.
#ifndef VXSI_WORLD_H
#define VXSI_WORLD_H

#include "voxspan/world.h"
#include "world/region.h"
#include "world/view.h"

/// A stream's partial world has its own `regions` and table of them, and shares all else with the others.
struct vxs_world {
    vxsi_view view;
    vxs_allocator allocator;
    vxsi_count count;
    void (*dispose)(vxs_world *world); // Frees it, once the last holder has gone.
    vxs_loan loan;                     // The caller's bytes, if any image lies in them.
    vxsi_region *regions;              // Those that are loaded, by z and then x.
    vxs_region *places;                // Of all regions, loaded or not, in the same order.
    uint32_t region_count, place_count;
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

/// Gives it the annex that is in `bytes`, if there are any, before it is summed up. Fails as vxsi_annex_read does.
vxs_status vxsi_world_attach(vxs_world *world, vxsi_source bytes);

/// The bytes of its annex, which may be none.
VXSI_INLINE vxsi_source vxsi_world_annex(const vxs_world *world) {
    return world->view.annex ? world->view.annex->bytes : (vxsi_source){0};
}

/// Drops the empty regions, and makes the rest ready for queries. Fails only with VXS_NO_MEMORY.
vxs_status vxsi_world_finish(vxs_world *world);

/// Describes the `index`th region, but need not give its image.
typedef vxsi_region vxsi_region_lister(const void *user, uint32_t index);

/// The part of vxsi_world_finish that needs no images: the places, the bounds, the counts and the hash of `count`
/// regions. False if there is no memory.
bool vxsi_world_sum_up(vxs_world *world, uint32_t count, vxsi_region_lister *list, const void *user);

/// Makes the table of `world->regions`. False if there is no memory.
bool vxsi_world_index(vxs_world *world);

/// The index of the first of `places` that is not before (x, z); `place_count` if all are.
uint32_t vxsi_world_seek(const vxs_world *world, int32_t x, int32_t z);

/// By name, for qsort and bsearch.
int vxsi_materials_compare(const void *a, const void *b);

/// For each material of `old`, writes the number of its namesake in `now`, or UINT16_MAX.
void vxsi_materials_match(const vxs_world *old, const vxs_world *now, uint16_t *numbers);

/// Each hold is ended by a vxsi_world_release.
VXSI_INLINE const vxs_world *vxsi_world_hold(const vxs_world *world) {
    vxsi_count_hold(&world->count);
    return world;
}

VXSI_INLINE void vxsi_world_release(const vxs_world *world) {
    vxs_world_destroy((vxs_world *)world);
}

#endif
