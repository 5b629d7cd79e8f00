// Boxes of cells, tiles or regions.
#ifndef VXSI_EXTENT_H
#define VXSI_EXTENT_H

#include "base/compiler.h"

/// Ends included.
typedef struct vxsi_extent {
    int32_t min_x, min_z, max_x, max_z;
} vxsi_extent;

#define VXSI_NO_EXTENT ((vxsi_extent){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

VXSI_INLINE bool vxsi_extent_is_empty(vxsi_extent extent) {
    return extent.min_x > extent.max_x || extent.min_z > extent.max_z;
}

VXSI_INLINE bool vxsi_extent_holds(vxsi_extent extent, int32_t x, int32_t z) {
    return (x >= extent.min_x) & (x <= extent.max_x) & (z >= extent.min_z) & (z <= extent.max_z);
}

VXSI_INLINE uint64_t vxsi_extent_area(vxsi_extent extent) {
    return vxsi_extent_is_empty(extent)
               ? 0
               : (uint64_t)(extent.max_x - extent.min_x + 1) * (uint64_t)(extent.max_z - extent.min_z + 1);
}

VXSI_INLINE void vxsi_extent_include(vxsi_extent *extent, int32_t x, int32_t z) {
    *extent = (vxsi_extent){vxsi_min(extent->min_x, x), vxsi_min(extent->min_z, z), vxsi_max(extent->max_x, x),
                            vxsi_max(extent->max_z, z)};
}

VXSI_INLINE vxsi_extent vxsi_extent_join(vxsi_extent a, vxsi_extent b) {
    return (vxsi_extent){vxsi_min(a.min_x, b.min_x), vxsi_min(a.min_z, b.min_z), vxsi_max(a.max_x, b.max_x),
                         vxsi_max(a.max_z, b.max_z)};
}

/// VXSI_NO_EXTENT stays empty.
VXSI_INLINE vxsi_extent vxsi_extent_grow(vxsi_extent extent, int32_t by) {
    return (vxsi_extent){extent.min_x - by, extent.min_z - by, extent.max_x + by, extent.max_z + by};
}

VXSI_INLINE vxsi_extent vxsi_extent_common(vxsi_extent a, vxsi_extent b) {
    return (vxsi_extent){vxsi_max(a.min_x, b.min_x), vxsi_max(a.min_z, b.min_z), vxsi_min(a.max_x, b.max_x),
                         vxsi_min(a.max_z, b.max_z)};
}

VXSI_INLINE bool vxsi_extents_overlap(vxsi_extent a, vxsi_extent b) {
    return !vxsi_extent_is_empty(vxsi_extent_common(a, b));
}

/// The squares of 1 << shift cells that a box of cells lies in.
VXSI_INLINE vxsi_extent vxsi_extent_squares(vxsi_extent cells, uint32_t shift) {
    return (vxsi_extent){cells.min_x >> shift, cells.min_z >> shift, cells.max_x >> shift, cells.max_z >> shift};
}

/// The cells of such a square.
VXSI_INLINE vxsi_extent vxsi_square_cells(int32_t x, int32_t z, uint32_t shift) {
    const int32_t side = 1 << shift;
    return (vxsi_extent){x * side, z * side, x * side + (side - 1), z * side + (side - 1)};
}

#endif
