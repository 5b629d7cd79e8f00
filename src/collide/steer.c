// Steering along a path. Its segments are proved cell by cell, and may graze a corner by less than a unit, where a
// tick's move can only end on a whole one. So each move is checked to pass every grid corner on the segment's own side,
// and is ended just past the corner where it would not.
#include "collide/profile.h"

enum { MOST_ERROR = 4 }; // Units that a body which follows a segment can be off it.

typedef struct segment {
    vxsi_spot from, to;
    int64_t x, z; // From the one to the other.
} segment;

static segment make_segment(vxsi_spot from, vxsi_spot to) {
    return (segment){from, to, to.x - from.x, to.z - from.z};
}

/// Above 0 if a spot is on the side of +z from a segment toward +x. The products may wrap, but near it the sum does
/// not.
static int64_t side_of(const segment *line, int64_t x, int64_t z) {
    return (int64_t)((uint64_t)line->x * (uint64_t)(z - line->from.z) -
                     (uint64_t)line->z * (uint64_t)(x - line->from.x));
}

/// `along * over / under`, rounded down, for `over` from 0 to `under`. The product may wrap, but not what is left of
/// it.
static int64_t share_of(int64_t along, int64_t over, int64_t under) {
    int64_t share = (int64_t)((double)along * (double)over / (double)under) + 1;
    while ((int64_t)((uint64_t)along * (uint64_t)over - (uint64_t)share * (uint64_t)under) < 0)
        share--;
    return share;
}

/// The spot of a segment that is about `pace` units on from `at`, rounded down.
static vxsi_spot spot_ahead(const segment *line, vxsi_spot at, int64_t pace) {
    const bool along_x = vxsi_abs64(line->x) >= vxsi_abs64(line->z);
    const int64_t run = along_x ? line->x : line->z, gone = along_x ? at.x - line->from.x : at.z - line->from.z;
    const double x = (double)line->x, z = (double)line->z, whole = (double)vxsi_abs64(run);
    const int64_t gain = (int64_t)((double)pace * whole / __builtin_sqrt(x * x + z * z));
    const int64_t over = vxsi_clamp64((run < 0 ? -gone : gone) + gain, 0, vxsi_abs64(run));
    return (vxsi_spot){line->from.x + share_of(line->x, over, vxsi_abs64(run)),
                       line->from.z + share_of(line->z, over, vxsi_abs64(run))};
}

/// Whether a move passes a grid corner on the other side than the segment. If so, `*to` becomes the spot by that
/// corner in the cell that the segment goes through.
static bool find_wrong_turn(const segment *line, vxsi_spot at, vxsi_spot *to) {
    const segment move = make_segment(at, *to);
    const int32_t way_x = line->x < 0 ? -1 : 1, way_z = line->z < 0 ? -1 : 1;
    int32_t x = vxsi_cell_of(at.x), z = vxsi_cell_of(at.z);
    while ((vxsi_cell_of(to->x) - x) * way_x > 0 && (vxsi_cell_of(to->z) - z) * way_z > 0) {
        const int64_t corner_x = vxsi_cell_start(x + (way_x > 0)), corner_z = vxsi_cell_start(z + (way_z > 0));
        const int64_t wanted = side_of(line, corner_x, corner_z) * way_x * way_z;
        const bool along_x = side_of(&move, corner_x, corner_z) * way_x * way_z >= 0;
        if (wanted != 0 && (wanted > 0) != along_x) {
            *to = (vxsi_spot){corner_x - ((way_x > 0) == along_x), corner_z - ((way_z > 0) != along_x)};
            return true;
        }
        x += along_x ? way_x : 0;
        z += along_x ? 0 : way_z;
    }
    return false;
}

static bool is_on(const segment *line, vxsi_spot at) {
    const int64_t run = vxsi_max64(vxsi_abs64(line->x), vxsi_abs64(line->z));
    const double rough =
        (double)line->x * (double)(at.z - line->from.z) - (double)line->z * (double)(at.x - line->from.x);
    return run > 0 && __builtin_fabs(rough) <= (double)(MOST_ERROR * run) &&
           vxsi_abs64(2 * at.x - line->from.x - line->to.x) <= vxsi_abs64(line->x) + 2 * MOST_ERROR &&
           vxsi_abs64(2 * at.z - line->from.z - line->to.z) <= vxsi_abs64(line->z) + 2 * MOST_ERROR;
}

static bool read_spot(const vxsi_grid *grid, vxs_point point, vxsi_spot *spot) {
    point = vxsi_swap_axes(grid, point);
    return vxsi_plan_from_metres(grid, point.x, &spot->x) && vxsi_plan_from_metres(grid, point.z, &spot->z);
}

/// A point that another body stands on cannot be reached, and is passed from as near as they touch.
static bool has_reached(const vxs_profile *profile, const vxs_character *character, vxsi_spot spot) {
    const int64_t within = character->contacts & VXS_CONTACT_BODY ? 2 * profile->radius : 0;
    return vxsi_abs64(spot.x - character->x) <= within && vxsi_abs64(spot.z - character->z) <= within &&
           character->mode != VXS_MODE_FALLING;
}

vxs_status vxs_character_steer(const vxs_profile *profile, const vxs_character *character, const vxs_point *points,
                               const vxs_leg *legs, uint32_t count, uint32_t *next, vxs_input *input) {
    const vxsi_spot at = {character->x, character->z};
    vxsi_spot from = at, goal = at;
    *input = (vxs_input){.buttons = VXS_BUTTON_CAREFUL};
    (void)legs;
    if (!vxsi_is_in_range((vxsi_position){at.x, character->y, at.z}))
        return VXS_INVALID;
    for (; *next < count; ++*next) {
        if (!read_spot(&profile->grid, points[*next], &goal))
            return VXS_INVALID;
        if (!has_reached(profile, character, goal))
            break;
    }
    const int64_t pace = vxsi_scaled(vxsi_walking_speed(profile, character), profile->plan_scale) - MOST_ERROR;
    if (*next >= count || pace <= 0 || (goal.x == at.x && goal.z == at.z))
        return VXS_OK;
    if (*next && !read_spot(&profile->grid, points[*next - 1], &from))
        return VXS_INVALID;
    segment line = make_segment(from, goal);
    if (!is_on(&line, at))
        line = make_segment(at, goal);
    vxsi_spot to = spot_ahead(&line, at, pace);
    while (find_wrong_turn(&line, at, &to)) {
    }
    input->wish[0] = vxsi_speed_for(profile, to.x - at.x);
    input->wish[2] = vxsi_speed_for(profile, to.z - at.z);
    return VXS_OK;
}
