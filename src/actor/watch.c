// Enter and leave events. An update lists each watcher's bodies by slot, and merges that with its list from the update
// before. The new lists take the old ones' place only once all are made, so a failed update changes nothing.
#include "actor/visit.h"
#include "base/heap.h"
#include "base/status.h"

typedef struct lookout {
    vxs_neighbours *neighbours;
    const vxsi_member *watcher;
    const vxsi_watch *watch;
    vxsi_heap order; // Of slots, each doubled, and one more if it is near enough to enter.
} lookout;

vxs_status vxs_body_watch(vxs_neighbours *neighbours, vxs_body_id body, const vxs_range *range, vxs_error *error) {
    if (!vxsi_member_find(neighbours, body, error))
        return VXS_INVALID;
    const bool was_watcher = body.slot < neighbours->watches.count && neighbours->watches.items[body.slot].groups;
    vxsi_watch watch = was_watcher && range ? neighbours->watches.items[body.slot] : (vxsi_watch){0};
    if (!range && !was_watcher)
        return VXS_OK;
    if (range && vxsi_range_read(&neighbours->grid, range, &watch, error) != VXS_OK)
        return VXS_INVALID;
    if (!vxsi_array_reserve(&neighbours->allocator, &neighbours->watches, body.slot + 1))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    while (neighbours->watches.count <= body.slot)
        neighbours->watches.items[neighbours->watches.count++] = (vxsi_watch){0};
    neighbours->watches.items[body.slot] = watch;
    neighbours->watchers += (uint32_t)(range != NULL) - was_watcher;
    return VXS_OK;
}

VXSI_INLINE void note_if_near(void *data, const vxsi_member *member) {
    lookout *look = data;
    if (member == look->watcher || vxsi_reach_measure(look->watch->leave, look->watcher->at, member->at) < 0)
        return;
    const bool enters = vxsi_reach_measure(look->watch->enter, look->watcher->at, member->at) >= 0;
    vxsi_heap_push(&look->order, 2 * (uint64_t)vxsi_member_id(look->neighbours, member).slot + enters);
}

/// There is room for it.
static void report(const lookout *look, vxsi_seen sighting, bool entered) {
    vxs_neighbours *neighbours = look->neighbours;
    neighbours->events.items[neighbours->events.count++] = (vxs_watch_event){
        vxsi_member_id(neighbours, look->watcher), sighting.body, look->watcher->data, sighting.data, entered};
}

/// Appends a watcher's new list, after an entry that will hold its length, and its events. False if there is no memory.
static bool update_watcher(vxs_neighbours *neighbours, uint32_t slot) {
    const vxsi_watch *watch = &neighbours->watches.items[slot];
    lookout look = {neighbours, &neighbours->members[slot], watch, {.items = neighbours->order.items}};
    const vxsi_area area = vxsi_area_round(look.watcher->at, watch->leave.radius, watch->groups);
    vxsi_visit_area(neighbours, &area, false, note_if_near, &look);
    vxsi_seen_list *seeing = &neighbours->seeing;
    const size_t most_events = neighbours->events.count + look.order.count + watch->seen;
    if (!vxsi_array_reserve(&neighbours->allocator, seeing, seeing->count + look.order.count + 1) ||
        !vxsi_array_reserve(&neighbours->allocator, &neighbours->events, most_events))
        return false;
    const vxsi_seen *seen = neighbours->seen.items;
    const size_t head = seeing->count++, end = watch->first_seen + watch->seen;
    size_t old = watch->first_seen;
    while (look.order.count) {
        const uint64_t key = vxsi_heap_pop(&look.order);
        const vxsi_member *member = &neighbours->members[key / 2];
        const vxsi_seen now = {vxsi_member_id(neighbours, member), member->data};
        bool stays = false;
        for (; old < end && seen[old].body.slot <= now.body.slot; old++) {
            stays = seen[old].body.slot == now.body.slot && seen[old].body.generation == now.body.generation;
            if (!stays)
                report(&look, seen[old], false);
        }
        if (!stays && key % 2)
            report(&look, now, true);
        if (stays || key % 2)
            seeing->items[seeing->count++] = now;
    }
    for (; old < end; old++)
        report(&look, seen[old], false);
    seeing->items[head] = (vxsi_seen){.body.slot = slot, .data = seeing->count - head - 1};
    return true;
}

static void keep_lists(vxs_neighbours *neighbours) {
    const vxsi_seen_list made = neighbours->seeing;
    neighbours->seeing = neighbours->seen;
    neighbours->seen = made;
    for (size_t head = 0; head < made.count; head += 1 + (size_t)made.items[head].data) {
        vxsi_watch *watch = &neighbours->watches.items[made.items[head].body.slot];
        watch->first_seen = head + 1;
        watch->seen = (uint32_t)made.items[head].data;
    }
}

vxs_status vxs_neighbours_update(vxs_neighbours *neighbours, const vxs_watch_event **events, uint32_t *count,
                                 vxs_error *error) {
    *events = NULL;
    *count = neighbours->events.count = neighbours->seeing.count = 0;
    if (neighbours->watchers && !vxsi_array_reserve(&neighbours->allocator, &neighbours->order, neighbours->used))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t slot = 0; slot < neighbours->watches.count; slot++)
        if (neighbours->watches.items[slot].groups && !update_watcher(neighbours, slot))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    keep_lists(neighbours);
    *events = neighbours->events.items;
    *count = neighbours->events.count;
    return VXS_OK;
}
