// The point nearest to the planes of a cell's crossings, for a batch of cells at once. Each lane is worked out alone,
// with operations that IEEE 754 fixes, so the result is the same at any width of vector.
#ifndef VXSI_DUAL_FIT_H
#define VXSI_DUAL_FIT_H

#include "mesh/smooth.h"

typedef float vxsi_fit_reals __attribute__((vector_size(4 * VXSI_BATCH)));
typedef int32_t vxsi_fit_ints __attribute__((vector_size(4 * VXSI_BATCH)));

// gcc makes one instruction of a loop over the lanes, but only if it has not unrolled it first.
#ifdef __clang__
#define VXSI_EACH_LANE(lane, count) for (int lane = 0; (lane) < (count); (lane)++)
#else
#define VXSI_EACH_LANE(lane, count) _Pragma("GCC unroll 1") for (int lane = 0; lane < (count); lane++)
#endif
#define VXSI_UNROLLED _Pragma("GCC unroll 12")

/// Sums over the crossings. Positions count from the cell's least corner.
typedef struct vxsi_fit {
    vxsi_fit_reals squares[3];  ///< Of the normals' parts.
    vxsi_fit_reals products[3]; ///< Each of the two other parts.
    vxsi_fit_reals pulls[3];    ///< Each normal times its plane's offset.
    vxsi_fit_reals normal[3], shares[3];
    vxsi_fit_ints high_counts[3]; ///< The crossings on the cell's high side.
    vxsi_fit_ints count;
} vxsi_fit;

VXSI_INLINE vxsi_fit_reals vxsi_fit_from_ints(vxsi_fit_ints values) {
    return __builtin_convertvector(values, vxsi_fit_reals);
}

VXSI_INLINE vxsi_fit_ints vxsi_fit_truncate(vxsi_fit_reals values) {
    return __builtin_convertvector(values, vxsi_fit_ints);
}

VXSI_INLINE vxsi_fit_reals vxsi_fit_keep(vxsi_fit_reals values, vxsi_fit_ints mask) {
    return (vxsi_fit_reals)((vxsi_fit_ints)values & mask);
}

VXSI_INLINE vxsi_fit_reals vxsi_fit_clamp(vxsi_fit_reals values, float low, float high) {
    vxsi_fit_reals raised, lowered;
    VXSI_EACH_LANE(lane, VXSI_BATCH)
    raised[lane] = values[lane] > low ? values[lane] : low;
    VXSI_EACH_LANE(lane, VXSI_BATCH)
    lowered[lane] = raised[lane] < high ? raised[lane] : high;
    return lowered;
}

VXSI_INLINE vxsi_fit_reals vxsi_fit_root(vxsi_fit_reals values) {
    vxsi_fit_reals roots;
    VXSI_EACH_LANE(lane, VXSI_BATCH)
    roots[lane] = __builtin_sqrtf(values[lane]);
    return roots;
}

/// Adds one edge of each cell. Where `is_crossed` is clear, `share` and `normal` are zero. A longer normal weighs more.
VXSI_INLINE void vxsi_fit_add(vxsi_fit *fit, int edge, vxsi_fit_ints is_crossed, vxsi_fit_reals share,
                              const vxsi_fit_reals normal[3]) {
    const int axis = edge / 4, u = (axis + 1) % 3, v = (axis + 2) % 3;
    vxsi_fit_reals offset = normal[axis] * share;
    if (edge & 1)
        offset += normal[u], fit->high_counts[u] -= is_crossed;
    if (edge & 2)
        offset += normal[v], fit->high_counts[v] -= is_crossed;
    fit->shares[axis] += share;
    fit->count -= is_crossed;
    VXSI_UNROLLED
    for (int part = 0; part < 3; part++) {
        fit->squares[part] += normal[part] * normal[part];
        fit->products[part] += normal[(part + 1) % 3] * normal[(part + 2) % 3];
        fit->pulls[part] += normal[part] * offset;
        fit->normal[part] += normal[part];
    }
}

/// Solves for the point, held toward the mean crossing by a spring of `stiffness` times the planes' weight. Each
/// further round moves the spring's anchor to the last answer, which frees what the planes agree on.
VXSI_INLINE void vxsi_fit_solve(const vxsi_fit *fit, float stiffness, int rounds, vxsi_fit_reals point[3]) {
    const vxsi_fit_reals *off = fit->products;
    const vxsi_fit_reals spring = (fit->squares[0] + fit->squares[1] + fit->squares[2]) * stiffness + 0x1p-10F;
    const vxsi_fit_reals each = 1 / (vxsi_fit_from_ints(fit->count) + 0x1p-30F);
    vxsi_fit_reals on[3], minors_on[3], minors_off[3];
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (fit->shares[axis] + vxsi_fit_from_ints(fit->high_counts[axis])) * each;
        on[axis] = fit->squares[axis] + spring;
    }
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        minors_on[axis] = on[u] * on[v] - off[axis] * off[axis];
        minors_off[axis] = off[u] * off[v] - on[axis] * off[axis];
    }
    const vxsi_fit_reals scale = 1 / (on[0] * minors_on[0] + off[2] * minors_off[2] + off[1] * minors_off[1]);
    for (int round = 0; round < rounds; round++) {
        vxsi_fit_reals misses[3];
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            misses[axis] =
                fit->pulls[axis] - fit->squares[axis] * point[axis] - (off[v] * point[u] + off[u] * point[v]);
        }
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            point[axis] +=
                (minors_on[axis] * misses[axis] + minors_off[v] * misses[u] + minors_off[u] * misses[v]) * scale;
        }
    }
}

#endif
