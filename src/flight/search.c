// Weighted A* over boxes, from both ends. Each face is crossed where the line to the other end would cross it.
//
// The front with less to do goes next. So an end in a pocket finds its own way out, and a sealed one soon runs dry.
#include "flight/flier.h"

#include <math.h>

enum {
    SECTOR_SHIFT = VXSI_TILE_SHIFT + VXSI_COARSE, // A sector is one coarse tile, or 8 x 8 fine ones.
    NEAR_END = 48,                                // Cells from an end within which every sector is fine.
};

typedef int32_t lanes __attribute__((vector_size(16), aligned(4)));

/// A rough pass gives up on a route that is so much longer than the straight line.
static const float ROUGH_DETOUR = 1.4F;

VXSI_INLINE float distance(vxsi_offset a, vxsi_offset b) {
    const vxsi_offset squares = (a - b) * (a - b);
    return __builtin_sqrtf(squares[0] + squares[1] + squares[2]);
}

VXSI_INLINE vxsi_offset least(vxsi_offset a, vxsi_offset b) {
#ifdef VXSI_SSE2
    return _mm_min_ps(a, b);
#else
    return (vxsi_offset)(((lanes)a & (a < b)) | ((lanes)b & ~(a < b)));
#endif
}

VXSI_INLINE vxsi_offset most(vxsi_offset a, vxsi_offset b) {
#ifdef VXSI_SSE2
    return _mm_max_ps(a, b);
#else
    return (vxsi_offset)(((lanes)a & (a > b)) | ((lanes)b & ~(a > b)));
#endif
}

/// Turns lattice points into offsets. Each stands for the cell round it, so neighbouring boxes touch.
typedef struct ruler {
    lanes origin;
    vxsi_offset scale;
} ruler;

static ruler ruler_of(const vxs_flier *flier) {
    const int64_t *from = flier->ends[VXSI_FROM].at;
    return (ruler){{vxsi_cell_of(from[VXSI_X]), (int32_t)(from[VXSI_Y] >> VXSI_STEP_BITS), vxsi_cell_of(from[VXSI_Z])},
                   {1, flier->space.step, 1, 0}};
}

VXSI_INLINE vxsi_offset offset_of_corner(const ruler *by, const int32_t *corner) {
    const lanes point = {corner[VXSI_X], corner[VXSI_Y], corner[VXSI_Z], 0};
    return __builtin_convertvector(point - by->origin, vxsi_offset) * by->scale;
}

static vxsi_offset offset_of_feet(const ruler *by, const vxsi_feet *feet) {
    const vxsi_offset units = {(float)(feet->at[VXSI_X] - vxsi_cell_start(by->origin[VXSI_X])),
                               (float)(feet->at[VXSI_Y] - (int64_t)by->origin[VXSI_Y] * VXSI_STEP_UNITS),
                               (float)(feet->at[VXSI_Z] - vxsi_cell_start(by->origin[VXSI_Z])), 0};
    return units * by->scale / (vxsi_offset){VXSI_CELL_UNITS, VXSI_STEP_UNITS, VXSI_CELL_UNITS, 1};
}

/// What one expansion, or the start of a pass, works with.
typedef struct stride {
    vxs_flier *flier;
    ruler ruler;
    float weight, tolerance, ceiling;
} stride;

static stride stride_of(vxs_flier *flier) {
    const bool is_careful = flier->pass == VXSI_PASS_CAREFUL;
    return (stride){flier, ruler_of(flier), is_careful ? 1.05F : 1.2F, is_careful ? 0.03F : 0.15F,
                    flier->pass == VXSI_PASS_ROUGH ? ROUGH_DETOUR * flier->span : INFINITY};
}

VXSI_INLINE uint32_t latest_label(const vxs_flier *flier, uint32_t box) {
    const uint32_t label = flier->atlas.boxes.items[box].label;
    return label < flier->labels.count && flier->labels.items[label].box == box ? label : VXSI_NO_LABEL;
}

/// Notes the routes that a new label makes with those of the other end.
static void join_fronts(vxs_flier *flier, uint32_t index) {
    const vxsi_label *labels = flier->labels.items, *own = &labels[index];
    for (uint32_t other = own->sibling; other != VXSI_NO_LABEL; other = labels[other].sibling) {
        if (labels[other].end == own->end)
            continue;
        const float cost = own->cost + distance(own->at, labels[other].at) + labels[other].cost;
        if (cost < flier->best_cost) {
            flier->best_cost = cost;
            flier->meeting[own->end] = index;
            flier->meeting[!own->end] = other;
        }
    }
}

/// Whether a way into a box is worth having beside those that it has. It closes those that it makes worthless.
VXSI_INLINE bool beats_siblings(const stride *self, const vxsi_label *fresh) {
    const float tolerance = self->tolerance * fresh->cost + 0.25F;
    for (uint32_t index = fresh->sibling; index != VXSI_NO_LABEL;) {
        vxsi_label *old = &self->flier->labels.items[index];
        index = old->sibling;
        if (old->end != fresh->end)
            continue;
        const float apart = distance(old->at, fresh->at);
        if (old->is_open && fresh->estimate < old->estimate && fresh->cost + apart <= old->cost + tolerance) {
            old->is_open = false;
            return true;
        }
        if (old->cost + apart <= fresh->cost + tolerance)
            return false;
    }
    return true;
}

/// There must be room for the label, and in the heap.
VXSI_INLINE void offer(const stride *self, uint8_t end, uint32_t parent, uint32_t box, vxsi_offset at, float cost) {
    vxs_flier *flier = self->flier;
    const float ahead = distance(at, flier->fronts[!end].origin);
    const vxsi_label fresh = {at, cost, cost + self->weight * ahead, box, parent, latest_label(flier, box), end, true};
    if (cost + ahead > self->ceiling || !beats_siblings(self, &fresh))
        return;
    const uint32_t index = (uint32_t)flier->labels.count++;
    flier->labels.items[index] = fresh;
    flier->atlas.boxes.items[box].label = index;
    vxsi_heap_push(&flier->fronts[end].heap, vxsi_heap_key(fresh.estimate, index));
    if (fresh.sibling != VXSI_NO_LABEL)
        join_fronts(flier, index);
}

static bool make_room(vxs_flier *flier, uint8_t end, size_t count) {
    vxsi_heap *heap = &flier->fronts[end].heap;
    return vxsi_array_reserve(&flier->allocator, &flier->labels, flier->labels.count + count) &&
           vxsi_array_reserve(&flier->allocator, heap, heap->count + count);
}

/// Notes the regions that are not loaded and that the body would enter, one step out of a box.
static void look_for_missing(const stride *self, uint8_t end, const vxsi_lattice_box *box) {
    vxs_flier *flier = self->flier;
    const vxsi_view *view = &flier->space.view;
    const vxsi_extent cells = {box->low[VXSI_X], box->low[VXSI_Z], box->high[VXSI_X] - 1, box->high[VXSI_Z] - 1};
    const vxsi_extent regions =
        vxsi_extent_squares(vxsi_extent_grow(cells, flier->space.reach + 1), view->grid.region_shift);
    for (int32_t z = regions.min_z; z <= regions.max_z; z++) {
        for (int32_t x = regions.min_x; x <= regions.max_x; x++) {
            const vxsi_extent region = vxsi_square_cells(x, z, view->grid.region_shift);
            if (!vxsi_view_is_unloaded(view, region.min_x, region.min_z))
                continue;
            flier->fronts[end].borders_missing = true;
            const int32_t middle[] = {(region.min_x + region.max_x) / 2, self->ruler.origin[VXSI_Y],
                                      (region.min_z + region.max_z) / 2};
            const float away = distance(offset_of_corner(&self->ruler, middle), flier->fronts[VXSI_TO].origin);
            if (end == VXSI_FROM && away < flier->missing_distance) {
                flier->missing_distance = away;
                flier->missing = (vxs_region){x, z};
            }
        }
    }
}

static bool holds_between_points(const vxsi_lattice_box *box, const vxsi_feet *feet) {
    bool holds = true;
    for (int axis = 0; axis < VXSI_AXES; axis++)
        holds &= vxsi_lattice_position(axis, box->low[axis]) <= feet->at[axis] &&
                 feet->at[axis] <= vxsi_lattice_position(axis, box->high[axis] - 1);
    return holds;
}

/// Lists the box that an end lies in. If there is none, it lists those round the end, and within the slack of it.
static bool list_near(vxs_flier *flier, const vxsi_feet *feet) {
    vxsi_lattice_box round;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        round.low[axis] = vxsi_lattice_below(axis, feet->at[axis]);
        round.high[axis] = round.low[axis] + 1;
    }
    flier->near.count = 0;
    if (!vxsi_atlas_gather(&flier->atlas, &flier->space, VXSI_FINE, round, &flier->near))
        return false;
    if (flier->near.count && holds_between_points(&flier->atlas.boxes.items[flier->near.items[0]].shape, feet))
        return true;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        round.low[axis] -= axis == VXSI_Y ? flier->space.slack : 0;
        round.high[axis] += axis == VXSI_Y ? flier->space.slack + 1 : 1;
    }
    flier->near.count = 0;
    return vxsi_atlas_gather(&flier->atlas, &flier->space, VXSI_FINE, round, &flier->near);
}

static bool begin_front(const stride *self, uint8_t end) {
    vxs_flier *flier = self->flier;
    if (!list_near(flier, &flier->ends[end]) || !make_room(flier, end, flier->near.count))
        return false;
    for (const uint32_t *box = flier->near.items; box < flier->near.items + flier->near.count; box++) {
        vxsi_feet way[2];
        const int count =
            vxsi_box_approach(&flier->space, &flier->ends[end], &flier->atlas.boxes.items[*box].shape, way);
        if (!count)
            continue;
        const vxsi_offset at = offset_of_feet(&self->ruler, &way[count - 1]);
        offer(self, end, VXSI_NO_LABEL, *box, at, distance(flier->fronts[end].origin, at));
    }
    const int32_t x = vxsi_cell_of(flier->ends[end].at[VXSI_X]), z = vxsi_cell_of(flier->ends[end].at[VXSI_Z]);
    if (flier->space.view.unloaded)
        look_for_missing(self, end, &(vxsi_lattice_box){{x, 0, z}, {x + 1, 1, z + 1}});
    return true;
}

vxs_status vxsi_fronts_begin(vxs_flier *flier) {
    const ruler by = ruler_of(flier);
    for (int end = 0; end < VXSI_ENDS; end++) {
        vxsi_front *front = &flier->fronts[end];
        *front = (vxsi_front){.heap = front->heap, .origin = offset_of_feet(&by, &flier->ends[end])};
        front->heap.count = 0;
    }
    flier->labels.count = 0;
    flier->span = distance(flier->fronts[VXSI_FROM].origin, flier->fronts[VXSI_TO].origin);
    flier->best_cost = flier->missing_distance = INFINITY;
    const stride self = stride_of(flier);
    return begin_front(&self, VXSI_FROM) && begin_front(&self, VXSI_TO) ? VXS_IN_PROGRESS : VXS_NO_MEMORY;
}

/// Cells from the sector of cell (x, z) to the nearer end, along the longer axis.
static int32_t sector_distance(const vxs_flier *flier, int32_t x, int32_t z) {
    const vxsi_extent cells = vxsi_square_cells(x >> SECTOR_SHIFT, z >> SECTOR_SHIFT, SECTOR_SHIFT);
    int32_t nearest = INT32_MAX;
    for (int end = 0; end < VXSI_ENDS; end++) {
        const int32_t end_x = vxsi_cell_of(flier->ends[end].at[VXSI_X]);
        const int32_t end_z = vxsi_cell_of(flier->ends[end].at[VXSI_Z]);
        nearest = vxsi_min(nearest, vxsi_max(vxsi_max(cells.min_x - end_x, end_x - cells.max_x),
                                             vxsi_max(cells.min_z - end_z, end_z - cells.max_z)));
    }
    return nearest;
}

/// Whether the sector of cell (x, z) is searched as one coarse tile. A route that passes it is so long that the heights
/// which it loses are a small share. Returns -1 if there is no memory.
static int is_coarse(vxs_flier *flier, int32_t x, int32_t z) {
    const int32_t away = sector_distance(flier, x, z);
    if (away < NEAR_END || flier->pass == VXSI_PASS_ROUGH)
        return away >= NEAR_END;
    const vxsi_tile_place place = {x >> SECTOR_SHIFT, z >> SECTOR_SHIFT, VXSI_COARSE};
    const vxsi_air_tile *tile = vxsi_atlas_tile(&flier->atlas, &flier->space, place);
    const float shortest = fmaxf(flier->span, 2 * (float)away);
    return tile ? tile->loss != INT32_MAX && (float)tile->loss * flier->space.step <= shortest / 32 : -1;
}

/// For vxsi_atlas_link. Returns -1 if there is no memory.
static int find_coarse_sides(vxs_flier *flier, uint32_t box) {
    const vxsi_lattice_box shape = flier->atlas.boxes.items[box].shape, *lattice = &flier->space.lattice;
    int sides = 0;
    for (int side = 0; side < VXSI_SIDES; side++) {
        const int axis = side < 2 ? VXSI_X : VXSI_Z;
        const int32_t plane = side % 2 ? shape.high[axis] : shape.low[axis], beyond = plane - 1 + side % 2;
        if (plane & ((1 << SECTOR_SHIFT) - 1) || beyond < lattice->low[axis] || beyond >= lattice->high[axis])
            continue;
        const int answer =
            axis == VXSI_X ? is_coarse(flier, beyond, shape.low[VXSI_Z]) : is_coarse(flier, shape.low[VXSI_X], beyond);
        if (answer < 0)
            return -1;
        sides |= answer << side;
    }
    return sides;
}

/// Where to cross the face from `low` to `high`, on the way from `at` to `goal`.
VXSI_INLINE vxsi_offset choose_crossing(vxsi_offset at, vxsi_offset goal, vxsi_offset low, vxsi_offset high) {
    const int axis = low[VXSI_X] == high[VXSI_X] ? VXSI_X : low[VXSI_Z] == high[VXSI_Z] ? VXSI_Z : VXSI_Y;
    const float before = __builtin_fabsf(low[axis] - at[axis]), after = __builtin_fabsf(goal[axis] - low[axis]);
    return most(low, least(high, at + (goal - at) * (before / (before + after + 0x1p-10F))));
}

static bool expand(const stride *self, uint32_t index) {
    vxs_flier *flier = self->flier;
    vxsi_atlas *atlas = &flier->atlas;
    const vxsi_label label = flier->labels.items[index];
    const int sides = find_coarse_sides(flier, label.box);
    if (sides < 0 || (atlas->boxes.items[label.box].linked != vxsi_atlas_link_mark(atlas, (uint32_t)sides) &&
                      !vxsi_atlas_link(atlas, &flier->space, label.box, (uint32_t)sides)))
        return false;
    const vxsi_air_box *box = &atlas->boxes.items[label.box];
    if (!make_room(flier, label.end, box->link_count))
        return false;
    if (flier->space.view.unloaded)
        look_for_missing(self, label.end, &box->shape);
    const vxsi_offset low = offset_of_corner(&self->ruler, box->shape.low), goal = flier->fronts[!label.end].origin;
    const vxsi_offset high = offset_of_corner(&self->ruler, box->shape.high);
    const uint32_t behind = label.parent == VXSI_NO_LABEL ? label.box : flier->labels.items[label.parent].box;
    for (uint32_t link = box->first_link; link < box->first_link + box->link_count; link++) {
        const uint32_t next = atlas->links.items[link];
        if (next == behind)
            continue;
        const vxsi_lattice_box *shape = &atlas->boxes.items[next].shape;
        const vxsi_offset at = choose_crossing(label.at, goal, most(low, offset_of_corner(&self->ruler, shape->low)),
                                               least(high, offset_of_corner(&self->ruler, shape->high)));
        offer(self, label.end, index, next, at, label.cost + distance(label.at, at));
    }
    return true;
}

/// The label that a front would expand next, or VXSI_NO_LABEL if it has run dry.
static uint32_t peek(vxs_flier *flier, int end) {
    vxsi_heap *heap = &flier->fronts[end].heap;
    while (heap->count && !flier->labels.items[(uint32_t)heap->items[0]].is_open)
        vxsi_heap_pop(heap);
    return heap->count ? (uint32_t)heap->items[0] : VXSI_NO_LABEL;
}

/// Returns VXS_IN_PROGRESS and the `end` whose front goes next, or else how the pass ends.
static vxs_status choose_front(vxs_flier *flier, int *end) {
    const vxsi_front *fronts = flier->fronts;
    const uint32_t next[VXSI_ENDS] = {peek(flier, VXSI_FROM), peek(flier, VXSI_TO)};
    if (next[VXSI_FROM] != VXSI_NO_LABEL && next[VXSI_TO] != VXSI_NO_LABEL) {
        const vxsi_label *labels = flier->labels.items;
        *end = fronts[VXSI_TO].heap.count + 0 < fronts[VXSI_FROM].heap.count;
        const float estimate = fmaxf(labels[next[VXSI_FROM]].estimate, labels[next[VXSI_TO]].estimate);
        return flier->best_cost <= estimate ? VXS_OK : VXS_IN_PROGRESS;
    }
    if (flier->best_cost < INFINITY)
        return VXS_OK;
    // A route through missing regions must leave the one front near them, and enter the other so.
    for (int dry = 0; dry < VXSI_ENDS; dry++)
        if (next[dry] == VXSI_NO_LABEL && (!fronts[dry].borders_missing || flier->pass == VXSI_PASS_ROUGH))
            return VXS_UNREACHABLE;
    *end = next[VXSI_FROM] == VXSI_NO_LABEL;
    return fronts[*end].borders_missing ? VXS_NOT_LOADED : VXS_IN_PROGRESS;
}

vxs_status vxsi_fronts_advance(vxs_flier *flier, int64_t *budget) {
    const stride self = stride_of(flier);
    for (;;) {
        int end;
        const vxs_status status = choose_front(flier, &end);
        if (status != VXS_IN_PROGRESS || *budget <= 0)
            return status;
        if (flier->labels.count > VXSI_LABEL_LIMIT)
            return VXS_TOO_LARGE;
        const uint64_t surveyed = flier->atlas.surveyed;
        const uint32_t index = (uint32_t)vxsi_heap_pop(&flier->fronts[end].heap);
        flier->labels.items[index].is_open = false;
        flier->fronts[end].expanded++;
        flier->visited++;
        if (!expand(&self, index))
            return VXS_NO_MEMORY;
        *budget -= 1 + (int64_t)(flier->atlas.surveyed - surveyed);
    }
}

bool vxsi_fronts_are_current(const vxs_flier *flier) {
    for (const vxsi_label *label = flier->labels.items; label < flier->labels.items + flier->labels.count; label++)
        if (!vxsi_atlas_is_current(&flier->atlas, &flier->space, flier->atlas.boxes.items[label->box].tile))
            return false;
    return true;
}

float vxsi_fronts_bound(const vxs_flier *flier) {
    float bounds[VXSI_ENDS] = {flier->best_cost, flier->best_cost};
    for (const vxsi_label *label = flier->labels.items; label < flier->labels.items + flier->labels.count; label++)
        if (label->is_open)
            bounds[label->end] =
                fminf(bounds[label->end], label->cost + distance(label->at, flier->fronts[!label->end].origin));
    return fmaxf(bounds[VXSI_FROM], bounds[VXSI_TO]);
}
