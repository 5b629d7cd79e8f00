// The work on one lot.
#include "base/hash.h"
#include "base/mix.h"
#include "scene/baker.h"

enum { LINK_REACH_METRES = 2 };

typedef struct job {
    const vxsi_shift *shift;
    const vxs_allocator *allocator;
    const vxsi_lot *lot;
    vxsi_plot *plot;
    vxsi_bench *bench;
    vxsi_columns *columns;
} job;

static job begin_job(const vxsi_shift *shift, uint32_t index, uint32_t worker) {
    vxsi_bench *bench = &shift->benches[worker];
    return (job){shift, shift->allocator,      &shift->plan.lots[index], &shift->baker->plots.items[index],
                 bench, &bench->loader.columns};
}

static void drop_stored(const vxs_allocator *allocator, vxsi_stored *stored) {
    vxsi_release(allocator, stored->bytes);
    *stored = (vxsi_stored){0};
}

void vxsi_plot_release(const vxs_allocator *allocator, vxsi_plot *plot) {
    drop_stored(allocator, &plot->raw);
    drop_stored(allocator, &plot->filled);
    vxsi_hollows_release(allocator, &plot->hollows);
    vxsi_release(allocator, plot->warnings.items);
    vxsi_release(allocator, plot->touches.items);
    *plot = (vxsi_plot){.place = plot->place};
}

/// Stands for a world's list of materials.
static uint64_t numbering_of(const vxs_world *world) {
    uint64_t hash = 0;
    for (uint32_t index = 0; index < world->material_count; index++)
        hash = XXH3_64bits_withSeed(world->materials[index].name, strlen(world->materials[index].name), hash);
    return hash | 1;
}

bool vxsi_shift_hash(vxsi_shift *shift) {
    const vxs_world *frame = shift->frame, *old = shift->baker->frame;
    const vxsi_grid *grid = &frame->view.grid;
    const vxsi_walker *walker = &shift->rover.walker;
    shift->names = vxsi_allocate(shift->allocator, frame->material_count, sizeof *shift->names);
    shift->inputs = vxsi_allocate(shift->allocator, shift->plan.lot_count, sizeof *shift->inputs);
    shift->renumbering = vxsi_allocate(shift->allocator, old ? old->material_count : 0, sizeof *shift->renumbering);
    if (!shift->names || !shift->inputs || !shift->renumbering)
        return false;
    const double sizes[] = {grid->cell, grid->height_step, grid->region_shift, grid->frame,
                            !shift->baker->saving.uncompressed};
    const double body[] = {shift->radius, walker->height, walker->climb,
                           walker->drop,  walker->slope,  !shift->plan.scene.uninspected};
    shift->grid_hash = XXH3_64bits(sizes, sizeof sizes);
    shift->agent_hash = XXH3_64bits(body, sizeof body);
    for (uint32_t index = 0; index < frame->material_count; index++) {
        const vxs_material material = frame->materials[index];
        shift->names[index] = XXH3_64bits(material.name, strlen(material.name));
        shift->agent_hash += material.flags & walker->avoid ? shift->names[index] : 0;
    }
    shift->numbering = numbering_of(frame);
    shift->old_numbering = old ? numbering_of(old) : shift->numbering;
    if (old)
        vxsi_materials_match(old, frame, shift->renumbering);
    return true;
}

vxs_status vxsi_plot_hash(void *data, uint32_t index, uint32_t worker) {
    const vxsi_shift *shift = data;
    (void)worker;
    shift->inputs[index] =
        vxsi_hash_mix(shift->grid_hash, vxsi_lot_hash(&shift->plan, &shift->plan.lots[index], shift->names)) | 1;
    return VXS_OK;
}

/// Uses up the columns. After a failure `stored` is not sound.
static vxs_status store(const job *self, vxsi_stored *stored) {
    vxsi_region region = {.x = self->lot->place.x, .z = self->lot->place.z};
    drop_stored(self->allocator, stored);
    if (!self->columns->spans.count)
        return VXS_OK;
    vxs_status status = vxsi_region_store(self->allocator, &self->bench->saver, &region, self->columns,
                                          !self->shift->baker->saving.uncompressed, stored);
    // The directory tells a stream how large the image will be.
    if (status == VXS_OK)
        status = vxsi_region_encode(self->allocator, &self->shift->plan.soup.grid, &self->bench->loader.encoder,
                                    self->columns, &region);
    vxsi_release(self->allocator, region.image);
    region.image = NULL;
    stored->entry.region = region;
    return status;
}

static vxs_status unpack(const job *self, const vxsi_stored *stored, const vxs_world *materials) {
    const vxs_status status =
        vxsi_region_unpack(self->allocator, self->shift->plan.soup.grid.region_shift, materials->material_count,
                           &stored->entry, stored->bytes, &self->bench->loader);
    if (status == VXS_CORRUPT)
        self->plot->input = 0;
    return status;
}

static int32_t touch_of(const job *self, const vxsi_anchor *anchor) {
    const vxsi_view *view = &self->shift->frame->view;
    const size_t cell = vxsi_anchor_cell(&self->shift->plan, anchor);
    for (uint32_t index = self->columns->starts.items[cell]; index < self->columns->starts.items[cell + 1]; index++) {
        const vxsi_span span = self->columns->spans.items[index];
        const bool is_ground = vxsi_traits_is_ground(span.traits);
        // A spawn on a slope lies under the highest point of its cell.
        const int32_t allowed = 1 + (is_ground ? 2 * view->slope_rises[vxsi_traits_top_slope(span.traits)] : 0);
        if (anchor->is_spawn && vxsi_traits_layer(span.traits) != VXS_LAYER_WATER && span.bottom <= anchor->feet &&
            span.top - anchor->feet > allowed)
            return span.top;
        if (!anchor->is_spawn && is_ground &&
            vxsi_abs64((int64_t)span.top - anchor->feet) <= vxsi_steps_in(&view->grid, LINK_REACH_METRES))
            return 1;
    }
    return anchor->is_spawn ? VXSI_ABYSS : 0;
}

/// Leaves the raw columns, in which the hollows that reach no border are filled already.
static vxs_status paint(const job *self) {
    const vxsi_plan *plan = &self->shift->plan;
    const vxsi_lot *lot = self->lot;
    const vxsi_extent cells = vxsi_lot_cells(plan, lot);
    vxsi_plot *plot = self->plot;
    vxsi_plot_release(self->allocator, plot);
    const size_t count = (size_t)lot->edit_count + lot->anchor_count;
    int32_t *touches = plot->touches.items = vxsi_allocate_zeroed(self->allocator, count, sizeof *touches);
    if (!touches)
        return VXS_NO_MEMORY;
    plot->touches.count = plot->touches.capacity = count;
    self->bench->rasterised++;
    const vxsi_sitting sitting = {cells.min_x,     cells.min_z,    plan->soup.grid.region_shift,
                                  lot->runs,       lot->run_count, lot->items,
                                  lot->edit_count, touches};
    const vxs_status status = vxsi_paint(self->allocator, plan, &sitting, &self->bench->painter, self->columns);
    for (size_t index = lot->edit_count; index < count && status == VXS_OK; index++)
        touches[index] = touch_of(self, &plan->anchors[lot->items[index]]);
    if (status != VXS_OK || plan->scene.fill != VXS_FILL_SEALED)
        return status;
    if (!vxsi_hollows_label(self->allocator, plan, lot, self->columns, NULL, &self->bench->labeller) ||
        !vxsi_hollows_describe(self->allocator, &self->bench->labeller, cells, &plot->hollows))
        return VXS_NO_MEMORY;
    vxsi_hollows_fill(&self->bench->labeller, NULL, self->columns);
    return VXS_OK;
}

static vxs_status renumber(const job *self, vxsi_stored *stored) {
    if (!stored->bytes)
        return VXS_OK;
    const vxs_status status = unpack(self, stored, self->shift->baker->frame);
    for (size_t index = 0; status == VXS_OK && index < self->columns->spans.count; index++) {
        uint32_t *traits = &self->columns->spans.items[index].traits;
        const uint32_t material = self->shift->renumbering[vxsi_traits_material(*traits)];
        if (material == UINT16_MAX)
            return VXS_CORRUPT;
        *traits = vxsi_traits_with_material(*traits, material);
    }
    return status == VXS_OK ? store(self, stored) : status;
}

static uint64_t hash_surroundings(const job *self) {
    const vxsi_plan *plan = &self->shift->plan;
    uint64_t hash = self->shift->agent_hash;
    for (int32_t near = 0; near < 9; near++) {
        const vxsi_lot *lot =
            vxsi_plan_find(plan, self->lot->place.x + near % 3 - 1, self->lot->place.z + near / 3 - 1);
        hash = vxsi_hash_mix(hash, lot ? self->shift->inputs[lot - plan->lots] : 0);
    }
    return hash | 1;
}

static vxs_status inspect(const job *self, bool has_columns) {
    const vxsi_shift *shift = self->shift;
    vxsi_plot *plot = self->plot;
    const uint64_t surroundings = hash_surroundings(self);
    if (plot->surroundings == surroundings)
        return VXS_OK;
    plot->surroundings = plot->warnings.count = 0;
    vxs_status status = VXS_OK;
    if (!shift->plan.scene.uninspected && (has_columns || plot->raw.bytes)) {
        vxsi_inspection inspection = {self->allocator,
                                      &shift->plan,
                                      self->lot,
                                      self->columns,
                                      &shift->frame->view,
                                      &shift->rover.walker,
                                      shift->radius,
                                      &self->bench->inspector,
                                      &self->bench->painter,
                                      &self->bench->loader.encoder,
                                      .findings = &plot->warnings};
        status = has_columns ? VXS_OK : unpack(self, &plot->raw, shift->frame);
        status = status == VXS_OK ? vxsi_inspect(&inspection) : status;
    }
    plot->surroundings = status == VXS_OK ? surroundings : 0;
    return status;
}

vxs_status vxsi_plot_make(void *data, uint32_t index, uint32_t worker) {
    const job self = begin_job(data, index, worker);
    const vxsi_shift *shift = self.shift;
    vxsi_plot *plot = self.plot;
    const bool is_kept = plot->input == shift->inputs[index] &&
                         plot->touches.count == self.lot->edit_count + self.lot->anchor_count &&
                         (plot->numbering == shift->numbering || plot->numbering == shift->old_numbering);
    if (is_kept && plot->numbering == shift->numbering)
        return inspect(&self, false);
    plot->input = 0;
    vxs_status status = is_kept ? renumber(&self, &plot->raw) : paint(&self);
    if (status == VXS_OK && is_kept)
        status = renumber(&self, &plot->filled);
    if (status == VXS_OK)
        status = inspect(&self, !is_kept);
    if (status == VXS_OK && !is_kept)
        status = store(&self, &plot->raw);
    plot->input = status == VXS_OK ? shift->inputs[index] : 0;
    plot->numbering = shift->numbering;
    return status;
}

/// 0 if none of the bytes is `wanted`.
static uint64_t verdict_of(const uint8_t *bytes, size_t count, bool wanted) {
    return count && memchr(bytes, wanted, count) ? XXH3_64bits(bytes, count) | 1 : 0;
}

static vxs_status fill(const job *self, uint64_t verdict, const uint8_t *is_sealed) {
    self->plot->verdict = 0;
    vxsi_hollows_fill(&self->bench->labeller, is_sealed, self->columns);
    const vxs_status status = store(self, &self->plot->filled);
    if (status == VXS_OK)
        self->plot->verdict = verdict;
    else
        drop_stored(self->allocator, &self->plot->filled);
    return status;
}

static vxs_status leave_raw(const job *self) {
    self->plot->verdict = 0;
    drop_stored(self->allocator, &self->plot->filled);
    return VXS_OK;
}

vxs_status vxsi_plot_fill_sealed(void *data, uint32_t index, uint32_t worker) {
    const job self = begin_job(data, index, worker);
    const uint8_t *is_sealed = self.shift->is_sealed + self.shift->firsts[index];
    const uint64_t verdict = verdict_of(is_sealed, self.plot->hollows.crossing, true);
    if (!verdict)
        return leave_raw(&self);
    if (verdict == self.plot->verdict)
        return VXS_OK;
    const vxs_status status = unpack(&self, &self.plot->raw, self.shift->frame);
    if (status != VXS_OK)
        return status;
    if (!vxsi_hollows_label(self.allocator, &self.shift->plan, self.lot, self.columns, NULL, &self.bench->labeller))
        return VXS_NO_MEMORY;
    if (self.bench->labeller.crossing == self.plot->hollows.crossing)
        return fill(&self, verdict, is_sealed);
    self.plot->input = 0;
    return VXS_CORRUPT;
}

vxs_status vxsi_plot_fill_unwalked(void *data, uint32_t index, uint32_t worker) {
    const job self = begin_job(data, index, worker);
    const vxsi_extent cells = vxsi_lot_cells(&self.shift->plan, self.lot);
    vxsi_keeper *keeper = &self.bench->keeper;
    vxsi_labeller *labeller = &self.bench->labeller;
    if (!self.plot->raw.bytes)
        return VXS_OK;
    const vxs_status status = unpack(&self, &self.plot->raw, self.shift->frame);
    if (status != VXS_OK)
        return status;
    if (!vxsi_keeper_find(self.allocator, self.shift->unfilled, &self.shift->reached, cells, keeper) ||
        !vxsi_hollows_label(self.allocator, &self.shift->plan, self.lot, self.columns, keeper->kept.items, labeller) ||
        !vxsi_hollows_describe(self.allocator, labeller, cells, &self.plot->hollows))
        return VXS_NO_MEMORY;
    if (!labeller->count)
        return leave_raw(&self);
    const uint64_t verdict = verdict_of(keeper->kept.items, keeper->kept.count, false);
    labeller->crossing = 0; // So all of them are filled.
    return verdict == self.plot->verdict ? VXS_OK : fill(&self, verdict, NULL);
}
