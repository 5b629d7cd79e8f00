// Checking what a game or an artist hands to each stage. A message names the field, as C spells it.
#ifndef VXSI_TERRAIN_CHECK_H
#define VXSI_TERRAIN_CHECK_H

#include "voxspan/solar.h"

/// 0 is not one.
vxs_status vxsi_generator_check(uint32_t generator, vxs_error *error);

// These copy the caller's struct, as far as its `size` says, and check that.

vxs_status vxsi_system_read(const vxs_system *given, vxs_system *system, vxs_error *error);
vxs_status vxsi_planet_def_read(const vxs_planet_def *given, vxs_planet_def *def, vxs_error *error);

#endif
