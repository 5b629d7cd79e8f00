/// Paths through air and water, for any body. Nothing is built beforehand: give each thread a flier.
/// See docs/flight.md.
#ifndef VOXSPAN_FLIGHT_H
#define VOXSPAN_FLIGHT_H

#include "voxspan/instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One thread's working memory for flights, with a cache of the space that they have passed. One serves any number of
/// bodies, worlds and instances. No answer depends on what it has cached.
typedef struct vxs_flier vxs_flier;

/// Uses the world's allocator.
VXS_API vxs_status vxs_flier_create(const vxs_world *world, vxs_flier **flier, vxs_error *error);
VXS_API void vxs_flier_destroy(vxs_flier *flier);

/// From now on the flier reads the instance, and sees each edit at once. It takes a few nanoseconds.
VXS_API void vxs_flier_use_instance(vxs_flier *flier, const vxs_instance *instance);

/// The caller holds the snapshot for as long as the flier reads it.
VXS_API void vxs_flier_use_snapshot(vxs_flier *flier, const vxs_snapshot *snapshot);

/// From now on the flier reads that static world, with no instance.
VXS_API void vxs_flier_use_world(vxs_flier *flier, const vxs_world *world);

/// A search that starts with more than `bytes` in the cache first empties it. 0 means 64 MiB, as at first.
VXS_API void vxs_flier_set_cache(vxs_flier *flier, uint64_t bytes);

/// The bytes in the cache.
VXS_API uint64_t vxs_flier_get_cache(const vxs_flier *flier);

/// Where the whole body stays. Ground, air walls and shut gates are in neither.
typedef enum vxs_medium {
    VXS_MEDIUM_AIR = 0,
    VXS_MEDIUM_WATER = 1,
    VXS_MEDIUM_BOTH = 2,
} vxs_medium;

/// Zero means the default.
typedef struct vxs_flight_options {
    uint32_t size;          ///< sizeof(vxs_flight_options)
    uint32_t medium;        ///< A `vxs_medium`.
    const vxs_agent *agent; ///< The body is a cylinder of its `radius` and `height`. NULL means the default.
    /// The heights, in metres, that the whole body stays between. Either may be infinite. Both 0: there is no band.
    double bottom, top;
    uint32_t factions; ///< A gate is open if it is open to any of these 32 bits. 0 means 1.
} vxs_flight_options;

typedef struct vxs_flight {
    const vxs_point *points; ///< The feet. Owned by the flier, until its next search.
    const char *reason;      ///< Why the status is not VXS_OK, else NULL. A string constant.
    double length;           ///< Metres.
    uint64_t stamp;          ///< Stands for the content and options with which it was last known to be clear.
    vxs_region missing;      ///< For VXS_NOT_LOADED: a region to load.
    uint32_t count;          ///< At least 2, or 0 if there is no route.
    uint32_t visited;        ///< Boxes that the search expanded: a measure of its work.
} vxs_flight;

/// Finds straight lines along which the whole body stays in its medium and band, and over the world's bounds in plan.
/// It may touch what it passes. Allocates nothing once the flier is warm. `options` may be NULL.
/// Returns VXS_OK; VXS_UNREACHABLE, also if the body does not fit at an end; VXS_NOT_LOADED, if the only routes may lie
/// in regions that are not loaded; VXS_TOO_LARGE past the limit in docs/limits.md; VXS_INVALID or VXS_NO_MEMORY.
VXS_API vxs_status vxs_flight_find(vxs_flier *flier, vxs_point from, vxs_point to, const vxs_flight_options *options,
                                   vxs_flight *flight);

/// Sets the flier to the same task, for `vxs_flight_resume` to work on. All is copied. Another `vxs_flight_begin` or a
/// `vxs_flight_find` cancels it. Fails with VXS_INVALID, and then leaves an earlier task as it was.
VXS_API vxs_status vxs_flight_begin(vxs_flier *flier, vxs_point from, vxs_point to, const vxs_flight_options *options,
                                    vxs_error *error);

/// Expands up to `budget` more boxes, on any thread; fewer if it has to fill the cache. Returns VXS_IN_PROGRESS, or
/// what `vxs_flight_find` would; or VXS_CANCELLED, if the flier has no task. The instance may be edited between calls:
/// the flight is then clear in the instance as it is at the last, and the search starts again only if an edit has
/// touched what it had covered.
VXS_API vxs_status vxs_flight_resume(vxs_flier *flier, uint32_t budget, vxs_flight *flight);
VXS_API void vxs_flight_cancel(vxs_flier *flier);

/// Says whether a flight is still clear: VXS_OK, or VXS_UNREACHABLE if it has gone stale; or VXS_NOT_LOADED or
/// VXS_INVALID. It takes constant time while content and options are as at `flight->stamp`, and else sweeps the body
/// along and brings that up to date. `points` is the caller's own copy, and may leave out those that have been passed.
/// With a stamp of 0 it checks any points. It neither allocates nor disturbs a task.
VXS_API vxs_status vxs_flight_check(vxs_flier *flier, const vxs_flight_options *options, vxs_flight *flight);

#ifdef __cplusplus
}
#endif
#endif
