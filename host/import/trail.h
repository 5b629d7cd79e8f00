// The files that something was read from, and how each was then.
#ifndef VXSI_IMPORT_TRAIL_H
#define VXSI_IMPORT_TRAIL_H

#include "list.h"
#include "voxspan/host.h"

/// All zero is empty.
typedef struct vxsi_trail {
    vxsi_list files; ///< vxs_stamped_file, each path once.
    struct json_t *paths;
} vxsi_trail;

/// Notes a file that is about to be read. A NULL `trail` is ignored. These two return false if there is no memory.
bool vxsi_trail_add(vxsi_trail *trail, const char *path);
bool vxsi_trail_join(vxsi_trail *trail, const vxsi_trail *more);

/// Whether none of the files has changed since.
bool vxsi_trail_is_fresh(const vxsi_trail *trail);
void vxsi_trail_clear(vxsi_trail *trail);

#endif
