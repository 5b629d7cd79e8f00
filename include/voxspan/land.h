/// Patches of a planet as span worlds, and the bodies that travel over them. See docs/land.md.
#ifndef VOXSPAN_LAND_H
#define VOXSPAN_LAND_H

#include "voxspan/building.h"
#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Bakes the square of side `size` round `spot`, which becomes x = z = 0, with x and z along its tangents. y is the
/// height over the planet's radius, so columns follow gravity. `options` may be NULL.
VXS_API vxs_status vxs_planet_bake(const vxs_planet *planet, vxs_point spot, double size,
                                   const vxs_bake_options *options, const vxs_runtime *runtime, vxs_world **world,
                                   vxs_error *error);

/// The patches that are there now. A `vxs_scenery` makes them.
typedef struct vxs_land vxs_land;

#ifdef __cplusplus
}
#endif
#endif
