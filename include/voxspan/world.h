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
    uint64_t data;    ///< The caller's own,
    const char *text; ///< and so is this, such as JSON: at most 65,535 bytes. May be NULL.
} vxs_zone;

/// The region that holds the cells from x * side and z * side on, where side is `vxs_world_info.region`.
typedef struct vxs_region {
    int32_t x, z;
} vxs_region;

/// Of the whole world, also where only a part is loaded.
typedef struct vxs_world_info {
    double cell;             ///< Metres.
    double height_step;      ///< Metres.
    vxs_point min, max;      ///< The box round all spans; all zero if there are none.
    uint64_t columns;        ///< Those that are not empty.
    uint64_t spans;          ///< Summed over all columns.
    uint64_t memory_bytes;   ///< All that the world takes, with the regions that are loaded.
    uint64_t shared_bytes;   ///< The part of that which lies in a mapped file; see `vxs_world_borrow`.
    uint64_t hash;           ///< Of the content: the same on every platform, however the world was stored.
    uint32_t region;         ///< Cells along a region's side.
    uint32_t regions;        ///< Those that are not empty.
    uint32_t loaded_regions; ///< Fewer only in a world from a `vxs_stream`.
    uint32_t materials;
    uint32_t zones, links, landmarks;
    uint32_t frame; ///< A `vxs_frame`.
} vxs_world_info;

VXS_API vxs_world_info vxs_world_get_info(const vxs_world *world);

/// Materials are numbered in the byte order of their names. The name is NULL if `index` is past the last.
/// It lives as long as the world.
VXS_API vxs_material vxs_world_get_material(const vxs_world *world, uint32_t index);

/// One of a world's own zones.
typedef struct vxs_zone_info {
    vxs_zone zone;
    vxs_point min, max; ///< The box round it. Its heights are infinite where it has no limit.
    uint64_t cells;     ///< In plan.
    uint64_t hash;      ///< Of all that it is.
} vxs_zone_info;

/// A way between two floors that is no walk, such as a ladder or a teleporter.
typedef struct vxs_link {
    const char *name; ///< UTF-8, at most 255 bytes.
    vxs_point from, to;
    bool both_ways;
} vxs_link;

/// A spawn, or a named point.
typedef struct vxs_landmark {
    const char *name; ///< UTF-8, at most 255 bytes.
    vxs_point at;
    bool is_spawn; ///< Players start here, so the air round it is never filled.
} vxs_landmark;

// What its scene gave a world, in the scene's order. Past the last, the name is NULL. Names live as long as the world.

VXS_API vxs_zone_info vxs_world_get_zone(const vxs_world *world, uint32_t index);
VXS_API vxs_link vxs_world_get_link(const vxs_world *world, uint32_t index);
VXS_API vxs_landmark vxs_world_get_landmark(const vxs_world *world, uint32_t index);

/// False only for a region that has spans, and that this world from a `vxs_stream` lacks.
VXS_API bool vxs_world_is_loaded(const vxs_world *world, vxs_region region);

/// Checks a whole world file in memory, and makes a world of it. `bytes` may be freed afterwards.
/// Fails with VXS_CORRUPT, or VXS_UNSUPPORTED for a newer version or, in a build without zstd, a compressed file.
VXS_API vxs_status vxs_world_load(const void *bytes, size_t size, const vxs_runtime *runtime, vxs_world **world,
                                  vxs_error *error);

/// A world file in memory that the caller lends, such as a read-only mapping.
typedef struct vxs_loan {
    const void *bytes; ///< Aligned to 8. They must not change until the loan ends.
    size_t size;
    void (*end)(void *user, const void *bytes, size_t size); ///< May be NULL.
    void *user;
} vxs_loan;

typedef struct vxs_borrow_options {
    uint32_t size; ///< sizeof(vxs_borrow_options)
    /// Not 0: check only checksums, which is far quicker. They catch damage, but a forged file could then make queries
    /// read outside it.
    uint32_t trusted;
} vxs_borrow_options;

/// As `vxs_world_load`, but a file that was saved as `mappable` is queried where it lies. Any other is loaded, and so
/// is one that a release with another memory layout saved; `vxs_world_info.shared_bytes` is then 0.
/// `loan.end` is called once: by the thread that frees the world, or before this returns if it fails or has no more
/// use for the bytes. `options` may be NULL.
VXS_API vxs_status vxs_world_borrow(vxs_loan loan, const vxs_borrow_options *options, const vxs_runtime *runtime,
                                    vxs_world **world, vxs_error *error);

typedef struct vxs_save_options {
    uint32_t size;         ///< sizeof(vxs_save_options)
    uint32_t uncompressed; ///< Not 0: for readers without zstd. A build without zstd always saves so.
    uint32_t mappable;     ///< Not 0: add the regions as queries read them, for `vxs_world_borrow`.
} vxs_save_options;

/// Takes the next bytes of a file. Returns false if they could not be written.
typedef bool vxs_writer(void *user, const void *bytes, size_t size);

/// Passes the world's file to `write`, in order and on the calling thread. `options` may be NULL.
/// Fails with VXS_IO if `write` does, and with VXS_NOT_LOADED for a world that lacks some regions.
VXS_API vxs_status vxs_world_save(const vxs_world *world, const vxs_save_options *options, const vxs_runtime *runtime,
                                  vxs_writer *write, void *user, vxs_error *error);

/// Keeps a world alive until a matching release. Any thread may call them, but must be sure that the world is alive:
/// it has a hold already, or it has the lock under which another holder publishes the world. Release ignores NULL.
VXS_API void vxs_world_hold(const vxs_world *world);
VXS_API void vxs_world_release(const vxs_world *world);

/// Ends the maker's hold. Its memory goes once no query, graph, instance or other holder uses it. NULL is ignored.
VXS_API void vxs_world_destroy(vxs_world *world);

#ifdef __cplusplus
}
#endif
#endif
