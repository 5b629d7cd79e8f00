// Which regions a stream should hold. It looks only at those near the foci, however many the world has.
#include "base/status.h"
#include "world/stream.h"

#include <stdlib.h>

/// A focus, in position units.
typedef struct circle {
    int64_t x, z;
    double radius, reach; // The reach includes the margin.
} circle;

vxsi_wish *vxsi_stream_plan_find(const vxs_stream *stream, const vxsi_plan *plan, uint32_t index) {
    const uint32_t at = stream->notes[index].wish;
    return at < plan->wishes.count && plan->wishes.items[at].index == index ? &plan->wishes.items[at] : NULL;
}

/// Along one axis, from a coordinate to the nearest one in a region.
static double distance_to_region(int64_t from, int32_t region, uint32_t shift) {
    const int64_t side = (int64_t)1 << shift, start = region * side;
    return (double)(vxsi_clamp64(from, start, start + side - 1) - from);
}

/// A wish's rank is first its distance from the nearest focus that wants it, or else from the nearest of all.
static bool note_region(vxs_stream *stream, vxsi_plan *plan, const circle *focus, uint32_t index) {
    const vxs_region place = stream->store->frame->places[index];
    const uint32_t shift = stream->head.grid.region_shift + VXSI_CELL_BITS;
    const double x = distance_to_region(focus->x, place.x, shift), z = distance_to_region(focus->z, place.z, shift);
    const double distance = __builtin_sqrt(x * x + z * z);
    if (distance > focus->reach)
        return true;
    const vxsi_wish wish = {.rank = distance,
                            .index = index,
                            .failures = stream->notes[index].failures,
                            .is_wanted = distance <= focus->radius};
    vxsi_wish *known = vxsi_stream_plan_find(stream, plan, index);
    if (!known) {
        stream->notes[index].wish = (uint32_t)plan->wishes.count;
        return vxsi_array_push(&stream->allocator, &plan->wishes, wish);
    }
    if (wish.is_wanted != known->is_wanted ? wish.is_wanted : wish.rank < known->rank)
        *known = wish;
    return true;
}

/// Visits the regions in the square round a focus, and leaps over the rest of each row.
static bool note_regions(vxs_stream *stream, vxsi_plan *plan, const circle *focus) {
    const double everywhere = 2.0 * VXSI_CELL_LIMIT * VXSI_CELL_UNITS;
    const vxs_world *frame = stream->store->frame;
    const uint32_t shift = frame->view.grid.region_shift + VXSI_CELL_BITS;
    const int64_t reach = (int64_t)(focus->reach < everywhere ? focus->reach : everywhere);
    const vxsi_extent box = {(int32_t)((focus->x - reach) >> shift), (int32_t)((focus->z - reach) >> shift),
                             (int32_t)((focus->x + reach) >> shift), (int32_t)((focus->z + reach) >> shift)};
    uint32_t index = vxsi_world_seek(frame, box.min_x, box.min_z);
    while (index < frame->place_count && frame->places[index].z <= box.max_z) {
        const vxs_region place = frame->places[index];
        if (place.x < box.min_x || place.x > box.max_x)
            index = vxsi_world_seek(frame, box.min_x, place.z + (place.x > box.max_x));
        else if (!note_region(stream, plan, focus, index++))
            return false;
    }
    return true;
}

static void note_residents(const vxs_stream *stream, const vxsi_plan *plan) {
    const vxsi_partial *latest = stream->latest;
    for (uint32_t index = 0; index < latest->world.region_count; index++) {
        vxsi_wish *wish = vxsi_stream_plan_find(stream, plan, latest->residents[index]->index);
        if (wish) {
            wish->resident = latest->residents[index];
            wish->is_published = true;
        }
    }
    for (const vxsi_pending *each = stream->pending; each < stream->pending + stream->pending_count; each++) {
        vxsi_wish *wish = vxsi_stream_plan_find(stream, plan, each->index);
        if (wish) {
            wish->resident = each->resident;
            wish->is_pending = true;
        }
    }
}

static int compare_ranks(const void *first, const void *second) {
    const vxsi_wish *a = first, *b = second;
    if (a->is_wanted != b->is_wanted)
        return a->is_wanted ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/// A region that keeps failing must not stand in the way of the others.
static int compare_failures(const void *first, const void *second) {
    const vxsi_wish *a = first, *b = second;
    return a->failures != b->failures ? (a->failures < b->failures ? -1 : 1) : compare_ranks(a, b);
}

/// A new region takes the place of an old one only if it is nearer by the margin, or lies right under a focus.
static void rank(vxsi_plan *plan, double margin) {
    for (size_t index = 0; index < plan->wishes.count; index++) {
        vxsi_wish *wish = &plan->wishes.items[index];
        if (!wish->is_published && !wish->is_pending && wish->rank > 0)
            wish->rank += margin;
    }
    qsort(plan->wishes.items, plan->wishes.count, sizeof *plan->wishes.items, compare_ranks);
}

/// Once one does not fit, none behind it is loaded; those that are there already stay if they can.
static void choose(const vxs_stream *stream, vxsi_plan *plan) {
    uint64_t chosen_bytes = 0, wanted_bytes = 0;
    uint32_t chosen = 0;
    bool is_full = false;
    for (size_t index = 0; index < plan->wishes.count; index++) {
        vxsi_wish *wish = &plan->wishes.items[index];
        const uint64_t bytes = vxsi_stream_region_bytes(stream, wish->index);
        plan->wanted += wish->is_wanted;
        wanted_bytes += wish->is_wanted ? bytes : 0;
        if (!wish->is_published && !wish->is_pending && (is_full || !wish->is_wanted))
            continue;
        wish->is_chosen = vxsi_stream_cost(stream, chosen + 1, chosen_bytes + bytes) <= stream->options.budget_bytes;
        is_full |= !wish->is_chosen;
        chosen += wish->is_chosen;
        chosen_bytes += wish->is_chosen ? bytes : 0;
    }
    plan->needed_bytes = vxsi_stream_cost(stream, plan->wanted, wanted_bytes);
}

static void order_for_loading(vxs_stream *stream, vxsi_plan *plan) {
    vxsi_wish *wishes = plan->wishes.items;
    bool has_failures = false;
    for (size_t index = 0; index < plan->wishes.count; index++)
        has_failures |= wishes[index].failures > 0;
    if (has_failures)
        qsort(wishes, plan->wishes.count, sizeof *wishes, compare_failures);
    for (size_t index = 0; index < plan->wishes.count; index++)
        stream->notes[wishes[index].index].wish = (uint32_t)index;
}

vxs_status vxsi_stream_plan_make(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxsi_plan *plan,
                                 vxs_error *error) {
    const vxsi_grid *grid = &stream->head.grid;
    const double margin = stream->options.margin * grid->plan_units;
    *plan = (vxsi_plan){0};
    for (uint32_t index = 0; index < count; index++) {
        const double radius = foci[index].radius * grid->plan_units;
        circle focus = {.radius = radius, .reach = radius + margin};
        const vxs_point at = vxsi_swap_axes(grid, foci[index].at);
        if (!vxsi_plan_from_metres(grid, at.x, &focus.x) || !vxsi_plan_from_metres(grid, at.z, &focus.z))
            return vxsi_fail(error, VXS_INVALID, "focus %u is not a number, or lies outside the grid's range", index);
        if (!(radius >= 0))
            return vxsi_fail(error, VXS_INVALID, "the radius of focus %u must be 0 or more, not %g", index,
                             foci[index].radius);
        if (!note_regions(stream, plan, &focus))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    if (plan->wishes.items) {
        note_residents(stream, plan);
        rank(plan, margin);
    }
    choose(stream, plan);
    order_for_loading(stream, plan);
    return VXS_OK;
}
