// What the commands that take volumes share.
#ifndef CLI_VOLUMES_H
#define CLI_VOLUMES_H

#include "cli/session.h"

/// Adds --vox-frame.
void volume_add_frame_option(vxs_vox_options *reading, syntax *options);

/// Sets a uint32_t to 1.
option_reader read_flag;

#endif
