#include "flight/space.h"

#include "base/mix.h"
#include "base/options.h"
#include "collide/sweep.h"
#include "collide/walker.h"

static const int64_t HIGHEST = (int64_t)2 * VXSI_HEIGHT_LIMIT * VXSI_STEP_UNITS - VXSI_STEP_UNITS;

/// The nearest height that feet can have.
static int64_t height_from_metres(const vxsi_grid *grid, double metres) {
    int64_t units;
    if (!vxsi_rise_from_metres(grid, metres, &units))
        return metres < 0 ? -HIGHEST : HIGHEST;
    return vxsi_clamp64(units, -HIGHEST, HIGHEST);
}

static const char *read_body(const vxsi_view *view, const vxs_agent *given, vxsi_flight_rule *rule) {
    const vxsi_grid *grid = &view->grid;
    vxsi_walker walker;
    const char *fault = vxsi_walker_make(view, given, &walker); // A flier's agent has the limits of any other.
    if (fault)
        return fault;
    vxs_agent agent = vxsi_agent_default(grid->frame);
    vxsi_options_read(&agent, sizeof agent, given);
    double radius = 1, height;
    vxsi_size_read(agent.radius * grid->plan_units, VXSI_WIDENESS_LIMIT, &radius);
    if (!vxsi_size_read(agent.height * grid->rise_units, VXSI_TALLNESS_LIMIT, &height))
        return "a flying agent's height must be at most 2^22 height steps";
    rule->radius = (int64_t)radius;
    rule->height = (int64_t)height;
    return NULL;
}

const char *vxsi_flight_rule_read(const vxsi_view *view, const vxs_flight_options *options, vxsi_flight_rule *rule) {
    vxs_flight_options read = {0};
    if (!vxsi_options_read(&read, sizeof read, options))
        return "options.size must be sizeof(vxs_flight_options)";
    if (read.medium > VXS_MEDIUM_BOTH)
        return "options.medium is no vxs_medium";
    *rule = (vxsi_flight_rule){
        .lowest = -HIGHEST, .highest = HIGHEST, .medium = read.medium, .factions = read.factions ? read.factions : 1};
    const char *fault = read_body(view, read.agent, rule);
    if (fault || (read.bottom == 0 && read.top == 0))
        return fault;
    if (!(read.bottom < read.top))
        return "the band's bottom must be a number below its top";
    rule->lowest = height_from_metres(&view->grid, read.bottom);
    rule->highest = height_from_metres(&view->grid, read.top) - rule->height;
    return NULL;
}

static void set_limits(vxsi_space *space) {
    const vxsi_flight_rule *rule = &space->rule;
    const vxsi_extent cells = space->cells;
    space->low = (vxsi_feet){
        {vxsi_cell_start(cells.min_x) + rule->radius, rule->lowest, vxsi_cell_start(cells.min_z) + rule->radius}};
    space->high = (vxsi_feet){{vxsi_cell_start(cells.max_x + 1) - rule->radius, rule->highest,
                               vxsi_cell_start(cells.max_z + 1) - rule->radius}};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        space->lattice.low[axis] = vxsi_lattice_below(axis, space->low.at[axis] - 1) + 1;
        space->lattice.high[axis] = vxsi_lattice_below(axis, space->high.at[axis]) + 1;
    }
}

void vxsi_space_make(const vxs_world *world, const vxsi_overlay *overlay, const vxsi_flight_rule *rule,
                     vxsi_space *space) {
    const vxsi_grid *grid = &world->view.grid;
    space->view = world->view;
    space->view.overlay = overlay;
    space->view.factions = rule->factions;
    space->rule = *rule;
    space->cells = world->place_count ? world->cells : (vxsi_extent){0, 0, -1, -1};
    set_limits(space);
    space->reach = vxsi_cell_of(rule->radius + VXSI_CELL_UNITS / 2 - 1);
    space->tall = (int32_t)((rule->height + VXSI_STEP_UNITS - 1) >> VXSI_STEP_BITS);
    space->step = (float)(grid->height_step / grid->cell);

    uint64_t key = vxsi_hash_mix(world->info.hash, (uint64_t)rule->radius << 2 | rule->medium);
    key = vxsi_hash_mix(vxsi_hash_mix(key, (uint64_t)rule->height), (uint64_t)rule->lowest);
    space->key = vxsi_hash_mix(key, (uint64_t)rule->highest);
    const uint64_t changes = overlay && overlay->hash ? vxsi_hash_mix(overlay->hash, rule->factions) : 0;
    space->stamp = vxsi_hash_mix(space->key, changes) | 1;
}
