// A ray through a dense array, a voxel at a time.
#ifndef BENCH_DENSE_WALK_H
#define BENCH_DENSE_WALK_H

#include "voxspan/volume.h"

/// The array is a box of `side` voxels from the origin, and `from` is inside it. Returns the material of the first
/// solid voxel, which is then `at`, or 0.
uint8_t dense_walk(const uint8_t *materials, const size_t *side, vxs_segment ray, vxs_coord *at);

#endif
