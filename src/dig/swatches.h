// What a bake and a dig share: the names of materials, and a placement as a transform.
#ifndef VXSI_SWATCHES_H
#define VXSI_SWATCHES_H

#include "dig/pillars.h"
#include "voxspan/dig.h"

/// The materials of up to two palettes, in the order of their names and each name once. It points into itself.
typedef struct vxsi_roll {
    char names[2 * VXSI_SWATCHES][sizeof(vxs_swatch){0}.name];
    vxs_material materials[2 * VXSI_SWATCHES];
    uint16_t ranks[2][VXSI_SWATCHES]; // By palette and swatch: an index into `materials`.
    uint32_t count;
} vxsi_roll;

/// `other` may be NULL. Only the swatches that are used count; NULL: all.
void vxsi_roll_call(const vxs_palette *one, const vxs_palette *other, const bool *is_used, vxsi_roll *roll);

/// `placement` may be NULL. Fails with VXS_INVALID.
vxs_status vxsi_placement_read(const vxsi_grid *grid, const vxs_placement *placement, double transform[12],
                               vxs_error *error);

#endif
