// A short cut past vxsi_room_ahead: the few cells that mostly settle whether a wall is too near.
#ifndef VXSI_GLANCE_H
#define VXSI_GLANCE_H

#include "collide/rule.h"

typedef enum vxsi_sighting { VXSI_NO_WALL, VXSI_A_WALL, VXSI_UNSURE } vxsi_sighting;

/// The two cells beside a floor and the two beyond them, for a walker that reaches one cell and climbs no more than its
/// height. Each far cell is read once, for all the tops from `low` to `high` that it might be met from.
VXSI_INLINE vxsi_sighting vxsi_glance_aside(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor,
                                            const vxsi_floor *ahead, bool walks_ahead, bool is_calm_beside) {
    const int32_t top = floor->gap.top, top_ahead = walks_ahead ? ahead->gap.top : top;
    const int32_t spread = is_calm_beside ? walker->calm_rise : 0;
    const int32_t side_x = ahead->z - floor->z, side_z = ahead->x - floor->x;
    int32_t low = vxsi_min(top - spread, top_ahead), high = vxsi_max(top + spread, top_ahead);
    if (!is_calm_beside) {
#pragma GCC unroll 2
        for (int32_t side = -1; side <= 1; side += 2) {
            const int32_t beside =
                vxsi_view_gap(view, floor->x + side * side_x, floor->z + side * side_z, top + walker->height).top;
            if (beside - top > walker->climb)
                return VXSI_UNSURE;
            low = vxsi_min(low, beside < top - walker->rise ? top : beside);
            high = vxsi_max(high, beside);
        }
    }
    if (walker->clearance <= vxsi_wall_distance(1, 1))
        return VXSI_NO_WALL;
    const vxsi_gap left = vxsi_view_gap(view, ahead->x - side_x, ahead->z - side_z, top_ahead + walker->height);
    const vxsi_gap right = vxsi_view_gap(view, ahead->x + side_x, ahead->z + side_z, top_ahead + walker->height);
    const int32_t highest = vxsi_max(left.top, right.top);
    if (highest - low <= walker->climb && vxsi_min(left.ceiling, right.ceiling) - walker->height >= high)
        return VXSI_NO_WALL;
    return walks_ahead && highest - top_ahead > walker->rise ? VXSI_A_WALL : VXSI_UNSURE;
}

/// Whether a wall is too near a floor, ahead or abreast, for a walker whose reach is not 0. `is_calm_beside` says that
/// the cells beside the floor are on one calm surface with it.
VXSI_INLINE vxsi_sighting vxsi_glance(const vxsi_view *view, const vxsi_walker *walker, const vxsi_floor *floor,
                                      int32_t way_x, int32_t way_z, bool is_calm_beside) {
    const int32_t x = floor->x + way_x, z = floor->z + way_z;
    vxsi_floor ahead = {x, z, vxsi_view_gap(view, x, z, floor->gap.top + walker->height)};
    const vxsi_stride stride = vxsi_stride_into(view, walker, floor->gap, x, z, &ahead.gap);
    if (stride == VXSI_WALL)
        return VXSI_A_WALL;
    // The square of a calm top ahead holds all the cells that count.
    if (stride == VXSI_WALKS && vxsi_traits_calm(ahead.gap.traits) >= walker->calm)
        return VXSI_NO_WALL;
    if (walker->reach > 1 || walker->rise > walker->height)
        return VXSI_UNSURE;
    return vxsi_glance_aside(view, walker, floor, &ahead, stride == VXSI_WALKS, is_calm_beside);
}

#endif
