// What saving and loading share of the world file's layout. docs/format.md specifies it.
#ifndef VXSI_FILE_H
#define VXSI_FILE_H

#include "world/codec.h"
#include "world/file_zstd.h"
#include "world/world.h"

#define VXSI_FILE_MAGIC "\x89VXS\r\n\x1A\n"

enum {
    VXSI_FILE_VERSION = 1,
    VXSI_FILE_MAGIC_BYTES = 8,
    VXSI_FILE_HEAD_SIZE_AT = 8,
    VXSI_FILE_ENTRY_BYTES = 68,
    VXSI_FILE_IMAGE_ALIGNMENT = 64,
    VXSI_FILE_CHECKSUM_BYTES = 8,
    VXSI_FILE_TRAILER_BYTES = 4 * VXSI_STREAMS, // The sizes of a region's streams.
    VXSI_CODEC_COLUMNS = 1,
    VXSI_COMPRESSION_NONE = 0,
    VXSI_COMPRESSION_ZSTD = 1,
};

/// Names what vxsi_region_encode makes. It must rise whenever a byte of any image changes, as a test makes sure.
enum { VXSI_IMAGE_LAYOUT = 1 };

/// A region's line in the directory.
typedef struct vxsi_entry {
    vxsi_region region; // Without its image.
    uint16_t codec, compression;
    uint64_t offset;
    uint32_t stored_bytes, plain_bytes;
    uint64_t checksum;
} vxsi_entry;

/// Whether a compressed region may unpack to so much. A few bytes must not claim gigabytes, as plain bytes or as the
/// spans of columns that are copies of each other.
static inline bool vxsi_file_may_unpack(uint64_t stored_bytes, uint64_t plain_bytes, uint64_t spans) {
    return plain_bytes <= (1 << 20) + 256 * stored_bytes && spans <= (1 << 20) + 1024 * stored_bytes;
}

static inline uint64_t vxsi_file_align(uint64_t offset) {
    return (offset + VXSI_FILE_IMAGE_ALIGNMENT - 1) / VXSI_FILE_IMAGE_ALIGNMENT * VXSI_FILE_IMAGE_ALIGNMENT;
}

/// An image in a file is followed by zeros, and then by its checksum.
static inline uint64_t vxsi_file_slot_bytes(uint64_t image_bytes) {
    return vxsi_file_align(image_bytes + VXSI_FILE_CHECKSUM_BYTES);
}

/// All that comes before the regions. The names and the directory lie in the file's own bytes.
typedef struct vxsi_head {
    vxsi_grid grid;
    vxs_material *materials;
    vxsi_source annex;
    const uint8_t *directory;
    uint32_t material_count, region_count;
    uint32_t layout;                 // That of the file's images; 0 if it has none.
    bool is_compressed;              // Some region is.
    uint64_t regions_end, file_size; // As the directory has them.
} vxsi_head;

/// Reports a file that breaks the format's rules, and returns VXS_CORRUPT.
vxs_status vxsi_fail_damaged(vxs_error *error, const char *cause);

/// Checks the head that `start` begins with. Release `materials` even if this fails.
vxs_status vxsi_head_read(const vxs_allocator *allocator, vxsi_source start, vxsi_head *head, vxs_error *error);

vxs_status vxsi_head_check_file_size(const vxsi_head *head, uint64_t size, vxs_error *error);

/// Fails with VXS_UNSUPPORTED if this build cannot unpack the regions.
vxs_status vxsi_head_check_compression(const vxsi_head *head, vxs_error *error);

/// A world with all that the head has, and `region_count` zeroed regions; see vxsi_world_create.
vxs_status vxsi_head_make_world(const vxs_allocator *allocator, const vxsi_head *head, uint32_t region_count,
                                vxs_world **world, vxs_error *error);

vxsi_entry vxsi_head_entry(const vxsi_head *head, uint32_t index);

/// One worker's memory for loading, reused from region to region. All zero is ready.
typedef struct vxsi_loader {
    vxsi_zstd zstd;
    vxsi_bytes plain;
    vxsi_coder coder;
    vxsi_columns columns;
    vxsi_encoder encoder;
} vxsi_loader;

void vxsi_loader_release(const vxs_allocator *allocator, vxsi_loader *loader);

/// Checks a region's `stored` bytes against its entry, and makes its image. Fails with VXS_NO_MEMORY, or with
/// VXS_CORRUPT and a `fault` for vxsi_fail_region; `region` then has no image.
vxs_status vxsi_region_load(const vxs_allocator *allocator, const vxsi_head *head, const vxsi_entry *entry,
                            const uint8_t *stored, vxsi_loader *loader, vxsi_region *region, const char **fault);

/// The part of that which gives `loader->columns`, from bytes that are known to be whole.
vxs_status vxsi_region_unpack(const vxs_allocator *allocator, uint32_t shift, uint32_t material_count,
                              const vxsi_entry *entry, const uint8_t *stored, vxsi_loader *loader);

/// A region as a file has it. All zero: it has no spans.
typedef struct vxsi_stored {
    vxsi_entry entry; // But for its offset.
    uint8_t *bytes;
} vxsi_stored;

/// One worker's memory for saving, reused from region to region. All zero is ready.
typedef struct vxsi_saver {
    vxsi_coder coder;
    vxsi_sink streams[VXSI_STREAMS], stored;
    vxsi_zstd zstd;
} vxsi_saver;

void vxsi_saver_release(const vxs_allocator *allocator, vxsi_saver *saver);

/// `region` describes `columns`, which have spans. Fails only with VXS_NO_MEMORY. The caller releases the bytes.
vxs_status vxsi_region_store(const vxs_allocator *allocator, vxsi_saver *saver, const vxsi_region *region,
                             const vxsi_columns *columns, bool compress, vxsi_stored *stored);

/// Writes a file of those regions and all else that `frame` has. For a mappable one, that must have their images.
/// Fails with VXS_NO_MEMORY or VXS_IO.
vxs_status vxsi_file_write(const vxs_allocator *allocator, const vxs_world *frame, const vxsi_stored *regions,
                           uint32_t count, bool is_mappable, vxs_writer *write, void *user);

/// Puts and takes a line of the directory.
void vxsi_put_entry(vxsi_sink *sink, const vxsi_entry *entry, uint32_t region_shift);
vxsi_entry vxsi_take_entry(vxsi_source *source, uint32_t region_shift);

/// Fails if a line of the directory breaks the format's rules.
vxs_status vxsi_entry_check(const vxsi_entry *entry, uint32_t region_shift, vxs_error *error);

/// Reports a damaged region, and returns VXS_CORRUPT.
vxs_status vxsi_fail_region(vxs_error *error, const vxsi_region *region, const char *fault);

#endif
