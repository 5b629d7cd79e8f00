// Straightening a route that is taut only within its corridor. Where the corridor was narrower than the open ground,
// the route turns at a corner with nothing in it: such a turn is dropped, or drawn in onto the walls that are in the
// way.
#include "nav/search.h"

enum {
    MOST_RECTS = 48,
    MOST_PASSES = 4,
    FEW_WAYPOINTS = 7,
    MOST_CORNERS = 64,
    SHORT_ROUTE = 100,
    LONG_ROUTE = 400
}; // The last two in cells.

/// Three waypoints in a row, and the wall corners within their triangle.
typedef struct bend {
    vxsi_spot from, tip, to;
    int64_t side; // The sign of the turn from `from`, through `tip`, to `to`.
    uint32_t rects[MOST_RECTS];
    vxsi_spot corners[MOST_CORNERS];
    uint32_t rect_count, corner_count;
    bool sees_slivers; // Else they count as walls, which is much quicker.
} bend;

/// A bit for each side of the triangle, and of the box round it, that a spot is outside.
static uint32_t outside(const bend *shape, vxsi_spot spot) {
    const vxsi_spot a = shape->from, b = shape->tip, c = shape->to;
    return (vxsi_turn(a, b, spot) * shape->side < 0) | (vxsi_turn(b, c, spot) * shape->side < 0) << 1 |
           (vxsi_turn(c, a, spot) * shape->side < 0) << 2 | (spot.x < vxsi_min64(a.x, vxsi_min64(b.x, c.x))) << 3 |
           (spot.x > vxsi_max64(a.x, vxsi_max64(b.x, c.x))) << 4 |
           (spot.z < vxsi_min64(a.z, vxsi_min64(b.z, c.z))) << 5 |
           (spot.z > vxsi_max64(a.z, vxsi_max64(b.z, c.z))) << 6;
}

/// Notes the spots just off the ends of each closed stretch of a side. False if there are too many.
static bool note_corners(bend *shape, const vxsi_rect *rect, uint32_t way, uint32_t open) {
    const uint64_t closed = ~(uint64_t)open & (((uint64_t)1 << rect->size[~way & 1]) - 1);
    for (uint64_t ends = closed ^ closed << 1; ends; ends &= ends - 1) {
        const int32_t cells = __builtin_ctzll(ends);
        const vxsi_spot spot =
            vxsi_spot_on_side(rect, way, cells, closed >> cells & 1 ? -VXSI_INSET : VXSI_INSET, VXSI_INSET);
        if (outside(shape, spot))
            continue;
        if (shape->corner_count == MOST_CORNERS)
            return false;
        shape->corners[shape->corner_count++] = spot;
    }
    return true;
}

/// Floods the triangle from its tip, for the corners in it. False if it is too cluttered to be worth it.
static bool find_corners(const vxs_graph *graph, bend *shape) {
    for (uint32_t index = 0; index < shape->rect_count; index++) {
        const vxsi_rect *rect = vxsi_graph_rect(graph, shape->rects[index]);
        const vxsi_portal *portal = vxsi_rect_portals(rect);
        uint32_t open[VXSI_WAYS] = {0};
        for (const vxsi_portal *end =
                 portal +
                 (shape->sees_slivers || shape->rects[index] >= graph->main_count ? rect->portals : rect->main_portals);
             portal < end; portal++) {
            if (!vxsi_portal_is_open(graph, rect, portal))
                continue;
            open[portal->way] |= vxsi_portal_cells(portal);
            if (vxsi_is_among(shape->rects, shape->rect_count, portal->to) ||
                outside(shape, vxsi_spot_on_side(rect, portal->way, portal->offset, 0, 0)) &
                    outside(shape, vxsi_spot_on_side(rect, portal->way, portal->offset + portal->length, 0, 0)))
                continue;
            if (shape->rect_count == MOST_RECTS)
                return false;
            shape->rects[shape->rect_count++] = portal->to;
        }
        for (uint32_t way = 0; way < VXSI_WAYS; way++)
            if (!note_corners(shape, rect, way, open[way]))
                return false;
    }
    return true;
}

/// Wraps a string round the corners, from the last of `route` to `to`, and appends where it turns. There must be room
/// for all corners. False, with nothing appended, if the string cannot be walked.
static bool wrap_corners(const vxs_graph *graph, const bend *shape, const vxsi_waypoint *to, vxsi_route *route) {
    const size_t count = route->count;
    for (uint32_t turns = 0; turns <= shape->corner_count; turns++) {
        const vxsi_waypoint *at = &route->items[route->count - 1];
        const vxsi_spot *next = &to->spot;
        for (const vxsi_spot *corner = shape->corners; corner < shape->corners + shape->corner_count; corner++)
            if (vxsi_turn(at->spot, *corner, *next) * shape->side > 0)
                next = corner;
        const uint32_t rect = vxsi_line_follow(graph, at, *next, true);
        if (next == &to->spot && rect == to->rect)
            return true;
        if (next == &to->spot || rect == VXSI_NONE)
            break;
        route->items[route->count++] = (vxsi_waypoint){*next, rect, VXSI_ABYSS, VXSI_AT_WALL, VXSI_BY_STEPS};
    }
    route->count = count;
    return false;
}

/// Appends a tauter way past `tip` to the route, if there is one.
static bool draw_in(const vxs_graph *graph, const vxsi_waypoint *tip, const vxsi_waypoint *to, bool sees_slivers,
                    vxsi_route *route) {
    const vxsi_waypoint *from = &route->items[route->count - 1];
    if (from->rect == VXSI_NONE || tip->rect == VXSI_NONE || to->rect == VXSI_NONE ||
        !vxsi_line_is_followable(from->spot, tip->spot) || !vxsi_line_is_followable(from->spot, to->spot) ||
        !vxsi_line_is_followable(tip->spot, to->spot))
        return false;
    bend shape;
    shape.from = from->spot;
    shape.tip = tip->spot;
    shape.to = to->spot;
    shape.side = vxsi_turn(from->spot, tip->spot, to->spot) < 0 ? -1 : 1;
    shape.rects[0] = tip->rect;
    shape.rect_count = 1;
    shape.sees_slivers = sees_slivers;
    shape.corner_count = 0;
    return find_corners(graph, &shape) && wrap_corners(graph, &shape, to, route);
}

typedef enum effort { KEEP, TRY_SKIPPING, TRY_DRAWING_IN } effort;

typedef struct pass {
    float length;  // Of the route as it came, in cells.
    bool is_first; // Later ones look only at turns that may be drawn in.
    bool has_few;  // Turns. Then any slack one shows, and all are worth more effort.
    bool has_changed;
} pass;

/// What a turn is worth depends on what it goes round, and on the most that it could save of the whole route.
static effort effort_at(const pass *work, vxsi_spot from, const vxsi_waypoint *tip, vxsi_spot to) {
    if (tip->corner == VXSI_AT_WALL && !work->is_first)
        return KEEP;
    const float before = vxsi_distance_between(from, tip->spot), after = vxsi_distance_between(tip->spot, to);
    const float across = vxsi_distance_between(from, to), share = (before + after - across) / work->length;
    // Only the far side of a wall could be shorter.
    if (tip->corner == VXSI_AT_WALL)
        return share > 0.03F ? TRY_SKIPPING : KEEP;
    // Turns close together each save little alone, so in the open the angle counts too: from about 40 degrees.
    const bool is_sharp = across * across < before * before + after * after + 1.5F * before * after;
    const float worth_it =
        tip->corner == VXSI_IN_OPEN ? (work->has_few ? 0.006F : 0.03F) : (work->length < SHORT_ROUTE ? 0.03F : 0.1F);
    if (share > worth_it || (is_sharp && work->has_few && tip->corner == VXSI_IN_OPEN))
        return TRY_DRAWING_IN;
    if (!work->is_first)
        return tip->corner == VXSI_IN_OPEN ? TRY_SKIPPING : KEEP;
    return tip->corner == VXSI_IN_OPEN || share > 0.005F || after < 1 ? TRY_SKIPPING : KEEP;
}

/// On a long route, a line that enters a sliver is given up: it is most likely about to meet a wall, and on a large
/// graph each sliver is a wait for memory.
static bool can_skip(const vxs_graph *graph, const pass *work, effort worth, const vxsi_waypoint *from,
                     const vxsi_waypoint *to) {
    if (work->length > LONG_ROUTE && !work->has_few && worth == TRY_SKIPPING && from->rect < graph->main_count &&
        to->rect < graph->main_count && vxsi_line_is_followable(from->spot, to->spot))
        return vxsi_line_follow(graph, from, to->spot, false) == to->rect;
    return vxsi_line_is_open(graph, from, to);
}

/// Where floors differ, a turn gives way only to what costs no more, and every turn is worth trying.
static bool cheapen(vxs_search *search, const vxsi_waypoint *tip, vxsi_route *route) {
    const size_t count = route->count;
    const vxsi_waypoint *from = &route->items[count - 1];
    if (from->rect == VXSI_NONE || tip->rect == VXSI_NONE)
        return false;
    // The allowance lets the two waypoints at a border become one.
    const float most =
        (vxsi_line_price(search, from, tip->spot).cost + vxsi_line_price(search, tip, tip[1].spot).cost) * 1.0005F +
        0.02F * search->prices.least;
    const float direct = vxsi_leg_cost(search, from, tip + 1);
    if (direct <= most && __builtin_isfinite(direct))
        return true;
    if (tip->corner >= VXSI_AT_WALL || !draw_in(search->graph, tip, tip + 1, true, route))
        return false;
    float cost = vxsi_leg_cost(search, &route->items[route->count - 1], tip + 1);
    for (size_t index = count; index < route->count; index++)
        cost += vxsi_leg_cost(search, &route->items[index - 1], &route->items[index]);
    if (cost <= most && __builtin_isfinite(cost))
        return true;
    route->count = count;
    return false;
}

static bool shorten(const vxs_graph *graph, const pass *work, const vxsi_waypoint *tip, vxsi_route *route) {
    const vxsi_waypoint *from = &route->items[route->count - 1];
    const effort worth = effort_at(work, from->spot, tip, tip[1].spot);
    const bool sees_slivers = work->length < SHORT_ROUTE || tip->corner == VXSI_AT_SLIVER;
    return (worth != KEEP && can_skip(graph, work, worth, from, tip + 1)) ||
           (worth == TRY_DRAWING_IN && draw_in(graph, tip, tip + 1, sees_slivers, route));
}

/// Makes the waypoints straighter. False if there is no memory.
static bool pass_over(vxs_search *search, pass *work) {
    const vxsi_waypoint *tip = search->waypoints.items, *last = tip + search->waypoints.count - 1;
    vxsi_route *route = &search->spare_route;
    route->count = 0;
    for (; tip <= last; tip++) {
        if (!vxsi_array_reserve(search->allocator, route, route->count + MOST_CORNERS + 1))
            return false;
        const bool may_go = route->count > 0 && tip < last && !(tip->by | tip[1].by);
        if (may_go && (search->prices.differ ? cheapen(search, tip, route) : shorten(search->graph, work, tip, route)))
            work->has_changed = true;
        else
            route->items[route->count++] = *tip;
    }
    return vxsi_route_copy(search, route, &search->waypoints);
}

// A change at one turn may leave the one before it slack, so a route of few turns is gone over again.
bool vxsi_route_straighten(vxs_search *search) {
    pass work = {.length = vxsi_route_length(&search->waypoints), .has_changed = true};
    for (int number = 0; number < MOST_PASSES && work.has_changed; number++) {
        work = (pass){work.length, number == 0, search->waypoints.count <= FEW_WAYPOINTS, false};
        if ((work.is_first || work.has_few || search->prices.differ) && !pass_over(search, &work))
            return false;
    }
    return true;
}
