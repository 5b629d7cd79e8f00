// Planets for tests, and measuring their meshes.
#ifndef TEST_PLANETS_H
#define TEST_PLANETS_H

#include "support/random.h"
#include "voxspan/scenery.h"

/// A planet of that style, as the generator describes it. A radius of 0 is the generator's own.
vxs_planet_def planet_def(uint64_t seed, vxs_planet_style style, double radius);
vxs_planet *planet_make(uint64_t seed, vxs_planet_style style, double radius);

vxs_generator *generator_make(void);

/// Of length 1.
vxs_point random_direction(rng *random);

/// The point so many metres over the highest ground in a direction.
vxs_point planet_over(const vxs_planet *planet, vxs_generator *generator, vxs_point direction, double metres);

/// Material 0 digs.
void planet_ball(vxs_planet *planet, vxs_point at, double radius, uint32_t material);

/// Sums over tracts. All zero is none.
typedef struct crust {
    uint64_t open_edges, open_water_edges; ///< Sums of hashes, in which an edge cancels its reverse.
    uint64_t hash;                         ///< Of the tracts' ground and water, in any order.
    double volume;
    int64_t tracts, triangles, water_triangles, tracts_by_level[16];
} crust;

/// `sign` is 1 to add it, and -1 to take it away. Also asserts that each index is in range.
void crust_add(crust *whole, const vxs_tract *tract, int sign);

/// That of `vxs_planet_mesh`, with water.
crust crust_of(const vxs_planet *planet, vxs_point viewer, double detail);

#endif
