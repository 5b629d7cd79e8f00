/// Between volumes and worlds: a volume becomes spans, whole or where it was edited, and spans become a volume.
/// See docs/digging.md. These calls read their volumes on the calling thread alone, and fail as reading them does.
#ifndef VOXSPAN_DIG_H
#define VOXSPAN_DIG_H

#include "voxspan/instance.h"
#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where a volume lies in a world: its point (x, y, z) is at `origin + voxel * (x, y, z)`, or (x, z, y) for Unreal.
/// Zero means the default.
typedef struct vxs_placement {
    uint32_t size; ///< sizeof(vxs_placement)
    double voxel;  ///< A voxel's side, in the frame's unit. Default 1 m.
    vxs_point origin;
} vxs_placement;

/// Writes what a swatch is called as a material: its name or, if that is empty, its colour, such as "#ff8800".
VXS_API void vxs_swatch_get_name(const vxs_swatch *swatch, char name[64]);

/// Makes a world in which every solid voxel is ground. Where there are densities, it follows the smooth surface.
/// `options->scale` multiplies the placement. Both may be NULL. Fails as `vxs_world_bake` does.
VXS_API vxs_status vxs_volume_bake(const vxs_volume *volume, const vxs_placement *placement,
                                   const vxs_bake_options *options, const vxs_runtime *runtime, vxs_world **world,
                                   vxs_error *error);

/// Brings an instance whose ground has `before` to `volume`, as one edit that takes time by what differs between the
/// two. Its spans are then those of a new bake with its objects on top, and its graphs are mended. `before` is the
/// volume that was baked or last dug to, kept by `vxs_volume_copy`. Deltas and saves of the instance do not carry
/// a dig, but tell an instance that lacks it; see sync.h.
/// Fails as an edit of objects does, and with VXS_NOT_LOADED. `placement` may be NULL.
VXS_API vxs_status vxs_instance_dig(vxs_instance *instance, const vxs_volume *volume, const vxs_volume *before,
                                    const vxs_placement *placement, vxs_error *error);

/// Zero means the default.
typedef struct vxs_sampling_options {
    uint32_t size;                     ///< sizeof(vxs_sampling_options)
    const vxs_point *min, *max;        ///< The box to take, rounded outward to voxels. NULL: all.
    const vxs_volume_options *storage; ///< For the new volume.
} vxs_sampling_options;

/// Makes a volume of a world's ground, with densities from its exact heights and a swatch for each of its materials.
/// A voxel is a cell wide; `placement` gets where the volume lies: set its `size` first. It and `options` may be NULL.
/// Fails with VXS_INVALID, VXS_TOO_LARGE, VXS_NOT_LOADED or VXS_NO_MEMORY.
VXS_API vxs_status vxs_world_sample(const vxs_world *world, const vxs_sampling_options *options, vxs_volume **volume,
                                    vxs_placement *placement, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
