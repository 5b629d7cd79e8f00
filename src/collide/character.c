// One tick of a character: its mode from where it is, then its velocity, then its move in plan, and then up or down.
#include "collide/slide.h"
#include "world/bounds.h"

typedef struct tick_work {
    const vxs_profile *profile;
    vxs_character state;
    vxsi_slider body;
    vxs_input input;
    int64_t depth; // Of water over the feet.
    uint32_t events;
    int32_t impact;
} tick_work;

VXSI_INLINE int32_t limited(int32_t speed) {
    return vxsi_min(vxsi_max(speed, -VXSI_SPEED_LIMIT), VXSI_SPEED_LIMIT);
}

void vxs_character_push(vxs_character *character, vxs_impulse impulse) {
    const bool was_dashing = character->dash_ticks;
    character->dash_ticks = (uint16_t)(impulse.ticks < UINT16_MAX ? impulse.ticks : UINT16_MAX);
    character->push[0] = limited(impulse.velocity[0]);
    character->push[1] = limited(impulse.velocity[2]);
    if (impulse.ticks || impulse.velocity[1] || was_dashing)
        character->velocity[1] = limited(impulse.velocity[1]);
}

/// Shortens a vector to `most`, if it is longer.
VXSI_INLINE void cut_to(int64_t vector[3], int64_t most) {
    const int64_t squared = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    if (squared <= most * most)
        return;
    const int64_t length = (int64_t)__builtin_sqrt((double)squared) + 1;
    for (int axis = 0; axis < 3; axis++)
        vector[axis] = vector[axis] * most / length;
}

/// Brings the velocity toward the wish, at up to `speed`. With `rises`, the upright part too.
VXSI_INLINE void accelerate(tick_work *work, int32_t speed, int32_t acceleration, bool rises) {
    int32_t *velocity = work->state.velocity;
    const int32_t *wish = work->input.wish;
    int64_t change[] = {limited(wish[0]), rises ? limited(wish[1]) : 0, limited(wish[2])};
    cut_to(change, speed);
    for (int axis = 0; axis < 3; axis++)
        change[axis] -= axis != 1 || rises ? velocity[axis] : 0;
    if (acceleration)
        cut_to(change, acceleration);
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] += (int32_t)change[axis];
}

VXSI_INLINE int64_t find_depth(const vxsi_view *view, const vxsi_pose *pose) {
    const vxsi_site site = vxsi_view_site(view, pose->place.x, pose->place.z);
    return site.image && vxsi_image_bounds(site.image, site.shift)->water ? vxsi_pose_find_depth(view, pose) : 0;
}

VXSI_INLINE bool swims(const tick_work *work) {
    return work->depth >= work->profile->swim_depth && work->profile->swim_speed && !work->body.is_careful;
}

/// The mode of a body that is not in flight or water, in a gap.
VXSI_INLINE vxs_mode mode_over(const tick_work *work, vxsi_gap gap) {
    const vxsi_walker *walker = work->body.walker;
    const int64_t height = work->body.pose.y - vxsi_units_of_steps(gap.top);
    if (work->state.velocity[1] > 0)
        return VXS_MODE_FALLING;
    if (vxsi_is_footing(work->body.view, walker, gap.traits))
        return height == 0 ? VXS_MODE_WALKING : VXS_MODE_FALLING;
    // A steep slope is a flight of cells, and a body that slips down it is mostly over them.
    const bool keeps_on = work->state.mode == VXS_MODE_SLIPPING && height <= vxsi_units_of_steps(walker->height);
    return height == 0 || keeps_on ? VXS_MODE_SLIPPING : VXS_MODE_FALLING;
}

VXSI_INLINE vxs_mode choose_mode(const tick_work *work, vxsi_gap gap) {
    if (work->profile->fly_speed && (work->input.buttons & VXS_BUTTON_FLY))
        return VXS_MODE_FLYING;
    // One that has jumped or been thrown from the water is not held back by it.
    const bool leaps = work->state.mode == VXS_MODE_FALLING && work->state.velocity[1] > 0;
    return swims(work) && !leaps ? VXS_MODE_SWIMMING : mode_over(work, gap);
}

VXSI_INLINE void change_mode(tick_work *work, vxs_mode mode, int32_t speed) {
    const vxs_mode before = work->state.mode;
    if (before == VXS_MODE_WALKING && (mode == VXS_MODE_FALLING || mode == VXS_MODE_SLIPPING))
        work->events |= VXS_EVENT_FELL;
    if ((before == VXS_MODE_FALLING || before == VXS_MODE_SLIPPING) && mode == VXS_MODE_WALKING) {
        work->events |= VXS_EVENT_LANDED;
        work->impact = vxsi_max(-speed, 0);
    }
    work->state.mode = (uint8_t)mode;
}

static void try_jump(tick_work *work) {
    if (!(work->input.buttons & VXS_BUTTON_JUMP) || !work->profile->jump_speed)
        return;
    work->state.velocity[1] = work->profile->jump_speed;
    work->state.mode = VXS_MODE_FALLING;
    work->events |= VXS_EVENT_JUMPED;
}

/// Downhill, and half of what the wish has across that. Where there is no downhill, it is as on a floor.
static void slip(tick_work *work) {
    const vxsi_spot down = vxsi_pose_find_downhill(work->body.view, work->body.walker, &work->body.pose);
    const int32_t speed = vxsi_walking_speed(work->profile, &work->state);
    const int64_t length = vxsi_whole_length(down.x, down.z);
    int32_t *wish = work->input.wish;
    if (length) {
        const int64_t across = (limited(wish[2]) * down.x - limited(wish[0]) * down.z) / length;
        const int64_t aside = vxsi_clamp64(across, -speed, speed) / 2;
        wish[0] = (int32_t)((down.x * speed - down.z * aside) / length);
        wish[2] = (int32_t)((down.z * speed + down.x * aside) / length);
    }
    accelerate(work, speed, work->profile->acceleration, false);
    if (!length &&
        work->body.pose.y == vxsi_lowest_feet(vxsi_pose_gap(work->body.view, work->body.walker, &work->body.pose)))
        try_jump(work);
}

/// With no wish up or down, it drifts to the surface.
static void swim(tick_work *work) {
    const vxs_profile *profile = work->profile;
    const bool floats = work->depth == profile->swim_depth;
    int32_t *rise = &work->input.wish[1];
    *rise = floats ? vxsi_min(*rise, 0) : *rise ? *rise : profile->swim_speed / 2;
    accelerate(work, profile->swim_speed, profile->acceleration, true);
    if (floats)
        try_jump(work);
}

VXSI_INLINE void choose_velocity(tick_work *work) {
    const vxs_profile *profile = work->profile;
    vxs_character *state = &work->state;
    const bool is_careful = work->body.is_careful;
    if (VXSI_UNLIKELY(state->dash_ticks)) {
        state->velocity[0] = state->velocity[2] = 0;
    } else if (VXSI_LIKELY(state->mode == VXS_MODE_WALKING)) {
        accelerate(work, vxsi_walking_speed(profile, state), is_careful ? 0 : profile->acceleration, false);
        try_jump(work);
    } else if (state->mode == VXS_MODE_FALLING) {
        accelerate(work, is_careful ? 0 : vxsi_walking_speed(profile, state),
                   is_careful ? 0 : profile->air_acceleration, false);
    } else if (state->mode == VXS_MODE_SLIPPING) {
        slip(work);
    } else if (state->mode == VXS_MODE_SWIMMING) {
        swim(work);
    } else {
        accelerate(work, profile->fly_speed, profile->acceleration, true);
    }
}

VXSI_INLINE void move_in_plan(tick_work *work, const vxs_body *others, uint32_t other_count) {
    const int64_t edge = vxsi_cell_start(VXSI_CELL_LIMIT - VXSI_SLIDE_SIGHT);
    vxs_character *state = &work->state;
    vxsi_slider *body = &work->body;
    const vxsi_position from = {body->at[0], body->pose.y, body->at[1]};
    int64_t move[2], to[2];
    for (int axis = 0; axis < 2; axis++)
        move[axis] = vxsi_scaled((int64_t)state->velocity[2 * axis] + state->push[axis], work->profile->plan_scale);
    bool meets_body = other_count && !vxsi_bodies_deflect(work->profile, from, others, other_count, move);
    for (int axis = 0; axis < 2; axis++) {
        to[axis] = vxsi_clamp64(body->at[axis] + move[axis], vxsi_min64(-edge, body->at[axis]),
                                vxsi_max64(edge, body->at[axis]));
        move[axis] = to[axis] - body->at[axis];
    }
    body->pose.stands = state->mode == VXS_MODE_WALKING;
    const vxsi_pose before = body->pose;
    const uint32_t logged = body->trail ? body->trail->log->count : 0;
    const uint32_t way = vxsi_slider_follow(body, move);
    if (VXSI_UNLIKELY(way != VXSI_ARRIVED))
        vxsi_slider_slide(body, way, (int64_t[]){to[0] - body->at[0], to[1] - body->at[1]});
    // One body, or a wall, may have turned it into another.
    if ((meets_body || body->met_wall) &&
        vxsi_bodies_are_entered(work->profile, from, others, other_count,
                                (int64_t[]){body->at[0] - from.x, body->at[1] - from.z})) {
        body->pose = before;
        body->at[0] = from.x;
        body->at[1] = from.z;
        meets_body = true;
        if (body->trail) {
            vxsi_slider_log(body);
            body->trail->log->count = logged;
        }
    }
    state->contacts = (uint8_t)((state->contacts & VXS_CONTACT_WATER) | (body->met_wall ? VXS_CONTACT_WALL : 0) |
                                (meets_body ? VXS_CONTACT_BODY : 0));
    for (int axis = 0; axis < 2; axis++)
        state->velocity[2 * axis] = body->is_stopped[axis] ? 0 : state->velocity[2 * axis];
}

/// For a body that is off its feet. Gives the gap that it ends in, and returns the speed that it had there.
static int32_t move_upright(tick_work *work, vxsi_gap *gap) {
    const vxs_profile *profile = work->profile;
    vxs_character *state = &work->state;
    vxsi_pose *pose = &work->body.pose;
    *gap = vxsi_pose_gap(work->body.view, work->body.walker, pose);
    const bool is_held = state->dash_ticks || state->mode >= VXS_MODE_SWIMMING;
    const int64_t rise =
        is_held ? vxsi_scaled(state->velocity[1], profile->rise_scale) : vxsi_fly_freely(profile, &state->velocity[1]);
    const int64_t lowest = vxsi_min64(vxsi_lowest_feet(*gap), pose->y);
    int64_t highest = vxsi_max64(vxsi_highest_feet(work->body.walker, *gap), pose->y);
    if (pose->y + rise > highest)
        work->events |= VXS_EVENT_BUMPED_HEAD;
    if (state->mode == VXS_MODE_SWIMMING && !state->dash_ticks) {
        const int64_t under = find_depth(work->body.view, pose) - profile->swim_depth;
        highest = vxsi_min64(highest, pose->y + vxsi_max64(under, 0));
    }
    const int32_t speed = state->velocity[1];
    const int64_t wanted = pose->y + rise;
    pose->y = vxsi_clamp64(wanted, lowest, highest);
    if (!state->dash_ticks && (wanted > highest ? speed > 0 : wanted <= lowest && speed < 0))
        state->velocity[1] = 0;
    return speed;
}

VXSI_INLINE void fade_push(tick_work *work) {
    vxs_character *state = &work->state;
    if (VXSI_UNLIKELY(state->dash_ticks)) {
        if (--state->dash_ticks == 0)
            state->push[0] = state->push[1] = state->velocity[1] = 0;
    } else if (VXSI_UNLIKELY(state->push[0] | state->push[1])) {
        int64_t push[] = {state->push[0], 0, state->push[1]};
        cut_to(push, vxsi_max64(vxsi_whole_length(push[0], push[2]) - work->profile->friction, 0));
        state->push[0] = (int32_t)push[0];
        state->push[1] = (int32_t)push[2];
    }
}

VXSI_INLINE void run_tick(tick_work *work, const vxs_body *others, uint32_t other_count) {
    vxs_character *state = &work->state;
    vxsi_slider *body = &work->body;
    work->depth = find_depth(body->view, &body->pose);
    vxsi_gap gap =
        vxsi_pose_rests(&body->pose) ? body->pose.place.gap : vxsi_pose_gap(body->view, body->walker, &body->pose);
    // A knock upward throws a swimmer as a jump does.
    if (VXSI_UNLIKELY(state->mode == VXS_MODE_SWIMMING && state->velocity[1] > work->profile->swim_speed))
        state->mode = VXS_MODE_FALLING;
    change_mode(work, choose_mode(work, gap), state->velocity[1]);
    choose_velocity(work);
    move_in_plan(work, others, other_count);
    int32_t speed = 0;
    if (VXSI_LIKELY(body->pose.stands)) {
        gap = body->pose.place.gap;
        state->velocity[1] = 0;
    } else {
        speed = move_upright(work, &gap);
    }
    fade_push(work);
    work->depth = find_depth(body->view, &body->pose);
    change_mode(work, choose_mode(work, gap), speed);
    if ((work->depth > 0) != ((state->contacts & VXS_CONTACT_WATER) != 0)) {
        work->events |= work->depth ? VXS_EVENT_ENTERED_WATER : VXS_EVENT_LEFT_WATER;
        state->contacts ^= VXS_CONTACT_WATER;
    }
}

/// The most cells from its own that a tick can read.
static int32_t reach_of_tick(const vxs_profile *profile, const vxs_character *state) {
    return (int32_t)(vxsi_character_pace(profile, state) >> VXSI_CELL_BITS) + VXSI_SLIDE_SIGHT + profile->walker.reach;
}

VXSI_INLINE vxs_status step(vxs_query *query, const vxs_profile *profile, vxs_character *character, vxs_input input,
                            const vxs_body *others, uint32_t other_count, vxs_tick *tick) {
    tick_work work = {profile,
                      *character,
                      {&query->view, &profile->walker, .is_careful = input.buttons & VXS_BUTTON_CAREFUL},
                      .input = input};
    vxs_character *state = &work.state;
    vxsi_position at = {state->x, state->y, state->z};
    if (vxsi_profile_check(query, profile, at) != VXS_OK)
        return VXS_INVALID;
    for (int axis = 0; axis < 3; axis++) {
        state->velocity[axis] = limited(state->velocity[axis]);
        state->push[axis / 2] = limited(state->push[axis / 2]);
    }
    bool was_freed;
    const int32_t reach = VXSI_UNLIKELY(query->view.unloaded) ? reach_of_tick(profile, state) : 0;
    if (vxsi_pose_take(query, &profile->walker, &at, reach, &work.body.pose, &was_freed) != VXS_OK)
        return VXS_NOT_LOADED;
    work.body.at[0] = at.x;
    work.body.at[1] = at.z;
    work.events = was_freed ? VXS_EVENT_FREED : 0;
    vxsi_trail trail;
    if (VXSI_UNLIKELY(query->crossings)) {
        const vxsi_stance caught = {vxsi_cell_of(state->x), vxsi_cell_of(state->z), vxsi_step_of_feet(state->y)};
        trail = (vxsi_trail){&query->view, query->crossings,
                             was_freed ? caught : vxsi_pose_stance(&query->view, &profile->walker, &work.body.pose)};
        work.body.trail = &trail;
        vxsi_slider_log(&work.body);
    }
    run_tick(&work, others, other_count);
    if (VXSI_UNLIKELY(work.body.trail))
        vxsi_slider_log(&work.body);
    state->x = work.body.at[0];
    state->y = work.body.pose.y;
    state->z = work.body.at[1];
    *character = *state;
    if (tick)
        *tick = (vxs_tick){vxs_character_get_point(profile, state), work.impact * profile->grid.metre / VXS_SPEED_ONE,
                           work.events};
    return VXS_OK;
}

VXSI_AVX2 static vxs_status step_avx2(vxs_query *query, const vxs_profile *profile, vxs_character *character,
                                      vxs_input input, const vxs_body *others, uint32_t other_count, vxs_tick *tick) {
    return step(query, profile, character, input, others, other_count, tick);
}

vxs_status vxs_character_step(vxs_query *query, const vxs_profile *profile, vxs_character *character, vxs_input input,
                              const vxs_body *others, uint32_t other_count, vxs_tick *tick) {
    other_count = others ? other_count : 0;
    return vxsi_has_avx2() ? step_avx2(query, profile, character, input, others, other_count, tick)
                           : step(query, profile, character, input, others, other_count, tick);
}

vxs_status vxs_character_place(vxs_query *query, const vxs_profile *profile, vxs_point at, vxs_character *character) {
    vxsi_position feet;
    if (!vxsi_position_from_point(&query->view.grid, at, &feet))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    tick_work work = {profile, .state.mode = VXS_MODE_FALLING,
                      .body = {.view = &query->view, .walker = &profile->walker}};
    bool was_freed;
    vxs_status status = vxsi_profile_check(query, profile, feet);
    if (status != VXS_OK)
        return status;
    // A top that went through a float is still stood on.
    const int64_t snapped = vxsi_units_of_steps(vxsi_step_of_feet(feet.y));
    feet.y = vxsi_abs64(feet.y - snapped) <= VXSI_STEP_UNITS / 32 ? snapped : feet.y;
    status = vxsi_pose_take(query, &profile->walker, &feet, 0, &work.body.pose, &was_freed);
    if (status != VXS_OK)
        return status;
    work.depth = find_depth(&query->view, &work.body.pose);
    const vxs_mode mode = choose_mode(&work, vxsi_pose_gap(&query->view, &profile->walker, &work.body.pose));
    *character =
        (vxs_character){feet.x, feet.y, feet.z, .mode = (uint8_t)mode, .contacts = work.depth ? VXS_CONTACT_WATER : 0};
    return VXS_OK;
}
