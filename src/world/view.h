// What queries read of a world: its grid, and the column at any cell.
#ifndef VXSI_VIEW_H
#define VXSI_VIEW_H

#include "world/grid.h"
#include "world/guide.h"
#include "world/image.h"
#include "world/table.h"

typedef struct vxsi_view {
    vxsi_grid grid;
    vxsi_table regions; // From a region's place to the address of its image.
    vxsi_guide guide;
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

// Where every instruction counts, a cell's x and z travel together as a vxsi_place, and one operation serves both.

#define VXSI_WITHIN_BLOCK vxsi_place(VXSI_BLOCK_SIDE - 1, VXSI_BLOCK_SIDE - 1)

/// x + 8 * z of a place where both are 0 to 7.
VXSI_INLINE uint32_t vxsi_place_index(uint64_t place) {
    return (uint32_t)(place + (place >> (32 - VXSI_BLOCK_SHIFT)));
}

/// As vxsi_block_index. The product's upper half is x + z * (blocks in a row), both still in cells.
VXSI_INLINE size_t vxsi_place_block(const vxsi_grid *grid, uint64_t cell) {
    return (size_t)((cell & grid->block_mask) * grid->block_factor >> (32 + VXSI_BLOCK_SHIFT));
}

/// The gap over the highest span of cell (x, z) whose bottom is below `height`.
VXSI_INLINE vxsi_gap vxsi_view_gap(const vxsi_view *view, int32_t x, int32_t z, int32_t height) {
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (VXSI_UNLIKELY(!image))
        return (vxsi_gap){VXSI_ABYSS, VXSI_SKY, 0};
    const vxsi_block *block = (const vxsi_block *)image + vxsi_place_block(&view->grid, vxsi_place(x, z));
    return vxsi_block_gap(image, block, vxsi_block_cell(x, z), height);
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
