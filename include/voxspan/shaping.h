/// Pasting, cropping and resizing volumes, and finding their loose parts. See docs/shaping.md.
/// All take time by the blocks that hold a surface. They fail as the calls of volume.h do, and then change nothing.
#ifndef VOXSPAN_SHAPING_H
#define VOXSPAN_SHAPING_H

#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What becomes of pasted materials that the target's palette lacks.
typedef enum vxs_paste_palette {
    VXS_PASTE_ADD = 0,     ///< They replace unnamed swatches that no voxel uses, or else take the nearest colour.
    VXS_PASTE_NEAREST = 1, ///< They take the nearest colour.
    VXS_PASTE_NUMBERS = 2, ///< Palettes are ignored, and all materials keep their numbers.
} vxs_paste_palette;

/// Zero means the default.
typedef struct vxs_paste_options {
    uint32_t size;   ///< sizeof(vxs_paste_options)
    vxs_extent from; ///< Of the source. Default: its bounds, and the densities just outside them come along.
    vxs_coord to;    ///< Where the lowest corner of the turned extent goes.
    /// The source's axis that comes to lie along each of the target's: 1, 2 or 3 for x, y or z, negative if it runs
    /// backward. Default {1, 2, 3}. {-1, 2, 3} mirrors x, and {3, 2, -1} is a yaw of 90.
    vxs_coord axes;
    uint32_t with_air; ///< Not 0: the source's air replaces what is there too.
    uint32_t palette;  ///< A `vxs_paste_palette`.
} vxs_paste_options;

/// Copies voxels from any volume, even `volume` itself. `options` may be NULL.
VXS_API vxs_status vxs_volume_paste(vxs_volume *volume, const vxs_volume *source, const vxs_paste_options *options,
                                    vxs_error *error);

/// Makes air of all that is outside `kept`. The rest stays where it is.
VXS_API vxs_status vxs_volume_crop(vxs_volume *volume, vxs_extent kept, vxs_error *error);

/// Stretches and moves the whole volume, so that `from`, such as its bounds, comes to fill `to`. Each new voxel takes
/// the old one at its middle, and densities are blended.
VXS_API vxs_status vxs_volume_resize(vxs_volume *volume, vxs_extent from, vxs_extent to, vxs_error *error);

/// Solid voxels that are joined by their faces.
typedef struct vxs_loose_part {
    vxs_coord seed; ///< Its first voxel, in the order of a dense array.
    vxs_extent bounds;
    uint64_t voxels;
} vxs_loose_part;

/// Which parts are not loose.
typedef enum vxs_anchor {
    VXS_ANCHOR_LARGEST = 0, ///< The largest of those that are looked at.
    VXS_ANCHOR_GROUND = 1,  ///< Those with a voxel whose y is `ground` or less.
    VXS_ANCHOR_NONE = 2,
} vxs_anchor;

/// Zero means the default.
typedef struct vxs_loose_options {
    uint32_t size;   ///< sizeof(vxs_loose_options)
    uint32_t anchor; ///< A `vxs_anchor`.
    int32_t ground;
    vxs_extent edited; ///< Only parts with a voxel in it or next to it are looked at. Default: all.
} vxs_loose_options;

/// Counts the loose parts, and gives the largest `capacity` of them, largest first. It follows a part only until it is
/// known to be anchored. `options` may be NULL.
VXS_API vxs_status vxs_volume_find_loose(const vxs_volume *volume, const vxs_loose_options *options,
                                         vxs_loose_part *parts, uint32_t capacity, uint32_t *count, vxs_error *error);

/// Moves the part that has the voxel `seed` into a new volume of the same family, in the same place. Fails with
/// VXS_INVALID if that voxel is air.
VXS_API vxs_status vxs_volume_lift(vxs_volume *volume, vxs_coord seed, vxs_volume **part, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
