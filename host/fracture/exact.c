#include "fracture/exact.h"

#include <stdbool.h>

static vxsi_wide widen(__int128 value) {
    const uint64_t fill = value < 0 ? UINT64_MAX : 0;
    return (vxsi_wide){{(uint64_t)value, (uint64_t)((unsigned __int128)value >> 64), fill, fill}};
}

static bool is_negative(const vxsi_wide *value) {
    return value->limbs[3] >> 63;
}

/// Modulo 2^256, which is right for either sign as long as the result fits.
static void add_product(vxsi_wide *sum, vxsi_wide value, __int128 factor) {
    const vxsi_wide other = widen(factor);
    for (int row = 0; row < 4; row++) {
        unsigned __int128 carry = 0;
        for (int limb = row; other.limbs[row] && limb < 4; limb++) {
            carry += (unsigned __int128)other.limbs[row] * value.limbs[limb - row] + sum->limbs[limb];
            sum->limbs[limb] = (uint64_t)carry;
            carry >>= 64;
        }
    }
}

static vxsi_wide negated(vxsi_wide value) {
    bool carry = true;
    for (int limb = 0; limb < 4; limb++) {
        value.limbs[limb] = ~value.limbs[limb] + carry;
        carry = carry && !value.limbs[limb];
    }
    return value;
}

static double rounded(vxsi_wide value) {
    if (is_negative(&value))
        return -rounded(negated(value));
    double sum = 0;
    for (int limb = 3; limb >= 0; limb--)
        sum = sum * 0x1p64 + (double)value.limbs[limb];
    return sum;
}

static __int128 product(double a, double b) {
    return (__int128)(int64_t)a * (int64_t)b;
}

static __int128 whole_dot(vec a, vec b) {
    return product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z);
}

static vxsi_plane plane_of(vec normal, __int128 offset) {
    const double weight = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    return (vxsi_plane){offset, normal, (double)offset, weight * VXSI_LATTICE_REACH * 0x1p-45};
}

vxsi_plane vxsi_plane_through(vec point, vec normal) {
    return plane_of(normal, -whole_dot(point, normal));
}

vxsi_plane vxsi_plane_between(vec behind, vec ahead) {
    return plane_of(vec_scale(vec_sub(ahead, behind), 2), whole_dot(behind, behind) - whole_dot(ahead, ahead));
}

vxsi_exact_point vxsi_point_at(vec point) {
    return (vxsi_exact_point){point,
                              {widen((int64_t)point.x), widen((int64_t)point.y), widen((int64_t)point.z), widen(1)}};
}

// Cramer's rule.
vxsi_exact_point vxsi_point_where(const vxsi_plane *a, const vxsi_plane *b, const vxsi_plane *c) {
    const vxsi_plane *planes[5] = {a, b, c, a, b};
    vxsi_exact_point point = {0};
    for (int row = 0; row < 3; row++) {
        const double *next = planes[row + 1]->normal.on, *last = planes[row + 2]->normal.on;
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            const vxsi_wide minor = widen(product(next[u], last[v]) - product(next[v], last[u]));
            add_product(&point.ratio[axis], minor, -planes[row]->offset);
            if (row == 0)
                add_product(&point.ratio[3], minor, (int64_t)a->normal.on[axis]);
        }
    }
    const bool flips = is_negative(&point.ratio[3]);
    for (int part = 0; flips && part < 4; part++)
        point.ratio[part] = negated(point.ratio[part]);
    const double denominator = rounded(point.ratio[3]);
    for (int axis = 0; axis < 3; axis++)
        point.at.on[axis] = rounded(point.ratio[axis]) / denominator;
    return point;
}

int vxsi_side_exactly(const vxsi_plane *plane, const vxsi_exact_point *point) {
    vxsi_wide sum = {{0}};
    for (int axis = 0; axis < 3; axis++)
        add_product(&sum, point->ratio[axis], (int64_t)plane->normal.on[axis]);
    add_product(&sum, point->ratio[3], plane->offset);
    return is_negative(&sum) ? -1 : (sum.limbs[0] | sum.limbs[1] | sum.limbs[2] | sum.limbs[3]) != 0;
}
