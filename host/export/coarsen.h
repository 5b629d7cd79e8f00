// One level of a volume as a volume of its own.
#ifndef VXSI_EXPORT_COARSEN_H
#define VXSI_EXPORT_COARSEN_H

#include "voxspan/host.h"

/// Fills an empty `coarse`, palette and all. `progress` can cancel, and hears only 0. The error names no file.
vxs_status vxsi_volume_coarsen(const vxs_volume *fine, uint32_t level, vxs_progress progress, vxs_volume *coarse,
                               vxs_error *error);

#endif
