/// Meshes of voxels, as cubes or as a smooth surface. See docs/meshes.md. Lengths count voxels, as in volume.h.
#ifndef VOXSPAN_MESH_H
#define VOXSPAN_MESH_H

#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One thread's working memory for meshing. It allocates nothing once it is warm.
typedef struct vxs_mesher vxs_mesher;

/// `allocator` may be NULL.
VXS_API vxs_status vxs_mesher_create(const vxs_allocator *allocator, vxs_mesher **mesher, vxs_error *error);
VXS_API void vxs_mesher_destroy(vxs_mesher *mesher);

enum {
    VXS_CUBES_SIDE = VXS_VOLUME_REGION + 2,  ///< Of the dense array for cubes: a region, and one voxel all round.
    VXS_SMOOTH_SIDE = VXS_VOLUME_REGION + 4, ///< Likewise for a smooth surface, with two.
};

/// A merged face of cubes, in eight bytes that a vertex shader can read as they are.
typedef struct vxs_quad {
    uint8_t x, y, z;       ///< Its least voxel in the region.
    uint8_t face;          ///< 0 to 5: it faces -x, +x, -y, +y, -z or +z.
    uint8_t width, height; ///< Along the lower and the higher of the two other axes.
    uint8_t material;
    /// Two bits a corner: how many of the three voxels round it hide the sky. From the lowest bits: the least corner,
    /// the one along the width, the one along the height, and the far one.
    uint8_t shade;
} vxs_quad;

/// Zero means the default.
typedef struct vxs_cube_options {
    uint32_t size;              ///< sizeof(vxs_cube_options)
    uint32_t shaded;            ///< Not 0: with ambient occlusion. Fewer faces then merge.
    const vxs_palette *palette; ///< Its transparent materials hide only their own faces. NULL: all are opaque.
} vxs_cube_options;

/// Its arrays are the mesher's, until its next call.
typedef struct vxs_quads {
    const vxs_quad *quads;
    uint32_t count;
    uint32_t opaque_count; ///< These come first.
} vxs_quads;

/// Merges the open faces of one region. `materials` is a dense array of VXS_CUBES_SIDE³. `options` may be NULL.
VXS_API vxs_status vxs_quads_make(vxs_mesher *mesher, const uint8_t *materials, const vxs_cube_options *options,
                                  vxs_quads *quads, vxs_error *error);

typedef struct vxs_vertex {
    float position[3];    ///< From its region's least corner.
    int8_t normal[3];     ///< Of length 127. All zero for cubes whose faces share it.
    uint8_t light;        ///< 255 in the open, and less where ambient occlusion shades it.
    uint8_t materials[2]; ///< The two commonest round it. They are the same for cubes.
    uint8_t blend;        ///< The share of the second, of 255.
    uint8_t unused;
} vxs_vertex;

/// Triangles, counter-clockwise from outside. Its arrays are the mesher's, until its next call.
typedef struct vxs_surface {
    const vxs_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t opaque_index_count; ///< These come first.
} vxs_surface;

/// Two triangles for each quad, over shared vertices. `with_normals`: only faces that face one way share them.
/// Their `light` is 50 less for each step of shade. Fails with VXS_INVALID for a quad that leaves its region.
VXS_API vxs_status vxs_quads_triangulate(vxs_mesher *mesher, const vxs_quads *quads, bool with_normals,
                                         vxs_surface *surface, vxs_error *error);

/// Where the surface crosses the line between the middles of two neighbouring voxels.
typedef struct vxs_surface_edge {
    vxs_coord from; ///< The lesser of the two, from the region's least voxel.
    uint32_t axis;
    float share;     ///< Of the way, from 0 to 1.
    float normal[3]; ///< Outward, of length 1.
} vxs_surface_edge;

/// Replaces the `share` and `normal` of edges, which come as the samples suggest them, with exact ones.
/// Regions join only if it gives each of them the same for one edge.
typedef void vxs_surface_field(void *user, vxs_surface_edge *edges, uint32_t count);

typedef enum vxs_smoothing {
    VXS_SMOOTHING_DUAL = 0, ///< Dual contouring.
    VXS_SMOOTHING_MARCHING = 1,
} vxs_smoothing;

/// The sides of a region, edges and corners too. (x, y, z), each -1, 0 or 1, is side 13 + x + 3y + 9z.
enum { VXS_BORDERS = 27 };

/// What touches a region on one side, in an octree where all that touch are at most one level apart.
typedef struct vxs_border {
    int32_t step; ///< Its level less the region's: -1 for finer, 0, or 1 for coarser. The middle's is 0.
    /// Dense arrays of `vxs_border_get_extent`, from that level. They are not read if `step` is 0.
    const uint8_t *materials;
    const int8_t *densities;
} vxs_border;

/// The voxels of a border, counted in its own level: at most 66 × 66 × 3. `region` counts regions of its level.
VXS_API vxs_extent vxs_border_get_extent(vxs_coord region, uint32_t side, int32_t step);

/// Zero means the default.
typedef struct vxs_smooth_options {
    uint32_t size;            ///< sizeof(vxs_smooth_options)
    uint32_t method;          ///< A `vxs_smoothing`.
    uint32_t faceted;         ///< Not 0: each face has vertices of its own, with its normal.
    vxs_surface_field *field; ///< With it, dual contouring keeps sharp corners. May be NULL.
    void *user;
    const vxs_border *borders; ///< VXS_BORDERS of them. NULL: all that is round the region is of its level.
} vxs_smooth_options;

/// The surface of one region, which joins those of its neighbours. The arrays are dense, of VXS_SMOOTH_SIDE³.
/// Positions are whole multiples of 1/1024, so shared vertices coincide exactly. `options` may be NULL.
/// See docs/smooth.md.
VXS_API vxs_status vxs_surface_make(vxs_mesher *mesher, const uint8_t *materials, const int8_t *densities,
                                    const vxs_smooth_options *options, vxs_surface *surface, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
