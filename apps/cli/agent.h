// The options that describe an agent, and the operands that are points.
#ifndef CLI_AGENT_H
#define CLI_AGENT_H

#include "cli/arguments.h"
#include "voxspan/query.h"

/// Defaults depend on the world's frame, so lengths stay NaN until `agent_settle`.
void agent_add_options(vxs_agent *agent, syntax *options);

/// The same with only its radius and height.
void agent_add_body_options(vxs_agent *agent, syntax *options);
void agent_settle(vxs_agent *agent, const vxs_world *world);

/// Reads the operands after the first as one or two points, and returns how many. Anything else is wrong usage.
size_t parse_points(const syntax *options, size_t least, const char *names, vxs_point points[2]);

#endif
