// Embree, which casts rays at triangles.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "peers/floats.h"
#include "scenes/triangles.h"

typedef struct bvh_settings {
    int quality;  ///< 0 low, 1 medium, 2 high.
    bool compact; ///< Leaves hold indices into the mesh, not copies of its vertices.
} bvh_settings;

typedef struct bvh bvh;

/// The mesh must outlive it.
bvh *bvh_build(const triangles *mesh, bvh_settings settings);
void bvh_destroy(bvh *tree);

/// All that rays read: the tree, and for a compact one the mesh too.
size_t bvh_bytes(const bvh *tree);

/// `rtcIntersect1`. Returns how far along the ray it hits, from 0 to 1, or else infinity.
float bvh_cast(const bvh *tree, const float_segment *ray);

/// Whether some triangle has both its plane and its bounds within `distance` of `at`.
bool bvh_is_near(const bvh *tree, vxs_point at, float distance);

#endif
