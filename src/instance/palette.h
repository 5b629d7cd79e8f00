// The materials that an instance adds to its world's. Their numbers go on from the world's last.
#ifndef VXSI_PALETTE_H
#define VXSI_PALETTE_H

#include "instance/record.h"
#include "world/world.h"

enum { VXSI_PALETTE_LIMIT = 1024 };

/// It never changes, so copies and snapshots share it. NULL is an empty one.
typedef struct vxsi_palette {
    vxsi_count count;
    uint32_t size;
    size_t bytes;
    vxs_material materials[]; // Their names follow them.
} vxsi_palette;

/// Both ignore NULL.
const vxsi_palette *vxsi_palette_hold(const vxsi_palette *palette);
void vxsi_palette_release(const vxs_allocator *allocator, const vxsi_palette *palette);

/// Numbers up to VXSI_PALETTE_LIMIT materials of different names, and gives the instance a new palette if any is new.
/// Fails with VXS_NO_MEMORY or VXS_TOO_LARGE.
vxs_status vxsi_palette_number(vxs_instance *instance, const vxs_material *materials, uint32_t count, uint16_t *numbers,
                               vxs_error *error);

/// The room that vxsi_materials_copy needs: it puts the names after the materials.
size_t vxsi_materials_bytes(const vxs_material *materials, uint32_t count);
void vxsi_materials_copy(const vxs_material *materials, uint32_t count, vxs_material *copies);

/// All the materials of an instance.
typedef struct vxsi_materials {
    const vxs_material *of_world, *added;
    uint32_t world_count;
} vxsi_materials;

VXSI_INLINE const vxs_material *vxsi_materials_get(const vxsi_materials *materials, uint32_t number) {
    return number < materials->world_count ? &materials->of_world[number]
                                           : &materials->added[number - materials->world_count];
}

/// Of two materials, the one whose name sorts first. It takes a vxsi_materials, as a pile passes it.
uint32_t vxsi_materials_first(const void *materials, uint32_t a, uint32_t b);

/// Stands for traits in a hash: an added material's number depends on history, and its name does not.
VXSI_INLINE uint64_t vxsi_materials_hash_traits(const vxsi_materials *materials, uint32_t traits) {
    if (vxsi_traits_material(traits) < materials->world_count)
        return traits;
    const vxs_material *added = vxsi_materials_get(materials, vxsi_traits_material(traits));
    return vxsi_hash_name(added->name, added->flags) + (traits & ((1U << VXSI_MATERIAL_SHIFT) - 1));
}

#endif
