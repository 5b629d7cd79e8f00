// The shapes of each model. Plants, rocks and creatures are about one unit high, and buildings are in metres.
#ifndef VXSI_MODELS_H
#define VXSI_MODELS_H

#include "life/shaper.h"

/// Metres from the sea up to a platform's deck.
#define VXSI_DECK_HEIGHT 2.4

/// Turns between things that spiral round a stem: the golden angle.
#define VXSI_SPIRAL 0.381966

/// Plants and rocks go on so far below their feet, for slopes.
#define VXSI_ROOT (-0.12)

VXSI_INLINE bool vxsi_shaper_is_near(const vxsi_shaper *shaper) {
    return shaper->use == VXS_MODEL_NEAR;
}

/// The first for a near model, and else the second.
VXSI_INLINE uint32_t vxsi_shaper_pick(const vxsi_shaper *shaper, uint32_t near, uint32_t far) {
    return vxsi_shaper_is_near(shaper) ? near : far;
}

// These shape only what is seen. Their solid is a post.

void vxsi_shape_conifer(vxsi_shaper *shaper);
void vxsi_shape_broadleaf(vxsi_shaper *shaper);
void vxsi_shape_palm(vxsi_shaper *shaper);
void vxsi_shape_snag(vxsi_shaper *shaper);
void vxsi_shape_cactus(vxsi_shaper *shaper);
void vxsi_shape_mushroom(vxsi_shaper *shaper);
void vxsi_shape_tendril(vxsi_shaper *shaper);

// These have none.

void vxsi_shape_bush(vxsi_shaper *shaper);
void vxsi_shape_fern(vxsi_shaper *shaper);
void vxsi_shape_grass(vxsi_shaper *shaper);
void vxsi_shape_flower(vxsi_shaper *shaper);
void vxsi_shape_creature(vxsi_shaper *shaper, uint32_t form);

// These are closed, and are their own solids.

void vxsi_shape_boulder(vxsi_shaper *shaper);
void vxsi_shape_crystal(vxsi_shaper *shaper);
void vxsi_shape_column(vxsi_shaper *shaper);

/// The shaper's `stem` is its light. Returns the beacon's height.
double vxsi_shape_building(vxsi_shaper *shaper, bool has_platform);

#endif
