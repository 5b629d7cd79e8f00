// Vectors and rotations in doubles, made of + - * / and square roots alone.
#ifndef VXSI_FRACTURE_VECTOR_H
#define VXSI_FRACTURE_VECTOR_H

#include <math.h>

typedef union vec {
    struct {
        double x, y, z;
    };
    double on[3];
} vec;

typedef struct bounds {
    vec low, high;
} bounds;

/// A quaternion of length 1.
typedef struct quat {
    vec axis;
    double w;
} quat;

#define NO_BOUNDS ((bounds){vec_of(INFINITY, INFINITY, INFINITY), vec_of(-INFINITY, -INFINITY, -INFINITY)})
#define NO_ROTATION ((quat){.w = 1})

/// Unlike fmin and fmax, these need no call.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline vec vec_of(double x, double y, double z) {
    return (vec){{x, y, z}};
}

static inline vec vec_along(int axis, double length) {
    return vec_of(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static inline vec vec_add(vec a, vec b) {
    return vec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec vec_sub(vec a, vec b) {
    return vec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec vec_scale(vec a, double factor) {
    return vec_of(a.x * factor, a.y * factor, a.z * factor);
}

/// a + b * factor
static inline vec vec_step(vec a, vec b, double factor) {
    return vec_of(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

static inline vec vec_mix(vec a, vec b, double share) {
    return vec_step(a, vec_sub(b, a), share);
}

static inline double vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec vec_cross(vec a, vec b) {
    return vec_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(vec a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(vec a, vec b) {
    return vec_length(vec_sub(a, b));
}

/// Zero stays zero.
static inline vec vec_unit(vec a) {
    const double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

static inline vec vec_round(vec a) {
    return vec_of(round(a.x), round(a.y), round(a.z));
}

static inline int vec_longest_axis(vec a) {
    const int axis = fabs(a.y) > fabs(a.x);
    return fabs(a.z) > fabs(a.on[axis]) ? 2 : axis;
}

/// Some unit vector at a right angle to `a`.
static inline vec vec_across(vec a) {
    return vec_unit(vec_cross(a, vec_along((vec_longest_axis(a) + 1) % 3, 1)));
}

/// Toward a triangle's front, and twice its area long.
static inline vec vec_normal(vec a, vec b, vec c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

static inline void bounds_add(bounds *box, vec point) {
    box->low = vec_of(lesser(box->low.x, point.x), lesser(box->low.y, point.y), lesser(box->low.z, point.z));
    box->high = vec_of(greater(box->high.x, point.x), greater(box->high.y, point.y), greater(box->high.z, point.z));
}

static inline int bounds_meet(const bounds *a, const bounds *b, double margin) {
    return a->low.x <= b->high.x + margin && b->low.x <= a->high.x + margin && a->low.y <= b->high.y + margin &&
           b->low.y <= a->high.y + margin && a->low.z <= b->high.z + margin && b->low.z <= a->high.z + margin;
}

static inline vec quat_apply(quat by, vec a) {
    const vec twice = vec_scale(vec_cross(by.axis, a), 2);
    return vec_add(vec_step(a, twice, by.w), vec_cross(by.axis, twice));
}

static inline vec quat_undo(quat by, vec a) {
    return quat_apply((quat){by.axis, -by.w}, a);
}

static inline quat quat_unit(vec axis, double w) {
    const double factor = 1 / sqrt(vec_dot(axis, axis) + w * w);
    return (quat){vec_scale(axis, factor), w * factor};
}

/// Turns on by a small angle, in radians about its own direction.
static inline quat quat_further(quat from, vec angle) {
    const vec half = vec_scale(angle, 0.5);
    return quat_unit(vec_add(vec_step(from.axis, half, from.w), vec_cross(half, from.axis)),
                     from.w - vec_dot(half, from.axis));
}

static inline double quat_dot(quat a, quat b) {
    return vec_dot(a.axis, b.axis) + a.w * b.w;
}

/// For turns that are near each other.
static inline quat quat_mix(quat a, quat b, double share) {
    return quat_unit(vec_mix(a.axis, b.axis, share), a.w + (b.w - a.w) * share);
}

#endif
