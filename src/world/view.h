// What queries read of a world: its grid, and the column at any cell.
#ifndef VXSI_VIEW_H
#define VXSI_VIEW_H

#include "world/annex.h"
#include "world/guide.h"
#include "world/image.h"
#include "world/overlay.h"
#include "world/table.h"

typedef struct vxsi_view {
    vxsi_grid grid;
    vxsi_table regions; // From a loaded region's place to the address of its image.
    vxsi_guide guide;
    const vxsi_overlay *overlay;    // NULL for the static world alone.
    const uint8_t *unloaded;        // The image that stands for each region that is not loaded. NULL if all are.
    const vxsi_table *existing;     // If that is set: from the place of every region, loaded or not, to `unloaded`.
    const vxsi_annex *annex;        // NULL if the world has none.
    const uint16_t *material_flags; // By the world's material.
    const int32_t *slope_rises;     // By degree: the height steps that such a slope gains over a cell, rounded up.
    uint32_t material_count;        // The world's.
    uint32_t factions;              // Not 0. A gate is open if it is open to any of them.
} vxsi_view;

/// The static image of the region that holds cell (x, z); NULL if that region is empty.
VXSI_INLINE const uint8_t *vxsi_view_image(const vxsi_view *view, int32_t x, int32_t z) {
    const int32_t region_x = x >> view->grid.region_shift, region_z = z >> view->grid.region_shift;
    const uint8_t *image = vxsi_table_find(&view->regions, region_x, region_z);
    return VXSI_LIKELY(image) || !view->unloaded ? image : vxsi_table_find(view->existing, region_x, region_z);
}

VXSI_INLINE bool vxsi_view_is_unloaded(const vxsi_view *view, int32_t x, int32_t z) {
    return view->unloaded && vxsi_view_image(view, x, z) == view->unloaded;
}

/// Finds a cell of the box, (x, z), whose region is not loaded. False if there is none.
static inline bool vxsi_view_find_unloaded(const vxsi_view *view, vxsi_extent cells, int32_t *x, int32_t *z) {
    if (!view->unloaded)
        return false;
    const int32_t within = (1 << view->grid.region_shift) - 1;
    for (*z = cells.min_z; *z <= cells.max_z; *z = (*z | within) + 1)
        for (*x = cells.min_x; *x <= cells.max_x; *x = (*x | within) + 1)
            if (vxsi_view_image(view, *x, *z) == view->unloaded)
                return true;
    return false;
}

VXSI_INLINE uint32_t vxsi_view_material_flags(const vxsi_view *view, uint32_t material) {
    VXSI_KNOWN(material < view->material_count || view->overlay);
    return material < view->material_count ? view->material_flags[material]
                                           : view->overlay->materials[material - view->material_count].flags;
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

/// Where a cell is packed. `image` is NULL if it is in an empty region.
typedef struct vxsi_site {
    const uint8_t *image;
    const vxsi_block *block;
    uint32_t shift; // The image has 1 << shift cells along a side.
} vxsi_site;

VXSI_INLINE vxsi_site vxsi_view_site(const vxsi_view *view, int32_t x, int32_t z) {
    if (view->overlay) {
        const vxsi_change *change = vxsi_overlay_change(view->overlay, x, z);
        if (change && change->image)
            return (vxsi_site){change->image, vxsi_image_block(change->image, VXSI_TILE_SHIFT, x, z), VXSI_TILE_SHIFT};
    }
    const uint8_t *image = vxsi_view_image(view, x, z);
    if (VXSI_UNLIKELY(!image))
        return (vxsi_site){0};
    return (vxsi_site){image, (const vxsi_block *)image + vxsi_place_block(&view->grid, vxsi_place(x, z)),
                       view->grid.region_shift};
}

VXSI_INLINE vxsi_column vxsi_column_empty(void) {
    static const vxsi_span end = {VXSI_SKY, VXSI_SKY, 0};
    return (vxsi_column){end, &end};
}

VXSI_INLINE vxsi_column vxsi_site_column(vxsi_site site, int32_t x, int32_t z) {
    return VXSI_LIKELY(site.image) ? vxsi_block_column(site.image, site.block, x, z) : vxsi_column_empty();
}

/// The spans that stop bodies: all but water.
VXSI_INLINE vxsi_column vxsi_view_column(const vxsi_view *view, int32_t x, int32_t z) {
    return vxsi_site_column(vxsi_view_site(view, x, z), x, z);
}

/// The gap over the highest of those spans whose bottom is below `height`.
VXSI_INLINE vxsi_gap vxsi_view_gap(const vxsi_view *view, int32_t x, int32_t z, int32_t height) {
    const vxsi_site site = vxsi_view_site(view, x, z);
    if (VXSI_UNLIKELY(!site.image))
        return (vxsi_gap){VXSI_ABYSS, VXSI_SKY, 0};
    return vxsi_block_gap(site.image, site.block, vxsi_block_cell(x, z), height);
}

/// Starts to fetch the header of a cell's block or, once that has come, the cell itself.
VXSI_INLINE void vxsi_view_fetch(const vxsi_view *view, int32_t x, int32_t z, bool has_header) {
    const vxsi_site site = vxsi_view_site(view, x, z);
    if (site.image)
        __builtin_prefetch(has_header ? site.image + site.block->cells + vxsi_block_bit(site.block, x, z) / 8
                                      : (const uint8_t *)site.block);
}

#endif
