// What the commands that draw share: the options of the view, and writing the picture.
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/render.h"
#include "cli/session.h"

option_reader read_size; ///< The width and height of a `render_options`.

void picture_add_options(render_options *view, syntax *options);

/// Wrong usage unless `path` names a PNG file other than the world's, or is NULL and no option of the view was given.
void picture_check_name(const syntax *options, const char *world, const char *path);

/// Draws the session's world, whose file is `world`, and reports its own failure.
bool picture_save(session *run, const render_options *view, const char *world, const char *path);

#endif
