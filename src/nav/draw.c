// Random points. Each rectangle in reach is a lot, drawn by its area; a point outside the circle is drawn again.
#include "base/mix.h"
#include "base/status.h"
#include "nav/search.h"

typedef struct circle {
    vxsi_spot centre;
    int64_t radius;
} circle;

/// Ends included.
typedef struct spots {
    vxsi_spot least, most;
} spots;

static bool holds(circle round, vxsi_spot spot) {
    const int64_t x = spot.x - round.centre.x, z = spot.z - round.centre.z;
    return x * x + z * z <= round.radius * round.radius;
}

/// The box round the part of a rectangle that is in the circle. False if none is. It keeps a unit off the edges, so
/// that a point stays in its cell through any rounding.
static bool find_part(circle round, const vxsi_rect *rect, spots *part) {
    const vxsi_spot near = {vxsi_keep_inside(round.centre.x, rect->corner[0], rect->size[0], 1),
                            vxsi_keep_inside(round.centre.z, rect->corner[1], rect->size[1], 1)};
    if (!holds(round, near))
        return false;
    const int64_t x = near.x - round.centre.x, z = near.z - round.centre.z, squared = round.radius * round.radius;
    const int64_t wide = (int64_t)__builtin_sqrt((double)(squared - z * z));
    const int64_t deep = (int64_t)__builtin_sqrt((double)(squared - x * x));
    *part = (spots){{vxsi_keep_inside(round.centre.x - wide, rect->corner[0], rect->size[0], 1),
                     vxsi_keep_inside(round.centre.z - deep, rect->corner[1], rect->size[1], 1)},
                    {vxsi_keep_inside(round.centre.x + wide, rect->corner[0], rect->size[0], 1),
                     vxsi_keep_inside(round.centre.z + deep, rect->corner[1], rect->size[1], 1)}};
    return true;
}

static const vxsi_rect *rect_of(const vxs_search *search, const vxsi_lot *lot) {
    return vxsi_graph_rect_shape(search->graph, lot->rect);
}

/// Most lots are settled by what the start reaches without leaving the circle's tiles.
static bool list_lots(vxs_search *search, circle round) {
    const vxsi_extent tiles = vxsi_extent_squares(
        vxsi_extent_grow(vxsi_spot_cell(round.centre), vxsi_cell_of(round.radius) + 1), VXSI_TILE_SHIFT);
    const bool floods = vxsi_search_needs_flood(search);
    search->lots.count = search->targets.count = 0;
    if (!(floods ? vxsi_flood_all(search, tiles) : vxsi_sources_reach_all(search)))
        return false;
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_tile_rects rects = vxsi_graph_tile_rects(search->graph, x, z);
            for (uint32_t index = 0; index < rects.count; index++) {
                vxsi_lot lot = {.rect = rects.numbers[index]};
                lot.is_reached = vxsi_rect_is_reached(search, rect_of(search, &lot));
                lot.is_settled = lot.is_reached || !floods;
                if (find_part(round, rect_of(search, &lot), &(spots){0}) &&
                    !vxsi_array_push(search->allocator, &search->lots, lot))
                    return false;
            }
        }
    }
    return true;
}

/// A flood for one lot also settles the others of its tile that it came to; and a long one, those of every tile.
static bool settle_lots(vxs_search *search) {
    enum { LONG_FLOOD = 256 }; // Sheets.
    vxsi_lot *end = search->lots.items + search->lots.count;
    for (vxsi_lot *lot = search->lots.items; lot < end; lot++) {
        if (lot->is_settled)
            continue;
        search->targets.count = 0;
        const vxs_status status = vxsi_array_push(search->allocator, &search->targets, lot->rect)
                                      ? vxsi_flood_between(search)
                                      : VXS_NO_MEMORY;
        if (status == VXS_NO_MEMORY)
            return false;
        const uint32_t sheet = rect_of(search, lot)->sheet;
        const bool has_all = status != VXS_OK && !search->fronts[0].count;
        const bool is_long = has_all || search->sheet_nodes.count > LONG_FLOOD;
        for (vxsi_lot *other = lot; other < end && (is_long || rect_of(search, other)->sheet == sheet); other++) {
            const uint32_t its = rect_of(search, other)->sheet;
            other->is_reached |= vxsi_sheet_is_reached(search, its, false) || (its == sheet && status == VXS_OK);
            other->is_settled |=
                other->is_reached || has_all || (status != VXS_OK && vxsi_sheet_is_reached(search, its, true));
        }
    }
    return true;
}

/// Keeps those that are reached, and returns their area.
static uint64_t sum_lots(vxs_search *search, circle round) {
    uint64_t area = 0;
    size_t kept = 0;
    for (size_t index = 0; index < search->lots.count; index++) {
        vxsi_lot lot = search->lots.items[index];
        spots part;
        if (!lot.is_reached || vxsi_rect_price(search, lot.rect).is_excluded ||
            !find_part(round, rect_of(search, &lot), &part))
            continue;
        lot.area = area += (uint64_t)((part.most.x - part.least.x + 1) * (part.most.z - part.least.z + 1));
        search->lots.items[kept++] = lot;
    }
    search->lots.count = kept;
    return area;
}

/// The spot that has a number among those of all the lots' boxes.
static vxsi_waypoint find_spot(const vxs_search *search, circle round, uint64_t number) {
    const vxsi_lot *lot = search->lots.items;
    for (size_t count = search->lots.count; count > 1; count -= count / 2)
        lot += lot[count / 2 - 1].area <= number ? count / 2 : 0;
    spots part = {0};
    find_part(round, rect_of(search, lot), &part);
    const int64_t within = (int64_t)(lot->area - 1 - number), width = part.most.x - part.least.x + 1;
    return vxsi_waypoint_at((vxsi_spot){part.least.x + within % width, part.least.z + within / width}, lot->rect,
                            VXSI_ABYSS);
}

vxs_status vxs_points_draw(vxs_search *search, vxs_point at, double within, uint64_t seed,
                           const vxs_path_options *options, vxs_point *points, uint32_t count, vxs_error *error) {
    const vxs_graph *graph = search->graph;
    const vxs_status status = vxsi_errand_take_circle(search, at, within, options);
    if (status != VXS_OK)
        return vxsi_fail(error, status, "%s", search->errand.reason);
    const vxsi_waypoint start = search->errand.start.waypoint;
    const circle round = {start.spot, (int64_t)(within * graph->view.grid.plan_units)};
    search->is_rich = true;
    if (!list_lots(search, round) || (search->lots.count && !settle_lots(search)))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const uint64_t area = sum_lots(search, round), stream = vxsi_hash_mix(0, seed);
    uint64_t draws = 0;
    for (uint32_t index = 0; index < count; index++) {
        vxsi_waypoint drawn = start; // It is all that there is, if the circle holds no lot.
        while (area && !holds(round, (drawn = find_spot(search, round, vxsi_hash_mix(stream, draws++) % area)).spot)) {
        }
        points[index] = vxsi_waypoint_point(graph, &drawn);
    }
    return VXS_OK;
}
