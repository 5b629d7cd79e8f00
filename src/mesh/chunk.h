// One chunk: where it is, the copy of its voxels, and their mesh.
#ifndef VXSI_CHUNK_H
#define VXSI_CHUNK_H

#include "mesh/cubes.h"
#include "voxspan/remesh.h"

enum { VXSI_TOP_LEVEL = 21 };

/// A cube of the octree of chunks: one region of its level.
typedef struct vxsi_cube {
    int32_t at[3]; ///< Its least corner, in the finest voxels.
    uint32_t level;
} vxsi_cube;

/// It holds all that a volume can reach, and is never a chunk itself.
#define VXSI_TOP_CUBE ((vxsi_cube){{-(1 << 25), -(1 << 25), -(1 << 25)}, VXSI_TOP_LEVEL})

VXSI_INLINE int32_t vxsi_cube_side(vxsi_cube cube) {
    return VXS_VOLUME_REGION << cube.level;
}

VXSI_INLINE vxsi_cube vxsi_cube_part(vxsi_cube cube, uint32_t octant) {
    cube.level--;
    for (uint32_t axis = 0; axis < 3; axis++)
        cube.at[axis] += (int32_t)(octant >> axis & 1) * vxsi_cube_side(cube);
    return cube;
}

/// With `margin` voxels of its level all round, in the finest voxels.
VXSI_INLINE vxs_extent vxsi_cube_extent(vxsi_cube cube, int32_t margin) {
    const int32_t before = margin << cube.level, after = vxsi_cube_side(cube) + before, *at = cube.at;
    return (vxs_extent){{at[0] - before, at[1] - before, at[2] - before},
                        {at[0] + after, at[1] + after, at[2] + after}};
}

/// The voxels that two extents share along one axis, or 0.
VXSI_INLINE int64_t vxsi_shared_length(int32_t min_a, int32_t max_a, int32_t min_b, int32_t max_b) {
    return vxsi_max64(0, (int64_t)vxsi_min(max_a, max_b) - vxsi_max(min_a, min_b));
}

VXSI_INLINE bool vxsi_extents_meet(vxs_extent a, vxs_extent b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && a.min.z < b.max.z &&
           b.min.z < a.max.z;
}

/// For each of its VXS_BORDERS sides: the level of the chunks there, less the chunk's own.
typedef struct vxsi_steps {
    int8_t sides[VXS_BORDERS];
} vxsi_steps;

/// All that decides a mesh, but for the voxels.
typedef struct vxsi_recipe {
    vxs_remesh_options options;
    vxsi_glass glass; ///< All opaque for a smooth style.
} vxsi_recipe;

/// Checks the caller's options, which may be NULL.
vxs_status vxsi_recipe_read(const vxs_remesh_options *options, vxsi_recipe *recipe, vxs_error *error);

VXSI_INLINE bool vxsi_recipe_is_smooth(const vxsi_recipe *recipe) {
    return recipe->options.style >= VXS_MESH_DUAL;
}

/// How far outside a chunk a voxel can change its mesh, in voxels of its level. A coarser neighbour doubles it.
VXSI_INLINE int32_t vxsi_recipe_margin(const vxsi_recipe *recipe) {
    return (vxsi_recipe_is_smooth(recipe) ? 2 : 1) * (recipe->options.detail ? 2 : 1);
}

/// True if the volume's blocks alone show that no chunk in the cube, of any level, has a face.
bool vxsi_cube_is_blank(const vxs_volume *volume, const vxsi_recipe *recipe, vxsi_cube cube);

/// All that meshing a chunk reads, in one block of memory.
typedef struct vxsi_chunk_copy {
    vxsi_recipe recipe;
    vxsi_cube cube;
    vxs_border borders[VXS_BORDERS]; ///< Of a smooth chunk.
    bool has_borders;
    uint8_t bytes[]; ///< The padded materials; if it is smooth, then the densities, and each border's two arrays.
} vxsi_chunk_copy;

/// Release `*copy` with the recipe's allocator.
vxs_status vxsi_chunk_copy_make(const vxs_volume *volume, const vxsi_recipe *recipe, vxsi_cube cube,
                                const vxsi_steps *steps, vxsi_chunk_copy **copy, vxs_error *error);

/// Rewrites the padding of a chunk of cubes where it meets another level, so that no gap shows there.
vxs_status vxsi_cube_seams_close(const vxs_volume *volume, const vxsi_steps *steps, vxsi_chunk_copy *copy,
                                 vxs_error *error);

/// The chunk's arrays are the mesher's.
vxs_status vxsi_chunk_mesh(const vxsi_chunk_copy *copy, vxs_mesher *mesher, vxs_chunk *chunk, vxs_error *error);

VXSI_INLINE bool vxsi_chunk_is_empty(const vxs_chunk *chunk) {
    return chunk->surface.index_count == 0 && chunk->quads.count == 0;
}

#endif
