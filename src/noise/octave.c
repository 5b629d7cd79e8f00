#include "noise/octave.h"

#include "base/mix.h"

/// The matrix of a quaternion of whole numbers is a rotation, times its norm.
static void turn_by(const int64_t parts[4], int64_t matrix[3][3]) {
    const int64_t w = parts[0], *v = parts + 1;
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        matrix[axis][axis] = w * w + v[axis] * v[axis] - v[next] * v[next] - v[last] * v[last];
        matrix[axis][next] = 2 * (v[axis] * v[next] - w * v[last]);
        matrix[axis][last] = 2 * (v[axis] * v[last] + w * v[next]);
    }
}

/// Every whole number is a sum of four squares. Draws them until they make `norm`, which is at most 33.
static void draw_quaternion(uint64_t *state, int64_t norm, int64_t parts[4]) {
    for (int64_t sum = 0; sum != norm;) {
        *state = vxsi_hash_mix(*state, 1);
        sum = 0;
        for (int part = 0; part < 3; part++) {
            parts[part] = (int64_t)((*state >> 16 * part & 0xFFFF) % 11) - 5;
            sum += parts[part] * parts[part];
        }
        for (parts[3] = 0; sum + parts[3] * parts[3] < norm;)
            parts[3]++;
        sum += parts[3] * parts[3];
    }
}

vxsi_octave vxsi_octave_make(vxs_noise_kind kind, uint64_t seed, double cell) {
    // Skewing a lattice of simplices takes thirds, so their matrix is three times as large.
    const bool is_skewed = kind == VXS_NOISE_SIMPLEX;
    double norm = (double)VXSI_NOISE_CELL / VXSI_METRE / cell / (is_skewed ? 3 : 1);
    vxsi_octave octave = {.shift = 0};
    uint32_t doublings = 0;
    for (; norm < 16.5; octave.shift++)
        norm *= 2;
    for (; norm >= 33; doublings++)
        norm /= 2;

    // All rotations whose norm is a power of two keep the axes.
    int64_t whole = (int64_t)(norm + 0.5), parts[4] = {0}, turn[3][3];
    if (whole == 32)
        whole = norm < 32 ? 31 : 33;
    uint64_t state = vxsi_hash_mix(seed, kind);
    draw_quaternion(&state, whole, parts);
    turn_by(parts, turn);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const int64_t skew = 2 * turn[row][column] + turn[0][column] + turn[1][column] + turn[2][column];
            octave.matrix[row][column] = (uint32_t)(turn[row][column] + (is_skewed ? skew : 0)) << doublings;
        }
        state = vxsi_hash_mix(state, 2);
        octave.matrix[row][3] = (uint32_t)state;
    }
    return octave;
}
