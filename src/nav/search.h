// One thread's working memory, and the stages of finding a path.
#ifndef VXSI_SEARCH_H
#define VXSI_SEARCH_H

#include "base/heap.h"
#include "nav/errand.h"
#include "nav/exact.h"
#include "nav/funnel.h"
#include "nav/quest.h"

/// A floor that a search cell by cell has reached.
typedef struct vxsi_cell_node {
    vxsi_floor floor;
    uint32_t parent;
    uint32_t rect;
    double cost; // Cells.
    uint32_t by;
} vxsi_cell_node;

/// A rectangle that the search has reached, and where. Lengths are in cells, and places are relative to the goal.
typedef struct vxsi_rect_node {
    uint32_t rect;
    uint32_t parent; // VXSI_NONE at a source,
    uint32_t portal; // and then this is the source's number, not that of a portal among the parent's.
    float cost;
    float estimate; // Of the whole route, if the rest were straight.
    float bound;    // On the rest, from the landmarks.
    vxsi_flat at;
} vxsi_rect_node;

/// Where the route may join the graph.
typedef struct vxsi_outset {
    vxsi_spot spot;
    uint32_t rect;
    uint32_t cell_node; // The end of the escape that leads here, or VXSI_NONE.
    float cost;
} vxsi_outset;

enum { VXSI_FIRST_MARK = 2 };

/// A sheet that a flood has reached, and its tile.
typedef struct vxsi_sheet_node {
    uint32_t sheet;
    int32_t x, z;
    bool is_behind; // It reaches the goal, rather than the start it.
} vxsi_sheet_node;

/// A rectangle that random points may fall in.
typedef struct vxsi_lot {
    uint32_t rect;
    bool is_settled, is_reached;
    uint64_t area; // Position units, squared: of it and all before it.
} vxsi_lot;

struct vxs_search {
    vxs_graph graph[1];      // A lens, which each call turns to the state.
    const vxs_graph *shared; // Held.
    const vxsi_state *state; // NULL for the static world.
    const vxs_allocator *allocator;
    vxsi_heap heap;
    VXSI_ARRAY(vxsi_outset) sources;
    VXSI_ARRAY(vxsi_rect_node) rect_nodes;
    // By rectangle: `first_mark` plus twice its node's number, plus one once it is expanded. Lower marks are those of
    // earlier searches, so nothing is cleared between them.
    vxsi_search_marks marks;
    uint32_t first_mark;
    VXSI_ARRAY(vxsi_cell_node) cell_nodes;
    VXSI_ARRAY(uint32_t) cell_table; // A hash table of `cell_nodes`.
    uint32_t *reached;               // The components that the sources lead to, in a list
    bool *is_reached;                // and as a set.
    uint32_t reached_count;
    vxsi_search_marks sheet_marks; // `flood_mark` and a bit for each side that has reached it. Lower ones are old.
    uint32_t flood_mark;
    VXSI_ARRAY(vxsi_sheet_node) sheet_nodes;
    vxsi_heap fronts[2];
    VXSI_ARRAY(vxsi_sill) sills;
    vxsi_route waypoints, spare_route, first_route;
    VXSI_ARRAY(vxs_point) points;
    VXSI_ARRAY(vxs_leg) legs;
    uint32_t visited, limit; // It is left off once the first comes to the second.
    bool is_rich;            // Floods heed hops and exclusions.
    vxsi_errand errand;
    vxsi_prices prices;
    vxsi_quest quest;
    vxsi_exact exact;
    vxsi_hops hops;                      // The latest that were listed.
    VXSI_ARRAY(uint32_t) targets, chain; // Rectangles that would do as a goal; and the nodes of a route.
    VXSI_ARRAY(vxsi_lot) lots;
    vxsi_search_marks areas; // By sheet; see areas.h. Empty until they are asked for.
    uint64_t areas_content;  // The vxsi_search_content that they are of.
    vxs_query real;          // Reads the spans as they are, which a swimmer's lens does not.
    vxsi_overlay floated;    // What such a lens reads of an instance.
};

VXSI_INLINE vxs_status vxsi_errand_refuse(vxs_search *search, vxs_status status, const char *reason) {
    search->errand.reason = reason;
    return status;
}

/// The instance's links and gates on links; perhaps NULL.
VXSI_INLINE const vxsi_link_set *vxsi_search_links(const vxs_search *search) {
    return search->state ? search->state->overlay.links : NULL;
}

VXSI_INLINE bool vxsi_search_has_links(const vxs_search *search) {
    const vxsi_link_set *own = vxsi_search_links(search);
    return search->graph->links || (own && own->end_count);
}

VXSI_INLINE bool vxsi_search_has_jumps(const vxs_search *search) {
    return search->graph->leap.reach && __builtin_isfinite(search->prices.jump);
}

VXSI_INLINE bool vxsi_search_has_hops(const vxs_search *search) {
    return vxsi_search_has_links(search) || vxsi_search_has_jumps(search);
}

/// Whether the graph's components may be wrong about what can be reached.
VXSI_INLINE bool vxsi_search_needs_flood(const vxs_search *search) {
    return search->graph->mends || (search->is_rich && (search->prices.excludes || vxsi_search_has_hops(search)));
}

/// Metres, squared, from a goal to the nearest height in [low, high] over a spot.
VXSI_INLINE double vxsi_goal_distance(const vxs_search *search, const vxsi_path_end *goal, vxsi_spot spot, int32_t low,
                                      int32_t high) {
    const vxsi_grid *grid = &search->graph->view.grid;
    const vxsi_spot to = goal->waypoint.spot;
    const int64_t height = vxsi_clamp64(goal->y, (int64_t)low * VXSI_STEP_UNITS, (int64_t)high * VXSI_STEP_UNITS);
    const double x = (double)(spot.x - to.x) * grid->plan_unit, z = (double)(spot.z - to.z) * grid->plan_unit;
    const double y = (double)(height - goal->y) * grid->rise_unit;
    return x * x + y * y + z * z;
}

/// Appends a waypoint, unless steps lead to it from that very spot. False if there is no memory.
VXSI_INLINE bool vxsi_waypoint_add(vxs_search *search, vxsi_waypoint waypoint) {
    if (search->waypoints.count && !waypoint.by) {
        vxsi_spot latest = search->waypoints.items[search->waypoints.count - 1].spot;
        if (latest.x == waypoint.spot.x && latest.z == waypoint.spot.z)
            return true;
    }
    return vxsi_array_push(search->allocator, &search->waypoints, waypoint);
}

/// `from` must not be empty. Routes are copied, never swapped, so that each keeps the room that it has grown to need.
VXSI_INLINE bool vxsi_route_copy(const vxs_search *search, const vxsi_route *from, vxsi_route *to) {
    if (!vxsi_array_reserve(search->allocator, to, from->count))
        return false;
    memcpy(to->items, from->items, from->count * sizeof *from->items);
    to->count = from->count;
    return true;
}

// search.c

/// Makes `marks` at least so long, with zeros. False if there is no memory.
bool vxsi_marks_extend(const vxs_allocator *allocator, vxsi_search_marks *marks, size_t count);

/// Turns the lens to the state, for the errand's factions. Returns NULL, or what is wrong.
const char *vxsi_search_turn(vxs_search *search);

/// Stands for all that decides where this search's agent can go.
uint64_t vxsi_search_stamp(const vxs_search *search);

/// Stands for that, and for the numbers of the rectangles and the links.
uint64_t vxsi_search_content(const vxs_search *search);

// route.c and path.c

/// Sets out on an errand whose ends are found, or goes on with it. Returns VXS_IN_PROGRESS, or what vxs_path_find does,
/// and then has the waypoints if there is a path.
vxs_status vxsi_route_find(vxs_search *search);

/// Ends the errand, and describes what it came to. Returns `status`, or VXS_NO_MEMORY.
vxs_status vxsi_path_write(vxs_search *search, vxs_status status, vxs_path *path);

/// As vxs_path_check, whatever the path's stamp, once the errand is read.
vxs_status vxsi_path_retrace(vxs_search *search, vxs_path *path);

// hops.c

/// The most cells along an axis that the end of a link moves to get clear of walls.
VXSI_INLINE int32_t vxsi_link_slack(const vxs_graph *graph) {
    return 2 * graph->walker.reach + 2;
}

/// The floor that stands for a place, such as the end of a link: one in a rectangle, on it or close by. False if none
/// is.
bool vxsi_foothold_find(const vxs_graph *graph, vxsi_position at, vxsi_waypoint *found);

const char *vxsi_link_name(const vxs_search *search, uint32_t by);

/// Hears of one way along a link, and its cost in cells. Returns false to hear of no more.
typedef bool vxsi_link_visitor(void *data, vxsi_position from, vxsi_position to, float cost);

/// Visits those that the query may take, whether or not they have floors. False if a visit returned false.
bool vxsi_links_visit(const vxs_search *search, vxsi_link_visitor *visit, void *data);

/// Lists the hops that start on a sheet within `cells`, or that end there. False if there is no memory.
bool vxsi_hops_list(vxs_search *search, vxsi_extent cells, uint32_t sheet, bool is_backward);

// cells.c: searches floor by floor, over the movement rule itself.

/// From a floor that is in no rectangle, visits all such floors that it leads to, and makes a source of each first
/// floor in a rectangle. False if there is no memory.
bool vxsi_escape_find(vxs_search *search, const vxsi_floor *start);

/// Starts on the cheapest 8-connected route, with costs and hops, by the quest's aims. False if there is no memory.
bool vxsi_cells_begin(vxs_search *search);

/// Appends it to the waypoints. Returns VXS_OK, VXS_UNREACHABLE, VXS_IN_PROGRESS or VXS_NO_MEMORY.
vxs_status vxsi_cells_go_on(vxs_search *search);

/// The node of a floor in the latest of those searches, or VXSI_NONE.
uint32_t vxsi_cell_node_find(const vxs_search *search, const vxsi_floor *floor);

/// Appends the centres of the cells where the route to a node starts, turns and ends. False if there is no memory.
bool vxsi_cell_route_add(vxs_search *search, uint32_t last);

// reach.c, flood.c and missing.c: what can be reached, without a search of the rectangles.

/// Lists the rectangles in which a route may end as the targets. False if there is no memory.
bool vxsi_targets_list(vxs_search *search);

/// Whether the sources lead to any of those: VXS_OK, VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_goals_reach(vxs_search *search);

/// Marks all that the sources lead to. False if there is no memory.
bool vxsi_sources_reach_all(vxs_search *search);
bool vxsi_rect_is_reached(const vxs_search *search, const vxsi_rect *rect);

/// The spot nearest `goal` among what is marked and the floors of the start's escape, if it had one.
vxsi_waypoint vxsi_nearest_reached(const vxs_search *search, const vxsi_path_end *goal);

/// Whether the sources lead to a target, by the sheets: VXS_OK, VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_flood_between(vxs_search *search);

/// Makes a node of each sheet that the sources lead to without leaving `tiles`, and of each that leads to a target.
/// False if there is no memory.
bool vxsi_flood_all(vxs_search *search, vxsi_extent tiles);

#define VXSI_EVERYWHERE ((vxsi_extent){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX})

/// Whether the latest flood came to a sheet: from the sources, or back from the targets.
bool vxsi_sheet_is_reached(const vxs_search *search, uint32_t sheet, bool is_behind);

/// For goals that the sources do not reach: VXS_NOT_LOADED, with the errand's region, if a route may lie in one that is
/// not loaded; else VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_missing_find(vxs_search *search);

// corridor.c, funnel.c and straighten.c: the usual route.

/// A* from the sources, of which there are some. Without mends they must reach the goal.
/// Returns VXS_OK, VXS_UNREACHABLE, VXS_IN_PROGRESS or VXS_NO_MEMORY.
vxs_status vxsi_corridor_find(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor);

/// Forgets the nodes and marks of the last search over rectangles.
void vxsi_rect_nodes_reset(vxs_search *search);

/// A closer search for a route under `limit` cells. Gives the goal's node, or VXSI_NONE. False if there is no memory.
bool vxsi_rival_find(vxs_search *search, const vxsi_waypoint *goal, float limit, uint32_t *last);

/// Appends the taut route through the corridor from one node to a later one, to `goal`. The latest waypoint must be in
/// the first one's rectangle. False if there is no memory.
bool vxsi_funnel_add(vxs_search *search, uint32_t first, uint32_t last, const vxsi_waypoint *goal);

/// Replaces the waypoints by a route that costs no more. False if there is no memory.
bool vxsi_route_straighten(vxs_search *search);

#endif
