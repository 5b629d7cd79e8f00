// Whether the whole body stays in its medium along a straight line. It is exact, and agrees with vxs_sweep_cast.
#include "flight/skim.h"
#include "flight/space.h"
#include "world/water.h"

typedef struct inquiry {
    vxsi_scan scan;
    bool is_blocked;
    double missing_time; // When it enters a region that is not loaded, or VXSI_NEVER.
    vxs_region missing;
} inquiry;

static void note_missing(inquiry *self, const vxsi_obstacle *obstacle, double time) {
    const int64_t *from = self->scan.trip->from;
    const uint32_t shift = self->scan.view->grid.region_shift;
    const vxs_region region = {vxsi_cell_of(from[VXSI_X] + (int64_t)obstacle->low[VXSI_X]) >> shift,
                               vxsi_cell_of(from[VXSI_Z] + (int64_t)obstacle->low[VXSI_Z]) >> shift};
    if (time < self->missing_time) {
        self->missing_time = time;
        self->missing = region;
    }
}

static void meet(vxsi_scan *scan, const vxsi_obstacle *obstacle, uint32_t traits) {
    inquiry *self = (inquiry *)scan;
    const double time = self->is_blocked ? VXSI_NEVER : vxsi_trip_meet(scan->trip, obstacle, 1);
    if (time == VXSI_NEVER)
        return;
    if (vxsi_traits_layer(traits) == VXSI_LAYER_UNLOADED) {
        note_missing(self, obstacle, time);
    } else {
        self->is_blocked = true;
        scan->period.until = -1;
    }
}

/// Whether the body enters no dry part of a cell, where it keeps between the steps `low` and `high`.
static bool stays_wet_in(const vxsi_view *view, const vxsi_trip *trip, int32_t x, int32_t z, int64_t low,
                         int64_t high) {
    vxsi_layers column = vxsi_view_water(view, x, z);
    int32_t dry = VXSI_ABYSS;
    for (vxsi_span water; dry <= high && vxsi_water_take(&column, &water); dry = water.top)
        if (water.bottom > low && water.bottom > dry && vxsi_trip_enters(trip, x, z, dry, water.bottom))
            return false;
    return dry > high || vxsi_view_is_unloaded(view, x, z) || !vxsi_trip_enters(trip, x, z, dry, VXSI_SKY);
}

static vxsi_period period_in(const vxsi_trip *trip, vxsi_period period, int axis, int32_t cell) {
    const double start = (double)(vxsi_cell_start(cell) - trip->from[axis]);
    return vxsi_trip_clip(trip, period, axis, start, start + VXSI_CELL_UNITS);
}

/// Goes rank by rank along the longer axis in plan.
static bool stays_wet(const vxsi_view *view, const vxsi_trip *trip) {
    const int along = __builtin_fabs(trip->run[VXSI_X]) > __builtin_fabs(trip->run[VXSI_Z]) ? VXSI_X : VXSI_Z;
    const int across = VXSI_Z - along;
    int64_t first, last, left, right, low, high;
    int32_t cell[VXSI_AXES];
    vxsi_trip_cover(trip, VXSI_WHOLE_TRIP, along, &first, &last);
    for (cell[along] = vxsi_cell_of(first); cell[along] <= vxsi_cell_of(last); cell[along]++) {
        const vxsi_period rank = period_in(trip, VXSI_WHOLE_TRIP, along, cell[along]);
        if (vxsi_period_is_empty(rank))
            continue;
        vxsi_trip_cover(trip, rank, across, &left, &right);
        vxsi_trip_cover(trip, rank, VXSI_Y, &low, &high);
        for (cell[across] = vxsi_cell_of(left); cell[across] <= vxsi_cell_of(right); cell[across]++)
            if (!stays_wet_in(view, trip, cell[VXSI_X], cell[VXSI_Z], low >> VXSI_STEP_BITS, high >> VXSI_STEP_BITS))
                return false;
    }
    return true;
}

vxs_status vxsi_way_check(const vxsi_space *space, const vxsi_feet *from, const vxsi_feet *to, vxs_region *missing) {
    const double radius = (double)space->rule.radius;
    vxsi_trip trip = {.kind = VXS_PROBE_CYLINDER,
                      .radius = radius,
                      .low = {-radius, 0, -radius},
                      .high = {radius, (double)space->rule.height, radius}};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        trip.from[axis] = from->at[axis];
        trip.run[axis] = (double)(to->at[axis] - from->at[axis]);
        trip.pace[axis] = trip.run[axis] == 0 ? 0 : 1 / trip.run[axis];
    }
    const bool stays_dry = space->rule.medium == VXS_MEDIUM_AIR;
    const uint32_t layers =
        VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL | VXSI_LAYER_UNLOADED | (stays_dry ? VXS_LAYER_WATER : 0);
    const vxsi_skim_verdict verdict = vxsi_skim(&space->view, &trip, stays_dry);
    inquiry self = {
        {&space->view, &trip, layers, VXSI_WHOLE_TRIP, meet}, verdict == VXSI_SKIM_HIT, .missing_time = VXSI_NEVER};
    if (verdict == VXSI_SKIM_UNSURE)
        vxsi_scan_run(&self.scan);
    if (self.is_blocked || (space->rule.medium == VXS_MEDIUM_WATER && !stays_wet(&space->view, &trip)))
        return VXS_UNREACHABLE;
    *missing = self.missing;
    return self.missing_time == VXSI_NEVER ? VXS_OK : VXS_NOT_LOADED;
}
