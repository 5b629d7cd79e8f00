/// Ground paths. Build one graph for each kind of agent, and give each thread a search.
#ifndef VOXSPAN_PATH_H
#define VOXSPAN_PATH_H

#include "voxspan/character.h"
#include "voxspan/instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where one agent can walk in one world. It never changes, so any number of threads may search it.
typedef struct vxs_graph vxs_graph;

/// The graph keeps the world alive. A NULL `agent` means the default.
VXS_API vxs_status vxs_graph_build(const vxs_world *world, const vxs_agent *agent, const vxs_runtime *runtime,
                                   vxs_graph **graph, vxs_error *error);

/// The same for a profile's agent, with what else it can do: jumps, if it has a `jump_height`, and the surface of deep
/// water, if it has a `swim_speed`. The profile is copied, and must be of the world's grid.
VXS_API vxs_status vxs_graph_build_for_profile(const vxs_world *world, const vxs_profile *profile,
                                               const vxs_runtime *runtime, vxs_graph **graph, vxs_error *error);

/// Its memory goes once no search, instance or snapshot uses it. NULL is ignored.
VXS_API void vxs_graph_destroy(vxs_graph *graph);

typedef struct vxs_graph_info {
    uint64_t memory_bytes;
    uint32_t rectangles;
    uint32_t portals;
    uint32_t jumps;
} vxs_graph_info;

VXS_API vxs_graph_info vxs_graph_get_info(const vxs_graph *graph);

/// From now on each edit of the instance also mends its own view of the graph, round the tiles that it touches. All
/// instances share the rest. The graph must be of the instance's world. Adding it again does nothing.
/// Copies and later snapshots of the instance have the graph too. Called by the thread that edits.
VXS_API vxs_status vxs_instance_add_graph(vxs_instance *instance, const vxs_graph *graph, vxs_error *error);
VXS_API void vxs_instance_remove_graph(vxs_instance *instance, const vxs_graph *graph);

/// One thread's working memory for finding paths in one graph. One serves any number of instances.
typedef struct vxs_search vxs_search;

/// Uses the graph's allocator.
VXS_API vxs_status vxs_search_create(const vxs_graph *graph, vxs_search **search, vxs_error *error);
VXS_API void vxs_search_destroy(vxs_search *search);

/// From now on the search reads the instance, and sees each edit at once. It takes a few nanoseconds.
/// A path is refused with VXS_INVALID while the instance lacks the search's graph.
VXS_API void vxs_search_use_instance(vxs_search *search, const vxs_instance *instance);

/// The caller holds the snapshot for as long as the search reads it.
VXS_API void vxs_search_use_snapshot(vxs_search *search, const vxs_snapshot *snapshot);

/// From now on the search reads the graph's static world, as at first.
VXS_API void vxs_search_use_world(vxs_search *search);

typedef enum vxs_path_flag {
    VXS_PATH_PARTIAL = 1, ///< If the goal cannot be reached, go to the reachable spot nearest it.
    VXS_PATH_EXACT = 2,   ///< The cheapest 8-connected route between cell centres, not straightened. It has no range.
    VXS_PATH_SIGHT = 4,   ///< Stop only where no ground hides the goal from the agent's eyes. It needs a range.
} vxs_path_flag;

typedef enum vxs_cost_kind {
    VXS_COST_MATERIAL = 0, ///< Floors of that material.
    VXS_COST_ZONE = 1,     ///< Floors in a zone of that name.
    VXS_COST_LINK = 2,     ///< Links of that name; all of them, if it is NULL.
    VXS_COST_JUMP = 3,
    VXS_COST_SWIM = 4,
} vxs_cost_kind;

/// A metre of a floor in plan, or of a jump or a link in 3D, costs the product of the factors that apply to it.
typedef struct vxs_cost {
    const char *name; ///< One that nothing has is ignored.
    double factor;    ///< 0.001 to 1,000,000, and for links from 0; or INFINITY, which a route leaves but never enters.
    uint32_t kind;    ///< A `vxs_cost_kind`.
} vxs_cost;

/// Zero means the default.
typedef struct vxs_path_options {
    uint32_t size;       ///< sizeof(vxs_path_options)
    uint32_t flags;      ///< A sum of `vxs_path_flag`.
    uint32_t factions;   ///< A gate is open if it is open to any of these 32 bits. 0 means 1.
    uint32_t cost_count; ///< At most 256.
    const vxs_cost *costs;
    /// Not 0: stop once the feet are within so many metres of the goal, in 3D, which may then lie anywhere. At most
    /// 1,024 cells.
    double range;
    double eye_height; ///< Metres over the feet, for VXS_PATH_SIGHT. 0 means nine tenths of the agent's height.
} vxs_path_options;

typedef struct vxs_path {
    const vxs_point *points; ///< Owned by the search, until its next use. Each y is the top of a floor.
    const vxs_leg *legs;     ///< Likewise: from each point to the next.
    const char *reason;      ///< Why the status is not VXS_OK, else NULL. A string constant.
    double length;           ///< Metres: the segments summed in 3D.
    uint64_t stamp;          ///< Stands for the content in which the path was last known to be sound.
    vxs_region missing;      ///< For VXS_NOT_LOADED: a region to load.
    uint32_t count;          ///< At least 2, or 0 if there is no route.
    uint32_t visited;        ///< Nodes that the search expanded: a measure of its work.
    uint32_t goal;           ///< Which of several goals it leads to.
} vxs_path;

/// Finds a route of which every walk and drop passes `vxs_move_check` for the graph's agent, and every jump has been
/// made by the controller. Both ends lie on the floor of their column that is nearest in height, within 2 m.
/// Allocates nothing once `search` is warm. `options` may be NULL.
/// Returns VXS_OK, VXS_PARTIAL (only if asked for), VXS_UNREACHABLE, VXS_NO_FLOOR, VXS_INVALID or VXS_NO_MEMORY; or
/// VXS_NOT_LOADED, if the only routes may lie in regions that are not loaded. A partial path is given then too,
/// if it was asked for and the start is loaded.
VXS_API vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                                 vxs_path *path);

/// The same to whichever of 1 to 1,024 goals costs least. Those without a floor are passed over. A partial path heads
/// for the one that is nearest in a straight line. VXS_PATH_EXACT takes one goal.
VXS_API vxs_status vxs_path_find_nearest(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                                         const vxs_path_options *options, vxs_path *path);

/// Sets the search to the same task, for `vxs_path_resume` to work on. All is copied. Any other call that searches
/// or checks with it cancels the task. Fails with VXS_INVALID or VXS_NO_MEMORY.
VXS_API vxs_status vxs_path_begin(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                                  const vxs_path_options *options, vxs_error *error);

/// Expands up to `budget` more nodes, on any thread. Returns VXS_IN_PROGRESS, or what `vxs_path_find_nearest` would; or
/// VXS_CANCELLED, if the search has no task. The instance may be edited between calls: the path is then sound in the
/// instance as it is at the last, and docs/navigation.md says when the search starts again.
VXS_API vxs_status vxs_path_resume(vxs_search *search, uint32_t budget, vxs_path *path);
VXS_API void vxs_path_cancel(vxs_search *search);

/// Says whether a path that was found for this search's agent can still be followed: VXS_OK, or VXS_UNREACHABLE if it
/// has gone stale; or VXS_NOT_LOADED, VXS_INVALID or VXS_NO_MEMORY. It takes constant time while the content is as at
/// `path->stamp`, and else follows the path and brings that up to date. `points` and `legs` are the caller's own
/// copies, and may leave out those that have been passed. NULL `legs` are all walks. The names of links are not read.
VXS_API vxs_status vxs_path_check(vxs_search *search, const vxs_path_options *options, vxs_path *path);

/// Says what `vxs_path_find` would return, without VXS_PATH_PARTIAL, but finds no route. Only `reason` and `missing` of
/// `path` are set, and it may be NULL.
VXS_API vxs_status vxs_reach_check(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                                   vxs_path *path);

/// Writes `count` points, spread evenly over the floor that lies `within` so many metres of `at` in plan, on any
/// storey, and that can be reached from it. `within` is at most 4,096 cells. The same seed gives the same points. Of
/// `options`, only factions and exclusions count. Fails with VXS_NO_FLOOR, VXS_NOT_LOADED, VXS_INVALID or
/// VXS_NO_MEMORY.
VXS_API vxs_status vxs_points_draw(vxs_search *search, vxs_point at, double within, uint64_t seed,
                                   const vxs_path_options *options, vxs_point *points, uint32_t count,
                                   vxs_error *error);

// The next two calls look at the floor that steps lead to from `at` without leaving that circle. They take `within` and
// `options`, and fail, as `vxs_points_draw` does.

/// Floors of one material, between which every step is open.
typedef struct vxs_rectangle {
    vxs_point min, max; ///< The box round their tops.
    uint32_t material;
} vxs_rectangle;

/// Writes up to `capacity` of the rectangles that make up that floor. `count` gets the full number.
VXS_API vxs_status vxs_rectangles_find(vxs_search *search, vxs_point at, double within, const vxs_path_options *options,
                                       vxs_rectangle *rectangles, uint32_t capacity, uint32_t *count, vxs_error *error);

typedef struct vxs_edge {
    vxs_point point;  ///< On the floor.
    vxs_point normal; ///< Along one axis, from the edge into the floor. Zero if `at` is past the edge already.
    double distance;  ///< Metres in plan. `within`, if none is found.
    bool is_found;
} vxs_edge;

/// Finds the nearest place in plan where that floor ends for the agent's centre: by a wall, a drop or an exclusion.
VXS_API vxs_status vxs_edge_find(vxs_search *search, vxs_point at, double within, const vxs_path_options *options,
                                 vxs_edge *edge, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
