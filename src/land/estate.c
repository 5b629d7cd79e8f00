#include "land/estate.h"

#include <math.h>
#include <string.h>

vxsi_estate vxsi_estate_empty(const vxs_allocator *allocator, vxsi_lattice lattice) {
    return (vxsi_estate){allocator, lattice, .lots = vxsi_map_empty()};
}

static void release_lot(const vxsi_estate *estate, vxsi_land_pieces *lot) {
    if (lot)
        vxsi_release(estate->allocator, lot->items);
    vxsi_release(estate->allocator, lot);
}

void vxsi_estate_release(vxsi_estate *estate) {
    for (uint32_t slot = 0; slot <= estate->lots.table.mask; slot++)
        release_lot(estate, (vxsi_land_pieces *)estate->lots.table.slots[slot].value);
    vxsi_map_release(estate->allocator, &estate->lots);
    vxsi_release(estate->allocator, estate->names.items);
}

bool vxsi_estate_name(vxsi_estate *estate, const char *text, uint32_t *name) {
    for (*name = 0; *name < estate->names.count; *name += (uint32_t)strlen(estate->names.items + *name) + 1)
        if (strcmp(estate->names.items + *name, text) == 0)
            return true;
    return vxsi_array_append(estate->allocator, &estate->names, text, strlen(text) + 1);
}

bool vxsi_estate_add(vxsi_estate *estate, vxsi_land_piece *piece) {
    const uint32_t anchor = vxsi_anchor_nearest(&estate->lattice, piece->at, NULL);
    vxsi_land_pieces *lot = vxsi_anchor_map_find(&estate->lots, anchor);
    if (!lot && vxsi_map_reserve(estate->allocator, &estate->lots, (size_t)estate->lots.count + 1)) {
        lot = vxsi_allocate_zeroed(estate->allocator, 1, sizeof *lot);
        if (lot)
            vxsi_anchor_map_set(&estate->lots, anchor, lot);
    }
    piece->id = estate->last_id + 1;
    if (!lot || !vxsi_array_push(estate->allocator, lot, *piece))
        return false;
    estate->last_id++, estate->count++;
    return true;
}

void vxsi_estate_remove(vxsi_estate *estate, const vxsi_land_piece *piece) {
    const uint32_t anchor = vxsi_anchor_nearest(&estate->lattice, piece->at, NULL);
    vxsi_land_pieces *lot = vxsi_anchor_map_find(&estate->lots, anchor);
    for (size_t index = 0; lot && index < lot->count; index++)
        if (lot->items[index].id == piece->id) {
            lot->items[index] = lot->items[--lot->count];
            estate->count--;
        }
    if (lot && !lot->count) {
        vxsi_anchor_map_set(&estate->lots, anchor, NULL);
        release_lot(estate, lot);
    }
}

// As on the chart, but without a division.
bool vxsi_piece_touches(const vxsi_land_piece *piece, double reach, const vxs_chart *chart) {
    const double bound = (VXS_PATCH_SIDE / 2.0 + reach) * vxsi_point_dot(piece->at, chart->tangents.up);
    return fabs(vxsi_point_dot(piece->at, chart->tangents.right)) * chart->plane <= bound &&
           fabs(vxsi_point_dot(piece->at, chart->tangents.back)) * chart->plane <= bound;
}

bool vxsi_estate_gather(const vxsi_estate *estate, double reach, const vxs_chart *chart, vxsi_land_pieces *found) {
    const double corner = sqrt(2) * (VXS_PATCH_SIDE / 2.0 + reach) * estate->lattice.radius / chart->plane;
    vxsi_anchor_walk walk = vxsi_anchors_round(&estate->lattice, chart->tangents.up, corner + VXSI_ANCHOR_REACH);
    while (estate->count && vxsi_anchor_walk_next(&walk)) {
        const vxsi_land_pieces *lot = vxsi_anchor_map_find(&estate->lots, walk.anchor);
        for (size_t index = 0; lot && index < lot->count; index++)
            if (vxsi_piece_touches(&lot->items[index], reach, chart) &&
                !vxsi_array_push(estate->allocator, found, lot->items[index]))
                return false;
    }
    return true;
}

static int compare_ids(const void *first, const void *second) {
    const vxsi_land_piece *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void vxsi_pieces_sort(vxsi_land_pieces *pieces) {
    vxsi_array_sort(pieces, compare_ids);
}
