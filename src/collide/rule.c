#include "collide/rule.h"

#include "collide/glance.h"

static int32_t slope_rise(const vxsi_view *view, const vxsi_walker *walker, uint32_t traits) {
    uint32_t slope = vxsi_traits_top_slope(traits);
    return slope <= walker->slope ? view->slope_rises[slope] : 0;
}

static vxsi_stride judge(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, vxsi_gap to) {
    int32_t ramp = vxsi_max(slope_rise(view, walker, from.traits), slope_rise(view, walker, to.traits));
    int32_t rise = to.top - from.top, climb = vxsi_max(walker->climb, ramp);
    if (rise > climb || -rise > vxsi_max(walker->drop, ramp) || !vxsi_gaps_join(view, walker, from, to))
        return rise > walker->climb ? VXSI_WALL : VXSI_EDGE;
    return -rise > climb ? VXSI_FALLS : VXSI_WALKS;
}

vxsi_stride vxsi_stride_unevenly(const vxsi_view *view, const vxsi_walker *walker, vxsi_gap from, int32_t x, int32_t z,
                                 vxsi_gap *to) {
    vxsi_stride stride = judge(view, walker, from, *to);
    // A body that climbs more than its own height may reach a floor above its head.
    while (stride > VXSI_FALLS && to->ceiling - from.top < walker->rise) {
        *to = vxsi_view_gap(view, x, z, to->ceiling + 1);
        if (judge(view, walker, from, *to) == VXSI_WALKS)
            return VXSI_WALKS;
    }
    return stride;
}

/// Walks straight on from a floor that is `aside` cells off the line. The distance of the wall that it meets, if that
/// is under `room`; else `room`.
static uint32_t probe(const vxsi_view *view, const vxsi_walker *walker, vxsi_floor floor, uint32_t way, int32_t aside,
                      uint32_t room) {
    for (int32_t cells = 1; vxsi_wall_distance(cells, aside) < room; cells++) {
        vxsi_stride stride = vxsi_stride_along(view, walker, floor, way, &floor);
        if (stride != VXSI_WALKS)
            return stride == VXSI_WALL ? vxsi_wall_distance(cells, aside) : room;
    }
    return room;
}

uint32_t vxsi_room_ahead(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor, uint32_t way,
                         uint32_t enough) {
    const uint32_t first_legs[] = {way, way ^ 1, way ^ 3};
    uint32_t room = walker->clearance;
    for (int leg = 0; leg < 3 && room >= enough; leg++) {
        vxsi_floor at = *floor;
        for (int32_t cells = 1; vxsi_wall_distance(cells, 0) < room && room >= enough; cells++) {
            vxsi_stride stride = vxsi_stride_along(view, walker, at, first_legs[leg], &at);
            if (stride == VXSI_WALL)
                room = vxsi_wall_distance(cells, 0);
            if (stride != VXSI_WALKS)
                break;
            if (vxsi_traits_calm(at.gap.traits) >= walker->calm)
                continue;
            room = probe(view, walker, at, leg ? way : way ^ 1, cells, room);
            if (leg == 0 && room >= enough)
                room = probe(view, walker, at, way ^ 3, cells, room);
        }
    }
    return room;
}

bool vxsi_walls_allow(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *from, const vxsi_floor *to,
                      uint32_t way, vxsi_stride stride) {
    const uint32_t clearance = walker->clearance;
    const bool leaves_calm = vxsi_traits_calm(from->gap.traits) >= walker->calm;
    const vxsi_sighting seen =
        vxsi_glance(view, walker, to, vxsi_way_x(way), vxsi_way_z(way), leaves_calm && stride == VXSI_WALKS);
    if (seen == VXSI_NO_WALL || (seen == VXSI_UNSURE && vxsi_room_ahead(view, walker, to, way, clearance) >= clearance))
        return true;
    bool wall_behind = !leaves_calm && probe(view, walker, *from, way ^ 2, 0, clearance) < clearance;
    return (stride == VXSI_FALLS || wall_behind) &&
           vxsi_is_excused(walker, stride, wall_behind, vxsi_room_ahead(view, walker, from, way, 0),
                           vxsi_room_ahead(view, walker, to, way, 0));
}

VXSI_NOINLINE static bool step(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *from, uint32_t way,
                               vxsi_floor *to) {
    return vxsi_step(view, walker, *from, way, to);
}

bool vxsi_corner_turn(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *side, uint32_t way,
                      const vxsi_floor *other_side, uint32_t other_way, vxsi_floor *to) {
    vxsi_floor other;
    return step(view, walker, side, way, to) && step(view, walker, other_side, other_way, &other) &&
           to->gap.top == other.gap.top;
}

bool vxsi_step_diagonally(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *from, uint32_t way,
                          uint32_t other_way, vxsi_floor *to) {
    vxsi_floor side, other_side;
    return step(view, walker, from, way, &side) && step(view, walker, from, other_way, &other_side) &&
           vxsi_corner_turn(view, walker, &side, other_way, &other_side, way, to);
}

bool vxsi_has_room(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor) {
    const uint32_t clearance = walker->clearance;
    return vxsi_traits_calm(floor->gap.traits) >= walker->calm ||
           (vxsi_room_ahead(view, walker, floor, VXSI_EAST, clearance) >= clearance &&
            vxsi_room_ahead(view, walker, floor, VXSI_WEST, clearance) >= clearance);
}

bool vxsi_is_clear(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor) {
    return (!vxsi_view_has_gates(view) ||
            vxsi_gates_are_clear(view, walker, (vxsi_stance){floor->x, floor->z, floor->gap.top})) &&
           vxsi_has_room(view, walker, floor);
}

bool vxsi_floor_search(const vxsi_view *view, const vxsi_walker *walker, int32_t x, int64_t y, int32_t z,
                       vxsi_gap *gap) {
    vxsi_column column = vxsi_view_column(view, x, z);
    int64_t nearest = walker->snap + 1;
    for (vxsi_gap floor; vxsi_column_take_floor(view, walker, &column, &floor);) {
        int64_t distance = vxsi_abs64((int64_t)floor.top * VXSI_STEP_UNITS - y);
        if (distance < nearest) {
            nearest = distance;
            *gap = floor;
        }
    }
    return nearest <= walker->snap;
}
