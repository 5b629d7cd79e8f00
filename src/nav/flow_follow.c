// Reading a path off a flow field. Its branches are handed to the search as if a quest had found them.
#include "nav/flow.h"

/// The cheapest branch from any source, or VXSI_NONE.
static uint32_t choose_branch(const vxs_flow *flow, const vxs_search *search, uint32_t *source) {
    uint32_t best = VXSI_NONE;
    float least = __builtin_inff();
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *from = &search->sources.items[index];
        const vxsi_flat spot =
            vxsi_flat_from(vxsi_rect_origin(vxsi_graph_rect_shape(search->graph, from->rect)), from->spot);
        for (uint32_t number = *vxsi_flow_slot(flow, from->rect); number < flow->branches.count;) {
            const vxsi_branch *branch = &flow->branches.items[number];
            const float cost = from->cost * branch->factor + vxsi_branch_cost(branch, spot);
            if (cost <= least) {
                least = cost;
                best = number;
                *source = index;
            }
            number = branch->earlier < number ? branch->earlier : VXSI_NONE;
        }
    }
    return best;
}

static bool add_node(vxs_search *search, vxsi_rect_node node, uint32_t hop) {
    search->quest.node = (uint32_t)search->rect_nodes.count;
    return vxsi_array_push(search->allocator, &search->rect_nodes, node) &&
           vxsi_array_push(search->allocator, &search->quest.labels, (vxsi_label){.hop = hop});
}

/// Adds the node that a branch leads to from the latest.
static bool take_branch(const vxs_flow *flow, vxs_search *search, const vxsi_branch *branch) {
    const vxsi_branch *next = &flow->branches.items[branch->next];
    const vxsi_rect_node from = search->rect_nodes.items[search->quest.node];
    const vxsi_rect *rect = vxsi_graph_rect(search->graph, branch->rect),
                    *beyond = vxsi_graph_rect_shape(search->graph, next->rect);
    vxsi_rect_node node = {next->rect, search->quest.node, branch->portal, .cost = from.cost};
    if (branch->portal == VXSI_NONE) {
        const vxsi_hop hop = flow->hops.items[branch->hop];
        node.at = vxsi_flat_from(vxsi_rect_origin(beyond), hop.to.spot);
        node.cost += vxsi_distance_between(vxsi_flat_spot(vxsi_rect_origin(rect), from.at), hop.from.spot);
        return add_node(search, node, (uint32_t)search->quest.taken.count) &&
               vxsi_array_push(search->allocator, &search->quest.taken, hop);
    }
    const vxsi_portal *portal = vxsi_rect_portals(rect) + branch->portal;
    const vxsi_beam onward = vxsi_beam_move(next->beam, beyond, rect);
    vxsi_flat ends[2];
    vxsi_portal_ends(rect, portal, vxsi_rect_origin(rect), ends);
    const vxsi_flat entry =
        vxsi_entry_aim(from.at, ends, portal->way, vxsi_beam_bend(onward, from.at, next->factor).corner,
                       next->factor / branch->factor);
    node.at = vxsi_flat_move(entry, rect, beyond);
    node.cost += vxsi_flat_distance(from.at, entry); // Here it is the length so far.
    return add_node(search, node, VXSI_NONE);
}

static vxs_status add_route(const vxs_flow *flow, vxs_search *search, float cells) {
    vxsi_quest *quest = &search->quest;
    uint32_t source = 0;
    const uint32_t first = choose_branch(flow, search, &source);
    if (first == VXSI_NONE)
        return VXS_UNREACHABLE;
    const vxsi_branch *branch = &flow->branches.items[first];
    const vxsi_spot origin = vxsi_rect_origin(vxsi_graph_rect_shape(search->graph, branch->rect));
    vxsi_rect_nodes_reset(search);
    quest->labels.count = quest->taken.count = 0;
    bool has_memory = add_node(search,
                               (vxsi_rect_node){branch->rect, VXSI_NONE, source,
                                                .at = vxsi_flat_from(origin, search->sources.items[source].spot)},
                               VXSI_NONE);
    for (; has_memory && branch->next != VXSI_NONE && search->rect_nodes.items[quest->node].cost < cells;
         branch = &flow->branches.items[branch->next])
        has_memory = take_branch(flow, search, branch);
    if (!has_memory)
        return VXS_NO_MEMORY;
    const vxsi_rect *last = vxsi_graph_rect_shape(search->graph, branch->rect);
    const vxsi_spot entry = vxsi_flat_spot(vxsi_rect_origin(last), search->rect_nodes.items[quest->node].at);
    quest->stop = branch->next == VXSI_NONE ? flow->target
                                            : vxsi_waypoint_at(vxsi_spot_within(last, entry), branch->rect, VXSI_ABYSS);
    if (!vxsi_waypoint_add(search, search->errand.start.waypoint) || !vxsi_quest_route_add(search))
        return VXS_NO_MEMORY;
    return branch->next == VXSI_NONE ? VXS_OK : VXS_PARTIAL;
}

static vxs_status follow(const vxs_flow *flow, vxs_search *search, vxs_point at, double ahead) {
    vxsi_errand *errand = &search->errand;
    const vxs_status status = vxsi_errand_take(search, at, &flow->goal, 1, &flow->options);
    if (status != VXS_OK)
        return status;
    if (search->shared != flow->graph || !(ahead >= 0))
        return vxsi_errand_refuse(search, VXS_INVALID, "the search must be of the flow's graph, and `ahead` 0 or more");
    if (!flow->branches.count)
        return vxsi_errand_refuse(search, VXS_UNREACHABLE, "the flow field is empty");
    if (flow->content != vxsi_search_content(search))
        return vxsi_errand_refuse(search, VXS_OUT_OF_STEP, "the flow was spread in other content; spread it again");
    const vxs_status start = vxsi_errand_find_start(search, at);
    if (start != VXS_OK || !vxsi_errand_find_sources(search))
        return start != VXS_OK ? start : VXS_NO_MEMORY;
    errand->range = 0;
    errand->chosen = 0;
    const double cells = ahead / search->graph->view.grid.cell;
    const vxs_status found = add_route(flow, search, ahead > 0 && cells < 1e30 ? (float)cells : __builtin_inff());
    return vxsi_errand_refuse(search, found,
                              found == VXS_PARTIAL ? "the path goes on" : "the flow field does not reach there");
}

vxs_status vxs_flow_follow(const vxs_flow *flow, vxs_search *search, vxs_point at, double ahead, vxs_path *path) {
    search->waypoints.count = search->visited = 0;
    const vxs_status status = follow(flow, search, at, ahead);
    search->waypoints.count = status == VXS_NO_MEMORY ? 0 : search->waypoints.count;
    return vxsi_path_write(search, status, path);
}
