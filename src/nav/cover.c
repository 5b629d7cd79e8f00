// Covering each sheet with rectangles: the largest free square is grown as far as it goes, again and again.
#include "nav/cover.h"

#include "nav/sheet.h"

enum { SIDE = VXSI_TILE_SIDE };

/// In cells from a tile's corner.
typedef struct box {
    int32_t x, z, width, depth;
} box;

typedef struct covering {
    const vxs_allocator *allocator;
    vxsi_window *window;
    vxsi_cover *cover;
    int32_t x, z; // The tile's corner.
    vxsi_sheet sheet;
    vxsi_bitboard corners; // Of the largest free squares.
} covering;

/// For each column of a block: the range of a box's tops, and the nearest tops of other floors.
typedef struct heights {
    vxsi_row low, high, under, over;
} heights;

void vxsi_cover_release(const vxs_allocator *allocator, vxsi_cover *cover) {
    vxsi_release(allocator, cover->tiles.items);
    vxsi_release(allocator, cover->rects.items);
    vxsi_release(allocator, cover->portals.items);
    vxsi_release(allocator, cover->landings.items);
    *cover = (vxsi_cover){0};
}

VXSI_INLINE vxsi_row_bits rows_at(const vxsi_bitboard *board, int32_t first) {
    return *(const vxsi_row_bits *)&board->rows[first];
}

/// The north-west cells of all free squares of `side` cells.
VXSI_INLINE void find_squares(const vxsi_sheet *floors, int32_t side, vxsi_bitboard *corners) {
    const uint32_t *free = floors->free.rows, *east = floors->east.rows, *south = floors->south.rows;
    if (side == 1) {
        memcpy(corners->rows, free, SIDE * sizeof *free);
        return;
    }
    for (int32_t z = 0; z < SIDE; z++) {
        const uint32_t both = free[z] & free[z + 1] & south[z];
        corners->rows[z] = both & both >> 1 & east[z] & east[z + 1];
    }
    // Four squares that overlap by a cell or more make a larger one, with all its inner edges open.
    for (int32_t found = 2, shift; found < side; found += shift) {
        shift = vxsi_min(found - 1, side - found);
        for (int32_t first = 0; first < SIDE; first += VXSI_BLOCK_SIDE) {
            const vxsi_row_bits both = rows_at(corners, first) & rows_at(corners, first + shift);
            *(vxsi_row_bits *)&corners->rows[first] = both & both >> shift;
        }
    }
}

VXSI_INLINE uint32_t run_mask(int32_t first, int32_t count) {
    return (uint32_t)((((uint64_t)1 << count) - 1) << first);
}

/// The line of cells round `*first` that `joints` join, where bit n joins cell n to the next. Returns its length.
VXSI_INLINE int32_t extend(uint32_t joints, int32_t *first) {
    *first -= __builtin_clzll(~((uint64_t)joints << 32 << (32 - *first)));
    return 1 + __builtin_ctz(~(joints >> *first));
}

/// The mask of those of the eight rows from `first` that lie in [from, to).
VXSI_INLINE vxsi_row_bits rows_between(int32_t first, int32_t from, int32_t to) {
    const vxsi_row z = (vxsi_row){0, 1, 2, 3, 4, 5, 6, 7} + first;
    return (vxsi_row_bits)((z < to) & ~(z < from));
}

VXSI_INLINE box widen(const vxsi_sheet *floors, box at) {
    vxsi_row_bits breaks = {0};
    for (int32_t first = 0; first < SIDE; first += VXSI_BLOCK_SIDE) {
        const vxsi_row_bits whole = rows_at(&floors->free, first) &
                                    (rows_at(&floors->south, first) | ~rows_between(first, at.z, at.z + at.depth - 1));
        breaks |= ~(whole & whole >> 1 & rows_at(&floors->east, first)) & rows_between(first, at.z, at.z + at.depth);
    }
    at.width = extend(~vxsi_row_union(breaks), &at.x);
    return at;
}

VXSI_INLINE box deepen(const vxsi_sheet *floors, box at) {
    const uint32_t columns = run_mask(at.x, at.width), edges = run_mask(at.x, at.width - 1);
    int32_t is_whole[SIDE], is_joined[SIDE];
    for (int32_t z = 0; z < SIDE; z++) {
        is_whole[z] = -!((columns & ~floors->free.rows[z]) | (edges & ~floors->east.rows[z]));
        is_joined[z] = -!(columns & ~floors->south.rows[z]);
    }
    const uint32_t whole = vxsi_answers_pack(is_whole);
    at.depth = extend(whole & whole >> 1 & vxsi_answers_pack(is_joined), &at.z);
    return at;
}

/// Grows a square as far as it goes.
VXSI_INLINE box grow(const vxsi_sheet *floors, box square) {
    if (square.width * square.depth == floors->cells)
        return square;
    box wide = deepen(floors, widen(floors, square)), deep = widen(floors, deepen(floors, square));
    return wide.width * wide.depth >= deep.width * deep.depth ? wide : deep;
}

VXSI_INLINE vxsi_row take_less(vxsi_row row, vxsi_row other, vxsi_row mask) {
    return vxsi_row_choose(mask & (other < row), other, row);
}

VXSI_INLINE vxsi_row take_more(vxsi_row row, vxsi_row other, vxsi_row mask) {
    return vxsi_row_choose(mask & (other > row), other, row);
}

/// Gives some floors of a patch to a rectangle, and takes in their heights.
VXSI_INLINE void paint_patch(const vxsi_window *window, const vxsi_stack *stack, uint32_t layer, vxsi_cells cells,
                             uint32_t rect, heights *found) {
    vxsi_patch *patches = window->patches.items, *patch = &patches[stack->first + layer];
    const int32_t *over = patches[vxsi_stack_patch(stack, layer + 1)].tops, *under = patch[-1].tops;
    const vxsi_row has_under = vxsi_row_all(layer ? -1 : 0);
    for (int32_t first = __builtin_ctzll(cells) & -VXSI_BLOCK_SIDE; first < 64 - __builtin_clzll(cells);
         first += VXSI_BLOCK_SIDE) {
        const vxsi_row mask = vxsi_row_mask(cells >> first, 0);
        const vxsi_row tops = *(const vxsi_row *)&patch->tops[first];
        vxsi_row *rects = (vxsi_row *)&patch->rects[first];
        *rects = vxsi_row_choose(mask, vxsi_row_all((int32_t)rect), *rects);
        found->low = take_less(found->low, tops, mask);
        found->high = take_more(found->high, tops, mask);
        found->over = take_less(found->over, *(const vxsi_row *)&over[first], mask);
        found->under = take_more(found->under, *(const vxsi_row *)&under[first], mask & has_under);
    }
}

/// Gives a box's floors to the next rectangle, and finds the range of their tops. False if another floor over or under
/// the box has a top in it too.
VXSI_INLINE bool paint(const covering *work, box at, vxsi_rect *rect) {
    const vxsi_window *window = work->window;
    const vxsi_extent cells = {.min_x = work->x + at.x,
                               .min_z = work->z + at.z,
                               .max_x = work->x + at.x + at.width - 1,
                               .max_z = work->z + at.z + at.depth - 1};
    heights found = {vxsi_row_all(VXSI_SKY), vxsi_row_all(VXSI_ABYSS), vxsi_row_all(VXSI_ABYSS),
                     vxsi_row_all(VXSI_SKY)};
    for (int32_t z = cells.min_z & -VXSI_BLOCK_SIDE; z <= cells.max_z; z += VXSI_BLOCK_SIDE) {
        for (const vxsi_stack *stack = vxsi_stack_at(window, cells.min_x, z); stack->x <= cells.max_x; stack++) {
            vxsi_cells left = vxsi_cells_in(cells, stack->x, z);
            for (uint32_t layer = 0; left; layer++) {
                const vxsi_cells here = left & window->marks.items[stack->first + layer].on_sheet;
                if (here)
                    paint_patch(window, stack, layer, here, (uint32_t)work->cover->rects.count, &found);
                left ^= here;
            }
        }
    }
    rect->low = vxsi_row_least(found.low);
    rect->high = -vxsi_row_least(-found.high);
    return !vxsi_row_union((vxsi_row_bits)((found.under >= rect->low) | (found.over <= rect->high)));
}

/// Makes a rectangle of a box, or of as much of it as its range of tops tells from other storeys, and shrinks the box
/// to that. False if there is no memory.
VXSI_INLINE bool claim(covering *work, box *at) {
    vxsi_rect rect = {.sheet = work->cover->sheets};
    while (!paint(work, *at, &rect)) {
        if (at->width > at->depth)
            at->width = (at->width + 1) / 2;
        else
            at->depth = (at->depth + 1) / 2;
    }
    rect.corner[0] = work->x + at->x;
    rect.corner[1] = work->z + at->z;
    rect.size[0] = (uint8_t)at->width;
    rect.size[1] = (uint8_t)at->depth;
    work->sheet.cells -= at->width * at->depth;
    return vxsi_array_push(work->allocator, &work->cover->rects, rect);
}

/// Takes a box out of a board, with the `side - 1` cells to its west and north.
VXSI_INLINE void clear_box(vxsi_bitboard *board, box at, int32_t side) {
    const int32_t west = vxsi_max(at.x - side + 1, 0);
    const uint32_t columns = run_mask(west, at.x + at.width - west);
    for (int32_t first = 0; first < SIDE; first += VXSI_BLOCK_SIDE)
        *(vxsi_row_bits *)&board->rows[first] &= ~(columns & rows_between(first, at.z - side + 1, at.z + at.depth));
}

/// A bit for each row that is not empty.
VXSI_INLINE uint32_t find_rows(const vxsi_bitboard *board) {
    int32_t is_empty[SIDE];
    for (int32_t z = 0; z < SIDE; z++)
        is_empty[z] = -!board->rows[z];
    return ~vxsi_answers_pack(is_empty);
}

/// The side of the largest free square, which is under `too_large`. It is most often just under.
VXSI_INLINE int32_t find_largest_squares(const vxsi_sheet *floors, int32_t too_large, vxsi_bitboard *corners) {
    int32_t fits = 0;
    for (int32_t side = too_large - 1;; side = vxsi_max((fits + too_large) / 2, 1)) {
        find_squares(floors, side, corners);
        if (!find_rows(corners))
            too_large = side;
        else if (side + 1 < too_large)
            fits = side;
        else
            return side;
    }
}

VXSI_INLINE bool cover_sheet(covering *work) {
    vxsi_sheet *floors = &work->sheet;
    vxsi_bitboard *corners = &work->corners;
    for (int32_t side = SIDE + 1; floors->cells > 0;) {
        side =
            find_largest_squares(floors, vxsi_min(side, (int32_t)__builtin_sqrtf((float)floors->cells) + 1), corners);
        for (uint32_t rows; (rows = find_rows(corners));) {
            const int32_t z = __builtin_ctz(rows);
            box at = grow(floors, (box){__builtin_ctz(corners->rows[z]), z, side, side});
            if (!claim(work, &at))
                return false;
            clear_box(&floors->free, at, 1);
            clear_box(corners, at, side);
        }
    }
    for (size_t index = 0; index < work->window->sheet.count; index++)
        work->window->marks.items[work->window->sheet.items[index]].on_sheet = 0;
    work->cover->sheets++;
    return true;
}

VXSI_AVX2 static bool cover_sheet_avx2(covering *work) {
    return cover_sheet(work);
}

static bool cover_tile(covering *work) {
    vxsi_window *window = work->window;
    const uint32_t first_rect = (uint32_t)work->cover->rects.count;
    for (int32_t z = work->z; z < work->z + SIDE; z += VXSI_BLOCK_SIDE) {
        const vxsi_stack *row = vxsi_stack_at(window, work->x, z);
        for (uint32_t patch = row->first; patch < row[VXSI_TILE_BLOCKS].first; patch++) {
            while (window->marks.items[patch].kept) {
                vxsi_sheet_spread(window, patch, &work->sheet);
                if (!(vxsi_has_avx2() ? cover_sheet_avx2(work) : cover_sheet(work)))
                    return false;
            }
        }
    }
    const vxsi_tile tile = {.x = work->x >> VXSI_TILE_SHIFT,
                            .z = work->z >> VXSI_TILE_SHIFT,
                            .first_rect = first_rect,
                            .rects = (uint32_t)work->cover->rects.count - first_rect};
    return !tile.rects || vxsi_array_push(work->allocator, &work->cover->tiles, tile);
}

bool vxsi_cover_window(const vxs_allocator *allocator, vxsi_window *window, vxsi_cover *cover) {
    covering work = {.allocator = allocator, .window = window, .cover = cover};
    const size_t first_rect = cover->rects.count;
    window->sheet.count = 0;
    if (!vxsi_array_reserve(allocator, &window->sheet, 2 * window->patches.count))
        return false;
    for (work.z = window->cells.min_z; work.z <= window->cells.max_z; work.z += SIDE)
        for (work.x = window->cells.min_x; work.x <= window->cells.max_x; work.x += SIDE)
            if (!cover_tile(&work))
                return false;
    return vxsi_portals_list(allocator, window, cover, first_rect);
}
