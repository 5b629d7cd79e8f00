// A flier's parts: its task, the two fronts of its search, and the route that is being smoothed.
#ifndef VXSI_FLIER_H
#define VXSI_FLIER_H

#include "base/heap.h"
#include "flight/atlas.h"
#include "flight/offset.h"

/// A search runs from both ends.
enum { VXSI_FROM, VXSI_TO, VXSI_ENDS };

enum { VXSI_NO_LABEL = INT32_MAX, VXSI_LABEL_LIMIT = 1 << 21 };

/// One way into a box. A box has several if they come in far apart.
typedef struct vxsi_label {
    vxsi_offset at;
    float cost, estimate; // From its own end, and of the whole route.
    uint32_t box;
    uint32_t parent;  // VXSI_NO_LABEL next to an end.
    uint32_t sibling; // The box's label before it, or VXSI_NO_LABEL.
    uint8_t end;
    bool is_open;
} vxsi_label;

typedef struct vxsi_front {
    vxsi_heap heap;
    vxsi_offset origin;
    bool borders_missing; // It has come near a region that is not loaded.
} vxsi_front;

/// A task makes these searches in turn, until one has a route that is known to be good enough.
typedef enum vxsi_pass {
    VXSI_PASS_NONE,    // There is no task.
    VXSI_PASS_LINE,    // The straight line.
    VXSI_PASS_COARSE,  // Only coarse tiles, and no long detour.
    VXSI_PASS_ROUGH,   // The same, but with the next pass's tiles near the ends.
    VXSI_PASS_FULL,    // Coarse tiles only where they hide nothing.
    VXSI_PASS_CAREFUL, // The same, with less haste toward the goal.
} vxsi_pass;

/// Cells from end to end from which a flight is worth coarse tiles round its ends.
enum { VXSI_LONG_SPAN = 4 * VXSI_TILE_SIDE };

/// A side of a box through which the route leaves or enters it, in position units. Or else one point.
typedef struct vxsi_face {
    double low[VXSI_AXES], high[VXSI_AXES];
    int axis; // It is flat along this.
} vxsi_face;

/// A point of the route.
typedef struct vxsi_turn_point {
    vxsi_feet feet;
    uint32_t face; // The one that it was put on.
    // These hold until a point beside it changes.
    bool is_needed;  // The straight line past it is not clear.
    bool is_settled; // It has been moved as far as is worth while.
} vxsi_turn_point;

typedef VXSI_ARRAY(vxsi_turn_point) vxsi_turns;

struct vxs_flier {
    vxs_allocator allocator;
    const vxs_world *world;      // Held.
    const vxsi_overlay *overlay; // Or NULL.
    uint64_t cache_limit;
    vxsi_atlas atlas;
    vxsi_space space;  // As at the latest search.
    bool is_new_world; // Since then.

    vxsi_pass pass;
    vxsi_flight_rule rule;
    vxsi_grid grid; // That of the world which the rule and the ends were read for.
    vxsi_feet ends[VXSI_ENDS];
    uint32_t visited;

    VXSI_ARRAY(vxsi_label) labels;
    vxsi_front fronts[VXSI_ENDS];
    vxsi_box_list near;
    VXSI_ARRAY(vxsi_air_tile *) judged; // The coarse tiles by which grains were chosen.
    float span;                         // Cells from end to end.
    float scale;     // Cells that no route is shorter than: the span, or more once the search has found out.
    int32_t slack;   // Of the pass's tiles.
    float best_cost; // Of the best route so far,
    uint32_t meeting[VXSI_ENDS]; // and its two labels in one box.
    vxs_region missing;          // The nearest to the goal of those that the start's front borders.
    float missing_distance;

    VXSI_ARRAY(vxsi_face) faces;
    vxsi_turns turns, pending;
    vxsi_turns best; // The shortest route of the passes so far.
    VXSI_ARRAY(vxs_point) points;
};

// detail.c

/// For a route of `length` cells. It takes few values, so that flights share their tiles.
int32_t vxsi_slack_choose(const vxsi_space *space, float length);

/// Sets `near` to the boxes past a face on the border of a box's tile. False if there is no memory.
bool vxsi_boxes_list_beyond(vxs_flier *flier, uint32_t box, int face);

/// Sets `near` to the box that an end lies in, or else to those that it may lead into. False if there is no memory.
bool vxsi_boxes_list_near(vxs_flier *flier, const vxsi_feet *feet);

// search.c

/// Starts the pass. Returns VXS_IN_PROGRESS or VXS_NO_MEMORY.
vxs_status vxsi_fronts_begin(vxs_flier *flier);

/// Spends some of `budget`. Returns VXS_OK once they have met, VXS_IN_PROGRESS, VXS_UNREACHABLE, VXS_NOT_LOADED,
/// VXS_TOO_LARGE or VXS_NO_MEMORY.
vxs_status vxsi_fronts_advance(vxs_flier *flier, int64_t *budget);

/// Whether all the boxes that they have reached are still as they were.
bool vxsi_fronts_are_current(const vxs_flier *flier);

/// Cells that no route is much shorter than, once they have met.
float vxsi_fronts_bound(vxs_flier *flier);

// corridor.c

/// Writes the points by which the body gets from an end into a box near it, and returns how many: 1 or 2, or 0 if
/// something is in the way.
int vxsi_box_approach(const vxsi_space *space, const vxsi_feet *end, const vxsi_lattice_box *box, vxsi_feet *way);

/// Sets `faces` from the fronts' meeting. The body can go straight from any point of one to any of the next. False if
/// there is no memory.
bool vxsi_corridor_trace(vxs_flier *flier);

// smooth.c

/// Sets `turns` from `faces`. False if there is no memory.
bool vxsi_route_smooth(vxs_flier *flier);

/// In cells.
double vxsi_turns_length(const vxsi_space *space, const vxsi_turns *turns);

#endif
