// Jump point search over the rectangles.
//
// Of all equally short routes it follows those that take their diagonal steps first. Such a route turns only where it
// is forced to: where a floor beside it cannot be reached by a diagonal from the floor before. That test is made with
// real steps, so it holds on storeys and ledges too. After a step that cannot be taken back, every way is tried.
//
// The points that the scans from a floor find are its fan. For as long as the content stands, a search keeps the fan of
// each jump point, and the jump from each cell of a rectangle's side. So later routes read what the first had to scan.
#ifndef VXSI_EXACT_H
#define VXSI_EXACT_H

#include "nav/waypoint.h"

typedef VXSI_ARRAY(uint32_t) vxsi_search_marks;

/// A heading is a way; or VXSI_WAYS plus a way, for the diagonal between that and the next; or any.
enum { VXSI_ANY_HEADING = 2 * VXSI_WAYS, VXSI_HEADINGS };

enum { VXSI_STRAIGHT_COST = 408, VXSI_DIAGONAL_COST = 577 }; // Their ratio is the square root of two to six places.

/// A floor in a rectangle.
typedef struct vxsi_footing {
    int32_t cell[2];
    uint32_t rect; // VXSI_NONE after a step that is refused.
} vxsi_footing;

typedef struct vxsi_jump_point {
    vxsi_footing at;
    uint32_t mark; // The search's `first_mark` plus the number of its node, if it has one.
} vxsi_jump_point;

/// The way to a point of a fan: diagonally, and then straight.
typedef struct vxsi_spoke {
    uint32_t point;
    uint32_t cost : 28, heading : 4; // That it arrives with.
} vxsi_spoke;

typedef struct vxsi_fan {
    uint32_t first, count;     // Its spokes.
    int16_t least[2], most[2]; // The box round the cells that it has scanned, from its own.
    uint32_t headings;         // A bit for each that it starts with.
} vxsi_fan;

/// Where a straight scan ends that leaves a rectangle from one cell. A rectangle's are listed side by side, after one
/// whose `point` is the rectangle's number.
typedef struct vxsi_exit {
    uint32_t point;
    uint16_t cells;
    uint16_t heading; // Or one of the three below.
} vxsi_exit;

enum { VXSI_DEAD_END = VXSI_HEADINGS, VXSI_UNSCANNED, VXSI_EXITS_OF_RECT };

/// By heading: the fan of a route that arrives so, or VXSI_NONE if it is yet to be scanned.
typedef struct vxsi_point_fans {
    uint32_t fans[VXSI_HEADINGS];
} vxsi_point_fans;

typedef struct vxsi_exact_node {
    uint64_t cost;
    vxsi_footing at;
    uint32_t point;  // VXSI_NONE at a source,
    uint32_t parent; // and then this is the source's number.
    uint32_t heading;
} vxsi_exact_node;

/// All zero is ready.
typedef struct vxsi_exact {
    VXSI_ARRAY(vxsi_jump_point) points;
    VXSI_ARRAY(vxsi_point_fans) point_fans;
    VXSI_ARRAY(uint32_t) table; // A hash table of the points.
    VXSI_ARRAY(vxsi_fan) fans;
    VXSI_ARRAY(vxsi_spoke) spokes;
    VXSI_ARRAY(vxsi_exit) exits;
    vxsi_search_marks first_exits; // By rectangle. One counts only if what it leads to names that rectangle.
    uint64_t content;              // That those are right for.
    VXSI_ARRAY(vxsi_exact_node) nodes;
    uint32_t first_mark;
    uint32_t last; // The node from which the route goes to the goal, once that is known.
} vxsi_exact;

/// On open ground.
VXSI_INLINE uint64_t vxsi_grid_cost(vxsi_footing from, vxsi_footing to) {
    const int32_t x = __builtin_abs(to.cell[0] - from.cell[0]), z = __builtin_abs(to.cell[1] - from.cell[1]);
    return (uint64_t)vxsi_max(x, z) * VXSI_STRAIGHT_COST +
           (uint64_t)vxsi_min(x, z) * (VXSI_DIAGONAL_COST - VXSI_STRAIGHT_COST);
}

// exact_scan.c

/// Scans from a floor that a route comes to with a heading, and appends the spokes. False if there is no memory.
bool vxsi_fan_scan(const vxs_graph *graph, vxsi_exact *exact, vxsi_footing from, uint32_t heading, vxsi_fan *fan);

/// Where so many steps with one heading lead.
vxsi_footing vxsi_footing_advance(const vxs_graph *graph, vxsi_footing at, uint32_t heading, int32_t steps);

// exact.c

/// Starts from the sources, which reach the errand's goal. False if there is no memory.
bool vxsi_exact_begin(vxs_search *search);

/// Appends the shortest 8-connected route. Returns VXS_OK, VXS_UNREACHABLE, VXS_IN_PROGRESS or VXS_NO_MEMORY.
vxs_status vxsi_exact_go_on(vxs_search *search);

void vxsi_exact_release(const vxs_allocator *allocator, vxsi_exact *exact);

#endif
