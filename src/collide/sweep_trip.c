// The geometry of probes. Each kind has a gap to an obstacle that is convex in its position, so the tangent at one time
// never promises more room than there is. Stepping to where the tangent ends (Newton's method) therefore cannot pass a
// contact; it takes one step for a flat face, and a few for a round one.
#include "base/options.h"
#include "base/trig.h"
#include "collide/sweep.h"

enum { STEP_LIMIT = 64 }; // Even a graze halves its distance with each step, so this only guards against rounding.

// A sweep aims a SKIN into the obstacle, which outweighs all rounding, so that sliding along a face is never a hit.
static const double SKIN = 0x1p-10;

static const char *read_box(const vxsi_grid *grid, const vxs_probe *probe, vxsi_trip *trip) {
    if (!vxsi_size_read(probe->width / 2 * grid->plan_units, VXSI_WIDENESS_LIMIT, &trip->half_width) ||
        !vxsi_size_read(probe->depth / 2 * grid->plan_units, VXSI_WIDENESS_LIMIT, &trip->half_depth))
        return "a probe's width and depth must be above 0, and at most 2,048 cells";
    if (!__builtin_isfinite(probe->yaw))
        return "a probe's yaw is NaN or infinite";
    const vxsi_turn turn = vxsi_turn_from_degrees(vxsi_swap_yaw(grid, probe->yaw));
    trip->cosine = (double)vxsi_turn_cosine(turn) / VXSI_TRIG_ONE;
    trip->sine = (double)vxsi_turn_sine(turn) / VXSI_TRIG_ONE;
    const double along = __builtin_fabs(trip->cosine), across = __builtin_fabs(trip->sine);
    trip->high[VXSI_X] = along * trip->half_width + across * trip->half_depth;
    trip->high[VXSI_Z] = across * trip->half_width + along * trip->half_depth;
    return NULL;
}

static const char *read_probe(const vxsi_grid *grid, const vxs_probe *given, vxsi_trip *trip) {
    vxs_probe probe = {0};
    if (!given || !vxsi_options_read(&probe, sizeof probe, given))
        return "a probe is missing, or its size field is not sizeof(vxs_probe)";
    if (probe.kind > VXS_PROBE_BOX)
        return "a probe's kind is not a vxs_probe_kind";
    trip->kind = (vxs_probe_kind)probe.kind;
    const bool is_sphere = probe.kind == VXS_PROBE_SPHERE;
    if (probe.kind != VXS_PROBE_BOX &&
        !vxsi_size_read(probe.radius * grid->plan_units, VXSI_WIDENESS_LIMIT, &trip->radius))
        return "a probe's radius must be above 0, and at most 1,024 cells";
    if (!vxsi_size_read((is_sphere ? probe.radius : probe.height) * grid->rise_units, VXSI_TALLNESS_LIMIT,
                        &trip->high[VXSI_Y]))
        return "a probe's height must be above 0, and at most 2^22 height steps";
    trip->low[VXSI_Y] = is_sphere ? -trip->high[VXSI_Y] : 0;
    trip->squash = trip->radius / trip->high[VXSI_Y];
    trip->high[VXSI_X] = trip->high[VXSI_Z] = trip->radius;
    const char *fault = probe.kind == VXS_PROBE_BOX ? read_box(grid, &probe, trip) : NULL;
    for (int axis = VXSI_X; axis <= VXSI_Z; axis += 2) {
        trip->high[axis] = (double)-vxsi_whole_below(-trip->high[axis]);
        trip->low[axis] = -trip->high[axis];
    }
    return fault;
}

const char *vxsi_trip_make(const vxsi_grid *grid, const vxs_probe *probe, vxs_point from, vxs_point to,
                           vxsi_trip *trip) {
    vxsi_position start, end;
    if (!vxsi_position_from_point(grid, from, &start) || !vxsi_position_from_point(grid, to, &end))
        return VXSI_BAD_POINT;
    *trip = (vxsi_trip){.from = {start.x, start.y, start.z},
                        .run = {(double)(end.x - start.x), (double)(end.y - start.y), (double)(end.z - start.z)}};
    for (int axis = 0; axis < VXSI_AXES; axis++)
        trip->pace[axis] = trip->run[axis] == 0 ? 0 : 1 / trip->run[axis];
    return read_probe(grid, probe, trip);
}

double vxsi_trip_length(const vxsi_grid *grid, const vxsi_trip *trip) {
    const double x = trip->run[VXSI_X] * grid->plan_unit, y = trip->run[VXSI_Y] * grid->rise_unit,
                 z = trip->run[VXSI_Z] * grid->plan_unit;
    return __builtin_sqrt(x * x + y * y + z * z);
}

/// How far `value` lies past the nearer end of a range; 0 within it.
VXSI_INLINE double beyond(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return value - (raised < high ? raised : high);
}

VXSI_INLINE vxsi_clearance wider(vxsi_clearance a, vxsi_clearance b) {
    return b.gap > a.gap ? b : a;
}

/// Of a point that is (x, z) from a core with `radius` round it.
VXSI_INLINE vxsi_clearance round_clearance(double x, double z, double radius) {
    const double distance = __builtin_sqrt(x * x + z * z), scale = distance > 0 ? 1 / distance : 0;
    return (vxsi_clearance){distance - radius, {x * scale, 0, z * scale}};
}

VXSI_INLINE vxsi_clearance plan_clearance(const vxsi_obstacle *obstacle, const double *at, double radius) {
    return round_clearance(beyond(at[VXSI_X], obstacle->low[VXSI_X], obstacle->high[VXSI_X]),
                           beyond(at[VXSI_Z], obstacle->low[VXSI_Z], obstacle->high[VXSI_Z]),
                           obstacle->radius + radius);
}

VXSI_INLINE vxsi_clearance height_clearance(const vxsi_trip *trip, const vxsi_obstacle *obstacle, const double *at) {
    return wider((vxsi_clearance){at[VXSI_Y] - obstacle->high[VXSI_Y], {0, 1, 0}},
                 (vxsi_clearance){obstacle->low[VXSI_Y] - trip->high[VXSI_Y] - at[VXSI_Y], {0, -1, 0}});
}

VXSI_INLINE vxsi_clearance sphere_clearance(const vxsi_trip *trip, const vxsi_obstacle *obstacle, const double *at) {
    const vxsi_clearance plan = plan_clearance(obstacle, at, 0);
    const vxsi_clearance upright =
        round_clearance(plan.gap > 0 ? plan.gap : 0,
                        beyond(at[VXSI_Y], obstacle->low[VXSI_Y], obstacle->high[VXSI_Y]) * trip->squash, trip->radius);
    const double outward = upright.slope[VXSI_X];
    return (vxsi_clearance){
        upright.gap,
        {plan.slope[VXSI_X] * outward, upright.slope[VXSI_Z] * trip->squash, plan.slope[VXSI_Z] * outward}};
}

/// Along the level direction (x, z), of two things whose middles are `offset` apart and which together `reach` so far.
VXSI_INLINE vxsi_clearance axis_clearance(double x, double z, const double *offset, double reach) {
    const double apart = x * offset[VXSI_X] + z * offset[VXSI_Z], side = apart < 0 ? -1 : 1;
    return (vxsi_clearance){apart * side - reach, {x * side, 0, z * side}};
}

/// In plan. Two rectangles are apart only if they are so along an axis of one of them.
VXSI_INLINE vxsi_clearance box_clearance(const vxsi_trip *trip, const vxsi_obstacle *obstacle, const double *at) {
    const double half_x = (obstacle->high[VXSI_X] - obstacle->low[VXSI_X]) / 2,
                 half_z = (obstacle->high[VXSI_Z] - obstacle->low[VXSI_Z]) / 2;
    const double offset[] = {at[VXSI_X] - (obstacle->low[VXSI_X] + half_x), 0,
                             at[VXSI_Z] - (obstacle->low[VXSI_Z] + half_z)};
    const double cosine = trip->cosine, sine = trip->sine, width = trip->half_width, depth = trip->half_depth;
    if (obstacle->radius > 0) {
        const vxsi_clearance own =
            round_clearance(beyond(cosine * offset[VXSI_X] - sine * offset[VXSI_Z], -width, width),
                            beyond(sine * offset[VXSI_X] + cosine * offset[VXSI_Z], -depth, depth), obstacle->radius);
        return (vxsi_clearance){own.gap,
                                {cosine * own.slope[VXSI_X] + sine * own.slope[VXSI_Z], 0,
                                 cosine * own.slope[VXSI_Z] - sine * own.slope[VXSI_X]}};
    }
    const double along = __builtin_fabs(cosine), across = __builtin_fabs(sine);
    return wider(wider(axis_clearance(1, 0, offset, half_x + along * width + across * depth),
                       axis_clearance(0, 1, offset, half_z + across * width + along * depth)),
                 wider(axis_clearance(cosine, -sine, offset, width + along * half_x + across * half_z),
                       axis_clearance(sine, cosine, offset, depth + across * half_x + along * half_z)));
}

VXSI_INLINE vxsi_clearance clearance_at(const vxsi_trip *trip, const vxsi_obstacle *obstacle, double time) {
    const double at[] = {trip->run[VXSI_X] * time, trip->run[VXSI_Y] * time, trip->run[VXSI_Z] * time};
    if (trip->kind == VXS_PROBE_SPHERE)
        return sphere_clearance(trip, obstacle, at);
    return wider(height_clearance(trip, obstacle, at), trip->kind == VXS_PROBE_BOX
                                                           ? box_clearance(trip, obstacle, at)
                                                           : plan_clearance(obstacle, at, trip->radius));
}

vxsi_clearance vxsi_trip_clearance(const vxsi_trip *trip, const vxsi_obstacle *obstacle, double time) {
    return clearance_at(trip, obstacle, time);
}

double vxsi_trip_meet(const vxsi_trip *trip, const vxsi_obstacle *obstacle, double until) {
    vxsi_period near = {0, until};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const double radius = axis == VXSI_Y ? 0 : obstacle->radius;
        near = vxsi_trip_clip(trip, near, axis, obstacle->low[axis] - radius, obstacle->high[axis] + radius);
    }
    double time = near.since;
    for (int step = 0; time <= near.until; step++) {
        const vxsi_clearance clearance = clearance_at(trip, obstacle, time);
        const bool is_in = time == 0 || time == 1 ? vxsi_clearance_is_overlap(clearance) : clearance.gap < -SKIN / 2;
        if (is_in || step == STEP_LIMIT)
            return time;
        const double closing =
            -(clearance.slope[VXSI_X] * trip->run[VXSI_X] + clearance.slope[VXSI_Y] * trip->run[VXSI_Y] +
              clearance.slope[VXSI_Z] * trip->run[VXSI_Z]);
        if (closing <= 0 || time == 1)
            break;
        time += (clearance.gap + SKIN) / closing;
        time = time < 1 ? time : 1;
    }
    return VXSI_NEVER;
}
