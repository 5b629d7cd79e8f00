// What the batch forms of floors and moves share.
#ifndef VXSI_BATCH_H
#define VXSI_BATCH_H

#include "collide/query.h"

/// Items between fetching a block's header, fetching its cell, and answering.
enum { VXSI_FETCH_LEAD = 6 };

/// Starts to fetch the header of the block at `point` or, once that has come, the cell.
VXSI_INLINE void vxsi_fetch_ahead(const vxsi_view *view, const vxs_point *point, bool has_header) {
    int64_t x_units, z_units;
    if (!vxsi_plan_from_metres(&view->grid, point->x, &x_units) ||
        !vxsi_plan_from_metres(&view->grid, point->z, &z_units))
        return;
    int32_t x = vxsi_cell_of(x_units), z = vxsi_cell_of(z_units);
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (!image)
        return;
    const vxsi_block *block = vxsi_image_block(image, view->grid.region_shift, x, z);
    if (has_header)
        __builtin_prefetch(image + block->cells + vxsi_block_bit(block, x, z) / 8);
    else
        __builtin_prefetch(block);
}

/// Whether a world is too large to stay in a core's own cache. For smaller ones, fetching ahead only costs.
VXSI_INLINE bool vxsi_is_worth_fetching(const vxs_query *query) {
    return query->world->info.memory_bytes > 1 << 20;
}

/// A batch's status after one more item: the first refusal stays.
VXSI_INLINE vxs_status vxsi_batch_status(vxs_status so_far, vxs_status item) {
    return so_far == VXS_OK && item == VXS_INVALID ? item : so_far;
}

#endif
