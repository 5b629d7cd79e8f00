// A* over portals and hops. A rectangle may be entered many times, as the cheapest way into it need not be the
// cheapest through it; a way is dropped if another gets to its entry for no more.
#include "nav/search.h"

/// Adds a node, unless it is outdone or cannot win. False if there is no memory.
static bool enter(vxs_search *search, vxsi_rect_node node, vxsi_label label, vxsi_flat entry, float factor) {
    vxsi_quest *quest = &search->quest;
    const uint32_t count = (uint32_t)search->rect_nodes.count;
    // The slack ends the small gains that floats would find without end.
    const float slack = 0.5F * factor + 1e-6F * node.cost;
    label.earlier = (search->marks.items[node.rect] - search->first_mark) / 2;
    for (uint32_t other = label.earlier; other < count; other = quest->labels.items[other].earlier) {
        const vxsi_rect_node *known = &search->rect_nodes.items[other];
        if (known->cost + factor * vxsi_flat_distance(known->at, entry) <= node.cost + slack)
            return true;
    }
    const vxsi_spot spot = vxsi_flat_spot(vxsi_rect_origin(vxsi_graph_rect_shape(search->graph, node.rect)), entry);
    const float bound = vxsi_aims_bound(search, spot, NULL);
    if (node.cost + bound >= quest->cost)
        return true;
    for (uint32_t other = label.earlier; other < count; other = quest->labels.items[other].earlier) {
        const vxsi_rect_node *known = &search->rect_nodes.items[other];
        quest->labels.items[other].is_outdone |=
            node.cost + factor * vxsi_flat_distance(known->at, entry) < known->cost;
    }
    node.at = entry;
    if (count >> 28 || !vxsi_array_reserve(search->allocator, &search->heap, search->heap.count + 1) ||
        !vxsi_array_push(search->allocator, &quest->labels, label) ||
        !vxsi_array_push(search->allocator, &search->rect_nodes, node))
        return false;
    search->marks.items[node.rect] = search->first_mark + 2 * count;
    vxsi_heap_push(&search->heap, vxsi_heap_key(node.cost + quest->weight * bound, count));
    return true;
}

/// The same for a way that starts afresh at a spot.
static bool enter_at(vxs_search *search, vxsi_rect_node node, vxsi_spot spot, uint32_t hop) {
    const vxsi_flat entry = vxsi_flat_from(vxsi_rect_origin(vxsi_graph_rect_shape(search->graph, node.rect)), spot);
    return enter(search, node, (vxsi_label){vxsi_beam_at(entry, node.cost), .hop = hop}, entry,
                 vxsi_rect_price(search, node.rect).factor);
}

/// A node that is being expanded.
typedef struct stand {
    uint32_t node, number;
    const vxsi_rect *rect;
    vxsi_spot origin, entry;
    vxsi_beam beam;
    vxsi_price price;
} stand;

static float cost_to(const stand *here, vxsi_spot spot) {
    return vxsi_beam_cost_round(here->beam, vxsi_flat_from(here->origin, spot), here->price.factor);
}

static bool is_first_in_rect(const vxs_search *search, const stand *here) {
    const vxsi_label *labels = search->quest.labels.items;
    uint32_t other = (search->marks.items[here->number] - search->first_mark) / 2;
    while (other < search->rect_nodes.count && (other == here->node || !labels[other].is_done)) {
        if (labels[other].earlier >= other)
            return true;
        other = labels[other].earlier;
    }
    return other >= search->rect_nodes.count;
}

static void try_goals(vxs_search *search, const stand *here) {
    vxsi_errand *errand = &search->errand;
    vxsi_quest *quest = &search->quest;
    const bool is_thorough = errand->range > 0 && is_first_in_rect(search, here);
    for (const vxsi_path_end *goal = errand->goals.items; goal < vxsi_array_end(&errand->goals); goal++) {
        vxsi_waypoint stop = goal->waypoint;
        if (errand->range > 0 ? !vxsi_range_spot_find(search, goal, here->number, here->entry, is_thorough, &stop)
                              : stop.rect != here->number)
            continue;
        const float cost = cost_to(here, stop.spot);
        if (cost < quest->cost) {
            quest->cost = cost;
            quest->node = here->node;
            quest->stop = stop;
            errand->chosen = goal->number;
        }
    }
}

static bool take_hops(vxs_search *search, const stand *here) {
    vxsi_quest *quest = &search->quest;
    if (!vxsi_hops_list(search, vxsi_rect_cells(here->rect), here->rect->sheet, false))
        return false;
    for (size_t index = 0; index < search->hops.count; index++) {
        const vxsi_hop hop = search->hops.items[index];
        const size_t nodes = search->rect_nodes.count;
        const vxsi_rect_node node = {hop.to.rect, here->node, .cost = cost_to(here, hop.from.spot) + hop.cost};
        if (!enter_at(search, node, hop.to.spot, (uint32_t)quest->taken.count) ||
            (search->rect_nodes.count > nodes && !vxsi_array_push(search->allocator, &quest->taken, hop)))
            return false;
    }
    return true;
}

/// Where the route heads, brought so near that floats still resolve a portal.
static vxsi_flat find_aim(const vxs_search *search, const stand *here) {
    const float farthest = 2048;
    vxsi_spot toward;
    vxsi_aims_bound(search, here->entry, &toward);
    const vxsi_flat aim = vxsi_flat_from(here->origin, toward);
    const float distance = vxsi_length_of(aim.at[0], aim.at[1]), share = distance > farthest ? farthest / distance : 1;
    return (vxsi_flat){{aim.at[0] * share, aim.at[1] * share}};
}

static bool take_portals(vxs_search *search, const stand *here, uint32_t behind) {
    const vxs_graph *graph = search->graph;
    const vxsi_flat aim = find_aim(search, here);
    for (uint32_t index = 0; index < here->rect->portals; index++) {
        const vxsi_portal *portal = vxsi_rect_portals(here->rect) + index;
        const vxsi_price price = vxsi_rect_price(search, portal->to);
        if ((portal->to == behind && price.factor == here->price.factor) || !vxsi_price_admits(here->price, price) ||
            !vxsi_portal_is_open(graph, here->rect, portal))
            continue;
        const vxsi_rect *next = vxsi_graph_rect_shape(graph, portal->to);
        vxsi_flat ends[2], entry;
        vxsi_portal_ends(here->rect, portal, here->origin, ends);
        const vxsi_beam beam = vxsi_beam_shine(here->beam, ends, portal, aim, here->price.factor, price.factor, &entry);
        const vxsi_rect_node node = {portal->to, here->node, index, .cost = vxsi_beam_cost(&beam, entry, price.factor)};
        if (!enter(search, node, (vxsi_label){vxsi_beam_move(beam, here->rect, next), .hop = VXSI_NONE},
                   vxsi_flat_move(entry, here->rect, next), price.factor))
            return false;
    }
    return true;
}

static bool expand(vxs_search *search, uint32_t number) {
    const vxsi_rect_node node = search->rect_nodes.items[number];
    vxsi_label *label = &search->quest.labels.items[number];
    const vxsi_rect *rect = vxsi_graph_rect(search->graph, node.rect);
    const vxsi_spot origin = vxsi_rect_origin(rect);
    const stand here = {number,
                        node.rect,
                        rect,
                        origin,
                        vxsi_flat_spot(origin, node.at),
                        label->beam,
                        vxsi_rect_price(search, node.rect)};
    const bool came_by_portal = node.parent != VXSI_NONE && label->hop == VXSI_NONE;
    label->is_done = true;
    search->visited++;
    try_goals(search, &here);
    return take_portals(search, &here, came_by_portal ? search->rect_nodes.items[node.parent].rect : VXSI_NONE) &&
           (!vxsi_search_has_hops(search) || take_hops(search, &here));
}

bool vxsi_quest_begin(vxs_search *search, float cost) {
    vxsi_quest *quest = &search->quest;
    const float cells = vxsi_aims_bound(search, search->errand.start.waypoint.spot, NULL) / search->prices.least;
    vxsi_rect_nodes_reset(search);
    quest->labels.count = quest->taken.count = 0;
    quest->cost = cost;
    quest->node = VXSI_NONE;
    // Greed saves most on a long search, where its errors also average out.
    quest->weight = __builtin_fminf(1.02F + cells / 4000, 1.15F);
    quest->patience = 128 + (uint32_t)__builtin_fminf(cells, 1e6F);
    for (uint32_t index = 0; index < search->sources.count; index++) {
        const vxsi_outset *source = &search->sources.items[index];
        const float escape = source->cost * vxsi_rect_price(search, source->rect).factor;
        if (!enter_at(search, (vxsi_rect_node){source->rect, VXSI_NONE, index, .cost = escape}, source->spot,
                      VXSI_NONE))
            return false;
    }
    return true;
}

vxs_status vxsi_quest_go_on(vxs_search *search) {
    vxsi_quest *quest = &search->quest;
    while (search->heap.count && search->heap.items[0] < vxsi_heap_key(quest->cost, 0)) {
        if (search->visited >= search->limit)
            return VXS_IN_PROGRESS;
        const uint32_t number = (uint32_t)vxsi_heap_pop(&search->heap);
        if (quest->labels.items[number].is_outdone)
            continue;
        const vxs_status status =
            --quest->patience == 0 && __builtin_isinf(quest->cost) ? vxsi_goals_reach(search) : VXS_OK;
        if (status != VXS_OK)
            return status;
        if (!expand(search, number))
            return VXS_NO_MEMORY;
    }
    if (__builtin_isinf(quest->cost))
        return VXS_UNREACHABLE;
    return (quest->node == VXSI_NONE ? vxsi_route_copy(search, &search->first_route, &search->waypoints)
                                     : vxsi_quest_route_add(search))
               ? VXS_OK
               : VXS_NO_MEMORY;
}
