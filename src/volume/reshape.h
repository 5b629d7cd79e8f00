// What the calls that reshape or generate a volume share. They read and edit only through volume.h.
#ifndef VXSI_RESHAPE_H
#define VXSI_RESHAPE_H

#include "base/memory.h"
#include "base/status.h"
#include "volume/tree.h"

enum {
    VXSI_REGION_VOXELS = VXS_VOLUME_REGION * VXS_VOLUME_REGION * VXS_VOLUME_REGION,
    VXSI_FRINGE = 2, ///< How many voxels the densities of a surface reach into the air.
    VXSI_PADDED = VXS_VOLUME_REGION + 2 * VXSI_FRINGE,
    VXSI_PADDED_ROWS = VXSI_PADDED * VXSI_PADDED,
};

VXSI_INLINE vxsi_range vxsi_range_all(void) {
    enum { FAR = VXS_VOLUME_REACH };
    return (vxsi_range){{-FAR, -FAR, -FAR}, {FAR, FAR, FAR}};
}

VXSI_INLINE int32_t vxsi_range_side(vxsi_range range, int axis) {
    return range.max[axis] - range.min[axis];
}

/// No side may be over 2^21.
VXSI_INLINE uint64_t vxsi_range_count(vxsi_range range) {
    return (uint64_t)vxsi_range_side(range, 0) * (uint64_t)vxsi_range_side(range, 1) *
           (uint64_t)vxsi_range_side(range, 2);
}

/// For an option, where all zero means the default.
VXSI_INLINE bool vxsi_range_is_given(vxsi_range range) {
    return range.min[0] | range.min[1] | range.min[2] | range.max[0] | range.max[1] | range.max[2];
}

VXSI_INLINE vxsi_range vxsi_range_join(vxsi_range range, vxsi_range other) {
    for (int axis = 0; axis < 3; axis++) {
        range.min[axis] = vxsi_min(range.min[axis], other.min[axis]);
        range.max[axis] = vxsi_max(range.max[axis], other.max[axis]);
    }
    return range;
}

VXSI_INLINE vxsi_range vxsi_range_grow(vxsi_range range, int32_t by) {
    for (int axis = 0; axis < 3; axis++) {
        range.min[axis] -= by;
        range.max[axis] += by;
    }
    return range;
}

/// Refuses one that is inside out or out of reach. `name` is for the message.
vxs_status vxsi_range_check(vxsi_range range, const char *name, vxs_error *error);

/// Makes plain cubes of it, or plain air for material 0, in time by its surface.
vxs_status vxsi_range_fill(vxs_volume *volume, vxsi_range range, uint8_t material, vxs_error *error);

/// What a volume's family allocates from.
const vxs_allocator *vxsi_reshape_allocator(const vxs_volume *volume);

/// Destroys `draft`, a copy of `volume`, after making `volume` equal to it if `status` is VXS_OK.
vxs_status vxsi_reshape_end(vxs_volume *volume, vxs_volume *draft, vxs_status status, vxs_error *error);

/// Spreads the bits of a padded region, a word for each row along x, by one voxel in all 26 directions.
void vxsi_rows_spread(uint64_t rows[VXSI_PADDED_ROWS]);

#endif
