// Brings any number of colours to a palette.
#ifndef VXSI_QUANTIZE_H
#define VXSI_QUANTIZE_H

#include "volume/reshape.h"

enum { VXSI_QUANTIZER_CACHE = 1 << 14 };

typedef struct vxsi_colour_sample {
    uint32_t colour; ///< 0xRRGGBB
    uint32_t weight; ///< 1 to 2^20.
} vxsi_colour_sample;

typedef struct vxsi_quantizer {
    uint32_t colours[256]; ///< By material, from 1.
    uint32_t count;
    uint8_t commonest;
    uint32_t cache[VXSI_QUANTIZER_CACHE]; ///< A colour above its material.
} vxsi_quantizer;

/// `quantizer` starts as zeros. It reorders the samples, of which there is at least one. Up to 255 colours are kept
/// exactly.
void vxsi_quantizer_learn(vxsi_quantizer *quantizer, vxsi_colour_sample *samples, size_t count);

/// The material of the nearest colour.
uint8_t vxsi_quantizer_find(vxsi_quantizer *quantizer, uint32_t colour);

#endif
