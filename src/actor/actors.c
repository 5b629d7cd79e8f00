// Adding, changing, reading and removing actors.
#include "actor/crowd.h"
#include "actor/neighbours.h"
#include "base/options.h"
#include "base/status.h"

enum { FEWEST_SLOTS = 16, ALL_FLAGS = VXS_ACTOR_PUPPET | VXS_ACTOR_GHOST | VXS_ACTOR_BLUNT };

/// A definition that has been checked, and owns its costs.
typedef struct definition {
    vxs_actor_def def;
    vxs_path_options options;
    size_t cost_bytes;
} definition;

static const char *find_fault(const vxs_crowd *crowd, const vxs_actor_def *def) {
    if (def->kind >= crowd->kind_count)
        return "an actor's kind must be below the crowd's count of kinds";
    if (def->flags & ~(uint32_t)ALL_FLAGS)
        return "an actor's flags have a bit that is no vxs_actor_flag";
    if (def->priority >= VXSI_PUPPET_PRIORITY)
        return "an actor's priority must be 0 to 7";
    if (!(def->speed >= 0 && def->link_speed >= 0))
        return "an actor's speed and link speed must be numbers of 0 or more";
    if (!(def->spacing >= 0 && def->spacing <= 10 * crowd->kinds->profile.grid.metre))
        return "an actor's spacing must be 0 to 10 m";
    if (def->body.generation && !(crowd->neighbours && vxsi_member_find(crowd->neighbours, def->body, NULL)))
        return "an actor's body must be live in the crowd's set of neighbours";
    return NULL;
}

static bool copy_costs(const vxs_allocator *allocator, definition *made) {
    const vxs_cost *given = made->options.costs;
    const uint32_t count = made->options.cost_count;
    made->options.costs = NULL;
    if (!count)
        return true;
    made->cost_bytes = count * sizeof *given;
    for (uint32_t index = 0; index < count; index++)
        made->cost_bytes += given[index].name ? strlen(given[index].name) + 1 : 0;
    vxs_cost *costs = vxsi_allocate(allocator, made->cost_bytes, 1);
    if (!costs)
        return false;
    char *names = (char *)(costs + count);
    for (uint32_t index = 0; index < count; index++) {
        costs[index] = given[index];
        if (given[index].name) {
            const size_t bytes = strlen(given[index].name) + 1;
            costs[index].name = memcpy(names, given[index].name, bytes);
            names += bytes;
        }
    }
    made->options.costs = costs;
    return true;
}

/// A search judges them, by a check of no path. That would cancel one that is under way, so then another does.
static vxs_status check_options(const vxs_crowd *crowd, const vxsi_kind *kind, vxs_path_options *options,
                                vxs_error *error) {
    if (!kind->search)
        options->cost_count = 0;
    if (!kind->search || (!options->flags && !options->cost_count && options->range == 0 && options->eye_height == 0))
        return VXS_OK;
    vxs_search *spare = NULL;
    if (crowd->searcher != VXSI_NO_ACTOR && vxs_search_create(kind->graph, &spare, error) != VXS_OK)
        return VXS_NO_MEMORY;
    vxs_path none = {0};
    const vxs_status status = vxs_path_check(spare ? spare : kind->search, options, &none);
    vxs_search_destroy(spare);
    return status == VXS_OK ? VXS_OK : vxsi_fail(error, status, "%s", none.reason);
}

static vxs_status read_def(const vxs_crowd *crowd, const vxs_actor_def *given, definition *made, vxs_error *error) {
    *made = (definition){0};
    if (!vxsi_options_read(&made->def, sizeof made->def, given))
        return vxsi_fail(error, VXS_INVALID, "an actor's size field is not sizeof(vxs_actor_def)");
    const char *fault = find_fault(crowd, &made->def);
    if (!fault && !vxsi_options_read(&made->options, sizeof made->options, made->def.options))
        fault = "options.size must be sizeof(vxs_path_options)";
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    const vxs_status status = check_options(crowd, &crowd->kinds[made->def.kind], &made->options, error);
    if (status != VXS_OK)
        return status;
    made->options.factions += !made->options.factions;
    return copy_costs(&crowd->allocator, made) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

void vxsi_actor_fit(const vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    const vxsi_grid *grid = &kind->profile.grid;
    const double pace = errand->speed * grid->plan_units / crowd->tick_rate;
    actor->pace = errand->speed == 0 || pace >= kind->gait.pace ? kind->gait.pace
                  : pace > VXSI_LEAST_PACE                      ? (float)pace
                                                                : vxsi_fminf(VXSI_LEAST_PACE, kind->gait.pace);
    actor->spacing = (float)(errand->spacing * grid->plan_units);
    actor->is_settled = false;
}

static void take_def(vxs_crowd *crowd, vxsi_actor *actor, const definition *made) {
    const vxs_actor_def *def = &made->def;
    vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    vxsi_release(&crowd->allocator, (void *)errand->options.costs);
    errand->options = made->options;
    errand->cost_bytes = made->cost_bytes;
    errand->speed = def->speed;
    errand->spacing = def->spacing;
    errand->link_speed = def->link_speed;
    errand->body = def->body;
    errand->data = def->data;
    actor->kind = (uint8_t)def->kind;
    actor->flags = (uint8_t)def->flags;
    actor->priority = (uint8_t)(def->flags & VXS_ACTOR_PUPPET ? VXSI_PUPPET_PRIORITY : def->priority);
    actor->factions = made->options.factions;
    actor->lent_rank = 0;
    actor->swell = 0;
    actor->has_body = def->body.generation != 0;
    actor->has_exclusions = false;
    for (const vxs_cost *cost = made->options.costs; cost && cost < made->options.costs + made->options.cost_count;
         cost++)
        actor->has_exclusions |= cost->kind <= VXS_COST_ZONE && cost->name && __builtin_isinf(cost->factor);
    vxsi_actor_fit(crowd, actor);
}

/// Every slot is taken. False if there is no memory.
static bool grow(vxs_crowd *crowd) {
    const uint32_t capacity = crowd->capacity ? 2 * crowd->capacity : FEWEST_SLOTS;
    const size_t bytes = capacity * (sizeof *crowd->actors + sizeof *crowd->errands) +
                         vxsi_throng_words(capacity) * sizeof *crowd->words;
    vxsi_actor *actors = vxsi_allocate(&crowd->allocator, bytes, 1);
    if (!actors)
        return false;
    vxsi_errand *errands = (vxsi_errand *)(actors + capacity);
    if (crowd->used) {
        memcpy(actors, crowd->actors, crowd->used * sizeof *actors);
        memcpy(errands, crowd->errands, crowd->used * sizeof *errands);
    }
    vxsi_release(&crowd->allocator, crowd->actors);
    crowd->actors = actors;
    crowd->errands = errands;
    crowd->words = (uint32_t *)(errands + capacity);
    crowd->capacity = capacity;
    return true;
}

static vxs_status take_slot(vxs_crowd *crowd, uint32_t *slot, vxs_error *error) {
    if (crowd->first_free != VXSI_NO_ACTOR) {
        *slot = crowd->first_free;
        crowd->first_free = crowd->errands[*slot].next_free;
        return VXS_OK;
    }
    if (crowd->used == VXSI_ACTOR_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "a crowd holds at most %d actors", VXSI_ACTOR_LIMIT);
    if (crowd->used == crowd->capacity && !grow(crowd))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *slot = crowd->used++;
    crowd->errands[*slot] = (vxsi_errand){0};
    return VXS_OK;
}

vxs_status vxs_actor_add(vxs_crowd *crowd, const vxs_actor_def *def, vxs_point at, vxs_actor *actor, vxs_error *error) {
    definition made;
    vxs_character body;
    uint32_t slot = 0;
    *actor = (vxs_actor){0};
    vxs_status status = read_def(crowd, def, &made, error);
    if (status != VXS_OK)
        return status;
    if ((status = vxsi_crowd_place(crowd, made.def.kind, made.options.factions, at, &body, error)) != VXS_OK ||
        (status = take_slot(crowd, &slot, error)) != VXS_OK) {
        vxsi_release(&crowd->allocator, (void *)made.options.costs);
        return status;
    }
    crowd->actors[slot] = (vxsi_actor){.body = body, .is_live = true, .side = 1, .girth = 1};
    take_def(crowd, &crowd->actors[slot], &made);
    crowd->live++;
    *actor = (vxs_actor){slot, ++crowd->errands[slot].generation};
    return VXS_OK;
}

static bool options_agree(const vxs_path_options *a, const vxs_path_options *b) {
    if (a->flags != b->flags || a->factions != b->factions || a->cost_count != b->cost_count || a->range != b->range ||
        a->eye_height != b->eye_height)
        return false;
    for (uint32_t index = 0; index < a->cost_count; index++) {
        const vxs_cost *one = &a->costs[index], *other = &b->costs[index];
        if (one->kind != other->kind || one->factor != other->factor ||
            (one->name && other->name ? strcmp(one->name, other->name) != 0 : one->name != other->name))
            return false;
    }
    return true;
}

vxs_status vxs_actor_set(vxs_crowd *crowd, vxs_actor actor, const vxs_actor_def *def, vxs_error *error) {
    definition made;
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    const vxs_status status = self ? read_def(crowd, def, &made, error) : VXS_INVALID;
    if (status != VXS_OK)
        return status;
    const bool plans_alike =
        self->kind == made.def.kind && options_agree(&crowd->errands[actor.slot].options, &made.options);
    const bool cannot_seek = made.def.flags & VXS_ACTOR_PUPPET || !crowd->kinds[made.def.kind].search;
    if (cannot_seek || !plans_alike)
        vxsi_plan_drop(crowd, self);
    take_def(crowd, self, &made);
    if (cannot_seek) {
        self->order = self->order == VXSI_SEEK ? VXSI_STAND : self->order;
        self->phase = VXSI_UNPLANNED;
    } else if (!plans_alike && self->order == VXSI_SEEK) {
        self->phase = self->phase > VXSI_WALKING ? self->phase : VXSI_UNPLANNED;
        vxsi_plan_ask(crowd, self);
    }
    return VXS_OK;
}

vxs_status vxs_actor_remove(vxs_crowd *crowd, vxs_actor actor, vxs_error *error) {
    vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    vxsi_errand *errand = &crowd->errands[actor.slot];
    vxsi_plan_drop(crowd, self);
    vxsi_release(&crowd->allocator, (void *)errand->path.points);
    vxsi_release(&crowd->allocator, (void *)errand->options.costs);
    // The slot keeps its place in the queue, which passes over it.
    *errand = (vxsi_errand){.generation = errand->generation,
                            .next_free = crowd->first_free,
                            .next_queued = errand->next_queued,
                            .is_queued = errand->is_queued};
    *self = (vxsi_actor){0};
    crowd->live--;
    if (errand->generation < UINT32_MAX) // Else the slot is retired.
        crowd->first_free = actor.slot;
    return VXS_OK;
}

bool vxs_actor_next(const vxs_crowd *crowd, vxs_actor *actor) {
    for (uint64_t slot = actor->generation ? actor->slot + (uint64_t)1 : 0; slot < crowd->used; slot++) {
        if (crowd->actors[slot].is_live) {
            *actor = (vxs_actor){(uint32_t)slot, crowd->errands[slot].generation};
            return true;
        }
    }
    return false;
}

static vxs_actor_state state_of(const vxsi_actor *actor) {
    static const vxs_actor_state by_phase[] = {VXS_ACTOR_PLANNING,  VXS_ACTOR_ARRIVED,   VXS_ACTOR_NO_ROUTE,
                                               VXS_ACTOR_FOLLOWING, VXS_ACTOR_FOLLOWING, VXS_ACTOR_AT_LINK,
                                               VXS_ACTOR_FOLLOWING};
    if (actor->order == VXSI_SEEK || actor->phase > VXSI_WALKING)
        return by_phase[actor->phase];
    return actor->order == VXSI_DRIVE ? VXS_ACTOR_DRIVEN : VXS_ACTOR_IDLE;
}

vxs_status vxs_actor_get(const vxs_crowd *crowd, vxs_actor actor, vxs_actor_info *info, vxs_error *error) {
    const vxsi_actor *self = vxsi_actor_find(crowd, actor, error);
    if (!self)
        return VXS_INVALID;
    if (!vxsi_options_are_sized(info))
        return vxsi_fail(error, VXS_INVALID, "info.size must be sizeof(vxs_actor_info)");
    const vxsi_errand *errand = &crowd->errands[actor.slot];
    const vxs_profile *profile = &crowd->kinds[self->kind].profile;
    vxs_actor_info whole = {sizeof whole,
                            state_of(self),
                            vxs_character_get_point(profile, &self->body),
                            vxsi_velocity_from_move(profile, self->move),
                            errand->target,
                            self->body,
                            errand->data,
                            {.reason = errand->path.reason, .missing = errand->path.missing},
                            errand->status};
    if (self->phase >= VXSI_WALKING) {
        const uint32_t passed = errand->next - 1;
        const float left = vxsi_norm(vxsi_vector_between(vxsi_actor_feet(self), self->aim)) + self->beyond;
        whole.path.points = errand->path.points + passed;
        whole.path.legs = errand->path.legs + passed;
        whole.path.count = errand->path.count - passed;
        whole.path.length = left * profile->grid.plan_unit;
        whole.path.stamp = errand->path.stamp;
    }
    vxsi_options_write(info, &whole, sizeof whole);
    return VXS_OK;
}
