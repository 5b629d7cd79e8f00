#include "support/exact.h"

#include <math.h>

typedef __int128 wide;

enum { X, Y, Z, CELL_STEPS = 50 };

/// What has been seen of a triangle's part in the closed cell, whose corner is the origin.
typedef struct part {
    wide bottom, top;
    bool past_start[3], before_end[3];
} part;

static wide floor_divide(wide value, wide divisor) {
    return value / divisor - (value % divisor < 0);
}

/// Counts the point at / weight, if it lies in the closed cell.
static void see_point(part *seen, const wide at[3], wide weight) {
    const wide sign = weight < 0 ? -1 : 1, side = EXACT_CELL * weight * sign;
    if (weight == 0 || at[X] * sign < 0 || at[X] * sign > side || at[Z] * sign < 0 || at[Z] * sign > side)
        return;
    for (int axis = X; axis <= Z; axis += Z) {
        seen->past_start[axis] |= at[axis] * sign > 0;
        seen->before_end[axis] |= at[axis] * sign < side;
    }
    wide bottom = floor_divide(at[Y] * sign, EXACT_STEP * weight * sign);
    wide top = -floor_divide(-at[Y] * sign, EXACT_STEP * weight * sign);
    seen->bottom = bottom < seen->bottom ? bottom : seen->bottom;
    seen->top = top > seen->top ? top : seen->top;
}

/// Counts the mean of the corners by `weights`, if that is a point of the triangle.
static void see_mean(part *seen, wide corners[3][3], const wide weights[3]) {
    if ((weights[0] < 0 || weights[1] < 0 || weights[2] < 0) && (weights[0] > 0 || weights[1] > 0 || weights[2] > 0))
        return;
    wide at[3];
    for (int axis = X; axis <= Z; axis++)
        at[axis] = weights[0] * corners[0][axis] + weights[1] * corners[1][axis] + weights[2] * corners[2][axis];
    see_point(seen, at, weights[0] + weights[1] + weights[2]);
}

/// The triangle's own corners, its edges' crossings of the cell's sides, and its points over the cell's corners.
static part see_part(wide corners[3][3]) {
    part seen = {.bottom = VXSI_SKY, .top = VXSI_ABYSS};
    for (int from = 0; from < 3; from++) {
        see_point(&seen, corners[from], 1);
        for (int side = 0; side < 4; side++) {
            int to = (from + 1) % 3, axis = side < 2 ? X : Z, line = side % 2 * EXACT_CELL;
            wide weights[3] = {0};
            weights[from] = corners[to][axis] - line;
            weights[to] = line - corners[from][axis];
            see_mean(&seen, corners, weights);
        }
    }
    for (int post = 0; post < 4; post++) {
        wide x = post % 2 ? EXACT_CELL : 0, z = post / 2 ? EXACT_CELL : 0, weights[3];
        for (int corner = 0; corner < 3; corner++) {
            const wide *a = corners[(corner + 1) % 3], *b = corners[(corner + 2) % 3];
            weights[corner] = (a[X] - x) * (b[Z] - z) - (a[Z] - z) * (b[X] - x);
        }
        see_mean(&seen, corners, weights);
    }
    return seen;
}

static uint32_t slope_of(const wide normal[3]) {
    double run = fabs((double)normal[Y]) * 0.5 / EXACT_CELL;
    double rise = hypot((double)normal[X], (double)normal[Z]) * 0.01 / EXACT_STEP;
    if (run == 0 || rise == 0)
        return run == 0 ? 90 : 0;
    return (uint32_t)fmax(1, ceil(atan2(rise, run) * 90 / asin(1) - 0.1));
}

static bool is_clear_of(const exact_triangle *triangle, int axis, int64_t start) {
    const int64_t a = triangle->corners[0][axis], b = triangle->corners[1][axis], c = triangle->corners[2][axis];
    return vxsi_max64(vxsi_max64(a, b), c) < start || vxsi_min64(vxsi_min64(a, b), c) > start + EXACT_CELL;
}

/// False if the triangle leaves nothing in the cell.
static bool find_fragment(const exact_triangle *triangle, int32_t x, int32_t z, vxsi_span *fragment) {
    const int64_t origin[3] = {(int64_t)x * EXACT_CELL, 0, (int64_t)z * EXACT_CELL};
    if (is_clear_of(triangle, X, origin[X]) || is_clear_of(triangle, Z, origin[Z]))
        return false;
    wide at[3][3], normal[3];
    for (int entry = 0; entry < 9; entry++)
        at[entry / 3][entry % 3] = triangle->corners[entry / 3][entry % 3] - origin[entry % 3];
    for (int axis = X; axis <= Z; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = (at[1][u] - at[0][u]) * (at[2][v] - at[0][v]) - (at[1][v] - at[0][v]) * (at[2][u] - at[0][u]);
    }
    part seen = see_part(at);
    for (int axis = X; axis <= Z; axis += Z) {
        // A part on one of the cell's sides counts only if the whole triangle lies so, with its back to the cell.
        bool flat = at[0][axis] == at[1][axis] && at[0][axis] == at[2][axis];
        if (!(seen.past_start[axis] || (flat && normal[axis] < 0)) ||
            !(seen.before_end[axis] || (flat && normal[axis] > 0)))
            return false;
    }
    bool on_step = seen.bottom == seen.top;
    *fragment =
        (vxsi_span){(int32_t)seen.bottom - (on_step && normal[Y] > 0), (int32_t)seen.top + (on_step && normal[Y] < 0),
                    vxsi_traits_make(triangle->material, slope_of(normal), slope_of(normal))};
    return fragment->bottom < fragment->top;
}

static uint32_t find_traits(const vxsi_span *fragments, uint32_t count, vxsi_span span) {
    int32_t material = VXSI_MATERIAL_LIMIT, top_slope = 90, flattest = 90;
    for (const vxsi_span *fragment = fragments; fragment < fragments + count; fragment++) {
        int32_t slope = (int32_t)vxsi_traits_top_slope(fragment->traits);
        if (fragment->top == span.top) {
            material = vxsi_min(material, (int32_t)vxsi_traits_material(fragment->traits));
            top_slope = vxsi_min(top_slope, slope);
        }
        if (fragment->top > span.bottom && fragment->top <= span.top && span.top - fragment->top <= CELL_STEPS)
            flattest = vxsi_min(flattest, slope);
    }
    return vxsi_traits_make((uint32_t)material, (uint32_t)top_slope, (uint32_t)flattest);
}

uint32_t exact_column(const exact_triangle *triangles, uint32_t count, int32_t x, int32_t z, vxsi_span *spans) {
    vxsi_span fragments[EXACT_TRIANGLES];
    uint32_t found = 0, merged = 0;
    for (uint32_t index = 0; index < count; index++)
        found += find_fragment(&triangles[index], x, z, &fragments[found]);
    for (int32_t done = VXSI_ABYSS;; done = spans[merged++].top) {
        vxsi_span span = {VXSI_SKY, VXSI_ABYSS, 0};
        for (uint32_t index = 0; index < found; index++)
            if (fragments[index].bottom > done && fragments[index].bottom < span.bottom)
                span = fragments[index];
        if (span.bottom == VXSI_SKY)
            return merged;
        for (int32_t before = VXSI_ABYSS; before != span.top;) {
            before = span.top;
            for (uint32_t index = 0; index < found; index++)
                span.top = fragments[index].bottom <= span.top ? vxsi_max(span.top, fragments[index].top) : span.top;
        }
        span.traits = find_traits(fragments, found, span);
        spans[merged] = span;
    }
}
