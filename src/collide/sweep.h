// A probe that moves in a straight line, and when it first enters an obstacle.
//
// Lengths are position units from the trip's start, so the doubles here are whole numbers at both of its ends, where
// overlap is decided. Time runs from 0 to 1.
#ifndef VXSI_SWEEP_H
#define VXSI_SWEEP_H

#include "collide/ray.h"
#include "voxspan/sweep.h"

typedef struct vxsi_trip {
    vxs_probe_kind kind;
    double radius;
    double squash;                          // A sphere's radius in plan units over that in rise units.
    double half_width, half_depth;          // A box's,
    double cosine, sine;                    // and those of its yaw.
    double low[VXSI_AXES], high[VXSI_AXES]; // The box round the probe, from its position.
    int64_t from[VXSI_AXES];
    double run[VXSI_AXES];
    double pace[VXSI_AXES]; // 1 / run, or 0 where it does not move.
} vxsi_trip;

/// A span's box, or an upright cylinder: a box without width or depth, and a radius round it.
typedef struct vxsi_obstacle {
    double low[VXSI_AXES], high[VXSI_AXES];
    double radius;
} vxsi_obstacle;

/// How far the probe is from an obstacle, and how that changes as it moves. Below 0 it is in the obstacle.
typedef struct vxsi_clearance {
    double gap;
    double slope[VXSI_AXES];
} vxsi_clearance;

/// Both ends are included, and it is empty if they are the wrong way round.
typedef struct vxsi_period {
    double since, until;
} vxsi_period;

#define VXSI_WHOLE_TRIP ((vxsi_period){0, 1})

/// A time after every trip.
enum { VXSI_NEVER = 2 };

/// Of probes and bodies, in position units.
enum { VXSI_WIDENESS_LIMIT = 1024 * VXSI_CELL_UNITS, VXSI_TALLNESS_LIMIT = (1 << 22) * VXSI_STEP_UNITS };

/// Rounding down lets a probe that touches a face in metres touch it in units. False unless the size is in range.
VXSI_INLINE bool vxsi_size_read(double units, double limit, double *whole) {
    if (!(units > 0 && units <= limit))
        return false;
    *whole = (double)vxsi_max64((int64_t)(units + 1.0 / 64), 1);
    return true;
}

// sweep_trip.c

/// Returns what is wrong with the arguments, or NULL.
const char *vxsi_trip_make(const vxsi_grid *grid, const vxs_probe *probe, vxs_point from, vxs_point to,
                           vxsi_trip *trip);

/// Metres.
double vxsi_trip_length(const vxsi_grid *grid, const vxsi_trip *trip);

vxsi_clearance vxsi_trip_clearance(const vxsi_trip *trip, const vxsi_obstacle *obstacle, double time);

/// When the probe enters the obstacle: 0 only if it starts in it, and VXSI_NEVER if not by `until`.
double vxsi_trip_meet(const vxsi_trip *trip, const vxsi_obstacle *obstacle, double until);

/// At the ends of a trip this outweighs rounding, and no cylinder or unturned box can be in an obstacle by less.
VXSI_INLINE bool vxsi_clearance_is_overlap(vxsi_clearance clearance) {
    return clearance.gap < -0x1p-24;
}

VXSI_INLINE bool vxsi_period_is_empty(vxsi_period period) {
    return period.since > period.until;
}

/// The part of `period` in which the box round the probe reaches between `low` and `high` along one axis.
VXSI_INLINE vxsi_period vxsi_trip_clip(const vxsi_trip *trip, vxsi_period period, int axis, double low, double high) {
    low -= trip->high[axis];
    high -= trip->low[axis];
    if (trip->run[axis] == 0)
        return low < 0 && high > 0 ? period : (vxsi_period){VXSI_NEVER, 0};
    const double first = (trip->run[axis] > 0 ? low : high) * trip->pace[axis];
    const double last = (trip->run[axis] > 0 ? high : low) * trip->pace[axis];
    return (vxsi_period){first > period.since ? first : period.since, last < period.until ? last : period.until};
}

VXSI_INLINE int64_t vxsi_whole_below(double value) {
    const int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
}

/// The position units that the box round the probe covers along one axis during a period, both ends included.
VXSI_INLINE void vxsi_trip_cover(const vxsi_trip *trip, vxsi_period period, int axis, int64_t *low, int64_t *high) {
    const double start = trip->run[axis] * period.since, end = trip->run[axis] * period.until;
    *low = trip->from[axis] + vxsi_whole_below((start < end ? start : end) + trip->low[axis]);
    *high = trip->from[axis] - vxsi_whole_below(-(start < end ? end : start) - trip->high[axis]) - 1;
}

// sweep_scan.c

typedef struct vxsi_scan vxsi_scan;

/// Hears of a span or a cell of a gate. It may shorten the scan's period, or empty it to hear of no more.
typedef void vxsi_scan_visitor(vxsi_scan *scan, const vxsi_obstacle *obstacle, uint32_t traits);

/// The first field of its visitor's own state.
struct vxsi_scan {
    const vxsi_view *view;
    const vxsi_trip *trip;
    uint32_t layers;
    vxsi_period period;
    vxsi_scan_visitor *visit;
};

/// Visits all of those layers that the probe enters during the period, and some that it does not, in no stated order.
void vxsi_scan_run(vxsi_scan *scan);

#endif
