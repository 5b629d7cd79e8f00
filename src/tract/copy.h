// A tract with arrays of its own.
#ifndef VXSI_TRACT_COPY_H
#define VXSI_TRACT_COPY_H

#include "voxspan/tract.h"

/// Of all its arrays.
size_t vxsi_tract_bytes(const vxs_tract *tract);

/// Copies those to `room`, which is aligned to 8, and gives the tract that has the copies.
vxs_tract vxsi_tract_copy(const vxs_tract *tract, void *room);

#endif
