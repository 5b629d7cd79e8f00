// A region, and the conversions between its plain columns and its image.
#ifndef VXSI_REGION_H
#define VXSI_REGION_H

#include "world/calm.h"
#include "world/pack.h"
#include "world/view.h"

typedef struct vxsi_region {
    int32_t x, z;   // In regions.
    uint8_t *image; // NULL if it has no spans.
    size_t image_bytes;
    uint64_t hash; // Of its plain columns.
    uint32_t columns, spans;
    vxsi_extent cells; // The box round its spans.
    int32_t bottom, top;
} vxsi_region;

/// One worker's scratch memory, reused from region to region. All zero is ready.
typedef struct vxsi_encoder {
    VXSI_ARRAY(vxsi_calm_link) links;
    vxsi_packer packer;
    vxsi_bounds_words bounds;
    vxsi_columns solids, water;
    VXSI_ARRAY(uint8_t) water_image;
} vxsi_encoder;

void vxsi_encoder_release(const vxs_allocator *allocator, vxsi_encoder *encoder);

/// Fills all of `region` but its place, which must be set. The spans' calm must be 0, and may be changed.
/// Fails only with VXS_NO_MEMORY.
vxs_status vxsi_region_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                              vxsi_columns *columns, vxsi_region *region);

/// The same for the 32 x 32 columns of a tile, whose place is in tiles. It gets an image even if it has no spans.
vxs_status vxsi_tile_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                            vxsi_columns *columns, vxsi_region *tile);

/// The image that stands for every region that is not loaded. The caller releases it. NULL if there is no memory.
uint8_t *vxsi_unloaded_image_make(const vxs_allocator *allocator, const vxsi_grid *grid, size_t *bytes);

/// Gives back the columns that were encoded, with a calm of 0. Fails only with VXS_NO_MEMORY.
vxs_status vxsi_region_decode(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_region *region,
                              vxsi_columns *columns);

/// The plain columns of a box of cells, row by row and with a calm of 0. Their shift is a tile's, which is right if the
/// box is one. Fails with VXS_NO_MEMORY or VXS_NOT_LOADED.
vxs_status vxsi_tile_decode(const vxs_allocator *allocator, const vxsi_view *view, vxsi_extent cells,
                            vxsi_columns *columns);

#endif
