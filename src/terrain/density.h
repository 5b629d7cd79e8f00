// The 3D pass: from eight columns to their voxels.
#ifndef VXSI_DENSITY_H
#define VXSI_DENSITY_H

#include "terrain/column.h"
#include "terrain/stack.h"

/// Up to eight columns that follow each other in a stack.
typedef struct vxsi_run {
    vxsi_locales places;
    vxsi_profiles columns;
    int32_t first, count;
    uint32_t level;
    uint8_t block;      ///< The material of outcrops.
    bool skips_nothing; ///< Works out every shape and the noise at every voxel of the shell. The result is the same.
} vxsi_run;

/// Writes all their layers, and extends the stack as far as they need. Sets `has_shapes` if one may have more than
/// one surface.
void vxsi_run_write(const vxsi_details *details, const vxsi_run *run, vxsi_stack *stack, bool *has_shapes);

/// Metres from a column to the nearest shape that stands on its ground or opens in it.
void vxsi_profiles_measure_room(const vxsi_details *details, const vxsi_profiles *columns, vxsi_reals *room);

#endif
