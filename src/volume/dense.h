// Between dense arrays and regions.
#ifndef VXSI_DENSE_H
#define VXSI_DENSE_H

#include "volume/leaf.h"

/// Either array may be NULL.
typedef struct vxsi_dense {
    vxsi_range range;
    size_t row, sheet, count; // Voxels.
    uint8_t *materials;
    int8_t *densities;
} vxsi_dense;

/// Refuses an extent that is inside out, or has more voxels than an array can.
vxs_status vxsi_dense_describe(vxs_extent extent, vxsi_dense *dense, vxs_error *error);

VXSI_INLINE size_t vxsi_dense_index(const vxsi_dense *dense, const int32_t *at) {
    const int32_t *min = dense->range.min;
    return (size_t)((int64_t)at[0] - min[0]) + (size_t)((int64_t)at[1] - min[1]) * dense->row +
           (size_t)((int64_t)at[2] - min[2]) * dense->sheet;
}

VXSI_INLINE bool vxsi_range_is_cube(const vxsi_range *range, int32_t side) {
    return range->max[0] - range->min[0] == side && range->max[1] - range->min[1] == side &&
           range->max[2] - range->min[2] == side;
}

/// Makes the arrays all air.
void vxsi_dense_clear(const vxsi_dense *dense);

/// Copies a region, or a uniform cube of any side, into arrays that are air there.
vxs_status vxsi_dense_read_block(const vxsi_dense *dense, vxsi_family *family, vxsi_child child, const int32_t *corner,
                                 int32_t side);

/// Makes what a region becomes when the arrays are written over it.
vxs_status vxsi_dense_write_region(const vxsi_dense *dense, vxsi_leaf_draft *draft, const int32_t *corner,
                                   vxsi_child old, vxsi_child *made);

#endif
