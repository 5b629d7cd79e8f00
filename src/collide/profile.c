// From metres and seconds to the controller's integers.
#include "collide/profile.h"

#include "base/options.h"
#include "base/status.h"

static bool is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static const char *find_fault(const vxs_abilities *can) {
    const double speeds[] = {can->speed, can->wade_speed, can->swim_speed, can->fly_speed};
    if (!is_within(can->tick_rate, 2, 1000))
        return "the tick rate must be 2 to 1,000";
    for (size_t index = 0; index < sizeof speeds / sizeof *speeds; index++)
        if (!is_within(speeds[index], 0, 1000))
            return "a speed must be 0 to 1,000 m/s";
    if (!is_within(can->fall_speed, 0.1, 1000))
        return "the fall speed must be 0.1 to 1,000 m/s";
    if (!is_within(can->acceleration, 0, 10000) || !is_within(can->air_acceleration, 0, 10000))
        return "an acceleration must be 0 to 10,000 m/s^2";
    if (!is_within(can->gravity, 0.1, 10000) || !is_within(can->friction, 0.1, 10000))
        return "gravity and friction must be 0.1 to 10,000 m/s^2";
    if (!is_within(2 * can->gravity * can->jump_height, 0, 1000 * 1000))
        return "the jump height must be 0 or more, and take a leap of at most 1,000 m/s";
    return can->swim_depth > 0 && can->swim_depth <= 1000 ? NULL
                                                          : "the swim depth must be above 0, and at most 1,000 m";
}

static int32_t whole_speed(double metres_a_second) {
    if (metres_a_second > -1000 && metres_a_second < 1000)
        return (int32_t)vxsi_round_down(metres_a_second * VXS_SPEED_ONE + 0.5);
    return metres_a_second > 0 ? VXSI_SPEED_LIMIT : metres_a_second < 0 ? -VXSI_SPEED_LIMIT : 0;
}

/// Speed in a tick. One that is not 0 stays so.
static int32_t whole_rate(double acceleration, uint32_t tick_rate) {
    return acceleration > 0 ? vxsi_max((int32_t)(acceleration / tick_rate * VXS_SPEED_ONE + 0.5), 1) : 0;
}

/// A body that can move at all must cross a few units in a tick.
static int32_t walking_speed(const vxs_profile *profile, double metres_a_second) {
    return metres_a_second > 0 ? vxsi_max(whole_speed(metres_a_second), vxsi_speed_for(profile, VXSI_LEAST_PACE)) : 0;
}

static void fill_profile(vxs_profile *profile, const vxs_abilities *can, double radius) {
    const double per_tick = (double)(1 << VXSI_SCALE_BITS) * profile->grid.metre / VXS_SPEED_ONE / can->tick_rate;
    const vxsi_grid *grid = &profile->grid;
    profile->tick_rate = can->tick_rate;
    profile->plan_scale = (int64_t)(grid->plan_units * per_tick + 0.5);
    profile->rise_scale = (int64_t)(grid->rise_units * per_tick + 0.5);
    profile->speed = walking_speed(profile, can->speed);
    profile->wade_speed = walking_speed(profile, can->wade_speed);
    profile->swim_speed = whole_speed(can->swim_speed);
    profile->fly_speed = whole_speed(can->fly_speed);
    profile->fall_speed = whole_speed(can->fall_speed);
    profile->jump_speed = whole_speed(__builtin_sqrt(2 * can->gravity * can->jump_height));
    profile->acceleration = whole_rate(can->acceleration, can->tick_rate);
    profile->air_acceleration = whole_rate(can->air_acceleration, can->tick_rate);
    profile->gravity = whole_rate(can->gravity, can->tick_rate);
    profile->friction = whole_rate(can->friction, can->tick_rate);
    profile->swim_depth = (int64_t)(can->swim_depth * grid->metre * grid->rise_units) + 1;
    profile->radius = (int64_t)(radius * grid->plan_units + 0.5);
}

/// Changes the unit of length.
static void rescale(vxs_abilities *can, double over, double under) {
    double *const fields[] = {&can->speed,      &can->acceleration, &can->air_acceleration, &can->jump_height,
                              &can->gravity,    &can->fall_speed,   &can->friction,         &can->wade_speed,
                              &can->swim_speed, &can->swim_depth,   &can->fly_speed};
    for (size_t index = 0; index < sizeof fields / sizeof *fields; index++)
        *fields[index] = *fields[index] * over / under;
}

vxs_abilities vxsi_abilities_default(uint32_t frame) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    rescale(&can, vxs_frame_get_metre(frame), 1);
    return can;
}

vxs_status vxs_abilities_get_default(uint32_t frame, vxs_abilities *abilities) {
    if (!vxsi_options_are_sized(abilities))
        return VXS_INVALID;
    const vxs_abilities usual = vxsi_abilities_default(frame);
    vxsi_options_write(abilities, &usual, sizeof usual);
    return VXS_OK;
}

vxs_status vxs_profile_create(const vxs_world *world, const vxs_agent *agent, const vxs_abilities *abilities,
                              vxs_profile **profile, vxs_error *error) {
    vxs_abilities can = vxsi_abilities_default(world->view.grid.frame);
    vxs_profile made = {.grid = world->view.grid, .allocator = world->allocator};
    *profile = NULL;
    if (!vxsi_options_read(&can, sizeof can, abilities))
        return vxsi_fail(error, VXS_INVALID,
                         "abilities.size must be sizeof(vxs_abilities): start from VXS_ABILITIES_DEFAULT");
    rescale(&can, 1, made.grid.metre);
    const char *fault = vxsi_walker_make(&world->view, agent, &made.walker);
    fault = fault ? fault : find_fault(&can);
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    vxs_agent body = vxsi_agent_default(made.grid.frame);
    vxsi_options_read(&body, sizeof body, agent);
    fill_profile(&made, &can, body.radius);
    *profile = vxsi_allocate(&made.allocator, 1, sizeof made);
    if (!*profile)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **profile = made;
    return VXS_OK;
}

void vxs_profile_destroy(vxs_profile *profile) {
    if (!profile)
        return;
    const vxs_allocator allocator = profile->allocator;
    vxsi_release(&allocator, profile);
}

vxs_impulse vxs_impulse_make(const vxs_profile *profile, vxs_point velocity, uint32_t ticks) {
    const vxs_point own = vxsi_swap_axes(&profile->grid, velocity);
    const double metre = profile->grid.metre;
    return (vxs_impulse){{whole_speed(own.x / metre), whole_speed(own.y / metre), whole_speed(own.z / metre)}, ticks};
}

vxs_input vxs_input_make(const vxs_profile *profile, vxs_point wish, uint32_t buttons) {
    const vxs_impulse whole = vxs_impulse_make(profile, wish, 0);
    return (vxs_input){{whole.velocity[0], whole.velocity[1], whole.velocity[2]}, buttons};
}

vxs_point vxs_character_get_point(const vxs_profile *profile, const vxs_character *character) {
    return vxsi_point_from_position(&profile->grid, (vxsi_position){character->x, character->y, character->z});
}
