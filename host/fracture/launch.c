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
    const double diagonal =
        1.15 * (spread[0].x + spread[1].y + spread[2].z) + 0.02 * body->radius * (body->radius + 0.5);
    vec rows[3];
    for (int row = 0; row < 3; row++)
        rows[row] = vec_sub(vec_along(row, diagonal), spread[row]);
    const double determinant = vec_dot(rows[0], vec_cross(rows[1], rows[2]));
    for (int row = 0; row < 3; row++)
        body->inverse_inertia[row] =
            vec_scale(vec_cross(rows[(row + 1) % 3], rows[(row + 2) % 3]), 1 / (determinant * mass));
    body->inverse_mass = 1 / mass;
}

/// What brings a piece down, whatever the blow: a tall one buckles across its thin side, a stout one bursts, and a flat
/// one jumps. Speeds are shares of `speed`.
static void unsettle(bounds box, vec blow, double unit, double speed, uint64_t *random, vxsi_body *body) {
    const vec sides = vec_sub(box.high, box.low),
              offset = vec_sub(body->shard->centre, vec_mix(box.low, box.high, 0.5));
    const int thin = sides.x < sides.z ? 0 : 2;
    const double size = sides.on[vec_longest_axis(sides)], flatness = 1 - sides.y / size;
    const double stoutness = lesser(sides.on[thin] / sides.y, 1), lean = 0.4 * (1 - stoutness) * sqrt(1 - flatness);
    const vec across = vec_along(thin, blow.on[thin] > 0 ? lean : -lean);
    const double burst = 0.1 + 0.6 * stoutness * (1 - flatness), jump = 0.4 * flatness * flatness;
    vec velocity = vec_step(vec_scale(vxsi_random_vec(random), 0.08), across, offset.y / sides.y + 0.1);
    const vec outward = vec_of(offset.x / sides.x, 0, offset.z / sides.z);
    velocity = vec_step(velocity, vec_mix(outward, vec_scale(vec_unit(outward), 0.4), stoutness * 0.7), burst);
    velocity.y += jump * vxsi_random_share(random);
    const vec tumble = vec_scale(vxsi_random_vec(random), (0.06 + 0.4 * jump) / greater(body->radius, 1));
    body->velocity = vec_scale(velocity, speed);
    body->spin = vec_scale(vec_add(tumble, vec_cross(vec_along(1, unit / sides.y), across)), speed);
}

/// A shard that stands on end on the ground would stay so. It is tipped about its foot, just hard enough to fall.
static void trip(double strength, vxsi_body *body) {
    const vec sides = vec_sub(body->box.high, body->box.low);
    const int thin = sides.x < sides.z ? 0 : 2;
    if (body->box.low.y > 0.05 * sides.y || sides.y < 1.2 * sides.on[thin])
        return;
    const double slimness = 1 - sides.on[thin] / sides.y,
                 rate = lesser(strength, 1) * (2.2 - 1.4 * slimness) / sqrt(sides.y);
    const vec across = vec_along(thin, body->velocity.on[thin] > 0 ? rate : -rate);
    body->velocity = vec_step(body->velocity, across, body->pose.position.y);
    body->velocity.y += rate * sides.on[thin] / 2;
    body->spin = vec_add(body->spin, vec_cross(vec_along(1, 1), across));
}

/// Speeds go with the root of the piece's size, so that large and small ones scatter alike.
static void kick(const vxs_fracture_options *options, bounds box, double unit, uint64_t *random, vxsi_body *body) {
    const vec sides = vec_sub(box.high, box.low), centre = body->shard->centre;
    const double size = sides.on[vec_longest_axis(sides)], speed = options->strength * sqrt(size / unit);
    const vec blow = vec_unit(vec_of(options->direction.x, options->direction.y, options->direction.z));
    unsettle(box, blow, unit, speed, random, body);
    trip(options->strength, body);
    vec push = vec_scale(blow, 0.3);
    if (options->impact) {
        const vec away = vec_sub(centre, vec_of(options->impact->x, options->impact->y, options->impact->z));
        const double distance = vec_length(away) / (0.3 * size);
        push =
            vec_scale(vec_step(blow, vec_unit(away), vec_length(blow) > 0 ? 0.3 : 1), 0.7 / (1 + distance * distance));
    }
    const double scatter = 0.2 * vec_length(push) * speed;
    body->velocity = vec_step(vec_step(body->velocity, push, speed), vxsi_random_vec(random), scatter);
    body->spin = vec_step(body->spin, vxsi_random_vec(random), scatter / greater(body->radius, 1));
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
