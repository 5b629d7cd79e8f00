// A region's image: the form that queries read. It holds offsets and no pointers, so it works wherever it lies.
//
// A column is a list of spans that identical columns share, plus at most one span of its own. Rolling terrain differs
// in every cell, so it goes in the own spans, and the floors, walls and roofs round it stay shared. Each block of 8 x 8
// cells packs its cells' fields as offsets from the block's lowest values, in as few bits as that block needs.
//
//     blocks, row by row | ray bounds (see bounds.h) | lists | packed cells | padding
#ifndef VXSI_IMAGE_H
#define VXSI_IMAGE_H

#include "world/span.h"

#include <string.h>

enum {
    VXSI_BLOCK_SHIFT = 3,
    VXSI_BLOCK_SIDE = 1 << VXSI_BLOCK_SHIFT,
    VXSI_BLOCK_CELLS = VXSI_BLOCK_SIDE * VXSI_BLOCK_SIDE,
    VXSI_CELL_BITS_LIMIT = 57, // What one unaligned 64-bit load always holds.
    VXSI_TILE_SHIFT = 5,       // A tile is the smallest region.
    VXSI_TILE_SIDE = 1 << VXSI_TILE_SHIFT,
};

/// A packed cell is, from its lowest bit: list, top, thickness, flattest slope, top slope, and the other traits.
typedef struct vxsi_block {
    uint32_t cells; // Bytes from the image's start.
    uint32_t list;  // 32-bit words from the image's start.
    int32_t top;    // One below the lowest: an offset of 0 means that the cell has no span of its own.
    uint32_t traits;
    uint16_t thickness;
    uint8_t cell_bits, list_bits, top_bits, thickness_bits, flattest_bits, top_slope_bits;
} vxsi_block;

typedef struct vxsi_column {
    vxsi_span own;         // Bottom and top are VXSI_SKY if there is none.
    const vxsi_span *list; // Ends at a bottom of VXSI_SKY; the rest of that last span is not its own.
} vxsi_column;

/// `x` and `z` are cells, of which only the bits within the region count.
VXSI_INLINE uint32_t vxsi_block_index(uint32_t region_shift, int32_t x, int32_t z) {
    uint32_t mask = (1U << region_shift) - 1;
    return ((uint32_t)z & mask) >> VXSI_BLOCK_SHIFT << (region_shift - VXSI_BLOCK_SHIFT) |
           ((uint32_t)x & mask) >> VXSI_BLOCK_SHIFT;
}

VXSI_INLINE const vxsi_block *vxsi_image_block(const uint8_t *image, uint32_t region_shift, int32_t x, int32_t z) {
    return (const vxsi_block *)image + vxsi_block_index(region_shift, x, z);
}

/// Where a cell's bits start, counted from its block's first.
VXSI_INLINE uint32_t vxsi_block_bit(const vxsi_block *block, int32_t x, int32_t z) {
    const uint32_t mask = VXSI_BLOCK_SIDE - 1;
    return (((uint32_t)z & mask) << VXSI_BLOCK_SHIFT | ((uint32_t)x & mask)) * block->cell_bits;
}

VXSI_INLINE uint32_t vxsi_take_bits(uint64_t *word, uint32_t count) {
    uint32_t field = (uint32_t)(*word & (((uint64_t)1 << count) - 1));
    *word >>= count;
    return field;
}

/// Unpacks one cell without a branch. The compiler drops the fields that a caller does not read.
VXSI_INLINE vxsi_column vxsi_block_column(const uint8_t *image, const vxsi_block *block, int32_t x, int32_t z) {
    uint32_t bit = vxsi_block_bit(block, x, z);
    uint64_t word;
    memcpy(&word, image + block->cells + (bit >> 3), sizeof word);
    word = word >> (bit & 7) & (((uint64_t)1 << block->cell_bits) - 1);
    uint32_t list = block->list + vxsi_take_bits(&word, block->list_bits);
    uint32_t lift = vxsi_take_bits(&word, block->top_bits);
    int32_t thickness = (int32_t)(block->thickness + vxsi_take_bits(&word, block->thickness_bits));
    uint32_t traits = block->traits + (vxsi_take_bits(&word, block->flattest_bits) << VXSI_FLATTEST_SHIFT);
    traits += vxsi_take_bits(&word, block->top_slope_bits) << VXSI_TOP_SLOPE_SHIFT;
    traits += (uint32_t)word << VXSI_CALM_SHIFT;
    int32_t top = block->top + (int32_t)lift;
    return (vxsi_column){{vxsi_select(lift, top - thickness, VXSI_SKY), vxsi_select(lift, top, VXSI_SKY), traits},
                         (const vxsi_span *)((const uint32_t *)image + list)};
}

/// The bottom of the column's lowest span; VXSI_SKY if it has none left.
VXSI_INLINE int32_t vxsi_column_bottom(const vxsi_column *column) {
    return vxsi_min(column->own.bottom, column->list->bottom);
}

/// Removes the lowest span from `column`, which must have one.
VXSI_INLINE vxsi_span vxsi_column_take(vxsi_column *column) {
    if (column->list->bottom < column->own.bottom)
        return *column->list++;
    vxsi_span own = column->own;
    column->own.bottom = column->own.top = VXSI_SKY;
    return own;
}

/// The air between a span's top and the next span's bottom.
typedef struct vxsi_gap {
    int32_t top;     // Of the span below; VXSI_ABYSS if there is none.
    int32_t ceiling; // VXSI_SKY if there is none.
    uint32_t traits; // Of the span below.
} vxsi_gap;

/// The first span of a list whose bottom is at `height` or above. The first few are passed without a branch, since one
/// here would often be guessed wrong.
VXSI_INLINE const vxsi_span *vxsi_list_skip_below(const vxsi_span *span, int32_t height) {
    enum { UNBRANCHED = 4 };
#pragma GCC unroll 4
    for (int skipped = 0; skipped < UNBRANCHED; skipped++)
        span = (const vxsi_span *)((const char *)span +
                                   ((intptr_t)(span->bottom - height) >> 31 & (intptr_t)sizeof *span));
    while (VXSI_UNLIKELY(span->bottom < height))
        span++;
    return span;
}

/// The top and traits of a cell's highest span below `height`, given that none reaches across it; else a top of
/// VXSI_ABYSS, or one at `height` or above.
VXSI_INLINE vxsi_span vxsi_image_top_below(const uint8_t *image, uint32_t region_shift, int32_t x, int32_t z,
                                           int32_t height) {
    const vxsi_column column = vxsi_block_column(image, vxsi_image_block(image, region_shift, x, z), x, z);
    const vxsi_span *above = vxsi_list_skip_below(column.list, height);
    // Before a list there is always more of the image, so this is safe to read even where it is not used.
    const int32_t listed = vxsi_select(above > column.list, above[-1].top, VXSI_ABYSS);
    const bool is_own = (column.own.top < height) & (column.own.top > listed);
    return (vxsi_span){0, vxsi_select(is_own, column.own.top, listed),
                       (uint32_t)vxsi_select(is_own, (int32_t)column.own.traits, (int32_t)above[-1].traits)};
}

/// The gap over the highest span whose bottom is below `height`.
VXSI_INLINE vxsi_gap vxsi_column_gap(vxsi_column column, int32_t height) {
    vxsi_gap gap = {VXSI_ABYSS, 0, 0};
    const vxsi_span *span = column.list;
    for (; span->bottom < height; span++) {
        gap.top = span->top;
        gap.traits = span->traits;
    }
    bool own_is_below = column.own.bottom < height;
    bool own_is_highest = own_is_below & (column.own.top > gap.top);
    gap.ceiling = vxsi_min(span->bottom, own_is_below ? VXSI_SKY : column.own.bottom);
    gap.traits = own_is_highest ? column.own.traits : gap.traits;
    gap.top = own_is_highest ? column.own.top : gap.top;
    return gap;
}

#endif
