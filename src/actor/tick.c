// One tick of a crowd. Actors move one after the other, each clear of where the others are by then.
#include "actor/crowd.h"
#include "actor/neighbours.h"
#include "base/status.h"

enum { RETRY_TENTHS = 10 };

VXSI_INLINE bool takes_room(const vxsi_actor *actor) {
    return actor->is_live && !(actor->flags & VXS_ACTOR_GHOST) && actor->phase != VXSI_CARRIED;
}

VXSI_INLINE void write_seat(const vxs_crowd *crowd, const vxsi_actor *actor) {
    const vxsi_throng *throng = &crowd->throng;
    const int32_t bottom = (int32_t)(actor->body.y >> VXSI_STEP_BITS);
    throng->x[actor->seat] = (uint32_t)actor->body.x;
    throng->z[actor->seat] = (uint32_t)actor->body.z;
    throng->bottom[actor->seat] = bottom;
    throng->top[actor->seat] = bottom + crowd->kinds[actor->kind].profile.walker.height;
    throng->move_x[actor->seat] = actor->move.x;
    throng->move_z[actor->seat] = actor->move.z;
}

static void seat_actors(vxs_crowd *crowd) {
    vxsi_throng *throng = &crowd->throng;
    vxsi_actor *const end = crowd->actors + crowd->used;
    float radius = 0, pace = 0, sight = 0;
    for (const vxsi_kind *kind = crowd->kinds; kind < crowd->kinds + crowd->kind_count; kind++) {
        radius = vxsi_fmaxf(radius, kind->gait.radius + kind->gait.margin);
        pace = vxsi_fmaxf(pace, kind->gait.pace);
        sight = vxsi_fmaxf(sight, kind->gait.pace * kind->gait.horizon);
    }
    crowd->top_pace = pace;
    crowd->least_sight = 2 * radius + 3.25F * pace;
    const float side = vxsi_fminf(vxsi_fmaxf(crowd->least_sight, sight / 2), 1 << 29);
    vxsi_throng_clear(throng, crowd->words, crowd->used, vxsi_bit_width((uint32_t)(0.7F * side) | VXSI_CELL_UNITS));
    for (vxsi_actor *actor = crowd->actors; actor < end; actor++)
        actor->seat = takes_room(actor) ? vxsi_throng_count(throng, actor->body.x, actor->body.z) : VXSI_NO_SEAT;
    vxsi_throng_sum(throng);
    for (vxsi_actor *actor = crowd->actors; actor < end; actor++) {
        if (VXSI_UNLIKELY(actor->flags & VXS_ACTOR_PUPPET))
            actor->press = actor->move =
                actor->order == VXSI_DRIVE ? vxsi_errand_of(crowd, actor)->drive : (vxsi_vector){0, 0};
        if (actor->seat == VXSI_NO_SEAT)
            continue;
        actor->seat = vxsi_throng_seat(throng, actor->seat);
        throng->slots[actor->seat] = (uint32_t)(actor - crowd->actors);
        throng->radius[actor->seat] = crowd->kinds[actor->kind].gait.radius;
        write_seat(crowd, actor);
    }
}

/// For an actor that follows no path. One that has ended its path goes back to that spot, while it can.
static vxsi_vector other_wish(vxs_crowd *crowd, vxsi_actor *actor, float *left) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    *left = __builtin_inff();
    if (actor->order == VXSI_DRIVE)
        return vxsi_cut(errand->drive, vxsi_actor_pace(actor, &crowd->kinds[actor->kind].gait));
    if (actor->order != VXSI_SEEK || actor->phase == VXSI_UNPLANNED)
        return (vxsi_vector){0, 0};
    if (actor->phase == VXSI_GIVEN_UP && errand->checked != crowd->edits && !vxsi_actor_awaits_path(crowd, actor) &&
        crowd->now - errand->planned >= vxsi_ticks_in(crowd, RETRY_TENTHS))
        vxsi_plan_ask(crowd, actor);
    const vxsi_vector to_aim = vxsi_vector_between(vxsi_actor_feet(actor), actor->aim);
    *left = vxsi_norm(to_aim);
    return vxsi_cut(to_aim, actor->pace / 2);
}

/// Compares the move that an actor has made with its wish.
VXSI_INLINE void reckon(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome, float left) {
    const float wanted = vxsi_dot(actor->wish, actor->wish), gained = vxsi_dot(actor->move, actor->wish);
    const bool rubs = actor->body.contacts & VXS_CONTACT_WALL && 4 * gained < 3 * wanted;
    const bool is_hindered = rubs || (2 * gained < wanted && !outcome.is_alone);
    if (actor->phase != VXSI_WALKING && actor->order != VXSI_DRIVE) {
        if (!outcome.is_waiting && ((rubs && 8 * gained < wanted) || (is_hindered && outcome.is_crowded_out)))
            vxsi_headway_give_up(crowd, actor, left);
        actor->held = 0;
        return;
    }
    actor->calm = is_hindered || outcome.is_huddled ? 0 : actor->calm + (actor->calm < UINT16_MAX);
    actor->is_home &= actor->calm < 4;
    if (actor->held || !actor->calm)
        vxsi_headway_hold(crowd, actor, outcome, left, rubs);
    else if (VXSI_UNLIKELY((actor->calm == crowd->tick_rate) | (actor->calm >= 3 * crowd->tick_rate)))
        vxsi_headway_check(crowd, actor, left + actor->beyond);
}

/// Returns the step's events.
VXSI_INLINE uint32_t act(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_position from = vxsi_actor_feet(actor);
    float left = 0;
    crowd->query->view.factions = actor->factions;
    if (VXSI_LIKELY(actor->phase == VXSI_WALKING))
        actor->wish = vxsi_follow_wish(crowd, actor, &left);
    if (VXSI_UNLIKELY(actor->phase > VXSI_WALKING)) {
        const uint32_t events = vxsi_follow_leg(crowd, actor);
        actor->wish = actor->swerve = (vxsi_vector){0, 0};
        actor->press = actor->move =
            vxsi_cut(vxsi_vector_between(from, vxsi_actor_feet(actor)), 2 * crowd->least_sight);
        actor->lent_rank = actor->held = actor->forbearance = 0;
        actor->girth = 1;
        actor->swell = 0;
        actor->is_settled = false;
        return events;
    }
    if (actor->phase != VXSI_WALKING)
        actor->wish = other_wish(crowd, actor, &left);
    const vxsi_outcome outcome = vxsi_jostle(crowd, actor, left);
    const uint32_t events = vxsi_actor_step(crowd, actor, outcome);
    actor->move = vxsi_vector_between(from, vxsi_actor_feet(actor));
    reckon(crowd, actor, outcome, left);
    return events;
}

vxs_status vxs_crowd_tick(vxs_crowd *crowd, const vxs_crowd_event **events, uint32_t *count, vxs_error *error) {
    if (events)
        *events = NULL;
    if (count)
        *count = 0;
    crowd->events.count = 0;
    if (!vxsi_array_reserve(&crowd->allocator, &crowd->events, crowd->live) || !vxsi_crowd_plan(crowd))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (crowd->used)
        seat_actors(crowd);
    for (uint32_t slot = 0; slot < crowd->used; slot++) {
        vxsi_actor *actor = &crowd->actors[slot];
        const vxsi_errand *errand = &crowd->errands[slot];
        if (!actor->is_live)
            continue;
        const uint32_t stepped = actor->flags & VXS_ACTOR_PUPPET ? 0 : act(crowd, actor);
        if (actor->seat != VXSI_NO_SEAT)
            write_seat(crowd, actor);
        vxsi_member *member =
            actor->has_body && crowd->neighbours ? vxsi_member_find(crowd->neighbours, errand->body, NULL) : NULL;
        if (member)
            vxsi_member_move(crowd->neighbours, member, vxsi_actor_feet(actor));
        if (VXSI_UNLIKELY(actor->news | stepped))
            crowd->events.items[crowd->events.count++] =
                (vxs_crowd_event){{slot, errand->generation}, errand->data, actor->news, stepped};
        actor->news = 0;
    }
    crowd->was_edited = false;
    crowd->now++;
    if (events)
        *events = crowd->events.items;
    if (count)
        *count = crowd->events.count;
    return VXS_OK;
}
