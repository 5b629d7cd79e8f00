#include "world/bounds.h"

enum {
    TILE_WORDS = sizeof(vxsi_tile_bounds) / sizeof(uint64_t),
    MOST_TILES = 1 << 2 * (VXSI_REGION_SHIFT_MAX - VXSI_TILE_SHIFT),
    TILE_WORDS_LIMIT = TILE_WORDS + VXSI_TILE_BLOCKS * VXSI_SLABS,
    THIN_SLABS = 3, // A block no taller than so many of the thinnest slabs is not worth masks of its own.
};

_Static_assert(sizeof(vxsi_tile_bounds) % sizeof(uint64_t) == 0, "masks must be aligned");
_Static_assert(TILE_WORDS_LIMIT <= UINT16_MAX / MOST_TILES, "offsets of masks must fit 16 bits");

typedef struct height_range {
    int32_t bottom, top;
} height_range;

typedef struct bounds_builder {
    const vxsi_columns *columns;
    vxsi_bounds_words *words;
    size_t full_mask;      // The word with every cell set, which thin blocks share.
    int32_t thinnest_slab; // In height steps: as tall as a cell is wide.
} bounds_builder;

static const uint32_t *block_starts(const vxsi_columns *columns, uint32_t tile_corner, uint32_t block) {
    uint32_t x = block % VXSI_TILE_BLOCK_SIDE, z = block / VXSI_TILE_BLOCK_SIDE;
    return columns->starts.items + tile_corner + ((z << columns->shift) + x) * VXSI_BLOCK_SIDE;
}

static height_range measure_block(const vxsi_columns *columns, const uint32_t *row) {
    height_range range = {VXSI_SKY, VXSI_ABYSS};
    const vxsi_span *spans = columns->spans.items;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z++, row += (size_t)1 << columns->shift) {
        for (uint32_t span = row[0]; span < row[VXSI_BLOCK_SIDE]; span++) {
            range.bottom = vxsi_min(range.bottom, spans[span].bottom);
            range.top = vxsi_max(range.top, spans[span].top);
        }
    }
    return range;
}

/// Flips a cell's bit in each slab where the cell turns solid, and in each where it turns to air again.
static void mark_flips(const vxsi_columns *columns, const uint32_t *row, const vxsi_tile_bounds *tile,
                       uint64_t flips[VXSI_SLABS + 1]) {
    const vxsi_span *spans = columns->spans.items;
    uint64_t cell = 1;
    for (int z = 0; z < VXSI_BLOCK_SIDE; z++, row += (size_t)1 << columns->shift) {
        for (int x = 0; x < VXSI_BLOCK_SIDE; x++, cell <<= 1) {
            int64_t end = 0;
            for (uint32_t span = row[x]; span < row[x + 1]; span++) {
                // A slab that the span below has claimed must not be flipped back.
                flips[vxsi_max64(vxsi_bounds_slab(tile, spans[span].bottom), end)] ^= cell;
                end = vxsi_bounds_slab(tile, spans[span].top - 1) + 1;
                flips[end] ^= cell;
            }
        }
    }
}

static void append_masks(bounds_builder *builder, const uint32_t *starts, vxsi_tile_bounds *tile, uint32_t block) {
    uint64_t flips[VXSI_SLABS + 1] = {0}, mask = 0, latest = 0;
    mark_flips(builder->columns, starts, tile, flips);
    uint32_t solid = 0, changes = 0;
    for (uint32_t slab = 0; slab < VXSI_SLABS; slab++) {
        mask ^= flips[slab];
        solid |= (uint32_t)(mask != 0) << slab;
        if (mask && mask != latest) {
            changes |= (uint32_t)(latest != 0) << slab;
            builder->words->items[builder->words->count++] = latest = mask;
        }
    }
    tile->solid[block] = solid;
    tile->changes[block] = changes;
}

/// `corner` is the tile's first cell, and `word` its place in the bounds.
static void build_tile(bounds_builder *builder, uint32_t corner, size_t word) {
    height_range blocks[VXSI_TILE_BLOCKS], whole = {VXSI_SKY, VXSI_ABYSS};
    for (uint32_t block = 0; block < VXSI_TILE_BLOCKS; block++) {
        blocks[block] = measure_block(builder->columns, block_starts(builder->columns, corner, block));
        whole = (height_range){vxsi_min(whole.bottom, blocks[block].bottom), vxsi_max(whole.top, blocks[block].top)};
    }
    int64_t height = vxsi_max64((int64_t)whole.top - whole.bottom, (int64_t)builder->thinnest_slab * VXSI_SLABS);
    vxsi_tile_bounds tile = {.bottom = whole.bottom,
                             .scale = (uint32_t)(((int64_t)VXSI_SLABS << VXSI_SLAB_SCALE_BITS) / height)};
    for (uint32_t block = 0; block < VXSI_TILE_BLOCKS; block++) {
        height_range range = blocks[block];
        if (range.top < range.bottom)
            continue;
        if (range.top - range.bottom <= THIN_SLABS * builder->thinnest_slab) {
            tile.solid[block] = vxsi_bounds_slabs(&tile, range.bottom, range.top - 1);
            tile.masks[block] = (uint16_t)(builder->full_mask - word);
        } else {
            tile.masks[block] = (uint16_t)(builder->words->count - word);
            append_masks(builder, block_starts(builder->columns, corner, block), &tile, block);
        }
    }
    memcpy(builder->words->items + word, &tile, sizeof tile);
}

bool vxsi_bounds_build(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_columns *columns,
                       vxsi_bounds_words *words) {
    const uint32_t side = 1U << (columns->shift - VXSI_TILE_SHIFT);
    const size_t tiles = (size_t)side * side;
    words->count = 0;
    if (!vxsi_array_reserve(allocator, words, tiles * TILE_WORDS_LIMIT + 1))
        return false;
    bounds_builder builder = {columns, words, tiles * TILE_WORDS, vxsi_max((int32_t)(grid->cell * grid->steps), 1)};
    words->items[builder.full_mask] = UINT64_MAX;
    words->count = builder.full_mask + 1;
    for (uint32_t z = 0; z < side; z++)
        for (uint32_t x = 0; x < side; x++)
            build_tile(&builder, ((z << columns->shift) + x) * VXSI_TILE_SIDE, ((size_t)z * side + x) * TILE_WORDS);
    return true;
}
