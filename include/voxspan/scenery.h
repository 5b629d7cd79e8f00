/// A planet, generated round a moving viewer. See docs/scenery.md.
/// The thread that edits the planet makes every call but `vxs_scenery_task_run`, and none of those generates anything.
#ifndef VOXSPAN_SCENERY_H
#define VOXSPAN_SCENERY_H

#include "voxspan/land.h"
#include "voxspan/remesh.h"
#include "voxspan/tract.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_scenery vxs_scenery;

/// The making of one tract, or one stage of a patch, with a copy of the edits that reach it.
typedef struct vxs_scenery_task vxs_scenery_task;

/// Zero means the default.
typedef struct vxs_scenery_options {
    uint32_t size;  ///< sizeof(vxs_scenery_options)
    uint32_t parts; ///< A sum of `vxs_tract_part`.
    double detail;  ///< As in `vxs_planet_mesh_options`.
    /// For its tracts. Where they would need more, the detail is lowered until they fit. At least 32 MiB.
    /// Default 256 MiB.
    uint64_t budget_bytes;
    uint32_t unseen;         ///< Not 0: it makes only the land's patches, as a server needs.
    vxs_allocator allocator; ///< Running a task calls it too.
} vxs_scenery_options;

/// `options` may be NULL.
VXS_API vxs_status vxs_scenery_create(const vxs_scenery_options *options, vxs_scenery **scenery, vxs_error *error);

/// Every task that was taken must have been finished. NULL is ignored.
VXS_API void vxs_scenery_destroy(vxs_scenery *scenery);

/// Goes to another planet (NULL: none): drops all tracts, cancels all tasks, and keeps the memory for the new ones.
/// It also makes the patches that `land` wants, which may be NULL. Both must last until the next call.
VXS_API vxs_status vxs_scenery_set_planet(vxs_scenery *scenery, const vxs_planet *planet, vxs_land *land,
                                          vxs_error *error);

typedef struct vxs_viewer {
    vxs_point at;
    vxs_point facing;   ///< Of any length. What lies that way comes first.
    vxs_point velocity; ///< Metres a second. The detail reaches ahead by half a second.
    double seconds;     ///< The game's clock, by which props fade in and ease.
} vxs_viewer;

/// Call it each frame. It also takes up the planet's new edits, and cancels the tasks that are no longer wanted.
/// The land keeps its patches ready round the viewer, which only a scenery that is `unseen` may leave NULL.
VXS_API vxs_status vxs_scenery_update(vxs_scenery *scenery, const vxs_viewer *viewer, vxs_error *error);

/// Hands out the most urgent task. `*task` is NULL if there is none until others are finished, or the viewer moves.
VXS_API vxs_status vxs_scenery_take(vxs_scenery *scenery, vxs_scenery_task **task, vxs_error *error);

/// On any thread, with that thread's generator. The planet may be edited or destroyed meanwhile.
/// Returns VXS_CANCELLED soon after the task has ceased to be wanted.
VXS_API vxs_status vxs_scenery_task_run(vxs_scenery_task *task, vxs_generator *generator, vxs_error *error);

/// Takes a task back and frees it, in any order. The work of one that failed, or was not run, is handed out again.
VXS_API void vxs_scenery_finish(vxs_scenery *scenery, vxs_scenery_task *task);

/// Takes, runs and finishes tasks on this thread: one, and then more while `has_time` (which may be NULL) agrees.
/// Returns VXS_IN_PROGRESS unless there is nothing left to take.
VXS_API vxs_status vxs_scenery_work(vxs_scenery *scenery, vxs_generator *generator, vxs_time_left *has_time, void *user,
                                    vxs_error *error);

typedef struct vxs_tract_change {
    vxs_tract tract; ///< One that is dropped has only its key.
    uint32_t action; ///< A `vxs_chunk_action`.
} vxs_tract_change;

/// Its list lasts until the next is collected. So do the arrays of the tracts that it drops or replaces.
typedef struct vxs_tract_changes {
    const vxs_tract_change *changes;
    uint32_t count;
    bool is_current; ///< With these, what is shown and the land's patches are what the last update asked for.
} vxs_tract_changes;

/// The changes since the last call. Apply them all, in order, before drawing. From the first that add anything, the
/// tracts then always cover the whole planet without a crack. No further tracts are begun until they are collected.
VXS_API vxs_tract_changes vxs_scenery_collect(vxs_scenery *scenery);

typedef struct vxs_scenery_info {
    uint64_t memory_bytes;    ///< Of its tracts, and what it keeps for reuse.
    uint64_t made, cancelled; ///< Tasks so far.
    double detail;            ///< As the budget allows it.
    uint32_t tracts;          ///< Those that are shown.
    uint32_t level;           ///< Of the one under the viewer; the planet's `levels` if there is none yet.
} vxs_scenery_info;

VXS_API vxs_scenery_info vxs_scenery_get_info(const vxs_scenery *scenery);

#ifdef __cplusplus
}
#endif
#endif
