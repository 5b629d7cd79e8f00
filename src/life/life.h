// The props of a tract. Which there are, and where, follows from the terrain's survey, which knows no levels of detail.
// Only their heights come from the tract's mesh.
#ifndef VXSI_LIFE_H
#define VXSI_LIFE_H

#include "planet/generator.h"
#include "terrain/sites.h"

/// An id has its growth's number from this bit up. Buildings come after all growths.
enum { VXSI_ID_GROWTH = 56, VXSI_ID_BUILDINGS = 15 };

/// The largest `scale` of a prop.
#define VXSI_SCALE_MOST 1.45

/// Makes the generator's `props`, for the tract whose ground and `digs` it has. False if there is no memory.
bool vxsi_life_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key);

// These add props in order of id, at their surveyed heights.

bool vxsi_life_scatter(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key);
bool vxsi_life_build(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key);

/// Moves the generator's `props` up or down onto its mesh, but for buildings that keep their own height.
bool vxsi_life_seat(const vxsi_globe *globe, vxs_generator *generator, vxs_tract_key key);

/// A platform stands over the sea, and near by a building stands on its pad whatever is dug there.
bool vxsi_building_keeps_height(const vxs_prop *prop, uint32_t level);

VXSI_INLINE void vxsi_prop_place(vxs_prop *prop, vxs_point at) {
    const double metres[3] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++)
        prop->position[axis] = (int32_t)(metres[axis] * VXSI_METRE + __builtin_copysign(0.5, metres[axis]));
}

/// A number from 0 up to 1, from ten bits of a hash.
VXSI_INLINE double vxsi_hash_share(uint64_t hash, uint32_t first_bit) {
    return (double)(hash >> first_bit & 1023) / 1024;
}

#endif
