#include "instance/ground.h"

#include "base/status.h"
#include "instance/batch.h"

enum { TILE_CELLS = VXSI_TILE_SIDE * VXSI_TILE_SIDE, AROUND = 9 };

static const vxsi_dug_tile *ground_at(const vxs_instance *instance, int32_t x, int32_t z) {
    return vxsi_table_find(&instance->grounds.table, x, z);
}

static bool reaches(const vxsi_dug_tile *ground, int32_t x, int32_t z) {
    return ground && vxsi_extents_overlap(vxsi_extent_grow(ground->cells, VXSI_CALM_MASK),
                                          vxsi_square_cells(x, z, VXSI_TILE_SHIFT));
}

bool vxsi_ground_is_near(const vxs_instance *instance, int32_t x, int32_t z) {
    for (int32_t near = 0; instance->grounds.count && near < AROUND; near++)
        if (reaches(ground_at(instance, x + near % 3 - 1, z + near / 3 - 1), x, z))
            return true;
    return false;
}

void vxsi_ground_release(const vxs_allocator *allocator, const vxsi_dug_tile *ground) {
    if (ground && vxsi_count_drop(&ground->count))
        vxsi_release(allocator, (void *)ground);
}

const vxsi_dug_tile *vxsi_instance_swap_ground(vxs_instance *instance, int32_t x, int32_t z,
                                               const vxsi_dug_tile *ground) {
    const vxsi_dug_tile *before = vxsi_map_set(&instance->grounds, x, z, ground);
    instance->totals.bytes += (uint64_t)(ground ? ground->bytes : 0) - (before ? before->bytes : 0);
    return before;
}

bool vxsi_grounds_share(const vxs_instance *instance, vxs_instance *copy) {
    const vxsi_table *table = &instance->grounds.table;
    if (!instance->grounds.count)
        return true;
    if (!vxsi_map_reserve(vxsi_instance_allocator(copy), &copy->grounds, instance->grounds.count))
        return false;
    for (const vxsi_slot *slot = table->slots; slot <= table->slots + table->mask; slot++) {
        const vxsi_dug_tile *ground = slot->value;
        if (ground) {
            vxsi_count_hold(&ground->count);
            vxsi_instance_swap_ground(copy, ground->x, ground->z, ground);
        }
    }
    return true;
}

void vxsi_grounds_release(vxs_instance *instance) {
    const vxsi_table *table = &instance->grounds.table;
    for (const vxsi_slot *slot = table->slots; slot <= table->slots + table->mask; slot++)
        vxsi_ground_release(vxsi_instance_allocator(instance), slot->value);
    vxsi_map_release(vxsi_instance_allocator(instance), &instance->grounds);
}

void vxsi_spade_release(const vxs_allocator *allocator, vxsi_spade *spade) {
    vxsi_columns_release(allocator, &spade->still);
    vxsi_release(allocator, spade->pile.spans.items);
    vxsi_release(allocator, spade->pile.spare.items);
    vxsi_release(allocator, spade->spans.items);
    vxsi_release(allocator, spade->starts.items);
}

/// Has a tile rebuilt, unless it is not loaded. `cells` are those in which its ground has changed.
static bool mark(vxsi_batch *batch, int32_t x, int32_t z, vxsi_extent cells) {
    const vxs_world *world = batch->instance->state.world;
    return vxsi_view_is_unloaded(&world->view, x * VXSI_TILE_SIDE, z * VXSI_TILE_SIDE) ||
           vxsi_array_push(&world->allocator, &batch->marks, (vxsi_mark){x, z, VXSI_NO_SLOT, .cells = cells});
}

bool vxsi_batch_mark_grounds(vxsi_batch *batch) {
    const vxsi_table *table = &batch->instance->grounds.table, *tiles = &batch->instance->state.overlay.tiles.table;
    for (const vxsi_slot *slot = table->slots; slot <= table->slots + table->mask; slot++) {
        const vxsi_dug_tile *ground = slot->value;
        for (int32_t near = 0; ground && near < AROUND; near++) {
            const int32_t x = ground->x + near % 3 - 1, z = ground->z + near / 3 - 1;
            if (reaches(ground, x, z) && !vxsi_table_find(tiles, x, z) && !mark(batch, x, z, ground->cells))
                return false;
        }
    }
    return true;
}

/// One tile's new ground in the making.
typedef struct trench {
    vxsi_batch *batch;
    const vxs_allocator *allocator;
    vxsi_spade *spade;
    const vxsi_digging *digging;
    const vxsi_dug_tile *old;
    vxsi_extent changed; // The box round the cells in which the two volumes differ.
    vxsi_dug_tile head;  // All of the new one but its columns, which are the spade's.
} trench;

static const vxsi_span *column_in(const vxsi_columns *columns, uint32_t cell, size_t *count) {
    *count = columns->starts.items[cell + 1] - columns->starts.items[cell];
    return vxsi_columns_at(columns, cell);
}

static bool are_same(const vxsi_span *a, size_t a_count, const vxsi_span *b, size_t b_count) {
    return a_count == b_count && (!a_count || memcmp(a, b, a_count * sizeof *a) == 0);
}

static bool is_changed(const trench *self, uint32_t cell) {
    size_t before_count, after_count;
    const vxsi_span *before = column_in(self->digging->before, cell, &before_count);
    const vxsi_span *after = column_in(self->digging->after, cell, &after_count);
    return vxsi_extent_holds(self->digging->cells, self->head.x * VXSI_TILE_SIDE + (int32_t)(cell % VXSI_TILE_SIDE),
                             self->head.z * VXSI_TILE_SIDE + (int32_t)(cell / VXSI_TILE_SIDE)) &&
           !are_same(before, before_count, after, after_count);
}

/// Only the materials that come to show take up room in the instance's palette.
static vxs_status number_materials(const trench *self, vxs_error *error) {
    bool is_listed[VXSI_DIGGING_MATERIALS] = {0};
    vxs_material materials[VXSI_DIGGING_MATERIALS];
    uint16_t listed[VXSI_DIGGING_MATERIALS], numbers[VXSI_DIGGING_MATERIALS];
    uint32_t count = 0;
    const vxsi_columns *after = self->digging->after;
    for (size_t index = 0; index < after->spans.count; index++) {
        const uint32_t material = vxsi_traits_material(after->spans.items[index].traits);
        if (!is_listed[material]) {
            is_listed[material] = true;
            listed[count] = (uint16_t)material;
            materials[count++] = self->digging->materials[material];
        }
    }
    const vxs_status status =
        count ? vxsi_palette_number(self->batch->instance, materials, count, numbers, error) : VXS_OK;
    for (uint32_t index = 0; index < count && status == VXS_OK; index++)
        self->spade->numbers[listed[index]] = numbers[index];
    return status;
}

/// Leaves in the spade's pile what becomes of a column.
static bool dig_column(const trench *self, uint32_t cell, const vxsi_span *spans, size_t count) {
    vxsi_pile *pile = &self->spade->pile;
    size_t before_count, after_count;
    const vxsi_span *before = column_in(self->digging->before, cell, &before_count);
    const vxsi_span *after = column_in(self->digging->after, cell, &after_count);
    pile->spans.count = 0;
    if (!vxsi_array_append(self->allocator, &pile->spans, spans, count) ||
        !vxsi_pile_carve(pile, before, (uint32_t)before_count))
        return false;
    for (size_t index = 0; index < after_count; index++) {
        vxsi_span span = after[index];
        span.traits = vxsi_traits_with_material(span.traits, self->spade->numbers[vxsi_traits_material(span.traits)]);
        if (!vxsi_array_push(self->allocator, &pile->spans, span))
            return false;
    }
    return vxsi_pile_settle(pile);
}

static bool add_column(trench *self, uint32_t cell) {
    vxsi_spade *spade = self->spade;
    const uint32_t column = cell % VXSI_TILE_SIDE, row = cell / VXSI_TILE_SIDE;
    const int32_t x = self->head.x * VXSI_TILE_SIDE + (int32_t)column, z = self->head.z * VXSI_TILE_SIDE + (int32_t)row;
    size_t still_count;
    const vxsi_span *still = column_in(&spade->still, cell, &still_count), *spans = still;
    size_t count = still_count;
    vxsi_ground_column(self->old, cell, &spans, &count);
    if (is_changed(self, cell)) {
        if (!dig_column(self, cell, spans, count))
            return false;
        vxsi_extent_include(&self->changed, x, z);
        spans = spade->pile.spans.items;
        count = spade->pile.spans.count;
    }
    if (!column)
        self->head.firsts[row] = (uint16_t)spade->starts.count;
    if (spans == still || are_same(spans, count, still, still_count))
        return true;
    self->head.rows[row] |= 1U << column;
    vxsi_extent_include(&self->head.cells, x, z);
    return vxsi_array_push(self->allocator, &spade->starts, (uint32_t)spade->spans.count) &&
           vxsi_array_append(self->allocator, &spade->spans, spans, count);
}

/// `*made` is NULL if all is as in the static world. False if there is no memory.
static bool make_ground(trench *self, const vxsi_dug_tile **made) {
    vxsi_spade *spade = self->spade;
    const vxsi_materials materials = vxsi_instance_materials(self->batch->instance);
    spade->pile = (vxsi_pile){self->allocator,      vxsi_cell_steps(&self->batch->instance->state.world->view.grid),
                              vxsi_materials_first, &materials,
                              spade->pile.spans,    spade->pile.spare};
    spade->spans.count = spade->starts.count = 0;
    bool has_memory = true;
    for (uint32_t cell = 0; cell < TILE_CELLS && has_memory; cell++)
        has_memory = add_column(self, cell);
    spade->pile.materials = NULL;
    if (!has_memory || !spade->starts.count)
        return has_memory;
    self->head.span_count = (uint32_t)spade->spans.count;
    self->head.bytes =
        sizeof self->head + spade->spans.count * sizeof(vxsi_span) + (spade->starts.count + 1) * sizeof(uint32_t);
    vxsi_dug_tile *ground = vxsi_allocate(self->allocator, self->head.bytes, 1);
    if (!ground)
        return false;
    memcpy(ground, &self->head, sizeof *ground);
    for (size_t index = 0; index < spade->spans.count; index++)
        ground->spans[index] = spade->spans.items[index];
    uint32_t *starts =
        memcpy(ground->spans + ground->span_count, spade->starts.items, spade->starts.count * sizeof *starts);
    starts[spade->starts.count] = ground->span_count;
    ground->starts = starts;
    *made = ground;
    return true;
}

/// The tiles round it are rebuilt only to gain or lose their image.
static bool lay_ground(trench *self) {
    vxsi_batch *batch = self->batch;
    vxs_instance *instance = batch->instance;
    const vxsi_dug_tile *ground = NULL;
    const int32_t x = self->head.x, z = self->head.z;
    if (!vxsi_map_reserve(self->allocator, &instance->grounds, (size_t)instance->grounds.count + 1) ||
        !vxsi_array_reserve(self->allocator, &batch->old_grounds, batch->old_grounds.count + 1) ||
        !make_ground(self, &ground))
        return false;
    batch->old_grounds.items[batch->old_grounds.count++] =
        (vxsi_old_ground){x, z, vxsi_instance_swap_ground(instance, x, z, ground)};
    batch->has_placed |= ground && (!self->old || ground->bytes > self->old->bytes);
    for (int32_t near = 0; near < AROUND; near++) {
        const int32_t near_x = x + near % 3 - 1, near_z = z + near / 3 - 1;
        if ((near == AROUND / 2 || reaches(ground, near_x, near_z) != reaches(self->old, near_x, near_z)) &&
            !mark(batch, near_x, near_z, self->changed))
            return false;
    }
    return true;
}

vxs_status vxsi_batch_dig(vxsi_batch *batch, vxsi_spade *spade, const vxsi_digging *digging, vxs_error *error) {
    const vxs_world *world = batch->instance->state.world;
    const int32_t x = digging->cells.min_x >> VXSI_TILE_SHIFT, z = digging->cells.min_z >> VXSI_TILE_SHIFT;
    trench self = {batch,
                   &world->allocator,
                   spade,
                   digging,
                   ground_at(batch->instance, x, z),
                   VXSI_NO_EXTENT,
                   {{1}, .x = x, .z = z, .cells = VXSI_NO_EXTENT}};
    uint32_t cell = 0;
    while (cell < TILE_CELLS && !is_changed(&self, cell))
        cell++;
    if (cell == TILE_CELLS)
        return VXS_OK;
    vxs_status status =
        vxsi_tile_decode(self.allocator, &world->view, vxsi_square_cells(x, z, VXSI_TILE_SHIFT), &spade->still);
    if (status == VXS_NOT_LOADED)
        return vxsi_fail(error, status, "the volume has changed in a region that is not loaded; load it first");
    status = status == VXS_OK ? number_materials(&self, error) : vxsi_fail_plainly(error, status);
    if (status != VXS_OK)
        return status;
    if (!lay_ground(&self))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return vxsi_batch_check_budget(batch, error);
}
