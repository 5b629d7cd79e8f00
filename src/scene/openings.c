// Tries each narrows by the movement rule, in the cells round it. One with a short way round is let be.
#include "scene/inspector.h"

enum { WIDEST_RADIUS = 4, SIDE = VXSI_TILE_SIDE }; // Cells. For a wider agent a cell is too little to matter.

typedef struct trial {
    const vxsi_walker *walker;
    const vxsi_view *view; // Of the window alone,
    vxsi_narrows narrows;  // from whose corner this counts.
    double radius, reach;
    vxsi_floor queue[SIDE * SIDE];
    uint32_t seen[SIDE], count;
} trial;

static vxsi_floor end_of(const trial *self, double side) {
    const vxsi_narrows *narrows = &self->narrows;
    const int32_t x = (int32_t)(narrows->middle.x + side * self->reach * narrows->way.x);
    const int32_t z = (int32_t)(narrows->middle.z + side * self->reach * narrows->way.z);
    return (vxsi_floor){x, z, vxsi_view_gap(self->view, x, z, narrows->floor + self->walker->climb + 1)};
}

static bool is_at_level(const trial *self, const vxsi_floor *floor) {
    return vxsi_abs64((int64_t)floor->gap.top - self->narrows.floor) <= self->walker->climb;
}

static void enqueue(trial *self, vxsi_floor floor) {
    if (self->seen[floor.z] >> floor.x & 1)
        return;
    self->seen[floor.z] |= 1U << floor.x;
    self->queue[self->count++] = floor;
}

/// Whether there is anywhere to go: a floor, or one that a wall has swallowed.
static bool leads_on(const trial *self, vxsi_floor end) {
    return is_at_level(self, &end) ? vxsi_is_footing(self->view, self->walker, end.gap.traits)
                                   : end.gap.top > self->narrows.floor;
}

/// Whether the agent can stand at that end, and cannot get past the middle from there.
static bool is_shut_from(trial *self, double side) {
    const vxsi_narrows *narrows = &self->narrows;
    const vxsi_floor end = end_of(self, side);
    if (!is_at_level(self, &end) || !vxsi_is_floor(self->view, self->walker, end.gap) ||
        !vxsi_is_clear(self->view, self->walker, &end) || !leads_on(self, end_of(self, -side)))
        return false;
    memset(self->seen, 0, sizeof self->seen);
    self->count = 0;
    enqueue(self, end);
    for (uint32_t done = 0; done < self->count; done++) {
        const vxsi_floor floor = self->queue[done];
        const double x = floor.x + 0.5 - narrows->middle.x, z = floor.z + 0.5 - narrows->middle.z;
        if (-side * (x * narrows->way.x + z * narrows->way.z) >= self->radius + 1 &&
            __builtin_fabs(x * narrows->way.z - z * narrows->way.x) <= narrows->width / 2 + 1)
            return false;
        vxsi_floor next;
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            if (vxsi_step(self->view, self->walker, floor, way, &next) &&
                vxsi_abs64((int64_t)next.gap.top - narrows->floor) <= self->walker->height)
                enqueue(self, next);
    }
    return true;
}

static vxs_status try_in_window(const vxsi_inspection *self, vxsi_narrows narrows, bool *is_shut) {
    const vxsi_grid *grid = &self->view->grid;
    vxsi_view view = {.material_flags = self->view->material_flags,
                      .slope_rises = self->view->slope_rises,
                      .material_count = self->view->material_count};
    vxsi_grid_make(grid->cell, grid->height_step, SIDE, grid->frame, &view.grid, NULL);
    vxsi_columns *window = &self->scratch->window;
    vxsi_region tile = {0};
    const bool is_made = vxsi_tile_encode(self->allocator, &view.grid, self->encoder, window, &tile) == VXS_OK &&
                         vxsi_table_make(self->allocator, (vxsi_extent){0}, 1, &view.regions);
    if (is_made) {
        vxsi_table_add(&view.regions, 0, 0, tile.image);
        narrows.middle = (vxsi_flat){narrows.middle.x - self->window.x, narrows.middle.z - self->window.z};
        trial attempt = {self->walker, &view, narrows, self->radius, .reach = vxsi_narrows_reach(self)};
        *is_shut = is_shut_from(&attempt, 1) || is_shut_from(&attempt, -1);
    }
    // The window may be encoded again.
    for (size_t index = 0; index < window->spans.count; index++)
        window->spans.items[index].traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
    vxsi_release(self->allocator, view.regions.slots);
    vxsi_release(self->allocator, tile.image);
    return is_made ? VXS_OK : VXS_NO_MEMORY;
}

/// The triangles do not say what a hand edit meant.
static bool is_edited(const vxsi_inspection *self, vxsi_finding place) {
    const vxsi_extent lot = vxsi_lot_cells(self->plan, self->lot);
    const vxsi_extent cells = vxsi_extent_grow(vxsi_square_cells(lot.min_x + place.x, lot.min_z + place.z, 0),
                                               (int32_t)vxsi_narrows_reach(self) + 1);
    for (size_t index = 0; index < self->scratch->edits.count; index++) {
        const vxsi_touchup *edit = &self->plan->edits[self->scratch->edits.items[index]];
        if (edit->op != VXS_HAND_REPAINT && vxsi_extents_overlap(edit->cells, cells) && edit->bottom <= place.top &&
            edit->top >= place.bottom)
            return true;
    }
    return false;
}

static vxs_status try_narrows(vxsi_inspection *self, vxsi_narrows narrows) {
    const int32_t x = (int32_t)__builtin_floor(narrows.middle.x), z = (int32_t)__builtin_floor(narrows.middle.z);
    const vxsi_finding finding = {VXS_NOTE_CLOSED_OPENING,
                                  vxsi_extent_grow(vxsi_square_cells(x, z, 0), (int32_t)(narrows.width / 2) + 1),
                                  narrows.floor,
                                  narrows.floor + self->walker->height,
                                  x,
                                  narrows.floor,
                                  z,
                                  narrows.width};
    if (is_edited(self, finding))
        return VXS_OK;
    bool is_shut = false;
    vxs_status status = vxsi_inspection_paint(self, x, z);
    if (status == VXS_OK)
        status = try_in_window(self, narrows, &is_shut);
    return is_shut ? vxsi_inspection_note(self, finding) : status;
}

/// The widest first, as those lie square to their jambs.
static int compare_narrows(const void *first, const void *second) {
    const vxsi_narrows *a = first, *b = second;
    const double changes[] = {b->width - a->width, a->middle.z - b->middle.z, a->middle.x - b->middle.x,
                              a->way.z - b->way.z, a->way.x - b->way.x,       (double)a->floor - b->floor};
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++)
        if (changes[index] != 0)
            return changes[index] < 0 ? -1 : 1;
    return 0;
}

static bool is_same_place(const vxsi_narrows *a, const vxsi_narrows *b, const vxsi_walker *walker) {
    return vxsi_abs64((int64_t)a->floor - b->floor) <= walker->climb / 2 &&
           __builtin_fabs(a->middle.x - b->middle.x) < 1 && __builtin_fabs(a->middle.z - b->middle.z) < 1;
}

vxs_status vxsi_openings_inspect(vxsi_inspection *self) {
    if (!self->lot->run_count || self->radius == 0 || self->radius > WIDEST_RADIUS)
        return VXS_OK;
    if (!vxsi_narrows_find(self))
        return VXS_NO_MEMORY;
    vxsi_array_sort(&self->scratch->narrows, compare_narrows);
    vxsi_narrows *all = self->scratch->narrows.items;
    vxs_status status = VXS_OK;
    for (size_t index = 0, tried = 0; index < self->scratch->narrows.count && status == VXS_OK; index++) {
        size_t known = 0;
        while (known < tried && !is_same_place(&all[known], &all[index], self->walker))
            known++;
        if (known == tried)
            status = try_narrows(self, all[tried++] = all[index]);
    }
    return status;
}
