// The search behind a ruling: the nearest that a body could have come to a claim, by the controller's own steps.
#ifndef VXSI_CLAIM_H
#define VXSI_CLAIM_H

#include "collide/pose.h"
#include "voxspan/claim.h"

/// Lower than any feet.
#define VXSI_NO_BASE (-((int64_t)1 << 40))

/// Lengths are position units.
typedef struct vxsi_claim {
    const vxsi_view *view;
    const vxs_profile *profile;
    vxsi_position from, to;
    int64_t budget;        // The longest way in plan.
    int64_t fall;          // The most that it can have fallen.
    int64_t highest, peak; // Its most height now and since the last claim, if it has touched nothing.
    int64_t lift;          // What it can gain on a height that it could jump from.
    int64_t stroke;        // What it can gain by swimming or flying.
    int64_t slack;         // The tolerance, in height.
    double tolerance;      // Metres.
    bool is_one_tick;      // Then it made all its steps first, and only then rose or fell.
} vxsi_claim;

typedef struct vxsi_finding {
    vxsi_position at;
    int64_t base;        // The highest that it could jump from on the way; or VXSI_NO_BASE.
    double error;        // Squared metres from the claim.
    vxs_verdict verdict; // If that is too far.
    bool has_landed;
} vxsi_finding;

vxsi_finding vxsi_claim_search(const vxsi_claim *claim, const vxsi_pose *start);

#endif
