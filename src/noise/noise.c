#include "base/mix.h"
#include "base/options.h"
#include "base/status.h"
#include "noise/octave.h"

#include <string.h>

enum { OCTAVES_MOST = 16, BATCH = 64 };

typedef struct recipe {
    vxs_noise noise;
    vxsi_octave octaves[OCTAVES_MOST], stirrers[3];
} recipe;

/// Some vectors of points.
typedef struct batch {
    const vxsi_words *x, *y, *z;
    vxsi_reals *values;
    size_t count;
} batch;

VXSI_INLINE vxsi_reals sample(uint32_t kind, const vxsi_octave *octave, vxsi_spots at) {
    return kind == VXS_NOISE_GRADIENT  ? vxsi_noise_gradient(octave, at)
           : kind == VXS_NOISE_SIMPLEX ? vxsi_noise_simplex(octave, at)
                                       : vxsi_noise_cellular(octave, at).nearest;
}

VXSI_INLINE void sum_octaves(const recipe *made, uint32_t kind, batch points) {
    float strength = 1;
    for (uint32_t octave = 0; octave < made->noise.octaves; octave++) {
        const vxsi_octave lattice = made->octaves[octave];
        for (size_t index = 0; index < points.count; index++) {
            const vxsi_reals value =
                sample(kind, &lattice, (vxsi_spots){points.x[index], points.y[index], points.z[index]});
            if (octave == 0)
                points.values[index] = value;
            else
                points.values[index] += value * strength;
        }
        strength *= (float)made->noise.gain;
    }
}

VXSI_INLINE void run_batch(const recipe *made, batch points) {
    vxsi_words x[BATCH], y[BATCH], z[BATCH];
    if (made->noise.turbulence > 0) {
        for (size_t index = 0; index < points.count; index++) {
            const vxsi_spots at = {points.x[index], points.y[index], points.z[index]};
            const vxsi_spots stirred = vxsi_noise_stir(made->stirrers, at, (float)made->noise.turbulence);
            x[index] = stirred.x, y[index] = stirred.y, z[index] = stirred.z;
        }
        points.x = x, points.y = y, points.z = z;
    }
    if (made->noise.kind == VXS_NOISE_GRADIENT)
        sum_octaves(made, VXS_NOISE_GRADIENT, points);
    else if (made->noise.kind == VXS_NOISE_SIMPLEX)
        sum_octaves(made, VXS_NOISE_SIMPLEX, points);
    else
        sum_octaves(made, VXS_NOISE_CELLULAR, points);
}

VXSI_AVX2 static void run_batch_avx2(const recipe *made, batch points) {
    run_batch(made, points);
}

static void run(const recipe *made, batch points) {
    if (vxsi_has_avx2())
        run_batch_avx2(made, points);
    else
        run_batch(made, points);
}

static vxs_status read_recipe(const vxs_noise *given, recipe *made, vxs_error *error) {
    vxs_noise *noise = &made->noise;
    *noise = (vxs_noise){0};
    if (!vxsi_options_read(noise, sizeof *noise, given))
        return vxsi_fail(error, VXS_INVALID, "noise.size must be sizeof(vxs_noise)");
    noise->cell = noise->cell == 0 ? 1 : noise->cell;
    noise->gain = noise->gain == 0 ? 0.5 : noise->gain;
    noise->octaves = noise->octaves == 0 ? 1 : noise->octaves;
    if (noise->kind > VXS_NOISE_CELLULAR)
        return vxsi_fail(error, VXS_INVALID, "noise.kind is no vxs_noise_kind");
    if (!(noise->cell >= 0.25 && noise->cell <= 1e6))
        return vxsi_fail(error, VXS_INVALID, "noise.cell must be from 0.25 to 1,000,000");
    if (!(noise->gain > 0 && noise->gain <= 1))
        return vxsi_fail(error, VXS_INVALID, "noise.gain must be from 0 to 1");
    if (!(noise->turbulence >= 0 && noise->turbulence <= 1e4))
        return vxsi_fail(error, VXS_INVALID, "noise.turbulence must be from 0 to 10,000");
    if (noise->octaves > OCTAVES_MOST)
        return vxsi_fail(error, VXS_INVALID, "noise.octaves must be at most %d", OCTAVES_MOST);
    for (uint32_t octave = 0; octave < noise->octaves; octave++)
        made->octaves[octave] =
            vxsi_octave_make(noise->kind, vxsi_hash_mix(noise->seed, octave), noise->cell / (1 << octave));
    for (uint32_t axis = 0; noise->turbulence > 0 && axis < 3; axis++)
        made->stirrers[axis] =
            vxsi_octave_make(VXS_NOISE_GRADIENT, vxsi_hash_mix(noise->seed, OCTAVES_MOST + axis), noise->cell);
    return VXS_OK;
}

vxs_status vxs_noise_sample(const vxs_noise *noise, const int32_t *x, const int32_t *y, const int32_t *z,
                            uint32_t count, float *values, vxs_error *error) {
    recipe made;
    const vxs_status status = read_recipe(noise, &made, error);
    if (status != VXS_OK)
        return status;
    size_t done = 0;
    while (count - done >= VXSI_LANES) {
        const size_t left = (count - done) / VXSI_LANES;
        const batch points = {(const vxsi_words *)(x + done), (const vxsi_words *)(y + done),
                              (const vxsi_words *)(z + done), (vxsi_reals *)(values + done),
                              left < BATCH ? left : BATCH};
        run(&made, points);
        done += points.count * VXSI_LANES;
    }
    if (done < count) {
        const size_t bytes = (count - done) * sizeof *values;
        vxsi_spots last = {{0}, {0}, {0}};
        vxsi_reals last_values;
        memcpy(&last.x, x + done, bytes);
        memcpy(&last.y, y + done, bytes);
        memcpy(&last.z, z + done, bytes);
        run(&made, (batch){&last.x, &last.y, &last.z, &last_values, 1});
        memcpy(values + done, &last_values, bytes);
    }
    return VXS_OK;
}
