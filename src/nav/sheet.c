#include "nav/sheet.h"

typedef struct flood {
    vxsi_window *window;
    vxsi_cells taken[VXSI_TILE_BLOCKS][VXSI_TILE_BLOCKS]; // The columns that have a floor on the sheet.
    uint32_t traits;                                      // Those that its floors share.
    uint32_t *queue;                                      // A ring of the patches with any floors `reached`.
    size_t head, tail, size;
} flood;

VXSI_INLINE uint32_t block_in_tile(int32_t cell) {
    return (uint32_t)(cell & (VXSI_TILE_SIDE - 1)) >> VXSI_BLOCK_SHIFT;
}

VXSI_INLINE vxsi_cells find_alike(const vxsi_patch *patch, uint32_t mask, uint32_t traits) {
    int32_t is_same[VXSI_BLOCK_CELLS];
    for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++)
        is_same[cell] = -((patch->traits[cell] & mask) == traits);
    return vxsi_cells_pack(is_same);
}

/// All of `allowed` that two-way steps within a patch join to `cells`.
VXSI_INLINE vxsi_cells fill_patch(const vxsi_window *window, uint32_t patch, vxsi_cells cells, vxsi_cells allowed) {
    const vxsi_cells east = window->links[VXSI_EAST].items[patch].two_way & allowed & allowed >> 1 & ~VXSI_EAST_CELLS;
    const vxsi_cells south = window->links[VXSI_SOUTH].items[patch].two_way & allowed & allowed >> 8;
    if (east == ~VXSI_EAST_CELLS && south == UINT64_MAX >> 8)
        return cells ? allowed : 0;
    const vxsi_cells east_twice = east & east >> 1, south_twice = south & south >> 8;
    for (vxsi_cells before = 0; cells != before;) {
        before = cells;
        cells |= (cells & east) << 1 | (cells >> 1 & east);
        cells |= (cells & east_twice) << 2 | (cells >> 2 & east_twice);
        cells |= (cells & south) << 8 | (cells >> 8 & south);
        cells |= (cells & south_twice) << 16 | (cells >> 16 & south_twice);
    }
    return cells;
}

VXSI_INLINE void reach(flood *work, uint32_t patch, vxsi_cells cells) {
    vxsi_marks *marks = &work->window->marks.items[patch];
    cells &= marks->kept;
    work->queue[work->tail] = patch;
    work->tail += (cells != 0) & (marks->reached == 0);
    work->tail = work->tail == work->size ? 0 : work->tail;
    marks->reached |= cells;
}

VXSI_INLINE void visit(flood *work, uint32_t patch) {
    vxsi_window *window = work->window;
    vxsi_marks *marks = &window->marks.items[patch];
    const vxsi_stack *stack = &window->stacks.items[marks->stack];
    vxsi_cells *taken = &work->taken[block_in_tile(stack->z)][block_in_tile(stack->x)];
    const vxsi_cells allowed =
        marks->kept & ~*taken & find_alike(&window->patches.items[patch], window->sheet_traits, work->traits);
    const vxsi_cells cells = fill_patch(window, patch, marks->reached & allowed, allowed);
    marks->reached = 0;
    if (!cells)
        return;
    if (!marks->on_sheet)
        window->sheet.items[window->sheet.count++] = patch;
    marks->on_sheet |= cells;
    marks->kept &= ~cells;
    *taken |= cells;
#pragma GCC unroll 4
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const vxsi_link *links = window->links[way].items, *link = &links[patch];
        const vxsi_cells leaving = vxsi_stack_ends_tile(stack, way) ? 0 : cells;
        reach(work, link->far, vxsi_cells_far(way, link->two_way & leaving));
        while (link->more) {
            link = &links[link->more];
            reach(work, link->near, vxsi_cells_near(way, link->two_way & cells));
            reach(work, link->far, vxsi_cells_far(way, link->two_way & leaving));
        }
    }
}

/// The cells of a patch with a two-way step to another floor on the sheet.
VXSI_INLINE vxsi_cells find_joints(const vxsi_window *window, uint32_t patch, uint32_t way) {
    const vxsi_marks *marks = window->marks.items;
    const vxsi_link *links = window->links[way].items;
    vxsi_cells joints = 0;
    for (uint32_t link = patch; link; link = links[link].more)
        joints |= links[link].two_way &
                  vxsi_cells_ahead(way, marks[links[link].near].on_sheet, marks[links[link].far].on_sheet);
    return joints & marks[patch].on_sheet;
}

VXSI_INLINE void draw_block(vxsi_bitboard *board, const vxsi_stack *stack, vxsi_cells cells) {
    const vxsi_row shifts = {0, 8, 16, 24, 0, 8, 16, 24};
    const int32_t north = (int32_t)(uint32_t)cells, south = (int32_t)(uint32_t)(cells >> 32);
    const vxsi_row rows = (vxsi_row){north, north, north, north, south, south, south, south} >> shifts & 0xFF;
    *(vxsi_row_bits *)&board->rows[stack->z & (VXSI_TILE_SIDE - 1)] |= (vxsi_row_bits)rows
                                                                       << (stack->x & (VXSI_TILE_SIDE - 1));
}

VXSI_INLINE void spread(vxsi_window *window, uint32_t seed, vxsi_sheet *sheet) {
    const vxsi_marks *marks = window->marks.items;
    const vxsi_cells kept = marks[seed].kept;
    flood work = {.window = window,
                  .traits = window->patches.items[seed].traits[__builtin_ctzll(kept)] & window->sheet_traits,
                  .queue = window->sheet.items + window->patches.count,
                  .size = window->patches.count};
    window->sheet.count = 0;
    reach(&work, seed, kept & -kept);
    for (; work.head != work.tail; work.head = work.head + 1 == work.size ? 0 : work.head + 1)
        visit(&work, work.queue[work.head]);
    sheet->cells = 0;
    for (size_t index = 0; index < window->sheet.count; index++) {
        const uint32_t patch = window->sheet.items[index];
        const vxsi_stack *stack = &window->stacks.items[marks[patch].stack];
        sheet->cells += __builtin_popcountll(marks[patch].on_sheet);
        draw_block(&sheet->free, stack, marks[patch].on_sheet);
        draw_block(&sheet->east, stack, find_joints(window, patch, VXSI_EAST));
        draw_block(&sheet->south, stack, find_joints(window, patch, VXSI_SOUTH));
    }
}

VXSI_AVX2 static void spread_avx2(vxsi_window *window, uint32_t patch, vxsi_sheet *sheet) {
    spread(window, patch, sheet);
}

void vxsi_sheet_spread(vxsi_window *window, uint32_t patch, vxsi_sheet *sheet) {
    memset(sheet->east.rows, 0, VXSI_TILE_SIDE * sizeof(uint32_t));
    memset(sheet->south.rows, 0, VXSI_TILE_SIDE * sizeof(uint32_t));
    if (vxsi_has_avx2())
        spread_avx2(window, patch, sheet);
    else
        spread(window, patch, sheet);
}
