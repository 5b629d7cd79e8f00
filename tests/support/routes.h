// Checking paths against moves, and against Dijkstra's algorithm over the rule.
#ifndef TEST_ROUTES_H
#define TEST_ROUTES_H

#include "support/rule.h"
#include "voxspan/path.h"

/// A search and a query that see what the model holds, for its factions.
typedef struct pathing {
    model plain;
    rule walk;
    vxs_world *world;
    vxs_graph *graph;
    vxs_search *search;
    vxs_query *query;
} pathing;

/// It takes over the model. `runtime` builds the graph.
void pathing_open(pathing *made, model plain, vxs_agent agent, const vxs_runtime *runtime);
void pathing_close(pathing *made);

vxs_status pathing_find(const pathing *made, vxs_point from, vxs_point to, uint32_t flags, vxs_path *path);

/// Checks that the path starts at `from` and that each segment is a move. Returns its length in plan.
double pathing_walk(const pathing *made, vxs_point from, const vxs_path *path);

typedef struct path_tally {
    int reached, unreached, bent;
    double length, shortest;
} path_tally;

/// Checks usual, exact and partial paths to twenty goals from each of some random starts.
void pathing_compare(const pathing *made, rng *random, int starts, path_tally *sums);

#endif
