// Finding the bodies in a range, or in a probe's way.
#include "actor/visit.h"
#include "base/options.h"
#include "base/status.h"

static const double USUAL_RISE = 2;

/// The caller's array. Once it is full it is a heap, with the furthest first.
typedef struct findings {
    const vxs_neighbours *neighbours;
    vxs_neighbour *found;
    uint32_t capacity, count;
} findings;

typedef struct range_search {
    findings list;
    vxsi_position at;
    vxsi_reach reach;
} range_search;

typedef struct trip_search {
    findings list;
    vxsi_trip trip;
    double length;
} trip_search;

VXSI_INLINE bool is_further(const vxs_neighbour *a, const vxs_neighbour *b) {
    return a->distance != b->distance ? a->distance > b->distance : a->body.slot > b->body.slot;
}

static void sink(vxs_neighbour *heap, size_t count, size_t hole, vxs_neighbour item) {
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && is_further(&heap[child + 1], &heap[child]);
        if (!is_further(&heap[child], &item))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = item;
}

static void make_heap(vxs_neighbour *heap, size_t count) {
    for (size_t index = count / 2; index-- > 0;)
        sink(heap, count, index, heap[index]);
}

static void note(findings *list, const vxsi_member *member, double distance) {
    const vxs_neighbour item = {vxsi_member_id(list->neighbours, member), member->data,
                                vxsi_point_from_position(&list->neighbours->grid, member->at), distance};
    if (list->count < list->capacity)
        list->found[list->count] = item;
    else if (list->capacity && is_further(list->found, &item))
        sink(list->found, list->capacity, 0, item);
    if (++list->count == list->capacity)
        make_heap(list->found, list->count);
}

/// Returns the full number.
static uint32_t sort_findings(const findings *list) {
    if (list->count < list->capacity)
        make_heap(list->found, list->count);
    for (size_t rest = list->count < list->capacity ? list->count : list->capacity; rest-- > 1;) {
        const vxs_neighbour last = list->found[rest];
        list->found[rest] = list->found[0];
        sink(list->found, rest, 0, last);
    }
    return list->count;
}

/// Rounding up keeps a body that is exactly on the edge in metres within it in units.
static vxsi_reach reach_of(const vxsi_grid *grid, double radius, double rise) {
    const double any_rise = 4.0 * VXSI_HEIGHT_LIMIT * VXSI_STEP_UNITS, rise_units = rise * grid->rise_units;
    return (vxsi_reach){-vxsi_whole_below(1.0 / 64 - radius * grid->plan_units),
                        -vxsi_whole_below(1.0 / 64 - (rise_units < any_rise ? rise_units : any_rise))};
}

vxs_status vxsi_range_read(const vxsi_grid *grid, const vxs_range *given, vxsi_watch *watch, vxs_error *error) {
    enum { CELL_LIMIT = 1 << 20 };
    vxs_range range = {0};
    if (!given || !vxsi_options_read(&range, sizeof range, given))
        return vxsi_fail(error, VXS_INVALID, "a range is missing, or its size field is not sizeof(vxs_range)");
    if (!(range.radius >= 0 && range.rise >= 0 && range.margin >= 0))
        return vxsi_fail(error, VXS_INVALID, "a range's radius, rise and margin must be numbers of 0 or more");
    if (range.radius + range.margin > CELL_LIMIT * grid->cell)
        return vxsi_fail(error, VXS_INVALID, "a range's radius and margin may add up to 2^20 cells");
    const double rise = range.rise == 0 ? USUAL_RISE * grid->metre : range.rise;
    watch->enter = reach_of(grid, range.radius, rise);
    watch->leave = reach_of(grid, range.radius + range.margin, rise + range.margin);
    watch->groups = range.groups ? range.groups : UINT32_MAX;
    return VXS_OK;
}

VXSI_INLINE void note_if_in_range(void *data, const vxsi_member *member) {
    range_search *search = data;
    const int64_t squared = vxsi_reach_measure(search->reach, search->at, member->at);
    if (squared >= 0)
        note(&search->list, member, __builtin_sqrt((double)squared) * search->list.neighbours->grid.plan_unit);
}

vxs_status vxs_neighbours_find(const vxs_neighbours *neighbours, vxs_point at, const vxs_range *range,
                               vxs_neighbour *found, uint32_t capacity, uint32_t *count, vxs_error *error) {
    range_search search = {.list = {neighbours, found, capacity, 0}};
    vxsi_watch read = {0};
    *count = 0;
    if (vxsi_range_read(&neighbours->grid, range, &read, error) != VXS_OK)
        return VXS_INVALID;
    if (!vxsi_position_from_point(&neighbours->grid, at, &search.at))
        return vxsi_fail(error, VXS_INVALID, VXSI_BAD_POINT);
    search.reach = read.enter;
    const vxsi_area area = vxsi_area_round(search.at, search.reach.radius, read.groups);
    vxsi_visit_area(neighbours, &area, false, note_if_in_range, &search);
    *count = sort_findings(&search.list);
    return VXS_OK;
}

static void note_if_entered(void *data, const vxsi_member *member) {
    trip_search *search = data;
    const int64_t *from = search->trip.from;
    const double x = (double)(member->at.x - from[VXSI_X]), y = (double)(member->at.y - from[VXSI_Y]),
                 z = (double)(member->at.z - from[VXSI_Z]);
    const vxsi_obstacle cylinder = {{x, y, z}, {x, y + member->height, z}, member->radius};
    const double time = vxsi_trip_meet(&search->trip, &cylinder, 1);
    if (time != VXSI_NEVER)
        note(&search->list, member, time * search->length);
}

vxs_status vxs_neighbours_sweep(const vxs_neighbours *neighbours, const vxs_probe *probe, vxs_point from, vxs_point to,
                                uint32_t groups, vxs_neighbour *found, uint32_t capacity, uint32_t *count,
                                vxs_error *error) {
    trip_search search = {.list = {neighbours, found, capacity, 0}};
    *count = 0;
    const char *fault = vxsi_trip_make(&neighbours->grid, probe, from, to, &search.trip);
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    search.length = vxsi_trip_length(&neighbours->grid, &search.trip);
    vxsi_area area = {.trip = &search.trip, .groups = groups ? groups : UINT32_MAX};
    vxsi_trip_cover(&search.trip, VXSI_WHOLE_TRIP, VXSI_X, &area.min_x, &area.max_x);
    vxsi_trip_cover(&search.trip, VXSI_WHOLE_TRIP, VXSI_Z, &area.min_z, &area.max_z);
    vxsi_visit_area(neighbours, &area, true, note_if_entered, &search);
    *count = sort_findings(&search.list);
    return VXS_OK;
}
