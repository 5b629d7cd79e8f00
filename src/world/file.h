// What saving and loading share of the world file's layout. docs/format.md specifies it.
#ifndef VXSI_FILE_H
#define VXSI_FILE_H

#include "world/codec.h"
#include "world/world.h"

#define VXSI_FILE_MAGIC "\x89VXS\r\n\x1A\n"

enum {
    VXSI_FILE_VERSION = 1,
    VXSI_FILE_MAGIC_BYTES = 8,
    VXSI_FILE_HEAD_SIZE_AT = 8,
    VXSI_FILE_ENTRY_BYTES = 40,
    VXSI_FILE_CHECKSUM_BYTES = 8,
    VXSI_FILE_TRAILER_BYTES = 4 * VXSI_STREAMS, // The sizes of a region's streams.
    VXSI_CODEC_COLUMNS = 1,
    VXSI_COMPRESSION_NONE = 0,
    VXSI_COMPRESSION_ZSTD = 1,
};

/// A region's line in the directory.
typedef struct vxsi_entry {
    int32_t x, z;
    uint16_t codec, compression;
    uint32_t spans;
    uint64_t offset;
    uint32_t stored_bytes, plain_bytes;
    uint64_t checksum;
} vxsi_entry;

/// The most that a compressed region may unpack to, so that a few bytes cannot claim gigabytes.
static inline uint64_t vxsi_file_unpacked_limit(uint64_t stored_bytes) {
    return ((uint64_t)1 << 20) + 256 * stored_bytes;
}

/// All that comes before the regions. The names and the directory lie in the file's own bytes.
typedef struct vxsi_head {
    vxsi_grid grid;
    vxs_material *materials;
    const uint8_t *directory;
    uint32_t material_count, region_count;
} vxsi_head;

/// Checks all of a file but the regions' own bytes. Release `materials` even if this fails.
vxs_status vxsi_head_read(const vxs_allocator *allocator, vxsi_source file, vxsi_head *head, vxs_error *error);

vxsi_entry vxsi_head_entry(const vxsi_head *head, uint32_t index);

#endif
