// One thread's working memory for meshing.
#ifndef VXSI_MESHER_H
#define VXSI_MESHER_H

#include "base/memory.h"
#include "voxspan/mesh.h"

/// Chains the vertices of cubes that stand at one corner.
typedef struct vxsi_twin {
    uint32_t older; ///< 1 more than the one before it there, or 0.
    uint16_t corner;
    uint16_t look; ///< Its material and shade.
} vxsi_twin;

/// Each kernel's tables are one block, which it allocates when it first runs.
struct vxs_mesher {
    vxs_allocator allocator;
    struct vxsi_cube_scratch *cubes;
    struct vxsi_corner_scratch *corners;
    struct vxsi_smooth_scratch *smooth;
    VXSI_ARRAY(vxs_quad) quads;
    VXSI_ARRAY(vxsi_twin) twins;
    VXSI_ARRAY(vxs_vertex) vertices;
    VXSI_ARRAY(uint32_t) indices;
    VXSI_ARRAY(vxs_surface_edge) crossings;
    VXSI_ARRAY(uint8_t) tallies;
};

#endif
