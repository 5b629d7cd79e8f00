/// Ground paths. Build one graph for each kind of agent, and give each thread a search.
#ifndef VOXSPAN_PATH_H
#define VOXSPAN_PATH_H

#include "voxspan/instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where one agent can walk in one world. It never changes, so any number of threads may search it.
typedef struct vxs_graph vxs_graph;

/// The graph keeps the world alive. A NULL `agent` means the default.
VXS_API vxs_status vxs_graph_build(const vxs_world *world, const vxs_agent *agent, const vxs_runtime *runtime,
                                   vxs_graph **graph, vxs_error *error);

/// Its memory goes once no search, instance or snapshot uses it. NULL is ignored.
VXS_API void vxs_graph_destroy(vxs_graph *graph);

typedef struct vxs_graph_info {
    uint64_t memory_bytes;
    uint32_t rectangles;
    uint32_t portals;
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
    VXS_PATH_EXACT = 2,   ///< The shortest 8-connected route between cell centres, not straightened. Much slower.
} vxs_path_flag;

typedef struct vxs_path_options {
    uint32_t size;     ///< sizeof(vxs_path_options)
    uint32_t flags;    ///< A sum of `vxs_path_flag`.
    uint32_t factions; ///< A gate is open if it is open to any of these 32 bits. 0 means 1.
} vxs_path_options;

typedef struct vxs_path {
    const vxs_point *points; ///< Owned by the search, until its next use. Each y is the top of a floor.
    const char *reason;      ///< Why the status is not VXS_OK, else NULL. A string constant.
    double length;           ///< Metres: the segments summed in 3D.
    uint64_t stamp;          ///< Stands for the content in which the path was last known to be sound.
    vxs_region missing;      ///< For VXS_NOT_LOADED: a region to load.
    uint32_t count;          ///< At least 2, or 0 if there is no route.
    uint32_t visited;        ///< Nodes that the search expanded: a measure of its work.
} vxs_path;

/// Finds a route of which every segment passes `vxs_move_check` for the graph's agent. Both ends lie on the floor of
/// their column that is nearest in height, within 2 m. Allocates nothing once `search` is warm. `options` may be NULL.
/// Returns VXS_OK, VXS_PARTIAL (only if asked for), VXS_UNREACHABLE, VXS_NO_FLOOR, VXS_INVALID or VXS_NO_MEMORY; or
/// VXS_NOT_LOADED, if the only routes may lie in regions that are not loaded. A partial path is given then too,
/// if it was asked for and the start is loaded.
VXS_API vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                                 vxs_path *path);

/// Says whether a path that was found for this search's agent can still be walked: VXS_OK, or VXS_UNREACHABLE if it
/// has gone stale; or VXS_NOT_LOADED or VXS_INVALID. It takes constant time while the content is as at `path->stamp`,
/// and else follows the path and brings that up to date. `path->points` is the caller's own copy, and may leave out
/// those that have been passed.
VXS_API vxs_status vxs_path_check(vxs_search *search, const vxs_path_options *options, vxs_path *path);

#ifdef __cplusplus
}
#endif
#endif
