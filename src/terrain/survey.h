// A look at the ground that needs no voxels, and is the same for every level of detail.
#ifndef VXSI_SURVEY_H
#define VXSI_SURVEY_H

#include "terrain/terrain.h"

typedef struct vxsi_survey {
    vxsi_spot_batch spots;
    float heights[VXSI_SPOTS];     ///< Of the ground, in metres over the planet's radius.
    float uprights[VXSI_SPOTS];    ///< The cosine of its slope.
    uint8_t materials[VXSI_SPOTS]; ///< 0 where a cave or an overhang makes the ground unsure.
} vxsi_survey;

/// Sets all but the spots' places and count.
void vxsi_terrain_survey(const vxsi_terrain *terrain, vxsi_survey *survey);

#endif
