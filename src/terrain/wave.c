#include "terrain/wave.h"

#include "base/mix.h"

#include <math.h>

vxsi_wave vxsi_wave_make(uint64_t *seed, double cell, double strength) {
    *seed = vxsi_hash_mix(*seed, 1);
    vxsi_wave wave = {vxsi_octave_make(VXS_NOISE_GRADIENT, *seed, cell), .strength = (float)strength};
    const double unit = (double)VXSI_METRE / VXSI_NOISE_CELL / (double)(1 << wave.octave.shift);
    double square = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const double entry = (int32_t)wave.octave.matrix[row][column] * unit;
            wave.turn[row][column] = (float)entry;
            square += entry * entry / 3;
        }
    wave.cell = (float)(1 / sqrt(square));
    return wave;
}

vxsi_waves vxsi_waves_make(uint64_t *seed, vxsi_spectrum spectrum) {
    // The next waves are the same however many these are.
    uint64_t own = vxsi_hash_mix(*seed = vxsi_hash_mix(*seed, 2), 3);
    vxsi_waves waves = {.count = 0};
    double cell = spectrum.cell, strength = 1;
    while (waves.count < spectrum.count && (waves.count == 0 || cell >= spectrum.finest)) {
        waves.items[waves.count++] = vxsi_wave_make(&own, cell, strength);
        cell /= spectrum.shrink, strength *= spectrum.gain;
    }
    return waves;
}

VXSI_INLINE bool shows(const vxsi_waves *waves, int32_t index, float finest) {
    return index < waves->count && waves->items[index].cell >= finest;
}

VXSI_INLINE vxsi_words corner_planes(const vxsi_noise_cell *cell, int corner) {
    return cell->hashes[0][corner & 1] ^ cell->hashes[1][corner >> 1 & 1] ^ cell->hashes[2][corner >> 2];
}

VXSI_INLINE vxsi_arrows from_lattice(const vxsi_wave *wave, const vxsi_reals along[3], float factor) {
    const float(*turn)[3] = wave->turn;
    return (vxsi_arrows){(along[0] * turn[0][0] + along[1] * turn[1][0] + along[2] * turn[2][0]) * factor,
                         (along[0] * turn[0][1] + along[1] * turn[1][1] + along[2] * turn[2][1]) * factor,
                         (along[0] * turn[0][2] + along[1] * turn[1][2] + along[2] * turn[2][2]) * factor};
}

/// A large cell drops the spots' lowest bits, which would show as steps in a mountain's side. This puts them back.
VXSI_INLINE vxsi_noise_cell locate_finely(const vxsi_wave *wave, vxsi_spots at) {
    vxsi_noise_cell cell = vxsi_octave_locate(&wave->octave, at);
    const uint32_t dropped = (1U << wave->octave.shift) - 1;
    const vxsi_arrows rest =
        vxsi_spots_times((vxsi_spots){at.x & dropped, at.y & dropped, at.z & dropped}, 1.0F / VXSI_METRE);
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++)
        cell.shares[axis] += rest.x * wave->turn[axis][0] + rest.y * wave->turn[axis][1] + rest.z * wave->turn[axis][2];
    return cell;
}

VXSI_INLINE void sum_values(const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_reals *sum) {
    vxsi_reals total = {0};
    for (int32_t index = 0; shows(waves, index, finest); index++)
        total += vxsi_noise_gradient(&waves->items[index].octave, *at) * waves->items[index].strength;
    *sum = total;
}

VXSI_KERNEL(vxsi_waves_sum, sum_values, (const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_reals *sum),
            (waves, finest, at, sum))

/// A value, and its gradient on the lattice.
typedef struct tilt {
    vxsi_reals value, along[3];
} tilt;

VXSI_INLINE tilt tilt_of_corner(const vxsi_noise_cell *cell, int corner) {
    tilt plane;
    vxsi_noise_draw(corner_planes(cell, corner), plane.along);
    plane.value = plane.along[0] * (cell->shares[0] - (float)(corner & 1)) +
                  plane.along[1] * (cell->shares[1] - (float)(corner >> 1 & 1)) +
                  plane.along[2] * (cell->shares[2] - (float)(corner >> 2));
    return plane;
}

VXSI_INLINE tilt tilt_between(tilt from, tilt to, const vxsi_noise_cell *cell, int axis) {
    const vxsi_reals share = cell->shares[axis], eased = vxsi_noise_ease(share), hump = share - share * share;
    tilt mixed = {vxsi_reals_mix(from.value, to.value, eased),
                  {vxsi_reals_mix(from.along[0], to.along[0], eased), vxsi_reals_mix(from.along[1], to.along[1], eased),
                   vxsi_reals_mix(from.along[2], to.along[2], eased)}};
    mixed.along[axis] += (to.value - from.value) * (hump * hump * 30);
    return mixed;
}

VXSI_INLINE tilt tilt_of_face(const vxsi_noise_cell *cell, int first) {
    const tilt near = tilt_between(tilt_of_corner(cell, first), tilt_of_corner(cell, first + 1), cell, 0);
    const tilt far = tilt_between(tilt_of_corner(cell, first + 2), tilt_of_corner(cell, first + 3), cell, 0);
    return tilt_between(near, far, cell, 1);
}

VXSI_INLINE void sum_slopes(const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_sloped *sum) {
    vxsi_sloped total = {0};
    for (int32_t index = 0; shows(waves, index, finest); index++) {
        const vxsi_wave *wave = &waves->items[index];
        const vxsi_noise_cell cell = locate_finely(wave, *at);
        const tilt mixed = tilt_between(tilt_of_face(&cell, 0), tilt_of_face(&cell, 4), &cell, 2);
        total = vxsi_sloped_add(total, (vxsi_sloped){mixed.value, from_lattice(wave, mixed.along, 1)},
                                wave->strength * (1.56F * 0x1p-31F));
    }
    *sum = total;
}

VXSI_KERNEL(vxsi_waves_slope, sum_slopes,
            (const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_sloped *sum), (waves, finest, at, sum))

/// Two parabolas, times 2^60. A whole turn is 2^32.
VXSI_INLINE vxsi_reals rough_sine(vxsi_words phase) {
    const vxsi_reals angle = vxsi_reals_from((vxsi_ints)phase);
    return angle * (0x1p31F - vxsi_reals_abs(angle));
}

VXSI_INLINE vxsi_words phase_of(vxsi_reals turns) {
    return (vxsi_words)vxsi_ints_from(turns * 0x1p28F) << 4;
}

// Each corner of the cell sends out a plane wave with a phase of its own, and these are blended.
VXSI_INLINE void stripe(const vxsi_wave *wave, const vxsi_spots *at, const vxsi_arrows *across, vxsi_stripes *stripes) {
    const vxsi_noise_cell cell = vxsi_octave_locate(&wave->octave, *at);
    vxsi_words steps[3];
    vxsi_reals weights[3][2], turns = {0};
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const float *row = wave->turn[axis];
        const vxsi_reals step = (across->x * row[0] + across->y * row[1] + across->z * row[2]) * wave->cell;
        const vxsi_reals share = cell.shares[axis];
        steps[axis] = phase_of(step), turns += step * share;
        weights[axis][1] = share * share * (3 - 2 * share), weights[axis][0] = 1 - weights[axis][1];
    }
    vxsi_reals cosine = {0}, sine = {0};
    VXSI_UNROLL
    for (uint32_t corner = 0; corner < 8; corner++) {
        vxsi_reals unused[3];
        const vxsi_words phase = phase_of(turns) + vxsi_noise_draw(corner_planes(&cell, (int)corner), unused) -
                                 steps[0] * (corner & 1) - steps[1] * (corner >> 1 & 1) - steps[2] * (corner >> 2);
        const vxsi_reals weight = weights[0][corner & 1] * weights[1][corner >> 1 & 1] * weights[2][corner >> 2];
        sine += rough_sine(phase) * weight, cosine += rough_sine(phase + (1U << 30)) * weight;
    }
    cosine *= 0x1p-60F, sine *= 0x1p-60F;
    const vxsi_reals scale = 1 / vxsi_reals_sqrt(cosine * cosine + sine * sine + 0.03F);
    *stripes = (vxsi_stripes){cosine * scale, sine * scale};
}

VXSI_KERNEL(vxsi_wave_stripe, stripe,
            (const vxsi_wave *wave, const vxsi_spots *at, const vxsi_arrows *across, vxsi_stripes *stripes),
            (wave, at, across, stripes))

VXSI_INLINE void scatter(const vxsi_wave *wave, const vxsi_locales *places, vxsi_discs *discs) {
    const vxsi_noise_cell cell = locate_finely(wave, places->at);
    vxsi_reals along[3];
    const vxsi_words hash = vxsi_noise_draw(corner_planes(&cell, 0), along);
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++)
        along[axis] = cell.shares[axis] - 0.5F + along[axis] * ((0.5F - VXSI_DISC_RADIUS) * 0x1p-31F);
    const vxsi_arrows way = from_lattice(wave, along, wave->cell * wave->cell);
    const vxsi_reals rise = vxsi_arrows_dot(way, places->up), off = rise * (1 / (VXSI_DISC_RADIUS * wave->cell));
    discs->from_middle = vxsi_arrows_add(way, places->up, -rise);
    discs->distance = vxsi_arrows_length(discs->from_middle);
    discs->size = vxsi_reals_sqrt(vxsi_at_least(1 - off * off, 0));
    discs->name = (hash ^ hash >> 15) * 0x2C1B3C6D;
}

VXSI_KERNEL(vxsi_wave_scatter, scatter, (const vxsi_wave *wave, const vxsi_locales *places, vxsi_discs *discs),
            (wave, places, discs))

VXSI_INLINE void erode(const vxsi_waves *waves, float finest, const vxsi_locales *places, vxsi_gullies *gullies) {
    for (int32_t index = 0; shows(waves, index, finest); index++) {
        const vxsi_wave *wave = &waves->items[index];
        const vxsi_arrows contour = vxsi_arrows_cross(places->up, gullies->height.slope);
        const vxsi_reals square = vxsi_arrows_dot(contour, contour), steep = vxsi_at_least(square - 0.004F, 0);
        if (!vxsi_any_above(steep * gullies->depth, 0))
            return;
        const vxsi_arrows across = vxsi_arrows_times(contour, 1 / vxsi_reals_sqrt(square + 0.002F));
        vxsi_stripes phase;
        vxsi_wave_stripe(wave, &places->at, &across, &phase);
        // Straight sides, between sharp crests and rounder beds.
        const vxsi_reals profile = vxsi_reals_sqrt(1.12F + phase.cosine) - vxsi_reals_sqrt(1.001F - phase.cosine);
        const vxsi_reals depth = gullies->depth * wave->strength * steep / (steep + 0.06F);
        gullies->height.value += profile * depth * (0.085F * wave->cell);
        gullies->height.slope = vxsi_arrows_add(gullies->height.slope, across, phase.sine * depth * -0.42F);
        gullies->crests += profile * depth * 0.5F;
    }
}

VXSI_KERNEL(vxsi_waves_erode, erode,
            (const vxsi_waves *waves, float finest, const vxsi_locales *places, vxsi_gullies *gullies),
            (waves, finest, places, gullies))
