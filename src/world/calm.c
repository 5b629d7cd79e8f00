#include "world/calm.h"

/// The roomy span among [from, to) whose top is within `rise` of `top`; else `none`.
VXSI_INLINE uint32_t find_neighbour(const vxsi_span *spans, const vxsi_calm_link *links, uint32_t from, uint32_t to,
                                    int32_t top, int32_t rise, uint32_t none) {
    // Any span under the highest one in reach lacks headroom.
    while (to > from && spans[to - 1].top > top + rise)
        to--;
    return to > from && spans[to - 1].top >= top - rise && links[to - 1].square ? to - 1 : none;
}

// Grows squares from the north-west, and marks the centre of each odd one.
void vxsi_calm_mark(const vxsi_grid *grid, vxsi_columns *columns, vxsi_calm_link *links) {
    const uint32_t side = 1U << columns->shift, none = (uint32_t)columns->spans.count;
    const uint32_t *starts = columns->starts.items;
    const int32_t rise = vxsi_calm_rise(grid), headroom = vxsi_calm_headroom(grid) + rise;
    vxsi_span *spans = columns->spans.items;
    links[none] = (vxsi_calm_link){none, none, 0};
    for (uint32_t cell = 0; cell < side * side; cell++) {
        for (uint32_t span = starts[cell], end = starts[cell + 1]; span < end; span++) {
            int32_t top = spans[span].top;
            if (span + 1 < end && spans[span + 1].bottom - top < headroom) {
                links[span] = links[none];
                continue;
            }
            uint32_t west = none, north = none;
            if (cell & (side - 1))
                west = find_neighbour(spans, links, starts[cell - 1], starts[cell], top, rise, none);
            if (cell >= side)
                north = find_neighbour(spans, links, starts[cell - side], starts[cell - side + 1], top, rise, none);
            uint32_t centre = links[west].north == links[north].west ? links[west].north : none;
            uint32_t square =
                1 + (uint32_t)vxsi_min(vxsi_min((int32_t)links[west].square, (int32_t)links[north].square),
                                       (int32_t)links[centre].square);
            links[span] = (vxsi_calm_link){west, north, square};
            // A centre is reached once for each of its squares, smallest first, so adding counts them.
            for (uint32_t calm = 1; calm <= VXSI_CALM_MASK && 2 * calm < square; calm++) {
                spans[centre].traits += 1U << VXSI_CALM_SHIFT;
                centre = links[links[centre].west].north;
            }
        }
    }
}
