// A ray against the spans of the cells that a block's bounds could not rule out.
//
// A place on the ray is a share of its length. Shares are doubles, with a relative error below 2^-51, since they come
// from exact differences. Whatever lies further apart than DOUBT is settled by them, and the rest in integers.
#include "base/real.h"
#include "collide/ray.h"

static const double DOUBT = 0x1p-48;

typedef struct stretch {
    double enter, leave;
} stretch;

typedef struct inverse_move {
    double along[VXSI_AXES];
} inverse_move;

/// Where the endless line lies between two planes across `axis`. Along an axis in which it does not move, it is put
/// half a unit further, and the inverse is huge.
VXSI_INLINE stretch between(const vxsi_ray *ray, const inverse_move *inverse, const vxsi_box *box, int axis) {
    int64_t start = 2 * ray->from[axis] + (ray->from[axis] == ray->to[axis]);
    double a = (double)(2 * box->low[axis] - start) * inverse->along[axis];
    double b = (double)(2 * box->high[axis] - start) * inverse->along[axis];
    return (stretch){vxsi_fmin(a, b), vxsi_fmax(a, b)};
}

VXSI_INLINE bool visit_span(const vxsi_ray *ray, const inverse_move *inverse, int32_t x, int32_t z, vxsi_span span,
                            vxsi_contact *contact) {
    const vxsi_box box = vxsi_span_box(x, z, span);
    stretch in_x = between(ray, inverse, &box, VXSI_X), in_z = between(ray, inverse, &box, VXSI_Z);
    stretch in_y = between(ray, inverse, &box, VXSI_Y);
    double enter_cell = vxsi_fmax(in_x.enter, in_z.enter);
    double enter = vxsi_fmax(enter_cell, in_y.enter), leave = vxsi_fmin(vxsi_fmin(in_x.leave, in_z.leave), in_y.leave);
    double depth = vxsi_fmin(leave - enter, vxsi_fmin(leave, 1 - enter));
    if (depth < -DOUBT || VXSI_UNLIKELY(depth < DOUBT && !vxsi_ray_touches(ray, x, z, span)))
        return false;
    // On an edge, a top or bottom is the face that is surely open to the air.
    int through_side = in_y.enter + DOUBT < enter_cell, through_z = in_x.enter < in_z.enter;
    *contact = (vxsi_contact){x, z, span, VXSI_Y + through_side * (2 * through_z - 1), vxsi_fmax(enter, 0)};
    return true;
}

/// The ray is over the cell only within the height steps from `low` to `high`.
VXSI_INLINE bool visit_column(const vxsi_ray *ray, const inverse_move *inverse, vxsi_column column, int32_t x,
                              int32_t z, int32_t low, int32_t high, vxsi_contact *contact) {
    while (column.list->bottom <= high && column.list->top <= low)
        column.list++;
    column.own.bottom = column.own.top <= low ? VXSI_SKY : column.own.bottom;
    bool found = false;
    while (vxsi_column_bottom(&column) <= high) {
        vxsi_span span = vxsi_column_take(&column);
        if ((vxsi_traits_layer(span.traits) & ray->layers) && visit_span(ray, inverse, x, z, span, contact)) {
            found = true;
            // A ray on its way down meets the highest span first.
            if (vxsi_column_bottom(&column) <= high && ray->to[VXSI_Y] >= ray->from[VXSI_Y])
                break;
        }
    }
    return found;
}

VXSI_INLINE inverse_move invert(const vxsi_ray *ray) {
    inverse_move inverse;
    for (int axis = 0; axis < VXSI_AXES; axis++)
        inverse.along[axis] = 0.5 / ((double)(ray->to[axis] - ray->from[axis]) + 0x1p-60);
    return inverse;
}

bool vxsi_ray_meet_span(const vxsi_ray *ray, int32_t x, int32_t z, vxsi_span span, vxsi_contact *contact) {
    const inverse_move inverse = invert(ray);
    return visit_span(ray, &inverse, x, z, span, contact);
}

VXSI_INLINE bool visit_cells(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact) {
    if (VXSI_UNLIKELY(vxsi_overlay_hides(ray->hider, suspects->x, suspects->z)))
        return false;
    const inverse_move inverse = invert(ray);
    // With its rows in the order that makes x run the same way, the ray meets the mask's bits from one end to the
    // other.
    const uint32_t backward = ray->to[VXSI_X] < ray->from[VXSI_X];
    const uint64_t swapped = -(uint64_t)(backward != (ray->to[VXSI_Z] < ray->from[VXSI_Z]));
    uint64_t cells = (suspects->cells & ~swapped) | (__builtin_bswap64(suspects->cells) & swapped);
    while (cells) {
        uint32_t bit =
            ((uint32_t)__builtin_ctzll(cells) & (backward - 1)) | ((63 ^ __builtin_clzll(cells)) & -backward);
        cells ^= (uint64_t)1 << bit;
        bit ^= swapped & 56;
        int32_t x = bit % VXSI_BLOCK_SIDE, z = bit / VXSI_BLOCK_SIDE;
        int64_t rise = x * suspects->climb.rise_x + z * suspects->climb.rise_z;
        if (visit_column(ray, &inverse, vxsi_block_column(suspects->image, suspects->block, x, z), suspects->x + x,
                         suspects->z + z, (int32_t)((suspects->climb.low + rise) >> VXSI_FINE_BITS),
                         (int32_t)((suspects->climb.high + rise) >> VXSI_FINE_BITS), contact))
            return true;
    }
    return false;
}

bool vxsi_ray_visit_cells(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact) {
    return visit_cells(ray, suspects, contact);
}

VXSI_AVX2 bool vxsi_ray_visit_cells_avx2(const vxsi_ray *ray, const vxsi_suspects *suspects, vxsi_contact *contact) {
    return visit_cells(ray, suspects, contact);
}
