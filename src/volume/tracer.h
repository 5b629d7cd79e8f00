// Which cells of a block a ray passes through, found without a branch.
#ifndef VXSI_TRACER_H
#define VXSI_TRACER_H

#include "base/real.h"
#include "volume/leaf.h"
#include "volume/slice.h"

#include <float.h>
#include <math.h>

/// By axis. The fourth lane is not used.
typedef double vxsi_triple __attribute__((vector_size(32)));
typedef int64_t vxsi_triple_truths __attribute__((vector_size(32)));
typedef int32_t vxsi_whole_triple __attribute__((vector_size(16)));

/// Time runs from 0 to 1. A `corner` is taken from the ray's start, which is rounded so that all such differences are
/// exact. A plane therefore has one time, however it is reached, and no rounding lets a ray slip between two voxels.
typedef struct vxsi_tracer {
    vxsi_triple from, slowness;
    vxsi_triple slopes[2]; // For the planes xy, yz and zx: the ray's run along the first axis, and along the second.
    vxsi_slice beside[3];  // In each of those, how far the middles of 4² cells lie beside a ray through their centre.
    vxsi_whole_triple falls; // All ones along the axes on which it does.
    uint64_t sooner[6];      // For each bit of a cell's index, the half of a word that it comes to first.
    uint32_t first_octant;
} vxsi_tracer;

/// Both ends count.
typedef struct vxsi_transit {
    double enter, leave;
} vxsi_transit;

enum { VXSI_CELL_SHADOW = 60 }; // The width of a cell, seen along the ray, in the unit of `beside`.

#ifdef VXSI_SSE2
static inline VXSI_AVX2 uint32_t vxsi_wide_truth_bits(const vxsi_triple_truths *truths) {
    return (uint32_t)_mm256_movemask_pd((__m256d)*truths) & 7;
}

static inline VXSI_AVX2 uint64_t vxsi_wide_deposit(uint64_t bits, uint64_t places) {
    return _pdep_u64(bits, places);
}
#else
#define vxsi_wide_truth_bits(truths) 0
#define vxsi_wide_deposit(bits, places) 0
#endif

VXSI_INLINE uint32_t vxsi_truth_bits(const vxsi_triple_truths *truths, bool wide) {
    return wide ? vxsi_wide_truth_bits(truths)
                : (uint32_t)(((*truths)[0] & 1) | ((*truths)[1] & 2) | ((*truths)[2] & 4));
}

#define vxsi_triple_turn(triple) __builtin_shufflevector(triple, triple, 1, 2, 0, 3)

VXSI_INLINE vxsi_slice vxsi_cells_beside(double per_column, double per_row) {
    typedef int16_t grid __attribute__((vector_size(32)));
    const grid columns = {-3, -1, 1, 3, -3, -1, 1, 3, -3, -1, 1, 3, -3, -1, 1, 3},
               rows = {-3, -3, -3, -3, -1, -1, -1, -1, 1, 1, 1, 1, 3, 3, 3, 3};
    const grid sums = columns * (int16_t)(32 * per_column) + rows * (int16_t)(32 * per_row);
    return __builtin_convertvector((sums + 32) >> 6, vxsi_slice);
}

/// No coordinate that it will meet, its own start's included, is larger than `reach`.
VXSI_INLINE void vxsi_tracer_aim(vxsi_tracer *ray, const vxsi_triple *from, const vxsi_triple *to, double reach,
                                 bool wide) {
    ray->from = (*from + 4 * reach) - 4 * reach;
    const vxsi_triple run = ((*to + 4 * reach) - 4 * reach) - ray->from;
    const vxsi_triple pace = run + 1e-280; // Never 0, and else the same.
    const vxsi_triple size = (vxsi_triple)((vxsi_triple_truths)pace & INT64_MAX);
    const vxsi_triple scale = VXSI_CELL_SHADOW / (size + vxsi_triple_turn(size));
    const vxsi_triple_truths sinks = pace < 0;
    ray->slowness = 1 / pace;
    ray->slopes[0] = pace * scale;
    ray->slopes[1] = vxsi_triple_turn(pace) * scale;
    ray->beside[0] = vxsi_cells_beside(ray->slopes[1][0], -ray->slopes[0][0]);
    ray->beside[1] = vxsi_cells_beside(ray->slopes[1][1], -ray->slopes[0][1]);
    ray->beside[2] = vxsi_cells_beside(-ray->slopes[0][2], ray->slopes[1][2]); // Its columns are along x.
    ray->falls = __builtin_convertvector(sinks, vxsi_whole_triple);
    ray->first_octant = vxsi_truth_bits(&sinks, wide);
    for (uint32_t bit = 0; bit < 6; bit++)
        ray->sooner[bit] = UINT64_MAX / ((1ull << (1 << bit)) + 1) ^ (uint64_t)sinks[bit / 2];
}

/// Through a box, from `corner` plus `min` to `corner` plus `max`. The ray's own ends are left out, so that one which
/// only starts or ends on a face misses it.
VXSI_INLINE vxsi_transit vxsi_tracer_cross(const vxsi_tracer *ray, const vxsi_triple *corner, vxsi_whole_triple min,
                                           vxsi_whole_triple max) {
    const vxsi_whole_triple swap = (min ^ max) & ray->falls, near = min ^ swap, far = max ^ swap;
    const vxsi_triple enter = (*corner + (vxsi_triple){near[0], near[1], near[2], near[3]}) * ray->slowness,
                      leave = (*corner + (vxsi_triple){far[0], far[1], far[2], far[3]}) * ray->slowness;
    return (vxsi_transit){vxsi_fmax(vxsi_fmax(enter[0], enter[1]), vxsi_fmax(enter[2], DBL_MIN)),
                          vxsi_fmin(vxsi_fmin(leave[0], leave[1]), vxsi_fmin(leave[2], 1 - 2 * DBL_EPSILON))};
}

VXSI_INLINE vxsi_transit vxsi_tracer_cross_cube(const vxsi_tracer *ray, const vxsi_triple *corner, int32_t side) {
    return vxsi_tracer_cross(ray, corner, (vxsi_whole_triple){0}, (vxsi_whole_triple){0} + side);
}

/// An endless ray passes through four octants.
typedef struct vxsi_octant_tour {
    uint32_t octants; // A byte each, in order.
    uint32_t stops;   // A bit for each that is left to look at.
} vxsi_octant_tour;

VXSI_INLINE uint32_t vxsi_tour_octant(vxsi_octant_tour tour, uint32_t stop) {
    return tour.octants >> 8 * stop & 7;
}

VXSI_INLINE vxsi_octant_tour vxsi_tracer_tour(const vxsi_tracer *ray, const vxsi_triple *corner, double half,
                                              vxsi_transit within, bool wide) {
    // By whether it crosses the middle along x no later than along y, y than z, and z than x.
    static const uint32_t orders[8] = {0,          0x07050100, 0x07030200, 0x07030100,
                                       0x07060400, 0x07050400, 0x07060200, 0x07030100};
    static const uint8_t stop_after[8] = {1, 2, 2, 4, 2, 4, 4, 8};
    const vxsi_triple middle = (*corner + half) * ray->slowness;
    const vxsi_triple_truths order = middle <= vxsi_triple_turn(middle), before = middle <= within.enter,
                             during = middle <= within.leave;
    return (vxsi_octant_tour){orders[vxsi_truth_bits(&order, wide)] ^ ray->first_octant * 0x01010101,
                              2u * stop_after[vxsi_truth_bits(&during, wide)] -
                                  stop_after[vxsi_truth_bits(&before, wide)]};
}

/// Moves each nibble to a quarter of a word, and, if `each_bit`, each bit to a nibble.
VXSI_INLINE uint64_t vxsi_spread_bits(uint64_t bits, bool each_bit, bool wide) {
    if (wide)
        return vxsi_wide_deposit(bits, each_bit ? 0x1111111111111111 : 0x000F000F000F000F);
    bits = (bits | bits << 24) & 0x000000FF000000FF;
    bits = (bits | bits << 12) & 0x000F000F000F000F;
    if (each_bit) {
        bits = (bits | bits << 6) & 0x0303030303030303;
        bits = (bits | bits << 3) & 0x1111111111111111;
    }
    return bits;
}

/// The cells of a 4³ grid that the endless ray touches, and a few more: those that it touches as seen along each axis.
/// It must touch the grid.
VXSI_INLINE uint64_t vxsi_tracer_cells(const vxsi_tracer *ray, const vxsi_triple *corner, double side, bool wide) {
    typedef uint8_t offsets __attribute__((vector_size(16)));
    enum { REACH = VXSI_CELL_SHADOW / 2 + 1 }; // With what rounding may take.
    const vxsi_triple centre = *corner * (1 / side) + 2;
    // Bytes wrap round, and this bias brings those in reach to the bottom of the signed ones.
    const vxsi_triple beside = centre * ray->slopes[1] - vxsi_triple_turn(centre) * ray->slopes[0] + (384.5 + REACH);
    const vxsi_whole_triple whole = __builtin_convertvector(beside, vxsi_whole_triple);
    uint64_t seen[3];
    for (uint32_t plane = 0; plane < 3; plane++) {
        const vxsi_slice sums = (vxsi_slice)((offsets)ray->beside[plane] + (uint8_t)whole[plane]);
        seen[plane] = vxsi_slice_bits(sums < INT8_MIN + 2 * REACH + 1, 0);
    }
    return seen[0] * 0x0001000100010001 & vxsi_spread_bits(seen[1], true, wide) * 15 &
           vxsi_spread_bits(seen[2], false, wide) * 0x1111;
}

/// Of some cells along the ray, the one that it comes to first.
VXSI_INLINE uint32_t vxsi_tracer_first(const vxsi_tracer *ray, uint64_t cells) {
    for (uint32_t bit = 6; bit--;) {
        const uint64_t sooner = cells & ray->sooner[bit];
        cells = sooner ? sooner : cells;
    }
    return (uint32_t)__builtin_ctzll(cells);
}

#endif
