// A style is only a preset of a description's values. The generator never asks which one it has.
#ifndef VXSI_STYLE_H
#define VXSI_STYLE_H

#include "voxspan/solar.h"

enum { VXSI_STYLES = VXS_STYLE_CRYSTAL + 1, VXSI_ROLES = sizeof(vxs_roles) / sizeof(uint32_t) };

typedef struct vxsi_style {
    const char *name;
    double gravity, sea_glow;
    uint8_t sea_colour[3];
    vxs_sky sky; ///< Its height is left out.
    vxs_landforms landforms;
    vxs_features features;
    vxs_climate climate;            ///< Its snow line is for a relief of 1,000 m.
    vxs_ground grounds[VXSI_ROLES]; ///< In the order of their roles.
} vxsi_style;

extern const vxsi_style vxsi_styles[VXSI_STYLES];

#endif
