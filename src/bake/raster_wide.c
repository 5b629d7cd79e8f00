// Corners take 37 bits in plan and 31 in height, so no product here takes more than 108.
#include "bake/raster.h"

typedef __int128 wide;

enum { X, Y, Z, CELL = VXSI_SNAP_CELL, STEP = VXSI_SNAP_STEP, MOST_CELLS = 1 << VXSI_REGION_SHIFT_MAX };

/// Cells or steps, both ends included.
typedef struct range {
    int32_t first, last;
} range;

typedef struct face {
    int64_t corners[3][3];
    wide normal[3];
    range box[3]; // In plan, only the part within the region.
    uint32_t traits;
} face;

/// whole + rest / divisor, where 0 <= rest < divisor.
typedef struct fraction {
    wide whole, rest;
} fraction;

/// `divisor` is above 0.
static fraction divide(wide value, wide divisor) {
    wide whole = value / divisor, rest = value - whole * divisor;
    return rest < 0 ? (fraction){whole - 1, rest + divisor} : (fraction){whole, rest};
}

VXSI_INLINE void advance(fraction *value, fraction step, wide divisor) {
    value->rest += step.rest;
    bool carry = value->rest >= divisor;
    value->whole += step.whole + carry;
    value->rest -= carry ? divisor : 0;
}

VXSI_INLINE wide positive_part(wide value) {
    return value > 0 ? value : 0;
}

VXSI_INLINE void raise_first(range *limits, wide first) {
    if (first > limits->first)
        limits->first = first < VXSI_SKY ? (int32_t)first : VXSI_SKY;
}

VXSI_INLINE void lower_last(range *limits, wide last) {
    if (last < limits->last)
        limits->last = last > VXSI_ABYSS ? (int32_t)last : VXSI_ABYSS;
}

/// Moves a face that lies on a grid plane just behind it, and finds the cells or steps whose insides it spans.
static range settle(face *self, int axis, int64_t unit) {
    int64_t a = self->corners[0][axis], b = self->corners[1][axis], c = self->corners[2][axis];
    int64_t low = vxsi_min64(vxsi_min64(a, b), c), high = vxsi_max64(vxsi_max64(a, b), c);
    if (low == high && low % unit == 0) {
        low = high = low - (self->normal[axis] > 0) + (self->normal[axis] < 0);
        for (int corner = 0; corner < 3; corner++)
            self->corners[corner][axis] = low;
    }
    return (range){(int32_t)((low & -unit) / unit), (int32_t)(((high - 1) & -unit) / unit)};
}

/// False if the triangle leaves nothing in the region.
static bool prepare(const vxsi_triangle *triangle, int32_t side, face *self) {
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            self->corners[corner][axis] = (int64_t)triangle->corners[corner][axis];
    const int64_t *a = self->corners[0], *b = self->corners[1], *c = self->corners[2];
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        self->normal[axis] = (wide)(b[u] - a[u]) * (c[v] - a[v]) - (wide)(b[v] - a[v]) * (c[u] - a[u]);
    }
    for (int axis = 0; axis < 3; axis++) {
        range box = settle(self, axis, axis == Y ? STEP : CELL);
        self->box[axis] = axis == Y ? box : (range){vxsi_max(box.first, 0), vxsi_min(box.last, side - 1)};
        if (self->box[axis].first > self->box[axis].last)
            return false;
    }
    return true;
}

/// Narrows `limits`, in units of `unit` along axis v, to what the outline in the plane of u and v covers over cell
/// `slab` of u. `turn` is negative if the outline runs clockwise, with u to the right and v up.
static range clip_to_outline(const face *self, int u, int v, wide turn, int32_t slab, int64_t unit, range limits) {
    for (int edge = 0; edge < 3; edge++) {
        const int64_t *from = self->corners[edge], *to = self->corners[(edge + 1) % 3];
        int64_t run = to[u] - from[u], rise = to[v] - from[v];
        if (run == 0 || rise == 0)
            continue; // The box has done all that this edge can.
        bool is_lower = (run > 0) == (turn >= 0);
        rise = run < 0 ? -rise : rise;
        run = vxsi_abs64(run);
        int64_t at = ((int64_t)slab + (is_lower == (rise < 0))) * CELL;
        wide height = (wide)from[v] * run + (wide)rise * (at - from[u]);
        if (is_lower)
            raise_first(&limits, divide(height, (wide)run * unit).whole);
        else
            lower_last(&limits, divide(height - 1, (wide)run * unit).whole);
    }
    return limits;
}

/// `column_steps` is what the outline allows at each x, and `row_steps` what it allows in this row.
static void fill_row(vxsi_canvas *canvas, const face *self, int32_t z, range cells, const range *column_steps,
                     range row_steps) {
    // An upright face has no plane to keep to, and gets one that allows everything.
    fraction low = {VXSI_ABYSS, 0}, high = {VXSI_SKY, 0}, step = {0, 0};
    wide divisor = 1;
    if (self->normal[Y] != 0) {
        const int64_t *origin = self->corners[0];
        wide sign = self->normal[Y] > 0 ? 1 : -1, run = self->normal[Y] * sign;
        wide along_x = -self->normal[X] * sign, along_z = -self->normal[Z] * sign;
        wide corner = run * origin[Y] + along_x * (cells.first * CELL - origin[X]) + along_z * (z * CELL - origin[Z]);
        divisor = run * STEP;
        low = divide(corner - (positive_part(-along_x) + positive_part(-along_z)) * CELL, divisor);
        high = divide(corner + (positive_part(along_x) + positive_part(along_z)) * CELL - 1, divisor);
        step = divide(along_x * CELL, divisor);
    }
    for (int32_t x = cells.first; x <= cells.last; x++) {
        range steps = {vxsi_max(column_steps[x].first, row_steps.first),
                       vxsi_min(column_steps[x].last, row_steps.last)};
        raise_first(&steps, low.whole);
        lower_last(&steps, high.whole);
        canvas->fragments.items[canvas->fragments.count++] =
            (vxsi_fragment){{steps.first, steps.last + 1, self->traits}, {(uint32_t)(z << canvas->shift | x)}};
        advance(&low, step, divisor);
        advance(&high, step, divisor);
    }
}

bool vxsi_raster_wide(vxsi_canvas *canvas, const vxsi_slopes *slopes, const vxsi_triangle *triangle,
                      uint32_t material) {
    face self;
    if (!prepare(triangle, 1 << canvas->shift, &self))
        return true;
    const wide *normal = self.normal;
    uint32_t slope =
        vxsi_slope_degrees(slopes, VXSI_STEEPNESS(slopes, (double)normal[X], (double)normal[Y], (double)normal[Z]));
    self.traits = vxsi_traits_make(material, slope, slope);
    range column_steps[MOST_CELLS];
    for (int32_t x = self.box[X].first; x <= self.box[X].last; x++)
        column_steps[x] = clip_to_outline(&self, X, Y, normal[Z], x, STEP, self.box[Y]);
    for (int32_t z = self.box[Z].first; z <= self.box[Z].last; z++) {
        range cells = clip_to_outline(&self, Z, X, normal[Y], z, CELL, self.box[X]);
        if (cells.first > cells.last)
            continue;
        if (!vxsi_canvas_reserve(canvas, (size_t)(cells.last - cells.first) + 1))
            return false;
        fill_row(canvas, &self, z, cells, column_steps, clip_to_outline(&self, Z, Y, -normal[X], z, STEP, self.box[Y]));
    }
    return true;
}
