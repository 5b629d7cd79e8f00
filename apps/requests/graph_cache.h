// The graphs of the agents that asked for paths most recently, each built on first use.
#ifndef REQUESTS_GRAPH_CACHE_H
#define REQUESTS_GRAPH_CACHE_H

#include "requests/instances.h"
#include "voxspan/path.h"

enum { GRAPH_CACHE_SIZE = 8 };

typedef struct cached_graph {
    vxs_agent agent;
    vxs_abilities can;
    vxs_graph *graph;
    vxs_search *search;
} cached_graph;

/// Set `world`, `runtime` and `instances`, and leave the rest zero.
typedef struct graph_cache {
    const vxs_world *world;
    const vxs_runtime *runtime;
    const instance_table *instances;        ///< A graph that is dropped is taken from them too. May be NULL.
    cached_graph entries[GRAPH_CACHE_SIZE]; ///< The most recently used first.
    size_t count;
    size_t limit;   ///< 0 means GRAPH_CACHE_SIZE.
    bool keeps_all; ///< Once it is full, it makes room only for the default agent.
} graph_cache;

/// A search of `agent`'s graph in `instance`, which may be NULL. It is good until the next call.
vxs_status graph_cache_get(graph_cache *cache, const vxs_agent *agent, const vxs_abilities *can, vxs_instance *instance,
                           vxs_search **search, vxs_error *error);
void graph_cache_clear(graph_cache *cache);

#endif
