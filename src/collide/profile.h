// An agent and its abilities in the integers of one grid. Speeds are in 1 / VXS_SPEED_ONE metres a second.
#ifndef VXSI_PROFILE_H
#define VXSI_PROFILE_H

#include "collide/query.h"
#include "collide/walk.h"
#include "voxspan/character.h"

enum {
    VXSI_SPEED_LIMIT = 1000 * VXS_SPEED_ONE,
    VXSI_SCALE_BITS = 28,
    VXSI_LEAST_PACE = 8, // Position units in a tick. Steering needs so many.
};

struct vxs_profile {
    vxsi_walker walker;
    vxsi_grid grid;
    int64_t plan_scale, rise_scale; // From a speed to position units in a tick.
    int32_t speed, wade_speed, swim_speed, fly_speed, fall_speed, jump_speed;
    int32_t acceleration, air_acceleration, gravity, friction; // Speed in a tick.
    int64_t swim_depth, radius;                                // Position units.
    uint32_t tick_rate;
    vxs_allocator allocator;
};

/// Rounded alike for both signs.
VXSI_INLINE int64_t vxsi_scaled(int64_t speed, int64_t scale) {
    return (speed * scale + ((int64_t)1 << (VXSI_SCALE_BITS - 1)) - (speed < 0)) >> VXSI_SCALE_BITS;
}

/// The speed that covers just so many units of the plan in a tick.
VXSI_INLINE int32_t vxsi_speed_for(const vxs_profile *profile, int64_t units) {
    const int64_t half = profile->plan_scale / 2;
    return (int32_t)((units * (1 << VXSI_SCALE_BITS) + (units < 0 ? -half : half)) / profile->plan_scale);
}

/// A square root is exact to the last bit, and so the same everywhere. Rounded down; for lengths under 2^31.
VXSI_INLINE int64_t vxsi_whole_length(int64_t a, int64_t b) {
    return (int64_t)__builtin_sqrt((double)(a * a + b * b));
}

/// The top speed of a character that neither swims nor flies.
VXSI_INLINE int32_t vxsi_walking_speed(const vxs_profile *profile, const vxs_character *character) {
    return character->contacts & VXS_CONTACT_WATER ? profile->wade_speed : profile->speed;
}

VXSI_INLINE int32_t vxsi_top_speed(const vxs_profile *profile) {
    return vxsi_max(vxsi_max(profile->speed, profile->wade_speed), vxsi_max(profile->swim_speed, profile->fly_speed));
}

/// No less than the position units that a character's next tick can move it in plan.
VXSI_INLINE int64_t vxsi_character_pace(const vxs_profile *profile, const vxs_character *character) {
    const int64_t own = vxsi_abs64(character->velocity[0]) + vxsi_abs64(character->velocity[2]);
    const int64_t push = vxsi_abs64(character->push[0]) + vxsi_abs64(character->push[1]);
    return vxsi_scaled(vxsi_max64(own, vxsi_top_speed(profile)) + push, profile->plan_scale) + 1;
}

/// How far a body with that speed rises in a tick. The speed becomes that of the next.
VXSI_INLINE int64_t vxsi_fly_freely(const vxs_profile *profile, int32_t *speed) {
    const int32_t before = *speed;
    *speed = vxsi_max(before - profile->gravity, vxsi_min(-profile->fall_speed, before + profile->friction));
    return vxsi_scaled(((int64_t)before + *speed) >> 1, profile->rise_scale);
}

/// About how many ticks it takes a body that rises at `speed` to come down to so many units over where it is; or to
/// stop rising, if it never gets that high.
VXSI_INLINE double vxsi_ticks_aloft(const vxs_profile *profile, int32_t speed, int64_t height) {
    const double scale = (double)profile->rise_scale / (1 << VXSI_SCALE_BITS);
    const double rise = speed * scale, gravity = profile->gravity * scale;
    const double squared = rise * rise - 2 * gravity * (double)height;
    return (rise + __builtin_sqrt(squared > 0 ? squared : 0)) / gravity;
}

vxs_abilities vxsi_abilities_default(uint32_t frame);

/// Fails with VXS_INVALID if the profile is of another grid, or the place is out of range.
VXSI_INLINE vxs_status vxsi_profile_check(vxs_query *query, const vxs_profile *profile, vxsi_position at) {
    if (VXSI_UNLIKELY(!vxsi_grids_agree(&profile->grid, &query->view.grid)))
        return vxsi_query_refuse(query, VXS_INVALID,
                                 "the profile was made for another cell size, height step or frame");
    return VXSI_LIKELY(vxsi_is_in_range(at)) ? VXS_OK : vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
}

#endif
