// What a quest heads for. The straight line to a goal bounds a route's cost, unless a link costs less than walking its
// length could. Such a shortcut is an aim too.
#include "nav/search.h"

enum { MOST_SHORTCUTS = 64 };

float vxsi_aims_bound(const vxs_search *search, vxsi_spot from, vxsi_spot *toward) {
    const vxsi_quest *quest = &search->quest;
    const vxsi_aim *best = quest->aims.items;
    float least = __builtin_inff();
    for (const vxsi_aim *aim = best; aim < vxsi_array_end(&quest->aims); aim++) {
        const float bound = search->prices.least * vxsi_distance_between(from, aim->spot) + aim->rest;
        best = bound < least ? aim : best;
        least = bound < least ? bound : least;
    }
    if (toward)
        *toward = best->spot;
    least = least < quest->most ? least : quest->most;
    return least > 0 ? least : 0;
}

typedef struct shortcut {
    vxsi_spot from, to;
    float cost;
    float rest; // With what follows it.
} shortcut;

typedef struct shortcuts {
    const vxs_search *search;
    shortcut items[MOST_SHORTCUTS];
    uint32_t count; // It may pass their number.
    float least;    // Of the costs of all, with the straight line on from each.
} shortcuts;

static bool note_shortcut(void *data, vxsi_position start, vxsi_position end, float cost) {
    shortcuts *found = data;
    const vxsi_spot from = {start.x, start.z}, to = {end.x, end.z};
    if (cost >= 0.999F * found->search->prices.least * vxsi_distance_between(from, to))
        return true;
    const float rest = cost + vxsi_aims_bound(found->search, to, NULL);
    found->least = rest < found->least ? rest : found->least;
    if (found->count++ < MOST_SHORTCUTS)
        found->items[found->count - 1] = (shortcut){from, to, cost, rest};
    return true;
}

/// One shortcut may lead to another, so they are settled cheapest first.
static bool add_shortcuts(vxs_search *search, shortcut *left, uint32_t count) {
    while (count) {
        shortcut *best = left;
        for (shortcut *each = left; each < left + count; each++)
            best = each->rest < best->rest ? each : best;
        const vxsi_aim aim = {best->from, best->rest};
        if (!vxsi_array_push(search->allocator, &search->quest.aims, aim))
            return false;
        *best = left[--count];
        for (shortcut *each = left; each < left + count; each++) {
            const float rest = each->cost + search->prices.least * vxsi_distance_between(each->to, aim.spot) + aim.rest;
            each->rest = rest < each->rest ? rest : each->rest;
        }
    }
    return true;
}

bool vxsi_aims_list(vxs_search *search) {
    vxsi_quest *quest = &search->quest;
    const vxsi_errand *errand = &search->errand;
    const float spared = search->prices.least * (float)(errand->range / search->graph->view.grid.cell);
    quest->aims.count = 0;
    quest->most = __builtin_inff();
    for (size_t index = 0; index < errand->goals.count; index++)
        if (!vxsi_array_push(search->allocator, &quest->aims,
                             (vxsi_aim){errand->goals.items[index].waypoint.spot, -spared}))
            return false;
    // With no cost below 1, no link is a shortcut.
    if (!search->prices.count || !vxsi_search_has_links(search))
        return true;
    shortcuts found = {search, .least = __builtin_inff()};
    vxsi_links_visit(search, note_shortcut, &found);
    if (found.count <= MOST_SHORTCUTS)
        return add_shortcuts(search, found.items, found.count);
    quest->most = found.least;
    return true;
}

typedef struct contest {
    const vxs_search *search;
    float limit;
} contest;

// Of the links that a route takes, the first is walked to, and the aims bound all after it.
static bool is_no_better(void *data, vxsi_position start, vxsi_position end, float cost) {
    const contest *self = data;
    const vxs_search *search = self->search;
    const float before = vxsi_distance_between(search->errand.start.waypoint.spot, (vxsi_spot){start.x, start.z});
    return before + cost + vxsi_aims_bound(search, (vxsi_spot){end.x, end.z}, NULL) >= self->limit;
}

bool vxsi_links_may_beat(const vxs_search *search, float cost) {
    const float limit = search->errand.options.flags & VXS_PATH_EXACT ? cost : 0.99F * cost;
    return !vxsi_links_visit(search, is_no_better, &(contest){search, limit});
}
