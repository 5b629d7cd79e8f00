// Classes of floors. A floor's class takes the place of its traits below the material, and a sheet has floors of one.
#include "nav/shore.h"
#include "nav/window.h"

enum { CLASS_LIMIT = 1 << VXSI_MATERIAL_SHIFT };

/// Starts with two: floors of ground, and those in deep water.
static bool begin_classes(const vxs_allocator *allocator, vxsi_window *window) {
    if (window->classes.count)
        return true;
    for (vxsi_patch *patch = window->patches.items; patch < vxsi_array_end(&window->patches); patch++)
        for (uint32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++)
            patch->traits[cell] += vxsi_traits_float(patch->traits[cell]) - patch->traits[cell] % CLASS_LIMIT;
    window->sheet_traits = UINT32_MAX;
    window->cut = 0;
    const vxsi_floor_class first[2] = {{0}};
    return vxsi_array_append(allocator, &window->classes, first, 2);
}

/// Moves a floor to the class of those that were in its own, and go to the same part.
static bool split_class(const vxs_allocator *allocator, vxsi_window *window, uint32_t part, uint32_t *traits) {
    const uint32_t old = *traits % CLASS_LIMIT;
    if (window->classes.count == CLASS_LIMIT ||
        !vxsi_array_reserve(allocator, &window->classes, window->classes.count + 1))
        return false;
    vxsi_floor_class *class = &window->classes.items[old];
    if (class->cut != window->cut)
        *class = (vxsi_floor_class){.cut = window->cut};
    if (!class->parts[part]) {
        class->parts[part] = (uint32_t)window->classes.count;
        window->classes.items[window->classes.count++] = (vxsi_floor_class){0};
    }
    *traits += class->parts[part] - old;
    return true;
}

bool vxsi_window_cut(const vxs_allocator *allocator, vxsi_window *window, vxsi_extent cells, vxsi_cutter *choose,
                     const void *data) {
    if (vxsi_extent_is_empty(cells))
        return true;
    if (!begin_classes(allocator, window))
        return false;
    window->cut++;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_stack *stack = vxsi_stack_at(window, x, z);
            const uint32_t cell = vxsi_cell_in_block(x, z);
            vxsi_patch *patch = window->patches.items + stack->first;
            for (const vxsi_patch *end = patch + stack->layers; patch < end && patch->tops[cell] != VXSI_SKY; patch++) {
                const uint32_t part = choose(data, (vxsi_stance){x, z, patch->tops[cell]});
                if (part && !split_class(allocator, window, part - 1, &patch->traits[cell]))
                    return false;
            }
        }
    }
    return true;
}

static uint32_t choose_by_piece(const void *data, vxsi_stance at) {
    const vxsi_zone_piece *piece = data;
    return piece->zone->bottom <= at.feet && at.feet < piece->zone->top && vxsi_piece_covers(piece, at.x, at.z);
}

static uint32_t choose_by_volume(const void *volume, vxsi_stance at) {
    return vxsi_volume_holds(volume, at.x, at.feet, at.z);
}

static bool cut_tile(vxsi_window *window, const vxs_graph *graph, vxsi_extent tile) {
    const vxsi_zone_piece *piece = vxsi_annex_pieces(graph->view.annex, tile.min_x, tile.min_z);
    for (; piece; piece = piece->is_last ? NULL : piece + 1) {
        const bool has_heights = piece->zone->bottom != VXSI_ABYSS || piece->zone->top != VXSI_SKY;
        const uint64_t cutting = piece->partial | (has_heights ? piece->whole : 0);
        if ((cutting & vxsi_piece_tile(tile.min_x, tile.min_z)) &&
            !vxsi_window_cut(&graph->allocator, window, vxsi_extent_common(tile, piece->zone->cells), choose_by_piece,
                             piece))
            return false;
    }
    const vxsi_change *change =
        graph->view.overlay ? vxsi_overlay_change(graph->view.overlay, tile.min_x, tile.min_z) : NULL;
    for (uint32_t zone = 0; change && zone < change->zone_count; zone++)
        if (!vxsi_window_cut(&graph->allocator, window, tile, choose_by_volume, &change->zones[zone]))
            return false;
    return true;
}

bool vxsi_window_cut_by_cost(vxsi_window *window, const vxs_graph *graph) {
    if (graph->float_depth && !begin_classes(&graph->allocator, window))
        return false;
    const vxsi_extent tiles = vxsi_extent_squares(window->cells, VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++)
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++)
            if (!cut_tile(window, graph, vxsi_square_cells(x, z, VXSI_TILE_SHIFT)))
                return false;
    return true;
}
