// What queries read of a world: its grid, and the column at any cell.
#ifndef VXSI_VIEW_H
#define VXSI_VIEW_H

#include "world/grid.h"
#include "world/image.h"
#include "world/table.h"

typedef struct vxsi_view {
    vxsi_grid grid;
    vxsi_table regions;             // From a region's place to the address of its image.
    const uint16_t *material_flags; // By material.
    const int32_t *slope_rises;     // By degree: the height steps that such a slope gains over a cell, rounded up.
} vxsi_view;

/// The image of the region that holds cell (x, z); NULL if that region is empty.
VXSI_INLINE const uint8_t *vxsi_view_image(const vxsi_view *view, int32_t x, int32_t z) {
    return vxsi_table_find(&view->regions, x >> view->grid.region_shift, z >> view->grid.region_shift);
}

/// As vxsi_view_column, where vxsi_view_image has given `image` for that cell.
VXSI_INLINE vxsi_column vxsi_image_column(const vxsi_view *view, const uint8_t *image, int32_t x, int32_t z) {
    static const vxsi_span end = {VXSI_SKY, VXSI_SKY, 0};
    if (VXSI_UNLIKELY(!image))
        return (vxsi_column){end, &end};
    return vxsi_block_column(image, vxsi_image_block(image, view->grid.region_shift, x, z), x, z);
}

VXSI_INLINE vxsi_column vxsi_view_column(const vxsi_view *view, int32_t x, int32_t z) {
    return vxsi_image_column(view, vxsi_view_image(view, x, z), x, z);
}

/// Starts to fetch the header of a cell's block or, once that has come, the cell itself.
VXSI_INLINE void vxsi_view_fetch(const vxsi_view *view, int32_t x, int32_t z, bool has_header) {
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (!image)
        return;
    const vxsi_block *block = vxsi_image_block(image, view->grid.region_shift, x, z);
    __builtin_prefetch(has_header ? image + block->cells + vxsi_block_bit(block, x, z) / 8 : (const uint8_t *)block);
}

#endif
