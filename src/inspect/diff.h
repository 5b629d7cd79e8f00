// What differs between two worlds.
#ifndef VXSI_DIFF_H
#define VXSI_DIFF_H

#include "voxspan/inspect.h"
#include "world/world.h"

struct vxs_diff {
    vxs_allocator allocator;
    const vxs_world *worlds[2]; // Held: before, and after.
    VXSI_ARRAY(vxs_difference) list;
};

/// Appends the patches of columns that differ. Fails with VXS_NO_MEMORY or VXS_CANCELLED.
vxs_status vxsi_diff_spans(vxs_diff *diff, const vxs_runtime *runtime);

#endif
