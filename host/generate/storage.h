// The storage of a volume that is never made.
#ifndef VXSI_GENERATE_STORAGE_H
#define VXSI_GENERATE_STORAGE_H

#include "voxspan/host.h"

/// For a failure before `vxs_volume_create`, which would have closed the pager.
static inline void vxsi_storage_abandon(const vxs_volume_options *storage) {
    vxs_volume *unused = NULL;
    if (storage && !vxs_volume_create(storage, &unused, NULL))
        vxs_volume_destroy(unused);
}

#endif
