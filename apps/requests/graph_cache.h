// The graphs of the agents that asked for paths most recently, each built on first use.
#ifndef REQUESTS_GRAPH_CACHE_H
#define REQUESTS_GRAPH_CACHE_H

#include "voxspan/path.h"

enum { GRAPH_CACHE_SIZE = 8 };

typedef struct cached_graph {
    vxs_agent agent;
    vxs_graph *graph;
    vxs_search *search;
} cached_graph;

/// Set `world` and `runtime`, and leave the rest zero.
typedef struct graph_cache {
    const vxs_world *world;
    const vxs_runtime *runtime;
    cached_graph entries[GRAPH_CACHE_SIZE]; ///< The most recently used first.
    size_t count;
} graph_cache;

/// A search of `agent`'s graph, good until the next call. After a failure the cache is as it was.
vxs_status graph_cache_get(graph_cache *cache, const vxs_agent *agent, vxs_search **search, vxs_error *error);
void graph_cache_clear(graph_cache *cache);

#endif
