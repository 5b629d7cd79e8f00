#include "collide/pose.h"

#include "world/water.h"

/// Moves a stance on by a cell, rising with the ground but never falling. False at a wall.
VXSI_INLINE bool float_on(const vxsi_view *view, const vxsi_walker *walker, uint32_t way, vxsi_stance *at) {
    at->x += vxsi_way_x(way);
    at->z += vxsi_way_z(way);
    const int32_t top = vxsi_view_gap(view, at->x, at->z, at->feet + walker->height).top;
    const bool passes = top - at->feet <= walker->rise;
    at->feet = vxsi_max(at->feet, top);
    return passes;
}

/// The distance of the wall straight on from a stance that is `aside` cells off the line, if that is under `room`.
static uint32_t probe(const vxsi_view *view, const vxsi_walker *walker, vxsi_stance at, uint32_t way, int32_t aside,
                      uint32_t room) {
    for (int32_t cells = 1; vxsi_wall_distance(cells, aside) < room; cells++)
        if (!float_on(view, walker, way, &at))
            return vxsi_wall_distance(cells, aside);
    return room;
}

static vxsi_stance stance_of(const vxsi_pose *pose) {
    return (vxsi_stance){pose->place.x, pose->place.z, (int32_t)(pose->y >> VXSI_STEP_BITS)};
}

/// As vxsi_room_ahead.
static uint32_t room_ahead(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose, uint32_t way) {
    uint32_t room = probe(view, walker, stance_of(pose), way, 0, walker->clearance);
    for (uint32_t side = 1; side <= 3; side += 2) {
        vxsi_stance at = stance_of(pose);
        for (int32_t cells = 1; vxsi_wall_distance(cells, 0) < room; cells++)
            room = float_on(view, walker, way ^ side, &at) ? probe(view, walker, at, way, cells, room)
                                                           : vxsi_wall_distance(cells, 0);
    }
    return room;
}

bool vxsi_pose_is_clear(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose) {
    return room_ahead(view, walker, pose, VXSI_EAST) >= walker->clearance &&
           room_ahead(view, walker, pose, VXSI_WEST) >= walker->clearance &&
           (!vxsi_view_has_gates(view) || vxsi_gates_are_clear(view, walker, stance_of(pose)));
}

static bool gates_allow(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, const vxsi_pose *to) {
    return !vxsi_view_has_gates(view) || vxsi_gates_allow(view, walker, stance_of(from), stance_of(to));
}

static bool is_steep(const vxsi_walker *walker, vxsi_gap gap) {
    return vxsi_traits_is_ground(gap.traits) && vxsi_traits_flattest_slope(gap.traits) > walker->slope;
}

bool vxsi_pose_hover(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, uint32_t way,
                     vxsi_pose *to) {
    const int32_t x = from->place.x + vxsi_way_x(way), z = from->place.z + vxsi_way_z(way);
    const vxsi_gap below = from->place.gap, gap = vxsi_gap_at(view, walker, x, from->y, z);
    *to = (vxsi_pose){{x, z, gap}, vxsi_max64(from->y, vxsi_units_of_steps(gap.top)), false};
    if (to->y > from->y) {
        const uint32_t slope = vxsi_traits_top_slope(gap.traits);
        const int32_t climb = vxsi_max(walker->climb, slope <= walker->slope ? view->slope_rises[slope] : 0);
        if (to->y - from->y > vxsi_units_of_steps(climb) || !vxsi_gaps_join(view, walker, below, gap))
            return false;
    }
    if (!gates_allow(view, walker, from, to))
        return false;
    // A steep slope is a wall to one who is on it, and must not hold that one up.
    if (is_steep(walker, below) && gap.top < below.top && from->y <= vxsi_units_of_steps(below.top + walker->height))
        return true;
    const uint32_t room = room_ahead(view, walker, to, way);
    return room >= walker->clearance ||
           (probe(view, walker, stance_of(from), way ^ 2, 0, walker->clearance) < walker->clearance &&
            room >= room_ahead(view, walker, from, way));
}

/// Whether walls leave a floor no step at all, as where a body has fallen into a slot.
static bool is_wedged(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor) {
    vxsi_floor next;
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        if (vxsi_step(view, walker, *floor, way, &next))
            return false;
    return !vxsi_is_clear(view, walker, floor);
}

bool vxsi_pose_stray(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, uint32_t way,
                     vxsi_pose *to) {
    const vxsi_stride stride = vxsi_stride_along(view, walker, from->place, way, &to->place);
    const vxsi_gap gap = to->place.gap;
    if (stride == VXSI_WALKS) {
        to->y = vxsi_units_of_steps(gap.top);
        to->stands = true;
        return vxsi_traits_calm(from->place.gap.traits) < walker->calm && gates_allow(view, walker, from, to) &&
               is_wedged(view, walker, &from->place);
    }
    const int32_t drop = from->place.gap.top - gap.top;
    const bool is_avoided =
        drop <= walker->rise && !is_steep(walker, gap) && !vxsi_is_footing(view, walker, gap.traits);
    return stride != VXSI_WALL && drop >= 0 && !is_avoided && vxsi_pose_hover(view, walker, from, way, to);
}

vxsi_gap vxsi_pose_find_gated_gap(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose) {
    const vxsi_stance at = stance_of(pose);
    const vxsi_change *tile = vxsi_overlay_change(view->overlay, at.x, at.z);
    vxsi_gap gap = pose->place.gap;
    for (uint32_t index = 0; tile && index < tile->gate_count; index++) {
        const vxsi_volume *gate = &tile->gates[index];
        if (!vxsi_volume_covers(gate, at.x, at.z) || !vxsi_gate_is_shut(view, gate->slot))
            continue;
        if (gate->top <= at.feet && gate->top > gap.top)
            gap = (vxsi_gap){gate->top, gap.ceiling,
                             gate->traits | vxsi_traits_make(0, VXSI_SLOPE_MASK, VXSI_SLOPE_MASK)};
        else if (gate->bottom >= at.feet + walker->height)
            gap.ceiling = vxsi_min(gap.ceiling, gate->bottom);
    }
    return gap;
}

vxsi_spot vxsi_pose_find_downhill(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose) {
    const vxsi_floor *place = &pose->place;
    vxsi_spot downhill = {0, 0};
    if (!is_steep(walker, place->gap) || vxsi_pose_gap(view, walker, pose).top != place->gap.top)
        return downhill;
    int32_t drops[VXSI_WAYS];
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const int32_t top =
            vxsi_view_gap(view, place->x + vxsi_way_x(way), place->z + vxsi_way_z(way), place->gap.top + walker->height)
                .top;
        drops[way] = vxsi_min(vxsi_max(place->gap.top - top, 0), walker->height);
    }
    // Only the deeper side of each axis counts, so that a body falls off a ridge.
    downhill.x = drops[VXSI_EAST] >= drops[VXSI_WEST] ? drops[VXSI_EAST] : -drops[VXSI_WEST];
    downhill.z = drops[VXSI_SOUTH] >= drops[VXSI_NORTH] ? drops[VXSI_SOUTH] : -drops[VXSI_NORTH];
    return downhill;
}

int64_t vxsi_pose_find_depth(const vxsi_view *view, const vxsi_pose *pose) {
    vxsi_layers layers = vxsi_view_water(view, pose->place.x, pose->place.z);
    for (vxsi_span span; vxsi_water_take(&layers, &span) && vxsi_units_of_steps(span.bottom) <= pose->y;)
        if (vxsi_units_of_steps(span.top) > pose->y)
            return vxsi_units_of_steps(span.top) - pose->y;
    return 0;
}
