// A small bake: the spans of a few triangles over the box of cells round them, for placing in an instance.
#ifndef VXSI_STAMP_H
#define VXSI_STAMP_H

#include "voxspan/bake.h"
#include "world/grid.h"
#include "world/span.h"
#include "world/table.h"

typedef struct vxsi_stamp {
    vxsi_extent cells;    // VXSI_NO_EXTENT if there are no spans.
    vxsi_columns columns; // Row by row over `cells`. Materials are numbered in the order of their names.
} vxsi_stamp;

/// Bakes one mesh, which has a transform. Fails as a bake does, and with VXS_TOO_LARGE if it is more than `widest`
/// cells across or too detailed. Release the stamp's columns even then.
vxs_status vxsi_stamp_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_geometry *geometry,
                           int32_t widest, vxsi_stamp *stamp, vxs_error *error);

/// Fills the air that no opening joins to the outside. False, with the stamp unchanged, if there is no memory.
bool vxsi_stamp_fill(const vxs_allocator *allocator, vxsi_stamp *stamp);

#endif
