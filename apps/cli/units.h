// Guesses that a mesh in centimetres was read as metres. Each writes a warning.
#ifndef CLI_UNITS_H
#define CLI_UNITS_H

#include "voxspan/scene.h"

/// For before the bake, which for such a scene takes minutes.
void warn_if_vast(const char *path, const vxs_scene *scene);

void warn_if_tall(const char *path, const vxs_bake_report *report);

#endif
