// What made a span: each mesh, heightmap and volume nearby is drawn alone.
#include "bake/raster.h"
#include "base/status.h"
#include "scene/plan.h"

typedef struct tracer {
    const vxs_allocator *allocator;
    const vxsi_plan *plan;
    int32_t x, z, bottom, top;
    uint32_t layer;
    vxsi_canvas canvas;
    VXSI_ARRAY(vxs_origin) origins;
} tracer;

static bool add_origin(tracer *self, uint32_t kind, uint32_t index, int32_t bottom, int32_t top) {
    const vxsi_grid *grid = &self->plan->soup.grid;
    return vxsi_array_push(self->allocator, &self->origins,
                           (vxs_origin){kind, index, vxsi_metres_from_steps(grid, vxsi_max(bottom, self->bottom)),
                                        vxsi_metres_from_steps(grid, vxsi_min(top, self->top))});
}

/// The cell is the canvas's first. Its fragments reach down to `floor` at least.
static bool add_drawn(tracer *self, uint32_t kind, uint32_t index, int32_t floor) {
    int32_t bottom = VXSI_SKY, top = VXSI_ABYSS;
    for (size_t number = 1; number < self->canvas.fragments.count; number++) {
        const vxsi_fragment *fragment = &self->canvas.fragments.items[number];
        if (fragment->cell == 0 && vxsi_min(fragment->span.bottom, floor) < self->top &&
            fragment->span.top > self->bottom) {
            bottom = vxsi_min(bottom, vxsi_min(fragment->span.bottom, floor));
            top = vxsi_max(top, fragment->span.top);
        }
    }
    return bottom == VXSI_SKY || add_origin(self, kind, index, bottom, top);
}

static int compare_makers(const void *first, const void *second) {
    const vxs_origin *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a->index > b->index) - (a->index < b->index);
}

static int compare_tops(const void *first, const void *second) {
    const vxs_origin *a = first, *b = second;
    return a->top != b->top ? (a->top < b->top) - (a->top > b->top) : compare_makers(a, b);
}

/// A mesh may have many runs, and a volume many stands.
static void join_origins(tracer *self) {
    vxsi_array_sort(&self->origins, compare_makers);
    size_t kept = 0;
    for (size_t index = 0; index < self->origins.count; index++) {
        vxs_origin origin = self->origins.items[index];
        if (kept && !compare_makers(&self->origins.items[kept - 1], &origin)) {
            origin.bottom = __builtin_fmin(origin.bottom, self->origins.items[--kept].bottom);
            origin.top = __builtin_fmax(origin.top, self->origins.items[kept].top);
        }
        self->origins.items[kept++] = origin;
    }
    self->origins.count = kept;
    vxsi_array_sort(&self->origins, compare_tops);
}

static bool trace_volumes(tracer *self, const vxsi_lot *lot) {
    const vxsi_plan *plan = self->plan;
    for (size_t end, index = vxsi_quarry_find(&plan->quarry, lot->place, &end); index < end; index++) {
        const vxsi_parcel parcel = plan->quarry.parcels.items[index];
        for (vxs_usage usage = {self->layer, false}; usage.solid_below <= true; usage.solid_below++)
            if (!vxsi_canvas_reset(self->allocator, &self->canvas, VXSI_TILE_SHIFT) ||
                !vxsi_parcel_draw(&plan->quarry, parcel, vxsi_plan_pick(plan, usage), self->x, self->z,
                                  &self->canvas) ||
                !add_drawn(self, VXS_ORIGIN_VOLUME, parcel.volume, usage.solid_below ? plan->base : VXSI_SKY))
                return false;
    }
    return true;
}

static bool trace(tracer *self, const vxsi_lot *lot) {
    const vxsi_plan *plan = self->plan;
    for (size_t index = 0; index < lot->run_count; index++) {
        const vxs_usage usage = vxsi_plan_usage(plan, lot->runs[index].mesh);
        if (usage.layer == self->layer &&
            (!vxsi_canvas_reset(self->allocator, &self->canvas, VXSI_TILE_SHIFT) ||
             !vxsi_raster_runs(&self->canvas, &plan->soup, &lot->runs[index], 1, self->x, self->z,
                               VXSI_KERNEL_FASTEST) ||
             !add_drawn(self, VXS_ORIGIN_MESH, lot->runs[index].mesh, usage.solid_below ? plan->base : VXSI_SKY)))
            return false;
    }
    for (uint32_t index = 0; self->layer == VXS_LAYER_GROUND && index < plan->scene.heightmap_count; index++)
        if (!vxsi_canvas_reset(self->allocator, &self->canvas, VXSI_TILE_SHIFT) ||
            !vxsi_terrain_draw(&plan->terrains[index], &plan->soup.slopes, plan->base, self->x, self->z,
                               &self->canvas) ||
            !add_drawn(self, VXS_ORIGIN_HEIGHTMAP, index, VXSI_SKY))
            return false;
    if (!trace_volumes(self, lot))
        return false;
    join_origins(self);
    for (uint32_t place = lot->edit_count; place-- > 0;) {
        const vxsi_touchup *edit = &plan->edits[lot->items[place]];
        const int32_t bottom = edit->bottom + vxsi_min(edit->amount, 0), top = edit->top + vxsi_max(edit->amount, 0);
        if (vxsi_extents_overlap(edit->cells, vxsi_square_cells(self->x, self->z, 0)) && bottom <= self->top &&
            top >= self->bottom && (edit->layer == self->layer || edit->layer == VXSI_EVERY_LAYER) &&
            !add_origin(self, VXS_ORIGIN_EDIT, lot->items[place], bottom, top))
            return false;
    }
    return true;
}

static vxs_status find_origins(tracer *self, vxs_point at, const vxs_span *span, vxs_error *error) {
    const vxsi_grid *grid = &self->plan->soup.grid;
    vxsi_position low, high;
    at = vxsi_swap_axes(grid, at);
    if (!span || !vxsi_position_from_upright(grid, (vxs_point){at.x, span->bottom, at.z}, &low) ||
        !vxsi_position_from_upright(grid, (vxs_point){at.x, span->top, at.z}, &high))
        return vxsi_fail(error, VXS_INVALID, "the point or the span is not a number, or lies outside the grid's range");
    self->x = vxsi_cell_of(low.x);
    self->z = vxsi_cell_of(low.z);
    self->bottom = vxsi_step_of_feet(low.y);
    self->top = vxsi_step_of_feet(high.y);
    self->layer = span->layer;
    const vxsi_lot *lot = vxsi_plan_find(self->plan, self->x >> grid->region_shift, self->z >> grid->region_shift);
    return !lot || trace(self, lot) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

vxs_status vxs_scene_find_origins(const vxs_scene *scene, const vxs_runtime *runtime, vxs_point at,
                                  const vxs_span *span, vxs_origin *origins, uint32_t capacity, uint32_t *count,
                                  vxs_error *error) {
    vxs_runtime lent;
    vxsi_plan plan = {0};
    tracer self = {.allocator = &lent.allocator, .plan = &plan};
    *count = 0;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    status = vxsi_plan_make(&lent, scene, (vxsi_stage){0, 1}, &plan, error);
    if (status == VXS_OK)
        status = find_origins(&self, at, span, error);
    for (; status == VXS_OK && *count < self.origins.count; ++*count)
        if (*count < capacity)
            origins[*count] = self.origins.items[*count];
    vxsi_release(self.allocator, self.origins.items);
    vxsi_canvas_release(self.allocator, &self.canvas);
    vxsi_plan_release(self.allocator, &plan);
    return status;
}
