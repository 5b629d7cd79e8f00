#include "building/perch.h"

#include "building/contact.h"

enum { SIDE_RADIUS = 4 }; // Cells round a spot on a side that say which way it faces.

typedef struct percher {
    vxs_builder *builder;
    const vxsi_figure *piece;
    const vxsi_figure *surface; // What the ray hit. NULL for the land.
    double cell_steps;          // A cell's width in height steps.
} percher;

static vxsi_stack read_stack(const percher *self, const vxsi_figure *surface, int32_t x, int32_t z) {
    return surface ? vxsi_figure_stack(surface, x, z) : vxsi_land_stack(self->builder, x, z);
}

/// Finds the ground top that is nearest `height`. False unless it is `within` so many steps.
static bool find_top(vxsi_stack stack, double height, double within, int32_t *top) {
    bool is_found = false;
    for (uint32_t index = 0; index < stack.count; index++) {
        const vxsi_span span = vxsi_stack_span(stack, index);
        if (vxsi_traits_is_ground(span.traits) && __builtin_fabs(span.top - height) <= within) {
            within = __builtin_fabs(span.top - height);
            *top = span.top;
            is_found = true;
        }
    }
    return is_found;
}

/// Between the values at the four corners of a unit square, row by row.
static double blend(const double *corners, double x, double z) {
    const double north = corners[0] + (corners[1] - corners[0]) * x, south = corners[2] + (corners[3] - corners[2]) * x;
    return north + (south - north) * z;
}

/// The height of a surface through the middles of the tops. Past a ledge it goes on at `level`.
static double smooth_height(const percher *self, vxs_point at, int32_t level) {
    const double west = __builtin_floor(at.x - 0.5), north = __builtin_floor(at.z - 0.5);
    double tops[4];
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t top = level;
        find_top(read_stack(self, self->surface, (int32_t)west + corner % 2, (int32_t)north + corner / 2), level,
                 3 * self->cell_steps, &top);
        tops[corner] = top;
    }
    return blend(tops, at.x - 0.5 - west, at.z - 0.5 - north);
}

static bool is_above(const percher *self, vxs_point at, int32_t level) {
    return at.y > smooth_height(self, at, level);
}

/// Where the line meets that surface, if it does within a few cells of the hit.
static vxs_point meet_surface(const percher *self, const vxsi_sightline *line, vxsi_sighting hit) {
    enum { CELLS = 6, HALVINGS = 24 };
    const double stride = self->builder->grid->cell / line->length;
    const bool starts_above = is_above(self, vxsi_sightline_at(line, hit.share), hit.span.top);
    double over = hit.share, under = hit.share, *far = starts_above ? &under : &over;
    bool is_crossed = false;
    for (int cell = 0; cell < CELLS && !is_crossed; cell++) {
        *far += starts_above ? stride : -stride;
        is_crossed = is_above(self, vxsi_sightline_at(line, *far), hit.span.top) != starts_above;
    }
    for (int halving = 0; is_crossed && halving < HALVINGS; halving++) {
        const double middle = (over + under) / 2;
        *(is_above(self, vxsi_sightline_at(line, middle), hit.span.top) ? &over : &under) = middle;
    }
    vxs_point at = vxsi_sightline_at(line, is_crossed ? under : hit.share);
    at.y = smooth_height(self, at, hit.span.top);
    return at;
}

/// The heights of the origin between which the piece touches a surface without overlapping it.
typedef struct berth {
    double lowest, highest;
    bool is_under_more; // Some top was passed over as a ceiling, and may be a tread once the piece is higher.
} berth;

/// Lifts the berth onto one column's top that is nearest `height`, and onto those above that start too near the
/// piece's underside to be a ceiling, as the treads of open stairs do. `foot` is the part of the piece's
/// column that may sink, and may be empty.
static void rest_on_column(const percher *self, vxsi_stack stack, vxsi_span foot, double height, double within,
                           berth *found) {
    const double gap = __builtin_fmin(2 * self->cell_steps, self->piece->span.top - self->piece->span.bottom - 1);
    int32_t top;
    if (!find_top(stack, height, within, &top))
        return;
    for (uint32_t index = 0; index < stack.count; index++) {
        const vxsi_span span = vxsi_stack_span(stack, index);
        if (!vxsi_traits_is_ground(span.traits) || span.top <= top || span.top > height + within)
            continue;
        if (span.bottom - __builtin_fmax(top, found->highest + self->piece->span.bottom) <= gap)
            top = span.top;
        else
            found->is_under_more = true;
    }
    found->lowest = __builtin_fmax(found->lowest, top - foot.top);
    found->highest = __builtin_fmax(found->highest, top - foot.bottom);
}

/// With its origin at the corner (x, z). Only tops that a slope of 45 degrees leads to from `spot` count, so that a
/// wall near by does not lift it.
static berth find_berth(const percher *self, const vxsi_figure *surface, int32_t x, int32_t z, vxs_point spot) {
    enum { MOST_PASSES = 8 };
    const vxsi_figure *piece = self->piece;
    const int32_t waterline = surface ? piece->span.bottom : vxsi_piece_waterline(self->builder->grid, piece);
    berth found = {VXSI_ABYSS, VXSI_ABYSS, true};
    for (int pass = 0; pass < MOST_PASSES && found.is_under_more; pass++) {
        const double before = found.highest;
        found.is_under_more = false;
        for (int32_t row = piece->cells.min_z; row <= piece->cells.max_z; row++) {
            const vxsi_row cells = vxsi_figure_row(piece, row);
            for (int32_t column = cells.first; column <= cells.last; column++) {
                const vxsi_stack own = vxsi_figure_stack(piece, column, row);
                const double east = x + column + 0.5 - spot.x, south = z + row + 0.5 - spot.z;
                const double within = (__builtin_sqrt(east * east + south * south) + 2) * self->cell_steps;
                if (own.count)
                    rest_on_column(self, read_stack(self, surface, x + column, z + row),
                                   (vxsi_span){own.spans[0].bottom, vxsi_max(own.spans[0].bottom, waterline), 0},
                                   spot.y, within, &found);
            }
        }
        found.is_under_more &= found.highest > before;
    }
    return found;
}

/// A piece that may sink has its origin on the ground, as far as that lets it.
static double rest_height(const percher *self, int32_t x, int32_t z, vxs_point spot) {
    const vxsi_figure *piece = self->piece;
    const int32_t waterline = self->surface ? piece->span.bottom : vxsi_piece_waterline(self->builder->grid, piece);
    double height = spot.y - vxsi_min(waterline, vxsi_max(piece->span.bottom, 0));
    const berth on = find_berth(self, self->surface, x, z, spot);
    if (on.highest > VXSI_ABYSS)
        height = __builtin_fmax(__builtin_fmin(height, on.highest), on.lowest);
    return self->surface ? __builtin_fmax(height, find_berth(self, NULL, x, z, spot).lowest) : height;
}

static vxsi_perch rest_on_top(const percher *self, vxs_point spot) {
    const double west = __builtin_floor(spot.x), north = __builtin_floor(spot.z);
    double heights[4];
    for (int32_t corner = 0; corner < 4; corner++)
        heights[corner] = rest_height(self, (int32_t)west + corner % 2, (int32_t)north + corner / 2, spot);
    const int east = spot.x - west >= 0.5, south = spot.z - north >= 0.5;
    return (vxsi_perch){{spot.x, blend(heights, spot.x - west, spot.z - north), spot.z},
                        {{west + east, heights[2 * south + east], north + south}},
                        1,
                        0};
}

static bool is_solid_at(vxsi_stack stack, double height) {
    for (uint32_t index = 0; index < stack.count; index++) {
        const vxsi_span span = vxsi_stack_span(stack, index);
        if (vxsi_traits_is_ground(span.traits) && span.bottom <= height && height <= span.top)
            return true;
    }
    return false;
}

/// The way out from a side, in plan: away from the solid cells round the spot. It leans to the piece's own axes, so
/// that the steps of a slanting wall do not shake a piece that is square to it.
static vxs_point find_normal(const percher *self, vxs_point spot, vxsi_sighting hit) {
    double x = 0, z = 0;
    for (int32_t row = hit.z - SIDE_RADIUS; row <= hit.z + SIDE_RADIUS; row++) {
        for (int32_t column = hit.x - SIDE_RADIUS; column <= hit.x + SIDE_RADIUS; column++) {
            const double east = column + 0.5 - spot.x, south = row + 0.5 - spot.z;
            const double weight = 1 - (east * east + south * south) / (SIDE_RADIUS * SIDE_RADIUS);
            if (weight > 0 && is_solid_at(read_stack(self, self->surface, column, row), spot.y)) {
                x -= weight * weight * east;
                z -= weight * weight * south;
            }
        }
    }
    const double length = __builtin_sqrt(x * x + z * z);
    const vxs_point normal = length > 0.25 && x * hit.normal_x + z * hit.normal_z > -length / 2
                                 ? (vxs_point){x / length, 0, z / length}
                                 : (vxs_point){hit.normal_x, 0, hit.normal_z};
    vxs_point axis = vxsi_point_turn((vxs_point){1, 0, 0}, self->piece->sine, self->piece->cosine);
    for (int quarter = 0; quarter < 4; quarter++, axis = (vxs_point){axis.z, 0, -axis.x})
        if (axis.x * normal.x + axis.z * normal.z > 0.9)
            return axis;
    return normal;
}

/// Where the line meets the plane through the outermost steps of a slanting side.
static vxs_point meet_side(const percher *self, const vxsi_sightline *line, vxsi_sighting hit, vxs_point normal) {
    const vxs_point spot = vxsi_sightline_at(line, hit.share);
    double proud = 0;
    for (int32_t row = hit.z - SIDE_RADIUS; row <= hit.z + SIDE_RADIUS; row++) {
        for (int32_t column = hit.x - SIDE_RADIUS; column <= hit.x + SIDE_RADIUS; column++) {
            const double out =
                normal.x * (column + (normal.x > 0) - spot.x) + normal.z * (row + (normal.z > 0) - spot.z);
            // What stands out by a whole cell is another wall.
            if (out > proud && out < 0.999 && is_solid_at(read_stack(self, self->surface, column, row), spot.y))
                proud = out;
        }
    }
    const double approach = -(normal.x * line->way.x + normal.z * line->way.z);
    return approach * hit.share > proud ? vxsi_sightline_at(line, hit.share - proud / approach) : spot;
}

/// How far the piece's cells reach from its origin against `normal`.
static double measure_depth(const vxsi_figure *piece, vxs_point normal) {
    double depth = VXSI_ABYSS;
    for (int32_t z = piece->cells.min_z; z <= piece->cells.max_z; z++) {
        const vxsi_row row = vxsi_figure_row(piece, z);
        if (row.first <= row.last)
            depth = __builtin_fmax(depth, -normal.x * (normal.x > 0 ? row.first : row.last + 1) -
                                              normal.z * (z + (normal.z < 0)));
    }
    return depth;
}

/// The highest top under a spot in the air before a side, as a point on that top.
static vxs_point find_floor(percher *self, vxs_point spot, vxsi_sighting hit, uint32_t moving) {
    const vxsi_sightline plumb = {{hit.x + hit.normal_x + 0.5, spot.y, hit.z + hit.normal_z + 0.5},
                                  {0, self->piece->span.bottom - self->piece->span.top, 0},
                                  0};
    const vxsi_sighting floor = vxsi_sight_cast(self->builder, &plumb, moving, false);
    self->surface =
        floor.share > 1 || floor.slot == VXSI_NO_SLOT ? NULL : vxsi_builder_figure(self->builder, floor.slot);
    return (vxs_point){plumb.from.x, floor.share > 1 || !floor.normal_y ? VXSI_ABYSS : floor.span.top, plumb.from.z};
}

/// Its middle is at the spot's height, unless the floor holds it higher.
static vxsi_perch stand_against(percher *self, const vxsi_sightline *line, vxsi_sighting hit, uint32_t moving) {
    const vxs_point normal = find_normal(self, vxsi_sightline_at(line, hit.share), hit);
    const vxs_point spot = meet_side(self, line, hit, normal);
    const double depth = measure_depth(self->piece, normal);
    const vxs_point at = {spot.x + normal.x * depth, spot.y - (self->piece->span.bottom + self->piece->span.top) / 2.0,
                          spot.z + normal.z * depth};
    const vxs_point floor = find_floor(self, spot, hit, moving);
    vxsi_perch perch = {at, .count = VXSI_PERCH_SPOTS, .nearest = 1};
    for (int32_t index = 0; index < VXSI_PERCH_SPOTS; index++) {
        const double out = (index - 1) * 0.6;
        vxs_point *to = &perch.spots[index];
        *to = (vxs_point){__builtin_floor(at.x + normal.x * out + 0.5), at.y,
                          __builtin_floor(at.z + normal.z * out + 0.5)};
        if (floor.y > VXSI_ABYSS)
            to->y = __builtin_fmax(at.y, rest_height(self, (int32_t)to->x, (int32_t)to->z, floor));
    }
    perch.smooth.y = perch.spots[perch.nearest].y;
    return perch;
}

/// Whether the side that was hit is a low step of a slope. What lies above the spot, as a lintel does, is no tread.
static bool is_riser(const percher *self, vxs_point spot, vxsi_sighting hit) {
    const vxsi_stack before = read_stack(self, self->surface, hit.x + hit.normal_x, hit.z + hit.normal_z);
    for (uint32_t index = 0; index < before.count; index++) {
        const vxsi_span tread = vxsi_stack_span(before, index);
        if (vxsi_traits_is_ground(tread.traits) && tread.bottom < spot.y &&
            hit.span.top - tread.top <= 2 * self->cell_steps)
            return true;
    }
    return false;
}

vxsi_perch vxsi_perch_find(vxs_builder *builder, const vxsi_figure *piece, const vxsi_sightline *line,
                           vxsi_sighting hit, uint32_t moving) {
    percher self = {builder, piece, hit.slot == VXSI_NO_SLOT ? NULL : vxsi_builder_figure(builder, hit.slot),
                    builder->grid->cell * builder->grid->steps};
    vxs_point spot = vxsi_sightline_at(line, hit.share);
    if (hit.normal_y < 0) {
        spot.y = hit.span.bottom - piece->span.top;
        return (vxsi_perch){spot, {spot}, 1, 0};
    }
    if (hit.normal_y || is_riser(&self, spot, hit))
        return rest_on_top(&self, meet_surface(&self, line, hit));
    return stand_against(&self, line, hit, moving);
}
