// Noise for the looks of things, one point at a time and with its slope, which the planet's own noise does not give.
#ifndef CLI_VISTA_PATTERN_H
#define CLI_VISTA_PATTERN_H

#include "cli/vista/vec.h"

/// The first three lanes are the slope. The last is the value, whose mean is 0 and standard deviation about 0.3.
vec pattern_noise(vec at);

static inline float pattern_value(vec at) {
    return pattern_noise(at)[3];
}

/// Turns a point, so that the lattices of successive octaves do not line up.
static inline vec pattern_turn(vec at) {
    return (vec){0, -0.8f, -0.6f} * at[0] + (vec){0.8f, 0.36f, -0.48f} * at[1] + (vec){0.6f, -0.48f, 0.64f} * at[2];
}

typedef struct pattern_cell {
    vec own;      ///< Three numbers from -1 to 1 that are the same all over the cell.
    float margin; ///< About how far it is to the next cell.
} pattern_cell;

/// Space is parted into cells about 1 wide.
pattern_cell pattern_find_cell(vec at);

/// Three numbers from -1 to 1 for a point of the lattice.
vec pattern_scatter(int x, int y, int z);

/// The strength left to a pattern of some size, which fades before it grows too fine for the samples.
static inline float pattern_fade(float size, float footprint) {
    return clamp(size / footprint * 0.4f - 0.6f, 0, 1);
}

#endif
