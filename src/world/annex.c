#include "world/annex.h"

#include "base/hash.h"
#include "base/mix.h"
#include "base/text.h"
#include "world/world.h"

enum { LEAST_ITEM_BYTES = 12 };

static const char *take_name(vxsi_source *source) {
    const char *name = vxsi_take_name(source);
    source->failed |= !name || !vxsi_text_is_sound(name, VXSI_NAME_LIMIT);
    return name;
}

static vxs_point take_point(const vxsi_grid *grid, vxsi_source *source) {
    const vxs_point point = vxsi_take_point(source);
    source->failed |= !vxsi_position_from_point(grid, point, &(vxsi_position){0});
    return point;
}

static bool take_switch(vxsi_source *source) {
    const uint64_t value = vxsi_take_field(source, 1);
    source->failed |= value > 1;
    return value;
}

static void take_zone(vxsi_source *source, vxsi_own_zone *zone) {
    const uint8_t *start = source->next;
    *zone = (vxsi_own_zone){.info.zone.name = take_name(source), .cells = VXSI_NO_EXTENT};
    zone->info.zone.data = vxsi_take_field(source, 8);
    const char *text = zone->info.zone.text = vxsi_take_name(source);
    zone->bottom = (int32_t)vxsi_take_field(source, 4);
    zone->top = (int32_t)vxsi_take_field(source, 4);
    zone->info.hash = XXH3_64bits(start, (size_t)(source->next - start));
    source->failed |= !vxsi_text_is_sound(text, VXSI_ZONE_TEXT_LIMIT) || zone->bottom < VXSI_ABYSS ||
                      zone->bottom >= zone->top || zone->top > VXSI_SKY;
}

static void measure_piece(const vxsi_zone_piece *piece, vxsi_own_zone *zone) {
    const uint8_t *board = piece->boards;
    for (uint64_t tiles = piece->whole | piece->partial; tiles; tiles &= tiles - 1) {
        const int tile = __builtin_ctzll(tiles);
        const vxsi_extent cells = vxsi_square_cells(piece->x * 8 + tile % 8, piece->z * 8 + tile / 8, VXSI_TILE_SHIFT);
        if (piece->whole >> tile & 1) {
            zone->cells = vxsi_extent_join(zone->cells, cells);
            zone->info.cells += VXSI_TILE_SIDE * VXSI_TILE_SIDE;
            continue;
        }
        for (int32_t z = cells.min_z; z <= cells.max_z; z++, board += sizeof(uint32_t)) {
            uint32_t row;
            memcpy(&row, board, sizeof row);
            if (row)
                zone->cells = vxsi_extent_join(zone->cells, (vxsi_extent){cells.min_x + __builtin_ctz(row), z,
                                                                          cells.max_x - __builtin_clz(row), z});
            zone->info.cells += (uint32_t)__builtin_popcount(row);
        }
    }
    const uint64_t fields[] = {vxsi_place(piece->x, piece->z), piece->whole, piece->partial,
                               XXH3_64bits(piece->boards, (size_t)(board - piece->boards))};
    zone->info.hash = vxsi_hash_mix(zone->info.hash, XXH3_64bits(fields, sizeof fields));
}

/// Pieces are in the strict order of z, x and zone.
static bool take_piece(vxsi_source *source, vxsi_annex *annex, vxsi_zone_piece *piece) {
    const int32_t reach = VXSI_CELL_LIMIT >> VXSI_PIECE_SHIFT;
    const int32_t x = (int32_t)vxsi_take_change(source), z = (int32_t)vxsi_take_change(source);
    const uint32_t zone = vxsi_take_count(source);
    const uint64_t whole = vxsi_take_field(source, 8), partial = vxsi_take_field(source, 8);
    const uint8_t *boards = vxsi_take_part(source, (uint64_t)__builtin_popcountll(partial) * VXSI_BOARD_BYTES).next;
    if (source->failed || x < -reach || x >= reach || z < -reach || z >= reach || zone >= annex->zone_count ||
        (whole & partial))
        return false;
    *piece = (vxsi_zone_piece){x, z, &annex->zones[zone], whole, partial, boards, true};
    measure_piece(piece, &annex->zones[zone]);
    if (piece == annex->pieces)
        return true;
    vxsi_zone_piece *before = piece - 1;
    before->is_last = before->x != x || before->z != z;
    return before->z != z ? before->z < z : before->x != x ? before->x < x : before->zone < piece->zone;
}

static void bound_zone(const vxsi_grid *grid, vxsi_own_zone *zone) {
    const vxsi_extent cells = zone->info.cells ? zone->cells : (vxsi_extent){0, 0, -1, -1};
    const double bottom = zone->bottom == VXSI_ABYSS ? -__builtin_inf() : vxsi_metres_from_steps(grid, zone->bottom);
    const double top = zone->top == VXSI_SKY ? __builtin_inf() : vxsi_metres_from_steps(grid, zone->top - 1);
    zone->info.min = vxsi_swap_axes(grid, (vxs_point){cells.min_x * grid->cell, bottom, cells.min_z * grid->cell});
    zone->info.max =
        vxsi_swap_axes(grid, (vxs_point){(cells.max_x + 1) * grid->cell, top, (cells.max_z + 1) * grid->cell});
}

static bool take_items(const vxsi_grid *grid, vxsi_source source, vxsi_annex *annex) {
    for (uint32_t index = 0; index < annex->zone_count; index++)
        take_zone(&source, &annex->zones[index]);
    for (vxs_link *link = annex->links; link < annex->links + annex->link_count; link++) {
        link->name = take_name(&source);
        link->from = take_point(grid, &source);
        link->to = take_point(grid, &source);
        link->both_ways = take_switch(&source);
    }
    for (vxs_landmark *mark = annex->landmarks; mark < annex->landmarks + annex->landmark_count; mark++) {
        mark->name = take_name(&source);
        mark->at = take_point(grid, &source);
        mark->is_spawn = take_switch(&source);
    }
    for (uint32_t index = 0; index < annex->piece_count; index++)
        if (!take_piece(&source, annex, &annex->pieces[index]))
            return false;
    if (!vxsi_source_is_spent(&source))
        return false;
    for (uint32_t index = 0; index < annex->zone_count; index++)
        bound_zone(grid, &annex->zones[index]);
    return true;
}

static bool index_pieces(const vxs_allocator *allocator, vxsi_annex *annex) {
    const vxsi_zone_piece *end = annex->pieces + annex->piece_count;
    vxsi_extent squares = VXSI_NO_EXTENT;
    for (const vxsi_zone_piece *piece = annex->pieces; piece < end; piece++)
        vxsi_extent_include(&squares, piece->x, piece->z);
    if (!vxsi_table_make(allocator, squares, annex->piece_count, &annex->squares))
        return false;
    for (const vxsi_zone_piece *piece = annex->pieces; piece < end; piece++)
        if (piece == annex->pieces || piece[-1].is_last)
            vxsi_table_add(&annex->squares, piece->x, piece->z, piece);
    annex->memory_bytes += vxsi_table_bytes(&annex->squares);
    return true;
}

vxs_status vxsi_annex_read(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_source bytes, vxsi_annex **out) {
    vxsi_source rest = bytes;
    const uint32_t zones = vxsi_take_count(&rest), links = vxsi_take_count(&rest), landmarks = vxsi_take_count(&rest);
    const uint32_t pieces = vxsi_take_count(&rest);
    *out = NULL;
    if (zones > VXSI_ANNEX_ITEM_LIMIT || links > VXSI_ANNEX_ITEM_LIMIT || landmarks > VXSI_ANNEX_ITEM_LIMIT ||
        (uint64_t)zones + links + landmarks + pieces > rest.left / LEAST_ITEM_BYTES || rest.failed)
        return VXS_CORRUPT;
    const size_t head = (sizeof(vxsi_annex) + 7) / 8 * 8;
    const uint64_t size = head + zones * sizeof(vxsi_own_zone) + links * sizeof(vxs_link) +
                          landmarks * sizeof(vxs_landmark) + (uint64_t)pieces * sizeof(vxsi_zone_piece) + bytes.left;
    vxsi_annex *annex = size == (size_t)size ? vxsi_allocate(allocator, (size_t)size, 1) : NULL;
    if (!annex)
        return VXS_NO_MEMORY;
    *annex = (vxsi_annex){.zones = (vxsi_own_zone *)((char *)annex + head),
                          .zone_count = zones,
                          .link_count = links,
                          .landmark_count = landmarks,
                          .piece_count = pieces,
                          .memory_bytes = (size_t)size};
    annex->links = (vxs_link *)(annex->zones + zones);
    annex->landmarks = (vxs_landmark *)(annex->links + links);
    annex->pieces = (vxsi_zone_piece *)(annex->landmarks + landmarks);
    annex->bytes = (vxsi_source){memcpy(annex->pieces + pieces, bytes.next, bytes.left), bytes.left, false};
    rest.next = annex->bytes.next + (bytes.left - rest.left);
    const vxs_status status = !take_items(grid, rest, annex)   ? VXS_CORRUPT
                              : index_pieces(allocator, annex) ? VXS_OK
                                                               : VXS_NO_MEMORY;
    if (status == VXS_OK)
        *out = annex;
    else
        vxsi_annex_release(allocator, annex);
    return status;
}

void vxsi_annex_release(const vxs_allocator *allocator, const vxsi_annex *annex) {
    if (annex)
        vxsi_release(allocator, annex->squares.slots);
    vxsi_release(allocator, (void *)annex);
}

vxs_zone_info vxs_world_get_zone(const vxs_world *world, uint32_t index) {
    return index < world->info.zones ? world->view.annex->zones[index].info : (vxs_zone_info){0};
}

vxs_link vxs_world_get_link(const vxs_world *world, uint32_t index) {
    return index < world->info.links ? world->view.annex->links[index] : (vxs_link){0};
}

vxs_landmark vxs_world_get_landmark(const vxs_world *world, uint32_t index) {
    return index < world->info.landmarks ? world->view.annex->landmarks[index] : (vxs_landmark){0};
}
