// What stands in eight columns of voxels: the end of the 2D pass, and all that the 3D pass needs of it.
#ifndef VXSI_COLUMN_H
#define VXSI_COLUMN_H

#include "terrain/pad.h"

/// What a description comes to.
typedef struct vxsi_details {
    vxsi_waves bumps;
    vxsi_wave spires, arches, isles, outcrops;
    vxsi_octave prisms, swells, lumps, facets; ///< The last three are the 3D noise.
    float spire_share, spire_height, spire_caps, arch_share, isle_share, outcrop_share, outcrop_height;
    float roughness, overhangs, strata;
} vxsi_details;

vxsi_details vxsi_details_make(const vxs_planet_def *def, uint64_t *seed);

/// A shape that stands upright round an axis.
typedef struct vxsi_upright {
    vxsi_reals distance; ///< From the axis. VXSI_NOWHERE if there is none.
    vxsi_reals size;
    vxsi_reals trait; ///< Random, from 0 to 1.
} vxsi_upright;

enum { VXSI_NOWHERE = 10000 };

typedef struct vxsi_tunnel {
    vxsi_reals side, middle, radius;
} vxsi_tunnel;

/// Heights are layers, and all is in metres.
typedef struct vxsi_profiles {
    vxsi_reals elevation;
    vxsi_reals base;   ///< What shapes stand on.
    vxsi_reals ground; ///< With dunes and scree.
    vxsi_reals crags;  ///< How far the 3D noise may move that.
    vxsi_reals pile;   ///< The top of an outcrop's blocks, or 0.
    vxsi_reals mesa_edge, mesa_flank, mesa_tops[2];
    vxsi_upright spire; ///< Its size is its height.
    vxsi_upright isle;  ///< Its size is its radius.
    vxsi_reals arch_along, arch_across, arch_radius;
    vxsi_tunnel tunnels[2];
} vxsi_profiles;

enum {
    VXSI_MESA_SETBACK = 34, ///< From a mesa's lower cliff to its upper one.
    VXSI_SHAPE_LEVELS = 5,  ///< So many levels have spires, isles and outcrops. One fewer has arches.
};

/// Leaves out what the level cannot show.
void vxsi_profiles_find(const vxsi_details *details, uint32_t level, const vxsi_pads *pads, const vxsi_locales *places,
                        const vxsi_reals fields[VXSI_FIELDS], vxsi_profiles *columns);

#endif
