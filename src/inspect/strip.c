#include "inspect/strip.h"

#include "collide/zone.h"
#include "inspect/areas.h"
#include "inspect/explain.h"
#include "world/water.h"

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

static void describe_top(reader *self, vxsi_span span, vxsi_column rest, vxsi_look *look) {
    const vxsi_drawing *drawing = self->drawing;
    if (drawing->keys & VXS_BOX_SLOPE && look->layer == VXS_LAYER_GROUND)
        look->slope = (uint8_t)vxsi_traits_flattest_slope(span.traits);
    if (drawing->keys & VXS_BOX_ZONES)
        look->zones = vxsi_zones_hash(drawing->view, (vxsi_stance){self->x, self->z, span.top});
    if (drawing->keys & VXS_BOX_AREA)
        look->area = vxsi_area_find(drawing->search, self->x, self->z, span, &self->latest_rect);
    if (drawing->keys & VXS_BOX_CAUSE && look->layer != VXS_LAYER_WATER) {
        const vxsi_span above =
            vxsi_column_bottom(&rest) == VXSI_SKY ? (vxsi_span){VXSI_SKY, VXSI_SKY, 0} : vxsi_column_take(&rest);
        look->cause = (uint8_t)vxsi_top_explain(drawing->view, drawing->walker, self->x, self->z, span, above);
    }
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

bool vxsi_strip_read(const vxsi_drawing *drawing, int32_t row, vxsi_strip *strip) {
    const vxsi_extent columns = drawing->columns;
    const int32_t stride = drawing->stride;
    reader self = {drawing, strip, .z = row * stride + stride / 2, .latest_rect = VXSI_NONE};
    strip->stacks.count = strip->slabs.count = 0;
    if (!vxsi_array_reserve(drawing->allocator, &strip->stacks, (size_t)(columns.max_x - columns.min_x) + 4) ||
        !vxsi_array_reserve(drawing->allocator, &strip->slabs, strip->stacks.capacity))
        return false;
    for (int32_t column = columns.min_x - 1; column <= columns.max_x + 1; column++) {
        vxsi_stack *stack = &strip->stacks.items[strip->stacks.count++];
        const bool is_drawn = vxsi_extent_holds(columns, column, row);
        self.x = column * stride + stride / 2;
        stack->spans = (uint32_t)strip->slabs.count;
        if (!read_spans(&self, is_drawn))
            return false;
        stack->gates = (uint32_t)strip->slabs.count;
        if (is_drawn && vxsi_view_has_gates(drawing->view) && !read_gates(&self))
            return false;
    }
    strip->stacks.items[strip->stacks.count].spans = (uint32_t)strip->slabs.count;
    return true;
}
