#include "support/rule.h"

#include <math.h>
#include <stdlib.h>

static const double TINY = 1e-9;

typedef enum outcome { WALKS, FALLS, EDGE, WALL } outcome;

vxs_agent rule_random_agent(rng *random) {
    static const double radii[] = {0, 0.25, 0.3, 0.5, 0.5, 0.75, 1, 1.3, 2.1};
    static const double heights[] = {1.8, 1.8, 2, 2.11, 2.3, 0.3}, climbs[] = {0.5, 0.5, 0.25, 0.1, 0, 0.9, 2.6};
    static const double slopes[] = {45, 45, 45, 20, 60, 90};
    vxs_agent agent = VXS_AGENT_DEFAULT;
    agent.radius = radii[random_int(random, 0, 8)];
    agent.height = heights[random_int(random, 0, 5)];
    agent.climb = climbs[random_int(random, 0, 6)];
    agent.slope = slopes[random_int(random, 0, 5)];
    agent.drop = random_chance(random, 0.4) ? agent.climb : random_int(random, 0, 12) * 0.25;
    agent.avoid = random_chance(random, 0.2) ? 2 : 0;
    return agent;
}

static vxsi_span span_of(const rule *walk, stand at) {
    return model_at(walk->world, at.x, at.z)->spans[at.span];
}

static double top_of(const rule *walk, stand at) {
    return span_of(walk, at).top * walk->world->height_step;
}

static bool stops_bodies(vxsi_span span) {
    return vxsi_traits_layer(span.traits) != VXS_LAYER_WATER;
}

static double ceiling_of(const rule *walk, stand at) {
    const model_column *column = model_at(walk->world, at.x, at.z);
    for (int span = at.span + 1; span < column->count; span++)
        if (stops_bodies(column->spans[span]))
            return column->spans[span].bottom * walk->world->height_step;
    return INFINITY;
}

bool rule_is_floor(const rule *walk, stand at) {
    uint32_t traits = span_of(walk, at).traits;
    return vxsi_traits_layer(traits) == VXS_LAYER_GROUND &&
           ceiling_of(walk, at) - top_of(walk, at) > walk->agent.height - TINY &&
           vxsi_traits_flattest_slope(traits) <= walk->agent.slope &&
           !(walk->agent.avoid & 1U << vxsi_traits_material(traits));
}

static double ramp_rise(const rule *walk, stand at) {
    uint32_t slope = vxsi_traits_top_slope(span_of(walk, at).traits);
    if (slope == 0 || slope == 90 || slope > walk->agent.slope)
        return 0;
    return ceil(walk->world->cell * tan((slope + 0.1) * asin(1) / 90) / walk->world->height_step) *
           walk->world->height_step;
}

static outcome stride(const rule *walk, stand from, int dx, int dz, stand *to) {
    const vxs_agent *agent = &walk->agent;
    const model_column *column = model_at(walk->world, from.x + dx, from.z + dz);
    double feet = top_of(walk, from);
    bool solid = false;
    for (int span = 0; span < column->count; span++) {
        *to = (stand){from.x + dx, from.z + dz, span};
        double top = top_of(walk, *to), bottom = column->spans[span].bottom * walk->world->height_step;
        solid |= stops_bodies(column->spans[span]) && top > feet + agent->climb + TINY &&
                 bottom < feet + agent->height - TINY;
        if (fmin(ceiling_of(walk, from), ceiling_of(walk, *to)) - fmax(feet, top) < agent->height - TINY ||
            !rule_is_floor(walk, *to))
            continue;
        double ramp = fmax(ramp_rise(walk, from), ramp_rise(walk, *to)), climb = fmax(agent->climb, ramp);
        if (top - feet < climb + TINY && feet - top < fmax(agent->drop, ramp) + TINY)
            return feet - top > climb + TINY ? FALLS : WALKS;
    }
    return solid ? WALL : EDGE;
}

/// The nearer of `nearest` and the wall met by walking on from `at`, unless that is behind `centre` facing (dx, dz).
static double wall_along(const rule *walk, stand centre, int dx, int dz, stand at, const int way[2], double nearest) {
    for (int cells = 0; cells <= walk->agent.radius / walk->world->cell + 1; cells++) {
        int x = at.x + way[0] - centre.x, z = at.z + way[1] - centre.z;
        outcome met = stride(walk, at, way[0], way[1], &at);
        if (met == WALL && x * dx + z * dz >= 0)
            return fmin(nearest, walk->world->cell * hypot(fmax(abs(x) - 0.5, 0), fmax(abs(z) - 0.5, 0)));
        if (met != WALKS)
            break;
    }
    return nearest;
}

/// To the nearest wall that is not behind, and at most the radius. Facing (0, 0), none is behind.
static double room_ahead(const rule *walk, stand centre, int dx, int dz) {
    static const int ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double nearest = walk->agent.radius;
    for (int way = 0; way < 4; way++) {
        stand at = centre;
        for (int cells = 0; cells < walk->agent.radius / walk->world->cell + 0.5; cells++) {
            nearest = wall_along(walk, centre, dx, dz, at, ways[(way + 1) % 4], nearest);
            nearest = wall_along(walk, centre, dx, dz, at, ways[(way + 3) % 4], nearest);
            if (stride(walk, at, ways[way][0], ways[way][1], &at) != WALKS)
                break;
        }
    }
    return nearest;
}

typedef enum depth { OUT, NEAR, IN } depth;

/// How deep a body is in a gate. It is out of one that is open to it.
static depth depth_in(const rule *walk, const model_gate *gate, stand at) {
    const double feet = top_of(walk, at), step = walk->world->height_step;
    if (!model_gate_is_shut(walk->world, gate) || feet > gate->span.top * step - TINY ||
        feet + walk->agent.height < gate->span.bottom * step + TINY)
        return OUT;
    const int32_t x = vxsi_max(gate->cells.min_x - at.x, at.x - gate->cells.max_x);
    const int32_t z = vxsi_max(gate->cells.min_z - at.z, at.z - gate->cells.max_z);
    if (x <= 0 && z <= 0)
        return IN;
    return walk->world->cell * hypot(fmax(x - 0.5, 0), fmax(z - 0.5, 0)) < walk->agent.radius ? NEAR : OUT;
}

bool rule_is_clear(const rule *walk, stand at) {
    for (int gate = 0; gate < walk->world->gate_count; gate++)
        if (depth_in(walk, &walk->world->gates[gate], at) != OUT)
            return false;
    return room_ahead(walk, at, 0, 0) >= walk->agent.radius;
}

static bool straight_step(const rule *walk, stand from, int dx, int dz, stand *to) {
    const double radius = walk->agent.radius;
    outcome met = stride(walk, from, dx, dz, to);
    if (met != WALKS && met != FALLS)
        return false;
    for (const model_gate *gate = walk->world->gates; gate < walk->world->gates + walk->world->gate_count; gate++)
        if (depth_in(walk, gate, *to) > depth_in(walk, gate, from))
            return false;
    double after = room_ahead(walk, *to, dx, dz);
    if (after >= radius)
        return true;
    double before = room_ahead(walk, from, dx, dz);
    bool wall_behind = wall_along(walk, from, 0, 0, from, (int[]){-dx, -dz}, radius) < radius;
    return (met == FALLS && before >= radius) || (wall_behind && after > before - TINY);
}

bool rule_step(const rule *walk, stand from, int dx, int dz, stand *to) {
    if (!dx || !dz)
        return straight_step(walk, from, dx, dz, to);
    stand side, other;
    return straight_step(walk, from, dx, 0, &side) && straight_step(walk, side, 0, dz, to) &&
           straight_step(walk, from, 0, dz, &side) && straight_step(walk, side, dx, 0, &other) &&
           other.span == to->span;
}

bool rule_random_floor(const rule *walk, rng *random, stand *floor) {
    for (int tries = 0; tries < 1000; tries++) {
        floor->x = walk->world->x + random_int(random, 0, walk->world->width - 1);
        floor->z = walk->world->z + random_int(random, 0, walk->world->depth - 1);
        floor->span = random_int(random, 0, 3);
        if (floor->span < model_at(walk->world, floor->x, floor->z)->count && rule_is_floor(walk, *floor))
            return true;
    }
    return false;
}

vxs_point rule_point(const rule *walk, stand at, double x_share, double z_share) {
    double top = span_of(walk, at).top / (1 / walk->world->height_step);
    return (vxs_point){(at.x + x_share) * walk->world->cell, top, (at.z + z_share) * walk->world->cell};
}

vxs_point rule_random_point(const rule *walk, rng *random, stand at) {
    static const int awkward[] = {0, 0, 1, 8, 9, 512, 512, 512, 1015, 1016, 1023};
    bool any = random_chance(random, 0.4);
    int x = any ? random_int(random, 0, 1023) : awkward[random_int(random, 0, 10)];
    int z = any ? random_int(random, 0, 1023) : awkward[random_int(random, 0, 10)];
    return rule_point(walk, at, x / 1024.0, z / 1024.0);
}
