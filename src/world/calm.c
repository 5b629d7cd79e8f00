#include "world/calm.h"

enum { CALM_BITS = 2, WIDEST_SQUARE = 2 * VXSI_CALM_MASK + 1 };

typedef struct calm_search {
    const vxsi_span *spans;
    vxsi_calm_link *links;
    int32_t rise;
    uint32_t none;
} calm_search;

VXSI_INLINE bool are_level(calm_search search, int32_t other, int32_t top) {
    return (uint32_t)(other - top + search.rise) <= 2 * (uint32_t)search.rise;
}

VXSI_INLINE bool is_in_reach(calm_search search, uint32_t span, int32_t top) {
    return are_level(search, search.links[span].top, top);
}

/// The roomy span among [from, to) whose top is within the rise of `top`. There is at most one, most often of `rank`.
VXSI_INLINE uint32_t find_neighbour(calm_search search, uint32_t from, uint32_t to, uint32_t rank, int32_t top) {
    if (VXSI_LIKELY(from + rank < to && is_in_reach(search, from + rank, top)))
        return from + rank;
    // Any span under the highest one in reach lacks headroom, so bisect for that one.
    for (uint32_t count = to - from; count > 1; count -= count / 2)
        from += search.spans[from + count / 2].top <= top + search.rise ? count / 2 : 0;
    return from < to && is_in_reach(search, from, top) ? from : search.none;
}

/// The spans of a cell and of the two before it. Those beyond the region's border are empty.
typedef struct calm_cells {
    uint32_t west, first, end, north, north_end;
} calm_cells;

VXSI_INLINE void link_span(calm_search search, calm_cells cells, uint32_t span) {
    vxsi_calm_link *links = search.links;
    const int32_t top = search.spans[span].top;
    const uint32_t west = find_neighbour(search, cells.west, cells.first, span - cells.first, top);
    const uint32_t north = find_neighbour(search, cells.north, cells.north_end, span - cells.first, top);
    const uint32_t centre = links[west].north == links[north].west ? links[west].north : search.none;
    const int32_t square = 1 + vxsi_min(vxsi_min(links[centre].square, links[north].square), links[west].square);
    links[span] = (vxsi_calm_link){top, west, north, (uint16_t)square, 0};
}

/// Open ground: cells of one span, each of which carries on the surface of those before it. Links them from `x` on,
/// with the last link at hand, and returns the first cell that is not so.
VXSI_INLINE size_t link_open_cells(calm_search search, const uint32_t *row, const uint32_t *north, size_t x,
                                   size_t side) {
    uint32_t span = row[x];
    vxsi_calm_link west = search.links[span - 1];
    for (; x < side && row[x + 1] == span + 1 && north[x + 1] == north[x] + 1; x++, span++) {
        const vxsi_span own = search.spans[span];
        const vxsi_calm_link *above = &search.links[north[x]];
        if (!are_level(search, west.top, own.top) || !are_level(search, above->top, own.top) ||
            west.north != above->west || vxsi_traits_flattest_slope(own.traits) > VXSI_CALM_SLOPE)
            break;
        const int32_t square = 1 + vxsi_min(vxsi_min(search.links[west.north].square, above->square), west.square);
        search.links[span] = west = (vxsi_calm_link){own.top, span - 1, north[x], (uint16_t)square, 0};
    }
    return x;
}

/// Grows squares from the north-west.
static void grow_squares(calm_search search, const uint32_t *row, uint32_t side, int32_t headroom) {
    static const uint32_t no_row[(1 << VXSI_REGION_SHIFT_MAX) + 1];
    const vxsi_calm_link unfit = {VXSI_SKY, search.none, search.none, 0, 0};
    search.links[search.none] = unfit;
    for (const uint32_t *north = no_row, *end = row + side * side; row < end; north = row, row += side) {
        for (size_t x = 0, west = row[0]; row[x] != row[side]; west = row[x++]) {
            if (row[x] == row[x + 1])
                continue;
            const calm_cells cells = {(uint32_t)west, row[x], row[x + 1], north[x], north[x + 1]};
            for (uint32_t span = cells.first; span < cells.end; span++) {
                if ((span + 1 < cells.end && search.spans[span + 1].bottom - search.spans[span].top < headroom) ||
                    vxsi_traits_flattest_slope(search.spans[span].traits) > VXSI_CALM_SLOPE)
                    search.links[span] = unfit;
                else
                    link_span(search, cells, span);
            }
            if (cells.end - cells.first == 1)
                x = link_open_cells(search, row, north, x + 1, side) - 1;
        }
    }
}

// A square of side 2n + 1 adds one to the calm of the span n cells back along its diagonal. Those claims travel back
// together, two bits for each cell of the way.
void vxsi_calm_mark(const vxsi_grid *grid, vxsi_columns *columns, vxsi_calm_link *links) {
    static const uint8_t claims[WIDEST_SQUARE + 1] = {0, 0, 0, 0x01, 0x01, 0x05, 0x05, 0x15};
    const calm_search search = {columns->spans.items, links, vxsi_calm_rise(grid), (uint32_t)columns->spans.count};
    grow_squares(search, columns->starts.items, 1U << columns->shift, vxsi_calm_headroom(grid) + search.rise);
    vxsi_span *spans = columns->spans.items;
    for (size_t span = columns->spans.count; span-- > 0;) {
        const vxsi_calm_link link = links[span];
        spans[span].traits |= (uint32_t)(link.claims & VXSI_CALM_MASK) << VXSI_CALM_SHIFT;
        if (link.square > 1)
            links[links[link.west].north].claims =
                claims[vxsi_min(link.square, WIDEST_SQUARE)] + (link.claims >> CALM_BITS);
    }
}
