// An actor among the others. From afar it swerves. Close by, one of each two gives way: of those that go the same way
// the one behind, and else the one that has been held up for less time. One that is backed into others presses them
// with the rank of the first, and a queue at a door shares the rank of its head, so that whole queues take turns.
#include "actor/crowd.h"

static const float PATIENCE_SECONDS = 0.9F; // Of being held up, over which it stops swerving and presses on.
static const float SQUEEZE_SECONDS =
    2.5F;                               // Of strain before it squeezes past its equals, and again until it is through.
static const float GAP_SECONDS = 0.07F; // In which it closes a gap to one that it gives way to.
static const float EASE_SECONDS = 0.1F; // In which it changes its move while others are close.
static const float PRESS_SHARE = 0.8F, SIDESTEP_SHARE = 0.5F, CLOSE_SHARE = 0.7F, SWELL_SHARE = 0.75F;

enum {
    CROWDED = 32,       // Bodies in sight.
    COASTING_RATE = 20, // From so many ticks a second, one with nobody near looks round on every other.
};

/// One that has the right of way.
typedef struct better {
    const vxsi_actor *other;
    vxsi_vector way;
    float room;
    bool is_ally;
    uint64_t rank;
} better;

typedef struct scuffle {
    vxs_crowd *crowd;
    vxsi_actor *actor;
    const vxsi_gait *gait;
    vxsi_vector wish, move, parting;
    uint64_t rank;
    float left, patience, depth;
    vxsi_swerve swerve;
    vxsi_outcome outcome;
    int32_t forbearance;
    uint32_t firm_count, better_count;
    vxsi_vector firm_ways[VXSI_MOST_TOUCHES]; // To those that stand, and will not give way.
    better betters[VXSI_MOST_TOUCHES];
} scuffle;

VXSI_INLINE bool is_going(const vxsi_actor *actor) {
    return (actor->order == VXSI_DRIVE) | (actor->phase >= VXSI_WALKING);
}

/// By priority, then by how long it has been held up, then by slot. The lowest byte counts down as the rank is lent on.
VXSI_INLINE uint64_t rank_of(const vxs_crowd *crowd, const vxsi_actor *actor, uint32_t slot) {
    const uint32_t waited = actor->held ? ~actor->since << 8 | actor->head : ~(crowd->now + 1) << 8;
    const uint64_t seniority = actor->phase > VXSI_WALKING ? UINT32_MAX : is_going(actor) ? waited : 0;
    return (uint64_t)actor->priority << 60 | seniority << 28 | (uint64_t)slot << 8 | UINT8_MAX;
}

/// Whether the cosine between their wishes is over that.
VXSI_INLINE bool goes_along(const scuffle *self, const vxsi_actor *other, float cosine) {
    return vxsi_dot(self->wish, other->wish) > cosine * self->actor->pace * other->pace;
}

/// Whether the other stands on the actor's target, or has come as near it as it could.
static bool holds_target(const scuffle *self, const vxsi_actor *other, vxsi_vector at, float reach) {
    const vxsi_actor *actor = self->actor;
    const float distance = vxsi_norm(vxsi_minus(vxsi_vector_between(vxsi_actor_feet(actor), actor->aim), at));
    if (other->priority > actor->priority && other->phase != VXSI_WALKING && distance < reach)
        return true;
    if (!other->is_home || distance >= self->left)
        return false;
    const vxs_point one = vxsi_errand_of(self->crowd, actor)->target, two = vxsi_errand_of(self->crowd, other)->target;
    const vxs_point apart = {one.x - two.x, one.y - two.y, one.z - two.z};
    const double within = reach * self->crowd->kinds->profile.grid.plan_unit;
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z < within * within;
}

/// Settles which of the two gives way.
VXSI_INLINE void compare_ranks(scuffle *self, const vxsi_actor *other, uint32_t slot, vxsi_vector way, float gap) {
    vxsi_actor *actor = self->actor;
    const bool is_ally =
        other->priority == actor->priority && is_going(other) && is_going(actor) && goes_along(self, other, 0.15F);
    uint64_t rank = other->lent_rank ? other->lent_rank : rank_of(self->crowd, other, slot);
    bool gives_way = rank > self->rank && rank > actor->lent_rank;
    if (is_ally && !other->lent_rank) {
        gives_way = vxsi_dot(vxsi_plus(self->wish, other->wish), way) > 0;
        if (actor->held && other->held && other->is_penned && rank > self->rank && goes_along(self, other, 0.6F)) {
            actor->since = other->since;
            actor->head = other->head;
            actor->is_penned = true;
        }
        rank = rank > self->rank ? rank : self->rank;
    }
    const float kept = self->gait->margin * actor->girth * (is_going(actor) ? 1 : 0.25F);
    if (gives_way && (is_going(other) || !vxsi_is_zero(other->press)))
        self->betters[self->better_count++] = (better){other, way, gap - kept, is_ally, rank};
}

/// The way to one on the very same spot is the opposite of its way back.
static vxsi_vector any_way_between(uint32_t seat, uint32_t other) {
    return vxsi_times(vxsi_any_way((uint64_t)(seat + other) << 32 | (seat ^ other)), seat < other ? 1 : -1);
}

VXSI_INLINE void meet(scuffle *self, uint32_t seat) {
    const vxsi_throng *throng = &self->crowd->throng;
    const vxsi_gait *gait = self->gait;
    const vxsi_actor *actor = self->actor, *other = &self->crowd->actors[throng->slots[seat]];
    if (VXSI_UNLIKELY(((other->body.x - actor->body.x + INT32_MAX) | (other->body.z - actor->body.z + INT32_MAX)) >>
                      32))
        return; // It only seemed near.
    const vxsi_vector at = vxsi_vector_between(vxsi_actor_feet(actor), vxsi_actor_feet(other));
    const bool is_firm = other->priority > actor->priority;
    const float distance = vxsi_norm(at), whole_reach = gait->radius + throng->radius[seat];
    const float reach = whole_reach * (is_firm ? 1 : vxsi_fminf(actor->girth, other->girth)), gap = distance - reach;
    const vxsi_vector way = distance > 0 ? vxsi_times(at, 1 / distance) : any_way_between(actor->seat, seat);
    const float depth = (is_going(actor) ? 0 : other->swell) - gap;
    if (depth > VXSI_SLACK && other->priority >= actor->priority) {
        self->parting = vxsi_minus(self->parting, vxsi_times(way, depth * (is_firm ? 1 : 0.5F) + 1));
        self->depth = vxsi_fmaxf(self->depth, depth);
    } else if (gap < actor->spacing && actor->spacing > 0) {
        self->parting = vxsi_plus(self->parting, vxsi_times(way, (gap - actor->spacing) * gait->blend));
    }
    if (is_firm || gap > -reach / 4) // Those that are deep in each other may part any way.
        self->crowd->touches[self->outcome.touch_count++] = (vxsi_touch){way, vxsi_fmaxf(gap, 0)};
    compare_ranks(self, other, throng->slots[seat], way, gap);
    const float push = vxsi_dot(self->wish, way);
    const bool bars = push > 0 && gap < push + gait->margin;
    self->forbearance = vxsi_max(self->forbearance, other->forbearance - 1);
    self->outcome.is_barred |= bars && is_firm;
    self->outcome.is_pressing |= bars;
    self->outcome.is_crowded_out |= bars && !is_going(other);
    if (bars && actor->is_last_leg && actor->phase == VXSI_WALKING && holds_target(self, other, at, whole_reach)) {
        self->outcome.is_huddled |= gap < 1.5F * gait->margin + VXSI_SLACK;
        if (is_firm)
            return;
    }
    if (is_firm && !is_going(other))
        self->firm_ways[self->firm_count++] = way;
    if (gap > 0 && gap < self->left && self->patience > 0)
        vxsi_swerve_add(&self->swerve, gait, at, vxsi_minus(self->move, other->move),
                        reach + vxsi_fminf(gait->margin, gap / 2), (is_firm ? 1 : CLOSE_SHARE) * self->patience);
}

VXSI_INLINE void foresee(scuffle *self, uint32_t seat) {
    const vxsi_throng *throng = &self->crowd->throng;
    const vxsi_actor *actor = self->actor, *other = &self->crowd->actors[throng->slots[seat]];
    const vxsi_vector at = vxsi_vector_between(vxsi_actor_feet(actor), vxsi_actor_feet(other));
    const float reach = self->gait->radius + throng->radius[seat], near = vxsi_fmaxf(self->left - reach, 0);
    const bool goes = is_going(other);
    // One that stands counts only if the actor does not stop or turn by then.
    if (goes ? other->priority < actor->priority : vxsi_dot(at, at) > near * near)
        return;
    vxsi_swerve_add(&self->swerve, self->gait, at, vxsi_minus(self->move, other->move),
                    reach + self->gait->margin + actor->spacing,
                    (other->priority > actor->priority || !goes ? 1 : 0.5F) * self->patience);
}

/// Turns the wish to the actor's side, until it runs along the bodies that will not give way.
static vxsi_vector go_round(const scuffle *self) {
    vxsi_vector wish = self->wish;
    const float pace = vxsi_norm(wish);
    for (uint32_t turn = 0; turn < 2 * self->firm_count; turn++) {
        const vxsi_vector way = self->firm_ways[turn % self->firm_count];
        if (vxsi_dot(wish, way) > 1)
            wish = vxsi_times(vxsi_right_of(way), pace * (float)self->actor->side);
    }
    return wish;
}

/// Keeps a gap to the other, and backs off its line as it comes on. Returns the rank that this lends the actor, or 0.
VXSI_INLINE uint64_t give_way(scuffle *self, const better *first) {
    const vxsi_actor *other = first->other;
    const float coming = -vxsi_dot(other->press, first->way), leaving = vxsi_dot(other->move, first->way);
    const float most = vxsi_fminf(leaving, -coming) + first->room * vxsi_fminf(self->gait->tick / GAP_SECONDS, 1);
    const float depth = vxsi_dot(self->move, first->way) - most;
    if (depth <= 0)
        return 0;
    self->move = vxsi_minus(self->move, vxsi_times(first->way, depth));
    self->outcome.is_waiting = true;
    if (most >= 0 || coming <= 0.5F)
        return 0;
    if (self->actor->body.contacts & VXS_CONTACT_WALL) { // There is no room to its side.
        self->move = vxsi_times(first->way, most);
    } else if (!first->is_ally) {
        const vxsi_vector right = vxsi_right_of(other->press);
        const float share = SIDESTEP_SHARE * vxsi_fminf(-most, depth) / vxsi_norm(right);
        self->move = vxsi_plus(self->move, vxsi_times(right, vxsi_dot(right, first->way) > 0 ? -share : share));
    }
    return first->rank & UINT8_MAX ? first->rank - 1 : 0;
}

/// Minds the actor's inertia. It turns at once where it must hit a point, which it would circle otherwise.
VXSI_INLINE vxsi_vector accelerate(const vxsi_actor *actor, const vxsi_gait *gait, vxsi_vector move, float left) {
    if (VXSI_UNLIKELY(actor->is_exact || (left < 2 * (gait->radius + actor->pace) && vxsi_is_zero(actor->onward))))
        return vxsi_cut(move, vxsi_norm(actor->move) + gait->acceleration);
    return vxsi_plus(actor->move, vxsi_cut(vxsi_minus(move, actor->move), gait->acceleration));
}

/// For an actor that others are close to. `self->move` has its swerve.
VXSI_INLINE vxsi_vector settle(scuffle *self) {
    vxsi_actor *actor = self->actor;
    if (self->firm_count && actor->held)
        self->move = go_round(self);
    if (self->better_count && !is_going(actor))
        self->move = (vxsi_vector){0, 0}; // It waits with going back to its spot.
    uint64_t lent_rank = 0;
    for (const better *each = self->betters; each < self->betters + self->better_count; each++) {
        const uint64_t rank = give_way(self, each);
        lent_rank = rank > lent_rank ? rank : lent_rank;
    }
    vxsi_vector move = vxsi_cut(self->move, actor->pace);
    const bool is_urged = lent_rank || is_going(actor);
    actor->lent_rank = lent_rank;
    actor->press = vxsi_times(move, is_urged ? PRESS_SHARE : 0);
    // The last step to a point is straight.
    if (!self->outcome.is_waiting && vxsi_dot(self->wish, self->wish) >= 0.99F * self->left * self->left)
        move = self->wish;
    else if (is_urged)
        move = vxsi_plus(actor->move,
                         vxsi_times(vxsi_minus(move, actor->move), vxsi_fminf(self->gait->tick / EASE_SECONDS, 0.5F)));
    move = vxsi_plus(accelerate(actor, self->gait, move, self->left), self->parting);
    return vxsi_keep_off(vxsi_cut(move, actor->pace), self->crowd->touches, self->outcome.touch_count);
}

VXSI_NOINLINE static vxsi_outcome mingle(vxs_crowd *crowd, vxsi_actor *actor, const vxsi_company *company,
                                         vxsi_vector move, float left, float patience) {
    scuffle self;
    self.crowd = crowd;
    self.actor = actor;
    self.gait = &crowd->kinds[actor->kind].gait;
    self.wish = actor->wish;
    self.move = move;
    self.left = left;
    self.patience = patience;
    self.depth = 0;
    self.parting = (vxsi_vector){0, 0};
    self.swerve = (vxsi_swerve){0};
    self.outcome = (vxsi_outcome){0};
    self.firm_count = self.better_count = 0;
    self.forbearance = 0;
    self.rank = rank_of(crowd, actor, (uint32_t)(actor - crowd->actors));
    for (uint32_t index = 0; index < company->close_count; index++)
        meet(&self, company->close[index]);
    for (uint32_t index = 0; index < company->threat_count; index++)
        foresee(&self, company->threats[index]);
    self.move = vxsi_cut(vxsi_plus(move, vxsi_swerve_total(&self.swerve, self.gait, self.wish)), actor->pace);
    actor->swerve = vxsi_minus(self.move, self.wish);
    actor->forbearance = (uint8_t)(self.outcome.is_barred ? VXSI_FULL_FORBEARANCE : self.forbearance);
    actor->swell = is_going(actor) ? 0 : SWELL_SHARE * vxsi_fminf(self.depth, self.gait->radius);
    if (company->close_count) {
        self.outcome.move = settle(&self);
    } else {
        actor->lent_rank = 0;
        actor->press = vxsi_times(self.move, PRESS_SHARE);
        self.outcome.move = accelerate(actor, self.gait, self.move, left);
    }
    return self.outcome;
}

/// Its sight shrinks in a press of bodies, where the far ones no longer matter.
VXSI_INLINE void look_round(const vxs_crowd *crowd, vxsi_actor *actor, vxsi_vector move, bool looks_ahead,
                            vxsi_company *company) {
    const vxsi_gait *gait = &crowd->kinds[actor->kind].gait;
    const float reach = gait->radius + gait->margin + actor->spacing, horizon = looks_ahead ? gait->horizon : 0;
    actor->sight = vxsi_fmaxf(vxsi_fminf(actor->sight, horizon), 1);
    vxsi_lookout look = {
        actor->body.x,      actor->body.z,
        actor->seat,        .ahead = vxsi_times(move, actor->sight / 2),
        .move = move,       .close = reach + 1.25F * actor->pace,
        .reach = reach,     .sight = crowd->least_sight + actor->spacing + actor->pace * actor->sight / 2,
        .horizon = horizon, .lead = actor->pace + crowd->top_pace};
    vxsi_throng_scan(&crowd->throng, &look, company);
    if (VXSI_UNLIKELY(company->close_count == VXSI_MOST_TOUCHES && actor->spacing > 0)) {
        look.close -= actor->spacing; // Or those that it merely wants further off would hide those that it touches.
        vxsi_throng_scan(&crowd->throng, &look, company);
    }
    actor->sight *= company->seen > CROWDED || company->threat_count == VXSI_MOST_THREATS ? 0.875F : 1.125F;
    company->threat_count = looks_ahead ? company->threat_count : 0;
    actor->coasts = !company->has_near & (crowd->tick_rate >= COASTING_RATE);
    actor->keeps_swerve = actor->coasts & (company->threat_count > 0);
}

vxsi_outcome vxsi_jostle(vxs_crowd *crowd, vxsi_actor *actor, float left) {
    const vxsi_gait *gait = &crowd->kinds[actor->kind].gait;
    const vxsi_vector wish = actor->wish, swerve = vxsi_times(actor->swerve, actor->keeps_swerve ? 1 : 1 - gait->blend);
    const float slight = actor->pace / 32;
    const bool is_straight = (vxsi_dot(swerve, swerve) <= slight * slight) || left <= actor->pace || !is_going(actor);
    vxsi_vector move = vxsi_plus(wish, vxsi_times(swerve, is_straight ? 0 : 1));
    float patience = is_going(actor) && !(actor->flags & VXS_ACTOR_BLUNT) ? 1 : 0;
    actor->girth = 1;
    if (actor->held) {
        patience *= vxsi_fmaxf(1 - (float)actor->held * gait->tick / PATIENCE_SECONDS, 0);
        actor->girth =
            vxsi_fmaxf(vxsi_fminf(2 - (float)actor->strain * gait->tick / (VXSI_FULL_STRAIN * SQUEEZE_SECONDS), 1), 0);
    }
    if (actor->coasts || VXSI_UNLIKELY(actor->seat == VXSI_NO_SEAT)) {
        actor->coasts = actor->keeps_swerve = false;
    } else {
        vxsi_company company;
        look_round(crowd, actor, move, patience > 0, &company);
        if (company.close_count | company.threat_count)
            return mingle(crowd, actor, &company, move, left, patience);
    }
    move = vxsi_cut(move, actor->pace);
    actor->swerve = vxsi_minus(move, wish);
    actor->press = vxsi_times(move, is_going(actor) ? PRESS_SHARE : 0);
    actor->lent_rank = actor->forbearance = 0;
    actor->swell = 0;
    return (vxsi_outcome){accelerate(actor, gait, move, left), .is_alone = true};
}
