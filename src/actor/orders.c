// What the game tells an actor to do.
#include "actor/crowd.h"
#include "base/status.h"

vxsi_actor *vxsi_actor_find(const vxs_crowd *crowd, vxs_actor id, vxs_error *error) {
    if (VXSI_LIKELY(id.slot < crowd->used && crowd->actors[id.slot].is_live &&
                    crowd->errands[id.slot].generation == id.generation))
        return &crowd->actors[id.slot];
    vxsi_fail(error, VXS_INVALID, "actor %u of generation %u was removed, or never added", id.slot, id.generation);
    return NULL;
}

vxs_status vxsi_crowd_place(const vxs_crowd *crowd, uint32_t kind, uint32_t factions, vxs_point at, vxs_character *body,
                            vxs_error *error) {
    vxs_query *query = crowd->query;
    query->view.factions = factions;
    const vxs_status status = vxs_character_place(query, &crowd->kinds[kind].profile, at, body);
    if (status == VXS_NOT_LOADED)
        return vxsi_fail(error, status, "region (%d, %d) is not loaded", query->missing.x, query->missing.z);
    return status == VXS_OK ? VXS_OK : vxsi_fail(error, status, "%s", query->cause);
}

vxs_status vxs_actor_send(vxs_crowd *crowd, vxs_actor actor, vxs_point target, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    vxsi_position position;
    if (!self)
        return VXS_INVALID;
    const vxsi_kind *kind = &crowd->kinds[self->kind];
    if (self->flags & VXS_ACTOR_PUPPET || !kind->search)
        return vxsi_fail(error, VXS_INVALID, "a puppet, or an actor whose kind has no graph, takes no target");
    if (!vxsi_position_from_point(&kind->profile.grid, target, &position))
        return vxsi_fail(error, VXS_INVALID, VXSI_BAD_POINT);
    vxsi_errand *errand = &crowd->errands[actor.slot];
    const bool is_same = errand->target.x == target.x && errand->target.y == target.y && errand->target.z == target.z;
    if (self->order == VXSI_SEEK && is_same && self->phase != VXSI_ARRIVED_NOW && self->phase != VXSI_GIVEN_UP)
        return VXS_OK;
    if (self->phase < VXSI_WALKING)
        self->phase = VXSI_UNPLANNED;
    errand->target = target;
    self->order = VXSI_SEEK;
    vxsi_plan_ask(crowd, self);
    return VXS_OK;
}

static void forget_target(vxs_crowd *crowd, vxsi_actor *actor, vxsi_order order) {
    vxsi_plan_drop(crowd, actor);
    if (actor->order != order)
        actor->held = 0;
    actor->order = (uint8_t)order;
    actor->is_home = actor->is_exact = false;
    if (actor->phase <= VXSI_WALKING || (actor->phase == VXSI_WAITING && order == VXSI_STAND))
        actor->phase = VXSI_UNPLANNED;
}

vxs_status vxs_actor_drive(vxs_crowd *crowd, vxs_actor actor, vxs_point velocity, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    if (!__builtin_isfinite(velocity.x + velocity.y + velocity.z))
        return vxsi_fail(error, VXS_INVALID, "a velocity must be three finite numbers");
    crowd->errands[actor.slot].drive = vxsi_move_from_velocity(&crowd->kinds[self->kind].profile, velocity);
    forget_target(crowd, self, VXSI_DRIVE);
    return VXS_OK;
}

vxs_status vxs_actor_stop(vxs_crowd *crowd, vxs_actor actor, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    forget_target(crowd, self, VXSI_STAND);
    return VXS_OK;
}

static vxs_status teleport(vxs_crowd *crowd, vxsi_actor *actor, vxs_point at, vxs_error *error) {
    const vxs_status status = vxsi_crowd_place(crowd, actor->kind, actor->factions, at, &actor->body, error);
    if (status == VXS_OK) {
        actor->move = actor->wish = actor->swerve = actor->press = (vxsi_vector){0, 0};
        actor->held = 0;
        actor->lent_rank = 0;
        actor->is_settled = actor->is_home = actor->coasts = false;
    }
    return status;
}

vxs_status vxs_actor_place(vxs_crowd *crowd, vxs_actor actor, vxs_point at, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    const vxs_status status = self ? teleport(crowd, self, at, error) : VXS_INVALID;
    if (status != VXS_OK)
        return status;
    vxsi_plan_drop(crowd, self);
    self->phase = VXSI_UNPLANNED;
    if (self->order == VXSI_SEEK)
        vxsi_plan_ask(crowd, self);
    return VXS_OK;
}

vxs_status vxs_actor_push(vxs_crowd *crowd, vxs_actor actor, vxs_impulse impulse, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    vxs_character_push(&self->body, impulse);
    self->is_settled = false;
    return VXS_OK;
}

vxs_status vxs_actor_cross(vxs_crowd *crowd, vxs_actor actor, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    if (self->phase != VXSI_WAITING)
        return vxsi_fail(error, VXS_INVALID, "actor %u does not wait at a link", actor.slot);
    const vxsi_errand *errand = &crowd->errands[actor.slot];
    const vxs_status status = teleport(crowd, self, errand->path.points[errand->next], error);
    if (status == VXS_OK)
        vxsi_follow_from(crowd, self, errand->next + 1);
    return status;
}
