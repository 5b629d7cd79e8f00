/// The plants, rocks and buildings of a planet. See docs/life.md.
#ifndef VOXSPAN_LIFE_H
#define VOXSPAN_LIFE_H

#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A plant, a rock or a building, as one tract of the planet has it. It stands upright.
typedef struct vxs_prop {
    uint64_t id;  ///< The same at every level of detail.
    vxs_point at; ///< Its foot, on this tract's ground.
    float yaw;    ///< Degrees about up, from `vxs_planet_find_tangents`.
    float scale;
    float range;    ///< Metres from the viewer at which it has faded away.
    float lift;     ///< How much higher it stood in the tract that this one replaced.
    uint16_t model; ///< For `vxs_planet_get_model`.
    uint8_t is_new; ///< Not 0: that tract did not have it.
} vxs_prop;

#ifdef __cplusplus
}
#endif
#endif
