/// From triangles to a world.
#ifndef VOXSPAN_BAKE_H
#define VOXSPAN_BAKE_H

#include "voxspan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Triangles in the world's frame. The front of (a, b, c) is where (b - a) x (c - a) points, as in glTF and Unity.
/// Several meshes may point at the same arrays.
typedef struct vxs_mesh {
    const float *positions;    ///< x, y, z for each vertex. Set this or `positions64`.
    const double *positions64; ///< For levels too far from the origin for floats.
    const uint32_t *indices;   ///< Three a triangle. NULL: vertices 0, 1, 2 are the first, and so on.
    const uint16_t *materials; ///< One index into `vxs_geometry.materials` a triangle. NULL: all are `material`.
    const double *transform;   ///< Three rows of four, applied to (x, y, z, 1). NULL: none. It may mirror.
    const char *name;          ///< Shown in errors. May be NULL.
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t material;
    uint32_t reversed; ///< Not 0: the corners run the other way, as in Unreal's own index buffers.
} vxs_mesh;

typedef struct vxs_geometry {
    const vxs_mesh *meshes;
    /// Entries of one name become one material, with the flags of them all. If there are none, index 0 is "default".
    const vxs_material *materials;
    uint32_t mesh_count;
    uint32_t material_count;
} vxs_geometry;

/// Zero means the default.
typedef struct vxs_bake_options {
    uint32_t size;      ///< sizeof(vxs_bake_options)
    uint32_t region;    ///< Cells along a region's side: 32, 64, 128 or 256. Default 128. It changes no answer.
    double cell;        ///< Metres, 0.01 to 100. Default 0.25.
    double height_step; ///< Metres, 0.0001 to 100. Default 0.01.
    double scale;       ///< Metres in a unit of the geometry, applied after the transforms. Default 1.
    uint32_t frame;     ///< A `vxs_frame`.
} vxs_bake_options;

/// Makes a world in which every point of every triangle is solid. The geometry may be freed afterwards.
/// The result does not depend on the order of meshes or triangles, nor on `runtime`. `options` may be NULL.
/// Fails quickly with VXS_INVALID (a NaN, an index out of range) or VXS_TOO_LARGE; see docs/limits.md.
VXS_API vxs_status vxs_world_bake(const vxs_geometry *geometry, const vxs_bake_options *options,
                                  const vxs_runtime *runtime, vxs_world **world, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
