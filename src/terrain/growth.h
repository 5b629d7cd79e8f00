// The life in a planet's description: growths, buildings and species.
#ifndef VXSI_GROWTH_H
#define VXSI_GROWTH_H

#include "voxspan/solar.h"

/// Sets those to suit the style, the seed and the grounds.
void vxsi_life_describe(vxs_planet_def *def);

/// Fails with VXS_INVALID, naming the field.
vxs_status vxsi_life_check(const vxs_planet_def *def, vxs_error *error);

#endif
