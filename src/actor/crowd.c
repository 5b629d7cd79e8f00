// A crowd's life and def.
#include "actor/crowd.h"

#include "actor/neighbours.h"
#include "base/options.h"
#include "base/status.h"
#include "nav/lens.h"

enum {
    KIND_LIMIT = 256,
    USUAL_BUDGET = 4096,
    ABILITY_BYTES = offsetof(vxs_profile, tick_rate) - offsetof(vxs_profile, plan_scale)
};

static const char *find_kind_fault(const vxs_crowd_def *def, const vxs_actor_kind *kind) {
    if (!kind->profile || !vxsi_grids_agree(&kind->profile->grid, &def->world->view.grid))
        return "needs a profile that was made for the world's cell size, height step and frame";
    if (kind->profile->tick_rate != def->kinds[0].profile->tick_rate)
        return "has another tick rate than the first";
    if (!kind->graph)
        return NULL;
    if (kind->graph->world != def->world)
        return "has a graph of another world";
    if (memcmp(&kind->graph->walker, &kind->profile->walker, offsetof(vxsi_walker, calm)) != 0)
        return "has a graph and a profile of different agents";
    const vxs_profile *proved = &kind->graph->profile;
    if ((proved->jump_speed || proved->swim_speed) &&
        memcmp(&proved->plan_scale, &kind->profile->plan_scale, ABILITY_BYTES) != 0)
        return "has a graph whose jumps and swims are those of another profile";
    if (def->instance && !vxsi_mends_find(vxsi_instance_state(def->instance), kind->graph))
        return "has a graph that the instance lacks; call vxs_instance_add_graph first";
    return NULL;
}

static vxs_status read_setup(const vxs_crowd_def *given, vxs_crowd_def *def, vxs_error *error) {
    *def = (vxs_crowd_def){0};
    if (!given || !vxsi_options_read(def, sizeof *def, given))
        return vxsi_fail(error, VXS_INVALID, "the def is missing, or its size field is not sizeof(vxs_crowd_def)");
    if (def->instance)
        def->world = vxsi_instance_state(def->instance)->world;
    if (!def->world)
        return vxsi_fail(error, VXS_INVALID, "a crowd needs an instance or a world");
    if (!def->kinds || def->kind_count < 1 || def->kind_count > KIND_LIMIT)
        return vxsi_fail(error, VXS_INVALID, "a crowd needs 1 to %d kinds", KIND_LIMIT);
    if (def->neighbours && !vxsi_grids_agree(&def->neighbours->grid, &def->world->view.grid))
        return vxsi_fail(error, VXS_INVALID, "the set of neighbours is of another grid than the crowd's world");
    for (uint32_t index = 0; index < def->kind_count; index++) {
        const char *fault = find_kind_fault(def, &def->kinds[index]);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "kind %u %s", index, fault);
    }
    return VXS_OK;
}

static void release_kinds(const vxs_allocator *allocator, vxsi_kind *kinds, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        if (kinds[index].owns_search)
            vxs_search_destroy(kinds[index].search);
    vxsi_release(allocator, kinds);
}

/// NULL if there is no memory.
static vxsi_kind *make_kinds(const vxs_allocator *allocator, const vxs_crowd_def *def) {
    vxsi_kind *kinds = vxsi_allocate(allocator, def->kind_count, sizeof *kinds);
    for (uint32_t index = 0; kinds && index < def->kind_count; index++) {
        const vxs_actor_kind *given = &def->kinds[index];
        vxsi_kind *kind = &kinds[index];
        *kind = (vxsi_kind){*given->profile, *given->profile, vxsi_gait_make(given->profile), .graph = given->graph};
        kind->wary.walker.drop = kind->wary.walker.level_fall;
        kind->floats = (given->graph ? &given->graph->profile : given->profile)->swim_speed;
        kind->wary.acceleration = 0; // A crowd minds that itself.
        for (uint32_t other = 0; other < index; other++)
            kind->search = def->kinds[other].graph == given->graph ? kinds[other].search : kind->search;
        if (!given->graph || kind->search)
            continue;
        if (vxs_search_create(given->graph, &kind->search, NULL) != VXS_OK) {
            release_kinds(allocator, kinds, index);
            return NULL;
        }
        kind->owns_search = true;
        if (def->instance)
            vxs_search_use_instance(kind->search, def->instance);
    }
    return kinds;
}

static bool take_setup(vxs_crowd *crowd, const vxs_crowd_def *def) {
    vxsi_kind *kinds = make_kinds(&crowd->allocator, def);
    if (!kinds)
        return false;
    if (crowd->searcher != VXSI_NO_ACTOR)
        vxsi_plan_ask(crowd, &crowd->actors[crowd->searcher]);
    crowd->searcher = VXSI_NO_ACTOR;
    release_kinds(&crowd->allocator, crowd->kinds, crowd->kind_count);
    crowd->kinds = kinds;
    crowd->kind_count = def->kind_count;
    crowd->tick_rate = kinds->profile.tick_rate;
    crowd->instance = def->instance;
    crowd->neighbours = def->neighbours;
    crowd->budget = def->budget ? def->budget : USUAL_BUDGET;
    crowd->revision = UINT64_MAX; // No instance has it, so the next tick acts as after an edit.
    if (def->instance)
        vxs_query_use_instance(crowd->query, def->instance);
    else
        vxs_query_use_world(crowd->query, def->world);
    for (uint32_t slot = 0; slot < crowd->used; slot++) {
        crowd->errands[slot].path.stamp = 0; // It knows the world, but not the graph.
        vxsi_actor_fit(crowd, &crowd->actors[slot]);
    }
    return true;
}

vxs_status vxs_crowd_create(const vxs_crowd_def *def, vxs_crowd **crowd, vxs_error *error) {
    vxs_crowd_def chosen;
    *crowd = NULL;
    if (read_setup(def, &chosen, error) != VXS_OK)
        return VXS_INVALID;
    vxs_crowd *made = vxsi_allocate(&chosen.world->allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_crowd){.first_free = VXSI_NO_ACTOR,
                        .first_queued = VXSI_NO_ACTOR,
                        .searcher = VXSI_NO_ACTOR,
                        .allocator = chosen.world->allocator};
    if (vxs_query_create(chosen.world, &made->query, NULL) != VXS_OK || !take_setup(made, &chosen)) {
        vxs_crowd_destroy(made);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    *crowd = made;
    return VXS_OK;
}

vxs_status vxs_crowd_set(vxs_crowd *crowd, const vxs_crowd_def *def, vxs_error *error) {
    vxs_crowd_def chosen;
    if (read_setup(def, &chosen, error) != VXS_OK)
        return VXS_INVALID;
    if (!vxsi_grids_agree(&chosen.world->view.grid, &crowd->kinds->profile.grid))
        return vxsi_fail(error, VXS_INVALID, "a crowd cannot move to a world of another cell size, step or frame");
    if (chosen.kinds->profile->tick_rate != crowd->tick_rate)
        return vxsi_fail(error, VXS_INVALID, "a crowd cannot change its tick rate");
    if (chosen.kind_count < crowd->kind_count)
        return vxsi_fail(error, VXS_INVALID, "the crowd has %u kinds, and cannot lose any", crowd->kind_count);
    for (uint32_t index = 0; index < crowd->kind_count; index++)
        if (crowd->kinds[index].search && !chosen.kinds[index].graph)
            return vxsi_fail(error, VXS_INVALID, "kind %u has a graph, and cannot lose it", index);
    return take_setup(crowd, &chosen) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

void vxs_crowd_destroy(vxs_crowd *crowd) {
    if (!crowd)
        return;
    const vxs_allocator allocator = crowd->allocator;
    for (uint32_t slot = 0; slot < crowd->used; slot++) {
        vxsi_release(&allocator, (void *)crowd->errands[slot].path.points);
        vxsi_release(&allocator, (void *)crowd->errands[slot].options.costs);
    }
    release_kinds(&allocator, crowd->kinds, crowd->kind_count);
    vxs_query_destroy(crowd->query);
    vxsi_release(&allocator, crowd->actors);
    vxsi_release(&allocator, crowd->events.items);
    vxsi_release(&allocator, crowd);
}

vxs_crowd_info vxs_crowd_get_info(const vxs_crowd *crowd) {
    uint64_t bytes = sizeof *crowd + sizeof *crowd->query + crowd->kind_count * sizeof *crowd->kinds +
                     crowd->capacity * (sizeof *crowd->actors + sizeof *crowd->errands) +
                     vxsi_throng_words(crowd->capacity) * sizeof *crowd->words +
                     crowd->events.capacity * sizeof *crowd->events.items;
    uint32_t planning = 0;
    for (uint32_t slot = 0; slot < crowd->used; slot++) {
        bytes += crowd->errands[slot].path_bytes + crowd->errands[slot].cost_bytes;
        planning += vxsi_actor_awaits_path(crowd, &crowd->actors[slot]);
    }
    return (vxs_crowd_info){bytes, crowd->live, planning, crowd->searched};
}
