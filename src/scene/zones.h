// Writes a world's annex: its zones, turned from polygons and patches into cells, and its links and landmarks.
#ifndef VXSI_ZONES_H
#define VXSI_ZONES_H

#include "voxspan/scene.h"
#include "world/world.h"

/// Gives a world that is not yet summed up the annex of those parts of `scene`. Zones end at the box `cells`.
/// The links and landmarks have been checked.
vxs_status vxsi_annex_make(const vxs_scene *scene, vxsi_extent cells, vxs_world *world, vxs_error *error);

/// What vxsi_annex_make would refuse whatever the box.
vxs_status vxsi_zones_check(const vxs_scene *scene, vxs_error *error);

#endif
