#include "world/bounds.h"

#include <stddef.h>

enum {
    HEADER_WORDS = sizeof(vxsi_bounds) / sizeof(uint64_t),
    SLABS_WORDS = sizeof(vxsi_slabs) / sizeof(uint64_t),
    USED_SLABS = VXSI_SLABS - 4, // A few less than could be, so that every block's slabs are in reach of 16 bits.
    BLOCK_WORDS_LIMIT = 1 + SLABS_WORDS + USED_SLABS,
    MOST_BLOCKS = 1 << 2 * (VXSI_REGION_SHIFT_MAX - VXSI_BLOCK_SHIFT),
    KNOWN_SLOTS = 256,
    THIN_CELLS = 3, // A block no taller than so many cells are wide counts as solid throughout.
};

_Static_assert(HEADER_WORDS + (MOST_BLOCKS + 1) * BLOCK_WORDS_LIMIT <= UINT16_MAX, "slabs are out of reach");

typedef struct height_range {
    int32_t bottom, top;
} height_range;

/// `row` is the starts of the block's first row of cells.
static height_range measure_block(const vxsi_columns *columns, const uint32_t *row) {
    height_range range = {VXSI_SKY, VXSI_ABYSS};
    const vxsi_span *spans = columns->spans.items;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z++, row += (size_t)1 << columns->shift) {
        for (const vxsi_span *span = spans + row[0]; span < spans + row[VXSI_BLOCK_SIDE]; span++) {
            range.bottom = vxsi_min(range.bottom, span->bottom);
            range.top = vxsi_max(range.top, span->top);
        }
    }
    return range;
}

/// Going up, a cell's bit flips in each slab where the cell turns solid, and in each where it turns to air again.
/// Slab n's flips go in flips[n + 1].
static void mark_flips(const vxsi_columns *columns, const uint32_t *row, int32_t top, uint32_t shift, uint64_t *flips) {
    const vxsi_span *spans = columns->spans.items;
    uint64_t cell = 1;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z++, row += (size_t)1 << columns->shift) {
        for (int x = 0; x < VXSI_BLOCK_SIDE; x++, cell <<= 1) {
            int32_t unclaimed = VXSI_SLABS; // A slab that the span below has claimed must not be flipped back.
            for (const vxsi_span *span = spans + row[x]; span < spans + row[x + 1]; span++) {
                flips[vxsi_min(((top - 1 - span->bottom) >> shift) + 1, unclaimed)] ^= cell;
                unclaimed = (top - span->top) >> shift;
                flips[unclaimed] ^= cell;
            }
        }
    }
}

/// Writes a block's slabs at `words`, and returns how many words they take.
static size_t write_slabs(const vxsi_columns *columns, const uint32_t *starts, height_range range,
                          int32_t region_bottom, int32_t cell_steps, uint64_t *words) {
    // Slabs much thinner than a cell is wide would cost a mask each on a slope, and spare few columns.
    int32_t depth = range.top - 1 - range.bottom;
    vxsi_slabs slabs = {range.top - 1 - region_bottom,
                        vxsi_bit_width((uint32_t)vxsi_max(depth / USED_SLABS, cell_steps * 3 / 4)), 0};
    const int32_t lowest = depth >> slabs.shift;
    uint64_t flips[VXSI_SLABS + 1];
    memset(flips, 0, (size_t)(lowest + 2) * sizeof *flips);
    mark_flips(columns, starts, range.top, slabs.shift, flips);
    uint64_t *mask = words + SLABS_WORDS, cells = *mask = flips[lowest + 1];
    for (int32_t slab = lowest - 1; slab >= 0; slab--) {
        uint64_t changes = flips[slab + 1] != 0;
        slabs.changes |= changes << slab;
        mask += changes;
        *mask = cells ^= flips[slab + 1];
    }
    memcpy(words, &slabs, sizeof slabs);
    return (size_t)(mask + 1 - words);
}

/// Keeps the `size` words that follow `words`, unless the latest slabs with their hash are the same. Returns their
/// place.
static uint16_t share_slabs(vxsi_bounds_words *words, size_t size, uint16_t known[KNOWN_SLOTS]) {
    const uint64_t *slabs = words->items + words->count;
    uint64_t hash = 0;
    for (size_t word = 0; word < size; word++)
        hash = (hash ^ hash >> 29 ^ slabs[word]) * 0x9E3779B97F4A7C15;
    uint16_t *slot = &known[hash / (UINT64_MAX / KNOWN_SLOTS + 1)];
    if (!*slot || memcmp(words->items + *slot, slabs, size * sizeof *slabs) != 0) {
        *slot = (uint16_t)words->count;
        words->count += size;
    }
    return *slot;
}

bool vxsi_bounds_build(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_columns *columns,
                       int32_t bottom, int32_t top, vxsi_bounds_words *words) {
    const uint32_t shift = columns->shift - VXSI_BLOCK_SHIFT, count = 1U << 2 * shift;
    words->count = 0;
    if (!vxsi_array_reserve(allocator, words, HEADER_WORDS + (count + 1) * BLOCK_WORDS_LIMIT))
        return false;
    vxsi_bounds header = {.solid_slabs[SLABS_WORDS] = UINT64_MAX,
                          .bottom = bottom,
                          .top = top,
                          .rough_shift = vxsi_bit_width((uint32_t)(top - 1 - bottom) / UINT8_MAX)};
    memcpy(header.solid_slabs, &(vxsi_slabs){.highest = VXSI_SKY}, sizeof(vxsi_slabs));
    memcpy(words->items, &header, sizeof header);
    words->count = HEADER_WORDS + count * sizeof(vxsi_block_bounds) / sizeof(uint64_t);
    // In a very tall region, rough steps alone would say too little even of a thin block.
    const int32_t cell_steps = vxsi_cell_steps(grid);
    const int32_t thin = (1 << header.rough_shift) <= 2 * cell_steps ? THIN_CELLS * cell_steps : 0;
    uint16_t known[KNOWN_SLOTS] = {0};
    for (uint32_t index = 0; index < count; index++) {
        uint32_t x = index & ((1U << shift) - 1), z = index >> shift;
        const uint32_t *starts = columns->starts.items + ((z << columns->shift) + x) * VXSI_BLOCK_SIDE;
        height_range range = measure_block(columns, starts);
        vxsi_block_bounds block = {UINT8_MAX, 0, offsetof(vxsi_bounds, solid_slabs) / sizeof(uint64_t)};
        if (range.bottom < range.top) {
            block.bottom = (uint8_t)((range.bottom - bottom) >> header.rough_shift);
            block.top = (uint8_t)(((range.top - 1 - bottom) >> header.rough_shift) + 1);
        }
        if (range.bottom < range.top && range.top - range.bottom > thin) {
            size_t size = write_slabs(columns, starts, range, bottom, cell_steps, words->items + words->count);
            block.slabs = share_slabs(words, size, known);
        }
        memcpy((char *)words->items + sizeof header + index * sizeof block, &block, sizeof block);
    }
    return true;
}
