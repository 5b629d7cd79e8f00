// A window's strides: the level ones, which are nearly all, a patch at a time, and the others one by one.
#include "nav/window.h"

enum {
    CELLS = VXSI_BLOCK_CELLS,
    LAYERS_APART = 3, // Level floors are sought in bulk only in so many layers above and below.
};

void vxsi_window_release(const vxs_allocator *allocator, vxsi_window *window) {
    vxsi_release(allocator, window->stacks.items);
    vxsi_release(allocator, window->patches.items);
    vxsi_release(allocator, window->marks.items);
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        vxsi_release(allocator, window->links[way].items);
    vxsi_release(allocator, window->boards.items);
    vxsi_release(allocator, window->sheet.items);
    vxsi_release(allocator, window->classes.items);
}

VXSI_INLINE vxsi_link make_link(const vxsi_window *window, uint32_t patch, uint32_t way, uint32_t layer) {
    const vxsi_stack *stack = &window->stacks.items[window->marks.items[patch].stack];
    return (vxsi_link){.from = patch,
                       .near = vxsi_stack_patch(stack, layer),
                       .far = vxsi_stack_patch(vxsi_stack_ahead(window, stack, way), layer),
                       .layer = layer};
}

/// The link from a patch to a layer; the empty link 0 if there is none.
VXSI_INLINE vxsi_link *find_link(const vxsi_window *window, uint32_t patch, uint32_t way, uint32_t layer) {
    vxsi_link *links = window->links[way].items;
    while (patch && links[patch].layer != layer)
        patch = links[patch].more;
    return &links[patch];
}

/// NULL if there is no memory.
VXSI_NOINLINE static vxsi_link *add_link(vxsi_window *window, const vxs_graph *graph, uint32_t patch, uint32_t way,
                                         uint32_t layer) {
    const uint32_t index = (uint32_t)window->links[way].count;
    if (!vxsi_array_push(&graph->allocator, &window->links[way], make_link(window, patch, way, layer)))
        return NULL;
    vxsi_link *links = window->links[way].items;
    links[index].more = links[patch].more;
    links[patch].more = index;
    return &links[index];
}

/// Records strides from `cells` to a layer. False if there is no memory.
VXSI_INLINE bool add_strides(vxsi_window *window, const vxs_graph *graph, uint32_t patch, uint32_t way, uint32_t layer,
                             vxsi_cells cells, bool walks) {
    if (!cells)
        return true;
    vxsi_link *link = find_link(window, patch, way, layer);
    link = link == window->links[way].items ? add_link(window, graph, patch, way, layer) : link;
    if (!link)
        return false;
    link->open |= cells;
    link->walks |= walks ? cells : 0;
    window->marks.items[patch].unsettled[way] &= ~cells;
    return true;
}

/// For each cell, the value one step east or south.
VXSI_INLINE void shift_values(uint32_t way, const int32_t *near, const int32_t *far, int32_t *values) {
    for (uint32_t first = 0; first < CELLS; first += VXSI_BLOCK_SIDE) {
        vxsi_row row;
        if (way == VXSI_EAST)
            row = __builtin_shufflevector(*(const vxsi_row *)(near + first), *(const vxsi_row *)(far + first), 1, 2, 3,
                                          4, 5, 6, 7, 8);
        else
            row = *(const vxsi_row *)(first + VXSI_BLOCK_SIDE < CELLS ? near + first + VXSI_BLOCK_SIDE : far);
        *(vxsi_row *)(values + first) = row;
    }
}

/// The cells whose stride east or south, along a link, is level. Cells without floors may be among them.
VXSI_INLINE vxsi_cells find_level(const vxsi_patch *patches, const vxsi_walker *walker, const vxsi_link *link,
                                  uint32_t way) {
    const vxsi_patch *from = &patches[link->from], *near = &patches[link->near], *far = &patches[link->far];
    int32_t tops[CELLS], ceilings[CELLS], is_level[CELLS];
    shift_values(way, near->tops, far->tops, tops);
    shift_values(way, near->ceilings, far->ceilings, ceilings);
    const vxsi_walker body = *walker;
    for (uint32_t cell = 0; cell < CELLS; cell++)
        is_level[cell] = -vxsi_floors_are_level(&body, (vxsi_gap){from->tops[cell], from->ceilings[cell], 0},
                                                (vxsi_gap){tops[cell], ceilings[cell], 0});
    return vxsi_cells_pack(is_level);
}

/// Makes each patch's links to its own layer, with the level strides along one axis.
VXSI_INLINE void join_own_layers(vxsi_window *window, const vxsi_walker *walker, uint32_t way) {
    vxsi_marks *marks = window->marks.items;
    vxsi_link *onward = window->links[way].items, *back = window->links[way ^ 2].items;
    onward[0] = back[0] = (vxsi_link){0};
    marks[0].unsettled[way] = marks[0].unsettled[way ^ 2] = 0;
    for (uint32_t patch = 1; patch < window->patches.count; patch++) {
        vxsi_marks *own = &marks[patch];
        vxsi_link link = make_link(window, patch, way, own->layer);
        link.open = link.walks = find_level(window->patches.items, walker, &link, way) & own->floors &
                                 vxsi_cells_ahead(way, own->floors, marks[link.far].floors);
        onward[patch] = link;
        vxsi_link reverse = make_link(window, patch, way ^ 2, own->layer);
        reverse.open = reverse.walks = vxsi_cells_ahead(way ^ 2, link.open, onward[reverse.far].open);
        back[patch] = reverse;
        const vxsi_stack *stack = &window->stacks.items[own->stack];
        own->unsettled[way] = own->floors & ~link.open &
                              vxsi_cells_ahead(way, stack->within, vxsi_stack_ahead(window, stack, way)->within);
        own->unsettled[way ^ 2] =
            own->floors & ~reverse.open &
            vxsi_cells_ahead(way ^ 2, stack->within, vxsi_stack_ahead(window, stack, way ^ 2)->within);
    }
}

/// A surface changes layer wherever a floor under it begins or ends.
VXSI_INLINE bool join_other_layers(vxsi_window *window, const vxs_graph *graph, uint32_t patch, uint32_t way) {
    const vxsi_marks *marks = window->marks.items, *own = &marks[patch];
    const vxsi_stack *stack = &window->stacks.items[own->stack];
    const int32_t layers = vxsi_max((int32_t)stack->layers, (int32_t)vxsi_stack_ahead(window, stack, way)->layers);
    const int32_t end = vxsi_min(layers, (int32_t)own->layer + LAYERS_APART + 1);
    for (int32_t layer = vxsi_max((int32_t)own->layer - LAYERS_APART, 0); layer < end; layer++) {
        const vxsi_link link = make_link(window, patch, way, (uint32_t)layer);
        vxsi_cells cells = own->unsettled[way] & vxsi_cells_ahead(way, marks[link.near].unsettled[way ^ 2],
                                                                  marks[link.far].unsettled[way ^ 2]);
        if (!cells || link.layer == own->layer)
            continue;
        cells &= find_level(window->patches.items, &graph->walker, &link, way);
        if (!add_strides(window, graph, patch, way, link.layer, cells, true) ||
            !add_strides(window, graph, link.near, way ^ 2, own->layer, vxsi_cells_near(way, cells), true) ||
            !add_strides(window, graph, link.far, way ^ 2, own->layer, vxsi_cells_far(way, cells), true))
            return false;
    }
    return true;
}

/// Makes the strides from `cells`, which all end in the block of `next`, and leaves only walls unsettled.
VXSI_INLINE bool make_other_strides(vxsi_window *window, const vxs_graph *graph, uint32_t index, uint32_t way,
                                    vxsi_cells cells, const vxsi_stack *next) {
    const vxsi_patch *patch = &window->patches.items[index];
    const vxsi_site site = vxsi_view_site(&graph->view, next->x, next->z);
    const uint8_t *image = site.image;
    window->marks.items[index].unsettled[way] &= ~cells;
    if (!image)
        return true;
    const vxsi_block block = *site.block;
    const int32_t last = VXSI_BLOCK_SIDE - 1, way_x = vxsi_way_x(way), way_z = vxsi_way_z(way);
    vxsi_cells walls = 0;
    for (; cells; cells &= cells - 1) {
        const int32_t cell = __builtin_ctzll(cells);
        const int32_t x = (cell + way_x) & last, z = ((cell >> VXSI_BLOCK_SHIFT) + way_z) & last;
        vxsi_gap from = {patch->tops[cell], patch->ceilings[cell], patch->traits[cell]}, to;
        const vxsi_stride stride = vxsi_stride_to(
            &graph->view, &graph->walker, from, vxsi_block_column(image, &block, x, z), next->x + x, next->z + z, &to);
        walls |= (vxsi_cells)(stride == VXSI_WALL) << cell;
        if (stride > VXSI_FALLS)
            continue;
        const uint32_t layer = vxsi_stack_find(window, next, vxsi_cell_in_block(x, z), to.top) - next->first;
        if (!add_strides(window, graph, index, way, layer, cells & -cells, stride == VXSI_WALKS))
            return false;
    }
    window->marks.items[index].unsettled[way] |= walls;
    return true;
}

VXSI_INLINE bool settle(vxsi_window *window, const vxs_graph *graph, uint32_t way) {
    const vxsi_cells inner = vxsi_cells_ahead(way, UINT64_MAX, 0);
    for (uint32_t patch = 1; patch < window->patches.count; patch++) {
        const vxsi_marks *marks = &window->marks.items[patch];
        const vxsi_stack *stack = &window->stacks.items[marks->stack];
        for (vxsi_cells left = marks->unsettled[way], cells; left; left ^= cells) {
            cells = left & inner ? left & inner : left;
            if (!make_other_strides(window, graph, patch, way, cells,
                                    cells & inner ? stack : vxsi_stack_ahead(window, stack, way)))
                return false;
        }
    }
    return true;
}

VXSI_INLINE bool make_level_strides(vxsi_window *window, const vxs_graph *graph, uint32_t way) {
    const uint32_t patches = (uint32_t)window->patches.count;
    const vxsi_marks *marks = window->marks.items;
    join_own_layers(window, &graph->walker, way);
    for (uint32_t patch = 1; patch < patches; patch++)
        if (marks[patch].unsettled[way] && !join_other_layers(window, graph, patch, way))
            return false;
    return true;
}

VXSI_INLINE bool make_strides(vxsi_window *window, const vxs_graph *graph) {
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        window->links[way].count = 0;
        if (!vxsi_array_reserve(&graph->allocator, &window->links[way], window->patches.count))
            return false;
        window->links[way].count = window->patches.count;
    }
    bool has_memory = make_level_strides(window, graph, VXSI_EAST) && make_level_strides(window, graph, VXSI_SOUTH);
    for (uint32_t way = 0; way < VXSI_WAYS && has_memory; way++)
        has_memory = settle(window, graph, way);
    return has_memory;
}

VXSI_AVX2 static bool make_strides_avx2(vxsi_window *window, const vxs_graph *graph) {
    return make_strides(window, graph);
}

/// Marks the steps along one axis that a step back undoes.
VXSI_INLINE void find_two_way(const vxsi_window *window, uint32_t way) {
    vxsi_link *onward = window->links[way].items, *back = window->links[way ^ 2].items;
    const size_t patches = window->patches.count;
    for (size_t patch = 0; patch < patches; patch++) {
        onward[patch].two_way =
            onward[patch].open & vxsi_cells_ahead(way, back[patch].open, back[onward[patch].far].open);
        back[patch].two_way = vxsi_cells_ahead(way ^ 2, onward[patch].two_way, onward[back[patch].far].two_way);
    }
    for (size_t index = patches; index < window->links[way ^ 2].count; index++)
        back[index].two_way = 0;
    for (vxsi_link *link = onward + patches; link < onward + window->links[way].count; link++) {
        const uint32_t layer = window->marks.items[link->from].layer;
        vxsi_link *near = find_link(window, link->near, way ^ 2, layer),
                  *far = find_link(window, link->far, way ^ 2, layer);
        link->two_way = link->open & vxsi_cells_ahead(way, near->open, far->open);
        near->two_way |= vxsi_cells_near(way, link->two_way);
        far->two_way |= vxsi_cells_far(way, link->two_way);
    }
}

static bool find_steps(vxsi_window *window, const vxs_graph *graph, vxsi_extent cells, bool closes_steps) {
    window->cells = cells;
    window->sheet_traits = UINT32_MAX << VXSI_MATERIAL_SHIFT;
    return vxsi_patches_read(window, graph) &&
           (vxsi_has_avx2() ? make_strides_avx2(window, graph) : make_strides(window, graph)) &&
           vxsi_walls_keep_clear(window, graph, closes_steps);
}

bool vxsi_window_find_room(vxsi_window *window, const vxs_graph *graph, vxsi_extent cells) {
    return find_steps(window, graph, cells, false);
}

bool vxsi_window_fill(vxsi_window *window, const vxs_graph *graph, vxsi_extent cells) {
    if (!find_steps(window, graph, cells, true))
        return false;
    find_two_way(window, VXSI_EAST);
    find_two_way(window, VXSI_SOUTH);
    window->classes.count = 0;
    return vxsi_window_cut_by_cost(window, graph);
}
