/// For a server whose clients move themselves: ruling on where they claim to be. See docs/characters.md.
/// The calls read a query's world or instance, allocate nothing, and fail as those of the controller do.
#ifndef VOXSPAN_CLAIM_H
#define VOXSPAN_CLAIM_H

#include "voxspan/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the server knows of one client's body: 72 bytes of plain data. Leave the writing to the calls below.
typedef struct vxs_tracker {
    int64_t x, y, z;              ///< The feet, as last ruled, in the units of `vxs_character`.
    int64_t highest, summit;      ///< The most that its height could be now, and before it next touches anything.
    int64_t debt;                 ///< How much of the tolerance it has spent on speed.
    int64_t push_plan, push_rise; ///< What impulses still allow it,
    uint32_t push_ticks;          ///< and for how long.
    int32_t rise_speed;           ///< The most that it could be.
} vxs_tracker;

/// Starts to track a body at `at`, or at the nearest free spot: when it spawns or is teleported.
VXS_API vxs_status vxs_tracker_place(vxs_query *query, const vxs_profile *profile, vxs_point at, vxs_tracker *tracker);

/// Allows what that impulse does to a character, if the client applies it within a second.
VXS_API void vxs_tracker_push(const vxs_profile *profile, vxs_tracker *tracker, vxs_impulse impulse);

typedef enum vxs_verdict {
    VXS_VERDICT_ACCEPTED = 0,
    VXS_VERDICT_TOO_FAST = 1, ///< In plan, or downward.
    VXS_VERDICT_TOO_HIGH = 2, ///< Higher than it can jump, or in the air for too long.
    VXS_VERDICT_BLOCKED = 3,  ///< A solid or a shut gate is in the way, or a gap too narrow for it.
} vxs_verdict;

typedef struct vxs_ruling {
    vxs_point point;    ///< Where the body now is: the claim, or the nearest point that it could have reached.
    const char *reason; ///< The verdict in words. A string constant.
    uint32_t verdict;   ///< A `vxs_verdict`.
} vxs_ruling;

/// Rules on a claim to have come to `at` in `ticks` ticks (1 to 1,000, by the server's clock), and moves the tracker to
/// the ruling's point. A step of `vxs_character_step` is accepted as a claim of one tick, with any tolerance; but the
/// search for a way is bounded, and may give up on one that winds for more than about 16 cells.
/// `tolerance` is 0 to 100 metres of error in the claim. It does not add up from one claim to the next.
VXS_API vxs_status vxs_claim_check(vxs_query *query, const vxs_profile *profile, vxs_tracker *tracker, vxs_point at,
                                   uint32_t ticks, double tolerance, vxs_ruling *ruling);

#ifdef __cplusplus
}
#endif
#endif
