// The colours of a new volume.
#ifndef VXSI_SWATCH_H
#define VXSI_SWATCH_H

#include "voxspan/volume.h"

/// A cube of six shades a channel without its black, then ramps of red, green, blue and grey in the other shades.
static inline vxs_swatch vxsi_swatch_default(uint32_t material) {
    static const uint8_t ramp[10] = {14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
    enum { CUBE = 215 };
    const uint32_t i = material - 1, steps[3] = {i / 36, i / 6 % 6, i % 6}, hue = (i - CUBE) / 10;
    vxs_swatch swatch = {.rgba[3] = 255, .roughness = 1};
    for (uint32_t channel = 0; channel < 3; channel++)
        if (i < CUBE)
            swatch.rgba[channel] = (uint8_t)(255 - 51 * steps[channel]);
        else if (hue == channel || hue == 3)
            swatch.rgba[channel] = (uint8_t)(17 * ramp[(i - CUBE) % 10]);
    return swatch;
}

#endif
