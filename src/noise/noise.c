#include "base/mix.h"
#include "base/status.h"
#include "noise/octave.h"

#include <string.h>

enum { OCTAVES_MOST = 16, BATCH = 32 };

static const float reach = 2e6F;

typedef struct recipe {
    vxs_noise noise;
    vxsi_octave octaves[OCTAVES_MOST], stirrers[3];
} recipe;

/// Some vectors of points.
typedef struct batch {
    const vxsi_reals *x, *y, *z;
    vxsi_reals *values;
    size_t count;
} batch;

VXSI_INLINE vxsi_reals sample(uint32_t kind, const vxsi_octave *octave, vxsi_spots at) {
    return kind == VXS_NOISE_GRADIENT  ? vxsi_noise_gradient(octave, at)
           : kind == VXS_NOISE_SIMPLEX ? vxsi_noise_simplex(octave, at)
                                       : vxsi_noise_cellular(octave, at).nearest;
}

VXSI_INLINE void sum_octaves(const recipe *made, uint32_t kind, const vxsi_spots *spots, const batch *points) {
    float strength = 1;
    for (uint32_t octave = 0; octave < made->noise.octaves; octave++) {
        const vxsi_octave lattice = made->octaves[octave];
        for (size_t index = 0; index < points->count; index++)
            points->values[index] += sample(kind, &lattice, spots[index]) * strength;
        strength *= (float)made->noise.gain;
    }
}

/// Marks in `wrong` those that are out of reach, and takes them as 0.
VXSI_INLINE vxsi_words to_whole(vxsi_reals metres, vxsi_ints *wrong) {
    const vxsi_ints beyond = ((vxsi_ints)vxsi_reals_all(reach) - (vxsi_ints)vxsi_reals_abs(metres)) >> 31;
    *wrong |= beyond;
    return (vxsi_words)vxsi_ints_from((vxsi_reals)((vxsi_ints)metres & ~beyond) * VXSI_METRE);
}

/// False if a point is out of reach.
VXSI_INLINE bool run_batch(const recipe *made, const batch *points) {
    vxsi_spots spots[BATCH];
    vxsi_ints wrong = {0};
    for (size_t index = 0; index < points->count; index++) {
        spots[index].x = to_whole(points->x[index], &wrong);
        spots[index].y = to_whole(points->y[index], &wrong);
        spots[index].z = to_whole(points->z[index], &wrong);
        points->values[index] = (vxsi_reals){0};
    }
    for (size_t index = 0; made->noise.turbulence > 0 && index < points->count; index++)
        spots[index] = vxsi_noise_stir(made->stirrers, spots[index], (float)made->noise.turbulence);
    if (made->noise.kind == VXS_NOISE_GRADIENT)
        sum_octaves(made, VXS_NOISE_GRADIENT, spots, points);
    else if (made->noise.kind == VXS_NOISE_SIMPLEX)
        sum_octaves(made, VXS_NOISE_SIMPLEX, spots, points);
    else
        sum_octaves(made, VXS_NOISE_CELLULAR, spots, points);
    return memcmp(&wrong, &(vxsi_ints){0}, sizeof wrong) == 0;
}

VXSI_AVX2 static bool run_batch_avx2(const recipe *made, const batch *points) {
    return run_batch(made, points);
}

static bool run(const recipe *made, const batch *points) {
    return vxsi_has_avx2() ? run_batch_avx2(made, points) : run_batch(made, points);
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

vxs_status vxs_noise_sample(const vxs_noise *noise, const float *x, const float *y, const float *z, size_t count,
                            float *values, vxs_error *error) {
    recipe made;
    const vxs_status status = read_recipe(noise, &made, error);
    if (status != VXS_OK)
        return status;
    bool is_sound = true;
    size_t done = 0;
    while (count - done >= VXSI_LANES) {
        const size_t left = (count - done) / VXSI_LANES;
        const batch points = {(const vxsi_reals *)(x + done), (const vxsi_reals *)(y + done),
                              (const vxsi_reals *)(z + done), (vxsi_reals *)(values + done),
                              left < BATCH ? left : BATCH};
        is_sound &= run(&made, &points);
        done += points.count * VXSI_LANES;
    }
    if (done < count) {
        const size_t bytes = (count - done) * sizeof *values;
        vxsi_reals last[4] = {{0}};
        memcpy(&last[0], x + done, bytes);
        memcpy(&last[1], y + done, bytes);
        memcpy(&last[2], z + done, bytes);
        is_sound &= run(&made, &(batch){&last[0], &last[1], &last[2], &last[3], 1});
        memcpy(values + done, &last[3], bytes);
    }
    return is_sound ? VXS_OK : vxsi_fail(error, VXS_INVALID, "a point is NaN, or over 2,000 km out");
}
