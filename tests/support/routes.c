#include "support/routes.h"

#include "support/check.h"

#include <stdlib.h>

void pathing_open(pathing *made, model plain, vxs_agent agent, const vxs_runtime *runtime) {
    *made = (pathing){.plain = plain, .walk = {&made->plain, agent}, .world = model_world(&plain, 32, NULL)};
    assert_ok(vxs_graph_build(made->world, &agent, runtime, &made->graph, NULL));
    assert_ok(vxs_search_create(made->graph, &made->search, NULL));
    assert_ok(vxs_query_create(made->world, &made->query, NULL));
}

void pathing_close(pathing *made) {
    vxs_query_destroy(made->query);
    vxs_search_destroy(made->search);
    vxs_graph_destroy(made->graph);
    vxs_world_destroy(made->world);
    model_destroy(&made->plain);
}

uint64_t count_worlds(uint64_t usual) {
    const char *more = getenv("VOXSPAN_TEST_WORLDS"); // NOLINT(concurrency-mt-unsafe)
    return more ? strtoull(more, NULL, 10) : usual;
}

vxs_instance *pathing_open_instance(const pathing *made) {
    vxs_instance *instance;
    assert_ok(vxs_instance_create(made->world, &instance, NULL));
    assert_ok(vxs_instance_add_graph(instance, made->graph, NULL));
    vxs_search_use_instance(made->search, instance);
    vxs_query_use_instance(made->query, instance);
    return instance;
}

vxs_object add_box(vxs_instance *instance, uint32_t role, vxs_point min, vxs_point max) {
    vxs_object object;
    assert_ok(vxs_object_add(instance, &(vxs_object_def){sizeof(vxs_object_def), role, .min = min, .max = max}, &object,
                             NULL));
    return object;
}

model flat_model(int32_t width, int32_t depth) {
    model plain = model_create(0, 0, width, depth);
    model_add_box(&plain, 0, -10, 0, width, 0, depth);
    return plain;
}

vxs_status pathing_find(const pathing *made, vxs_point from, vxs_point to, uint32_t flags, vxs_path *path) {
    return vxs_path_find(made->search, from, to,
                         &(vxs_path_options){sizeof(vxs_path_options), flags, .factions = made->plain.factions}, path);
}

double pathing_walk(const pathing *made, vxs_point from, const vxs_path *path) {
    double in_plan = 0, length = 0;
    assert_true(path->count >= 2);
    assert_true(path->points[0].x == from.x && path->points[0].z == from.z);
    for (uint32_t index = 1; index < path->count; index++) {
        vxs_point a = path->points[index - 1], b = path->points[index];
        length += hypot(hypot(b.x - a.x, b.z - a.z), b.y - a.y);
        if (path->legs[index - 1].kind > VXS_LEG_DROP)
            continue;
        vxs_move move;
        assert_ok(vxs_move_check(made->query, &made->walk.agent, a, b, &move));
        assert_that(move.arrived && move.point.y == b.y, "segment %u of %u, (%.5f %.2f %.5f) to (%.5f %.2f %.5f)",
                    index, path->count - 1, a.x, a.y, a.z, b.x, b.y, b.z);
        in_plan += hypot(b.x - a.x, b.z - a.z);
    }
    assert_near(path->length, length, 1e-9 * length);
    return in_plan;
}

static double distance_between(vxs_point a, vxs_point b) {
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

/// From `goal` to the nearest floor that the field reaches.
static double nearest_reached(const rule_field *field, vxs_point goal) {
    const model *plain = field->walk->world;
    double nearest = INFINITY;
    for (int32_t z = plain->z; z < plain->z + plain->depth; z++) {
        for (int32_t x = plain->x; x < plain->x + plain->width; x++) {
            for (stand at = {x, z, 0}; at.span < model_at(plain, x, z)->count; at.span++) {
                vxs_point centre = rule_point(field->walk, at, 0.5, 0.5);
                double in_plan =
                    hypot(fmax(fabs(centre.x - goal.x) - 0.25, 0), fmax(fabs(centre.z - goal.z) - 0.25, 0));
                if (isfinite(rule_field_distance(field, at)))
                    nearest = fmin(nearest, hypot(in_plan, centre.y - goal.y));
            }
        }
    }
    return nearest;
}

static void check_unreachable(const pathing *made, const rule_field *field, vxs_point from, vxs_point to,
                              uint32_t flags) {
    vxs_path path;
    assert_int_equal(pathing_find(made, from, to, flags, &path), VXS_UNREACHABLE);
    assert_true(path.count == 0 && path.reason);
    assert_int_equal(pathing_find(made, from, to, flags | VXS_PATH_PARTIAL, &path), VXS_PARTIAL);
    pathing_walk(made, from, &path);
    assert_near(distance_between(path.points[path.count - 1], to), nearest_reached(field, to), 0.007);
}

static void check_goal(const pathing *made, const rule_field *field, stand start, stand goal, rng *random,
                       path_tally *sums) {
    vxs_point from = rule_random_point(&made->walk, random, start), to = rule_random_point(&made->walk, random, goal);
    const double shortest = rule_field_distance(field, goal);
    if (isinf(shortest)) {
        check_unreachable(made, field, from, to, sums->unreached++ % 4 ? 0 : VXS_PATH_EXACT);
        return;
    }
    vxs_path path;
    vxs_move straight;
    assert_ok(pathing_find(made, from, to, 0, &path));
    assert_memory_equal(&path.points[path.count - 1], &to, sizeof to);
    pathing_walk(made, from, &path);
    assert_ok(vxs_move_check(made->query, &made->walk.agent, from, to, &straight));
    assert_int_equal(path.count == 2, straight.arrived && straight.point.y == to.y);
    sums->bent += path.count > 2;

    from = rule_point(&made->walk, start, 0.5, 0.5);
    to = rule_point(&made->walk, goal, 0.5, 0.5);
    assert_ok(pathing_find(made, from, to, VXS_PATH_PARTIAL, &path));
    double length = pathing_walk(made, from, &path);
    assert_that(length <= 1.1 * shortest + 1, "a path of %.2f where the grid's is %.2f", length, shortest);
    sums->length += length;
    sums->shortest += shortest;
    if (sums->reached++ % 4 == 0) {
        assert_ok(pathing_find(made, from, to, VXS_PATH_EXACT, &path));
        assert_near(pathing_walk(made, from, &path), shortest, 1e-6);
    }
}

void pathing_compare(const pathing *made, rng *random, int starts, path_tally *sums) {
    rule_field field = rule_field_create(&made->walk);
    stand start, goal;
    for (; starts > 0 && rule_random_floor(&made->walk, random, &start); starts--) {
        rule_field_spread(&field, start);
        for (int goals = 0; goals < 20 && rule_random_floor(&made->walk, random, &goal); goals++) {
            stand near = {start.x + random_int(random, -3, 3), start.z + random_int(random, -3, 3), start.span};
            if (goals % 4 == 0 && near.span < model_at(&made->plain, near.x, near.z)->count &&
                rule_is_floor(&made->walk, near))
                goal = near;
            check_goal(made, &field, start, goal, random, sums);
        }
    }
    rule_field_destroy(&field);
}
