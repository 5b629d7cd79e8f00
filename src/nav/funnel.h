// Pulling a route taut through a corridor of rectangles.
//
// Each portal gives two sills, one just inside either rectangle, with their ends drawn in from its corners. Between
// one sill and the next all is open and convex, so any line through the sills passes the movement rule, and none
// touches a blocked corner.
#ifndef VXSI_FUNNEL_H
#define VXSI_FUNNEL_H

#include "nav/waypoint.h"

/// A line that a route must cross, as seen when heading through it.
typedef struct vxsi_sill {
    vxsi_spot left, right;
    uint32_t rect;
    uint8_t left_corner, right_corner; // Each a vxsi_corner.
    bool is_pinned;                    // It is one point, and the route turns there whatever follows.
} vxsi_sill;

/// The spot of a sill that is nearest another.
VXSI_INLINE vxsi_spot vxsi_sill_spot(const vxsi_sill *sill, vxsi_spot near) {
    const vxsi_spot a = sill->left, b = sill->right;
    return (vxsi_spot){vxsi_clamp64(near.x, vxsi_min64(a.x, b.x), vxsi_max64(a.x, b.x)),
                       vxsi_clamp64(near.z, vxsi_min64(a.z, b.z), vxsi_max64(a.z, b.z))};
}

/// Writes the sill after a portal and then the one before it.
VXSI_INLINE void vxsi_sills_make(uint32_t from, const vxsi_rect *rect, const vxsi_portal *portal, vxsi_sill *sills) {
    const int32_t start = vxsi_portal_start(rect, portal);
    const int64_t ends[] = {vxsi_cell_start(start) + VXSI_INSET, vxsi_cell_start(start + portal->length) - VXSI_INSET};
    const uint32_t axis = portal->way & 1, left = vxsi_left_end(portal->way);
    const int64_t line = vxsi_cell_start(vxsi_rect_side(rect, portal->way));
    const int64_t inset = portal->way < VXSI_WEST ? VXSI_INSET : -VXSI_INSET;
    for (int sill = 0; sill < 2; sill++) {
        const int64_t lefts[] = {sill ? line - inset : line + inset, ends[left]}, rights[] = {lefts[0], ends[!left]};
        sills[sill] =
            (vxsi_sill){{lefts[axis], lefts[!axis]},     {rights[axis], rights[!axis]},    sill ? from : portal->to,
                        portal->corners >> 2 * left & 3, portal->corners >> 2 * !left & 3, false};
    }
}

/// Narrows the funnel from `apex`, sill by sill from `*next` down, until one side crosses the other. Gives that corner
/// and its sill; or false, if the goal is in sight.
VXSI_INLINE bool vxsi_corner_find(const vxsi_sill *sills, size_t *next, vxsi_spot *apex, vxsi_corner *corner) {
    vxsi_spot left = *apex, right = *apex;
    size_t left_sill = *next, right_sill = *next;
    for (size_t sill = *next; sill-- > 0;) {
        if (vxsi_turn(*apex, right, sills[sill].right) <= 0) {
            if (vxsi_turn(*apex, left, sills[sill].right) < 0) {
                *apex = left;
                *next = left_sill;
                *corner = sills[left_sill].left_corner;
                return true;
            }
            right = sills[sill].right;
            right_sill = sill;
        }
        if (vxsi_turn(*apex, left, sills[sill].left) >= 0) {
            if (vxsi_turn(*apex, right, sills[sill].left) > 0) {
                *apex = right;
                *next = right_sill;
                *corner = sills[right_sill].right_corner;
                return true;
            }
            left = sills[sill].left;
            left_sill = sill;
        }
        if (VXSI_UNLIKELY(sills[sill].is_pinned)) {
            *apex = sills[sill].left;
            *next = sill;
            *corner = VXSI_IN_OPEN;
            return true;
        }
    }
    return false;
}

#endif
