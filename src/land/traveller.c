// A character over the patches. Two patches round the same ground to different cells, so their floors differ by a
// little. Once another anchor is clearly nearer, the body goes over at the first spot where they agree, and grows less
// particular the further it comes. Only at the edge of its patch must it take what there is, or wait.
#include "base/status.h"
#include "land/land.h"

#include <math.h>

// All in metres.
static const double hysteresis = 4;      ///< By so much another anchor must be nearer.
static const double heartland = 16;      ///< Within so far of its anchor, none can be.
static const double rim = 2;             ///< It keeps so far from the edge of its patch, besides its radius.
static const double outskirts = 10;      ///< A path that ends so near that edge is the last in that patch.
static const double least_bump = 0.0051; ///< What it accepts at once,
static const double bump_gain = 0.004;   ///< and how much more for each metre that the other anchor is nearer still.
static const double pace_most = 7;       ///< In a tick.
static const double ask_radius = 4;
static const double easing = 0.2; ///< A second, of `lift`.

/// A chart, and the query that reads what is on it.
typedef struct footing {
    vxs_chart chart;
    vxs_query *query;
    uint32_t anchor;
    bool is_sky; ///< It has no patch.
} footing;

static footing footing_on(const vxsi_patch *patch) {
    vxs_query_use_instance(patch->edition->query, patch->edition->instance);
    return (footing){patch->chart, patch->edition->query, patch->anchor, false};
}

static footing footing_in_sky(const vxs_land *land, uint32_t anchor) {
    return (footing){vxs_planet_get_chart(land->planet, vxsi_anchor_direction(&land->lattice, anchor)), land->sky,
                     anchor, true};
}

static footing footing_at(const vxs_land *land, uint32_t anchor) {
    const vxsi_patch *patch = vxsi_land_ready(land, anchor);
    return patch ? footing_on(patch) : footing_in_sky(land, anchor);
}

/// Near a chart's own elevation, the one at the point need not be worked out.
static bool is_aloft(const vxs_land *land, const vxs_chart *chart, vxs_point at) {
    return vxsi_point_length(at) > chart->plane + VXSI_SKY_HEIGHT / 2.0 && vxsi_land_clearance(land, at) > 0;
}

static bool is_within_rim(const vxs_profile *profile, vxs_point on_chart) {
    return vxsi_patch_margin(on_chart) > rim + (double)profile->radius * profile->grid.plan_unit;
}

/// Whether a patch is known to lack a piece, or an edit at a point of its chart.
static bool is_stale_at(const vxs_land *land, const vxsi_patch *patch, vxs_point at) {
    const double cell = land->grid->view.grid.cell;
    return vxsi_patch_lacks_pieces(land, patch) ||
           vxsi_extent_holds(vxsi_extent_join(patch->changed, patch->missing), (int32_t)floor(at.x / cell),
                             (int32_t)floor(at.z / cell));
}

/// Works out all that follows from its character.
static void describe(const footing *on, const vxs_profile *profile, vxs_traveller *traveller) {
    const vxs_character *character = &traveller->character;
    vxs_footing under = {0};
    vxs_character_get_footing(on->query, profile, character, &under, NULL, 0);
    under.drawn.y += traveller->lift;
    const vxs_point speeds = {(double)character->velocity[0] + character->push[0], character->velocity[1],
                              (double)character->velocity[2] + character->push[1]};
    traveller->anchor = on->anchor;
    traveller->at = vxs_chart_to_planet(&on->chart, vxs_character_get_point(profile, character));
    traveller->drawn = vxs_chart_to_planet(&on->chart, under.drawn);
    traveller->velocity =
        vxs_chart_turn_to_planet(&on->chart, traveller->at, vxsi_point_times(speeds, 1.0 / VXS_SPEED_ONE));
    traveller->depth = under.depth, traveller->material = under.material;
}

static void turn_speeds(const footing *from, const footing *to, vxs_point at, int32_t *x, int32_t *z) {
    const vxs_point turned =
        vxs_chart_turn_from_planet(&to->chart, at, vxs_chart_turn_to_planet(&from->chart, at, (vxs_point){*x, 0, *z}));
    *x = (int32_t)floor(turned.x + 0.5), *z = (int32_t)floor(turned.z + 0.5);
}

/// Puts it on another chart, unless its feet would have to move by more than `bump`.
static bool hand_over(const footing *from, const footing *to, const vxs_profile *profile, double bump,
                      vxs_traveller *traveller) {
    const vxs_character before = traveller->character;
    const vxs_point wanted = vxs_chart_from_planet(&to->chart, traveller->at);
    vxs_point at = {wanted.x, vxs_character_get_point(profile, &before).y, wanted.z};
    vxs_floor floor;
    const double step = profile->grid.cell + profile->walker.climb / profile->grid.steps;
    if (before.mode == VXS_MODE_WALKING &&
        vxs_floor_find_below(to->query, (vxs_point){at.x, at.y + step, at.z}, &floor) == VXS_OK &&
        floor.point.y >= at.y - step)
        at.y = floor.point.y;
    vxs_character placed;
    if (vxs_character_place(to->query, profile, at, &placed) != VXS_OK)
        return false;
    const bool loses_footing = before.mode == VXS_MODE_WALKING && placed.mode != VXS_MODE_WALKING;
    if ((loses_footing && isfinite(bump)) ||
        vxsi_point_distance(vxs_character_get_point(profile, &placed), wanted) > bump)
        return false;
    vxs_character *character = &traveller->character;
    character->x = placed.x, character->y = placed.y, character->z = placed.z;
    turn_speeds(from, to, traveller->at, &character->velocity[0], &character->velocity[2]);
    turn_speeds(from, to, traveller->at, &character->push[0], &character->push[1]);
    const double height = vxsi_point_length(traveller->drawn);
    describe(to, profile, traveller);
    traveller->lift += height - vxsi_point_length(traveller->drawn);
    describe(to, profile, traveller);
    return true;
}

/// Moves it to a better chart, if there is one and the time has come. `must`: it cannot go on where it is.
static void choose_footing(const vxs_land *land, const vxs_profile *profile, bool must, vxs_traveller *traveller,
                           footing *on) {
    const double own =
        land->lattice.radius * vxsi_point_distance(vxsi_point_unit(traveller->at), on->chart.tangents.up);
    if (own < heartland && !on->is_sky)
        return;
    double distance;
    const vxsi_patch *patch = vxsi_land_nearest(land, traveller->at, &distance);
    const vxs_point there = patch ? vxs_chart_from_planet(&patch->chart, traveller->at) : traveller->at;
    const double lead = own - distance - hysteresis;
    footing to = *on;
    if (patch && is_within_rim(profile, there) && (must || lead > 0))
        to = footing_on(patch);
    // A patch that is stale there may be entered only where the floors bear each other out.
    const bool takes_any = must && patch && !is_stale_at(land, patch, there);
    if (to.anchor != on->anchor &&
        hand_over(on, &to, profile, takes_any ? INFINITY : least_bump + bump_gain * fmax(lead, 0), traveller))
        *on = to;
}

static void cut_speeds(int32_t *x, int32_t *z, double most) {
    const double speed = sqrt((double)*x * *x + (double)*z * *z);
    if (speed > most)
        *x = (int32_t)(*x * most / speed), *z = (int32_t)(*z * most / speed);
}

/// One tick on its chart. VXS_NOT_LOADED, with nothing changed, if that would take it where the chart has no ground.
static vxs_status advance(const vxs_land *land, const footing *on, const vxs_profile *profile, vxs_input input,
                          vxs_traveller *traveller, vxs_tick *tick) {
    vxs_character character = traveller->character;
    if (!on->is_sky) {
        const double most = pace_most * profile->tick_rate * VXS_SPEED_ONE;
        cut_speeds(&character.velocity[0], &character.velocity[2], most);
        cut_speeds(&character.push[0], &character.push[1], most);
        cut_speeds(&input.wish[0], &input.wish[2], most);
    }
    vxs_tick own;
    if (vxs_character_step(on->query, profile, &character, input, NULL, 0, &own) != VXS_OK)
        return VXS_INVALID;
    const vxs_point at = vxs_chart_to_planet(&on->chart, own.point);
    if (on->is_sky ? !(vxsi_land_clearance(land, at) > 0) : !is_within_rim(profile, own.point))
        return VXS_NOT_LOADED;
    traveller->character = character;
    traveller->lift -= fmin(fmax(traveller->lift, -easing / profile->tick_rate), easing / profile->tick_rate);
    describe(on, profile, traveller);
    if (tick)
        *tick = (vxs_tick){at, own.impact, own.events};
    return VXS_OK;
}

static vxs_status check(const vxs_land *land, const vxs_profile *profile, const vxs_traveller *traveller,
                        vxs_error *error) {
    if (!vxsi_grids_agree(&profile->grid, &land->grid->view.grid))
        return vxsi_fail(error, VXS_INVALID, "the profile must be made for vxs_land_get_grid");
    if (!isfinite(vxsi_point_length(traveller->at) + vxsi_point_length(traveller->velocity)) ||
        (traveller->anchor && !vxsi_anchor_is_sound(&land->lattice, traveller->anchor)))
        return vxsi_fail(error, VXS_INVALID, "the traveller is at no finite point, or belongs to another land");
    return VXS_OK;
}

/// Asks for the ground round it and ahead of it.
static bool ask(vxs_land *land, vxs_traveller *traveller, bool waits) {
    if (!waits && vxsi_is_recent(land, traveller->asked, VXSI_ASK_PERIOD))
        return true;
    const double patience = fmin(fmax(traveller->patience, 0), 60);
    if (!vxsi_land_want(land, &(vxs_need){traveller->at, traveller->velocity, ask_radius, false}, patience))
        return false;
    // One that waits may be just short of the sky's end, or of the edge of its patch.
    if (waits &&
        !vxsi_land_want_anchor(land, vxsi_anchor_nearest(&land->lattice, traveller->at, NULL), patience, false))
        return false;
    if (vxsi_land_ready(land, traveller->anchor) && vxsi_land_clearance(land, traveller->at) <= 0 &&
        !vxsi_land_want_anchor(land, traveller->anchor, patience, false))
        return false;
    traveller->asked = land->updates;
    return true;
}

static vxs_status conclude(vxs_land *land, vxs_traveller *traveller, vxs_status status, vxs_error *error) {
    if (status == VXS_INVALID)
        return vxsi_fail(error, status,
                         "the traveller is too far above or below the ground, or its path is not finite");
    // A step that has been taken stands. The next asks again.
    if (status == VXS_NO_MEMORY || (!ask(land, traveller, status == VXS_NOT_LOADED) && status == VXS_NOT_LOADED))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return status == VXS_NOT_LOADED ? vxsi_fail(error, status, "the ground there is not made yet") : status;
}

static bool put(const footing *on, const vxs_profile *profile, vxs_point at, vxs_traveller *traveller) {
    if (vxs_character_place(on->query, profile, at, &traveller->character) != VXS_OK)
        return false;
    describe(on, profile, traveller);
    return true;
}

bool vxsi_traveller_put(const vxs_land *land, const vxs_profile *profile, uint32_t anchor, vxs_point at,
                        vxs_traveller *traveller) {
    const footing on = footing_at(land, anchor);
    return put(&on, profile, at, traveller);
}

static vxs_status settle(vxs_land *land, const vxs_profile *profile, vxs_traveller *traveller) {
    vxsi_land_take_up_edits(land);
    if (!vxsi_land_adopt(land))
        return VXS_NO_MEMORY;
    const vxsi_patch *patch = vxsi_land_nearest(land, traveller->at, NULL);
    const vxs_point there = patch ? vxs_chart_from_planet(&patch->chart, traveller->at) : traveller->at;
    const bool has_patch = patch && is_within_rim(profile, there) && !is_stale_at(land, patch, there);
    if (!has_patch && !(vxsi_land_clearance(land, traveller->at) > 0))
        return VXS_NOT_LOADED;
    const footing on =
        has_patch ? footing_on(patch) : footing_in_sky(land, vxsi_anchor_nearest(&land->lattice, traveller->at, NULL));
    return put(&on, profile, vxs_chart_from_planet(&on.chart, traveller->at), traveller) ? VXS_OK : VXS_INVALID;
}

vxs_status vxs_traveller_place(vxs_land *land, const vxs_profile *profile, vxs_point at, vxs_traveller *traveller,
                               vxs_error *error) {
    vxs_traveller placed = {.at = at, .drawn = at};
    vxs_status status = check(land, profile, &placed, error);
    if (status == VXS_OK)
        status = conclude(land, &placed, settle(land, profile, &placed), error);
    if (status == VXS_OK || status == VXS_NOT_LOADED)
        *traveller = placed;
    return status;
}

static vxs_status step_toward(const vxs_land *land, const footing *on, const vxs_profile *profile, vxs_point wish,
                              uint32_t buttons, vxs_traveller *traveller, vxs_tick *tick) {
    const vxs_point turned = vxs_chart_turn_from_planet(&on->chart, traveller->at, wish);
    return advance(land, on, profile, vxs_input_make(profile, turned, buttons), traveller, tick);
}

vxs_status vxs_traveller_step(vxs_land *land, const vxs_profile *profile, vxs_traveller *traveller, vxs_point wish,
                              uint32_t buttons, vxs_tick *tick, vxs_error *error) {
    vxs_status status = check(land, profile, traveller, error);
    if (status != VXS_OK)
        return status;
    if (tick)
        *tick = (vxs_tick){.point = traveller->at};
    if (!traveller->anchor && (status = settle(land, profile, traveller)) != VXS_OK)
        return conclude(land, traveller, status, error);
    footing on = footing_at(land, traveller->anchor);
    if (is_aloft(land, &on.chart, traveller->at)) {
        const footing sky = footing_in_sky(land, vxsi_anchor_nearest(&land->lattice, traveller->at, NULL));
        if (sky.anchor != on.anchor && !hand_over(&on, &sky, profile, INFINITY, traveller))
            return conclude(land, traveller, VXS_INVALID, error);
        status = step_toward(land, &sky, profile, wish, buttons, traveller, tick);
        if (status != VXS_NOT_LOADED)
            return conclude(land, traveller, status, error);
        on = footing_at(land, traveller->anchor);
    }
    choose_footing(land, profile, on.is_sky, traveller, &on);
    status = step_toward(land, &on, profile, wish, buttons, traveller, tick);
    if (status == VXS_NOT_LOADED && !on.is_sky) {
        choose_footing(land, profile, true, traveller, &on);
        status = step_toward(land, &on, profile, wish, buttons, traveller, tick);
    }
    return conclude(land, traveller, status, error);
}

vxs_status vxs_traveller_follow(vxs_land *land, const vxs_profile *profile, vxs_traveller *traveller,
                                const vxs_path *path, uint32_t *next, vxs_error *error) {
    vxs_status status = check(land, profile, traveller, error);
    if (status != VXS_OK)
        return status;
    if (!traveller->anchor)
        return vxsi_fail(error, VXS_INVALID, "the traveller has not been placed yet, so it has no path");
    footing on = footing_at(land, traveller->anchor);
    if (on.is_sky)
        return conclude(land, traveller, VXS_NOT_LOADED, error);
    vxs_input input;
    uint32_t ahead = *next;
    status = vxs_character_steer(profile, &traveller->character, path->points, path->legs, path->count, &ahead, &input);
    if (status == VXS_OK || status == VXS_AT_LINK)
        status = advance(land, &on, profile, input, traveller, NULL) == VXS_OK ? status : VXS_UNREACHABLE;
    *next = status == VXS_INVALID ? *next : ahead;
    if (status == VXS_OK && ahead == path->count)
        choose_footing(land, profile,
                       vxsi_patch_margin(vxs_character_get_point(profile, &traveller->character)) < outskirts,
                       traveller, &on);
    if (status == VXS_UNREACHABLE)
        return vxsi_fail(error, status, "the path runs along the very edge of its patch");
    return conclude(land, traveller, status == VXS_OK && ahead < path->count ? VXS_IN_PROGRESS : status, error);
}
