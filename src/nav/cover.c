#include "nav/cover.h"

enum { SIDE = VXSI_TILE_SIDE };

/// Marks a pad that is on the sheet being covered.
#define ON_SHEET (VXSI_NONE - 1)

/// One bit a cell, one word a row. The rows past the tile stay empty, so that any row can be shifted in.
typedef struct bitboard {
    uint32_t rows[2 * SIDE];
} bitboard;

/// Connected floors of one material, with at most one in a column.
typedef struct sheet {
    bitboard free;        // Not in a rectangle yet.
    bitboard east, south; // That edge is open both ways, to the sheet's own floor.
    uint32_t pads[SIDE][SIDE];
} sheet;

typedef struct box {
    int32_t x, z, width, depth;
} box;

typedef struct covering {
    const vxs_allocator *allocator;
    vxsi_window *window;
    vxsi_cover *cover;
    sheet sheet;
} covering;

void vxsi_cover_release(const vxs_allocator *allocator, vxsi_cover *cover) {
    vxsi_release(allocator, cover->tiles.items);
    vxsi_release(allocator, cover->rects.items);
    vxsi_release(allocator, cover->portals.items);
    *cover = (vxsi_cover){0};
}

VXSI_INLINE bool is_two_way(const vxsi_pad *pads, uint32_t pad, uint32_t way) {
    return pads[pad].next[way] != VXSI_NONE && pads[pads[pad].next[way]].next[way ^ 2] == pad;
}

VXSI_INLINE void add_to_sheet(sheet *floors, vxsi_pad *pads, uint32_t pad) {
    pads[pad].rect = ON_SHEET;
    floors->free.rows[pads[pad].z] |= 1U << pads[pad].x;
    floors->pads[pads[pad].z][pads[pad].x] = pad;
}

/// Floods from a pad. Returns how many it took.
static uint32_t spread_sheet(sheet *floors, vxsi_window *window, uint32_t seed) {
    vxsi_pad *pads = window->pads.items;
    uint32_t *queue = window->queue.items, count = 0;
    const uint32_t material = vxsi_traits_material(pads[seed].gap.traits);
    floors->east = floors->south = (bitboard){0};
    add_to_sheet(floors, pads, queue[count++] = seed);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t pad = queue[index];
#pragma GCC unroll 4
        for (uint32_t way = 0; way < VXSI_WAYS; way++) {
            if (!is_two_way(pads, pad, way))
                continue;
            const vxsi_pad *next = &pads[pads[pad].next[way]];
            if (next->rect == VXSI_NONE && next->is_kept && vxsi_traits_material(next->gap.traits) == material &&
                !(floors->free.rows[next->z] >> next->x & 1))
                add_to_sheet(floors, pads, queue[count++] = pads[pad].next[way]);
            if (way < VXSI_WEST && next->rect == ON_SHEET)
                (way == VXSI_EAST ? &floors->east : &floors->south)->rows[pads[pad].z] |= 1U << pads[pad].x;
        }
    }
    return count;
}

/// The north-west cells of all free squares of `side` cells. Says whether there is one.
static bool find_squares(const sheet *floors, int32_t side, bitboard *corners) {
    const uint32_t *free = floors->free.rows, *east = floors->east.rows, *south = floors->south.rows;
    uint32_t *rows = corners->rows, any = 0;
    *corners = floors->free;
    for (int32_t z = 0; side > 1 && z < SIDE; z++)
        rows[z] =
            free[z] & free[z] >> 1 & free[z + 1] & free[z + 1] >> 1 & east[z] & east[z + 1] & south[z] & south[z] >> 1;
    // Four squares that overlap by a cell or more make a larger one, with all its inner edges open.
    for (int32_t found = 2; found < side;) {
        int32_t shift = vxsi_min(found - 1, side - found);
        const bitboard smaller = *corners;
        for (int32_t z = 0; z < SIDE; z++) {
            uint32_t both = smaller.rows[z] & smaller.rows[z + shift];
            rows[z] = both & both >> shift;
        }
        found += shift;
    }
    for (int32_t z = 0; z < SIDE; z++)
        any |= rows[z];
    return any != 0;
}

static uint32_t run_mask(int32_t first, int32_t count) {
    return (uint32_t)((((uint64_t)1 << count) - 1) << first);
}

static box widen(const sheet *floors, box at) {
    uint32_t columns = UINT32_MAX, joints = UINT32_MAX;
    for (int32_t z = at.z; z < at.z + at.depth; z++) {
        columns &= floors->free.rows[z] & (z + 1 < at.z + at.depth ? floors->south.rows[z] : UINT32_MAX);
        joints &= floors->east.rows[z];
    }
    joints &= columns & columns >> 1;
    while (at.x > 0 && joints >> (at.x - 1) & 1)
        at.x--;
    at.width = 1 + __builtin_ctz(~(joints >> at.x));
    return at;
}

/// Whether `row` can join a box, across the south edges of row `joint`.
static bool row_fits(const sheet *floors, box at, int32_t row, int32_t joint) {
    return !(run_mask(at.x, at.width) & ~(floors->free.rows[row] & floors->south.rows[joint])) &&
           !(run_mask(at.x, at.width - 1) & ~floors->east.rows[row]);
}

static box deepen(const sheet *floors, box at) {
    for (; at.z > 0 && row_fits(floors, at, at.z - 1, at.z - 1); at.z--)
        at.depth++;
    while (row_fits(floors, at, at.z + at.depth, at.z + at.depth - 1))
        at.depth++;
    return at;
}

/// Grows the first of the squares as far as it goes.
static box grow(const sheet *floors, const bitboard *corners, int32_t side) {
    int32_t z = 0;
    while (!corners->rows[z])
        z++;
    box square = {__builtin_ctz(corners->rows[z]), z, side, side};
    box wide = deepen(floors, widen(floors, square)), deep = widen(floors, deepen(floors, square));
    return wide.width * wide.depth >= deep.width * deep.depth ? wide : deep;
}

/// Finds the range of a box's tops. False if another floor over or under the box has a top in it too.
static bool measure_tops(const covering *work, box at, vxsi_rect *rect) {
    const vxsi_pad *pads = work->window->pads.items;
    int32_t low = VXSI_SKY, high = VXSI_ABYSS, under = VXSI_ABYSS, over = VXSI_SKY;
    for (int32_t z = at.z; z < at.z + at.depth; z++) {
        const uint32_t *range = vxsi_window_cell(work->window, at.x, z);
        for (int32_t x = at.x; x < at.x + at.width; x++, range++) {
            uint32_t pad = work->sheet.pads[z][x];
            low = vxsi_min(low, pads[pad].gap.top);
            high = vxsi_max(high, pads[pad].gap.top);
            if (pad > range[0])
                under = vxsi_max(under, pads[pad - 1].gap.top);
            if (pad + 1 < range[1])
                over = vxsi_min(over, pads[pad + 1].gap.top);
        }
    }
    rect->low = low;
    rect->high = high;
    return under < low && over > high;
}

/// Lists a rectangle's portals cell by cell, by the pads that they lead to; join_portals makes runs of them.
static bool list_exits(covering *work, box at, vxsi_rect *rect) {
    const vxsi_pad *pads = work->window->pads.items;
    vxsi_cover *cover = work->cover;
    if (!vxsi_array_reserve(work->allocator, &cover->portals, cover->portals.count + (size_t)VXSI_WAYS * SIDE))
        return false;
    rect->first_portal = (uint32_t)cover->portals.count;
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        int32_t x = at.x + (way == VXSI_EAST ? at.width - 1 : 0), z = at.z + (way == VXSI_SOUTH ? at.depth - 1 : 0);
        for (uint8_t offset = 0; offset < rect->size[~way & 1]; offset++) {
            uint32_t pad = way & 1 ? work->sheet.pads[z][x + offset] : work->sheet.pads[z + offset][x];
            if (pads[pad].next[way] != VXSI_NONE)
                cover->portals.items[cover->portals.count++] =
                    (vxsi_portal){pads[pad].next[way], (uint8_t)way, offset, 1, is_two_way(pads, pad, way)};
        }
    }
    rect->portals = (uint8_t)(cover->portals.count - rect->first_portal);
    return true;
}

/// Makes a rectangle of a box, or of as much of it as its range of tops tells from other storeys. Returns the cells
/// that it took, or 0 if there is no memory.
static uint32_t claim(covering *work, box at) {
    vxsi_rect rect = {0};
    while (!measure_tops(work, at, &rect)) {
        int32_t *longer = at.width > at.depth ? &at.width : &at.depth;
        *longer = (*longer + 1) / 2;
    }
    rect.corner[0] = work->window->x + at.x;
    rect.corner[1] = work->window->z + at.z;
    rect.size[0] = (uint8_t)at.width;
    rect.size[1] = (uint8_t)at.depth;
    for (int32_t z = at.z; z < at.z + at.depth; z++) {
        work->sheet.free.rows[z] &= ~run_mask(at.x, at.width);
        for (int32_t x = at.x; x < at.x + at.width; x++)
            work->window->pads.items[work->sheet.pads[z][x]].rect = (uint32_t)work->cover->rects.count;
    }
    bool is_added = list_exits(work, at, &rect) && vxsi_array_push(work->allocator, &work->cover->rects, rect);
    return is_added ? (uint32_t)(at.width * at.depth) : 0;
}

/// Takes the largest free square, grows it, and repeats.
static bool cover_sheet(covering *work, uint32_t cells) {
    for (int32_t side = SIDE; cells > 0;) {
        bitboard corners;
        while ((uint32_t)(side * side) > cells || !find_squares(&work->sheet, side, &corners))
            side--;
        uint32_t taken = claim(work, grow(&work->sheet, &corners, side));
        if (!taken)
            return false;
        cells -= taken;
    }
    return true;
}

static bool goes_on(const vxsi_portal *run, const vxsi_portal *step) {
    return run->to == step->to && run->way == step->way && run->two_way == step->two_way &&
           run->offset + run->length == step->offset;
}

/// Points the tile's portals at rectangles, now that every pad has one, and joins them into runs.
static void join_portals(const vxsi_window *window, vxsi_cover *cover, uint32_t first_rect) {
    vxsi_portal *portals = cover->portals.items;
    uint32_t count = cover->rects.items[first_rect].first_portal;
    for (vxsi_rect *rect = cover->rects.items + first_rect; rect < cover->rects.items + cover->rects.count; rect++) {
        const uint32_t first = count;
        for (uint32_t index = rect->first_portal; index < rect->first_portal + rect->portals; index++) {
            vxsi_portal step = portals[index];
            step.to = window->pads.items[step.to].rect;
            if (count > first && goes_on(&portals[count - 1], &step))
                portals[count - 1].length++;
            else
                portals[count++] = step;
        }
        rect->first_portal = first;
        rect->portals = (uint8_t)(count - first);
    }
    cover->portals.count = count;
}

bool vxsi_cover_tile(const vxs_allocator *allocator, vxsi_window *window, vxsi_cover *cover) {
    covering work;
    work.allocator = allocator;
    work.window = window;
    work.cover = cover;
    work.sheet.free = (bitboard){0}; // Each cover leaves it empty again.
    const uint32_t first_rect = (uint32_t)cover->rects.count;
    for (uint32_t pad = 0; pad < window->pads.count; pad++)
        if (window->pads.items[pad].is_kept && window->pads.items[pad].rect == VXSI_NONE &&
            !cover_sheet(&work, spread_sheet(&work.sheet, window, pad)))
            return false;
    if (cover->rects.count == first_rect)
        return true;
    join_portals(window, cover, first_rect);
    return vxsi_array_push(allocator, &cover->tiles,
                           (vxsi_tile){window->x >> VXSI_TILE_SHIFT, window->z >> VXSI_TILE_SHIFT, first_rect,
                                       (uint32_t)cover->rects.count - first_rect});
}
