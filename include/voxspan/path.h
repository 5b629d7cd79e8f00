/// Ground paths. Build one graph for each kind of agent, and give each thread a search.
#ifndef VOXSPAN_PATH_H
#define VOXSPAN_PATH_H

#include "voxspan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where one agent can walk in one world. It never changes, so any number of threads may search it.
typedef struct vxs_graph vxs_graph;

/// The world must outlive the graph. A NULL `agent` means the default.
VXS_API vxs_status vxs_graph_build(const vxs_world *world, const vxs_agent *agent, const vxs_runtime *runtime,
                                   vxs_graph **graph, vxs_error *error);

/// Destroy the graph's searches first. NULL is ignored.
VXS_API void vxs_graph_destroy(vxs_graph *graph);

typedef struct vxs_graph_info {
    uint64_t memory_bytes;
    uint32_t rectangles;
    uint32_t portals;
} vxs_graph_info;

VXS_API vxs_graph_info vxs_graph_get_info(const vxs_graph *graph);

/// One thread's working memory for finding paths in one graph.
typedef struct vxs_search vxs_search;

/// Uses the graph's allocator.
VXS_API vxs_status vxs_search_create(const vxs_graph *graph, vxs_search **search, vxs_error *error);
VXS_API void vxs_search_destroy(vxs_search *search);

typedef enum vxs_path_flag {
    VXS_PATH_PARTIAL = 1, ///< If the goal cannot be reached, go to the reachable spot nearest it.
    VXS_PATH_EXACT = 2,   ///< The shortest 8-connected route between cell centres, not straightened. Much slower.
} vxs_path_flag;

typedef struct vxs_path_options {
    uint32_t size;  ///< sizeof(vxs_path_options)
    uint32_t flags; ///< A sum of `vxs_path_flag`.
} vxs_path_options;

typedef struct vxs_path {
    const vxs_point *points; ///< Owned by the search, until its next use. Each y is the top of a floor.
    const char *reason;      ///< Why the status is not VXS_OK, else NULL. A string constant.
    double length;           ///< Metres: the segments summed in 3D.
    uint32_t count;          ///< At least 2 for VXS_OK and VXS_PARTIAL, else 0.
    uint32_t visited;        ///< Nodes that the search expanded: a measure of its work.
} vxs_path;

/// Finds a route of which every segment passes `vxs_move_check` for the graph's agent. Both ends lie on the floor of
/// their column that is nearest in height, within 2 m. Allocates nothing once `search` is warm. `options` may be NULL.
/// Returns VXS_OK, VXS_PARTIAL (only if asked for), VXS_UNREACHABLE, VXS_NO_FLOOR, VXS_INVALID or VXS_NO_MEMORY.
VXS_API vxs_status vxs_path_find(vxs_search *search, vxs_point from, vxs_point to, const vxs_path_options *options,
                                 vxs_path *path);

#ifdef __cplusplus
}
#endif
#endif
