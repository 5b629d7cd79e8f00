// Standing props on a tract's mesh. Seen from the planet's centre, a triangle casts a triangle on the cube's face and
// a prop's plumb line casts a point, so this is a search in a plane.
#include "life/life.h"

#include <math.h>

enum { BINS = 32, NONE = -1 };

/// Bins by which a prop may lie beside its tract's mesh, whose edge wanders about the tract's own.
static const float verge = 2;

/// A point's shadow, in bins from the tract's least corner.
typedef struct vxsi_shadow {
    float x, y;
    /// About its metres above the view's `base`, along the face's up. It is made of their inverse, which unlike the
    /// distance itself is linear across a shadow.
    float rise;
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
    uint32_t taken[BINS]; ///< A row of bits for the bins that have seats.
    int32_t firsts[BINS][BINS];
} view;

static float least_of(float a, float b) {
    return a < b ? a : b;
}

static float most_of(float a, float b) {
    return a > b ? a : b;
}

static double project(const int8_t axis[3], const int32_t position[3]) {
    return axis[0] * position[0] + axis[1] * position[1] + axis[2] * position[2];
}

static shadow shadow_of(const view *from, const int32_t position[3]) {
    const double nearness = 1 / project(from->axes->up, position);
    return (shadow){(float)((project(from->axes->u, position) * nearness - from->low[0]) * from->bins_per_unit[0]),
                    (float)((project(from->axes->v, position) * nearness - from->low[1]) * from->bins_per_unit[1]),
                    (float)((1 - from->base * nearness) * from->base / VXSI_METRE)};
}

static int32_t bin_of(float along) {
    return vxsi_min(vxsi_max((int32_t)along, 0), BINS - 1);
}

static void enter(view *from, int32_t index) {
    seat *place = &from->seats[index];
    const int32_t x = bin_of(place->surveyed.x), y = bin_of(place->surveyed.y);
    place->next = from->taken[y] >> x & 1 ? from->firsts[y][x] : NONE;
    from->firsts[y][x] = index, from->taken[y] |= 1U << x;
}

static void consider(seat *place, float rise, float penalty) {
    const float misfit = fabsf(rise - place->surveyed.rise) + penalty;
    if (misfit < place->misfit)
        place->rise = rise, place->misfit = misfit;
}

/// Twice the area, which is above 0 if they run counter-clockwise.
static float area_of(shadow a, shadow b, shadow c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void try_inside(seat *place, const shadow corners[3]) {
    float areas[3];
    for (int corner = 0; corner < 3; corner++)
        if ((areas[corner] = area_of(place->surveyed, corners[(corner + 1) % 3], corners[(corner + 2) % 3])) < 0)
            return;
    const double whole = (double)areas[0] + areas[1] + areas[2];
    if (whole > 0)
        consider(place,
                 (float)((areas[0] * (double)corners[0].rise + areas[1] * (double)corners[1].rise +
                          areas[2] * (double)corners[2].rise) /
                         whole),
                 0);
}

/// Ground beside a prop loses to ground right under it, unless that is far off, as a cave's floor is.
static void try_edges(const view *from, seat *place, const shadow corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        const shadow a = corners[corner], b = corners[(corner + 1) % 3];
        const float x = place->surveyed.x - a.x, y = place->surveyed.y - a.y, along_x = b.x - a.x, along_y = b.y - a.y;
        const float reach = (x * along_x + y * along_y) / most_of(along_x * along_x + along_y * along_y, 1e-12F);
        const float share = least_of(most_of(reach, 0), 1), off_x = x - share * along_x, off_y = y - share * along_y;
        const float distance = sqrtf(off_x * off_x + off_y * off_y);
        if (distance < verge)
            consider(place, a.rise + share * (b.rise - a.rise), (2 + 4 * distance) * from->voxel);
    }
}

/// Offers each triangle that faces up to the seats that are within `margin` of it.
VXSI_INLINE void sweep(const view *from, const vxs_generator *generator, float margin) {
    const shadow *shadows = generator->shadows.items;
    const uint32_t *indices = generator->indices.items;
    for (size_t first = 0; first < generator->indices.count; first += 3) {
        const shadow a = shadows[indices[first]], b = shadows[indices[first + 1]], c = shadows[indices[first + 2]];
        const int32_t low_x = bin_of(least_of(least_of(a.x, b.x), c.x) - margin);
        const int32_t high_x = bin_of(most_of(most_of(a.x, b.x), c.x) + margin);
        const int32_t high_y = bin_of(most_of(most_of(a.y, b.y), c.y) + margin);
        const uint32_t columns = (2U << high_x) - (1U << low_x);
        for (int32_t y = bin_of(least_of(least_of(a.y, b.y), c.y) - margin); y <= high_y; y++)
            for (uint32_t bins = from->taken[y] & columns; bins && area_of(a, b, c) > 0; bins &= bins - 1)
                for (int32_t index = from->firsts[y][__builtin_ctz(bins)]; index != NONE;
                     index = from->seats[index].next)
                    if (margin > 0)
                        try_edges(from, &from->seats[index], (shadow[3]){a, b, c});
                    else
                        try_inside(&from->seats[index], (shadow[3]){a, b, c});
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
    bool has_any = false;
    for (int32_t index = 0; index < count; index++)
        if (from->seats[index].misfit > 2 * from->voxel)
            enter(from, index), has_any = true;
    return has_any;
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
        sweep(&from, generator, verge);
    for (int32_t index = 0; index < count; index++) {
        const seat *place = &from.seats[index];
        const double base = from.base / VXSI_METRE, growth = (base - place->surveyed.rise) / (base - place->rise);
        vxsi_prop_place(&props[index], vxsi_point_times(vxsi_point_from_whole(props[index].position), growth));
    }
    return true;
}
