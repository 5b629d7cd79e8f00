// Places as floats, for ranking routes.
#ifndef VXSI_OFFSET_H
#define VXSI_OFFSET_H

#include "flight/space.h"

/// Cells from a flight's start along each axis, and a fourth lane of 0.
typedef float vxsi_offset __attribute__((vector_size(16), aligned(4)));
typedef int32_t vxsi_offset_bits __attribute__((vector_size(16), aligned(4)));

VXSI_INLINE float vxsi_offset_sum(vxsi_offset terms) {
    return terms[0] + terms[1] + terms[2];
}

VXSI_INLINE float vxsi_offset_distance(vxsi_offset a, vxsi_offset b) {
    return __builtin_sqrtf(vxsi_offset_sum((a - b) * (a - b)));
}

VXSI_INLINE vxsi_offset vxsi_offset_least(vxsi_offset a, vxsi_offset b) {
#ifdef VXSI_SSE2
    return _mm_min_ps(a, b);
#else
    return (vxsi_offset)(((vxsi_offset_bits)a & (a < b)) | ((vxsi_offset_bits)b & ~(a < b)));
#endif
}

VXSI_INLINE vxsi_offset vxsi_offset_most(vxsi_offset a, vxsi_offset b) {
#ifdef VXSI_SSE2
    return _mm_max_ps(a, b);
#else
    return (vxsi_offset)(((vxsi_offset_bits)a & (a > b)) | ((vxsi_offset_bits)b & ~(a > b)));
#endif
}

/// Turns lattice points into offsets. Each stands for the cell round it, so neighbouring boxes touch.
typedef struct vxsi_ruler {
    vxsi_offset_bits origin;
    vxsi_offset scale;
} vxsi_ruler;

VXSI_INLINE vxsi_offset vxsi_offset_of_corner(const vxsi_ruler *by, const int32_t *corner) {
    const vxsi_offset_bits point = {corner[VXSI_X], corner[VXSI_Y], corner[VXSI_Z], 0};
    return __builtin_convertvector(point - by->origin, vxsi_offset) * by->scale;
}

VXSI_INLINE vxsi_offset vxsi_offset_of_feet(const vxsi_ruler *by, const vxsi_feet *feet) {
    const vxsi_offset units = {(float)(feet->at[VXSI_X] - vxsi_cell_start(by->origin[VXSI_X])),
                               (float)(feet->at[VXSI_Y] - (int64_t)by->origin[VXSI_Y] * VXSI_STEP_UNITS),
                               (float)(feet->at[VXSI_Z] - vxsi_cell_start(by->origin[VXSI_Z])), 0};
    return units * by->scale / (vxsi_offset){VXSI_CELL_UNITS, VXSI_STEP_UNITS, VXSI_CELL_UNITS, 1};
}

#endif
