// Covering one tile anew, as a build does.
#include "nav/mending.h"
#include "nav/slivers.h"

/// The static main rectangle that is by a floor, if that floor was there before.
static uint32_t find_anchor(const vxs_graph *graph, const vxsi_floor *floor) {
    const uint32_t rect = vxsi_rect_find(graph, floor);
    return rect == VXSI_NONE ? VXSI_NONE : vxsi_main_rect_by(graph, rect);
}

static vxsi_floor centre_of(const vxs_graph *graph, const vxsi_rect *rect) {
    return vxsi_rect_floor(graph, rect, rect->corner[0] + rect->size[0] / 2, rect->corner[1] + rect->size[1] / 2);
}

/// Takes the cover's `index`th rectangle in hand.
static bool take_rect(vxsi_mending *work, uint32_t index) {
    const vxsi_rect *rect = &work->cover.rects.items[index];
    vxsi_mended_rect *taken = &work->rects.items[work->rects.count++];
    *taken = (vxsi_mended_rect){*rect, VXSI_NONE, 0};
    if (index && rect[-1].sheet == rect->sheet) {
        taken->rect.sheet = taken[-1].rect.sheet;
        taken->gates = taken[-1].gates;
        return true;
    }
    taken->rect.sheet = vxsi_new_sheet(&work->lens, work->numbers.items[index]);
    if (!work->parts.count)
        return true;
    const vxsi_floor centre = centre_of(&work->lens, rect);
    return vxsi_gates_list(work, &centre, &taken->gates);
}

/// Takes the portals in hand. The cover's own become one-way where no route can count on them: out of the tile, and at
/// a gate.
static void take_portals(vxsi_mending *work) {
    const vxsi_mended_rect *rects = work->rects.items;
    for (uint32_t from = 0; from < work->rects.count; from++) {
        for (uint32_t left = rects[from].rect.portals; left > 0; left--) {
            vxsi_portal *own = &work->cover.portals.items[work->portals.count];
            vxsi_portal *taken = &work->portals.items[work->portals.count++];
            *taken = *own;
            if (own->to != VXSI_NONE)
                taken->to = work->numbers.items[own->to];
            own->two_way &= own->to != VXSI_NONE && rects[own->to].gates == rects[from].gates;
            own->to = own->to == VXSI_NONE ? from : own->to;
        }
    }
}

static void find_depths_and_anchors(vxsi_mending *work) {
    const uint32_t count = (uint32_t)work->rects.count;
    if (count)
        vxsi_slivers_choose_in_tile(work->cover.rects.items, work->cover.portals.items, count, work->scratch.items);
    for (uint32_t index = 0; index < count; index++) {
        vxsi_mended_rect *own = &work->rects.items[index];
        own->rect.depth = work->scratch.items[index];
        if (!own->rect.depth) {
            const vxsi_floor centre = centre_of(&work->lens, &own->rect);
            own->anchor = find_anchor(work->mends->graph, &centre);
        }
    }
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
        !vxsi_array_reserve(allocator, &work->scratch, VXSI_SLIVER_ROOM * cover->rects.count) ||
        !vxsi_array_push(allocator, &work->gates, VXSI_NONE))
        return false;
    for (uint32_t index = 0; index < cover->rects.count; index++)
        if (!take_rect(work, index))
            return false;
    take_portals(work);
    find_depths_and_anchors(work);
    return vxsi_mend_put(work, x, z, &(vxsi_mend){.is_rebuilt = true});
}
