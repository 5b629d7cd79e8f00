/// A queue of path requests, worked off a little each tick on the caller's workers. One thread makes all its calls.
#ifndef VOXSPAN_PLANNER_H
#define VOXSPAN_PLANNER_H

#include "voxspan/path.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_planner vxs_planner;

/// `lanes`, 1 to 256, is how many requests it works on side by side, each with a search of its own. The answers, and
/// the updates that they come in, depend on the lanes but not on the workers. Uses the graph's allocator.
VXS_API vxs_status vxs_planner_create(const vxs_graph *graph, uint32_t lanes, vxs_planner **planner, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_planner_destroy(vxs_planner *planner);

/// All zero: none. An id is never given twice by one planner.
typedef struct vxs_plan {
    uint32_t slot, generation;
} vxs_plan;

/// The arguments of `vxs_path_find_nearest`, and what to search in. With neither of those two, it is the static world.
typedef struct vxs_plan_def {
    uint32_t size; ///< sizeof(vxs_plan_def)
    uint32_t goal_count;
    vxs_point from;
    const vxs_point *goals;
    const vxs_path_options *options; ///< May be NULL.
    const vxs_instance *instance;    ///< It may be edited between updates, and must last until the plan is ended.
    const vxs_snapshot *snapshot;    ///< The planner holds it.
} vxs_plan_def;

/// Copies a request into the shortest lane. Fails with VXS_INVALID, VXS_NO_MEMORY, or VXS_TOO_LARGE past 2^20 plans.
VXS_API vxs_status vxs_plan_add(vxs_planner *planner, const vxs_plan_def *def, vxs_plan *plan, vxs_error *error);

/// Gives each lane an equal share of `budget` nodes, as `vxs_path_resume` counts them, and runs the lanes on `jobs`,
/// which may be NULL. No instance that they read may be edited meanwhile. Returns how many plans are still in progress.
VXS_API uint32_t vxs_planner_update(vxs_planner *planner, uint32_t budget, const vxs_jobs *jobs);

/// Returns VXS_IN_PROGRESS, or what `vxs_path_find_nearest` would; or VXS_CANCELLED for an id that is not live.
/// The path's points, legs and names last until the plan is removed.
VXS_API vxs_status vxs_plan_get(const vxs_planner *planner, vxs_plan plan, vxs_path *path);

/// Cancels a plan, or frees its answer. An id that is not live is ignored.
VXS_API void vxs_plan_remove(vxs_planner *planner, vxs_plan plan);

#ifdef __cplusplus
}
#endif
#endif
