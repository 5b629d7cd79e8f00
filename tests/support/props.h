// Finding and measuring props.
#ifndef TEST_PROPS_H
#define TEST_PROPS_H

#include "base/point.h"
#include "support/planets.h"

#define EACH_PROP(prop, tract)                                                                                         \
    for (const vxs_prop *(prop) = (tract).props; (prop) && (prop) < (tract).props + (tract).prop_count; (prop)++)

/// Four growths that stand on any ground, and last to levels 0, 1, 2 and 4. The planet has no sea.
vxs_planet_def overgrown_def(uint64_t seed, double radius);

vxs_planet *planet_of(const vxs_planet_def *def);

/// The tract of a level that holds a point.
vxs_tract_key key_at(const vxs_planet *planet, vxs_point point, uint32_t level);

/// With its props. It lasts until the generator's next call.
vxs_tract tract_of(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key);

/// NULL if the tract lacks it.
const vxs_prop *prop_find(const vxs_tract *tract, uint64_t id);

static inline vxs_point whole_point(const int32_t position[3]) {
    return vxsi_point_times((vxs_point){position[0], position[1], position[2]}, 1.0 / VXS_PLANET_METRE);
}

static inline vxs_point prop_foot(const vxs_prop *prop) {
    return whole_point(prop->position);
}

static inline bool prop_is_building(const vxs_prop *prop) {
    return prop->model >= VXS_MODEL_BUILDINGS;
}

/// Metres along the planet's radius between the plumb lines of two points.
double way_between(const vxs_planet *planet, vxs_point a, vxs_point b);

/// A direction near an edge or a corner of the cube for most `turn`s, by at most `stray` on each axis.
vxs_point awkward_direction(rng *random, int turn, double stray);

#endif
