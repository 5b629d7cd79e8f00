// Slivers: the small rectangles that fill the steps along a slanting wall. They are most of a graph, and few routes
// need them, so a search enters them only near its two ends.
#include "nav/slivers.h"

#include "nav/draft.h"

enum { SLIVER_CELLS = 16, MOST_AROUND = 48 };

// Choosing in a region reads only what touches it, so regions that do not touch are of one colour, and go together.
enum { COLOURS = 4 };

// A standing below these is a main rectangle's: how many of its portals led to others when it was last tried.
enum { UNTRIED = 0, NEEDED = VXSI_MOST_PORTALS + 1, SLIVER };

#define UNMEASURED UINT32_MAX

typedef struct sifting {
    const vxsi_rect *rects;
    const vxsi_portal *portals;
    uint32_t *depths; // These two are by rectangle.
    uint8_t *standings;
    uint32_t *queue;  // Each region has the part with its own rectangles' numbers.
    uint32_t *chosen; // The regions of the colour in hand.
    vxsi_draft *draft;
} sifting;

/// Whether a portal of `owner` touches `box`, if only at a corner.
VXSI_INLINE bool touches(const vxsi_rect *owner, const vxsi_portal *portal, const vxsi_rect *box) {
    const uint32_t across = portal->way & 1, along = !across;
    const int32_t line = vxsi_rect_side(owner, portal->way), start = vxsi_portal_start(owner, portal);
    return ((uint32_t)(line - box->corner[across]) <= box->size[across]) &
           ((uint32_t)(start + portal->length - box->corner[along]) <= (uint32_t)(box->size[along] + portal->length));
}

/// Takes a rectangle off a list, as often as it is there. Returns how many are left.
VXSI_INLINE uint32_t strike_off(uint32_t *rects, uint32_t count, uint32_t rect) {
    uint32_t left = 0;
    for (uint32_t index = 0; index < count; index++) {
        rects[left] = rects[index];
        left += rects[index] != rect;
    }
    return left;
}

/// Whether `wanted`, a rectangle's neighbours that are no slivers, are joined close round it. If so, a route through it
/// can go round instead, on the same side of every obstacle.
static bool can_go_round(const sifting *work, uint32_t candidate, uint32_t *wanted, uint32_t left) {
    const vxsi_rect box = work->rects[candidate];
    uint32_t around[MOST_AROUND], count = 0;
    around[count++] = wanted[0];
    left = strike_off(wanted, left, wanted[0]);
    for (uint32_t index = 0; index < count && left; index++) {
        const vxsi_rect *rect = &work->rects[around[index]];
        const vxsi_portal *portal = work->portals + rect->first_portal;
        for (const vxsi_portal *end = portal + rect->portals; portal < end && left && count < MOST_AROUND; portal++) {
            if (!((int)touches(rect, portal, &box) & portal->two_way & (portal->to != candidate)) ||
                work->standings[portal->to] == SLIVER || vxsi_is_among(around, count, portal->to))
                continue;
            around[count++] = portal->to;
            left = strike_off(wanted, left, portal->to);
        }
    }
    return !left;
}

/// Returns a rectangle's new standing. One that failed can pass only once a neighbour has become a sliver.
VXSI_INLINE uint8_t try_rect(const sifting *work, uint32_t candidate) {
    const vxsi_rect *rect = &work->rects[candidate];
    const vxsi_portal *portal = work->portals + rect->first_portal;
    uint32_t wanted[VXSI_MOST_PORTALS], count = 0, open[VXSI_WAYS] = {0};
    for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
        if (work->standings[portal->to] != SLIVER) {
            wanted[count++] = portal->to;
            open[portal->way] |= vxsi_portal_cells(portal);
        }
    }
    if (!count)
        return NEEDED;
    // A strip that is open all along both sides juts out from the end of a wall, just where routes turn.
    for (uint32_t way = VXSI_EAST; way <= VXSI_SOUTH; way++)
        if ((open[way] & open[way ^ 2]) + 1 == 1U << rect->size[!way])
            return (uint8_t)count;
    const bool passes =
        count == 1 || (count != work->standings[candidate] && can_go_round(work, candidate, wanted, count));
    return passes ? SLIVER : (uint8_t)count;
}

/// Smallest first, as the small ones lie between the larger ones and the wall.
static void choose(const sifting *work, vxsi_range own) {
    const vxsi_rect *rects = work->rects;
    uint32_t *queue = work->queue + own.first;
    for (int32_t most = 1; most <= SLIVER_CELLS; most *= 2) {
        uint32_t count = 0;
        for (uint32_t rect = own.first; rect < own.end; rect++) {
            queue[count] = rect;
            count += (work->standings[rect] < NEEDED) & (rects[rect].size[0] * rects[rect].size[1] <= most);
        }
        for (uint32_t place = 0; place < count; place++)
            work->standings[queue[place]] = try_rect(work, queue[place]);
    }
}

static vxs_status choose_in_region(void *data, uint32_t index, uint32_t worker) {
    const sifting *work = data;
    (void)worker;
    choose(work, work->draft->regions[work->chosen[index]]);
    return VXS_OK;
}

static vxs_status choose_in_colour(sifting *work, uint32_t colour, vxsi_stage stage) {
    const vxs_world *world = work->draft->graph->world;
    uint32_t count = 0;
    for (uint32_t region = 0; region < world->region_count; region++)
        if ((uint32_t)((world->regions[region].x & 1) + 2 * (world->regions[region].z & 1)) == colour)
            work->chosen[count++] = region;
    return vxsi_run_tasks(work->draft->runtime, choose_in_region, work, count, stage);
}

static void keep_one_way_ends(const sifting *work, uint32_t rect) {
    const vxsi_portal *portal = work->portals + work->rects[rect].first_portal;
    for (const vxsi_portal *end = portal + work->rects[rect].portals; portal < end; portal++)
        if (!portal->two_way)
            work->standings[rect] = work->standings[portal->to] = NEEDED;
}

/// By the least deep of its neighbours: those that are no slivers, and those within `range`. Or UNMEASURED.
VXSI_INLINE uint32_t find_depth(const sifting *work, vxsi_range range, uint32_t sliver) {
    const vxsi_rect *rect = &work->rects[sliver];
    const vxsi_portal *portal = work->portals + rect->first_portal;
    uint32_t least = UNMEASURED;
    for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
        const uint32_t known = work->depths[vxsi_range_holds(range, portal->to) ? portal->to : sliver];
        const uint32_t depth = known & -(uint32_t)(work->standings[portal->to] == SLIVER);
        least = depth < least ? depth : least;
    }
    return least == UNMEASURED ? least : least + (uint32_t)vxsi_max(rect->size[0], rect->size[1]);
}

/// Measures the slivers of a range, as far as its own portals lead from what is known.
static void flood(const sifting *work, vxsi_range range) {
    uint32_t *depths = work->depths, *queue = work->queue + range.first, count = 0;
    for (uint32_t rect = range.first; rect < range.end; rect++)
        if (depths[rect] == UNMEASURED && (depths[rect] = find_depth(work, range, rect)) != UNMEASURED)
            queue[count++] = rect;
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_rect *rect = &work->rects[queue[index]];
        const vxsi_portal *portal = work->portals + rect->first_portal;
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
            if (vxsi_range_holds(range, portal->to) && depths[portal->to] == UNMEASURED) {
                depths[portal->to] = find_depth(work, range, portal->to);
                queue[count++] = portal->to;
            }
        }
    }
}

static void measure(const sifting *work, vxsi_range own) {
    for (uint32_t rect = own.first; rect < own.end; rect++)
        work->depths[rect] = work->standings[rect] == SLIVER ? UNMEASURED : 0;
    flood(work, own);
}

static vxs_status measure_region(void *data, uint32_t index, uint32_t worker) {
    const sifting *work = data;
    (void)worker;
    measure(work, work->draft->regions[index]);
    return VXS_OK;
}

static vxs_status sift(sifting *work, vxsi_stage stage) {
    const vxsi_draft *draft = work->draft;
    for (size_t ledge = 0; ledge < draft->ledges.count; ledge++)
        keep_one_way_ends(work, draft->ledges.items[ledge]);
    vxs_status status = VXS_OK;
    for (uint32_t colour = 0; colour < COLOURS && status == VXS_OK; colour++)
        status = choose_in_colour(work, colour, vxsi_stage_part(stage, colour, COLOURS + 1));
    if (status == VXS_OK)
        status = vxsi_run_tasks(draft->runtime, measure_region, work, draft->graph->world->region_count,
                                vxsi_stage_part(stage, COLOURS, COLOURS + 1));
    if (status == VXS_OK) // For the few whose only way out is by a sliver of another region.
        flood(work, (vxsi_range){0, draft->graph->rect_count});
    return status;
}

vxs_status vxsi_slivers_choose(vxsi_draft *draft, vxsi_stage stage) {
    const vxs_allocator *allocator = &draft->graph->allocator;
    const uint32_t rects = draft->graph->rect_count;
    draft->depths = vxsi_allocate(allocator, rects, sizeof *draft->depths);
    sifting work = {draft->graph->rects,
                    draft->portals,
                    draft->depths,
                    vxsi_allocate_zeroed(allocator, rects, sizeof *work.standings),
                    vxsi_allocate(allocator, rects, sizeof *work.queue),
                    vxsi_allocate(allocator, draft->graph->world->region_count, sizeof *work.chosen),
                    draft};
    const bool has_memory = draft->depths && work.standings && work.queue && work.chosen;
    const vxs_status status = has_memory ? sift(&work, stage) : VXS_NO_MEMORY;
    vxsi_release(allocator, work.standings);
    vxsi_release(allocator, work.queue);
    vxsi_release(allocator, work.chosen);
    return status;
}

void vxsi_slivers_choose_in_tile(const vxsi_rect *rects, const vxsi_portal *portals, uint32_t count, uint32_t *room) {
    const sifting work = {rects, portals, room, (uint8_t *)(room + 2 * (size_t)count), .queue = room + count};
    for (uint32_t rect = 0; rect < count; rect++) {
        bool is_needed = false;
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            is_needed |= vxsi_side_ends_tile(&rects[rect], way);
        work.standings[rect] = is_needed ? NEEDED : UNTRIED;
    }
    for (uint32_t rect = 0; rect < count; rect++)
        keep_one_way_ends(&work, rect);
    choose(&work, (vxsi_range){0, count});
    measure(&work, (vxsi_range){0, count});
}
