// A bake's notes, for people and as JSON.
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "voxspan/scene.h"

#include <jansson.h>

/// Writes the first few warnings of each kind to standard error, and returns how many there are in all.
uint32_t notes_warn(const char *path, const vxs_scene *scene, const vxs_bake_report *report);

/// A line on what was filled, if anything was.
void notes_print_filled(const vxs_bake_report *report);

/// NULL if there is no memory.
json_t *notes_describe(const vxs_scene *scene, const vxs_bake_report *report);

#endif
