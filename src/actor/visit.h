// Visiting the bodies near a place: by the cells of whichever level takes fewest steps, or else one by one.
// Each body is visited once, with some that are too far away, in no stated order.
#ifndef VXSI_VISIT_H
#define VXSI_VISIT_H

#include "actor/neighbours.h"

/// In plan, in position units, both ends included.
typedef struct vxsi_area {
    int64_t min_x, min_z, max_x, max_z;
    const vxsi_trip *trip; // If not NULL, only the part of the box that this passes over matters.
    uint32_t groups;
} vxsi_area;

typedef void vxsi_member_visitor(void *data, const vxsi_member *member);

enum {
    VXSI_MOST_FINE_CELLS = 64, // As many as make a coarse one.
    VXSI_FEW_BODIES = 16,
};

/// Of an area that is `margin` wider all round. It saturates.
VXSI_INLINE int64_t vxsi_area_cells(const vxsi_area *area, int64_t margin, uint32_t shift) {
    const int64_t width = ((area->max_x + margin) >> shift) - ((area->min_x - margin) >> shift) + 1;
    const int64_t depth = ((area->max_z + margin) >> shift) - ((area->min_z - margin) >> shift) + 1;
    return vxsi_min64(width, INT32_MAX) * vxsi_min64(depth, INT32_MAX);
}

VXSI_INLINE void vxsi_visit_level(const vxs_neighbours *neighbours, vxsi_level_name level, const vxsi_area *area,
                                  int64_t margin, vxsi_member_visitor *visit, void *data) {
    const uint32_t shift = neighbours->levels[level].shift;
    for (int64_t z = (area->min_z - margin) >> shift; z <= (area->max_z + margin) >> shift; z++) {
        int64_t west = area->min_x, east = area->max_x;
        if (area->trip) {
            const int64_t side = (int64_t)1 << shift, north = z * side - area->trip->from[VXSI_Z];
            const vxsi_period period = vxsi_trip_clip(area->trip, VXSI_WHOLE_TRIP, VXSI_Z, (double)(north - margin),
                                                      (double)(north + side + margin));
            if (vxsi_period_is_empty(period))
                continue;
            vxsi_trip_cover(area->trip, period, VXSI_X, &west, &east);
        }
        for (int64_t x = (west - margin) >> shift; x <= (east + margin) >> shift; x++) {
            for (uint32_t slot = *vxsi_chain_head(neighbours, level, x, z); slot != VXSI_NO_BODY;) {
                const vxsi_member *member = &neighbours->members[slot];
                slot = member->links[level == VXSI_COARSE].next;
                if (member->groups & area->groups && member->at.x >> shift == x && member->at.z >> shift == z &&
                    (level == VXSI_COARSE || vxsi_member_level(neighbours, member) == level))
                    visit(data, member);
            }
        }
    }
}

/// Visits the bodies whose feet are in the area or, if `by_touch`, any part of which is.
VXSI_INLINE void vxsi_visit_area(const vxs_neighbours *neighbours, const vxsi_area *area, bool by_touch,
                                 vxsi_member_visitor *visit, void *data) {
    const vxsi_level *levels = neighbours->levels;
    const int64_t narrow = by_touch ? levels[VXSI_FINE].widest : 0, wide = by_touch ? levels[VXSI_WIDE].widest : 0;
    const int64_t fine_cells = vxsi_area_cells(area, narrow, levels[VXSI_FINE].shift);
    const int64_t coarse_cells = vxsi_area_cells(area, vxsi_max64(narrow, wide), levels[VXSI_COARSE].shift);
    // Of a trip's box, few cells are passed over.
    const bool is_small = fine_cells <= VXSI_MOST_FINE_CELLS * (area->trip ? VXSI_MOST_FINE_CELLS : 1);
    if (neighbours->used <= 2 * coarse_cells || neighbours->used <= VXSI_FEW_BODIES) {
        for (uint32_t slot = 0; slot < neighbours->used; slot++)
            if (neighbours->members[slot].groups & area->groups)
                visit(data, &neighbours->members[slot]);
    } else if (is_small && fine_cells < neighbours->used) {
        vxsi_visit_level(neighbours, VXSI_FINE, area, narrow, visit, data);
        if (levels[VXSI_WIDE].count)
            vxsi_visit_level(neighbours, VXSI_WIDE, area, wide, visit, data);
    } else {
        vxsi_visit_level(neighbours, VXSI_COARSE, area, vxsi_max64(narrow, wide), visit, data);
    }
}

VXSI_INLINE vxsi_area vxsi_area_round(vxsi_position at, int64_t radius, uint32_t groups) {
    return (vxsi_area){at.x - radius, at.z - radius, at.x + radius, at.z + radius, NULL, groups};
}

#endif
