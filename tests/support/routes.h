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

/// An instance with the graph, which the search and the query then read.
vxs_instance *pathing_open_instance(const pathing *made);

vxs_status pathing_find(const pathing *made, vxs_point from, vxs_point to, uint32_t flags, vxs_path *path);

/// Checks that the path starts at `from`, and that each walk or drop is a move. Returns their length in plan.
double pathing_walk(const pathing *made, vxs_point from, const vxs_path *path);

/// How many worlds a property test takes: `usual`, or VOXSPAN_TEST_WORLDS.
uint64_t count_worlds(uint64_t usual);

/// Level ground at 0, of so many cells from the origin.
model flat_model(int32_t width, int32_t depth);

vxs_object add_box(vxs_instance *instance, uint32_t role, vxs_point min, vxs_point max);

typedef struct path_tally {
    int reached, unreached, bent;
    double length, shortest;
} path_tally;

/// Checks usual, exact and partial paths to twenty goals from each of some random starts.
void pathing_compare(const pathing *made, rng *random, int starts, path_tally *sums);

#endif
