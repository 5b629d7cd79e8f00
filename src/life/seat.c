// Standing props on a tract's mesh. Seen from the planet's centre, a triangle casts a triangle on the cube's face and
// a prop's plumb line casts a point, so this is a search in a plane.
#include "base/real.h"
#include "life/life.h"

#include <math.h>

enum { BINS = 32, NONE = -1 };

/// Bins by which a prop may lie beside its tract's mesh, whose edge wanders about the tract's own.
enum { VERGE = 2 };

/// A point's shadow, in bins from the tract's least corner.
typedef struct vxsi_shadow {
    float x, y;
    /// About its metres above the view's `base`, along the face's up. It is made of their inverse, which unlike the
    /// distance itself is linear across a shadow.
    float rise;
    uint32_t column, row; ///< The bits of its bin.
} shadow;

typedef struct vxsi_seat {
    shadow surveyed;
    float rise, misfit; ///< Of the best ground so far.
    int32_t next;       ///< In its bin.
} seat;

typedef struct view {
    const vxsi_face_axes *axes;
    double low[2], bins_per_unit[2], base;
    float voxel; ///< Its height in metres.
    seat *seats;
    uint32_t taken[BINS];   ///< A row of bits for the bins that have seats.
    uint32_t columns, rows; ///< Those that have any.
    int32_t firsts[BINS][BINS];
} view;

static double project(const int8_t axis[3], const int32_t position[3]) {
    return axis[0] * position[0] + axis[1] * position[1] + axis[2] * position[2];
}

static int32_t bin_of(float along) {
    return vxsi_min(vxsi_max((int32_t)along, 0), BINS - 1);
}

static shadow shadow_of(const view *from, const int32_t position[3]) {
    const double nearness = 1 / project(from->axes->up, position);
    const float x = (float)((project(from->axes->u, position) * nearness - from->low[0]) * from->bins_per_unit[0]);
    const float y = (float)((project(from->axes->v, position) * nearness - from->low[1]) * from->bins_per_unit[1]);
    return (shadow){x, y, (float)((1 - from->base * nearness) * from->base / VXSI_METRE), 1U << bin_of(x),
                    1U << bin_of(y)};
}

static void enter(view *from, int32_t index) {
    seat *place = &from->seats[index];
    const int32_t x = bin_of(place->surveyed.x), y = bin_of(place->surveyed.y);
    place->next = from->taken[y] >> x & 1 ? from->firsts[y][x] : NONE;
    from->firsts[y][x] = index, from->taken[y] |= 1U << x;
    from->columns |= 1U << x, from->rows |= 1U << y;
}

static void consider(seat *place, float rise, float penalty) {
    const float misfit = fabsf(rise - place->surveyed.rise) + penalty;
    if (misfit < place->misfit)
        place->rise = rise, place->misfit = misfit;
}

/// Twice the area, which is above 0 if they run counter-clockwise.
static float area_of(const shadow *a, const shadow *b, const shadow *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static void try_inside(seat *place, const shadow *const corners[3]) {
    double whole = 0, rise = 0;
    VXSI_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        const double area = area_of(&place->surveyed, corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
        if (area < 0)
            return;
        whole += area, rise += area * corners[corner]->rise;
    }
    if (whole > 0)
        consider(place, (float)(rise / whole), 0);
}

/// How much longer the plumb line through a shadow is than its depth along the face's up.
static double slant_at(const view *from, float x, float y) {
    const double u = from->low[0] + x / from->bins_per_unit[0], v = from->low[1] + y / from->bins_per_unit[1];
    return sqrt(1 + u * u + v * v);
}

/// The rise at `own` that is as far from the planet's centre as a `rise` so far back from it.
static float level_with(const view *from, const shadow *own, float back_x, float back_y, float rise) {
    const double base = from->base / VXSI_METRE;
    return (float)(base -
                   (base - rise) * slant_at(from, own->x, own->y) / slant_at(from, own->x - back_x, own->y - back_y));
}

/// Ground beside a prop loses to ground right under it, unless that is far off, as a cave's floor is.
static void try_edges(const view *from, seat *place, const shadow *const corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        const shadow a = *corners[corner], b = *corners[(corner + 1) % 3];
        const float x = place->surveyed.x - a.x, y = place->surveyed.y - a.y, along_x = b.x - a.x, along_y = b.y - a.y;
        const float reach = (x * along_x + y * along_y) / vxsi_fmaxf(along_x * along_x + along_y * along_y, 1e-12F);
        const float share = vxsi_fminf(vxsi_fmaxf(reach, 0), 1), off_x = x - share * along_x,
                    off_y = y - share * along_y;
        const float distance = sqrtf(off_x * off_x + off_y * off_y);
        if (distance < VERGE)
            consider(place, level_with(from, &place->surveyed, off_x, off_y, a.rise + share * (b.rise - a.rise)),
                     (2 + 4 * distance) * from->voxel);
    }
}

/// Offers a triangle to the seats in some bins of a row.
static void try_bins(const view *from, const shadow *const corners[3], int32_t row, uint32_t bins, int32_t margin) {
    for (; bins; bins &= bins - 1)
        for (int32_t index = from->firsts[row][__builtin_ctz(bins)]; index != NONE; index = from->seats[index].next) {
            if (margin)
                try_edges(from, &from->seats[index], corners);
            else
                try_inside(&from->seats[index], corners);
        }
}

/// All the bits from the lowest that is set to the highest, and `margin` more on either side.
VXSI_INLINE uint32_t span_of(uint32_t bits, int32_t margin) {
    const uint32_t span = (UINT32_MAX >> __builtin_clz(bits)) & -(bits & -bits);
    return span | span << margin | span >> margin | span << margin / 2 | span >> margin / 2;
}

/// Offers each triangle that faces up to the seats that are within `margin` bins of it.
VXSI_INLINE void sweep(const view *from, const vxs_generator *generator, int32_t margin) {
    const shadow *shadows = generator->shadows.items;
    const uint32_t *indices = generator->indices.items;
    for (size_t first = 0; first < generator->indices.count; first += 3) {
        const shadow *const corners[3] = {&shadows[indices[first]], &shadows[indices[first + 1]],
                                          &shadows[indices[first + 2]]};
        const uint32_t columns = span_of(corners[0]->column | corners[1]->column | corners[2]->column, margin);
        if (!(columns & from->columns))
            continue;
        uint32_t rows = span_of(corners[0]->row | corners[1]->row | corners[2]->row, margin) & from->rows;
        for (; rows; rows &= rows - 1) {
            const int32_t row = __builtin_ctz(rows);
            if (from->taken[row] & columns && area_of(corners[0], corners[1], corners[2]) > 0)
                try_bins(from, corners, row, from->taken[row] & columns, margin);
        }
    }
}

static void begin_view(view *from, const vxsi_globe *globe, vxs_tract_key key) {
    const double width = 2.0 / vxsi_globe_tracts(globe, key.level);
    const uint32_t place[2] = {key.u, key.v};
    from->axes = &vxsi_faces[key.face], from->voxel = (float)(1 << key.level);
    for (int axis = 0; axis < 2; axis++) {
        from->low[axis] = vxsi_globe_warp(place[axis] * width - 1);
        from->bins_per_unit[axis] = BINS / (vxsi_globe_warp((place[axis] + 1) * width - 1) - from->low[axis]);
    }
}

/// Enters only the seats that have no ground, or only ground that may be a cave's. False if there are none.
static bool enter_doubtful(view *from, int32_t count) {
    __builtin_memset(from->taken, 0, sizeof from->taken);
    from->columns = from->rows = 0;
    for (int32_t index = 0; index < count; index++)
        if (from->seats[index].misfit > 2 * from->voxel)
            enter(from, index);
    return from->rows;
}

bool vxsi_life_seat(const vxsi_globe *globe, vxs_generator *generator, vxs_tract_key key) {
    const int32_t count = (int32_t)generator->props.count;
    if (!count)
        return true;
    if (!vxsi_array_reserve(&generator->allocator, &generator->seats, (size_t)count) ||
        !vxsi_array_reserve(&generator->allocator, &generator->shadows, generator->vertices.count))
        return false;
    vxs_prop *props = generator->props.items;
    view from = {.seats = generator->seats.items};
    begin_view(&from, globe, key);
    from.base = project(from.axes->up, props[0].position);
    for (size_t vertex = 0; vertex < generator->vertices.count; vertex++)
        generator->shadows.items[vertex] = shadow_of(&from, generator->vertices.items[vertex].position);
    for (int32_t index = 0; index < count; index++) {
        const shadow own = shadow_of(&from, props[index].position);
        from.seats[index] =
            (seat){own, own.rise, vxsi_building_keeps_height(&props[index], key.level) ? 0 : INFINITY, NONE};
    }
    if (enter_doubtful(&from, count))
        sweep(&from, generator, 0);
    if (enter_doubtful(&from, count))
        sweep(&from, generator, VERGE);
    for (int32_t index = 0; index < count; index++) {
        const seat *place = &from.seats[index];
        const double base = from.base / VXSI_METRE, growth = (base - place->surveyed.rise) / (base - place->rise);
        vxsi_prop_place(&props[index], vxsi_point_times(vxsi_point_from_whole(props[index].position), growth));
    }
    return true;
}
