/// Worlds, instances, bakes and pictures on disk.
#ifndef VOXSPAN_HOST_FILES_H
#define VOXSPAN_HOST_FILES_H

#include "voxspan/scene.h"
#include "voxspan/stream.h"
#include "voxspan/sync.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads and checks a whole world file; see `vxs_world_load`.
VXS_API vxs_status vxs_world_open(const char *path, const vxs_runtime *runtime, vxs_world **world, vxs_error *error);

/// The same, but a file that was saved as `mappable` is queried from a read-only mapping, whose pages all processes
/// share; see `vxs_world_borrow`. While the world lives, replace that file only by renaming, as `vxs_world_write` does.
VXS_API vxs_status vxs_world_map(const char *path, const vxs_borrow_options *options, const vxs_runtime *runtime,
                                 vxs_world **world, vxs_error *error);

/// Streams a world file, which stays open; see `vxs_stream_create`.
VXS_API vxs_status vxs_stream_open(const char *path, const vxs_stream_options *options, const vxs_runtime *runtime,
                                   vxs_stream **stream, vxs_error *error);

/// Writes a world file atomically: after a failure or a crash, `path` is as it was. A link is followed, an old file's
/// permissions are kept, and a device or a pipe is written in place.
VXS_API vxs_status vxs_world_write(const vxs_world *world, const char *path, const vxs_save_options *options,
                                   const vxs_runtime *runtime, vxs_error *error);

/// `vxs_instance_load` from a file, and `vxs_instance_save` to one, as atomically.
VXS_API vxs_status vxs_instance_read(vxs_instance *instance, const char *path, const vxs_prefab_list *known,
                                     vxs_error *error);
VXS_API vxs_status vxs_instance_write(const vxs_instance *instance, const char *path, const vxs_prefab_list *known,
                                      vxs_error *error);

/// `vxs_baker_save_world` and `vxs_baker_save_cache` to files, as atomically as `vxs_world_write`.
VXS_API vxs_status vxs_baker_write_world(const vxs_baker *baker, const char *path, const vxs_runtime *runtime,
                                         vxs_error *error);
VXS_API vxs_status vxs_baker_write_cache(const vxs_baker *baker, const char *path, vxs_error *error);

/// `vxs_baker_load_cache` from those two files.
VXS_API vxs_status vxs_baker_read_cache(vxs_baker *baker, const char *cache_path, const char *world_path,
                                        vxs_error *error);

/// Writes `height` rows of `width` pixels of three bytes (red, green, blue) as a PNG file, atomically.
/// A side has at most 16384 pixels.
VXS_API vxs_status vxs_picture_write(const uint8_t *pixels, uint32_t width, uint32_t height, const char *path,
                                     vxs_error *error);

/// A number that changes whenever a file is written or replaced. 0 if there is no such file. It waits a few
/// milliseconds for one that has only just changed, as the next change might else bear the same time.
VXS_API uint64_t vxs_file_get_stamp(const char *path);

/// Writes any file as atomically as `vxs_world_write`.
VXS_API vxs_status vxs_file_write(const char *path, const void *bytes, size_t size, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
