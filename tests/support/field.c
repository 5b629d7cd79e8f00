#include "support/check.h"
#include "support/rule.h"

#include <stdlib.h>

typedef struct rule_node {
    double distance;
    bool has_steps;
    int8_t steps[9]; // The span that each step ends on, or -1. They are kept from one start to the next.
} rule_node;

static size_t count_nodes(const model *world) {
    return (size_t)world->width * (size_t)world->depth * MODEL_SPANS;
}

static rule_node *node_at(const rule_field *field, stand at) {
    const model *world = field->walk->world;
    return &field->nodes[((at.z - world->z) * world->width + at.x - world->x) * MODEL_SPANS + at.span];
}

rule_field rule_field_create(const rule *walk) {
    rule_field field = {walk, .nodes = calloc(count_nodes(walk->world), sizeof(rule_node))};
    assert_that(field.nodes, "no memory");
    return field;
}

void rule_field_destroy(rule_field *field) {
    free(field->nodes);
}

double rule_field_distance(const rule_field *field, stand at) {
    return node_at(field, at)->distance;
}

static const int8_t *steps_from(const rule_field *field, stand from) {
    rule_node *node = node_at(field, from);
    for (int step = 0; step < 9 && !node->has_steps; step++) {
        stand to;
        bool is_open = step != 4 && rule_step(field->walk, from, step % 3 - 1, step / 3 - 1, &to);
        node->steps[step] = (int8_t)(is_open ? to.span : -1);
    }
    node->has_steps = true;
    return node->steps;
}

static double factor_at(const rule_field *field, stand at) {
    return field->factor ? field->factor(field->user, at) : 1;
}

/// Infinite if it ends on an excluded floor, or goes round a corner by one.
static double cost_of_step(const rule_field *field, stand from, const int8_t *steps, int step) {
    const int x = step % 3 - 1, z = step / 3 - 1;
    if (x && z &&
        (isinf(cost_of_step(field, from, steps, 4 + x)) || isinf(cost_of_step(field, from, steps, 4 + 3 * z))))
        return INFINITY;
    const double factors = factor_at(field, from) + factor_at(field, (stand){from.x + x, from.z + z, steps[step]});
    return field->walk->world->cell * (x && z ? sqrt(2) : 1) * factors / 2;
}

static void relax(const rule_field *field, stand to, double distance, stand *open, size_t *count) {
    rule_node *node = node_at(field, to);
    if (isinf(node->distance) && isfinite(distance))
        open[(*count)++] = to;
    node->distance = fmin(node->distance, distance);
}

void rule_field_spread(rule_field *field, stand start) {
    const size_t nodes = count_nodes(field->walk->world);
    stand *open = malloc(nodes * sizeof *open);
    assert_that(open, "no memory");
    for (size_t node = 0; node < nodes; node++)
        field->nodes[node].distance = INFINITY;
    node_at(field, start)->distance = 0;
    open[0] = start;
    for (size_t count = 1; count > 0;) {
        size_t nearest = 0;
        for (size_t index = 1; index < count; index++)
            if (node_at(field, open[index])->distance < node_at(field, open[nearest])->distance)
                nearest = index;
        const stand from = open[nearest];
        open[nearest] = open[--count];
        const int8_t *steps = steps_from(field, from);
        const double distance = node_at(field, from)->distance;
        for (int step = 0; step < 9; step++)
            if (steps[step] >= 0)
                relax(field, (stand){from.x + step % 3 - 1, from.z + step / 3 - 1, steps[step]},
                      distance + cost_of_step(field, from, steps, step), open, &count);
        for (int hop = 0; hop < field->hop_count; hop++)
            if (node_at(field, field->hops[hop].from) == node_at(field, from) &&
                isfinite(factor_at(field, field->hops[hop].to)))
                relax(field, field->hops[hop].to, distance + field->hops[hop].cost, open, &count);
    }
    free(open);
}
