/// New volumes from triangles and from seeds, the same on every platform. See docs/shaping.md.
/// Each call's `storage` is as for `vxs_volume_create`, and may be NULL. `vxs_volume_paste` puts the result in a scene.
#ifndef VOXSPAN_GENERATE_H
#define VOXSPAN_GENERATE_H

#include "voxspan/bake.h"
#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Gives the colour, as 0xRRGGBB in sRGB, of the point a + u (b - a) + v (c - a) of a mesh's triangle (a, b, c).
typedef uint32_t vxs_colourer(void *user, uint32_t mesh, uint32_t triangle, double u, double v);

/// Zero means the default.
typedef struct vxs_voxelize_options {
    uint32_t size;        ///< sizeof(vxs_voxelize_options)
    uint32_t resolution;  ///< Voxels along the longest side, up to 4096, with the lowest corner at 0. Default 64.
    double voxel;         ///< Not 0: a voxel's side in the geometry's units instead, and the origin stays.
    uint32_t hollow;      ///< Not 0: only the voxels that triangles touch are solid.
    uint32_t smooth;      ///< Not 0: it also leaves the densities of the surface.
    vxs_colourer *colour; ///< NULL: all is light grey.
    void *user;
} vxs_voxelize_options;

/// Makes solid what the triangles enclose, and what they touch where they are too thin or open to enclose anything.
/// Meshes may overlap. Their colours become the palette. `options` may be NULL.
/// Fails with VXS_INVALID (no triangle, a NaN, an index out of range) or VXS_TOO_LARGE (a side over 4096 voxels).
VXS_API vxs_status vxs_volume_from_geometry(const vxs_geometry *geometry, const vxs_voxelize_options *options,
                                            const vxs_volume_options *storage, vxs_volume **volume, vxs_error *error);

typedef enum vxs_tree_kind {
    VXS_TREE_OAK = 0,
    VXS_TREE_PINE = 1,
    VXS_TREE_BIRCH = 2,
    VXS_TREE_PALM = 3,
} vxs_tree_kind;

/// Zero means the default.
typedef struct vxs_tree_options {
    uint32_t size;   ///< sizeof(vxs_tree_options)
    uint32_t kind;   ///< A `vxs_tree_kind`.
    uint32_t height; ///< Roughly, in voxels: 8 to 256. Default 40.
    uint32_t seed;
} vxs_tree_options;

/// Grows a tree of one part, which stands on the voxel (0, 0, 0) and has nothing lower. Its swatches' names begin with
/// "bark" or "leaves". `options` may be NULL.
VXS_API vxs_status vxs_volume_from_tree(const vxs_tree_options *options, const vxs_volume_options *storage,
                                        vxs_volume **volume, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
