// Ruling on a claim. A tracker keeps bounds that no honest client can pass: a budget in plan, and the highest flight
// that could have begun since the body last touched anything.
#include "collide/claim.h"

enum { MOST_TICKS = 1000, ROUNDING = 3 }; // The last in units: what rounding may add to a tick's move.

static const int64_t MOST_PUSH = (int64_t)1 << 36;

/// The height to which a body rises from that speed.
static int64_t apex_of(const vxs_profile *profile, int64_t speed) {
    const int64_t ticks = vxsi_max64(speed, 0) / profile->gravity + 1;
    const double rise = (double)vxsi_scaled(vxsi_max64(speed, 0), profile->rise_scale);
    return (int64_t)__builtin_fmin(rise * (double)speed / profile->gravity / 2, (double)MOST_PUSH) + ticks;
}

vxs_status vxs_tracker_place(vxs_query *query, const vxs_profile *profile, vxs_point at, vxs_tracker *tracker) {
    vxs_character body;
    const vxs_status status = vxs_character_place(query, profile, at, &body);
    if (status == VXS_OK)
        *tracker = (vxs_tracker){body.x, body.y, body.z, .highest = body.y, .summit = body.y};
    return status;
}

void vxs_tracker_push(const vxs_profile *profile, vxs_tracker *tracker, vxs_impulse impulse) {
    vxs_character pushed = {0};
    vxs_character_push(&pushed, impulse);
    const int64_t speed = vxsi_whole_length(pushed.push[0], pushed.push[1]) + 1, rise = vxsi_max(pushed.velocity[1], 0);
    const int64_t pace = vxsi_scaled(speed, profile->plan_scale) + 1, fading = speed / profile->friction + 1;
    const int64_t dash = pushed.dash_ticks;
    const int64_t plan = dash ? pace * dash : pace * (fading + 2) / 2;
    const int64_t height = dash ? (vxsi_scaled(rise, profile->rise_scale) + 1) * dash : apex_of(profile, rise);
    const int64_t ticks =
        dash ? dash
             : vxsi_max64(fading, vxsi_abs64(pushed.velocity[1]) / vxsi_min(profile->gravity, profile->friction) + 1);
    tracker->push_plan = vxsi_min64(tracker->push_plan + plan, MOST_PUSH);
    tracker->push_rise = vxsi_min64(tracker->push_rise + height, MOST_PUSH);
    tracker->push_ticks = (uint32_t)vxsi_max64(tracker->push_ticks, ticks + profile->tick_rate);
}

/// Cuts the claim to what the budget allows, and spends that. False if it was too far.
static bool spend(vxsi_claim *claim, vxs_tracker *tracker, uint32_t ticks) {
    const int64_t most_budget = (int64_t)1 << 29;
    const int64_t earned = (vxsi_scaled(vxsi_top_speed(claim->profile), claim->profile->plan_scale) + ROUNDING) * ticks;
    // Both ends of a move may be out by the tolerance.
    const int64_t credit =
        vxsi_max64((int64_t)(2 * claim->tolerance * claim->view->grid.plan_units) - tracker->debt, 0);
    claim->budget = vxsi_min64(earned + tracker->push_plan + credit, most_budget);
    const double x = (double)(claim->to.x - claim->from.x), z = (double)(claim->to.z - claim->from.z);
    const double length = __builtin_sqrt(x * x + z * z), share = (double)claim->budget / length;
    if (share < 1) {
        claim->to.x = claim->from.x + (int64_t)(x * share);
        claim->to.z = claim->from.z + (int64_t)(z * share);
    }
    const int64_t over = vxsi_min64((int64_t)length, claim->budget) - earned;
    const int64_t pushed = vxsi_clamp64(over, 0, tracker->push_plan);
    tracker->push_plan -= pushed;
    tracker->debt = vxsi_max64(tracker->debt + over - pushed, 0);
    return !(share < 1);
}

/// Moves the tracker's flight on, and gives the claim its bounds in height.
static void bound_height(vxsi_claim *claim, vxs_tracker *tracker, uint32_t ticks) {
    const vxs_profile *profile = claim->profile;
    const int32_t leap = vxsi_max(vxsi_max(profile->jump_speed, profile->swim_speed), tracker->rise_speed);
    const int32_t stroke = vxsi_max(profile->swim_speed, profile->fly_speed);
    claim->stroke = (vxsi_scaled(stroke, profile->rise_scale) + 1) * ticks;
    claim->fall = (vxsi_scaled(vxsi_max(profile->fall_speed, stroke), profile->rise_scale) + 1) * ticks;
    claim->lift = apex_of(profile, leap);
    if (tracker->push_ticks) { // It may be applied at any tick, so gravity waits.
        claim->fall = MOST_PUSH;
        claim->lift += tracker->push_rise + vxsi_units_of_steps(profile->walker.rise);
        claim->highest = claim->peak = tracker->highest + claim->lift;
        return;
    }
    if (claim->is_one_tick)
        claim->lift = vxsi_min64(claim->lift, vxsi_max64(vxsi_fly_freely(profile, &(int32_t){leap}), 0));
    claim->peak = tracker->highest;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        tracker->highest = vxsi_clamp64(tracker->highest + vxsi_fly_freely(profile, &tracker->rise_speed), VXSI_NO_BASE,
                                        tracker->summit);
        claim->peak = vxsi_max64(claim->peak, tracker->highest);
    }
    claim->highest = tracker->highest;
}

static void restart_flight(const vxs_profile *profile, vxs_tracker *tracker, int64_t height, int32_t speed) {
    tracker->rise_speed = vxsi_max(tracker->rise_speed, speed);
    tracker->highest = height;
    tracker->summit = height + apex_of(profile, tracker->rise_speed);
}

/// Takes in where the body has got to, and what it could have jumped from.
static void follow(const vxsi_claim *claim, const vxsi_finding *found, uint32_t ticks, vxs_tracker *tracker) {
    const vxs_profile *profile = claim->profile;
    const int32_t leap = vxsi_max(profile->jump_speed, vxsi_max(profile->swim_speed, profile->fly_speed));
    const int64_t y = found->at.y, summit = tracker->summit;
    tracker->x = found->at.x;
    tracker->y = y;
    tracker->z = found->at.z;
    if (tracker->push_ticks > ticks) {
        tracker->push_ticks -= ticks;
        tracker->highest = vxsi_max64(tracker->highest, vxsi_min64(found->base, y));
    } else if (tracker->push_ticks) {
        tracker->push_plan = tracker->push_rise = tracker->push_ticks = 0;
        restart_flight(profile, tracker, y + claim->slack, leap);
    } else if (y <= found->base + claim->lift && claim->is_one_tick) {
        const int32_t stroke = vxsi_max(profile->swim_speed, profile->fly_speed);
        restart_flight(profile, tracker, y + claim->slack, vxsi_max(profile->jump_speed - profile->gravity, stroke));
    } else if (y <= found->base + claim->lift) { // It may have jumped at any tick, but no higher for that.
        restart_flight(profile, tracker, y + claim->slack, leap);
        tracker->summit = vxsi_max64(found->base + apex_of(profile, tracker->rise_speed), summit);
    } else if (found->has_landed && tracker->highest <= y) { // An edit may take that floor away before the next claim.
        restart_flight(profile, tracker, y, 0);
    }
}

static vxs_status read_claim(vxs_query *query, const vxs_tracker *tracker, vxs_point at, uint32_t ticks,
                             vxsi_claim *claim) {
    if (ticks - 1 >= MOST_TICKS || !(claim->tolerance >= 0 && claim->tolerance <= 100 * query->view.grid.metre))
        return vxsi_query_refuse(query, VXS_INVALID, "a claim takes 1 to 1,000 ticks, and a tolerance of 0 to 100 m");
    if (!vxsi_position_from_point(&query->view.grid, at, &claim->to))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    claim->from = (vxsi_position){tracker->x, tracker->y, tracker->z};
    claim->slack = (int64_t)(claim->tolerance * query->view.grid.rise_units);
    claim->is_one_tick = ticks == 1;
    return vxsi_profile_check(query, claim->profile, claim->from);
}

vxs_status vxs_claim_check(vxs_query *query, const vxs_profile *profile, vxs_tracker *tracker, vxs_point at,
                           uint32_t ticks, double tolerance, vxs_ruling *ruling) {
    static const char *const reasons[] = {"accepted", "faster than it can move", "higher than it can get or stay",
                                          "through a solid, a shut gate or too narrow a gap"};
    vxsi_claim claim = {&query->view, profile, .tolerance = tolerance};
    vxs_tracker next = *tracker;
    vxsi_pose start;
    bool was_freed;
    vxs_status status = read_claim(query, tracker, at, ticks, &claim);
    if (status == VXS_OK)
        status = vxsi_pose_take(query, &profile->walker, &claim.from, 0, &start, &was_freed);
    if (status != VXS_OK)
        return status;
    const bool is_in_reach = spend(&claim, &next, ticks);
    int32_t x, z;
    if (query->view.unloaded &&
        vxsi_line_find_unloaded(&query->view, (vxsi_spot){claim.from.x, claim.from.z},
                                (vxsi_spot){claim.to.x, claim.to.z}, profile->walker.reach + 2, &x, &z))
        return vxsi_query_miss(query, x, z);
    const int64_t top = vxsi_lowest_feet(vxsi_pose_gap(&query->view, &profile->walker, &start));
    if (next.push_ticks)
        next.highest = was_freed ? vxsi_max64(next.highest, start.y) : next.highest;
    else if (was_freed || start.y - top <= claim.slack)
        restart_flight(profile, &next, was_freed ? start.y : top, 0);
    bound_height(&claim, &next, ticks);
    const vxsi_finding found = vxsi_claim_search(&claim, &start);
    follow(&claim, &found, ticks, &next);
    vxs_verdict verdict = found.error <= tolerance * tolerance ? VXS_VERDICT_ACCEPTED : found.verdict;
    verdict = is_in_reach ? verdict : VXS_VERDICT_TOO_FAST;
    *ruling = (vxs_ruling){vxsi_point_from_position(&query->view.grid, found.at), reasons[verdict], verdict};
    *tracker = next;
    return VXS_OK;
}
