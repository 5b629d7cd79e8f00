/// Streaming: keeps the regions round some moving points loaded, within a memory budget.
///
/// A stream publishes ordinary worlds, which never change and share their regions. A query that needs a region which
/// its world lacks returns VXS_NOT_LOADED. One thread at a time calls a stream; any number read its worlds.
#ifndef VOXSPAN_STREAM_H
#define VOXSPAN_STREAM_H

#include "voxspan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_stream vxs_stream;

/// Where a world file's bytes come from. Set either `read` or `head`.
typedef struct vxs_stream_source {
    uint32_t size; ///< sizeof(vxs_stream_source)
    /// Fills `bytes` from `offset` in the file, on the thread that calls the stream. False if it cannot fill them all.
    bool (*read)(void *user, uint64_t offset, void *bytes, size_t size);
    /// May be NULL. Called once: when the stream is destroyed, or cannot be made.
    void (*close)(void *user);
    void *user;
    /// For a network: the start of the file, with at least its whole head, which is copied. Updates then ask for
    /// regions, and `vxs_stream_supply` takes them.
    const void *head;
    size_t head_size;
    uint64_t file_size; ///< If it is known: a file that is cut short is then refused at once.
    const char *name;   ///< May be NULL. It is put before each message, and must last until `close`.
} vxs_stream_source;

enum { VXS_FILE_START_BYTES = 16 };

/// Tells how long a world file's head is, from its first VXS_FILE_START_BYTES bytes. Fails with VXS_CORRUPT.
VXS_API vxs_status vxs_file_get_head_size(const void *start, size_t size, uint64_t *head_size, vxs_error *error);

typedef struct vxs_stream_options {
    uint32_t size; ///< sizeof(vxs_stream_options)
    /// The most regions that one update loads, or that are asked for at a time. At most 4,096; 0 means 4.
    uint32_t batch;
    /// All that the stream and its worlds keep, old ones that are still held included. 0 means 64 MiB.
    /// Working memory, which each call frees before it returns, comes on top.
    uint64_t budget_bytes;
    /// Metres past a focus's radius within which a loaded region stays. 0 means half a region's side.
    double margin;
} vxs_stream_options;

/// Reads and checks the file's head, and publishes a world with no region loaded. It keeps the runtime's allocator.
/// `options` may be NULL. Fails as `vxs_world_load` does, with VXS_IO if `read` does, and with VXS_TOO_LARGE if the
/// budget cannot hold the file's directory.
VXS_API vxs_status vxs_stream_create(const vxs_stream_source *source, const vxs_stream_options *options,
                                     const vxs_runtime *runtime, vxs_stream **stream, vxs_error *error);

/// Worlds that are still held live on. NULL is ignored.
VXS_API void vxs_stream_destroy(vxs_stream *stream);

/// Wants every region that comes within `radius` metres of `at`, in plan. The radius is 0 or more, and may be infinite.
typedef struct vxs_focus {
    vxs_point at;
    double radius;
} vxs_focus;

/// Moves one batch toward the regions that `foci` want, nearest first, and unloads those that are out of range or must
/// make room. If that changes anything, it publishes a new world.
///
/// - VXS_OK: all that is wanted is loaded.
/// - VXS_PARTIAL: more is to come. Call it again, as on the next frame.
/// - VXS_TOO_LARGE: the nearest regions are loaded, and the budget has no room for the rest. Either `needed_bytes` is
///   past it, or old worlds hold that room until they are released.
/// - VXS_IO, VXS_CORRUPT: a region failed, and the message names it. The others load, and then it is tried again.
/// - VXS_INVALID, VXS_NO_MEMORY: nothing is published or asked for.
VXS_API vxs_status vxs_stream_update(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxs_error *error);

/// The latest world. The stream holds it until it publishes another; so do the queries, graphs and instances that use
/// it, and see `vxs_world_hold`. Its info, materials and hash are those of the whole world.
VXS_API const vxs_world *vxs_stream_get_world(const vxs_stream *stream);

/// The bytes of the file that hold one region.
typedef struct vxs_stream_request {
    vxs_region region;
    uint64_t offset, size;
} vxs_stream_request;

/// What the latest update newly asked for, nearest first; none if the source has `read`. It lasts until the next.
VXS_API const vxs_stream_request *vxs_stream_get_requests(const vxs_stream *stream, uint32_t *count);

/// Answers a request, in any order. The region is checked and unpacked now, and published by the next update. One that
/// is no longer wanted is ignored. NULL `bytes` say that the fetch failed. A later update then asks again, as it does
/// after VXS_CORRUPT or VXS_NO_MEMORY.
VXS_API vxs_status vxs_stream_supply(vxs_stream *stream, vxs_region region, const void *bytes, size_t size,
                                     vxs_error *error);

typedef struct vxs_stream_info {
    uint64_t budget_bytes;
    uint64_t used_bytes;   ///< Never past the budget.
    uint64_t held_bytes;   ///< The part of that which only old worlds keep.
    uint64_t needed_bytes; ///< The least budget that holds all that the latest update wanted.
    uint64_t worlds;       ///< How many have been published, the first included.
    uint32_t wanted;       ///< Regions in range of the latest update's foci.
    uint32_t missing;      ///< Those of them that the latest world lacks.
} vxs_stream_info;

VXS_API vxs_stream_info vxs_stream_get_info(const vxs_stream *stream);

#ifdef __cplusplus
}
#endif
#endif
