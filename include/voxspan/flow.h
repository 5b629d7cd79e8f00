/// Flow fields: one search from a target, which any number of chasers then read their ways from.
#ifndef VOXSPAN_FLOW_H
#define VOXSPAN_FLOW_H

#include "voxspan/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One thread spreads it. Between spreads any number may follow it, each with its own search.
typedef struct vxs_flow vxs_flow;

/// Uses the graph's allocator, and serves that graph's searches.
VXS_API vxs_status vxs_flow_create(const vxs_graph *graph, vxs_flow **flow, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_flow_destroy(vxs_flow *flow);

/// Finds the cheapest ways to `target` that stay `within` about so many metres of it in plan, at most 4,096 cells, in
/// what `search` reads. A target too near a wall stands for the nearest floor that the agent can come to. Of `options`,
/// factions and costs count, and are copied. Allocates nothing once warm.
/// Fails with VXS_NO_FLOOR, VXS_NOT_LOADED, VXS_INVALID or VXS_NO_MEMORY, and then leaves the field empty.
VXS_API vxs_status vxs_flow_spread(vxs_flow *flow, vxs_search *search, vxs_point target, double within,
                                   const vxs_path_options *options, vxs_error *error);

/// Gives the path from `at`, as `vxs_path_find` would but without a search. If `ahead` is above 0, it may end after
/// that many metres, with VXS_PARTIAL; its first leg is then the way to go, and it takes time by `ahead` alone.
/// Returns VXS_UNREACHABLE outside the field, and VXS_OUT_OF_STEP if what `search` reads is not what the field was
/// spread in, as after an edit: spread it again.
VXS_API vxs_status vxs_flow_follow(const vxs_flow *flow, vxs_search *search, vxs_point at, double ahead,
                                   vxs_path *path);

#ifdef __cplusplus
}
#endif
#endif
