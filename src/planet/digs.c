// A planet's edits, and finding those near a place.
#include "base/mix.h"
#include "base/options.h"
#include "base/status.h"
#include "planet/planet.h"

#include <math.h>
#include <string.h>

enum { RADIUS_MOST = 64, LENGTH_MOST = 64, CELL = 128 };

typedef struct dig_list {
    uint32_t count, capacity, numbers[];
} dig_list;

/// The cells that a footprint reaches, from `first` to `last`, and the one that a loop has come to.
typedef struct cell_walk {
    int32_t first[3], last[3], at[3];
    uint32_t level;
} cell_walk;

static cell_walk walk_cells(vxsi_footprint footprint, uint32_t level) {
    const double centre[3] = {footprint.centre.x, footprint.centre.y, footprint.centre.z}, side = CELL << level;
    cell_walk walk = {.level = level};
    for (int axis = 0; axis < 3; axis++) {
        walk.at[axis] = walk.first[axis] = (int32_t)floor((centre[axis] - footprint.radius) / side);
        walk.last[axis] = (int32_t)floor((centre[axis] + footprint.radius) / side);
    }
    walk.at[0]--;
    return walk;
}

/// Goes to the next cell, and gives its place in the planet's lists. False after the last.
static bool next_cell(cell_walk *walk, int32_t place[2]) {
    for (int axis = 0; axis < 3; axis++) {
        if (++walk->at[axis] <= walk->last[axis]) {
            place[0] = walk->at[0] * 32768 + walk->at[1];
            place[1] = walk->at[2] * 16 + (int32_t)walk->level;
            return true;
        }
        walk->at[axis] = walk->first[axis];
    }
    return false;
}

static dig_list *list_at(const vxs_planet *planet, const int32_t place[2]) {
    return (dig_list *)vxsi_table_find(&planet->lists.table, place[0], place[1]);
}

static size_t list_bytes(uint32_t capacity) {
    return capacity ? sizeof(dig_list) + capacity * sizeof(uint32_t) : 0;
}

vxsi_footprint vxsi_area_footprint(const vxsi_globe *globe, const vxsi_area *area) {
    const int64_t side = 2 * (globe->side >> area->level);
    const vxsi_face_point middle = {area->face, 2 * area->u + area->width, 2 * area->v + area->depth};
    // No voxel is over 1.3 times as wide as the mean, however it is crossed.
    const double reach = sqrt(area->width * area->width + area->depth * area->depth) / 2 * 1.3 * globe->voxel;
    return (vxsi_footprint){
        vxsi_point_times(vxsi_face_point_direction(vxsi_globe_fold(middle, side), side), globe->radius),
        reach * (1 << area->level)};
}

vxsi_footprint vxsi_dig_footprint(const vxsi_globe *globe, const vxsi_dig *dig, uint32_t level) {
    const vxs_point from = vxsi_point_from_whole(dig->from), to = vxsi_point_from_whole(dig->to);
    const vxs_point middle = vxsi_point_times(vxsi_point_add(from, to), 0.5);
    const double reach = (double)dig->radius / VXSI_METRE + vxsi_point_distance(from, to) / 2 + (2 << level);
    const double scale = globe->radius / vxsi_point_length(middle);
    // Seen from the centre, a ball covers a little more than its radius.
    return (vxsi_footprint){vxsi_point_times(middle, scale), reach * scale * 1.1};
}

vxs_status vxsi_dig_check(const vxsi_terrain *terrain, const vxsi_dig *dig, vxs_error *error) {
    if (dig->radius < VXSI_METRE / 2 || dig->radius > RADIUS_MOST * VXSI_METRE)
        return vxsi_fail(error, VXS_INVALID, "an edit's radius must be from 0.5 to %d m", RADIUS_MOST);
    const vxs_point from = vxsi_point_from_whole(dig->from), to = vxsi_point_from_whole(dig->to);
    const double length = vxsi_point_distance(from, to);
    if (length > LENGTH_MOST + 0.01)
        return vxsi_fail(error, VXS_INVALID, "an edit's ends must be at most %d m apart", LENGTH_MOST);
    if (dig->material > terrain->def.ground_count)
        return vxsi_fail(error, VXS_INVALID, "an edit's material must be at most %u, the planet's last",
                         terrain->def.ground_count);
    const double reach = (double)dig->radius / VXSI_METRE + length;
    const double layer = vxsi_point_length(from) - terrain->globe.radius -
                         vxsi_terrain_elevation(terrain, vxsi_point_unit(from)) + VXSI_SHELL_MIDDLE;
    if (layer < VXSI_EDIT_BOTTOM - reach || layer > VXSI_EDIT_TOP + reach)
        return vxsi_fail(error, VXS_INVALID, "the edit is at layer %.0f, but only those from %d to %d can change",
                         layer, VXSI_EDIT_BOTTOM, VXSI_EDIT_TOP);
    return VXS_OK;
}

uint64_t vxsi_dig_hash(uint64_t before, const vxsi_dig *dig) {
    uint64_t hash = vxsi_hash_mix(before, (uint64_t)dig->radius << 16 | dig->material << 8 | dig->is_blocky);
    for (int axis = 0; axis < 3; axis++)
        hash = vxsi_hash_mix(hash, (uint64_t)dig->from[axis] << 32 | (uint32_t)dig->to[axis]);
    return hash;
}

static bool enter(vxs_planet *planet, const int32_t place[2], uint32_t number) {
    const vxs_allocator *allocator = &planet->terrain->allocator;
    dig_list *list = list_at(planet, place);
    if (!list || list->count == list->capacity) {
        const uint32_t count = list ? list->count : 0, capacity = 2 * count + 2;
        dig_list *larger = vxsi_map_reserve(allocator, &planet->lists, (size_t)planet->lists.count + 1)
                               ? vxsi_allocate(allocator, 1, list_bytes(capacity))
                               : NULL;
        if (!larger)
            return false;
        if (list)
            memcpy(larger->numbers, list->numbers, count * sizeof *list->numbers);
        larger->count = count, larger->capacity = capacity;
        vxsi_map_set(&planet->lists, place[0], place[1], larger);
        vxsi_release(allocator, list);
        planet->list_bytes += list_bytes(capacity) - list_bytes(count);
        list = larger;
    }
    list->numbers[list->count++] = number;
    return true;
}

static void leave(vxs_planet *planet, const int32_t place[2], uint32_t number) {
    dig_list *list = list_at(planet, place);
    if (!list || list->numbers[list->count - 1] != number || --list->count > 0)
        return;
    planet->list_bytes -= list_bytes(list->capacity);
    vxsi_map_set(&planet->lists, place[0], place[1], NULL);
    vxsi_release(&planet->terrain->allocator, list);
}

bool vxsi_planet_add(vxs_planet *planet, vxsi_dig dig) {
    const size_t number = planet->digs.count;
    dig.hash = vxsi_dig_hash(vxsi_planet_hash_at(planet, number), &dig);
    if (!vxsi_array_push(&planet->terrain->allocator, &planet->digs, dig))
        return false;
    for (uint32_t level = 0; vxsi_dig_shows(&dig, level); level++) {
        cell_walk walk = walk_cells(vxsi_dig_footprint(&planet->terrain->globe, &dig, level), level);
        for (int32_t place[2]; next_cell(&walk, place);)
            if (!enter(planet, place, (uint32_t)number)) {
                vxsi_planet_take_back(planet, number);
                return false;
            }
    }
    return true;
}

void vxsi_planet_take_back(vxs_planet *planet, size_t revision) {
    while (planet->digs.count > revision) {
        const vxsi_dig *dig = &planet->digs.items[--planet->digs.count];
        for (uint32_t level = 0; vxsi_dig_shows(dig, level); level++) {
            cell_walk walk = walk_cells(vxsi_dig_footprint(&planet->terrain->globe, dig, level), level);
            for (int32_t place[2]; next_cell(&walk, place);)
                leave(planet, place, (uint32_t)planet->digs.count);
        }
    }
}

static bool reaches(const vxs_planet *planet, uint32_t number, vxsi_footprint within, uint32_t level) {
    const vxsi_dig *dig = &planet->digs.items[number];
    return vxsi_dig_shows(dig, level) &&
           vxsi_footprints_meet(vxsi_dig_footprint(&planet->terrain->globe, dig, level), within);
}

/// Merges a list into those that were found, which keep their order and come once each. There is room for both.
static void merge_list(const vxs_planet *planet, const dig_list *list, vxsi_footprint within, uint32_t level,
                       vxsi_dig_numbers *found) {
    uint32_t *merged = found->items;
    const uint32_t *old = merged + list->count, *end = old + found->count;
    if (found->count)
        memmove(merged + list->count, merged, found->count * sizeof *merged);
    for (const uint32_t *number = list->numbers; number < list->numbers + list->count; number++) {
        while (old < end && *old < *number)
            *merged++ = *old++;
        if ((old == end || *old != *number) && reaches(planet, *number, within, level))
            *merged++ = *number;
    }
    while (old < end)
        *merged++ = *old++;
    found->count = (size_t)(merged - found->items);
}

static bool gather_listed(const vxs_planet *planet, vxsi_footprint within, uint32_t level,
                          const vxs_allocator *allocator, vxsi_dig_numbers *found) {
    cell_walk walk = walk_cells(within, level);
    for (int32_t place[2]; next_cell(&walk, place);) {
        const dig_list *list = list_at(planet, place);
        if (!list)
            continue;
        if (!vxsi_array_reserve(allocator, found, found->count + list->count))
            return false;
        merge_list(planet, list, within, level, found);
    }
    return true;
}

bool vxsi_planet_find_digs(const vxs_planet *planet, vxsi_footprint within, uint32_t level,
                           const vxs_allocator *allocator, vxsi_dig_numbers *found) {
    found->count = 0;
    if (!vxsi_dig_shows(&(vxsi_dig){.radius = RADIUS_MOST * VXSI_METRE}, level))
        return true;
    const double across = 2 * within.radius / (CELL << level) + 1;
    if (!planet->is_excerpt && across * across * across < (double)planet->digs.count)
        return gather_listed(planet, within, level, allocator, found);
    for (uint32_t number = 0; number < planet->digs.count; number++)
        if (reaches(planet, number, within, level) && !vxsi_array_push(allocator, found, number))
            return false;
    return true;
}

vxs_planet *vxsi_planet_excerpt(const vxs_planet *planet, vxsi_footprint within, uint32_t level, size_t revision) {
    const vxs_allocator *allocator = &planet->terrain->allocator;
    vxs_planet *excerpt = vxsi_allocate(allocator, 1, sizeof *excerpt);
    if (!excerpt)
        return NULL;
    *excerpt = (vxs_planet){planet->terrain, planet->def_hash, .lists = vxsi_map_empty(), .is_excerpt = true};
    vxsi_count_hold(&planet->terrain->count);
    // Edits reach further at the next two levels, which is as far up as a tract reads.
    within.radius += 12 << level;
    vxsi_dig_numbers found = {0};
    const bool is_whole = vxsi_planet_find_digs(planet, within, level, allocator, &found) &&
                          vxsi_array_reserve(allocator, &excerpt->digs, found.count);
    for (size_t index = 0; is_whole && index < found.count && found.items[index] < revision; index++)
        excerpt->digs.items[excerpt->digs.count++] = planet->digs.items[found.items[index]];
    vxsi_release(allocator, found.items);
    if (!is_whole)
        vxs_planet_destroy(excerpt);
    return is_whole ? excerpt : NULL;
}

/// False if it is no number, or far out in space.
static bool to_whole(double metres, int32_t *whole) {
    const bool fits = fabs(metres) < 2e6;
    *whole = fits ? (int32_t)floor(metres * VXSI_METRE + 0.5) : 0;
    return fits;
}

static bool point_to_whole(vxs_point point, int32_t whole[3]) {
    return to_whole(point.x, &whole[0]) && to_whole(point.y, &whole[1]) && to_whole(point.z, &whole[2]);
}

vxs_status vxs_planet_edit_ground(vxs_planet *planet, const vxs_planet_edit *edit, vxs_error *error) {
    vxs_planet_edit known = {0};
    if (!edit || !vxsi_options_read(&known, sizeof known, edit))
        return vxsi_fail(error, VXS_INVALID, "edit.size must be sizeof(vxs_planet_edit)");
    vxsi_dig dig = {.material = known.material < UINT8_MAX ? (uint8_t)known.material : UINT8_MAX,
                    .is_blocky = known.blocky && known.material};
    if (!point_to_whole(known.from, dig.from) || !point_to_whole(known.to, dig.to))
        return vxsi_fail(error, VXS_INVALID, "an end of the edit is NaN, or far from the planet");
    to_whole(known.radius, &dig.radius);
    const vxs_status status = vxsi_dig_check(planet->terrain, &dig, error);
    if (status != VXS_OK)
        return status;
    if (planet->digs.count == VXS_PLANET_EDITS_MAX)
        return vxsi_fail(error, VXS_TOO_LARGE, "the planet has %d edits, which is the most", VXS_PLANET_EDITS_MAX);
    return vxsi_planet_add(planet, dig) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}
