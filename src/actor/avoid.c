// Avoidance without a crowd, and the units that both use.
#include "actor/avoid.h"

#include "base/mix.h"
#include "voxspan/crowd.h"

static const float HORIZON_SECONDS = 1, BLEND_SECONDS = 0.33F, HASTE_SECONDS = 0.05F;

static double pace_of(const vxs_profile *profile, int32_t speed) {
    return (double)speed * (double)profile->plan_scale / (1 << VXSI_SCALE_BITS);
}

static float top_pace(const vxs_profile *profile, int32_t speed) {
    return vxsi_fmaxf((float)pace_of(profile, speed) - 0.75F, 0);
}

vxsi_gait vxsi_gait_make(const vxs_profile *profile) {
    const float rate = (float)profile->tick_rate;
    return (vxsi_gait){
        .radius = (float)profile->radius,
        .margin = 0.3F * (float)profile->radius,
        .pace = top_pace(profile, profile->speed),
        .wade_pace = top_pace(profile, profile->wade_speed),
        .swim_pace = top_pace(profile, profile->swim_speed),
        .acceleration = profile->acceleration ? (float)pace_of(profile, profile->acceleration) : __builtin_inff(),
        .horizon = vxsi_fmaxf(HORIZON_SECONDS * rate, 4),
        .blend = vxsi_fminf(1 / (BLEND_SECONDS * rate), 1),
        .haste = vxsi_fminf(1 / (HASTE_SECONDS * rate), 1),
        .tick = 1 / rate,
        .speed_unit = 1 / pace_of(profile, 1),
    };
}

vxsi_vector vxsi_move_from_velocity(const vxs_profile *profile, vxs_point velocity) {
    const vxs_input input = vxs_input_make(profile, velocity, 0);
    return (vxsi_vector){(float)pace_of(profile, input.wish[0]), (float)pace_of(profile, input.wish[2])};
}

vxs_point vxsi_velocity_from_move(const vxs_profile *profile, vxsi_vector move) {
    const double unit = profile->grid.plan_unit * profile->tick_rate;
    return vxsi_swap_axes(&profile->grid, (vxs_point){move.x * unit, 0, move.z * unit});
}

vxsi_vector vxsi_any_way(uint64_t seed) {
    const uint64_t bits = vxsi_hash_mix(seed, 0);
    const vxsi_vector way = {(float)(bits & 1023) - 511.5F, (float)(bits >> 10 & 1023) - 511.5F};
    return vxsi_times(way, 1 / vxsi_norm(way));
}

typedef struct suggestion {
    const vxs_profile *profile;
    vxsi_gait gait;
    vxsi_position at;
    vxsi_vector move, parting;
    vxsi_swerve swerve;
    uint32_t count;
    vxsi_touch touches[VXSI_MOST_TOUCHES]; // The tightest, which comes last.
} suggestion;

static void keep_touch(suggestion *self, vxsi_touch touch) {
    uint32_t place = 0;
    if (self->count == VXSI_MOST_TOUCHES) {
        if (touch.room >= self->touches[0].room)
            return;
        for (; place + 1 < self->count && self->touches[place + 1].room > touch.room; place++)
            self->touches[place] = self->touches[place + 1];
    } else {
        for (place = self->count++; place > 0 && self->touches[place - 1].room < touch.room; place--)
            self->touches[place] = self->touches[place - 1];
    }
    self->touches[place] = touch;
}

/// As in the controller, a body with a bad number is none.
static void mind(suggestion *self, const vxs_mover *other, uint64_t seed) {
    const vxsi_grid *grid = &self->profile->grid;
    const vxs_body *body = &other->body;
    const double most = 1000 * grid->metre;
    vxsi_position feet;
    if (!(body->radius >= 0 && body->radius <= most && body->height >= 0 && body->height <= most) ||
        !vxsi_position_from_point(grid, body->at, &feet) ||
        feet.y >= self->at.y + (int64_t)self->profile->walker.height * VXSI_STEP_UNITS ||
        self->at.y >= feet.y + (int64_t)(body->height * grid->rise_units + 0.5))
        return;
    const vxsi_vector at = {(float)(feet.x - self->at.x), (float)(feet.z - self->at.z)};
    const float reach = self->gait.radius + (float)(body->radius * grid->plan_units), distance = vxsi_norm(at);
    const float share = other->avoids ? 0.5F : 1, gap = distance - reach;
    if (gap > -self->gait.margin)
        vxsi_swerve_add(&self->swerve, &self->gait, at,
                        vxsi_minus(self->move, vxsi_move_from_velocity(self->profile, other->velocity)),
                        reach + vxsi_fminf(self->gait.margin, gap / 2), share);
    if (gap * share >= self->gait.pace)
        return;
    const vxsi_vector way = distance > 0 ? vxsi_times(at, 1 / distance) : vxsi_any_way(seed);
    // Bodies that all move at once need a gap to move in, or they lock.
    self->parting = vxsi_plus(self->parting, vxsi_times(way, vxsi_fminf(gap - self->gait.margin / 2, 0) * share));
    if (gap > -reach / 4)
        keep_touch(self, (vxsi_touch){way, vxsi_fmaxf(gap, 0) * share});
}

/// A move that is wedged between bodies is turned to the right until it gets on. That opens a ring that has locked.
static vxsi_vector find_gap(const suggestion *self, vxsi_vector move) {
    enum { EIGHTHS = 4 };
    const vxsi_vector first = vxsi_keep_off(move, self->touches, self->count);
    vxsi_vector kept = first;
    for (int turn = 0; self->count > 1 && 16 * vxsi_dot(kept, kept) < vxsi_dot(move, move); turn++) {
        if (turn == EIGHTHS)
            return first;
        move = vxsi_times(vxsi_plus(move, vxsi_right_of(move)), 0.7071F);
        kept = vxsi_keep_off(move, self->touches, self->count);
    }
    return kept;
}

vxs_status vxs_velocity_suggest(vxs_query *query, const vxs_profile *profile, vxs_point at, vxs_point velocity,
                                vxs_point wish, const vxs_mover *others, uint32_t count, vxs_point *suggested) {
    vxs_character body;
    vxs_status status = vxs_character_place(query, profile, at, &body);
    if (status != VXS_OK)
        return status;
    suggestion self = {profile, vxsi_gait_make(profile), .at = {body.x, body.y, body.z}};
    const vxsi_gait *gait = &self.gait;
    const vxsi_vector wished = vxsi_cut(vxsi_move_from_velocity(profile, wish), gait->pace);
    const vxsi_vector before = vxsi_cut(vxsi_move_from_velocity(profile, velocity), gait->pace);
    self.move = vxsi_plus(before, vxsi_times(vxsi_minus(wished, before), gait->blend));
    for (uint32_t index = 0; others && index < count; index++)
        mind(&self, &others[index], index);
    const bool is_alone = self.swerve.weight == 0 && self.count == 0;
    vxsi_vector move = vxsi_plus(self.move, vxsi_swerve_total(&self.swerve, gait, wished));
    if (is_alone && vxsi_norm(vxsi_minus(wished, move)) < gait->pace / 32)
        move = wished;
    move = vxsi_plus(before, vxsi_cut(vxsi_minus(move, before), gait->acceleration));
    move = find_gap(&self, vxsi_cut(vxsi_plus(move, self.parting), gait->pace));
    // A body that the game holds off the floor still meets the walls round it.
    vxs_crossing_log *const log = query->crossings;
    vxs_profile prompt = *profile;
    prompt.air_acceleration = prompt.acceleration = 0;
    query->crossings = NULL;
    status = vxs_character_step(query, &prompt, &body,
                                vxsi_input_for(gait, move, body.mode == VXS_MODE_WALKING ? VXS_BUTTON_CAREFUL : 0),
                                NULL, 0, NULL);
    query->crossings = log;
    if (status == VXS_OK)
        *suggested =
            vxsi_velocity_from_move(profile, (vxsi_vector){(float)(body.x - self.at.x), (float)(body.z - self.at.z)});
    return status;
}
