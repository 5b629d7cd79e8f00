// Reading a window's floors out of the world, block by block.
#include "nav/window.h"

enum { CELLS = VXSI_BLOCK_CELLS };

typedef struct reading {
    vxsi_window *window;
    const vxs_allocator *allocator;
    vxsi_view view;
    vxsi_walker walker;
} reading;

/// Puts a patch on the latest stack, for the caller to write. NULL if there is no memory.
VXSI_INLINE vxsi_patch *add_patch(const reading *work, vxsi_stack *stack) {
    vxsi_window *window = work->window;
    if (!vxsi_array_reserve(work->allocator, &window->patches, window->patches.count + 1))
        return NULL;
    stack->layers++;
    return &window->patches.items[window->patches.count++];
}

VXSI_INLINE void put_gap(vxsi_patch *patch, uint32_t cell, vxsi_gap gap) {
    patch->tops[cell] = gap.top;
    patch->ceilings[cell] = gap.ceiling;
    patch->traits[cell] = gap.traits;
}

VXSI_INLINE vxsi_patch *add_flat_patch(const reading *work, vxsi_stack *stack, vxsi_gap gap) {
    vxsi_patch *patch = add_patch(work, stack);
    if (!patch)
        return NULL;
    for (uint32_t cell = 0; cell < CELLS; cell++)
        put_gap(patch, cell, gap);
    return patch;
}

VXSI_INLINE vxsi_patch *add_empty_patch(const reading *work, vxsi_stack *stack) {
    return add_flat_patch(work, stack, (vxsi_gap){VXSI_SKY, VXSI_SKY, 0});
}

VXSI_INLINE bool read_flat_block(const reading *work, vxsi_stack *stack, vxsi_column column) {
    for (vxsi_gap gap; vxsi_column_take_floor(&work->view, &work->walker, &column, &gap);)
        if (!add_flat_patch(work, stack, gap))
            return false;
    return true;
}

/// `count` bits of each packed cell, fewer than 32, from its bit `skipped` on.
VXSI_INLINE void unpack(const uint8_t *cells, uint32_t cell_bits, uint32_t skipped, uint32_t count, uint32_t *fields) {
    for (uint32_t x = 0; x < VXSI_BLOCK_SIDE; x++) {
        const uint32_t bit = x * cell_bits, shift = (bit & 7) + skipped;
        const uint8_t *bytes = cells + (bit >> 3);
        // A row of eight cells is a whole number of bytes.
        for (uint32_t z = 0; z < VXSI_BLOCK_SIDE; z++, bytes += cell_bits) {
            uint64_t word;
            memcpy(&word, bytes, sizeof word);
            fields[z * VXSI_BLOCK_SIDE + x] = (uint32_t)(word >> shift);
        }
    }
    for (uint32_t cell = 0; cell < CELLS; cell++)
        fields[cell] &= (1U << count) - 1;
}

VXSI_INLINE vxsi_cells find_equal(const uint32_t *fields, uint32_t value) {
    int32_t is_equal[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++)
        is_equal[cell] = -(fields[cell] == value);
    return vxsi_cells_pack(is_equal);
}

VXSI_INLINE uint32_t take_bits(uint32_t *word, uint32_t count) {
    uint32_t field = *word & ((1U << count) - 1);
    *word >>= count;
    return field;
}

/// Fills a patch with the floors of those `cells` that have a span of their own, as if that were all that they have.
/// This is vxsi_block_column for a whole block. It pays no heed to materials.
VXSI_INLINE void read_own_spans(const reading *work, const uint8_t *image, vxsi_block block, vxsi_cells cells,
                                vxsi_patch *patch) {
    uint32_t words[CELLS];
    int32_t is_wanted[CELLS];
    unpack(image + block.cells, block.cell_bits, block.list_bits, block.cell_bits - block.list_bits, words);
    for (int32_t first = 0; first < CELLS; first += VXSI_BLOCK_SIDE)
        *(vxsi_row *)&is_wanted[first] = vxsi_row_mask(cells, first);
    const vxsi_walker walker = {.slope = work->walker.slope};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t word = words[cell], lift = take_bits(&word, block.top_bits) & (uint32_t)is_wanted[cell];
        word >>= vxsi_block_thickness_bits(&block);
        uint32_t traits = block.traits + (take_bits(&word, block.slope_bits) << VXSI_FLATTEST_SHIFT);
        traits += take_bits(&word, block.slope_bits) << VXSI_TOP_SLOPE_SHIFT;
        traits += word << VXSI_CALM_SHIFT;
        const bool is_floor = (lift != 0) & vxsi_is_footing(&work->view, &walker, traits);
        put_gap(patch, cell, (vxsi_gap){is_floor ? block.top + (int32_t)lift : VXSI_SKY, VXSI_SKY, traits});
    }
}

/// Reads the cells that have terrain alone, as the block's first list is empty, and takes them out of `left`.
VXSI_INLINE bool read_terrain(const reading *work, vxsi_stack *stack, const uint8_t *image, vxsi_block block,
                              vxsi_cells *left) {
    vxsi_patch *patch = add_patch(work, stack);
    if (!patch)
        return false;
    vxsi_cells bare = *left;
    if (block.list_bits) {
        uint32_t lists[CELLS];
        unpack(image + block.cells, block.cell_bits, 0, block.list_bits, lists);
        bare &= find_equal(lists, 0);
    }
    *left ^= bare;
    read_own_spans(work, image, block, bare, patch);
    for (uint32_t cell = 0; work->walker.avoid && cell < CELLS; cell++)
        if (patch->tops[cell] != VXSI_SKY && !vxsi_is_footing(&work->view, &work->walker, patch->traits[cell]))
            patch->tops[cell] = VXSI_SKY;
    return true;
}

VXSI_INLINE void fill_row(void *row, vxsi_row mask, int32_t value) {
    *(vxsi_row *)row = vxsi_row_choose(mask, vxsi_row_all(value), *(vxsi_row *)row);
}

/// Reads columns one by one.
VXSI_INLINE bool read_columns(const reading *work, vxsi_stack *stack, const uint8_t *image, vxsi_block block,
                              vxsi_cells cells) {
    const vxsi_walker walker = work->walker;
    vxsi_patch *end = work->window->patches.items + work->window->patches.count, *lowest = end - stack->layers;
    for (; cells; cells &= cells - 1) {
        const int32_t cell = __builtin_ctzll(cells);
        vxsi_column column = vxsi_block_column(image, &block, cell, cell >> VXSI_BLOCK_SHIFT);
        vxsi_patch *patch = lowest;
        for (vxsi_gap gap; vxsi_column_take_floor(&work->view, &walker, &column, &gap); patch++) {
            if (VXSI_UNLIKELY(patch == end)) {
                patch = add_empty_patch(work, stack);
                if (!patch)
                    return false;
                end = patch + 1;
                lowest = end - stack->layers;
            }
            put_gap(patch, (uint32_t)cell, gap);
        }
    }
    return true;
}

/// Reads one column for all of `cells`.
VXSI_INLINE bool read_equal_columns(const reading *work, vxsi_stack *stack, vxsi_column column, vxsi_cells cells) {
    uint32_t layer = 0;
    for (vxsi_gap gap; vxsi_column_take_floor(&work->view, &work->walker, &column, &gap); layer++) {
        if (layer == stack->layers && !add_empty_patch(work, stack))
            return false;
        vxsi_patch *patch = &work->window->patches.items[stack->first + layer];
        for (int32_t first = 0; first < CELLS; first += VXSI_BLOCK_SIDE) {
            const vxsi_row mask = vxsi_row_mask(cells, first);
            fill_row(&patch->tops[first], mask, gap.top);
            fill_row(&patch->ceilings[first], mask, gap.ceiling);
            fill_row(&patch->traits[first], mask, (int32_t)gap.traits);
        }
    }
    return true;
}

/// Where a block has no terrain, its cells differ only in their lists, and mostly share a few.
VXSI_INLINE bool read_lists(const reading *work, vxsi_stack *stack, const uint8_t *image, vxsi_block block) {
    uint32_t lists[CELLS];
    unpack(image + block.cells, block.cell_bits, 0, block.list_bits, lists);
    for (vxsi_cells left = stack->within, cells; left; left ^= cells) {
        const int32_t cell = __builtin_ctzll(left);
        cells = left & find_equal(lists, lists[cell]);
        if (!read_equal_columns(work, stack, vxsi_block_column(image, &block, cell, cell >> VXSI_BLOCK_SHIFT), cells))
            return false;
    }
    return true;
}

VXSI_INLINE bool read_block(const reading *work, vxsi_stack *stack) {
    const vxsi_site site = vxsi_view_site(&work->view, stack->x, stack->z);
    const uint8_t *image = site.image;
    if (!image)
        return true;
    const vxsi_block block = *site.block;
    if (block.cell_bits == 0)
        return read_flat_block(work, stack, vxsi_block_column(image, &block, 0, 0));
    if (!block.top_bits)
        return read_lists(work, stack, image, block);
    vxsi_cells left = stack->within;
    const bool has_bare_terrain = ((const int32_t *)image)[block.list] == VXSI_SKY;
    if (has_bare_terrain && block.cell_bits - block.list_bits < 32 && !read_terrain(work, stack, image, block, &left))
        return false;
    return read_columns(work, stack, image, block, left);
}

VXSI_INLINE bool mark_floors(vxsi_window *window, const vxs_allocator *allocator, const vxsi_stack *stack) {
    if (!vxsi_array_reserve(allocator, &window->marks, window->patches.count))
        return false;
    for (uint32_t layer = 0; layer < stack->layers; layer++) {
        const uint32_t *tops = (const uint32_t *)window->patches.items[stack->first + layer].tops;
        window->marks.items[window->marks.count++] = (vxsi_marks){.floors = stack->within & ~find_equal(tops, VXSI_SKY),
                                                                  .stack = (uint32_t)(stack - window->stacks.items),
                                                                  .layer = layer};
    }
    return true;
}

/// Lays out empty stacks over the window, and the ring round it.
static bool lay_stacks(vxsi_window *window, const vxs_graph *graph) {
    const int32_t margin = vxsi_graph_margin(graph);
    const vxsi_extent tiles = window->cells;
    const vxsi_extent box = {.min_x = tiles.min_x - margin,
                             .min_z = tiles.min_z - margin,
                             .max_x = tiles.max_x + margin,
                             .max_z = tiles.max_z + margin};
    const int32_t west = (box.min_x >> VXSI_BLOCK_SHIFT) - 1, north = (box.min_z >> VXSI_BLOCK_SHIFT) - 1;
    const int32_t pitch = (box.max_x >> VXSI_BLOCK_SHIFT) + 2 - west;
    const int32_t rows = (box.max_z >> VXSI_BLOCK_SHIFT) + 2 - north;
    window->pitch = pitch;
    window->stacks.count = 0;
    if (!vxsi_array_reserve(&graph->allocator, &window->stacks, pitch * rows))
        return false;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < pitch; column++) {
            const int32_t x = (west + column) * VXSI_BLOCK_SIDE, z = (north + row) * VXSI_BLOCK_SIDE;
            const bool is_ring = row == 0 || column == 0 || row == rows - 1 || column == pitch - 1;
            window->stacks.items[window->stacks.count++] =
                (vxsi_stack){.within = is_ring ? 0 : vxsi_cells_in(box, x, z), .x = x, .z = z};
        }
    }
    return true;
}

VXSI_INLINE bool read_blocks(vxsi_window *window, const vxs_graph *graph) {
    const reading work = {window, &graph->allocator, graph->view, graph->walker};
    window->patches.count = window->marks.count = 0;
    vxsi_stack *stack = window->stacks.items, *end = stack + window->stacks.count;
    // The first stack, which is in the ring, lends itself to patch 0.
    if (!vxsi_array_reserve(work.allocator, &window->patches, 2 * window->stacks.count) ||
        !add_empty_patch(&work, stack) || !mark_floors(window, work.allocator, stack))
        return false;
    stack->layers = 0;
    for (; stack < end; stack++) {
        stack->first = (uint32_t)window->patches.count;
        if (stack->within && !(read_block(&work, stack) && mark_floors(window, work.allocator, stack)))
            return false;
    }
    return true;
}

VXSI_AVX2 static bool read_blocks_avx2(vxsi_window *window, const vxs_graph *graph) {
    return read_blocks(window, graph);
}

bool vxsi_patches_read(vxsi_window *window, const vxs_graph *graph) {
    return lay_stacks(window, graph) &&
           (vxsi_has_avx2() ? read_blocks_avx2(window, graph) : read_blocks(window, graph));
}
