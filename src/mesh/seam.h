// Where a region meets another level. The voxels of all levels are the leaves of one octree. Each corner of a leaf is
// a point, with a cell of up to eight leaves, and both regions work that cell out from the same leaves.
#ifndef VXSI_SEAM_H
#define VXSI_SEAM_H

#include "mesh/sample.h"
#include "mesh/smooth.h"

// Here `halves` count half voxels from the region's least corner, so that they can name a finer level's points.

/// Marks the scratch's `seam`, and takes the signs in coarser borders from those.
void vxsi_seams_mark(const vxsi_smoother *job);

/// The level of the leaf that is one of the eight round a point, less the region's.
int32_t vxsi_seam_step(const vxsi_smoother *job, const int32_t halves[3], int corner);

/// The least of those eight.
int32_t vxsi_seam_least_step(const vxsi_smoother *job, const int32_t halves[3]);

/// That leaf. The point lies in the region or on its surface.
vxsi_sample vxsi_seam_sample(const vxsi_smoother *job, const int32_t halves[3], int corner);

/// Dual contouring's vertex for a point that touches two levels.
vxs_vertex vxsi_seam_vertex(const vxsi_smoother *job, const int32_t halves[3]);

VXSI_INLINE void vxsi_place_halves(int32_t place, int32_t halves[3]) {
    vxsi_place_split(place, halves);
    for (int axis = 0; axis < 3; axis++)
        halves[axis] *= 2;
}

/// What one step along an axis adds to the number of a side.
VXSI_INLINE int32_t vxsi_side_stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? 3 : 9;
}

#endif
