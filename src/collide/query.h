// One thread's handle on a world.
#ifndef VXSI_QUERY_H
#define VXSI_QUERY_H

#include "collide/glide.h"
#include "world/world.h"

/// vxs_move_check for the query's latest agent. The points come as they came to that call, so that none is copied.
typedef vxs_status vxsi_move_checker(vxs_query *query, vxs_move *move, vxs_point from, vxs_point to);

/// The one that suits this processor and the query's state.
vxsi_move_checker *vxsi_move_checker_for(const vxs_query *query);

/// Logs the zones that a move which was checked has crossed. Its points have the grid's axes.
void vxsi_log_walk(vxs_query *query, vxs_point from, vxs_point to);

struct vxs_query {
    vxsi_view view;  // A copy, which saves every query a load.
    vxs_agent agent; // The latest one given, and its walker.
    vxsi_walker walker;
    vxsi_move_checker *check_move;
    vxsi_glider glider;
    const vxs_world *world; // Held.
    vxs_allocator allocator;
    const char *cause;
    vxs_region missing;
    vxs_agent usual;             // The default in this world.
    vxs_crossing_log *crossings; // The caller's, or NULL.
};

#define VXSI_BAD_POINT "a point is not a number, or lies outside the grid's range"

static inline vxs_status vxsi_query_refuse(vxs_query *query, vxs_status status, const char *cause) {
    query->cause = cause;
    return status;
}

/// Notes that the answer needs the region of cell (x, z), and returns VXS_NOT_LOADED.
static inline vxs_status vxsi_query_miss(vxs_query *query, int32_t x, int32_t z) {
    query->missing = (vxs_region){x >> query->view.grid.region_shift, z >> query->view.grid.region_shift};
    return VXS_NOT_LOADED;
}

static inline vxs_span vxsi_span_describe(const vxsi_grid *grid, vxsi_span span) {
    const bool has_slopes = vxsi_traits_is_ground(span.traits);
    return (vxs_span){
        .bottom = vxsi_metres_from_steps(grid, span.bottom),
        .top = vxsi_metres_from_steps(grid, span.top),
        .material = vxsi_traits_material(span.traits),
        .layer = (uint8_t)vxsi_traits_layer(span.traits),
        .top_slope = (uint8_t)(has_slopes ? vxsi_traits_top_slope(span.traits) : 0),
        .flattest_slope = (uint8_t)(has_slopes ? vxsi_traits_flattest_slope(span.traits) : 0),
    };
}

/// Turns the query to a world and to what lies over it, which may be NULL.
void vxsi_query_use(vxs_query *query, const vxs_world *world, const vxsi_overlay *overlay);

bool vxsi_query_change_agent(vxs_query *query, const vxs_agent *agent);

/// Whether `agent` is the latest one given, bit for bit.
VXSI_INLINE bool vxsi_query_has_agent(const vxs_query *query, const vxs_agent *agent) {
    if (VXSI_UNLIKELY(agent->size != sizeof *agent))
        return false;
#ifdef VXSI_SSE2
    _Static_assert(sizeof *agent % sizeof(__m128i) == 0, "an agent is compared in whole vectors");
    __m128i same = _mm_set1_epi8(-1);
    for (size_t part = 0; part < sizeof *agent / sizeof same; part++)
        same &= _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)agent + part),
                               _mm_loadu_si128((const __m128i *)&query->agent + part));
    return _mm_movemask_epi8(same) == UINT16_MAX;
#else
    // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): it has no padding, and a miss only costs time.
    return memcmp(agent, &query->agent, sizeof *agent) == 0;
#endif
}

VXSI_INLINE const vxs_agent *vxsi_agent_or_default(const vxs_query *query, const vxs_agent *agent) {
    return agent ? agent : &query->usual;
}

/// Makes `query->walker` that of `agent`, which may be NULL. False, with the cause set, for a bad agent.
VXSI_INLINE bool vxsi_query_use_agent(vxs_query *query, const vxs_agent *agent) {
    agent = vxsi_agent_or_default(query, agent);
    return VXSI_LIKELY(vxsi_query_has_agent(query, agent)) || vxsi_query_change_agent(query, agent);
}

#endif
