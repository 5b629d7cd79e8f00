#include "inspect/strip.h"

#include "collide/zone.h"
#include "inspect/areas.h"
#include "inspect/explain.h"
#include "world/water.h"

enum { BAND_CELLS = 64, BAND_STRIDE_LIMIT = 4 };

typedef struct reader {
    const vxsi_drawing *drawing;
    vxsi_strip *strip;
    int32_t x, z; // The cell in hand.
    uint32_t latest_rect;
} reader;

/// Cuts a span to the drawing's heights. False if nothing is left.
static bool cut(const vxsi_drawing *drawing, vxsi_span span, vxsi_look *look) {
    *look = (vxsi_look){
        .bottom = vxsi_max(span.bottom, drawing->bottom),
        .top = vxsi_min(span.top, drawing->top),
        .material = drawing->keys & VXS_BOX_MATERIAL ? vxsi_traits_material(span.traits) : 0,
        .layer = (uint8_t)vxsi_traits_layer(span.traits),
        .flags = (uint8_t)((span.top > drawing->top ? VXS_BOX_CUT_TOP : 0) |
                           (span.bottom < drawing->bottom ? VXS_BOX_CUT_BOTTOM : 0)),
    };
    return look->bottom < look->top;
}

/// Where calm ground says nothing of walls, it pays to find them for many rows at once, as a graph does.
static bool uses_band(const vxsi_drawing *drawing) {
    return drawing->keys & VXS_BOX_CAUSE && drawing->walker->calm > VXSI_CALM_MASK &&
           drawing->stride <= vxsi_min(drawing->walker->reach, BAND_STRIDE_LIMIT);
}

static bool move_band(vxsi_drawing *drawing, int32_t z) {
    if (drawing->band.stacks.count && z <= drawing->band.cells.max_z)
        return true;
    const vxs_graph graph = {.view = *drawing->view, .walker = *drawing->walker, .allocator = *drawing->allocator};
    const vxsi_extent columns = drawing->columns;
    const int32_t stride = drawing->stride;
    const vxsi_extent cells = {columns.min_x * stride, z, (columns.max_x + 1) * stride - 1,
                               vxsi_min(z + BAND_CELLS, (columns.max_z + 1) * stride) - 1};
    return vxsi_window_find_room(&drawing->band, &graph, cells);
}

static bool has_room(const vxsi_drawing *drawing, const vxsi_floor *floor) {
    const vxsi_window *band = &drawing->band;
    if (!band->stacks.count)
        return vxsi_has_room(drawing->view, drawing->walker, floor);
    const uint32_t cell = vxsi_cell_in_block(floor->x, floor->z);
    const uint32_t patch = vxsi_stack_find(band, vxsi_stack_at(band, floor->x, floor->z), cell, floor->gap.top);
    return band->marks.items[patch].kept >> cell & 1;
}

/// `rest` is the column over the span.
static vxs_cause find_cause(const reader *self, vxsi_span span, vxsi_column rest) {
    const vxsi_view *view = self->drawing->view;
    const vxsi_walker *walker = self->drawing->walker;
    const vxsi_span above =
        vxsi_column_bottom(&rest) == VXSI_SKY ? (vxsi_span){VXSI_SKY, VXSI_SKY, 0} : vxsi_column_take(&rest);
    const vxs_cause cause = vxsi_top_explain(view, walker, span, above);
    if (cause != VXS_CAUSE_NONE)
        return cause;
    if (!has_room(self->drawing, &(vxsi_floor){self->x, self->z, {span.top, above.bottom, span.traits}}))
        return VXS_CAUSE_NEAR_WALL;
    return vxsi_view_has_gates(view) && !vxsi_gates_are_clear(view, walker, (vxsi_stance){self->x, self->z, span.top})
               ? VXS_CAUSE_GATE
               : VXS_CAUSE_NONE;
}

static void describe_top(reader *self, vxsi_span span, vxsi_column rest, vxsi_look *look) {
    const vxsi_drawing *drawing = self->drawing;
    if (drawing->keys & VXS_BOX_SLOPE && look->layer == VXS_LAYER_GROUND)
        look->slope = (uint8_t)vxsi_traits_flattest_slope(span.traits);
    if (drawing->keys & VXS_BOX_ZONES)
        look->zones = vxsi_zones_hash(drawing->view, (vxsi_stance){self->x, self->z, span.top});
    if (drawing->keys & VXS_BOX_AREA)
        look->area = vxsi_area_find(drawing->search, self->x, self->z, span, &self->latest_rect);
    if (drawing->keys & VXS_BOX_CAUSE && look->layer != VXS_LAYER_WATER)
        look->cause = (uint8_t)find_cause(self, span, rest);
}

static bool read_spans(reader *self, bool is_drawn) {
    const vxsi_drawing *drawing = self->drawing;
    vxsi_layers layers = vxsi_view_layers(drawing->view, self->x, self->z);
    for (vxsi_span span; vxsi_layers_take(&layers, &span) && span.bottom < drawing->top;) {
        vxsi_slab slab;
        if (!cut(drawing, span, &slab.look))
            continue;
        slab.is_left = is_drawn && slab.look.layer & drawing->layers;
        if (slab.is_left)
            describe_top(self, span, layers.solids, &slab.look);
        if (!vxsi_array_push(drawing->allocator, &self->strip->slabs, slab))
            return false;
    }
    return true;
}

static bool read_gates(const reader *self) {
    const vxsi_drawing *drawing = self->drawing;
    const vxsi_change *tile = vxsi_overlay_change(drawing->view->overlay, self->x, self->z);
    for (uint32_t index = 0; tile && index < tile->gate_count; index++) {
        const vxsi_volume *gate = &tile->gates[index];
        vxsi_slab slab = {.is_left = true};
        if (!vxsi_volume_covers(gate, self->x, self->z) || !vxsi_gate_stops_ray(drawing->view, gate, drawing->layers) ||
            !cut(drawing, (vxsi_span){gate->bottom, gate->top, gate->traits}, &slab.look))
            continue;
        slab.look.flags |= VXS_BOX_GATE;
        slab.look.cause = drawing->keys & VXS_BOX_CAUSE ? VXS_CAUSE_GATE : 0;
        if (!vxsi_array_push(drawing->allocator, &self->strip->slabs, slab))
            return false;
    }
    return true;
}

bool vxsi_strip_read(vxsi_drawing *drawing, int32_t row, vxsi_strip *strip) {
    const vxsi_extent columns = drawing->columns;
    const int32_t stride = drawing->stride;
    reader self = {drawing, strip, .z = row * stride + stride / 2, .latest_rect = VXSI_NONE};
    strip->columns.count = strip->slabs.count = 0;
    if (uses_band(drawing) && row >= columns.min_z && row <= columns.max_z && !move_band(drawing, self.z))
        return false;
    if (!vxsi_array_reserve(drawing->allocator, &strip->columns, (size_t)(columns.max_x - columns.min_x) + 4) ||
        !vxsi_array_reserve(drawing->allocator, &strip->slabs, strip->columns.capacity))
        return false;
    for (int32_t column = columns.min_x - 1; column <= columns.max_x + 1; column++) {
        vxsi_strip_column *own = &strip->columns.items[strip->columns.count++];
        const bool is_drawn = vxsi_extent_holds(columns, column, row);
        self.x = column * stride + stride / 2;
        own->spans = (uint32_t)strip->slabs.count;
        if (!read_spans(&self, is_drawn))
            return false;
        own->gates = (uint32_t)strip->slabs.count;
        if (is_drawn && vxsi_view_has_gates(drawing->view) && !read_gates(&self))
            return false;
    }
    strip->columns.items[strip->columns.count].spans = (uint32_t)strip->slabs.count;
    return true;
}
