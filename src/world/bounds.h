// Ray bounds: a coarse picture of where a region is solid, which lets a ray pass most columns unread.
//
// A tile of 4 x 4 blocks cuts the heights that its spans reach into 32 equal slabs. Each block notes the slabs that
// hold a solid, and for each of those a mask of the cells that do; a run of slabs with one mask stores it once. Bounds
// may claim too much, never too little. Unlike a highest top, they also show the air under roofs and between storeys.
//
//     tiles, row by row | masks
#ifndef VXSI_BOUNDS_H
#define VXSI_BOUNDS_H

#include "world/grid.h"
#include "world/image.h"

enum {
    VXSI_TILE_SHIFT = 5,
    VXSI_TILE_SIDE = 1 << VXSI_TILE_SHIFT,
    VXSI_TILE_BLOCK_SIDE = VXSI_TILE_SIDE / VXSI_BLOCK_SIDE,
    VXSI_TILE_BLOCKS = VXSI_TILE_BLOCK_SIDE * VXSI_TILE_BLOCK_SIDE,
    VXSI_SLABS = 32,
    VXSI_SLAB_SCALE_BITS = 31,
};

/// The arrays hold the tile's blocks row by row, and their words have a bit for each slab.
typedef struct vxsi_tile_bounds {
    int32_t bottom;
    uint32_t scale; // Slabs in a height step, in fixed point.
    uint32_t solid[VXSI_TILE_BLOCKS];
    uint32_t changes[VXSI_TILE_BLOCKS]; // The slabs at which the block moves on to its next mask.
    uint16_t masks[VXSI_TILE_BLOCKS];   // The block's first, in 64-bit words from this struct's start.
} vxsi_tile_bounds;

/// All zero is ready for vxsi_bounds_build.
typedef VXSI_ARRAY(uint64_t) vxsi_bounds_words;

/// Replaces `words` by the bounds of `columns`. False if there is no memory.
bool vxsi_bounds_build(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_columns *columns,
                       vxsi_bounds_words *words);

/// `x` and `z` are in tiles, of which only the bits within the region count.
VXSI_INLINE const vxsi_tile_bounds *vxsi_image_bounds(const uint8_t *image, uint32_t region_shift, int32_t x,
                                                      int32_t z) {
    uint32_t shift = region_shift - VXSI_TILE_SHIFT, mask = (1U << shift) - 1;
    const vxsi_block *blocks_end = (const vxsi_block *)image + ((size_t)VXSI_TILE_BLOCKS << 2 * shift);
    return (const vxsi_tile_bounds *)blocks_end + (((uint32_t)z & mask) << shift | ((uint32_t)x & mask));
}

/// The slab of the height step that starts at `height`. Below 0 or past the last where the tile is all air.
VXSI_INLINE int64_t vxsi_bounds_slab(const vxsi_tile_bounds *tile, int32_t height) {
    return ((int64_t)height - tile->bottom) * tile->scale >> VXSI_SLAB_SCALE_BITS;
}

/// The slabs that hold the height steps from `low` to `high`, both included.
VXSI_INLINE uint32_t vxsi_bounds_slabs(const vxsi_tile_bounds *tile, int32_t low, int32_t high) {
    int64_t first = vxsi_clamp64(vxsi_bounds_slab(tile, low), 0, VXSI_SLABS);
    int64_t end = vxsi_clamp64(vxsi_bounds_slab(tile, high) + 1, 0, VXSI_SLABS);
    return (uint32_t)(((uint64_t)1 << end) - ((uint64_t)1 << first));
}

/// The block's cells, row by row, that may be solid within `slabs`: some of the block's solid ones, with none skipped.
VXSI_INLINE uint64_t vxsi_bounds_cells(const vxsi_tile_bounds *tile, uint32_t block, uint32_t slabs) {
    const uint64_t *masks = (const uint64_t *)tile + tile->masks[block];
    uint32_t up_to_lowest = slabs ^ (slabs - 1), changes = tile->changes[block];
    int first = __builtin_popcount(changes & up_to_lowest), last = __builtin_popcount(changes & (up_to_lowest | slabs));
    uint64_t cells = masks[first] | masks[last];
    for (int index = first + 1; index < last; index++)
        cells |= masks[index];
    return cells;
}

#endif
