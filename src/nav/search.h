// One thread's working memory, and the stages of finding a path.
#ifndef VXSI_SEARCH_H
#define VXSI_SEARCH_H

#include "base/heap.h"
#include "nav/lens.h"

/// A point of a route.
typedef struct vxsi_waypoint {
    vxsi_spot spot;
    uint32_t rect; // VXSI_NONE on a floor that is in no rectangle,
    int32_t top;   // and then this is set; else it may be VXSI_ABYSS, for not looked up yet.
    vxsi_corner corner;
} vxsi_waypoint;

typedef VXSI_ARRAY(vxsi_waypoint) vxsi_route;

/// A floor that a search cell by cell has reached.
typedef struct vxsi_cell_node {
    vxsi_floor floor;
    uint32_t parent;
    uint32_t rect; // Set by vxsi_escape_find alone.
    uint64_t cost;
} vxsi_cell_node;

/// A rectangle that the search has reached, and where. Lengths are in cells, and places are relative to the goal.
typedef struct vxsi_rect_node {
    uint32_t rect;
    uint32_t parent; // VXSI_NONE at a source,
    uint32_t portal; // and then this is the source's number, not that of a portal among the parent's.
    float cost;
    float estimate; // Of the whole route, if the rest were straight.
    float bound;    // On the rest, from the landmarks.
    float at[2];
} vxsi_rect_node;

/// Where the route may join the graph.
typedef struct vxsi_outset {
    vxsi_spot spot;
    uint32_t rect;
    uint32_t cell_node; // The end of the escape that leads here, or VXSI_NONE.
    float cost;
} vxsi_outset;

/// A line that a route must cross, as seen when heading through it.
typedef struct vxsi_sill {
    vxsi_spot left, right;
    uint32_t rect;
    uint8_t left_corner, right_corner; // Each a vxsi_corner.
    bool is_pinned;                    // It is one point, and the route turns there whatever follows.
} vxsi_sill;

enum { VXSI_FIRST_MARK = 2 };

/// A sheet that a flood has reached, and its tile.
typedef struct vxsi_sheet_node {
    uint32_t sheet;
    int32_t x, z;
    bool is_behind; // It reaches the goal, rather than the start it.
} vxsi_sheet_node;

typedef VXSI_ARRAY(uint32_t) vxsi_search_marks;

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
    uint32_t visited;
};

VXSI_INLINE vxsi_spot vxsi_cell_centre(int32_t x, int32_t z) {
    return (vxsi_spot){vxsi_cell_start(x) + VXSI_CELL_UNITS / 2, vxsi_cell_start(z) + VXSI_CELL_UNITS / 2};
}

/// Above zero if `b` is to the right of `a`, seen from `apex` with x east and z south. The products may wrap on a
/// very long straight, but their difference is bounded by the corridor's width, and comes out right.
VXSI_INLINE int64_t vxsi_turn(vxsi_spot apex, vxsi_spot a, vxsi_spot b) {
    return (int64_t)((uint64_t)(a.x - apex.x) * (uint64_t)(b.z - apex.z) -
                     (uint64_t)(a.z - apex.z) * (uint64_t)(b.x - apex.x));
}

/// In cells.
VXSI_INLINE float vxsi_distance_between(vxsi_spot a, vxsi_spot b) {
    return vxsi_length_of((float)(a.x - b.x), (float)(a.z - b.z)) / VXSI_CELL_UNITS;
}

/// In cells, in plan.
VXSI_INLINE float vxsi_route_length(const vxsi_route *route) {
    float length = 0;
    for (size_t index = 1; index < route->count; index++)
        length += vxsi_distance_between(route->items[index - 1].spot, route->items[index].spot);
    return length;
}

/// Where the shortest way from (across, along) to a goal at the origin meets a portal on `line`, between `low` and
/// `high`. A goal on this side of the line is mirrored in it.
VXSI_INLINE float vxsi_entry_find(float across, float along, float line, float low, float high) {
    const float before = __builtin_fabsf(line - across), after = __builtin_fabsf(line);
    float entry = along * after / (before + after + 1e-6F);
    entry = entry > low ? entry : low;
    return entry < high ? entry : high;
}

/// Appends a waypoint, unless the latest is at that spot. False if there is no memory.
VXSI_INLINE bool vxsi_waypoint_add(vxs_search *search, vxsi_waypoint waypoint) {
    if (search->waypoints.count) {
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

vxsi_floor vxsi_waypoint_floor(const vxs_graph *graph, const vxsi_waypoint *waypoint);

// search.c

/// Makes `marks` at least so long, with zeros. False if there is no memory.
bool vxsi_marks_extend(const vxs_allocator *allocator, vxsi_search_marks *marks, size_t count);

/// Reads a call's options, and turns the lens. Returns NULL, or what is wrong.
const char *vxsi_search_begin(vxs_search *search, const vxs_path_options *given, vxs_path_options *options);

// route.c

/// One end of a path, on its floor. A goal in a region that is not loaded has only a place and a height.
typedef struct vxsi_path_end {
    vxsi_waypoint waypoint;
    vxsi_floor floor;
} vxsi_path_end;

/// Fills the waypoints, and returns what vxs_path_find does. `missing` is set for VXS_NOT_LOADED.
vxs_status vxsi_route_find(vxs_search *search, const vxsi_path_end *start, const vxsi_path_end *goal, uint32_t flags,
                           vxs_region *missing);

// cells.c: searches floor by floor, over the movement rule itself.

/// From a floor that is in no rectangle, visits all such floors that it leads to, and makes a source of each first
/// floor in a rectangle. False if there is no memory.
bool vxsi_escape_find(vxs_search *search, const vxsi_floor *start);

/// The shortest 8-connected route. Gives its last node, or VXSI_NONE. False if there is no memory.
bool vxsi_exact_find(vxs_search *search, const vxsi_floor *start, const vxsi_floor *goal, uint32_t *last);

/// The node of a floor in the latest of those searches, or VXSI_NONE.
uint32_t vxsi_cell_node_find(const vxs_search *search, const vxsi_floor *floor);

/// Appends the centres of the cells where the route to a node starts, turns and ends. False if there is no memory.
bool vxsi_cell_route_add(vxs_search *search, uint32_t last);

// reach.c, flood.c and missing.c: what can be reached, without a search of the rectangles.

/// Whether the sources lead to a rectangle: VXS_OK, VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_goal_reach(vxs_search *search, uint32_t rect);

/// Marks all that the sources lead to. False if there is no memory.
bool vxsi_sources_reach_all(vxs_search *search);

/// The spot nearest `goal` among what is marked and, if `escaped`, the floors of the escape.
vxsi_waypoint vxsi_nearest_reached(const vxs_search *search, bool escaped, vxsi_position goal);

/// As vxsi_goal_reach, but by the sheets.
vxs_status vxsi_flood_between(vxs_search *search, uint32_t goal);

/// Makes a node of each sheet that the sources lead to, and of each that leads to a rectangle, which may be VXSI_NONE.
/// False if there is no memory.
bool vxsi_flood_all(vxs_search *search, uint32_t goal);

/// Whether the latest flood came to a sheet from the sources.
bool vxsi_sheet_is_reached(const vxs_search *search, uint32_t sheet);

/// For a goal that the sources do not reach: VXS_NOT_LOADED, with the region on their edge that is nearest it, if a
/// route may lie beyond; else VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_missing_find(vxs_search *search, bool escaped, const vxsi_waypoint *goal, vxs_region *missing);

// corridor.c, funnel.c, straighten.c and trace.c: the usual route.

typedef struct vxsi_corridor {
    float trust;       // Landmarks are used if they put the route under so many cells. Set to 0 if they were not.
    bool is_reachable; // Known to be. Only a search with mends asks, and it sets this once it knows.
    uint32_t last;     // Gets the goal's node.
} vxsi_corridor;

/// A* from the sources, of which there are some. Without mends they must reach the goal.
/// Returns VXS_OK, VXS_UNREACHABLE or VXS_NO_MEMORY.
vxs_status vxsi_corridor_find(vxs_search *search, const vxsi_waypoint *goal, vxsi_corridor *corridor);

/// Forgets the nodes and marks of the last search over rectangles.
void vxsi_rect_nodes_reset(vxs_search *search);

/// A closer search for a route under `limit` cells. Gives the goal's node, or VXSI_NONE. False if there is no memory.
bool vxsi_rival_find(vxs_search *search, const vxsi_waypoint *goal, float limit, uint32_t *last);

/// Appends the taut route through the corridor that ends at a node, to `goal`. The latest waypoint must be in the
/// corridor's first rectangle. False if there is no memory.
bool vxsi_funnel_add(vxs_search *search, uint32_t last, const vxsi_waypoint *goal);

/// Replaces the waypoints by a route as short or shorter. False if there is no memory.
bool vxsi_route_straighten(vxs_search *search);

/// Whether a line is short enough for its products to fit 64 bits.
VXSI_INLINE bool vxsi_line_is_followable(vxsi_spot from, vxsi_spot to) {
    return (vxsi_abs64(to.x - from.x) | vxsi_abs64(to.z - from.z)) < (int64_t)1 << 30;
}

/// The rectangle in which a move from a waypoint in one arrives, or VXSI_NONE. The line must be followable.
uint32_t vxsi_line_follow(const vxs_graph *graph, const vxsi_waypoint *from, vxsi_spot to, bool enters_slivers);

/// Whether a move from one waypoint arrives on the floor of the other.
bool vxsi_line_is_open(const vxs_graph *graph, const vxsi_waypoint *from, const vxsi_waypoint *to);

#endif
