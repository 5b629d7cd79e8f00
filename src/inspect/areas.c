// The strongly connected components of a graph's sheets, by Tarjan's search with a stack of its own.
#include "inspect/areas.h"

#include "nav/shore.h"

/// How much floor a sheet or an area has, and where it starts. Unlike the numbers of sheets, these do not depend on
/// the order of an instance's edits.
typedef struct measure {
    uint64_t floors;
    int32_t z, x, top;
    uint32_t area;
} measure;

typedef struct sheet_node {
    measure measure;      // No floors: no sheet has this number.
    uint32_t order, low;  // When the search came to it, from 1; and the earliest open sheet that it leads to.
    uint32_t parent;      // Where the search came from.
    uint32_t below;       // The next on the stack of open sheets, which have no area yet.
    uint32_t exits_start; // Its exits that are left to try lie in `exits` from here on.
} sheet_node;

typedef struct surveyor {
    vxs_search *search;
    sheet_node *sheets;
    VXSI_ARRAY(uint32_t) exits;
    VXSI_ARRAY(measure) areas;
    uint32_t visited, open;
} surveyor;

static int compare_places(const measure *a, const measure *b) {
    return a->z != b->z   ? (a->z < b->z ? -1 : 1)
           : a->x != b->x ? (a->x < b->x ? -1 : 1)
                          : (a->top > b->top) - (a->top < b->top);
}

static int compare_sizes(const void *one, const void *other) {
    const measure *a = one, *b = other;
    return a->floors != b->floors ? (a->floors > b->floors ? -1 : 1) : compare_places(a, b);
}

static void add_measure(measure *sum, measure part) {
    const uint64_t floors = sum->floors + part.floors;
    if (!sum->floors || compare_places(&part, sum) < 0)
        *sum = part;
    sum->floors = floors;
}

static void measure_sheets(const vxs_graph *graph, sheet_node *sheets) {
    const size_t numbers = graph->rect_count + vxsi_graph_new_numbers(graph);
    for (uint32_t number = 0; number < numbers; number++) {
        if (!vxsi_rect_is_live(graph, number))
            continue;
        const vxsi_rect *rect = vxsi_graph_rect_shape(graph, number);
        add_measure(&sheets[rect->sheet].measure, (measure){(uint64_t)rect->size[0] * rect->size[1], rect->corner[1],
                                                            rect->corner[0], .top = rect->low});
    }
}

static bool list_exits(surveyor *self, uint32_t sheet) {
    vxs_search *search = self->search;
    const measure *place = &self->sheets[sheet].measure;
    const int32_t x = place->x >> VXSI_TILE_SHIFT, z = place->z >> VXSI_TILE_SHIFT;
    const vxsi_tile_joins joins = vxsi_graph_tile_joins(search->graph, x, z);
    for (uint32_t index = 0; index < joins.count; index++) {
        const vxsi_join *join = &joins.items[index];
        if (join->from == sheet && (!join->is_gated || vxsi_gates_let_through(search->graph, sheet, join->to)) &&
            !vxsi_array_push(search->allocator, &self->exits, join->to))
            return false;
    }
    if (!vxsi_hops_list(search, vxsi_square_cells(x, z, VXSI_TILE_SHIFT), sheet, false))
        return false;
    for (size_t index = 0; index < search->hops.count; index++)
        if (!vxsi_array_push(search->allocator, &self->exits,
                             vxsi_graph_rect_shape(search->graph, search->hops.items[index].to.rect)->sheet))
            return false;
    return true;
}

static bool enter(surveyor *self, uint32_t sheet, uint32_t parent) {
    sheet_node *node = &self->sheets[sheet];
    node->order = node->low = ++self->visited;
    node->parent = parent;
    node->below = self->open;
    node->exits_start = (uint32_t)self->exits.count;
    self->open = sheet;
    return list_exits(self, sheet);
}

/// Makes an area of the open sheets from `first` on.
static bool close_area(surveyor *self, uint32_t first) {
    measure sum = {0};
    const uint32_t area = (uint32_t)self->areas.count + 1;
    for (uint32_t sheet = VXSI_NONE; sheet != first; self->open = self->sheets[sheet].below) {
        sheet = self->open;
        self->search->areas.items[sheet] = area;
        add_measure(&sum, self->sheets[sheet].measure);
    }
    sum.area = area;
    return vxsi_array_push(self->search->allocator, &self->areas, sum);
}

static void lower(sheet_node *node, uint32_t order) {
    node->low = order < node->low ? order : node->low;
}

static bool survey_from(surveyor *self, uint32_t sheet) {
    bool has_memory = enter(self, sheet, VXSI_NONE);
    while (has_memory && sheet != VXSI_NONE) {
        sheet_node *node = &self->sheets[sheet];
        if (self->exits.count == node->exits_start) {
            if (node->low == node->order)
                has_memory = close_area(self, sheet);
            else
                lower(&self->sheets[node->parent], node->low);
            sheet = node->parent;
            continue;
        }
        const uint32_t next = self->exits.items[--self->exits.count];
        if (!self->sheets[next].order) {
            has_memory = enter(self, next, sheet);
            sheet = next;
        } else if (!self->search->areas.items[next]) {
            lower(node, self->sheets[next].order);
        }
    }
    return has_memory;
}

/// There are no more areas than sheets, so each one's rank takes the place of a sheet's `order`.
static void rank_areas(surveyor *self) {
    vxsi_search_marks *by_sheet = &self->search->areas;
    vxsi_array_sort(&self->areas, compare_sizes);
    for (uint32_t rank = 0; rank < self->areas.count; rank++)
        self->sheets[self->areas.items[rank].area - 1].order = rank + 1;
    for (uint32_t *area = by_sheet->items; area < vxsi_array_end(by_sheet); area++)
        *area = *area ? self->sheets[*area - 1].order : 0;
}

bool vxsi_areas_refresh(vxs_search *search) {
    const size_t count = search->graph->sheet_count + vxsi_graph_new_numbers(search->graph);
    const uint64_t content = vxsi_search_content(search);
    if (!count || (search->areas.count == count && search->areas_content == content))
        return true;
    surveyor self = {search, vxsi_allocate_zeroed(search->allocator, count, sizeof *self.sheets), .open = VXSI_NONE};
    search->areas.count = 0;
    bool has_memory = self.sheets && vxsi_marks_extend(search->allocator, &search->areas, count);
    if (has_memory)
        measure_sheets(search->graph, self.sheets);
    for (uint32_t sheet = 0; has_memory && sheet < count; sheet++)
        if (self.sheets[sheet].measure.floors && !self.sheets[sheet].order)
            has_memory = survey_from(&self, sheet);
    if (has_memory)
        rank_areas(&self);
    else
        search->areas.count = 0;
    search->areas_content = content;
    vxsi_release(search->allocator, self.sheets);
    vxsi_release(search->allocator, self.exits.items);
    vxsi_release(search->allocator, self.areas.items);
    return has_memory;
}

uint32_t vxsi_area_find(const vxs_search *search, int32_t x, int32_t z, vxsi_span span, uint32_t *latest) {
    const vxs_graph *graph = search->graph;
    const vxsi_floor floor = {x, z, vxsi_view_gap(&graph->view, x, z, span.top)};
    const bool is_its_own = vxsi_traits_layer(span.traits) == VXS_LAYER_WATER
                                ? vxsi_traits_float(floor.gap.traits) && floor.gap.top >= span.bottom
                                : floor.gap.top == span.top && !vxsi_traits_float(floor.gap.traits);
    if (!is_its_own || !vxsi_is_floor(&graph->view, &graph->walker, floor.gap))
        return 0;
    if (*latest == VXSI_NONE || !vxsi_rect_holds(vxsi_graph_rect_shape(graph, *latest), &floor))
        *latest = vxsi_rect_find(graph, &floor);
    return *latest == VXSI_NONE ? 0 : search->areas.items[vxsi_graph_rect_shape(graph, *latest)->sheet];
}
