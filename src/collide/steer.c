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

/// The part of a path that a character is on.
typedef struct leg {
    vxsi_position from, to;
    uint32_t kind;
} leg;

static double distance_in_plan(const vxs_character *character, vxsi_position to) {
    const double x = (double)(to.x - character->x), z = (double)(to.z - character->z);
    return __builtin_sqrt(x * x + z * z);
}

static bool is_past_half(const vxs_profile *profile, const vxs_character *character, const leg *part) {
    const double ratio = profile->grid.plan_units / profile->grid.rise_units;
    const double behind = (double)vxsi_abs64(part->from.y - character->y) * ratio;
    const double ahead = (double)vxsi_abs64(part->to.y - character->y) * ratio;
    return distance_in_plan(character, part->to) + ahead <= distance_in_plan(character, part->from) + behind;
}

static bool is_in_cell_of(const vxs_character *character, vxsi_position spot) {
    return vxsi_cell_of(character->x) == vxsi_cell_of(spot.x) && vxsi_cell_of(character->z) == vxsi_cell_of(spot.z);
}

/// A point that another body stands on cannot be reached, and is passed from as near as they touch. Nor can a swimmer
/// stop on a spot.
static bool has_reached(const vxs_profile *profile, const vxs_character *character, const leg *part) {
    const int64_t off = vxsi_max64(vxsi_abs64(part->to.x - character->x), vxsi_abs64(part->to.z - character->z));
    if (part->kind == VXS_LEG_LINK)
        return is_past_half(profile, character, part);
    if (character->mode == VXS_MODE_SWIMMING && part->kind >= VXS_LEG_JUMP)
        return is_in_cell_of(character, part->to) && off <= VXSI_CELL_UNITS / 4 &&
               character->y >= part->to.y - VXSI_STEP_UNITS;
    return off <= (character->contacts & VXS_CONTACT_BODY ? 2 * profile->radius : 0) &&
           character->mode != VXS_MODE_FALLING;
}

/// Wishes for `pace` units a tick toward a point, but never past it.
static void head_for(const vxs_profile *profile, const vxs_character *character, vxsi_position to, double pace,
                     vxs_input *input) {
    const double most = (double)vxsi_scaled(vxsi_top_speed(profile), profile->plan_scale);
    const double distance = distance_in_plan(character, to);
    pace = pace < most ? pace : most;
    const double share = pace < distance ? pace / distance : 1;
    input->wish[0] = vxsi_speed_for(profile, (int64_t)((double)(to.x - character->x) * share));
    input->wish[2] = vxsi_speed_for(profile, (int64_t)((double)(to.z - character->z) * share));
}

/// Spreads the way over the time in the air, with a tick to spare. A careful take-off has no inertia, so a jump from a
/// floor comes out the same however the body came there.
static void jump(const vxs_profile *profile, const vxs_character *character, vxsi_position to, vxs_input *input) {
    const bool is_aloft = character->mode == VXS_MODE_FALLING;
    const double ticks =
        vxsi_ticks_aloft(profile, is_aloft ? character->velocity[1] : profile->jump_speed, to.y - character->y) - 1;
    head_for(profile, character, to, distance_in_plan(character, to) / (ticks > 1 ? ticks : 1), input);
    input->buttons = is_aloft ? 0 : VXS_BUTTON_JUMP | (character->mode == VXS_MODE_WALKING ? VXS_BUTTON_CAREFUL : 0);
}

/// No faster than it can brake from.
static void swim(const vxs_profile *profile, const vxs_character *character, vxsi_position to, vxs_input *input) {
    const double distance = distance_in_plan(character, to);
    const double braking = (double)vxsi_max64(vxsi_scaled(profile->acceleration, profile->plan_scale), 1);
    head_for(profile, character, to, profile->acceleration ? __builtin_sqrt(braking * distance) : distance, input);
    input->buttons = 0;
}

static void walk(const vxs_profile *profile, const vxs_character *character, const leg *part, vxs_input *input) {
    const vxsi_spot at = {character->x, character->z}, goal = {part->to.x, part->to.z};
    const int64_t pace = vxsi_scaled(vxsi_walking_speed(profile, character), profile->plan_scale) - MOST_ERROR;
    if (pace <= 0 || (goal.x == at.x && goal.z == at.z))
        return;
    segment line = make_segment((vxsi_spot){part->from.x, part->from.z}, goal);
    if (!is_on(&line, at))
        line = make_segment(at, goal);
    vxsi_spot to = spot_ahead(&line, at, pace);
    while (find_wrong_turn(&line, at, &to)) {
    }
    input->wish[0] = vxsi_speed_for(profile, to.x - at.x);
    input->wish[2] = vxsi_speed_for(profile, to.z - at.z);
}

static void follow(const vxs_profile *profile, const vxs_character *character, const leg *part, vxs_input *input) {
    const bool swims = character->mode == VXS_MODE_SWIMMING, stands = character->mode == VXS_MODE_WALKING;
    const bool is_jump = part->kind == VXS_LEG_JUMP, is_before = is_jump && !is_past_half(profile, character, part);
    // A jump out of the water was proved from rest on its very spot.
    const bool is_adrift = character->x != part->from.x || character->z != part->from.z || character->velocity[0] ||
                           character->velocity[2];
    if (is_before && swims && is_adrift)
        swim(profile, character, part->from, input);
    else if (is_before || (is_jump && character->mode == VXS_MODE_FALLING))
        jump(profile, character, part->to, input);
    else if (is_jump ? swims : part->kind == VXS_LEG_SWIM && !(stands && is_in_cell_of(character, part->to)))
        swim(profile, character, part->to, input);
    else
        walk(profile, character, part, input);
}

vxs_status vxs_character_steer(const vxs_profile *profile, const vxs_character *character, const vxs_point *points,
                               const vxs_leg *legs, uint32_t count, uint32_t *next, vxs_input *input) {
    leg part = {.from = {character->x, character->y, character->z}};
    *input = (vxs_input){.buttons = character->mode == VXS_MODE_SWIMMING && legs ? 0 : VXS_BUTTON_CAREFUL};
    if (!vxsi_is_in_range(part.from) ||
        (*next && *next < count && !vxsi_position_from_point(&profile->grid, points[*next - 1], &part.from)))
        return VXS_INVALID;
    for (; *next < count; ++*next, part.from = part.to) {
        if (!vxsi_position_from_point(&profile->grid, points[*next], &part.to))
            return VXS_INVALID;
        part.kind = legs && *next ? legs[*next - 1].kind : input->buttons ? VXS_LEG_WALK : VXS_LEG_SWIM;
        if (has_reached(profile, character, &part))
            continue;
        if (part.kind == VXS_LEG_LINK)
            return VXS_AT_LINK;
        input->buttons = VXS_BUTTON_CAREFUL;
        follow(profile, character, &part, input);
        break;
    }
    return VXS_OK;
}
