// One thread's handle on a world.
#ifndef VXSI_QUERY_H
#define VXSI_QUERY_H

#include "collide/walker.h"
#include "world/world.h"

struct vxs_query {
    vxsi_view view;  // A copy, which saves every query a load.
    vxs_agent agent; // The latest one given, and its walker.
    vxsi_walker walker;
    const vxs_world *world;
    const char *cause;
};

#define VXSI_BAD_POINT "a point is not a number, or lies outside the grid's range"

static inline vxs_status vxsi_query_refuse(vxs_query *query, vxs_status status, const char *cause) {
    query->cause = cause;
    return status;
}

bool vxsi_query_change_agent(vxs_query *query, const vxs_agent *agent);

/// Makes `query->walker` that of `agent`, which may be NULL. False, with the cause set, for a bad agent.
VXSI_INLINE bool vxsi_query_use_agent(vxs_query *query, const vxs_agent *agent) {
    static const vxs_agent usual = VXS_AGENT_DEFAULT;
    agent = agent ? agent : &usual;
    // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): it has no padding, and a miss only costs time.
    return VXSI_LIKELY(agent->size == sizeof *agent && memcmp(agent, &query->agent, sizeof *agent) == 0) ||
           vxsi_query_change_agent(query, agent);
}

#endif
