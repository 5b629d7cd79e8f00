// The public calls for sweeps. One scan finds when the probe first enters a solid, a second what it enters, and a third
// proves that the whole position nearest there is free. No answer depends on the order in which a scan finds things.
#include "collide/sweep.h"

enum {
    ALL_LAYERS = VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL | VXS_LAYER_WATER,
    ROUNDINGS = 1 << VXSI_AXES,
};

typedef struct timing {
    vxsi_scan scan;
    double time;
    vxsi_obstacle obstacle;
    uint32_t traits;
} timing;

typedef struct contact {
    vxsi_scan scan;
    vxsi_obstacle obstacle;
    uint32_t traits;
    vxsi_clearance clearance;
    double offset; // The squared distance from the probe's position to the obstacle, in metres.
} contact;

static void time_obstacle(vxsi_scan *scan, const vxsi_obstacle *obstacle, uint32_t traits) {
    const double time = vxsi_trip_meet(scan->trip, obstacle, scan->period.until);
    if (time > scan->period.until)
        return;
    *(timing *)scan = (timing){*scan, time, *obstacle, traits};
    scan->period.until = time > 0 ? time : -1;
}

/// When the probe first enters something of those layers, or VXSI_NEVER, and one of the things that it enters then.
static timing find_first(const vxsi_view *view, const vxsi_trip *trip, uint32_t layers) {
    timing first = {.scan = {view, trip, layers, VXSI_WHOLE_TRIP, time_obstacle}, .time = VXSI_NEVER};
    vxsi_scan_run(&first.scan);
    return first;
}

static bool is_unloaded(uint32_t traits) {
    return vxsi_traits_layer(traits) == VXSI_LAYER_UNLOADED;
}

static double squared_offset(const vxsi_scan *scan, const vxsi_obstacle *obstacle) {
    double sum = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const double at = scan->trip->run[axis] * scan->period.since;
        const double below = obstacle->low[axis] - at, above = at - obstacle->high[axis];
        const double units = below > above ? below : above;
        const double metres = units * (axis == VXSI_Y ? scan->view->grid.rise_unit : scan->view->grid.plan_unit);
        sum += units > 0 ? metres * metres : 0;
    }
    return sum;
}

/// What is loaded goes first, as it settles the answer. Then the deepest, so that a face between two solids is never
/// the one that is hit. Then the nearest, and then the cell on the side of +z, +x and +y, as for a point.
static bool outranks(const contact *a, const contact *b) {
    if (is_unloaded(a->traits) != is_unloaded(b->traits))
        return is_unloaded(b->traits);
    if (a->clearance.gap != b->clearance.gap)
        return a->clearance.gap < b->clearance.gap;
    if (a->offset != b->offset)
        return a->offset < b->offset;
    static const int axes[] = {VXSI_Z, VXSI_X, VXSI_Y};
    for (const int *axis = axes; axis < axes + VXSI_AXES; axis++)
        if (a->obstacle.low[*axis] != b->obstacle.low[*axis])
            return a->obstacle.low[*axis] > b->obstacle.low[*axis];
    return a->traits >> VXSI_LAYER_SHIFT < b->traits >> VXSI_LAYER_SHIFT;
}

static contact contact_with(const vxsi_scan *scan, const vxsi_obstacle *obstacle, uint32_t traits) {
    return (contact){*scan, *obstacle, traits, vxsi_trip_clearance(scan->trip, obstacle, scan->period.since),
                     squared_offset(scan, obstacle)};
}

static void rank_obstacle(vxsi_scan *scan, const vxsi_obstacle *obstacle, uint32_t traits) {
    const contact next = contact_with(scan, obstacle, traits);
    if (vxsi_clearance_is_overlap(next.clearance) && outranks(&next, (contact *)scan))
        *(contact *)scan = next;
}

static contact find_contact(const timing *first) {
    const vxsi_scan moment = {
        first->scan.view, first->scan.trip, first->scan.layers, {first->time, first->time}, rank_obstacle};
    contact best = contact_with(&moment, &first->obstacle, first->traits);
    vxsi_scan_run(&best.scan);
    return best;
}

static vxs_status report_unloaded(vxs_query *query, const contact *met) {
    const int64_t *from = met->scan.trip->from;
    return vxsi_query_miss(query, vxsi_cell_of(from[VXSI_X] + (int64_t)met->obstacle.low[VXSI_X]),
                           vxsi_cell_of(from[VXSI_Z] + (int64_t)met->obstacle.low[VXSI_Z]));
}

/// Cuts the trip short at a whole position beside where it is at `time`. Bit n of `onward` rounds axis n toward the
/// end, rather than the start. False if the probe overlaps something there.
static bool try_stop(const vxsi_scan *scan, double time, int onward, vxsi_trip *cut) {
    vxsi_trip still = *scan->trip;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const double exact = scan->trip->run[axis] * time, whole = (double)(int64_t)exact;
        if (onward >> axis & 1 && whole == exact)
            return false;
        cut->run[axis] = onward >> axis & 1 ? whole + (exact < 0 ? -1 : 1) : whole;
        still.from[axis] += (int64_t)cut->run[axis];
        still.run[axis] = 0;
    }
    return find_first(scan->view, &still, scan->layers).time == VXSI_NEVER;
}

/// Rounding toward the start nearly always frees the probe. Else it backs off, ever further; the start itself is free.
static void cut_short(const vxsi_scan *scan, vxsi_trip *cut) {
    double unit = 1; // The time in which it moves one unit along its quickest axis.
    for (int axis = 0; axis < VXSI_AXES; axis++)
        if (cut->run[axis] != 0 && __builtin_fabs(cut->pace[axis]) < unit)
            unit = __builtin_fabs(cut->pace[axis]);
    for (uint64_t back = 0;; back = 2 * back + 1) {
        const double time = scan->period.since - (double)back * unit;
        for (int onward = 0; onward < ROUNDINGS; onward++)
            if (try_stop(scan, time > 0 ? time : 0, onward, cut))
                return;
    }
}

static vxs_point normal_of(const vxsi_grid *grid, const vxsi_clearance *clearance) {
    const double x = clearance->slope[VXSI_X] * grid->plan_units, y = clearance->slope[VXSI_Y] * grid->rise_units,
                 z = clearance->slope[VXSI_Z] * grid->plan_units;
    const double length = __builtin_sqrt(x * x + y * y + z * z);
    return length > 0 ? (vxs_point){x / length + 0.0, y / length + 0.0, z / length + 0.0} : (vxs_point){0}; // No -0.
}

static vxs_status read_trip(vxs_query *query, const vxs_probe *probe, vxs_point from, vxs_point to, uint32_t *layers,
                            vxsi_trip *trip) {
    const char *fault = *layers > ALL_LAYERS ? "blocked_by is not a sum of layers"
                                             : vxsi_trip_make(&query->view.grid, probe, from, to, trip);
    *layers = (*layers ? *layers : VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL) | VXSI_LAYER_UNLOADED;
    return fault ? vxsi_query_refuse(query, VXS_INVALID, fault) : VXS_OK;
}

vxs_status vxs_sweep_cast(vxs_query *query, const vxs_probe *probe, vxs_point from, vxs_point to, uint32_t blocked_by,
                          vxs_sweep *sweep) {
    const vxsi_grid *grid = &query->view.grid;
    vxsi_trip trip;
    *sweep = (vxs_sweep){0};
    if (read_trip(query, probe, from, to, &blocked_by, &trip) != VXS_OK)
        return VXS_INVALID;
    const timing first = find_first(&query->view, &trip, blocked_by);
    vxsi_trip made = trip;
    if (first.time != VXSI_NEVER) {
        const contact met = find_contact(&first);
        if (is_unloaded(met.traits))
            return report_unloaded(query, &met);
        *sweep = (vxs_sweep){.material = vxsi_traits_material(met.traits),
                             .layer = (uint8_t)vxsi_traits_layer(met.traits),
                             .hit = true,
                             .inside = first.time == 0};
        if (sweep->inside) {
            memset(made.run, 0, sizeof made.run);
        } else {
            sweep->normal = vxsi_swap_axes(grid, normal_of(grid, &met.clearance));
            cut_short(&met.scan, &made);
        }
    }
    sweep->point = vxsi_point_from_position(grid, (vxsi_position){made.from[VXSI_X] + (int64_t)made.run[VXSI_X],
                                                                  made.from[VXSI_Y] + (int64_t)made.run[VXSI_Y],
                                                                  made.from[VXSI_Z] + (int64_t)made.run[VXSI_Z]});
    sweep->distance = vxsi_trip_length(grid, &made);
    return VXS_OK;
}

vxs_status vxs_overlap_check(vxs_query *query, const vxs_probe *probe, vxs_point at, uint32_t blocked_by,
                             bool *overlaps) {
    vxsi_trip trip;
    *overlaps = false;
    if (read_trip(query, probe, at, at, &blocked_by, &trip) != VXS_OK)
        return VXS_INVALID;
    const timing first = find_first(&query->view, &trip, blocked_by);
    if (first.time == 0 && is_unloaded(first.traits)) {
        const contact met = find_contact(&first);
        if (is_unloaded(met.traits))
            return report_unloaded(query, &met);
    }
    *overlaps = first.time == 0;
    return VXS_OK;
}
