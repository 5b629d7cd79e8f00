// A body in one column, on a floor or over it, and its steps to the next. On a floor these are the movement rule's. Off
// it, the same walls are kept at a distance, as met by a body that stays at its height.
#ifndef VXSI_POSE_H
#define VXSI_POSE_H

#include "collide/profile.h"

typedef struct vxsi_pose {
    vxsi_floor place; // The cell, and the gap that the body is in.
    int64_t y;        // Its feet, in position units.
    bool stands;      // It follows the floor.
} vxsi_pose;

VXSI_INLINE int64_t vxsi_units_of_steps(int32_t steps) {
    return (int64_t)steps * VXSI_STEP_UNITS;
}

VXSI_INLINE bool vxsi_pose_rests(const vxsi_pose *pose) {
    return pose->y == vxsi_units_of_steps(pose->place.gap.top);
}

/// The gap in front of a body's head. The body fits it unless its top is above the feet.
VXSI_INLINE vxsi_gap vxsi_gap_at(const vxsi_view *view, const vxsi_walker *walker, int32_t x, int64_t y, int32_t z) {
    return vxsi_view_gap(view, x, z, (int32_t)((y + VXSI_STEP_UNITS - 1) >> VXSI_STEP_BITS) + walker->height);
}

/// A step by a body that is off its feet. It gets onto a floor that it could climb to.
bool vxsi_pose_hover(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, uint32_t way,
                     vxsi_pose *to);

/// For a step from a floor that the rule refuses: whether the body goes over an edge, or out of a slot too narrow for
/// it.
bool vxsi_pose_stray(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, uint32_t way,
                     vxsi_pose *to);

/// A careful body makes only the steps of the movement rule. One that drops further than it can climb leaves its feet.
VXSI_INLINE bool vxsi_pose_step(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *from, uint32_t way,
                                bool is_careful, vxsi_pose *to) {
    if (VXSI_UNLIKELY(!from->stands))
        return vxsi_pose_hover(view, walker, from, way, to);
    if (VXSI_UNLIKELY(!vxsi_step(view, walker, from->place, way, &to->place)))
        return !is_careful && vxsi_pose_stray(view, walker, from, way, to);
    to->stands = from->place.gap.top - to->place.gap.top <= walker->rise;
    to->y = to->stands ? vxsi_units_of_steps(to->place.gap.top) : from->y;
    return true;
}

/// The pose's gap, cut down by the shut gates over and under the body. The top of one is no footing.
vxsi_gap vxsi_pose_find_gated_gap(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose);

VXSI_INLINE vxsi_gap vxsi_pose_gap(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose) {
    return vxsi_view_has_gates(view) ? vxsi_pose_find_gated_gap(view, walker, pose) : pose->place.gap;
}

/// Where a body's zones are looked up: on the top under it, however far down, or else at its feet.
VXSI_INLINE vxsi_stance vxsi_pose_stance(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose) {
    const int32_t top = vxsi_pose_gap(view, walker, pose).top;
    return (vxsi_stance){pose->place.x, pose->place.z, top != VXSI_ABYSS ? top : (int32_t)(pose->y >> VXSI_STEP_BITS)};
}

/// The highest that the feet can be in a gap, and within the grid's range.
VXSI_INLINE int64_t vxsi_highest_feet(const vxsi_walker *walker, vxsi_gap gap) {
    return vxsi_units_of_steps(vxsi_min(gap.ceiling - walker->height, 2 * VXSI_HEIGHT_LIMIT - 1));
}

VXSI_INLINE int64_t vxsi_lowest_feet(vxsi_gap gap) {
    return vxsi_units_of_steps(vxsi_max(gap.top, 1 - 2 * VXSI_HEIGHT_LIMIT));
}

/// Which way the ground falls under a pose, at any length. Zero where it is level or lowest, or is a footing for
/// others.
vxsi_spot vxsi_pose_find_downhill(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose);

/// Position units of water over the feet; 0 if they are dry.
int64_t vxsi_pose_find_depth(const vxsi_view *view, const vxsi_pose *pose);

/// Whether no wall or shut gate is too near.
bool vxsi_pose_is_clear(const vxsi_view *view, const vxsi_walker *walker, const vxsi_pose *pose);

// pose_free.c

/// Moves a body that is inside a solid to the nearest free spot. Fails with VXS_NOT_LOADED.
vxs_status vxsi_pose_free(vxs_query *query, const vxsi_walker *walker, vxsi_position *at, vxsi_pose *pose);

/// The pose at a position, which is first freed if need be. `reach` is how many cells round it must be loaded.
VXSI_INLINE vxs_status vxsi_pose_take(vxs_query *query, const vxsi_walker *walker, vxsi_position *at, int32_t reach,
                                      vxsi_pose *pose, bool *was_freed) {
    int32_t x = vxsi_cell_of(at->x), z = vxsi_cell_of(at->z);
    *pose = (vxsi_pose){{x, z, vxsi_gap_at(&query->view, walker, x, at->y, z)}, at->y, false};
    *was_freed = vxsi_units_of_steps(pose->place.gap.top) > at->y;
    if (VXSI_UNLIKELY(*was_freed) && vxsi_pose_free(query, walker, at, pose) != VXS_OK)
        return VXS_NOT_LOADED;
    if (VXSI_UNLIKELY(vxsi_view_find_unloaded(
            &query->view, vxsi_extent_grow(vxsi_square_cells(pose->place.x, pose->place.z, 0), reach), &x, &z)))
        return vxsi_query_miss(query, x, z);
    return VXS_OK;
}

#endif
