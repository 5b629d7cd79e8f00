// What the batch forms of floors and moves share.
#ifndef VXSI_BATCH_H
#define VXSI_BATCH_H

#include "collide/query.h"

/// Items between fetching a block's header, fetching its cell, and answering.
enum { VXSI_FETCH_LEAD = 6 };

/// As vxsi_view_fetch.
VXSI_INLINE void vxsi_fetch_ahead(const vxsi_view *view, const vxs_point *point, bool has_header) {
    int64_t x, z;
    const vxs_point at = vxsi_swap_axes(&view->grid, *point);
    if (vxsi_plan_from_metres(&view->grid, at.x, &x) && vxsi_plan_from_metres(&view->grid, at.z, &z))
        vxsi_view_fetch(view, vxsi_cell_of(x), vxsi_cell_of(z), has_header);
}

/// Whether a world is too large to stay in a core's own cache. For smaller ones, fetching ahead only costs.
VXSI_INLINE bool vxsi_is_worth_fetching(const vxs_query *query) {
    return query->world->info.memory_bytes > 1 << 20;
}

/// A batch's status after one more item: the first refusal stays.
VXSI_INLINE vxs_status vxsi_batch_status(vxs_status so_far, vxs_status item) {
    return so_far == VXS_OK && (item == VXS_INVALID || item == VXS_NOT_LOADED) ? item : so_far;
}

#endif
