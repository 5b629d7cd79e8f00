#include "collide/query.h"

#include "base/status.h"

vxs_status vxs_query_create(const vxs_world *world, vxs_query **query, vxs_error *error) {
    *query = vxsi_allocate(&world->allocator, 1, sizeof **query);
    if (!*query)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **query = (vxs_query){.view.factions = 1, .allocator = world->allocator, .cause = ""};
    vxsi_query_use(*query, world, NULL);
    return VXS_OK;
}

void vxs_query_destroy(vxs_query *query) {
    if (!query)
        return;
    const vxs_allocator allocator = query->allocator;
    vxsi_world_release(query->world);
    vxsi_release(&allocator, query);
}

VXSI_NOINLINE static void change_world(vxs_query *query, const vxs_world *world) {
    const uint32_t factions = query->view.factions;
    vxsi_world_release(query->world);
    query->world = vxsi_world_hold(world);
    query->view = world->view;
    query->view.factions = factions;
    query->agent = (vxs_agent){0}; // Its walker was made for the old grid.
    query->usual = vxsi_agent_default(world->view.grid.frame);
    vxsi_glider_make(&world->view.grid, &query->glider);
}

void vxsi_query_use(vxs_query *query, const vxs_world *world, const vxsi_overlay *overlay) {
    if (VXSI_UNLIKELY(world != query->world))
        change_world(query, world);
    query->view.overlay = overlay;
    query->check_move = vxsi_move_checker_for(query);
}

void vxs_query_use_world(vxs_query *query, const vxs_world *world) {
    vxsi_query_use(query, world, NULL);
}

void vxs_query_set_factions(vxs_query *query, uint32_t factions) {
    query->view.factions = factions ? factions : 1;
}

void vxs_query_log_crossings(vxs_query *query, vxs_crossing_log *log) {
    query->crossings = log;
    query->check_move = vxsi_move_checker_for(query);
}

vxs_material vxs_query_get_material(const vxs_query *query, uint32_t index) {
    const vxsi_overlay *overlay = query->view.overlay;
    const uint32_t added = index - query->view.material_count;
    if (index >= query->view.material_count && overlay && added < overlay->material_count)
        return overlay->materials[added];
    return vxs_world_get_material(query->world, index);
}

const char *vxs_query_get_cause(const vxs_query *query) {
    return query->cause;
}

vxs_region vxs_query_get_missing_region(const vxs_query *query) {
    return query->missing;
}

bool vxsi_query_change_agent(vxs_query *query, const vxs_agent *agent) {
    const char *fault = vxsi_walker_make(&query->view, agent, &query->walker);
    if (fault) {
        query->cause = fault;
        return false;
    }
    // An agent from another version's header is never remembered: its size matches no later one.
    query->agent = agent->size == sizeof *agent ? *agent : (vxs_agent){0};
    return true;
}
