// A large world's guide says roughly where each cell is packed, in so few bytes that it stays in a core's own cache. A
// cell can then be fetched at the same time as its block's header, not after it. A wrong guess only costs time.
#ifndef VXSI_GUIDE_H
#define VXSI_GUIDE_H

#include "world/image.h"
#include "world/table.h"

/// All zero in a small world.
typedef struct vxsi_guide {
    uint32_t *firsts; // By slot of the table of regions: the index of that region's first mark.
    uint16_t *marks;  // Where each pair of blocks starts in its image, and the last ends, in 64-bit words. They wrap.
} vxsi_guide;

/// Returns the bytes allocated, all at `firsts`; 0 if there is no memory.
size_t vxsi_guide_make(const vxs_allocator *allocator, const vxsi_table *regions, uint32_t region_count,
                       uint32_t region_shift, vxsi_guide *guide);

/// Starts to fetch the `cell`th cell of the `block`th block of an image, as if that pair of blocks were packed alike.
VXSI_INLINE void vxsi_guide_fetch(const vxsi_guide *guide, size_t slot, const uint8_t *image, size_t block,
                                  uint32_t cell) {
    const uint16_t *mark = guide->marks + guide->firsts[slot] + block / 2;
    const size_t share = (block % 2 * VXSI_BLOCK_CELLS + cell) * (uint16_t)(mark[1] - mark[0]);
    __builtin_prefetch(image + mark[0] * sizeof(uint64_t) + share / (2 * VXSI_BLOCK_CELLS / sizeof(uint64_t)));
}

#endif
