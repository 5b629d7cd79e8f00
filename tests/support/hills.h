// Small landscapes of voxels, and the worlds that they bake to.
#ifndef TEST_HILLS_H
#define TEST_HILLS_H

#include "support/check.h"
#include "support/random.h"

enum { HILLS_HALF = 20, HILLS_MOST_SPANS = 64 }; ///< The ground reaches HILLS_HALF voxels either way.

void hills_brush(vxs_volume *volume, vxs_brush shape);
vxs_volume *hills_empty(void);
vxs_volume *hills_copy(const vxs_volume *volume);

/// Within `half` of the origin in plan, and near the ground.
vxs_point hills_random_point(rng *random, double half);

void hills_brush_randomly(vxs_volume *volume, rng *random, bool may_be_smooth);

/// Level ground, and a dozen random brushes.
vxs_volume *hills_random(rng *random, bool may_be_smooth);

vxs_world *hills_bake(const vxs_volume *volume, vxs_placement placement, vxs_bake_options options);
vxs_query *hills_query(const vxs_world *world);

/// `spans` has room for HILLS_MOST_SPANS. Returns their number.
uint32_t hills_column(vxs_query *query, vxs_point at, vxs_span *spans);

const char *hills_material(const vxs_query *query, vxs_span span);

/// Ground of material 1, parted along x = 0 by a wall of material 2.
vxs_volume *hills_ridge(void);

/// A copy, with a way through along the x axis whose floor has material 9.
vxs_volume *hills_with_tunnel(const vxs_volume *ridge);

#endif
