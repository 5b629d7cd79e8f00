#include "collide/walker.h"

#include "base/options.h"
#include "world/calm.h"

/// Lengths are first snapped to 1/16 step, as vertices are, so that a 32-bit 0.4 is 40 steps either way.
static int32_t steps_rounded(const vxsi_grid *grid, double metres, double bias) {
    const double most = 2.0 * VXSI_HEIGHT_LIMIT;
    double steps = metres * grid->steps + bias;
    return (int32_t)(steps < most ? steps : most);
}

static int32_t steps_down(const vxsi_grid *grid, double metres) {
    return steps_rounded(grid, metres, 1.0 / 32);
}

static int32_t steps_up(const vxsi_grid *grid, double metres) {
    return steps_rounded(grid, metres, 1 - 1.0 / 32);
}

static bool is_length(double metres) {
    return metres >= 0 && __builtin_isfinite(metres);
}

static const char *find_fault(const vxsi_grid *grid, const vxs_agent *agent) {
    if (!is_length(agent->radius))
        return "the agent's radius must be 0 or more";
    if (agent->radius > (VXSI_RADIUS_LIMIT + 1e-6) * grid->cell)
        return "the agent's radius is over 64 cells: bake with a larger cell";
    if (!is_length(agent->height) || agent->height == 0)
        return "the agent's height must be above 0";
    if (grid->metre > 1 && agent->height < 5)
        return "the agent is under 5 cm tall: in this world's frame, lengths are centimetres";
    if (!is_length(agent->climb))
        return "the agent's climb must be 0 or more";
    if (!is_length(agent->drop) && agent->drop != VXS_DROP_AS_CLIMB)
        return "the agent's drop must be 0 or more";
    if (!(agent->slope >= 0 && agent->slope <= VXSI_SLOPE_MAX))
        return "the agent's slope must be 0 to 90 degrees";
    if (agent->avoid > UINT16_MAX)
        return "the agent's avoid mask must fit 16 bits";
    return NULL;
}

vxs_agent vxsi_agent_default(uint32_t frame) {
    const double metre = vxs_frame_get_metre(frame);
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius *= metre;
    agent.height *= metre;
    agent.climb *= metre;
    return agent;
}

vxs_status vxs_agent_get_default(uint32_t frame, vxs_agent *agent) {
    if (!vxsi_options_are_sized(agent))
        return VXS_INVALID;
    const vxs_agent usual = vxsi_agent_default(frame);
    vxsi_options_write(agent, &usual, sizeof usual);
    return VXS_OK;
}

const char *vxsi_walker_make(const vxsi_view *view, const vxs_agent *given, vxsi_walker *walker) {
    const vxsi_grid *grid = &view->grid;
    const double snap_metres = 2 * grid->metre, slack = 1e-4; // The slack forgives a float's rounding.
    vxs_agent agent = vxsi_agent_default(grid->frame);
    if (!vxsi_options_read(&agent, sizeof agent, given))
        return "agent.size must be sizeof(vxs_agent): start from VXS_AGENT_DEFAULT";
    const char *fault = find_fault(grid, &agent);
    if (fault)
        return fault;
    double half_cells = 2 * agent.radius / grid->cell - slack;
    *walker = (vxsi_walker){
        .height = vxsi_max(1, steps_up(grid, agent.height)),
        .climb = steps_down(grid, agent.climb),
        .drop = steps_down(grid, agent.drop == VXS_DROP_AS_CLIMB ? agent.climb : agent.drop),
        .slope = (uint32_t)(agent.slope + slack),
        .avoid = agent.avoid,
        .clearance = (uint32_t)(half_cells * half_cells) + 1,
        .reach = (int32_t)((half_cells + 1) / 2),
        .snap = (int64_t)(snap_metres * grid->rise_units + 0.5),
    };
    walker->level_fall = vxsi_min(walker->climb, walker->drop);
    walker->near = vxsi_min(walker->height / 2, (int32_t)(walker->snap >> VXSI_STEP_BITS));
    walker->calm_rise = vxsi_calm_rise(grid);
    int32_t steepest = vxsi_min((int32_t)walker->slope, VXSI_SLOPE_MAX - 1);
    walker->rise = vxsi_max(walker->climb, view->slope_rises[steepest]);
    bool trusts_calm = walker->climb >= vxsi_calm_rise(grid) && walker->height <= vxsi_calm_headroom(grid) &&
                       walker->height > vxsi_calm_rise(grid) && walker->rise <= vxsi_calm_headroom(grid);
    walker->calm = trusts_calm || walker->reach == 0 ? (uint32_t)walker->reach : VXSI_CALM_MASK + 1;
    if (trusts_calm && walker->drop >= vxsi_calm_rise(grid) && walker->slope >= VXSI_CALM_SLOPE && !walker->avoid &&
        walker->reach <= VXSI_CALM_MASK)
        walker->glide = walker->near;
    return NULL;
}
