// Four doubles at a time. They hold whole numbers below 2^53 exactly, and unlike 64-bit integers they multiply fast.
#ifndef VXSI_LANES_H
#define VXSI_LANES_H

#include "base/compiler.h"

// Vectors pass only between inlined functions, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

enum { VXSI_LANES = 4 };

// Aligned as their elements are, so that they can live in any block from the allocator.
typedef double vxsi_reals __attribute__((vector_size(32), aligned(8)));
typedef int64_t vxsi_mask __attribute__((vector_size(32), aligned(8)));
typedef uint64_t vxsi_words __attribute__((vector_size(32), aligned(8)));
typedef int32_t vxsi_halves __attribute__((vector_size(32), aligned(4)));
typedef int32_t vxsi_ints __attribute__((vector_size(16), aligned(4)));
typedef float vxsi_floats __attribute__((vector_size(16), aligned(4)));

/// Adding this to a number below 2^51 rounds it to the nearest whole one, which the sum's low bits then hold.
#define VXSI_ROUNDER 0x1.8p52

VXSI_INLINE vxsi_reals vxsi_reals_all(double value) {
    return (vxsi_reals){value, value, value, value};
}

VXSI_INLINE vxsi_reals vxsi_reals_round(vxsi_reals values) {
    return values + VXSI_ROUNDER - VXSI_ROUNDER;
}

VXSI_INLINE vxsi_reals vxsi_reals_abs(vxsi_reals values) {
    return (vxsi_reals)((vxsi_mask)values & INT64_MAX);
}

// gcc makes one instruction of a loop over the lanes, but only if it has not unrolled it first.
#ifdef __clang__
#define VXSI_KEEP_LOOP
#else
#define VXSI_KEEP_LOOP _Pragma("GCC unroll 1")
#endif

VXSI_INLINE vxsi_reals vxsi_reals_min(vxsi_reals a, vxsi_reals b) {
    vxsi_reals least;
    VXSI_KEEP_LOOP
    for (int lane = 0; lane < VXSI_LANES; lane++)
        least[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return least;
}

VXSI_INLINE vxsi_reals vxsi_reals_max(vxsi_reals a, vxsi_reals b) {
    vxsi_reals most;
    VXSI_KEEP_LOOP
    for (int lane = 0; lane < VXSI_LANES; lane++)
        most[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return most;
}

VXSI_INLINE vxsi_reals vxsi_reals_pick(vxsi_mask mask, vxsi_reals where_set, vxsi_reals elsewhere) {
    return (vxsi_reals)(((vxsi_mask)where_set & mask) | ((vxsi_mask)elsewhere & ~mask));
}

/// The low half of each lane.
VXSI_INLINE vxsi_ints vxsi_mask_narrow(vxsi_mask values) {
    vxsi_halves low = __builtin_shufflevector((vxsi_halves)values, (vxsi_halves)values, 0, 2, 4, 6, 0, 2, 4, 6);
    return __builtin_shufflevector(low, low, 0, 1, 2, 3);
}

/// The nearest whole numbers, modulo 2^32.
VXSI_INLINE vxsi_ints vxsi_reals_to_ints(vxsi_reals values) {
    return vxsi_mask_narrow((vxsi_mask)(values + VXSI_ROUNDER));
}

#endif
