#include "collide/zone.h"

#include "base/mix.h"
#include "collide/query.h"
#include "collide/walk.h"

/// The zones that are left to try: the world's, and then the instance's.
typedef struct candidates {
    const vxsi_zone_piece *piece;
    const vxsi_volume *volume;
    uint32_t volumes;
    vxsi_stance at;
    int32_t head; // The highest step that counts.
} candidates;

static candidates candidates_at(const vxsi_view *view, vxsi_stance at) {
    const vxsi_change *tile = view->overlay ? vxsi_overlay_change(view->overlay, at.x, at.z) : NULL;
    return (candidates){vxsi_annex_pieces(view->annex, at.x, at.z), tile ? tile->zones : NULL,
                        tile ? tile->zone_count : 0, at, at.feet};
}

/// NULL after the last.
static const vxs_zone *take_zone(candidates *left) {
    const vxsi_stance at = left->at;
    while (left->piece) {
        const vxsi_zone_piece *piece = left->piece;
        left->piece = piece->is_last ? NULL : piece + 1;
        if (vxsi_piece_covers(piece, at.x, at.z) && piece->zone->bottom <= left->head && at.feet < piece->zone->top)
            return &piece->zone->info.zone;
    }
    while (left->volumes) {
        const vxsi_volume *volume = left->volume++;
        left->volumes--;
        if (volume->bottom <= left->head && at.feet < volume->top && vxsi_volume_covers(volume, at.x, at.z))
            return &volume->zone;
    }
    return NULL;
}

/// The first that is a part of the same zone as `part`, or NULL.
static const vxs_zone *find_part(candidates all, const vxs_zone *part) {
    const vxs_zone *zone;
    do
        zone = take_zone(&all);
    while (zone && zone != part && (zone->data != part->data || strcmp(zone->name, part->name) != 0));
    return zone;
}

uint32_t vxsi_zones_list(const vxsi_view *view, vxsi_stance at, vxs_zone *zones, uint32_t capacity) {
    const candidates all = candidates_at(view, at);
    candidates left = all;
    uint32_t count = 0;
    for (const vxs_zone *zone; (zone = take_zone(&left));) {
        if (count && find_part(all, zone) != zone)
            continue;
        if (count < capacity)
            zones[count] = *zone;
        count++;
    }
    return count;
}

uint32_t vxsi_zones_hash(const vxsi_view *view, vxsi_stance at) {
    const candidates all = candidates_at(view, at);
    candidates left = all;
    uint64_t sum = 0;
    bool has_any = false;
    for (const vxs_zone *zone; (zone = take_zone(&left)); has_any = true) {
        if (has_any && find_part(all, zone) != zone)
            continue;
        uint64_t hash = vxsi_hash_mix(0, zone->data);
        for (const char *letter = zone->name; *letter; letter++)
            hash = vxsi_hash_mix(hash, (unsigned char)*letter);
        sum += hash;
    }
    return (uint32_t)sum ? (uint32_t)sum : has_any;
}

bool vxsi_zone_holds(const vxsi_view *view, vxsi_stance at, const char *name) {
    candidates left = candidates_at(view, at);
    for (const vxs_zone *zone; (zone = take_zone(&left));)
        if (strcmp(zone->name, name) == 0)
            return true;
    return false;
}

bool vxsi_zone_meets(const vxsi_view *view, vxsi_stance at, int32_t head, const vxs_zone *like, bool has_its_data) {
    candidates left = candidates_at(view, at);
    left.head = head;
    for (const vxs_zone *zone; (zone = take_zone(&left));)
        if ((zone->data == like->data) == has_its_data && strcmp(zone->name, like->name) == 0)
            return true;
    return false;
}

vxs_status vxs_zones_find(vxs_query *query, vxs_point at, vxs_zone *zones, uint32_t capacity, uint32_t *count) {
    vxsi_position position;
    *count = 0;
    if (!vxsi_position_from_point(&query->view.grid, at, &position))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    const vxsi_stance feet = {vxsi_cell_of(position.x), vxsi_cell_of(position.z), vxsi_step_of_feet(position.y)};
    if (vxsi_view_is_unloaded(&query->view, feet.x, feet.z))
        return vxsi_query_miss(query, feet.x, feet.z);
    *count = vxsi_zones_list(&query->view, feet, zones, capacity);
    return VXS_OK;
}

/// Logs the zones of `these` that `others` lack.
static void log_difference(const vxsi_trail *trail, candidates these, candidates others, bool entered) {
    vxs_crossing_log *log = trail->log;
    const vxsi_stance at = trail->last;
    candidates left = these;
    for (const vxs_zone *zone; (zone = take_zone(&left));) {
        if (find_part(others, zone) || find_part(these, zone) != zone)
            continue;
        if (log->count < log->capacity)
            log->crossings[log->count] =
                (vxs_crossing){*zone, vxsi_point_in_cell(&trail->view->grid, at.x, at.feet, at.z), entered};
        log->count += log->count < UINT32_MAX;
    }
}

void vxsi_trail_extend(vxsi_trail *trail, vxsi_stance at) {
    const candidates before = candidates_at(trail->view, trail->last), after = candidates_at(trail->view, at);
    trail->last = at;
    log_difference(trail, before, after, false);
    log_difference(trail, after, before, true);
}

static void note_floor(void *trail, const vxsi_floor *floor, uint32_t way_x, uint32_t way_z) {
    (void)way_x, (void)way_z;
    vxsi_trail_extend(trail, (vxsi_stance){floor->x, floor->z, floor->gap.top});
}

void vxsi_log_walk(vxs_query *query, vxs_point from, vxs_point to) {
    const vxsi_view *view = &query->view;
    vxsi_position start, goal;
    vxsi_floor floor;
    to.y = 0;
    if (!vxsi_position_from_upright(&view->grid, from, &start) || !vxsi_position_from_upright(&view->grid, to, &goal) ||
        !vxsi_floor_near(view, &query->walker, start, &floor))
        return;
    vxsi_trail trail = {view, query->crossings, {floor.x, floor.z, floor.gap.top}};
    vxsi_walk_watched(view, &query->walker, (vxsi_spot){start.x, start.z}, (vxsi_spot){goal.x, goal.z}, &floor,
                      note_floor, &trail);
    note_floor(&trail, &floor, VXSI_WAYS, VXSI_WAYS);
}
