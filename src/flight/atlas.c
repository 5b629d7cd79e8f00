#include "flight/atlas.h"

#include "base/mix.h"
#include "collide/gate.h"
#include "instance/tile.h"

enum { FINE_EFFORT = 64, COARSE_EFFORT = 512 };

void vxsi_atlas_make(const vxs_allocator *allocator, vxsi_atlas *atlas) {
    *atlas = (vxsi_atlas){.allocator = allocator,
                          .tiles = vxsi_map_empty(),
                          .era = 1,
                          .gaps = {.allocator = allocator},
                          .divider = {.allocator = allocator}};
}

void vxsi_atlas_release(vxsi_atlas *atlas) {
    for (uint32_t slot = 0; slot <= atlas->tiles.table.mask; slot++)
        vxsi_release(atlas->allocator, (void *)atlas->tiles.table.slots[slot].value);
    vxsi_map_release(atlas->allocator, &atlas->tiles);
    vxsi_release(atlas->allocator, atlas->boxes.items);
    vxsi_release(atlas->allocator, atlas->links.items);
    vxsi_gaps_release(&atlas->gaps);
    vxsi_divider_release(&atlas->divider);
}

uint64_t vxsi_atlas_bytes(const vxsi_atlas *atlas) {
    return (uint64_t)atlas->tile_bytes + vxsi_map_bytes(&atlas->tiles) + atlas->boxes.count * sizeof(vxsi_air_box) +
           atlas->links.count * sizeof(uint32_t);
}

/// 0 if the tile's spans are the static world's, and its gates open.
static uint64_t hash_change(const vxsi_view *view, const vxsi_change *change) {
    uint64_t sum = ((const vxsi_changed_tile *)change)->hash;
    for (const vxsi_volume *gate = change->gates; gate < change->gates + change->gate_count; gate++) {
        if (!vxsi_gate_is_shut(view, gate->slot))
            continue;
        uint64_t hash =
            vxsi_hash_mix(vxsi_hash_mix(0, vxsi_place(change->x, change->z)), vxsi_place(gate->bottom, gate->top));
        for (int row = 0; row < VXSI_TILE_SIDE; row += 2)
            hash = vxsi_hash_mix(hash, (uint64_t)gate->rows[row] << 32 | gate->rows[row + 1]);
        sum += hash;
    }
    return sum;
}

static uint64_t key_of(const vxsi_space *space, vxsi_tile_place place) {
    const vxsi_view *view = &space->view;
    uint64_t key = vxsi_hash_mix(vxsi_hash_mix(space->key, vxsi_place((int32_t)place.grain, place.slack)),
                                 vxsi_place(place.x, place.z));
    const vxsi_extent cells = vxsi_tile_surroundings(space, place);
    if (view->overlay) {
        const vxsi_extent tiles = vxsi_extent_squares(vxsi_extent_common(cells, view->overlay->cells), VXSI_TILE_SHIFT);
        for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
            for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
                const vxsi_change *change = vxsi_table_find(&view->overlay->tiles.table, x, z);
                key += change && vxsi_extents_overlap(change->touched, cells) ? hash_change(view, change) : 0;
            }
        }
    }
    if (view->unloaded) {
        const vxsi_extent regions = vxsi_extent_squares(cells, view->grid.region_shift);
        for (int32_t z = regions.min_z; z <= regions.max_z; z++)
            for (int32_t x = regions.min_x; x <= regions.max_x; x++)
                if (!vxsi_table_find(&view->regions, x, z) && vxsi_table_find(view->existing, x, z))
                    key = vxsi_hash_mix(key, vxsi_place(x, z));
    }
    return key;
}

static vxsi_air_tile *add_tile(vxsi_atlas *atlas, const vxsi_space *space, vxsi_tile_place place, uint64_t key) {
    const vxsi_divider *made = &atlas->divider;
    if (!vxsi_gaps_find(&atlas->gaps, space, place) || !vxsi_divide(&atlas->divider, space, place, &atlas->gaps) ||
        atlas->boxes.count + made->boxes.count > INT32_MAX ||
        !vxsi_map_reserve(atlas->allocator, &atlas->tiles, atlas->tiles.count + 1) ||
        !vxsi_array_reserve(atlas->allocator, &atlas->boxes, atlas->boxes.count + made->boxes.count))
        return NULL;
    const size_t bytes = sizeof(vxsi_air_tile) + made->cuts.count * sizeof(vxsi_cut);
    vxsi_air_tile *tile = vxsi_allocate(atlas->allocator, bytes, 1);
    if (!tile)
        return NULL;
    *tile = (vxsi_air_tile){place, key, (uint32_t)atlas->boxes.count, atlas->gaps.loss, 0};
    memcpy(tile->cuts, made->cuts.items, made->cuts.count * sizeof(vxsi_cut));
    for (size_t index = 0; index < made->boxes.count; index++)
        atlas->boxes.items[atlas->boxes.count++] =
            (vxsi_air_box){.shape = made->boxes.items[index], .tile = tile, .first_link = VXSI_UNLINKED};
    vxsi_map_set(&atlas->tiles, (int32_t)key, (int32_t)(key >> 32), tile);
    atlas->tile_bytes += bytes;
    atlas->surveyed += place.grain == VXSI_FINE ? FINE_EFFORT : COARSE_EFFORT;
    return tile;
}

vxsi_air_tile *vxsi_atlas_tile(vxsi_atlas *atlas, const vxsi_space *space, vxsi_tile_place place) {
    const uint64_t key = key_of(space, place);
    vxsi_air_tile *tile = (vxsi_air_tile *)vxsi_table_slot(&atlas->tiles.table, key)->value;
    return tile ? tile : add_tile(atlas, space, place, key);
}

bool vxsi_atlas_is_current(const vxsi_atlas *atlas, const vxsi_space *space, vxsi_air_tile *tile) {
    if (tile->era != atlas->era && key_of(space, tile->place) == tile->key)
        tile->era = atlas->era;
    return tile->era == atlas->era;
}

static bool gather_below(const vxsi_atlas *atlas, const vxsi_air_tile *tile, const vxsi_cut *cut,
                         const vxsi_lattice_box *within, vxsi_box_list *list) {
    while (cut->kind < VXSI_AXES) {
        const bool goes_below = within->low[cut->kind]<cut->plane, goes_above = within->high[cut->kind]> cut->plane;
        if (goes_below && goes_above && !gather_below(atlas, tile, cut + 1, within, list))
            return false;
        cut = goes_above ? tile->cuts + cut->above : cut + 1;
    }
    return cut->kind == VXSI_CUT_SOLID ||
           vxsi_array_push(atlas->allocator, list, tile->first_box + (uint32_t)cut->plane);
}

/// False if none of it is left.
static bool clip_to_lattice(const vxsi_space *space, vxsi_lattice_box *box) {
    bool is_left = true;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        box->low[axis] = vxsi_max(box->low[axis], space->lattice.low[axis]);
        box->high[axis] = vxsi_min(box->high[axis], space->lattice.high[axis]);
        is_left &= box->low[axis] < box->high[axis];
    }
    return is_left;
}

bool vxsi_atlas_gather(vxsi_atlas *atlas, const vxsi_space *space, uint32_t grain, int32_t slack,
                       vxsi_lattice_box within, vxsi_box_list *list) {
    if (!clip_to_lattice(space, &within))
        return true;
    const uint32_t shift = VXSI_TILE_SHIFT + grain;
    for (int32_t z = within.low[VXSI_Z] >> shift; z <= (within.high[VXSI_Z] - 1) >> shift; z++) {
        for (int32_t x = within.low[VXSI_X] >> shift; x <= (within.high[VXSI_X] - 1) >> shift; x++) {
            const vxsi_air_tile *tile = vxsi_atlas_tile(atlas, space, (vxsi_tile_place){x, z, grain, slack});
            if (!tile || !gather_below(atlas, tile, tile->cuts, &within, list))
                return false;
        }
    }
    return true;
}

bool vxsi_atlas_link(vxsi_atlas *atlas, const vxsi_space *space, uint32_t box) {
    vxsi_air_box *own = &atlas->boxes.items[box];
    const size_t first = atlas->links.count;
    for (int face = 0; face < 2 * VXSI_AXES; face++) {
        vxsi_lattice_box beyond = vxsi_box_beyond(own->shape, face);
        if (!vxsi_face_is_border(own, face) && clip_to_lattice(space, &beyond) &&
            !gather_below(atlas, own->tile, own->tile->cuts, &beyond, &atlas->links)) {
            atlas->links.count = first;
            return false;
        }
    }
    if (first >= VXSI_UNLINKED)
        return false;
    own->first_link = (uint32_t)first;
    own->link_count = (uint32_t)(atlas->links.count - first);
    return true;
}
