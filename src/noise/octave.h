// One octave of noise at eight points. Points are whole numbers of 1/1,024 m, and an integer matrix turns and scales
// them onto the lattice. So a point 1,000 km out is as exact as one at the origin, whoever asks for it.
#ifndef VXSI_OCTAVE_H
#define VXSI_OCTAVE_H

#include "noise/lanes.h"
#include "voxspan/noise.h"

enum { VXSI_METRE = 1024, VXSI_NOISE_BITS = 22, VXSI_NOISE_CELL = 1 << VXSI_NOISE_BITS };

typedef struct vxsi_spots {
    vxsi_words x, y, z; ///< Signed, but sums and products wrap.
} vxsi_spots;

typedef struct vxsi_octave {
    uint32_t matrix[3][4]; ///< With an offset. It leads to a cell's number, over VXSI_NOISE_BITS of the place in it.
    uint32_t shift;        ///< Of the points, first.
} vxsi_octave;

/// `cell` is in metres, from 2^-17 up to 2^21.
vxsi_octave vxsi_octave_make(vxs_noise_kind kind, uint64_t seed, double cell);

/// Where points lie on a lattice.
typedef struct vxsi_noise_cell {
    vxsi_words hashes[3][2]; ///< Along each axis, of the plane before and the one after.
    vxsi_reals shares[3];    ///< From 0 up to 1.
} vxsi_noise_cell;

VXSI_INLINE vxsi_noise_cell vxsi_octave_locate(const vxsi_octave *octave, vxsi_spots at) {
    static const uint32_t primes[3] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D};
    const vxsi_words x = (vxsi_words)((vxsi_ints)at.x >> octave->shift);
    const vxsi_words y = (vxsi_words)((vxsi_ints)at.y >> octave->shift);
    const vxsi_words z = (vxsi_words)((vxsi_ints)at.z >> octave->shift);
    vxsi_noise_cell cell;
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *row = octave->matrix[axis];
        const vxsi_words place = x * row[0] + y * row[1] + z * row[2] + row[3];
        cell.shares[axis] = vxsi_reals_from((vxsi_ints)(place & (VXSI_NOISE_CELL - 1))) * (1.0F / VXSI_NOISE_CELL);
        VXSI_UNROLL
        for (uint32_t side = 0; side < 2; side++) {
            const vxsi_words plane = (place + side * VXSI_NOISE_CELL) >> VXSI_NOISE_BITS;
            cell.hashes[axis][side] = plane * primes[axis];
        }
    }
    return cell;
}

/// Three random numbers within ±2^31 for a lattice point, from the hashes of its three planes joined by xor.
/// Squaring mixes them well, but for the lowest bits.
VXSI_INLINE vxsi_words vxsi_noise_draw(vxsi_words planes, vxsi_reals drawn[3]) {
    const vxsi_words hash = planes * planes;
    drawn[0] = vxsi_reals_from((vxsi_ints)hash);
    drawn[1] = vxsi_reals_from((vxsi_ints)(hash << 8));
    drawn[2] = vxsi_reals_from((vxsi_ints)(hash << 16));
    return hash;
}

VXSI_INLINE vxsi_reals vxsi_noise_slope(vxsi_words planes, vxsi_reals x, vxsi_reals y, vxsi_reals z) {
    vxsi_reals gradient[3];
    vxsi_noise_draw(planes, gradient);
    return gradient[0] * x + gradient[1] * y + gradient[2] * z;
}

VXSI_INLINE vxsi_reals vxsi_noise_ease(vxsi_reals share) {
    return share * share * share * (share * (share * 6 - 15) + 10);
}

VXSI_INLINE vxsi_reals vxsi_noise_gradient(const vxsi_octave *octave, vxsi_spots at) {
    const vxsi_noise_cell cell = vxsi_octave_locate(octave, at);
    const vxsi_reals x = cell.shares[0], along_x = vxsi_noise_ease(x);
    vxsi_reals rows[4];
    VXSI_UNROLL
    for (int row = 0; row < 4; row++) {
        const vxsi_words planes = cell.hashes[1][row & 1] ^ cell.hashes[2][row >> 1];
        const vxsi_reals y = cell.shares[1] - (float)(row & 1), z = cell.shares[2] - (float)(row >> 1);
        rows[row] = vxsi_reals_mix(vxsi_noise_slope(planes ^ cell.hashes[0][0], x, y, z),
                                   vxsi_noise_slope(planes ^ cell.hashes[0][1], x - 1, y, z), along_x);
    }
    const vxsi_reals along_y = vxsi_noise_ease(cell.shares[1]);
    return vxsi_reals_mix(vxsi_reals_mix(rows[0], rows[1], along_y), vxsi_reals_mix(rows[2], rows[3], along_y),
                          vxsi_noise_ease(cell.shares[2])) *
           (1.56F * 0x1p-31F);
}

/// What one corner of a simplex adds. `far` is all ones along the axes on which it lies a step on.
VXSI_INLINE vxsi_reals vxsi_noise_corner(const vxsi_noise_cell *cell, const vxsi_reals from[3], const vxsi_ints far[3],
                                         int steps) {
    vxsi_reals to[3], room = vxsi_reals_all(0.5F);
    vxsi_words planes = {0};
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = from[axis] + vxsi_reals_from(far[axis]) + (float)steps / 6;
        room -= to[axis] * to[axis];
        planes ^= cell->hashes[axis][0] ^ ((cell->hashes[axis][0] ^ cell->hashes[axis][1]) & (vxsi_words)far[axis]);
    }
    room = (vxsi_reals)((vxsi_ints)room & ~((vxsi_ints)room >> 31));
    room *= room;
    return room * room * vxsi_noise_slope(planes, to[0], to[1], to[2]);
}

/// The octave's matrix has skewed the lattice already.
VXSI_INLINE vxsi_reals vxsi_noise_simplex(const vxsi_octave *octave, vxsi_spots at) {
    const vxsi_noise_cell cell = vxsi_octave_locate(octave, at);
    const vxsi_reals x = cell.shares[0], y = cell.shares[1], z = cell.shares[2], skew = (x + y + z) * (1.0F / 6);
    const vxsi_reals from[3] = {x - skew, y - skew, z - skew};
    const vxsi_ints xy = vxsi_reals_below(x, y), yz = vxsi_reals_below(y, z), xz = vxsi_reals_below(x, z), none = {0};
    const vxsi_reals sum = vxsi_noise_corner(&cell, from, (vxsi_ints[3]){none, none, none}, 0) +
                           vxsi_noise_corner(&cell, from, (vxsi_ints[3]){~xy & ~xz, xy & ~yz, xz & yz}, 1) +
                           vxsi_noise_corner(&cell, from, (vxsi_ints[3]){~xy | ~xz, xy | ~yz, xz | yz}, 2) +
                           vxsi_noise_corner(&cell, from, (vxsi_ints[3]){~none, ~none, ~none}, 3);
    return sum * (83 * 0x1p-31F);
}

/// The two nearest of scattered points.
typedef struct vxsi_noise_pair {
    vxsi_reals nearest, second; ///< 1 is VXSI_NOISE_SIGHT cells or more.
    vxsi_words name;            ///< A random number that belongs to the nearest.
} vxsi_noise_pair;

// A point strays from its corner of the lattice by at most 1 less this. So all that are this near belong to the eight
// corners of the cell, and no others need be tried.
#define VXSI_NOISE_SIGHT 0.72F

VXSI_INLINE vxsi_noise_pair vxsi_noise_cellular(const vxsi_octave *octave, vxsi_spots at) {
    const vxsi_noise_cell cell = vxsi_octave_locate(octave, at);
    const vxsi_reals sight = vxsi_reals_all(VXSI_NOISE_SIGHT * VXSI_NOISE_SIGHT);
    vxsi_noise_pair pair = {sight, sight, {0}};
    VXSI_UNROLL
    for (int corner = 0; corner < 8; corner++) {
        vxsi_reals stray[3], square = {0};
        const vxsi_words name = vxsi_noise_draw(
            cell.hashes[0][corner & 1] ^ cell.hashes[1][corner >> 1 & 1] ^ cell.hashes[2][corner >> 2], stray);
        VXSI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const vxsi_reals way =
                cell.shares[axis] - (float)(corner >> axis & 1) + stray[axis] * ((1 - VXSI_NOISE_SIGHT) * 0x1p-31F);
            square += way * way;
        }
        pair.name ^= (pair.name ^ name) & (vxsi_words)vxsi_reals_below(square, pair.nearest);
        pair.second = vxsi_reals_min(pair.second, vxsi_reals_max(pair.nearest, square));
        pair.nearest = vxsi_reals_min(pair.nearest, square);
    }
    pair.nearest = vxsi_reals_sqrt(pair.nearest / sight);
    pair.second = vxsi_reals_sqrt(pair.second / sight);
    return pair;
}

/// Pushes points about by three gradient octaves, by about so many metres.
VXSI_INLINE vxsi_spots vxsi_noise_stir(const vxsi_octave octaves[3], vxsi_spots at, float metres) {
    vxsi_words push[3];
    for (int axis = 0; axis < 3; axis++)
        push[axis] = (vxsi_words)vxsi_ints_from(vxsi_noise_gradient(&octaves[axis], at) * (metres * VXSI_METRE));
    return (vxsi_spots){at.x + push[0], at.y + push[1], at.z + push[2]};
}

#endif
