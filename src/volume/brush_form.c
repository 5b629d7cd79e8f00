#include "volume/brush_form.h"

#include "base/real.h"
#include "base/trig.h"

#include <math.h>

#ifdef VXSI_SSE2
#include <emmintrin.h>
#endif

static const double HALF_DIAGONAL = 0.8660254038; // Of a voxel, rounded up.
static const double FARTHEST = 4.0 * VXS_VOLUME_REACH;

/// From how far a point is beyond each of three pairs of faces that meet at right angles.
VXSI_INLINE double depth_within(double a, double b, double c) {
    const double x = vxsi_fmax(a, 0), y = vxsi_fmax(b, 0), z = vxsi_fmax(c, 0), worst = vxsi_fmax(a, vxsi_fmax(b, c));
    return worst > 0 ? -sqrt(x * x + y * y + z * z) : -worst;
}

VXSI_INLINE double square_depth(const vxsi_form *form, const double *point) {
    double beyond[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        beyond[axis] = vxsi_fmax(form->from[axis] - point[axis], point[axis] - form->to[axis]);
    return depth_within(beyond[0], beyond[1], beyond[2]);
}

VXSI_INLINE double turned_depth(const vxsi_form *form, const double *point) {
    const double x = point[0] - form->middle[0], z = point[2] - form->middle[2];
    return depth_within(fabs(x * form->cosine - z * form->sine) - form->half[0],
                        fabs(point[1] - form->middle[1]) - form->half[1],
                        fabs(x * form->sine + z * form->cosine) - form->half[2]);
}

/// How far a point is under the surface. It changes no faster than the point moves.
VXSI_INLINE double depth_at(const vxsi_form *form, const double *point) {
    if (form->shape == VXS_BRUSH_BOX)
        return form->is_square ? square_depth(form, point) : turned_depth(form, point);
    const double *axis = form->axis;
    double x = point[0] - form->from[0], y = point[1] - form->from[1], z = point[2] - form->from[2];
    double along = x * axis[0] + y * axis[1] + z * axis[2];
    if (form->shape != VXS_BRUSH_CYLINDER)
        along = vxsi_fmin(vxsi_fmax(along, 0), form->length);
    x -= along * axis[0], y -= along * axis[1], z -= along * axis[2];
    const double beyond = sqrt(x * x + y * y + z * z) - form->radius;
    if (form->shape != VXS_BRUSH_CYLINDER)
        return -beyond;
    return depth_within(beyond, vxsi_fmax(-along, along - form->length), -INFINITY);
}

/// A line that runs along a face between two voxels is in the upper one.
static bool line_passes(const vxsi_form *form, const double *middle) {
    double enter = 0, leave = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = middle[axis] - 0.5 - form->from[axis], run = form->to[axis] - form->from[axis];
        if (run == 0) {
            if (low > 0 || low + 1 <= 0)
                return false;
        } else {
            enter = vxsi_fmax(enter, vxsi_fmin(low / run, (low + 1) / run));
            leave = vxsi_fmin(leave, vxsi_fmax(low / run, (low + 1) / run));
        }
    }
    return enter < leave;
}

VXSI_INLINE vxsi_form_side judge_ball(const vxsi_form *form, const int32_t *corner, int32_t side) {
    const double reach = 0.5 * (side - 1), outer = form->radius + form->band, inner = form->radius - form->band;
    double nearest = 0, farthest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double apart = fabs(corner[axis] + 0.5 * side - form->from[axis]), gap = vxsi_fmax(apart - reach, 0);
        nearest += gap * gap;
        farthest += (apart + reach) * (apart + reach);
    }
    if (nearest > outer * outer)
        return VXSI_FORM_OUTSIDE;
    return inner > 0 && farthest <= inner * inner ? VXSI_FORM_INSIDE : VXSI_FORM_ACROSS;
}

static vxsi_form_side judge_square(const vxsi_form *form, const int32_t *corner, int32_t side) {
    bool is_inside = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double first = corner[axis] + 0.5, last = first + (side - 1);
        if (last < form->from[axis] - form->band || first > form->to[axis] + form->band)
            return VXSI_FORM_OUTSIDE;
        is_inside &= first >= form->from[axis] + form->band && last <= form->to[axis] - form->band;
    }
    return is_inside ? VXSI_FORM_INSIDE : VXSI_FORM_ACROSS;
}

vxsi_form_side vxsi_form_judge(const vxsi_form *form, const int32_t *corner, int32_t side) {
    if (form->shape == VXS_BRUSH_BALL)
        return judge_ball(form, corner, side);
    if (form->is_square)
        return judge_square(form, corner, side);
    const double middle[3] = {corner[0] + 0.5 * side, corner[1] + 0.5 * side, corner[2] + 0.5 * side};
    const double depth = depth_at(form, middle), margin = HALF_DIAGONAL * (side - !form->is_thin) + form->band + 1e-3;
    return depth < -margin ? VXSI_FORM_OUTSIDE : depth > margin ? VXSI_FORM_INSIDE : VXSI_FORM_ACROSS;
}

typedef float quad __attribute__((vector_size(16)));
typedef int32_t whole_quad __attribute__((vector_size(16)));

/// A ball's squared distances are sums of one term an axis. Taken from the clump's corner, they are small enough for
/// floats, however far out the ball is. A voxel is inside if its terms add up to `room` at most.
typedef struct ball_terms {
    quad by_axis[3];
    float room;
} ball_terms;

VXSI_INLINE ball_terms find_terms(const vxsi_form *form, const int32_t *corner) {
    const quad steps = {0, 1, 2, 3};
    ball_terms terms;
    double room = form->radius * form->radius;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double apart = corner[axis] + 0.5 - form->from[axis];
        room -= apart * apart;
        terms.by_axis[axis] = steps * (steps + (float)(2 * apart));
    }
    terms.room = (float)room;
    return terms;
}

VXSI_INLINE uint64_t ball_mask(const ball_terms *terms) {
    uint64_t mask = 0;
    quad sheet[4];
    for (uint32_t y = 0; y < 4; y++)
        sheet[y] = terms->by_axis[0] + terms->by_axis[1][y];
    for (uint32_t z = 0; z < 4; z++) {
        const float room = terms->room - terms->by_axis[2][z];
        const whole_quad a = sheet[0] <= room, b = sheet[1] <= room, c = sheet[2] <= room, d = sheet[3] <= room;
#ifdef VXSI_SSE2
        const __m128i low = _mm_packs_epi32((__m128i)a, (__m128i)b), high = _mm_packs_epi32((__m128i)c, (__m128i)d);
        mask |= (uint64_t)_mm_movemask_epi8(_mm_packs_epi16(low, high)) << 16 * z;
#else
        const whole_quad bit = {1, 2, 4, 8}, bits = (a & bit) | (b & bit << 4) | (c & bit << 8) | (d & bit << 12);
        mask |= (uint64_t)(bits[0] | bits[1] | bits[2] | bits[3]) << 16 * z;
#endif
    }
    return mask;
}

VXSI_INLINE int8_t density_of(float depth, bool is_taken) {
    const float size = fabsf(depth) * VXS_DENSITY_VOXEL + 0.5f;
    const int32_t whole = vxsi_max((int32_t)(size < VXS_DENSITY_MAX ? size : VXS_DENSITY_MAX), 1);
    return (int8_t)(is_taken ? whole : -whole);
}

static uint64_t ball_densities(const vxsi_form *form, const int32_t *corner, int8_t *densities) {
    const ball_terms terms = find_terms(form, corner);
    const float radius = (float)form->radius;
    float rooms[VXSI_CLUMP_VOXELS];
    for (uint32_t row = 0; row < 16; row++) {
        const quad room = (terms.room - terms.by_axis[2][row >> 2]) - (terms.by_axis[0] + terms.by_axis[1][row & 3]);
        memcpy(rooms + 4 * row, &room, sizeof room);
    }
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++) { // r - d is (r² - d²) / (r + d), without the loss.
        const float sum = radius + sqrtf(fabsf(radius * radius - rooms[voxel])) + 1e-20f;
        densities[voxel] = density_of(rooms[voxel] / sum, rooms[voxel] >= 0);
    }
    return ball_mask(&terms);
}

static uint64_t square_mask(const vxsi_form *form, const int32_t *corner) {
    uint64_t mask = UINT64_MAX;
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t layer = 0; layer < 4; layer++) {
            const double middle = corner[axis] + 0.5 + layer;
            if (middle < form->from[axis] || middle > form->to[axis])
                mask &= ~vxsi_word_layer(axis, layer);
        }
    return mask;
}

uint64_t vxsi_form_densities(const vxsi_form *form, const int32_t *corner, int8_t *densities) {
    if (form->shape == VXS_BRUSH_BALL)
        return ball_densities(form, corner, densities);
    uint64_t mask = 0;
    for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++) {
        const double middle[3] = {corner[0] + 0.5 + (voxel & 3), corner[1] + 0.5 + (voxel >> 2 & 3),
                                  corner[2] + 0.5 + (voxel >> 4)};
        const double depth = depth_at(form, middle);
        const bool is_taken = depth >= 0 || (form->is_thin && depth > -HALF_DIAGONAL && line_passes(form, middle));
        densities[voxel] = density_of(is_taken && depth < 0 ? 0 : (float)depth, is_taken);
        mask |= (uint64_t)is_taken << voxel;
    }
    return mask;
}

uint64_t vxsi_form_mask(const vxsi_form *form, const int32_t *corner) {
    if (form->shape == VXS_BRUSH_BALL) {
        const ball_terms terms = find_terms(form, corner);
        return ball_mask(&terms);
    }
    int8_t unused[VXSI_CLUMP_VOXELS];
    return form->is_square ? square_mask(form, corner) : vxsi_form_densities(form, corner, unused);
}

/// Also gives how far the box reaches from its middle along each axis.
static void make_box(vxsi_form *form, double yaw, double *reach) {
    const vxsi_turn turn = vxsi_turn_from_degrees(yaw);
    form->sine = vxsi_turn_sine(turn) / (double)VXSI_TRIG_ONE;
    form->cosine = vxsi_turn_cosine(turn) / (double)VXSI_TRIG_ONE;
    form->is_square = turn % VXSI_QUARTER_TURN == 0;
    const double *half = form->half, sine = fabs(form->sine), cosine = fabs(form->cosine);
    reach[0] = half[0] * cosine + half[2] * sine;
    reach[1] = half[1];
    reach[2] = half[0] * sine + half[2] * cosine;
    form->surface = 8 * (half[0] * half[1] + half[1] * half[2] + half[2] * half[0]);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double from = form->from[axis], to = form->to[axis];
        form->from[axis] = sine == 0 ? vxsi_fmin(from, to) : form->middle[axis] - reach[axis];
        form->to[axis] = sine == 0 ? vxsi_fmax(from, to) : form->middle[axis] + reach[axis];
    }
}

static void make_round(vxsi_form *form, double *reach) {
    const double *half = form->half;
    form->length = 2 * sqrt(half[0] * half[0] + half[1] * half[1] + half[2] * half[2]);
    form->is_thin = form->shape == VXS_BRUSH_LINE && form->radius < HALF_DIAGONAL;
    form->surface = 6.3 * vxsi_fmax(form->radius, 4) * (form->length + 2 * form->radius);
    for (uint32_t axis = 0; axis < 3; axis++) {
        form->axis[axis] = form->length > 0 ? (form->to[axis] - form->from[axis]) / form->length : 0;
        reach[axis] = half[axis] + form->radius;
    }
}

static bool point_is_sound(vxs_point point) {
    return fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST && fabs(point.z) <= FARTHEST;
}

vxs_status vxsi_form_make(const vxs_brush *brush, vxsi_form *form, vxs_error *error) {
    const bool is_box = brush->shape == VXS_BRUSH_BOX;
    const vxs_point from = brush->from, to = brush->shape == VXS_BRUSH_BALL ? from : brush->to;
    if (brush->shape > VXS_BRUSH_LINE)
        return vxsi_fail(error, VXS_INVALID, "a brush has no shape %u", brush->shape);
    if (!point_is_sound(from) || !point_is_sound(to))
        return vxsi_fail(error, VXS_INVALID, "a brush's coordinates must be numbers within %.0f of 0", FARTHEST);
    if (is_box && !isfinite(brush->yaw))
        return vxsi_fail(error, VXS_INVALID, "a brush's yaw must be a number");
    if (!is_box && !(brush->radius >= 0 && brush->radius <= FARTHEST))
        return vxsi_fail(error, VXS_INVALID, "a brush's radius must be from 0 to %.0f", FARTHEST);
    *form = (vxsi_form){.shape = brush->shape,
                        .from = {from.x, from.y, from.z},
                        .to = {to.x, to.y, to.z},
                        .radius = is_box ? 0 : brush->radius,
                        .band = brush->smooth && brush->op != VXS_BRUSH_PAINT ? 2 : 0};
    double reach[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        form->middle[axis] = 0.5 * (form->from[axis] + form->to[axis]);
        form->half[axis] = 0.5 * fabs(form->to[axis] - form->from[axis]);
    }
    if (is_box)
        make_box(form, brush->yaw, reach);
    else
        make_round(form, reach);
    if (form->shape == VXS_BRUSH_CYLINDER && form->length == 0)
        return vxsi_fail(error, VXS_INVALID, "the two ends of a cylinder must differ");
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = floor(form->middle[axis] - reach[axis] - form->band - 1e-3),
                     high = floor(form->middle[axis] + reach[axis] + form->band + 1e-3) + 1;
        form->range.min[axis] = (int32_t)vxsi_fmax(low, -VXS_VOLUME_REACH);
        form->range.max[axis] = (int32_t)vxsi_fmin(high, VXS_VOLUME_REACH);
    }
    return VXS_OK;
}
