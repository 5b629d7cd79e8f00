// A region, and the conversions between its plain columns and its image.
#ifndef VXSI_REGION_H
#define VXSI_REGION_H

#include "world/bounds.h"
#include "world/calm.h"
#include "world/image.h"
#include "world/table.h"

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
    VXSI_ARRAY(vxsi_block) blocks;
    VXSI_ARRAY(uint32_t) lists;      // The shared lists, as words.
    VXSI_ARRAY(uint32_t) list_table; // A hash table of offsets into `lists`.
    VXSI_ARRAY(uint8_t) cells;
    vxsi_bounds_words bounds;
} vxsi_encoder;

void vxsi_encoder_release(const vxs_allocator *allocator, vxsi_encoder *encoder);

/// Fills all of `region` but its place, which must be set. The spans' calm must be 0, and is changed.
/// Fails only with VXS_NO_MEMORY.
vxs_status vxsi_region_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                              vxsi_columns *columns, vxsi_region *region);

/// Gives back the columns that were encoded, with a calm of 0. Fails only with VXS_NO_MEMORY.
vxs_status vxsi_region_decode(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_region *region,
                              vxsi_columns *columns);

#endif
