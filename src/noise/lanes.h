// Eight numbers at a time. Each lane is worked out alone, with operations that IEEE 754 fixes, so the result is the
// same at any width of vector.
#ifndef VXSI_LANES_H
#define VXSI_LANES_H

#include "base/compiler.h"

// Vectors pass only between inlined functions, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

enum { VXSI_LANES = 8 };

// They may be loaded from any array of their items.
typedef float vxsi_reals __attribute__((vector_size(4 * VXSI_LANES), aligned(4), may_alias));
typedef int32_t vxsi_ints __attribute__((vector_size(4 * VXSI_LANES), aligned(4), may_alias));
typedef uint32_t vxsi_words __attribute__((vector_size(4 * VXSI_LANES), aligned(4), may_alias));

#define VXSI_UNROLL _Pragma("GCC unroll 8")

// gcc makes one instruction of a loop over the lanes, but only if it has not unrolled it first.
#ifdef __clang__
#define VXSI_EACH_LANE(lane) for (int(lane) = 0; (lane) < VXSI_LANES; (lane)++)
#else
#define VXSI_EACH_LANE(lane) _Pragma("GCC unroll 1") for (int lane = 0; (lane) < VXSI_LANES; (lane)++)
#endif

VXSI_INLINE vxsi_reals vxsi_reals_all(float value) {
    return value - (vxsi_reals){0};
}

VXSI_INLINE vxsi_reals vxsi_reals_from(vxsi_ints values) {
    return __builtin_convertvector(values, vxsi_reals);
}

/// Toward zero. They must fit.
VXSI_INLINE vxsi_ints vxsi_ints_from(vxsi_reals values) {
    return __builtin_convertvector(values, vxsi_ints);
}

/// All ones where `a` is below `b`. Without AVX2, gcc would compare wide vectors lane by lane.
VXSI_INLINE vxsi_ints vxsi_reals_below(vxsi_reals a, vxsi_reals b) {
    return (vxsi_ints)(a - b) >> 31;
}

VXSI_INLINE vxsi_reals vxsi_reals_pick(vxsi_ints mask, vxsi_reals where_set, vxsi_reals elsewhere) {
    return (vxsi_reals)(((vxsi_ints)where_set & mask) | ((vxsi_ints)elsewhere & ~mask));
}

#if defined(__x86_64__) && __GNUC__ >= 12 &&                                                                           \
    (defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__))
// In such a build gcc keeps a loop over the lanes as it is. It then takes minutes over a kernel, and makes a slow one.
#define VXSI_LOW_HALF(reals) __builtin_shufflevector(reals, reals, 0, 1, 2, 3)
#define VXSI_HIGH_HALF(reals) __builtin_shufflevector(reals, reals, 4, 5, 6, 7)
#define VXSI_JOIN_HALVES(low, high) __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7)

VXSI_INLINE vxsi_reals vxsi_reals_min(vxsi_reals a, vxsi_reals b) {
    return VXSI_JOIN_HALVES(__builtin_ia32_minps(VXSI_LOW_HALF(a), VXSI_LOW_HALF(b)),
                            __builtin_ia32_minps(VXSI_HIGH_HALF(a), VXSI_HIGH_HALF(b)));
}

VXSI_INLINE vxsi_reals vxsi_reals_max(vxsi_reals a, vxsi_reals b) {
    return VXSI_JOIN_HALVES(__builtin_ia32_maxps(VXSI_LOW_HALF(a), VXSI_LOW_HALF(b)),
                            __builtin_ia32_maxps(VXSI_HIGH_HALF(a), VXSI_HIGH_HALF(b)));
}

VXSI_INLINE vxsi_reals vxsi_reals_sqrt(vxsi_reals values) {
    return VXSI_JOIN_HALVES(__builtin_ia32_sqrtps(VXSI_LOW_HALF(values)),
                            __builtin_ia32_sqrtps(VXSI_HIGH_HALF(values)));
}
#else
VXSI_INLINE vxsi_reals vxsi_reals_min(vxsi_reals a, vxsi_reals b) {
    vxsi_reals least;
    VXSI_EACH_LANE(lane)
    least[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return least;
}

VXSI_INLINE vxsi_reals vxsi_reals_max(vxsi_reals a, vxsi_reals b) {
    vxsi_reals most;
    VXSI_EACH_LANE(lane)
    most[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return most;
}

VXSI_INLINE vxsi_reals vxsi_reals_sqrt(vxsi_reals values) {
    vxsi_reals roots;
    VXSI_EACH_LANE(lane)
    roots[lane] = __builtin_sqrtf(values[lane]);
    return roots;
}
#endif

VXSI_INLINE vxsi_reals vxsi_reals_clamp(vxsi_reals values, float least, float most) {
    return vxsi_reals_min(vxsi_reals_max(values, vxsi_reals_all(least)), vxsi_reals_all(most));
}

VXSI_INLINE vxsi_reals vxsi_reals_abs(vxsi_reals values) {
    return (vxsi_reals)((vxsi_ints)values & INT32_MAX);
}

VXSI_INLINE vxsi_reals vxsi_reals_mix(vxsi_reals from, vxsi_reals to, vxsi_reals share) {
    return from + (to - from) * share;
}

#endif
