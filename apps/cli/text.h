// Values as people read them.
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "voxspan/world.h"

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
phrase phrase_point(vxs_point point, double cell);

/// Prints one line and releases `object`. False if memory has run out.
bool print_json(json_t *object);

#endif
