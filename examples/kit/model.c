#include "model.h"

#include <assert.h>
#include <math.h>

enum { RING_MAX = 16 };

void begin_node(model *self, const char *name, point pivot) {
    assert(self->node_count < NODES_MAX);
    self->nodes[self->node_count++] = (node){name, pivot};
}

double roll(model *self) {
    self->dice = (self->dice * 1103 + 12347) % 65521;
    return self->dice / 65521.0;
}

material any_shade(model *self, material first) {
    return (material)(first + (unsigned)(3 * roll(self)));
}

static point along(point from, point way, double times) {
    return (point){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

/// To a tenth of a millimetre, so that the files do not depend on the last digits of a sine.
static point placed(const model *self, point at) {
    const double c = cos(TURN * self->yaw), s = sin(TURN * self->yaw);
    at = along(self->offset, (point){c * at.x + s * at.z, at.y, c * at.z - s * at.x}, 1);
    return (point){round(at.x * 1e4) / 1e4, round(at.y * 1e4) / 1e4, round(at.z * 1e4) / 1e4};
}

/// It faces away from `inside`. One without area is left out.
static void add_triangle(model *self, material stuff, point inside, point a, point b, point c) {
    const point u = along(b, a, -1), v = along(c, a, -1), out = along(a, inside, -1);
    const double facing =
        out.x * (u.y * v.z - u.z * v.y) + out.y * (u.z * v.x - u.x * v.z) + out.z * (u.x * v.y - u.y * v.x);
    assert(self->triangle_count < TRIANGLES_MAX);
    if (fabs(facing) > 1e-12)
        self->triangles[self->triangle_count++] =
            (triangle){{placed(self, a), placed(self, facing > 0 ? b : c), placed(self, facing > 0 ? c : b)},
                       stuff,
                       self->node_count - 1};
}

void solid(model *self, material stuff, const point *one, const point *other, int count) {
    point inside = {0};
    for (int index = 0; index < count; index++)
        inside = along(along(inside, one[index], 0.5 / count), other[index], 0.5 / count);
    for (int index = 0; index < count; index++) {
        const int next = (index + 1) % count;
        add_triangle(self, stuff, inside, one[index], one[next], other[next]);
        add_triangle(self, stuff, inside, one[index], other[next], other[index]);
        add_triangle(self, stuff, inside, one[0], one[index], one[next]);
        add_triangle(self, stuff, inside, other[0], other[index], other[next]);
    }
}

void cut_top(model *self, material stuff, point min, point max, double bevel) {
    const double left = min.x + bevel, right = max.x - bevel, back = min.z + bevel, front = max.z - bevel;
    solid(self, stuff, (point[]){min, {max.x, min.y, min.z}, {max.x, min.y, max.z}, {min.x, min.y, max.z}},
          (point[]){{left, max.y, back}, {right, max.y, back}, {right, max.y, front}, {left, max.y, front}}, 4);
}

void cut_face(model *self, material stuff, point min, point max, double bevel) {
    const double left = min.x + bevel, right = max.x - bevel, low = min.y + bevel, high = max.y - bevel;
    solid(self, stuff, (point[]){min, {max.x, min.y, min.z}, {max.x, max.y, min.z}, {min.x, max.y, min.z}},
          (point[]){{left, low, max.z}, {right, low, max.z}, {right, high, max.z}, {left, high, max.z}}, 4);
}

void box(model *self, material stuff, point min, point max) {
    cut_top(self, stuff, min, max, 0);
}

void beam(model *self, material stuff, point from, point to, point a, point b) {
    point one[4], other[4];
    for (int corner = 0; corner < 4; corner++) {
        const point reach = along(along((point){0}, a, corner < 2 ? 1 : -1), b, corner % 3 ? 1 : -1);
        one[corner] = along(from, reach, 1);
        other[corner] = along(to, reach, 1);
    }
    solid(self, stuff, one, other, 4);
}

void drum(model *self, material stuff, point foot, double low_radius, double high_radius, double height, int sides) {
    point low[RING_MAX], high[RING_MAX];
    assert(sides <= RING_MAX);
    for (int index = 0; index < sides; index++) {
        const point out = {cos(TURN * index / sides), 0, sin(TURN * index / sides)};
        low[index] = along(foot, out, low_radius);
        high[index] = along((point){foot.x, foot.y + height, foot.z}, out, high_radius);
    }
    solid(self, stuff, low, high, sides);
}
