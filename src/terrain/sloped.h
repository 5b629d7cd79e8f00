// Numbers that carry their gradient along, and the curves that landforms are shaped with.
#ifndef VXSI_SLOPED_H
#define VXSI_SLOPED_H

#include "noise/octave.h"

#include <string.h>

/// Defines `name` to run `kernel`, with AVX2 where there is that. Vectors cross such calls only by pointer.
#define VXSI_KERNEL(name, kernel, parameters, arguments)                                                               \
    VXSI_AVX2 static void kernel##_avx2 parameters {                                                                   \
        kernel arguments;                                                                                              \
    }                                                                                                                  \
    VXSI_NOINLINE static void kernel##_plain parameters {                                                              \
        kernel arguments;                                                                                              \
    }                                                                                                                  \
    void name parameters {                                                                                             \
        if (vxsi_has_avx2())                                                                                           \
            kernel##_avx2 arguments;                                                                                   \
        else                                                                                                           \
            kernel##_plain arguments;                                                                                  \
    }

/// Whether any lane of `a` is below that of `b`.
VXSI_INLINE bool vxsi_any_below(vxsi_reals a, vxsi_reals b) {
    typedef uint64_t pairs __attribute__((vector_size(4 * VXSI_LANES)));
    const pairs signs = (pairs)(a - b);
    return (signs[0] | signs[1] | signs[2] | signs[3]) & 0x8000000080000000;
}

VXSI_INLINE bool vxsi_any_above(vxsi_reals values, float limit) {
    return vxsi_any_below(vxsi_reals_all(limit), values);
}

VXSI_INLINE vxsi_reals vxsi_at_least(vxsi_reals values, float least) {
    return vxsi_reals_max(values, vxsi_reals_all(least));
}

VXSI_INLINE vxsi_reals vxsi_at_most(vxsi_reals values, float most) {
    return vxsi_reals_min(values, vxsi_reals_all(most));
}

/// 0 up to `from` and 1 from `to` on, which may be the lower.
VXSI_INLINE vxsi_reals vxsi_ramp(vxsi_reals values, float from, float to) {
    return vxsi_reals_clamp((values - from) * (1 / (to - from)), 0, 1);
}

/// Likewise, without the kinks.
VXSI_INLINE vxsi_reals vxsi_ease(vxsi_reals values, float from, float to) {
    const vxsi_reals share = vxsi_ramp(values, from, to);
    return share * share * (3 - 2 * share);
}

VXSI_INLINE vxsi_reals vxsi_hypot(vxsi_reals a, vxsi_reals b) {
    return vxsi_reals_sqrt(a * a + b * b);
}

/// From -1 to 1 and back in each whole turn, along straight lines. Turns keep within ±30,000.
VXSI_INLINE vxsi_reals vxsi_zigzag(vxsi_reals turns) {
    const vxsi_words phase = (vxsi_words)vxsi_ints_from(turns * 0x1p16F) << 16;
    return vxsi_reals_abs(vxsi_reals_from((vxsi_ints)phase)) * 0x1p-30F - 1;
}

/// One of the three upper bytes of a random word, from 0 to 1.
VXSI_INLINE vxsi_reals vxsi_chance(vxsi_words name, int byte) {
    return vxsi_reals_from((vxsi_ints)(name >> (24 - 8 * byte) & 0xFF)) * (1.0F / 255);
}

typedef struct vxsi_arrows {
    vxsi_reals x, y, z;
} vxsi_arrows;

VXSI_INLINE vxsi_arrows vxsi_arrows_times(vxsi_arrows a, vxsi_reals factor) {
    return (vxsi_arrows){a.x * factor, a.y * factor, a.z * factor};
}

/// a + b × factor
VXSI_INLINE vxsi_arrows vxsi_arrows_add(vxsi_arrows a, vxsi_arrows b, vxsi_reals factor) {
    return (vxsi_arrows){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

VXSI_INLINE vxsi_reals vxsi_arrows_dot(vxsi_arrows a, vxsi_arrows b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

VXSI_INLINE vxsi_arrows vxsi_arrows_cross(vxsi_arrows a, vxsi_arrows b) {
    return (vxsi_arrows){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

VXSI_INLINE vxsi_reals vxsi_arrows_length(vxsi_arrows a) {
    return vxsi_reals_sqrt(vxsi_arrows_dot(a, a));
}

VXSI_INLINE vxsi_spots vxsi_spots_all(const int32_t spot[3]) {
    const vxsi_words none = {0};
    return (vxsi_spots){none + (uint32_t)spot[0], none + (uint32_t)spot[1], none + (uint32_t)spot[2]};
}

/// The spots' coordinates, times a factor.
VXSI_INLINE vxsi_arrows vxsi_spots_times(vxsi_spots at, float factor) {
    return (vxsi_arrows){vxsi_reals_from((vxsi_ints)at.x) * factor, vxsi_reals_from((vxsi_ints)at.y) * factor,
                         vxsi_reals_from((vxsi_ints)at.z) * factor};
}

/// By `way` × `metres`, which is under 1,000 km.
VXSI_INLINE vxsi_spots vxsi_spots_move(vxsi_spots at, vxsi_arrows way, vxsi_reals metres) {
    const vxsi_arrows push = vxsi_arrows_times(way, metres * VXSI_METRE);
    return (vxsi_spots){at.x + (vxsi_words)vxsi_ints_from(push.x), at.y + (vxsi_words)vxsi_ints_from(push.y),
                        at.z + (vxsi_words)vxsi_ints_from(push.z)};
}

typedef struct vxsi_sloped {
    vxsi_reals value;
    vxsi_arrows slope; ///< How fast it grows, a metre.
} vxsi_sloped;

/// a × factor + offset
VXSI_INLINE vxsi_sloped vxsi_sloped_scale(vxsi_sloped a, float factor, float offset) {
    return (vxsi_sloped){a.value * factor + offset, vxsi_arrows_times(a.slope, vxsi_reals_all(factor))};
}

/// a + b × factor
VXSI_INLINE vxsi_sloped vxsi_sloped_add(vxsi_sloped a, vxsi_sloped b, float factor) {
    return (vxsi_sloped){a.value + b.value * factor, vxsi_arrows_add(a.slope, b.slope, vxsi_reals_all(factor))};
}

VXSI_INLINE vxsi_sloped vxsi_sloped_times(vxsi_sloped a, vxsi_sloped b) {
    return (vxsi_sloped){a.value * b.value, vxsi_arrows_add(vxsi_arrows_times(a.slope, b.value), b.slope, a.value)};
}

VXSI_INLINE vxsi_sloped vxsi_sloped_ease(vxsi_sloped a, float from, float to) {
    const vxsi_reals share = vxsi_ramp(a.value, from, to);
    return (vxsi_sloped){share * share * (3 - 2 * share),
                         vxsi_arrows_times(a.slope, share * (1 - share) * (6 / (to - from)))};
}

/// The magnitude, rounded off within `crease` of 0. Its slope turns round within `turn`, so what follows the slope may
/// be gentler than the crease itself.
VXSI_INLINE vxsi_sloped vxsi_sloped_fold(vxsi_sloped a, float crease, float turn) {
    return (vxsi_sloped){vxsi_hypot(a.value, vxsi_reals_all(crease)) - crease,
                         vxsi_arrows_times(a.slope, a.value / (vxsi_reals_abs(a.value) + turn))};
}

#endif
