// The distance between two hulls, as Gilbert, Johnson and Keerthi find it: a simplex in the set of their points'
// differences closes in on zero.
#include "fracture/body.h"

enum { MOST_ROUNDS = 32 };

#define TOUCHING 1e-5

typedef struct simplex {
    vec points[4];
    int count;
    vec nearest;
} simplex;

static vec extreme(const vxsi_body *body, double scale, vec way) {
    const vec *best = body->placed.vertices;
    double most = -INFINITY;
    for (const vec *vertex = body->placed.vertices; vertex < body->placed.vertices + body->hull.vertex_count;
         vertex++) {
        const double along = vec_dot(*vertex, way);
        best = along > most ? vertex : best;
        most = greater(along, most);
    }
    return vec_mix(body->pose.position, *best, scale);
}

/// Sets `nearest`, if the point of its span that is nearest to zero lies within it.
static bool project(simplex *self) {
    const vec *points = self->points;
    self->nearest = points[0];
    if (self->count == 1)
        return true;
    if (self->count == 2) {
        const vec edge = vec_sub(points[1], points[0]);
        const double along = -vec_dot(points[0], edge), whole = vec_dot(edge, edge);
        if (along <= 0 || along >= whole)
            return false;
        self->nearest = vec_step(points[0], edge, along / whole);
        return true;
    }
    const vec normal = vec_normal(points[0], points[1], points[2]);
    const double base = vec_dot(normal, points[0]), height = self->count == 4 ? vec_dot(normal, points[3]) - base : 0;
    if (self->count == 4 && base * height >= 0)
        return false;
    for (int edge = 0; edge < 3; edge++) {
        const vec side = vec_cross(points[edge], points[(edge + 1) % 3]);
        if ((self->count == 3 ? vec_dot(side, normal) : vec_dot(side, points[3]) * height) < 0)
            return false;
    }
    if (vec_dot(normal, normal) < 1e-24)
        return false;
    self->nearest = vec_scale(normal, self->count == 3 ? base / vec_dot(normal, normal) : 0);
    return true;
}

/// The nearest part of a simplex with one more point. That point is in it.
static simplex grown(const simplex *self, vec point) {
    simplex best = {{point}, 1, point};
    for (int subset = 1; subset < 1 << self->count; subset++) {
        simplex part;
        part.count = 0;
        for (int index = 0; index < self->count; index++)
            if (subset >> index & 1)
                part.points[part.count++] = self->points[index];
        part.points[part.count++] = point;
        if (project(&part) && vec_dot(part.nearest, part.nearest) < vec_dot(best.nearest, best.nearest))
            best = part;
    }
    return best;
}

double vxsi_bodies_apart(const vxsi_body *a, const vxsi_body *b, double scale, double enough, vec *way) {
    simplex hold = {.count = 0};
    vec toward = *way;
    double distance = INFINITY;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const vec point = vec_sub(extreme(b, scale, vec_scale(toward, -1)), extreme(a, scale, toward));
        const double least = vec_dot(point, toward);
        if (least > enough) {
            distance = least;
            break;
        }
        if (least > distance * (1 - 1e-4))
            break;
        hold = grown(&hold, point);
        const double nearer = vec_length(hold.nearest);
        if (nearer < TOUCHING)
            return 0;
        if (nearer >= distance)
            break;
        distance = nearer;
        toward = vec_scale(hold.nearest, 1 / nearer);
    }
    *way = toward;
    return distance;
}
