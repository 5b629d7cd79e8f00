/// A baked world: columns of solid spans on a grid. It never changes, so any number of threads may read it.
#ifndef VOXSPAN_WORLD_H
#define VOXSPAN_WORLD_H

#include "voxspan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_world vxs_world;

/// What a span is made of. Layers are bits, so that a set of them is their sum. Triangles bake to ground.
typedef enum vxs_layer {
    VXS_LAYER_GROUND = 1,   ///< Stops bodies and rays.
    VXS_LAYER_AIR_WALL = 2, ///< Stops bodies only.
    VXS_LAYER_WATER = 4,    ///< Stops neither.
} vxs_layer;

typedef struct vxs_material {
    const char *name; ///< UTF-8, at most 255 bytes.
    uint16_t flags;   ///< The caller's own bits; see `vxs_agent.avoid`.
} vxs_material;

/// A named part of the world.
typedef struct vxs_zone {
    const char *name; ///< UTF-8, at most 255 bytes.
    uint64_t data;    ///< The caller's own.
} vxs_zone;

/// The region that holds the cells from x * side and z * side on, where side is `vxs_world_info.region`.
typedef struct vxs_region {
    int32_t x, z;
} vxs_region;

typedef struct vxs_world_info {
    double cell;           ///< Metres.
    double height_step;    ///< Metres.
    vxs_point min, max;    ///< The box round all spans; all zero if there are none.
    uint64_t columns;      ///< Those that are not empty.
    uint64_t spans;        ///< Summed over all columns.
    uint64_t memory_bytes; ///< All that the world has allocated.
    uint64_t hash;         ///< Of the content: the same on every platform, however the world was stored.
    uint32_t region;       ///< Cells along a region's side.
    uint32_t regions;      ///< Those that are not empty.
    uint32_t materials;
} vxs_world_info;

VXS_API vxs_world_info vxs_world_get_info(const vxs_world *world);

/// Materials are numbered in the byte order of their names. The name is NULL if `index` is past the last.
/// It lives as long as the world.
VXS_API vxs_material vxs_world_get_material(const vxs_world *world, uint32_t index);

/// Checks a whole world file in memory, and makes a world of it. `bytes` may be freed afterwards.
/// Fails with VXS_CORRUPT, or VXS_UNSUPPORTED for a newer version or, in a build without zstd, a compressed file.
VXS_API vxs_status vxs_world_load(const void *bytes, size_t size, const vxs_runtime *runtime, vxs_world **world,
                                  vxs_error *error);

typedef struct vxs_save_options {
    uint32_t size;         ///< sizeof(vxs_save_options)
    uint32_t uncompressed; ///< Not 0: for readers without zstd. A build without zstd always saves so.
} vxs_save_options;

/// Takes the next bytes of a file. Returns false if they could not be written.
typedef bool vxs_writer(void *user, const void *bytes, size_t size);

/// Passes the world's file to `write`, in order and on the calling thread. `options` may be NULL.
/// Fails with VXS_IO if `write` does.
VXS_API vxs_status vxs_world_save(const vxs_world *world, const vxs_save_options *options, const vxs_runtime *runtime,
                                  vxs_writer *write, void *user, vxs_error *error);

/// Its memory goes once no query, graph, instance or snapshot uses it. NULL is ignored.
VXS_API void vxs_world_destroy(vxs_world *world);

#ifdef __cplusplus
}
#endif
#endif
