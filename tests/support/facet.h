// Sums over triangles that tell whether a mesh is closed, and what it encloses.
#ifndef TEST_FACET_H
#define TEST_FACET_H

#include "support/random.h"

static inline uint64_t facet_mix(uint64_t hash, uint64_t value) {
    return random_bits(&(rng){hash * 31 + value});
}

/// Of the edge between two hashed ends. The edge that runs the other way cancels it.
static inline uint64_t facet_edge(uint64_t from, uint64_t to) {
    return facet_mix(from, to) - facet_mix(to, from);
}

/// Twice the triangle's area, as it is seen along an axis.
static inline double facet_normal(const double a[3], const double b[3], const double c[3], int axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

/// Summed over a closed mesh, its volume.
static inline double facet_volume(const double a[3], const double b[3], const double c[3]) {
    return facet_normal(a, b, c, 0) * (a[0] + b[0] + c[0]) / 6;
}

#endif
