// The bodies at the moment of the break.
#include "fracture/body.h"

/// Crumbs weigh at least this share of a mean shard, or those on top would squeeze them out.
#define LIGHTEST 0.2

static void weigh(vxsi_body *body, double unit, double mass) {
    const vxsi_shard *shard = body->shard;
    vec spread[3] = {vec_of(0, 0, 0), vec_of(0, 0, 0), vec_of(0, 0, 0)}; // The covariance of its points.
    for (size_t index = 0; index < shard->triangles.count; index++) {
        vec corners[4] = {[3] = vec_of(0, 0, 0)};
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = shard->vertices.items[shard->triangles.items[index].corners[corner]];
            corners[3] = vec_add(corners[3], corners[corner]);
        }
        const double share =
            vec_dot(corners[0], vec_cross(corners[1], corners[2])) / (120 * shard->volume * unit * unit);
        for (int corner = 0; corner < 4; corner++)
            for (int row = 0; row < 3; row++)
                spread[row] = vec_step(spread[row], corners[corner], corners[corner].on[row] * share);
    }
    // A little more than the true inertia keeps splinters from whirling.
    const double diagonal = 1.15 * (spread[0].x + spread[1].y + spread[2].z) + 0.02 * body->radius * body->radius;
    vec rows[3];
    for (int row = 0; row < 3; row++)
        rows[row] = vec_sub(vec_along(row, diagonal), spread[row]);
    const double determinant = vec_dot(rows[0], vec_cross(rows[1], rows[2]));
    for (int row = 0; row < 3; row++)
        body->inverse_inertia[row] =
            vec_scale(vec_cross(rows[(row + 1) % 3], rows[(row + 2) % 3]), 1 / (determinant * mass));
    body->inverse_mass = 1 / mass;
}

/// Speeds go with the root of the piece's size, so that large and small ones scatter alike.
static void kick(const vxs_fracture_options *options, bounds box, double unit, uint64_t *random, vxsi_body *body) {
    const vec sides = vec_sub(box.high, box.low), centre = body->shard->centre;
    const double size = sides.on[vec_longest_axis(sides)], speed = options->strength * sqrt(size / unit);
    const vec middle = vec_of((box.low.x + box.high.x) / 2, box.low.y, (box.low.z + box.high.z) / 2);
    const vec from = options->impact ? vec_of(options->impact->x, options->impact->y, options->impact->z) : middle;
    const vec blow = vec_unit(vec_of(options->direction.x, options->direction.y, options->direction.z));
    const double distance = vec_distance(centre, from) / (0.3 * size);
    const double force = options->impact ? 0.7 / (1 + distance * distance) : vec_length(blow) * 0.3;
    const vec way = vec_step(blow, vec_unit(vec_sub(centre, from)), vec_length(blow) > 0 ? 0.3 : 1);
    // Whatever the blow, all parts drift apart, most of all across a thin piece. Else a wall would stay standing.
    vec drift = vec_scale(vxsi_random_vec(random), 0.08 + 0.2 * force);
    drift.x += 0.1 * (centre.x - middle.x) / sides.x;
    drift.z += 0.1 * (centre.z - middle.z) / sides.z;
    drift.y += 0.15 * vxsi_random_share(random) * (1 - sides.y / size);
    body->velocity = vec_scale(vec_step(drift, way, force), speed);
    body->spin = vec_scale(vxsi_random_vec(random), (0.06 + 0.2 * force) * speed / greater(body->radius, 1));
}

// Hulls in different cells cannot overlap, as cells are convex.
static bool find_entangled(vxsi_body *bodies, size_t count) {
    for (uint32_t first = 0; first < count; first++) {
        vxsi_body *body = &bodies[first];
        for (uint32_t other = first + 1; other < count && bodies[other].shard->cell == body->shard->cell; other++) {
            vec way = vec_of(0, 1, 0);
            if (bounds_meet(&body->box, &bodies[other].box, 0) &&
                vxsi_bodies_apart(body, &bodies[other], 0.9, 0, &way) == 0 && !vxsi_push(body->entangled, other))
                return false;
        }
    }
    return true;
}

bool vxsi_bodies_launch(const vxsi_fracture *task, const vxsi_shards *shards, bounds box, double unit,
                        vxsi_body *bodies) {
    uint64_t random = ~(uint64_t)task->options.seed;
    for (size_t index = 0; index < shards->count; index++) {
        vxsi_body *body = &bodies[index];
        const vxsi_shard *shard = body->shard = &shards->items[index];
        body->pose = (vxsi_pose){vec_scale(vec_sub(shard->centre, vec_along(1, box.low.y)), 1 / unit), NO_ROTATION};
        for (size_t vertex = 0; vertex < shard->vertices.count; vertex++)
            body->radius = greater(body->radius, vec_length(shard->vertices.items[vertex]) / unit);
        vxsi_hull_wrap(shard, unit, &body->hull);
        vxsi_body_place(body);
        weigh(body, unit, greater(shard->volume * (double)shards->count / task->info.volume, LIGHTEST));
        kick(&task->options, box, unit, &random, body);
    }
    bodies[shards->count].pose.rotation = NO_ROTATION;
    return find_entangled(bodies, shards->count);
}
