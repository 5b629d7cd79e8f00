/// The character controller: the same inputs give the same bits on a client and on its server. See docs/characters.md.
/// No call here locks, and none allocates but `vxs_profile_create`. Those that take a query read its world or instance,
/// return VXS_INVALID and VXS_NOT_LOADED as its other calls do, and then change nothing.
#ifndef VOXSPAN_CHARACTER_H
#define VOXSPAN_CHARACTER_H

#include "voxspan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a kind of character can do. Zero is a value here, so start from VXS_ABILITIES_DEFAULT.
/// Lengths are metres and times are seconds. Speeds are 0 to 1,000, and accelerations 0 to 10,000.
typedef struct vxs_abilities {
    uint32_t size;           ///< sizeof(vxs_abilities)
    uint32_t tick_rate;      ///< Steps a second, 2 to 1,000.
    double speed;            ///< The top speed in plan, on the ground and in the air.
    double acceleration;     ///< On the ground, in water and in flight. 0: the wish is met at once.
    double air_acceleration; ///< In a jump or fall. 0: likewise.
    double jump_height;      ///< 0: it cannot jump.
    double gravity;          ///< At least 0.1.
    double fall_speed;       ///< The fastest that it falls. At least 0.1.
    double friction;         ///< How fast a push fades. At least 0.1.
    double wade_speed;       ///< The top speed with the feet in water.
    double swim_speed;       ///< 0: it sinks.
    double swim_depth;       ///< How far under the surface its feet float. Above 0.
    double fly_speed;        ///< 0: it cannot fly.
} vxs_abilities;

#define VXS_ABILITIES_DEFAULT                                                                                          \
    { sizeof(vxs_abilities), 20, 5, 0, 0, 1, 20, 50, 20, 3, 2.5, 1.3, 0 }

/// Fills `abilities` with the same in the unit of a `vxs_frame`. VXS_INVALID if its `size` was not set.
VXS_API vxs_status vxs_abilities_get_default(uint32_t frame, vxs_abilities *abilities);

/// An agent and its abilities in the integers of one grid. It never changes, so threads and characters share it.
/// A character may have another profile at each step, to sprint or to be slowed.
typedef struct vxs_profile vxs_profile;

/// It serves every world with the grid and frame of `world`, which it may outlive, and uses that one's allocator.
/// A NULL `agent` or `abilities` means the default.
VXS_API vxs_status vxs_profile_create(const vxs_world *world, const vxs_agent *agent, const vxs_abilities *abilities,
                                      vxs_profile **profile, vxs_error *error);
VXS_API void vxs_profile_destroy(vxs_profile *profile);

/// A speed of one metre a second, in the whole-number fields below. In every frame they count true metres, with y up.
#define VXS_SPEED_ONE 65536

typedef enum vxs_mode {
    VXS_MODE_WALKING = 0,  ///< On its feet, perhaps still, perhaps wading.
    VXS_MODE_FALLING = 1,  ///< In the air, on the way up or down.
    VXS_MODE_SLIPPING = 2, ///< On something too steep to stand on.
    VXS_MODE_SWIMMING = 3,
    VXS_MODE_FLYING = 4,
} vxs_mode;

/// All of a character's state: 48 bytes with no pointers and no padding. To save, roll back or compare it, copy or
/// compare its bytes. Read its fields freely, and leave the writing to the calls below.
typedef struct vxs_character {
    int64_t x, y, z;     ///< The feet, in 1/1,024 of a cell and 1/256 of a height step.
    int32_t velocity[3]; ///< Its own, along x, y and z.
    int32_t push[2];     ///< From a dash or a knock-back, along x and z.
    uint16_t dash_ticks; ///< Those that are left.
    uint8_t mode;        ///< A `vxs_mode`.
    uint8_t contacts;    ///< A sum of `vxs_contact`.
} vxs_character;

typedef enum vxs_contact {
    VXS_CONTACT_WALL = 1,  ///< The latest step met a wall or a shut gate, or slid along one.
    VXS_CONTACT_BODY = 2,  ///< It met one of the other bodies.
    VXS_CONTACT_WATER = 4, ///< The feet are in water.
} vxs_contact;

typedef enum vxs_button {
    VXS_BUTTON_JUMP = 1, ///< Jumps if it stands, or swims at the surface.
    VXS_BUTTON_FLY = 2,  ///< Flies for as long as this is held.
    /// Keeps to the movement rule, as a path does: no inertia, no swimming, and no step that the rule refuses, such as
    /// one off a cliff.
    VXS_BUTTON_CAREFUL = 4,
} vxs_button;

/// What a player or a brain wants for one tick. Every value is safe, so a server may take it from the network as it is.
typedef struct vxs_input {
    int32_t wish[3];  ///< A velocity, which is cut to the top speed. Its y counts in water and in flight.
    uint32_t buttons; ///< A sum of `vxs_button`. Other bits are ignored.
} vxs_input;

/// `wish` is in metres a second. A NaN counts as 0.
VXS_API vxs_input vxs_input_make(const vxs_profile *profile, vxs_point wish, uint32_t buttons);

/// Another body: an upright cylinder.
typedef struct vxs_body {
    vxs_point at;          ///< Its feet.
    double radius, height; ///< Metres, 0 to 1,000.
} vxs_body;

typedef enum vxs_event {
    VXS_EVENT_JUMPED = 1,
    VXS_EVENT_FELL = 2, ///< It lost its footing without a jump.
    VXS_EVENT_LANDED = 4,
    VXS_EVENT_BUMPED_HEAD = 8,
    VXS_EVENT_ENTERED_WATER = 16,
    VXS_EVENT_LEFT_WATER = 32,
    VXS_EVENT_FREED = 64, ///< It was inside a solid, and was first put at the nearest free spot.
} vxs_event;

/// What one tick came to.
typedef struct vxs_tick {
    vxs_point point; ///< The feet.
    double impact;   ///< Metres a second at which it landed. 0 unless VXS_EVENT_LANDED.
    uint32_t events; ///< A sum of `vxs_event`.
} vxs_tick;

/// Makes a character at rest, with its feet at `at`; or at the nearest free spot, if that is inside a solid.
VXS_API vxs_status vxs_character_place(vxs_query *query, const vxs_profile *profile, vxs_point at,
                                       vxs_character *character);

/// Advances a character by one tick. `others` are bodies that it may not move into, in plan; leave out its own.
/// They are tried in order, so give a client and its server the same order. `others` and `tick` may be NULL.
VXS_API vxs_status vxs_character_step(vxs_query *query, const vxs_profile *profile, vxs_character *character,
                                      vxs_input input, const vxs_body *others, uint32_t other_count, vxs_tick *tick);

/// A dash or a knock-back.
typedef struct vxs_impulse {
    int32_t velocity[3]; ///< Each is cut to 1,000 m/s.
    /// Not 0: a dash, which holds that velocity for so many ticks (at most 65,535), with neither gravity nor control.
    /// 0: a knock-back, which adds to the character's own walking, and fades by `friction`.
    uint32_t ticks;
} vxs_impulse;

/// `velocity` is in metres a second. A NaN counts as 0.
VXS_API vxs_impulse vxs_impulse_make(const vxs_profile *profile, vxs_point velocity, uint32_t ticks);

/// Takes the place of any impulse before it.
VXS_API void vxs_character_push(vxs_character *character, vxs_impulse impulse);

/// The feet, in metres.
VXS_API vxs_point vxs_character_get_point(const vxs_profile *profile, const vxs_character *character);

/// What a character stands on, and where to draw it.
typedef struct vxs_footing {
    vxs_point drawn;     ///< The feet, at a height that rises smoothly over the cells of ramps and stairs.
    vxs_point floor;     ///< The top under the feet, however far down. The feet, if there is none.
    double depth;        ///< Metres of water over the feet.
    uint32_t layer;      ///< The `vxs_layer` of that top; 0 if there is none.
    uint32_t material;   ///< Its material.
    uint32_t zone_count; ///< The full number of its zones.
} vxs_footing;

/// Also writes up to `capacity` zones, as `vxs_zones_find` does. A step does not need this call, and so is spared it.
VXS_API vxs_status vxs_character_get_footing(vxs_query *query, const vxs_profile *profile,
                                             const vxs_character *character, vxs_footing *footing, vxs_zone *zones,
                                             uint32_t capacity);

typedef enum vxs_leg_kind {
    VXS_LEG_WALK = 0,
    VXS_LEG_DROP = 1, ///< A walk that steps down further than the agent could climb back.
    VXS_LEG_JUMP = 2, ///< It leaves the ground at the first point, and comes down at the second.
    VXS_LEG_LINK = 3,
    VXS_LEG_SWIM = 4, ///< At the surface, into the water or out of it. A point in the water is where the feet float.
} vxs_leg_kind;

/// How a path gets from one of its points to the next.
typedef struct vxs_leg {
    const char *link; ///< The name of a link, else NULL. It lives as long as a zone's does; see `vxs_zones_find`.
    uint32_t kind;    ///< A `vxs_leg_kind`.
} vxs_leg;

/// Gives the input that takes a character along the `count` points of a path, such as a `vxs_path`'s, at its top speed.
/// `legs` has one less, and NULL means that all are walks. `next` is the index of the point that it heads for: start
/// at 0. It has arrived, and the input is to stand still, once `next` is `count`.
/// Returns VXS_AT_LINK, and that same input, until the game has put it at point `next` or has added one to `next`; and
/// VXS_INVALID for a point that is NaN or out of range.
VXS_API vxs_status vxs_character_steer(const vxs_profile *profile, const vxs_character *character,
                                       const vxs_point *points, const vxs_leg *legs, uint32_t count, uint32_t *next,
                                       vxs_input *input);

#ifdef __cplusplus
}
#endif
#endif
