// Following a path: which point to head for, and the legs that are no walks.
#include "actor/crowd.h"

static vxsi_position position_of(const vxs_crowd *crowd, vxs_point point) {
    vxsi_position position = {0};
    vxsi_position_from_point(&crowd->kinds->profile.grid, point, &position);
    return position;
}

/// Whether it may be begun from anywhere near its first point.
static bool is_walked(vxs_leg leg) {
    return leg.kind != VXS_LEG_JUMP && leg.kind != VXS_LEG_LINK;
}

void vxsi_follow_anew(vxs_crowd *crowd, vxsi_actor *actor) {
    actor->is_exact = true;
    if (!vxsi_actor_awaits_path(crowd, actor))
        vxsi_plan_ask(crowd, actor);
}

void vxsi_follow_end(vxs_crowd *crowd, vxsi_actor *actor) {
    const bool is_complete = vxsi_errand_of(crowd, actor)->status == VXS_OK;
    actor->aim = vxsi_actor_feet(actor);
    actor->beyond = 0;
    actor->onward = (vxsi_vector){0, 0};
    actor->held = actor->calm = actor->rubs = 0;
    if (actor->order != VXSI_SEEK || vxsi_actor_awaits_path(crowd, actor)) {
        actor->phase = VXSI_UNPLANNED;
        return;
    }
    actor->is_home = true;
    actor->phase = is_complete ? VXSI_ARRIVED_NOW : VXSI_GIVEN_UP;
    actor->news |= is_complete ? VXS_NEWS_ARRIVED : VXS_NEWS_NO_ROUTE;
}

/// Leaves `beyond` and the phase to the caller.
static void take_aim(const vxs_crowd *crowd, vxsi_actor *actor, uint32_t next) {
    vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxs_path *path = &errand->path;
    errand->next = next;
    actor->aim = position_of(crowd, path->points[next]);
    actor->is_last_leg = next + 1 == path->count;
    actor->leg = (uint8_t)path->legs[next - 1].kind;
    // A corner that is cut by a ledge may lead down to another place.
    actor->is_exact |= actor->leg == VXS_LEG_DROP || path->legs[next].kind == VXS_LEG_DROP;
    actor->onward = (vxsi_vector){0, 0};
    actor->rubs = 0;
    if (!actor->is_last_leg && is_walked(path->legs[next])) {
        const vxsi_vector leg = vxsi_vector_between(actor->aim, position_of(crowd, path->points[next + 1]));
        actor->onward = vxsi_times(leg, 1 / vxsi_fmaxf(vxsi_norm(leg), 1));
    }
}

void vxsi_follow_from(vxs_crowd *crowd, vxsi_actor *actor, uint32_t next) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    if (next >= errand->path.count || actor->order != VXSI_SEEK) {
        vxsi_follow_end(crowd, actor);
        return;
    }
    const vxsi_position before = actor->aim;
    take_aim(crowd, actor, next);
    actor->beyond =
        actor->is_last_leg ? 0 : vxsi_fmaxf(actor->beyond - vxsi_norm(vxsi_vector_between(before, actor->aim)), 0);
    actor->phase = VXSI_WALKING;
    if (actor->leg == VXS_LEG_JUMP) {
        actor->phase = VXSI_LEAPING;
        actor->body.velocity[0] = actor->body.velocity[2] = 0; // It was proved from rest.
    } else if (actor->leg == VXS_LEG_LINK) {
        actor->phase = errand->link_speed > 0 ? VXSI_CARRIED : VXSI_WAITING;
        actor->news |= VXS_NEWS_AT_LINK;
    }
}

void vxsi_follow_begin(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxs_path *path = &vxsi_errand_of(crowd, actor)->path;
    vxsi_position at = actor->aim = position_of(crowd, path->points[0]);
    actor->beyond = 0;
    if (!is_walked(path->legs[0]) && !vxsi_is_zero(vxsi_vector_between(vxsi_actor_feet(actor), at))) {
        actor->phase = VXSI_UNPLANNED; // It has left that spot during the search.
        vxsi_plan_ask(crowd, actor);
        return;
    }
    for (uint32_t index = 1; index < path->count; index++) {
        const vxsi_position next = position_of(crowd, path->points[index]);
        actor->beyond += vxsi_norm(vxsi_vector_between(at, next));
        at = next;
    }
    vxsi_follow_from(crowd, actor, 1);
}

static bool is_level_with_aim(const vxsi_actor *actor, const vxsi_kind *kind) {
    return vxsi_abs64(actor->body.y - actor->aim.y) <= (int64_t)kind->profile.walker.height * VXSI_STEP_UNITS / 2;
}

/// A turn is passed from close by, once the actor is beyond it or on its outer side of the next leg.
static bool has_rounded(const vxs_crowd *crowd, const vxsi_actor *actor, vxsi_vector to_aim) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxsi_vector leg = vxsi_vector_between(position_of(crowd, errand->path.points[errand->next - 1]), actor->aim);
    const float turn = vxsi_cross(leg, actor->onward);
    const bool is_outside = vxsi_cross(actor->onward, to_aim) * turn >= 0;
    return is_outside || (vxsi_dot(to_aim, actor->onward) < 0 && vxsi_dot(to_aim, leg) < 0);
}

bool vxsi_follow_is_on_line(const vxs_crowd *crowd, const vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxsi_position from = position_of(crowd, errand->path.points[errand->next - 1]);
    const double x = (double)(actor->aim.x - from.x), z = (double)(actor->aim.z - from.z);
    const double aside = x * (double)(actor->body.z - from.z) - z * (double)(actor->body.x - from.x);
    return aside * aside <= VXSI_INSET * VXSI_INSET * (x * x + z * z);
}

/// How far an actor looks along its way for walls.
static float wall_sight(const vxsi_kind *kind) {
    return 8 * VXSI_CELL_UNITS + 4 * kind->gait.radius;
}

/// Whether the actor could walk straight toward a point with no drop, as far as it looks. Only a search knows that of
/// water and of excluded floors.
static bool is_open(const vxs_crowd *crowd, const vxsi_actor *actor, vxsi_position to) {
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    const vxsi_walker *walker = &kind->wary.walker;
    const vxsi_position from = vxsi_actor_feet(actor);
    const vxsi_vector way = vxsi_cut(vxsi_vector_between(from, to), wall_sight(kind));
    const vxsi_spot end = {from.x + vxsi_whole_units(way.x), from.z + vxsi_whole_units(way.z)};
    vxsi_floor floor;
    return actor->leg != VXS_LEG_SWIM && !actor->has_exclusions &&
           vxsi_floor_near(&crowd->query->view, walker, from, &floor) &&
           vxsi_walk(&crowd->query->view, walker, (vxsi_spot){from.x, from.z}, end, &floor);
}

/// A jump or a link that may no longer hold is not begun.
static bool may_leave_floor(const vxs_crowd *crowd, const vxsi_actor *actor) {
    return !vxsi_actor_awaits_path(crowd, actor) && vxsi_errand_of(crowd, actor)->checked == crowd->edits;
}

/// For an actor that is near its aim.
static bool has_passed(vxs_crowd *crowd, vxsi_actor *actor, vxsi_vector to_aim, float left) {
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    if (actor->body.mode == VXS_MODE_FALLING)
        return false;
    if (!is_level_with_aim(actor, kind)) {
        if (left == 0 || (left < actor->pace && !actor->is_exact && vxsi_dot(to_aim, actor->move) < 0))
            vxsi_follow_anew(crowd, actor); // It has come to another storey.
        return false;
    }
    if (vxsi_is_zero(actor->onward)) {
        const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
        return left == 0 &&
               (actor->is_last_leg || is_walked(errand->path.legs[errand->next]) || may_leave_floor(crowd, actor));
    }
    if (left == 0 || !actor->is_exact)
        return left == 0 || has_rounded(crowd, actor, to_aim);
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    return actor->held && is_open(crowd, actor, position_of(crowd, errand->path.points[errand->next + 1]));
}

vxsi_vector vxsi_follow_wish(vxs_crowd *crowd, vxsi_actor *actor, float *left) {
    const vxsi_gait *gait = &crowd->kinds[actor->kind].gait;
    const float close = 2 * actor->pace + 4 * gait->radius;
    vxsi_vector to_aim = vxsi_vector_between(vxsi_actor_feet(actor), actor->aim);
    while ((*left = vxsi_norm(to_aim)) <= close && has_passed(crowd, actor, to_aim, *left)) {
        actor->is_exact &= actor->held || actor->calm < vxsi_ticks_in(crowd, 10);
        vxsi_follow_from(crowd, actor, vxsi_errand_of(crowd, actor)->next + 1);
        if (actor->phase != VXSI_WALKING)
            return (vxsi_vector){0, 0};
        to_aim = vxsi_vector_between(vxsi_actor_feet(actor), actor->aim);
    }
    if (*left == 0)
        return to_aim;
    float pace = vxsi_actor_pace(actor, gait);
    if (actor->is_last_leg && pace * pace > gait->acceleration * *left)
        pace = __builtin_sqrtf(gait->acceleration * *left);
    if (actor->is_exact || vxsi_is_zero(actor->onward))
        pace = vxsi_fminf(pace, *left);
    return vxsi_times(to_aim, pace / *left);
}

void vxsi_follow_mend(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    if (vxsi_actor_awaits_path(crowd, actor) || is_open(crowd, actor, actor->aim))
        return;
    actor->is_exact = true;
    const vxsi_position behind = position_of(crowd, errand->path.points[errand->next - 1]);
    const float distance = vxsi_norm(vxsi_vector_between(vxsi_actor_feet(actor), behind));
    if (errand->next > 1 && is_walked(errand->path.legs[errand->next - 2]) && errand->checked == crowd->edits &&
        distance > 0 && distance < wall_sight(&crowd->kinds[actor->kind]) && actor->leg == VXS_LEG_WALK &&
        is_open(crowd, actor, behind)) {
        actor->beyond += vxsi_norm(vxsi_vector_between(behind, actor->aim));
        take_aim(crowd, actor, errand->next - 1);
    } else {
        vxsi_plan_ask(crowd, actor);
    }
}

static void carry(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxs_profile *profile = &crowd->kinds[actor->kind].profile;
    const vxs_point at = vxs_character_get_point(profile, &actor->body), end = errand->path.points[errand->next];
    const vxs_point way = {end.x - at.x, end.y - at.y, end.z - at.z};
    const double length = __builtin_sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const double least = VXSI_LEAST_PACE * (profile->grid.plan_unit + profile->grid.rise_unit);
    const double pace = errand->link_speed / crowd->tick_rate + least;
    if (pace < length && errand->link_speed > 0) {
        const double share = pace / length;
        const vxsi_position to =
            position_of(crowd, (vxs_point){at.x + way.x * share, at.y + way.y * share, at.z + way.z * share});
        actor->body = (vxs_character){to.x, to.y, to.z, .mode = VXS_MODE_FLYING};
    } else if (vxs_character_place(crowd->query, profile, end, &actor->body) == VXS_OK) {
        vxsi_follow_from(crowd, actor, errand->next + 1);
    }
}

/// What is left of a jump once it is down is a walk.
static void land(vxs_crowd *crowd, vxsi_actor *actor) {
    actor->phase = VXSI_WALKING;
    actor->leg = actor->body.mode == VXS_MODE_SWIMMING ? VXS_LEG_SWIM : VXS_LEG_WALK;
    if (actor->order != VXSI_SEEK)
        vxsi_follow_end(crowd, actor);
    else if (actor->leg == VXS_LEG_WALK && !is_level_with_aim(actor, &crowd->kinds[actor->kind]))
        vxsi_follow_anew(crowd, actor);
}

uint32_t vxsi_follow_leg(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxs_profile *profile = &crowd->kinds[actor->kind].profile;
    vxs_input input = {.buttons = actor->body.mode == VXS_MODE_SWIMMING ? 0 : VXS_BUTTON_CAREFUL};
    vxs_tick tick = {0};
    if (actor->phase == VXSI_CARRIED) {
        carry(crowd, actor);
        return 0;
    }
    uint32_t next = errand->next;
    if (actor->phase == VXSI_LEAPING)
        vxs_character_steer(profile, &actor->body, errand->path.points, errand->path.legs, next + 1, &next, &input);
    vxs_character_step(crowd->query, profile, &actor->body, input, NULL, 0, &tick);
    if (actor->phase == VXSI_LEAPING && actor->body.mode != VXS_MODE_FALLING) {
        land(crowd, actor);
    } else if (actor->phase == VXSI_WAITING &&
               vxsi_norm(vxsi_vector_between(vxsi_actor_feet(actor),
                                             position_of(crowd, errand->path.points[next - 1]))) > VXSI_CELL_UNITS) {
        actor->phase = VXSI_UNPLANNED; // It was knocked away from the link.
        if (actor->order == VXSI_SEEK)
            vxsi_plan_ask(crowd, actor);
    }
    return tick.events;
}
