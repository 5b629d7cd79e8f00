// The movement rule written straight from its statement, over a model, with no hints and no shortcuts.
#ifndef TEST_RULE_H
#define TEST_RULE_H

#include "support/model.h"
#include "voxspan/query.h"

typedef struct rule {
    const model *world;
    vxs_agent agent; // Its drop is not VXS_DROP_AS_CLIMB.
} rule;

/// The top of one span of a model.
typedef struct stand {
    int32_t x, z;
    int span;
} stand;

/// Mostly like a person, but also wide, tiny, leaping, bold or fussy.
vxs_agent rule_random_agent(rng *random);

bool rule_is_floor(const rule *walk, stand at);

/// Whether no wall or shut gate is within the radius.
bool rule_is_clear(const rule *walk, stand at);

/// One step, which may be diagonal.
bool rule_step(const rule *walk, stand from, int dx, int dz, stand *to);

/// False if no floor turns up.
bool rule_random_floor(const rule *walk, rng *random, stand *floor);

/// A point on a top, given in shares of its cell.
vxs_point rule_point(const rule *walk, stand at, double x_share, double z_share);

/// A random point on a top: often its centre, or on a grid line, where rounding is most likely to go wrong.
vxs_point rule_random_point(const rule *walk, rng *random, stand at);

typedef struct rule_hop {
    stand from, to;
    double cost;
} rule_hop;

/// The cheapest 8-connected routes from one floor, by Dijkstra's algorithm over rule_step.
typedef struct rule_field {
    const rule *walk;
    struct rule_node *nodes;
    double (*factor)(const void *user, stand at); // NULL: 1. A step costs the mean of its two floors.
    const void *user;
    const rule_hop *hops;
    int hop_count;
} rule_field;

rule_field rule_field_create(const rule *walk);
void rule_field_destroy(rule_field *field);
void rule_field_spread(rule_field *field, stand start);

/// Metres in plan, times their factors; infinite if there is no way.
double rule_field_distance(const rule_field *field, stand at);

#endif
