/// Statuses, errors, and what the caller lends the library: memory, threads and a progress callback.
#ifndef VOXSPAN_BASE_H
#define VOXSPAN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VXS_BUILDING_DLL)
#define VXS_API __declspec(dllexport)
#elif defined(__GNUC__)
#define VXS_API __attribute__((visibility("default")))
#else
#define VXS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define VXS_VERSION "0.1.0"

/// The VXS_VERSION of the library that is running, which may be later than that of these headers.
VXS_API const char *vxs_version_get(void);

typedef enum vxs_status {
    VXS_OK = 0,
    VXS_PARTIAL = 1,      ///< A path ends short of its goal, at the nearest reachable spot.
    VXS_UNREACHABLE = 2,  ///< No path joins the two points.
    VXS_NO_FLOOR = 3,     ///< There is nothing to stand on at a given point.
    VXS_INVALID = 4,      ///< An argument is out of range, or not a number.
    VXS_TOO_LARGE = 5,    ///< The input is past a stated limit.
    VXS_NO_MEMORY = 6,    ///< The allocator returned NULL. Nothing has changed or leaked.
    VXS_CANCELLED = 7,    ///< The progress callback returned false.
    VXS_CORRUPT = 8,      ///< A file is damaged, or not of the expected kind.
    VXS_UNSUPPORTED = 9,  ///< A file is sound, but needs something that this build lacks.
    VXS_IO = 10,          ///< The system refused to read or write a file.
    VXS_NOT_LOADED = 11,  ///< The answer depends on a region that is not loaded.
    VXS_OUT_OF_STEP = 12, ///< A delta does not follow from the state of the instance.
    VXS_IN_PROGRESS = 13, ///< A search has spent its budget, and can be resumed.
    VXS_AT_LINK = 14,     ///< A character has come to a link of its path, and the game must carry it over.
    VXS_REFUSED = 15,     ///< A rule of building says no.
} vxs_status;

/// A short lower-case name, such as "no floor". Never NULL.
VXS_API const char *vxs_status_name(vxs_status status);

/// What went wrong and how to fix it, in UTF-8. Written only on failure; every `error` argument may be NULL.
typedef struct vxs_error {
    vxs_status status;
    char message[1020];
} vxs_error;

/// The axes and unit of a game. A world takes and gives every point, direction, length, speed and yaw in the frame that
/// it was baked for. These headers speak as in the first: for Unreal, read centimetres for metres, and swap y and z.
typedef enum vxs_frame {
    VXS_FRAME_GLTF = 0,   ///< Also Godot and three.js: metres, y up, right-handed.
    VXS_FRAME_UNITY = 1,  ///< Metres, y up, left-handed.
    VXS_FRAME_UNREAL = 2, ///< Centimetres, z up, left-handed. A yaw of 90 takes +x to +y.
} vxs_frame;

/// A position. For a body, its feet.
typedef struct vxs_point {
    double x, y, z;
} vxs_point;

/// The same spot of one imported level, as another engine has it. `from` and `to` are each a `vxs_frame`.
VXS_API vxs_point vxs_point_convert(vxs_point point, uint32_t from, uint32_t to);

/// The units in a metre: 1 or 100.
VXS_API double vxs_frame_get_metre(uint32_t frame);

typedef struct vxs_segment {
    vxs_point from, to;
} vxs_segment;

/// All zero means malloc and free. It is called from every worker of a `vxs_jobs`, and must outlive what it made.
typedef struct vxs_allocator {
    void *(*allocate)(void *user, size_t bytes); ///< Aligned as malloc's are. NULL if there is no memory.
    void (*release)(void *user, void *block);    ///< Never given NULL.
    void *user;
} vxs_allocator;

typedef void vxs_job(void *data, uint32_t index, uint32_t worker);

/// A parallel-for. All zero means the calling thread alone. Results never depend on it.
typedef struct vxs_jobs {
    /// Calls `job` once for each index below `count`, in any order, and returns when all are done.
    /// `worker` is below `workers`, and no two calls that run at the same time get the same one.
    void (*run)(void *user, vxs_job *job, void *data, uint32_t count);
    void *user;
    uint32_t workers;
} vxs_jobs;

/// Hears how far a long call has come. All zero means that nobody listens.
typedef struct vxs_progress {
    /// `fraction` rises from 0 to 1. Return false to cancel. Called from any worker, but by one at a time.
    bool (*report)(void *user, double fraction);
    void *user;
} vxs_progress;

/// What a long call borrows from its caller. A NULL `runtime` argument means all defaults.
typedef struct vxs_runtime {
    uint32_t size; ///< sizeof(vxs_runtime)
    vxs_allocator allocator;
    vxs_jobs jobs;
    vxs_progress progress;
} vxs_runtime;

#ifdef __cplusplus
}
#endif
#endif
