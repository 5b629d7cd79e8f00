// Makes a range of one volume from another, halving it until what it comes from is uniform or small.
#ifndef VXSI_TRANSFER_H
#define VXSI_TRANSFER_H

#include "volume/reshape.h"

enum { VXSI_TRANSFER_MOST = 1 << 19 };

typedef struct vxsi_transfer {
    const vxs_volume *source;
    /// The source's voxels that a place of the target depends on.
    vxsi_range (*find_origin)(void *user, vxsi_range place);
    /// The origin is all plain cubes of one material, or all plain air.
    vxs_status (*fill)(void *user, vxsi_range place, uint8_t material, vxs_error *error);
    /// The place lies in one region, and its origin has at most VXSI_TRANSFER_MOST voxels.
    vxs_status (*make)(void *user, vxsi_range place, vxsi_range origin, vxs_error *error);
    void *user;
} vxsi_transfer;

/// `place` is within reach.
vxs_status vxsi_transfer_run(const vxsi_transfer *transfer, vxsi_range place, vxs_error *error);

#endif
