// What becomes of an actor that does not get on.
#include "actor/crowd.h"

enum {
    CALM_TENTHS = 5,    // After so long unhindered, it is no longer held up.
    RUB_TENTHS = 3,     // Between two looks at what a wall has done to its way.
    HUDDLE_TENTHS = 20, // For so long it tries to get nearer a target that others are on.
    STUCK_TENTHS = 50,
};

/// For an actor on its path that is or was held up: acts on a lack of headway. `rest` is what is left of the path.
static void mind_headway(vxs_crowd *crowd, vxsi_actor *actor, float rest, bool rubs) {
    if (rest < actor->best - crowd->kinds[actor->kind].gait.radius) {
        actor->best = rest;
        actor->forbearance = actor->girth < 1 ? actor->forbearance : VXSI_FULL_FORBEARANCE;
        actor->strain = actor->girth < 1 ? actor->strain / 4 * 3 : 0;
        actor->held = (uint32_t)vxsi_min64(actor->held, vxsi_ticks_in(crowd, 10));
    }
    if (actor->held % vxsi_ticks_in(crowd, STUCK_TENTHS) == 0) {
        actor->news |= VXS_NEWS_STUCK;
        actor->side = (int8_t)-actor->side;
        vxsi_follow_anew(crowd, actor);
    } else if (rubs && actor->rubs++ % vxsi_ticks_in(crowd, RUB_TENTHS) == 0) {
        vxsi_follow_mend(crowd, actor);
    }
}

/// Whether it has a range, and is outside it.
static bool is_out_of_range(const vxs_crowd *crowd, const vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxs_point at = vxs_character_get_point(&crowd->kinds->profile, &actor->body), to = errand->target;
    const double x = to.x - at.x, y = to.y - at.y, z = to.z - at.z, range = errand->options.range;
    return range > 0 && errand->status == VXS_OK && x * x + y * y + z * z > range * range;
}

/// For an actor that touches a huddle. It presses into a loose one for a while, or that would grow into a tail.
static bool is_near_enough(const vxs_crowd *crowd, const vxsi_actor *actor, vxsi_outcome outcome, float left) {
    return !is_out_of_range(crowd, actor) && (actor->held >= vxsi_ticks_in(crowd, HUDDLE_TENTHS) || outcome.is_barred ||
                                              vxsi_throng_is_packed(&crowd->throng, actor->aim, left));
}

void vxsi_headway_hold(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome, float left, bool rubs) {
    const float rest = left + actor->beyond;
    if (!actor->held++) {
        actor->since = crowd->now;
        actor->head = (uint8_t)(actor - crowd->actors);
        actor->best = rest;
        actor->strain = 0;
        actor->is_penned = false;
    }
    actor->is_penned |= actor->body.contacts & VXS_CONTACT_WALL;
    if (actor->calm >= vxsi_ticks_in(crowd, CALM_TENTHS) && (actor->order == VXSI_DRIVE || rest < actor->best)) {
        actor->held = 0;
    } else if (outcome.is_huddled && is_near_enough(crowd, actor, outcome, left)) {
        vxsi_follow_end(crowd, actor);
    } else if (actor->phase == VXSI_WALKING) {
        if (!outcome.is_pressing)
            actor->strain -= actor->strain < VXSI_FULL_STRAIN ? actor->strain : VXSI_FULL_STRAIN;
        else if (!actor->forbearance && actor->girth > 0)
            actor->strain += outcome.is_waiting || actor->calm ? 1 : VXSI_FULL_STRAIN;
        mind_headway(crowd, actor, rest, rubs);
    }
}

void vxsi_headway_check(vxs_crowd *crowd, vxsi_actor *actor, float rest) {
    if (actor->phase == VXSI_WALKING && actor->calm > crowd->tick_rate && rest > actor->best - 2 * actor->pace)
        vxsi_follow_anew(crowd, actor);
    actor->calm = (uint16_t)crowd->tick_rate;
    actor->best = rest;
}

void vxsi_headway_give_up(vxs_crowd *crowd, vxsi_actor *actor, float left) {
    actor->aim = vxsi_actor_feet(actor);
    if (actor->phase == VXSI_ARRIVED_NOW &&
        (left > 3 * crowd->kinds[actor->kind].gait.radius || is_out_of_range(crowd, actor))) {
        actor->phase = VXSI_UNPLANNED;
        vxsi_plan_ask(crowd, actor);
    }
}
