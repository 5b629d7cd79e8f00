// The oracle for sweeps: a probe against one solid, in metres, by searching for the moment at which they are closest.
#ifndef TEST_PROBE_H
#define TEST_PROBE_H

#include "support/random.h"
#include "voxspan/sweep.h"

/// A box, or with a radius and no width or depth, an upright cylinder.
typedef struct plain_solid {
    vxs_point min, max;
    double radius;
} plain_solid;

/// Its sizes are multiples of `grain`, up to about `size`.
vxs_probe probe_random(rng *random, double grain, double size);

/// Metres between them; below 0, about how deep the probe is in the solid.
double probe_gap(const vxs_probe *probe, vxs_point at, const plain_solid *solid);

/// The share of the way at which the gap first falls below `gap`; 2 if it never does.
double probe_reach(const vxs_probe *probe, vxs_point from, vxs_point to, const plain_solid *solid, double gap);

vxs_point point_between(vxs_point from, vxs_point to, double share);
double point_distance(vxs_point a, vxs_point b);

#endif
