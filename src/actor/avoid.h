// Avoidance for one body in one tick. Lengths are position units from that body, and times are ticks. They are floats,
// which only choose a move: the controller makes it, in integers.
#ifndef VXSI_AVOID_H
#define VXSI_AVOID_H

#include "base/real.h"
#include "collide/profile.h"

enum { VXSI_SLACK = 2 }; // Units by which rounding may leave two bodies in each other.

typedef struct vxsi_vector {
    float x, z;
} vxsi_vector;

VXSI_INLINE vxsi_vector vxsi_times(vxsi_vector a, float factor) {
    return (vxsi_vector){a.x * factor, a.z * factor};
}

VXSI_INLINE vxsi_vector vxsi_plus(vxsi_vector a, vxsi_vector b) {
    return (vxsi_vector){a.x + b.x, a.z + b.z};
}

VXSI_INLINE vxsi_vector vxsi_minus(vxsi_vector a, vxsi_vector b) {
    return (vxsi_vector){a.x - b.x, a.z - b.z};
}

VXSI_INLINE bool vxsi_is_zero(vxsi_vector a) {
    return (a.x == 0) & (a.z == 0);
}

VXSI_INLINE float vxsi_dot(vxsi_vector a, vxsi_vector b) {
    return a.x * b.x + a.z * b.z;
}

/// Above 0 if `b` is to the right of `a`, with x east and z south.
VXSI_INLINE float vxsi_cross(vxsi_vector a, vxsi_vector b) {
    return a.x * b.z - a.z * b.x;
}

VXSI_INLINE vxsi_vector vxsi_right_of(vxsi_vector a) {
    return (vxsi_vector){-a.z, a.x};
}

VXSI_INLINE float vxsi_norm(vxsi_vector a) {
    return __builtin_sqrtf(vxsi_dot(a, a));
}

/// With no branch, which could not be guessed.
VXSI_INLINE vxsi_vector vxsi_cut(vxsi_vector a, float most) {
    return vxsi_times(a, vxsi_fminf(most / vxsi_fmaxf(vxsi_norm(a), 1e-6F), 1));
}

/// Rounded alike for both signs.
VXSI_INLINE int64_t vxsi_whole_units(float units) {
    return (int64_t)(units + __builtin_copysignf(0.5F, units));
}

/// A profile in these units.
typedef struct vxsi_gait {
    float radius;
    float margin;                     // The room that it leaves in passing.
    float pace, wade_pace, swim_pace; // Its top speeds, less what rounding may add.
    float acceleration;               // Infinite if a wish is met at once.
    float horizon;                    // How far ahead it looks.
    float blend;                      // The share of a swerve that fades in a tick.
    float haste;                      // The share of a needed swerve that it makes in a tick.
    float tick;                       // Seconds.
    double speed_unit;                // The controller's speed for a unit in a tick.
} vxsi_gait;

vxsi_gait vxsi_gait_make(const vxs_profile *profile);

/// Metres a second in the profile's frame. A NaN counts as 0.
vxsi_vector vxsi_move_from_velocity(const vxs_profile *profile, vxs_point velocity);
vxs_point vxsi_velocity_from_move(const vxs_profile *profile, vxsi_vector move);

VXSI_INLINE int32_t vxsi_speed_of(const vxsi_gait *gait, float units) {
    const double speed = (double)vxsi_whole_units(units) * gait->speed_unit;
    return (int32_t)(speed + __builtin_copysign(0.5, speed));
}

VXSI_INLINE vxs_input vxsi_input_for(const vxsi_gait *gait, vxsi_vector move, uint32_t buttons) {
    return (vxs_input){{vxsi_speed_of(gait, move.x), 0, vxsi_speed_of(gait, move.z)}, buttons};
}

/// The changes of course that other bodies ask for.
typedef struct vxsi_swerve {
    vxsi_vector sum;
    float weight;
} vxsi_swerve;

/// Adds the least change to `closing`, the move as the other body sees it, that passes it at `reach`. It counts for
/// more the sooner they would meet. `share` is how much of it falls to this body.
VXSI_INLINE void vxsi_swerve_add(vxsi_swerve *swerve, const vxsi_gait *gait, vxsi_vector at, vxsi_vector closing,
                                 float reach, float share) {
    const float square = vxsi_dot(at, at), toward = vxsi_dot(at, closing), aside = vxsi_cross(at, closing);
    const float rate = vxsi_dot(closing, closing);
    if (!(toward > 0 && aside * aside < reach * reach * rate))
        return;
    const float outside = vxsi_fmaxf(square - reach * reach, 0);
    const float ticks = outside / (toward + __builtin_sqrtf(reach * reach * rate - aside * aside));
    if (ticks >= gait->horizon)
        return;
    // Bodies that meet nearly head on both keep right.
    const float side = aside > -0.03F * toward ? 1 : -1, tangent = __builtin_sqrtf(outside);
    const vxsi_vector out = vxsi_minus(vxsi_times(vxsi_right_of(at), side * tangent), vxsi_times(at, reach));
    const float weight = 1 - ticks / gait->horizon;
    const float needed = -vxsi_dot(closing, out) / vxsi_dot(out, out);
    swerve->sum = vxsi_plus(swerve->sum, vxsi_times(out, needed * weight * share));
    swerve->weight += weight * share;
}

/// What it brakes, it also turns to the right: so those that converge on one spot circle it, and do not jam.
VXSI_INLINE vxsi_vector vxsi_swerve_total(const vxsi_swerve *swerve, const vxsi_gait *gait, vxsi_vector wish) {
    const vxsi_vector total = vxsi_times(swerve->sum, gait->haste / vxsi_fmaxf(swerve->weight, 1));
    const float braking = vxsi_fmaxf(-vxsi_dot(total, wish), 0) / vxsi_fmaxf(vxsi_dot(wish, wish), 1);
    return vxsi_plus(total, vxsi_times(vxsi_right_of(wish), 0.9F * braking));
}

/// A body that a move may touch.
typedef struct vxsi_touch {
    vxsi_vector way; // Toward it, of length 1.
    float room;      // How far the move may go that way. Not below 0.
} vxsi_touch;

enum { VXSI_MOST_TOUCHES = 16 };

/// Slides a move along the bodies, and shortens it where that is not enough.
VXSI_INLINE vxsi_vector vxsi_keep_off(vxsi_vector move, const vxsi_touch *touches, uint32_t count) {
    for (const vxsi_touch *each = touches; each < touches + count; each++)
        move = vxsi_minus(move, vxsi_times(each->way, vxsi_fmaxf(vxsi_dot(move, each->way) - each->room, 0)));
    for (const vxsi_touch *each = touches; each + 1 < touches + count; each++) {
        const float depth = vxsi_dot(move, each->way);
        if (depth > each->room + 0.125F)
            move = vxsi_times(move, each->room / depth);
    }
    return move;
}

/// A direction that `seed` picks, for bodies on the very same spot.
vxsi_vector vxsi_any_way(uint64_t seed);

#endif
