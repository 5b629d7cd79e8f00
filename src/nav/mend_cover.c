// Covering one tile anew, as a build does. None of its rectangles is a sliver: choosing those would take the tiles
// round it, and a few tiles hold too few to slow a search.
#include "nav/mending.h"

/// The static main rectangle that is by a floor, if that floor was there before.
static uint32_t find_anchor(const vxs_graph *graph, const vxsi_floor *floor) {
    const uint32_t rect = vxsi_rect_find(graph, floor);
    return rect == VXSI_NONE ? VXSI_NONE : vxsi_main_rect_by(graph, rect);
}

/// Takes the cover's `index`th rectangle in hand.
static bool take_rect(vxsi_mending *work, uint32_t index) {
    const vxsi_rect *rect = &work->cover.rects.items[index];
    const vxsi_floor centre =
        vxsi_rect_floor(&work->lens, rect, rect->corner[0] + rect->size[0] / 2, rect->corner[1] + rect->size[1] / 2);
    vxsi_mended_rect *taken = &work->rects.items[work->rects.count++];
    *taken = (vxsi_mended_rect){*rect, find_anchor(work->mends->graph, &centre), 0};
    taken->rect.main_portals = rect->portals;
    if (index && rect[-1].sheet == rect->sheet) {
        taken->rect.sheet = taken[-1].rect.sheet;
        taken->gates = taken[-1].gates;
        return true;
    }
    taken->rect.sheet = vxsi_new_sheet(&work->lens, work->numbers.items[index]);
    return vxsi_gates_list(work, &centre, &taken->gates);
}

bool vxsi_mend_cover(vxsi_mending *work, int32_t x, int32_t z) {
    const vxs_allocator *allocator = &work->lens.allocator;
    vxsi_cover *cover = &work->cover;
    cover->tiles.count = cover->rects.count = cover->portals.count = cover->landings.count = 0;
    vxsi_mending_clear(work);
    if (!vxsi_window_fill(&work->window, &work->lens, vxsi_square_cells(x, z, VXSI_TILE_SHIFT)) ||
        !vxsi_gates_paint(work) || !vxsi_cover_window(allocator, &work->window, cover) ||
        !vxsi_numbers_choose(work, cover->rects.count) ||
        !vxsi_array_reserve(allocator, &work->rects, cover->rects.count) ||
        !vxsi_array_reserve(allocator, &work->portals, cover->portals.count) ||
        !vxsi_array_push(allocator, &work->gates, VXSI_NONE))
        return false;
    for (uint32_t index = 0; index < cover->rects.count; index++)
        if (!take_rect(work, index))
            return false;
    for (; work->portals.count < cover->portals.count; work->portals.count++) {
        vxsi_portal portal = cover->portals.items[work->portals.count];
        portal.to = portal.to == VXSI_NONE ? VXSI_NONE : work->numbers.items[portal.to];
        work->portals.items[work->portals.count] = portal;
    }
    return vxsi_mend_put(work, x, z, &(vxsi_mend){.is_rebuilt = true});
}
