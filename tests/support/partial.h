// World files in memory, and worlds that lack some of their regions.
#ifndef TEST_PARTIAL_H
#define TEST_PARTIAL_H

#include "voxspan/stream.h"
#include "world/bytes.h"

/// A `vxs_writer` whose `user` is a `vxsi_sink`.
bool file_append(void *user, const void *bytes, size_t size);

/// The world's file. Free its items.
vxsi_bytes file_of(const vxs_world *world, const vxs_save_options *options, const vxs_runtime *runtime);

/// Reads `file`, which must outlive the stream.
vxs_stream_source source_of(const vxsi_bytes *file);

/// Updates until the status is not VXS_PARTIAL, and returns that.
vxs_status stream_settle(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxs_error *error);

typedef bool region_filter(void *user, vxs_region region);

/// Keeps two in three. `user` is an `rng`.
bool keep_most_regions(void *user, vxs_region region);

/// What a stream publishes of `whole` when just the regions that `keeps` are loaded. Destroy it as any world.
vxs_world *partial_world(const vxs_world *whole, region_filter *keeps, void *user);

#endif
