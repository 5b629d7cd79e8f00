// Whether a path that was found earlier can still be followed.
#include "nav/jumps.h"
#include "nav/search.h"

static vxsi_stance stance_of(const vxsi_path_end *end) {
    return (vxsi_stance){end->floor.x, end->floor.z, end->floor.gap.top};
}

static bool is_in_cell(const vxsi_waypoint *waypoint, const vxsi_path_end *end) {
    return waypoint->rect == end->waypoint.rect &&
           vxsi_extents_overlap(vxsi_spot_cell(waypoint->spot), vxsi_spot_cell(end->waypoint.spot));
}

static vxs_status check_link(vxs_search *search, const vxsi_path_end *from, const vxsi_path_end *to) {
    if (from->waypoint.rect == VXSI_NONE)
        return VXS_UNREACHABLE;
    if (!vxsi_hops_list(search, vxsi_spot_cell(from->waypoint.spot),
                        vxsi_graph_rect_shape(search->graph, from->waypoint.rect)->sheet, false))
        return VXS_NO_MEMORY;
    for (size_t index = 0; index < search->hops.count; index++) {
        const vxsi_hop *hop = &search->hops.items[index];
        if (hop->to.by >= VXSI_BY_LINK && is_in_cell(&hop->to, to))
            return VXS_OK;
    }
    return VXS_UNREACHABLE;
}

static vxs_status check_leg(vxs_search *search, const vxsi_path_end *from, const vxsi_path_end *to, uint32_t kind) {
    const vxsi_waypoint *a = &from->waypoint, *b = &to->waypoint;
    const bool is_priced = search->prices.differ && a->rect != VXSI_NONE && b->rect != VXSI_NONE;
    bool is_sound;
    if (kind == VXS_LEG_LINK)
        return check_link(search, from, to);
    if (kind == VXS_LEG_JUMP) {
        is_sound =
            vxsi_search_has_jumps(search) &&
            (!is_priced || vxsi_price_admits(vxsi_rect_price(search, a->rect), vxsi_rect_price(search, b->rect))) &&
            vxsi_jump_is_made(search->graph, &search->real, (vxsi_jump){stance_of(from), .to = stance_of(to)});
    } else if (is_priced && vxsi_line_is_followable(a->spot, b->spot)) {
        const vxsi_fare fare = vxsi_line_price(search, a, b->spot);
        is_sound = fare.rect == b->rect && (kind == VXS_LEG_SWIM || !fare.is_wet);
    } else {
        is_sound = vxsi_line_is_open(search->graph, a, b);
    }
    return is_sound ? VXS_OK : VXS_UNREACHABLE;
}

static vxs_status give_up(vxs_path *path, vxs_status status, const char *reason) {
    path->reason = reason;
    return status;
}

// A body may be anywhere near the first point, but must find each later one where it was.
vxs_status vxsi_path_retrace(vxs_search *search, vxs_path *path) {
    const vxs_graph *graph = search->graph;
    vxsi_path_end from = {0}, to;
    for (uint32_t index = 0; index < path->count; index++, from = to) {
        vxsi_position at;
        if (!vxsi_position_from_point(&graph->view.grid, path->points[index], &at))
            return give_up(path, VXS_INVALID, VXSI_BAD_POINT);
        const uint32_t kind = index && path->legs ? path->legs[index - 1].kind : VXS_LEG_WALK;
        const bool has_floor = vxsi_end_find(graph, at, &to);
        vxs_status status =
            has_floor && (!index || to.floor.gap.top == vxsi_step_of_feet(at.y)) ? VXS_OK : VXS_UNREACHABLE;
        if (status == VXS_OK && index)
            status = check_leg(search, &from, &to, kind);
        if (status == VXS_NO_MEMORY)
            return give_up(path, status, vxs_status_name(status));
        if (status == VXS_OK)
            continue;
        const vxsi_spot end = {at.x, at.z}, start = has_floor && kind != VXS_LEG_LINK ? from.waypoint.spot : end;
        return vxsi_line_meets_unloaded(graph, start, end, vxsi_graph_margin(graph), &path->missing)
                   ? give_up(path, VXS_NOT_LOADED, "the path passes a region that is not loaded")
                   : give_up(path, VXS_UNREACHABLE, "the path has gone stale");
    }
    return VXS_OK;
}

vxs_status vxs_path_check(vxs_search *search, const vxs_path_options *options, vxs_path *path) {
    vxs_status status = vxsi_errand_read(search, options);
    if (status != VXS_OK)
        return give_up(path, status, search->errand.reason);
    const uint64_t stamp = vxsi_search_stamp(search);
    status = path->stamp == stamp ? VXS_OK : vxsi_path_retrace(search, path);
    path->stamp = status == VXS_OK ? stamp : path->stamp;
    return status;
}
