/// Patches of a planet as span worlds, and the bodies that travel over them. See docs/land.md.
#ifndef VOXSPAN_LAND_H
#define VOXSPAN_LAND_H

#include "voxspan/building.h"
#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a world lies on its planet. x and z are where the line from the planet's centre meets a level plane, and y is
/// the height over the planet's radius. So columns follow gravity.
typedef struct vxs_chart {
    vxs_tangents tangents; ///< At x = z = 0.
    double radius;         ///< The planet's.
    double plane;          ///< Metres from the centre to that plane, which is at the broad elevation.
} vxs_chart;

/// The chart round `spot`, with x to the east and z to the south.
VXS_API vxs_chart vxs_planet_get_chart(const vxs_planet *planet, vxs_point spot);

/// A point on the far half of the planet has no place on the chart, and gives NaNs.
VXS_API vxs_point vxs_chart_from_planet(const vxs_chart *chart, vxs_point point);
VXS_API vxs_point vxs_chart_to_planet(const vxs_chart *chart, vxs_point point);

/// These turn a direction, and keep its length. Both take `at`, where it points from, in the planet's coordinates.
VXS_API vxs_point vxs_chart_turn_from_planet(const vxs_chart *chart, vxs_point at, vxs_point direction);
VXS_API vxs_point vxs_chart_turn_to_planet(const vxs_chart *chart, vxs_point at, vxs_point direction);

/// Bakes the square of side `size` in the middle of the chart round `spot`: the finest ground with its edits, solid
/// down to the bedrock, its water, and what stands on it. Fails with VXS_TOO_LARGE past 1,024 m or 8,192 cells.
/// `options` may be NULL, and must leave the scale and the frame as they are. The result does not depend on `runtime`.
VXS_API vxs_status vxs_planet_bake(const vxs_planet *planet, vxs_point spot, double size,
                                   const vxs_bake_options *options, const vxs_runtime *runtime, vxs_world **world,
                                   vxs_error *error);

/// The patches that are there now. A `vxs_scenery` makes them.
typedef struct vxs_land vxs_land;

#ifdef __cplusplus
}
#endif
#endif
