// The public calls for flights, and the passes that a task goes through.
#include "base/status.h"
#include "flight/flier.h"

/// A route that is within this share of the straight line is within it of the shortest.
static const double PROMISE = 1.25;

/// The search's own bound is a rough one, so a route must come closer to that.
static const double NEAR_BOUND = 1.12;

static const char *const NOT_LOADED = "a region that the flight needs is not loaded";

static vxs_status refuse(vxs_flight *flight, vxs_status status, const char *reason) {
    flight->reason = reason;
    return status;
}

static const char *set_task(vxs_flier *flier, vxs_point from, vxs_point to, const vxs_flight_options *options) {
    const vxsi_view *view = &flier->world->view;
    vxsi_flight_rule rule;
    vxsi_feet start, goal;
    const char *fault = vxsi_flight_rule_read(view, options, &rule);
    if (fault)
        return fault;
    if (!vxsi_feet_from_point(&view->grid, from, &start) || !vxsi_feet_from_point(&view->grid, to, &goal))
        return VXSI_BAD_POINT;
    flier->rule = rule;
    flier->grid = view->grid;
    flier->ends[VXSI_FROM] = start;
    flier->ends[VXSI_TO] = goal;
    flier->pass = VXSI_PASS_LINE;
    flier->visited = 0;
    return NULL;
}

vxs_status vxs_flight_begin(vxs_flier *flier, vxs_point from, vxs_point to, const vxs_flight_options *options,
                            vxs_error *error) {
    const char *fault = set_task(flier, from, to, options);
    return fault ? vxsi_fail(error, VXS_INVALID, "%s", fault) : VXS_OK;
}

void vxs_flight_cancel(vxs_flier *flier) {
    flier->pass = VXSI_PASS_NONE;
}

static bool is_clear(const vxsi_space *space, const vxsi_turns *turns) {
    for (size_t index = 1; index < turns->count; index++)
        if (!vxsi_way_is_clear(space, &turns->items[index - 1].feet, &turns->items[index].feet))
            return false;
    return true;
}

/// Brings the space up to date, and sends the task back to its start if what it has found no longer holds.
static void catch_up(vxs_flier *flier) {
    const uint64_t stamp = flier->space.stamp, key = flier->space.key;
    vxsi_space_make(flier->world, flier->overlay, &flier->rule, &flier->space);
    if (flier->space.stamp == stamp && !flier->is_new_world)
        return;
    flier->is_new_world = false;
    flier->atlas.era++;
    if (flier->pass != VXSI_PASS_LINE &&
        (flier->space.key != key || !vxsi_fronts_are_current(flier) || !is_clear(&flier->space, &flier->best)))
        flier->pass = VXSI_PASS_LINE;
}

/// Returns VXS_OK, or why the body cannot be at an end.
static vxs_status check_ends(const vxs_flier *flier, vxs_flight *flight) {
    static const char *const stuck[] = {"at the start, the body is not wholly in its medium",
                                        "at the goal, the body is not wholly in its medium"};
    for (int end = 0; end < VXSI_ENDS; end++) {
        const vxs_status status = vxsi_way_check(&flier->space, &flier->ends[end], &flier->ends[end], &flight->missing);
        if (status != VXS_OK)
            return refuse(flight, status, status == VXS_NOT_LOADED ? NOT_LOADED : stuck[end]);
    }
    return VXS_OK;
}

static vxs_status begin_pass(vxs_flier *flier, vxsi_pass pass) {
    flier->pass = pass;
    return vxsi_fronts_begin(flier);
}

/// Returns VXS_OK for the straight line, VXS_IN_PROGRESS for a search, or why there is no route.
static vxs_status try_line(vxs_flier *flier, vxs_flight *flight) {
    const vxsi_feet *from = &flier->ends[VXSI_FROM], *to = &flier->ends[VXSI_TO];
    flier->best.count = 0;
    flier->scale = 0;
    if (!vxsi_space_holds(&flier->space, from))
        return refuse(flight, VXS_UNREACHABLE, "at the start, the body is not within the world's bounds and the band");
    if (!vxsi_space_holds(&flier->space, to))
        return refuse(flight, VXS_UNREACHABLE, "at the goal, the body is not within the world's bounds and the band");
    if (vxsi_way_is_clear(&flier->space, from, to)) {
        const vxsi_turn_point line[] = {{.feet = *from}, {.feet = *to}};
        return vxsi_array_append(&flier->allocator, &flier->best, line, 2) ? VXS_OK : VXS_NO_MEMORY;
    }
    if (vxsi_atlas_bytes(&flier->atlas) > flier->cache_limit) {
        vxsi_atlas_release(&flier->atlas);
        vxsi_atlas_make(&flier->allocator, &flier->atlas);
    }
    const int64_t span =
        vxsi_max64(vxsi_abs64(to->at[VXSI_X] - from->at[VXSI_X]), vxsi_abs64(to->at[VXSI_Z] - from->at[VXSI_Z]));
    if (begin_pass(flier, vxsi_cell_of(span) >= VXSI_LONG_SPAN ? VXSI_PASS_COARSE : VXSI_PASS_FULL) == VXS_NO_MEMORY)
        return VXS_NO_MEMORY;
    // The body fits at an end that leads into a box.
    const bool has_boxes = flier->fronts[VXSI_FROM].heap.count && flier->fronts[VXSI_TO].heap.count;
    const vxs_status status = has_boxes ? VXS_OK : check_ends(flier, flight);
    return status == VXS_OK ? VXS_IN_PROGRESS : status;
}

/// Keeps the route of fronts that have met. Returns VXS_OK if it is good enough, and else begins the next pass.
static vxs_status take_route(vxs_flier *flier) {
    if (!vxsi_corridor_trace(flier) || !vxsi_route_smooth(flier))
        return VXS_NO_MEMORY;
    const double length = vxsi_turns_length(&flier->space, &flier->turns);
    if (!flier->best.count || length < vxsi_turns_length(&flier->space, &flier->best)) {
        const vxsi_turns longer = flier->best;
        flier->best = flier->turns;
        flier->turns = longer;
    }
    if (flier->pass == VXSI_PASS_CAREFUL || length <= PROMISE * flier->span)
        return VXS_OK;
    if (flier->pass < VXSI_PASS_FULL)
        return begin_pass(flier, VXSI_PASS_FULL);
    return length <= NEAR_BOUND * vxsi_fronts_bound(flier) ? VXS_OK : begin_pass(flier, VXSI_PASS_CAREFUL);
}

static vxs_status search(vxs_flier *flier, int64_t budget, vxs_flight *flight) {
    for (vxs_status status = VXS_IN_PROGRESS; status == VXS_IN_PROGRESS;) {
        status = vxsi_fronts_advance(flier, &budget);
        if (status == VXS_IN_PROGRESS)
            return status;
        if (status == VXS_OK)
            status = take_route(flier);
        else if (status == VXS_UNREACHABLE && flier->pass < VXSI_PASS_FULL)
            status = begin_pass(flier, flier->pass + 1);
        if (status == VXS_OK || status == VXS_NO_MEMORY)
            return status;
        if (status != VXS_IN_PROGRESS && flier->best.count)
            return VXS_OK;
        if (status == VXS_NOT_LOADED) {
            flight->missing = flier->missing;
            return refuse(flight, status, NOT_LOADED);
        }
        if (status != VXS_IN_PROGRESS)
            return refuse(flight, status,
                          status == VXS_TOO_LARGE ? "the search has reached its limit of 2 million boxes"
                                                  : "no way between the ends is wide and high enough for the body");
    }
    return VXS_IN_PROGRESS;
}

static vxs_status write_points(vxs_flier *flier, vxs_flight *flight) {
    if (!vxsi_array_reserve(&flier->allocator, &flier->points, flier->best.count))
        return VXS_NO_MEMORY;
    vxs_point *points = flier->points.items;
    for (size_t index = 0; index < flier->best.count; index++) {
        const int64_t *at = flier->best.items[index].feet.at;
        const vxs_point point = points[index] =
            vxsi_point_from_position(&flier->grid, (vxsi_position){at[VXSI_X], at[VXSI_Y], at[VXSI_Z]});
        const vxs_point last = points[index ? index - 1 : 0],
                        run = {point.x - last.x, point.y - last.y, point.z - last.z};
        flight->length += __builtin_sqrt(run.x * run.x + run.y * run.y + run.z * run.z);
    }
    flight->points = points;
    flight->count = (uint32_t)flier->best.count;
    flight->stamp = flier->space.stamp;
    return VXS_OK;
}

static vxs_status work(vxs_flier *flier, int64_t budget, vxs_flight *flight) {
    catch_up(flier);
    vxs_status status = flier->pass == VXSI_PASS_LINE ? try_line(flier, flight) : VXS_IN_PROGRESS;
    if (status == VXS_IN_PROGRESS)
        status = search(flier, budget, flight);
    flight->visited = flier->visited;
    if (status == VXS_IN_PROGRESS)
        return refuse(flight, status, "the budget is spent");
    flier->pass = VXSI_PASS_NONE;
    if (status == VXS_OK)
        status = write_points(flier, flight);
    return status == VXS_NO_MEMORY ? refuse(flight, status, "out of memory") : status;
}

vxs_status vxs_flight_resume(vxs_flier *flier, uint32_t budget, vxs_flight *flight) {
    *flight = (vxs_flight){0};
    if (flier->pass == VXSI_PASS_NONE)
        return refuse(flight, VXS_CANCELLED, "the flier has no task");
    if (!vxsi_grids_agree(&flier->grid, &flier->world->view.grid))
        return refuse(flight, VXS_INVALID, "the task was begun in a world with another grid");
    return work(flier, budget, flight);
}

vxs_status vxs_flight_find(vxs_flier *flier, vxs_point from, vxs_point to, const vxs_flight_options *options,
                           vxs_flight *flight) {
    *flight = (vxs_flight){0};
    const char *fault = set_task(flier, from, to, options);
    return fault ? refuse(flight, VXS_INVALID, fault) : work(flier, INT64_MAX, flight);
}

static vxs_status follow(const vxsi_space *space, vxs_flight *flight) {
    vxs_status verdict = VXS_OK;
    vxsi_feet last, next;
    for (uint32_t index = 0; index < flight->count; index++, last = next) {
        if (!vxsi_feet_from_point(&space->view.grid, flight->points[index], &next))
            return refuse(flight, VXS_INVALID, VXSI_BAD_POINT);
        if (!vxsi_space_holds(space, &next))
            return refuse(flight, VXS_UNREACHABLE, "the body leaves the world's bounds or the band");
        vxs_region missing;
        const vxs_status status = vxsi_way_check(space, index ? &last : &next, &next, &missing);
        if (status == VXS_UNREACHABLE)
            return refuse(flight, status, "the body leaves its medium");
        if (status == VXS_NOT_LOADED && verdict == VXS_OK) {
            flight->missing = missing;
            verdict = refuse(flight, status, NOT_LOADED);
        }
    }
    return verdict;
}

vxs_status vxs_flight_check(vxs_flier *flier, const vxs_flight_options *options, vxs_flight *flight) {
    vxsi_flight_rule rule;
    flight->reason = vxsi_flight_rule_read(&flier->world->view, options, &rule);
    if (flight->reason)
        return VXS_INVALID;
    if (!flight->count || !flight->points)
        return refuse(flight, VXS_INVALID, "the flight has no points");
    vxsi_space space;
    vxsi_space_make(flier->world, flier->overlay, &rule, &space);
    const vxs_status status = flight->stamp == space.stamp ? VXS_OK : follow(&space, flight);
    flight->stamp = status == VXS_OK ? space.stamp : 0;
    return status;
}
