#include "scene/paint.h"

#include "bake/raster.h"

typedef struct job {
    const vxs_allocator *allocator;
    const vxsi_plan *plan;
    const vxsi_sitting *sitting;
    vxsi_painter *painter;
} job;

void vxsi_painter_release(const vxs_allocator *allocator, vxsi_painter *painter) {
    vxsi_canvas_release(allocator, &painter->canvas);
    vxsi_columns_release(allocator, &painter->layer);
    vxsi_columns_release(allocator, &painter->spare);
    vxsi_release(allocator, painter->pile.spans.items);
    vxsi_release(allocator, painter->pile.spare.items);
    vxsi_release(allocator, painter->runs.items);
    vxsi_release(allocator, painter->row_edits.items);
}

static bool draw_meshes(const job *self, vxs_usage wanted) {
    const vxsi_sitting *sitting = self->sitting;
    vxsi_painter *painter = self->painter;
    painter->runs.count = 0;
    for (size_t index = 0; index < sitting->run_count; index++) {
        const vxs_usage usage = vxsi_plan_usage(self->plan, sitting->runs[index].mesh);
        if (usage.layer == wanted.layer && usage.solid_below == wanted.solid_below &&
            !vxsi_array_push(self->allocator, &painter->runs, sitting->runs[index]))
            return false;
    }
    if (!vxsi_quarry_draw(&self->plan->quarry, vxsi_plan_pick(self->plan, wanted), sitting->x, sitting->z,
                          &painter->canvas))
        return false;
    return !painter->runs.count || vxsi_raster_runs(&painter->canvas, &self->plan->soup, painter->runs.items,
                                                    painter->runs.count, sitting->x, sitting->z, VXSI_KERNEL_FASTEST);
}

/// Leaves the layer's fragments on the canvas.
static bool draw_layer(const job *self, uint32_t layer) {
    const vxsi_plan *plan = self->plan;
    vxsi_canvas *canvas = &self->painter->canvas;
    if (!vxsi_canvas_reset(self->allocator, canvas, self->sitting->shift) ||
        !draw_meshes(self, (vxs_usage){layer, true}))
        return false;
    for (size_t index = 1; index < canvas->fragments.count; index++)
        canvas->fragments.items[index].span.bottom = vxsi_min(canvas->fragments.items[index].span.bottom, plan->base);
    for (uint32_t index = 0; layer == VXS_LAYER_GROUND && index < plan->scene.heightmap_count; index++)
        if (!vxsi_terrain_draw(&plan->terrains[index], &plan->soup.slopes, plan->base, self->sitting->x,
                               self->sitting->z, canvas))
            return false;
    return draw_meshes(self, (vxs_usage){layer, false});
}

/// Turns surfaces into the water under them, in place, and returns the new end.
static vxsi_span *pour(vxsi_span *surface, const vxsi_span *end, const vxsi_span *solid, const vxsi_span *solids_end) {
    vxsi_span *const first = surface, *kept = surface;
    for (int32_t bed = VXSI_SKY; surface < end; surface++) {
        for (; solid < solids_end && solid->top <= surface->top; solid++)
            bed = vxsi_traits_is_ground(solid->traits) ? solid->top : bed;
        vxsi_span water = {vxsi_min(bed, surface->bottom), surface->top, surface->traits};
        if (kept > first && kept[-1].top >= water.bottom)
            water.bottom = vxsi_min(water.bottom, (--kept)->bottom);
        *kept++ = water;
    }
    return kept;
}

static void swap_columns(vxsi_columns *a, vxsi_columns *b) {
    const vxsi_columns first = *a;
    *a = *b;
    *b = first;
}

/// Adds what `columns` leave of the layer.
static vxs_status add_layer(const job *self, uint32_t layer, vxsi_columns *columns) {
    vxsi_columns *added = &self->painter->layer, *out = &self->painter->spare;
    if (!draw_layer(self, layer))
        return VXS_NO_MEMORY;
    if (self->painter->canvas.fragments.count == 1)
        return VXS_OK;
    const vxs_status status = vxsi_canvas_merge(&self->painter->canvas, &self->plan->soup.grid, added);
    if (status != VXS_OK)
        return status;
    if (!vxsi_columns_reset(self->allocator, out, columns->shift) ||
        !vxsi_array_reserve(self->allocator, &out->spans, 2 * (columns->spans.count + added->spans.count)))
        return VXS_NO_MEMORY;
    for (vxsi_span *span = added->spans.items; span < vxsi_array_end(&added->spans); span++)
        span->traits = vxsi_traits_of_layer(vxsi_traits_material(span->traits), layer);
    out->starts.items[0] = 0;
    for (size_t cell = 0; cell + 1 < out->starts.count; cell++) {
        const vxsi_span *over = vxsi_columns_at(columns, cell), *over_end = vxsi_columns_at(columns, cell + 1);
        vxsi_span *under = vxsi_columns_at(added, cell), *under_end = vxsi_columns_at(added, cell + 1);
        if (layer == VXS_LAYER_WATER)
            under_end = pour(under, under_end, over, over_end);
        vxsi_spans spans = {out->spans.items, out->spans.count, out->spans.capacity};
        vxsi_spans_lay_under(over, over_end, under, under_end, &spans);
        out->spans.count = out->starts.items[cell + 1] = (uint32_t)spans.count;
    }
    swap_columns(columns, out);
    return VXS_OK;
}

/// Lists the places, among the sitting's edits, of those that reach a row or lie next to it.
static bool list_row_edits(const job *self, int32_t z) {
    self->painter->row_edits.count = 0;
    for (uint32_t index = 0; index < self->sitting->edit_count; index++) {
        const vxsi_extent cells = self->plan->edits[self->sitting->edits[index]].cells;
        if (cells.min_z - 1 <= z && z <= cells.max_z + 1 &&
            !vxsi_array_push(self->allocator, &self->painter->row_edits, index))
            return false;
    }
    return true;
}

static bool edit_pile(const job *self, int32_t x, int32_t z) {
    vxsi_pile *pile = &self->painter->pile;
    const vxsi_extent cell = vxsi_square_cells(x, z, 0);
    for (size_t index = 0; index < self->painter->row_edits.count; index++) {
        const uint32_t place = self->painter->row_edits.items[index];
        const vxsi_touchup *edit = &self->plan->edits[self->sitting->edits[place]];
        if (!vxsi_extents_overlap(vxsi_extent_grow(edit->cells, edit->op == VXS_HAND_ADD), cell))
            continue;
        if (self->sitting->touches && vxsi_touchup_touches(edit, &pile->spans))
            self->sitting->touches[place] = 1;
        if (vxsi_extents_overlap(edit->cells, cell) && !vxsi_touchup_apply(edit, pile))
            return false;
    }
    return true;
}

static vxs_status apply_edits(const job *self, vxsi_columns *columns) {
    const int32_t side = 1 << columns->shift;
    vxsi_columns *out = &self->painter->spare;
    vxsi_pile *pile = &self->painter->pile;
    pile->allocator = self->allocator;
    pile->cell_steps = vxsi_cell_steps(&self->plan->soup.grid);
    if (!vxsi_columns_reset(self->allocator, out, columns->shift))
        return VXS_NO_MEMORY;
    out->starts.items[0] = 0;
    for (int32_t cell = 0; cell < side * side; cell++) {
        const int32_t x = self->sitting->x + cell % side, z = self->sitting->z + cell / side;
        pile->spans.count = 0;
        if ((cell % side == 0 && !list_row_edits(self, z)) ||
            !vxsi_array_append(self->allocator, &pile->spans, vxsi_columns_at(columns, (size_t)cell),
                               columns->starts.items[cell + 1] - columns->starts.items[cell]) ||
            !edit_pile(self, x, z) ||
            !vxsi_array_append(self->allocator, &out->spans, pile->spans.items, pile->spans.count))
            return VXS_NO_MEMORY;
        if (out->spans.count > VXSI_REGION_SPAN_LIMIT)
            return VXS_TOO_LARGE;
        out->starts.items[cell + 1] = (uint32_t)out->spans.count;
    }
    swap_columns(columns, out);
    return VXS_OK;
}

vxs_status vxsi_paint(const vxs_allocator *allocator, const vxsi_plan *plan, const vxsi_sitting *sitting,
                      vxsi_painter *painter, vxsi_columns *columns) {
    const job self = {allocator, plan, sitting, painter};
    vxs_status status = draw_layer(&self, VXS_LAYER_GROUND)
                            ? vxsi_canvas_merge(&painter->canvas, &plan->soup.grid, columns)
                            : VXS_NO_MEMORY;
    for (uint32_t layer = VXS_LAYER_AIR_WALL; layer <= VXS_LAYER_WATER && status == VXS_OK; layer *= 2)
        status = add_layer(&self, layer, columns);
    if (status == VXS_OK && sitting->edit_count)
        status = apply_edits(&self, columns);
    return status == VXS_OK && columns->spans.count > VXSI_REGION_SPAN_LIMIT ? VXS_TOO_LARGE : status;
}
