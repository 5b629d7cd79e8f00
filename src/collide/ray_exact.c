// The close calls, in integers: rays that meet an edge, start on a surface or run along a seam.
#include "collide/ray.h"
#include "world/water.h"

/// Whether a * b > c * d, for factors below 2^50. Doubles settle it unless the difference fits 64 bits.
static bool product_exceeds(int64_t a, int64_t b, int64_t c, int64_t d) {
    double estimate = (double)a * (double)b - (double)c * (double)d;
    if (__builtin_fabs(estimate) > 0x1p60)
        return estimate > 0;
    return (int64_t)((uint64_t)a * (uint64_t)b - (uint64_t)c * (uint64_t)d) > 0;
}

bool vxsi_ray_touches(const vxsi_ray *ray, int32_t x, int32_t z, vxsi_span span) {
    // Along each axis, the ray is within the box from the share enter / run to leave / run.
    const vxsi_box box = vxsi_span_box(x, z, span);
    int64_t enter[VXSI_AXES], leave[VXSI_AXES], run[VXSI_AXES];
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int64_t low = box.low[axis] - ray->from[axis], high = box.high[axis] - ray->from[axis];
        int64_t move = ray->to[axis] - ray->from[axis];
        enter[axis] = move < 0 ? -high : low;
        leave[axis] = move < 0 ? -low : high;
        run[axis] = vxsi_abs64(move);
        if (leave[axis] <= 0 || enter[axis] >= vxsi_max64(run[axis], 1))
            return false;
    }
    for (int a = 0; a < VXSI_AXES; a++)
        for (int b = 0; b < VXSI_AXES; b++)
            if (run[a] && run[b] && product_exceeds(enter[a], run[b], leave[b], run[a]))
                return false;
    return true;
}

/// Finds the span or shut gate of the ray's layers that holds the unit cube which starts at `at`.
static bool find_solid(const vxs_query *query, const vxsi_ray *ray, const int64_t at[VXSI_AXES], vxsi_contact *solid) {
    const vxsi_view *view = &query->view;
    const int32_t x = vxsi_cell_of(at[VXSI_X]), z = vxsi_cell_of(at[VXSI_Z]);
    const int32_t height = (int32_t)(at[VXSI_Y] >> VXSI_STEP_BITS);
    vxsi_layers layers = vxsi_view_layers(view, x, z);
    for (vxsi_span span; vxsi_layers_take(&layers, &span) && span.bottom <= height;) {
        if (span.top > height && (vxsi_traits_layer(span.traits) & ray->layers)) {
            *solid = (vxsi_contact){.x = x, .z = z, .span = span};
            return true;
        }
    }
    const vxsi_change *tile = view->overlay ? vxsi_overlay_change(view->overlay, x, z) : NULL;
    for (uint32_t index = 0; tile && index < tile->gate_count; index++) {
        const vxsi_volume *gate = &tile->gates[index];
        if (vxsi_volume_holds(gate, x, height, z) && vxsi_gate_stops_ray(view, gate, ray->layers)) {
            *solid = (vxsi_contact){.x = x, .z = z, .span = {gate->bottom, gate->top, gate->traits}};
            return true;
        }
    }
    return false;
}

bool vxsi_ray_find_start_face(const vxs_query *query, const vxsi_ray *ray, int *axis, int *sign) {
    // The eight unit cubes round the start, by the axes in which they lie behind it: faces first, and y before all.
    enum { X = 1 << VXSI_X, Y = 1 << VXSI_Y, Z = 1 << VXSI_Z };
    static const int cubes[] = {Y, X, Z, Y | X, Y | Z, X | Z, X | Y | Z};
    int planes = 0;
    for (int each = 0; each < VXSI_AXES; each++)
        planes |= vxsi_ray_is_on_grid_plane(ray, each) << each;
    for (size_t index = 0; index < sizeof cubes / sizeof *cubes; index++) {
        int behind = cubes[index];
        int64_t at[VXSI_AXES];
        for (int each = 0; each < VXSI_AXES; each++)
            at[each] = ray->from[each] - ((ray->to[each] < ray->from[each]) != (behind >> each & 1));
        vxsi_contact solid;
        if ((behind & ~planes) == 0 && !find_solid(query, ray, at, &solid)) {
            *axis = behind & Y ? VXSI_Y : __builtin_ctz((unsigned)behind);
            *sign = ray->to[*axis] < ray->from[*axis] ? 1 : -1;
            return true;
        }
    }
    return false;
}

/// A ray along a grid line, and the three lines of cells that lie beside its own.
typedef struct seam_search {
    const vxs_query *query;
    vxsi_ray flanks[2], behind; // Each is the ray, moved into one of those.
    int axis, sign;
} seam_search;

/// Where a ray that moves along the search's axis enters (`side` -1) or leaves (1) a span.
static int64_t box_end(const seam_search *search, const vxsi_contact *solid, int side) {
    vxsi_box box = vxsi_span_box(solid->x, solid->z, solid->span);
    return side == search->sign ? box.high[search->axis] : box.low[search->axis];
}

/// Finds a span of `line` that starts at `place` (`side` 1) or ends there (-1), or else holds it.
static bool find_solid_beside(const seam_search *search, const vxsi_ray *line, int64_t place, int side,
                              vxsi_contact *solid) {
    int64_t at[VXSI_AXES] = {line->from[VXSI_X], line->from[VXSI_Y], line->from[VXSI_Z]};
    at[search->axis] = place - (side != search->sign);
    return find_solid(search->query, line, at, solid);
}

/// Moves `place` on to where `line` next touches a span. It may end just there, unless the ray starts there.
static bool advance_to_solid(const seam_search *search, vxsi_ray line, int64_t *place, vxsi_contact *solid) {
    if (*place != line.from[search->axis])
        line.from[search->axis] = *place - search->sign;
    if (!vxsi_ray_find_first(search->query, &line, solid))
        return false;
    int64_t entry = box_end(search, solid, -1);
    *place = (entry - *place) * search->sign > 0 ? entry : *place;
    return true;
}

/// Finds the first place before `end` where both flanks touch a solid and the line behind them does not.
static bool find_seam(const seam_search *search, int64_t end, int64_t *place, vxsi_contact *contact) {
    while ((end - *place) * search->sign > 0) {
        vxsi_contact other, filler;
        if (!advance_to_solid(search, search->flanks[0], place, contact))
            return false;
        int64_t first = *place;
        if (!advance_to_solid(search, search->flanks[1], place, &other))
            return false;
        if (*place != first)
            continue;
        if (find_solid_beside(search, &search->behind, *place, 1, &filler)) {
            *place = box_end(search, &filler, 1);
            continue;
        }
        bool filled_to_here = *place != search->behind.from[search->axis] &&
                              find_solid_beside(search, &search->behind, *place, -1, &filler);
        if (!filled_to_here || (find_solid_beside(search, &search->flanks[0], *place, 1, contact) &&
                                find_solid_beside(search, &search->flanks[1], *place, 1, &other)))
            return (end - *place) * search->sign > 0;
        *place += search->sign;
    }
    return false;
}

static vxsi_ray move_back(vxsi_ray ray, int axis) {
    ray.from[axis]--;
    ray.to[axis]--;
    return ray;
}

bool vxsi_ray_settle_on_axis(const vxs_query *query, const vxsi_ray *ray, bool found, vxsi_contact *contact) {
    int axis = 0, sign;
    while (axis < VXSI_AXES && ray->from[axis] == ray->to[axis])
        axis++;
    if (axis == VXSI_AXES)
        return found && !vxsi_ray_find_start_face(query, ray, &axis, &sign);
    int u = (axis + 1) % VXSI_AXES, v = (axis + 2) % VXSI_AXES;
    if (!vxsi_ray_is_on_grid_plane(ray, u) || !vxsi_ray_is_on_grid_plane(ray, v))
        return found;
    int64_t place = ray->from[axis], move = ray->to[axis] - place;
    seam_search search = {
        query, {move_back(*ray, u), move_back(*ray, v)}, move_back(move_back(*ray, u), v), axis, move < 0 ? -1 : 1};
    int64_t end = found ? box_end(&search, contact, -1) : ray->to[axis];
    for (int flank = 0; flank < 2; flank++)
        search.flanks[flank].to[axis] = end;
    vxsi_contact seam;
    if (!find_seam(&search, end, &place, &seam))
        return found;
    *contact = seam;
    contact->axis = axis;
    contact->share = (double)vxsi_abs64(place - ray->from[axis]) / (double)vxsi_abs64(move);
    return true;
}

bool vxsi_ray_needs_region(const vxs_query *query, const vxsi_ray *ray, bool found, vxsi_contact *contact) {
    bool needs = found && vxsi_traits_layer(contact->span.traits) == VXSI_LAYER_UNLOADED;
    const double share = found ? contact->share : 1;
    for (int sides = 0; sides < 4 && (share == 0 || vxsi_ray_moving_axes(ray) <= 1); sides++) {
        vxsi_ray beside = *ray;
        beside.layers = VXSI_LAYER_UNLOADED;
        for (int axis = VXSI_X; axis <= VXSI_Z; axis += VXSI_Z)
            if ((sides >> axis / VXSI_Z & 1) && (share == 0 || ray->from[axis] == ray->to[axis]))
                beside = move_back(beside, axis);
        if (share == 0)
            memcpy(beside.to, beside.from, sizeof beside.to);
        vxsi_contact unloaded;
        if (vxsi_ray_walk(query, &beside, &unloaded) && unloaded.share <= (needs ? contact->share : share)) {
            *contact = unloaded;
            needs = true;
        }
    }
    return needs;
}
