#include "support/probe.h"

#include <math.h>

static double random_size(rng *random, double grain, double size) {
    return grain * ceil(random_real(random, 0.01, random_chance(random, 0.2) ? size : size / 3) / grain);
}

vxs_probe probe_random(rng *random, double grain, double size) {
    vxs_probe probe = {.size = sizeof probe, .kind = (uint32_t)random_int(random, 0, 2)};
    probe.radius = random_size(random, grain, size);
    probe.height = 2 * random_size(random, grain, size);
    probe.width = 2 * random_size(random, grain, size);
    probe.depth = 2 * random_size(random, grain, size);
    probe.yaw = random_chance(random, 0.5) ? 45 * random_int(random, -9, 9) : random_real(random, -800, 800);
    return probe;
}

vxs_point point_between(vxs_point from, vxs_point to, double share) {
    return (vxs_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                       from.z + share * (to.z - from.z)};
}

double point_distance(vxs_point a, vxs_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static double outside(double value, double low, double high) {
    return fmax(fmax(low - value, value - high), 0);
}

/// A point as the box sees it, which is turned so that 90 degrees takes +x to -z.
static vxs_point turned_back(const vxs_probe *box, vxs_point at, double x, double z) {
    const double angle = box->yaw * asin(1) / 90;
    return (vxs_point){(x - at.x) * cos(angle) - (z - at.z) * sin(angle), 0,
                       (x - at.x) * sin(angle) + (z - at.z) * cos(angle)};
}

/// The greatest distance by which all four corners lie beyond one side of a rectangle.
static double corners_beyond(const vxs_point *corners, vxs_point min, vxs_point max) {
    double east = INFINITY, west = INFINITY, south = INFINITY, north = INFINITY;
    for (const vxs_point *corner = corners; corner < corners + 4; corner++) {
        east = fmin(east, corner->x - max.x);
        west = fmin(west, min.x - corner->x);
        south = fmin(south, corner->z - max.z);
        north = fmin(north, min.z - corner->z);
    }
    return fmax(fmax(east, west), fmax(south, north));
}

static double box_gap(const vxs_probe *box, vxs_point at, const plain_solid *solid) {
    const vxs_point max = {box->width / 2, 0, box->depth / 2}, min = {-max.x, 0, -max.z};
    vxs_probe mirrored = *box;
    mirrored.yaw = -box->yaw;
    vxs_point theirs[4], own[4];
    for (int corner = 0; corner < 4; corner++) {
        theirs[corner] =
            turned_back(box, at, corner % 2 ? solid->max.x : solid->min.x, corner / 2 ? solid->max.z : solid->min.z);
        own[corner] = turned_back(&mirrored, (vxs_point){0}, corner % 2 ? max.x : min.x, corner / 2 ? max.z : min.z);
        own[corner].x += at.x;
        own[corner].z += at.z;
    }
    if (solid->radius > 0)
        return hypot(outside(theirs->x, min.x, max.x), outside(theirs->z, min.z, max.z)) - solid->radius;
    return fmax(corners_beyond(theirs, min, max), corners_beyond(own, solid->min, solid->max));
}

double probe_gap(const vxs_probe *probe, vxs_point at, const plain_solid *solid) {
    const double plan =
        hypot(outside(at.x, solid->min.x, solid->max.x), outside(at.z, solid->min.z, solid->max.z)) - solid->radius;
    if (probe->kind == VXS_PROBE_SPHERE)
        return hypot(fmax(plan, 0), outside(at.y, solid->min.y, solid->max.y)) - probe->radius;
    return fmax(probe->kind == VXS_PROBE_BOX ? box_gap(probe, at, solid) : plan - probe->radius,
                fmax(at.y - solid->max.y, solid->min.y - at.y - probe->height));
}

double probe_reach(const vxs_probe *probe, vxs_point from, vxs_point to, const plain_solid *solid, double gap) {
    double clear = 0, in = 1;
    if (probe_gap(probe, from, solid) < gap)
        return 0;
    // The gap falls and then rises, so thirds close in on its least.
    for (double low = 0, high = 1; probe_gap(probe, point_between(from, to, in), solid) >= gap;) {
        const double first = low + (high - low) / 3, second = high - (high - low) / 3;
        const double early = probe_gap(probe, point_between(from, to, first), solid),
                     late = probe_gap(probe, point_between(from, to, second), solid);
        // It cannot fall faster than the probe moves.
        if (fmin(early, late) - (high - low) * point_distance(from, to) >= gap || high - low < 1e-13)
            return 2;
        in = early < late ? first : second;
        *(early < late ? &high : &low) = early < late ? second : first;
    }
    while (in - clear > 1e-13) {
        const double middle = (clear + in) / 2;
        *(probe_gap(probe, point_between(from, to, middle), solid) < gap ? &in : &clear) = middle;
    }
    return in;
}
