// A batch of edges or cells, one to a lane. Each lane is worked out alone, with operations that IEEE 754 fixes, so the
// result is the same at any width of vector.
#ifndef VXSI_DUAL_LANES_H
#define VXSI_DUAL_LANES_H

#include "mesh/smooth.h"

#include <stddef.h>

typedef float vxsi_dual_reals __attribute__((vector_size(4 * VXSI_BATCH)));
typedef int32_t vxsi_dual_ints __attribute__((vector_size(4 * VXSI_BATCH)));
typedef uint32_t vxsi_dual_words __attribute__((vector_size(4 * VXSI_BATCH)));
typedef uint16_t vxsi_dual_halves __attribute__((vector_size(4 * VXSI_BATCH), may_alias));

// gcc makes one instruction of a loop over the lanes, but only if it has not unrolled it first.
#ifdef __clang__
#define VXSI_ROLLED
#else
#define VXSI_ROLLED _Pragma("GCC unroll 1")
#endif
#define VXSI_UNROLLED _Pragma("GCC unroll 16")

/// Adding it to a number below 2^22 rounds that to the nearest whole one, which the sum's low bits then hold.
#define VXSI_DUAL_ROUNDER 0x1.8p23F

/// A cell's tally is 16 sums over its crossings, each of 16 bits, so that one addition enters a crossing. Those with
/// positions count from the array's corner and wrap, but what is left once the cell's own corner is taken off fits.
enum {
    VXSI_TALLY_SQUARES = 0,  ///< Of each part of the normal,
    VXSI_TALLY_PRODUCTS = 3, ///< and the product of the two other parts. They make a symmetric matrix.
    VXSI_TALLY_PULLS = 6,    ///< That matrix times the position.
    VXSI_TALLY_NORMALS = 9,
    VXSI_TALLY_POSITIONS = 12,
    VXSI_TALLY_WEIGHT = 15, ///< The number of crossings.
    VXSI_TALLY_SUMS,
    VXSI_TALLY_UNIT = 1536, ///< Stands for 1. Twelve crossings then stay within 16 bits.
};

/// The sum that is in a row and column of the matrix.
VXSI_INLINE int vxsi_tally_entry(int row, int column) {
    return row == column ? VXSI_TALLY_SQUARES + row : VXSI_TALLY_PRODUCTS + 3 - row - column;
}

/// Moves the positions in the sums by whole voxels. Only the low 16 bits of each sum count.
VXSI_INLINE void vxsi_tallies_move(vxsi_dual_words sums[VXSI_TALLY_SUMS], const vxsi_dual_words by[3]) {
    VXSI_UNROLLED
    for (int row = 0; row < 3; row++) {
        sums[VXSI_TALLY_POSITIONS + row] +=
            (vxsi_dual_words)((vxsi_dual_halves)sums[VXSI_TALLY_WEIGHT] * (vxsi_dual_halves)by[row]);
        VXSI_UNROLLED
        for (int column = 0; column < 3; column++)
            sums[VXSI_TALLY_PULLS + row] +=
                (vxsi_dual_words)((vxsi_dual_halves)sums[vxsi_tally_entry(row, column)] * (vxsi_dual_halves)by[column]);
    }
}

/// The coordinates of places, from the array's corner.
VXSI_INLINE void vxsi_dual_split(const uint16_t *places, vxsi_dual_words at[3]) {
    _Static_assert(VXSI_ROW == 36 && VXSI_BATCH == 8, "the products divide by 36");
    const vxsi_dual_words all = {places[0], places[1], places[2], places[3],
                                 places[4], places[5], places[6], places[7]};
    const vxsi_dual_words rows = all * 58255 >> 21;
    at[2] = rows * 58255 >> 21;
    at[1] = rows - at[2] * VXSI_ROW;
    at[0] = all - rows * VXSI_ROW;
}

/// Four bytes from `offset` items after each place.
VXSI_INLINE vxsi_dual_words vxsi_dual_gather(const void *array, int32_t item_size, const uint16_t *places,
                                             int32_t offset) {
    typedef uint32_t word __attribute__((aligned(1), may_alias));
#define VXSI_LANE(lane) *(const word *)((const char *)array + ((ptrdiff_t)places[lane] + offset) * item_size)
    return (vxsi_dual_words){VXSI_LANE(0), VXSI_LANE(1), VXSI_LANE(2), VXSI_LANE(3),
                             VXSI_LANE(4), VXSI_LANE(5), VXSI_LANE(6), VXSI_LANE(7)};
#undef VXSI_LANE
}

/// The low 16 bits of each, side by side.
VXSI_INLINE vxsi_dual_words vxsi_dual_pair(vxsi_dual_words low, vxsi_dual_words high) {
    return (vxsi_dual_words)__builtin_shufflevector((vxsi_dual_halves)low, (vxsi_dual_halves)(high << 16), 0, 17, 2, 19,
                                                    4, 21, 6, 23, 8, 25, 10, 27, 12, 29, 14, 31);
}

/// Transposes both halves of four vectors.
VXSI_INLINE void vxsi_dual_transpose_halves(vxsi_dual_words rows[4]) {
    vxsi_dual_words mixed[4];
    VXSI_UNROLLED
    for (int row = 0; row < 4; row += 2) {
        mixed[row] = __builtin_shufflevector(rows[row], rows[row + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        mixed[row + 1] = __builtin_shufflevector(rows[row], rows[row + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    VXSI_UNROLLED
    for (int row = 0; row < 2; row++) {
        rows[2 * row] = __builtin_shufflevector(mixed[row], mixed[row + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        rows[2 * row + 1] = __builtin_shufflevector(mixed[row], mixed[row + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
}

VXSI_INLINE void vxsi_dual_transpose(vxsi_dual_words rows[8]) {
    vxsi_dual_transpose_halves(rows);
    vxsi_dual_transpose_halves(rows + 4);
    VXSI_UNROLLED
    for (int row = 0; row < 4; row++) {
        const vxsi_dual_words low = rows[row], high = rows[row + 4];
        rows[row] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 8, 9, 10, 11);
        rows[row + 4] = __builtin_shufflevector(low, high, 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

VXSI_INLINE vxsi_dual_reals vxsi_dual_from_ints(vxsi_dual_ints values) {
    return __builtin_convertvector(values, vxsi_dual_reals);
}

/// Only its low 22 bits count.
VXSI_INLINE vxsi_dual_words vxsi_dual_round(vxsi_dual_reals values) {
    return (vxsi_dual_words)(values + VXSI_DUAL_ROUNDER);
}

VXSI_INLINE vxsi_dual_ints vxsi_dual_max(vxsi_dual_ints a, vxsi_dual_ints b) {
    vxsi_dual_ints most;
    VXSI_ROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        most[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return most;
}

VXSI_INLINE vxsi_dual_ints vxsi_dual_min(vxsi_dual_ints a, vxsi_dual_ints b) {
    vxsi_dual_ints least;
    VXSI_ROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        least[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return least;
}

VXSI_INLINE vxsi_dual_reals vxsi_dual_length(const vxsi_dual_reals parts[3]) {
    const vxsi_dual_reals squares = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2];
    vxsi_dual_reals roots;
    VXSI_ROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        roots[lane] = __builtin_sqrtf(squares[lane]);
    return roots;
}

#endif
