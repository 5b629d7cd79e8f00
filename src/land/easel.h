// Drawing the regions of a baking.
#ifndef VXSI_EASEL_H
#define VXSI_EASEL_H

#include "bake/raster.h"
#include "land/baking.h"

/// One thread's memory for drawing regions. All zero is ready.
typedef struct vxsi_easel {
    vxsi_canvas canvas;
    vxsi_columns shells, columns;
    vxsi_encoder encoder;
    VXSI_ARRAY(vxs_mesh) meshes;
    VXSI_ARRAY(vxsi_run) runs;
    VXSI_ARRAY(int32_t) windings;
} vxsi_easel;

void vxsi_easel_release(const vxs_allocator *allocator, vxsi_easel *easel);

/// As vxsi_baking_draw_region, which has an easel of its own.
vxs_status vxsi_easel_draw(vxsi_easel *easel, vxsi_baking *baking, uint32_t index);

#endif
