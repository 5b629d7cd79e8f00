/// libvoxspan-host: all that touches the system. Paths are UTF-8, and every error message names its file.
#ifndef VOXSPAN_HOST_H
#define VOXSPAN_HOST_H

#include "voxspan/voxspan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads for callers that have no job system of their own.
typedef struct vxs_pool vxs_pool;

/// `threads` counts the calling thread, and is at most 256. 0 means one for each processor.
VXS_API vxs_status vxs_pool_create(uint32_t threads, vxs_pool **pool, vxs_error *error);
VXS_API void vxs_pool_destroy(vxs_pool *pool);

/// For `vxs_runtime.jobs`. Calls from several threads take turns; a job must not call on its own pool.
VXS_API vxs_jobs vxs_pool_get_jobs(vxs_pool *pool);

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

/// The triangles of a mesh file, placed by its nodes, in metres with y up.
typedef struct vxs_model vxs_model;

/// Reads OBJ, glTF, GLB, FBX and the other formats of docs/importing.md, chosen by the extension of `path`.
/// Any thread may call it. A file without triangles is VXS_INVALID.
VXS_API vxs_status vxs_model_open(const char *path, vxs_model **model, vxs_error *error);
VXS_API void vxs_model_destroy(vxs_model *model);

/// Ready for `vxs_world_bake`. It lives as long as the model. Its meshes have `positions64` and `indices`,
/// which instances share, and bear the names of their nodes.
VXS_API const vxs_geometry *vxs_model_get_geometry(const vxs_model *model);

/// Writes `height` rows of `width` pixels of three bytes (red, green, blue) as a PNG file, atomically.
/// A side has at most 16384 pixels.
VXS_API vxs_status vxs_picture_write(const uint8_t *pixels, uint32_t width, uint32_t height, const char *path,
                                     vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
