/// The meshes of a planet. See docs/planets.md.
/// A tract is a stack of regions of 32³ voxels, through the whole shell. Tracts are the leaves of a tree on each face.
#ifndef VOXSPAN_TRACT_H
#define VOXSPAN_TRACT_H

#include "voxspan/life.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { VXS_PLANET_METRE = 1024 }; ///< In the whole-number positions below.

typedef struct vxs_tract_key {
    uint32_t face, level; ///< A voxel of it stands for 2^level a side.
    uint32_t u, v;        ///< In tracts of its level.
} vxs_tract_key;

typedef struct vxs_ground_vertex {
    /// From the planet's centre. Tracts give a shared vertex the same numbers, so take the viewer's off in integers.
    int32_t position[3];
    int8_t normal[3];     ///< Of length 127.
    uint8_t light;        ///< 255 under the open sky, and less in caves.
    uint8_t materials[2]; ///< Its colour is the first's, mixed toward the second's
    uint8_t blend;        ///< by this share of 255.
    uint8_t tint;         ///< Where it lies between their colours and their accents, of 255.
} vxs_ground_vertex;

typedef struct vxs_water_vertex {
    int32_t position[3];
    float depth; ///< Metres down to the ground, roughly. Below 0 under land.
} vxs_water_vertex;

/// Triangles run counter-clockwise from outside.
typedef struct vxs_tract {
    vxs_tract_key key;
    vxs_point centre; ///< Of a ball round its ground and water,
    double radius;    ///< and its radius.
    double seconds;   ///< The viewer's clock when a scenery showed it, from which its props ease.
    const vxs_ground_vertex *vertices;
    const uint32_t *indices;
    const vxs_water_vertex *water_vertices;
    const uint32_t *water_indices;
    const vxs_prop *props; ///< By id.
    uint32_t vertex_count, index_count, water_vertex_count, water_index_count, prop_count;
    uint32_t regions; ///< Those that the ground passes through.
} vxs_tract;

/// What a tract has besides its ground.
typedef enum vxs_tract_part {
    VXS_TRACT_WATER = 1,
    VXS_TRACT_PROPS = 2,
} vxs_tract_part;

/// Generates one tract, to join others of its level. `parts` is a sum of `vxs_tract_part`. The arrays are the
/// generator's, until its next call.
VXS_API vxs_status vxs_tract_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key, uint32_t parts,
                                  vxs_tract *tract, vxs_error *error);

/// Zero means the default.
typedef struct vxs_planet_mesh_options {
    uint32_t size;  ///< sizeof(vxs_planet_mesh_options)
    uint32_t parts; ///< A sum of `vxs_tract_part`.
    /// Metres from the viewer within which voxels are meshed as they are. Each doubling of the distance takes the next
    /// level. 16 to 1,024. Default 64.
    double detail;
    uint64_t tracts_max; ///< If it takes more, the result is VXS_TOO_LARGE before any is made. Default: no limit.
} vxs_planet_mesh_options;

/// Its arrays last for this visit. Returns false to cancel.
typedef bool vxs_tract_visitor(void *user, const vxs_tract *tract);

/// Visits the tracts of the whole planet as it is seen from `viewer`, in a fixed order and on the calling thread.
/// Together their ground is one closed surface, with no skirts or T-junctions. `options` may be NULL.
VXS_API vxs_status vxs_planet_mesh(const vxs_planet *planet, vxs_point viewer, const vxs_planet_mesh_options *options,
                                   const vxs_runtime *runtime, vxs_tract_visitor *visit, void *user, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
