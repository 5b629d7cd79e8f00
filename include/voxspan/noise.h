/// The noise that planets are made of: eight points at a time, and the same bits on every platform.
#ifndef VOXSPAN_NOISE_H
#define VOXSPAN_NOISE_H

#include "voxspan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vxs_noise_kind {
    VXS_NOISE_GRADIENT = 0, ///< Its mean is 0 and its standard deviation about 0.3. It nearly always keeps within ±1.
    VXS_NOISE_SIMPLEX = 1,  ///< Likewise.
    VXS_NOISE_CELLULAR = 2, ///< The distance to the nearest of scattered points, from 0 to 1.
} vxs_noise_kind;

/// Zero means the default.
typedef struct vxs_noise {
    uint32_t size; ///< sizeof(vxs_noise)
    uint32_t kind; ///< A `vxs_noise_kind`.
    uint64_t seed;
    /// Metres across a cell of the first octave, which is met to 4%: 0.25 to 1,000,000. Default 1. An octave's lattice
    /// is turned at random, and repeats after 1,024 cells.
    double cell;
    double gain;       ///< Each octave has half the cell of the last, and so much of its strength: 0 to 1. Default 0.5.
    double turbulence; ///< Metres by which a further gradient noise first pushes each point about: 0 to 10,000.
    uint32_t octaves;  ///< 1 to 16, whose sum is not scaled. Default 1.
} vxs_noise;

/// Writes the noise at `count` points. They count 1/1,024 m, as a planet's vertices do, so one that is 2,000 km out is
/// as exact as one at the origin. `noise` may be NULL. Allocates nothing.
VXS_API vxs_status vxs_noise_sample(const vxs_noise *noise, const int32_t *x, const int32_t *y, const int32_t *z,
                                    uint32_t count, float *values, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
