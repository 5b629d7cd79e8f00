// The broad elevation, on which the shell of voxels rides: continents, ranges, valleys, volcanoes and craters.
#ifndef VXSI_BROAD_H
#define VXSI_BROAD_H

#include "terrain/wave.h"
#include "voxspan/solar.h"

/// What a description comes to. Heights are metres, and thresholds are values of noise.
typedef struct vxsi_broad {
    vxsi_waves belts, continents, coasts, rivers, ridges, spurs, gullies;
    vxsi_wave volcanoes, craters[2];
    float relief, sea_depth, shelf_depth, upland_height, range_height;
    float warp;                                ///< From the belts' gradient to metres that continents are pushed.
    float coast, belt_width, river_reach, cap; ///< The last is a sine of latitude.
    float erosion, volcano_share, crater_share;
} vxsi_broad;

vxsi_broad vxsi_broad_make(const vxs_planet_def *def, uint64_t *seed);

/// The lie of the land at eight places.
typedef struct vxsi_lie {
    vxsi_gullies ground; ///< Its height is the elevation. Its slope is a smoothed one.
    vxsi_reals inland;   ///< 0 at the coast, and some 0.4 in the heart of a continent.
    vxsi_reals mountain; ///< A weight, from 0 to 1.
    vxsi_reals river;    ///< Likewise: how near to the radius a river here has cut down.

    vxsi_reals polar; ///< Above 0 on an ice cap.
    vxsi_reals vent;  ///< 1 in a volcano's caldera, and fading down its sides.
} vxsi_lie;

void vxsi_broad_find(const vxsi_broad *broad, const vxsi_locales *places, vxsi_lie *lie);

/// The value that such a share of a noise is under, in standard deviations.
double vxsi_quantile(double share);

#endif
