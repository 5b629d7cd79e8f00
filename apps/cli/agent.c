#include "cli/agent.h"

#include <math.h>

static const double far = 1e6;

void agent_add_body_options(vxs_agent *agent, syntax *options) {
    *agent = (vxs_agent)VXS_AGENT_DEFAULT;
    agent->radius = agent->height = agent->climb = NAN;
    const option_row rows[] = {
        {"radius", "LENGTH", "The agent's radius (default 0.25 m)", read_number, &agent->radius, .range = {0, far}},
        {"height", "LENGTH", "Its height (default 1.8 m)", read_number, &agent->height, .range = {0.0001, far}},
    };
    syntax_add(options, rows, COUNT_OF(rows));
}

void agent_add_options(vxs_agent *agent, syntax *options) {
    agent_add_body_options(agent, options);
    const option_row rows[] = {
        {"climb", "LENGTH", "The highest step it takes up (default 0.5 m)", read_number, &agent->climb,
         .range = {0, far}},
        {"drop", "LENGTH", "The deepest step down (default: as --climb)", read_number, &agent->drop, .range = {0, far}},
        {"slope", "DEGREES", "The steepest floor (default 45)", read_number, &agent->slope, .range = {0, 90}},
        {"avoid", "BITS", "Keep off materials with any of these flags; see bake --flags", read_count, &agent->avoid,
         .range = {0, UINT16_MAX}},
    };
    syntax_add(options, rows, COUNT_OF(rows));
}

void agent_settle(vxs_agent *agent, const vxs_world *world) {
    vxs_agent usual = {.size = sizeof usual};
    vxs_agent_get_default(vxs_world_get_info(world).frame, &usual);
    agent->radius = isnan(agent->radius) ? usual.radius : agent->radius;
    agent->height = isnan(agent->height) ? usual.height : agent->height;
    agent->climb = isnan(agent->climb) ? usual.climb : agent->climb;
}

size_t parse_points(const syntax *options, size_t least, const char *names, vxs_point points[2]) {
    double numbers[6] = {0};
    size_t count = 0;
    for (size_t index = 1; index < options->operand_count; index++) {
        const char *word = options->operands[index];
        // No word may hold parts of both points.
        if (!parse_numbers(word, numbers, count < 3 ? 3 : 6, &count))
            syntax_refuse(options, "cannot take '%s': %s are three numbers each, such as 4,0,-2.5", word, names);
    }
    if (count % 3 || count < 3 * least)
        syntax_refuse(options, "%s are three numbers each, such as 4,0,-2.5", names);
    points[0] = (vxs_point){numbers[0], numbers[1], numbers[2]};
    points[1] = (vxs_point){numbers[3], numbers[4], numbers[5]};
    return count / 3;
}
