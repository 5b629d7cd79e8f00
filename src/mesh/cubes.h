// The cube mesher, for callers that know a palette by its transparency alone.
#ifndef VXSI_CUBES_H
#define VXSI_CUBES_H

#include "mesh/mesher.h"

/// All zero: every material is opaque.
typedef struct vxsi_glass {
    bool is_transparent[256];
    bool has_any;
} vxsi_glass;

/// `palette` may be NULL.
void vxsi_glass_read(const vxs_palette *palette, vxsi_glass *glass);

typedef struct vxsi_cube_job {
    const uint8_t *materials;
    const vxsi_glass *glass;
    bool is_shaded;
    bool is_plain; ///< Without AVX2, for the same quads.
} vxsi_cube_job;

/// As `vxs_quads_make`.
vxs_status vxsi_quads_make(vxs_mesher *mesher, const vxsi_cube_job *job, vxs_quads *quads, vxs_error *error);

#endif
