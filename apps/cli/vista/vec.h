// Places, directions and linear colours, each in one vector register.
#ifndef CLI_VISTA_VEC_H
#define CLI_VISTA_VEC_H

#include "voxspan/base.h"

#include <math.h>

/// The fourth lane is idle.
typedef float vec __attribute__((vector_size(16)));

#define PI 3.14159265f
#define DEGREE (PI / 180)

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return lesser(greater(value, low), high);
}

static inline float lerp(float a, float b, float share) {
    return a + (b - a) * share;
}

/// 0 at `from` and 1 at `to`, with level ends.
static inline float ease(float from, float to, float value) {
    const float share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline int floor_int(float value) {
    const int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline vec grey(float value) {
    return (vec){value, value, value};
}

static inline vec mix(vec a, vec b, float share) {
    return a + (b - a) * share;
}

static inline float dot(vec a, vec b) {
    const vec product = a * b;
    return product[0] + product[1] + product[2];
}

static inline vec cross(vec a, vec b) {
    return (vec){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

static inline float length(vec a) {
    return sqrtf(dot(a, a));
}

/// Zero stays zero.
static inline vec unit(vec a) {
    return a * (1 / sqrtf(dot(a, a) + 1e-30f));
}

static inline float brightness(vec colour) {
    return dot(colour, (vec){0.2126f, 0.7152f, 0.0722f});
}

static inline vec vec_from(vxs_point point) {
    return (vec){(float)point.x, (float)point.y, (float)point.z};
}

static inline vec vec_between(vxs_point from, vxs_point to) {
    return vec_from((vxs_point){to.x - from.x, to.y - from.y, to.z - from.z});
}

static inline vxs_point point_moved(vxs_point point, vec by) {
    return (vxs_point){point.x + by[0], point.y + by[1], point.z + by[2]};
}

static inline double point_length(vxs_point point) {
    return sqrt(point.x * point.x + point.y * point.y + point.z * point.z);
}

static inline vec colour_from_srgb(const uint8_t bytes[3]) {
    vec colour = {0};
    for (int channel = 0; channel < 3; channel++) {
        const float value = bytes[channel] / 255.0f;
        colour[channel] = value < 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return colour;
}

#endif
