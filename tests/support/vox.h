// Builds .vox files chunk by chunk, apart from the library's writer.
#ifndef TEST_VOX_H
#define TEST_VOX_H

#include "support/check.h"

/// All zero is empty. Free `bytes` when done.
typedef struct vox_bytes {
    uint8_t *bytes;
    size_t size;
} vox_bytes;

/// A `vxs_writer`.
bool vox_append(void *user, const void *bytes, size_t size);

/// Appends a chunk, and keeps the file whole. In `layout`, i takes an int, b a size_t and then bytes, and d a
/// dictionary as "key=value;key=value".
void vox_add(vox_bytes *file, const char *name, const char *layout, ...);

/// Each voxel is x, y, z and a colour.
void vox_add_model(vox_bytes *file, const int size[3], const uint8_t *voxels, int count);

#endif
