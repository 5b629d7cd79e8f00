// From where bodies are, and where they are going, to the patches that they need and how soon.
#include "base/status.h"
#include "land/land.h"

#include <math.h>

enum { RADIUS_MOST = 256, SAMPLES_MOST = 24 };

static const double foresight_seconds = 3, fall_foresight_seconds = 8;
static const double sample_metres = 12;
static const double stroll = 5; ///< Metres a second at which a body might set out in any direction.

double vxsi_land_clearance(const vxs_land *land, vxs_point at) {
    const vxsi_terrain *terrain = land->planet->terrain;
    return vxsi_point_length(at) - terrain->globe.radius - vxsi_terrain_elevation(terrain, vxsi_point_unit(at)) -
           VXSI_SKY_HEIGHT;
}

static vxsi_patch *add_patch(vxs_land *land, uint32_t anchor) {
    const size_t total = land->patches.count + 1;
    if (!vxsi_array_reserve(&land->allocator, &land->patches, total) ||
        !vxsi_map_reserve(&land->allocator, &land->by_anchor, total))
        return NULL;
    vxsi_patch *patch = vxsi_allocate(&land->allocator, 1, sizeof *patch);
    if (!patch)
        return NULL;
    *patch = (vxsi_patch){vxs_planet_get_chart(land->planet, vxsi_anchor_direction(&land->lattice, anchor)), anchor,
                          .changed = VXSI_NO_EXTENT, .missing = VXSI_NO_EXTENT};
    vxsi_anchor_map_set(&land->by_anchor, anchor, patch);
    return land->patches.items[land->patches.count++] = patch;
}

bool vxsi_land_want_anchor(vxs_land *land, uint32_t anchor, double seconds, bool paths) {
    vxsi_patch *patch = vxsi_anchor_map_find(&land->by_anchor, anchor);
    if (!patch && !(patch = add_patch(land, anchor)))
        return false;
    // The most pressing of those who ask decides, for as long as it goes on asking.
    if (seconds <= patch->seconds || !vxsi_is_recent(land, patch->judged, 2 * VXSI_ASK_PERIOD))
        patch->seconds = seconds, patch->judged = land->updates;
    patch->wanted = land->updates;
    patch->paths_wanted = paths ? land->updates : patch->paths_wanted;
    return true;
}

/// Asks for each anchor that may be the nearest to a point within `radius`.
static bool want_round(vxs_land *land, vxs_point at, double radius, double seconds, bool paths) {
    double nearest;
    const uint32_t own = vxsi_anchor_nearest(&land->lattice, at, &nearest);
    if (radius == 0)
        return vxsi_land_want_anchor(land, own, seconds, paths);
    radius *= land->lattice.radius / (land->lattice.radius - 2 * land->planet->terrain->def.relief);
    const double within = fmin(nearest + 2 * radius, radius + VXSI_ANCHOR_REACH);
    for (vxsi_anchor_walk walk = vxsi_anchors_round(&land->lattice, at, within); vxsi_anchor_walk_next(&walk);)
        if (!vxsi_land_want_anchor(land, walk.anchor,
                                   walk.anchor == own ? seconds : seconds + 1 + (walk.distance - nearest) / 2 / stroll,
                                   paths))
            return false;
    return true;
}

bool vxsi_land_want(vxs_land *land, const vxs_need *need, double patience) {
    const vxs_point up = vxsi_point_unit(need->at);
    const double height = vxsi_land_clearance(land, need->at), sinking = -vxsi_point_dot(need->velocity, up);
    if (height > 0 && !(height < sinking * fall_foresight_seconds))
        return true;
    const double first = height > 0 ? height / sinking : 0;
    // One that comes down fast is not followed under the ground.
    const double depth = fmin(height, 0) + VXSI_SKY_HEIGHT + VXSI_SHELL_MIDDLE;
    const double seconds = sinking * foresight_seconds > depth && depth > 0 ? depth / sinking : foresight_seconds;
    const double speed = vxsi_point_length(vxsi_point_add(need->velocity, vxsi_point_times(up, sinking)));
    const int samples = (int)fmin(ceil(speed * seconds / sample_metres), SAMPLES_MOST);
    for (int sample = 0; sample <= samples; sample++) {
        const double time = first + (sample ? fmin(seconds / samples, 2 * sample_metres / speed) * sample : 0);
        const vxs_point at = vxsi_point_add(need->at, vxsi_point_times(need->velocity, time));
        if (!want_round(land, at, sample ? 0 : need->radius, time + patience, need->paths))
            return false;
    }
    return true;
}

vxs_status vxs_land_want(vxs_land *land, const vxs_need *need, vxs_error *error) {
    if (!isfinite(vxsi_point_length(need->at) + vxsi_point_length(need->velocity)))
        return vxsi_fail(error, VXS_INVALID, "the point or the velocity of the need is not finite");
    if (!(need->radius >= 0 && need->radius <= RADIUS_MOST))
        return vxsi_fail(error, VXS_INVALID, "the radius of a need must be from 0 to %d m", RADIUS_MOST);
    return vxsi_land_want(land, need, 0) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}
