#include "support/layover.h"

#include "collide/query.h"
#include "support/check.h"

#include <stdlib.h>

static const vxs_allocator allocator = {0};

typedef struct laid_tile {
    vxsi_change change;
    vxsi_volume gates[MODEL_GATES];
} laid_tile;

/// Whether the models differ in a tile, or within the reach of its calm.
static bool differs_round(const model *base, const model *changed, const vxsi_change *tile) {
    for (int32_t z = -VXSI_CALM_MASK; z < VXSI_TILE_SIDE + VXSI_CALM_MASK; z++) {
        for (int32_t x = -VXSI_CALM_MASK; x < VXSI_TILE_SIDE + VXSI_CALM_MASK; x++) {
            const int32_t cell_x = tile->x * VXSI_TILE_SIDE + x, cell_z = tile->z * VXSI_TILE_SIDE + z;
            if (memcmp(model_at(base, cell_x, cell_z), model_at(changed, cell_x, cell_z), sizeof(model_column)) != 0)
                return true;
        }
    }
    return false;
}

static const uint8_t *encode_tile(const vxsi_grid *grid, const model *changed, const vxsi_change *tile) {
    vxsi_encoder encoder = {0};
    vxsi_columns columns = {0};
    vxsi_region region = {.x = tile->x, .z = tile->z};
    model_columns(changed, tile->x, tile->z, VXSI_TILE_SHIFT, &allocator, &columns);
    assert_ok(vxsi_tile_encode(&allocator, grid, &encoder, &columns, &region));
    vxsi_encoder_release(&allocator, &encoder);
    vxsi_columns_release(&allocator, &columns);
    return region.image;
}

static void add_gate(laid_tile *tile, const model_gate *gate, uint32_t slot) {
    vxsi_volume part = {.bottom = gate->span.bottom, .top = gate->span.top, .slot = slot, .traits = gate->span.traits};
    bool is_here = false;
    for (int32_t z = gate->cells.min_z; z <= gate->cells.max_z; z++) {
        for (int32_t x = gate->cells.min_x; x <= gate->cells.max_x; x++) {
            if (x >> VXSI_TILE_SHIFT != tile->change.x || z >> VXSI_TILE_SHIFT != tile->change.z)
                continue;
            part.rows[z & (VXSI_TILE_SIDE - 1)] |= 1U << (x & (VXSI_TILE_SIDE - 1));
            vxsi_extent_include(&tile->change.touched, x, z);
            is_here = true;
        }
    }
    if (is_here)
        tile->gates[tile->change.gate_count++] = part;
}

static void include_tile(vxsi_extent *cells, const vxsi_change *tile) {
    vxsi_extent_include(cells, tile->x * VXSI_TILE_SIDE, tile->z * VXSI_TILE_SIDE);
    vxsi_extent_include(cells, (tile->x + 1) * VXSI_TILE_SIDE - 1, (tile->z + 1) * VXSI_TILE_SIDE - 1);
}

static void lay_tile(vxsi_overlay *overlay, const vxsi_grid *grid, const model *base, const model *changed, int32_t x,
                     int32_t z) {
    laid_tile *tile = malloc(sizeof *tile);
    assert_that(tile && vxsi_map_reserve(&allocator, &overlay->tiles, overlay->tiles.count + 1), "no memory");
    vxsi_change *change = &tile->change;
    *change = (vxsi_change){.gates = tile->gates, .x = x, .z = z, .touched = VXSI_NO_EXTENT, .may_open = true};
    if (differs_round(base, changed, change)) {
        change->image = encode_tile(grid, changed, change);
        include_tile(&change->touched, change);
    }
    for (int gate = 0; gate < changed->gate_count; gate++)
        add_gate(tile, &changed->gates[gate], (uint32_t)gate);
    if (!change->image && !change->gate_count) {
        free(tile);
        return;
    }
    overlay->gate_count += change->gate_count;
    include_tile(&overlay->cells, change);
    vxsi_map_set(&overlay->tiles, x, z, change);
}

void layover_change(layover *laid, vxs_query *query, const model *base, const model *changed) {
    laid->overlay = (vxsi_overlay){.tiles = vxsi_map_empty(), .cells = VXSI_NO_EXTENT, .open_to = laid->open_to};
    for (int gate = 0; gate < changed->gate_count; gate++)
        laid->open_to[gate] = changed->gates[gate].open_to;
    for (int32_t z = base->z >> VXSI_TILE_SHIFT; z * VXSI_TILE_SIDE < base->z + base->depth; z++)
        for (int32_t x = base->x >> VXSI_TILE_SHIFT; x * VXSI_TILE_SIDE < base->x + base->width; x++)
            lay_tile(&laid->overlay, &query->view.grid, base, changed, x, z);
    vxsi_query_use(query, query->world, &laid->overlay);
    vxs_query_set_factions(query, changed->factions);
}

void layover_release(layover *laid) {
    if (laid->overlay.tiles.count) {
        const vxsi_table *tiles = &laid->overlay.tiles.table;
        for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask; slot++) {
            const vxsi_change *change = slot->value;
            vxsi_release(&allocator, change ? (void *)change->image : NULL);
            free((void *)change);
        }
    }
    if (laid->overlay.open_to)
        vxsi_map_release(&allocator, &laid->overlay.tiles);
    *laid = (layover){0};
}

model model_random_change(const model *base, rng *random, int boxes, int32_t size) {
    model changed = model_copy(base);
    for (; boxes > 0; boxes--) {
        const int32_t x = base->x + random_int(random, 0, base->width - 1), width = random_int(random, 1, size);
        const int32_t z = base->z + random_int(random, 0, base->depth - 1), depth = random_int(random, 1, size);
        const int32_t bottom = 50 * random_int(random, -4, 4), top = bottom + 50 * random_int(random, 1, 16);
        const uint32_t layer = random_chance(random, 0.6) ? 0 : (uint32_t)random_int(random, 1, 2);
        const uint32_t traits = vxsi_traits_make((uint32_t)boxes % MODEL_MATERIALS, 0, 0) | layer << VXSI_LAYER_SHIFT;
        const bool carves = random_chance(random, 0.4);
        for (int32_t cell = 0; cell < width * depth; cell++) {
            if (carves)
                model_carve(&changed, x + cell % width, z + cell / width, bottom, top);
            else
                model_add(&changed, x + cell % width, z + cell / width, (vxsi_span){bottom, top, traits});
        }
    }
    return changed;
}
