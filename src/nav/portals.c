// The portals of a window's rectangles.
#include "nav/cover.h"

enum { MOST_STEPS = VXSI_WAYS * VXSI_TILE_SIDE }; // Out of one rectangle.

/// The runs of open steps out of one side of a rectangle, as they are found.
typedef struct runs {
    vxsi_portal *end;
    uint32_t way;
    uint64_t sequel; // The step that would carry the last run on.
} runs;

VXSI_INLINE void add_step(runs *found, uint32_t to, bool two_way, int32_t offset) {
    const uint64_t step = (uint64_t)to << 32 | (uint32_t)two_way << 8 | (uint32_t)offset;
    if (step == found->sequel)
        found->end[-1].length++;
    else
        *found->end++ = (vxsi_portal){
            .to = to, .way = (uint8_t)found->way, .offset = (uint8_t)offset, .length = 1, .two_way = two_way};
    found->sequel = step + 1;
}

/// Appends the portals of one side, block by block.
VXSI_INLINE vxsi_portal *list_side(const vxsi_window *window, const vxsi_rect *rect, uint32_t way, vxsi_cover *cover,
                                   vxsi_portal *out) {
    const vxsi_patch *patches = window->patches.items;
    const vxsi_link *links = window->links[way].items;
    const int32_t x = rect->corner[0] + (way == VXSI_EAST ? rect->size[0] - 1 : 0);
    const int32_t z = rect->corner[1] + (way == VXSI_SOUTH ? rect->size[1] - 1 : 0);
    const int32_t line = way & 1 ? z : x, start = way & 1 ? x : z, size = rect->size[~way & 1];
    const int32_t last_lines[] = {window->cells.max_x, window->cells.max_z, window->cells.min_x, window->cells.min_z};
    const bool leaves_window = line == last_lines[way];
    const bool leaves_block = (line & (VXSI_BLOCK_SIDE - 1)) == (way < VXSI_WEST ? VXSI_BLOCK_SIDE - 1 : 0);
    const int32_t pace = way & 1 ? 1 : VXSI_BLOCK_SIDE;
    int32_t cell = (int32_t)vxsi_cell_in_block(x, z);
    const int32_t ahead = (int32_t)vxsi_cell_in_block(x + vxsi_way_x(way), z + vxsi_way_z(way)) - cell;
    const vxsi_stack *stack = vxsi_stack_at(window, x, z);
    runs found = {out, way, UINT64_MAX};
    for (int32_t offset = 0; offset < size; cell -= pace * VXSI_BLOCK_SIDE) {
        const int32_t end = vxsi_min(size, ((start + offset) | (VXSI_BLOCK_SIDE - 1)) + 1 - start);
        for (; offset < end; offset++, cell += pace) {
            uint32_t link = vxsi_stack_find(window, stack, (uint32_t)cell, rect->low);
            while (link && !(links[link].open >> cell & 1))
                link = links[link].more;
            if (!link)
                continue;
            const vxsi_patch *next = &patches[leaves_block ? links[link].far : links[link].near];
            if (leaves_window)
                cover->landings.items[cover->landings.count++] = next->tops[cell + ahead];
            add_step(&found, leaves_window ? VXSI_NONE : next->rects[cell + ahead], links[link].two_way >> cell & 1,
                     offset);
        }
        stack = vxsi_stack_ahead(window, stack, ~way & 1);
    }
    return found.end;
}

bool vxsi_portals_list(const vxs_allocator *allocator, const vxsi_window *window, vxsi_cover *cover,
                       size_t first_rect) {
    const vxsi_window copy = *window; // Which no write can change, so that it stays in registers.
    for (size_t index = first_rect; index < cover->rects.count; index++) {
        if (!vxsi_array_reserve(allocator, &cover->portals, cover->portals.count + MOST_STEPS) ||
            !vxsi_array_reserve(allocator, &cover->landings, cover->landings.count + MOST_STEPS))
            return false;
        const vxsi_rect rect = cover->rects.items[index];
        vxsi_portal *first = cover->portals.items + cover->portals.count, *end = first;
#pragma GCC unroll 4
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            end = list_side(&copy, &rect, way, cover, end);
        cover->rects.items[index].first_portal = (uint32_t)cover->portals.count;
        cover->rects.items[index].portals = (uint8_t)(end - first);
        cover->portals.count += (size_t)(end - first);
    }
    return true;
}
