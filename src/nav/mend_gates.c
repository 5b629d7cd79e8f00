// Gates in a graph. No sheet crosses the edge of one, so a portal can say which gates must be open for it, and
// switching a gate changes nothing here.
#include "nav/mending.h"

static const uint32_t *gates_of_sheet(const vxs_graph *graph, uint32_t sheet) {
    static const uint32_t none = VXSI_NONE;
    if (sheet < graph->sheet_count)
        return &none;
    const uint32_t rect = sheet - graph->sheet_count + graph->rect_count;
    return vxsi_graph_chunk(graph, rect)->mend->gates + vxsi_graph_new_rect(graph, rect)->gates;
}

bool vxsi_gates_let_through(const vxs_graph *graph, uint32_t from, uint32_t to) {
    if (!vxsi_view_has_gates(&graph->view))
        return true;
    const uint32_t *before = gates_of_sheet(graph, from);
    for (const uint32_t *after = gates_of_sheet(graph, to); *after != VXSI_NONE; after++) {
        while (*before < *after)
            before++;
        if (*before / 2 != *after / 2 && vxsi_gate_is_shut(&graph->view, *after / 2))
            return false;
    }
    return true;
}

static bool add_part(vxsi_mending *work, vxsi_gate_part part) {
    if (!vxsi_array_push(&work->lens.allocator, &work->parts, part))
        return false;
    vxsi_gate_part *place = work->parts.items + work->parts.count - 1;
    for (; place > work->parts.items && place[-1].volume->slot > part.volume->slot; place--)
        *place = place[-1];
    *place = part;
    return true;
}

static bool find_parts(vxsi_mending *work) {
    const vxsi_extent tiles =
        vxsi_extent_squares(vxsi_extent_grow(work->window.cells, work->lens.walker.reach), VXSI_TILE_SHIFT);
    work->parts.count = 0;
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_change *tile = vxsi_table_find(&work->lens.view.overlay->tiles.table, x, z);
            for (uint32_t gate = 0; tile && gate < tile->gate_count; gate++)
                if (!add_part(work, (vxsi_gate_part){tile, &tile->gates[gate]}))
                    return false;
        }
    }
    return true;
}

/// The parts of one gate.
typedef struct gate {
    const vxsi_gate_part *parts;
    size_t first, end;
} gate;

/// The one after `before`. None is left if it is empty.
static gate next_gate(const vxsi_mending *work, gate before) {
    gate next = {work->parts.items, before.end, before.end};
    while (next.end < work->parts.count && next.parts[next.end].volume->slot == next.parts[next.first].volume->slot)
        next.end++;
    return next;
}

static vxsi_gate_depth depth_in(const vxsi_mending *work, gate each, vxsi_stance at) {
    vxsi_gate_depth deepest = VXSI_OUT_OF_GATE;
    for (const vxsi_gate_part *part = each.parts + each.first; part < each.parts + each.end; part++) {
        const vxsi_gate_depth depth = vxsi_gate_part_depth(&work->lens.walker, part->tile, part->volume, at);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/// The box round the window's cells that may be near a gate.
static vxsi_extent cells_near(const vxsi_mending *work, gate each) {
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (const vxsi_gate_part *part = each.parts + each.first; part < each.parts + each.end; part++) {
        const vxsi_extent tile = vxsi_square_cells(part->tile->x, part->tile->z, VXSI_TILE_SHIFT);
        for (int32_t z = 0; z < VXSI_TILE_SIDE; z++) {
            const uint32_t row = part->volume->rows[z];
            if (row) {
                vxsi_extent_include(&cells, tile.min_x + __builtin_ctz(row), tile.min_z + z);
                vxsi_extent_include(&cells, tile.max_x - __builtin_clz(row), tile.min_z + z);
            }
        }
    }
    return vxsi_extent_common(vxsi_extent_grow(cells, work->lens.walker.reach), work->window.cells);
}

typedef struct gate_cut {
    const vxsi_mending *work;
    gate each;
} gate_cut;

static uint32_t choose_by_depth(const void *data, vxsi_stance at) {
    const gate_cut *cut = data;
    return depth_in(cut->work, cut->each, at);
}

bool vxsi_gates_paint(vxsi_mending *work) {
    bool has_memory = find_parts(work);
    for (gate each = next_gate(work, (gate){0}); each.first < each.end && has_memory; each = next_gate(work, each))
        has_memory = vxsi_window_cut(&work->lens.allocator, &work->window, cells_near(work, each), choose_by_depth,
                                     &(gate_cut){work, each});
    return has_memory;
}

bool vxsi_gates_list(vxsi_mending *work, const vxsi_floor *floor, uint32_t *first) {
    const vxs_allocator *allocator = &work->lens.allocator;
    const size_t count = work->gates.count;
    for (gate each = next_gate(work, (gate){0}); each.first < each.end; each = next_gate(work, each)) {
        const vxsi_gate_depth depth = depth_in(work, each, (vxsi_stance){floor->x, floor->z, floor->gap.top});
        if (depth &&
            !vxsi_array_push(allocator, &work->gates, vxsi_gate_word(each.parts[each.first].volume->slot, depth)))
            return false;
    }
    *first = work->gates.count > count ? (uint32_t)count : 0;
    return !*first || vxsi_array_push(allocator, &work->gates, VXSI_NONE);
}
