#include "collide/query.h"

#include "base/status.h"

vxs_status vxs_query_create(const vxs_world *world, vxs_query **query, vxs_error *error) {
    *query = vxsi_allocate(&world->allocator, 1, sizeof **query);
    if (!*query)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **query = (vxs_query){
        .view = world->view, .check_move = vxsi_move_checker_for(&world->view), .world = world, .cause = ""};
    vxsi_glider_make(&world->view.grid, &(*query)->glider);
    return VXS_OK;
}

void vxs_query_destroy(vxs_query *query) {
    if (query)
        vxsi_release(&query->world->allocator, query);
}

const char *vxs_query_get_cause(const vxs_query *query) {
    return query->cause;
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
