// Where one body may be, in one state of a world.
//
// Its feet are searched for on the *lattice*: the middles of cells, at whole height steps. If the body fits at every
// lattice point of a box, it fits anywhere between them too.
#ifndef VXSI_SPACE_H
#define VXSI_SPACE_H

#include "collide/ray.h"
#include "voxspan/flight.h"

/// A position whose axes can be counted through.
typedef struct vxsi_feet {
    int64_t at[VXSI_AXES];
} vxsi_feet;

/// Lattice points, from `low` up to but not including `high`.
typedef struct vxsi_lattice_box {
    int32_t low[VXSI_AXES], high[VXSI_AXES];
} vxsi_lattice_box;

/// The options of a flight, in position units.
typedef struct vxsi_flight_rule {
    int64_t radius, height;
    int64_t lowest, highest; // Of the feet.
    uint32_t medium, factions;
} vxsi_flight_rule;

typedef struct vxsi_space {
    vxsi_view view;
    vxsi_flight_rule rule;
    vxsi_extent cells;        // The world's bounds.
    vxsi_feet low, high;      // The limits of the feet, both included,
    vxsi_lattice_box lattice; // and the lattice within them.
    int32_t reach;            // The cells beyond its own that the body enters from a lattice point.
    int32_t tall;             // Its height in steps, rounded up.
    float step;               // A height step, in cells.
    uint64_t key;             // Stands for the static world and the rule, but for its factions.
    uint64_t stamp;           // Stands for all of it. Not 0.
} vxsi_space;

// space.c

/// Returns what is wrong with `options`, or NULL.
const char *vxsi_flight_rule_read(const vxsi_view *view, const vxs_flight_options *options, vxsi_flight_rule *rule);

/// `overlay` may be NULL.
void vxsi_space_make(const vxs_world *world, const vxsi_overlay *overlay, const vxsi_flight_rule *rule,
                     vxsi_space *space);

VXSI_INLINE bool vxsi_feet_from_point(const vxsi_grid *grid, vxs_point point, vxsi_feet *feet) {
    vxsi_position at = {0};
    const bool is_valid = vxsi_position_from_point(grid, point, &at);
    *feet = (vxsi_feet){{at.x, at.y, at.z}};
    return is_valid;
}

VXSI_INLINE bool vxsi_feet_are_equal(const vxsi_feet *a, const vxsi_feet *b) {
    return a->at[VXSI_X] == b->at[VXSI_X] && a->at[VXSI_Y] == b->at[VXSI_Y] && a->at[VXSI_Z] == b->at[VXSI_Z];
}

/// In position units.
VXSI_INLINE int64_t vxsi_lattice_position(int axis, int32_t index) {
    return axis == VXSI_Y ? (int64_t)index * VXSI_STEP_UNITS : vxsi_cell_start(index) + VXSI_CELL_UNITS / 2;
}

/// The last lattice point that is not past a position.
VXSI_INLINE int32_t vxsi_lattice_below(int axis, int64_t units) {
    return axis == VXSI_Y ? (int32_t)(units >> VXSI_STEP_BITS) : vxsi_cell_of(units - VXSI_CELL_UNITS / 2);
}

VXSI_INLINE bool vxsi_space_holds(const vxsi_space *space, const vxsi_feet *feet) {
    bool holds = true;
    for (int axis = 0; axis < VXSI_AXES; axis++)
        holds &= space->low.at[axis] <= feet->at[axis] && feet->at[axis] <= space->high.at[axis];
    return holds;
}

// way.c

/// Sweeps the body between two positions that the space holds. Returns VXS_OK, VXS_UNREACHABLE if it leaves its medium,
/// or else VXS_NOT_LOADED and the first region that is `missing`.
vxs_status vxsi_way_check(const vxsi_space *space, const vxsi_feet *from, const vxsi_feet *to, vxs_region *missing);

VXSI_INLINE bool vxsi_way_is_clear(const vxsi_space *space, const vxsi_feet *from, const vxsi_feet *to) {
    vxs_region missing;
    return vxsi_way_check(space, from, to, &missing) == VXS_OK;
}

#endif
