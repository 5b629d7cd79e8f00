// A move to a neighbouring cell that does not glide is mostly beside a wall, or on a region's border. This is vxsi_walk
// cut down to such a move: one or two plain strides, and walls that a glance settles.
#ifndef VXSI_CREEP_H
#define VXSI_CREEP_H

#include "collide/glance.h"
#include "collide/glide.h"
#include "collide/walk.h"

typedef enum vxsi_verdict { VXSI_ARRIVES, VXSI_STOPS, VXSI_UNDECIDED } vxsi_verdict;

/// Where a point is that is known to be in range.
VXSI_INLINE vxsi_spot vxsi_spot_of(const vxsi_grid *grid, const vxs_point *point) {
    vxsi_spot spot;
    vxsi_plan_from_metres(grid, point->x, &spot.x);
    vxsi_plan_from_metres(grid, point->z, &spot.z);
    return spot;
}

/// For a move to a diagonal neighbour: below zero if it crosses the grid line of x first, and zero at the corner.
VXSI_INLINE int64_t vxsi_crossing_order(vxsi_spot from, vxsi_spot to) {
    const int64_t x = (vxsi_max64(from.x, to.x) & -VXSI_CELL_UNITS) - from.x;
    const int64_t z = (vxsi_max64(from.z, to.z) & -VXSI_CELL_UNITS) - from.z;
    return vxsi_abs64(x * (to.z - from.z)) - vxsi_abs64(z * (to.x - from.x));
}

/// Moves `floor` one cell by (way_x, way_z), and one more if that is not yet the goal's.
VXSI_INLINE vxsi_verdict vxsi_creep_along(const vxsi_view *view, const vxsi_walker *walker, int32_t way_x,
                                          int32_t way_z, int32_t goal_x, int32_t goal_z, vxsi_floor *floor) {
    // The square of a calm start holds the cells behind both steps, so no wall there excuses either.
    const bool has_no_excuse = vxsi_traits_calm(floor->gap.traits) >= walker->calm;
    for (; way_x | way_z; way_x = goal_x - floor->x, way_z = goal_z - floor->z) {
        const int32_t x = floor->x + way_x, z = floor->z + way_z;
        const vxsi_floor next = {x, z, vxsi_view_gap(view, x, z, floor->gap.top + walker->height)};
        if (VXSI_UNLIKELY(!vxsi_is_plain_stride(view, walker, floor->gap, next.gap)))
            return VXSI_UNDECIDED;
        if (vxsi_traits_calm(next.gap.traits) < walker->calm) {
            const bool leaves_calm = vxsi_traits_calm(floor->gap.traits) >= walker->calm;
            const vxsi_sighting seen = vxsi_glance(view, walker, &next, way_x, way_z, leaves_calm);
            if (seen != VXSI_NO_WALL)
                return seen == VXSI_A_WALL && has_no_excuse ? VXSI_STOPS : VXSI_UNDECIDED;
        }
        *floor = next;
    }
    return VXSI_ARRIVES;
}

/// `last` is what vxsi_glide left there. Unless the move is undecided, `floor` gets the top where it ends.
VXSI_INLINE vxsi_verdict vxsi_creep(const vxsi_view *view, const vxsi_walker *walker, const vxsi_glider *glider,
                                    const vxs_point *from, const vxs_point *to, vxsi_top last, vxsi_floor *floor) {
    const vxsi_course course = vxsi_course_make(&view->grid, glider, from, to);
    const int32_t goal_x = (int32_t)course.goal, goal_z = (int32_t)(course.goal >> 32);
    const uint32_t across = (uint32_t)course.offset - (VXSI_GLIDE_CELLS - 1);
    const uint32_t down = (uint32_t)(course.offset >> 32) - (VXSI_GLIDE_CELLS - 1);
    const uint32_t lifted = ((uint32_t)goal_x + VXSI_CELL_LIMIT) | ((uint32_t)goal_z + VXSI_CELL_LIMIT);
    int32_t height;
    if (across > 2 || down > 2 || lifted >= 2 * VXSI_CELL_LIMIT || !vxsi_rough_height(&view->grid, from->y, &height))
        return VXSI_UNDECIDED;
    int32_t way_x = (int32_t)across - 1, way_z = (int32_t)down - 1;
    *floor = (vxsi_floor){.x = goal_x - way_x, .z = goal_z - way_z};
    if (way_x & way_z) {
        const int64_t order = vxsi_crossing_order(vxsi_spot_of(&view->grid, from), vxsi_spot_of(&view->grid, to));
        if (VXSI_UNLIKELY(order == 0))
            return VXSI_UNDECIDED;
        way_x &= (int32_t)(order >> 63);
        way_z &= ~(int32_t)(order >> 63);
        // A calm goal leaves only the walls round the cell between unknown.
        const uint32_t calm = walker->calm ? walker->calm : 1;
        if (vxsi_traits_calm(last.traits) >= calm &&
            vxsi_traits_calm(
                vxsi_view_gap(view, floor->x + way_x, floor->z + way_z, last.top + walker->height).traits) >= calm) {
            floor->gap = (vxsi_gap){.top = last.top, .traits = last.traits};
            return VXSI_ARRIVES;
        }
    }
    floor->gap = vxsi_view_gap(view, floor->x, floor->z, height + walker->near);
    if (VXSI_UNLIKELY(__builtin_abs(floor->gap.top - height) >= walker->near ||
                      !vxsi_is_floor(view, walker, floor->gap)))
        return VXSI_UNDECIDED;
    return vxsi_creep_along(view, walker, way_x, way_z, goal_x, goal_z, floor);
}

#endif
