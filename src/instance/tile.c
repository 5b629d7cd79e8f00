#include "instance/tile.h"

#include "base/text.h"
#include "instance/instance.h"
#include "world/bounds.h"

#include <stdlib.h>

void vxsi_tiler_release(const vxs_allocator *allocator, vxsi_tiler *tiler) {
    vxsi_release(allocator, tiler->composer.pile.spans.items);
    vxsi_release(allocator, tiler->composer.pile.spare.items);
    vxsi_columns_release(allocator, &tiler->before);
    vxsi_columns_release(allocator, &tiler->after);
    vxsi_encoder_release(allocator, &tiler->encoder);
    vxsi_release(allocator, tiler->figures.items);
}

void vxsi_tile_release(const vxs_allocator *allocator, const vxsi_changed_tile *tile) {
    if (!tile || !vxsi_count_drop(&tile->change.count))
        return;
    vxsi_release(allocator, (void *)tile->change.image);
    vxsi_release(allocator, (void *)tile);
}

static const vxsi_figure *figure_in(const vxs_instance *instance, uint32_t slot) {
    return instance->objects.items[slot].figure;
}

/// Whether a volume holds every top that the static world has in its tile.
static bool holds_whole_tile(const vxsi_view *view, const vxsi_volume *volume, vxsi_extent cells) {
    const uint8_t *image = vxsi_view_image(view, cells.min_x, cells.min_z);
    if (!image)
        return true;
    const vxsi_bounds *bounds = vxsi_image_bounds(image, view->grid.region_shift);
    uint32_t columns = UINT32_MAX;
    for (int32_t z = 0; z < VXSI_TILE_SIDE; z++)
        columns &= volume->rows[z];
    return columns == UINT32_MAX && volume->bottom <= bounds->bottom && volume->top > bounds->top;
}

static vxsi_volume make_volume(const vxs_instance *instance, uint32_t slot, vxsi_change *change) {
    const vxsi_figure *figure = figure_in(instance, slot);
    const vxsi_extent cells = vxsi_square_cells(change->x, change->z, VXSI_TILE_SHIFT);
    vxsi_volume volume = {
        .bottom = figure->span.bottom, .top = figure->span.top, .slot = slot, .traits = figure->span.traits};
    vxsi_extent touched = change->touched;
    for (int32_t z = 0; z < VXSI_TILE_SIDE; z++) {
        const uint32_t row = volume.rows[z] = vxsi_row_bits(vxsi_figure_row(figure, cells.min_z + z), cells.min_x);
        if (row) {
            vxsi_extent_include(&touched, cells.min_x + __builtin_ctz(row), cells.min_z + z);
            vxsi_extent_include(&touched, cells.max_x - __builtin_clz(row), cells.min_z + z);
        }
    }
    if (figure->record.role == VXS_ROLE_GATE || !holds_whole_tile(&instance->state.world->view, &volume, cells))
        change->touched = touched;
    return volume;
}

/// One block holds the tile, its gates, its zones, its members and the zones' names.
static vxsi_changed_tile *allocate_tile(const vxs_instance *instance, int32_t x, int32_t z, const uint32_t *members,
                                        uint32_t count) {
    vxsi_change change = {.x = x, .z = z, .touched = VXSI_NO_EXTENT, .count = {1}};
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_record *record = &figure_in(instance, members[index])->record;
        change.gate_count += record->role == VXS_ROLE_GATE;
        change.zone_count += record->role == VXS_ROLE_ZONE;
        if (record->role == VXS_ROLE_ZONE)
            change.bytes += vxsi_text_bytes(record->zone.name) + vxsi_text_bytes(record->zone.text);
    }
    change.bytes += sizeof(vxsi_changed_tile) + (change.gate_count + change.zone_count) * sizeof(vxsi_volume) +
                    count * sizeof *members;
    vxsi_changed_tile *tile = vxsi_allocate(vxsi_instance_allocator(instance), change.bytes, 1);
    if (!tile)
        return NULL;
    vxsi_volume *gate = (vxsi_volume *)(tile + 1), *zone = gate + change.gate_count;
    uint32_t *slots = (uint32_t *)(zone + change.zone_count);
    char *name = (char *)(slots + count);
    change.gates = gate;
    change.zones = zone;
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_figure *figure = figure_in(instance, slots[index] = members[index]);
        if (figure->record.role == VXS_ROLE_GATE) {
            *gate++ = make_volume(instance, members[index], &change);
        } else if (figure->record.role == VXS_ROLE_ZONE) {
            *zone = make_volume(instance, members[index], &change);
            zone->zone = figure->record.zone;
            zone->zone.name = vxsi_text_copy(zone->zone.name, &name);
            zone->zone.text = vxsi_text_copy(zone->zone.text, &name);
            zone++;
        }
    }
    *tile = (vxsi_changed_tile){change, 0, slots, count};
    return tile;
}

/// Whether the ground in two columns is the same.
static bool has_same_ground(const vxsi_span *a, const vxsi_span *a_end, const vxsi_span *b, const vxsi_span *b_end) {
    for (;; a++, b++) {
        while (a < a_end && !vxsi_traits_is_ground(a->traits))
            a++;
        while (b < b_end && !vxsi_traits_is_ground(b->traits))
            b++;
        if (a == a_end || b == b_end || memcmp(a, b, sizeof *a) != 0)
            return a == a_end && b == b_end;
    }
}

/// Adds to the tile's summary of how it differs. The composer holds the new column.
static void note_difference(const vxsi_composer *composer, const vxsi_span *before, size_t count, int32_t x, int32_t z,
                            vxsi_changed_tile *tile) {
    const vxsi_spans *after = &composer->pile.spans;
    if (after->count == count && memcmp(before, after->items, count * sizeof *before) == 0)
        return;
    uint64_t hash = vxsi_hash_mix(0, vxsi_place(x, z));
    for (const vxsi_span *span = after->items; span < vxsi_array_end(after); span++)
        hash = vxsi_hash_mix(vxsi_hash_mix(hash, vxsi_place(span->bottom, span->top)),
                             vxsi_materials_hash_traits(&composer->materials, span->traits));
    tile->hash += hash;
    vxsi_extent_include(&tile->change.touched, x, z);
    tile->change.may_open |= !has_same_ground(before, before + count, after->items, vxsi_array_end(after));
}

/// Appends the static columns from cell `first` up to `end`.
static bool keep_columns(const vxs_allocator *allocator, vxsi_tiler *tiler, uint32_t first, uint32_t end) {
    const uint32_t *starts = tiler->before.starts.items, count = starts[end] - starts[first];
    vxsi_columns *after = &tiler->after;
    if (!vxsi_array_reserve(allocator, &after->spans, after->spans.count + count))
        return false;
    for (uint32_t cell = first; cell <= end; cell++)
        after->starts.items[cell] = starts[cell] - starts[first] + (uint32_t)after->spans.count;
    memcpy(after->spans.items + after->spans.count, tiler->before.spans.items + starts[first],
           count * sizeof(vxsi_span));
    after->spans.count += count;
    return true;
}

/// Appends one column that is dug, or that figures work on. The tiler's list of figures has room for as many again.
static bool change_column(const vxs_allocator *allocator, vxsi_tiler *tiler, uint32_t cell, vxsi_changed_tile *tile) {
    const int32_t x = tile->change.x * VXSI_TILE_SIDE + (int32_t)(cell % VXSI_TILE_SIDE);
    const int32_t z = tile->change.z * VXSI_TILE_SIDE + (int32_t)(cell / VXSI_TILE_SIDE);
    const vxsi_figure **here = tiler->figures.items + tiler->figures.count;
    size_t figures = 0;
    for (size_t index = 0; index < tiler->figures.count; index++) {
        const vxsi_row row = vxsi_figure_working_row(tiler->figures.items[index], z);
        if (row.first <= x && x <= row.last)
            here[figures++] = tiler->figures.items[index];
    }
    const uint32_t *start = &tiler->before.starts.items[cell], count = start[1] - start[0];
    const vxsi_span *before = tiler->before.spans.items + start[0];
    vxsi_composer *composer = &tiler->composer;
    vxsi_columns *after = &tiler->after;
    const vxsi_span *dug = before;
    size_t dug_count = count;
    vxsi_ground_column(tiler->ground, cell, &dug, &dug_count);
    composer->pile.spans.count = 0;
    if (!vxsi_array_reserve(allocator, &composer->pile.spans, dug_count + 1) ||
        !vxsi_array_reserve(allocator, &composer->pile.spare, 1))
        return false;
    memcpy(composer->pile.spans.items, dug, dug_count * sizeof *dug);
    composer->pile.spans.count = dug_count;
    if ((figures && !vxsi_column_compose(composer, x, z, here, figures)) ||
        after->spans.count + composer->pile.spans.count > VXSI_REGION_SPAN_LIMIT / 2 ||
        !vxsi_array_reserve(allocator, &after->spans, after->spans.count + composer->pile.spans.count))
        return false;
    memcpy(after->spans.items + after->spans.count, composer->pile.spans.items,
           composer->pile.spans.count * sizeof *before);
    after->spans.count += composer->pile.spans.count;
    note_difference(composer, before, count, x, z, tile);
    return true;
}

static bool change_columns(const vxs_allocator *allocator, vxsi_tiler *tiler, vxsi_changed_tile *tile) {
    const vxsi_extent cells = vxsi_square_cells(tile->change.x, tile->change.z, VXSI_TILE_SHIFT);
    if (!vxsi_columns_reset(allocator, &tiler->after, VXSI_TILE_SHIFT) ||
        !vxsi_array_reserve(allocator, &tiler->after.spans, tiler->before.spans.count + VXSI_TILE_SIDE))
        return false;
    uint32_t done = 0;
    for (uint32_t z = 0; z < VXSI_TILE_SIDE; z++) {
        uint32_t covered = tiler->ground ? tiler->ground->rows[z] : 0;
        for (size_t index = 0; index < tiler->figures.count; index++)
            covered |= vxsi_row_bits(vxsi_figure_working_row(tiler->figures.items[index], cells.min_z + (int32_t)z),
                                     cells.min_x);
        for (; covered; covered &= covered - 1) {
            const uint32_t cell = z * VXSI_TILE_SIDE + (uint32_t)__builtin_ctz(covered);
            if (!keep_columns(allocator, tiler, done, cell) || !change_column(allocator, tiler, cell, tile))
                return false;
            done = cell + 1;
        }
    }
    return keep_columns(allocator, tiler, done, VXSI_TILE_SIDE * VXSI_TILE_SIDE);
}

/// A tile that only volumes reach needs none.
static bool make_image(const vxs_instance *instance, vxsi_tiler *tiler, vxsi_changed_tile *tile) {
    const vxs_world *world = instance->state.world;
    const vxs_allocator *allocator = &world->allocator;
    vxsi_change *change = &tile->change;
    tiler->figures.count = 0;
    if (!vxsi_array_reserve(allocator, &tiler->figures, 2 * tile->member_count + 1))
        return false;
    for (uint32_t index = 0; index < tile->member_count; index++) {
        const vxsi_figure *figure = figure_in(instance, tile->members[index]);
        if (!vxsi_figure_is_volume(figure))
            tiler->figures.items[tiler->figures.count++] = figure;
        change->may_open |= figure->record.role == VXS_ROLE_CARVE; // It may take an air wall away.
    }
    if (!tiler->figures.count && !vxsi_ground_is_near(instance, change->x, change->z))
        return true;
    tiler->ground = vxsi_table_find(&instance->grounds.table, change->x, change->z);
    qsort(tiler->figures.items, tiler->figures.count, sizeof(vxsi_figure *), vxsi_figures_compare);
    tiler->composer.world = world;
    tiler->composer.materials = vxsi_instance_materials(instance);
    vxsi_region encoded = {.x = change->x, .z = change->z};
    if (vxsi_tile_decode(allocator, &world->view, vxsi_square_cells(change->x, change->z, VXSI_TILE_SHIFT),
                         &tiler->before) != VXS_OK ||
        !change_columns(allocator, tiler, tile) ||
        vxsi_tile_encode(allocator, &world->view.grid, &tiler->encoder, &tiler->after, &encoded) != VXS_OK)
        return false;
    change->may_open &= !vxsi_extent_is_empty(change->touched);
    change->image = encoded.image;
    change->bytes += encoded.image_bytes;
    return true;
}

const vxsi_changed_tile *vxsi_tile_build(const vxs_instance *instance, vxsi_tiler *tiler, int32_t x, int32_t z,
                                         const uint32_t *members, uint32_t member_count) {
    vxsi_changed_tile *tile = allocate_tile(instance, x, z, members, member_count);
    if (!tile || make_image(instance, tiler, tile))
        return tile;
    vxsi_tile_release(vxsi_instance_allocator(instance), tile);
    return NULL;
}
