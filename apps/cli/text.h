// Values as people read them.
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "voxspan/character.h"

#include <jansson.h>

/// Returned by value, so that a call can stand among printf's arguments.
typedef struct phrase {
    char text[96];
} phrase;

phrase phrase_bytes(uint64_t bytes);

/// The size of the file at `path`.
phrase phrase_file_size(const char *path);

/// The sides of the box round a world, along x, y and z.
phrase phrase_extent(const vxs_world_info *info);

/// X,Y,Z as the `path` command reads it: to the centimetre or millimetre, and still in the same cell.
phrase phrase_point(vxs_point point, const vxs_world_info *info);

/// With the unit of the world's frame.
phrase phrase_length(double length, const vxs_world_info *info);

/// In cubic metres, whatever the frame.
phrase phrase_volume(double volume, const vxs_world_info *info);

const char *frame_name(uint32_t frame);
const char *frame_unit(uint32_t frame);

/// Nothing, or an s.
const char *plural(uint64_t count);

/// Whether `word` is one of `words`, which spaces part, in any letter case.
bool is_listed(const char *word, const char *words);

/// Whether a path ends in one of `extensions`, such as ".obj .glb", in any letter case.
bool has_extension(const char *path, const char *extensions);

/// Prints one line and releases `object`. False if memory has run out.
bool print_json(json_t *object);

double point_distance(vxs_point a, vxs_point b);

/// A line for each point of a route, with the length so far, and how it gets there if that is no walk. `legs` may be
/// NULL.
void print_points(const vxs_point *points, const vxs_leg *legs, uint32_t count, const vxs_world_info *info);

#endif
