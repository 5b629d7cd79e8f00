// A picture of a planet, from orbit or from its ground.
#ifndef CLI_VISTA_H
#define CLI_VISTA_H

#include "cli/render.h"
#include "voxspan/planet.h"

/// Metres and degrees. Bearings run clockwise from north. What may be NAN is then chosen to suit the rest.
typedef struct vista_view {
    bool from_orbit;
    double latitude, longitude;        ///< Under the eye. Both may be NAN.
    double height;                     ///< Over the ground or the sea. May be NAN.
    double heading, pitch;             ///< The pitch is down from the horizontal. Each may be NAN.
    double sun_bearing, sun_elevation; ///< Each may be NAN.
    double field;                      ///< Of view, from top to bottom. May be NAN.
    uint32_t choice;                   ///< Which of the good places to take, from 0, where none is given.
} vista_view;

typedef struct vista_options {
    vista_view view; ///< With nothing left to choose.
    uint32_t width, height;
    uint32_t samples; ///< Along each side of a pixel.
    double detail;    ///< As in `vxs_planet_mesh_options`. 0 suits the picture's size.
    uint8_t star_colour[3];
    bool is_bare; ///< No props and no clouds.
} vista_options;

/// Chooses what the view leaves open. False if there is no memory.
bool vista_choose(const vxs_planet *planet, const vxs_jobs *jobs, vista_view *view);

/// Uses the jobs and the progress callback of `runtime`; the picture does not depend on them.
/// Fails with VXS_NO_MEMORY or VXS_CANCELLED, leaving no pixels.
vxs_status vista_draw(const vxs_planet *planet, const vista_options *options, const vxs_runtime *runtime,
                      render_picture *picture);

#endif
