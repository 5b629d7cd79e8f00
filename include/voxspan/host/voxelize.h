/// New volumes from mesh files and from fonts. `storage` is as in generate.h. See docs/shaping.md.
#ifndef VOXSPAN_HOST_VOXELIZE_H
#define VOXSPAN_HOST_VOXELIZE_H

#include "voxspan/generate.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The textures and material libraries that a mesh file names, and that could not be read.
typedef struct vxs_lost_colours {
    uint32_t count;
    vxs_error first; ///< Which it is, and why.
} vxs_lost_colours;

/// `vxs_volume_from_geometry` of any file that `vxs_mesh_file_open` reads, in metres, with the colours of its
/// materials, vertices and textures in place of the options' `colour`. Those that are `lost`, which may be NULL, are
/// left out.
VXS_API vxs_status vxs_volume_from_mesh_file(const char *path, const vxs_voxelize_options *options,
                                             const vxs_volume_options *storage, vxs_volume **volume,
                                             vxs_lost_colours *lost, vxs_error *error);

typedef enum vxs_text_align {
    VXS_TEXT_START = 0, ///< Left, or right for a line that is written from the right.
    VXS_TEXT_CENTRE = 1,
    VXS_TEXT_END = 2,
} vxs_text_align;

/// Zero means the default.
typedef struct vxs_text_options {
    uint32_t size;     ///< sizeof(vxs_text_options)
    uint32_t height;   ///< The fonts' size, or em, in voxels: 6 to 512. Default 16.
    uint32_t depth;    ///< Voxels along z, up to 512. Default 2.
    uint32_t material; ///< 1 to 255. Default 1.
    uint32_t align;    ///< A `vxs_text_align`.
    uint32_t font_count;
    /// Up to 32 font files, tried in order for each character. Default: the system's, sans-serif first.
    const char *const *fonts;
} vxs_text_options;

/// Sets UTF-8 text of any script, in lines, to be read from +z. The lowest corner of its bounds is at 0. `options` may
/// be NULL. Fails with VXS_UNSUPPORTED, and names the character, if no font has one; with VXS_INVALID if nothing would
/// show; and with VXS_TOO_LARGE past 4096 characters or 2^28 voxels in the bounds.
VXS_API vxs_status vxs_volume_from_text(const char *text, const vxs_text_options *options,
                                        const vxs_volume_options *storage, vxs_volume **volume, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
