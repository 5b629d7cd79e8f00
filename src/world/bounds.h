// Ray bounds: a coarse picture of where a region is solid, which lets a ray pass most columns unread. They may claim
// too much, never too little.
//
// Each block has a rough bottom and top, in so few bytes that those of a large world stay in a core's own cache. A
// block that is more than a thin sheet also has slabs, which show the air under roofs, between storeys and beside
// walls.
//
//     header | blocks, row by row | slabs
#ifndef VXSI_BOUNDS_H
#define VXSI_BOUNDS_H

#include "world/grid.h"
#include "world/image.h"

enum { VXSI_SLABS = 64 };

/// A block's heights, cut into equal slabs from the top down. Each has a mask of the cells, row by row, that are solid
/// somewhere in it. A run of slabs with one mask stores it once.
typedef struct vxsi_slabs {
    int32_t highest;  // The block's highest solid step, from the region's bottom.
    uint32_t shift;   // A slab is 1 << shift height steps.
    uint64_t changes; // Bit n: slab n + 1 has another mask than slab n.
    uint64_t masks[]; // From the bottom up.
} vxsi_slabs;

typedef struct vxsi_block_bounds {
    uint8_t bottom, top; // Rough steps from the region's bottom. The top is not included.
    uint16_t slabs;      // 64-bit words from the start of the bounds.
} vxsi_block_bounds;

typedef struct vxsi_bounds {
    uint64_t no_slabs[3], solid_slabs[3]; // Two vxsi_slabs that blocks share: of no cells, and of all.
    int32_t bottom, top;
    uint32_t rough_shift; // A rough step is 1 << rough_shift height steps.
    uint32_t water;       // Bytes from the image's start to that of its water (see water.h); 0 if it has none.
    vxsi_block_bounds blocks[];
} vxsi_bounds;

/// All zero is ready for vxsi_bounds_build.
typedef VXSI_ARRAY(uint64_t) vxsi_bounds_words;

/// Replaces `words` by the bounds of `columns`, whose spans lie from `bottom` to `top`. False if there is no memory.
bool vxsi_bounds_build(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_columns *columns,
                       int32_t bottom, int32_t top, vxsi_bounds_words *words);

VXSI_INLINE const vxsi_bounds *vxsi_image_bounds(const uint8_t *image, uint32_t region_shift) {
    return (const vxsi_bounds *)((const vxsi_block *)image + ((size_t)1 << 2 * (region_shift - VXSI_BLOCK_SHIFT)));
}

/// All ones if the block may be solid in the rough steps from `low` to `high`, both included; else 0.
VXSI_INLINE int64_t vxsi_bounds_reach(const vxsi_block_bounds *block, int64_t low, int64_t high) {
    return ((low - block->top) & (block->bottom - 1 - high)) >> 63;
}

VXSI_INLINE const vxsi_slabs *vxsi_bounds_slabs(const vxsi_bounds *bounds, size_t word) {
    return (const vxsi_slabs *)((const uint64_t *)bounds + word);
}

/// The cells that may be solid in the steps from `low` to `high`, both included and counted from the region's bottom.
VXSI_INLINE uint64_t vxsi_slabs_cells(const vxsi_slabs *slabs, int64_t low, int64_t high) {
    int64_t lowest = vxsi_min64((slabs->highest - low) >> slabs->shift, VXSI_SLABS - 1);
    int64_t highest = vxsi_clamp64((slabs->highest - high) >> slabs->shift, 0, VXSI_SLABS - 1);
    size_t first = (size_t)__builtin_popcountll(slabs->changes >> (lowest & (VXSI_SLABS - 1)));
    size_t last = (size_t)__builtin_popcountll(slabs->changes >> highest);
    uint64_t cells = slabs->masks[first] | slabs->masks[(first + last) / 2] | slabs->masks[last];
    if (VXSI_UNLIKELY(last > first + 2))
        while (++first < last && cells != UINT64_MAX)
            cells |= slabs->masks[first];
    const uint64_t is_over_all = (uint64_t)(lowest >> 63);
    return cells & ~is_over_all;
}

#endif
