// The kinds of noise that the 2D pass is made of, at eight spots of the sphere.
#ifndef VXSI_WAVE_H
#define VXSI_WAVE_H

#include "terrain/sloped.h"

/// Eight spots of the planet's radius, and their directions.
typedef struct vxsi_locales {
    vxsi_spots at;
    vxsi_arrows up;
} vxsi_locales;

VXSI_INLINE vxsi_locales vxsi_locales_make(vxsi_spots at, double radius) {
    return (vxsi_locales){at, vxsi_spots_times(at, (float)(1 / (radius * VXSI_METRE)))};
}

typedef struct vxsi_wave {
    vxsi_octave octave;
    float turn[3][3]; ///< From metres to cells.
    float cell, strength;
} vxsi_wave;

/// Takes the next number from `seed`.
vxsi_wave vxsi_wave_make(uint64_t *seed, double cell, double strength);

enum { VXSI_WAVES_MOST = 9 };

/// Octaves, from the coarsest.
typedef struct vxsi_waves {
    vxsi_wave items[VXSI_WAVES_MOST];
    int32_t count;
} vxsi_waves;

/// Up to `count` octaves, but after the first none whose cell is under `finest`. The first has strength 1.
typedef struct vxsi_spectrum {
    double cell, finest;
    int32_t count;
    double shrink, gain; ///< From one to the next, the cell is divided by the first and the strength times the second.
} vxsi_spectrum;

vxsi_waves vxsi_waves_make(uint64_t *seed, vxsi_spectrum spectrum);

/// The gradient noise of those whose cells are at least `finest`.
void vxsi_waves_sum(const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_reals *sum);

/// Likewise, with its gradient.
void vxsi_waves_slope(const vxsi_waves *waves, float finest, const vxsi_spots *at, vxsi_sloped *sum);

/// A phase. The sum of the squares is near 1, and less where stripes fork.
typedef struct vxsi_stripes {
    vxsi_reals cosine, sine;
} vxsi_stripes;

/// Stripes a cell apart, whose phase grows along `across`, which is of length 1 at most.
void vxsi_wave_stripe(const vxsi_wave *wave, const vxsi_spots *at, const vxsi_arrows *across, vxsi_stripes *stripes);

/// Each cell of a wave holds a ball of so many cells' radius. Where the sphere cuts that there is a disc. So discs have
/// all sizes, never overlap, and show no grid.
#define VXSI_DISC_RADIUS 0.36F

/// The only disc that may hold a place.
typedef struct vxsi_discs {
    vxsi_arrows from_middle; ///< Level, in metres.
    vxsi_reals distance;     ///< The length of that.
    vxsi_reals size;         ///< Its radius, as a share of the ball's. 0 if there is none.
    vxsi_words name;         ///< Random.
} vxsi_discs;

void vxsi_wave_scatter(const vxsi_wave *wave, const vxsi_locales *places, vxsi_discs *discs);

/// Cuts gullies down a slope, each octave down the sides of the last.
typedef struct vxsi_gullies {
    vxsi_sloped height;
    vxsi_reals depth;  ///< Of those to come, from 0 to 1.
    vxsi_reals crests; ///< A sum that is about 1 on ridges and -1 in gullies.
} vxsi_gullies;

void vxsi_waves_erode(const vxsi_waves *waves, float finest, const vxsi_locales *places, vxsi_gullies *gullies);

#endif
