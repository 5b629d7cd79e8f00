// From the objects that a batch has changed to the tiles that it must rebuild.
#include "base/status.h"
#include "instance/batch.h"

#include <stdlib.h>

typedef struct rebuilder {
    vxsi_batch *batch;
    const vxs_allocator *allocator;
    vxsi_tiler tiler;
    VXSI_ARRAY(uint32_t) members;
    VXSI_ARRAY(vxsi_extent) boxes; // For the followers.
    uint64_t grown;                // Bytes of new tiles.
} rebuilder;

static void count_tile(vxs_instance *instance, const vxsi_changed_tile *tile, uint64_t sign) {
    if (!tile)
        return;
    instance->state.overlay.hash += sign * tile->hash;
    instance->state.overlay.gate_count += (uint32_t)sign * tile->change.gate_count;
    instance->state.overlay.opening_count += (uint32_t)sign * tile->change.may_open;
    instance->totals.bytes += sign * tile->change.bytes;
}

const vxsi_changed_tile *vxsi_instance_swap_tile(vxs_instance *instance, int32_t x, int32_t z,
                                                 const vxsi_changed_tile *tile) {
    vxsi_overlay *overlay = &instance->state.overlay;
    const vxsi_changed_tile *before = vxsi_map_set(&overlay->tiles, x, z, tile);
    count_tile(instance, before, (uint64_t)-1);
    count_tile(instance, tile, 1);
    if (tile)
        overlay->cells = vxsi_extent_join(overlay->cells, vxsi_square_cells(x, z, VXSI_TILE_SHIFT));
    return before;
}

/// Marks the loaded tiles that an object reaches. False if there is no memory.
static bool mark_tiles(vxsi_batch *batch, uint32_t slot, const vxsi_object *object, bool joins) {
    const vxsi_figure *figure = object->figure;
    if (!figure || !object->is_on || vxsi_extent_is_empty(figure->cells))
        return true;
    const vxs_world *world = batch->instance->state.world;
    const int32_t margin = vxsi_figure_margin(figure);
    const vxsi_extent cells = vxsi_extent_grow(figure->cells, vxsi_role_is_terrain(figure->record.role));
    const vxsi_extent tiles = vxsi_extent_squares(vxsi_extent_grow(figure->cells, margin), VXSI_TILE_SHIFT);
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        const vxsi_row row = vxsi_figure_reach(figure, z * VXSI_TILE_SIDE, (z + 1) * VXSI_TILE_SIDE - 1, margin);
        for (int32_t x = row.first >> VXSI_TILE_SHIFT; x <= row.last >> VXSI_TILE_SHIFT; x++) {
            const vxsi_changed_tile *tile = vxsi_table_find(&batch->instance->state.overlay.tiles.table, x, z);
            if (tile ? batch->keeps_tiles : vxsi_view_is_unloaded(&world->view, x * VXSI_TILE_SIDE, z * VXSI_TILE_SIDE))
                continue;
            if (!vxsi_array_push(&world->allocator, &batch->marks, (vxsi_mark){x, z, slot, joins, cells}))
                return false;
        }
    }
    return true;
}

static vxs_status mark_changes(vxsi_batch *batch, vxs_error *error) {
    const vxs_instance *instance = batch->instance;
    uint64_t joined = 0;
    for (size_t index = 0; index < batch->old_objects.count; index++) {
        const vxsi_old_object *old = &batch->old_objects.items[index];
        const vxsi_object *now = &instance->objects.items[old->slot];
        if (old->object.is_on == now->is_on && old->object.figure == now->figure)
            continue;
        if (!mark_tiles(batch, old->slot, &old->object, false))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        const size_t before = batch->marks.count;
        if (!mark_tiles(batch, old->slot, now, true))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        joined += batch->marks.count - before;
        if (joined * sizeof(vxsi_mark) > instance->budget)
            return vxsi_fail(error, VXS_TOO_LARGE, "the edit reaches too many tiles for the instance's budget");
    }
    return VXS_OK;
}

static int compare_marks(const void *first, const void *second) {
    const vxsi_mark *a = first, *b = second;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return a->slot != b->slot ? (a->slot < b->slot ? -1 : 1) : a->joins - b->joins;
}

/// The tile's old members without those that are marked, and with those that join.
static bool list_members(rebuilder *self, const vxsi_changed_tile *old, const vxsi_mark *mark, const vxsi_mark *end) {
    const uint32_t count = old ? old->member_count : 0;
    self->members.count = 0;
    if (!vxsi_array_reserve(self->allocator, &self->members, count + (size_t)(end - mark)))
        return false;
    for (uint32_t next = 0; next < count || mark < end;) {
        VXSI_KNOWN(self->members.items);
        if (mark == end || (next < count && old->members[next] < mark->slot)) {
            self->members.items[self->members.count++] = old->members[next++];
            continue;
        }
        next += next < count && old->members[next] == mark->slot;
        if (mark->joins)
            self->members.items[self->members.count++] = mark->slot;
        mark++;
    }
    return true;
}

/// Notes the cells of one tile that its marks name.
static bool note_box(rebuilder *self, const vxsi_mark *mark, const vxsi_mark *end) {
    const vxsi_extent cells = vxsi_square_cells(mark->x, mark->z, VXSI_TILE_SHIFT);
    vxsi_extent box = VXSI_NO_EXTENT;
    for (; mark < end; mark++) {
        const vxsi_extent part = vxsi_extent_common(mark->cells, cells);
        if (!vxsi_extent_is_empty(part))
            box = vxsi_extent_join(box, part);
    }
    return vxsi_extent_is_empty(box) || vxsi_array_push(self->allocator, &self->boxes, box);
}

static vxs_status rebuild_tile(rebuilder *self, const vxsi_mark *mark, const vxsi_mark *end, vxs_error *error) {
    vxsi_batch *batch = self->batch;
    vxsi_map *tiles = &batch->instance->state.overlay.tiles;
    const int32_t x = mark->x, z = mark->z;
    if (!list_members(self, vxsi_table_find(&tiles->table, x, z), mark, end) || !note_box(self, mark, end) ||
        !vxsi_map_reserve(self->allocator, tiles, (size_t)tiles->count + 1) ||
        !vxsi_array_reserve(self->allocator, &batch->old_tiles, batch->old_tiles.count + 1))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const vxsi_grid *grid = &batch->instance->state.world->view.grid;
    const double side = VXSI_TILE_SIDE * grid->cell;
    if (self->members.count > VXSI_MEMBER_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "at most %d objects may reach the square of %g %s at x = %g, %c = %g",
                         VXSI_MEMBER_LIMIT, side, vxsi_grid_unit(grid), x * side, grid->is_z_up ? 'y' : 'z', z * side);
    const vxsi_changed_tile *tile = NULL;
    if (self->members.count || vxsi_ground_is_near(batch->instance, x, z)) {
        tile = vxsi_tile_build(batch->instance, &self->tiler, x, z, self->members.items, (uint32_t)self->members.count);
        if (!tile)
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    batch->old_tiles.items[batch->old_tiles.count++] =
        (vxsi_old_tile){x, z, vxsi_instance_swap_tile(batch->instance, x, z, tile)};
    // Tiles that are yet to go would make the total seem too large, so it is not judged before the new ones alone are.
    self->grown += tile ? tile->change.bytes : 0;
    return self->grown > batch->instance->budget ? vxsi_batch_check_budget(batch, error) : VXS_OK;
}

static bool lead_followers(const rebuilder *self) {
    vxsi_state *state = &self->batch->instance->state;
    vxsi_follower *failed = state->followers;
    while (failed && failed->type->prepare(failed, &state->overlay, self->boxes.items, self->boxes.count))
        failed = failed->next;
    for (vxsi_follower *follower = state->followers; follower != failed; follower = follower->next)
        follower->type->finish(follower, !failed);
    return !failed;
}

vxs_status vxsi_batch_rebuild(vxsi_batch *batch, vxs_error *error) {
    vxs_status status = mark_changes(batch, error);
    if (status != VXS_OK || !batch->marks.count)
        return status;
    qsort(batch->marks.items, batch->marks.count, sizeof(vxsi_mark), compare_marks);
    rebuilder self = {.batch = batch, .allocator = vxsi_instance_allocator(batch->instance)};
    const vxsi_mark *end = vxsi_array_end(&batch->marks);
    for (const vxsi_mark *first = batch->marks.items, *next = first; status == VXS_OK && first < end; first = next) {
        while (next < end && next->x == first->x && next->z == first->z)
            next++;
        status = rebuild_tile(&self, first, next, error);
    }
    vxsi_tiler_release(self.allocator, &self.tiler);
    vxsi_release(self.allocator, self.members.items);
    if (status == VXS_OK)
        status = vxsi_batch_check_budget(batch, error);
    if (status == VXS_OK && self.boxes.count && !lead_followers(&self))
        status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxsi_release(self.allocator, self.boxes.items);
    return status;
}
