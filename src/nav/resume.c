// Searches that are left and taken up again. One that is left sums up the rectangles that it has come to. If the
// content then changes and the sum does not, its nodes still mean what they did, and it goes on.
#include "base/mix.h"
#include "base/status.h"
#include "nav/search.h"

static uint64_t hash_rect(vxs_search *search, uint32_t number) {
    const vxs_graph *graph = search->graph;
    const vxsi_rect *rect = vxsi_graph_rect(graph, number);
    const vxsi_price price = vxsi_rect_price(search, number);
    uint64_t hash = vxsi_hash_mix(vxsi_place(rect->corner[0], rect->corner[1]), vxsi_place(rect->low, rect->high));
    hash = vxsi_hash_mix(hash, (uint64_t)vxsi_rect_box(rect) << 32 | rect->depth << 8 | rect->main_portals);
    hash = vxsi_hash_mix(hash, vxsi_heap_key(price.factor, number << 2 | price.is_excluded << 1 | price.is_wet));
    for (const vxsi_portal *portal = vxsi_rect_portals(rect), *end = portal + rect->portals; portal < end; portal++)
        hash = vxsi_hash_mix(hash, (uint64_t)portal->to << 32 | portal->way << 24 | portal->offset << 16 |
                                       portal->length << 8 | portal->two_way << 1 |
                                       vxsi_portal_is_open(graph, rect, portal));
    return hash;
}

static uint64_t hash_links(const vxs_search *search) {
    return vxsi_search_links(search) ? vxsi_search_links(search)->hash : 0;
}

static bool is_over_rects(vxsi_phase phase) {
    return phase == VXSI_FIRST_CORRIDOR || phase == VXSI_SECOND_CORRIDOR || phase == VXSI_QUEST;
}

/// The whole route that a search over rectangles is trying to beat, or just its start.
static vxsi_route *route_in_hand(vxs_search *search) {
    return search->errand.phase == VXSI_QUEST ? &search->first_route : &search->waypoints;
}

static void leave(vxs_search *search) {
    vxsi_footprint *print = &search->errand.footprint;
    print->content = vxsi_search_content(search);
    print->links = hash_links(search);
    print->was_mended = search->graph->mends;
    if (!is_over_rects(search->errand.phase))
        return;
    if (print->first_mark != search->first_mark)
        print->sum = print->nodes = 0;
    print->first_mark = search->first_mark;
    for (; print->nodes < search->rect_nodes.count; print->nodes++)
        print->sum += hash_rect(search, search->rect_nodes.items[print->nodes].rect);
    vxsi_route *route = route_in_hand(search);
    for (vxsi_waypoint *waypoint = route->items; waypoint < vxsi_array_end(route); waypoint++)
        waypoint->top = vxsi_waypoint_top(search->graph, waypoint);
}

/// Finds a waypoint's rectangle again. False if its floor has gone.
static bool find_again(const vxs_graph *graph, vxsi_waypoint *waypoint) {
    const vxsi_position at = {waypoint->spot.x, (int64_t)waypoint->top * VXSI_STEP_UNITS, waypoint->spot.z};
    vxsi_path_end end;
    if (!vxsi_end_find(graph, at, &end) || end.floor.gap.top != waypoint->top)
        return false;
    waypoint->rect = end.waypoint.rect;
    return true;
}

/// A goal may have a new rectangle, as long as it has one: the search has not come to it yet, or the sum would differ.
static bool keeps_ends(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const uint32_t start = errand->start.waypoint.rect;
    bool keeps = find_again(search->graph, &errand->start.waypoint) && errand->start.waypoint.rect == start;
    for (size_t index = 0; index < errand->goals.count && errand->range == 0; index++) {
        vxsi_waypoint *goal = &errand->goals.items[index].waypoint;
        keeps = keeps && find_again(search->graph, goal) && (goal->rect != VXSI_NONE || errand->goals.count > 1);
    }
    for (size_t index = 0; index < search->sources.count; index++)
        keeps = keeps && vxsi_rect_is_live(search->graph, search->sources.items[index].rect);
    vxsi_route *route = route_in_hand(search);
    for (size_t index = 0; index < route->count; index++)
        keeps = keeps && find_again(search->graph, &route->items[index]);
    return keeps;
}

static bool outlives_edit(vxs_search *search) {
    const vxs_graph *graph = search->graph;
    const vxsi_footprint *print = &search->errand.footprint;
    if (!is_over_rects(search->errand.phase) || print->links != hash_links(search) ||
        (print->was_mended && !graph->mends) || (search->errand.phase != VXSI_QUEST && search->prices.differ))
        return false;
    uint64_t sum = 0;
    for (size_t node = 0; node < search->rect_nodes.count; node++) {
        if (!vxsi_rect_is_live(graph, search->rect_nodes.items[node].rect))
            return false;
        sum += hash_rect(search, search->rect_nodes.items[node].rect);
    }
    search->errand.corridor.is_reachable &= !graph->mends;
    search->errand.corridor.patience = search->quest.patience = 48;
    return sum == print->sum && keeps_ends(search) &&
           vxsi_marks_extend(search->allocator, &search->marks, graph->rect_count + vxsi_graph_new_numbers(graph));
}

static void start_over(vxs_search *search) {
    search->errand.phase = VXSI_SETTING_OUT;
    search->errand.footprint = (vxsi_footprint){0};
    search->waypoints.count = 0;
}

vxs_status vxs_path_begin(vxs_search *search, vxs_point from, const vxs_point *goals, uint32_t count,
                          const vxs_path_options *options, vxs_error *error) {
    vxsi_errand *errand = &search->errand;
    const vxs_status status = vxsi_errand_take(search, from, goals, count, options);
    if (status != VXS_OK)
        return vxsi_fail(error, status, "%s", errand->reason);
    errand->kept.count = search->visited = 0;
    if (!vxsi_array_append(search->allocator, &errand->kept, goals, count))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    errand->points = errand->kept.items;
    start_over(search);
    return VXS_OK;
}

static vxs_status take_up(vxs_search *search) {
    vxsi_errand *errand = &search->errand;
    const char *fault = vxsi_search_turn(search);
    const bool is_new = errand->phase == VXSI_SETTING_OUT,
               is_edited = !fault && !is_new && errand->footprint.content != vxsi_search_content(search);
    if (fault || ((is_new || is_edited) && !vxsi_prices_refresh(search))) {
        errand->reason = fault;
        search->waypoints.count = 0;
        return fault ? VXS_INVALID : VXS_NO_MEMORY;
    }
    errand->footprint.was_edited |= is_edited;
    if (is_edited && !outlives_edit(search))
        start_over(search);
    const vxs_status status = errand->phase == VXSI_SETTING_OUT ? vxsi_errand_find_ends(search) : VXS_OK;
    return status == VXS_OK ? vxsi_route_find(search) : status;
}

vxs_status vxs_path_resume(vxs_search *search, uint32_t budget, vxs_path *path) {
    vxsi_errand *errand = &search->errand;
    if (errand->phase == VXSI_IDLE) {
        *path = (vxs_path){.reason = "the search has no task: it has ended, or another call has cancelled it"};
        return VXS_CANCELLED;
    }
    search->limit = budget < UINT32_MAX - search->visited ? search->visited + budget : UINT32_MAX;
    vxs_status status = take_up(search);
    if (status != VXS_IN_PROGRESS) {
        status = vxsi_path_write(search, status, path);
        // An edit may have spoilt what the sum leaves out: a hop, the escape, or a verdict that there is no way.
        if (!errand->footprint.was_edited || status == VXS_INVALID || status == VXS_NO_MEMORY ||
            (path->count && vxsi_path_retrace(search, path) == VXS_OK))
            return status;
        start_over(search);
    }
    leave(search);
    *path = (vxs_path){.reason = "the search has spent its budget", .visited = search->visited};
    return VXS_IN_PROGRESS;
}

void vxs_path_cancel(vxs_search *search) {
    search->errand.phase = VXSI_IDLE;
}
