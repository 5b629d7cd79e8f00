// A volume's file. docs/format.md specifies it.
#ifndef VXSI_TREE_FILE_H
#define VXSI_TREE_FILE_H

#include "base/hash.h"
#include "volume/leaf.h"

#define VXSI_VOLUME_MAGIC "\x89VXV\r\n\x1A\n"

enum {
    VXSI_VOLUME_MAGIC_BYTES = 8,
    VXSI_VOLUME_VERSION = 1,
    VXSI_VOLUME_CHUNK_MOST = 1 << 18, // Plain bytes.
    VXSI_VOLUME_MOST_RATIO = 32,      // A chunk is padded to this, so that a small file cannot ask for much work.
    VXSI_VOLUME_ROOT_TAG = 255,       // Other records begin with their node's height.
};

VXSI_INLINE uint32_t vxsi_volume_chunk_padding(uint32_t plain_size, uint32_t stored_size) {
    const uint32_t least = plain_size / VXSI_VOLUME_MOST_RATIO;
    return stored_size < least ? least - stored_size : 0;
}

#endif
