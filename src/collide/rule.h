// The movement rule, as docs/rules.md states it. Moves and paths both come from the functions here.
#ifndef VXSI_RULE_H
#define VXSI_RULE_H

#include "collide/gate.h"

/// Bit 0 is the axis and bit 1 the sign, so `way ^ 2` is the opposite, and `way ^ 1` and `way ^ 3` are the sides.
enum { VXSI_EAST, VXSI_SOUTH, VXSI_WEST, VXSI_NORTH, VXSI_WAYS };

VXSI_INLINE int32_t vxsi_way_x(uint32_t way) {
    return (1 - (int32_t)way) & ((int32_t)(way & 1) - 1);
}

VXSI_INLINE int32_t vxsi_way_z(uint32_t way) {
    return (2 - (int32_t)way) & -(int32_t)(way & 1);
}

/// A floor, and its cell.
typedef struct vxsi_floor {
    int32_t x, z;
    vxsi_gap gap;
} vxsi_floor;

/// What a step meets, walls nearby aside.
typedef enum vxsi_stride {
    VXSI_WALKS, // A floor that is no lower than the agent could climb back from.
    VXSI_FALLS, // A lower one.
    VXSI_EDGE,  // A refusal that is no wall: a void, a drop too deep, a slope too steep.
    VXSI_WALL,
} vxsi_stride;

VXSI_INLINE bool vxsi_is_footing(const vxsi_view *view, const vxsi_walker *walker, uint32_t traits) {
    return vxsi_traits_flattest_slope(traits) <= walker->slope &&
           !(walker->avoid && walker->avoid & vxsi_view_material_flags(view, vxsi_traits_material(traits)));
}

VXSI_INLINE bool vxsi_is_floor(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap gap) {
    return gap.ceiling - walker->height >= gap.top && vxsi_is_footing(view, walker, gap.traits);
}

/// Takes spans from `column` up to its next floor. False if there is none.
VXSI_INLINE bool vxsi_column_take_floor(const vxsi_view *view, const vxsi_walker *walker, vxsi_column *column,
                                        vxsi_gap *gap) {
    while (vxsi_column_bottom(column) != VXSI_SKY) {
        vxsi_span span = vxsi_column_take(column);
        *gap = (vxsi_gap){span.top, vxsi_column_bottom(column), span.traits};
        if (vxsi_is_floor(view, walker, *gap))
            return true;
    }
    return false;
}

/// Whether a body fits through from one gap to the other, and could stand there.
VXSI_INLINE bool vxsi_gaps_join(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, vxsi_gap to) {
    return vxsi_min(from.ceiling, to.ceiling) - walker->height >= vxsi_max(from.top, to.top) &&
           vxsi_is_footing(view, walker, to.traits);
}

/// Whether two floors in neighbouring cells are so nearly level that the stride walks either way, whatever else is
/// there.
VXSI_INLINE bool vxsi_floors_are_level(const vxsi_walker *walker, vxsi_gap a, vxsi_gap b) {
    int32_t low = vxsi_min(a.top, b.top), high = vxsi_max(a.top, b.top);
    return high - low <= vxsi_min(walker->level_fall, walker->height) &&
           vxsi_min(a.ceiling, b.ceiling) - walker->height >= high;
}

/// The rest of vxsi_stride_to, for all but a plain step. `to` holds the gap in front of the body's head.
vxsi_stride vxsi_stride_unevenly(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, int32_t x, int32_t z,
                                 vxsi_gap *to);

/// Whether a stride walks with no need of a ramp.
VXSI_INLINE bool vxsi_is_plain_stride(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, vxsi_gap to) {
    return (uint32_t)(to.top - from.top + walker->level_fall) <= (uint32_t)(walker->climb + walker->level_fall) &&
           vxsi_gaps_join(view, walker, from, to);
}

/// One step from a floor to the neighbouring cell (x, z). `to` holds the gap there in front of the body's head.
VXSI_INLINE vxsi_stride vxsi_stride_into(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, int32_t x,
                                         int32_t z, vxsi_gap *to) {
    if (VXSI_LIKELY(vxsi_is_plain_stride(view, walker, from, *to)))
        return VXSI_WALKS;
    if (to->top - from.top > walker->rise)
        return VXSI_WALL;
    vxsi_gap found = *to; // A copy, so that the caller's stays in registers.
    vxsi_stride stride = vxsi_stride_unevenly(view, walker, from, x, z, &found);
    *to = found;
    return stride;
}

/// The same where the cell's column is at hand.
VXSI_INLINE vxsi_stride vxsi_stride_to(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from,
                                       vxsi_column column, int32_t x, int32_t z, vxsi_gap *to) {
    *to = vxsi_column_gap(column, from.top + walker->height);
    return vxsi_stride_into(view, walker, from, x, z, to);
}

VXSI_INLINE vxsi_stride vxsi_stride_along(const vxsi_view *view, const vxsi_walker *walker, vxsi_floor from,
                                          uint32_t way, vxsi_floor *to) {
    to->x = from.x + vxsi_way_x(way);
    to->z = from.z + vxsi_way_z(way);
    to->gap = vxsi_view_gap(view, to->x, to->z, from.gap.top + walker->height);
    return vxsi_stride_into(view, walker, from.gap, to->x, to->z, &to->gap);
}

/// From a cell's centre to the square of a wall that is so many cells away along each axis: half cells, squared.
VXSI_INLINE uint32_t vxsi_wall_distance(int32_t cells, int32_t other_cells) {
    int32_t a = vxsi_max(2 * cells - 1, 0), b = vxsi_max(2 * other_cells - 1, 0);
    return (uint32_t)(a * a + b * b);
}

/// The distance to the nearest wall that is ahead of a floor or abreast of it, facing `way`; at most the walker's
/// clearance. Walls are those met by walking straight, with at most one turn. It may stop at any under `enough`.
uint32_t vxsi_room_ahead(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor, uint32_t way,
                         uint32_t enough);

/// Whether a step that ends too near a wall ahead is allowed all the same: the body drops off a ledge with no wall in
/// sight, or backs out of a corner without nearing its other wall. The rooms are those ahead of the two floors.
VXSI_INLINE bool vxsi_is_excused(const vxsi_walker *walker, vxsi_stride stride, bool wall_behind, uint32_t room_before,
                                 uint32_t room_after) {
    return (stride == VXSI_FALLS && room_before >= walker->clearance) || (wall_behind && room_after >= room_before);
}

/// Whether the walls round `to` allow a stride that walks or falls there.
bool vxsi_walls_allow(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *from, const vxsi_floor *to,
                      uint32_t way, vxsi_stride stride);

/// The whole rule for one step.
VXSI_INLINE bool vxsi_step(const vxsi_view *view, const vxsi_walker *walker, vxsi_floor from, uint32_t way,
                           vxsi_floor *to) {
    vxsi_stride stride = vxsi_stride_along(view, walker, from, way, to);
    if (stride > VXSI_FALLS)
        return false;
    if (VXSI_UNLIKELY(vxsi_view_has_gates(view)) &&
        !vxsi_gates_allow(view, walker, (vxsi_stance){from.x, from.z, from.gap.top},
                          (vxsi_stance){to->x, to->z, to->gap.top}))
        return false;
    if (VXSI_LIKELY(vxsi_traits_calm(to->gap.traits) >= walker->calm))
        return true;
    vxsi_floor before = from, after = *to;
    return vxsi_walls_allow(view, walker, &before, &after, way, stride);
}

/// The second halves of the two ways round a corner: both must be open, and end on one floor.
bool vxsi_corner_turn(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *side, uint32_t way,
                      const vxsi_floor *other_side, uint32_t other_way, vxsi_floor *to);

bool vxsi_step_diagonally(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *from, uint32_t way,
                          uint32_t other_way, vxsi_floor *to);

/// Whether no wall is too near a floor.
bool vxsi_has_room(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor);

/// Whether no wall or shut gate is.
bool vxsi_is_clear(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor);

bool vxsi_floor_search(const vxsi_view *view, const vxsi_walker *walker, int32_t x, int64_t y, int32_t z,
                       vxsi_gap *gap);

/// The floor of a position's column that is nearest it in height, the lower of two. False if none is near enough.
VXSI_INLINE bool vxsi_floor_near(const vxsi_view *view, const vxsi_walker *walker, vxsi_position at,
                                 vxsi_floor *floor) {
    floor->x = vxsi_cell_of(at.x);
    floor->z = vxsi_cell_of(at.z);
    // Floors are more than a body's height apart, so one within half of that is the nearest.
    int32_t half = walker->height / 2;
    floor->gap = vxsi_view_gap(view, floor->x, floor->z, (int32_t)(at.y >> VXSI_STEP_BITS) + half);
    int64_t distance = vxsi_abs64((int64_t)floor->gap.top * VXSI_STEP_UNITS - at.y);
    if (VXSI_LIKELY(distance <= vxsi_min64((int64_t)half * VXSI_STEP_UNITS, walker->snap) &&
                    vxsi_is_floor(view, walker, floor->gap)))
        return true;
    vxsi_gap found = {0};
    bool is_found = vxsi_floor_search(view, walker, floor->x, at.y, floor->z, &found);
    floor->gap = found;
    return is_found;
}

#endif
