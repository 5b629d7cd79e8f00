// A look at the ground that needs no voxels, and is the same for every level of detail.
#ifndef VXSI_SURVEY_H
#define VXSI_SURVEY_H

#include "terrain/pad.h"
#include "terrain/terrain.h"

enum { VXSI_SURVEY_SIGHT = VXSI_PAD_SIGHT + 4 };

typedef struct vxsi_ground_survey {
    vxsi_spot_batch spots;
    /// Materials, from bit 0 for the first. Where the ground is one of them, its slope and its material may be left
    /// at 0, which takes a third of the time.
    uint32_t unwanted;
    bool is_off_pads;              ///< The caller knows that no spot is within VXSI_SURVEY_SIGHT of a site.
    float heights[VXSI_SPOTS];     ///< Of the ground, in metres over the planet's radius.
    float uprights[VXSI_SPOTS];    ///< The cosine of its slope.
    uint8_t materials[VXSI_SPOTS]; ///< 0 where a cave or an overhang makes the ground unsure.
} vxsi_ground_survey;

/// Sets the spots' elevations, and the three arrays.
void vxsi_terrain_survey(const vxsi_terrain *terrain, vxsi_ground_survey *survey);

#endif
