#include "terrain/survey.h"

void vxsi_terrain_survey(const vxsi_terrain *terrain, vxsi_survey *survey) {
    vxsi_terrain_elevate(terrain, &survey->spots);
    for (uint32_t spot = 0; spot < survey->spots.count; spot++)
        survey->heights[spot] = survey->spots.elevations[spot], survey->uprights[spot] = 1, survey->materials[spot] = 1;
}
