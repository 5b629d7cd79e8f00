/// MagicaVoxel's .vox files, from and to bytes. See docs/vox.md.
#ifndef VOXSPAN_VOX_H
#define VOXSPAN_VOX_H

#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What saving a volume leaves out. These are bits, so that the user can be asked beforehand.
typedef enum vxs_loss {
    VXS_LOSS_GRAPH = 1,    ///< The file's separate models, with their groups, names and layers.
    VXS_LOSS_HIDDEN = 2,   ///< What is hidden in the file.
    VXS_LOSS_FRAMES = 4,   ///< The file's other frames.
    VXS_LOSS_SETTINGS = 8, ///< The file's cameras, lights, notes and finer properties of materials.
    VXS_LOSS_GLASS = 16,   ///< The file's transparency, where it was read as opaque.
    VXS_LOSS_DENSITY = 32, ///< The volume's densities, which a .vox cannot hold.
    VXS_LOSS_NAMES = 64,   ///< Likewise the names of its materials.
} vxs_loss;

/// A few words for the user on one `vxs_loss`, such as "the other frames". Never NULL.
VXS_API const char *vxs_loss_describe(uint32_t loss);

/// Zero means the default.
typedef struct vxs_vox_options {
    uint32_t size;                     ///< sizeof(vxs_vox_options)
    uint32_t frame;                    ///< From 0.
    uint32_t transparent;              ///< Not 0: glass stays transparent. Else every voxel is opaque.
    const vxs_volume_options *storage; ///< For the new volume. May be NULL.
} vxs_vox_options;

typedef struct vxs_vox_info {
    uint32_t frames; ///< At least 1.
    uint32_t models; ///< Those placed in this frame, each time counted.
    uint32_t losses; ///< Each `vxs_loss` that the file has and the volume has not.
} vxs_vox_info;

/// Places what one frame shows in one volume: the file's (x, y, z) becomes (x, z, -y). The bytes may come from anyone.
/// Fails with VXS_CORRUPT, VXS_UNSUPPORTED for another format, VXS_TOO_LARGE, or VXS_INVALID for a frame that is not
/// there. `options` and `info` may be NULL.
VXS_API vxs_status vxs_vox_load(const void *bytes, size_t size, const vxs_vox_options *options, vxs_volume **volume,
                                vxs_vox_info *info, vxs_error *error);

/// Passes a .vox to `write`, with each volume as one frame, and the palette of the first. It loads in the same place.
/// Fails with VXS_TOO_LARGE, before it writes, if the file would pass 2 GB, at four bytes a voxel.
VXS_API vxs_status vxs_vox_save(const vxs_volume *const *frames, uint32_t frame_count, const vxs_allocator *allocator,
                                vxs_writer *write, void *user, vxs_error *error);

/// Each `vxs_loss` that the volume has and a .vox of it would not.
VXS_API uint32_t vxs_vox_get_losses(const vxs_volume *volume);

#ifdef __cplusplus
}
#endif
#endif
