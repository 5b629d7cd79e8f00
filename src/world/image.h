// A region's image: the form that queries read. It holds offsets and no pointers, so it works wherever it lies.
//
// A column is a list of spans that identical columns share, plus at most one span of its own. Rolling terrain differs
// in every cell, so it goes in the own spans, and the floors, walls and roofs round it stay shared. Each block of 8 x 8
// cells packs its cells' fields as offsets from the block's lowest values, in as few bits as that block needs.
//
//     blocks, row by row | ray bounds (see bounds.h) | a list's end | lists | packed cells | padding
//
// That holds ground and air walls. An image of the region's water may follow: see water.h.
#ifndef VXSI_IMAGE_H
#define VXSI_IMAGE_H

#include "world/span.h"

#include <string.h>

#ifdef VXSI_SSE2
#include <emmintrin.h>
#endif

enum {
    VXSI_BLOCK_SHIFT = 3,
    VXSI_BLOCK_SIDE = 1 << VXSI_BLOCK_SHIFT,
    VXSI_BLOCK_CELLS = VXSI_BLOCK_SIDE * VXSI_BLOCK_SIDE,
    VXSI_CELL_BITS_LIMIT = 57, // What one unaligned 64-bit load always holds.
    VXSI_IMAGE_PADDING = 64,   // Lets the last cell, and the last list, be read by wide loads.
    VXSI_TILE_SHIFT = 5,       // A tile is the smallest region.
    VXSI_TILE_SIDE = 1 << VXSI_TILE_SHIFT,
};

/// A packed cell is, from its lowest bit: list, top, thickness, flattest slope, top slope, and the other traits.
typedef struct vxsi_block {
    uint32_t cells; // Bytes from the image's start.
    uint32_t list;  // 32-bit words from the image's start.
    int32_t top;    // One below the lowest: an offset of 0 means that the cell has no span of its own.
    uint32_t traits;
    // From the lowest bit: 8 for the thickness's bits, and 24 for its least value. That is complemented where the spans
    // have one bottom, as solid terrain does: each is then thicker by its top's offset.
    int32_t thickness;
    uint8_t cell_bits, list_bits, top_bits, slope_bits; // The last for each of the two slopes.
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

/// Which of its block's cells one is.
VXSI_INLINE uint32_t vxsi_block_cell(int32_t x, int32_t z) {
    const uint32_t mask = VXSI_BLOCK_SIDE - 1;
    return ((uint32_t)z & mask) << VXSI_BLOCK_SHIFT | ((uint32_t)x & mask);
}

/// Where a cell's bits start, counted from its block's first.
VXSI_INLINE uint32_t vxsi_block_bit(const vxsi_block *block, int32_t x, int32_t z) {
    return vxsi_block_cell(x, z) * block->cell_bits;
}

VXSI_INLINE uint64_t vxsi_low_bits(uint64_t word, uint32_t count) {
    return word & ~(UINT64_MAX << count);
}

VXSI_INLINE uint32_t vxsi_take_bits(uint64_t *word, uint32_t count) {
    uint32_t field = (uint32_t)vxsi_low_bits(*word, count);
    *word >>= count;
    return field;
}

/// The bits of the cell that is `index`th in its block.
VXSI_INLINE uint64_t vxsi_block_word(const uint8_t *image, const vxsi_block *block, uint32_t index) {
    const uint32_t bit = index * block->cell_bits;
    uint64_t word;
    memcpy(&word, image + block->cells + (bit >> 3), sizeof word);
    return vxsi_low_bits(word >> (bit & 7), block->cell_bits);
}

/// Takes a cell's first field from its bits.
VXSI_INLINE const vxsi_span *vxsi_take_list(const uint8_t *image, const vxsi_block *block, uint64_t *word) {
    return (const vxsi_span *)((const uint32_t *)image + (block->list + vxsi_take_bits(word, block->list_bits)));
}

VXSI_INLINE uint32_t vxsi_block_thickness_bits(const vxsi_block *block) {
    return (uint8_t)block->thickness;
}

/// A cell's own span, from its second field, `lift`, and the bits after that.
VXSI_INLINE vxsi_span vxsi_own_span(const vxsi_block *block, uint32_t lift, uint64_t word) {
    const int32_t is_level = block->thickness >> 31;
    const int32_t thickness = (block->thickness >> 8 ^ is_level) + ((int32_t)lift & is_level) +
                              (int32_t)vxsi_take_bits(&word, vxsi_block_thickness_bits(block));
    uint32_t traits = block->traits + (vxsi_take_bits(&word, block->slope_bits) << VXSI_FLATTEST_SHIFT);
    traits += vxsi_take_bits(&word, block->slope_bits) << VXSI_TOP_SLOPE_SHIFT;
    traits += (uint32_t)word << VXSI_CALM_SHIFT;
    int32_t top = block->top + (int32_t)lift;
    return (vxsi_span){top - thickness, top, traits};
}

/// Unpacks one cell without a branch. The compiler drops the fields that a caller does not read.
VXSI_INLINE vxsi_column vxsi_block_column(const uint8_t *image, const vxsi_block *block, int32_t x, int32_t z) {
    uint64_t word = vxsi_block_word(image, block, vxsi_block_cell(x, z));
    const vxsi_span *list = vxsi_take_list(image, block, &word);
    const uint32_t lift = vxsi_take_bits(&word, block->top_bits);
    const vxsi_span own = vxsi_own_span(block, lift, word);
    return (vxsi_column){{vxsi_select(lift, own.bottom, VXSI_SKY), vxsi_select(lift, own.top, VXSI_SKY), own.traits},
                         list};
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

/// The first span of a list in an image whose bottom is at `height` or above. A branch on each span would often be
/// guessed wrong, so six are compared at once. What lies past the list's end does not count, as the end itself is
/// above.
VXSI_INLINE const vxsi_span *vxsi_list_skip_below(const vxsi_span *span, int32_t height) {
#ifdef VXSI_SSE2
    const __m128 first = _mm_loadu_ps((const float *)span), second = _mm_loadu_ps((const float *)(span + 2));
    const __m128i four = _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 0, 3, 0)));
    const __m128i two = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)(span + 4)), _MM_SHUFFLE(3, 3, 3, 0));
    const __m128i heights = _mm_set1_epi32(height);
    const uint32_t below =
        (uint32_t)_mm_movemask_epi8(_mm_packs_epi32(_mm_cmpgt_epi32(heights, four), _mm_cmpgt_epi32(heights, two)));
    if (VXSI_LIKELY(below != UINT16_MAX)) // Two bits to a span.
        return (const vxsi_span *)((const char *)span + (uint32_t)__builtin_ctz(below + 1) * (sizeof *span / 2));
#endif
    while (span->bottom < height)
        span++;
    return span;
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

/// As vxsi_column_gap of the cell that is `index`th in its block, but quicker where the column serves once.
VXSI_INLINE vxsi_gap vxsi_block_gap(const uint8_t *image, const vxsi_block *block, uint32_t index, int32_t height) {
    uint64_t word = vxsi_block_word(image, block, index);
    const vxsi_span *list = vxsi_take_list(image, block, &word), *above = vxsi_list_skip_below(list, height);
    const uint32_t lift = vxsi_take_bits(&word, block->top_bits);
    if (lift == 0)
        return VXSI_LIKELY(above > list) ? (vxsi_gap){above[-1].top, above->bottom, above[-1].traits}
                                         : (vxsi_gap){VXSI_ABYSS, above->bottom, 0};
    const vxsi_span own = vxsi_own_span(block, lift, word);
    if (above > list && (own.bottom >= height || above[-1].top > own.top))
        return (vxsi_gap){above[-1].top, own.bottom >= height ? vxsi_min(own.bottom, above->bottom) : above->bottom,
                          above[-1].traits};
    return own.bottom < height ? (vxsi_gap){own.top, above->bottom, own.traits}
                               : (vxsi_gap){VXSI_ABYSS, vxsi_min(own.bottom, above->bottom), 0};
}

#endif
