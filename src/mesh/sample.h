// Voxels of any level, one at a time, and the vertices between them.
#ifndef VXSI_SAMPLE_H
#define VXSI_SAMPLE_H

#include "mesh/lattice.h"

typedef struct vxsi_sample {
    float middle[3], side; ///< In the region's voxels.
    float density;         ///< Likewise.
    float fall[3];         ///< Of the density, over two voxels of its own level.
    uint8_t material;
} vxsi_sample;

/// Reads the voxel at `density`, in an array with those strides. It leaves `middle` to the caller.
VXSI_INLINE vxsi_sample vxsi_sample_read(const int8_t *density, int32_t row, int32_t slab, float side,
                                         uint8_t material) {
    return (vxsi_sample){
        .side = side,
        .density = *density * side,
        .fall = {density[-1] - density[1], density[-row] - density[row], density[-slab] - density[slab]},
        .material = material};
}

/// Where the surface passes from `low` to `high`, which follows it along `axis`: returns the share of the way.
float vxsi_samples_cross(const vxsi_sample *low, const vxsi_sample *high, int axis, float normal[3]);

/// The nearest notch to a share of an edge that is at neither end, so that no two vertices meet.
float vxsi_share_notch(float share);

/// Its length is twice the area.
VXSI_INLINE void vxsi_triangle_normal(const vxs_vertex *first, const vxs_vertex *second, const vxs_vertex *third,
                                      float normal[3]) {
    const float *a = first->position, *b = second->position, *c = third->position;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
}

/// Also lights it. `normal` may have any length.
void vxsi_vertex_set_normal(vxs_vertex *vertex, const float normal[3]);

/// Gives it the two commonest of eight materials other than air. The lower wins a tie.
void vxsi_vertex_blend(vxs_vertex *vertex, const uint8_t materials[8]);

#endif
