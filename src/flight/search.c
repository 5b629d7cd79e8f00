// Weighted A* over boxes, from both ends. Each face is crossed where the line to the other end would cross it.
//
// The front with less to do goes next. So an end in a pocket finds its own way out, and a sealed one soon runs dry.
#include "flight/flier.h"

#include <math.h>

enum { MANY_LABELS = 4096 };

// A heap holds errands: a label's number, and in the lowest bits what is to be done from it. That is to cross a face on
// the border of its tile, or else to expand it. So no tile is read until the search wants to go there.
enum { FACES = 2 * VXSI_AXES, EXPAND = FACES, ERRAND_BITS = 3, ERRAND_MASK = (1 << ERRAND_BITS) - 1 };

/// A rough pass gives up on a route that is so much longer than the straight line.
static const float ROUGH_DETOUR = 1.4F;

static vxsi_ruler ruler_of(const vxs_flier *flier) {
    const int64_t *from = flier->ends[VXSI_FROM].at;
    return (vxsi_ruler){
        {vxsi_cell_of(from[VXSI_X]), (int32_t)(from[VXSI_Y] >> VXSI_STEP_BITS), vxsi_cell_of(from[VXSI_Z])},
        {1, flier->space.step, 1, 0}};
}

/// What one expansion, or the start of a pass, works with.
typedef struct stride {
    vxs_flier *flier;
    vxsi_ruler ruler;
    float weight;    // Of the distance ahead.
    float tolerance; // The share of its cost that a second way into a box must save.
    float ceiling;   // No route may cost more.
} stride;

static stride stride_of(vxs_flier *flier) {
    const bool is_careful = flier->pass == VXSI_PASS_CAREFUL;
    return (stride){flier, ruler_of(flier), is_careful ? 1.05F : 1.2F, is_careful ? 0.03F : 0.25F,
                    flier->pass <= VXSI_PASS_ROUGH ? ROUGH_DETOUR * flier->span : INFINITY};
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
        const float cost = own->cost + vxsi_offset_distance(own->at, labels[other].at) + labels[other].cost;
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
        const float apart = vxsi_offset_distance(old->at, fresh->at);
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
    const float ahead = vxsi_offset_distance(at, flier->fronts[!end].origin);
    const vxsi_label fresh = {at, cost, cost + self->weight * ahead, box, parent, latest_label(flier, box), end, true};
    if (cost + ahead > self->ceiling || cost + ahead > flier->best_cost || !beats_siblings(self, &fresh))
        return;
    const uint32_t index = (uint32_t)flier->labels.count++;
    flier->labels.items[index] = fresh;
    flier->atlas.boxes.items[box].label = index;
    vxsi_heap_push(&flier->fronts[end].heap, vxsi_heap_key(fresh.estimate, index << ERRAND_BITS | EXPAND));
    if (fresh.sibling != VXSI_NO_LABEL)
        join_fronts(flier, index);
}

static bool make_room(vxs_flier *flier, uint8_t end, size_t count) {
    vxsi_heap *heap = &flier->fronts[end].heap;
    return vxsi_array_reserve(&flier->allocator, &flier->labels, flier->labels.count + count) &&
           vxsi_array_reserve(&flier->allocator, heap, heap->count + count + FACES);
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
            const float away =
                vxsi_offset_distance(vxsi_offset_of_corner(&self->ruler, middle), flier->fronts[VXSI_TO].origin);
            if (end == VXSI_FROM && away < flier->missing_distance) {
                flier->missing_distance = away;
                flier->missing = (vxs_region){x, z};
            }
        }
    }
}

static bool begin_front(const stride *self, uint8_t end) {
    vxs_flier *flier = self->flier;
    if (!vxsi_boxes_list_near(flier, &flier->ends[end]) || !make_room(flier, end, flier->near.count))
        return false;
    for (size_t index = 0; index < flier->near.count; index++) {
        const uint32_t box = flier->near.items[index];
        vxsi_feet way[2];
        const int count =
            vxsi_box_approach(&flier->space, &flier->ends[end], &flier->atlas.boxes.items[box].shape, way);
        if (!count)
            continue;
        const vxsi_offset at = vxsi_offset_of_feet(&self->ruler, &way[count - 1]);
        offer(self, end, VXSI_NO_LABEL, box, at, vxsi_offset_distance(flier->fronts[end].origin, at));
    }
    const int32_t x = vxsi_cell_of(flier->ends[end].at[VXSI_X]), z = vxsi_cell_of(flier->ends[end].at[VXSI_Z]);
    if (flier->space.view.unloaded)
        look_for_missing(self, end, &(vxsi_lattice_box){{x, 0, z}, {x + 1, 1, z + 1}});
    return true;
}

vxs_status vxsi_fronts_begin(vxs_flier *flier) {
    const vxsi_ruler by = ruler_of(flier);
    for (int end = 0; end < VXSI_ENDS; end++) {
        vxsi_front *front = &flier->fronts[end];
        *front = (vxsi_front){.heap = front->heap, .origin = vxsi_offset_of_feet(&by, &flier->ends[end])};
        front->heap.count = 0;
    }
    flier->labels.count = flier->judged.count = 0;
    flier->span = vxsi_offset_distance(flier->fronts[VXSI_FROM].origin, flier->fronts[VXSI_TO].origin);
    flier->scale = fmaxf(flier->scale, flier->span);
    flier->slack = vxsi_slack_choose(&flier->space, flier->scale);
    flier->best_cost = flier->missing_distance = INFINITY;
    const stride self = stride_of(flier);
    return begin_front(&self, VXSI_FROM) && begin_front(&self, VXSI_TO) ? VXS_IN_PROGRESS : VXS_NO_MEMORY;
}

/// Where to cross the face from `low` to `high`, on the way from `at` to `goal`.
VXSI_INLINE vxsi_offset choose_crossing(vxsi_offset at, vxsi_offset goal, vxsi_offset low, vxsi_offset high) {
    const vxsi_offset_bits across = (low == high) & INT32_MAX; // It keeps the size of a difference along the flat axis.
    const float before = vxsi_offset_sum((vxsi_offset)((vxsi_offset_bits)(low - at) & across));
    const float after = vxsi_offset_sum((vxsi_offset)((vxsi_offset_bits)(goal - low) & across));
    return vxsi_offset_most(low, vxsi_offset_least(high, at + (goal - at) * (before / (before + after + 0x1p-10F))));
}

/// The offsets of a box's corners.
typedef struct corners {
    vxsi_offset low, high;
} corners;

VXSI_INLINE corners corners_of(const stride *self, const vxsi_lattice_box *box) {
    return (corners){vxsi_offset_of_corner(&self->ruler, box->low), vxsi_offset_of_corner(&self->ruler, box->high)};
}

/// Offers a way from a label into each of some boxes, which touch its own.
VXSI_INLINE bool enter_boxes(const stride *self, uint32_t index, const uint32_t *boxes, size_t count) {
    vxs_flier *flier = self->flier;
    const vxsi_label label = flier->labels.items[index];
    if (!make_room(flier, label.end, count))
        return false;
    const corners own = corners_of(self, &flier->atlas.boxes.items[label.box].shape);
    const vxsi_offset goal = flier->fronts[!label.end].origin;
    const uint32_t behind = label.parent == VXSI_NO_LABEL ? label.box : flier->labels.items[label.parent].box;
    for (size_t next = 0; next < count; next++) {
        if (boxes[next] == behind)
            continue;
        const corners other = corners_of(self, &flier->atlas.boxes.items[boxes[next]].shape);
        const vxsi_offset at = choose_crossing(label.at, goal, vxsi_offset_most(own.low, other.low),
                                               vxsi_offset_least(own.high, other.high));
        offer(self, label.end, index, boxes[next], at, label.cost + vxsi_offset_distance(label.at, at));
    }
    return true;
}

/// The cost up to a face of a label's box, and the distance ahead from there.
typedef struct outlook {
    float cost, ahead;
} outlook;

VXSI_INLINE outlook look_across(const stride *self, const vxsi_label *label, int face) {
    corners side = corners_of(self, &self->flier->atlas.boxes.items[label->box].shape);
    side.low[face / 2] = side.high[face / 2] = face % 2 ? side.high[face / 2] : side.low[face / 2];
    const vxsi_offset goal = self->flier->fronts[!label->end].origin;
    const vxsi_offset at = choose_crossing(label->at, goal, side.low, side.high);
    return (outlook){label->cost + vxsi_offset_distance(label->at, at), vxsi_offset_distance(at, goal)};
}

static bool expand(const stride *self, uint32_t index) {
    vxs_flier *flier = self->flier;
    vxsi_atlas *atlas = &flier->atlas;
    const uint32_t number = flier->labels.items[index].box;
    const vxsi_air_box *box = &atlas->boxes.items[number];
    flier->labels.items[index].is_open = false;
    if ((box->first_link == VXSI_UNLINKED && !vxsi_atlas_link(atlas, &flier->space, number)) ||
        !enter_boxes(self, index, box->link_count ? atlas->links.items + box->first_link : NULL, box->link_count))
        return false;
    const vxsi_label *label = &flier->labels.items[index];
    const vxsi_lattice_box *lattice = &flier->space.lattice;
#pragma GCC unroll 6
    for (int face = 0; face < FACES; face++) {
        const bool is_edge = face % 2 ? box->shape.high[face / 2] == lattice->high[face / 2]
                                      : box->shape.low[face / 2] == lattice->low[face / 2];
        if (is_edge || !vxsi_face_is_border(box, face))
            continue;
        const outlook way = look_across(self, label, face);
        if (way.cost + way.ahead <= self->ceiling)
            vxsi_heap_push(&flier->fronts[label->end].heap,
                           vxsi_heap_key(way.cost + self->weight * way.ahead, index << ERRAND_BITS | (uint32_t)face));
    }
    if (flier->space.view.unloaded)
        look_for_missing(self, label->end, &box->shape);
    return true;
}

static bool run_errand(const stride *self, uint32_t errand) {
    vxs_flier *flier = self->flier;
    const uint32_t index = errand >> ERRAND_BITS;
    if ((errand & ERRAND_MASK) == EXPAND)
        return expand(self, index);
    return vxsi_boxes_list_beyond(flier, flier->labels.items[index].box, errand & ERRAND_MASK) &&
           enter_boxes(self, index, flier->near.items, flier->near.count);
}

/// False for the expansion of a label that a better one has replaced.
VXSI_INLINE bool is_wanted(const vxs_flier *flier, uint32_t errand) {
    return (errand & ERRAND_MASK) != EXPAND || flier->labels.items[errand >> ERRAND_BITS].is_open;
}

/// The estimate of a front's next errand; infinite if it has run dry.
VXSI_INLINE float peek(vxs_flier *flier, int end) {
    vxsi_heap *heap = &flier->fronts[end].heap;
    while (heap->count && !is_wanted(flier, (uint32_t)heap->items[0]))
        vxsi_heap_pop(heap);
    float estimate = INFINITY;
    if (heap->count)
        memcpy(&estimate, &(uint32_t){heap->items[0] >> 32}, sizeof estimate);
    return estimate;
}

/// How a pass stands when a front has run dry without a route. If it is VXS_IN_PROGRESS, the other goes on.
static vxs_status judge_dry(const vxs_flier *flier) {
    // A route through missing regions must leave the one front near them, and enter the other so.
    bool borders_missing = true;
    for (const vxsi_front *front = flier->fronts; front < flier->fronts + VXSI_ENDS; front++) {
        if (!front->heap.count && (!front->borders_missing || flier->pass <= VXSI_PASS_ROUGH))
            return VXS_UNREACHABLE;
        borders_missing &= front->borders_missing;
    }
    return borders_missing ? VXS_NOT_LOADED : VXS_IN_PROGRESS;
}

/// Whether the route has turned out so much longer than was thought that larger boxes are worth a new start.
static bool has_outgrown_scale(const vxs_flier *flier, float estimate) {
    return flier->labels.count >= MANY_LABELS && flier->best_cost == INFINITY && estimate >= 6 * flier->scale;
}

vxs_status vxsi_fronts_advance(vxs_flier *flier, int64_t *budget) {
    const stride self = stride_of(flier);
    for (vxsi_front *fronts = flier->fronts;;) {
        const float estimates[VXSI_ENDS] = {peek(flier, VXSI_FROM), peek(flier, VXSI_TO)};
        const bool is_dry = !fronts[VXSI_FROM].heap.count || !fronts[VXSI_TO].heap.count;
        if (flier->best_cost < INFINITY &&
            (flier->best_cost <= estimates[VXSI_FROM] || flier->best_cost <= estimates[VXSI_TO]))
            return VXS_OK;
        const vxs_status status = is_dry ? judge_dry(flier) : VXS_IN_PROGRESS;
        if (status != VXS_IN_PROGRESS || *budget <= 0)
            return status;
        if (flier->labels.count > VXSI_LABEL_LIMIT)
            return VXS_TOO_LARGE;
        const int end =
            is_dry ? !fronts[VXSI_FROM].heap.count : fronts[VXSI_TO].heap.count < fronts[VXSI_FROM].heap.count;
        const uint64_t surveyed = flier->atlas.surveyed;
        if (has_outgrown_scale(flier, estimates[end])) {
            flier->scale = estimates[end] / 1.5F;
            if (vxsi_fronts_begin(flier) == VXS_NO_MEMORY)
                return VXS_NO_MEMORY;
        } else if (!run_errand(&self, (uint32_t)vxsi_heap_pop(&fronts[end].heap))) {
            return VXS_NO_MEMORY;
        }
        flier->visited++;
        *budget -= 1 + (int64_t)(flier->atlas.surveyed - surveyed);
    }
}

bool vxsi_fronts_are_current(const vxs_flier *flier) {
    for (const vxsi_label *label = flier->labels.items; label < vxsi_array_end(&flier->labels); label++)
        if (!vxsi_atlas_is_current(&flier->atlas, &flier->space, flier->atlas.boxes.items[label->box].tile))
            return false;
    for (size_t index = 0; index < flier->judged.count; index++)
        if (!vxsi_atlas_is_current(&flier->atlas, &flier->space, flier->judged.items[index]))
            return false;
    return true;
}

float vxsi_fronts_bound(vxs_flier *flier) {
    const stride self = stride_of(flier);
    float bound = 0;
    for (int end = 0; end < VXSI_ENDS; end++) {
        float least = flier->best_cost;
        for (size_t index = 0; index < flier->fronts[end].heap.count; index++) {
            const uint32_t errand = (uint32_t)flier->fronts[end].heap.items[index];
            const vxsi_label *label = &flier->labels.items[errand >> ERRAND_BITS];
            const outlook way =
                (errand & ERRAND_MASK) == EXPAND
                    ? (outlook){label->cost, vxsi_offset_distance(label->at, flier->fronts[!end].origin)}
                    : look_across(&self, label, errand & ERRAND_MASK);
            least = is_wanted(flier, errand) ? fminf(least, way.cost + way.ahead) : least;
        }
        bound = fmaxf(bound, least);
    }
    return bound;
}
